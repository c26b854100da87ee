/* One phase's callbacks, slot by slot and from the outermost state to the leaf. This is
 * what machines and crowds do alike. */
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

/* Lists, innermost first, the states from `leaf` up in its slot that have a callback in the phase
 * and come after the state `after` in the chart. Returns how many there are. */
static inline uint32_t sli_states_to_update(const sling_chart *chart, uint32_t leaf, uint32_t after,
                                            uint32_t phase, const sli_node **states)
{
    const uint32_t slot = chart->nodes[leaf].slot;
    uint32_t count = 0;
    for (uint32_t state = leaf; state > after && chart->nodes[state].slot == slot;
         state = chart->nodes[state].parent) {
        states[count] = &chart->nodes[state];
        count += (uint32_t)chart->nodes[state].phases >> phase & 1U;
    }
    return count;
}

/* Readies the run for a state's update callback. */
static inline void sli_set_update(sli_run *run, const sli_node *node, uint32_t phase, float dt)
{
    sli_set_cause(run, 0, NULL, 0);
    run->stage = SLI_AT_REST;
    run->call.state = node->id;
    run->call.data = node->def->data;
    sli_set_phase(run, phase, dt);
}

/* What became of a machine in a part of an update. The results of two parts combine with `&`, and
 * `!sli_is_gone(run)` gives one of the first two. */
enum { SLI_FREED_MACHINE = 0, SLI_MAY_HAVE_CHANGED = 1, SLI_UNTOUCHED = 3 };

/* Rows without an event are checked before and after the callbacks of each update. */
SLI_INLINE int sli_check_rows(sli_run *run, const sling_chart *chart, const sli_cell *cells)
{
    const sli_poll *poll = NULL;
    if (SLI_USUALLY(!(cells[SLI_STATUS_CELL] & SLI_OVERDUE))) {
        if (sli_is_screened_out(&chart->plans, cells, run->call.user))
            return SLI_UNTOUCHED;
        poll = sli_poll_all(run, &chart->plans, cells);
        if (SLI_USUALLY(!poll))
            return SLI_UNTOUCHED;
    }
    if (!sli_is_gone(run))
        sli_settle_from(run, poll);
    return !sli_is_gone(run);
}

/* The general engine's part of an update. It does what the last callback asked for, and then runs
 * the rest of the callbacks, from this slot and this depth in it on. */
int sli_finish_updates(sli_run *run, uint32_t phase, uint32_t slot, uint32_t depth);

/* By the plans, for as long as no callback asks for anything. */
SLI_INLINE int sli_run_updates(sli_run *run, const sli_phase_plans *plans, const sli_cell *cells,
                               uint32_t phase, float dt)
{
    run->stage = SLI_AT_REST;
    run->call.target = 0;
    sli_set_phase(run, phase, dt);
    for (size_t slot = plans->slots.first; slot < plans->slots.end; slot++) {
        const sli_update *update = plans->by_leaf[cells[SLI_FIRST_SLOT_CELL + slot]];
        for (; update->callback; update++) {
            update->callback(sli_call_to(run, &update->callee));
            if (SLI_RARELY(run->pending))
                return !sli_is_gone(run) &&
                       sli_finish_updates(run, phase, (uint32_t)slot, update->depth + 1);
        }
        if (SLI_RARELY(update->depth))
            return sli_finish_updates(run, phase, (uint32_t)slot, update->depth);
    }
    return SLI_UNTOUCHED;
}

/* Updates one machine, whose run is attached to this chart and these cells, and has no event.
 * `polls_once` is the chart's flag, which a caller may know without looking. */
SLI_INLINE int sli_run_phase(sli_run *run, const sling_chart *chart, const sli_cell *cells,
                             uint32_t phase, float dt, int polls_once)
{
    int result = sli_check_rows(run, chart, cells);
    if (SLI_USUALLY(result))
        result &= sli_run_updates(run, &chart->plans.phases[phase], cells, phase, dt);
    sli_set_phase(run, 0, 0);
    if (SLI_RARELY(!result || polls_once))
        return result;
    return result & sli_check_rows(run, chart, cells);
}

#endif
