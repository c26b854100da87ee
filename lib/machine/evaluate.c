/* sling_evaluate: an expression that is not the chart's, tried on one of its machines. */
#include "../engine/script.h"
#include "../expression/parser.h"
#include "handle.h"

static sling_status evaluate_in(sli_run *run, const sli_parser *p, const sli_program *program,
                                sling_value *value, sli_text *note)
{
    const sli_stage stage = run->stage;
    const sli_view view = sli_view_of(run->call.machine);
    sli_context context = sli_context_for(&view, &run->call);
    context.more_texts = p->texts;
    run->stage = SLI_READING;
    const sli_value result = sli_evaluate(&context, program);
    run->stage = stage;
    if (sli_is_gone(run))
        return SLING_GONE;
    if (context.failure) {
        sli_explain_failure(note, &context);
        return SLING_ERROR_VALUE;
    }
    *value = sli_export_value(p->chart, sli_plain(result));
    sli_explain(note, "", &context, program);
    return SLING_OK;
}

/* The machine is busy meanwhile, so that host functions can only read it. */
static sling_status evaluate_parsed(const sling_machine *m, const sli_parser *p,
                                    const sli_program *program, sling_value *value, sli_text *note)
{
    if (sli_run_of(m))
        return evaluate_in(sli_run_of(m), p, program, value, note);
    sli_any_run self;
    sli_run *run = sli_open(&self, m, NULL);
    sli_set_cause(run, 0, NULL, 0);
    run->call.state = 0;
    return sli_close(&self, evaluate_in(run, p, program, value, note));
}

sling_status sling_evaluate(const sling_machine *m, const char *expression, sling_value *value,
                            char *note, size_t capacity)
{
    sli_text text = sli_text_begin(note, capacity);
    if (value)
        *value = (sling_value){0, NULL, SLING_UNDEFINED};
    if (!m || !expression || !value)
        return SLING_ERROR_ARGUMENT;
    const sli_view view = sli_view_of(m);
    if (!sli_has_run(&view) && !sli_run_of(m))
        return SLING_ERROR_STOPPED;

    const sling_options options = view.chart->description.options; /* a host may free the chart */
    sli_arena arena = {.options = &options};
    sli_names texts = {0};
    sli_parser p = {.chart = view.chart, .arena = &arena, .scratch = &arena, .texts = &texts};
    const sli_program *program = sli_parse(&p, expression, SLI_CONDITION);
    if (p.status == SLING_ERROR_EXPRESSION)
        sli_write_error(&text, &p);
    const sling_status status = program ? evaluate_parsed(m, &p, program, value, &text) : p.status;
    sli_arena_release(&arena);
    return status;
}
