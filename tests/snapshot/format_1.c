/* Saves that release 1.0 wrote. Every later release must load them whole, so neither the files nor
 * this chart may ever change. Between them they have every kind of record and of key. */
#include "saved.h"

static void build_format_1_chart(void)
{
    static const sling_event_def events[] = {{.id = HIT, .name = "hit"},
                                             {.id = STOP, .name = "stop"}};
    fixture.options.store_length = 4;
    STATE(BODY, 0, .kind = SLING_PARALLEL);
    STATE(LEGS, BODY);
    STATE(STAND, LEGS);
    STATE(STEP, LEGS, .hold = 300, .flags = SLING_HOLD_UNTIL_READY);
    STATE(ARMS, BODY);
    STATE(REST, ARMS);
    STATE(AIM, ARMS, .hold = 400);
    STATE(PAST, MENU, .kind = SLING_DEEP_HISTORY);
    STATE(MENU, 0);
    state(ARMS)->name = NULL;
    STATE(A, MENU);
    STATE(B, MENU);
    ROW(STEP, STOP, STAND);
    ROW(STEP, HIT, 0, .flags = SLING_DEFER);
    ROW(STAND, HIT, 0, DO("ouch"));
    ROW(STAND, LEAP, 0, DO("hop"));
    ROW(AIM, 0, 0, .after = 10, DO("focus"));
    ROW(0, 0, 0, .after = 1000, DO("bell"));
    sling_add_events(builder(), SLING_ROWS(events));
    build();
}

TEST_IN(format_1_loads_whole, MODE_MACHINE | MODE_AGENT)
{
    build_format_1_chart();
    const saved save =
        read_fixture(fixture.crowd ? "format-1/crowd.save" : "format-1/machine.save");
    expect(fixture.crowd ? sling_crowd_load(fixture.crowd, save.bytes, save.size)
                         : sling_load(hero, save.bytes, save.size),
           "");
    expect_states(sling_active_states, "Body Legs Step Arms Aim");
    ck_assert_uint_eq(sling_previous(hero), REST);
    ck_assert_uint_eq(sling_time_in(hero, AIM), 200);
    ck_assert_uint_eq(sling_next_deadline(hero), fixture.crowd ? 1 : 100); /* just after an edit */
    if (fixture.crowd)
        ck_assert_uint_eq(leaf_of_agent(fixture.crowd, 0), STAND);

    expect(advance(99), "");
    expect(tick(0.0005F),
           "-Step'held' +Stand'held' ouch'kept' hop'early' ~Body ~Legs ~Stand ~? ~Aim");
    expect(advance(100), "-Aim'lower' +Rest'lower'");
    expect(advance(100), "ouch'late'");
    expect(sling_cancel(hero, 0, 9), "");
    expect(advance(499), "");
    expect(advance(1), "bell");
    expect(sling_change(hero, PAST, 0), "-Rest -? -Stand -Legs -Body +Menu +B");
}
