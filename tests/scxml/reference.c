#include "reference.h"

#include <stdio.h>
#include <string.h>

typedef struct transition_set {
    const transition *items[MOST_NODES];
    size_t count;
} transition_set;

typedef struct entry_set {
    state_set states_to_enter;
    state_set states_for_default_entry;
    const block *default_history_content[MOST_NODES];
} entry_set;

/* Sets, queues and the tree. */

static state_set only(int state)
{
    return (state_set)1 << state;
}

static int has(state_set set, int state)
{
    return (set & only(state)) != 0;
}

/* Moves `*state` on to a member of the set, if there is one left. */
static int next_in(state_set set, int *state)
{
    while (set >> *state && !has(set, *state))
        ++*state;
    return has(set, *state);
}

static void add_transition(transition_set *set, const transition *t)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->items[i] == t)
            return;
    }
    set->items[set->count++] = t;
}

static waiting_event *enqueue(interpreter *in, event_queue *queue, const char *prefix,
                              const char *name)
{
    in->gave_up |= queue->count == MOST_WAITING;
    queue->count += queue->count < MOST_WAITING;
    waiting_event *added = &queue->events[queue->count - 1];
    snprintf(added->name, sizeof added->name, "%s%s", prefix, name);
    return added;
}

static waiting_event dequeue(event_queue *queue, size_t index)
{
    const waiting_event taken = queue->events[index];
    queue->count--;
    memmove(queue->events + index, queue->events + index + 1,
            (queue->count - index) * sizeof taken);
    return taken;
}

static const node *at(const interpreter *in, int state)
{
    return &in->chart->nodes[state];
}

static state_set descendants(const interpreter *in, int state)
{
    return only(at(in, state)->end) - only(state + 1);
}

static state_set children(const interpreter *in, int state, int histories)
{
    state_set found = 0;
    for (int child = state + 1; child < at(in, state)->end; child = at(in, child)->end)
        found |= is_history(at(in, child)) == histories ? only(child) : 0;
    return found;
}

static state_set get_child_states(const interpreter *in, int state)
{
    return children(in, state, 0);
}

static int is_atomic_state(const interpreter *in, int state)
{
    return !get_child_states(in, state);
}

static int is_compound_state(const interpreter *in, int state)
{
    return at(in, state)->kind == STATE && !is_atomic_state(in, state);
}

/* Executable content. */

static void record(interpreter *in, const char *before, const char *name, const char *after)
{
    append(&in->history, "%s%s%s%s", in->history.length ? " " : "", before, name, after);
}

static int condition_match(const interpreter *in, const condition *cond)
{
    if (cond->kind == NO_TEST)
        return 1;
    return has(cond->kind == TEST_IN ? in->configuration : in->guards, cond->subject) !=
           cond->is_negated;
}

static void cancel(interpreter *in, uint32_t send_id)
{
    for (size_t i = in->delayed.count; i-- > 0;) {
        if (in->delayed.events[i].send_id == send_id) {
            dequeue(&in->delayed, i);
            in->seen->cancelled_events++;
        }
    }
}

static void execute_content(interpreter *in, const block *content)
{
    for (const statement *s = content->statements; s < content->statements + content->count; s++) {
        if (!condition_match(in, &s->only_if))
            continue;
        if (s->does == LOG || s->does == CALL) {
            record(in, "", s->name, s->does == CALL ? "()" : "");
        } else if (s->does == CANCEL) {
            cancel(in, s->send_id);
        } else if (s->delay) {
            waiting_event *sent = enqueue(in, &in->delayed, "", s->name);
            sent->due = in->now + s->delay;
            sent->send_id = s->send_id;
        } else {
            enqueue(in, s->does == SEND ? &in->external_queue : &in->internal_queue, "", s->name);
        }
    }
}

/* Domains. */

static state_set get_effective_target_states(const interpreter *in, const transition *t)
{
    state_set targets = 0;
    for (size_t i = 0; i < t->target_count; i++) {
        const int s = t->targets[i];
        if (!is_history(at(in, s)))
            targets |= only(s);
        else if (in->history_value[s])
            targets |= in->history_value[s];
        else
            targets |= get_effective_target_states(in, &at(in, s)->initial);
    }
    return targets;
}

