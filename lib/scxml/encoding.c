/* From a file's bytes to UTF-8. Expat could do some of this, but it believes the XML declaration,
 * and editors that save in another encoding leave that as it was. The bytes are better evidence. */
#include "loader.h"

enum { REPLACEMENT = 0xFFFF /* not a character, so expat reports its line and column */ };

/* How a file holds its characters. */
typedef struct layout {
    size_t mark;  /* bytes of byte order mark */
    size_t width; /* bytes in a code unit */
    int big_endian;
} layout;

/* A terminated copy that may be changed. */
typedef struct buffer {
    char *start;
    size_t length;
} buffer;

static layout detect_layout(span bytes)
{
    if (starts_with(bytes, "\xEF\xBB\xBF", 3))
        return (layout){3, 1, 0};
    if (starts_with(bytes, "\xFF\xFE\0\0", 4))
        return (layout){4, 4, 0};
    if (starts_with(bytes, "\0\0\xFE\xFF", 4))
        return (layout){4, 4, 1};
    if (starts_with(bytes, "\xFF\xFE", 2))
        return (layout){2, 2, 0};
    if (starts_with(bytes, "\xFE\xFF", 2))
        return (layout){2, 2, 1};
    /* XML begins with an ASCII character, so half of its first UTF-16 unit is zero. */
    if (bytes.length >= 2 && !bytes.start[0] != !bytes.start[1])
        return (layout){0, 2, !bytes.start[0]};
    return (layout){0, 1, 0};
}

static uint32_t read_unit(const char *bytes, layout form)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < form.width; i++)
        unit = unit << 8 | (unsigned char)bytes[form.big_endian ? i : form.width - 1 - i];
    return unit;
}

static char *write_utf8(char *to, uint32_t code)
{
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned more =
        (unsigned)(code >= 0x80) + (unsigned)(code >= 0x800) + (unsigned)(code > 0xFFFF);
    *to++ = (char)(leads[more] | code >> (6 * more));
    while (more--)
        *to++ = (char)(0x80 | (code >> (6 * more) & 0x3F));
    return to;
}

/* Windows-1252 is Latin-1 with printable characters where that has control codes. */
static uint32_t from_windows_1252(uint32_t byte)
{
    static const uint16_t printable[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? printable[byte - 0x80] : byte;
}

/* Converts UTF-32, UTF-16 or, with a width of 1, Windows-1252. */
static buffer convert(loader *l, span bytes, layout form)
{
    const size_t units = bytes.length / form.width;
    char *start = sli_scxml_take(&l->scratch, units + 1, form.width == 4 ? 4 : 3);
    char *to = start;
    if (!start)
        return (buffer){0};
    for (size_t i = 0; i < units; i++) {
        uint32_t code = read_unit(bytes.start + (i * form.width), form);
        const uint32_t low =
            i + 1 < units ? read_unit(bytes.start + ((i + 1) * form.width), form) : 0;
        if (form.width == 1) {
            code = from_windows_1252(code);
        } else if (code >> 10 == 0xD800 >> 10 && low >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            i++;
        }
        to = write_utf8(to, code > 0x10FFFF ? REPLACEMENT : code);
    }
    /* A last lone zero is the end of a C string. */
    if (bytes.length % form.width && bytes.start[bytes.length - 1])
        to = write_utf8(to, REPLACEMENT);
    return (buffer){start, (size_t)(to - start)};
}

/* The bytes in the UTF-8 sequence at the start of a text; 0 if it is not one. */
static size_t sequence_length(span text)
{
    const unsigned char lead = (unsigned char)text.start[0];
    if (lead < 0x80)
        return 1;
    const size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC2 || lead > 0xF4 || length > text.length)
        return 0;
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text.start[i]))
            return 0;
    }
    return length;
}

typedef struct survey {
    size_t sequences; /* UTF-8 characters beyond ASCII */
    position invalid; /* of the first byte that is not UTF-8, if there is one */
} survey;

