#include "convert.h"

#include "arithmetic.h"
#include "decimal.h"
#include "lexer.h"

#include <float.h>

sli_value sli_from_text(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++) {
        hash = (hash + (unsigned char)*text) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return SLI_EMPTY_TEXT | hash >> 16;
}

static sli_span text_key(const sli_value *value)
{
    return (sli_span){(const char *)value, sizeof *value};
}

const sli_known_text *sli_find_text(const sli_names *texts, sli_value value)
{
    static const sli_known_text empty = {SLI_EMPTY_TEXT, 0, ""};
    if (value <= SLI_EMPTY_TEXT)
        return value == SLI_EMPTY_TEXT ? &empty : NULL;
    return sli_names_get(texts, text_key(&value));
}

const sli_known_text *sli_add_text(sli_arena *arena, sli_names *texts, const char *text)
{
    const sli_value value = sli_from_text(text);
    const sli_known_text *known = sli_find_text(texts, value);
    if (known)
        return known;
    const sli_known_text entry = {value, sli_text_to_number(text), text};
    sli_known_text *kept = sli_arena_copy(arena, &entry, sizeof entry);
    return kept ? sli_names_put(arena, texts, text_key(&kept->value), kept) : NULL;
}

sli_value sli_text_to_number(const char *text)
{
    text = sli_skip_white_space(text);
    if (!*text)
        return 0;
    const char *digits = text + (*text == '-' || *text == '+');
    sli_value number = SLI_INFINITY;
    const char *end = strncmp(digits, "Infinity", strlen("Infinity")) == 0
                          ? digits + strlen("Infinity")
                          : sli_scan_number(digits, &number);
    const int has_signed_radix = digits > text && end > digits + 1 && strchr("xXoObB", digits[1]);
    if (end == digits || has_signed_radix || *sli_skip_white_space(end))
        return SLI_NAN;
    return *text == '-' ? number | SLI_SIGN_BIT : number;
}

const char *sli_type_name(sli_value value)
{
    if (sli_is_number(value))
        return "number";
    if (sli_is_text(value))
        return "string";
    if (sli_is_object(value))
        return "object";
    return sli_is_bool(value) ? "boolean" : "undefined";
}

sli_value sli_to_number(const sling_chart *chart, sli_value value)
{
    if (sli_is_number(value))
        return value;
    if (sli_is_bool(value))
        return sli_from_double(value == SLI_TRUE);
    const sli_known_text *known = sli_find_text(&chart->symbols.texts, value);
    return known ? known->number : SLI_NAN;
}

sling_value sli_export_value(const sling_chart *chart, sli_value value)
{
    sling_value result = {sli_as_double(sli_to_number(chart, value)), NULL, SLING_UNDEFINED};
    if (sli_is_text(value)) {
        const sli_known_text *known = sli_find_text(&chart->symbols.texts, value);
        result.text = known ? known->text : SLI_UNKNOWN_TEXT;
        result.type = SLING_TEXT;
    } else if (sli_is_object(value)) {
        const int64_t size = (int64_t)((value - SLI_FIRST_OBJECT) / 2);
        result = (sling_value){(double)(value & 1 ? size : -size), NULL, SLING_OBJECT};
    } else if (value != SLI_UNDEFINED) {
        result.type = sli_is_bool(value) ? SLING_BOOL : SLING_DOUBLE;
    }
    return result;
}

/* A value that has a text or a number, but no type, has the type of that. */
static uint32_t type_of_given(const sling_value *given)
{
    if (given->type != SLING_UNDEFINED)
        return given->type;
    if (given->text)
        return SLING_TEXT;
    return sli_is_truthy(sli_from_double(given->number)) ? SLING_DOUBLE : SLING_UNDEFINED;
}

