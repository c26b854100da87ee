#include "step.h"
#include "output.h"
#include "value.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t space_size(const char *text)
{
    /* Steps that are pasted or saved on Windows bring these along: a no-break space, a zero-width
     * space, a byte order mark and an end-of-file mark. */
    static const char *const unseen[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF", "\x1A"};
    for (size_t i = 0; i < sizeof unseen / sizeof unseen[0]; i++)
        if (strncmp(text, unseen[i], strlen(unseen[i])) == 0)
            return strlen(unseen[i]);
    return isspace((unsigned char)*text) != 0;
}

char *next_word(char **rest)
{
    char *word = *rest;
    /* A comment ends at a CR too, as some files have no other line ends. */
    while (space_size(word) || *word == '#')
        word += *word == '#' ? strcspn(word, "\r") : space_size(word);
    char *end = word;
    while (*end && !space_size(end))
        end++;
    *rest = end + space_size(end);
    *end = '\0';
    return *word ? word : NULL;
}

/* 0 if it is not a unit. */
static uint64_t milliseconds_in(const char *unit)
{
    static const struct {
        const char *name;
        uint64_t milliseconds;
    } units[] = {{"ms", 1}, {"s", 1000}, {"m", 60000}, {"h", 3600000}, {"d", 86400000}};
    for (size_t i = 0; i < sizeof units / sizeof units[0]; i++)
        if (sli_is_among_any_case(sli_span_of(unit), units[i].name))
            return units[i].milliseconds;
    return 0;
}

/* Whole numbers throughout, so that ten steps of `@0.1s` are exactly one second. */
static const char *parse_time(const char *text, uint64_t *nanoseconds)
{
    static const char digits[] = "0123456789";
    static const uint64_t longest = UINT64_C(1000000000000000000);
    const size_t whole_length = strspn(text, digits);
    const char *fraction = text + whole_length + (text[whole_length] == '.');
    const size_t fraction_length = strspn(fraction, digits);
    uint64_t scale = milliseconds_in(fraction + fraction_length) * NANOSECONDS_PER_MS;
    if (whole_length + fraction_length == 0 || !scale)
        return "write a time as a number and a unit, such as @250ms or @1.5s";

    uint64_t sum = 0;
    for (size_t i = 0; i < whole_length; i++) {
        sum = 10 * sum + (uint64_t)(text[i] - '0') * scale;
        if (sum > longest)
            return "one step can pass at most 1000000000s";
    }
    for (size_t i = 0; i < fraction_length; i++) {
        scale /= 10;
        sum += (uint64_t)(fraction[i] - '0') * scale;
    }
    *nanoseconds = sum;
    return NULL;
}

/* The event in the first `length` bytes, which is buffered if it ends as `jump~150ms` does. */
static const char *parse_event(step *parsed, size_t length)
{
    char *text = new_text("%.*s", (int)length, parsed->text);
    const char *tilde = strrchr(text, '~');
    const int is_buffered = tilde && (isdigit((unsigned char)tilde[1]) || tilde[1] == '.');
    parsed->name_length = is_buffered ? (size_t)(tilde - text) : length;
    uint64_t nanoseconds = 0;
    const int is_wrong =
        is_buffered && (!parsed->name_length || parse_time(tilde + 1, &nanoseconds));
    free(text);
    if (is_wrong)
        return "write a buffered event as NAME~TIME, such as jump~150ms, without spaces";
    const uint64_t milliseconds = (nanoseconds + NANOSECONDS_PER_MS - 1) / NANOSECONDS_PER_MS;
    parsed->lifetime = (uint32_t)milliseconds;
    return milliseconds > UINT32_MAX ? "an event can be buffered for at most 49d" : NULL;
}

static const char *check_fields(const char *fields)
{
    const char *problem = NULL;
    while (fields && !problem) {
        const sli_span field = next_field(&fields);
        const char *equals = memchr(field.start, '=', field.length);
        if (!equals)
            return "write an event's fields as in hit:power=3.5,kind=fire";
        problem = check_value(sli_span_between(equals + 1, field.start + field.length));
    }
    return problem;
}

static const char *parse_setting(const char *equals, step *parsed)
{
    const char *text = parsed->text;
    const char *last_equals = strrchr(text, '=');
    for (const char *at = text + 1; at < equals; at++)
        parsed->fields = *at == ':' ? at + 1 : parsed->fields;
    /* A state's id may have any character in it. The session decides whether this is a state. */
    if (last_equals > text && sli_is_among_any_case(sli_span_of(last_equals + 1), "ready")) {
        parsed->kind = STEP_READY;
        parsed->name_length = (size_t)(last_equals - text);
        parsed->value = last_equals + 1;
        parsed->fields = parsed->fields && !check_fields(parsed->fields) ? parsed->fields : NULL;
        return NULL;
    }
    if (parsed->fields) {
        const char *problem = parse_event(parsed, (size_t)(parsed->fields - 1 - text));
        return problem ? problem : check_fields(parsed->fields);
    }
    parsed->kind = STEP_SETTING;
    parsed->name_length = (size_t)(equals - text);
    parsed->value = equals + 1;
    return parsed->name_length ? check_value(sli_span_of(parsed->value))
                               : "put a name before =, without spaces: NAME=true or NAME=3.5";
}

const char *parse_step(const char *text, step *parsed)
{
    *parsed = (step){.kind = STEP_EVENT, .text = text};
    if (!*text)
        return "give an event's name, a time such as @250ms, or NAME=true";
    for (const char *at = text; *at; at++)
        if (space_size(at))
            return "a step has no spaces; give each as an argument of its own";
    if (strcmp(text, START_STEP) == 0) {
        parsed->kind = STEP_START;
        return NULL;
    }
    if (*text == '@') {
        parsed->kind = STEP_TIME;
        return parse_time(text + 1, &parsed->nanoseconds);
    }
    const char *equals = strchr(text, '=');
    return equals ? parse_setting(equals, parsed) : parse_event(parsed, strlen(text));
}

char *new_step_name(const step *parsed)
{
    return new_text("%.*s", (int)parsed->name_length, parsed->text);
}
