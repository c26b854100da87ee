/* Makes the filters of conditions, and the prefilters of leaves; see chart/filter.h. */
#include "../expression/convert.h"
#include "planner.h"

/* The values of a numeric type in rising order, numbered from 0 to `last`. */
typedef struct filter_scale {
    uint32_t type;
    uint64_t sign, last; /* the sign bit, or 0 for a type without one */
    int is_float;
} filter_scale;

static filter_scale scale_of(uint32_t type)
{
    const uint64_t top_bit = (uint64_t)1 << (8 * sli_type_size(type) - 1);
    const int is_unsigned = type == SLING_UINT8 || type == SLING_UINT16 || type == SLING_UINT32;
    if (type != SLING_FLOAT && type != SLING_DOUBLE)
        return (filter_scale){type, is_unsigned ? 0 : top_bit, 2 * top_bit - 1, 0};
    const uint64_t infinity = type == SLING_FLOAT ? 0x7F800000 : SLI_INFINITY;
    return (filter_scale){type, top_bit, 2 * infinity + 1, 1};
}

static uint64_t bits_at(const filter_scale *s, uint64_t rank)
{
    const uint64_t minus_zero = s->last / 2;
    if (!s->is_float)
        return rank ^ s->sign;
    return rank > minus_zero ? rank - minus_zero - 1 : s->sign | (minus_zero - rank);
}

static double number_at(const filter_scale *s, uint64_t rank)
{
    if (!s->is_float)
        return (double)((int64_t)rank - (int64_t)s->sign);
    if (s->type == SLING_DOUBLE)
        return sli_as_double(bits_at(s, rank));
    const uint32_t bits = (uint32_t)bits_at(s, rank);
    return sli_as_double(sli_load(&bits, SLING_FLOAT));
}

