/* Running a request on one agent. From another agent's callback that nests, and a chain of agents
 * can be long, so a nested run starts with a small queue. If that fills, the run moves to a spare
 * one of full size, which a series of nested runs share. */
#include "../engine/step.h"
#include "batch_queue.h"
#include "check.h"
#include "deadline_tree.h"

enum { SMALL_QUEUE_WORDS = 64 };

typedef struct sli_spare_queue {
    uint64_t *words;
    int is_taken;
} sli_spare_queue;

typedef struct nested_run {
    sli_agent_run agent; /* first, so that its queue finds the rest */
    sli_spare_queue *spare;
    uint64_t *grown; /* the spare's words, or the allocator's */
} nested_run;

/* A request can reach an agent whose turn, at this tick or in this check, is still to come. That
 * turn goes first. Returns 0 if it leaves the agent stopped or gone. */
static int catch_up(sli_agent_run *self)
{
    const int was_running = sli_is_running(&self->run);
    if (!sli_is_checking(self->job))
        sli_take_turn(self);
    else if (sli_claim_check(self->job, self->stand_in.own.agent) && was_running)
        sli_settle_from(&self->run, NULL);
    return !was_running || sli_is_running(&self->run);
}

static sling_status perform_and_close(sli_agent_run *self, const sli_request *request)
{
    return sli_agent_close(self,
                           catch_up(self) ? sli_perform(&self->run, request) : SLING_ERROR_STOPPED);
}

/* The spare is free when a run begins. It can be taken since only if an inner run has queued much
 * for an outer one too. Every agent is promised a full queue, so that rare case allocates. */
static int grow_queue(sli_run *run)
{
    nested_run *self = (nested_run *)run;
    const sling_crowd *crowd = self->agent.stand_in.link.crowd;
    const uint32_t words = sli_event_words(crowd->chart);
    self->grown = self->spare->is_taken ? sli_allocate(&crowd->options, words, sizeof *self->grown)
                                        : self->spare->words;
    if (!self->grown)
        return 0;
    self->spare->is_taken = 1;
    run->queue.words = memcpy(self->grown, run->queue.words, run->queue.used * sizeof *self->grown);
    run->queue.capacity = words;
    run->queue.grow = NULL;
    return 1;
}

static sling_status run_nested(sling_crowd *crowd, sli_job *job, uint32_t agent,
                               const sli_request *request)
{
    const uint32_t event_words = sli_event_words(crowd->chart);
    const uint32_t other_words = crowd->chart->layout.scratch_words - event_words;
    const uint32_t small_words = sli_min(event_words, SMALL_QUEUE_WORDS);
    const int can_grow = small_words < event_words;
    sli_spare_queue *outer_spare = job->spare_queue;
    const int needs_spare = can_grow && (!outer_spare || outer_spare->is_taken);
    SLI_STACK_WORDS(scratch, other_words + small_words + (needs_spare ? event_words : 0));
    sli_spare_queue own_spare = {scratch + other_words + small_words, 0};

    nested_run self;
    self.spare = job->spare_queue = needs_spare ? &own_spare : outer_spare;
    self.grown = NULL;
    job->depth++;
    sli_agent_open(&self.agent, crowd, agent, scratch);
    self.agent.run.queue = (sli_queue){.words = scratch + other_words,
                                       .capacity = small_words,
                                       .grow = can_grow ? grow_queue : NULL};
    const sling_status status = perform_and_close(&self.agent, request);
    job->depth--;
    job->spare_queue = outer_spare;
    if (self.grown && self.grown == self.spare->words)
        self.spare->is_taken = 0;
    else
        sli_release(&crowd->options, self.grown);
    return status;
}

/* `job` is NULL for a crowd that is at rest. */
static SLI_NOINLINE sling_status run_outermost(sling_crowd *crowd, const sli_job *job,
                                               uint32_t agent, const sli_request *request)
{
    /* A shared run that is between agents has no use for its scratch. */
    uint64_t *idle = job && job->shared_run ? job->shared_run->run.scratch : NULL;
    SLI_STACK_WORDS(scratch, idle ? 1 : crowd->chart->layout.scratch_words);
    sli_agent_run self;
    sli_agent_open(&self, crowd, agent, idle ? idle : scratch);
    return perform_and_close(&self, request);
}

sling_status sli_check_nesting(const sling_crowd *crowd, uint32_t agent)
{
    sli_job *job = sli_job_of(crowd, agent);
    const uint32_t limit = crowd->options.nesting_limit;
    /* The outermost run is not among those that `depth` counts. */
    if (!limit || !job || !sli_innermost_run(job) || job->depth + !job->has_idle_run != limit)
        return SLING_OK;
    job->error = sli_first_error(job->error, SLING_ERROR_NESTING);
    return SLING_ERROR_NESTING;
}

static sling_status run_agent_now(sling_crowd *crowd, uint32_t agent, const sli_request *request)
{
    sli_job *job = sli_job_of(crowd, agent);
    if (!job || !sli_innermost_run(job))
        return run_outermost(crowd, job, agent, request);
    const sling_status status = sli_check_nesting(crowd, agent);
    return status < 0 ? status : run_nested(crowd, job, agent, request);
}

sling_status sli_agent_submit(sling_crowd *crowd, uint32_t agent, const sli_request *request)
{
    sli_run *run = sli_find_run(crowd, agent);
    sli_batch_queue *queue = run ? NULL : sli_batch_queue_of(crowd, agent);
    const sli_view view = sli_agent_view(crowd, agent);
    const int is_started =
        sli_active_leaf(&view, 0) != 0 || (queue && sli_batch_queue_starts(queue, agent));
    if (queue && is_started && request->kind == SLI_START)
        return SLING_ERROR_BUSY;
    const sling_status status = sli_check_request(&view, run, is_started, request);
    if (status < 0)
        return status;
    if (run)
        return sli_enqueue(run, request);
    return queue ? sli_batch_queue_add(queue, crowd->chart, agent, request)
                 : run_agent_now(crowd, agent, request);
}
