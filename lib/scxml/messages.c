#include "messages.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_MESSAGES = 100000, /* of each severity */
    MOST_IN_ONE_PLACE = 8,  /* that are searched for a repeat */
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

static void write_quoted(sli_text *to, sli_span text)
{
    const sli_span shown = sli_utf8_cut(text, LONGEST_QUOTED);
    sli_text_char(to, '"');
    sli_text_escaped(to, shown);
    sli_text_string(to, shown.length < text.length ? "...\"" : "\"");
}

const char *sli_scxml_quote(char buffer[QUOTE_SIZE], sli_span text)
{
    sli_text quoted = sli_text_begin(buffer, QUOTE_SIZE);
    write_quoted(&quoted, text);
    return buffer;
}

const char *sli_scxml_hint(char buffer[QUOTE_SIZE], sli_span suggestion, const char *otherwise)
{
    sli_text hint = sli_text_begin(buffer, QUOTE_SIZE);
    sli_text_string(&hint, "did you mean ");
    write_quoted(&hint, suggestion);
    sli_text_char(&hint, '?');
    return suggestion.length ? buffer : otherwise;
}

const char *sli_scxml_place(char buffer[QUOTE_SIZE], const loader *l, position at, position from)
{
    sli_text place = sli_text_begin(buffer, QUOTE_SIZE);
    if (at.file != from.file) {
        sli_text_escaped(
            &place, sli_utf8_cut(sli_span_of(path_of_file(l, at.file)), QUOTE_SIZE - PREFIX_SIZE));
        sli_text_char(&place, ':');
    }
    sli_text_format(&place, "%" PRIu32 ":%" PRIu32, at.line, at.column);
    return buffer;
}

SLI_VPRINTF(4)
static void add_message(loader *l, sling_status status, position at, const char *format,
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
    const message added = {sli_arena_copy_text(&l->scratch, text, strlen(text)), at, severity,
                           (uint32_t)l->messages.count};
    sli_list_append(&l->scratch, &l->messages, &added, 1, sizeof added);
}

void sli_scxml_error(loader *l, position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(l, SLING_ERROR_CHART, at, format, arguments);
    va_end(arguments);
}

void sli_scxml_warn(loader *l, position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(l, SLING_OK, at, format, arguments);
    va_end(arguments);
}

void sli_scxml_fail(loader *l, sling_status status, position at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_message(l, status, at, format, arguments);
    va_end(arguments);
}

void sli_scxml_add_place(loader *l, position at, sling_scxml_place place)
{
    place.file = path_of_file(l, at.file);
    place.part = at.file;
    place.line = at.line;
    place.column = at.column;
    if (l->options.locate)
        sli_list_append(&l->scratch, &l->places, &place, 1, sizeof place);
}

static int compare_counts(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_messages(const void *left, const void *right)
{
    const message *a = left;
    const message *b = right;
    if (a->at.file != b->at.file)
        return compare_counts(a->at.file, b->at.file);
    if (a->at.line != b->at.line)
        return compare_counts(a->at.line, b->at.line);
    if (a->at.column != b->at.column)
        return compare_counts(a->at.column, b->at.column);
    return compare_counts(a->order, b->order);
}

/* It takes no memory, so that it can say that there is none. */
static void pass_on(const loader *l, const message *item)
{
    const char *file = path_of_file(l, item->at.file);
    const size_t escaped = 4 * sli_span_of(file).length;
    const size_t path_size = (escaped < LONGEST_PATH ? escaped : LONGEST_PATH) + 1;
    const size_t size = path_size + PREFIX_SIZE + strlen(item->text);
    SLI_STACK_WORDS(words, sli_words_for(size));
    char *formatted = (char *)words;
    sli_text path = sli_text_begin(formatted, path_size);
    sli_text_escaped(&path, sli_span_of(file));
    sli_text line = {formatted, size, strlen(formatted)};
    if (item->at.line)
        sli_text_format(&line, ":%" PRIu32 ":%" PRIu32, item->at.line, item->at.column);
    sli_text_format(&line, ": %s: %s", item->severity == SLING_SCXML_ERROR ? "error" : "warning",
                    item->text);
    const sling_scxml_message passed = {formatted,       file,          item->text, item->at.line,
                                        item->at.column, item->severity};
    l->options.report(&passed, l->options.context);
}

void sli_scxml_report_now(const loader *l, const char *text)
{
    if (l->options.report)
        pass_on(l, &(message){.text = text, .severity = SLING_SCXML_ERROR});
}

/* Each copy of a part has the same mistakes. */
static int is_repeat(const message *sorted, size_t index)
{
    const message *last = &sorted[index];
    for (size_t back = 1; last->at.file && back <= index && back <= MOST_IN_ONE_PLACE; back++)
        if (memcmp(&last[-(ptrdiff_t)back].at, &last->at, sizeof last->at) == 0 &&
            strcmp(last[-(ptrdiff_t)back].text, last->text) == 0)
            return 1;
    return 0;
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
        if (!is_repeat(messages, i))
            pass_on(l, &messages[i]);
    return l->status;
}