/* How many values are less than the limit or, with `or_equal`, no more than it. */
static uint64_t count_below(const filter_scale *s, double limit, int or_equal)
{
    uint64_t low = 0;
    for (uint64_t high = s->last + 1; low < high;) {
        const uint64_t middle = low + (high - low) / 2;
        const double number = number_at(s, middle);
        if (number < limit || (or_equal && number == limit))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void let_through(sli_filter *filter, uint64_t low, uint64_t high)
{
    const uint32_t bytes = filter->kind <= SLI_FIELD_64 ? 1U << (filter->kind - SLI_FIELD_8) : 8;
    filter->low = low;
    filter->span = (high - low) & UINT64_MAX >> (64 - 8 * bytes);
}

static void let_all_through_except(sli_filter *filter, uint64_t bits)
{
    let_through(filter, bits + 1, bits - 1);
}

/* A negative float's bits rise as its value falls. So a range of bits that covers both signs covers
 * other values too. With a one-sided comparison, those are only NaNs. */
static void let_ranks_through(sli_filter *filter, const filter_scale *s, uint64_t first,
                              uint64_t last)
{
    const uint64_t minus_zero = s->last / 2;
    if (!s->is_float || first > minus_zero)
        let_through(filter, bits_at(s, first), bits_at(s, last));
    else if (last <= minus_zero)
        let_through(filter, bits_at(s, last), bits_at(s, first));
    else if (last == s->last)
        let_through(filter, 0, bits_at(s, first));
    else
        let_through(filter, s->sign, bits_at(s, last));
}

/* Returns 0 if the comparison always gives the same, which is too rare to need a filter. */
static int filter_comparison(sli_filter *filter, uint32_t type, uint32_t op, double limit)
{
    const filter_scale s = scale_of(type);
    const uint64_t less = count_below(&s, limit, 0);
    const uint64_t no_more = count_below(&s, limit, 1);
    uint64_t first = less;
    uint64_t end = no_more;
    if (op == SLI_OP_LESS || op == SLI_OP_LESS_OR_EQUAL) {
        first = 0;
        end = op == SLI_OP_LESS ? less : no_more;
    } else if (op == SLI_OP_GREATER || op == SLI_OP_GREATER_OR_EQUAL) {
        first = op == SLI_OP_GREATER ? no_more : less;
        end = s.last + 1;
    }
    if (first == end)
        return 0;
    if (op == SLI_OP_NOT_EQUAL || op == SLI_OP_NOT_SAME)
        let_all_through_except(filter, bits_at(&s, end - 1));
    else
        let_ranks_through(filter, &s, first, end - 1);
    return 1;
}

/* For `grounded` and `!grounded`. */
static int filter_truth(sli_filter *filter, const sli_instruction *load, int is_negated)
{
    if (load->op == SLI_OP_OWNED) {
        filter->kind = SLI_OWNED_BITS;
        let_all_through_except(filter, is_negated ? SLI_TRUE : SLI_FALSE);
    } else if (is_negated) {
        let_through(filter, 0, 0);
    } else {
        let_all_through_except(filter, 0);
    }
    /* A float has other false values than 0. */
    return load->op == SLI_OP_OWNED || !is_negated || !scale_of(load->type).is_float;
}

/* Whether a condition is false if its first `length` instructions give false. */
static int is_decided_by(const sli_program *condition, uint32_t length)
{
    while (length < condition->length && condition->instructions[length].op == SLI_OP_AND)
        length += 1 + condition->instructions[length].operand;
    return length == condition->length;
}

static int make_filter(sli_filter *filter, const sli_program *condition)
{
    const sli_instruction *code = condition->instructions;
    if (code[0].op != SLI_OP_FIELD && code[0].op != SLI_OP_OWNED)
        return 0;
    const uint32_t type = code[0].op == SLI_OP_FIELD ? code[0].type : SLING_DOUBLE;
    if (type > SLING_UINT32)
        return 0;
    filter->place = code[0].operand;
    filter->kind = code[0].op == SLI_OP_FIELD ? SLI_FIELD_8 + sli_lowest_bit(sli_type_size(type))
                                              : SLI_OWNED_NUMBER;
    if (is_decided_by(condition, 1))
        return filter_truth(filter, code, 0);
    if (code[1].op == SLI_OP_NOT)
        return is_decided_by(condition, 2) && filter_truth(filter, code, 1);
    const int compares =
        condition->length >= 3 && code[1].op == SLI_OP_PUSH && sli_is_comparison(code[2].op);
    return compares && is_decided_by(condition, 3) && type != SLING_BOOL &&
           sli_is_number(code[1].value) && code[1].value != SLI_NAN &&
           filter_comparison(filter, type, code[2].op, sli_as_double(code[1].value));
}

const sli_filter *sli_plan_filter(sli_planner *p, const sli_program *condition)
{
    sli_filter made = {0};
    return make_filter(&made, condition) ? sli_arena_copy(p->arena, &made, sizeof made) : NULL;
}

/* How many polls a leaf has; or more than fit a prefilter, if a prefilter cannot cover them. */
static uint32_t prefilter_size_for(const sli_poll *poll)
{
    uint32_t size = 0;
    for (; poll->candidate; poll++)
        size += poll->question.filter && poll->question.filter->kind == SLI_FIELD_32
                    ? 1
                    : SLI_PREFILTER_SIZE + 1;
    return size;
}

/* `offset` is that of some 32-bit field, for the places that have no filter. */
static void fill_prefilter(sli_prefilter *prefilter, const sli_poll *polls, uint32_t offset)
{
    /* A range cannot be empty. This one value is a NaN, and an unlikely integer. */
    const sli_filter closed = {0x7FC5A7E1, 0, offset, SLI_FIELD_32};
    const sli_filter open = {0, UINT32_MAX, offset, SLI_FIELD_32};
    const uint32_t size = prefilter_size_for(polls);
    for (uint32_t i = 0; i < SLI_PREFILTER_SIZE; i++) {
        const sli_filter *filter = i < size ? &open : &closed;
        if (i < size && size <= SLI_PREFILTER_SIZE)
            filter = polls[i].question.filter;
        prefilter->offset[i] = filter->place;
        prefilter->low[i] = (uint32_t)filter->low;
        prefilter->span[i] = (uint32_t)filter->span;
    }
}

void sli_plan_prefilters(sli_planner *p)
{
    const sling_chart *chart = p->chart;
    sli_plans *plans = &p->chart->plans;
    uint32_t largest = 0;
    uint32_t offset = 0;
    int prefilters_cover_all = 1;
    for (uint32_t state = 0; state < chart->node_count; state++) {
        const uint32_t size = prefilter_size_for(plans->polls[state]);
        prefilters_cover_all &= size <= SLI_PREFILTER_SIZE;
        if (size > largest && size <= SLI_PREFILTER_SIZE) {
            largest = size;
            offset = plans->polls[state]->question.filter->place;
        }
    }
    sli_prefilter *prefilters =
        largest > 0 ? sli_arena_take(p->arena, chart->node_count, sizeof *prefilters) : NULL;
    if (!prefilters)
        return;
    for (uint32_t state = 0; state < chart->node_count; state++)
        fill_prefilter(&prefilters[state], plans->polls[state], offset);
    plans->prefilters = prefilters;
    plans->prefilter_size = largest;
    plans->prefilters_cover_all = (uint8_t)prefilters_cover_all;
}
