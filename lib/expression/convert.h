/* Values as other types: as ECMAScript converts them, as the host sees them, and in structs. */
#ifndef SLI_CONVERT_H
#define SLI_CONVERT_H

#include "../base/text.h"
#include "../chart/chart.h"

static inline int sli_is_truthy(sli_value value)
{
    if (sli_is_number(value))
        return value << 1 != 0 && value != SLI_NAN;
    if (value >= SLI_EMPTY_TEXT)
        return value != SLI_EMPTY_TEXT;
    return value >= SLI_FALSE && (value & 1);
}

sli_value sli_from_text(const char *text);
/* NULL for a text that is not in the table, and for any other value. */
const sli_known_text *sli_find_text(const sli_names *texts, sli_value value);
/* Returns the table's entry with that text's hash, or NULL without memory. `text` must last. */
const sli_known_text *sli_add_text(sli_arena *arena, sli_names *texts, const char *text);
/* ECMAScript's `Number(text)`. */
sli_value sli_text_to_number(const char *text);
/* What `typeof` gives. */
const char *sli_type_name(sli_value value);

/* A text that the chart does not name is NaN as a number. */
sli_value sli_to_number(const sling_chart *chart, sli_value value);
sling_value sli_export_value(const sling_chart *chart, sli_value value);
/* Returns SLING_OK; SLING_PARTIAL for a text that the chart does not name; or an error. */
sling_status sli_import_value(const sling_chart *chart, const sling_value *given, sli_value *value);
void sli_write_value(sli_text *text, const sling_value *value);

static inline int sli_is_number_type(uint32_t type)
{
    return type == SLING_DOUBLE || (type >= SLING_FLOAT && type <= SLING_INT64);
}

/* A literal as a float is compared with it. One that is too large for a float stays as it is. */
sli_value sli_as_float_literal(sli_value number);
/* Whether assigning the value would be that mistake. */
int sli_is_nan_for_integer(const sling_chart *chart, uint32_t type, sli_value value);

/* Makes a value one that the type can hold. Returns 0 if it cannot be: only texts and undefined
 * fit SLING_TEXT. */
int sli_fit_to_type(const sling_chart *chart, uint32_t type, sli_value *value);

/* As sli_import_value(), and fits the value to a type or gives SLING_ERROR_VALUE. */
sling_status sli_import_for(const sling_chart *chart, uint32_t type, const sling_value *given,
                            sli_value *value);

/* In a struct or a payload, at any alignment. Storing needs a value that fits the type. */
sli_value sli_load(const void *address, uint32_t type);
void sli_store(void *address, uint32_t type, sli_value value);
/* As sli_store(), for a character's field, which may also be a SLING_VALUE. */
void sli_store_field(const sling_chart *chart, char *user, const sling_variable_def *field,
                     sli_value value);
/* Undefined if `field` is NULL, or the payload is too short to have it. */
sli_value sli_load_payload(const sling_payload_def *field, const void *payload, size_t size);

#endif
