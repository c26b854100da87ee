/* Telling `on_settled` where each region has ended up, however many steps it took to get there. */
#ifndef SLI_SETTLED_H
#define SLI_SETTLED_H

#include "run.h"

static inline int sli_reports_settling(const sling_chart *chart)
{
    return chart->generated.reports_settling;
}

/* Its share of a run's scratch. */
uint32_t sli_settled_words(const sling_chart *chart);

/* For a slot whose leaf is about to exit, or whose new one has been loaded. The first note of a
 * slot gives its old leaf, and the last its blend. */
void sli_note_move(sli_run *run, uint32_t slot, uint32_t old_leaf, float blend);

/* Calls the hook for all that has been noted, and returns whether there was any. */
int sli_report_moves(sli_run *run);

#endif
