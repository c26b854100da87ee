/* `after`, `until` and `hold` as expressions. */
#include "variables.h"

static void stun_chart(void)
{
    hero_states();
    ROW(IDLE, HIT, FALL);
    ROW(FALL, 0, IDLE, .after_expr = "_event.data");
    PAYLOAD(HIT, NULL, SLING_DOUBLE);
}

static void stun(double milliseconds)
{
    ck_assert_int_eq(sling_send_with(hero, HIT, &milliseconds, sizeof milliseconds), SLING_OK);
    clear_logs();
}

RULE(a_stun_lasts_as_long_as_the_hit_says)
{
    stun_chart();
    start();
    stun(250);
    ck_assert_uint_eq(sling_next_deadline(hero), 250);
    expect(advance(249), "");
    expect(advance(11), "-Fall -Air +Grounded +Idle");
    ck_assert_uint_eq(sling_time_in(hero, IDLE), 10);
    stun(70000);
    ck_assert_uint_eq(sling_next_deadline(hero), 70000);
}

RULE(durations_are_milliseconds_whatever_the_tick_rate)
{
    fixture.options.ticks_per_second = 60;
    stun_chart();
    start();
    stun(510);
    ck_assert_uint_eq(sling_next_deadline(hero), 31);
}

RULE(a_computed_time_is_rounded_up_unless_it_is_a_tick_within_a_floats_error)
{
    static const struct {
        double milliseconds;
        uint64_t ticks;
    } times[] = {
        {125 / 3.0, 3}, {17, 2}, {1000 / 60.0, 1}, {0.1F * 1000.0, 6}, {3600000.1, 216001}};
    fixture.options.ticks_per_second = 60;
    stun_chart();
    start();
    for (size_t i = 0; i < COUNT(times); i++) {
        stun(times[i].milliseconds);
        ck_assert_uint_eq(sling_next_deadline(hero), times[i].ticks);
        go_to(IDLE);
    }
}

RULE(a_timer_with_no_sensible_time_fires_at_the_next_tick_or_never)
{
    const double zero = 0;
    const double soon[] = {0, -5, -1 / zero};
    stun_chart();
    start();
    for (size_t i = 0; i < COUNT(soon); i++) {
        stun(soon[i]);
        expect(advance(1), "-Fall -Air +Grounded +Idle");
    }
    stun(1 / zero);
    ck_assert_uint_eq(sling_next_deadline(hero), SLING_NEVER);
}

RULE(a_duration_is_worked_out_once_after_the_entry_script)
{
    hero_states();
    state(WALK)->enter_script = "time = 20";
    state(WALK)->hold_expr = "time";
    ROW(WALK, STOP, IDLE);
    VARIABLE("time");
    start();
    go_to(WALK);
    sling_set_number(hero, id_of("time"), 1);
    expect(sling_send(hero, STOP), "BLOCKED");
    expect(advance(19), "");
    expect(advance(1), "-Walk +Idle");
}

RULE(a_window_opens_and_closes_at_its_computed_times)
{
    fixture.options.store_length = 1;
    hero_states();
    ROW(0, PING, 0, .after_expr = "100 / speed", .until_expr = "200 / speed", DO("combo"));
    VARIABLE("speed", .value = 2);
    start();
    expect(sling_send_buffered(hero, PING, 60, NULL, 0), "KEPT");
    expect(advance(49), "");
    expect(advance(1), "combo");
    expect(advance(49), "");
    expect(sling_send(hero, PING), "combo");
    expect(advance(1), "");
    expect(sling_send(hero, PING), "IGNORED");
}

TEST(a_timer_whose_window_closes_before_it_opens_has_no_time_left)
{
    hero_states();
    ROW(IDLE, 0, WALK, .after_expr = "100 / speed", .until = 50);
    VARIABLE("speed", .value = 1);
    start();
    ck_assert_uint_eq(sling_timer_left(hero, IDLE, 0), 0);
    expect(advance(200), "");
}
