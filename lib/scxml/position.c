/* Expat tells only where a tag starts. For an error in a value, this reads the tag again. */
#include "grammar.h"
#include "xml.h"

typedef struct cursor {
    sli_span rest; /* of well-formed XML */
    position at;
} cursor;

static int is_at(const cursor *c, const char *text)
{
    return sli_starts_with(c->rest, text);
}

static int is_at_space(const cursor *c)
{
    return c->rest.length && sli_is_space(*c->rest.start);
}

static void skip_character(cursor *c)
{
    if (!c->rest.length)
        return;
    const int ends_line = is_at(c, "\n") || is_at(c, "\r");
    c->at.line += (uint32_t)ends_line;
    c->at.column = ends_line ? 1 : c->at.column + 1;
    c->rest = sli_span_after(c->rest, is_at(c, "\r\n") ? 2 : 1);
    while (c->rest.length && sli_utf8_is_continuation(*c->rest.start))
        c->rest = sli_span_after(c->rest, 1);
}

static void skip_past(cursor *c, const char *end)
{
    while (c->rest.length && !is_at(c, end))
        skip_character(c);
    for (; *end; end++)
        skip_character(c);
}

/* Moves to the value of the next attribute, and returns its name; or past the tag, with no name. */
static sli_span next_value(cursor *c, char quote[2])
{
    sli_span name = {c->rest.start, 0};
    int is_named = 0;
    for (; c->rest.length && !strchr("'\">", *c->rest.start); skip_character(c)) {
        is_named |= is_at(c, "=");
        if (is_named || is_at_space(c))
            continue;
        const int goes_on = name.start + name.length == c->rest.start;
        name = goes_on ? (sli_span){name.start, name.length + 1} : (sli_span){c->rest.start, 1};
    }
    quote[0] = is_at(c, "'") ? '\'' : '"';
    skip_character(c);
    return is_named ? name : (sli_span){0};
}

/* Any prefix may stand for "sling". */
static int is_written_as(sli_span written, const char *name)
{
    const char *colon = strchr(name, ':');
    const char *written_colon = memchr(written.start, ':', written.length);
    if (!colon || !written_colon)
        return sli_span_is(written, name);
    return sli_span_is(sli_span_after(written, (size_t)(written_colon - written.start)), colon);
}

static int find_value(cursor *c, attribute_kind kind)
{
    char quote[2] = "";
    for (sli_span name = next_value(c, quote); name.start; name = next_value(c, quote)) {
        if (is_written_as(name, sli_scxml_attribute_name(kind)))
            return 1;
        skip_past(c, quote);
    }
    return 0;
}

/* Returns 0 at an entity of the file's own, which may stand for any number of characters. */
static int skip_reference(cursor *c)
{
    const int is_one = is_at(c, "&#") || is_at(c, "&lt;") || is_at(c, "&gt;") ||
                       is_at(c, "&amp;") || is_at(c, "&quot;") || is_at(c, "&apos;");
    skip_past(c, ";");
    return is_one;
}

static position position_in_text(const element *owner, size_t offset)
{
    const text_piece *piece = owner->pieces;
    while (piece && piece->offset > offset)
        piece = piece->before;
    if (!piece)
        return owner->at;
    position at = piece->at;
    for (size_t i = piece->offset; i < offset && owner->text[i] && owner->text[i] != '\n'; i++)
        at.column += !sli_utf8_is_continuation(owner->text[i]);
    return at;
}

position sli_scxml_position_in(const element *owner, attribute_kind kind, size_t offset)
{
    if (kind == ATTRIBUTE_NONE)
        return position_in_text(owner, offset);
    const char *value = attribute_of(owner, kind);
    cursor c = {sli_span_of(owner->tag ? owner->tag : ""), owner->at};
    if (!value || !is_at(&c, "<") || !find_value(&c, kind))
        return owner->at;
    while (!sli_is_space(*value) && is_at_space(&c)) /* the value was trimmed */
        skip_character(&c);
    for (size_t i = 0; i < offset && value[i]; i++) {
        if (sli_utf8_is_continuation(value[i]))
            continue;
        if (!is_at(&c, "&"))
            skip_character(&c);
        else if (!skip_reference(&c))
            return owner->at;
    }
    return c.at;
}
