#include "c_text.h"

#include "../../base/utf8.h"
#include "../../expression/decimal.h"
#include "../heap.h"
#include "c_names.h"

#include <stdlib.h>

enum {
    LINE_WIDTH = 100,
    INDENT = 4,
    LONGEST_REMARK = 60,
    LONGEST_COMMENT = 400,
    LONGEST_PLAIN_STRING = 70,
    LONGEST_LITERAL = 4000 /* compilers need not take more than 4,095 bytes */
};

static void add_bytes(generator *g, sli_list *bytes, const char *start, size_t length)
{
    if (length > 0)
        or_exit(sli_list_append(&g->arena, bytes, start, length, 1));
}

static void add_string(generator *g, sli_list *bytes, const char *text)
{
    add_bytes(g, bytes, text, strlen(text));
}

static const char *terminated(generator *g, sli_list *bytes)
{
    add_bytes(g, bytes, "", 1);
    return bytes->items;
}

static const char *with_locals(generator *g, const char *format)
{
    sli_list bytes = {0};
    if (!strchr(format, '$'))
        return format;
    for (const char *sign; (sign = strchr(format, '$')) != NULL;) {
        const size_t length = strspn(sign + 1, "abcdefghijklmnopqrstuvwxyz_");
        add_bytes(g, &bytes, format, (size_t)(sign - format));
        add_string(g, &bytes, local_name(g, (sli_span){sign + 1, length}));
        format = sign + 1 + length;
    }
    add_string(g, &bytes, format);
    return terminated(g, &bytes);
}

static SLI_VPRINTF(2) const char *format_values(generator *g, const char *format, va_list values)
{
    char *text = format_text(with_locals(g, format), values);
    const char *kept = or_exit(sli_arena_copy_text(&g->arena, text, strlen(text)));
    free(text);
    return kept;
}

const char *c_format(generator *g, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *text = format_values(g, format, values);
    va_end(values);
    return text;
}

static void write_indented(generator *g, c_text *out, size_t spaces, sli_span line)
{
    for (size_t i = 0; line.length > 0 && i < spaces; i++)
        add_string(g, &out->bytes, " ");
    add_bytes(g, &out->bytes, line.start, line.length);
    add_string(g, &out->bytes, "\n");
}

/* What follows the literal, the comment or the one character at `at`. */
static const char *after_token(const char *at)
{
    if (at[0] == '/' && at[1] == '*' && strstr(at, "*/"))
        return strstr(at, "*/") + 2;
    if (*at != '"')
        return at + 1;
    for (at++; *at && *at != '"';)
        at += *at == '\\' ? 2 : 1;
    return at + (*at != '\0');
}

/* The length of what fits on one line. It ends in the fewest brackets, after a comma or a logical
 * operator. */
static size_t first_part(sli_span line, size_t width)
{
    const char *best = NULL;
    int best_depth = 0;
    int depth = 0;
    if (line.length <= width || line.start[0] == '#')
        return line.length;
    for (const char *at = line.start; at < line.start + line.length; at = after_token(at)) {
        const size_t column = (size_t)(at - line.start);
        if (column > width && best)
            break;
        depth += (*at == '(') - (*at == ')');
        if (*at == ' ' && column > 0 && strchr(",&|?:", at[-1]) &&
            (!best || depth <= best_depth || (size_t)(best - line.start) < width / 3)) {
            best = at;
            best_depth = depth;
        }
    }
    return best ? (size_t)(best - line.start) : line.length;
}

static char last_of_code(sli_span line)
{
    char last = '\0';
    for (const char *at = line.start; at < line.start + line.length; at = after_token(at))
        if (*at != ' ' && !(at[0] == '/' && at[1] == '*'))
            last = *at;
    return last;
}

