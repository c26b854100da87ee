/* Checks each state's kind, and works out its children, phases and initial states. */
#include "compile.h"

static int check_kind(sli_compiler *compiler, uint32_t state)
{
    const sling_chart *chart = compiler->chart;
    const sli_node *node = &chart->nodes[state];
    const sling_state_def *def = node->def;
    const int is_history = sli_is_history(node);
    if (def->kind > SLING_DEEP_HISTORY)
        return sli_reject(compiler, "kind %u is unknown; use SLING_PARALLEL or the like, or 0",
                          (unsigned)def->kind);
    if (def->flags & ~(uint32_t)(SLING_HOLD_UNTIL_READY | SLING_RESUME))
        return sli_reject(
            compiler,
            "flags 0x%x are unknown; a state takes SLING_HOLD_UNTIL_READY or SLING_RESUME",
            (unsigned)def->flags);
    if ((def->flags & SLING_RESUME) && !is_history)
        return sli_reject(compiler, "SLING_RESUME is for a history state; move it to one");
    if ((is_history || def->kind == SLING_FINAL) && node->end > state + 1)
        return sli_reject(compiler, "a final or history state has no children; move %s",
                          sli_node_label(chart, state + 1).text);
    if (def->kind == SLING_FINAL && chart->nodes[node->parent].kind == SLING_PARALLEL)
        return sli_reject(compiler, "a final state cannot be a region of %s; put it inside one",
                          sli_node_label(chart, node->parent).text);
    if (is_history && node->parent == SLI_ROOT)
        return sli_reject(compiler, "a history state needs a parent to remember");
    if (is_history && (def->enter || def->exit || def->on_event || node->phases || node->holds ||
                       def->enter_script || def->exit_script))
        return sli_reject(compiler,
                          "a history state is never active; remove its callbacks and hold");
    if (def->hold && def->hold_expr)
        return sli_reject(compiler, "`hold` and `hold_expr` clash; keep one");
    for (const sling_tag *tag = def->tags; tag && tag->name; tag++)
        if (sli_tag_of(node, tag->name) != tag->value)
            return sli_reject(compiler, "it has the tag %s twice; keep one",
                              sli_label_of(tag->name, 0).text);
    return 1;
}

static void describe_node(sling_chart *chart, uint32_t state)
{
    sli_node *node = &chart->nodes[state];
    const sling_state_def *def = node->def;
    node->kind = (uint8_t)def->kind;
    node->holds = sli_holds_for_time(def) || (def->flags & SLING_HOLD_UNTIL_READY);
    node->has_flags = node->holds || def->done;
    chart->nodes[node->parent].has_deep_history |= def->kind == SLING_DEEP_HISTORY;
    chart->has_holds |= node->holds;
    for (uint32_t phase = 0; phase < SLING_MAX_PHASES; phase++) {
        if (def->update[phase] || def->batch[phase])
            node->phases |= (uint8_t)(1U << phase);
        if (def->batch[phase])
            chart->batch_phases |= (uint8_t)(1U << phase);
    }
    chart->phases |= node->phases;
    chart->leaf_count += node->end == state + 1 && !sli_is_history(node);
}

static void join_parent(sling_chart *chart, uint32_t state)
{
    sli_node *node = &chart->nodes[state];
    sli_node *parent = &chart->nodes[node->parent];
    node->previous_sibling = parent->last_child;
    if (parent->last_child)
        chart->nodes[parent->last_child].next_sibling = state;
    else
        parent->first_child = state;
    parent->last_child = state;
}

static int default_initial(sli_compiler *compiler, uint32_t state, uint32_t owner)
{
    const sling_chart *chart = compiler->chart;
    const sli_node *parent = &chart->nodes[owner];
    sli_targets *initial = &chart->nodes[state].initial;
    if (owner != state && !sli_is_own_history(chart, owner, parent->initial)) {
        *initial = parent->initial;
        return 1;
    }
    if (!parent->first_child || parent->kind == SLING_PARALLEL)
        return 1;
    return sli_compile_targets(compiler, "initial", chart->nodes[parent->first_child].id, NULL,
                               initial);
}

static int compile_initial(sli_compiler *compiler, uint32_t state)
{
    const sling_chart *chart = compiler->chart;
    sli_node *node = &chart->nodes[state];
    const uint32_t owner = sli_is_history(node) ? node->parent : state;
    if (owner != state && !chart->nodes[owner].first_child)
        return sli_reject(compiler, "its parent %s has no other children to remember; add some",
                          sli_node_label(chart, owner).text);
    if (!sli_compile_targets(compiler, "initial", node->def->initial, node->def->also_initial,
                             &node->initial))
        return 0;
    if (node->initial.count == 0)
        return default_initial(compiler, state, owner);

    for (uint32_t i = 0; i < node->initial.count; i++) {
        const uint32_t target = node->initial.states[i];
        if (target == owner || !sli_contains(chart, owner, target))
            return sli_reject(compiler, "its initial state %s is not below %s; name a descendant",
                              sli_node_label(chart, target).text,
                              sli_node_label(chart, owner).text);
    }
    if (owner != state && sli_is_own_history(chart, owner, node->initial))
        return sli_reject(compiler,
                          "its default is a history of the same parent; name a real state");
    return 1;
}

int sli_compile_states(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    uint32_t history_count = 0;
    for (uint32_t state = 1; state < chart->node_count; state++) {
        compiler->state = chart->nodes[state].def;
        describe_node(chart, state);
        if (!check_kind(compiler, state))
            return 0;
        if (sli_is_history(&chart->nodes[state]))
            history_count++;
        else
            join_parent(chart, state);
    }
    chart->remembering = sli_arena_allocate(compiler->arena, history_count, sizeof(uint32_t));
    if (!chart->remembering)
        return sli_reject_for_memory(compiler);
    for (uint32_t state = 0; state < chart->node_count; state++) {
        compiler->state = chart->nodes[state].def;
        if (!compile_initial(compiler, state))
            return 0;
    }
    compiler->state = NULL;
    return 1;
}
