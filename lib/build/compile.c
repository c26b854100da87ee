/* sling_build: runs the passes, and writes their error messages. */
#include "compile.h"

#include "../base/text.h"
#include "../chart/hash.h"

#include <stdarg.h>

sli_label sli_node_label(const sling_chart *chart, uint32_t state)
{
    const sli_node *node = &chart->nodes[state];
    return sli_label_of(state == SLI_ROOT ? "the root" : node->def->name, node->id);
}

static sli_label label_or(const sling_chart *chart, sling_state_id id, const char *for_zero)
{
    return sli_label_of(id ? sling_state_name(chart, id) : for_zero, id);
}

static void name_subject(sli_text *text, const sli_compiler *compiler)
{
    const sling_chart *chart = compiler->chart;
    const sling_transition_def *row = compiler->row;
    if (compiler->variable) {
        sli_text_format(text, "variable %s: ",
                        sli_label_of(compiler->variable->name, compiler->variable->id).text);
    } else if (row) {
        sli_text_format(text, "transition %s -> %s", label_or(chart, row->from, "(any)").text,
                        label_or(chart, row->to, "(stay)").text);
        if (row->on)
            sli_text_format(text, " on %s",
                            sli_label_of(sling_event_name(chart, row->on), row->on).text);
        sli_text_format(text,
                        " (row %u): ", (unsigned)(row - sli_transition_defs(&chart->description)));
    } else if (compiler->state && compiler->state->id) {
        sli_text_format(
            text, "state %s: ", sli_label_of(compiler->state->name, compiler->state->id).text);
    }
}

int sli_reject(sli_compiler *compiler, const char *format, ...)
{
    sling_builder *b = compiler->builder;
    sli_text text = sli_text_begin(b->message, sizeof b->message);
    name_subject(&text, compiler);
    va_list arguments;
    va_start(arguments, format);
    sli_text_vformat(&text, format, arguments);
    va_end(arguments);
    b->place.size = 0;
    b->fault = SLI_BAD_ROWS;
    b->status = SLING_ERROR_CHART;
    return 0;
}

int sli_reject_for_limit(sli_compiler *compiler, const char *what, uint32_t limit)
{
    sli_reject(compiler, "%s: the limit is %u; split the chart", what, (unsigned)limit);
    compiler->builder->status = SLING_ERROR_LIMIT;
    return 0;
}

int sli_reject_for_memory(sli_compiler *compiler)
{
    compiler->variable = NULL;
    compiler->row = NULL;
    compiler->state = NULL;
    sli_reject(compiler, "out of memory");
    compiler->builder->status = SLING_ERROR_MEMORY;
    return 0;
}

static int run_passes(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    if (!sli_description_copy(&chart->description, &compiler->builder->description))
        return sli_reject_for_memory(compiler);
    if (!sli_compile_tree(compiler) || !sli_check_parts(compiler) ||
        !sli_compile_states(compiler) || !sli_compile_events(compiler) ||
        !sli_compile_rows(compiler) || !sli_compile_payloads(compiler) ||
        !sli_compile_layout(compiler) || !sli_compile_row_index(compiler) ||
        !sli_compile_functions(compiler) || !sli_compile_variables(compiler) ||
        !sli_compile_code(compiler) || !sli_compile_moments(compiler))
        return 0;
    sli_find_watched_rows(chart);
    sli_compile_sizes(chart);
    chart->fingerprint = (uint32_t)sli_hash_rules(chart);
    return sli_compile_plans(compiler);
}

sling_chart *sling_build(sling_builder *b)
{
    if (!b || b->fault > SLI_BAD_ROWS)
        return NULL;
    b->fault = SLI_NO_FAULT;

    const sling_options *options = &b->description.options;
    sling_chart *chart = sli_allocate(options, 1, sizeof *chart);
    sli_compiler compiler = {.builder = b, .chart = chart, .scratch = {.options = options}};
    if (!chart) {
        sli_reject_for_memory(&compiler);
        return NULL;
    }
    sli_description_begin(&chart->description, options);
    compiler.arena = &chart->description.arena;
    compiler.parser = (sli_parser){.chart = chart,
                                   .unfinished = chart,
                                   .arena = compiler.arena,
                                   .scratch = &compiler.scratch,
                                   .texts = &chart->symbols.texts};
    const int compiled = run_passes(&compiler);
    sli_arena_release(&compiler.scratch);
    if (compiled)
        return chart;
    sling_chart_free(chart);
    return NULL;
}
