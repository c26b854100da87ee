/** @file
 * Values and arithmetic for the code that `stateling generate` writes. A game needs only
 * sling_packed and the three functions that make one. The rest may change with any release. */
#ifndef STATELING_GENERATED_VALUES_H
#define STATELING_GENERATED_VALUES_H

#include <stateling.h>

#include <float.h>
#include <math.h>
#include <string.h>

/** A field of a payload that can hold any value. All zero is `undefined`. */
typedef struct sling_packed {
    unsigned char bytes[8]; /**< The same on every platform. */
} sling_packed;

/** @cond */

/* A word is a value as a machine keeps it: the bits of a double, or one of these patterns. */
#define SLING_WORD_SIGN (UINT64_C(1) << 63)
#define SLING_WORD_INFINITY (UINT64_C(0x7FF0) << 48)
#define SLING_WORD_NAN (UINT64_C(0x7FF8) << 48)
#define SLING_WORD_UNDEFINED (UINT64_C(0xFFF9) << 48)
#define SLING_WORD_FALSE (UINT64_C(0xFFFA) << 48)
#define SLING_WORD_TRUE (SLING_WORD_FALSE + 1)
#define SLING_WORD_EMPTY_TEXT (UINT64_C(0xFFFB) << 48)

/* The x87 rounds twice, and -ffast-math ignores NaN. Pragmas do not reliably turn that off, so in
 * both cases only the library's own arithmetic gives the right bits. */
