/* Asking guards, and polling: the quick first part of checking the rows without an event. Most
 * checks find nothing, and so never need a selection. */
#ifndef SLI_POLL_H
#define SLI_POLL_H

#include "script.h"

/* Needs a question with a guard, and a run whose stage is SLI_READING. */
SLI_INLINE int sli_ask(sli_run *run, const sli_question *question, const sli_word *words)
{
    if (SLI_RARELY(question->filter) && !sli_passes(question->filter, run->call.user, words))
        return 0;
    run->call.target = question->target;
    return question->guard(sli_call_to(run, &question->callee)) != 0;
}

/* Whether a row's condition and guard are true. False if they have freed the machine. */
SLI_INLINE int sli_row_holds(sli_run *run, const sli_row *row)
{
    if (!row->question.guard)
        return 1;
    run->stage = SLI_READING;
    int holds = 0;
    if (SLI_USUALLY(!sli_is_tracing(run))) {
        holds = sli_ask(run, &row->question, run->view.words);
    } else {
        sli_set_row(run, row);
        run->call.state = row->def->from;
        run->call.data = (void *)row;
        holds = !sli_is_gone(run) && sli_test_row(&run->call);
    }
    return holds && !sli_is_gone(run);
}

/* Whether the prefilters alone show that no poll would hold. */
SLI_INLINE int sli_is_filtered_out(const sli_plans *plans, const sli_cell *cells, const char *user)
{
    if (!plans->prefilters || !user)
        return 0;
    size_t slot = plans->polled_slots.first;
    do {
        if (sli_passes_prefilter(&plans->prefilters[cells[SLI_FIRST_SLOT_CELL + slot]],
                                 plans->prefilter_size, user))
            return 0;
    } while (SLI_RARELY(++slot < plans->polled_slots.end));
    return 1;
}

/* Asks the polls of the active leaves in turn. Returns the first that holds, needs a whole search,
 * or has freed the machine; or NULL. The run must have no event. */
SLI_INLINE const sli_poll *sli_ask_polls(sli_run *run, const sli_view *view)
{
    const sli_plans *plans = &view->chart->plans;
    run->stage = SLI_READING;
    size_t slot = plans->polled_slots.first;
    do {
        const sli_poll *poll = plans->polls[view->cells[SLI_FIRST_SLOT_CELL + slot]];
        for (; poll->question.guard; poll++)
            if (SLI_RARELY(sli_ask(run, &poll->question, view->words)) ||
                SLI_RARELY(sli_is_gone(run)))
                return poll;
        if (SLI_RARELY(poll->candidate))
            return poll;
    } while (SLI_RARELY(++slot < plans->polled_slots.end));
    return NULL;
}

/* The same, after the prefilters. */
SLI_INLINE const sli_poll *sli_find_poll(sli_run *run, const sli_view *view)
{
    return sli_is_filtered_out(&view->chart->plans, view->cells, run->call.user)
               ? NULL
               : sli_ask_polls(run, view);
}

/* Whether polls are all that a check has to look at. */
SLI_INLINE int sli_can_poll(const sli_view *view)
{
    return !((sli_status(view) & SLI_OVERDUE) | view->chart->traces_polls);
}

#endif
