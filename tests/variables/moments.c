/* Comparisons of `timeIn` and `since` with constants, which set deadlines. */
#include "variables.h"

static const struct {
    const char *when;
    uint32_t ticks_per_second, tick;
} comparisons[] = {
    {"timeIn('Idle') >= 50", 1000, 50},
    {"timeIn('Idle') > 50", 1000, 51},
    {"50 == timeIn('Idle')", 1000, 50},
    {"!(timeIn('Idle') < 100 / 2)", 1000, 50},
    {"timeIn('Alive') > 40.5", 1000, 41},
    {"timeIn('Idle') >= 50", 60, 3},
    {"timeIn('Idle') > 50", 60, 4},
    {"timeIn('Idle') >= 125 / 3", 24, 1},
    {"timeIn('Idle') > 10 && timeIn('Idle') < 12", 1000, 11},
    {"timeIn('Idle') < -1 || timeIn('Idle') > 1e300 || timeIn('Idle') > 7", 1000, 8},
};

LOOP_TEST_IN(a_polled_row_is_taken_at_its_exact_tick_in_one_long_frame, ALL_MODES,
             COUNT(comparisons))
{
    fixture.options.ticks_per_second = comparisons[_i].ticks_per_second;
    hero_states();
    ROW(IDLE, 0, WALK, .when = comparisons[_i].when);
    start();
    ck_assert_uint_eq(sling_next_deadline(hero), comparisons[_i].tick);
    expect(advance(100), "-Idle +Walk");
    ck_assert_uint_eq(sling_time_in(hero, WALK), 100 - comparisons[_i].tick);
}

LOOP_TEST_IN(a_buffered_press_is_taken_as_its_cooldown_ends_at_any_frame_rate, ALL_MODES, 2)
{
    const uint32_t frame = _i ? 100 : 10;
    hero_states();
    ROW(IDLE, SPRINT, RUN, .when = "since('Run') >= 55");
    start();
    go_to(RUN);
    go_to(IDLE);
    ck_assert_uint_eq(sling_next_deadline(hero), SLING_NEVER);
    expect(sling_send_buffered(hero, SPRINT, 90, NULL, 0), "KEPT");
    for (uint32_t time = 0; time < 200; time += frame) {
        advance(frame);
        update(1);
    }
    ck_assert_uint_eq(sling_time_in(hero, RUN), 145);
}

RULE(a_clock_in_another_region_sets_a_deadline_as_it_starts)
{
    STATE(ALIVE, 0, .kind = SLING_PARALLEL);
    STATE(GROUNDED, ALIVE);
    STATE(A, GROUNDED);
    STATE(B, GROUNDED);
    STATE(AIR, ALIVE);
    STATE(C, AIR);
    STATE(D, AIR);
    ROW(A, 0, B, .when = "timeIn('D') >= 30");
    ROW(C, GO, D);
    start();
    expect(advance(100), "");
    expect(sling_send(hero, GO), "-C +D");
    expect(advance(100), "-A +B");
    ck_assert_uint_eq(sling_time_in(hero, B), 70);
}
