/* The chart of the locomotion example, driven without its timeline. */
#include "support/plan_use.h"
#include "support/test.h"

int locomotion_main(int argc, char **argv);
#define main locomotion_main
#include "../../doc/examples/locomotion.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

static struct hero hero_after_the_script(sling_trace_fn trace)
{
    struct hero hero = {.y = PLATFORM_HEIGHT};
    sling_chart *chart = build_chart(trace, NULL);
    sling_machine *machine = sling_machine_new(chart, &hero);
    ck_assert_int_eq(sling_start(machine), SLING_OK);
    play_script(machine);
    ck_assert_uint_eq(sling_current(machine), IDLE);
    sling_machine_free(machine);
    sling_chart_free(chart);
    return hero;
}

TEST(the_script_ends_in_the_same_place_without_a_trace_hook)
{
    const struct hero traced = hero_after_the_script(print_record);
    const struct hero untraced = hero_after_the_script(NULL);
    ck_assert_float_gt(untraced.x, LEDGE_X);
    ck_assert_float_eq(untraced.x, traced.x);
    ck_assert_float_eq(untraced.y, traced.y);
}

/* From the ground, and in coyote time. */
LOOP_TEST(a_jump_that_a_ceiling_cuts_short_allows_no_second_one, 2)
{
    struct hero hero = {.x = _i ? LEDGE_X : 0.0F, .y = PLATFORM_HEIGHT};
    sling_chart *chart = build_chart(NULL, NULL);
    sling_machine *machine = sling_machine_new(chart, &hero);
    sling_start(machine);
    ck_assert_uint_eq(sling_current(machine), _i ? COYOTE : IDLE);
    press_jump(machine);
    ck_assert_uint_eq(sling_current(machine), JUMP);
    wait_for(machine, "40");
    hero.rise = 0.0F; /* as a ceiling does */
    wait_for(machine, "30");
    press_jump(machine);
    ck_assert_uint_eq(sling_current(machine), FALL);
    sling_machine_free(machine);
    sling_chart_free(chart);
}

TEST(every_row_has_a_plan)
{
    expect_rows_without_plans(build_chart(NULL, NULL), "");
}
