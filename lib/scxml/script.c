#include "script.h"
#include "data.h"
#include "grammar.h"
#include "messages.h"

static void write_span(loader *l, sli_span code)
{
    sli_list_append(&l->scratch, &l->code, code.start, code.length, 1);
    l->code_end = l->code.count;
}

void sli_scxml_write(loader *l, const char *code)
{
    write_span(l, sli_span_of(code));
}

void sli_scxml_write_quoted(loader *l, sli_span text)
{
    sli_scxml_write(l, "'");
    for (const char *c = text.start; c < text.start + text.length; c++) {
        if (*c == '\'' || *c == '\\')
            sli_scxml_write(l, "\\");
        if (*c == '\n' || *c == '\r')
            sli_scxml_write(l, *c == '\n' ? "\\n" : "\\r");
        else
            write_span(l, (sli_span){c, 1});
    }
    sli_scxml_write(l, "'");
}

void sli_scxml_write_literal(loader *l, sli_span text)
{
    if (sli_scxml_is_number_or_bool(text))
        write_span(l, text);
    else
        sli_scxml_write_quoted(l, text);
}

/* `source` may end in a comment, and needs its line to end then. */
static void write_source(loader *l, sli_span code, const char *source)
{
    write_span(l, code);
    sli_scxml_write(l, strstr(source, "//") ? "\n" : "");
}

void sli_scxml_write_expression(loader *l, const char *source)
{
    sli_span code = sli_trimmed(sli_span_of(source));
    code.length -= code.length && code.start[code.length - 1] == ';';
    write_source(l, code, source);
}

void sli_scxml_write_statements(loader *l, const char *source)
{
    write_source(l, sli_trimmed(sli_span_of(source)), source);
    sli_scxml_end_statement(l, "");
}

void sli_scxml_end_statement(loader *l, const char *end)
{
    sli_scxml_write(l, end);
    const int has_ended = l->code.count && ((const char *)l->code.items)[l->code.count - 1] == ';';
    const char *separator = has_ended ? " " : "; ";
    sli_list_append(&l->scratch, &l->code, separator, strlen(separator), 1);
}

const char *sli_scxml_take_code(loader *l)
{
    const size_t length = l->code_end;
    l->code.count = l->code_end = 0;
    return length ? sli_arena_copy_text(&l->scratch, l->code.items, length) : NULL;
}

void sli_scxml_extend_label(loader *l, const char *joint, sli_span text)
{
    if (l->if_depth || l->label.count > LONGEST_LABEL)
        return;
    sli_list_append(&l->scratch, &l->label, joint, strlen(joint), 1);
    for (size_t i = 0; i < text.length && l->label.count <= LONGEST_LABEL; i++) {
        if (!sli_is_space(text.start[i]))
            sli_list_append(&l->scratch, &l->label, &text.start[i], 1, 1);
        else if (i == 0 || !sli_is_space(text.start[i - 1]))
            sli_list_append(&l->scratch, &l->label, " ", 1, 1);
    }
}

void sli_scxml_add_label(loader *l, const char *verb, sli_span name)
{
    sli_scxml_extend_label(l, l->label.count ? ", " : "", sli_span_of(verb));
    sli_scxml_extend_label(l, "", name);
}

const char *sli_scxml_short_label(loader *l, sli_span text)
{
    const sli_span shown = sli_utf8_cut(text, LONGEST_LABEL);
    const char *label = sli_arena_copy_text(&l->scratch, shown.start, shown.length);
    return label && shown.length < text.length
               ? sli_arena_join(&l->scratch, label, sli_span_of("..."))
               : label;
}

script sli_scxml_take_script(loader *l, const element *owner)
{
    script taken = {0};
    if (l->code.count > SLING_MAX_SOURCE_LENGTH)
        sli_scxml_fail(l, SLING_ERROR_LIMIT, owner->at,
                       "the content of this <%s> makes a script of over %d bytes; split it up",
                       sli_scxml_element_name(owner->kind), SLING_MAX_SOURCE_LENGTH);
    taken.source = sli_scxml_take_code(l);
    if (l->label.count)
        taken.label = sli_scxml_short_label(l, (sli_span){l->label.items, l->label.count});
    l->label.count = 0;
    return taken;
}
