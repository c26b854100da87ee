/* A compiled chart.
 *
 * States are numbered parents first, from the root at 0, so a state's subtree is one range of
 * indices. Events are numbered from 1; index 0 is the family of every event, known or not.
 *
 * A *region slot*, or slot, holds one active leaf. The children of a plain state share its slots,
 * and the regions of a parallel state lie side by side, so a chart without regions has one slot.
 * Likewise, states that are never active together share clocks and flags. */
#ifndef SLI_CHART_H
#define SLI_CHART_H

#include "../base/lookup.h"
#include "code.h"
#include "description.h"
#include "plan.h"
#include "stateling/generated.h"

#define SLI_NONE UINT32_MAX

enum { SLI_CHANGE_FLAGS = SLING_SKIP_EXIT | SLING_REENTER | SLING_FORCE };
enum { SLI_CHART_FLAGS = SLING_POLL_ONCE | SLING_TIME_SCALES | SLING_NO_STORE };
enum { SLI_ROOT = 0, SLI_ANY_EVENT = 0, SLI_EVENTLESS = SLING_MAX_EVENTS + 1 };

/* States in rising order, each in a region of its own. Zeros among them are skipped. */
typedef struct sli_targets {
    const sli_cell *states; /* a deep history's are in the machine */
    uint32_t count;
} sli_targets;

/* Where a parent keeps the clocks and flags of the states below it, for a history that resumes. */
typedef struct sli_pause {
    sli_range clocks, cells;   /* that are copied */
    uint32_t to_word, to_cell; /* where each copy begins */
    uint32_t depth;            /* of the deepest states that any of its histories resumes */
} sli_pause;

/* A time at which a row's comparison of `timeIn` or `since` with a constant changes its answer. */
typedef struct sli_moment {
    const struct sli_moment *next; /* of the same source */
    uint64_t ticks;                /* after `state` entered or, for `since`, was last left */
    uint32_t state;
    uint8_t is_since;
    uint8_t is_for_kept; /* the row has an event, so it matters only while one is kept */
} sli_moment;

typedef struct sli_node {
    sling_state_id id;
    uint32_t parent;
    uint32_t end;                     /* one past the last descendant */
    uint32_t slot, slot_count;        /* its first slot shows whether it is active */
    uint32_t clock;                   /* SLI_NONE for a root whose rows ignore time */
    uint32_t first_child, last_child; /* 0 for a leaf; history states are not on this list */
    uint32_t next_sibling, previous_sibling;
    uint32_t first_row, first_eventless, row_end;
    uint32_t timed;      /* the nearest state from here up in its slot that is timed, or SLI_NONE */
    uint32_t flags_cell; /* the first of the cells that entering clears */
    uint32_t flag_cell_count;  /* of those: its flags, then its timers, then its durations */
    uint32_t history;          /* the cell where its slots are recorded, or 0 */
    uint32_t watched_triggers; /* the sli_trigger_bit() of each watched row from here up */
    uint8_t depth, kind;
    uint8_t slot_depth; /* the depth of the outermost state from here up in its slot */
    uint8_t has_deep_history;
    uint8_t holds;
    uint8_t has_flags; /* for a hold or a `done` event */
    uint8_t has_timers;
    uint8_t has_windows;       /* from here up, time can change what becomes of a kept event */
    uint8_t has_watched_clock; /* it is the `state` of a moment */
    uint8_t phases;            /* a bit for each phase in which it has a callback */
    sli_targets initial;       /* none for a leaf, nor for regions that all start by default */
    const sli_moment *moments; /* of its rows; or NULL */
    const sling_state_def *def;
    sli_state_code *code;   /* NULL if it needs none */
    uint32_t hold_cell;     /* of a `hold` that is worked out on entry, or 0 */
    uint32_t previous_cell; /* of a region, for the leaf that it last left; otherwise 0 */
    sli_pause *pause;       /* NULL unless it has a history that resumes */
} sli_node;

/* Bits of a state's flags. */
enum {
    SLI_SAID_READY = 1 << 0,
    SLI_HOLD_TIME_CANCELLED = 1 << 1,
    SLI_OWES_DONE = 1 << 2 /* an edit has completed it, and its `done` is still to be raised */
};

typedef enum sli_reach {
    SLI_STAYS,       /* no target */
    SLI_FIXED_EXITS, /* everything below `domain` exits */
    SLI_LEAST_EXITS  /* what exits is the least that makes the targets active */
} sli_reach;

