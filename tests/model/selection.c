/* Which rows are taken. */
#include "model/internal.h"

/* What came of offering one event, or of one check. */
typedef struct findings {
    move moves[MAX_LIST];
    int count;
    bool handled; /* by an `on_event` */
    bool deferred;
} findings;

static move move_for(const model *m, const sling_transition_def *row, const message *cause)
{
    const move mv = {.row = row,
                     .source = find_state(m, row->from),
                     .target = row->to,
                     .targets = find_states(m, row->to, row->also_to),
                     .flags = row->flags,
                     .cause = *cause};
    return mv;
}

bool guard_holds(model *m, const move *mv)
{
    if (mv->row && !m->gone && !condition_holds(m, mv->row->when))
        return false;
    if (!mv->row || !mv->row->guard || m->gone)
        return true;
    sling_call call = call_for(m, mv->source, mv);
    call.data = mv->row->data;
    m->where = IN_GUARD;
    const bool holds = mv->row->guard(&call) != 0;
    m->where = OUTSIDE;
    return holds;
}

static bool can_take(model *m, const move *mv, bool may_wait)
{
    const sling_transition_def *row = mv->row;
    const uint64_t age = m->now - m->stays[mv->source].entered_at;
    if (age < after_of(m, row) || (until_of(m, row) && age >= until_of(m, row))) {
        REACH(m, OUTSIDE_WINDOW, !is_eventless(row));
        return false;
    }
    if (is_eventless(row) && mv->targets && !exit_set(m, mv))
        return false;
    return guard_holds(m, mv) && (may_wait || !is_blocked(m, mv));
}

static bool handler_takes(model *m, int state, const message *cause)
{
    const move to_handler = {.source = state, .cause = *cause};
    const sling_call call = call_for(m, state, &to_handler);
    if (!m->nodes[state].def.on_event || m->gone)
        return false;
    m->where = IN_CALLBACK;
    const bool handled = m->nodes[state].def.on_event(&call) != SLING_IGNORED;
    m->where = OUTSIDE;
    REACH(m, HANDLER, handled);
    return handled;
}

bool is_polled_once(const model *m, const sling_transition_def *row)
{
    return has_option(m, SLING_POLL_ONCE) && is_eventless(row) && !is_timer(row) &&
           (row->guard || row->when);
}

/* Whether the search ends at this state, among the rows whose SLING_FIRST is `first`. Without an
 * event, `timer` is the one timer on offer. */
static bool ask_state(model *m, int state, uint32_t first, const pending_event *l,
                      const sling_transition_def *timer, findings *found)
{
    const sling_event_id event = l->message.event;
    for (uint32_t i = 0; i < m->rows->row_count; i++) {
        const sling_transition_def *row = &m->rows->rows[i];
        if (row->from != m->nodes[state].def.id ||
            !(event ? takes_event(m, row, event) : is_eventless(row)))
            continue;
        if ((row->flags & SLING_FIRST) != first || (is_polled_once(m, row) && !m->polling))
            continue;
        const move mv = move_for(m, row, &l->message);
        if (is_timer(row) ? row != timer : !can_take(m, &mv, event && l->kind != BUFFERED))
            continue;
        REACH(m, BUBBLED, event && m->nodes[state].children);
        REACH(m, WENT_FIRST, first && m->nodes[state].children);
        REACH(m, FIRST_OVER_REGIONS, first && is_parallel(m, state));
        REACH(m, POLLED_ONCE, is_polled_once(m, row));
        REACH(m, FAMILY_ROW, row->on && row->on != event);
        REACH(m, ANY_EVENT_ROW, event && !row->on);
        if (row->flags & SLING_DEFER)
            found->deferred = true;
        else
            found->moves[found->count++] = mv;
        return true;
    }
    const bool handled = event && !first && handler_takes(m, state, &l->message);
    found->handled |= handled;
    return handled;
}

static void resolve_conflicts(model *m, findings *found)
{
    move *moves = found->moves;
    int kept = 0;
    for (int i = 0; i < found->count; i++) {
        const move later = moves[i];
        const state_set exits = exit_set(m, &later);
        bool loses = false;
        for (int k = 0; k < kept; k++)
            loses |= (exits & exit_set(m, &moves[k])) &&
                     !has(m->nodes[moves[k].source].below, later.source);
        REACH(m, FIRST_ROW_WON, loses);
        if (loses)
            continue;
        int survivors = 0;
        for (int k = 0; k < kept; k++)
            if (!(exits & exit_set(m, &moves[k])))
                moves[survivors++] = moves[k];
        REACH(m, LOWER_ROW_WON, survivors < kept);
        moves[survivors] = later;
        kept = survivors + 1;
    }
    found->count = kept;
}

