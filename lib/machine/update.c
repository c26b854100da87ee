/* sling_update, for a machine or for one agent. */
#include "../engine/update.h"
#include "handle.h"

typedef struct phase_run {
    sli_run *run;
    sli_view view;
    uint32_t phase;
    float dt;
} phase_run;

SLI_INLINE int check_machine(void *subject)
{
    const phase_run *self = subject;
    return sli_check_rows(self->run, &self->view);
}

SLI_INLINE int update_machine(void *subject)
{
    const phase_run *self = subject;
    const uint32_t stopped_at =
        sli_run_updates(self->run, &self->view, self->phase, self->dt, SLI_ROOT, NULL);
    const int is_there = SLI_USUALLY(!stopped_at) ||
                         sli_resume_updates(self->run, self->phase, self->dt, stopped_at);
    sli_set_phase(self->run, 0, 0);
    return is_there;
}

SLI_INLINE void run_phase(sli_run *run, uint32_t phase, float dt, int polls_once)
{
    phase_run subject = {run, run->view, phase, dt};
    sli_check_update_check(&subject, polls_once, check_machine, update_machine);
}

void sli_finish_phase(sli_run *run, uint32_t phase, float dt, uint32_t updated)
{
    phase_run subject = {run, run->view, phase, dt};
    const int polls_once = sli_chart_has(run->view.chart, SLING_POLL_ONCE);
    if (updated == SLI_ROOT ? update_machine(&subject)
                            : sli_resume_updates(run, phase, dt, updated)) {
        sli_set_phase(run, 0, 0);
        if (!polls_once)
            sli_check_rows(run, &run->view);
    }
}

static SLI_NOINLINE sling_status update_any(sling_machine *m, uint32_t phase, float dt)
{
    const sling_status status = sli_first_error(sli_check_drivable(m), sli_check_update(phase, dt));
    if (status < 0)
        return status;
    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_any_run self;
    run_phase(sli_open(&self, m, scratch), phase, sli_scale_dt(sli_time_scale_of(m).scale, dt),
              sli_chart_has(sli_chart_of(m), SLING_POLL_ONCE));
    return sli_close(&self, SLING_OK);
}

/* The same for the usual case, which then tests for nothing else. */
static SLI_NOINLINE sling_status update_block(sling_machine *m, uint32_t phase, float dt)
{
    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_block_run self;
    run_phase(sli_block_open(&self, sli_header_of(m), scratch), phase, dt, 0);
    return sli_block_close(&self, SLI_IDLE, SLING_OK);
}

sling_status sling_update(sling_machine *m, uint32_t phase, float dt)
{
    if (SLI_RARELY(!sli_is_drivable_block(m) || sli_check_update(phase, dt) < 0 ||
                   sli_chart_has(sli_chart_of(m), SLING_POLL_ONCE | SLING_TIME_SCALES)))
        return update_any(m, phase, dt);
    const sling_code *code = sli_chart_of(m)->generated.quick;
    if (code && code->update[phase] && sling_is_quick(m, code))
        return code->update[phase](m, dt);
    return update_block(m, phase, dt);
}
