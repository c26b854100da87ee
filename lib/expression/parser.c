/* Tokens, errors, and making a program of what was parsed. */
#include "parser.h"

#include "../base/utf8.h"

/* ECMAScript that the language lacks, with what to do instead. */
static const struct {
    const char *spellings, *advice;
} refused_words[] = {
    {"null", "test with == null or != null, and elsewhere use undefined"},
    {"let const", "use var, or add a constant to the chart"},
    {"for while do break continue", "there are no loops, so call a host function"},
    {"switch case default", "use if and else"},
    {"function => return class yield await", "add a host function instead"},
    {"new this delete in instanceof [ . with super", "there are no objects or arrays, so use a "
                                                     "variable for each value"},
    {"try catch finally throw void debugger import export extends enum", "remove it"},
    {"& &=", "use &&, or a host function for bits"},
    {"| |=", "use ||, or a host function for bits"},
    {"^ ^= ~ << <<= >> >>= >>> >>>=", "use a host function for bits"},
    {"** **=", "use Math.pow"},
    {"?? ?\?= &&= ||=", "use ?: or if"},
    {"`", "put a text in ' or \""},
    {"<!--", "start a comment with //"},
};

static const char *advice_for_word(sli_span spelling)
{
    for (size_t i = 0; i < sizeof refused_words / sizeof *refused_words; i++)
        if (sli_is_among(spelling, refused_words[i].spellings))
            return refused_words[i].advice;
    return NULL;
}

static sli_span before_dot(sli_span word)
{
    const char *dot = memchr(word.start, '.', word.length);
    return dot && dot > word.start ? sli_span_between(word.start, dot) : word;
}

int sli_is_refused_word(sli_span name)
{
    return advice_for_word(before_dot(name)) != NULL;
}

int sli_is_reserved(sli_span word)
{
    return sli_is_among(before_dot(word), "if else var typeof and or not") ||
           sli_is_refused_word(word);
}

int sli_names_function(sli_parser *p, sli_span name)
{
    const sling_chart *chart = p->chart ? p->chart : p->unfinished;
    return chart ? sli_look_up_name(p, &chart->symbols.function_names, name) ||
                       sli_look_up_name(p, &chart->symbols.guard_names, name)
                 : p->only_calls;
}

sli_quote sli_quoted(sli_span span)
{
    sli_quote quote;
    sli_text text = sli_text_begin(quote.text, sizeof quote.text);
    sli_text_char(&text, '"');
    sli_text_escaped(&text, span);
    sli_text_char(&text, '"');
    sli_text_end_if_cut(&text, "...\"");
    return quote;
}

void sli_parse_error(sli_parser *p, sli_span where, const char *format, ...)
{
    if (p->status < 0)
        return;
    sli_text reason = sli_text_begin(p->reason, sizeof p->reason);
    va_list values;
    va_start(values, format);
    sli_text_vformat(&reason, format, values);
    va_end(values);
    p->status = SLING_ERROR_EXPRESSION;
    p->error_offset = (size_t)(where.start - p->source);
    p->token = (sli_token){.kind = SLI_TOKEN_END, .span = {where.start, 0}};
}

void sli_unexpected(sli_parser *p, const char *expected)
{
    const sli_span found = p->token.span;
    const char *advice = advice_for_word(found);
    if (p->token.kind == SLI_TOKEN_END)
        sli_parse_error(p, found, "it ends too early; add %s", expected);
    else if (advice)
        sli_parse_error(p, found, "%s is not supported; %s", sli_quoted(found).text, advice);
    else
        sli_parse_error(p, found, "expected %s, but found %s", expected, sli_quoted(found).text);
}

void sli_refuse_if_only_calls(sli_parser *p, sli_span where)
{
    if (p->only_calls)
        sli_parse_error(p, where, "%s is more than a call", sli_quoted(where).text);
}

static int can_be_among_calls(sli_token token)
{
    if (token.kind == SLI_TOKEN_NAME)
        return !sli_is_among(before_dot(token.span), "if var typeof _event");
    return token.kind == SLI_TOKEN_END || token.kind == SLI_TOKEN_TEXT ||
           sli_is_among(token.span, "! && || ( ) ;");
}

