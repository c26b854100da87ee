#include "duration.h"

#include "portable.h"

static const uint64_t BILLION = 1000000000;
static const uint64_t HUGE_NUMBER = 10000000000000; /* too long in any unit, yet safe to scale */

/* A decimal number, rounded up to billionths. No floating point, so that 0.1s
 * is the same number of ticks everywhere. */
typedef struct decimal_digits {
    uint64_t whole;
    uint64_t billionths;
    int is_valid;
    sli_span rest;
} decimal_digits;

static decimal_digits read_decimal(sli_span text)
{
    decimal_digits number = {0};
    const char *next = text.start;
    const char *end = text.start + text.length;
    for (; next < end && sli_is_digit(*next); next++) {
        number.whole = sli_earlier((number.whole * 10) + (uint64_t)(*next - '0'), HUGE_NUMBER);
        number.is_valid = 1;
    }
    if (next < end && *next == '.') {
        uint64_t weight = BILLION;
        int has_more = 0;
        for (next++; next < end && sli_is_digit(*next); next++) {
            weight /= 10;
            number.billionths += weight * (uint64_t)(*next - '0');
            has_more |= !weight && *next != '0';
            number.is_valid = 1;
        }
        number.billionths += (uint64_t)has_more;
    }
    number.rest = sli_trimmed(sli_span_between(next, end));
    return number;
}

static decimal_digits thousandth_of(decimal_digits number)
{
    number.billionths = (((number.whole % 1000) * BILLION) + number.billionths + 999) / 1000;
    number.whole /= 1000;
    return number;
}

static decimal_digits times(decimal_digits number, uint64_t factor)
{
    const uint64_t billionths = number.billionths * factor;
    const uint64_t whole = (number.whole * factor) + (billionths / BILLION);
    number.whole = sli_earlier(whole, HUGE_NUMBER);
    number.billionths = billionths % BILLION;
    return number;
}

sli_time_fault sli_read_time(sli_span text, uint32_t ticks_per_second, sli_time *found)
{
    decimal_digits time = read_decimal(text);
    *found = (sli_time){0};
    if (!time.is_valid ||
        (time.rest.length && !sli_is_among_any_case(time.rest, "ms s m h d tick ticks")))
        return SLI_TIME_IS_MALFORMED;

    const uint64_t rate = sli_is_among_any_case(time.rest, "tick ticks") ? 1 : ticks_per_second;
    if (!time.rest.length || sli_is_among_any_case(time.rest, "ms"))
        time = thousandth_of(time);
    else if (sli_is_among_any_case(time.rest, "m"))
        time = times(time, 60);
    else if (sli_is_among_any_case(time.rest, "h"))
        time = times(time, 3600);
    else if (sli_is_among_any_case(time.rest, "d"))
        time = times(time, 86400);
    const uint64_t fraction = time.billionths * rate;
    const uint64_t rounded_up = (fraction + BILLION - 1) / BILLION;
    const uint64_t ticks = (time.whole * rate) + rounded_up;
    if (ticks > UINT32_MAX)
        return SLI_TIME_IS_TOO_LONG;
    *found = (sli_time){(uint32_t)ticks, (uint32_t)((rounded_up * BILLION) - fraction)};
    return !time.rest.length && ticks ? SLI_TIME_HAS_NO_UNIT : SLI_TIME_IS_RIGHT;
}