static sling_status import_object(const sling_chart *chart, const sling_value *given,
                                  sli_value *value)
{
    const double size = given->number < 0 ? -given->number : given->number;
    if (sli_is_nan(size) || size >= 0x1p46)
        return SLING_ERROR_ARGUMENT;
    *value = given->text ? sli_from_text(given->text) : SLI_UNDEFINED;
    if (!sli_find_text(&chart->symbols.texts, *value))
        *value = SLI_FIRST_OBJECT + (2 * (uint64_t)(int64_t)size) + (given->number > 0);
    return SLING_OK;
}

sling_status sli_import_value(const sling_chart *chart, const sling_value *given, sli_value *value)
{
    *value = SLI_UNDEFINED;
    if (given && given->type == SLING_OBJECT)
        return import_object(chart, given, value);
    if (!given || given->type > SLING_INT64 || (given->type == SLING_TEXT && !given->text))
        return SLING_ERROR_ARGUMENT;
    const uint32_t type = type_of_given(given);
    if (type == SLING_TEXT) {
        *value = sli_from_text(given->text);
        return sli_find_text(&chart->symbols.texts, *value) ? SLING_OK : SLING_PARTIAL;
    }
    if (type == SLING_BOOL)
        *value = sli_from_bool(sli_is_truthy(sli_from_double(given->number)));
    else if (type != SLING_UNDEFINED)
        *value = sli_from_double(given->number);
    return SLING_OK;
}

void sli_write_value(sli_text *text, const sling_value *value)
{
    const uint32_t type = type_of_given(value);
    if (type == SLING_TEXT)
        sli_text_string(text, value->text ? value->text : "");
    else if (type == SLING_BOOL)
        sli_text_string(text, sli_is_truthy(sli_from_double(value->number)) ? "true" : "false");
    else if (type == SLING_UNDEFINED || type == SLING_OBJECT)
        sli_text_string(text, type == SLING_OBJECT ? "(object)" : "undefined");
    else
        sli_write_number(text, sli_from_double(value->number));
}

size_t sling_value_format(const sling_value *value, char *text, size_t capacity)
{
    sli_text written = sli_text_begin(text, capacity);
    if (value)
        sli_write_value(&written, value);
    return written.length;
}

static double clamped(double number, double least, double most)
{
    if (number < least)
        return least;
    return number > most ? most : number;
}

static sli_value fit_number(uint32_t type, sli_value number)
{
    static const double limits[][2] = {
        [SLING_INT8] = {INT8_MIN, INT8_MAX},     [SLING_UINT8] = {0, UINT8_MAX},
        [SLING_INT16] = {INT16_MIN, INT16_MAX},  [SLING_UINT16] = {0, UINT16_MAX},
        [SLING_INT32] = {INT32_MIN, INT32_MAX},  [SLING_UINT32] = {0, UINT32_MAX},
        [SLING_INT64] = {-0x1p63, 0x1p63 - 1024}};
    const double given = sli_as_double(number);
    if (type == SLING_DOUBLE || (type == SLING_FLOAT && (number & ~SLI_SIGN_BIT) >= SLI_INFINITY))
        return number;
    if (type == SLING_FLOAT)
        return sli_apply_unary(SLI_OP_FROUND, sli_from_double(clamped(given, -FLT_MAX, FLT_MAX)));
    if (number == SLI_NAN)
        return 0;
    return sli_from_double((double)(int64_t)clamped(given, limits[type][0], limits[type][1]));
}

sli_value sli_as_float_literal(sli_value number)
{
    const sli_value nearest = sli_apply_unary(SLI_OP_FROUND, number);
    return (nearest & ~SLI_SIGN_BIT) == SLI_INFINITY ? number : nearest;
}

int sli_is_nan_for_integer(const sling_chart *chart, uint32_t type, sli_value value)
{
    return type > SLING_FLOAT && sli_is_number_type(type) && sli_to_number(chart, value) == SLI_NAN;
}

int sli_fit_to_type(const sling_chart *chart, uint32_t type, sli_value *value)
{
    if (type == SLING_TEXT)
        return sli_is_text(*value) || *value == SLI_UNDEFINED;
    if (type == SLING_BOOL)
        *value = sli_from_bool(sli_is_truthy(*value));
    else if (sli_is_number_type(type))
        *value = fit_number(type, sli_to_number(chart, *value));
    return 1;
}

