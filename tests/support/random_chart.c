#include "support/random_chart.h"

#include "support/choices.h"
#include "support/random_user.h"

#include <stdio.h>
#include <stdlib.h>

enum { NODES = RANDOM_MAX_STATES + 1, LONGEST_TIME = 12 };

/* States are grown as numbered nodes, each after its parent; node 0 is the root. */
typedef struct generator {
    random_chart *chart;
    test_choices choices;
    uint32_t node_count;
    uint32_t region_count; /* of node 1, or 0 */
    uint32_t parent[NODES];
    uint32_t kind[NODES];
    uint32_t depth[NODES];
    uint32_t children[NODES]; /* history aside */
    sling_state_id id[NODES];
} generator;

static int uses(generator *g, uint32_t feature, uint32_t percent)
{
    return (g->chart->features & feature) && chance(&g->choices, percent);
}

static int is_history(const generator *g, uint32_t node)
{
    return g->kind[node] == SLING_HISTORY || g->kind[node] == SLING_DEEP_HISTORY;
}

static int is_below(const generator *g, uint32_t node, uint32_t ancestor)
{
    while (node > ancestor) {
        node = g->parent[node];
        if (node == ancestor)
            return 1;
    }
    return 0;
}

static int is_child(const generator *g, uint32_t node, uint32_t parent)
{
    return g->parent[node] == parent && !is_history(g, node);
}

static int is_within(const generator *g, uint32_t node, uint32_t top)
{
    return node == top || is_below(g, node, top);
}

static int is_parallel_within(const generator *g, uint32_t node, uint32_t top)
{
    return g->kind[node] == SLING_PARALLEL && is_within(g, node, top);
}

static int can_be_parent(const generator *g, uint32_t node, uint32_t top)
{
    return g->kind[node] <= SLING_PARALLEL && g->depth[node] < SLING_MAX_DEPTH &&
           is_within(g, node, top);
}

/* A history state's default is neither itself nor another history of the same parent. */
static int can_be_default(const generator *g, uint32_t node, uint32_t parent)
{
    return is_below(g, node, parent) && !(is_history(g, node) && g->parent[node] == parent);
}

/* One of the nodes that stand in this relation to `other`, or 0. */
static uint32_t pick(generator *g, int (*related)(const generator *, uint32_t, uint32_t),
                     uint32_t other)
{
    uint32_t fitting[NODES];
    uint32_t count = 0;
    for (uint32_t node = 1; node < g->node_count; node++)
        if (related(g, node, other))
            fitting[count++] = node;
    return count ? fitting[choose_below(&g->choices, count)] : 0;
}

static uint32_t pick_kind(generator *g, uint32_t parent)
{
    if (parent != 0 && g->children[parent] > 0 && uses(g, WITH_HISTORY, 25))
        return chance(&g->choices, 50) ? SLING_HISTORY : SLING_DEEP_HISTORY;
    if (g->kind[parent] != SLING_PARALLEL && g->children[parent] > 0 &&
        uses(g, WITH_FINALS, parent ? 40 : 10))
        return SLING_FINAL;
    return uses(g, WITH_REGIONS, g->kind[parent] == SLING_PARALLEL ? 10 : 30) ? SLING_PARALLEL
                                                                              : SLING_PLAIN;
}

/* Prefers parents that lack a second child, for trees with more than chains in them. */
static uint32_t pick_parent(generator *g, uint32_t depth_percent)
{
    const uint32_t last = g->node_count - 1;
    if (chance(&g->choices, depth_percent) && can_be_parent(g, last, 0))
        return last;
    if (g->children[g->parent[last]] < 2 && chance(&g->choices, 70))
        return g->parent[last];
    return chance(&g->choices, 15) ? 0 : pick(g, can_be_parent, 0);
}

/* With many regions, node 1 is their parent. They come next, and then the states within them. */
static void place_node(generator *g, uint32_t node, uint32_t depth_percent)
{
    const uint32_t regions = g->region_count;
    if (regions == 0 || node + 5 > g->chart->state_count) {
        g->parent[node] = pick_parent(g, depth_percent);
        g->kind[node] = pick_kind(g, g->parent[node]);
    } else if (node <= regions + 1) {
        g->parent[node] = node == 1 ? 0 : 1;
        g->kind[node] = node == 1 ? SLING_PARALLEL : SLING_PLAIN;
    } else {
        g->parent[node] = 2 + node / 2 * 7 % regions;
    }
}

