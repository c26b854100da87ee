/* Finds the moments at which a comparison of `timeIn` or `since` with a constant changes its
 * answer. They are deadlines, so that a condition comes true at its exact tick at any frame rate.
 */
#include "compile.h"

#include "../expression/arithmetic.h"

/* Later than this, a time scale could overflow a deadline. It is 200 days at the highest rate. */
#define LATEST_MOMENT (UINT64_C(1) << 44)

/* The first tick at which a clock reads more than `limit` or, if that is enough, as much. A search
 * by the evaluator's own arithmetic cannot round in another way. */
static uint64_t first_tick_past(const sling_chart *chart, double limit, int is_equal_enough)
{
    uint64_t low = 0;
    for (uint64_t high = LATEST_MOMENT; low < high;) {
        const uint64_t middle = (low + high) / 2;
        const double reading = sli_as_double(sli_scale(
            sli_from_double((double)middle), 1000, chart->description.options.ticks_per_second));
        if (reading > limit || (is_equal_enough && reading == limit))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void add_moment(sli_compiler *compiler, const sli_row *row, const sli_instruction *clock,
                       uint64_t ticks)
{
    sling_chart *chart = compiler->chart;
    sli_node *source = &chart->nodes[row->source];
    sli_moment *moment = ticks > 0 && ticks < LATEST_MOMENT
                             ? sli_arena_take(compiler->arena, 1, sizeof *moment)
                             : NULL;
    if (!moment)
        return;
    *moment = (sli_moment){source->moments, ticks, clock->operand, clock->op == SLI_OP_SINCE,
                           row->trigger != SLI_EVENTLESS};
    source->moments = moment;
    chart->has_moments = 1;
    chart->nodes[clock->operand].has_watched_clock = 1;
    /* The tree of deadlines knows only what a slot's own states do to it. */
    if (!moment->is_for_kept && chart->nodes[clock->operand].slot != source->slot &&
        !sli_contains(chart, clock->operand, row->source))
        chart->layout.tree_width = 0;
}

static void find_moments(sli_compiler *compiler, const sli_row *row)
{
    for (uint32_t i = 0; i + 2 < row->when->length; i++) {
        const sli_instruction *clock = &row->when->instructions[i];
        const uint32_t comparison = clock[2].op;
        if ((clock->op != SLI_OP_TIME_IN && clock->op != SLI_OP_SINCE) ||
            clock[1].op != SLI_OP_PUSH || !sli_is_number(clock[1].value) ||
            !sli_is_comparison(comparison))
            continue;
        const double limit = sli_as_double(clock[1].value);
        if (comparison != SLI_OP_GREATER && comparison != SLI_OP_LESS_OR_EQUAL)
            add_moment(compiler, row, clock, first_tick_past(compiler->chart, limit, 1));
        if (comparison != SLI_OP_LESS && comparison != SLI_OP_GREATER_OR_EQUAL)
            add_moment(compiler, row, clock, first_tick_past(compiler->chart, limit, 0));
    }
}

int sli_compile_moments(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    for (const sli_row *row = chart->rows; row < chart->rows + chart->row_count; row++)
        if (row->when && !row->is_polled_once)
            find_moments(compiler, row);
    for (uint32_t state = 0; state < chart->node_count; state++) {
        sli_node *node = &chart->nodes[state];
        node->timed = sli_is_timed(node) ? state : sli_next_timed(chart, node);
    }
    return !compiler->arena->failed || sli_reject_for_memory(compiler);
}
