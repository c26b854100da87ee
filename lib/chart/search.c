/* What the engine and the builder look up in the tree of states and its rows. */
#include "chart.h"

static const sli_row *first_row_from(const sling_chart *chart, const sli_node *node,
                                     uint32_t trigger, uint32_t number)
{
    uint32_t low = node->first_row;
    uint32_t high = node->first_eventless;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const sli_row *row = &chart->rows[middle];
        if (row->trigger < trigger || (row->trigger == trigger && row->number < number))
            low = middle + 1;
        else
            high = middle;
    }
    const int found = low < node->first_eventless && chart->rows[low].trigger == trigger;
    return found ? &chart->rows[low] : NULL;
}

const sli_row *sli_next_row(const sling_chart *chart, uint32_t state, uint32_t event,
                            uint32_t from_number)
{
    const sli_node *node = &chart->nodes[state];
    const sli_row *first = NULL;
    if (node->first_row == node->first_eventless)
        return NULL;
    for (uint32_t trigger = event;; trigger = chart->events[trigger].family) {
        const sli_row *row = first_row_from(chart, node, trigger, from_number);
        if (row && (!first || row->number < first->number))
            first = row;
        if (trigger == SLI_ANY_EVENT)
            return first;
    }
}

/* Walks the rows with SLING_FIRST of the states in a leaf's slot, from the outermost. */
static const sli_row *next_first_row(const sling_chart *chart, uint32_t leaf, uint32_t trigger,
                                     const sli_row *last)
{
    if (!chart->has_first_rows)
        return NULL;
    uint32_t above = last ? last->source : leaf;
    while (!last && chart->nodes[above].depth > chart->nodes[leaf].slot_depth)
        above = chart->nodes[above].parent;
    for (;; above = sli_child_toward(chart, above, leaf)) {
        while ((last = sli_next_row_for(chart, above, trigger, last)) != NULL)
            if (sli_goes_first(last))
                return last;
        if (above == leaf)
            return NULL;
    }
}

int sli_next_candidate(const sling_chart *chart, uint32_t leaf, uint32_t trigger,
                       sli_candidate *candidate)
{
    const sli_row *row = candidate->row;
    uint32_t state = candidate->state;
    if (row ? sli_goes_first(row) : candidate->depth == sli_no_plan.depth) {
        row = next_first_row(chart, leaf, trigger, row);
        state = row ? row->source : leaf;
    } else if (!row) {
        if (state == SLI_ROOT)
            return 0;
        state = chart->nodes[state].parent;
    }
    if (!row || !sli_goes_first(row))
        do
            row = sli_next_row_for(chart, state, trigger, row);
        while (row && sli_goes_first(row));
    *candidate =
        (sli_candidate){.row = row, .state = (uint16_t)state, .depth = chart->nodes[state].depth};
    return 1;
}

const sli_row **sli_rows_as_added(const sling_chart *chart, sli_arena *arena)
{
    const uint64_t span = SLING_MAX_TRANSITIONS;
    uint64_t *keys = sli_arena_take(arena, chart->row_count, sizeof *keys);
    const sli_row **rows = sli_arena_take(arena, chart->row_count, sizeof(const sli_row *));
    if (!keys || !rows)
        return NULL;
    for (uint32_t i = 0; i < chart->row_count; i++)
        keys[i] = (chart->rows[i].source * span + chart->rows[i].number) * span + i;
    sli_sort(keys, chart->row_count);
    for (uint32_t i = 0; i < chart->row_count; i++)
        rows[i] = &chart->rows[keys[i] % span];
    return rows;
}

int sli_can_enter_together(const sling_chart *chart, uint32_t first, uint32_t second)
{
    /* A history state may enter anything below its parent. */
    if (sli_is_history(&chart->nodes[first]))
        first = chart->nodes[first].parent;
    if (sli_is_history(&chart->nodes[second]))
        second = chart->nodes[second].parent;
    uint32_t common = first;
    while (!sli_contains(chart, common, second))
        common = chart->nodes[common].parent;
    return common != first && common != second && chart->nodes[common].kind == SLING_PARALLEL;
}
