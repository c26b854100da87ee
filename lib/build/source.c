/* Parsing a source for a builder, and saying where its mistake lies. */
#include "compile.h"

static void note_place(sling_builder *b, const sli_parser *p, const char *member)
{
    b->place = (sling_error_place){.size = sizeof b->place,
                                   .member = member,
                                   .reason = b->message + strlen(b->message) - strlen(p->reason),
                                   .row = SLING_NO_ROW,
                                   .variable = SLING_NO_ROW};
    sli_locate_error(p, &b->place);
}

static void note_error(sli_compiler *compiler, const char *member)
{
    const sli_description *description = &compiler->chart->description;
    char error[SLI_REASON_SIZE + SLI_QUOTE_SIZE];
    sli_text text = sli_text_begin(error, sizeof error);
    sli_write_error(&text, &compiler->parser);
    if (!compiler->variable && !compiler->row && compiler->state == &description->root)
        sli_reject(compiler, "the start script, %s", error);
    else
        sli_reject(compiler, "`%s`, %s", member, error);

    sling_error_place *place = &compiler->builder->place;
    note_place(compiler->builder, &compiler->parser, member);
    if (compiler->variable)
        place->variable = (uint32_t)(compiler->variable - sli_variable_defs(description));
    else if (compiler->row)
        place->row = (uint32_t)(compiler->row - sli_transition_defs(description));
    else
        place->state = compiler->state->id;
}

int sli_reject_source(sli_compiler *compiler, const char *member, const sli_program **program)
{
    sling_builder *b = compiler->builder;
    note_error(compiler, member);
    if (!b->report)
        return 0;
    static const sli_instruction push = {.op = SLI_OP_PUSH, .value = SLI_UNDEFINED};
    static const sli_program stand_in = {.instructions = &push, .length = 1, .stack_size = 1};
    b->report(&b->place, b->report_context);
    b->fault = SLI_NO_FAULT;
    *program = &stand_in;
    return 1;
}

int sli_compile_source(sli_compiler *compiler, const char *member, const char *source,
                       sli_form form, const sli_program **program)
{
    sli_parser *p = &compiler->parser;
    if (!source)
        return 1;
    p->prefix = NULL;
    if (!compiler->variable)
        p->prefix = compiler->row ? compiler->row->name_prefix : compiler->state->name_prefix;
    *program = sli_parse(p, source, form);
    if (p->status == SLING_ERROR_MEMORY)
        return sli_reject_for_memory(compiler);
    return *program || sli_reject_source(compiler, member, program);
}

sling_status sling_list_errors(sling_builder *b, sling_error_fn report, void *context)
{
    if (b) {
        b->report = report;
        b->report_context = context;
        sling_chart_free(sling_build(b));
        b->report = NULL;
    }
    return sling_builder_status(b);
}

sling_status sling_list_names(sling_builder *b, const char *source, uint32_t kind,
                              sling_name_fn report, void *context)
{
    if (!b || !source || kind > (SLING_SCRIPT | SLING_ONLY_CALLS))
        return SLING_ERROR_ARGUMENT;
    sli_arena scratch = {.options = &b->description.options};
    sli_parser p = {.arena = &scratch,
                    .scratch = &scratch,
                    .report = report,
                    .report_context = context,
                    .only_calls = (kind & SLING_ONLY_CALLS) != 0};
    sli_parse(&p, source, kind & SLING_SCRIPT ? SLI_STATEMENTS : SLI_EXPRESSION);
    sli_arena_release(&scratch);
    if (b->fault > SLI_BAD_ROWS) /* a refused call keeps its message */
        return p.status;
    b->fault = SLI_NO_FAULT;
    if (p.status == SLING_ERROR_MEMORY)
        return sli_refuse_for_memory(b);
    if (p.status < 0) {
        sli_text text = sli_text_begin(b->message, sizeof b->message);
        sli_write_error(&text, &p);
        note_place(b, &p, NULL);
        b->fault = SLI_BAD_ROWS;
        b->status = p.status;
    }
    return p.status;
}

sling_status sling_builder_error_place(const sling_builder *b, sling_error_place *place)
{
    if (!b || !place || place->size != sizeof *place)
        return SLING_ERROR_ARGUMENT;
    if (b->fault == SLI_NO_FAULT || b->place.size == 0)
        return SLING_IGNORED;
    *place = b->place;
    return SLING_OK;
}