static int find_lcca(const interpreter *in, int head, state_set tail)
{
    int ancestor = at(in, head)->parent;
    while (ancestor > 0 && (!is_compound_state(in, ancestor) || tail & ~descendants(in, ancestor)))
        ancestor = at(in, ancestor)->parent;
    return ancestor > 0 ? ancestor : 0;
}

/* The one departure from the recommendation, which here would enter states that are still active:
 * those from the domain up to the parent of a history that is a target. */
static int widen_for_history(const interpreter *in, const transition *t, int domain)
{
    for (size_t i = 0; i < t->target_count; i++) {
        const node *target = at(in, t->targets[i]);
        if (is_history(target) && has(descendants(in, target->parent), domain)) {
            in->seen->departures++;
            domain = find_lcca(in, t->targets[i], 0);
        }
    }
    return domain;
}

static int get_transition_domain(const interpreter *in, const transition *t)
{
    const state_set tstates = get_effective_target_states(in, t);
    if (!tstates)
        return NO_NODE;
    if (t->is_internal && is_compound_state(in, t->source) &&
        !(tstates & ~descendants(in, t->source)))
        return widen_for_history(in, t, t->source);
    return widen_for_history(in, t, find_lcca(in, t->source, tstates));
}

static state_set compute_exit_set(const interpreter *in, const transition *t)
{
    return t->target_count ? in->configuration & descendants(in, get_transition_domain(in, t)) : 0;
}

/* Selecting. */

static int name_match(const transition *t, const char *name)
{
    for (size_t i = 0; i < t->descriptor_count; i++) {
        const char *descriptor = t->descriptors[i];
        size_t length = strlen(descriptor);
        length -= length && descriptor[length - 1] == '*';
        length -= length && descriptor[length - 1] == '.';
        if (!length ||
            (strncmp(descriptor, name, length) == 0 && (!name[length] || name[length] == '.')))
            return 1;
    }
    return 0;
}

static transition_set remove_conflicting_transitions(const interpreter *in,
                                                     const transition_set *enabled)
{
    transition_set filtered = {0};
    for (size_t i = 0; i < enabled->count; i++) {
        const transition *t1 = enabled->items[i];
        int t1_preempted = 0;
        transition_set remaining = {0};
        for (size_t j = 0; j < filtered.count && !t1_preempted; j++) {
            const transition *t2 = filtered.items[j];
            if (!(compute_exit_set(in, t1) & compute_exit_set(in, t2)))
                add_transition(&remaining, t2);
            else if (!has(descendants(in, t2->source), t1->source))
                t1_preempted = 1;
        }
        in->seen->preempted += (size_t)t1_preempted;
        if (!t1_preempted) {
            in->seen->displaced += filtered.count - remaining.count;
            filtered = remaining;
            add_transition(&filtered, t1);
        }
    }
    return filtered;
}

static const transition *first_enabled(const interpreter *in, int state, const char *event)
{
    for (int s = state; s != NO_NODE; s = at(in, s)->parent) {
        for (size_t i = 0; i < at(in, s)->transition_count; i++) {
            const transition *t = &at(in, s)->transitions[i];
            if ((event ? name_match(t, event) : !t->descriptor_count) &&
                condition_match(in, &t->cond))
                return t;
        }
    }
    return NULL;
}

/* Without an event, this is selectEventlessTransitions. */
static transition_set select_transitions(const interpreter *in, const char *event)
{
    transition_set enabled = {0};
    for (int state = 0; next_in(in->configuration, &state); state++) {
        const transition *t = is_atomic_state(in, state) ? first_enabled(in, state, event) : NULL;
        if (t)
            add_transition(&enabled, t);
    }
    return remove_conflicting_transitions(in, &enabled);
}

/* Exiting. */

static void exit_in_order(interpreter *in, state_set states)
{
    for (int s = in->chart->count; s-- > 0;) {
        if (!has(states, s))
            continue;
        record(in, "-", at(in, s)->id, "");
        for (size_t i = 0; i < COUNT(at(in, s)->onexit); i++)
            execute_content(in, &at(in, s)->onexit[i]);
        in->configuration &= ~only(s);
    }
}

