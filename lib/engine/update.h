/* One phase of one machine: its callbacks, with a check of the rows before and after them. */
#ifndef SLI_UPDATE_H
#define SLI_UPDATE_H

#include "clock.h"
#include "poll.h"
#include "step.h"

static inline sling_status sli_check_update(uint32_t phase, float dt)
{
    if (phase >= SLING_MAX_PHASES)
        return SLING_ERROR_PHASE;
    return sli_is_duration(dt) ? SLING_OK : SLING_ERROR_TIME;
}

/* A part of an update, for a machine or for a chunk of agents. Returns 0 if that has been freed. */
typedef int (*sli_update_part)(void *subject);

/* The order of an update, which machines and crowds share. */
SLI_INLINE int sli_check_update_check(void *subject, int polls_once, sli_update_part check,
                                      sli_update_part update)
{
    return check(subject) && update(subject) && (polls_once || check(subject));
}

/* Here and below, `view` is the run's. A copy that no callback can reach stays in registers.
 * This checks the rows without an event, and takes all that follows. Returns 0 if the machine is
 * gone.
 */
SLI_INLINE int sli_check_rows(sli_run *run, const sli_view *view)
{
    const sli_poll *poll = NULL;
    if (SLI_USUALLY(sli_can_poll(view))) {
        poll = sli_find_poll(run, view);
        if (SLI_USUALLY(!poll))
            return 1;
    }
    if (!sli_is_gone(run))
        sli_settle_from(run, poll);
    return !sli_is_gone(run);
}

/* The callback of a state that has only a batch. `call->data` is its sli_node. */
void sli_update_as_batch(const sling_call *call);

/* For an update callback of this state that has left something pending: settles that, and runs the
 * callbacks that remain. Returns 0 if the machine is gone. */
int sli_resume_updates(sli_run *run, uint32_t phase, float dt, uint32_t state);

SLI_INLINE void sli_prepare_updates(sli_run *run, uint32_t phase, float dt)
{
    run->stage = SLI_AT_REST;
    run->call.target = 0;
    sli_set_phase(run, phase, dt);
}

/* Runs the callbacks that come after a state's, or all of them after SLI_ROOT. It stops at the
 * first that leaves something pending, and returns its state; otherwise 0. With `changed_from`, it
 * leaves out the states that have entered during this update. */
SLI_INLINE uint32_t sli_run_updates(sli_run *run, const sli_view *view, uint32_t phase, float dt,
                                    uint32_t after, const uint8_t *changed_from)
{
    const sling_chart *chart = view->chart;
    const sli_phase_plans plans = chart->plans.phases[phase];
    const sli_cell *leaves = view->cells + SLI_FIRST_SLOT_CELL;
    sli_prepare_updates(run, phase, dt);
    for (size_t slot = after ? chart->nodes[after].slot : plans.slots.first; slot < plans.slots.end;
         slot++) {
        for (const uint16_t *state = plans.by_leaf[leaves[slot]]; *state; state++) {
            const sli_update *update = &plans.by_state[*state];
            if (changed_from && (*state <= after || update->depth >= changed_from[slot]))
                continue;
            update->callback(sli_call_to(run, &update->callee));
            if (SLI_RARELY(run->pending))
                return sli_is_gone(run) ? SLI_NONE : *state;
        }
    }
    return 0;
}

#endif
