/* The language's operators in C. They use integers or floats where that gives the bits that doubles
 * would. */
#include "../../expression/convert.h"
#include "c_text.h"
#include "term.h"

#include <math.h>

#define LARGEST_EXACT 9007199254740992.0 /* 2^53 */

static const char *const symbols[] = {
    [SLI_OP_LESS] = "<",      [SLI_OP_LESS_OR_EQUAL] = "<=",
    [SLI_OP_GREATER] = ">",   [SLI_OP_GREATER_OR_EQUAL] = ">=",
    [SLI_OP_EQUAL] = "==",    [SLI_OP_NOT_EQUAL] = "!=",
    [SLI_OP_SAME] = "==",     [SLI_OP_NOT_SAME] = "!=",
    [SLI_OP_ADD] = "+",       [SLI_OP_SUBTRACT] = "-",
    [SLI_OP_MULTIPLY] = "*",  [SLI_OP_DIVIDE] = "/",
    [SLI_OP_REMAINDER] = "%",
};

/* Of doubles. */
static const char *const functions[] = {
    [SLI_OP_ABS] = "fabs",          [SLI_OP_SIGN] = "sling_sign",
    [SLI_OP_FLOOR] = "floor",       [SLI_OP_CEIL] = "ceil",
    [SLI_OP_ROUND] = "sling_round", [SLI_OP_TRUNC] = "trunc",
    [SLI_OP_SQRT] = "sqrt",         [SLI_OP_MIN] = "sling_min",
    [SLI_OP_MAX] = "sling_max",     [SLI_OP_REMAINDER] = "sling_remainder",
};

static term prefixed(translation *t, term_type type, const char *prefix, term x)
{
    return (term){type, c_format(t->g, "%s%s", prefix, operand(t, x, BINDS_FULLY)),
                  .binds = BINDS_PREFIX};
}

term apply_unary(translation *t, sli_opcode op, term x)
{
    if (op == SLI_OP_NOT)
        return prefixed(t, TERM_BOOL, "!", as_truth(t, x));
    if (op == SLI_OP_TYPEOF || op == SLI_OP_FROUND)
        return give_up(t);
    x = as_number(t, x);
    const int rounds = op >= SLI_OP_FLOOR && op <= SLI_OP_TRUNC;
    if (op == SLI_OP_TO_NUMBER || (rounds && x.type == TERM_INTEGER))
        return x;
    if (op == SLI_OP_ABS && x.type == TERM_FLOAT)
        return (term){TERM_FLOAT, c_format(t->g, "fabsf(%s)", x.text), .binds = BINDS_FULLY};
    if (op == SLI_OP_NEGATE)
        return x.type == TERM_FLOAT ? prefixed(t, TERM_FLOAT, "-", x)
                                    : prefixed(t, TERM_DOUBLE, "-", as_double(t, x));
    return (term){TERM_DOUBLE, c_format(t->g, "%s(%s)", functions[op], as_double(t, x).text),
                  .binds = BINDS_FULLY};
}

static term infix(translation *t, term_type type, sli_opcode op, term left, term right)
{
    binding binds = op <= SLI_OP_SUBTRACT ? BINDS_SUM : BINDS_PRODUCT;
    binds = sli_is_comparison(op) ? BINDS_COMPARISON : binds;
    const char *first = operand(t, left, binds == BINDS_COMPARISON ? BINDS_SUM : binds);
    const char *second = operand(t, right, (binding)(binds + 1));
    return (term){type, c_format(t->g, "%s %s %s", first, symbols[op], second), .binds = binds};
}

static int is_number_term(term x)
{
    return x.type <= TERM_DOUBLE;
}

static int is_float_constant(term x)
{
    return x.is_constant && fabs(sli_as_double(x.value)) <= 1e38 &&
           sli_as_float_literal(x.value) == x.value;
}

static term compare_numbers(translation *t, sli_opcode op, term left, term right)
{
    left = as_number(t, left);
    right = as_number(t, right);
    if (left.type == TERM_FLOAT && is_float_constant(right))
        right = as_type(t, right, SLING_FLOAT);
    if (left.type == right.type)
        return infix(t, TERM_BOOL, op, left, right);
    left = as_double(t, left);
    return infix(t, TERM_BOOL, op, left, as_double(t, right));
}

/* For equality with a constant that is not a number. With `==`, other types would be converted. */
static term compare_words(translation *t, sli_opcode op, term left, term constant)
{
    left = as_word(t, left);
    if (op < SLI_OP_SAME && constant.value != SLI_UNDEFINED)
        require(t, c_format(t->g, "sling_word_is_%s(%s)",
                            sli_is_text(constant.value) ? "text" : "bool", left.text));
    return infix(t, TERM_BOOL, op, left, as_word(t, constant));
}

