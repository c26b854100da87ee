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

static sling_status end_job(sling_crowd *crowd, sling_status status)
{
    if (!crowd->is_freed)
        return status;
    if (!sli_crowd_is_busy(crowd))
        release_crowd(crowd);
    return SLING_GONE;
}

void sli_begin_whole_job(sling_crowd *crowd, sli_job *job)
{
    *job = (sli_job){.posts = &crowd->posts};
    crowd->whole_job = job;
}

sling_status sli_end_whole_job(sling_crowd *crowd, sling_status status)
{
    sli_send_posts(crowd, crowd->whole_job);
    status = sli_first_error(status, crowd->whole_job->error);
    crowd->whole_job = NULL;
    return end_job(crowd, status);
}

static void set_range_job(sling_crowd *crowd, sli_job *job, uint32_t first, uint32_t end)
{
    for (uint32_t block = sli_block_of(first); block < sli_blocks_for(end); block++)
        crowd->range_jobs[block] = job;
    SLI_SHARED_ADD(&crowd->range_job_count, job ? 1 : -1);
}

void sli_begin_range_job(sling_crowd *crowd, sli_job *job, sli_posts *posts, uint32_t first,
                         uint32_t end)
{
    *job = (sli_job){.posts = posts};
    set_range_job(crowd, job, first, end);
}

sling_status sli_end_range_job(sling_crowd *crowd, uint32_t first, uint32_t end,
                               sling_status status)
{
    sli_job *job = crowd->range_jobs[sli_block_of(first)];
    sli_send_posts(crowd, job);
    status = sli_first_error(status, job->error);
    set_range_job(crowd, NULL, first, end);
    return end_job(crowd, status);
}

static void abandon_runs(const sli_job *job)
{
    for (sli_agent_run *each = job ? job->runs : NULL; each; each = each->outer)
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
    abandon_runs(crowd->whole_job);
    for (uint32_t block = 0; block < crowd->block_count; block++)
        abandon_runs(crowd->range_jobs[block]);
}

/* Where to note the agent's exits and entries, if it is being updated. */
static uint8_t *disturb(const sling_crowd *crowd, sli_job *job, uint32_t agent)
{
    const uint32_t place = job->chunk ? agent - job->chunk->first : 0;
    if (!job->chunk || place >= job->chunk->count)
        return NULL;
    job->chunk->grouped_slot = SLI_NONE;
    if (!job->chunk->changed_from)
        return NULL;
    job->chunk->is_disturbed = 1;
    job->shared_run->run.pending |= SLI_PENDING_NEWS;
    return job->chunk->changed_from + (size_t)place * crowd->chart->layout.slot_count;
}

void sli_agent_attach(sli_agent_run *self)
{
    const sling_crowd *crowd = self->stand_in.link.crowd;
    sli_run_attach(&self->run, sli_agent_view(crowd, self->stand_in.own.agent));
    if (SLI_RARELY(crowd->tracing.tracer) && sli_is_traced(crowd, self->stand_in.own.agent))
        self->run.view.chart = &crowd->tracing.tracer->chart;
    self->run.changed_from = disturb(crowd, self->job, self->stand_in.own.agent);
}

void sli_agent_open(sli_agent_run *self, sling_crowd *crowd, uint32_t agent, uint64_t *scratch)
{
    self->job = sli_job_of(crowd, agent);
    if (!self->job) {
        self->job = &self->own_job;
        sli_begin_whole_job(crowd, self->job);
    }
    sli_run_prepare(&self->run, sli_stand_in(&self->stand_in, crowd, agent), scratch);
    self->run.call.user = sli_agent_user(crowd, agent);
    self->outer = self->job->runs;
    self->job->runs = self;
    sli_agent_attach(self);
}

sling_status sli_agent_close(sli_agent_run *self, sling_status status)
{
    sling_crowd *crowd = self->stand_in.link.crowd;
    SLI_ASSERT(self->job->runs == self);
    self->job->runs = self->outer;
    if (!sli_is_gone(&self->run))
        sli_agent_reschedule(crowd, self->stand_in.own.agent);
    sli_send_posts(crowd, self->job);
    status = sli_run_result(&self->run, status);
    return self->job == &self->own_job ? sli_end_whole_job(crowd, status) : status;
}

sli_run *sli_find_run(const sling_crowd *crowd, uint32_t agent)
{
    const sli_job *job = sli_job_of(crowd, agent);
    for (sli_agent_run *each = job ? job->runs : NULL; each; each = each->outer)
        if (each->stand_in.own.agent == agent && !sli_is_gone(&each->run))
            return &each->run;
    return NULL;
}

void sli_agent_forget(sling_crowd *crowd, uint32_t agent)
{
    sli_job *job = sli_job_of(crowd, agent);
    uint8_t *changed_from = job ? disturb(crowd, job, agent) : NULL;
    if (changed_from)
        memset(changed_from, 0, crowd->chart->layout.slot_count);
    if (job && sli_is_checking(job))
        sli_claim_check(job, agent);
    if (job && job->batch_queue)
        sli_batch_queue_forget(job->batch_queue, agent);
    crowd->due[agent] = SLING_NEVER;
    sli_agent_reschedule(crowd, agent);
}
