/* Values that an element holds as text. SCXML reads one as JSON if it can, and otherwise as a text
 * with single spaces. */
#include "data.h"
#include "grammar.h"
#include "messages.h"
#include "script.h"

static size_t take_digits(sli_span *text)
{
    size_t count = 0;
    while (count < text->length && sli_is_digit(text->start[count]))
        count++;
    *text = sli_span_after(*text, count);
    return count;
}

static int take_one_of(sli_span *text, const char *characters)
{
    const int is_there = text->length && strchr(characters, *text->start);
    *text = sli_span_after(*text, (size_t)is_there);
    return is_there;
}

int sli_scxml_is_number_or_bool(sli_span text)
{
    if (sli_span_is(text, "true") || sli_span_is(text, "false"))
        return 1;
    take_one_of(&text, "-");
    if ((!take_one_of(&text, "0") && !take_digits(&text)) ||
        (take_one_of(&text, ".") && !take_digits(&text)))
        return 0;
    if (!take_one_of(&text, "eE"))
        return !text.length;
    take_one_of(&text, "+-");
    return take_digits(&text) && !text.length;
}

sli_span sli_scxml_unquoted(sli_span text)
{
    if (text.length < 2 || !strchr("'\"", *text.start) || memchr(text.start, '\\', text.length) ||
        memchr(text.start + 1, *text.start, text.length - 1) != text.start + text.length - 1)
        return (sli_span){0};
    return (sli_span){text.start + 1, text.length - 2};
}

static void write_words(loader *l, const char *words)
{
    sli_list joined = {0};
    for (sli_span word = sli_next_word(&words); word.length; word = sli_next_word(&words)) {
        sli_list_append(&l->scratch, &joined, " ", joined.count > 0, 1);
        sli_list_append(&l->scratch, &joined, word.start, word.length, 1);
    }
    if (joined.count)
        sli_scxml_write_literal(l, (sli_span){joined.items, joined.count});
}

int sli_scxml_write_value(loader *l, const element *owner)
{
    const char *name = sli_scxml_element_name(owner->kind);
    const char *expr = code_of(owner, ATTRIBUTE_EXPR);
    const sli_span text = sli_trimmed(sli_span_of(owner->text ? owner->text : ""));
    const int is_quoted = sli_starts_with(text, "\"");
    if (!text.length && !owner->has_markup) {
        if (expr)
            sli_scxml_write_expression(l, expr);
        return expr != NULL;
    }
    if (expr)
        sli_scxml_error(l, owner->at, "<%s> has both expr and content; remove one", name);
    else if (owner->has_markup)
        sli_scxml_error(l, owner->at, "XML in <%s> is not supported; give it a number or a text",
                        name);
    else if (strchr("[{", *text.start) || sli_span_is(text, "null"))
        sli_scxml_error(l, owner->at,
                        "objects, arrays and null in <%s> are not supported; give each value a "
                        "name of its own",
                        name);
    else if (is_quoted && memchr(text.start, '\\', text.length))
        sli_scxml_error(l, owner->at, "JSON's escapes in <%s> are not supported; use expr", name);
    else if (is_quoted && sli_scxml_unquoted(text).start)
        sli_scxml_write_quoted(l, sli_scxml_unquoted(text));
    else
        write_words(l, owner->text);
    return 1;
}
