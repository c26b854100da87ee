/* sling_update, for a machine or for one agent. */
#include "../engine/update.h"
#include "handle.h"

typedef struct phase_run {
    sli_run *run;
    uint32_t phase;
    float dt;
} phase_run;

SLI_INLINE int check_machine(void *subject)
{
    return sli_check_rows(((phase_run *)subject)->run);
}

SLI_INLINE int update_machine(void *subject)
{
    const phase_run *self = subject;
    const uint32_t stopped_at = sli_run_updates(self->run, self->phase, self->dt, SLI_ROOT, NULL);
    const int is_there = SLI_USUALLY(!stopped_at) ||
                         sli_resume_updates(self->run, self->phase, self->dt, stopped_at);
    sli_set_phase(self->run, 0, 0);
    return is_there;
}

sling_status sling_update(sling_machine *m, uint32_t phase, float dt)
{
    if (SLI_RARELY(!sli_is_drivable_block(m) || sli_check_update(phase, dt) < 0)) {
        const sling_status status =
            sli_first_error(sli_check_drivable(m), sli_check_update(phase, dt));
        if (status < 0)
            return status;
    }
    const sling_chart *chart = sli_chart_of(m);
    if (SLI_RARELY(chart->layout.pace_offset))
        dt = sli_scale_dt(sli_pace_of(m).scale, dt);
    SLI_STACK_WORDS(scratch, chart->layout.scratch_words);
    sli_any_run self;
    phase_run subject = {sli_open(&self, m, scratch), phase, dt};
    sli_check_update_check(&subject, sli_chart_has(chart, SLING_POLL_ONCE), check_machine,
                           update_machine);
    return sli_close(&self, SLING_OK);
}
