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

/* The guard of a row whose condition only asks that, or NULL. */
static const sling_function_def *lone_guard(const sling_chart *chart, const sli_row *row)
{
    if (!row->when || row->def->guard || row->when->length != 1 ||
        row->when->instructions->op != SLI_OP_CALL)
        return NULL;
    const sling_function_def *called =
        &sli_function_defs(&chart->description)[row->when->instructions->operand];
    return called->guard ? called : NULL;
}

static void plan_questions(sli_planner *p)
{
    for (sli_row *row = p->chart->rows; row < p->chart->rows + p->chart->row_count; row++) {
        const sling_transition_def *def = row->def;
        row->question = (sli_question){def->when ? sli_test_row : def->guard,
                                       def->when ? sli_plan_filter(p, row->when) : NULL,
                                       {def->when ? (void *)row : def->data, def->from, def->from},
                                       def->to};
        const sling_function_def *lone = lone_guard(p->chart, row);
        if (lone)
            row->question =
                (sli_question){lone->guard, NULL, {lone->data, def->from, def->from}, def->to};
        row->may_not_apply = sli_has_window(def) || row->is_polled_once ||
                             (row->trigger == SLI_EVENTLESS && row->reach == SLI_LEAST_EXITS);
    }
}

static sli_update update_of(const sli_node *node, uint32_t phase)
{
    const sling_action_fn update = node->def->update[phase];
    return (sli_update){update ? update : sli_update_as_batch,
                        {update ? node->def->data : (void *)node, node->id, 0},
                        node->depth};
}

/* A state's list is its parent's, with itself added if it has a callback. */
static void plan_phase(sli_planner *p, uint32_t phase)
{
    static const uint16_t none[] = {0};
    const sling_chart *chart = p->chart;
    sli_phase_plans *plans = &p->chart->plans.phases[phase];
    sli_update *by_state = sli_arena_take(p->arena, chart->node_count, sizeof *by_state);
    const uint16_t **by_leaf =
        sli_arena_take(p->arena, chart->node_count, sizeof(const uint16_t *));
    plans->by_state = by_state;
    plans->by_leaf = by_leaf;
    for (uint32_t state = 0; !p->arena->failed && state < chart->node_count; state++) {
        const sli_node *node = &chart->nodes[state];
        const uint16_t *above = node->depth > node->slot_depth ? by_leaf[node->parent] : none;
        by_leaf[state] = above;
        if (!(node->phases >> phase & 1))
            continue;
        size_t length = 0;
        while (above[length])
            length++;
        uint16_t *list = sli_arena_take(p->arena, length + 2, sizeof *list);
        if (!list)
            return;
        by_leaf[state] = memcpy(list, above, length * sizeof *list);
        list[length] = (uint16_t)state;
        by_state[state] = update_of(node, phase);
        plans->slots = sli_range_union(plans->slots, slot_of(node));
    }
}

typedef enum poll_method { NEVER, BY_GUARD, BY_SEARCH } poll_method;

static poll_method how_to_poll(const sling_chart *chart, uint32_t leaf, const sli_row *row)
{
    if (row->fired_cell || chart->nodes[row->source].slot != chart->nodes[leaf].slot)
        return NEVER;
    if (sli_has_until(row->def))
        return BY_SEARCH;
    if (row->reach != SLI_LEAST_EXITS || (row->def->flags & SLING_REENTER))
        return BY_GUARD;
    /* Its guard is not asked while all of its targets are active. */
    poll_method result = NEVER;
    for (uint32_t i = 0; i < row->targets.count; i++) {
        const uint32_t target = row->targets.states[i];
        if (chart->nodes[target].slot != chart->nodes[leaf].slot)
            return BY_SEARCH;
        if (!sli_contains(chart, target, leaf))
            result = BY_GUARD;
    }
    return result;
}

/* Only counts them while `polls` is NULL. */
static uint32_t list_polls(const sling_chart *chart, uint32_t leaf, const sli_candidate *candidate,
                           sli_poll *polls)
{
    uint32_t count = 0;
    for (; candidate; candidate = candidate->next) {
        const poll_method how =
            candidate == &sli_no_plan ? BY_SEARCH : how_to_poll(chart, leaf, candidate->row);
        if (how != NEVER && polls)
            polls[count] =
                (sli_poll){how == BY_GUARD ? candidate->row->question : (sli_question){0},
                           chart->nodes[leaf].slot, candidate};
        count += how != NEVER;
    }
    return count;
}

