/* Reserves the clocks that a history resumes, and each region's previous leaf. */
#include "compile.h"

int sli_find_pauses(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    for (const sli_node *node = chart->nodes; node < chart->nodes + chart->node_count; node++) {
        sli_node *parent = &chart->nodes[node->parent];
        if (!(node->def->flags & SLING_RESUME))
            continue;
        if (!parent->pause)
            parent->pause = sli_arena_allocate(compiler->arena, 1, sizeof *parent->pause);
        if (!parent->pause)
            return sli_reject_for_memory(compiler);
        parent->pause->depth = sli_max(
            parent->pause->depth, node->kind == SLING_DEEP_HISTORY ? SLING_MAX_DEPTH : node->depth);
        chart->has_pauses = 1;
    }
    return 1;
}

void sli_place_pauses(sling_chart *chart)
{
    sli_layout *layout = &chart->layout;
    for (uint32_t i = 0; i < chart->remembering_count; i++) {
        sli_pause *pause = chart->nodes[chart->remembering[i]].pause;
        if (!pause)
            continue;
        pause->to_word = layout->word_count;
        pause->to_cell = layout->cell_count;
        layout->word_count += pause->clocks.end - pause->clocks.first;
        layout->cell_count += pause->cells.end - pause->cells.first;
    }
}

int sli_place_regions(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    chart->regions = sli_arena_allocate(compiler->arena, chart->node_count, sizeof *chart->regions);
    if (!chart->regions)
        return 0;
    for (uint32_t state = 1; state < chart->node_count; state++) {
        sli_node *node = &chart->nodes[state];
        if (sli_is_region(chart, node)) {
            node->previous_cell = chart->layout.cell_count++;
            chart->regions[chart->region_count++] = state;
        }
    }
    return 1;
}
