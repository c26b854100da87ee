/* Finds guarded rows without an event that stay enabled once they have been taken. */
#include "check.h"

/* The states that assign a variable as they enter or exit lie from `first` to `last`. None does if
 * that is 0. */
typedef struct assigners {
    uint32_t first, last;
} assigners;

static void add_assigners(assigners *known, assigners states)
{
    *known = (assigners){known->last ? sli_min(known->first, states.first) : states.first,
                         sli_max(known->last, states.last)};
}

static void note_assigners(assigners *by_variable, const sli_program *script, assigners states)
{
    for (uint32_t i = 0; script && i < script->length; i++)
        if (script->instructions[i].op == SLI_OP_ASSIGN)
            add_assigners(&by_variable[script->instructions[i].operand], states);
}

/* Any row without an event may be taken between two rounds, so its script counts everywhere. */
static void find_assigners(const sling_chart *chart, assigners *by_variable)
{
    for (uint32_t state = 1; state < chart->node_count; state++) {
        const sli_state_code *code = chart->nodes[state].code;
        if (!code)
            continue;
        const assigners self = {state, state};
        note_assigners(by_variable, code->enter, self);
        note_assigners(by_variable, code->exit, self);
        note_assigners(by_variable, code->initial, self);
        for (uint32_t i = 0; i < code->duration_count; i++)
            note_assigners(by_variable, code->durations[i].program, self);
        for (uint32_t i = code->first_variable; i; i = chart->symbols.variables[i].next)
            if (chart->symbols.variables[i].def.flags & SLING_RESET_ON_ENTRY)
                add_assigners(&by_variable[i], self);
    }
    for (const sli_row *row = chart->rows; row < chart->rows + chart->row_count; row++)
        if (row->trigger == SLI_EVENTLESS)
            note_assigners(by_variable, row->script, (assigners){0, SLI_NONE});
}

/* Whether taking a row, which exits and enters only states below `domain`, can make it false. */
static int can_turn_false(const sling_chart *chart, const sli_row *row, uint32_t domain,
                          const assigners *by_variable)
{
    const sli_program *when = row->when;
    const uint32_t end = row->def->to ? chart->nodes[domain].end : 0;
    const int reads_states = sli_program_has(when, SLI_OP_IN) ||
                             sli_program_has(when, SLI_OP_TIME_IN) ||
                             sli_program_has(when, SLI_OP_SINCE);
    if (row->def->action || sli_program_has(row->script, SLI_OP_CALL) ||
        sli_program_has(row->script, SLI_OP_SEND) || (row->def->to && reads_states))
        return 1;
    for (uint32_t i = 0; when && i < when->length; i++) {
        const sli_instruction *load = &when->instructions[i];
        const int is_variable = load->op == SLI_OP_OWNED || load->op == SLI_OP_FIELD;
        const assigners states = by_variable[is_variable ? load->count : 0];
        if (states.last == SLI_NONE || (states.last > domain && states.first < end))
            return 1;
    }
    /* A guard or a function may read any field that the script assigns. */
    return (row->def->guard || sli_program_has(when, SLI_OP_CALL)) && row->def->script;
}

/* Whether a state holds, ends the machine, or has a row that is sure to be taken before `row`. */
static int interrupts(const sling_chart *chart, uint32_t state, const sli_row *row)
{
    const sli_row *other = NULL;
    while ((other = sli_next_row_for(chart, state, SLI_EVENTLESS, other)) != NULL && other != row)
        if (!sli_is_guarded(other->def) && !sli_has_window(other->def))
            return 1;
    return chart->nodes[state].holds || sli_ends_machine(&chart->nodes[state]);
}

static int repeats(const sli_checker *checker, const sli_row *row, const assigners *by_variable)
{
    const sling_chart *chart = checker->chart;
    const sli_checked_row *checked = &checker->rows[row->number];
    if (row->trigger != SLI_EVENTLESS || !sli_is_guarded(row->def) || sli_has_window(row->def) ||
        row->is_polled_once || checked->is_least || checked->finding)
        return 0;
    uint32_t state = row->def->to ? sli_follow_initial(chart, sli_state_index(chart, row->def->to))
                                  : row->source;
    if (!sli_contains(chart, row->source, state))
        return 0;
    for (; state != checked->domain; state = chart->nodes[state].parent)
        if (interrupts(chart, state, row))
            return 0;
    return !can_turn_false(chart, row, checked->domain, by_variable);
}

void sli_find_repeats(const sli_checker *checker)
{
    const sling_chart *chart = checker->chart;
    assigners *by_variable =
        sli_arena_take(checker->arena, chart->symbols.variable_count + 1, sizeof *by_variable);
    if (!by_variable)
        return;
    find_assigners(chart, by_variable);
    for (const sli_row *row = chart->rows; row < chart->rows + chart->row_count; row++)
        if (checker->states[row->source].is_reached && repeats(checker, row, by_variable))
            sli_note_finding(checker, row, SLING_FINDING_REPEATS, SLING_NO_ROW);
}