static void search(model *m, const pending_event *l, const sling_transition_def *timer,
                   findings *found)
{
    const state_set leaves = active_leaves(m);
    state_set asked = 0;
    state_set asked_first = 0;
    found->count = 0;
    found->handled = found->deferred = m->hold_ended = false;
    EACH (leaf, leaves) {
        int start = leaf;
        EACH (state, (m->nodes[leaf].above | only(leaf))) {
            if (has(asked_first, state))
                continue;
            asked_first |= only(state);
            if (ask_state(m, state, SLING_FIRST, l, timer, found)) {
                asked |= only(state) | m->nodes[state].below;
                asked_first |= m->nodes[state].below;
                start = NONE;
            }
        }
        for (int state = start; state != NONE && !has(asked, state);
             state = m->nodes[state].parent) {
            asked |= only(state);
            if (ask_state(m, state, 0, l, timer, found))
                break;
        }
    }
    resolve_conflicts(m, found);
}

static const sling_transition_def *first_due_timer(model *m)
{
    const message nothing = {0};
    bool tried[MAX_ROWS] = {false};
    for (;;) {
        int first = NONE;
        uint64_t first_deadline = m->now + 1;
        for (int i = 0; i < (int)m->rows->row_count; i++) {
            const sling_transition_def *row = &m->rows->rows[i];
            if (!is_timer(row) || m->fired[i] || tried[i])
                continue;
            const int source = find_state(m, row->from);
            const uint64_t deadline = m->stays[source].entered_at + after_of(m, row);
            if (has(m->active, source) && deadline < first_deadline) {
                first = i;
                first_deadline = deadline;
            }
        }
        if (first == NONE)
            return NULL;
        const move mv = move_for(m, &m->rows->rows[first], &nothing);
        if (can_take(m, &mv, false)) {
            REACH(m, TIMER, first_deadline == m->now);
            REACH(m, LATE_TIMER, first_deadline < m->now);
            return mv.row;
        }
        tried[first] = true;
    }
}

int find_eventless(model *m, move *moves)
{
    const pending_event nothing = {.kind = SENT};
    findings found;
    search(m, &nothing, first_due_timer(m), &found);
    m->polling = false;
    for (int i = 0; i < found.count; i++)
        moves[i] = found.moves[i];
    return found.count;
}

sling_status take_or_wait(model *m, const move *moves, int count)
{
    move free_to_go[MAX_LIST];
    int going = 0;
    sling_status status = SLING_OK;
    for (int i = 0; i < count; i++) {
        if (is_blocked(m, &moves[i]))
            status = make_wait(m, &moves[i]);
        else
            free_to_go[going++] = moves[i];
    }
    if (going)
        take(m, free_to_go, going);
    return status;
}

static void leave_store(model *m, const pending_event *l)
{
    for (int i = 0; i < m->store.count; i++)
        if (m->store.items[i].serial == l->serial)
            remove_event(&m->store, i);
}

sling_status offer(model *m, const pending_event *l)
{
    findings found;
    search(m, l, NULL, &found);
    if (found.handled)
        retry_watched_events(m);
    if (found.handled || found.count)
        return take_or_wait(m, found.moves, found.count);
    if (!found.deferred && l->kind != BUFFERED)
        return SLING_IGNORED;
    pending_event kept = *l;
    kept.kind = l->kind == BUFFERED ? BUFFERED : DEFERRED;
    kept.retry = m->hold_ended;
    REACH(m, DEFERRED, kept.kind == DEFERRED);
    return keep(m, kept);
}

/* For an event in the store. A retry that nothing handles is not a step. */
void offer_again(model *m, int index)
{
    findings found;
    m->store.items[index].retry = false;
    const pending_event l = m->store.items[index];
    search(m, &l, NULL, &found);
    if (!found.handled && !found.count) {
        REACH(m, DEFERRED_AGAIN, found.deferred && l.kind == DEFERRED);
        if (!found.deferred && l.kind == DEFERRED)
            leave_store(m, &l);
        return;
    }
    REACH(m, BUFFER_HANDLED, l.kind == BUFFERED);
    if (found.handled)
        leave_store(m, &l);
    if (count_step(m)) {
        leave_store(m, &l);
        if (found.handled)
            retry_watched_events(m);
        take_or_wait(m, found.moves, found.count);
    }
}