typedef struct sli_row {
    sli_question question;
    const sling_transition_def *def;
    sli_targets targets;
    uint32_t number;  /* its place among the rows as they were added */
    uint32_t trigger; /* an event's index, SLI_ANY_EVENT or SLI_EVENTLESS */
    uint32_t source, domain;
    uint32_t fired_cell; /* for a timer, the cell that says it has fired; otherwise 0 */
    sli_reach reach;
    uint8_t is_polled_once; /* only the check before an update offers it */
    uint8_t is_watched;     /* its answer can change at any time, so kept events try it often */
    uint8_t may_not_apply;  /* something can rule it out before its guard is asked */
    uint32_t after_cell, until_cell;  /* of times that are worked out on entry, or 0 */
    const sli_program *when, *script; /* or NULL */
} sli_row;

typedef struct sli_event {
    sling_event_id id;
    uint32_t family;
    const char *name;
    uint8_t has_members; /* it is the family of others */
    uint8_t is_shared;   /* a state that could take it has several regions */
    sli_range slots;     /* of the states whose rows or handlers could take it */
} sli_event;

struct sling_chart {
    sling_attachment generated;
    sli_layout layout;
    sli_plans plans;
    sli_node *nodes;
    sli_row *rows; /* by source, then trigger, then number */
    sli_event *events;
    uint32_t node_count, row_count, event_count; /* with the root, and with SLI_ANY_EVENT */
    uint32_t last_dense_event;                   /* up to this one, an event's id is its index */
    uint32_t leaf_count;
    uint16_t *leaves;      /* by slot, and then in order */
    uint32_t *leaf_starts; /* by slot, with one more for the end */
    uint32_t fingerprint;  /* from sli_hash_rules() */
    uint32_t remembering_count;
    uint32_t *remembering; /* the states with history */
    const struct sli_row_keys *row_index;
    uint32_t region_count;
    uint32_t *regions; /* those with a `previous_cell` */
    uint8_t has_timers, has_holds, has_moments, has_first_rows, has_pauses;
    uint8_t traces_polls; /* a hook is told of every guard, so no poll may pass unseen */
    uint8_t phases, batch_phases;
    sli_ids state_ids, event_ids;
    sli_names state_names, event_names;
    sli_symbols symbols;
    sling_tracer *tracer;        /* NULL, except in a tracer's copy of a chart */
    sli_description description; /* whose arena holds all of the above */
};

static inline int sli_chart_has(const sling_chart *chart, uint32_t flag)
{
    return (chart->description.options.flags & flag) != 0;
}

/* A set of events, in which some share a bit. */
static inline uint32_t sli_trigger_bit(uint32_t trigger)
{
    return UINT32_C(1) << trigger % 32;
}

/* Both give 0 for an id that the chart does not have. */
static inline uint32_t sli_state_index(const sling_chart *chart, sling_state_id id)
{
    return sli_ids_find(&chart->state_ids, id);
}

static inline uint32_t sli_event_index(const sling_chart *chart, sling_event_id id)
{
    return SLI_USUALLY(id <= chart->last_dense_event) ? id : sli_ids_find(&chart->event_ids, id);
}

/* Whether `state` is `ancestor` or lies below it. */
static inline int sli_contains(const sling_chart *chart, uint32_t ancestor, uint32_t state)
{
    return state >= ancestor && state < chart->nodes[ancestor].end;
}

/* Whether all the targets, of which there must be some, lie below a state. */
static inline int sli_is_above_targets(const sling_chart *chart, uint32_t state,
                                       sli_targets targets)
{
    return state < targets.states[0] && targets.states[targets.count - 1] < chart->nodes[state].end;
}

static inline int sli_has_event(const sling_transition_def *row)
{
    return row->on || (row->flags & SLING_ANY_EVENT);
}

static inline int sli_has_after(const sling_transition_def *row)
{
    return row->after || row->after_expr;
}

static inline int sli_has_until(const sling_transition_def *row)
{
    return row->until || row->until_expr;
}

static inline int sli_has_window(const sling_transition_def *row)
{
    return sli_has_after(row) || sli_has_until(row);
}

static inline int sli_is_guarded(const sling_transition_def *row)
{
    return row->guard || row->when;
}

static inline int sli_is_polled_once(const sling_chart *chart, const sling_transition_def *row)
{
    return sli_chart_has(chart, SLING_POLL_ONCE) && sli_is_guarded(row) && !sli_has_event(row) &&
           !sli_has_after(row);
}

static inline int sli_has_action(const sling_transition_def *row)
{
    return row->action || row->script;
}

static inline int sli_holds_for_time(const sling_state_def *state)
{
    return state->hold || state->hold_expr;
}

/* A tag's value, or NULL. */
const char *sli_tag_of(const sli_node *node, const char *name);

