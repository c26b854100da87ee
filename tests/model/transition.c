/* What exits and what enters. */
#include "model/internal.h"

#include <string.h>

/* The nearest non-parallel proper ancestor of all these states. */
static int domain_of(const model *m, state_set states)
{
    int domain = ROOT;
    for (int state = 0; state < m->node_count; state++)
        if (!is_parallel(m, state) && !(states & ~m->nodes[state].below))
            domain = state;
    return domain;
}

/* What must exit to make one target active. */
static state_set least_exits(const model *m, int target, uint32_t flags)
{
    if (has(m->active, target) && !(flags & SLING_REENTER))
        return 0;
    int top = target;
    while (!has(m->active, m->nodes[top].parent))
        top = m->nodes[top].parent;
    return m->nodes[domain_of(m, only(top))].below;
}

state_set exit_set(const model *m, const move *mv)
{
    const int source = mv->row ? mv->source : ROOT;
    const bool inward = !(mv->targets & ~m->nodes[source].below);
    const bool widened = (mv->flags & (SLING_LOCAL | SLING_EXTERNAL)) != 0;
    state_set exits = 0;
    if (!mv->targets)
        return 0;
    if (inward && !widened) {
        EACH (target, mv->targets)
            exits |= least_exits(m, target, mv->flags);
    } else if (inward && (mv->flags & SLING_LOCAL) && !is_parallel(m, source)) {
        exits = m->nodes[source].below;
    } else {
        exits = m->nodes[domain_of(m, only(source) | mv->targets)].below;
    }
    return exits & m->active;
}

/* SKIP_EXIT needs an active sibling of the target. Rows are checked when the chart is built. */
bool lacks_a_sibling(const model *m, const move *mv)
{
    const int target = find_state(m, mv->target);
    const int parent = m->nodes[target].parent;
    if (mv->row || !(mv->flags & SLING_SKIP_EXIT) || has(m->active, target))
        return false;
    return !has(m->active, parent) || is_parallel(m, parent) || is_history(m, target);
}

static state_set skipped_set(const model *m, const move *mv)
{
    const int target = find_state(m, mv->target);
    if (!(mv->flags & SLING_SKIP_EXIT) || has(m->active, target))
        return 0;
    return m->nodes[m->nodes[target].parent].children & m->active;
}

sling_call call_for(model *m, int state, const move *mv)
{
    const sling_call call = {.user = m->user,
                             .machine = (sling_machine *)m,
                             .data = m->nodes[state].def.data,
                             .state = m->nodes[state].def.id,
                             .source = m->nodes[mv->source].def.id,
                             .target = mv->target,
                             .event = mv->cause.event,
                             .payload = mv->cause.size ? mv->cause.payload : NULL,
                             .payload_size = mv->cause.size};
    return call;
}

void run_callback(model *m, sling_action_fn callback, const sling_call *call, call_site where)
{
    m->where = where;
    if (callback && !m->gone)
        callback(call);
    m->where = OUTSIDE;
}

static void run_for_state(model *m, sling_action_fn callback, int state, const move *mv,
                          call_site where)
{
    const sling_call call = call_for(m, state, mv);
    run_callback(m, callback, &call, where);
}

static void record_history(model *m, state_set exits)
{
    for (int state = 1; state < m->node_count; state++) {
        const node *parent = &m->nodes[m->nodes[state].parent];
        if (!is_history(m, state) || !has(exits, m->nodes[state].parent))
            continue;
        m->paused[state].left_at = m->now;
        memcpy(m->paused[state].stays, m->stays, sizeof m->stays);
        memcpy(m->paused[state].fired, m->fired, sizeof m->fired);
        if (m->nodes[state].def.kind == SLING_HISTORY)
            m->history[state] = parent->children & m->active;
        else
            m->history[state] = parent->below & active_leaves(m);
    }
}

static void note_previous(model *m, int leaf)
{
    m->previous = m->nodes[leaf].def.id;
    EACH (state, m->nodes[leaf].above | only(leaf)) {
        REACH(m, REGION_PREVIOUS, state && is_parallel(m, m->nodes[state].parent));
        m->previous_in[state] = m->previous;
    }
}

static void exit_state(model *m, int state, const move *mv, bool skipped)
{
    if (!m->nodes[state].children)
        note_previous(m, state);
    REACH(m, SKIPPED_EXIT, skipped);
    if (!skipped) {
        run_script(m, m->nodes[state].def.exit_script);
        run_for_state(m, m->nodes[state].def.exit, state, mv, IN_EXIT);
    }
    m->active &= ~only(state);
    m->left |= only(state);
    m->left_at[state] = m->now;
    for (int i = m->waiting_count - 1; i >= 0; i--)
        if (m->waiting[i].row && m->waiting[i].source == state)
            drop_waiting(m, i);
}