static void grow_tree(generator *g)
{
    const uint32_t depth_percent = chance(&g->choices, 5) ? 90 : choose_below(&g->choices, 40);
    if (g->chart->features & WITH_MANY_REGIONS)
        g->region_count = 17 + choose_below(&g->choices, 24);
    for (g->node_count = 1; g->node_count <= g->chart->state_count; g->node_count++) {
        const uint32_t node = g->node_count;
        place_node(g, node, depth_percent);
        const uint32_t parent = g->parent[node];
        g->depth[node] = g->depth[parent] + 1;
        g->children[parent] += !is_history(g, node);
    }
    for (uint32_t node = 1; node < g->node_count; node++)
        if (g->kind[node] == SLING_PARALLEL && g->children[node] == 0)
            g->kind[node] = SLING_PLAIN;
}

/* An odd factor keeps ids apart, and away from 0. */
static uint32_t pick_id_factor(generator *g)
{
    const uint32_t factors[] = {3, 257, 65537, UINT32_MAX,
                                choose_below(&g->choices, UINT32_MAX) | 1};
    return uses(g, WITH_SPARSE_IDS, 80) ? factors[choose_below(&g->choices, 5)] : 1;
}

static sling_event_id pick_event(generator *g)
{
    return g->chart->events[choose_below(&g->choices, g->chart->event_count)].id;
}

static uint32_t pick_time(generator *g)
{
    return (1 + choose_below(&g->choices, LONGEST_TIME)) * g->chart->time_unit;
}

/* Replaces `targets` by states in different regions within `top`, if it has any. */
static void spread_targets(generator *g, uint32_t top, sling_state_id *targets)
{
    const uint32_t parallel = pick(g, is_parallel_within, top);
    uint32_t count = 0;
    for (uint32_t node = g->node_count - 1; parallel && node > parallel; node--)
        if (is_child(g, node, parallel) && count < RANDOM_MAX_TARGETS && chance(&g->choices, 85))
            targets[count++] = g->id[pick(g, is_within, node)];
    if (count > 1 && chance(&g->choices, 50)) {
        const sling_state_id first = targets[0];
        targets[0] = targets[count - 1];
        targets[count - 1] = first;
    }
}

static void make_events(generator *g)
{
    random_chart *chart = g->chart;
    const uint32_t factor = pick_id_factor(g);
    chart->event_count = 2 + choose_below(&g->choices, RANDOM_MAX_EVENTS - 1);
    for (uint32_t i = 0; i < chart->event_count; i++) {
        sling_event_def *event = &chart->events[i];
        char name[sizeof chart->event_names[i]] = "";
        event->id = (i + 1) * factor;
        if (i > 0 && uses(g, WITH_FAMILIES, 40)) {
            const sling_event_def *family = &chart->events[choose_below(&g->choices, i)];
            if (family->name && chance(&g->choices, 50))
                (void)snprintf(name, sizeof name, "%s.", family->name);
            else
                event->family = family->id;
        }
        if (name[0] || chance(&g->choices, 70)) {
            (void)snprintf(chart->event_names[i], sizeof name, "%.28se%c", name, (char)('1' + i));
            event->name = chart->event_names[i];
        }
    }
}

static void choose_initial(generator *g, uint32_t node, sling_state_id *targets)
{
    const uint32_t top = is_history(g, node) ? g->parent[node] : node;
    if (g->kind[node] == SLING_PARALLEL || chance(&g->choices, 40))
        return;
    if (!uses(g, WITH_INITIALS, 60))
        targets[0] = g->id[pick(g, is_child, top)];
    else
        targets[0] = g->id[pick(g, is_history(g, node) ? can_be_default : is_below, top)];
    if (uses(g, WITH_INITIALS, 30))
        spread_targets(g, top, targets);
}

