/* Plans: what the engine would do for one region's leaf, worked out when the chart is built.
 *
 * For each leaf there is a list of choices for each event, and one for the rows without an event; a
 * list of guards to poll; and a list of updates for each phase. They are plain data, so running one
 * needs no search of the tree of states. Where a plan cannot say what happens, that one entry is
 * left to the general engine, which can do without any of them. */
#ifndef SLI_PLAN_H
#define SLI_PLAN_H

#include "filter.h"

/* The kind of callback that is running, which decides what it may ask for. */
typedef enum sli_stage {
    SLI_AT_REST, /* updates and handlers see a whole configuration */
    SLI_EXITING,
    SLI_ACTING,
    SLI_ENTERING,
    SLI_READING, /* guards and the trace hook */
    SLI_LOADING  /* a move is about to give it its state; it may be freed, but not changed */
} sli_stage;

/* The fields of a sling_call that say whose callback it is, laid out to be copied in one move. */
typedef struct sli_callee {
    void *data;
    sling_state_id state, source;
} sli_callee;

/* One exit, action or entry. Entering starts the state's clock and clears its flags. */
typedef struct sli_plan_op {
    sling_action_fn callback; /* may be NULL */
    sli_callee callee;
    uint16_t leaf;     /* the deepest active state of the region slot while the callback runs */
    uint16_t clock;    /* of a state that enters */
    uint8_t has_flags; /* whether a state that enters has cells to clear */
    uint8_t stage;     /* SLI_EXITING, SLI_ACTING or SLI_ENTERING */
} sli_plan_op;

/* A row or a handler that an event meets on its way up from a leaf. */
typedef struct sli_choice {
    const struct sli_row *row; /* NULL for a handler */
    const struct sli_choice *next;
    sling_guard_fn guard;
    const sli_filter *filter; /* for a row with a condition, whose guard is then the engine's own */
    sli_callee callee;
    sling_state_id target;
    uint16_t state;     /* whose row or handler this is */
    uint8_t depth;      /* of that state */
    uint8_t asks_first; /* nothing need be looked at before its guard is asked */
    uint8_t is_direct;  /* it and all after it have plans that no window or hold can stop */

    /* The plan for the row's transition from this leaf. There is none if that leaves or enters
     * regions, records or recalls history, runs an initial action, or reaches a final state. */
    uint8_t has_plan;
    uint8_t exits_holder; /* a state that it exits can hold */
    uint8_t is_timed;     /* it changes the machine's deadlines */
    uint8_t polls;        /* it leads to a leaf that has guards to poll */
    uint16_t ignored;     /* as in sli_head, once it is taken */
    uint16_t slot;
    uint16_t left, top; /* the innermost and the outermost state that exits, or 0 */
    const sli_plan_op *entries, *end;
    sli_plan_op ops[]; /* the exits and the action, then the entries */
} sli_choice;

/* Stands for a list of choices that was not made. */
extern const sli_choice sli_no_plan;

/* A row without an event or a timer. A state above the regions is polled with its first region. A
 * leaf's list ends with a poll that has no choice. */
typedef struct sli_poll {
    sling_guard_fn guard; /* NULL where the general engine must look at the row, and at the end */
    const sli_filter *filter;
    sli_callee callee;
    sling_state_id target;
    uint32_t slot;
    const sli_choice *choice; /* where the search goes on if the guard holds */
} sli_poll;

/* An update callback of the leaf, or of an ancestor in its slot; outermost first. A leaf's list
 * ends with one of depth 0. */
typedef struct sli_update {
    sling_action_fn callback; /* NULL where the general engine must go on, and at the end */
    sli_callee callee;
    uint32_t depth;
} sli_update;

/* From `first` up to but not including `end`. */
typedef struct sli_range {
    uint32_t first, end;
} sli_range;

typedef struct sli_phase_plans {
    const sli_update *const *by_leaf;
    sli_range slots; /* that have any */
} sli_phase_plans;

typedef struct sli_plans {
    /* Choices by leaf, and then by event's index. Column 0 is for event 0, which is an error, and
     * the last is for the events that the chart does not know. */
    const sli_choice *const *by_event; /* NULL if the table would be too large */
    uint32_t width, last_column;
    const uint16_t *ignored; /* by leaf, as in sli_head */
    uint8_t is_plain;        /* ids are indices, and there is one slot, no poll and no deadline */

    const sli_choice *const *eventless; /* by leaf */
    const sli_poll *const *polls_by_leaf;
    const sli_poll *polls; /* all of those lists, in the order of their leaves */
    sli_range polled_slots;
    /* The same for the checks that follow events and transitions. Under SLING_POLL_ONCE they leave
     * out the leaves whose rows are all polled once. */
    const sli_poll *const *rechecks_by_leaf;
    sli_range rechecked_slots;
    const sli_screen *screens; /* by leaf; or NULL */
    uint32_t screen_size;      /* how many of each one's filters are in use */
    uint8_t is_all_screened;   /* no leaf has a poll that its screen does not cover */

    sli_phase_plans phases[SLING_MAX_PHASES];
} sli_plans;

static inline int sli_has_polls(const sli_plans *plans, uint32_t leaf)
{
    return plans->polls_by_leaf[leaf] != plans->polls;
}

/* Whether an event or a transition that ends in this leaf must be followed by a check. */
static inline int sli_has_rechecks(const sli_plans *plans, uint32_t leaf)
{
    return plans->rechecks_by_leaf[leaf] != plans->polls;
}

/* The smallest range that covers both. An empty one covers nothing. */
static inline sli_range sli_range_union(sli_range a, sli_range b)
{
    if (a.first == a.end || b.first == b.end)
        return a.first == a.end ? b : a;
    return (sli_range){sli_min(a.first, b.first), sli_max(a.end, b.end)};
}

#endif
