/* Constants, and conversions between types. */
#include "term.h"

#include "../../expression/convert.h"
#include "c_text.h"

#include <inttypes.h>
#include <math.h>

static const struct {
    const char *name, *limits;
    double least, most;
} integer_types[] = {
    [SLING_INT8] = {"int8_t", "INT8_MIN, INT8_MAX", INT8_MIN, INT8_MAX},
    [SLING_UINT8] = {"uint8_t", "0, UINT8_MAX", 0, UINT8_MAX},
    [SLING_INT16] = {"int16_t", "INT16_MIN, INT16_MAX", INT16_MIN, INT16_MAX},
    [SLING_UINT16] = {"uint16_t", "0, UINT16_MAX", 0, UINT16_MAX},
    [SLING_INT32] = {"int32_t", "INT32_MIN, INT32_MAX", INT32_MIN, INT32_MAX},
    [SLING_UINT32] = {"uint32_t", "0, UINT32_MAX", 0, UINT32_MAX},
};

static int is_integer_type(uint32_t type)
{
    return type >= SLING_INT8 && type <= SLING_UINT32;
}

term give_up(translation *t)
{
    t->has_failed = 1;
    return integer_term("0", BINDS_FULLY, 0, 0);
}

void require(translation *t, const char *check)
{
    if (!t->checks)
        t->checks = check;
    else if (!strstr(t->checks, check))
        t->checks = c_format(t->g, "%s && %s", t->checks, check);
}

const char *operand(translation *t, term x, binding tightly)
{
    return x.binds >= tightly ? x.text : c_format(t->g, "(%s)", x.text);
}

term integer_term(const char *text, binding binds, double least, double most)
{
    return (term){TERM_INTEGER, text, binds, .least = least, .most = most};
}

static term called(translation *t, term_type type, const char *function, term x)
{
    return (term){type, c_format(t->g, "%s(%s)", function, x.text), .binds = BINDS_FULLY};
}

static const char *word_in_c(translation *t, sli_value value)
{
    if (value == SLI_UNDEFINED)
        return "SLING_WORD_UNDEFINED";
    if (sli_is_bool(value))
        return value == SLI_TRUE ? "SLING_WORD_TRUE" : "SLING_WORD_FALSE";
    const char *text = sli_export_value(t->g->chart, value).text;
    return c_format(t->g, "UINT64_C(0x%" PRIX64 ") %s", value,
                    c_remark(t->g, c_format(t->g, "'%s'", text)));
}

term constant_term(translation *t, sli_value value)
{
    const double number = sli_as_double(value);
    term x = {.binds = sli_is_number(value) && (value & SLI_SIGN_BIT) ? BINDS_PREFIX : BINDS_FULLY};
    if (sli_is_bool(value)) {
        x.type = TERM_BOOL;
        x.text = value == SLI_TRUE ? "1" : "0";
    } else if (!sli_is_number(value)) {
        x.type = TERM_WORD;
        x.text = word_in_c(t, value);
    } else if ((value & ~SLI_SIGN_BIT) <= sli_from_double(INT32_MAX) &&
               value == sli_from_double((int32_t)number)) {
        x = integer_term(c_format(t->g, "%" PRId32, (int32_t)number), x.binds, number, number);
    } else {
        x.type = TERM_DOUBLE;
        x.text = c_double(t->g, value);
    }
    x.is_constant = 1;
    x.value = value;
    return x;
}

term typed_term(translation *t, const char *text, uint32_t type)
{
    if (type == SLING_UINT32)
        return (term){TERM_INTEGER, c_format(t->g, "(int64_t)%s", text), BINDS_PREFIX,
                      .most = UINT32_MAX, .is_wide = 1};
    if (is_integer_type(type))
        return integer_term(text, BINDS_FULLY, integer_types[type].least, integer_types[type].most);
    if (type == SLING_BOOL)
        return (term){TERM_BOOL, text, .binds = BINDS_FULLY};
    if (type != SLING_FLOAT && type != SLING_DOUBLE)
        return give_up(t);
    return (term){type == SLING_FLOAT ? TERM_FLOAT : TERM_DOUBLE, text, .binds = BINDS_FULLY};
}

