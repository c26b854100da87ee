/* Plans: the lists that the rules give for one leaf, kept so that running needs no search of the
 * tree of states. Where a chart has no plan, the same rules make the list on demand. */
#ifndef SLI_PLAN_H
#define SLI_PLAN_H

#include "filter.h"
#include "operation.h"

/* How to ask whether a row may be taken. */
typedef struct sli_question {
    sling_guard_fn guard;     /* the row's own; the engine's if it has a condition; or NULL */
    const sli_filter *filter; /* or NULL */
    sli_callee callee;
    sling_state_id target;
} sli_question;

/* A row that an event meets on its way up from a leaf or, without a row, the end of a state's rows.
 * That is where its handler is called. */
typedef struct sli_candidate {
    const struct sli_row *row;
    const struct sli_candidate *next;
    uint16_t state;
    uint8_t depth; /* of that state */
    /* Set on the first of a list if only guards can stop its rows, and no other region has any. */
    uint8_t is_direct;

    /* The row's transition from this leaf. There is none if other regions decide what exits. */
    uint8_t exits_holder; /* a state that it exits may hold */
    uint32_t domain;      /* all below this state exits; SLI_NONE if nothing does */
    const sli_operation *operations, *end;
} sli_candidate;

/* Used in place of a list of candidates that is not kept. */
extern const sli_candidate sli_no_plan;

/* A row without an event or a timer. A state above the regions is polled with its first region. A
 * leaf's list ends with a poll that has no candidate. */
typedef struct sli_poll {
    sli_question question; /* it has no guard where a whole search is needed, and at the end */
    uint32_t slot;
    const sli_candidate *candidate; /* where the search goes on if the guard holds */
} sli_poll;

/* A state's update callback in one phase. */
typedef struct sli_update {
    sling_action_fn callback;
    sli_callee callee;
    uint32_t depth;
} sli_update;

/* From `first` up to but not including `end`. */
typedef struct sli_range {
    uint32_t first, end;
} sli_range;

typedef struct sli_phase_plans {
    const sli_update *by_state;
    /* The states to update, from the outermost in the leaf's slot to the leaf. 0 ends a list. */
    const uint16_t *const *by_leaf;
    sli_range slots; /* that have any */
} sli_phase_plans;

typedef struct sli_plans {
    /* By leaf, and then by event's index. NULL if the table would be too large. */
    const sli_candidate *const *by_event;
    const sli_candidate **changes; /* without flags, by leaf and then target; or NULL */
    /* By leaf. Bit `id % 16` is set if events with such an id change nothing and need no check. */
    const uint16_t *ignored;

    const sli_candidate *const *eventless; /* by leaf */
    const sli_poll *const *polls;          /* by leaf */
    sli_range polled_slots;
    /* Those of the checks that follow events and transitions. Under SLING_POLL_ONCE this leaves out
     * the slots whose rows are all polled once. */
    sli_range rechecked_slots;
    const sli_prefilter *prefilters; /* by leaf; or NULL */
    uint32_t prefilter_size;         /* how many of each one's filters are in use */
    uint8_t prefilters_cover_all;    /* no leaf has a poll that its prefilter lacks */

    sli_phase_plans phases[SLING_MAX_PHASES];
} sli_plans;

static inline int sli_has_polls(const sli_plans *plans, uint32_t leaf)
{
    return plans->polls[leaf]->candidate != NULL;
}

/* The smallest range that covers both. An empty one covers nothing. */
static inline sli_range sli_range_union(sli_range a, sli_range b)
{
    if (a.first == a.end || b.first == b.end)
        return a.first == a.end ? b : a;
    return (sli_range){sli_min(a.first, b.first), sli_max(a.end, b.end)};
}

#endif
