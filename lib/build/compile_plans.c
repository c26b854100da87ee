/* Fills a chart's tables of plans. Those that run in every frame come first, while the budget
 * lasts. */
#include "compile.h"

#include "../engine/update.h"
#include "planner.h"

enum { FREE_CELLS = 16384, CELLS_FOR_EACH_ROW = 16 };

static sli_range slot_of(const sli_node *node)
{
    return (sli_range){node->slot, node->slot + 1};
}

/* Only the general engine tells the trace hook of every state that an event passes. */
static int is_traced(const sling_chart *chart)
{
    return chart->description.options.trace != NULL;
}

/* Each list is made twice: to count it while `updates` is NULL, and then to fill it in. */
static uint32_t list_updates(const sling_chart *chart, uint32_t leaf, uint32_t phase,
                             sli_update *updates)
{
    const sli_node *path[SLING_MAX_DEPTH];
    const uint32_t length = sli_states_to_update(chart, leaf, SLI_ROOT, phase, path);
    for (uint32_t i = 0; updates && i < length; i++) {
        const sli_node *node = path[length - 1 - i];
        updates[i] =
            (sli_update){node->def->update[phase], {node->def->data, node->id, 0}, node->depth};
    }
    return length;
}

static void plan_phase(sli_planner *p, uint32_t phase)
{
    static const sli_update none = {0};
    static const sli_update unplanned = {.depth = 1};
    const sling_chart *chart = p->chart;
    sli_phase_plans *plans = &p->chart->plans.phases[phase];
    const sli_update **by_leaf =
        sli_plan_allocate(p, chart->node_count, sizeof(const sli_update *));
    plans->by_leaf = by_leaf;
    for (uint32_t state = 0; by_leaf && state < chart->node_count; state++) {
        const sli_node *node = &chart->nodes[state];
        const uint32_t count = sli_is_leaf(node) ? list_updates(chart, state, phase, NULL) : 0;
        by_leaf[state] = &none;
        if (count == 0)
            continue;
        sli_update *updates = sli_spend(p, (count + 1) * sizeof *updates)
                                  ? sli_plan_allocate(p, count + 1, sizeof *updates)
                                  : NULL;
        list_updates(chart, state, phase, updates);
        by_leaf[state] = updates ? updates : &unplanned;
        plans->slots = sli_range_union(plans->slots, slot_of(node));
    }
}

typedef enum poll_method { NEVER, BY_GUARD, BY_ENGINE } poll_method;

static poll_method how_to_poll(const sling_chart *chart, uint32_t leaf, const sli_row *row)
{
    if (row->fired_cell)
        return NEVER;
    if (sli_has_until(row->def))
        return BY_ENGINE;
    if (row->reach != SLI_LEAST_EXITS || (row->def->flags & SLING_REENTER))
        return BY_GUARD;
    /* Its guard is not asked while all of its targets are active. */
    poll_method result = NEVER;
    for (uint32_t i = 0; i < row->targets.count; i++) {
        const uint32_t target = row->targets.states[i];
        if (chart->nodes[target].slot != chart->nodes[leaf].slot)
            return BY_ENGINE;
        if (!sli_contains(chart, target, leaf))
            result = BY_GUARD;
    }
    return result;
}

static uint32_t list_polls(const sling_chart *chart, uint32_t leaf, const sli_choice *choice,
                           sli_poll *polls)
{
    const uint32_t slot = chart->nodes[leaf].slot;
    uint32_t count = 0;
    for (; choice; choice = choice->next) {
        const int is_own = chart->nodes[choice->state].slot == slot;
        const poll_method how = choice == &sli_no_plan ? BY_ENGINE
                                : is_own               ? how_to_poll(chart, leaf, choice->row)
                                                       : NEVER;
        if (how != NEVER && polls)
            polls[count] = (sli_poll){how == BY_GUARD ? choice->guard : NULL,
                                      how == BY_GUARD ? choice->filter : NULL,
                                      choice->callee,
                                      choice->target,
                                      slot,
                                      choice};
        count += how != NEVER;
    }
    return count;
}

static void plan_polls(sli_planner *p)
{
    const sling_chart *chart = p->chart;
    sli_plans *plans = &p->chart->plans;
    const sli_choice **choices =
        sli_plan_allocate(p, chart->node_count, sizeof(const sli_choice *));
    size_t total = 1; /* the first is the empty list, which all leaves without polls share */
    for (uint32_t state = 1; choices && state < chart->node_count; state++) {
        if (sli_is_leaf(&chart->nodes[state]))
            choices[state] = sli_plan_choices(p, state, SLI_EVENTLESS);
        if (choices[state] && is_traced(chart))
            choices[state] = &sli_no_plan;
        const uint32_t count = list_polls(chart, state, choices[state], NULL);
        total += count + (count > 0);
    }
    const sli_poll **by_leaf = sli_plan_allocate(p, chart->node_count, sizeof(const sli_poll *));
    sli_poll *next = sli_plan_allocate(p, total, sizeof *next);
    if (!choices || !by_leaf || !next)
        return;
    plans->eventless = choices;
    plans->polls_by_leaf = by_leaf;
    plans->polls = next++;
    for (uint32_t state = 0; state < chart->node_count; state++) {
        const uint32_t count = list_polls(chart, state, choices[state], next);
        by_leaf[state] = count > 0 ? next : plans->polls;
        next += count + (count > 0);
        if (count > 0)
            plans->polled_slots =
                sli_range_union(plans->polled_slots, slot_of(&chart->nodes[state]));
    }
}

