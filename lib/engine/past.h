/* What a machine remembers of the states that it leaves, beyond plain history: the clocks that a
 * history resumes, and each region's previous leaf. */
#ifndef SLI_PAST_H
#define SLI_PAST_H

#include "run.h"

/* The clocks, timers and durations of the states below a parent, as they were when it last exited.
 * Time stands at 0 there. Nothing else may be read through it. */
static inline sli_view sli_paused_view(const sli_view *view, const sli_pause *pause)
{
    return (sli_view){view->chart, view->cells + (pause->to_cell - pause->cells.first),
                      view->words + (pause->to_word - pause->clocks.first), 0, NULL};
}

/* For a parent that is about to exit. */
void sli_pause_clocks(const sli_view *view, const sli_pause *pause);
/* For a state below that parent, which has just become active. */
void sli_resume_clock(sli_run *run, const sli_pause *pause, const sli_node *node);

/* A callback, so that plans run it as any other. It is for a leaf that begins to exit. */
void sli_note_previous(const sling_call *call);

#endif
