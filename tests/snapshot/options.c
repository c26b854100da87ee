/* Saving what a chart keeps only on request: resumed clocks, regions' previous leaves and scales.
 */
#include "saved.h"

static void start_with_everything(void)
{
    fixture.options.flags = SLING_TIME_SCALES;
    body_states();
    STATE(PAST, BODY, .kind = SLING_DEEP_HISTORY, .flags = SLING_RESUME);
    ROW(STEP, 0, 0, .after = 10, DO("look"));
    ROW(STEP, 0, STAND, .after = 100);
    start();
    go_to(STEP);
    sling_set_time_scale(hero, 0.5F);
    advance(81);
    go_to(MENU);
}

RULE(a_move_to_another_tick_rate_keeps_paused_clocks_previous_leaves_and_the_scale)
{
    start_with_everything();
    fixture.options.ticks_per_second = 2000;
    fixture.rows[0].after *= 2;
    fixture.rows[1].after *= 2;
    sling_machine *old = edit_chart();
    expect(sling_move(hero, old, NULL), "");
    ck_assert_uint_eq(sling_previous_in(hero, LEGS), STEP);
    ck_assert_float_eq(sling_time_scale(hero), 0.5F);
    go_to(PAST);
    ck_assert_uint_eq(sling_timer_left(hero, STEP, 0), 120);
    free_old_chart();
}

RULE(a_chart_without_the_options_drops_only_the_time_scale)
{
    start_with_everything();
    const saved save = save_of(hero);
    fixture.options.flags = 0;
    state(PAST)->flags = 0;
    edit_chart();
    free_old_chart();
    const sling_mapping mapping = reporting(0);
    expect(sling_load(hero, save.bytes, save.size), "ERROR_MISMATCH");
    expect(sling_load_mapped(hero, save.bytes, save.size, &mapping), "lost-scale:0 PARTIAL");
    ck_assert_float_eq(sling_time_scale(hero), 1);
    go_to(PAST);
    ck_assert_uint_eq(sling_timer_left(hero, STEP, 0), 10);
}

RULE(a_time_scale_past_the_limit_is_damage)
{
    fixture.options.flags = SLING_TIME_SCALES;
    hero_states();
    start();
    sling_set_time_scale(hero, SLING_MAX_TIME_SCALE);
    saved save = save_of(hero);
    save.bytes[save.size - 2]++; /* the scale's top byte, before the end record */
    seal(&save);
    expect(sling_load(hero, save.bytes, save.size), "ERROR_SAVE_DAMAGED");
}
