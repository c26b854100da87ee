/* Assigns slots, clocks, flags and history, and sizes a machine from what the chart uses. */
#include "compile.h"

#include "../engine/deadline.h"
#include "../engine/loop.h"
#include "../engine/select.h"
#include "../engine/settled.h"
#include "../engine/store.h"
#include "../engine/time_scale.h"

/* The next free one of each thing that only active states need. */
typedef struct layout_cursor {
    uint32_t slot, clock, cell, waiting, timers;
} layout_cursor;

static layout_cursor furthest(layout_cursor a, layout_cursor b)
{
    return (layout_cursor){sli_max(a.slot, b.slot), sli_max(a.clock, b.clock),
                           sli_max(a.cell, b.cell), sli_max(a.waiting, b.waiting),
                           sli_max(a.timers, b.timers)};
}

static int rows_use_time(const sling_chart *chart, const sli_node *node)
{
    for (uint32_t i = node->first_row; i < node->row_end; i++)
        if (sli_has_window(chart->rows[i].def))
            return 1;
    return 0;
}

static uint32_t assign_flags(sling_chart *chart, sli_node *node, uint32_t cell)
{
    node->flags_cell = cell;
    cell += node->has_flags;
    for (uint32_t i = node->first_eventless; i < node->row_end; i++) {
        if (sli_has_after(chart->rows[i].def)) {
            chart->rows[i].fired_cell = cell++;
            node->has_timers = chart->has_timers = 1;
        }
    }
    return cell;
}

/* Gives out `count` cells or words if they are needed, and returns the first; otherwise 0. */
static uint32_t take_places(uint32_t *next, int is_needed, uint32_t count)
{
    const uint32_t first = is_needed ? *next : 0;
    *next += is_needed ? count : 0;
    return first;
}

static uint32_t assign_durations(sling_chart *chart, sli_node *node, uint32_t cell)
{
    node->hold_cell = take_places(&cell, node->def->hold_expr != NULL, SLI_DURATION_CELLS);
    for (sli_row *row = chart->rows + node->first_row; row < chart->rows + node->row_end; row++) {
        row->after_cell = take_places(&cell, row->def->after_expr != NULL, SLI_DURATION_CELLS);
        row->until_cell = take_places(&cell, row->def->until_expr != NULL, SLI_DURATION_CELLS);
    }
    return cell;
}

static layout_cursor assign(sling_chart *chart, uint32_t state, layout_cursor start)
{
    sli_node *node = &chart->nodes[state];
    node->slot = start.slot;
    node->clock = state != SLI_ROOT || rows_use_time(chart, node) ? start.clock++ : SLI_NONE;
    start.cell = assign_flags(chart, node, start.cell);
    start.timers += start.cell - node->flags_cell - node->has_flags;
    start.cell = assign_durations(chart, node, start.cell);
    node->flag_cell_count = start.cell - node->flags_cell;
    const sli_node *parent = &chart->nodes[node->parent];
    node->slot_depth = parent->slot == node->slot ? parent->slot_depth : node->depth;

    layout_cursor end = start;
    for (uint32_t child = node->first_child; child; child = chart->nodes[child].next_sibling)
        end = furthest(end, assign(chart, child, node->kind == SLING_PARALLEL ? end : start));
    end.slot = sli_max(end.slot, start.slot + 1);
    /* Transitions that wait side by side are held by states that lie side by side. */
    end.waiting = sli_max(end.waiting, start.waiting + node->holds);
    node->slot_count = end.slot - start.slot;
    if (node->pause) {
        node->pause->clocks = (sli_range){start.clock, end.clock};
        node->pause->cells = (sli_range){start.cell, end.cell};
    }
    return end;
}

static uint32_t assign_history(sling_chart *chart, uint32_t cell)
{
    for (uint32_t state = 1; state < chart->node_count; state++) {
        sli_node *parent = &chart->nodes[chart->nodes[state].parent];
        if (sli_is_history(&chart->nodes[state]) && !parent->history) {
            parent->history = cell;
            cell += parent->slot_count;
            chart->remembering[chart->remembering_count++] = chart->nodes[state].parent;
        }
    }
    return cell;
}

static int list_leaves(sling_chart *chart, sli_arena *arena)
{
    const uint32_t slot_count = chart->layout.slot_count;
    chart->leaves = sli_arena_allocate(arena, chart->leaf_count, sizeof *chart->leaves);
    chart->leaf_starts = sli_arena_allocate(arena, slot_count + 1, sizeof *chart->leaf_starts);
    if (!chart->leaves || !chart->leaf_starts)
        return 0;
    /* A counting sort. Each slot's entry goes from its count to its end, and back to its start. */
    for (uint32_t state = 1; state < chart->node_count; state++)
        chart->leaf_starts[chart->nodes[state].slot] += (uint32_t)sli_is_leaf(&chart->nodes[state]);
    for (uint32_t slot = 1; slot <= slot_count; slot++)
        chart->leaf_starts[slot] += chart->leaf_starts[slot - 1];
    for (uint32_t state = chart->node_count - 1; state > 0; state--)
        if (sli_is_leaf(&chart->nodes[state]))
            chart->leaves[--chart->leaf_starts[chart->nodes[state].slot]] = (uint16_t)state;
    return 1;
}

int sli_compile_layout(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    sli_layout *layout = &chart->layout;
    if (!sli_find_pauses(compiler))
        return 0;
    /* Flags come after the slots, so a first pass counts those. */
    layout->slot_count = assign(chart, SLI_ROOT, (layout_cursor){0}).slot;
    uint32_t cell = SLI_FIRST_SLOT_CELL + layout->slot_count;
    layout->waiting_cell = take_places(&cell, chart->has_holds, layout->slot_count);
    const layout_cursor end = assign(chart, SLI_ROOT, (layout_cursor){.cell = cell});
    layout->cell_count = assign_history(chart, end.cell);
    layout->clock_count = end.clock;
    layout->timer_count = end.timers;
    layout->tree_width =
        chart->has_timers || chart->has_holds ? sli_tree_width(layout->slot_count) : 0;
    layout->word_count = end.clock + 2 * layout->tree_width;
    sli_store_lay_out(chart, end.waiting);
    sli_place_pauses(chart);
    return (list_leaves(chart, compiler->arena) && sli_place_regions(compiler)) ||
           sli_reject_for_memory(compiler);
}

void sli_compile_sizes(sling_chart *chart)
{
    sli_layout *layout = &chart->layout;
    const size_t cell_words =
        sli_words_for(SLI_CELLS_OFFSET + layout->cell_count * sizeof(sli_cell));
    layout->deadline_words = 1 + (uint32_t)sli_chart_has(chart, SLING_TIME_SCALES);
    layout->words_offset = 8 * ((uint32_t)cell_words + layout->deadline_words);
    layout->machine_size = layout->words_offset + 8 * layout->word_count;
    layout->time_scale_offset = take_places(
        &layout->machine_size, sli_chart_has(chart, SLING_TIME_SCALES), sizeof(sli_time_scale));
    layout->store_offset = take_places(&layout->machine_size, 1, 8 * layout->store_words);

    layout->timers_at = sli_selection_words(layout->slot_count);
    chart->generated.reports_settling = chart->description.options.on_settled != NULL;
    layout->settled_at = layout->timers_at + layout->timer_count;
    layout->loop_at = layout->settled_at + sli_settled_words(chart);
    layout->queue_at = layout->loop_at + sli_loop_words(chart);
    layout->scratch_words = layout->queue_at + sli_queue_words(chart);
    layout->unwatched_steps = sli_unwatched_steps(chart);
}
