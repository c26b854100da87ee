/* Restores what expressions keep in a machine: durations, times of leaving, variables and the
 * generator. */
#include "restore.h"

#include "../engine/script.h"
#include "rows.h"

void sli_restore_defaults(const sli_view *view)
{
    const sli_symbols *symbols = &view->chart->symbols;
    for (uint32_t i = 0; i < symbols->owned_count; i++) {
        const sli_variable *variable = &symbols->variables[symbols->owned[i]];
        view->words[variable->word] = variable->value;
    }
}

static void restore_duration(const sli_restorer *r, const sli_save_record *record)
{
    const uint32_t state = sli_map_state(r->mapping, record->state);
    const int is_endless = record->ticks == SLI_ENDLESS;
    sli_duration duration = {.kind = (sli_duration_kind)(record->number % SLI_DURATION_KINDS)};
    sli_view stay;
    /* Format 2 also called a paused duration endless if it was still to be worked out. */
    if (!sli_find_stay(r, state, &stay) ||
        (is_endless && !record->mark && record->kind == SLI_RECORD_PAUSED_DURATION))
        return;
    if (duration.kind == SLI_HOLD)
        duration.cell = stay.chart->nodes[state].hold_cell;
    else if ((duration.row = sli_map_row(r->mapping, state, record)) != NULL)
        duration.cell =
            duration.kind == SLI_AFTER ? duration.row->after_cell : duration.row->until_cell;
    if (duration.cell)
        sli_set_duration(&stay, &duration,
                         is_endless ? SLING_NEVER
                                    : sli_map_ticks(r->mapping, record->ticks, SLI_ENDLESS));
}

static void restore_time_of_leaving(const sli_restorer *r, const sli_save_record *record)
{
    const uint32_t state = sli_map_state(r->mapping, record->state);
    const sli_state_code *code = state == SLI_NONE ? NULL : r->view.chart->nodes[state].code;
    if (!code || !code->left_cell)
        return;
    r->view.cells[code->left_cell] = 1;
    r->view.words[code->left_word] =
        r->view.now - sli_map_ticks(r->mapping, record->ticks, SLI_OLDEST_STATE);
}

static void restore_variable(sli_restorer *r, const sli_save_record *record)
{
    const sli_variable *variable = sli_map_variable(r->mapping, record->state);
    sli_value value = record->word;
    if (!variable || !sli_fit_to_type(r->view.chart, variable->def.type, &value)) {
        sli_restorer_drop(r, SLING_DROPPED_VARIABLE, record->state);
        return;
    }
    if (record->number)
        sli_mark_initialized(&r->view, variable);
    if (r->view.words)
        r->view.words[variable->word] = value;
}

/* Only a variable can be dropped. A chart that does not use the rest loses nothing. */
void sli_restore_expression_state(sli_restorer *r, const sli_save_record *record)
{
    if (record->kind == SLI_RECORD_VARIABLE)
        restore_variable(r, record);
    else if (!r->view.words)
        return;
    else if (record->kind == SLI_RECORD_DURATION || record->kind == SLI_RECORD_PAUSED_DURATION)
        restore_duration(r, record);
    else if (record->kind == SLI_RECORD_LEFT)
        restore_time_of_leaving(r, record);
    else if (r->view.chart->symbols.draws)
        r->view.words[r->view.chart->layout.random_word] = record->word;
}
