/* The fast path. For a chart without regions, a store or a trace hook, the builder rehearses each
 * event in each leaf with the general engine and writes down the callbacks that it would make.
 * Sending is then one look-up and a walk down that list. What a list cannot say, such as a window
 * or a handler, is left to the general engine, cell by cell. */
#ifndef SLI_PLAN_H
#define SLI_PLAN_H

#include "step.h"

typedef struct sli_cue {
    sling_action_fn callback; /* NULL for a state that enters without one */
    void *data;
    sling_state_id state;
    uint16_t tip; /* the deepest active state while it runs */
    uint8_t stage;
    uint8_t clock; /* of a state that enters */
} sli_cue;

typedef struct sli_plan {
    sling_guard_fn guard;
    void *guard_data;
    const struct sli_plan *otherwise; /* if the guard fails; NULL: the event is ignored */
    sling_state_id source, target;
    const sli_cue *first_entry, *end;
    uint32_t left;        /* the leaf, or 0 if nothing exits */
    uint32_t checks_rows; /* SLI_PENDING_WORK if the leaf reached has rows without an event */
    sli_cue cues[];       /* exits and the action, then the entries */
} sli_plan;

/* A cell is NULL for an event that is ignored, or this for one that needs the general engine. */
extern const sli_plan sli_no_plan;

/* Returns 0 if memory runs out. */
int sli_make_plans(sling_chart *chart, sli_arena *scratch);

SLI_INLINE const sli_plan *sli_find_plan(const sling_chart *chart, uint32_t leaf,
                                         sling_event_id event)
{
    const sli_plan_table *table = &chart->plans;
    if (SLI_RARELY(table->by_index) && event != 0) {
        const uint32_t index = sli_event_index(chart, event);
        event = index ? index : table->last_column;
    }
    return table->cells[leaf * table->width + sli_min(event, table->last_column)];
}

/* Returns 0 if the machine is gone. */
SLI_INLINE int sli_follow_cue(sli_run *run, const sli_cue *cue)
{
    run->call.data = cue->data;
    run->call.state = cue->state;
    cue->callback(&run->call);
    return !SLI_RARELY(sli_is_gone(run));
}

/* Needs a prepared run with its cause set. Returns SLING_OK or SLING_IGNORED; the run must then
 * settle if anything is pending. */
SLI_INLINE sling_status sli_follow_plan(sli_run *run, const sli_plan *plan, uint16_t *cells,
                                        uint64_t *clocks, uint64_t now)
{
    for (;;) {
        run->call.source = plan->source;
        run->call.target = plan->target;
        if (!plan->guard)
            break;
        run->stage = SLI_READING;
        run->call.data = plan->guard_data;
        run->call.state = plan->source;
        const int32_t holds = plan->guard(&run->call);
        if (SLI_RARELY(sli_is_gone(run)))
            return SLING_OK;
        if (holds)
            break;
        plan = plan->otherwise;
        if (!plan)
            return SLING_IGNORED;
    }

    if (plan->left)
        cells[SLI_PREVIOUS_CELL] = (uint16_t)plan->left;
    const sli_cue *cue = plan->cues;
    for (; cue < plan->first_entry; cue++) {
        cells[SLI_FIRST_LANE_CELL] = cue->tip;
        run->stage = (sli_stage)cue->stage;
        if (!sli_follow_cue(run, cue))
            return SLING_OK;
    }
    run->stage = SLI_ENTERING;
    for (; cue < plan->end; cue++) {
        cells[SLI_FIRST_LANE_CELL] = cue->tip;
        clocks[cue->clock] = now;
        if (cue->callback && !sli_follow_cue(run, cue))
            return SLING_OK;
    }
    run->pending |= plan->checks_rows;
    return SLING_OK;
}

#endif
