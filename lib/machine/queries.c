/* Asking a machine where it is. */

#include "handle.h"

int32_t sling_is_in(const sling_machine *m, sling_state_id state)
{
    if (!m)
        return 0;
    if (state == 0)
        return sli_is_started(m);
    const sli_view view = sli_view_of(m);
    const uint32_t index = sli_state_index(view.chart, state);
    return index != 0 && sli_is_active(&view, index);
}

static const sli_node *state_in_cell(const sling_machine *m, uint32_t cell)
{
    return &sli_chart_of(m)->nodes[sli_view_of(m).cells[cell]];
}

sling_state_id sling_current(const sling_machine *m)
{
    return m ? state_in_cell(m, SLI_FIRST_SLOT_CELL)->id : 0;
}

sling_state_id sling_current_in(const sling_machine *m, sling_state_id state)
{
    if (!sling_is_in(m, state))
        return 0;
    const sling_chart *chart = sli_chart_of(m);
    return state_in_cell(m, SLI_FIRST_SLOT_CELL + chart->nodes[sli_state_index(chart, state)].slot)
        ->id;
}

sling_state_id sling_previous(const sling_machine *m)
{
    return m ? state_in_cell(m, SLI_PREVIOUS_CELL)->id : 0;
}

sling_state_id sling_previous_in(const sling_machine *m, sling_state_id region)
{
    const sling_chart *chart = sling_machine_chart(m);
    uint32_t state = chart ? sli_state_index(chart, region) : SLI_ROOT;
    if (!chart || chart->nodes[state].id != region)
        return 0;
    state = sli_region_of(chart, state);
    return state_in_cell(m,
                         state == SLI_ROOT ? SLI_PREVIOUS_CELL : chart->nodes[state].previous_cell)
        ->id;
}

sling_state_id sling_finished(const sling_machine *m)
{
    if (!m || sli_is_started(m))
        return 0;
    const sli_node *last = state_in_cell(m, SLI_PREVIOUS_CELL);
    return sli_ends_machine(last) ? last->id : 0;
}

size_t sling_active_states(const sling_machine *m, sling_state_id *states, size_t capacity)
{
    if (!m)
        return 0;
    const sli_view view = sli_view_of(m);
    return sli_list_states(&view, states, capacity);
}

size_t sling_active_leaves(const sling_machine *m, sling_state_id *leaves, size_t capacity)
{
    if (!m)
        return 0;
    const sli_view view = sli_view_of(m);
    return sli_list_leaves(&view, leaves, capacity);
}

const char *sling_active_tag_in(const sling_machine *m, sling_state_id state, const char *name)
{
    if (!name || !sling_is_in(m, state))
        return NULL;
    const sli_view view = sli_view_of(m);
    const sli_node *nodes = view.chart->nodes;
    const sli_node *top = &nodes[sli_state_index(view.chart, state)];
    const char *found = NULL;
    uint32_t least_depth = top->depth;
    for (uint32_t slot = top->slot; slot < top->slot + top->slot_count; slot++) {
        for (const sli_node *node = &nodes[sli_active_leaf(&view, slot)];
             node != nodes && node->depth >= least_depth && node->slot == slot;
             node = &nodes[node->parent]) {
            const char *value = sli_tag_of(node, name);
            found = value ? value : found;
            least_depth = value ? node->depth + 1U : least_depth;
        }
    }
    return found;
}

const char *sling_active_tag(const sling_machine *m, const char *name)
{
    return sling_active_tag_in(m, 0, name);
}

uint64_t sling_time_in(const sling_machine *m, sling_state_id state)
{
    if (state == 0 || !sling_is_in(m, state))
        return 0;
    const sli_view view = sli_view_of(m);
    return sli_age(&view, sli_state_index(view.chart, state));
}

uint64_t sling_next_deadline(const sling_machine *m)
{
    if (!m || !sli_is_started(m))
        return SLING_NEVER;
    const sli_view view = sli_view_of(m);
    const int is_cached = sli_header_of(m)->mode == SLI_IDLE;
    const uint64_t deadline = is_cached ? *sli_cached_deadline(&view) : sli_find_deadline(&view);
    return sli_ticks_to(sli_time_scale_of(m), view.now, deadline);
}
