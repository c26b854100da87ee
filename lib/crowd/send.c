/* Sending events to agents by index. Outside callbacks, one shared run serves them all. */
#include "../engine/send.h"
#include "../engine/step.h"
#include "batch_queue.h"
#include "shared_run.h"

/* How many messages ahead to fetch an agent, which is about one miss of the cache. */
enum { LOOK_AHEAD = 16 };

static SLI_NOINLINE sling_status submit_to_agent(sling_crowd *crowd, uint32_t agent,
                                                 sling_event_id event, const void *payload,
                                                 uint32_t size)
{
    const sli_request request = {SLI_SEND, event, 0, size, payload};
    return event ? sli_agent_submit(crowd, agent, &request) : SLING_ERROR_NO_EVENT;
}

/* Without a shared run, it is inside a callback. */
SLI_INLINE sling_status dispatch_to_agent(sli_agent_run *shared_run, sling_crowd *crowd,
                                          uint32_t agent, sling_event_id event, const void *payload,
                                          uint32_t size)
{
    if (SLI_RARELY(agent >= crowd->tracing.untraced_below)) {
        if (agent >= crowd->capacity)
            return SLING_ERROR_AGENT;
        if (sli_is_traced(crowd, agent))
            return submit_to_agent(crowd, agent, event, payload, size);
    }
    const sli_view view = sli_agent_view(crowd, agent);
    const sli_choice *choices =
        shared_run ? sli_find_short_cut(view.chart, view.cells, event) : &sli_no_plan;
    if (!choices)
        return SLING_IGNORED;
    if (SLI_RARELY(!shared_run || !choices->is_direct))
        return submit_to_agent(crowd, agent, event, payload, size);

    sli_shared_run_visit(shared_run, agent, (uintptr_t)sli_agent_user(crowd, agent));
    sli_set_event(&shared_run->run, event, payload, size);
    sling_status status =
        sli_take_short_cut(&shared_run->run, &view, choices) ? SLING_OK : SLING_IGNORED;
    if (SLI_RARELY(shared_run->run.pending))
        status = sli_shared_run_settle(shared_run, status);
    sli_shared_run_leave(shared_run);
    return status;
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
    const sli_cell *cells = sli_agent_view(crowd, message->agent).cells;
    const uint32_t is_needed =
        !crowd->chart->plans.is_plain || sli_find_short_cut(crowd->chart, cells, message->event);
    sli_prefetch_agent(crowd, message->agent & (0U - is_needed));
}

static sling_status send_list(sli_agent_run *shared_run, sling_crowd *crowd, const delivery *d)
{
    sling_status status = SLING_OK;
    const size_t fetched = sli_outgrows_cache(crowd) && shared_run ? d->count : 0;
    for (size_t i = 0; i < d->count && !crowd->is_freed; i++) {
        const sling_message *message = &d->messages[i];
        if (i + LOOK_AHEAD < fetched)
            prefetch_agent(crowd, message + LOOK_AHEAD);
        status = sli_first_error(
            status, dispatch_to_agent(shared_run, crowd, message->agent, message->event, NULL, 0));
    }
    return crowd->is_freed ? SLING_GONE : status;
}

static sling_status send_to_one(sli_agent_run *shared_run, sling_crowd *crowd, const delivery *d)
{
    return dispatch_to_agent(shared_run, crowd, d->agent, d->event.id, d->event.payload,
                             d->event.size);
}

static sling_status send_to_all(sli_agent_run *shared_run, sling_crowd *crowd, const delivery *d)
{
    sling_status status = SLING_OK;
    for (uint32_t agent = 0; agent < crowd->capacity && !crowd->is_freed; agent++) {
        const sling_status result = dispatch_to_agent(shared_run, crowd, agent, d->event.id,
                                                      d->event.payload, d->event.size);
        if (result != SLING_ERROR_STOPPED)
            status = sli_first_error(status, result);
    }
    return crowd->is_freed ? SLING_GONE : status;
}

typedef sling_status (*send_fn)(sli_agent_run *shared_run, sling_crowd *crowd, const delivery *d);

static SLI_NOINLINE sling_status deliver_at_rest(sling_crowd *crowd, send_fn send,
                                                 const delivery *d)
{
    SLI_STACK_WORDS(scratch, crowd->chart->layout.scratch_words);
    sli_job job;
    sli_agent_run shared_run;
    sli_begin_whole_job(crowd, &job);
    sli_shared_run_init(&shared_run, crowd, &job, scratch);
    return sli_end_whole_job(crowd, send(&shared_run, crowd, d));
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
    if (SLI_SHARED_READ(&crowd->range_job_count) > 0)
        return SLING_ERROR_BUSY;
    if (crowd->whole_job && crowd->whole_job->batch_queue)
        return sli_batch_queue_add(crowd->whole_job->batch_queue, crowd->chart, SLING_NO_AGENT,
                                   &d.event);
    return deliver(crowd, send_to_all, &d);
}
