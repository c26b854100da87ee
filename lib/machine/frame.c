/* Advancing a machine's time. */
#include "../engine/clock.h"
#include "tracer.h"

static SLI_NOINLINE sling_status advance_through_deadlines(sli_header *header, uint64_t until)
{
    SLI_STACK_WORDS(scratch, header->chart->layout.scratch_words);
    sli_block_run self;
    sli_block_open(&self, header, scratch);
    sli_pass_time(&self.run, sli_cached_deadline(&self.run.view), &header->own.now, until);
    return sli_block_close(&self, SLI_IDLE, SLING_OK);
}

/* It stops at each tick that brings a deadline, as callbacks may set the scale there. */
static SLI_NOINLINE sling_status advance_scaled(sli_header *header, uint64_t ticks)
{
    sling_status status = SLING_OK;
    while (ticks > 0 && status != SLING_GONE) {
        const sli_view view = sli_block_view(header);
        const uint64_t deadline = *sli_cached_deadline(&view);
        sli_time_scale *time_scale = sli_block_time_scale(header);
        const uint64_t step = sli_earlier(ticks, sli_ticks_to(*time_scale, view.now, deadline));
        const uint64_t until = view.now + sli_pass_ticks(time_scale, step);
        ticks -= step;
        if (deadline <= until)
            status = sli_combine(status, advance_through_deadlines(header, until));
        else
            header->own.now = until;
    }
    return status;
}

static SLI_NOINLINE sling_status advance_slowly(sli_header *header, uint64_t until)
{
    return header->chart->layout.time_scale_offset ? advance_scaled(header, until - header->own.now)
                                                   : advance_through_deadlines(header, until);
}

static SLI_NOINLINE sling_status refuse_advance(const sling_machine *m)
{
    return m && sli_is_agent(m) ? SLING_ERROR_IN_CROWD : sli_check_drivable(m);
}

sling_status sling_advance(sling_machine *m, uint32_t ticks)
{
    sli_header *header = sli_header_of(m);
    if (SLI_RARELY(!sli_is_drivable_block(m)))
        return refuse_advance(m);
    const sli_view view = sli_block_view(header);
    const uint64_t until = view.now + ticks;
    sli_validate(&view, sli_cached_deadline(&view));
    if (SLI_RARELY(sli_plain_deadline(&view) <= until))
        return advance_slowly(header, until);
    header->own.now = until;
    return SLING_OK;
}

sling_status sling_tick(sling_machine *m, float seconds)
{
    if (SLI_RARELY(!sli_is_drivable_block(m)))
        return refuse_advance(m);
    uint32_t ticks = 0;
    uint32_t fraction = sli_header_of(m)->link.idle.fraction;
    sling_status status = sli_take_ticks(sli_chart_of(m), seconds, &fraction, &ticks);
    if (status < 0)
        return status;
    sli_header_of(m)->link.idle.fraction = fraction;
    status = sling_advance(m, ticks);
    if (status == SLING_GONE || !sli_is_drivable_block(m))
        return status;
    return sli_combine(status, sling_update(m, 0, seconds));
}

sling_status sling_set_time_scale(sling_machine *m, float scale)
{
    const sling_status status = sli_check_writable(m);
    if (status < 0)
        return status;
    if (!sli_chart_of(m)->layout.time_scale_offset)
        return SLING_ERROR_NO_TIME_SCALE;
    if (!sli_is_duration(scale) || scale > SLING_MAX_TIME_SCALE)
        return SLING_ERROR_TIME;
    sli_time_scale time_scale = sli_time_scale_of(m);
    time_scale.scale = ((uint32_t)((double)scale * (2 * SLI_FULL_SPEED)) + 1) / 2;
    sli_set_time_scale(m, time_scale);
    sli_notify(sli_tracer_of(m), SLI_RESCALED, m, NULL);
    return SLING_OK;
}

float sling_time_scale(const sling_machine *m)
{
    return m ? sli_scale_dt(sli_time_scale_of(m).scale, 1) : 1;
}
