/* Finds the rows whose answer to a kept event can change while no state does. */
#include "compile.h"

/* In() is left out, because a change of state brings another try anyway. */
static int can_change_alone(const sli_program *program)
{
    return sli_program_has(program, SLI_OP_OWNED) || sli_program_has(program, SLI_OP_FIELD) ||
           sli_program_has(program, SLI_OP_TIME_IN) || sli_program_has(program, SLI_OP_SINCE) ||
           sli_program_has(program, SLI_OP_CALL);
}

void sli_find_watched_rows(sling_chart *chart)
{
    for (sli_row *row = chart->rows; row < chart->rows + chart->row_count; row++) {
        row->is_watched =
            row->trigger != SLI_EVENTLESS && (row->def->guard || can_change_alone(row->when));
        if (row->is_watched)
            chart->nodes[row->source].watched_triggers |= sli_trigger_bit(row->trigger);
        if (row->trigger != SLI_EVENTLESS && sli_has_window(row->def))
            chart->nodes[row->source].has_windows = 1;
    }
    for (sli_node *node = chart->nodes; node < chart->nodes + chart->node_count; node++) {
        node->watched_triggers |= chart->nodes[node->parent].watched_triggers;
        node->has_windows |= chart->nodes[node->parent].has_windows || node->moments;
    }
}
