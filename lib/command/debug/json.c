#include "json.h"
#include "../output.h"

#include <stdlib.h>

char *new_printable(const char *text)
{
    const size_t capacity = (strlen(text) * SLI_ESCAPE_SIZE) + 1;
    sli_text escaped = sli_text_begin(resize(NULL, capacity, 1), capacity);
    sli_text_escaped(&escaped, sli_span_of(text));
    return escaped.buffer;
}

json_t *json_text(const char *text)
{
    char *printable = new_printable(text);
    json_t *string = json_string(printable);
    free(printable);
    return string;
}

json_t *json_taken_text(char *text)
{
    json_t *string = json_text(text);
    free(text);
    return string;
}

json_t *json_error(char *text)
{
    return json_pack("{so}", "error", json_taken_text(text));
}

json_t *json_time(uint64_t microseconds)
{
    return json_real((double)microseconds / 1000);
}

const char *query_text(const json_t *query, const char *name)
{
    return json_string_value(json_object_get(query, name));
}

static uint64_t scaled_number(const char *text, double scale, uint64_t otherwise)
{
    static const double largest = 1e18;
    if (!text)
        return otherwise;
    const double number = strtod(text, NULL) * scale + 0.5;
    return number > 0 ? (uint64_t)(number < largest ? number : largest) : 0;
}

uint64_t query_number(const json_t *query, const char *name, uint64_t otherwise)
{
    return scaled_number(query_text(query, name), 1, otherwise);
}

uint64_t query_time(const json_t *query, const char *name, uint64_t otherwise)
{
    return scaled_number(query_text(query, name), 1000, otherwise);
}