sling_status sli_import_for(const sling_chart *chart, uint32_t type, const sling_value *given,
                            sli_value *value)
{
    const sling_status status = sli_import_value(chart, given, value);
    if (status < 0)
        return status;
    if (sli_is_text(*value) && sli_is_number_type(type))
        *value = sli_text_to_number(given->text);
    if (sli_is_nan_for_integer(chart, type, *value) || !sli_fit_to_type(chart, type, value))
        return SLING_ERROR_VALUE;
    return sli_is_text(*value) ? status : SLING_OK;
}

/* For SLING_ANY and SLING_TEXT. The lowest byte comes first, so that a save can carry the value to
 * any platform. It is XORed with SLI_UNDEFINED, so that zeros mean undefined. */
static sli_value load_whole(const unsigned char *bytes)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < sizeof bits; i++)
        bits |= (uint64_t)bytes[i] << 8 * i;
    bits ^= SLI_UNDEFINED;
    return sli_is_valid_value(bits) ? bits : SLI_UNDEFINED;
}

static void store_whole(unsigned char *bytes, sli_value value)
{
    for (size_t i = 0; i < sizeof value; i++)
        bytes[i] = (unsigned char)((value ^ SLI_UNDEFINED) >> 8 * i);
}

/* A copy of a known size is one move. */
#define LOAD(type)                               \
    do {                                         \
        type stored;                             \
        memcpy(&stored, address, sizeof stored); \
        return sli_from_double((double)stored);  \
    } while (0)

sli_value sli_load(const void *address, uint32_t type)
{
    switch (type) {
    case SLING_FLOAT:
        LOAD(float);
    case SLING_DOUBLE:
        LOAD(double);
    case SLING_INT8:
        LOAD(int8_t);
    case SLING_UINT8:
        LOAD(uint8_t);
    case SLING_INT16:
        LOAD(int16_t);
    case SLING_UINT16:
        LOAD(uint16_t);
    case SLING_INT32:
        LOAD(int32_t);
    case SLING_UINT32:
        LOAD(uint32_t);
    case SLING_INT64:
        LOAD(int64_t);
    case SLING_BOOL:
        return sli_from_bool(*(const unsigned char *)address);
    default:
        return load_whole(address);
    }
}

void sli_store(void *address, uint32_t type, sli_value value)
{
    const double number = sli_as_double(value);
    if (type == SLING_ANY || type == SLING_TEXT)
        store_whole(address, value);
    else if (type == SLING_BOOL)
        *(unsigned char *)address = value == SLI_TRUE;
    else if (type == SLING_DOUBLE)
        memcpy(address, &number, sizeof number);
    else if (type == SLING_FLOAT)
        memcpy(address, &(float){(float)number}, sizeof(float));
    else if (type == SLING_INT64)
        memcpy(address, &(int64_t){(int64_t)number}, sizeof(int64_t));
    else if (sli_type_size(type) == sizeof(uint32_t))
        memcpy(address, &(uint32_t){(uint32_t)(int64_t)number}, sizeof(uint32_t));
    else if (sli_type_size(type) == sizeof(uint16_t))
        memcpy(address, &(uint16_t){(uint16_t)(int64_t)number}, sizeof(uint16_t));
    else
        *(unsigned char *)address = (unsigned char)(int64_t)number;
}

void sli_store_field(const sling_chart *chart, char *user, const sling_variable_def *field,
                     sli_value value)
{
    if (field->type == SLING_VALUE)
        memcpy(user + field->offset, (sling_value[]){sli_export_value(chart, value)},
               sizeof(sling_value));
    else
        sli_store(user + field->offset, field->type, value);
}

sli_value sli_load_payload(const sling_payload_def *field, const void *payload, size_t size)
{
    if (!field || !payload || field->offset + sli_type_size(field->type) > size)
        return SLI_UNDEFINED;
    return sli_load((const char *)payload + field->offset, field->type);
}
