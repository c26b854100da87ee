/* For a library that is compiled with -ffast-math. This file is not. */
#include <stateling.h>

#include <math.h>
#include <stdio.h>

/* `nan`, `inf`, `zero` and `big` are variables, so that the evaluator does the work. */
static const char *const truths[] = {
    "!(nan == nan) && nan != nan && !(nan === nan) && nan !== nan",
    "!(nan < 1) && !(nan <= 1) && !(nan > 1) && !(nan >= 1) && !nan",
    "!(undefined < zero) && !(undefined >= zero) && 'a' != zero",
    "zero / zero != zero / zero && inf - inf != zero && inf * zero != zero",
    "1 / zero == inf && 1 / -zero == -inf && inf > big && big * big == inf",
    "1 / (zero * -1) == -inf && 1 / Math.ceil(zero - 0.5) == -inf && 1 / ((zero - 4) % 2) == -inf",
    "big + 1 - big == 0 && big % 7 == 1e300 % 7 && (zero + 5.5) % 2 == 1.5 && 2 % inf == 2",
    "Math.sqrt(zero + 2) == Math.SQRT2 && Math.sqrt(inf) == inf && !(Math.sqrt(zero - 1) >= 0)",
    "Math.round(zero + 0.49999999999999994) == 0 && Math.round(zero - 2.5) == -2",
    "Math.floor(inf) == inf && Math.max(nan, 1) != 1 && Math.fround(big) == inf",
};

static int failures;

static void expect(int holds, const char *what)
{
    if (!holds)
        printf("wrong: %s\n", what);
    failures += !holds;
}

int main(void)
{
    enum { IDLE = 1, DONE };
    enum { COUNT = 1 };
    const sling_variable_def variables[] = {{.id = COUNT, .name = "count", .type = SLING_INT32},
                                            {.name = "nan", .value = NAN},
                                            {.name = "inf", .value = INFINITY},
                                            {.name = "zero"},
                                            {.name = "big", .value = 1e300}};
    const sling_state_def states[] = {{.id = IDLE}, {.id = DONE}};
    const sling_transition_def rows[] = {{.from = IDLE, .when = "nan <= 0", .to = DONE},
                                         {.from = IDLE, .after_expr = "inf", .to = DONE}};
    sling_builder *b = sling_builder_new(NULL);
    sling_add_variables(b, SLING_ROWS(variables));
    sling_add_states(b, SLING_ROWS(states));
    sling_add_transitions(b, SLING_ROWS(rows));
    sling_chart *chart = sling_build(b);
    sling_machine *m = sling_machine_new(chart, NULL);
    expect(sling_start(m) == SLING_OK && sling_current(m) == IDLE, "a row is false of NaN");
    expect(sling_next_deadline(m) == SLING_NEVER, "an infinite time never ends");

    for (size_t i = 0; i < sizeof truths / sizeof *truths; i++) {
        sling_value value;
        expect(sling_evaluate(m, truths[i], &value, NULL, 0) == SLING_OK && value.number == 1,
               truths[i]);
    }
    expect(sling_set_number(m, COUNT, NAN) == SLING_ERROR_VALUE, "an integer refuses NaN");
    sling_set_number(m, COUNT, INFINITY);
    expect(sling_get_number(m, COUNT) == INT32_MAX, "an integer stops at its limit");
    expect(sling_tick(m, NAN) == SLING_ERROR_TIME, "a frame of NaN seconds is refused");
    expect(sling_tick(m, INFINITY) == SLING_ERROR_TIME, "an endless frame is refused");

    sling_machine_free(m);
    sling_chart_free(chart);
    sling_builder_free(b);
    return failures > 0;
}
