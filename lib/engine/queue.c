#include "queue.h"

#include "run.h"

void sli_write_request(sli_queued_request *queued, const sli_request *request)
{
    *queued = (sli_queued_request){
        request->id, request->option, 0, (uint16_t)request->size, (uint8_t)request->kind, 0};
    if (request->size > 0)
        memcpy(queued + 1, request->payload, request->size);
}

sli_request sli_read_request(const sli_queued_request *queued)
{
    return (sli_request){(sli_request_kind)queued->kind, queued->id, queued->option, queued->size,
                         queued->size > 0 ? queued + 1 : NULL};
}

static sli_queued_request *queued_at(const sli_queue *queue, uint32_t word)
{
    return (sli_queued_request *)(queue->words + word);
}

/* Moves the events that still wait to the front. */
static void close_gaps(sli_queue *queue)
{
    uint32_t kept = 0;
    for (uint32_t at = 0; at < queue->used;) {
        const sli_queued_request *queued = queued_at(queue, at);
        const uint32_t words = sli_queued_words(queued->size);
        if (at >= queue->next[queued->kind]) {
            memmove(queue->words + kept, queued, words * sizeof *queue->words);
            kept += words;
        }
        at += words;
    }
    queue->used = kept;
    queue->next[SLI_SEND] = queue->next[SLI_RAISE] = 0;
}

/* Returns 0 if the words are too few. */
static int push_event(sli_queue *queue, const sli_request *event)
{
    const uint32_t words = sli_queued_words(event->size);
    if (words > queue->capacity - queue->used)
        close_gaps(queue);
    if (words > queue->capacity - queue->used)
        return 0;
    sli_write_request(queued_at(queue, queue->used), event);
    queue->used += words;
    queue->count[event->kind]++;
    return 1;
}

static const sli_queued_request *pop_event(sli_queue *queue, sli_request_kind kind)
{
    const sli_queued_request *queued = NULL;
    SLI_ASSERT(queue->count[kind] > 0);
    do {
        queued = queued_at(queue, queue->next[kind]);
        queue->next[kind] += sli_queued_words(queued->size);
    } while (queued->kind != kind);
    queue->count[kind]--;
    return queued;
}

/* In the run's scratch, these two have fixed places before the events. */
enum { CURRENT, CHANGE, EVENTS };

/* A run that is not attached has no view yet. */
static const sling_chart *chart_of(const sli_run *run)
{
    return sli_header_of(run->call.machine)->chart;
}

static uint32_t place_words(const sling_chart *chart)
{
    return sli_queued_words(chart->description.options.payload_size);
}

uint32_t sli_queue_words(const sling_chart *chart)
{
    const sling_options *options = &chart->description.options;
    return EVENTS * place_words(chart) + options->queue_length * sli_queued_words(0) +
           (uint32_t)sli_words_for(sli_queue_payload_bytes(options));
}

static void *place(const sli_run *run, uint32_t which)
{
    const sling_chart *chart = chart_of(run);
    return run->scratch + chart->layout.queue_at + (size_t)which * place_words(chart);
}

static int enqueue_event(sli_run *run, const sli_request *event)
{
    const sling_chart *chart = chart_of(run);
    if (!run->queue.words)
        run->queue = (sli_queue){.words = place(run, EVENTS),
                                 .capacity = sli_queue_words(chart) - EVENTS * place_words(chart)};
    return push_event(&run->queue, event);
}

sling_status sli_enqueue(sli_run *run, const sli_request *request)
{
    sli_queued_request *change = place(run, CHANGE);
    sling_status status = sli_admit(
        chart_of(run), request, sli_queued_count(run, SLI_SEND) + sli_queued_count(run, SLI_RAISE),
        run->pending & SLI_PENDING_CHANGE ? change->option : SLI_NONE);
    if (status == SLING_QUEUED && sli_is_event(request->kind) && !enqueue_event(run, request))
        status = SLING_ERROR_QUEUE_FULL;
    if (status < 0)
        return status == SLING_ERROR_QUEUE_FULL ? sli_fail(run, status) : status;
    if (request->kind == SLI_START)
        return SLING_ERROR_BUSY;
    if (request->kind == SLI_CHANGE) {
        sli_write_request(change, request);
        run->pending |= SLI_PENDING_CHANGE;
    } else {
        run->pending |= request->kind == SLI_STOP ? SLI_PENDING_STOP : SLI_PENDING_WORK;
    }
    return SLING_QUEUED;
}

sli_request sli_copy_to_scratch(sli_run *run, const sli_request *request)
{
    sli_write_request(place(run, CURRENT), request);
    return sli_read_request(place(run, CURRENT));
}

sli_request sli_dequeue(sli_run *run, sli_request_kind kind)
{
    const sli_request request = sli_read_request(pop_event(&run->queue, kind));
    return sli_copy_to_scratch(run, &request);
}

sli_request sli_dequeue_change(sli_run *run)
{
    const sli_request request = sli_read_request(place(run, CHANGE));
    run->pending &= ~(uint32_t)SLI_PENDING_CHANGE;
    return sli_copy_to_scratch(run, &request);
}
