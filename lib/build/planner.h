/* Making plans. They stay within a budget that is linear in the chart's rows; what does not fit is
 * listed on demand. */
#ifndef SLI_PLANNER_H
#define SLI_PLANNER_H

#include "../engine/run.h"

enum { SLI_MOST_OPERATIONS = 256 };

typedef struct sli_planner {
    sli_dry_run dry_run; /* first, so that its note finds the rest */
    sling_chart *chart;
    sli_arena *arena; /* the chart's */
    size_t bytes_left;

    sli_run run;
    sli_header dummy_machine;
    sli_operation operations[SLI_MOST_OPERATIONS];
    uint32_t operation_count;
} sli_planner;

/* Returns 0 if memory runs out. */
int sli_planner_begin(sli_planner *p, sling_chart *chart, sli_arena *scratch);

/* The candidates of an event, or of SLI_EVENTLESS, from a leaf: a list, NULL or sli_no_plan. */
const sli_candidate *sli_plan_candidates(sli_planner *p, uint32_t leaf, uint32_t trigger);

/* NULL for a condition that has no useful filter. */
const sli_filter *sli_plan_filter(sli_planner *p, const sli_program *condition);
/* Needs the polls. */
void sli_plan_prefilters(sli_planner *p);
void sli_plan_changes(sli_planner *p);

#endif
