/* The clocks that a history with SLING_RESUME keeps while its parent is not active. */
#ifndef SLI_PAST_H
#define SLI_PAST_H

#include "view.h"

/* The clocks, timers and durations of the states below a parent, as they were when it last exited.
 * Time stands at 0 there. Nothing else may be read through it. */
static inline sli_view sli_paused_view(const sli_view *view, const sli_pause *pause)
{
    return (sli_view){view->chart, view->cells + (pause->to_cell - pause->cells.first),
                      view->words + (pause->to_word - pause->clocks.first), 0, NULL};
}

#endif
