/* Errors and warnings: worded as they are found, and delivered in the order of the file. */
#include "loader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_MESSAGES = 100000, /* of each severity */
    LONGEST_PATH = 4096,
    LONGEST_TEXT = 1536,
    LONGEST_QUOTED = 64, /* bytes before escaping, which at most quadruples them */
    PREFIX_SIZE = 48     /* for a line, a column and a severity */
};

typedef struct message {
    const char *text;
    position at;
    uint32_t severity;
    uint32_t order;
} message;

/* Both kinds of control character: the second block is 0xC2 and one of 0x80 to 0x9F in UTF-8. */
static int starts_with_control(span text)
{
    const unsigned char first = (unsigned char)text.start[0];
    return first < ' ' || first == 0x7F ||
           (first == 0xC2 && text.length > 1 && (unsigned char)text.start[1] < 0xA0);
}

static void write_quoted(char *to, span text)
{
    const span shown = shortened(text, LONGEST_QUOTED);
    const char *end = shown.start + shown.length;
    *to++ = '"';
    for (const char *from = shown.start; from < end; from++) {
        if (starts_with_control(span_between(from, end))) {
            const unsigned char code =
                (unsigned char)*from == 0xC2 ? (unsigned char)*++from : (unsigned char)*from;
            to += snprintf(to, sizeof "\\x00", "\\x%02X", (unsigned)code);
        } else {
            *to++ = *from;
        }
    }
    const char *closing = shown.length < text.length ? "...\"" : "\"";
    memcpy(to, closing, strlen(closing) + 1);
}

const char *sli_scxml_quote(char buffer[QUOTE_SIZE], span text)
{
    write_quoted(buffer, text);
    return buffer;
}

const char *sli_scxml_hint(char buffer[QUOTE_SIZE], span suggestion, const char *otherwise)
{
    static const char opening[] = "did you mean ";
    if (!suggestion.length)
        return otherwise;
    memcpy(buffer, opening, sizeof opening);
    write_quoted(buffer + strlen(opening), suggestion);
    memcpy(buffer + strlen(buffer), "?", sizeof "?");
    return buffer;
}

LIKE_PRINTF(4, 0)
static void record(loader *l, sling_status status, position at, const char *format,
                   va_list arguments)
{
    const uint32_t severity = status == SLING_OK ? SLING_SCXML_WARNING : SLING_SCXML_ERROR;
    if (status != SLING_OK && (l->status == SLING_OK || l->status == SLING_ERROR_CHART))
        l->status = status;
    const size_t number = ++l->message_counts[severity - 1];
    if (!l->options.report || number > MOST_MESSAGES + 1)
        return;

    char text[LONGEST_TEXT];
    if (number <= MOST_MESSAGES)
        vsnprintf(text, sizeof text, format, arguments);
    else
        snprintf(text, sizeof text, "more than %d of these; the rest are left out", MOST_MESSAGES);
    const message added = {sli_scxml_copy_text(&l->scratch, text, strlen(text)), at, severity,
                           (uint32_t)l->messages.count};
    sli_scxml_append(&l->scratch, &l->messages, &added, 1, sizeof added);
}

void sli_scxml_error(loader *l, position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(l, SLING_ERROR_CHART, at, format, arguments);
    va_end(arguments);
}

void sli_scxml_warn(loader *l, position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(l, SLING_OK, at, format, arguments);
    va_end(arguments);
}

void sli_scxml_fail(loader *l, sling_status status, position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(l, status, at, format, arguments);
    va_end(arguments);
}

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_messages(const void *left, const void *right)
{
    const message *a = left;
    const message *b = right;
    if (a->at.line != b->at.line)
        return compare_numbers(a->at.line, b->at.line);
    if (a->at.column != b->at.column)
        return compare_numbers(a->at.column, b->at.column);
    return compare_numbers(a->order, b->order);
}

/* It takes no memory, so that it can say that there is none. */
static void pass_on(const loader *l, const message *said)
{
    char where[PREFIX_SIZE] = "";
    if (said->at.line)
        snprintf(where, sizeof where, ":%" PRIu32 ":%" PRIu32, said->at.line, said->at.column);
    char formatted[LONGEST_PATH + PREFIX_SIZE + LONGEST_TEXT];
    snprintf(formatted, sizeof formatted, "%.*s%s: %s: %s", LONGEST_PATH, l->file, where,
             said->severity == SLING_SCXML_ERROR ? "error" : "warning", said->text);
    const sling_scxml_message passed = {formatted,     l->file,         said->text,
                                        said->at.line, said->at.column, said->severity};
    l->options.report(&passed, l->options.context);
}

void sli_scxml_report_now(const loader *l, const char *text)
{
    if (l->options.report)
        pass_on(l, &(message){.text = text, .severity = SLING_SCXML_ERROR});
}

sling_status sli_scxml_deliver(loader *l)
{
    if (out_of_memory(l)) { /* and so what else was found may be false */
        sli_scxml_report_now(l, "out of memory");
        return SLING_ERROR_MEMORY;
    }
    message *messages = l->messages.items;
    if (messages)
        qsort(messages, l->messages.count, sizeof *messages, compare_messages);
    for (size_t i = 0; messages && i < l->messages.count; i++)
        pass_on(l, &messages[i]);
    return l->status;
}
