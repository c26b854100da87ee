/* Running a request on one agent. From another agent's callback that nests, until the stack that it
 * takes would be too much. Deeper requests are posted, so a chain of any length fits. */
#include "../engine/step.h"
#include "batch_queue.h"
#include "check.h"
#include "deadline_tree.h"
#include "post.h"

/* In words. The depth depends only on the options, so it is the same on every platform. */
enum { NESTING_STACK = 6 * 1024, STACK_BESIDE_QUEUE = 128, MOST_NESTED = 7 };

/* A request can reach an agent whose turn, at this tick or in this check, is still to come. That
 * turn goes first. Returns 0 if it leaves the agent stopped or gone. */
static int catch_up(sli_agent_run *self)
{
    const int was_running = sli_is_running(&self->run);
    if (!sli_is_checking(self->crowd_call))
        sli_take_turn(self);
    else if (sli_claim_check(self->crowd_call, self->stand_in.own.agent) && was_running)
        sli_settle_from(&self->run, NULL);
    return !was_running || sli_is_running(&self->run);
}

/* `idle` is scratch that nothing else uses, or NULL. */
static SLI_NOINLINE sling_status run_agent_now(sling_crowd *crowd, uint32_t agent,
                                               const sli_request *request, uint64_t *idle)
{
    SLI_STACK_WORDS(scratch, idle ? 1 : crowd->chart->layout.scratch_words);
    sli_agent_run self;
    sli_agent_open(&self, crowd, agent, idle ? idle : scratch);
    return sli_agent_close(&self,
                           catch_up(&self) ? sli_perform(&self.run, request) : SLING_ERROR_STOPPED);
}

sling_status sli_check_nesting(const sling_crowd *crowd, uint32_t agent)
{
    sli_crowd_call *call = sli_crowd_call_of(crowd, agent);
    const uint32_t limit = crowd->options.nesting_limit;
    /* The outermost run is not among those that `depth` counts. */
    if (!limit || !call || !sli_innermost_run(call) || call->depth + !call->has_idle_run != limit)
        return SLING_OK;
    call->error = sli_first_error(call->error, SLING_ERROR_NESTING);
    return SLING_ERROR_NESTING;
}

static sling_status run_nested(sling_crowd *crowd, sli_crowd_call *call, uint32_t agent,
                               const sli_request *request)
{
    const uint32_t fitting = NESTING_STACK / (sli_queue_words(crowd->chart) + STACK_BESIDE_QUEUE);
    sling_status status = sli_check_nesting(crowd, agent);
    if (status < 0)
        return status;
    if (call->is_too_deep || call->depth >= sli_max(1, sli_min(fitting, MOST_NESTED))) {
        status = sli_post(crowd, call, agent, request);
        call->is_too_deep |= status == SLING_QUEUED;
        return status;
    }
    const sli_view view = sli_agent_view(crowd, agent);
    status = sli_check_request(&view, NULL, sli_active_leaf(&view, 0) != 0, request);
    if (status < 0)
        return status;
    if (request->kind == SLI_START)
        sli_forget_posts(crowd, call, agent);
    call->depth++;
    status = run_agent_now(crowd, agent, request, NULL);
    call->depth--;
    return status;
}

sling_status sli_agent_submit(sling_crowd *crowd, uint32_t agent, const sli_request *request)
{
    sli_crowd_call *call = sli_crowd_call_of(crowd, agent);
    sli_run *run = sli_find_run(crowd, agent);
    sli_batch_queue *queue = call && !run ? call->batch_queue : NULL;
    const sli_view view = sli_agent_view(crowd, agent);
    const int is_started =
        sli_active_leaf(&view, 0) != 0 || (queue && sli_batch_queue_starts(queue, agent));
    if (call && call->delivered && !run && !is_started && request->kind == SLI_START)
        sli_batch_queue_forget(call->delivered, agent);
    if (call && !run && !queue && sli_innermost_run(call))
        return run_nested(crowd, call, agent, request);
    if (queue && is_started && request->kind == SLI_START)
        return SLING_ERROR_BUSY;
    const sling_status status = sli_check_request(&view, run, is_started, request);
    if (status < 0)
        return status;
    if (run)
        return sli_enqueue(run, request);
    if (queue)
        return sli_batch_queue_add(queue, crowd->chart, agent, request);
    /* A shared run that is between agents has no use for its scratch. */
    return run_agent_now(crowd, agent, request,
                         call && call->shared_run ? call->shared_run->run.scratch : NULL);
}