#if (defined(__i386__) && !defined(__SSE2_MATH__)) || (defined(_M_IX86) && _M_IX86_FP < 2) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(__FAST_MATH__) ||      \
    defined(__NO_SIGNED_ZEROS__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#define SLING_PLAIN_MATH_IS_EXACT 0
#else
#define SLING_PLAIN_MATH_IS_EXACT 1
#endif

/* A chart may pass a number to a function of any numeric type, and may compare what cannot differ.
 * From SLING_QUIET_BEGIN to SLING_QUIET_END, compilers do not warn of that, of C's casts, or of
 * `offsetof` in a class with a base. */
/* clang-format off */
#if defined(__GNUC__) || defined(__clang__)

#define SLING_PRAGMA(words) _Pragma(#words)
#define SLING_ALLOW(warning) SLING_PRAGMA(GCC diagnostic ignored warning)
#ifdef __cplusplus
#define SLING_ALLOW_CASTS SLING_ALLOW("-Wold-style-cast") SLING_ALLOW("-Winvalid-offsetof")
#else
#define SLING_ALLOW_CASTS
#endif
#ifdef __clang__
#define SLING_ALLOW_MORE SLING_ALLOW("-Wself-assign-field") SLING_ALLOW("-Wconstant-logical-operand")
#else
#define SLING_ALLOW_MORE \
    SLING_ALLOW("-Wfloat-conversion") SLING_ALLOW("-Wsign-conversion") SLING_ALLOW("-Wbool-compare")
#endif
#define SLING_QUIET_BEGIN                                                                      \
    SLING_PRAGMA(GCC diagnostic push) SLING_ALLOW("-Wconversion") SLING_ALLOW("-Wfloat-equal") \
    SLING_ALLOW("-Wtype-limits") SLING_ALLOW("-Wtautological-compare")                         \
    SLING_ALLOW_CASTS SLING_ALLOW_MORE
#define SLING_QUIET_END SLING_PRAGMA(GCC diagnostic pop)

#else
#define SLING_QUIET_BEGIN __pragma(warning(push)) __pragma(warning(disable : 4244 4305 4800))
#define SLING_QUIET_END __pragma(warning(pop))
#endif
/* clang-format on */

SLING_QUIET_BEGIN

static inline double sling_word_number(uint64_t word)
{
    double number;
    memcpy(&number, &word, sizeof number);
    return number;
}

static inline uint64_t sling_number_word(double number)
{
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    return (word & ~SLING_WORD_SIGN) > SLING_WORD_INFINITY ? SLING_WORD_NAN : word;
}

static inline uint64_t sling_bool_word(int truth)
{
    return truth ? SLING_WORD_TRUE : SLING_WORD_FALSE;
}

static inline int sling_word_is_number(uint64_t word)
{
    return word < SLING_WORD_UNDEFINED;
}

static inline int sling_word_is_bool(uint64_t word)
{
    return (word | 1) == SLING_WORD_TRUE;
}

static inline int sling_word_is_text(uint64_t word)
{
    return word >= SLING_WORD_EMPTY_TEXT;
}

static inline int sling_word_is_true(uint64_t word)
{
    if (sling_word_is_number(word))
        return word << 1 != 0 && word != SLING_WORD_NAN;
    return word >= SLING_WORD_EMPTY_TEXT ? word != SLING_WORD_EMPTY_TEXT : (int)(word & 1);
}

static inline sling_packed sling_pack_word(uint64_t word)
{
    sling_packed packed;
    for (unsigned i = 0; i < sizeof packed.bytes; i++)
        packed.bytes[i] = (unsigned char)((word ^ SLING_WORD_UNDEFINED) >> 8 * i);
    return packed;
}

/* The sling_packed at `offset` in a payload, which may hold anything. */
static inline uint64_t sling_payload_word(const void *payload, size_t size, size_t offset)
{
    uint64_t word = 0;
    if (!payload || size < offset + sizeof word)
        return SLING_WORD_UNDEFINED;
    for (unsigned i = 0; i < sizeof word; i++)
        word |= (uint64_t)((const unsigned char *)payload)[offset + i] << 8 * i;
    word ^= SLING_WORD_UNDEFINED;
    const int is_valid = word == sling_number_word(sling_word_number(word)) ||
                         (word >= SLING_WORD_FALSE && word >> 48 <= SLING_WORD_EMPTY_TEXT >> 48);
    return is_valid ? word : SLING_WORD_UNDEFINED;
}

static inline int sling_is_nan(double number)
{
    return sling_number_word(number) == SLING_WORD_NAN;
}

static inline int sling_number_is_true(double number)
{
    return sling_word_is_true(sling_number_word(number));
}

/* Keeps a product from being fused with a later sum, which would round only once. */
static inline double sling_rounded(double product)
{
#if defined(__x86_64__) && !defined(__FMA__) && !defined(__FMA4__)
    return product;
#else
    const volatile double kept = product;
    return kept;
#endif
}

static inline int64_t sling_clamp(int64_t number, int64_t least, int64_t most)
{
    return number < least ? least : (number > most ? most : number);
}

/* Needs a number that is not NaN. */
static inline int64_t sling_clamp_whole(double number, double least, double most)
{
    return (int64_t)(number < least ? least : (number > most ? most : number));
}

/* A finite number stays finite. */
static inline float sling_to_float(double number)
{
    const double size = fabs(number);
    if (size > (double)FLT_MAX && size <= DBL_MAX)
        return number < 0 ? -FLT_MAX : FLT_MAX;
    return (float)number;
}

static inline double sling_remainder(double left, double right)
{
    if (left > 0 && left <= INT32_MAX && right >= 1 && right <= INT32_MAX &&
        (int32_t)left == left && (int32_t)right == right)
        return (int32_t)left % (int32_t)right;
    return fabs(left) < fabs(right) ? left : fmod(left, right);
}

/* For these two, -0 is less than 0, and NaN wins. */
static inline double sling_min(double a, double b)
{
    if (a == b)
        return sling_word_number(sling_number_word(a) | sling_number_word(b));
    return a < b || sling_is_nan(a) ? a : b;
}

static inline double sling_max(double a, double b)
{
    return -sling_min(-a, -b);
}

static inline double sling_sign(double number)
{
    return number > 0 ? 1 : (number < 0 ? -1 : number);
}

/* A half goes up, and a zero keeps its sign. */
static inline double sling_round(double number)
{
    const double below = floor(number);
    return copysign(below + (number - below >= 0.5), number);
}

/* A time in a row, which does not depend on the tick rate unless it is in ticks. */
#define SLING_MILLISECONDS(count) (INT64_C(count) * 1000)
#define SLING_MICROSECONDS(count) INT64_C(count)
#define SLING_TICKS(count) (-INT64_C(count))

/* Rounds up, as the loader does. Clears `*fits` if the time is too long for a row. */
static inline uint32_t sling_ticks_for(int64_t time, uint32_t ticks_per_second, int *fits)
{
    const int64_t million = 1000000;
    const int64_t part = (time % million * ticks_per_second + million - 1) / million;
    const int64_t ticks = time < 0 ? -time : time / million * ticks_per_second + part;
    *fits &= ticks <= (int64_t)UINT32_MAX;
    return (uint32_t)ticks;
}

/* What a function of the game returns is a bool, a text or a number, by its type in C. */

static inline sling_value sling_bool_result(int truth)
{
    const sling_value value = {truth ? 1.0 : 0.0, NULL, SLING_BOOL};
    return value;
}

static inline sling_value sling_text_result(const char *text)
{
    const sling_value value = {0, text, (uint32_t)(text ? SLING_TEXT : SLING_UNDEFINED)};
    return value;
}

static inline sling_value sling_number_result(double number)
{
    const sling_value value = {number, NULL, SLING_DOUBLE};
    return value;
}

static inline sling_value sling_wrong_arguments(void)
{
    const sling_value value = {0, "an argument is undefined, or has another type than in C",
                               SLING_FAILED};
    return value;
}

static inline int sling_result_is_true(sling_value value)
{
    return value.text ? *value.text != '\0' : sling_number_is_true(value.number);
}

static inline void sling_ignore_call(const sling_call *call, const sling_value *arguments,
                                     uint32_t count, sling_value *result)
{
    (void)call, (void)arguments, (void)count, (void)result;
}

/* Gives a callback to one of the loader's own function rows, if the builder has that row. */
static inline void sling_listen(sling_builder *b, const char *name, sling_host_fn callback)
{
    sling_function_def row;
    memset(&row, 0, sizeof row);
    row.name = name;
    row.function = callback;
    row.flags = SLING_JOINS_TEXTS | SLING_OPTIONAL;
    if (sling_replace_functions(b, &row, 1, sizeof row) != SLING_OK)
        sling_builder_clear_error(b);
}

/* Whether there is an argument for each letter: a text for `t`, and a number or bool for `n`. */
static inline int sling_arguments_are(const char *letters, const sling_value *arguments,
                                      uint32_t count)
{
    if (strlen(letters) != count)
        return 0;
    for (uint32_t i = 0; i < count; i++)
        if (arguments[i].type == SLING_UNDEFINED ||
            (arguments[i].type == SLING_TEXT) != (letters[i] == 't'))
            return 0;
    return 1;
}

/* clang-format off */
#ifdef __cplusplus
extern "C++" {
static inline sling_value sling_result_of(bool truth) { return sling_bool_result(truth); }
static inline sling_value sling_result_of(const char *text) { return sling_text_result(text); }
static inline sling_value sling_result_of(char *text) { return sling_text_result(text); }
template <class Number> static inline sling_value sling_result_of(Number number)
{
    return sling_number_result(static_cast<double>(number));
}
}
#define SLING_RESULT(call) sling_result_of(call)
#else
#define SLING_RESULT(call)                                              \
    (SLI_GENERIC((call), _Bool: sling_bool_result,                      \
                 char *: sling_text_result, const char *: sling_text_result, \
                 default: sling_number_result)(call))
#endif
/* clang-format on */

#define SLING_IS_TRUE(call) sling_result_is_true(SLING_RESULT(call))

/** @endcond */

/** A number for a payload. */
static inline sling_packed sling_pack_number(double number)
{
    return sling_pack_word(sling_number_word(number));
}

/** `true` for anything but 0. */
static inline sling_packed sling_pack_bool(int truth)
{
    return sling_pack_word(sling_bool_word(truth));
}

/** A text, which should be one that the chart names. */
static inline sling_packed sling_pack_text(const char *text)
{
    uint64_t hash = 0;
    for (; *text; text++) {
        hash = (hash + (unsigned char)*text) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return sling_pack_word(SLING_WORD_EMPTY_TEXT | hash >> 16);
}

SLING_QUIET_END

#endif
