/* Compiles the states' and rows' conditions and scripts, and gives machines what those need. */
#include "compile.h"

static int compile_state(sli_compiler *compiler, uint32_t state)
{
    const sling_state_def *def = compiler->state = compiler->chart->nodes[state].def;
    compiler->row = NULL;
    if (!def->enter_script && !def->exit_script && !def->initial_script)
        return 1;
    sli_state_code *code = sli_code_of_state(compiler->chart, state);
    if (!code)
        return sli_reject_for_memory(compiler);
    return sli_compile_source(compiler, "enter_script", def->enter_script, SLI_STATEMENTS,
                              &code->enter) &&
           sli_compile_source(compiler, "exit_script", def->exit_script, SLI_STATEMENTS,
                              &code->exit) &&
           sli_compile_source(compiler, "initial_script", def->initial_script, SLI_STATEMENTS,
                              &code->initial);
}

static int has_same_sources(const sling_transition_def *a, const sling_transition_def *b)
{
    return a->when == b->when && a->script == b->script && a->name_prefix == b->name_prefix;
}

/* Rows that share their sources share their programs too. `compiled` leads
 * from the address of a source to the first row that has it. */
static int compile_row_code(sli_compiler *compiler, sli_row *row, sli_names *compiled)
{
    const sling_transition_def *def = compiler->row = row->def;
    if (!def->when && !def->script)
        return 1;
    const sli_span key = {(const char *)(def->script ? &def->script : &def->when),
                          sizeof def->when};
    const sli_row *first = sli_names_get(compiled, key);
    if (first && has_same_sources(first->def, def)) {
        row->when = first->when;
        row->script = first->script;
        return 1;
    }
    if (!first && !sli_names_put(&compiler->scratch, compiled, key, row))
        return sli_reject_for_memory(compiler);
    return sli_compile_source(compiler, "when", def->when, SLI_CONDITION, &row->when) &&
           sli_compile_source(compiler, "script", def->script, SLI_STATEMENTS, &row->script);
}

/* Any expression can give a state code, with `since`, so this comes after them all. */
static void list_since_states(sling_chart *chart)
{
    uint32_t since_count = 0;
    for (uint32_t state = 0; state < chart->node_count; state++) {
        const sli_state_code *code = chart->nodes[state].code;
        if (code && code->left_cell)
            chart->symbols.since_states[since_count++] = state;
    }
}

/* The names of events are texts that the chart knows, for `_event.name` and for the host. */
static void add_event_names(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    for (uint32_t event = 1; event < chart->event_count; event++)
        if (chart->events[event].name)
            sli_add_text(compiler->arena, &chart->symbols.texts, chart->events[event].name);
}

int sli_compile_code(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    sli_symbols *symbols = &chart->symbols;
    sli_names compiled = {0};
    for (uint32_t state = 0; state < chart->node_count; state++) {
        if (!compile_state(compiler, state) || !sli_compile_durations(compiler, state))
            return 0;
        for (uint32_t i = chart->nodes[state].first_row; i < chart->nodes[state].row_end; i++)
            if (!compile_row_code(compiler, &chart->rows[i], &compiled))
                return 0;
    }
    if (!compiler->parser.source && !symbols->variable_count && !symbols->payload_keys)
        return 1;

    if (symbols->draws)
        chart->layout.random_word = chart->layout.word_count++;
    add_event_names(compiler);
    sli_code_of_state(chart, SLI_ROOT); /* which tells the engine that the chart has code */
    symbols->since_states = sli_arena_take(compiler->arena, symbols->since_count, sizeof(uint32_t));
    if (compiler->arena->failed)
        return sli_reject_for_memory(compiler);
    list_since_states(chart);
    return 1;
}
