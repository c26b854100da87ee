#include "outline.h"

static void read_states(sli_outline *outline)
{
    for (uint32_t n = 0; n < outline->node_count; n++) {
        const sli_node *node = &outline->chart->nodes[n];
        outline->nodes[n] = (sli_outline_node){.id = node->id,
                                               .kind = node->kind,
                                               .depth = node->depth,
                                               .parent = node->parent,
                                               .first_row = SLING_NO_ROW,
                                               .holds = node->holds};
    }
}

/* Going backwards and adding at the front leaves each list in the chart's order. */
static void link_lists(sli_outline *outline)
{
    for (uint32_t n = outline->node_count - 1; n != SLI_ROOT; n--) {
        sli_outline_node *node = &outline->nodes[n];
        sli_outline_node *parent = &outline->nodes[node->parent];
        node->next_sibling = parent->first_child;
        parent->first_child = n;
        parent->last_child = parent->last_child ? parent->last_child : n;
        parent->holds_below |= node->holds | node->holds_below;
    }
    for (uint32_t row = outline->row_count; row-- > 0;) {
        const sling_state_id from = sli_row_def(outline->chart, row).from;
        sli_outline_node *source = &outline->nodes[sli_node_of(outline, from)];
        outline->next_row[row] = source->first_row;
        source->first_row = row;
    }
}

int sli_outline_init(sli_outline *outline, const sling_chart *chart, sli_arena *arena)
{
    *outline = (sli_outline){.chart = chart,
                             .arena = arena,
                             .node_count = chart->node_count,
                             .row_count = chart->row_count};
    outline->nodes = sli_arena_take(arena, chart->node_count, sizeof *outline->nodes);
    outline->next_row = sli_arena_take(arena, chart->row_count, sizeof *outline->next_row);
    if (!outline->nodes || !outline->next_row)
        return 0;
    read_states(outline);
    link_lists(outline);
    return 1;
}

int sli_node_is_history(const sli_outline_node *node)
{
    return node->kind == SLING_HISTORY || node->kind == SLING_DEEP_HISTORY;
}

int sli_node_is_below(const sli_outline *outline, uint32_t node, uint32_t ancestor)
{
    return node != ancestor && sli_contains(outline->chart, ancestor, node);
}

int sli_targets_are_below(const sli_outline *outline, sli_target_ids targets, uint32_t node)
{
    for (sli_target_ids t = targets; t.first; t = sli_next_target(t))
        if (!sli_node_is_below(outline, sli_node_of(outline, t.first), node))
            return 0;
    return targets.first != 0;
}

sli_target_ids sli_row_targets(const sling_transition_def *row)
{
    return (sli_target_ids){row->to, row->also_to};
}

sli_target_ids sli_initial_targets(const sli_outline *outline, uint32_t node)
{
    const sli_node *nodes = outline->chart->nodes;
    const sli_targets initial = nodes[node].initial;
    if (initial.count <= 1)
        return (sli_target_ids){initial.count ? nodes[initial.states[0]].id : 0, NULL};
    /* A history state that names none has those of its parent. */
    const sling_state_def *def = nodes[nodes[node].def->initial ? node : nodes[node].parent].def;
    return (sli_target_ids){def->initial, def->also_initial};
}

sli_target_ids sli_next_target(sli_target_ids targets)
{
    if (!targets.more || !*targets.more)
        return (sli_target_ids){0, NULL};
    return (sli_target_ids){*targets.more, targets.more + 1};
}
