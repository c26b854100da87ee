/* The model's view of a chart: the tree of states, and which rows take which events. */
#include "model/internal.h"

#include <stdlib.h>
#include <string.h>

/* The first state added under `parent` that has no node yet. */
static const sling_state_def *next_child(const model *m, int parent)
{
    for (uint32_t i = 0; i < m->rows->state_count; i++) {
        const sling_state_def *def = &m->rows->states[i];
        if (def->parent == m->nodes[parent].def.id && find_state(m, def->id) == NONE)
            return def;
    }
    return NULL;
}

static void add_nodes(model *m)
{
    m->nodes[ROOT].parent = NONE;
    m->nodes[ROOT].def.initial = m->rows->initial[0];
    m->nodes[ROOT].def.also_initial = m->rows->initial + 1;
    m->node_count = 1;
    for (int parent = ROOT; parent != NONE;) {
        const sling_state_def *def = next_child(m, parent);
        if (!def) {
            parent = m->nodes[parent].parent;
            continue;
        }
        const int state = m->node_count++;
        m->nodes[state] =
            (node){.def = *def, .parent = parent, .above = m->nodes[parent].above | only(parent)};
        if (!is_history(m, state))
            m->nodes[parent].children |= only(state);
        EACH (ancestor, m->nodes[state].above)
            m->nodes[ancestor].below |= only(state);
        parent = state;
    }
}

sling_machine *model_new(const random_chart *rows, void *user, unsigned long *reached)
{
    model *m = calloc(1, sizeof *m);
    if (!m || rows->state_count > MODEL_MAX_STATES)
        abort();
    m->rows = rows;
    m->user = user;
    m->reached = reached;
    m->scale = 1;
    m->options = rows->options;
    if (!m->options.queue_length)
        m->options.queue_length = 64;
    if (!m->options.payload_size)
        m->options.payload_size = 64;
    bool defers = false;
    for (uint32_t i = 0; i < rows->row_count; i++)
        defers |= (rows->rows[i].flags & SLING_DEFER) != 0;
    if (!m->options.store_length && defers) {
        m->options.store_length = 8;
    } else if (!m->options.store_length && !(m->options.flags & SLING_NO_STORE)) {
        m->options.store_length = 4;
        m->options.store_bytes = 96;
    }
    add_nodes(m);
    return (sling_machine *)m;
}

int find_state(const model *m, sling_state_id id)
{
    for (int state = 0; state < m->node_count; state++)
        if (m->nodes[state].def.id == id)
            return state;
    return NONE;
}

state_set find_states(const model *m, sling_state_id first, const sling_state_id *more)
{
    state_set found = first ? only(find_state(m, first)) : 0;
    for (; more && *more; more++)
        found |= only(find_state(m, *more));
    return found;
}

bool is_parallel(const model *m, int state)
{
    return m->nodes[state].def.kind == SLING_PARALLEL;
}

bool is_history(const model *m, int state)
{
    const uint32_t kind = m->nodes[state].def.kind;
    return kind == SLING_HISTORY || kind == SLING_DEEP_HISTORY;
}

bool has_option(const model *m, uint32_t flag)
{
    return (m->options.flags & flag) != 0;
}

/* A history state stands for all that lies below its parent. */
bool can_start_together(const model *m, int a, int b)
{
    if (a == b || has(m->nodes[a].below, b) || has(m->nodes[b].below, a))
        return true;
    int common = ROOT;
    EACH (state, m->nodes[a].above & m->nodes[b].above)
        common = state;
    return is_parallel(m, common) && !(is_history(m, a) && m->nodes[a].parent == common) &&
           !(is_history(m, b) && m->nodes[b].parent == common);
}

/* During a transition, the deepest states that are active so far. */
state_set active_leaves(const model *m)
{
    state_set leaves = 0;
    EACH (state, m->active)
        if (!(m->nodes[state].children & m->active))
            leaves |= only(state);
    return leaves;
}

int current_state(const model *m)
{
    return m->active ? next_in(active_leaves(m), 0) : ROOT;
}

static sling_event_id family_of(const random_chart *rows, sling_event_id id)
{
    const sling_event_def *end = rows->events + rows->event_count;
    const sling_event_def *event = rows->events;
    while (event < end && event->id != id)
        event++;
    if (event == end)
        return 0;
    const char *dot = event->name ? strrchr(event->name, '.') : NULL;
    if (event->family || !dot)
        return event->family;
    const size_t length = (size_t)(dot - event->name);
    for (const sling_event_def *other = rows->events; other < end; other++)
        if (other->name && strlen(other->name) == length &&
            strncmp(other->name, event->name, length) == 0)
            return other->id;
    return 0;
}

bool takes_event(const model *m, const sling_transition_def *row, sling_event_id event)
{
    for (; event; event = family_of(m->rows, event))
        if (row->on == event || (row->flags & SLING_ANY_EVENT))
            return true;
    return false;
}

bool is_eventless(const sling_transition_def *row)
{
    return !row->on && !(row->flags & SLING_ANY_EVENT);
}

bool is_timer(const sling_transition_def *row)
{
    return is_eventless(row) && (row->after || row->after_expr);
}
