/* The short cut for an event, which machines and crowds share. Without regions, and with nothing
 * overdue or kept, most events need no selection: they are ignored, or the first row whose guard
 * holds is taken by its plan. All others go to sli_perform. */
#ifndef SLI_SEND_H
#define SLI_SEND_H

#include "poll.h"
#include "store.h"
#include "transition.h"

/* NULL if the event changes nothing and no check need follow. Otherwise the short cut can be taken
 * if the result `is_direct`. */
SLI_INLINE const sli_choice *sli_find_short_cut(const sling_chart *chart, const sli_cell *cells,
                                                sling_event_id event)
{
    const sli_plans *plans = &chart->plans;
    const uint32_t leaf = cells[SLI_FIRST_SLOT_CELL];
    if (SLI_USUALLY(plans->is_plain && !cells[SLI_STATUS_CELL]))
        return plans->by_event[leaf * plans->width + sli_min(event, plans->last_column)];
    if (chart->layout.slot_count > 1 || !plans->by_event || !event || cells[SLI_STATUS_CELL])
        return &sli_no_plan;
    const uint32_t index = sli_event_index(chart, event);
    const sli_choice *choices =
        plans->by_event[leaf * plans->width + (index ? index : plans->last_column)];
    return choices || !sli_has_rechecks(plans, leaf) ? choices : &sli_no_plan;
}

/* The first of a list of direct choices whose guard holds, or NULL. */
static inline const sli_choice *sli_pass_guards(sli_run *run, const sling_chart *chart,
                                                const sli_choice *choice)
{
    const uint32_t if_ignored = chart->plans.rechecked_slots.end > 0 ? SLI_PENDING_WORK : 0;
    for (; choice; choice = choice->next) {
        const int holds = !choice->guard || sli_ask(run, choice);
        if (SLI_RARELY(sli_is_gone(run)))
            return NULL;
        if (holds)
            return choice;
    }
    run->pending |= if_ignored;
    return NULL;
}

/* Needs a prepared run with its event set. Returns the choice taken, or NULL if the event is
 * ignored. The run must then be attached and settled if anything is pending. */
SLI_INLINE const sli_choice *sli_take_short_cut(sli_run *run, const sli_view *view,
                                                const sli_choice *choice)
{
    if (SLI_RARELY(choice->guard) && !(choice = sli_pass_guards(run, view->chart, choice)))
        return NULL;
    if (sli_follow_plan(run, view, 0, choice) && SLI_RARELY(choice->polls))
        run->pending |= SLI_PENDING_WORK;
    return choice;
}

#endif
