/* Sending events to agents by index. */
#include "../engine/send.h"
#include "batch_queue.h"

/* How many messages ahead to fetch an agent, which is about one miss of the cache. */
enum { LOOK_AHEAD = 16, FAR_AHEAD = 2 * LOOK_AHEAD };

/* Whether an agent of a crowd that is at rest would ignore the event. */
SLI_INLINE int agent_ignores(const sling_crowd *crowd, uint32_t agent, sling_event_id event)
{
    const sli_view view = sli_agent_view(crowd, agent);
    return (sli_ignored_events(&view) >> event % 16 & 1) && !crowd->tracing.tracer;
}

static SLI_NOINLINE sling_status send_to_agent(uint64_t *scratch, sling_crowd *crowd,
                                               uint32_t agent, const sli_request *event)
{
    const sli_view view = sli_agent_view(crowd, agent);
    if (SLI_RARELY(!event->id))
        return SLING_ERROR_NO_EVENT;
    if (SLI_RARELY(!scratch || sli_active_leaf(&view, 0) == 0))
        return sli_agent_submit(crowd, agent, event);
    const sli_candidate *direct = sli_find_direct(&view, event->id);
    sli_agent_run self;
    sli_agent_open(&self, crowd, agent, scratch);
    return sli_agent_close(&self, sli_send(&self.run, event, direct));
}

/* Here and below, `scratch` is NULL inside a callback. */
SLI_INLINE sling_status dispatch_to_agent(uint64_t *scratch, sling_crowd *crowd, uint32_t agent,
                                          sling_event_id event, const void *payload, uint32_t size)
{
    if (SLI_RARELY(agent >= crowd->capacity))
        return SLING_ERROR_AGENT;
    if (scratch && agent_ignores(crowd, agent, event))
        return SLING_IGNORED;
    return send_to_agent(scratch, crowd, agent, &(sli_request){SLI_SEND, event, 0, size, payload});
}

/* What one call sends: an event to one agent or to all, or else a list of messages. */
typedef struct delivery {
    sli_request event;
    uint32_t agent;
    const sling_message *messages;
    size_t count;
} delivery;

/* Most events are ignored, and need nothing more of their agent. Choosing between addresses keeps
 * this free of a branch that could not be predicted. */
SLI_INLINE void prefetch_agent(const sling_crowd *crowd, const sling_message *message)
{
    if (message->agent >= crowd->capacity)
        return;
    const uint32_t is_needed = !agent_ignores(crowd, message->agent, message->event);
    sli_prefetch_agent(crowd, message->agent & (0U - is_needed));
}

static sling_status send_list(uint64_t *scratch, sling_crowd *crowd, const delivery *d)
{
    sling_status status = SLING_OK;
    const size_t fetched = sli_outgrows_cache(crowd) && scratch ? d->count : 0;
    for (size_t i = 0; i < d->count && !crowd->is_freed; i++) {
        const sling_message *message = &d->messages[i];
        if (i + FAR_AHEAD < fetched && message[FAR_AHEAD].agent < crowd->capacity)
            SLI_PREFETCH(sli_agent_view(crowd, message[FAR_AHEAD].agent).cells);
        if (i + LOOK_AHEAD < fetched)
            prefetch_agent(crowd, message + LOOK_AHEAD);
        status = sli_first_error(
            status, dispatch_to_agent(scratch, crowd, message->agent, message->event, NULL, 0));
    }
    return crowd->is_freed ? SLING_GONE : status;
}

static sling_status send_to_one(uint64_t *scratch, sling_crowd *crowd, const delivery *d)
{
    return dispatch_to_agent(scratch, crowd, d->agent, d->event.id, d->event.payload,
                             d->event.size);
}

static sling_status send_to_all(uint64_t *scratch, sling_crowd *crowd, const delivery *d)
{
    sling_status status = SLING_OK;
    for (uint32_t agent = 0; agent < crowd->capacity && !crowd->is_freed; agent++) {
        const sling_status result =
            dispatch_to_agent(scratch, crowd, agent, d->event.id, d->event.payload, d->event.size);
        if (result != SLING_ERROR_STOPPED)
            status = sli_first_error(status, result);
    }
    return crowd->is_freed ? SLING_GONE : status;
}

typedef sling_status (*send_fn)(uint64_t *scratch, sling_crowd *crowd, const delivery *d);

static SLI_NOINLINE sling_status deliver_at_rest(sling_crowd *crowd, send_fn send,
                                                 const delivery *d)
{
    SLI_STACK_WORDS(scratch, crowd->chart->layout.scratch_words);
    sli_crowd_call call;
    sli_begin_whole_call(crowd, &call);
    return sli_end_whole_call(crowd, send(scratch, crowd, d));
}

/* Inside a callback, the call that is under way keeps a freed crowd's memory until it returns. */
static sling_status deliver(sling_crowd *crowd, send_fn send, const delivery *d)
{
    return sli_crowd_is_busy(crowd) ? send(NULL, crowd, d) : deliver_at_rest(crowd, send, d);
}

sling_status sling_crowd_send(sling_crowd *crowd, uint32_t agent, sling_event_id event)
{
    return sling_crowd_send_with(crowd, agent, event, NULL, 0);
}

sling_status sling_crowd_send_with(sling_crowd *crowd, uint32_t agent, sling_event_id event,
                                   const void *payload, size_t size)
{
    delivery d = {.event = {.id = event}, .agent = agent};
    if (!crowd || agent >= crowd->capacity)
        return crowd ? SLING_ERROR_AGENT : SLING_ERROR_ARGUMENT;
    const sling_status status = sli_set_payload(&d.event, payload, size);
    return status < 0 ? status : deliver(crowd, send_to_one, &d);
}

sling_status sling_crowd_send_many(sling_crowd *crowd, const sling_message *rows, size_t count,
                                   size_t row_size)
{
    const delivery d = {.messages = rows, .count = count};
    if (!crowd || (count > 0 && !rows) || row_size != sizeof *rows)
        return SLING_ERROR_ARGUMENT;
    return deliver(crowd, send_list, &d);
}

sling_status sling_crowd_send_all(sling_crowd *crowd, sling_event_id event, const void *payload,
                                  size_t size)
{
    delivery d = {.event = {.kind = SLI_SEND, .id = event}};
    const sling_status status =
        crowd ? sli_set_payload(&d.event, payload, size) : SLING_ERROR_ARGUMENT;
    if (status < 0 || !event)
        return sli_first_error(status, SLING_ERROR_NO_EVENT);
    if (SLI_SHARED_READ(&crowd->range_call_count) > 0)
        return SLING_ERROR_BUSY;
    if (crowd->whole_call && crowd->whole_call->batch_queue)
        return sli_batch_queue_add(crowd->whole_call->batch_queue, crowd->chart, SLING_NO_AGENT,
                                   &d.event);
    return deliver(crowd, send_to_all, &d);
}
