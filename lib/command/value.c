#include "value.h"
#include "output.h"

#include <stdlib.h>

static int is_quote(char c)
{
    return c == '\'' || c == '"';
}

/* Returns whether it is one of the words that stand for a value. */
static int read_word(sli_span text, sling_value *value)
{
    const int is_bool = sli_is_among_any_case(text, "true false");
    *value = (sling_value){sli_is_among_any_case(text, "true"), NULL,
                           is_bool ? SLING_BOOL : SLING_UNDEFINED};
    return is_bool || sli_span_is(text, "undefined");
}

static int starts_as_number(sli_span text)
{
    const size_t sign = *text.start == '-' || *text.start == '+';
    const sli_span rest = sli_span_after(text, sign);
    return sli_span_is(rest, "Infinity") || sli_span_is(rest, "NaN") ||
           (rest.length && (sli_is_digit(*rest.start) || *rest.start == '.'));
}

const char *check_value(sli_span text)
{
    char *end = NULL;
    if (!text.length)
        return "put a value after =, without spaces: NAME=true, NAME=3.5 or NAME=text";
    if (is_quote(*text.start) && (text.length < 2 || text.start[text.length - 1] != *text.start))
        return "end the text with the same quote; it can have no spaces";
    if (sli_starts_with(text, "\xE2\x80") || sli_starts_with(text, "\xE2\x88\x92"))
        return "the value starts with a curly quote or a dash; type ' or -";
    if (*text.start == '=')
        return "set a value with one =";
    if (!starts_as_number(text))
        return NULL;
    (void)strtod(text.start, &end);
    return end == text.start + text.length
               ? NULL
               : "write a number with a point and no unit, such as 3.5, or a text in quotes";
}

sling_value read_value(sli_span text, char **letters)
{
    sling_value value;
    *letters = NULL;
    if (read_word(text, &value))
        return value;
    if (starts_as_number(text))
        return (sling_value){strtod(text.start, NULL), NULL, SLING_DOUBLE};
    const int quotes = is_quote(*text.start);
    *letters = new_text("%.*s", (int)text.length - (2 * quotes), text.start + quotes);
    return (sling_value){0, *letters, SLING_TEXT};
}

sli_span next_field(const char **fields)
{
    const char *start = *fields;
    const char *end = start + strcspn(start, "=,");
    const char *closing = *end == '=' && is_quote(end[1]) ? strchr(end + 2, end[1]) : NULL;
    end = closing ? closing : end;
    end += strcspn(end, ",");
    *fields = *end ? end + 1 : NULL;
    return sli_span_between(start, end);
}

const char *name_of_variable(const sling_chart *chart, sling_variable_id variable)
{
    sling_variable_def row;
    return sling_chart_variable(chart, variable, &row, sizeof row) == SLING_OK ? row.name : NULL;
}

char *describe_value(const sling_value *value)
{
    char number[32];
    if (value->text)
        return new_text("'%s'", value->text);
    sling_value_format(value, number, sizeof number);
    return new_text("%s", number);
}

char *describe_values(const char *const *names, const sling_value *values, size_t count)
{
    char *text = new_text("%s", "");
    for (size_t i = 0; i < count; i++) {
        const char *name = names && names[i] ? names[i] : "";
        char *value = describe_value(&values[i]);
        append_text(&text, "%s%s%s%s", i ? ", " : "", name, *name ? "=" : "", value);
        free(value);
    }
    return text;
}
