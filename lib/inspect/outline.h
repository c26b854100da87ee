/* A chart as a tree with dense numbers, read through the public API, for checks and diagrams. */
#ifndef STATELING_OUTLINE_H
#define STATELING_OUTLINE_H

#include "stateling.h"

/* The root is node 0, and parents come before their children. As the root is nobody's child or
 * sibling, it also ends those lists. */
enum { SLI_ROOT_NODE = 0 };

typedef struct sli_node {
    sling_state_id id;
    uint32_t kind;
    uint32_t depth;
    uint32_t parent;
    uint32_t first_child;
    uint32_t last_child;
    uint32_t next_sibling;
    uint32_t descendants; /* how many; they are the nodes that follow it */
    uint32_t first_row;   /* or SLING_NO_ROW */
    uint32_t holds;       /* it can hold its exit */
    uint32_t holds_below; /* a descendant can */
} sli_node;

typedef struct sli_outline {
    const sling_chart *chart;
    sling_options options;
    sli_node *nodes;
    uint32_t *next_row; /* by row: the next of the same state, or SLING_NO_ROW */
    uint32_t *by_id;    /* nodes, hashed by id */
    uint32_t by_id_mask;
    uint32_t node_count;
    uint32_t row_count;
} sli_outline;

/* The targets of a row, an `initial` or a change. */
typedef struct sli_targets {
    sling_state_id first;       /* 0: there are none */
    const sling_state_id *more; /* NULL, or ends with 0 */
} sli_targets;

/* Call sli_outline_free() whether or not this succeeds. */
sling_status sli_outline_init(sli_outline *outline, const sling_chart *chart);
void sli_outline_free(sli_outline *outline);

/* Zeroed memory from the chart's allocator, or NULL. */
void *sli_outline_allocate(const sli_outline *outline, size_t count, size_t size);
void sli_outline_release(const sli_outline *outline, void *memory);

/* The root, for an id that the chart lacks. */
uint32_t sli_node_of(const sli_outline *outline, sling_state_id id);
sling_state_def sli_node_def(const sli_outline *outline, uint32_t node);
sling_transition_def sli_row_def(const sling_chart *chart, uint32_t row);

int sli_node_is_history(const sli_node *node);
/* Whether `node` is a proper descendant of `ancestor`. */
int sli_node_is_below(const sli_outline *outline, uint32_t node, uint32_t ancestor);
/* Whether there are targets, and all are proper descendants of `node`. */
int sli_targets_are_below(const sli_outline *outline, sli_targets targets, uint32_t node);

sli_targets sli_row_targets(const sling_transition_def *row);
/* Where a parent or a history state goes by default; none where that means every region. */
sli_targets sli_initial_targets(const sli_outline *outline, uint32_t node);
sli_targets sli_next_target(sli_targets targets);

#endif
