#include "support/transcript.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 360, CONTEXT_LINES = 8, RUNAWAY_LINES = 500000 };

void transcript_add(transcript *t, const transcript_line *line)
{
    if (t->count == t->capacity) {
        t->capacity = t->capacity * 2 + 16;
        transcript_line *lines = realloc(t->lines, t->capacity * sizeof *lines);
        if (!lines || t->count > RUNAWAY_LINES)
            abort();
        t->lines = lines;
    }
    t->lines[t->count++] = *line;
}

void transcript_free(transcript *t)
{
    free(t->lines);
    *t = (transcript){0};
}

/* Values of 0 are left out. */
static const char *format_line(const transcript *t, size_t index, char text[LINE_SIZE])
{
    if (index >= t->count)
        return "(nothing)";
    const transcript_line *line = &t->lines[index];
    const char *label = line->labels;
    size_t length = (size_t)snprintf(text, LINE_SIZE, "%s", line->title);
    for (size_t i = 0; *label && length < LINE_SIZE; i++) {
        const size_t width = strcspn(label, " ");
        if (line->values[i] != 0)
            length += (size_t)snprintf(text + length, LINE_SIZE - length, " %.*s=%lld", (int)width,
                                       label, (long long)line->values[i]);
        label += width + (label[width] == ' ');
    }
    return text;
}

static int same_line(const transcript_line *a, const transcript_line *b)
{
    return strcmp(a->title, b->title) == 0 && memcmp(a->values, b->values, sizeof a->values) == 0;
}

const char *transcript_difference(const transcript *expected, const transcript *actual)
{
    size_t same = 0;
    while (same < expected->count && same < actual->count &&
           same_line(&expected->lines[same], &actual->lines[same]))
        same++;
    if (same == expected->count && same == actual->count)
        return NULL;

    static char text[DIFFERENCE_SIZE];
    char line[LINE_SIZE];
    char other[LINE_SIZE];
    size_t length = 0;
    for (size_t i = same > CONTEXT_LINES ? same - CONTEXT_LINES : 0; i < same; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "\n          %s",
                                   format_line(expected, i, line));
    (void)snprintf(text + length, sizeof text - length, "\nexpected: %s\n     got: %s",
                   format_line(expected, same, line), format_line(actual, same, other));
    return text;
}

void transcript_print(const transcript *t)
{
    char line[LINE_SIZE];
    for (size_t i = 0; i < t->count; i++)
        (void)fprintf(stderr, "%s\n", format_line(t, i, line));
}
