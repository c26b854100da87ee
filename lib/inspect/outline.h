/* A chart as its author wrote it, for checks and diagrams. Nodes have the chart's own indices, but
 * history states are among the children, and a state's rows are in the order added. */
#ifndef SLI_OUTLINE_H
#define SLI_OUTLINE_H

#include "../chart/chart.h"

/* As the root is nobody's child or sibling, it ends those lists. */
typedef struct sli_outline_node {
    sling_state_id id;
    uint32_t kind;
    uint32_t depth;
    uint32_t parent;
    uint32_t first_child;
    uint32_t last_child;
    uint32_t next_sibling;
    uint32_t first_row;   /* or SLING_NO_ROW */
    uint32_t holds;       /* it can hold its exit */
    uint32_t holds_below; /* a descendant can */
} sli_outline_node;

typedef struct sli_outline {
    const sling_chart *chart;
    sli_arena *arena; /* for its lists, and for the work on it */
    sli_outline_node *nodes;
    uint32_t *next_row; /* by row: the next of the same state, or SLING_NO_ROW */
    uint32_t node_count;
    uint32_t row_count;
} sli_outline;

/* The targets of a row, an `initial` or a change. */
typedef struct sli_target_ids {
    sling_state_id first;       /* 0: there are none */
    const sling_state_id *more; /* NULL, or ends with 0 */
} sli_target_ids;

/* Returns 0 if memory runs out. */
int sli_outline_init(sli_outline *outline, const sling_chart *chart, sli_arena *arena);

/* The root, for an id that the chart lacks. */
static inline uint32_t sli_node_of(const sli_outline *outline, sling_state_id id)
{
    return sli_state_index(outline->chart, id);
}

static inline sling_transition_def sli_row_def(const sling_chart *chart, uint32_t row)
{
    return row < chart->row_count ? sli_transition_defs(&chart->description)[row]
                                  : (sling_transition_def){0};
}

int sli_node_is_history(const sli_outline_node *node);
/* Whether `node` is a proper descendant of `ancestor`. */
int sli_node_is_below(const sli_outline *outline, uint32_t node, uint32_t ancestor);
/* Whether there are targets, and all are proper descendants of `node`. */
int sli_targets_are_below(const sli_outline *outline, sli_target_ids targets, uint32_t node);

/* Whether two rows exit and enter the same states. It takes constant time, so it knows equal lists
 * of targets only if the rows share them, as those of one SCXML transition do. */
static inline int sli_move_alike(const sling_transition_def *a, const sling_transition_def *b)
{
    return a->from == b->from && a->to == b->to && a->also_to == b->also_to && a->flags == b->flags;
}

sli_target_ids sli_row_targets(const sling_transition_def *row);
/* Where a parent or a history state goes by default; none where that means every region. */
sli_target_ids sli_initial_targets(const sli_outline *outline, uint32_t node);
sli_target_ids sli_next_target(sli_target_ids targets);

#endif
