#include "batch_queue.h"

#include "../engine/step.h"

#include <string.h>

/* The addressee of a request that has been delivered or forgotten. */
enum { NOBODY = SLING_MAX_AGENTS };

/* Its payload follows it. */
typedef struct batch_entry {
    uint32_t next; /* in its chain */
    uint32_t words;
    sli_queued_request request;
} batch_entry;

size_t sli_batch_queue_words(const sling_chart *chart)
{
    return sli_words_for(sizeof(sli_batch_queue)) +
           chart->description.options.batch_queue_bytes / 8;
}

sli_batch_queue *sli_batch_queue_init(uint64_t *words, const sling_chart *chart)
{
    sli_batch_queue *queue = (sli_batch_queue *)words;
    queue->word_count = chart->description.options.batch_queue_bytes / 8;
    queue->used = queue->broadcasts = 0;
    queue->error = SLING_OK;
    return queue;
}

static batch_entry *entry_at(const sli_batch_queue *queue, uint32_t place)
{
    return (batch_entry *)(queue->words + place - 1);
}

static sli_queued_request *batch_request_at(const sli_batch_queue *queue, uint32_t place)
{
    return &entry_at(queue, place)->request;
}

static uint32_t *chain_of(sli_batch_queue *queue, uint32_t agent)
{
    if (queue->used == 0)
        memset(queue->buckets, 0, sizeof queue->buckets);
    return agent == SLING_NO_AGENT ? &queue->broadcasts
                                   : &queue->buckets[agent % SLI_BATCH_QUEUE_BUCKETS];
}

/* The first of the agent's requests from this place on in a chain, or 0. */
static uint32_t next_for(const sli_batch_queue *queue, uint32_t agent, uint32_t place)
{
    while (place && batch_request_at(queue, place)->agent != agent)
        place = entry_at(queue, place)->next;
    return place;
}

sling_status sli_batch_queue_add(sli_batch_queue *queue, const sling_chart *chart, uint32_t agent,
                                 const sli_request *request)
{
    /* The caller learns now what the agent's queue would refuse. */
    uint32_t events = 0;
    uint32_t change_flags = SLI_NONE;
    uint32_t *link = chain_of(queue, agent);
    for (; *link; link = &entry_at(queue, *link)->next) {
        const sli_queued_request *earlier = batch_request_at(queue, *link);
        events += earlier->agent == agent && sli_is_event(earlier->kind);
        if (earlier->agent == agent && earlier->kind == SLI_CHANGE)
            change_flags = earlier->option;
    }
    const uint32_t words = (uint32_t)sli_words_for(sizeof(batch_entry) + request->size);
    sling_status status = sli_admit(chart, request, events, change_flags);
    if (status == SLING_QUEUED && words > queue->word_count - queue->used)
        status = SLING_ERROR_QUEUE_FULL;
    if (status == SLING_ERROR_QUEUE_FULL)
        queue->error = sli_first_error(queue->error, status);
    if (status < 0)
        return status;

    *link = queue->used + 1;
    queue->used += words;
    *entry_at(queue, *link) = (batch_entry){.words = words};
    sli_write_request(batch_request_at(queue, *link), request);
    batch_request_at(queue, *link)->agent = agent;
    return SLING_QUEUED;
}

int sli_batch_queue_starts(sli_batch_queue *queue, uint32_t agent)
{
    const uint32_t first = queue->used > 0 ? next_for(queue, agent, *chain_of(queue, agent)) : 0;
    return first && batch_request_at(queue, first)->kind == SLI_START;
}

void sli_batch_queue_forget(sli_batch_queue *queue, uint32_t agent)
{
    for (uint32_t place = queue->used > 0 ? *chain_of(queue, agent) : 0;
         (place = next_for(queue, agent, place)) != 0;)
        batch_request_at(queue, place)->agent = NOBODY;
}

static sling_status deliver_to(sli_batch_queue *queue, sling_crowd *crowd, uint32_t agent,
                               uint64_t *scratch)
{
    sli_agent_run self;
    sli_run *run = &self.run;
    sli_agent_open(&self, crowd, agent, scratch);
    uint32_t own = next_for(queue, agent, *chain_of(queue, agent));
    uint32_t shared = queue->broadcasts;
    while (own || shared) {
        const int own_is_next = own && (!shared || own < shared);
        sli_queued_request *queued = batch_request_at(queue, own_is_next ? own : shared);
        const sli_request request = sli_read_request(queued);
        if (own_is_next) {
            queued->agent = NOBODY;
            own = next_for(queue, agent, own);
        } else {
            shared = entry_at(queue, shared)->next;
        }
        /* Another agent's callbacks may have started or stopped this one in the meantime. */
        run->stage = SLI_AT_REST;
        if (sli_is_running(run))
            sli_enqueue(run, &request);
        else if (request.kind == SLI_START && !sli_is_gone(run))
            sli_perform(run, &request);
    }
    if (run->pending)
        sli_settle(run);
    return sli_agent_close(&self, SLING_OK);
}

sling_status sli_batch_queue_deliver(sli_batch_queue *queue, sling_crowd *crowd,
                                     sli_crowd_call *call)
{
    sling_status status = queue->error;
    call->delivered = queue;
    for (uint32_t agent = 0; queue->broadcasts && agent < crowd->capacity && !crowd->is_freed;
         agent++)
        status =
            sli_first_error(status, deliver_to(queue, crowd, agent, call->shared_run->run.scratch));
    for (uint32_t place = 1; place <= queue->used && !crowd->is_freed;) {
        const sli_queued_request *queued = batch_request_at(queue, place);
        if (queued->agent < crowd->capacity)
            status = sli_first_error(
                status, deliver_to(queue, crowd, queued->agent, call->shared_run->run.scratch));
        place += entry_at(queue, place)->words;
    }
    call->delivered = NULL;
    queue->used = queue->broadcasts = 0;
    queue->error = SLING_OK;
    return status;
}
