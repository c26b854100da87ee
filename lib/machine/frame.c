/* What a game calls in each frame: advancing time, and updating. */
#include "../engine/update.h"
#include "handle.h"

/* Whether it is a machine's own block, started and at rest. */
SLI_INLINE int is_drivable(sli_head *head)
{
    return head && head->mode == SLI_IDLE && sli_block_view(head).cells[SLI_FIRST_SLOT_CELL] != 0;
}

/* For an agent, and for any call that is to be refused. */
static SLI_NOINLINE sling_status check_and_update(sling_machine *m, uint32_t phase, float dt)
{
    const sling_status status = sli_first_error(sli_check_drivable(m), sli_check_update(phase, dt));
    if (status < 0)
        return status;
    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_any_run self;
    sli_run *run = sli_open(&self, m, scratch);
    sli_run_phase(run, run->view.chart, run->view.cells, phase,
                  sli_scale_dt(sli_pace_of(m).scale, dt),
                  sli_chart_has(run->view.chart, SLING_POLL_ONCE));
    return sli_close(&self, SLING_OK);
}

SLI_INLINE sling_status update_block(sli_head *head, uint32_t phase, float dt, int polls_once)
{
    const sli_view view = sli_block_view(head);
    SLI_STACK_WORDS(scratch, view.chart->layout.scratch_words);
    const uint16_t ignored = head->ignored;
    sli_block_run self;
    sli_block_occupy(&self, head, scratch);
    sli_run_attach(&self.run, view);
    if (SLI_RARELY(sli_run_phase(&self.run, view.chart, view.cells, phase, dt, polls_once) !=
                   SLI_UNTOUCHED))
        return sli_block_close(&self, SLI_IDLE, SLING_OK);
    sli_block_vacate(&self, head, SLI_IDLE);
    head->ignored = ignored;
    return SLING_OK;
}

/* Apart, so that charts without these flags pay nothing for them. */
static SLI_NOINLINE sling_status update_with_flags(sli_head *head, uint32_t phase, float dt)
{
    if (!is_drivable(head) || sli_check_update(phase, dt) < 0)
        return check_and_update((sling_machine *)head, phase, dt);
    if (head->chart->layout.pace_offset)
        dt = sli_scale_dt(sli_block_pace(head)->scale, dt);
    return update_block(head, phase, dt, sli_chart_has(head->chart, SLING_POLL_ONCE));
}

sling_status sling_update(sling_machine *m, uint32_t phase, float dt)
{
    sli_head *head = sli_head_of(m);
    if (SLI_RARELY(!is_drivable(head) || phase >= head->chart->plain_phases ||
                   !sli_is_duration(dt)))
        return update_with_flags(head, phase, dt);
    return update_block(head, phase, dt, 0);
}

static SLI_NOINLINE sling_status advance_through_deadlines(sli_head *head, uint64_t until)
{
    SLI_STACK_WORDS(scratch, head->chart->layout.scratch_words);
    sli_block_run self;
    sli_view *view = &self.run.view;
    sli_block_occupy(&self, head, scratch);
    sli_run_attach(&self.run, sli_block_view(head));
    while (*sli_cached_deadline(view) <= until) {
        view->now = head->own.now = *sli_cached_deadline(view);
        sli_reach_deadline(&self.run);
        if (sli_is_gone(&self.run))
            return SLING_GONE;
        sli_block_reschedule(view);
    }
    view->now = head->own.now = until;
    return sli_block_close(&self, SLI_IDLE, SLING_OK);
}

/* It stops at each tick that brings a deadline, as callbacks may set the scale there. */
static SLI_NOINLINE sling_status advance_scaled(sli_head *head, uint64_t ticks)
{
    sling_status status = SLING_OK;
    while (ticks > 0 && status != SLING_GONE) {
        const sli_view view = sli_block_view(head);
        const uint64_t deadline = *sli_cached_deadline(&view);
        sli_pace *pace = sli_block_pace(head);
        const uint64_t step = sli_earlier(ticks, sli_ticks_to(*pace, view.now, deadline));
        const uint64_t until = view.now + sli_pass_ticks(pace, step);
        ticks -= step;
        if (deadline <= until)
            status = sli_combine(status, advance_through_deadlines(head, until));
        else
            head->own.now = until;
    }
    return status;
}

static SLI_NOINLINE sling_status advance_slowly(sli_head *head, uint64_t until)
{
    return head->chart->layout.pace_offset ? advance_scaled(head, until - head->own.now)
                                           : advance_through_deadlines(head, until);
}

static SLI_NOINLINE sling_status refuse_advance(const sling_machine *m)
{
    return m && sli_is_agent(m) ? SLING_ERROR_IN_CROWD : sli_check_drivable(m);
}

sling_status sling_advance(sling_machine *m, uint32_t ticks)
{
    sli_head *head = sli_head_of(m);
    if (SLI_RARELY(!is_drivable(head)))
        return refuse_advance(m);
    const sli_view view = sli_block_view(head);
    const uint64_t until = view.now + ticks;
    SLI_ASSERT(view.chart->layout.slot_count > 128 ||
               *sli_cached_deadline(&view) == sli_find_deadline(&view));
    if (SLI_RARELY(sli_plain_deadline(&view) <= until))
        return advance_slowly(head, until);
    head->own.now = until;
    return SLING_OK;
}

sling_status sling_tick(sling_machine *m, float seconds)
{
    if (SLI_RARELY(!is_drivable(sli_head_of(m))))
        return refuse_advance(m);
    uint32_t ticks = 0;
    uint32_t fraction = sli_head_of(m)->link.idle.fraction;
    sling_status status = sli_take_ticks(sli_chart_of(m), seconds, &fraction, &ticks);
    if (status < 0)
        return status;
    sli_head_of(m)->link.idle.fraction = fraction;
    status = sling_advance(m, ticks);
    if (status == SLING_GONE || !is_drivable(sli_head_of(m)))
        return status;
    return sli_combine(status, sling_update(m, 0, seconds));
}

sling_status sling_set_time_scale(sling_machine *m, float scale)
{
    const sling_status status = sli_check_writable(m);
    if (status < 0)
        return status;
    if (!sli_chart_of(m)->layout.pace_offset)
        return SLING_ERROR_NO_TIME_SCALE;
    if (!sli_is_duration(scale) || scale > SLING_MAX_TIME_SCALE)
        return SLING_ERROR_TIME;
    sli_pace pace = sli_pace_of(m);
    pace.scale = ((uint32_t)((double)scale * (2 * SLI_FULL_SPEED)) + 1) / 2;
    sli_set_pace(m, pace);
    return SLING_OK;
}

float sling_time_scale(const sling_machine *m)
{
    return m ? sli_scale_dt(sli_pace_of(m).scale, 1) : 1;
}
