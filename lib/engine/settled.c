#include "settled.h"

typedef struct SLI_MAY_ALIAS slot_move {
    float blend;
    uint16_t old_leaf;
    uint16_t is_noted;
} slot_move;

uint32_t sli_settled_words(const sling_chart *chart)
{
    const size_t count = sli_reports_settling(chart) ? chart->layout.slot_count : 0;
    return (uint32_t)sli_words_for(count * sizeof(slot_move));
}

static slot_move *moves_of(const sli_run *run)
{
    return (slot_move *)(run->scratch + run->view.chart->layout.settled_at);
}

void sli_note_move(sli_run *run, uint32_t slot, uint32_t old_leaf, float blend)
{
    if (!sli_reports_settling(run->view.chart))
        return;
    slot_move *moves = moves_of(run);
    const uint32_t slot_count = run->view.chart->layout.slot_count;
    if (!(run->pending & SLI_PENDING_MOVES)) {
        moves[0].is_noted = 0; /* reading it right after a call to memset is slow */
        if (slot_count > 1)
            memset(moves + 1, 0, (slot_count - 1) * sizeof *moves);
    }
    run->pending |= SLI_PENDING_MOVES;
    moves[slot] =
        (slot_move){blend, moves[slot].is_noted ? moves[slot].old_leaf : (uint16_t)old_leaf, 1};
}

static void tell_settled(sli_run *run, uint32_t old_leaf, uint32_t new_leaf, float blend)
{
    if (sli_is_gone(run) || !(old_leaf || new_leaf))
        return;
    const sling_chart *chart = run->view.chart;
    const sling_options *options = &chart->description.options;
    const uint32_t region = sli_region_of(chart, new_leaf ? new_leaf : old_leaf);
    const sli_callee callee = {options->settled_data, chart->nodes[region].id,
                               chart->nodes[old_leaf].id};
    run->stage = SLI_AT_REST;
    run->call.target = chart->nodes[new_leaf].id;
    sli_set_event(run, 0, NULL, 0);
    sli_set_phase(run, 0, blend);
    options->on_settled(sli_call_to(run, &callee));
    sli_set_phase(run, 0, 0);
}

int sli_report_moves(sli_run *run)
{
    if (!(run->pending & SLI_PENDING_MOVES) || sli_is_gone(run))
        return 0;
    run->pending &= ~(uint32_t)SLI_PENDING_MOVES;
    const sling_chart *chart = run->view.chart;
    const size_t offset = chart->description.options.settled_switch;
    if (offset && run->call.user && !((const char *)run->call.user)[offset])
        return 0;
    const slot_move *moves = moves_of(run);
    for (uint32_t slot = 0; !sli_is_gone(run) && slot < chart->layout.slot_count; slot++) {
        const slot_move move = moves[slot];
        const uint32_t leaf = sli_active_leaf(&run->view, slot);
        if (!move.is_noted)
            continue;
        /* Regions that are never active together share a slot. */
        const int is_same = sli_region_of(chart, move.old_leaf) == sli_region_of(chart, leaf);
        if (!is_same)
            tell_settled(run, move.old_leaf, 0, move.blend);
        tell_settled(run, is_same ? move.old_leaf : 0, leaf, move.blend);
    }
    return 1;
}
