/* Saving, loading and moving whole crowds. */
#include "saved.h"

static const sling_mapping with_callbacks = {.size = sizeof with_callbacks,
                                             .flags = SLING_MAP_CALLBACKS};

CROWD_TEST(a_crowd_comes_back_with_its_deadlines_and_its_fraction)
{
    busy_chart();
    start();
    make_busy();
    sling_crowd_start(fixture.crowd, CROWD_SIZE - 1);
    sling_crowd_tick(fixture.crowd, 0.00075F);
    const saved save = save_of_crowd(fixture.crowd);
    const uint64_t checksum = sling_crowd_checksum(fixture.crowd);
    build();
    sling_crowd_start(fixture.crowd, 3);
    advance(12345);
    ck_assert_uint_ne(sling_crowd_checksum(fixture.crowd), checksum);
    clear_logs();

    expect(sling_crowd_load(fixture.crowd, save.bytes, save.size), "");
    ck_assert_uint_eq(sling_crowd_checksum(fixture.crowd), checksum);
    ck_assert_uint_eq(sling_crowd_agents_in(fixture.crowd, 0, NULL, 0), 2);
    ck_assert_uint_eq(sling_crowd_next_deadline(fixture.crowd), 15);
    expect(advance(35), BUSY_LOG);
    sling_crowd_tick(fixture.crowd, 0.0005F);
    ck_assert_uint_eq(sling_time_in(hero, BODY), 41);
}

CROWD_TEST(an_agent_and_a_machine_load_the_saves_of_each_other)
{
    busy_chart();
    start();
    make_busy();
    sling_machine *m = sling_machine_new(fixture.chart, player);
    saved save = save_of(hero);
    expect(sling_load(m, save.bytes, save.size), "");
    expect(sling_advance(m, 15), "-Aim +Rest");
    save = save_of(m);
    expect(sling_load(hero, save.bytes, save.size), "");
    expect(advance(10), "-Step'held' +Stand'held' ouch'kept'");
    sling_machine_free(m);
}

CROWD_TEST(only_started_agents_beyond_the_capacity_are_a_loss)
{
    const sling_mapping mapping = reporting(0);
    hero_chart();
    start();
    sling_crowd_start(fixture.crowd, 1);
    const saved save = save_of_crowd(fixture.crowd);
    sling_crowd *roomy = sling_crowd_new(fixture.chart, HERO + 1, NULL, 0);
    sling_crowd *small = sling_crowd_new(fixture.chart, 2, NULL, 0);
    expect(sling_crowd_load(roomy, save.bytes, save.size), "");
    expect(sling_crowd_load(small, save.bytes, save.size), "ERROR_MISMATCH");
    ck_assert_uint_eq(leaf_of_agent(small, 1), 0);
    expect(sling_crowd_load_mapped(small, save.bytes, save.size, &mapping),
           "lost-agent:65 PARTIAL");
    ck_assert_uint_eq(leaf_of_agent(small, 1), IDLE);

    expect(sling_crowd_move(roomy, small, NULL), "");
    ck_assert_uint_eq(sling_crowd_agents_in(roomy, 0, NULL, 0), 1);
    expect(sling_crowd_move(small, fixture.crowd, &with_callbacks),
           "-Idle -Grounded -Alive PARTIAL");
    ck_assert_uint_eq(sling_crowd_agents_in(fixture.crowd, 0, NULL, 0), 0);
    sling_crowd_free(roomy);
    sling_crowd_free(small);
}

CROWD_TEST(a_fault_in_the_last_agent_leaves_the_first_untouched)
{
    hero_chart();
    start();
    saved save = save_of_crowd(fixture.crowd);
    go_to(WALK);
    save.bytes[save.size - 1] = 99;
    seal(&save);
    expect(sling_crowd_load(fixture.crowd, save.bytes, save.size), "ERROR_SAVE_DAMAGED");
    ck_assert_uint_eq(sling_current(hero), WALK);
}

static void edit_under_two_walkers(void)
{
    hero_chart();
    start();
    sling_crowd_start(fixture.crowd, HERO + 1);
    sling_crowd_send_all(fixture.crowd, MOVE, NULL, 0);
    clear_logs();
    remove_state(WALK);
    edit_chart();
}

static sling_status message_the_next_agent(sling_machine *m)
{
    return sling_crowd_send(fixture.crowd, sling_agent(m) + 1, HIT);
}

CROWD_TEST(a_crowd_moves_agent_by_agent)
{
    const sling_mapping mapping = reporting(SLING_MAP_CALLBACKS);
    edit_under_two_walkers();
    sling_crowd_start(fixture.crowd, HERO + 1);
    clear_logs();
    when("+Idle", CALL(message_the_next_agent));
    expect(sling_crowd_move(fixture.crowd, old_crowd, &mapping),
           "-Walk lost-state:Walk +Idle (ERROR_STOPPED) PARTIAL");
    ck_assert_str_eq(player[1].call_log, "-Walk lost-state:Walk +Idle");
    ck_assert_uint_eq(sling_crowd_agents_in(old_crowd, 0, NULL, 0), 0);
    free_old_chart();
}

static sling_crowd **to_free;

static sling_status free_a_crowd(sling_machine *m)
{
    (void)m;
    const sling_status status = sling_crowd_save(*to_free, NULL, 0, NULL);
    sling_crowd_free(*to_free);
    *to_free = NULL;
    return status;
}

LOOP_TEST_IN(a_callback_may_free_either_crowd_during_a_move, MODE_AGENT, 4)
{
    edit_under_two_walkers();
    to_free = _i & 1 ? &old_crowd : &fixture.crowd;
    when(_i & 2 ? "+Idle" : "-Walk", CALL(free_a_crowd));
    expect(sling_crowd_move(fixture.crowd, old_crowd, &with_callbacks),
           _i & 2 ? "-Walk +Idle (ERROR_BUSY) GONE" : "-Walk (ERROR_BUSY) GONE");
    ck_assert_str_eq(player[1].call_log, "");
    free_old_chart();
}
