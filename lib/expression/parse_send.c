/* The calls that send an event to the machine itself:
 *
 *   sling.raise(event, {fields})
 *   sling.send(event, delay, id, {fields})
 *   sling.buffer(event, lifetime, {fields})
 *   sling.cancel(id)
 *
 * An argument that is a literal is checked and converted here, and any other as the script runs. */
#include "../base/duration.h"
#include "parser.h"

static int is_at_literal(const sli_parser *p, sli_token_kind kind)
{
    if (p->token.kind != kind)
        return 0;
    return sli_is_among(sli_next_token(p->token.span.start + p->token.span.length).span, ", )");
}

static uint32_t convert_literal(sli_parser *p, sli_send_argument argument, sli_span where,
                                const char *text)
{
    if (argument == SLI_TAG_ARGUMENT)
        return sli_tag_for_id(sli_span_of(text));
    if (argument == SLI_EVENT_ARGUMENT) {
        const sling_event_id event = sling_find_event(p->chart, text);
        if (!event)
            sli_parse_error(p, where, "no event %s; give an event this name",
                            sli_quoted(sli_span_of(text)).text);
        return event;
    }
    sli_time time;
    if (sli_read_time(sli_span_of(text), p->chart->description.options.ticks_per_second, &time) >
        SLI_TIME_HAS_NO_UNIT)
        sli_parse_error(p, where,
                        "%s is not a time of at most 4294967295 ticks; write one like '2s'",
                        sli_quoted(sli_span_of(text)).text);
    return time.ticks;
}

static void parse_send_argument(sli_parser *p, sli_send_argument argument)
{
    const sli_span where = p->token.span;
    if (is_at_literal(p, SLI_TOKEN_TEXT)) {
        const char *text = sli_take_text(p, p->scratch);
        if (text && p->chart)
            sli_emit_value(p, sli_from_double(convert_literal(p, argument, where, text)));
    } else if (argument == SLI_TAG_ARGUMENT && is_at_literal(p, SLI_TOKEN_NUMBER)) {
        const sli_value tag = p->token.number;
        if (tag < sli_from_double(1) || tag > sli_from_double(UINT32_MAX))
            sli_parse_error(p, where, "a tag is from 1 to 4294967295; use one, or a text");
        sli_advance(p);
        sli_emit_value(p, tag);
    } else {
        const int was_joining = p->is_joining;
        p->is_joining = 1;
        sli_parse_nested(p, sli_parse_expression);
        p->is_joining = was_joining;
        sli_emit(p, (sli_instruction){.op = SLI_OP_CONVERT, .operand = argument});
    }
}

static void parse_field(sli_parser *p)
{
    const sli_span where = p->token.span;
    sli_span name = where;
    if (p->token.kind == SLI_TOKEN_TEXT) {
        const char *text = sli_take_text(p, p->scratch);
        name = sli_span_of(text ? text : "");
    } else if (p->token.kind == SLI_TOKEN_NAME) {
        sli_advance(p);
    } else {
        sli_unexpected(p, "a field's name");
    }
    sli_emit_value(p, sli_from_double(sli_resolve(p, name, where, SLING_NAME_PAYLOAD)));
    sli_expect(p, ":");
    sli_parse_nested(p, sli_parse_expression);
}

static uint32_t parse_fields(sli_parser *p)
{
    const int was_joining = p->is_joining;
    uint32_t count = 0;
    p->is_joining = 0; /* a payload cannot hold a joined text */
    sli_expect(p, "{");
    for (int has_more = 1; has_more && !sli_is_at(p, "}"); count++) {
        parse_field(p);
        has_more = sli_accept(p, ",");
    }
    sli_expect(p, "}");
    p->is_joining = was_joining;
    if (p->chart)
        sli_intern(p, SLI_OBJECT_TEXT);
    return count;
}

void sli_parse_send(sli_parser *p, sli_span name, uint32_t kind)
{
    static const struct {
        sli_send_argument first, last;
    } takes[] = {[SLI_SEND_RAISED] = {SLI_EVENT_ARGUMENT, SLI_EVENT_ARGUMENT},
                 [SLI_SEND_DELAYED] = {SLI_EVENT_ARGUMENT, SLI_TAG_ARGUMENT},
                 [SLI_SEND_BUFFERED] = {SLI_EVENT_ARGUMENT, SLI_TICKS_ARGUMENT},
                 [SLI_SEND_CANCEL] = {SLI_TAG_ARGUMENT, SLI_TAG_ARGUMENT}};
    sli_report_name(p, name, name, SLING_NAME_SENDER);
    if (p->form != SLI_STATEMENTS)
        sli_parse_error(p, name, "only a script can call %s; move it to one",
                        sli_quoted(name).text);
    int has_more = 1;
    for (sli_send_argument each = SLI_EVENT_ARGUMENT; each < SLI_SEND_ARGUMENTS; each++) {
        if (each == takes[kind].first || (each > takes[kind].first && each <= takes[kind].last &&
                                          has_more && !sli_is_at(p, "{"))) {
            parse_send_argument(p, each);
            has_more = sli_accept(p, ",");
        } else {
            sli_emit_value(p, 0);
        }
    }
    const uint32_t fields = has_more && kind != SLI_SEND_CANCEL ? parse_fields(p) : 0;
    sli_emit(p, (sli_instruction){.op = SLI_OP_SEND,
                                  .count = (uint16_t)(SLI_SEND_ARGUMENTS + 2 * fields),
                                  .operand = kind});
}
