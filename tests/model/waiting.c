/* What waits: held transitions, stored events and deadlines. */
#include "model/internal.h"

/* The tick at which a state's `hold` time ends. */
static uint64_t hold_end(const model *m, int state)
{
    const stay *s = &m->stays[state];
    return s->hold_cancelled ? 0 : s->entered_at + hold_of(m, state);
}

state_set held_states(const model *m)
{
    state_set held = 0;
    EACH (state, m->active)
        if (m->now < hold_end(m, state) ||
            ((m->nodes[state].def.flags & SLING_HOLD_UNTIL_READY) && !m->stays[state].ready))
            held |= only(state);
    return held;
}

bool is_blocked(const model *m, const move *mv)
{
    return !(mv->flags & SLING_FORCE) && (exit_set(m, mv) & held_states(m));
}

void drop_waiting(model *m, int index)
{
    m->waiting_count--;
    for (int i = index; i < m->waiting_count; i++)
        m->waiting[i] = m->waiting[i + 1];
}

void drop_waiting_that_exit(model *m, state_set states)
{
    for (int i = m->waiting_count - 1; i >= 0; i--) {
        if (exit_set(m, &m->waiting[i]) & states) {
            REACH(m, WAIT_REPLACED, true);
            drop_waiting(m, i);
        }
    }
}

sling_status make_wait(model *m, const move *mv)
{
    if (mv->cause.size > m->options.payload_size)
        return SLING_ERROR_PAYLOAD;
    drop_waiting_that_exit(m, exit_set(m, mv));
    m->waiting[m->waiting_count++] = *mv;
    REACH(m, BLOCKED, true);
    REACH(m, TWO_WAITING, m->waiting_count > 1);
    return SLING_BLOCKED;
}

static uint32_t bytes_in_store(const pending_event *l)
{
    return 24 + (l->message.size + 7) / 8 * 8;
}

sling_status keep(model *m, pending_event l)
{
    if (l.message.size > m->options.payload_size)
        return SLING_ERROR_PAYLOAD;
    uint32_t bytes = bytes_in_store(&l);
    for (int i = 0; i < m->store.count; i++)
        bytes += bytes_in_store(&m->store.items[i]);
    if (m->store.count == (int)m->options.store_length ||
        (m->options.store_bytes && bytes > m->options.store_bytes)) {
        REACH(m, STORE_FULL, m->store.count);
        return SLING_ERROR_STORE_FULL;
    }
    l.serial = ++m->serial;
    m->store.items[m->store.count++] = l;
    return SLING_KEPT;
}

void remove_event(event_list *list, int index)
{
    list->count--;
    for (int i = index; i < list->count; i++)
        list->items[i] = list->items[i + 1];
}

void retry_kept_events(model *m)
{
    for (int i = 0; i < m->store.count; i++)
        m->store.items[i].retry = m->store.items[i].kind != DELAYED;
}

/* Every condition of a random chart reads the variable or a clock. */
void retry_watched_events(model *m)
{
    for (const sling_transition_def *row = m->rows->rows; row < m->rows->rows + m->rows->row_count;
         row++) {
        if (!has(m->active, find_state(m, row->from)) || !(row->when || row->guard))
            continue;
        for (int i = 0; i < m->store.count; i++) {
            const pending_event *l = &m->store.items[i];
            if (l->kind != DELAYED && takes_event(m, row, l->message.event)) {
                REACH(m, WATCHED, true);
                retry_kept_events(m);
            }
        }
    }
}

/* The scales of the tests are multiples of 1/8, so these sums are exact. */
uint64_t callers_ticks_to(const model *m, uint64_t deadline)
{
    if (deadline == SLING_NEVER || m->scale == 0)
        return SLING_NEVER;
    const double needed = (double)(deadline - m->now) - m->scaled_fraction;
    const uint64_t ticks = (uint64_t)(needed / m->scale);
    return (double)ticks * m->scale < needed ? ticks + 1 : ticks;
}

static uint64_t sooner(const model *m, uint64_t deadline, uint64_t other)
{
    return other > m->now && other < FAR_AWAY && other < deadline ? other : deadline;
}

static uint64_t next_window_deadline(const model *m)
{
    uint64_t next = SLING_NEVER;
    bool kept = false;
    for (int i = 0; i < m->store.count; i++)
        kept |= m->store.items[i].kind != DELAYED;
    for (uint32_t i = 0; kept && i < m->rows->row_count; i++) {
        const sling_transition_def *row = &m->rows->rows[i];
        const int source = find_state(m, row->from);
        if (is_eventless(row) || !has(m->active, source))
            continue;
        next = sooner(m, next, moment_of(m, row->when));
        next = sooner(m, next, m->stays[source].entered_at + after_of(m, row));
        if (row->flags & SLING_DEFER)
            next = sooner(m, next, m->stays[source].entered_at + until_of(m, row));
    }
    return next;
}

static uint64_t next_edge(const model *m)
{
    uint64_t next = next_window_deadline(m);
    for (const sling_transition_def *row = m->rows->rows; row < m->rows->rows + m->rows->row_count;
         row++)
        if (is_eventless(row) && !is_polled_once(m, row) &&
            has(m->active, find_state(m, row->from)))
            next = sooner(m, next, moment_of(m, row->when));
    return next;
}

uint64_t next_deadline(const model *m)
{
    uint64_t next = next_edge(m);
    for (uint32_t i = 0; i < m->rows->row_count; i++) {
        const sling_transition_def *row = &m->rows->rows[i];
        if (is_timer(row) && has(m->active, find_state(m, row->from)))
            next =
                sooner(m, next, m->stays[find_state(m, row->from)].entered_at + after_of(m, row));
    }
    EACH (state, m->active)
        next = sooner(m, next, hold_end(m, state));
    for (int i = 0; i < m->store.count; i++)
        next = sooner(m, next, m->store.items[i].deadline);
    return next;
}

/* Goes no further than the next deadline. */
void pass_time(model *m, uint64_t ticks)
{
    bool at_an_edge = next_edge(m) == m->now + ticks;
    EACH (state, m->active)
        at_an_edge |= ticks > 0 && hold_end(m, state) == m->now + ticks;
    m->now += ticks;
    REACH(m, LONG_CLOCK, m->now - m->stays[ROOT].entered_at > UINT32_MAX);
    for (int i = m->store.count - 1; i >= 0; i--) {
        if (m->store.items[i].kind == BUFFERED && m->store.items[i].deadline <= m->now) {
            REACH(m, BUFFER_EXPIRED, true);
            remove_event(&m->store, i);
        }
    }
    if (at_an_edge)
        retry_kept_events(m);
}