SLI_NOINLINE sli_span sli_advance(sli_parser *p)
{
    const sli_span last = p->token.span;
    if (p->status < 0)
        return last;
    p->last_end = last.start + last.length;
    p->token = sli_next_token(p->last_end);
    if (p->token.kind == SLI_TOKEN_BAD)
        sli_parse_error(p, p->token.span, "%s %s", sli_quoted(p->token.span).text, p->token.fault);
    const sli_span whole =
        p->token.kind == SLI_TOKEN_NAME ? sli_with_hyphens(p->token.span) : p->token.span;
    if (whole.length > p->token.span.length && sli_names_function(p, whole))
        p->token.span = whole;
    if (p->only_calls && !can_be_among_calls(p->token))
        sli_refuse_if_only_calls(p, p->token.span);
    return last;
}

int sli_is_at(const sli_parser *p, const char *spelling)
{
    return *p->token.span.start == *spelling && sli_span_is(p->token.span, spelling);
}

int sli_accept(sli_parser *p, const char *spelling)
{
    const int is_there = sli_is_at(p, spelling);
    if (is_there)
        sli_advance(p);
    return is_there;
}

void sli_expect(sli_parser *p, const char *spelling)
{
    if (!sli_accept(p, spelling))
        sli_unexpected(p, sli_quoted(sli_span_of(spelling)).text);
}

void sli_parse_nested(sli_parser *p, void (*parse)(sli_parser *))
{
    if (p->nesting == SLING_MAX_EXPRESSION_DEPTH) {
        sli_parse_error(p, p->token.span, "it is nested more than %d deep; split it up",
                        SLING_MAX_EXPRESSION_DEPTH);
        return;
    }
    p->nesting++;
    parse(p);
    p->nesting--;
}

static void parse_source(sli_parser *p)
{
    if (strlen(p->source) > SLING_MAX_SOURCE_LENGTH)
        sli_parse_error(p, p->token.span, "it is longer than %d bytes; split it up",
                        SLING_MAX_SOURCE_LENGTH);
    sli_advance(p);
    if (p->form == SLI_STATEMENTS) {
        sli_parse_statements(p);
    } else {
        sli_parse_expression(p);
        sli_accept(p, ";");
    }
    if (p->token.kind != SLI_TOKEN_END)
        sli_unexpected(p, p->form == SLI_STATEMENTS ? "a statement" : "an operator or the end");
}

static const void *keep_list(const sli_parser *p, const sli_list *list, size_t size)
{
    static const sli_instruction nothing = {0}; /* not NULL, as its end is found by adding 0 */
    return list->count > 0 ? sli_arena_copy(p->arena, list->items, list->count * size) : &nothing;
}

const sli_program *sli_parse(sli_parser *p, const char *source, sli_form form)
{
    p->status = SLING_OK;
    p->source = source;
    p->form = form;
    p->statement = p->call_end = NULL;
    p->token = (sli_token){.span = {source, 0}};
    p->program = (sli_program){0};
    p->instructions.count = p->inputs.count = 0;
    p->height = p->constant_from = 0;
    parse_source(p);

    const sli_program *program = &p->program;
    if (p->status == SLING_OK && p->chart) {
        p->program.instructions = keep_list(p, &p->instructions, sizeof(sli_instruction));
        p->program.length = sli_next_place(p);
        p->program.inputs = keep_list(p, &p->inputs, sizeof(sli_input));
        p->program.input_count = (uint32_t)p->inputs.count;
        program = sli_arena_copy(p->arena, &p->program, sizeof p->program);
    }
    if (p->arena->failed || p->scratch->failed)
        p->status = SLING_ERROR_MEMORY;
    return p->status == SLING_OK ? program : NULL;
}

void sli_locate_error(const sli_parser *p, sling_error_place *place)
{
    place->offset = p->error_offset;
    place->line = place->column = 1;
    for (const char *c = p->source; c < p->source + p->error_offset; c++) {
        const int ends_line = *c == '\n' || (*c == '\r' && c[1] != '\n');
        place->line += (uint32_t)ends_line;
        place->column = ends_line ? 1 : place->column + !sli_utf8_is_continuation(*c);
    }
}

void sli_write_error(sli_text *text, const sli_parser *p)
{
    sling_error_place place;
    sli_locate_error(p, &place);
    if (place.line > 1)
        sli_text_format(text, "line %u, ", (unsigned)place.line);
    sli_text_format(text, "column %u: ", (unsigned)place.column);
    sli_text_string(text, p->reason);
}
