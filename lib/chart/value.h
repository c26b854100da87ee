/* A value of an expression, in one word.
 *
 * A number is the bits of its double. There is only one NaN, so the patterns of the others are free
 * for the remaining types. A text is a hash of its bytes, and so means the same on every chart.
 * Saves hold these words, so the encoding must never change. */
#ifndef SLI_VALUE_H
#define SLI_VALUE_H

#include "../base/number.h"

typedef uint64_t sli_value;

#define SLI_NAN (UINT64_C(0x7FF8) << 48)
/* While a program runs, the low bits have the number of a field's name if the event lacks it. */
#define SLI_UNDEFINED (UINT64_C(0xFFF9) << 48)
#define SLI_FALSE (UINT64_C(0xFFFA) << 48)
#define SLI_TRUE (SLI_FALSE + 1)
#define SLI_FIRST_OBJECT (SLI_FALSE + 2) /* plus twice the size of its id, and 1 if it is true */
#define SLI_EMPTY_TEXT (UINT64_C(0xFFFB) << 48)  /* the others have their hash in the low bits */
#define SLI_JOINED_TEXT (UINT64_C(0xFFFC) << 48) /* with an offset; it lasts for one host call */
#define SLI_LOW_BITS ((UINT64_C(1) << 48) - 1)

static inline int sli_is_number(sli_value value)
{
    return value < SLI_UNDEFINED;
}

static inline int sli_is_bool(sli_value value)
{
    return (value | 1) == SLI_TRUE;
}

static inline int sli_is_object(sli_value value)
{
    return value >= SLI_FIRST_OBJECT && value < SLI_EMPTY_TEXT;
}

static inline int sli_is_text(sli_value value)
{
    return value >= SLI_EMPTY_TEXT;
}

static inline sli_value sli_from_bool(int truth)
{
    return truth ? SLI_TRUE : SLI_FALSE;
}

static inline sli_value sli_from_double(double number)
{
    return sli_is_nan(number) ? SLI_NAN : sli_bits_of(number);
}

/* For a word from a save or a payload, which may hold anything. */
static inline int sli_is_valid_value(uint64_t bits)
{
    return bits == sli_from_double(sli_as_double(bits)) || bits == SLI_UNDEFINED ||
           sli_is_bool(bits) || sli_is_object(bits) || (bits & ~SLI_LOW_BITS) == SLI_EMPTY_TEXT;
}

#endif
