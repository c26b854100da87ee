/* What the files of the model share. */
#ifndef TESTS_MODEL_INTERNAL_H
#define TESTS_MODEL_INTERNAL_H

#include "model/model.h"

#include <stdbool.h>

enum { ROOT = 0, NONE = -1, NODES = MODEL_MAX_STATES + 1, MAX_ROWS = 3 * NODES + 4, MAX_LIST = 64 };

/* States are numbered in the order of the chart, each before its children. */
typedef uint64_t state_set;

static inline state_set only(int state)
{
    return (unsigned)state < NODES ? (state_set)1 << (unsigned)state : 0;
}

static inline bool has(state_set set, int state)
{
    return (set & only(state)) != 0;
}

/* The first member from `state` on, or NODES. */
static inline int next_in(state_set set, int state)
{
    while (state < NODES && !has(set, state))
        state = set >> state ? state + 1 : NODES;
    return state;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `state` is being declared */
#define EACH(state, set) \
    for (int state = next_in(set, 0); (state) < NODES; (state) = next_in(set, (state) + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct node {
    sling_state_def def;
    int parent;
    state_set children; /* history aside */
    state_set below;    /* every descendant */
    state_set above;    /* every ancestor */
} node;

/* An event, or none, with its payload. */
typedef struct message {
    sling_event_id event;
    uint32_t size;
    uint64_t payload[REQUEST_MAX_PAYLOAD / 8];
} message;

/* A row that was found, or a change. */
typedef struct move {
    const sling_transition_def *row; /* NULL for a change */
    int source;
    sling_state_id target; /* the one that callbacks are told */
    state_set targets;
    uint32_t flags;
    message cause;
} move;

typedef enum { RAISED, SENT, DEFERRED, BUFFERED, DELAYED } pending_kind;

/* An event in the queue or the store. */
typedef struct pending_event {
    message message;
    pending_kind kind;
    uint64_t deadline; /* of a buffered or a delayed one */
    uint32_t tag;
    uint32_t serial; /* tells it from others in the store */
    bool retry;
} pending_event;

typedef struct event_list {
    int count;
    pending_event items[MAX_LIST];
} event_list;

/* One visit to a state. */
typedef struct stay {
    uint64_t entered_at;
    bool ready;
    bool hold_cancelled;
    bool has_times; /* its computed times have been worked out, */
    uint32_t n;     /* from this value of the variable */
} stay;

/* What a history state that resumes remembers of the stays. */
typedef struct paused_stays {
    uint64_t left_at;
    stay stays[NODES];
    bool fired[MAX_ROWS];
} paused_stays;

typedef enum { OUTSIDE, IN_CALLBACK, IN_EXIT, IN_GUARD } call_site;

typedef struct model {
    const random_chart *rows;
    sling_options options;
    node nodes[NODES];
    int node_count;
    void *user;
    unsigned long *reached;

    state_set active;
    state_set history[NODES];
    stay stays[NODES];
    state_set left; /* since the start */
    uint64_t left_at[NODES];
    bool fired[MAX_ROWS];
    sling_state_id previous;
    sling_state_id previous_in[NODES]; /* by region */
    paused_stays paused[NODES];        /* by history state */
    sling_state_id finished;
    uint64_t now;
    double fraction;
    double scale, scaled_fraction;
    uint32_t n; /* the variable */
    event_list store;
    uint32_t serial;
    move waiting[MAX_LIST];
    int waiting_count;

    /* These last for one outermost call. */
    call_site where;
    event_list queue;
    move change;
    bool change_queued;
    bool stop_queued;
    bool gone;
    bool chain_cut;
    bool polling;          /* the next check is the one before an update */
    bool asked;            /* a callback has left something to do */
    bool hold_ended;       /* since the search for rows began */
    state_set fresh;       /* entered since the update's callbacks began */
    uint32_t steps;        /* of the chain */
    int resumed_by[NODES]; /* for the states that a transition enters: a history state, or ROOT */
    sling_status error;
} model;

#define REACH(m, name, condition) ((m)->reached[CORNER_##name] += (condition) ? 1U : 0U)

/* tree.c */
int find_state(const model *m, sling_state_id id);
state_set find_states(const model *m, sling_state_id first, const sling_state_id *more);
bool is_parallel(const model *m, int state);
bool is_history(const model *m, int state);
bool has_option(const model *m, uint32_t flag);
bool can_start_together(const model *m, int a, int b);
state_set active_leaves(const model *m);
int current_state(const model *m);
bool takes_event(const model *m, const sling_transition_def *row, sling_event_id event);
bool is_eventless(const sling_transition_def *row);
bool is_timer(const sling_transition_def *row);

/* expressions.c. A time that is not worked out yet is FAR_AWAY. */
#define FAR_AWAY (UINT64_C(1) << 62)
/* When a condition on a running clock comes true; or SLING_NEVER. */
uint64_t moment_of(const model *m, const char *when);
bool is_polled_once(const model *m, const sling_transition_def *row);
bool condition_holds(const model *m, const char *when);
void run_script(model *m, const char *script);
uint64_t after_of(const model *m, const sling_transition_def *row);
uint64_t until_of(const model *m, const sling_transition_def *row);
uint64_t hold_of(const model *m, int state);

/* transition.c */
state_set exit_set(const model *m, const move *mv);
bool lacks_a_sibling(const model *m, const move *mv);
sling_call call_for(model *m, int state, const move *mv);
void run_callback(model *m, sling_action_fn callback, const sling_call *call, call_site where);
void take(model *m, const move *moves, int count);
void start_machine(model *m, state_set targets);
void stop_machine(model *m);

/* selection.c */
bool guard_holds(model *m, const move *mv);
int find_eventless(model *m, move *moves);
sling_status take_or_wait(model *m, const move *moves, int count);
sling_status offer(model *m, const pending_event *l);
void offer_again(model *m, int index);

/* waiting.c */
state_set held_states(const model *m);
bool is_blocked(const model *m, const move *mv);
sling_status make_wait(model *m, const move *mv);
void drop_waiting(model *m, int index);
void drop_waiting_that_exit(model *m, state_set states);
sling_status keep(model *m, pending_event l);
void remove_event(event_list *list, int index);
void retry_kept_events(model *m);
void retry_watched_events(model *m);
uint64_t callers_ticks_to(const model *m, uint64_t deadline);
uint64_t next_deadline(const model *m);
void pass_time(model *m, uint64_t ticks);

/* steps.c */
sling_status note_error(model *m, sling_status status);
bool count_step(model *m);
sling_status enqueue(model *m, const pending_event *l);
sling_status run_change(model *m, const move *change);
void settle(model *m);
void run_phase(model *m, uint32_t phase, float dt);
void advance_clock(model *m, uint32_t ticks);

/* queries.c */
void observe(const sling_machine *machine, sling_state_id id, view *seen);

#endif