static void write_line(generator *g, c_text *out, sli_span line)
{
    const char last = last_of_code(line);
    const int is_label = last == ':' || sli_starts_with(line, "case ");
    out->depth -= sli_starts_with(line, "}") && out->depth > 0;
    size_t spaces = INDENT * (size_t)(out->depth - (is_label && out->depth > 0));
    const size_t continued = spaces + 2 * (size_t)INDENT;
    do {
        const size_t length = first_part(line, spaces < LINE_WIDTH ? LINE_WIDTH - spaces : 0);
        write_indented(g, out, *line.start == '#' ? 0 : spaces, (sli_span){line.start, length});
        line = sli_trimmed(sli_span_after(line, length));
        spaces = continued;
    } while (line.length > 0);
    out->depth += last == '{';
}

void c_line(generator *g, c_text *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *text = format_values(g, format, values);
    va_end(values);
    for (const char *end = text; *end; text = end + 1) {
        end = text + strcspn(text, "\n");
        write_line(g, out, sli_span_between(text, end));
    }
}

void c_blank(generator *g, c_text *out)
{
    const char *bytes = out->bytes.items;
    if (out->bytes.count >= 2 && !strchr("\n{", bytes[out->bytes.count - 2]))
        add_string(g, &out->bytes, "\n");
}

void c_append(generator *g, c_text *out, const c_text *more)
{
    add_bytes(g, &out->bytes, more->bytes.items, more->bytes.count);
}

void c_nest(generator *g, c_text *out, const c_text *more)
{
    const char *line = more->bytes.items;
    for (size_t left = more->bytes.count; left > 0;) {
        const size_t length = (size_t)((const char *)memchr(line, '\n', left) - line);
        write_indented(g, out, INDENT * (size_t)out->depth, (sli_span){line, length});
        line += length + 1;
        left -= length + 1;
    }
}

const char *c_contents(generator *g, const c_text *text)
{
    return c_format(g, "%.*s", (int)text->bytes.count, (const char *)text->bytes.items);
}

int c_mentions(const c_text *text, const char *identifier)
{
    const char *start = text->bytes.items;
    const char *end = start + text->bytes.count;
    for (const char *at = start; at < end;) {
        const char *word = at;
        while (at < end && is_identifier_character(*at))
            at++;
        const int is_member = word > start && (word[-1] == '.' || word[-1] == '>');
        if (!is_member && sli_span_is(sli_span_between(word, at), identifier))
            return 1;
        at = at > word ? at : after_token(at);
    }
    return 0;
}