static void choose_callbacks(generator *g, sling_state_def *state, uint32_t percent)
{
    const int always = (g->chart->features & WITH_EVERY_CALLBACK) != 0;
    state->enter = chance(&g->choices, percent) || always ? random_user_enter : NULL;
    state->exit = chance(&g->choices, percent) || always ? random_user_exit : NULL;
    state->update[0] = chance(&g->choices, percent) ? random_user_update : NULL;
    state->update[RANDOM_LAST_PHASE] = chance(&g->choices, 25) ? random_user_late_update : NULL;
    state->batch[0] = uses(g, WITH_BATCHES, 50) ? random_user_batch : NULL;
    state->batch[RANDOM_LAST_PHASE] = uses(g, WITH_BATCHES, 20) ? random_user_batch : NULL;
    state->on_event =
        state->kind != SLING_FINAL && uses(g, WITH_HANDLERS, 20) ? random_user_handler : NULL;
}

static void make_state(generator *g, uint32_t node, uint32_t place, uint32_t callback_percent)
{
    random_chart *chart = g->chart;
    sling_state_def *state = &chart->states[place];
    sling_state_id *targets = chart->state_targets[place];
    state->id = g->id[node];
    state->parent = g->id[g->parent[node]];
    state->kind = g->kind[node];
    state->data = &state->id;
    if (chance(&g->choices, 70)) {
        (void)snprintf(chart->state_names[place], sizeof chart->state_names[0], "s%u", node);
        state->name = chart->state_names[place];
    }
    choose_initial(g, node, targets);
    state->initial = targets[0];
    state->also_initial = targets[1] ? targets + 1 : NULL;
    if ((is_history(g, node) || (g->children[node] && state->kind == SLING_PLAIN)) &&
        uses(g, WITH_INITIALS, 40))
        state->initial_action = random_user_initial_action;
    if (is_history(g, node))
        return;
    choose_callbacks(g, state, callback_percent);
    if (g->children[node] && uses(g, WITH_FINALS, 70))
        state->done = pick_event(g);
    if (state->kind != SLING_FINAL) {
        state->hold = uses(g, WITH_HOLDS, 20) ? pick_time(g) : 0;
        state->flags = uses(g, WITH_HOLDS, 10) ? SLING_HOLD_UNTIL_READY : 0;
    }
}

static void make_states(generator *g)
{
    const uint32_t factor = pick_id_factor(g);
    const uint32_t callback_percent = chance(&g->choices, 30) ? 35 : 85;
    const int shuffled = chance(&g->choices, 70);
    uint32_t order[NODES] = {0};
    for (uint32_t node = 1; node < g->node_count; node++) {
        const uint32_t place = shuffled ? choose_below(&g->choices, node) : node - 1;
        g->id[node] = node * factor;
        order[node - 1] = order[place];
        order[place] = node;
    }
    for (uint32_t place = 0; place < g->chart->state_count; place++)
        make_state(g, order[place], place, callback_percent);
    choose_initial(g, 0, g->chart->initial);
}

static void choose_trigger(generator *g, sling_transition_def *row)
{
    if (uses(g, WITH_TIMERS, 20)) {
        row->after = pick_time(g);
    } else if (uses(g, WITH_EVENTLESS, 15)) {
        if (chance(&g->choices, 10))
            row->flags = SLING_ALWAYS;
        else
            row->guard = random_user_guard;
    } else {
        if (uses(g, WITH_FAMILIES, 6))
            row->flags = SLING_ANY_EVENT;
        else
            row->on = pick_event(g);
        row->after = uses(g, WITH_WINDOWS, 25) ? pick_time(g) : 0;
    }
    row->until = uses(g, WITH_WINDOWS, 20) ? row->after + pick_time(g) : 0;
    if (!(row->flags & SLING_ALWAYS) && uses(g, WITH_GUARDS, 35))
        row->guard = random_user_guard;
}

static void choose_targets(generator *g, uint32_t source, sling_transition_def *row,
                           sling_state_id *targets)
{
    const int inward = source == 0 || (g->children[source] && chance(&g->choices, 40));
    const uint32_t parent = inward ? source : g->parent[source];
    if (chance(&g->choices, 35)) {
        const uint32_t child = pick(g, is_child, parent);
        targets[0] = g->id[child];
        if (child != source && g->kind[parent] != SLING_PARALLEL && uses(g, WITH_FLAGS, 40)) {
            row->flags |= SLING_SKIP_EXIT | (inward && chance(&g->choices, 25) ? SLING_REENTER : 0);
            return;
        }
    } else {
        const uint32_t top = inward || chance(&g->choices, 40) ? parent : 0;
        targets[0] = g->id[pick(g, is_below, top)];
        if (uses(g, WITH_REGIONS, 25))
            spread_targets(g, top, targets);
    }
    if (inward && uses(g, WITH_FLAGS, 50))
        row->flags |= (uint32_t)SLING_REENTER << choose_below(&g->choices, 3);
}