static bool is_complete(const model *m, int parallel)
{
    state_set complete = 0;
    for (int state = m->node_count - 1; state >= parallel; state--) {
        const state_set children = m->nodes[state].children;
        if (is_parallel(m, state) && !(children & ~complete))
            complete |= only(state);
        EACH (child, children & m->active)
            if (m->nodes[child].def.kind == SLING_FINAL)
                complete |= only(state);
    }
    return has(complete, parallel);
}

static void raise_done(model *m, int state)
{
    const pending_event done = {.message.event = m->nodes[state].def.done, .kind = RAISED};
    if (!done.message.event)
        return;
    REACH(m, DONE, true);
    REACH(m, PARALLEL_DONE, is_parallel(m, state));
    enqueue(m, &done);
}

static void resume_stay(model *m, int state, const paused_stays *paused)
{
    const stay *old = &paused->stays[state];
    REACH(m, RESUMED, old->entered_at != paused->left_at);
    m->stays[state] = (stay){
        .entered_at = m->now - (paused->left_at - old->entered_at), .has_times = true, .n = old->n};
    for (uint32_t i = 0; i < m->rows->row_count; i++) {
        if (m->rows->rows[i].from == m->nodes[state].def.id) {
            m->fired[i] = paused->fired[i];
            REACH(m, RESUMED_FIRED_TIMER, m->fired[i]);
        }
    }
}

static void enter_state(model *m, int state, const move *mv, state_set by_default)
{
    const node *n = &m->nodes[state];
    m->active |= only(state);
    m->fresh |= only(state);
    m->stays[state] = (stay){.entered_at = m->now};
    for (uint32_t i = 0; i < m->rows->row_count; i++)
        if (m->rows->rows[i].from == n->def.id)
            m->fired[i] = false;
    if (m->resumed_by[state])
        resume_stay(m, state, &m->paused[m->resumed_by[state]]);
    run_script(m, n->def.enter_script);
    run_for_state(m, n->def.enter, state, mv, IN_CALLBACK);
    if (!m->stays[state].has_times)
        m->stays[state].n = m->n;
    m->stays[state].has_times = true;
    EACH (other, by_default)
        if (other == state || (is_history(m, other) && m->nodes[other].parent == state))
            run_for_state(m, m->nodes[other].def.initial_action, other, mv, IN_CALLBACK);
    if (n->def.kind != SLING_FINAL || n->parent == ROOT)
        return;
    const int grandparent = m->nodes[n->parent].parent;
    raise_done(m, n->parent);
    if (is_parallel(m, grandparent) && is_complete(m, grandparent))
        raise_done(m, grandparent);
}

static state_set with_ancestors(const model *m, state_set states)
{
    state_set all = states;
    EACH (state, states)
        all |= m->nodes[state].above;
    return all;
}

static state_set named_initial(const model *m, int state)
{
    return find_states(m, m->nodes[state].def.initial, m->nodes[state].def.also_initial);
}

static state_set first_child(const model *m, int state)
{
    return only(next_in(m->nodes[state].children, 0));
}

static int wanted_history(const model *m, int parent, state_set wanted)
{
    EACH (state, wanted & ~m->nodes[parent].children)
        if (m->nodes[state].parent == parent)
            return state;
    return NONE;
}

/* Where a history state leads. */
static state_set follow_history(model *m, int history, state_set *by_default)
{
    const int parent = m->nodes[history].parent;
    if (m->history[history]) {
        REACH(m, SHALLOW_HISTORY, m->nodes[history].def.kind == SLING_HISTORY);
        REACH(m, DEEP_HISTORY, m->nodes[history].def.kind == SLING_DEEP_HISTORY);
        EACH (state, with_ancestors(m, m->history[history]) & m->nodes[parent].below)
            m->resumed_by[state] = m->nodes[history].def.flags & SLING_RESUME ? history : ROOT;
        return m->history[history];
    }
    REACH(m, DEFAULT_HISTORY, true);
    *by_default |= only(history);
    state_set next = named_initial(m, history);
    if (!next && wanted_history(m, parent, named_initial(m, parent)) == NONE)
        next = named_initial(m, parent);
    return next ? next : first_child(m, parent);
}

/* Adds to `wanted`, from the top down, all that a valid configuration needs. */
static state_set complete(model *m, state_set wanted, state_set *by_default)
{
    wanted = with_ancestors(m, wanted);
    for (int state = 0; state < m->node_count; state++) {
        const node *n = &m->nodes[state];
        if (!has(wanted, state) || !n->children)
            continue;
        if (!is_parallel(m, state) && !(wanted & n->below)) {
            const state_set initial = named_initial(m, state);
            REACH(m, DEEP_INITIAL, initial & ~n->children);
            *by_default |= only(state);
            wanted |= with_ancestors(m, initial ? initial : first_child(m, state));
        }
        const int history = wanted_history(m, state, wanted);
        if (history != NONE) {
            wanted &= ~only(history);
            wanted |= with_ancestors(m, follow_history(m, history, by_default));
        }
        if (is_parallel(m, state))
            wanted |= n->children;
    }
    return wanted;
}