static void record_history(interpreter *in, int h)
{
    const int s = at(in, h)->parent;
    in->history_value[h] = 0;
    for (int s0 = 0; next_in(in->configuration & descendants(in, s), &s0); s0++) {
        if (at(in, h)->kind == DEEP ? is_atomic_state(in, s0) : at(in, s0)->parent == s)
            in->history_value[h] |= only(s0);
    }
}

static void exit_states(interpreter *in, const transition_set *enabled)
{
    state_set states_to_exit = 0;
    for (size_t i = 0; i < enabled->count; i++)
        states_to_exit |= compute_exit_set(in, enabled->items[i]);
    for (int s = 0; next_in(states_to_exit, &s); s++) {
        for (int h = 0; next_in(children(in, s, 1), &h); h++)
            record_history(in, h);
    }
    exit_in_order(in, states_to_exit);
}

/* Entering. */

static void add_descendant_states_to_enter(const interpreter *in, int state, entry_set *entry);

static void add_missing_regions(const interpreter *in, int parallel, entry_set *entry)
{
    for (int child = 0; next_in(get_child_states(in, parallel), &child); child++) {
        if (!(entry->states_to_enter & descendants(in, child)))
            add_descendant_states_to_enter(in, child, entry);
    }
}

static void add_ancestor_states_to_enter(const interpreter *in, int state, int ancestor,
                                         entry_set *entry)
{
    for (int anc = at(in, state)->parent; anc != ancestor; anc = at(in, anc)->parent) {
        entry->states_to_enter |= only(anc);
        if (at(in, anc)->kind == PARALLEL)
            add_missing_regions(in, anc, entry);
    }
}

static state_set targets_of(const transition *t)
{
    state_set targets = 0;
    for (size_t i = 0; i < t->target_count; i++)
        targets |= only(t->targets[i]);
    return targets;
}

static void add_states_below(const interpreter *in, state_set states, int ancestor,
                             entry_set *entry)
{
    for (int s = 0; next_in(states, &s); s++)
        add_descendant_states_to_enter(in, s, entry);
    for (int s = 0; next_in(states, &s); s++)
        add_ancestor_states_to_enter(in, s, ancestor, entry);
}

static void add_descendant_states_to_enter(const interpreter *in, int state, entry_set *entry)
{
    const node *self = at(in, state);
    if (is_history(self) && in->history_value[state]) {
        in->seen->recalled_histories++;
        add_states_below(in, in->history_value[state], self->parent, entry);
    } else if (is_history(self)) {
        entry->default_history_content[self->parent] = &self->initial.content;
        add_states_below(in, targets_of(&self->initial), self->parent, entry);
    } else {
        entry->states_to_enter |= only(state);
        if (is_compound_state(in, state)) {
            entry->states_for_default_entry |= only(state);
            add_states_below(in, targets_of(&self->initial), state, entry);
        } else if (self->kind == PARALLEL) {
            add_missing_regions(in, state, entry);
        }
    }
}

static entry_set compute_entry_set(const interpreter *in, const transition_set *transitions)
{
    entry_set entry = {0};
    for (size_t i = 0; i < transitions->count; i++) {
        const transition *t = transitions->items[i];
        for (int s = 0; next_in(targets_of(t), &s); s++)
            add_descendant_states_to_enter(in, s, &entry);
        const int ancestor = get_transition_domain(in, t);
        for (int s = 0; next_in(get_effective_target_states(in, t), &s); s++)
            add_ancestor_states_to_enter(in, s, ancestor, &entry);
    }
    return entry;
}

static int is_in_final_state(const interpreter *in, int s)
{
    int some_is_final = 0;
    int every_is_done = 1;
    for (int child = 0; next_in(get_child_states(in, s), &child); child++) {
        some_is_final |= at(in, child)->kind == FINAL && has(in->configuration, child);
        every_is_done &= is_in_final_state(in, child);
    }
    return at(in, s)->kind == PARALLEL ? every_is_done : some_is_final;
}