static term compare(translation *t, sli_opcode op, term left, term right)
{
    if (op >= SLI_OP_EQUAL && right.is_constant && !sli_is_number(right.value) &&
        (left.type == TERM_WORD || right.type == TERM_WORD))
        return compare_words(t, op, left, right);
    /* The rest compares numbers, which is wrong for two texts, for undefined, and for `===` on two
     * types. A function may return a text, unless the chart compares it with a number. */
    const int is_left_number = is_number_term(left) || left.type == TERM_WORD;
    const int is_right_number = is_number_term(right) || right.type == TERM_WORD;
    const int has_one_type =
        (is_left_number && is_right_number) || (left.type == TERM_BOOL && right.type == TERM_BOOL);
    if ((left.is_constant && left.type == TERM_WORD) ||
        (right.is_constant && right.type == TERM_WORD) || (op >= SLI_OP_SAME && !has_one_type) ||
        (left.type >= TERM_WORD && right.type >= TERM_WORD && !has_one_type))
        return give_up(t);
    return compare_numbers(t, op, left, right);
}

/* Returns a term without text if integers could give another result than doubles. */
static term calculate_in_integers(translation *t, sli_opcode op, term left, term right)
{
    double least = 0;
    double most = LARGEST_EXACT;
    if (op == SLI_OP_ADD) {
        least = left.least + right.least;
        most = left.most + right.most;
    } else if (op == SLI_OP_SUBTRACT) {
        least = left.least - right.most;
        most = left.most - right.least;
    } else if (op == SLI_OP_MULTIPLY && right.least >= (left.least < 0)) {
        least = fmin(left.least * right.most, 0);
        most = fmax(left.most * right.most, 0);
    } else if (op == SLI_OP_REMAINDER && left.least >= 0 && right.least > 0) {
        most = right.most - 1;
    }
    if (least <= -LARGEST_EXACT || most >= LARGEST_EXACT)
        return (term){0};
    int is_wide = left.is_wide || right.is_wide;
    if (!is_wide && (least < INT32_MIN || most > INT32_MAX)) {
        left = prefixed(t, TERM_INTEGER, "(int64_t)", left);
        is_wide = 1;
    }
    const term result = infix(t, TERM_INTEGER, op, left, right);
    return (term){TERM_INTEGER,   result.text,  result.binds,
                  .least = least, .most = most, .is_wide = is_wide};
}

static term calculate(translation *t, sli_opcode op, term left, term right)
{
    if (op == SLI_OP_JOIN || op == SLI_OP_POWER ||
        (op == SLI_OP_ADD && ((left.is_constant && sli_is_text(left.value)) ||
                              (right.is_constant && sli_is_text(right.value)))))
        return give_up(t);
    left = as_number(t, left);
    right = as_number(t, right);
    if (op == SLI_OP_SUBTRACT && right.is_constant &&
        (right.value & SLI_SIGN_BIT)) { /* as in x++ */
        op = SLI_OP_ADD;
        right = constant_term(t, right.value & ~SLI_SIGN_BIT);
    }
    const term whole = left.type == TERM_INTEGER && right.type == TERM_INTEGER
                           ? calculate_in_integers(t, op, left, right)
                           : (term){0};
    if (whole.text)
        return whole;
    left = as_double(t, left);
    right = as_double(t, right);
    if (op >= SLI_OP_REMAINDER)
        return (term){TERM_DOUBLE,
                      c_format(t->g, "%s(%s, %s)", functions[op], left.text, right.text),
                      .binds = BINDS_FULLY};
    const term result = infix(t, TERM_DOUBLE, op, left, right);
    if (op < SLI_OP_MULTIPLY)
        return result;
    /* A compiler may turn a division into a product. */
    return (term){TERM_DOUBLE, c_format(t->g, "sling_rounded(%s)", result.text),
                  .binds = BINDS_FULLY};
}

/* Compilers warn of `&&` inside `||` without brackets. */
static term join_logically(translation *t, sli_opcode op, term left, term right)
{
    const term_type type =
        left.type == TERM_BOOL && right.type == TERM_BOOL ? TERM_BOOL : TERM_TRUTH;
    const binding binds = op == SLI_OP_AND ? BINDS_AND : BINDS_OR;
    left = as_truth(t, left);
    right = as_truth(t, right);
    const char *first = operand(t, left, left.binds == binds ? binds : BINDS_COMPARISON);
    const char *second = operand(t, right, right.binds == binds ? binds : BINDS_COMPARISON);
    return (term){type, c_format(t->g, "%s %s %s", first, op == SLI_OP_AND ? "&&" : "||", second),
                  .binds = binds};
}

term apply_binary(translation *t, sli_opcode op, term left, term right)
{
    if (op == SLI_OP_AND || op == SLI_OP_OR)
        return join_logically(t, op, left, right);
    return sli_is_comparison(op) ? compare(t, op, left, right) : calculate(t, op, left, right);
}

term apply_choice(translation *t, term test, term first, term second)
{
    if (is_number_term(first) && is_number_term(second) && first.type != second.type) {
        first = as_double(t, first);
        second = as_double(t, second);
    } else if (first.type != second.type || first.type == TERM_CALL) {
        first = as_word(t, first);
        second = as_word(t, second);
    }
    const char *text = c_format(t->g, "%s ? %s : %s", operand(t, as_truth(t, test), BINDS_OR),
                                operand(t, first, BINDS_OR), operand(t, second, BINDS_OR));
    return (term){first.type,
                  text,
                  BINDS_CHOICE,
                  .least = fmin(first.least, second.least),
                  .most = fmax(first.most, second.most),
                  .is_wide = first.is_wide || second.is_wide};
}
