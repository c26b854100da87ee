#include "outline.h"

#include <string.h>

void *sli_outline_allocate(const sli_outline *outline, size_t count, size_t size)
{
    const size_t bytes = (count ? count : 1) * size;
    void *memory = outline->options.allocate(bytes, outline->options.allocator_context);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void sli_outline_release(const sli_outline *outline, void *memory)
{
    if (memory)
        outline->options.release(memory, outline->options.allocator_context);
}

/* The slot that holds this id, or else the free one where it belongs. */
static uint32_t *slot_of(const sli_outline *outline, sling_state_id id)
{
    uint32_t slot = (uint32_t)((id * UINT64_C(0x9E3779B97F4A7C15)) >> 40) & outline->by_id_mask;
    while (outline->by_id[slot] && outline->nodes[outline->by_id[slot]].id != id)
        slot = (slot + 1) & outline->by_id_mask;
    return &outline->by_id[slot];
}

uint32_t sli_node_of(const sli_outline *outline, sling_state_id id)
{
    return *slot_of(outline, id);
}

sling_state_def sli_node_def(const sli_outline *outline, uint32_t node)
{
    sling_state_def def = {0};
    sling_chart_state(outline->chart, outline->nodes[node].id, &def, sizeof def);
    return def;
}

sling_transition_def sli_row_def(const sling_chart *chart, uint32_t row)
{
    sling_transition_def def = {0};
    sling_chart_transition(chart, row, &def, sizeof def);
    return def;
}

static void read_states(sli_outline *outline, sling_state_id *ids)
{
    sling_chart_states(outline->chart, ids, outline->node_count - 1);
    outline->nodes[SLI_ROOT_NODE].first_row = SLING_NO_ROW;
    for (uint32_t n = 1; n < outline->node_count; n++) {
        sli_node *node = &outline->nodes[n];
        node->id = ids[n - 1];
        const sling_state_def def = sli_node_def(outline, n);
        node->kind = def.kind;
        node->parent = sli_node_of(outline, def.parent);
        node->depth = outline->nodes[node->parent].depth + 1;
        node->first_row = SLING_NO_ROW;
        node->holds = def.hold || (def.flags & SLING_HOLD_UNTIL_READY);
        *slot_of(outline, node->id) = n;
    }
}

/* Going backwards and adding at the front leaves each list in the chart's order. */
static void link_lists(sli_outline *outline)
{
    for (uint32_t n = outline->node_count - 1; n != SLI_ROOT_NODE; n--) {
        sli_node *node = &outline->nodes[n];
        sli_node *parent = &outline->nodes[node->parent];
        node->next_sibling = parent->first_child;
        parent->first_child = n;
        parent->last_child = parent->last_child ? parent->last_child : n;
        parent->descendants += 1 + node->descendants;
        parent->holds_below |= node->holds | node->holds_below;
    }
    for (uint32_t row = outline->row_count; row-- > 0;) {
        const sling_state_id from = sli_row_def(outline->chart, row).from;
        sli_node *source = &outline->nodes[sli_node_of(outline, from)];
        outline->next_row[row] = source->first_row;
        source->first_row = row;
    }
}

sling_status sli_outline_init(sli_outline *outline, const sling_chart *chart)
{
    *outline = (sli_outline){.chart = chart, .options.size = sizeof outline->options};
    const sling_status status = sling_chart_options(chart, &outline->options);
    if (status != SLING_OK)
        return status;
    outline->node_count = (uint32_t)sling_chart_states(chart, NULL, 0) + 1;
    outline->row_count = (uint32_t)sling_chart_transition_count(chart);
    while (outline->by_id_mask < 2 * outline->node_count)
        outline->by_id_mask = 2 * outline->by_id_mask + 1;

    outline->nodes = sli_outline_allocate(outline, outline->node_count, sizeof(sli_node));
    outline->next_row = sli_outline_allocate(outline, outline->row_count, sizeof(uint32_t));
    outline->by_id = sli_outline_allocate(outline, outline->by_id_mask + 1U, sizeof(uint32_t));
    sling_state_id *ids = sli_outline_allocate(outline, outline->node_count, sizeof *ids);
    const int allocated = outline->nodes && outline->next_row && outline->by_id && ids;
    if (allocated) {
        read_states(outline, ids);
        link_lists(outline);
    }
    sli_outline_release(outline, ids);
    return allocated ? SLING_OK : SLING_ERROR_MEMORY;
}

void sli_outline_free(sli_outline *outline)
{
    sli_outline_release(outline, outline->nodes);
    sli_outline_release(outline, outline->next_row);
    sli_outline_release(outline, outline->by_id);
}

int sli_node_is_history(const sli_node *node)
{
    return node->kind == SLING_HISTORY || node->kind == SLING_DEEP_HISTORY;
}

int sli_node_is_below(const sli_outline *outline, uint32_t node, uint32_t ancestor)
{
    return node > ancestor && node - ancestor <= outline->nodes[ancestor].descendants;
}

int sli_targets_are_below(const sli_outline *outline, sli_targets targets, uint32_t node)
{
    for (sli_targets t = targets; t.first; t = sli_next_target(t))
        if (!sli_node_is_below(outline, sli_node_of(outline, t.first), node))
            return 0;
    return targets.first != 0;
}

sli_targets sli_row_targets(const sling_transition_def *row)
{
    return (sli_targets){row->to, row->also_to};
}

sli_targets sli_initial_targets(const sli_outline *outline, uint32_t node)
{
    const sli_node *nodes = outline->nodes;
    sling_state_def def = sli_node_def(outline, node);
    if (!def.initial && sli_node_is_history(&nodes[node])) {
        node = nodes[node].parent;
        def = sli_node_def(outline, node);
        const sli_node *initial = &nodes[sli_node_of(outline, def.initial)];
        if (sli_node_is_history(initial) && initial->parent == node)
            def.initial = 0;
    }
    if (def.initial)
        return (sli_targets){def.initial, def.also_initial};

    uint32_t child = nodes[node].kind == SLING_PARALLEL ? SLI_ROOT_NODE : nodes[node].first_child;
    while (sli_node_is_history(&nodes[child]))
        child = nodes[child].next_sibling;
    return (sli_targets){nodes[child].id, NULL};
}

sli_targets sli_next_target(sli_targets targets)
{
    if (!targets.more || !*targets.more)
        return (sli_targets){0, NULL};
    return (sli_targets){*targets.more, targets.more + 1};
}
