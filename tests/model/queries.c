/* The model's answers to the queries. */
#include "model/internal.h"

static void list_states(const model *m, state_set states, id_list *list)
{
    list->count = 0;
    EACH (state, states & ~only(ROOT))
        list->ids[list->count++] = m->nodes[state].def.id;
}

static uint64_t time_until(const model *m, int state, uint64_t age)
{
    const uint64_t lived = m->now - m->stays[state].entered_at;
    if (age == FAR_AWAY)
        return SLING_NEVER;
    return age > lived ? age - lived : 0;
}

static uint64_t timer_left(const model *m, int state)
{
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < m->rows->row_count; i++) {
        const sling_transition_def *row = &m->rows->rows[i];
        if (row->from != m->nodes[state].def.id || !is_timer(row) || m->fired[i])
            continue;
        const uint64_t until = until_of(m, row);
        if (until && until != FAR_AWAY &&
            (time_until(m, state, until) == 0 || after_of(m, row) >= until))
            continue;
        least = after_of(m, row) < least ? after_of(m, row) : least;
    }
    return least == UINT64_MAX ? 0 : time_until(m, state, least);
}

static uint64_t delay_left(const model *m)
{
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < m->store.count; i++)
        if (m->store.items[i].kind == DELAYED && m->store.items[i].deadline < least)
            least = m->store.items[i].deadline;
    return least == UINT64_MAX || least < m->now ? 0 : least - m->now;
}

static sling_state_id previous_in(const model *m, int state)
{
    while (state != ROOT && (!is_parallel(m, m->nodes[state].parent) || is_history(m, state)))
        state = m->nodes[state].parent;
    if (state == ROOT)
        return m->previous;
    return m->previous_in[state];
}

void observe(const sling_machine *machine, sling_state_id id, view *seen)
{
    const model *m = (const model *)machine;
    const int state = find_state(m, id);
    const uint64_t deadline = next_deadline(m);
    seen->current = m->nodes[current_state(m)].def.id;
    seen->previous = m->previous;
    seen->finished = m->finished;
    seen->is_in = has(m->active, state);
    seen->is_held = (held_states(m) & (only(state) | m->nodes[state].below)) != 0;
    seen->time_in = seen->is_in && id ? m->now - m->stays[state].entered_at : 0;
    seen->next_deadline = callers_ticks_to(m, deadline);
    seen->timer_left = seen->is_in ? timer_left(m, state) : 0;
    seen->hold_left = seen->is_in && !m->stays[state].hold_cancelled
                          ? time_until(m, state, hold_of(m, state))
                          : 0;
    seen->previous_in = previous_in(m, state);
    seen->delay_left = delay_left(m);
    seen->time_scale = (float)m->scale;
    list_states(m, m->active, &seen->active_states);
    list_states(m, active_leaves(m), &seen->active_leaves);
    seen->waiting.count = (size_t)m->waiting_count;
    for (int i = 0; i < m->waiting_count; i++)
        seen->waiting.ids[i] = m->waiting[i].target;
    seen->kept_events.count = (size_t)m->store.count;
    for (int i = 0; i < m->store.count; i++)
        seen->kept_events.ids[i] = m->store.items[i].message.event;
}