static survey survey_bytes(span bytes)
{
    survey found = {0};
    position at = {1, 1};
    const char *end = bytes.start + bytes.length;
    for (const char *next = bytes.start; next < end;) {
        const size_t length = sequence_length(span_between(next, end));
        if (!length && !found.invalid.line)
            found.invalid = at;
        found.sequences += length > 1;
        const int ends_line =
            *next == '\n' || (*next == '\r' && (next + 1 == end || next[1] != '\n'));
        at = ends_line ? (position){at.line + 1, 1} : (position){at.line, at.column + 1};
        next += length ? length : 1;
    }
    return found;
}

static const char *find_text(span text, const char *wanted)
{
    const char *end = text.start + text.length;
    for (const char *next = text.start; next < end; next++) {
        if (starts_with(span_between(next, end), wanted, strlen(wanted)))
            return next;
    }
    return NULL;
}

/* The XML declaration, even after blank lines; empty if there is none. */
static span find_declaration(span text)
{
    const span rest = trimmed(text);
    const int is_there =
        rest.length > 5 && starts_with(rest, "<?xml", 5) && is_space(rest.start[5]);
    const char *end = is_there ? memchr(rest.start, '>', rest.length) : NULL;
    return span_between(rest.start, end && end[-1] == '?' ? end + 1 : rest.start);
}

static span declared_encoding(span declaration)
{
    const char *start = find_text(declaration, "encoding");
    if (!start)
        return (span){"", 0};
    /* The declaration's last byte stops both searches. */
    start += strcspn(start, "\"'>");
    start += *start != '>';
    return (span){start, strcspn(start, "\"'>")};
}

/* For a file with one byte to a unit and no byte order mark. */
static buffer decode_bytes(loader *l, buffer bytes)
{
    const span text = {bytes.start, bytes.length};
    const survey found = survey_bytes(text);
    if (!found.sequences && !found.invalid.line)
        return bytes; /* ASCII, whatever it is called */

    const span name = declared_encoding(find_declaration(text));
    const int is_western =
        is_one_of(name, "iso-8859-1 iso8859-1 iso_8859-1 latin1 latin-1 windows-1252 cp1252 ansi");
    if (name.length && !is_western && !is_one_of(name, "utf-8 utf8 utf-16 us-ascii ascii")) {
        sli_scxml_error(l, (position){1, 1},
                        "the encoding %s is not supported; save the file as UTF-8",
                        QUOTE_SPAN(name));
        return (buffer){0};
    }
    if (!found.invalid.line) {
        if (is_western)
            sli_scxml_warn(l, (position){1, 1},
                           "the file declares %s but is UTF-8, and is read as that; declare "
                           "encoding=\"UTF-8\"",
                           QUOTE_SPAN(name));
        return bytes;
    }
    if (!is_western && found.sequences) {
        sli_scxml_error(
            l, found.invalid,
            "this character is not UTF-8, though others in the file are; type it again");
        return (buffer){0};
    }
    if (!is_western)
        sli_scxml_warn(l, found.invalid,
                       "this is not UTF-8, so the file is read as Windows-1252; save it as UTF-8");
    return convert(l, text, (layout){0, 1, 0});
}

static void blank_declaration(buffer text)
{
    const span declaration = find_declaration((span){text.start, text.length});
    char *start = text.start + (declaration.start - text.start);
    for (size_t i = 0; i < declaration.length; i++) {
        if (!is_space(start[i]))
            start[i] = ' ';
    }
}

span sli_scxml_decode(loader *l, span bytes)
{
    const layout form = detect_layout(bytes);
    const span body = {bytes.start + form.mark, bytes.length - form.mark};
    buffer text = {NULL, body.length};
    if (form.width > 1)
        text = convert(l, body, form);
    else
        text.start = sli_scxml_copy_text(&l->scratch, body.start, body.length);
    if (text.start && form.width == 1 && !form.mark)
        text = decode_bytes(l, text);
    if (!text.start)
        return (span){0};

    /* The end of a C string, and the one that DOS gave its files. */
    while (text.length && (!text.start[text.length - 1] || text.start[text.length - 1] == '\x1A'))
        text.length--;
    blank_declaration(text);
    return (span){text.start, text.length};
}