static void make_row(generator *g, uint32_t number)
{
    sling_transition_def *row = &g->chart->rows[number];
    sling_state_id *targets = g->chart->row_targets[number];
    const uint32_t root_percent = g->chart->features & WITH_MANY_ROOT_ROWS ? 50 : 7;
    const uint32_t source = chance(&g->choices, root_percent) ? 0 : pick(g, can_be_parent, 0);
    g->chart->row_numbers[number] = number;
    row->data = &g->chart->row_numbers[number];
    row->from = g->id[source];
    choose_trigger(g, row);
    const int has_event = row->on || (row->flags & SLING_ANY_EVENT);
    if (has_event && uses(g, WITH_STORE, 15)) {
        row->flags |= SLING_DEFER;
        return;
    }
    if (!chance(&g->choices, has_event || row->after ? 12 : 3)) {
        choose_targets(g, source, row, targets);
        row->flags |= uses(g, WITH_FLAGS, 12) ? SLING_FORCE : 0;
    }
    row->to = targets[0];
    row->also_to = targets[1] ? targets + 1 : NULL;
    row->action = chance(&g->choices, 50) || (!row->to && !has_event) ? random_user_action : NULL;
}

static void choose_options(generator *g)
{
    sling_options *options = &g->chart->options;
    options->size = sizeof *options;
    options->chain_limit = 4 + choose_below(&g->choices, 20); /* random charts often loop */
    options->queue_length = uses(g, WITH_TIGHT_LIMITS, 60) ? 1 + choose_below(&g->choices, 3) : 0;
    options->payload_size = uses(g, WITH_TIGHT_LIMITS, 60) ? 1 + choose_below(&g->choices, 16) : 0;
    if (g->chart->features & WITH_STORE)
        options->store_length =
            uses(g, WITH_TIGHT_LIMITS, 60) ? 2 * choose_below(&g->choices, 2) : RANDOM_MAX_STORE;
    /* The long unit takes clocks past 32 bits within a few advances. */
    g->chart->time_unit = chance(&g->choices, 15) ? UINT32_MAX / (2 * LONGEST_TIME + 1) : 1;
}

static void add_options(generator *g)
{
    random_chart *chart = g->chart;
    chart->options.flags = choose_below(&g->choices, 2 * SLING_NO_STORE) &
                           (SLING_POLL_ONCE | SLING_TIME_SCALES | SLING_NO_STORE);
    for (uint32_t i = 0; i < chart->row_count; i++)
        chart->rows[i].flags |= chance(&g->choices, 25) ? SLING_FIRST : 0;
    for (sling_state_def *state = chart->states; state < chart->states + chart->state_count;
         state++)
        if (state->kind >= SLING_HISTORY && chance(&g->choices, 70))
            state->flags = SLING_RESUME;
}

uint32_t random_features(uint64_t seed, uint32_t allowed)
{
    const uint32_t half = (uint32_t)mix(1, seed);
    const uint32_t other_half = (uint32_t)mix(2, seed);
    const uint32_t choices[] = {half & other_half, half, half | other_half, allowed};
    return allowed & choices[mix(3, seed) % 4];
}

random_chart *random_chart_new(uint64_t seed, uint32_t features, uint32_t state_count)
{
    random_chart *chart = calloc(1, sizeof *chart);
    if (!chart)
        abort();
    generator g = {.chart = chart, .choices = choices_seeded(seed)};
    chart->features = features;
    const uint32_t most_states = chance(&g.choices, 20) ? 39 : 14;
    chart->state_count = state_count ? state_count : 2 + choose_below(&g.choices, most_states);
    chart->row_count = chart->state_count + choose_below(&g.choices, 2 * chart->state_count + 4);
    choose_options(&g);
    grow_tree(&g);
    make_events(&g);
    make_states(&g);
    for (uint32_t number = 0; number < chart->row_count; number++)
        make_row(&g, number);
    if (features & WITH_OPTIONS)
        add_options(&g);
    if (features & WITH_EXPRESSIONS)
        random_chart_add_expressions(chart, seed);
    return chart;
}