/* The states that could take the place of those that exit. */
static state_set cleared_by(const model *m, state_set exits)
{
    state_set cleared = 0;
    EACH (left, exits)
        cleared |= m->nodes[m->nodes[left].parent].below;
    return cleared;
}

/* The move on whose behalf a state enters: the one that cleared its place. */
static const move *owner_of(const model *m, int state, const move *moves, const state_set *exits,
                            int count)
{
    for (int i = 0; i < count; i++)
        if (has(cleared_by(m, exits[i]), state))
            return &moves[i];
    return moves;
}

static void enter_all(model *m, const move *moves, const state_set *exits, int count)
{
    state_set wanted = m->active | only(ROOT);
    state_set by_default = 0;
    for (int i = 0; i < count; i++)
        wanted |= m->active ? moves[i].targets & cleared_by(m, exits[i]) : moves[i].targets;
    memset(m->resumed_by, 0, sizeof m->resumed_by);
    const state_set entries = complete(m, wanted, &by_default) & ~m->active;
    EACH (state, entries)
        enter_state(m, state, owner_of(m, state, moves, exits, count), by_default);
    EACH (state, entries & m->nodes[ROOT].children) {
        if (m->nodes[state].def.kind == SLING_FINAL) {
            REACH(m, FINISHED, true);
            stop_machine(m);
            m->finished = m->nodes[state].def.id;
        }
    }
}

static void count_corners(model *m, const move *mv, state_set exits)
{
    REACH(m, ALREADY_ACTIVE, mv->targets && !exits);
    REACH(m, REENTER, (mv->flags & SLING_REENTER) && (exits & mv->targets));
    REACH(m, LOCAL, mv->flags & SLING_LOCAL);
    REACH(m, EXTERNAL, mv->flags & SLING_EXTERNAL);
    REACH(m, FORCED, exits & held_states(m));
    REACH(m, SEVERAL_TARGETS, mv->row && mv->row->also_to);
    REACH(m, ANY_STATE_ROW, mv->row && mv->source == ROOT);
    REACH(m, EVENTLESS_ROW, mv->row && is_eventless(mv->row));
}

void take(model *m, const move *moves, int count)
{
    state_set exits[MAX_LIST] = {0};
    state_set all_exits = 0;
    state_set skipped = 0;
    REACH(m, ROWS_TOGETHER, count > 1);
    for (int i = 0; i < count; i++) {
        exits[i] = exit_set(m, &moves[i]);
        all_exits |= exits[i];
        skipped |= skipped_set(m, &moves[i]);
        count_corners(m, &moves[i], exits[i]);
        if (moves[i].flags & SLING_FORCE)
            drop_waiting_that_exit(m, exits[i]);
        if (moves[i].row && is_timer(moves[i].row))
            m->fired[moves[i].row - m->rows->rows] = true;
    }

    retry_watched_events(m);
    record_history(m, all_exits);
    for (int state = m->node_count - 1; state > ROOT; state--)
        for (int i = 0; i < count; i++)
            if (has(exits[i], state))
                exit_state(m, state, &moves[i], has(skipped, state));
    for (int i = 0; i < count; i++) {
        if (moves[i].row) {
            sling_call call = call_for(m, moves[i].source, &moves[i]);
            call.data = moves[i].row->data;
            run_script(m, moves[i].row->script);
            run_callback(m, moves[i].row->action, &call, IN_CALLBACK);
        }
    }
    enter_all(m, moves, exits, count);
    if (all_exits)
        retry_kept_events(m);
}

void start_machine(model *m, state_set targets)
{
    const move nothing = {.targets = targets};
    const state_set no_exits = 0;
    memset(m->history, 0, sizeof m->history);
    m->previous = m->finished = 0;
    m->fraction = 0;
    m->n = 0;
    m->left = 0;
    REACH(m, STARTED_IN, targets);
    enter_all(m, &nothing, &no_exits, 1);
}

void stop_machine(model *m)
{
    const move plain = {.source = current_state(m)};
    for (int state = m->node_count - 1; state >= ROOT; state--)
        if (has(m->active, state))
            exit_state(m, state, &plain, false);
    m->store.count = m->waiting_count = m->queue.count = 0;
    m->stop_queued = m->change_queued = false;
    memset(m->previous_in, 0, sizeof m->previous_in);
    m->scale = 1;
    m->scaled_fraction = 0;
}
