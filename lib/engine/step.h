/* Steps, and running them to completion. */
#ifndef SLI_STEP_H
#define SLI_STEP_H

#include "run.h"

/* Runs a request and all that follows from it, in a run that is attached and between steps. */
sling_status sli_perform(sli_run *run, const sli_request *request);

/* Finds the rows for an event, and takes them or keeps it. It settles nothing. */
sling_status sli_handle_event(sli_run *run, const sli_request *event);

/* For on_settled, and so that what enters during an update gets no callback in that update. */
void sli_note_moves(sli_run *run, const sli_node *domain, float blend);

/* Takes steps until nothing is left to do. */
void sli_settle(sli_run *run);

/* The same for an update's check. `poll` is where the quick part of that check stopped, and the
 * first step continues from there. With NULL, the check starts from the beginning. */
void sli_settle_from(sli_run *run, const sli_poll *poll);

/* The same for the next check, when the caller has taken the row of an update's check itself. */
void sli_settle_after_poll(sli_run *run, const sli_poll *poll);

/* Bit `id % 16` is set if a machine at rest would now ignore every event with such an id. */
static inline uint32_t sli_ignored_events(const sli_view *view)
{
    const int needs_look =
        (sli_status(view) & SLI_OVERDUE) || view->chart->description.options.trace;
    return SLI_RARELY(needs_look) ? 0 : view->chart->plans.ignored[sli_active_leaf(view, 0)];
}

/* Whether what a callback left pending calls for settling. */
static inline int sli_has_requests(const sli_run *run)
{
    return (run->pending & ~(uint32_t)SLI_PENDING_NEWS) != 0;
}

#endif
