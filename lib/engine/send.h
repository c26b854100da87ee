/* Following a plan, and the step for an event. They are inline, as most steps are short. */
#ifndef SLI_SEND_H
#define SLI_SEND_H

#include "execute.h"
#include "hold.h"
#include "poll.h"
#include "retry.h"
#include "select.h"
#include "settled.h"
#include "step.h"

/* Call before all that is below a state exits, or enters. */
SLI_INLINE void sli_begin_move(sli_run *run, uint32_t domain, const sli_row *row)
{
    const sli_view *view = &run->view;
    sli_store_ask_for_retries(view);
    if (SLI_RARELY(run->changed_from || sli_reports_settling(view->chart)))
        sli_note_moves(run, &view->chart->nodes[domain], row ? row->def->blend : 0);
}

/* A plan knows nothing of traces or holds. */
SLI_INLINE int sli_can_follow(const sli_run *run, const sli_candidate *plan)
{
    const sli_view *view = &run->view;
    return plan && !sli_is_tracing(run) && sli_waiting_count(view) == 0 &&
           !(plan->exits_holder && sli_find_holder(view, plan->row));
}

SLI_INLINE void sli_begin_plan(sli_run *run, const sli_candidate *plan)
{
    sli_retry_watched(&run->view);
    if (SLI_USUALLY(plan->domain != SLI_NONE))
        sli_begin_move(run, plan->domain, plan->row);
}

SLI_INLINE void sli_follow_plan(sli_run *run, const sli_candidate *plan)
{
    sli_begin_plan(run, plan);
    sli_set_row(run, plan->row);
    sli_execute(run, plan->operations, plan->end);
}

/* Takes the first of a list of direct rows whose guard holds. */
SLI_INLINE sling_status sli_take_direct(sli_run *run, const sli_candidate *plan)
{
    while (SLI_RARELY(plan->row->question.guard) && !sli_row_holds(run, plan->row)) {
        if (sli_is_gone(run) || !plan->next)
            return SLING_IGNORED;
        plan = plan->next;
    }
    sli_follow_plan(run, plan);
    return SLING_OK;
}

/* As sli_perform(), for an event. `direct` is from sli_find_direct(), or NULL. Looked up before the
 * run is set up, it is ready sooner. */
SLI_INLINE sling_status sli_send(sli_run *run, const sli_request *event,
                                 const sli_candidate *direct)
{
    const sli_view *view = &run->view;
    const sling_chart *chart = view->chart;
    sling_status status = SLING_OK;
    if (SLI_USUALLY(direct && !sli_is_tracing(run) && sli_waiting_count(view) == 0)) {
        sli_set_event(run, event->id, event->payload, event->size);
        status = sli_take_direct(run, direct);
    } else {
        status = sli_handle_event(run, event);
    }
    if (run->pending || chart->plans.rechecked_slots.end > 0 ||
        (sli_status(view) & (SLI_OVERDUE | SLI_KEEPS)))
        sli_settle(run);
    return status;
}

#endif
