/* Doubles, in ways that give the same result on every platform and with every compiler flag. */
#ifndef SLI_NUMBER_H
#define SLI_NUMBER_H

#include <stdint.h>
#include <string.h>

#define SLI_SIGN_BIT (UINT64_C(1) << 63)
#define SLI_INFINITY (UINT64_C(0x7FF0) << 48)

/* Under -ffast-math, a compiler assumes that no double is NaN or infinite. So test a number's bits,
 * which these two functions hide from the optimizer. */
#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#define SLI_OPAQUE volatile
#else
#define SLI_OPAQUE
#endif

static inline uint64_t sli_bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    const SLI_OPAQUE uint64_t hidden = bits;
    return hidden;
}

static inline double sli_as_double(uint64_t bits)
{
    const SLI_OPAQUE uint64_t hidden = bits;
    double number;
    bits = hidden;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline int sli_is_nan(double number)
{
    return (sli_bits_of(number) & ~SLI_SIGN_BIT) > SLI_INFINITY;
}

/* Rounds a time up to whole ticks. A float holds 0.1 only nearly, so a time that passes a tick by
 * no more than a float's error counts as that tick. A negative time is 0. The result is over
 * UINT32_MAX for NaN, and for a time that is too long. */
static inline uint64_t sli_ticks_in(double milliseconds, uint32_t ticks_per_second)
{
    const uint64_t scale = 1 << 20;
    const uint64_t tick = 1000 * scale;
    const uint64_t too_long = (UINT64_C(1000) << 32) / ticks_per_second + 1;
    if (sli_is_nan(milliseconds) || milliseconds >= (double)too_long)
        return UINT64_MAX;
    const uint64_t time =
        milliseconds > 0 ? (uint64_t)(milliseconds * (double)scale) * ticks_per_second : 0;
    const uint64_t error = time >> 23 < tick >> 10 ? time >> 23 : tick >> 10;
    return (time - error + tick - 1) / tick;
}

#endif
