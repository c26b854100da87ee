/* Says why expat has refused a file, and how to mend it. */
#include "reader.h"

#include <inttypes.h>

/* Advice for the mistakes that people make in XML. `before` is the text up to the fault. */
static const char *token_advice(sli_span before, char next)
{
    const size_t length = before.length;
    if (length && before.start[length - 1] == '&')
        return "write & as &amp;, or in a cond use \"and\"";
    if (length > 1 && memcmp(before.start + length - 2, "--", 2) == 0)
        return "a comment cannot contain --";
    if ((unsigned char)next < ' ' && !sli_is_space(next))
        return "remove the invisible control character here";
    if (next == '<')
        return "look for a missing quote or > before this, or write < as &lt;";
    return "look for a missing or curly quote, or a stray character";
}

static int is_wide(const reader *r)
{
    return has_utf16_mark(r) || (r->bytes.length > 1 && memchr(r->bytes.start, 0, 2));
}

static const char *syntax_advice(const reader *r, enum XML_Error error, sli_span rest)
{
    switch (error) {
    case XML_ERROR_UNBOUND_PREFIX:
        return "declare it on <scxml>, as in xmlns:sling=\"" SLING_SCXML_NAMESPACE "\"";
    case XML_ERROR_MISPLACED_XML_PI:
        return "<?xml ...?> must come first, so remove all that is before it";
    case XML_ERROR_INVALID_TOKEN:
        return is_wide(r) || !rest.length
                   ? "look for a stray character, and save the file as UTF-8"
                   : token_advice(sli_span_between(r->bytes.start, rest.start), *rest.start);
    default:
        return NULL;
    }
}

void sli_scxml_report_entity(reader *r, position at)
{
    sli_scxml_error(r->l, at,
                    "bad XML: undefined entity; write the character itself, or & as &amp;");
}

static void report_encoding(reader *r, position at)
{
    if (r->encoding)
        sli_scxml_error(r->l, at,
                        "the file cannot be read as %s, which it declares; save it as UTF-8, and "
                        "declare encoding=\"UTF-8\"",
                        QUOTE(r->encoding));
    else
        sli_scxml_error(r->l, at, "this is not UTF-8; save the file as UTF-8");
}

static int is_undecodable(const reader *r, sli_span rest)
{
    uint32_t code = 0;
    return !is_wide(r) && rest.length && (unsigned char)*rest.start >= 0x80 &&
           (r->encoding || !sli_utf8_decode(rest, &code));
}

/* Returns whether it has reported a file that does not start with a tag. */
static int report_other_format(reader *r)
{
    const sli_span text = sli_trimmed(sli_span_after(r->bytes, has_utf8_mark(r) ? 3 : 0));
    sli_span word = {text.start, 0};
    while (word.length < text.length && !strchr("< \t\n\r", text.start[word.length]))
        word.length++;
    if (is_wide(r) || !word.length)
        return 0;
    sli_scxml_error(r->l, here(r),
                    "this is not SCXML: it starts with %s, not with an XML tag; remove that text, "
                    "or export the chart as SCXML",
                    QUOTE_SPAN(word));
    return 1;
}

static void report_syntax(reader *r, enum XML_Error error, sli_span rest)
{
    const position opened = r->open[r->depth].at;
    const char *advice = syntax_advice(r, error, rest);
    if (error == XML_ERROR_INCORRECT_ENCODING || is_undecodable(r, rest))
        report_encoding(r, here(r));
    else if (error == XML_ERROR_UNDEFINED_ENTITY)
        sli_scxml_report_entity(r, here(r));
    else if (error == XML_ERROR_NO_ELEMENTS && !r->depth)
        sli_scxml_error(r->l, here(r), "the file has no <scxml> element");
    else if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_TAG_MISMATCH)
        sli_scxml_error(r->l, here(r),
                        "%s, but the element at %" PRIu32 ":%" PRIu32 " is still open",
                        error == XML_ERROR_NO_ELEMENTS ? "the file ends" : "mismatched end tag",
                        opened.line, opened.column);
    else
        sli_scxml_error(r->l, here(r), "bad XML: %s%s%s", XML_ErrorString(error),
                        advice ? "; " : "", advice ? advice : "");
}

/* The end of a C string, and the one that DOS gave its files. */
static int is_padding(sli_span rest)
{
    while (rest.length && (!*rest.start || *rest.start == '\x1A'))
        rest = sli_span_after(rest, 1);
    return !rest.length;
}

int sli_scxml_check_syntax(reader *r)
{
    const enum XML_Error error = XML_GetErrorCode(r->parser);
    const size_t index = (size_t)XML_GetCurrentByteIndex(r->parser);
    const sli_span rest =
        sli_span_after(r->bytes, index < r->bytes.length ? index : r->bytes.length);
    if (error == XML_ERROR_NO_MEMORY)
        r->l->scratch.failed = 1;
    else if (r->encoding && has_utf8_mark(r)) /* expat would believe the declaration */
        report_encoding(r, (position){1, 1, r->scope->file});
    else if (error == XML_ERROR_NONE || (r->root && !r->depth && is_padding(rest)))
        return 1;
    else if (!report_other_format(r))
        report_syntax(r, error, rest);
    return 0;
}
