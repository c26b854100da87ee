/* compare_programs SEED: is linked with what print_programs wrote, and runs each program both ways
 * on values at the edges of their types. */
#include "programs.h"

#include "../../lib/expression/evaluate.h"

#include <math.h>
#include <stateling/generated_values.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIALS = 300 };

static const sling_chart *chart;
static const sli_program *current;
static int is_condition;
static unsigned long failures, evaluations;

int evaluate_part(world *w, uint32_t first, uint32_t end)
{
    sli_program part = *current;
    part.instructions += first;
    part.length = end - first;
    sling_call call = {.user = w,
                       .machine = (sling_machine *)w, /* only ever tested for NULL */
                       .payload = w->payload,
                       .payload_size = w->payload_size};
    sli_context context = {
        .chart = chart, .cells = w->cells, .words = w->words, .now = w->now, .call = &call};
    const sli_value value = sli_evaluate(&context, &part);
    failures += context.failure != SLI_NO_FAILURE;
    evaluations++;
    return is_condition ? sli_is_truthy(value) : !context.failure;
}

static double some_number(void)
{
    static const double numbers[] = {
        0,   -0.0, 1,     1,     -1,   2,        3,         7,
        0.1, 0.5,  -0.5,  2.5,   -2.5, 255,      1e-45,     0.49999999999999994,
        3e9, 3e38, -3e38, 1e300, NAN,  INFINITY, -INFINITY, 4503599627370497};
    return draw_below(4) ? numbers[draw_below(sizeof numbers / sizeof *numbers)]
                         : ((double)draw_below(2000000) - 1000000) / 7;
}

static sli_value some_value(void)
{
    const sli_value others[] = {SLI_UNDEFINED,      SLI_TRUE,           SLI_FALSE,
                                SLI_EMPTY_TEXT,     sli_from_text("a"), sli_from_text("1"),
                                sli_from_text("?"), SLI_FIRST_OBJECT,   SLI_FIRST_OBJECT + 1};
    return draw_below(4) ? sli_from_double(some_number())
                         : others[draw_below(sizeof others / sizeof *others)];
}

static void fill_world(world *w)
{
    memset(w, 0, sizeof *w);
    for (uint32_t i = 1; i <= chart->symbols.variable_count; i++) {
        const sli_variable *variable = &chart->symbols.variables[i];
        sli_value value = variable->def.type ? sli_from_double(some_number()) : some_value();
        sli_fit_to_type(chart, variable->def.type, &value);
        if (sli_is_owned(variable))
            w->words[variable->word] = value;
        else
            sli_store((char *)w + variable->def.offset, variable->def.type, value);
    }
    for (size_t i = 0; i < 2; i++) {
        const sling_packed packed = sling_pack_word(draw_below(20) ? some_value() : UINT64_MAX);
        memcpy(&w->payload[i], &packed, sizeof packed);
    }
    w->payload_size = draw_below(5) ? sizeof w->payload : 8;
    w->now = draw_below(1000);
    w->cells[SLI_FIRST_SLOT_CELL] = (uint16_t)(2 + draw_below(3));
    w->cells[chart->nodes[4].code->left_cell] = (uint16_t)draw_below(2);
}

/* A NaN in a field of the game may have any bits. */
static void unify_nans(world *w)
{
    w->d = isnan(w->d) ? (double)NAN : w->d;
    w->f = isnan(w->f) ? NAN : w->f;
    w->g = isnan(w->g) ? NAN : w->g;
}

static unsigned long printed_evaluations;

static int agrees(uint32_t number)
{
    world evaluated;
    world printed;
    fill_world(&evaluated);
    memcpy(&printed, &evaluated, sizeof printed);
    failures = 0;
    const int expected = evaluate_part(&evaluated, 0, current->length);
    const unsigned long expected_failures = failures;
    failures = evaluations = 0;
    if (!is_condition)
        printed_scripts[number](&printed);
    else if (printed_conditions[number](&printed) != expected)
        return 0;
    printed_evaluations += evaluations > 0;
    unify_nans(&evaluated);
    unify_nans(&printed);
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison,cert-*): -0 must differ from 0 */
    return failures == expected_failures && memcmp(&evaluated, &printed, sizeof printed) == 0;
}

int main(int argc, char **argv)
{
    sling_chart *built = chart_of_programs(argc > 1 ? strtoul(argv[1], NULL, 10) : 1);
    int wrong = 0;
    chart = built;
    for (uint32_t i = 0; i < 2 * PROGRAM_COUNT; i++) {
        const sli_row *row = &chart->rows[i / 2];
        is_condition = i % 2 == 0;
        current = is_condition ? row->when : row->script;
        int trial = 0;
        while (trial < TRIALS && agrees(i / 2))
            trial++;
        if (trial < TRIALS)
            printf("row %u differs: %s\n", i / 2, is_condition ? row->def->when : row->def->script);
        wrong += trial < TRIALS;
    }
    sling_chart_free(built);
    /* Or the test would compare the evaluator with itself. */
    const unsigned long percent = 100 * printed_evaluations / (2UL * PROGRAM_COUNT * TRIALS);
    printf("%lu%% of the runs needed the evaluator\n", percent);
    return wrong > 0 || percent > 50;
}
