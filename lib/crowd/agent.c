/* Which calls are under way on a crowd, and on which of its agents. */
#include "agent.h"

#include "batch_queue.h"
#include "check.h"
#include "deadline_tree.h"
#include "post.h"

#include <string.h>

static void release_crowd(sling_crowd *crowd)
{
    const sling_options options = crowd->options;
    sli_release(&options, crowd);
}

static sling_status end_call(sling_crowd *crowd, sling_status status)
{
    if (!crowd->is_freed)
        return status;
    if (!sli_crowd_is_busy(crowd))
        release_crowd(crowd);
    return SLING_GONE;
}

void sli_begin_whole_call(sling_crowd *crowd, sli_crowd_call *call)
{
    *call = (sli_crowd_call){.posts = &crowd->posts};
    crowd->whole_call = call;
}

sling_status sli_end_whole_call(sling_crowd *crowd, sling_status status)
{
    sli_send_posts(crowd, crowd->whole_call);
    status = sli_first_error(status, crowd->whole_call->error);
    crowd->whole_call = NULL;
    return end_call(crowd, status);
}

static void set_range_call(sling_crowd *crowd, sli_crowd_call *call, uint32_t first, uint32_t end)
{
    for (uint32_t grain = sli_grain_of(first); grain < sli_grains_for(end); grain++)
        crowd->range_calls[grain] = call;
    SLI_SHARED_ADD(&crowd->range_call_count, call ? 1 : -1);
}

void sli_begin_range_call(sling_crowd *crowd, sli_crowd_call *call, sli_posts *posts,
                          uint32_t first, uint32_t end)
{
    *call = (sli_crowd_call){.posts = posts};
    set_range_call(crowd, call, first, end);
}

sling_status sli_end_range_call(sling_crowd *crowd, uint32_t first, uint32_t end,
                                sling_status status)
{
    sli_crowd_call *call = crowd->range_calls[sli_grain_of(first)];
    sli_send_posts(crowd, call);
    status = sli_first_error(status, call->error);
    set_range_call(crowd, NULL, first, end);
    return end_call(crowd, status);
}

static void abandon_runs(const sli_crowd_call *call)
{
    for (sli_agent_run *each = call ? call->runs : NULL; each; each = each->outer)
        sli_run_abandon(&each->run);
}

void sling_crowd_free(sling_crowd *crowd)
{
    if (!crowd)
        return;
    sli_notify_agents(crowd, SLI_DETACHED);
    crowd->tracing.tracer = NULL; /* which the callback may free next */
    crowd->view_of = sli_agent_view;
    if (!sli_crowd_is_busy(crowd)) {
        release_crowd(crowd);
        return;
    }
    crowd->is_freed = 1;
    abandon_runs(crowd->whole_call);
    for (uint32_t grain = 0; grain < crowd->grain_count; grain++)
        abandon_runs(crowd->range_calls[grain]);
}

/* Where to note the agent's exits and entries, if it is being updated. */
SLI_INLINE uint8_t *disturb(const sling_crowd *crowd, sli_crowd_call *call, uint32_t agent)
{
    const uint32_t place = call->chunk ? agent - call->chunk->first : 0;
    if (!call->chunk || place >= call->chunk->count)
        return NULL;
    call->chunk->grouped_slot = SLI_NONE;
    if (!call->chunk->changed_from)
        return NULL;
    call->chunk->is_disturbed = 1;
    call->shared_run->run.pending |= SLI_PENDING_NEWS;
    return call->chunk->changed_from + (size_t)place * crowd->chart->layout.slot_count;
}

SLI_INLINE void attach(sli_run *run, const sling_crowd *crowd, sli_crowd_call *call, uint32_t agent)
{
    sli_run_attach(run, sli_agent_view(crowd, agent));
    if (SLI_RARELY(crowd->tracing.tracer) && sli_is_traced(crowd, agent))
        run->view.chart = &crowd->tracing.tracer->chart;
    run->changed_from = disturb(crowd, call, agent);
}

void sli_agent_attach(sli_agent_run *self)
{
    attach(&self->run, self->stand_in.link.crowd, self->crowd_call, self->stand_in.own.agent);
}

void sli_agent_open(sli_agent_run *self, sling_crowd *crowd, uint32_t agent, uint64_t *scratch)
{
    self->crowd_call = sli_crowd_call_of(crowd, agent);
    if (!self->crowd_call) {
        self->crowd_call = &self->own_call;
        sli_begin_whole_call(crowd, self->crowd_call);
    }
    sli_run_prepare(&self->run, sli_stand_in(&self->stand_in, crowd, agent), scratch);
    self->run.call.user = sli_agent_user(crowd, agent);
    self->outer = self->crowd_call->runs;
    self->crowd_call->runs = self;
    attach(&self->run, crowd, self->crowd_call, agent);
}

sling_status sli_agent_close(sli_agent_run *self, sling_status status)
{
    sling_crowd *crowd = self->stand_in.link.crowd;
    SLI_ASSERT(self->crowd_call->runs == self);
    self->crowd_call->runs = self->outer;
    if (!sli_is_gone(&self->run))
        sli_agent_reschedule(crowd, self->stand_in.own.agent);
    sli_send_posts(crowd, self->crowd_call);
    status = sli_run_result(&self->run, status);
    return self->crowd_call == &self->own_call ? sli_end_whole_call(crowd, status) : status;
}

sli_run *sli_find_run(const sling_crowd *crowd, uint32_t agent)
{
    const sli_crowd_call *call = sli_crowd_call_of(crowd, agent);
    for (sli_agent_run *each = call ? call->runs : NULL; each; each = each->outer)
        if (each->stand_in.own.agent == agent && !sli_is_gone(&each->run))
            return &each->run;
    return NULL;
}

void sli_agent_forget(sling_crowd *crowd, uint32_t agent)
{
    sli_crowd_call *call = sli_crowd_call_of(crowd, agent);
    uint8_t *changed_from = call ? disturb(crowd, call, agent) : NULL;
    if (changed_from)
        memset(changed_from, 0, crowd->chart->layout.slot_count);
    if (call && sli_is_checking(call))
        sli_claim_check(call, agent);
    if (call && call->batch_queue)
        sli_batch_queue_forget(call->batch_queue, agent);
    crowd->due[agent] = SLING_NEVER;
    sli_agent_reschedule(crowd, agent);
}
