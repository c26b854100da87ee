#include "handle.h"

#include "../crowd/batch_queue.h"
#include "../crowd/deadline_tree.h"
#include "../engine/step.h"

sli_run *sli_run_of(const sling_machine *m)
{
    const sli_header *header = sli_header_of(m);
    if (sli_is_agent(m))
        return sli_find_run(header->link.crowd, header->own.agent);
    return header->mode == SLI_BUSY ? sli_wake_run(header->link.run) : NULL;
}

sli_batch_queue *sli_batch_queue_for(const sling_machine *m)
{
    const sli_header *header = sli_header_of(m);
    return sli_is_agent(m) ? sli_batch_queue_of(header->link.crowd, header->own.agent) : NULL;
}

uint32_t sli_fraction_of(const sling_machine *m)
{
    const sli_header *header = sli_header_of(m);
    return sli_is_agent(m) ? header->link.crowd->fraction : header->link.idle.fraction;
}

void sli_set_fraction(sling_machine *m, uint32_t fraction)
{
    if (!sli_is_agent(m))
        sli_header_of(m)->link.idle.fraction = fraction;
}

sli_time_scale sli_time_scale_of(const sling_machine *m)
{
    sli_header *header = sli_header_of(m);
    if (!header->chart->layout.time_scale_offset || !sli_is_started(m))
        return sli_normal_time_scale();
    return sli_is_agent(m) ? sli_clock_of(header->link.crowd, header->own.agent).time_scale
                           : *sli_block_time_scale(header);
}

void sli_set_time_scale(sling_machine *m, sli_time_scale time_scale)
{
    sli_header *header = sli_header_of(m);
    if (!header->chart->layout.time_scale_offset)
        return;
    if (sli_is_agent(m))
        sli_set_agent_time_scale(header->link.crowd, header->own.agent, time_scale);
    else
        *sli_block_time_scale(header) = time_scale;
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
        return sli_check_crowd_at_rest(sli_header_of(m)->link.crowd);
    return sli_header_of(m)->mode == SLI_BUSY ? SLING_ERROR_BUSY : SLING_OK;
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
        sli_agent_forget(sli_header_of(m)->link.crowd, sli_header_of(m)->own.agent);
    else
        sli_header_of(m)->ignored = 0;
}

void sli_touch(const sling_machine *m)
{
    sli_header *header = sli_header_of(m);
    const sli_view view = sli_view_of(m);
    sli_run *run = sli_run_of(m);
    if (run)
        run->pending |= SLI_PENDING_NEWS;
    if (sli_is_agent(m))
        sli_agent_touch(header->link.crowd, header->own.agent, run != NULL);
    else if (!run)
        sli_block_reschedule(&view);
    if (!sli_is_agent(m))
        header->ignored = 0;
}

static sling_status run_now(sling_machine *m, const sli_request *request)
{
    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_any_run self;
    if (request->kind == SLI_START) {
        sli_set_fraction(m, 0);
        sli_set_time_scale(m, sli_normal_time_scale());
    }
    return sli_close(&self, sli_perform(sli_open(&self, m, scratch), request));
}

sling_status sli_submit(sling_machine *m, const sli_request *request)
{
    sli_header *header = sli_header_of(m);
    if (sli_is_agent(m))
        return sli_agent_submit(header->link.crowd, header->own.agent, request);
    sli_run *run = sli_run_of(m);
    const sli_view view = sli_block_view(header);
    const sling_status status =
        sli_check_request(&view, run, sli_active_leaf(&view, 0) != 0, request);
    if (status < 0)
        return status;
    return run ? sli_enqueue(run, request) : run_now(m, request);
}