/* Compilers warn of these, as they can reorder what an editor shows. */
static int sets_direction(uint32_t code)
{
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* On one line, and with nothing that ends a comment, begins one, or is a trigraph. */
static sli_span for_comment(generator *g, const char *text, size_t longest)
{
    sli_list bytes = {0};
    sli_span rest = sli_trimmed(sli_span_of(text));
    char last = ' ';
    while (rest.length > 0 && bytes.count < longest) {
        char escape[SLI_ESCAPE_SIZE];
        uint32_t code = 0;
        const char next = (char)(sli_is_space(*rest.start) ? ' ' : *rest.start);
        const size_t size = sli_printable_size(rest, &code);
        const int is_plain = size > 0 && !sets_direction(code);
        if ((last == '*' && next == '/') || (last == '/' && next == '*') ||
            (last == '?' && next == '?'))
            add_string(g, &bytes, " ");
        if (next == ' ')
            add_string(g, &bytes, last == ' ' ? "" : " ");
        else if (is_plain)
            add_bytes(g, &bytes, rest.start, size);
        else
            add_string(g, &bytes, sli_escape_byte(escape, next));
        last = next;
        rest = sli_span_after(rest, is_plain ? size : 1);
    }
    add_string(g, &bytes, rest.length > 0 ? "..." : "");
    return sli_span_of(terminated(g, &bytes));
}

const char *c_remark(generator *g, const char *text)
{
    return c_format(g, "/* %s */", for_comment(g, text, LONGEST_REMARK).start);
}

void c_comment(generator *g, c_text *out, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    sli_span rest = for_comment(g, format_values(g, format, values), LONGEST_COMMENT);
    va_end(values);
    const size_t spaces = INDENT * (size_t)out->depth;
    const size_t width = LINE_WIDTH - sizeof "/*  */" - (spaces < 40 ? spaces : 40);
    for (const char *opening = "/*"; rest.length > 0; opening = " *") {
        size_t length = rest.length > width ? width : rest.length;
        while (length < rest.length && length > 0 && rest.start[length] != ' ')
            length--;
        length = length > 0 ? length : strcspn(rest.start, " ");
        const char *line = c_format(g, "%s %.*s%s", opening, (int)length, rest.start,
                                    length == rest.length ? " */" : "");
        write_indented(g, out, spaces, sli_span_of(line));
        rest = sli_trimmed(sli_span_after(rest, length));
    }
}

/* Past ASCII it has octal escapes, which mean the same bytes in any compiler's code page. */
static const char *literal_for(generator *g, sli_span text)
{
    sli_list bytes = {0};
    add_string(g, &bytes, "\"");
    for (size_t i = 0; i < text.length; i++) {
        const unsigned char byte = (unsigned char)text.start[i];
        const int begins_trigraph = byte == '?' && i > 0 && text.start[i - 1] == '?';
        if (byte == '"' || byte == '\\' || begins_trigraph)
            add_string(g, &bytes, "\\");
        if (byte < ' ' || byte > '~')
            add_string(g, &bytes, byte == '\n' ? "\\n" : c_format(g, "\\%03o", byte));
        else
            add_bytes(g, &bytes, text.start + i, 1);
    }
    add_string(g, &bytes, "\"");
    return terminated(g, &bytes);
}

static void define_as_literal(generator *g, const char *name, sli_span text)
{
    c_line(g, &g->text_section, "static const char %s[] =", name);
    while (text.length > 0) {
        const size_t length =
            text.length < LONGEST_PLAIN_STRING ? text.length : LONGEST_PLAIN_STRING;
        c_line(g, &g->text_section, "    %s%s", literal_for(g, (sli_span){text.start, length}),
               length == text.length ? ";" : "");
        text = sli_span_after(text, length);
    }
}

static void define_as_array(generator *g, const char *name, sli_span text)
{
    enum { BYTES_IN_LINE = 12 };
    c_comment(g, &g->text_section, "%.*s...", LONGEST_REMARK, text.start);
    c_line(g, &g->text_section, "static const char %s[] = {", name);
    for (size_t i = 0; i <= text.length;) {
        char line[BYTES_IN_LINE * sizeof " '\\377',"];
        sli_text written = sli_text_begin(line, sizeof line);
        for (const size_t end = i + BYTES_IN_LINE; i < end && i <= text.length; i++)
            sli_text_format(&written, " '\\%o',", (unsigned char)text.start[i]);
        c_line(g, &g->text_section, "%s", line + 1);
    }
    c_line(g, &g->text_section, "};");
}

const char *c_string(generator *g, const char *text)
{
    if (!text)
        return "NULL";
    const sli_span span = sli_span_of(text);
    if (span.length <= LONGEST_PLAIN_STRING)
        return literal_for(g, span);
    const char *name = sli_names_get(&g->long_texts, span);
    if (name)
        return name;
    name = file_name(g, c_format(g, "text_%lu", (unsigned long)g->long_texts.entries.count + 1));
    put_name(g, &g->long_texts, c_format(g, "%s", text), (void *)name);
    (span.length <= LONGEST_LITERAL ? define_as_literal : define_as_array)(g, name, span);
    return name;
}

const char *c_double(generator *g, sli_value number)
{
    char digits[32];
    sli_text text = sli_text_begin(digits, sizeof digits);
    const char *sign = number & SLI_SIGN_BIT ? "-" : "";
    number &= ~SLI_SIGN_BIT;
    if (number >= SLI_INFINITY)
        return c_format(g, "%ssling_word_number(SLING_WORD_%s)", sign,
                        number == SLI_INFINITY ? "INFINITY" : "NAN");
    sli_write_number(&text, number);
    return c_format(g, "%s%s%s", sign, digits, strpbrk(digits, ".e") ? "" : ".0");
}

const char *c_float(generator *g, float number)
{
    const char *digits = NULL;
    for (int count = 1; !digits || strtof(digits, NULL) != number; count++)
        digits = c_format(g, "%.*g", count, (double)number);
    return c_format(g, "%sF", c_double(g, sli_from_double(strtod(digits, NULL))));
}
