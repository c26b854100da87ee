/* What the DOT and the Mermaid diagram share. */
#ifndef SLI_DIAGRAM_H
#define SLI_DIAGRAM_H

#include "label.h"

#define SLI_INK "#334155"
#define SLI_LEAF_FILL "#e3edfb"
#define SLI_ACTIVE_INK "#b45309"
#define SLI_ACTIVE_LEAF_FILL "#fcd34d"
#define SLI_ACTIVE_PARENT_FILL "#fef6d8"

/* A state as it is drawn. It has the chart's index, but history states are among its children. A
 * state outside the drawn one is a top-level leaf if an arrow leads to it, and otherwise all 0. */
typedef struct sli_shape {
    sling_state_id id;
    uint32_t kind, depth, parent;
    uint32_t first_child, last_child, next_sibling; /* 0 ends these lists */
    sli_range rows;
    sli_targets initial;
} sli_shape;

typedef struct sli_diagram {
    sli_writer writer;
    const sling_machine *machine; /* or NULL */
    const sli_row **rows;         /* from sli_rows_as_added() */
    sli_shape *shapes;
} sli_diagram;

static inline int sli_is_history_shape(const sli_shape *shape)
{
    return shape->kind == SLING_HISTORY || shape->kind == SLING_DEEP_HISTORY;
}

static inline int sli_is_below(const sli_diagram *d, uint32_t node, uint32_t ancestor)
{
    return node != ancestor && sli_contains(d->writer.chart, ancestor, node);
}

/* A row, with those that follow it and differ only in their event: they share one label. */
typedef struct sli_bundle {
    const sli_row *row;
    sli_range rows;
} sli_bundle;

/* Moves on to a state's next bundle, or returns 0 after the last. All zeros begin the walk. */
int sli_next_bundle(const sli_diagram *d, uint32_t node, sli_bundle *bundle);
void sli_write_bundle(sli_diagram *d, const sli_bundle *bundle);

/* Writes `separator` before each line that belongs in a state's box: its scripts, its hold, and its
 * rows without a target. */
void sli_write_details(sli_diagram *d, uint32_t node, const char *separator);
int sli_has_details(const sli_diagram *d, uint32_t node);

/* Whether a row of `node` leads to a descendant. Its arrow starts at an "any" mark in the box. */
int sli_has_inward_row(const sli_diagram *d, uint32_t node);
int sli_is_highlighted(const sli_diagram *d, uint32_t node);
void sli_indent(sli_diagram *d, uint32_t depth);

void sli_draw_dot(sli_diagram *d);
void sli_draw_mermaid(sli_diagram *d);

#endif
