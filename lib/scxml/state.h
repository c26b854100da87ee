/* What the loader knows of a state, and lists of target states. */
#ifndef SCXML_STATE_H
#define SCXML_STATE_H

#include "document.h"

#include <stateling/builder.h>

/* The events that content may queue, and those that it may put in the store. */
typedef struct demand {
    size_t queue;
    size_t store;
    size_t large; /* of those in the store, how many may have the largest payload */
} demand;

/* Left on a state by a list of targets that includes it, or a state below it. */
typedef struct target_claim {
    const struct state *target;
    uint32_t list_number;
    int is_whole; /* the target stands for all of this state */
} target_claim;

typedef struct state {
    const element *source;
    sling_state_def *row;
    struct state *parent; /* NULL for the root */
    int has_children;     /* history states aside */
    int has_done_data;    /* a final child has a <donedata> */
    int has_eventless_entry, has_eventless_exit;
    uint32_t numbered_children[ELEMENT_HISTORY - ELEMENT_STATE + 1]; /* by kind */
    uint32_t last_list; /* the number of the last list of targets to name it */
    target_claim claim;
    demand own_demand;   /* of its entry, exit and default */
    demand row_demand;   /* of its busiest transition */
    demand inner_demand; /* of the descendants that can be active together */
} state;

static inline int is_history(const state *self)
{
    return self->source->kind == ELEMENT_HISTORY;
}

typedef struct targets {
    state *const *states;
    const sling_state_id *ids; /* and then 0 */
    size_t count;
} targets;

static inline sling_state_id first_target(targets all)
{
    return all.count ? all.ids[0] : 0;
}

static inline const sling_state_id *other_targets(targets all)
{
    return all.count > 1 ? all.ids + 1 : NULL;
}

#endif
