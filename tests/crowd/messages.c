/* Sending to many agents, and calls between agents. */
#include "crowd/crowd.h"

static const sling_message mixed[] = {{HERO, MOVE}, {0, MOVE},     {CROWD_SIZE, MOVE},
                                      {HERO, 0},    {HERO, NOISE}, {HERO, SPRINT}};

CROWD_TEST(a_bad_message_is_reported_and_does_not_lose_the_others)
{
    hero_chart();
    start();
    expect(sling_crowd_send_many(fixture.crowd, SLING_ROWS(mixed)),
           "-Idle +Walk -Walk +Run ERROR_STOPPED");
}

CROWD_TEST(messages_may_be_none_but_not_of_another_size)
{
    hero_chart();
    start();
    expect(sling_crowd_send_many(fixture.crowd, NULL, 0, sizeof(sling_message)), "");
    expect(sling_crowd_send_many(fixture.crowd, NULL, 1, sizeof(sling_message)), "ERROR_ARGUMENT");
    expect(sling_crowd_send_many(fixture.crowd, mixed, 1, sizeof(uint32_t)), "ERROR_ARGUMENT");
    expect(sling_crowd_send_many(fixture.crowd, mixed, 1, 2 * sizeof *mixed), "ERROR_ARGUMENT");
}

CROWD_TEST(send_all_reaches_every_started_agent)
{
    hero_chart();
    start_everyone();
    expect(sling_stop(hero), "-Idle -Grounded -Alive");
    expect(sling_crowd_send_all(fixture.crowd, HIT, "x", 1), "");
    expect(sling_crowd_send_all(fixture.crowd, NOISE, NULL, 0), "");
    expect_others("ouch'x'");
}

CROWD_TEST(one_agents_error_does_not_stop_send_all)
{
    fixture.options.payload_size = 1;
    hero_chart();
    state(WALK)->hold = 10;
    start_everyone();
    go_to(WALK);
    expect(sling_crowd_send_all(fixture.crowd, DIE, "xx", 2), "ERROR_PAYLOAD");
    ck_assert_uint_eq(count_in(DEAD), CROWD_SIZE - 1);
}

static sling_status hit_the_last(sling_machine *m)
{
    ck_assert_uint_eq(sling_agent(m), HERO);
    const sling_status status = sling_crowd_send(fixture.crowd, LAST, HIT);
    ck_assert_uint_eq(sling_agent(m), HERO);
    return status;
}

static sling_status hit_the_hero(sling_machine *m)
{
    ck_assert_uint_eq(sling_agent(m), LAST);
    return sling_crowd_send(fixture.crowd, HERO, HIT);
}

CROWD_TEST(a_call_on_another_agent_runs_at_once_and_one_on_a_busy_agent_is_queued)
{
    hero_chart();
    start_everyone();
    when("-Idle", CALL(hit_the_last));
    when("-Idle", SEND(SPRINT));
    when_user(&fixture.users[LAST], "ouch", CALL(hit_the_hero));
    expect(sling_crowd_send(fixture.crowd, HERO, MOVE),
           "-Idle (OK) (QUEUED) +Walk ouch -Walk +Run");
    expect_agent(LAST, "ouch (QUEUED)");
}

static sling_status hit_everyone(sling_machine *m)
{
    (void)m;
    return sling_crowd_send_all(fixture.crowd, HIT, "x", 1);
}

CROWD_TEST(an_agent_may_send_to_all_itself_included)
{
    hero_chart();
    start_everyone();
    when("-Idle", CALL(hit_everyone));
    expect(sling_crowd_send(fixture.crowd, HERO, MOVE), "-Idle (OK) +Walk ouch'x'");
    expect_others("ouch'x'");
}

static sling_status try_to_drive_the_crowd(sling_machine *m)
{
    sling_crowd *twin = sling_crowd_new(sling_machine_chart(m), CROWD_SIZE, NULL, 0);
    const sling_status results[] = {
        sling_crowd_update(fixture.crowd, 0, 0), sling_crowd_advance(fixture.crowd, 1),
        sling_crowd_tick(fixture.crowd, 1),      sling_crowd_set_users(fixture.crowd, NULL, 0),
        sling_crowd_copy(fixture.crowd, twin),   sling_crowd_copy(twin, fixture.crowd)};
    for (size_t i = 0; i < COUNT(results); i++)
        ck_assert_msg(results[i] == SLING_ERROR_BUSY, "call %zu gave %d", i, results[i]);
    sling_crowd_free(twin);
    watch_allocator();
    return SLING_OK;
}

TEST_IN(a_callback_cannot_drive_or_overwrite_its_crowd, AGENT_MODES)
{
    hero_chart();
    start();
    when("+Walk", CALL(try_to_drive_the_crowd));
    expect(sling_send(hero, MOVE), "-Idle +Walk (OK)");
    when("+Run", CALL(try_to_drive_the_crowd));
    expect(sling_crowd_send(fixture.crowd, HERO, SPRINT), "-Walk +Run (OK)");
    when("~Alive", CALL(try_to_drive_the_crowd));
    expect(update(0), "~Alive (OK) ~Grounded ~Run");
}

static int callbacks_after_the_end;

static void free_the_crowd(void)
{
    if (!fixture.crowd) {
        callbacks_after_the_end++;
        return;
    }
    sling_crowd_free(fixture.crowd);
    sling_chart_free(fixture.chart);
    fixture.crowd = NULL;
    fixture.chart = NULL;
}

static void free_from_action(const sling_call *call)
{
    (void)call;
    free_the_crowd();
}

static void free_from_batch(const sling_batch *batch)
{
    sling_crowd_send(batch->crowd, 0, GO);
    free_the_crowd();
}