/* For a chart that is being built: a state's code, made if it has none. NULL without memory. */
static inline sli_state_code *sli_code_of_state(sling_chart *chart, uint32_t state)
{
    sli_node *node = &chart->nodes[state];
    if (!node->code)
        node->code = sli_arena_take(&chart->description.arena, 1, sizeof *node->code);
    return node->code;
}

static inline int sli_ends_machine(const sli_node *node)
{
    return node->kind == SLING_FINAL && node->parent == SLI_ROOT;
}

static inline int sli_is_history(const sli_node *node)
{
    return node->kind == SLING_HISTORY || node->kind == SLING_DEEP_HISTORY;
}

/* Whether the targets are a history state whose parent is `state`. */
static inline int sli_is_own_history(const sling_chart *chart, uint32_t state, sli_targets targets)
{
    const sli_node *first = &chart->nodes[targets.count > 0 ? targets.states[0] : SLI_ROOT];
    return sli_is_history(first) && first->parent == state;
}

static inline int sli_is_region(const sling_chart *chart, const sli_node *node)
{
    return chart->nodes[node->parent].kind == SLING_PARALLEL && !sli_is_history(node);
}

/* The innermost region that is the state or contains it, or else the root. */
static inline uint32_t sli_region_of(const sling_chart *chart, uint32_t state)
{
    while (state != SLI_ROOT && !sli_is_region(chart, &chart->nodes[state]))
        state = chart->nodes[state].parent;
    return state;
}

static inline int sli_is_leaf(const sli_node *node)
{
    return !node->first_child && !sli_is_history(node);
}

/* Whether entering or leaving it can change the next deadline. */
static inline int sli_is_timed(const sli_node *node)
{
    return node->has_timers || node->moments || node->has_watched_clock ||
           (node->holds && sli_holds_for_time(node->def));
}

/* The nearest proper ancestor in the same slot that is timed, or SLI_NONE. */
static inline uint32_t sli_next_timed(const sling_chart *chart, const sli_node *node)
{
    return node->depth > node->slot_depth ? chart->nodes[node->parent].timed : SLI_NONE;
}

/* The child of `ancestor` that contains `state`. */
static inline uint32_t sli_child_toward(const sling_chart *chart, uint32_t ancestor, uint32_t state)
{
    while (chart->nodes[state].parent != ancestor)
        state = chart->nodes[state].parent;
    return state;
}

/* The first of a state's rows for this event, or one of its families, whose number is at least
 * `from_number`; NULL if there is none. */
const sli_row *sli_next_row(const sling_chart *chart, uint32_t state, uint32_t event,
                            uint32_t from_number);

static inline sling_status sli_first_error(sling_status so_far, sling_status next)
{
    return so_far >= 0 && next < 0 ? next : so_far;
}

/* The result of two calls, one after the other. */
static inline sling_status sli_combine(sling_status first, sling_status second)
{
    return second == SLING_GONE ? second : sli_first_error(first, second);
}

/* Adds to a list that a caller asked for, and returns its new length. */
static inline size_t sli_list_add(uint32_t *list, size_t capacity, size_t length, uint32_t item)
{
    if (list && length < capacity)
        list[length] = item;
    return length + 1;
}

/* Walks a state's rows for an event, or for SLI_EVENTLESS, in order. NULL begins and ends it. */
static inline const sli_row *sli_next_row_for(const sling_chart *chart, uint32_t state,
                                              uint32_t trigger, const sli_row *last)
{
    if (trigger != SLI_EVENTLESS)
        return sli_next_row(chart, state, trigger, last ? last->number + 1 : 0);
    const sli_row *next = last ? last + 1 : chart->rows + chart->nodes[state].first_eventless;
    return next < chart->rows + chart->nodes[state].row_end ? next : NULL;
}

static inline int sli_goes_first(const sli_row *row)
{
    return (row->def->flags & SLING_FIRST) != 0;
}

/* Moves on to the next row or handler that a leaf offers an event to, or returns 0 after the last.
 * A copy of sli_no_plan begins the walk. */
int sli_next_candidate(const sling_chart *chart, uint32_t leaf, uint32_t trigger,
                       sli_candidate *candidate);

/* The rows, each state's from its `first_row` to its `row_end`, but in the order added. NULL if
 * memory runs out. */
const sli_row **sli_rows_as_added(const sling_chart *chart, sli_arena *arena);

/* Whether two states are in different regions. `first` must come before `second` in the chart. */
int sli_can_enter_together(const sling_chart *chart, uint32_t first, uint32_t second);

#endif