static int has_only_rows_polled_once(const sling_chart *chart, uint32_t leaf)
{
    for (uint32_t state = leaf;; state = chart->nodes[state].parent) {
        const sli_node *node = &chart->nodes[state];
        for (uint32_t i = node->first_eventless; i < node->row_end; i++)
            if (!chart->rows[i].is_polled_once && !chart->rows[i].fired_cell)
                return 0;
        if (node->depth == node->slot_depth)
            return 1;
    }
}

static void plan_rechecks(sli_planner *p)
{
    const sling_chart *chart = p->chart;
    sli_plans *plans = &p->chart->plans;
    if (!sli_chart_has(chart, SLING_POLL_ONCE)) {
        plans->rechecks_by_leaf = plans->polls_by_leaf;
        plans->rechecked_slots = plans->polled_slots;
        return;
    }
    const sli_poll **by_leaf = sli_plan_allocate(p, chart->node_count, sizeof(const sli_poll *));
    plans->rechecks_by_leaf = by_leaf;
    for (uint32_t state = 0; !p->is_out_of_memory && state < chart->node_count; state++) {
        by_leaf[state] = plans->polls_by_leaf[state];
        if (sli_has_rechecks(plans, state) && has_only_rows_polled_once(chart, state))
            by_leaf[state] = plans->polls;
        if (sli_has_rechecks(plans, state))
            plans->rechecked_slots =
                sli_range_union(plans->rechecked_slots, slot_of(&chart->nodes[state]));
    }
}

static void add_taker(sli_event *event, sli_range slots, int is_shared)
{
    event->slots = sli_range_union(event->slots, slots);
    event->is_shared |= (uint8_t)is_shared;
}

/* With many regions, most have no row for a given event, and need not be searched. */
static void find_event_slots(sling_chart *chart)
{
    sli_event *events = chart->events;
    for (const sli_node *node = chart->nodes; node < chart->nodes + chart->node_count; node++) {
        if (node->def->on_event || is_traced(chart))
            add_taker(&events[SLI_ANY_EVENT], slot_of(node), node->slot_count > 1);
        for (uint32_t i = node->first_row; i < node->first_eventless; i++)
            add_taker(&events[chart->rows[i].trigger], slot_of(node), node->slot_count > 1);
    }
    events[SLI_ANY_EVENT].has_members = 1;
    for (sli_event *event = events + 1; event < events + chart->event_count; event++) {
        events[event->family].has_members = 1;
        for (const sli_event *family = event; family != events;) {
            family = &events[family->family];
            add_taker(event, family->slots, family->is_shared);
        }
    }
}

/* Only where ignoring an event needs nothing else: no other region and no poll. */
static void find_ignored(const sling_chart *chart, uint16_t *ignored)
{
    if (chart->layout.slot_count > 1 || is_traced(chart))
        return;
    for (uint32_t state = 0; state < chart->node_count; state++) {
        const sli_node *node = &chart->nodes[state];
        /* Event 0 is an error, so bit 0 is never set. */
        uint32_t bits = state == SLI_ROOT ? 0xFFFE : ignored[node->parent];
        for (uint32_t i = node->first_row; i < node->row_end; i++) {
            const uint32_t trigger = chart->rows[i].trigger;
            if (chart->rows[i].is_polled_once)
                continue;
            const int takes_others = trigger == SLI_EVENTLESS || chart->events[trigger].has_members;
            bits &= takes_others ? 0 : ~(1U << chart->events[trigger].id % 16);
        }
        ignored[state] = (uint16_t)(node->def->on_event ? 0 : bits);
    }
    ignored[SLI_ROOT] = 0; /* a stopped machine */
}

static void plan_events(sli_planner *p)
{
    const sling_chart *chart = p->chart;
    const uint32_t width = chart->event_count + 1;
    const uint64_t rows = (uint64_t)chart->node_count + chart->row_count;
    if (is_traced(chart) ||
        (uint64_t)chart->node_count * width > FREE_CELLS + CELLS_FOR_EACH_ROW * rows)
        return;
    const sli_choice **table =
        sli_plan_allocate(p, (size_t)chart->node_count * width, sizeof(const sli_choice *));
    if (!table)
        return;
    const uint32_t last_column = width - 1;
    for (uint32_t state = 0; state < chart->node_count; state++)
        for (uint32_t column = 0; column < width; column++)
            table[state * width + column] =
                sli_is_leaf(&chart->nodes[state]) && column > 0
                    ? sli_plan_choices(p, state, column < last_column ? column : SLI_ANY_EVENT)
                    : &sli_no_plan;
    sli_plans *plans = &p->chart->plans;
    plans->by_event = table;
    plans->width = width;
    plans->last_column = last_column;
    plans->is_plain = chart->events[last_column - 1].id == last_column - 1 &&
                      chart->layout.slot_count == 1 && plans->rechecked_slots.end == 0;
}

int sli_compile_plans(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    sli_planner *p = sli_arena_allocate(&compiler->scratch, 1, sizeof *p);
    uint16_t *ignored = sli_arena_allocate(compiler->arena, chart->node_count, sizeof *ignored);
    if (!p || !ignored || !sli_planner_begin(p, chart, &compiler->scratch))
        return sli_reject_for_memory(compiler);
    find_event_slots(chart);
    find_ignored(chart, ignored);
    chart->plans.ignored = ignored;
    for (uint32_t phase = 0; phase < SLING_MAX_PHASES; phase++)
        if (chart->phases >> phase & 1)
            plan_phase(p, phase);
    plan_polls(p);
    plan_rechecks(p);
    if (!p->is_out_of_memory) {
        sli_plan_screens(p);
        plan_events(p);
    }
    return !p->is_out_of_memory || sli_reject_for_memory(compiler);
}
