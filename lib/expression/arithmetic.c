#include "arithmetic.h"

#include <math.h>

/* The x87 rounds each result twice, to its own width and then to a double, which can change the
 * last bit. So on 32-bit x86, the operations that round use SSE2. */
#if defined(__i386__) && defined(__clang__)
#define ROUNDS_ONCE __attribute__((target("sse2"), noinline))
#elif defined(__i386__) && defined(__GNUC__)
#define ROUNDS_ONCE __attribute__((target("sse2,fpmath=sse"), noinline))
#else
#define ROUNDS_ONCE
#endif

static sli_value magnitude(sli_value number)
{
    return number & ~SLI_SIGN_BIT;
}

/* It takes words, as a double would be passed in a register that its callers may not have. */
static ROUNDS_ONCE sli_value apply_rounded(sli_opcode op, sli_value left_bits, sli_value right_bits)
{
    double left;
    double right;
    memcpy(&left, &left_bits, sizeof left);
    memcpy(&right, &right_bits, sizeof right);
    if (op == SLI_OP_SUBTRACT)
        left -= right;
    else if (op == SLI_OP_MULTIPLY)
        left *= right;
    else if (op == SLI_OP_DIVIDE)
        left /= right;
    else if (op == SLI_OP_SQRT)
        left = sqrt(left);
    else
        left += right;
    memcpy(&left_bits, &left, sizeof left);
    const SLI_OPAQUE sli_value result = left_bits;
    return magnitude(result) > SLI_INFINITY ? SLI_NAN : result;
}

static sli_value remainder_of(sli_value left, sli_value right)
{
    if (magnitude(left) >= SLI_INFINITY || magnitude(right) == 0 || right == SLI_NAN)
        return SLI_NAN;
    if (magnitude(left) < magnitude(right))
        return left;
    return sli_from_double(fmod(sli_as_double(left), sli_as_double(right))) | (left & SLI_SIGN_BIT);
}

static sli_value power(sli_value base, uint32_t exponent)
{
    sli_value result = sli_from_double(1);
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2)
            result = apply_rounded(SLI_OP_MULTIPLY, result, base);
        base = apply_rounded(SLI_OP_MULTIPLY, base, base);
    }
    return result;
}

/* For floor, ceil, round and trunc. A zero keeps the operand's sign. */
static sli_value whole_number(sli_opcode op, sli_value operand)
{
    if (magnitude(operand) >= sli_from_double(0x1p52))
        return operand;
    const double number = sli_as_double(operand);
    const SLI_OPAQUE double below = floor(number);
    const int is_ceiling = op == SLI_OP_CEIL || (op == SLI_OP_TRUNC && number < 0);
    const int goes_up = op == SLI_OP_ROUND ? number >= below + 0.5 : is_ceiling && number > below;
    return magnitude(sli_from_double(below + goes_up)) | (operand & SLI_SIGN_BIT);
}

static sli_value nearest_float(sli_value operand)
{
    const sli_value overflows = UINT64_C(0x47EFFFFFF0000000); /* halfway from FLT_MAX to 2^128 */
    if (magnitude(operand) >= overflows)
        return (operand & SLI_SIGN_BIT) | SLI_INFINITY;
    const volatile float nearest = (float)sli_as_double(operand); /* out of any wider register */
    return sli_from_double(nearest);
}

sli_value sli_apply_unary(sli_opcode op, sli_value operand)
{
    if (operand == SLI_NAN)
        return operand;
    switch (op) {
    case SLI_OP_TO_NUMBER:
        return operand;
    case SLI_OP_NEGATE:
        return operand ^ SLI_SIGN_BIT;
    case SLI_OP_ABS:
        return magnitude(operand);
    case SLI_OP_SIGN:
        return magnitude(operand) ? (operand & SLI_SIGN_BIT) | sli_from_double(1) : operand;
    case SLI_OP_FROUND:
        return nearest_float(operand);
    case SLI_OP_SQRT:
        return operand > SLI_SIGN_BIT ? SLI_NAN : apply_rounded(op, operand, 0);
    default:
        return whole_number(op, operand);
    }
}

/* For this, -0 is less than 0. */
static sli_value extreme(sli_opcode op, sli_value left, sli_value right)
{
    if (left == SLI_NAN || right == SLI_NAN)
        return SLI_NAN;
    const int is_left_less =
        magnitude(left | right) == 0 ? left > right : sli_as_double(left) < sli_as_double(right);
    return is_left_less == (op == SLI_OP_MIN) ? left : right;
}

sli_value sli_apply_binary(sli_opcode op, sli_value left, sli_value right)
{
    switch (op) {
    case SLI_OP_REMAINDER:
        return remainder_of(left, right);
    case SLI_OP_MIN:
    case SLI_OP_MAX:
        return extreme(op, left, right);
    case SLI_OP_POWER:
        return power(left, (uint32_t)sli_as_double(right));
    default:
        return apply_rounded(op, left, right);
    }
}

sli_value sli_scale(sli_value number, uint32_t multiplier, uint32_t divisor)
{
    if (multiplier == divisor)
        return number;
    const sli_value product = apply_rounded(SLI_OP_MULTIPLY, number, sli_from_double(multiplier));
    return apply_rounded(SLI_OP_DIVIDE, product, sli_from_double(divisor));
}
