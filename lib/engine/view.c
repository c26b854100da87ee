#include "view.h"

#include <string.h>

uint32_t sli_next_active(const sli_view *view, uint32_t state)
{
    if (state == SLI_ROOT)
        return SLI_NONE;
    const sli_node *node = &view->chart->nodes[state];
    if (node->parent != SLI_ROOT && view->chart->nodes[node->parent].slot == node->slot)
        return node->parent;
    for (uint32_t slot = node->slot + 1; slot < view->chart->layout.slot_count; slot++)
        if (sli_active_leaf(view, slot))
            return sli_active_leaf(view, slot);
    return SLI_ROOT;
}

void sli_clear(const sli_view *view)
{
    const size_t count = view->chart->layout.cell_count - SLI_FIRST_SLOT_CELL;
    memset(view->cells + SLI_FIRST_SLOT_CELL, 0, count * sizeof *view->cells);
    view->cells[SLI_STATUS_CELL] = SLI_STALE;
}

size_t sli_list_leaves(const sli_view *view, sling_state_id *leaves, size_t capacity)
{
    size_t count = 0;
    for (uint32_t slot = 0; slot < view->chart->layout.slot_count; slot++)
        if (sli_active_leaf(view, slot))
            count = sli_list_add(leaves, capacity, count,
                                 view->chart->nodes[sli_active_leaf(view, slot)].id);
    return count;
}

size_t sli_list_states(const sli_view *view, sling_state_id *states, size_t capacity)
{
    const sli_node *nodes = view->chart->nodes;
    size_t count = 0;
    for (uint32_t slot = 0; slot < view->chart->layout.slot_count; slot++) {
        uint32_t path[SLING_MAX_DEPTH];
        uint32_t length = 0;
        for (uint32_t state = sli_active_leaf(view, slot); state && nodes[state].slot == slot;
             state = nodes[state].parent)
            path[length++] = state;
        while (length > 0)
            count = sli_list_add(states, capacity, count, nodes[path[--length]].id);
    }
    return count;
}
