/* States that hold their exit, and the transitions that wait for them. */
#ifndef SLI_HOLD_H
#define SLI_HOLD_H

#include "select.h"
#include "store.h"

static inline int sli_has_hold_time(const sli_view *view, const sli_node *node)
{
    return sli_holds_for_time(node->def) &&
           !(view->cells[node->flags_cell] & SLI_HOLD_TIME_CANCELLED);
}

/* Whether a row of a state in this slot is waiting. */
static inline int sli_has_waiting_rows(const sli_view *view, uint32_t slot)
{
    const uint32_t first = view->chart->layout.waiting_cell;
    return first && view->cells[first + slot] > 0;
}

/* Both need an active state. The second gives 0 if no active state below it holds its exit. */
int sli_is_holding(const sli_view *view, uint32_t state);
uint32_t sli_holder_below(const sli_view *view, uint32_t ancestor);

/* A held state that the row would exit; or 0. */
uint32_t sli_find_holder(const sli_view *view, const sli_row *row);

/* Takes the rows that are held out of the selection and, except in a dry run, has them wait.
 * Returns SLING_OK if there were none, SLING_BLOCKED, or an error. */
sling_status sli_hold_back(sli_run *run, sli_selection *selection);

/* For the forced rows of a selection that is about to be taken. */
void sli_drop_overridden(sli_run *run, sli_selection *selection);
/* For a state that has exited. */
void sli_drop_waiting_from(sli_run *run, uint32_t source);

/* The row of a waiting entry; a change's is made in `change`. */
const sli_row *sli_waiting_row(const sli_view *view, const sli_entry *entry,
                               sli_change_row *change);
/* The oldest waiting transition that nothing holds any longer, or NULL. */
sli_entry *sli_find_released(const sli_view *view);

#endif
