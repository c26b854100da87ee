#include "handle.h"

#include "../crowd/batch_queue.h"
#include "../crowd/deadline_tree.h"
#include "../engine/step.h"

sli_run *sli_run_of(const sling_machine *m)
{
    const sli_head *head = sli_head_of(m);
    if (sli_is_agent(m))
        return sli_find_run(head->link.crowd, head->own.agent);
    return head->mode == SLI_BUSY ? head->link.run : NULL;
}

sli_batch_queue *sli_batch_queue_for(const sling_machine *m)
{
    const sli_head *head = sli_head_of(m);
    return sli_is_agent(m) ? sli_batch_queue_of(head->link.crowd, head->own.agent) : NULL;
}

uint32_t sli_fraction_of(const sling_machine *m)
{
    const sli_head *head = sli_head_of(m);
    return sli_is_agent(m) ? head->link.crowd->fraction : head->link.idle.fraction;
}

void sli_set_fraction(sling_machine *m, uint32_t fraction)
{
    if (!sli_is_agent(m))
        sli_head_of(m)->link.idle.fraction = fraction;
}

sli_pace sli_pace_of(const sling_machine *m)
{
    sli_head *head = sli_head_of(m);
    if (!head->chart->layout.pace_offset || !sli_is_started(m))
        return sli_normal_pace();
    return sli_is_agent(m) ? sli_clock_of(head->link.crowd, head->own.agent).pace
                           : *sli_block_pace(head);
}

void sli_set_pace(sling_machine *m, sli_pace pace)
{
    sli_head *head = sli_head_of(m);
    if (!head->chart->layout.pace_offset)
        return;
    if (sli_is_agent(m))
        sli_set_agent_pace(head->link.crowd, head->own.agent, pace);
    else
        *sli_block_pace(head) = pace;
}

int sli_is_started(const sling_machine *m)
{
    /* Between one top-level state and the next, no state is active. */
    return sli_view_of(m).cells[SLI_FIRST_SLOT_CELL] != 0 || sli_run_of(m);
}

sling_status sli_check_at_rest(const sling_machine *m)
{
    if (!m)
        return SLING_ERROR_ARGUMENT;
    if (sli_is_agent(m))
        return sli_check_crowd_at_rest(sli_head_of(m)->link.crowd);
    return sli_head_of(m)->mode == SLI_BUSY ? SLING_ERROR_BUSY : SLING_OK;
}

sling_status sli_check_writable(const sling_machine *m)
{
    if (!m)
        return SLING_ERROR_ARGUMENT;
    const sli_run *run = sli_run_of(m);
    if (run && run->stage >= SLI_READING)
        return SLING_ERROR_READ_ONLY;
    return sli_is_started(m) ? SLING_OK : SLING_ERROR_STOPPED;
}

void sli_erase(sling_machine *m)
{
    const sli_view view = sli_view_of(m);
    sli_clear(&view);
    view.cells[SLI_PREVIOUS_CELL] = 0;
    sli_seed_by_default(&view, sling_agent(m));
    if (sli_is_agent(m))
        sli_agent_forget(sli_head_of(m)->link.crowd, sli_head_of(m)->own.agent);
    else
        sli_head_of(m)->ignored = 0;
}

void sli_touch(const sling_machine *m)
{
    sli_head *head = sli_head_of(m);
    const sli_view view = sli_view_of(m);
    sli_run *run = sli_run_of(m);
    if (run)
        run->pending |= SLI_PENDING_NEWS;
    if (sli_is_agent(m))
        sli_agent_touch(head->link.crowd, head->own.agent, run != NULL);
    else if (!run)
        sli_block_reschedule(&view);
    if (!sli_is_agent(m))
        head->ignored = 0;
}

static sling_status run_now(sling_machine *m, const sli_request *request)
{
    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_any_run self;
    if (request->kind == SLI_START) {
        sli_set_fraction(m, 0);
        sli_set_pace(m, sli_normal_pace());
    }
    return sli_close(&self, sli_perform(sli_open(&self, m, scratch), request));
}

sling_status sli_submit(sling_machine *m, const sli_request *request)
{
    sli_head *head = sli_head_of(m);
    if (sli_is_agent(m))
        return sli_agent_submit(head->link.crowd, head->own.agent, request);
    sli_run *run = sli_run_of(m);
    const sli_view view = sli_block_view(head);
    const sling_status status =
        sli_check_request(&view, run, sli_active_leaf(&view, 0) != 0, request);
    if (status < 0)
        return status;
    return run ? sli_enqueue(run, request) : run_now(m, request);
}