static void reach_final_state(interpreter *in, int s)
{
    const node *parent = at(in, at(in, s)->parent);
    if (parent->kind == SCXML) {
        in->running = 0;
        return;
    }
    enqueue(in, &in->internal_queue, "done.state.", parent->id);
    if (at(in, parent->parent)->kind == PARALLEL && is_in_final_state(in, parent->parent)) {
        enqueue(in, &in->internal_queue, "done.state.", at(in, parent->parent)->id);
        in->seen->parallels_done++;
    }
}

static void enter_states(interpreter *in, const transition_set *enabled)
{
    const entry_set entry = compute_entry_set(in, enabled);
    for (int s = 0; next_in(entry.states_to_enter, &s); s++) {
        const node *self = at(in, s);
        in->configuration |= only(s);
        record(in, "+", self->id, "");
        for (size_t i = 0; i < COUNT(self->onentry); i++)
            execute_content(in, &self->onentry[i]);
        if (has(entry.states_for_default_entry, s))
            execute_content(in, &self->initial.content);
        if (entry.default_history_content[s]) {
            execute_content(in, entry.default_history_content[s]);
            in->seen->default_history_contents++;
        }
        if (self->kind == FINAL)
            reach_final_state(in, s);
    }
}

/* The loop. */

static void microstep(interpreter *in, const transition_set *enabled)
{
    in->seen->microsteps++;
    in->seen->joint_microsteps += enabled->count > 1;
    exit_states(in, enabled);
    for (size_t i = 0; i < enabled->count; i++)
        execute_content(in, &enabled->items[i]->content);
    enter_states(in, enabled);
}

static void finish_macrostep(interpreter *in)
{
    while (in->running && !in->gave_up) {
        in->gave_up = ++in->turns == MOST_TURNS;
        transition_set enabled = select_transitions(in, NULL);
        if (!enabled.count && !in->internal_queue.count)
            return;
        if (!enabled.count) {
            const waiting_event event = dequeue(&in->internal_queue, 0);
            enabled = select_transitions(in, event.name);
        }
        if (enabled.count)
            microstep(in, &enabled);
    }
}

static void take_external_event(interpreter *in, const char *name)
{
    const transition_set enabled = select_transitions(in, name);
    if (enabled.count)
        microstep(in, &enabled);
}

static void main_event_loop(interpreter *in)
{
    finish_macrostep(in);
    while (in->running && !in->gave_up && in->external_queue.count) {
        const waiting_event event = dequeue(&in->external_queue, 0);
        take_external_event(in, event.name);
        finish_macrostep(in);
    }
    if (!in->running) {
        exit_in_order(in, in->configuration); /* exitInterpreter */
        in->seen->finishes++;
    }
}

void interpret(interpreter *in)
{
    const transition_set initial = {{&at(in, 0)->initial}, 1};
    in->running = 1;
    enter_states(in, &initial);
    main_event_loop(in);
}

void interpret_event(interpreter *in, const char *name)
{
    in->turns = 0;
    take_external_event(in, name);
    main_event_loop(in);
}

/* The place of the first delayed event that is due, if the interpreter can take one. */
static int find_due(const interpreter *in, size_t *place)
{
    *place = 0;
    while (*place < in->delayed.count && in->delayed.events[*place].due > in->now)
        ++*place;
    return *place < in->delayed.count && in->running && !in->gave_up;
}

/* The recommendation leaves clocks to the platform, and has no guards that change while it waits.
 * Here, a deadline first lets such a change take effect. Then the events that are due arrive in
 * the order sent, each once the interpreter is idle. */
void interpret_time(interpreter *in, uint32_t milliseconds)
{
    for (size_t place = 0; milliseconds; milliseconds--) {
        in->now++;
        in->turns = 0;
        if (find_due(in, &place))
            main_event_loop(in);
        while (find_due(in, &place)) {
            const waiting_event event = dequeue(&in->delayed, place);
            in->seen->delayed_events++;
            take_external_event(in, event.name);
            main_event_loop(in);
        }
    }
}