term as_number(translation *t, term x)
{
    if (x.is_constant)
        return constant_term(t, sli_to_number(t->g->chart, x.value));
    switch (x.type) {
    case TERM_BOOL:
        return integer_term(c_format(t->g, "(int)%s", operand(t, x, BINDS_PREFIX)), BINDS_PREFIX, 0,
                            1);
    case TERM_WORD:
        require(t, called(t, TERM_BOOL, "sling_word_is_number", x).text);
        return called(t, TERM_DOUBLE, "sling_word_number", x);
    case TERM_CALL:
        return (term){TERM_DOUBLE, c_format(t->g, "(double)%s", x.text), .binds = BINDS_PREFIX};
    case TERM_TRUTH:
        return give_up(t);
    default:
        return x;
    }
}

term as_double(translation *t, term x)
{
    x = as_number(t, x);
    if (x.is_constant) {
        x.text = c_double(t->g, x.value);
    } else if (x.type != TERM_DOUBLE) {
        x.text = c_format(t->g, "(double)%s", operand(t, x, BINDS_PREFIX));
        x.binds = BINDS_PREFIX;
    }
    x.type = TERM_DOUBLE;
    return x;
}

term as_truth(translation *t, term x)
{
    if (x.is_constant)
        return constant_term(t, sli_from_bool(sli_is_truthy(x.value)));
    switch (x.type) {
    case TERM_INTEGER:
        return (term){TERM_BOOL, c_format(t->g, "%s != 0", operand(t, x, BINDS_SUM)),
                      .binds = BINDS_COMPARISON};
    case TERM_FLOAT:
    case TERM_DOUBLE:
        return called(t, TERM_BOOL, "sling_number_is_true", as_double(t, x));
    case TERM_WORD:
        return called(t, TERM_BOOL, "sling_word_is_true", x);
    case TERM_CALL:
        return called(t, TERM_BOOL, "SLING_IS_TRUE", x);
    default:
        x.type = TERM_BOOL;
        return x;
    }
}

term as_word(translation *t, term x)
{
    if (x.type == TERM_WORD)
        return x;
    if (x.type == TERM_BOOL && x.is_constant)
        return (term){TERM_WORD, word_in_c(t, x.value), .binds = BINDS_FULLY};
    if (x.type == TERM_BOOL)
        return called(t, TERM_WORD, "sling_bool_word", x);
    return x.type == TERM_CALL ? give_up(t)
                               : called(t, TERM_WORD, "sling_number_word", as_double(t, x));
}

static term as_integer_type(translation *t, term x, uint32_t type)
{
    const char *text = NULL;
    if (x.type != TERM_INTEGER) {
        x = as_double(t, x);
        require(t, c_format(t->g, "!sling_is_nan(%s)", x.text));
        text = c_format(t->g, "sling_clamp_whole(%s, %s)", x.text, integer_types[type].limits);
    } else if (x.least < integer_types[type].least || x.most > integer_types[type].most) {
        text = c_format(t->g, "sling_clamp(%s, %s)", x.text, integer_types[type].limits);
    } else {
        text = operand(t, x, BINDS_PREFIX);
    }
    return integer_term(c_format(t->g, "(%s)%s", integer_types[type].name, text), BINDS_PREFIX,
                        integer_types[type].least, integer_types[type].most);
}

term as_type(translation *t, term x, uint32_t type)
{
    if (type == SLING_ANY || (type == SLING_TEXT && x.is_constant && sli_is_text(x.value)))
        return x;
    if (type == SLING_BOOL)
        return as_truth(t, x);
    if (type != SLING_FLOAT && type != SLING_DOUBLE && !is_integer_type(type))
        return give_up(t);
    x = as_number(t, x);
    if (x.is_constant && x.value != SLI_NAN) {
        sli_fit_to_type(t->g->chart, type, &x.value);
        x = constant_term(t, x.value);
        if (type == SLING_FLOAT && isfinite(sli_as_double(x.value))) {
            x.type = TERM_FLOAT;
            x.text = c_float(t->g, (float)sli_as_double(x.value));
        }
        return x;
    }
    if (type == SLING_FLOAT)
        return x.type == TERM_FLOAT ? x : called(t, TERM_FLOAT, "sling_to_float", as_double(t, x));
    return type == SLING_DOUBLE ? as_double(t, x) : as_integer_type(t, x, type);
}
