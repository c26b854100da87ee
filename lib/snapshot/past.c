/* Restores the clocks that histories resume, and each region's previous leaf. A chart that does not
 * use them loses nothing, so they are not reported as dropped. */
#include "restore.h"

#include "../engine/past.h"

void sli_clear_pauses(const sli_view *view)
{
    const sling_chart *chart = view->chart;
    for (uint32_t i = 0; chart->has_pauses && i < chart->remembering_count; i++) {
        const sli_pause *pause = chart->nodes[chart->remembering[i]].pause;
        if (pause)
            memset(view->words + pause->to_word, 0,
                   (pause->clocks.end - pause->clocks.first) * sizeof *view->words);
    }
}

int sli_find_stay(const sli_restorer *r, uint32_t state, sli_view *stay)
{
    const sling_chart *chart = r->view.chart;
    *stay = r->view;
    if (state == SLI_NONE || r->paused_parent == SLI_NONE)
        return 0;
    if (r->paused_parent == SLI_ROOT)
        return sli_is_active(stay, state);
    const sli_node *parent = &chart->nodes[r->paused_parent];
    const sli_view history = sli_history_view(&r->view, parent);
    *stay = sli_paused_view(&r->view, parent->pause);
    return state != r->paused_parent && sli_contains(chart, r->paused_parent, state) &&
           sli_is_active(&history, state);
}

void sli_restore_paused(sli_restorer *r, const sli_save_record *record)
{
    const sli_node *nodes = r->view.chart->nodes;
    const uint32_t parent = sli_map_state(r->mapping, record->state);
    const uint32_t state = sli_map_state(r->mapping, record->target);
    sli_view paused;
    r->paused_parent =
        parent != SLI_NONE && nodes[parent].pause && r->view.words ? parent : SLI_NONE;
    if (sli_find_stay(r, state, &paused))
        paused.words[nodes[state].clock] =
            paused.now - sli_map_ticks(r->mapping, record->ticks, SLI_OLDEST_STATE);
}

void sli_restore_region_previous(sli_restorer *r, const sli_save_record *record)
{
    const sling_chart *chart = r->view.chart;
    const uint32_t region = sli_map_state(r->mapping, record->state);
    const uint32_t leaf = sli_map_state(r->mapping, record->target);
    if (r->was_started && region != SLI_NONE && chart->nodes[region].previous_cell &&
        sli_contains(chart, region, leaf) && !sli_is_history(&chart->nodes[leaf]))
        r->view.cells[chart->nodes[region].previous_cell] = (uint16_t)leaf;
}