static void pass_go_on(const sling_call *call)
{
    (void)call;
    if (sling_crowd_send(fixture.crowd, LAST, GO) != SLING_GONE)
        ck_abort_msg("the inner call did not say that the crowd is gone");
}

static sling_status end_the_crowd(int how)
{
    static const sling_message messages[] = {{HERO, GO}, {LAST, GO}};
    sling_crowd *crowd = fixture.crowd;
    switch (how) {
    case 0:
        return sling_crowd_send(crowd, HERO, GO);
    case 1:
        return sling_crowd_send(crowd, HERO, PING);
    case 2:
        return sling_crowd_send_many(crowd, SLING_ROWS(messages));
    case 3:
        return sling_crowd_send_all(crowd, GO, NULL, 0);
    case 4:
        return sling_crowd_update(crowd, 1, 0);
    case 5:
        return sling_crowd_update(crowd, 2, 0);
    case 6:
        return sling_crowd_update_range(crowd, 0, CROWD_SIZE, 2, 0);
    default:
        return sling_crowd_tick(crowd, 1);
    }
}

LOOP_TEST_IN(a_crowd_and_its_chart_may_be_freed_from_any_callback, MODE_AGENT | MODE_TRACED_AGENT,
             8)
{
    hero_states();
    state(WALK)->enter = state(ALIVE)->update[1] = state(IDLE)->update[1] = free_from_action;
    state(ALIVE)->batch[2] = state(IDLE)->batch[2] = free_from_batch;
    ROW(IDLE, GO, WALK, .action = free_from_action);
    ROW(IDLE, PING, WALK, .action = pass_go_on);
    if (_i == 7)
        ROW(IDLE, 0, WALK, .after = 10);
    start_everyone();
    callbacks_after_the_end = 0;
    ck_assert_int_eq(end_the_crowd(_i), SLING_GONE);
    ck_assert_int_eq(callbacks_after_the_end, 0);
}

static void doom_everyone(const sling_batch *batch)
{
    sling_crowd_send_all(batch->crowd, GO, NULL, 0);
}

TEST(freeing_a_large_crowd_ends_its_update_and_what_a_batch_asked_for)
{
    const sling_state_def row = {.id = A, .batch = {doom_everyone}};
    ROW(A, GO, 0, .action = free_from_action);
    sling_add_states(builder(), &row, 1, sizeof row);
    fixture.chart = sling_build(builder());
    fixture.crowd = sling_crowd_new(fixture.chart, 2000, NULL, 0);
    for (uint32_t agent = 0; agent < 2000; agent++)
        sling_crowd_start(fixture.crowd, agent);
    callbacks_after_the_end = 0;
    expect(update(0), "GONE");
    ck_assert_int_eq(callbacks_after_the_end, 0);
}

CROWD_TEST(a_long_list_of_messages_is_sent_in_order)
{
    const sling_event_id events[] = {MOVE, NOISE, SPRINT};
    sling_message messages[COUNT(events) * (CROWD_SIZE + 1)];
    for (uint32_t i = 0; i < COUNT(messages); i++)
        messages[i] = (sling_message){i % (CROWD_SIZE + 1), events[i / (CROWD_SIZE + 1)]};
    hero_chart();
    start_everyone();
    expect(sling_crowd_send_many(fixture.crowd, SLING_ROWS(messages)),
           "-Idle +Walk -Walk +Run ERROR_AGENT");
    expect_others("-Idle +Walk -Walk +Run");
}

static sling_status send_a_list(sling_machine *m)
{
    static const sling_message messages[] = {{HERO, HIT}, {LAST, GO}, {CROWD_SIZE, HIT}};
    (void)m;
    return sling_crowd_send_many(fixture.crowd, SLING_ROWS(messages));
}

CROWD_TEST(a_callback_may_send_a_list_of_messages)
{
    hero_chart();
    ROW(IDLE, GO, RUN);
    start_everyone();
    when("-Idle", CALL(send_a_list));
    expect(sling_send(hero, MOVE), "-Idle (ERROR_AGENT) +Walk ouch");
    expect_agent(LAST, "-Idle +Run");
}

LOOP_TEST_IN(a_message_may_free_the_crowd, MODE_AGENT | MODE_TRACED_AGENT, 2)
{
    hero_chart();
    ROW(IDLE, GO, RUN, .action = free_from_action);
    start_everyone();
    if (_i)
        when("-Idle", CALL(send_a_list));
    expect(_i ? sling_send(hero, MOVE) : send_a_list(hero), _i ? "-Idle (GONE) GONE" : "ouch GONE");
}

static sling_status move_the_next_agent(sling_machine *m)
{
    return sling_crowd_send(fixture.crowd, sling_agent(m) + 1, MOVE);
}

CROWD_TEST(a_message_meets_its_agent_as_the_earlier_ones_left_it)
{
    const sling_message messages[] = {{HERO - 1, SPRINT}, {HERO, MOVE},       {HERO + 1, SPRINT},
                                      {HERO + 2, MOVE},   {HERO + 2, SPRINT}, {HERO + 3, SPRINT}};
    hero_chart();
    start_everyone();
    when("+Walk", CALL(move_the_next_agent));
    expect(sling_crowd_send_many(fixture.crowd, SLING_ROWS(messages)), "-Idle +Walk (OK)");
    ck_assert_uint_eq(count_in(RUN), 2);

    const sling_message twice[] = {{3, MOVE}, {3, SPRINT}, {2, MOVE}, {2, SPRINT}};
    expect(sling_crowd_send_many(fixture.crowd, SLING_ROWS(twice)), "");
    ck_assert_uint_eq(count_in(RUN), 4);
}
