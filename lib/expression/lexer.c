#include "lexer.h"

#include "../base/utf8.h"
#include "decimal.h"

static const char escapes[] = "nrtbfv\\'\"";
static const char escaped_characters[] = "\n\r\t\b\f\v\\'\"";

/* Its size; or 0 at the end, and for bytes that are not UTF-8. */
static size_t character_at(const char *text, uint32_t *code)
{
    size_t length = 0;
    while (length < 4 && text[length])
        length++;
    *code = 0;
    return length > 0 ? sli_utf8_decode((sli_span){text, length}, code) : 0;
}

/* This and the next three give the size of such a character, or 0 for any other. */
static size_t line_break_at(const char *text)
{
    uint32_t c = 0;
    const size_t size = character_at(text, &c);
    return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029 ? size : 0;
}

static size_t space_at(const char *text)
{
    uint32_t c = 0;
    const size_t size = character_at(text, &c);
    const int is_space = c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || c == 0x1680 ||
                         (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0x205F ||
                         c == 0x3000 || c == 0xFEFF;
    return is_space ? size : line_break_at(text);
}

/* Past ASCII, all count as letters but the blocks of signs that people type or paste by mistake. */
static size_t letter_at(const char *text)
{
    uint32_t c = 0;
    const size_t size = character_at(text, &c);
    const int is_sign = c < 0xC0 || c == 0xD7 || c == 0xF7 || (c >= 0x2000 && c < 0x2C00) ||
                        (c >= 0x3000 && c < 0x3005) || (c >= 0xFF00 && c <= 0xFF20);
    const int lower = sli_lower_case(*text);
    const int is_ascii_letter = (lower >= 'a' && lower <= 'z') || c == '_' || c == '$';
    return is_ascii_letter || (!is_sign && !space_at(text)) ? size : 0;
}

static size_t name_part_at(const char *text)
{
    if (sli_is_digit(*text) || (*text == '.' && letter_at(text + 1)))
        return 1;
    return letter_at(text);
}

static const char *skip_all(const char *text, size_t (*size_at)(const char *))
{
    for (size_t size = 0; (size = size_at(text)) > 0;)
        text += size;
    return text;
}

const char *sli_skip_white_space(const char *text)
{
    return skip_all(text, space_at);
}

sli_span sli_with_hyphens(sli_span name)
{
    const size_t longest = 1024; /* or a long chain of subtractions would take quadratic time */
    while (name.length < longest && name.start[name.length] == '-' &&
           letter_at(name.start + name.length + 1))
        name = sli_span_between(name.start, skip_all(name.start + name.length + 1, name_part_at));
    return name;
}

/* Stops at a comment that is never closed. */
static const char *skip_spaces_and_comments(const char *text)
{
    for (;;) {
        text = sli_skip_white_space(text);
        const char *close = text[0] == '/' && text[1] == '*' ? strstr(text + 2, "*/") : NULL;
        if (close) {
            text = close + 2;
        } else if (text[0] == '/' && text[1] == '/') {
            while (*text && !line_break_at(text))
                text++;
        } else {
            return text;
        }
    }
}

static sli_token make(sli_token_kind kind, const char *start, const char *end)
{
    return (sli_token){.kind = kind, .span = sli_span_between(start, end)};
}

static sli_token bad(const char *start, const char *end, const char *fault)
{
    sli_token token = make(SLI_TOKEN_BAD, start, end);
    token.fault = fault;
    return token;
}

static sli_token scan_number(const char *start)
{
    sli_value number = 0;
    const char *end = sli_scan_number(start, &number);
    if (name_part_at(end))
        return bad(start, skip_all(end, name_part_at),
                   "is not a number; write it without a suffix, and a time in milliseconds");
    if (start[0] == '0' && sli_is_digit(start[1]))
        return bad(start, end, "could be octal; remove the leading 0");
    sli_token token = make(SLI_TOKEN_NUMBER, start, end);
    token.number = number;
    return token;
}

static sli_token scan_text(const char *start)
{
    const char *c = start + 1;
    for (; *c != *start; c++) {
        if (!*c || *c == '\n' || *c == '\r')
            return bad(start, c, "is not closed; end the text with the same quote, on its line");
        if (*c != '\\' || !c[1])
            continue;
        if (!strchr(escapes, c[1]))
            return bad(c, c + 2, "is not supported; type the character itself, or \\\\ for a \\");
        c++;
    }
    return make(SLI_TOKEN_TEXT, start, c + 1);
}

void sli_unquote(sli_span token, char *text)
{
    for (const char *c = token.start + 1; c < token.start + token.length - 1; c++)
        *text++ = (char)(*c == '\\' ? escaped_characters[strchr(escapes, *++c) - escapes] : *c);
    *text = '\0';
}

static sli_token scan_symbol(const char *start)
{
    const char *longest_first = ">>>= <!-- === !== >>> **= <<= >>= &&= ||= ?\?= == != <= >= && || "
                                "++ -- += -= *= /= %= &= |= ^= << >> ** ?? =>";
    if (start[0] == '/' && start[1] == '*')
        return bad(start, start + 2, "is not closed; end the comment with */");
    for (sli_span symbol; (symbol = sli_next_word(&longest_first)).length > 0;)
        if (*start == *symbol.start && strncmp(start, symbol.start, symbol.length) == 0)
            return make(SLI_TOKEN_SYMBOL, start, start + symbol.length);
    if (strchr("+-*/%<>=!?:;,.(){}[]&|^~`", *start))
        return make(SLI_TOKEN_SYMBOL, start, start + 1);
    uint32_t code = 0;
    const size_t size = character_at(start, &code);
    if (!size)
        return bad(start, start + 1, "is not UTF-8; save the source as UTF-8");
    return bad(start, start + size,
               code >= 0x2018 && code <= 0x201F
                   ? "is a curly quote; use ' or \""
                   : "has no meaning here; remove it, or type the ASCII sign in its place");
}

static sli_token scan_token(const char *start)
{
    if (!*start)
        return make(SLI_TOKEN_END, start, start);
    if (sli_is_digit(start[*start == '.']))
        return scan_number(start);
    if (*start == '\'' || *start == '"')
        return scan_text(start);
    if (letter_at(start))
        return make(SLI_TOKEN_NAME, start, skip_all(start, name_part_at));
    return scan_symbol(start);
}

sli_token sli_next_token(const char *source)
{
    const char *start = skip_spaces_and_comments(source);
    sli_token token = scan_token(start);
    for (; source < start && !token.starts_line; source++)
        token.starts_line = line_break_at(source) > 0;
    return token;
}