static int has_eventless_rows(const sling_chart *chart, uint32_t leaf)
{
    for (uint32_t state = leaf;; state = chart->nodes[state].parent) {
        if (chart->nodes[state].first_eventless < chart->nodes[state].row_end)
            return 1;
        if (state == SLI_ROOT)
            return 0;
    }
}

static void plan_polls(sli_planner *p)
{
    static const sli_poll none = {0};
    const sling_chart *chart = p->chart;
    sli_plans *plans = &p->chart->plans;
    const sli_candidate **eventless =
        sli_arena_take(p->arena, chart->node_count, sizeof(const sli_candidate *));
    const sli_poll **by_leaf =
        sli_arena_take(p->arena, chart->node_count, sizeof(const sli_poll *));
    plans->eventless = eventless;
    plans->polls = by_leaf;
    for (uint32_t state = 0; !p->arena->failed && state < chart->node_count; state++) {
        const sli_node *node = &chart->nodes[state];
        if (state != SLI_ROOT && sli_is_leaf(node) && has_eventless_rows(chart, state))
            eventless[state] = sli_plan_candidates(p, state, SLI_EVENTLESS);
        const uint32_t count = list_polls(chart, state, eventless[state], NULL);
        sli_poll *polls = count > 0 ? sli_arena_take(p->arena, count + 1, sizeof *polls) : NULL;
        by_leaf[state] = polls ? polls : &none;
        if (!polls)
            continue;
        list_polls(chart, state, eventless[state], polls);
        plans->polled_slots = sli_range_union(plans->polled_slots, slot_of(node));
        for (const sli_poll *poll = polls; poll->candidate; poll++)
            if (!poll->candidate->row || !poll->candidate->row->is_polled_once)
                plans->rechecked_slots = sli_range_union(plans->rechecked_slots, slot_of(node));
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
        if (node->def->on_event)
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
    if (chart->layout.slot_count > 1)
        return;
    for (uint32_t state = 0; state < chart->node_count; state++) {
        const sli_node *node = &chart->nodes[state];
        /* Event 0 is an error, so bit 0 is never set. */
        uint32_t bits = state == SLI_ROOT ? 0xFFFE : ignored[node->parent];
        for (uint32_t i = node->first_row; i < node->row_end; i++) {
            const uint32_t trigger = chart->rows[i].trigger;
            if (chart->rows[i].is_polled_once || chart->rows[i].fired_cell)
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
    const uint64_t cells = (uint64_t)chart->node_count * chart->event_count;
    if (cells > FREE_CELLS + CELLS_FOR_EACH_ROW * ((uint64_t)chart->node_count + chart->row_count))
        return;
    const sli_candidate **table =
        sli_arena_take(p->arena, (size_t)cells, sizeof(const sli_candidate *));
    p->chart->plans.by_event = table;
    for (uint32_t i = 0; table && i < chart->leaf_count; i++)
        for (uint32_t event = 0; event < chart->event_count; event++)
            table[chart->leaves[i] * chart->event_count + event] =
                sli_plan_candidates(p, chart->leaves[i], event);
}

int sli_compile_plans(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    sli_planner *p = sli_arena_allocate(&compiler->scratch, 1, sizeof *p);
    uint16_t *ignored = sli_arena_allocate(compiler->arena, chart->node_count, sizeof *ignored);
    if (!p || !ignored || !sli_planner_begin(p, chart, &compiler->scratch))
        return sli_reject_for_memory(compiler);
    chart->traces_polls = chart->description.options.trace != NULL;
    find_event_slots(chart);
    find_ignored(chart, ignored);
    chart->plans.ignored = ignored;
    plan_questions(p);
    for (uint32_t phase = 0; phase < SLING_MAX_PHASES; phase++)
        if (chart->phases >> phase & 1)
            plan_phase(p, phase);
    plan_polls(p);
    if (!p->arena->failed) {
        sli_plan_prefilters(p);
        plan_events(p);
        sli_plan_changes(p);
    }
    return !p->arena->failed || sli_reject_for_memory(compiler);
}
