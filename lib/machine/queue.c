#include "queue.h"

#include "run.h"

#include <string.h>

enum { CURRENT_PARCEL = 0, CHANGE_PARCEL = 1, FIRST_EVENT_PARCEL = 2 };

static const sling_options *options_of(const sli_run *run)
{
    return &run->call.machine->chart->description.options;
}

uint32_t sli_queue_words(const sling_chart *chart)
{
    const sling_options *options = &chart->description.options;
    return (FIRST_EVENT_PARCEL + options->queue_length) *
           (uint32_t)sli_parcel_words(options->payload_size);
}

static sli_parcel *parcel_at(const sli_run *run, uint32_t number)
{
    return (sli_parcel *)(run->room + number * sli_parcel_words(options_of(run)->payload_size));
}

void sli_pack(sli_parcel *parcel, const sli_request *request)
{
    *parcel = (sli_parcel){request->kind, request->id, request->option, request->size, 0, 0};
    if (request->size > 0)
        memcpy(parcel + 1, request->payload, request->size);
}

sli_request sli_unpack(const sli_parcel *parcel)
{
    return (sli_request){(sli_request_kind)parcel->kind, parcel->id, parcel->option, parcel->size,
                         parcel->size > 0 ? parcel + 1 : NULL};
}

static sling_status enqueue_event(sli_run *run, sli_line *line, const sli_request *request)
{
    sli_queue *queue = &run->queue;
    uint16_t number = queue->freed;
    if (number)
        queue->freed = (uint16_t)parcel_at(run, number)->next;
    else if (queue->used < options_of(run)->queue_length)
        number = (uint16_t)(FIRST_EVENT_PARCEL + queue->used++);
    else
        return sli_fail(run, SLING_ERROR_QUEUE_FULL);

    sli_pack(parcel_at(run, number), request);
    if (line->first)
        parcel_at(run, line->last)->next = number;
    else
        line->first = number;
    line->last = number;
    run->pending |= SLI_PENDING_WORK;
    return SLING_QUEUED;
}

static sling_status enqueue_change(sli_run *run, const sli_request *request)
{
    sli_parcel *parcel = parcel_at(run, CHANGE_PARCEL);
    if ((run->pending & SLI_PENDING_CHANGE) &&
        !sli_replaces_change(request->option, parcel->option))
        return SLING_ERROR_CHANGE_QUEUED;
    sli_pack(parcel, request);
    run->pending |= SLI_PENDING_CHANGE;
    return SLING_QUEUED;
}

sling_status sli_enqueue(sli_run *run, const sli_request *request)
{
    if (request->size > options_of(run)->payload_size)
        return SLING_ERROR_PAYLOAD;
    switch (request->kind) {
    case SLI_SEND:
        return enqueue_event(run, &run->queue.sent, request);
    case SLI_RAISE:
        return enqueue_event(run, &run->queue.raised, request);
    case SLI_CHANGE:
        return enqueue_change(run, request);
    case SLI_STOP:
        run->pending |= SLI_PENDING_STOP;
        return SLING_QUEUED;
    case SLI_WAKE:
        run->pending |= SLI_PENDING_WORK;
        return SLING_QUEUED;
    case SLI_START:
        break;
    }
    return SLING_ERROR_BUSY;
}

sli_request sli_borrow(sli_run *run, const sli_request *request)
{
    sli_parcel *current = parcel_at(run, CURRENT_PARCEL);
    sli_pack(current, request);
    return sli_unpack(current);
}

sli_request sli_dequeue(sli_run *run, sli_line *line)
{
    const uint16_t number = line->first;
    sli_parcel *parcel = parcel_at(run, number);
    const sli_request request = sli_unpack(parcel);
    line->first = (uint16_t)parcel->next;
    parcel->next = run->queue.freed;
    run->queue.freed = number;
    return sli_borrow(run, &request);
}

sli_request sli_dequeue_change(sli_run *run)
{
    const sli_request request = sli_unpack(parcel_at(run, CHANGE_PARCEL));
    run->pending &= ~(uint32_t)SLI_PENDING_CHANGE;
    return sli_borrow(run, &request);
}

void sli_discard_queue(sli_run *run)
{
    memset(&run->queue, 0, sizeof run->queue);
    run->pending &= SLI_PENDING_GONE;
}
