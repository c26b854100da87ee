/* Making a crowd, and addressing its agents. The machine's suites run on an agent as well. */
#include "crowd/crowd.h"

#include <math.h>

CROWD_TEST(a_new_crowd_is_stopped_and_each_agent_runs_alone)
{
    hero_chart();
    build();
    ck_assert_uint_eq(sling_crowd_capacity(fixture.crowd), CROWD_SIZE);
    ck_assert_uint_eq(count_in(0), 0);
    expect(sling_crowd_start(fixture.crowd, HERO), "+Alive +Grounded +Idle");
    expect(sling_crowd_start(fixture.crowd, HERO), "ERROR_STARTED");
    expect(sling_crowd_start(fixture.crowd, LAST), "");
    expect(sling_crowd_send(fixture.crowd, HERO, MOVE), "-Idle +Walk");
    expect(sling_crowd_send(fixture.crowd, HERO, NOISE), "IGNORED");
    expect(sling_crowd_send_with(fixture.crowd, HERO, HIT, "x", 1), "ouch'x'");
    expect(sling_crowd_change(fixture.crowd, HERO, RUN, SLING_SKIP_EXIT), "+Run");
    ck_assert_uint_eq(leaf_of_agent(fixture.crowd, HERO), RUN);
    ck_assert_int_eq(sling_crowd_is_in(fixture.crowd, HERO, GROUNDED), 1);
    ck_assert_int_eq(sling_crowd_is_in(fixture.crowd, HERO, IDLE), 0);
    expect(sling_crowd_stop(fixture.crowd, HERO), "-Run -Grounded -Alive");
    expect_agent(LAST, "+Alive +Grounded +Idle");
    ck_assert_uint_eq(leaf_of_agent(fixture.crowd, LAST), IDLE);
}

static void expect_agent_calls_to_give(sling_crowd *crowd, uint32_t agent, const char *error)
{
    expect(sling_crowd_stop(crowd, agent), error);
    expect(sling_crowd_send(crowd, agent, MOVE), error);
    expect(sling_crowd_send_with(crowd, agent, MOVE, "x", 1), error);
    expect(sling_crowd_change(crowd, agent, RUN, 0), error);
    ck_assert_uint_eq(leaf_of_agent(crowd, agent), 0);
    ck_assert_int_eq(sling_crowd_is_in(crowd, agent, 0), 0);
}

CROWD_TEST(an_agent_that_is_stopped_or_out_of_range_is_an_error)
{
    sling_stand_in stand_in;
    hero_chart();
    start();
    expect_agent_calls_to_give(fixture.crowd, 0, "ERROR_STOPPED");
    expect_agent_calls_to_give(fixture.crowd, CROWD_SIZE, "ERROR_AGENT");
    expect_agent_calls_to_give(fixture.crowd, SLING_NO_AGENT, "ERROR_AGENT");
    expect(sling_crowd_start(fixture.crowd, CROWD_SIZE), "ERROR_AGENT");
    expect(sling_crowd_send(fixture.crowd, HERO, 0), "ERROR_NO_EVENT");
    ck_assert_ptr_null(sling_crowd_machine(fixture.crowd, CROWD_SIZE, &stand_in));
    ck_assert_ptr_null(sling_crowd_machine(fixture.crowd, 0, NULL));
}

CROWD_TEST(a_null_crowd_is_an_error_everywhere)
{
    const sling_message message = {0, MOVE};
    sling_stand_in stand_in;
    hero_chart();
    build();
    expect_agent_calls_to_give(NULL, 0, "ERROR_ARGUMENT");
    const sling_status results[] = {sling_crowd_start(NULL, 0),
                                    sling_crowd_set_users(NULL, NULL, 0),
                                    sling_crowd_copy(NULL, fixture.crowd),
                                    sling_crowd_copy(fixture.crowd, NULL),
                                    sling_crowd_send_many(NULL, &message, 1, sizeof message),
                                    sling_crowd_send_all(NULL, MOVE, NULL, 0),
                                    sling_crowd_update(NULL, 0, 0),
                                    sling_crowd_update_range(NULL, 0, 0, 0, 0),
                                    sling_crowd_advance(NULL, 1),
                                    sling_crowd_tick(NULL, 1)};
    for (size_t i = 0; i < COUNT(results); i++)
        ck_assert_msg(results[i] == SLING_ERROR_ARGUMENT, "call %zu gave %d", i, results[i]);
    ck_assert_uint_eq(sling_crowd_capacity(NULL), 0);
    ck_assert_uint_eq(sling_crowd_size(NULL), 0);
    ck_assert_uint_eq(sling_crowd_split(NULL, 1, 1), 0);
    ck_assert_uint_eq(sling_crowd_agents_in(NULL, 0, NULL, 0), 0);
    ck_assert_uint_eq(sling_crowd_next_deadline(NULL), SLING_NEVER);
    ck_assert_ptr_null(sling_crowd_machine(NULL, 0, &stand_in));
    ck_assert_ptr_null(sling_batch_machine(NULL, 0, &stand_in));
    sling_crowd_free(NULL);
}

CROWD_TEST(bad_arguments_for_the_whole_crowd_change_nothing)
{
    hero_chart();
    start();
    expect(sling_crowd_update(fixture.crowd, SLING_MAX_PHASES, 0), "ERROR_PHASE");
    expect(sling_crowd_update(fixture.crowd, 0, NAN), "ERROR_TIME");
    expect(sling_crowd_update(fixture.crowd, 0, -1), "ERROR_TIME");
    expect(sling_crowd_send_all(fixture.crowd, 0, NULL, 0), "ERROR_NO_EVENT");
    expect(sling_crowd_send_all(fixture.crowd, HIT, NULL, 1), "ERROR_ARGUMENT");
    expect(sling_crowd_send_with(fixture.crowd, HERO, HIT, NULL, 1), "ERROR_ARGUMENT");
    expect(sling_crowd_tick(fixture.crowd, NAN), "ERROR_TIME");
    expect(sling_crowd_set_users(fixture.crowd, NULL, 8), "ERROR_ARGUMENT");
    expect(sling_send(hero, HIT), "ouch");
}

TEST(a_crowd_needs_a_chart_and_a_capacity_that_fits)
{
    hero_chart();
    build();
    const size_t calls = fixture.allocator.calls;
    ck_assert_ptr_null(sling_crowd_new(NULL, 1, NULL, 0));
    ck_assert_ptr_null(sling_crowd_new(fixture.chart, 0, NULL, 0));
    ck_assert_ptr_null(sling_crowd_new(fixture.chart, SLING_MAX_AGENTS + 1U, NULL, 0));
    ck_assert_ptr_null(sling_crowd_new(fixture.chart, UINT32_MAX, NULL, 0));
    ck_assert_ptr_null(sling_crowd_new(fixture.chart, 1, NULL, 8));
    ck_assert_ptr_null(sling_crowd_new(fixture.chart, 3, fixture.users, SIZE_MAX / 2 + 1));
    ck_assert_uint_eq(fixture.allocator.calls, calls);

    /* The largest crowd gets as far as asking for its memory, where a size_t can count it. */
    allocator_fail(&fixture.allocator, 1);
    ck_assert_ptr_null(sling_crowd_new(fixture.chart, SLING_MAX_AGENTS, NULL, 0));
    ck_assert_uint_eq(fixture.allocator.failures, SIZE_MAX > UINT32_MAX);
}

static size_t crowd_bytes(uint32_t capacity)
{
    const size_t before = fixture.allocator.peak_bytes = fixture.allocator.live_bytes;
    sling_crowd *crowd = sling_crowd_new(fixture.chart, capacity, NULL, 0);
    const size_t bytes = fixture.allocator.peak_bytes - before;
    ck_assert_uint_eq(sling_crowd_size(crowd), bytes);
    sling_crowd_free(crowd);
    return bytes;
}

TEST(an_agent_on_the_hero_chart_takes_at_most_44_bytes_without_a_store)
{
    fixture.options.flags = SLING_NO_STORE;
    hero_chart();
    build();
    ck_assert_uint_le(crowd_bytes(100000), 44UL * 100000);
}

TEST(ten_times_the_agents_take_ten_times_the_memory)
{
    busy_chart();
    build();
    const size_t small = crowd_bytes(1000);
    ck_assert_double_eq_tol((double)crowd_bytes(10000) / (double)small, 10, 0.5);
}

CROWD_TEST(a_stand_in_knows_its_agent_and_refuses_what_is_the_crowds)
{
    hero_chart();
    start();
    ck_assert_uint_eq(sling_agent(hero), HERO);
    ck_assert_ptr_eq(sling_user(hero), player);
    ck_assert_ptr_eq(sling_machine_chart(hero), fixture.chart);
    expect(sling_advance(hero, 1), "ERROR_IN_CROWD");
    expect(sling_tick(hero, 1), "ERROR_IN_CROWD");
    expect(sling_set_user(hero, NULL), "ERROR_IN_CROWD");
    expect(sling_update(hero, 0, 0), "~Alive ~Grounded ~Idle");
}

CROWD_TEST(callbacks_follow_characters_that_have_moved)
{
    hero_chart();
    start();
    expect(sling_crowd_set_users(fixture.crowd, &fixture.users[1], 2 * sizeof(test_user)), "");
    expect(sling_send(hero, HIT), "");
    expect(update(0), "");
    expect_agent(1 + 2 * HERO, "ouch ~Alive ~Grounded ~Idle");
}

CROWD_TEST(agents_in_lists_by_rising_index)
{
    uint32_t agents[3] = {0};
    hero_chart();
    start_everyone();
    sling_crowd_send(fixture.crowd, LAST, LEDGE);
    sling_crowd_send(fixture.crowd, 3, LEAP);
    sling_crowd_send(fixture.crowd, HERO, LEAP);
    sling_crowd_stop(fixture.crowd, 0);
    ck_assert_uint_eq(sling_crowd_agents_in(fixture.crowd, AIR, agents, 2), 3);
    ck_assert(agents[0] == 3 && agents[1] == HERO && agents[2] == 0);
    ck_assert_uint_eq(count_in(0), CROWD_SIZE - 1);
    ck_assert_uint_eq(count_in(IDLE), CROWD_SIZE - 4);
    ck_assert_uint_eq(count_in(FALL), 1);
    ck_assert_uint_eq(count_in(DEAD), 0);
    ck_assert_uint_eq(count_in(NOWHERE), 0);
}

CROWD_TEST(agents_in_sees_every_region_and_no_finished_agent)
{
    body_states();
    STATE(END, 0, .kind = SLING_FINAL);
    start_everyone();
    go_to(AIM);
    sling_crowd_change(fixture.crowd, 0, END, 0);
    ck_assert_uint_eq(count_in(AIM), 1);
    ck_assert_uint_eq(count_in(STAND), CROWD_SIZE - 1);
    ck_assert_uint_eq(count_in(0), CROWD_SIZE - 1);
    ck_assert_uint_eq(count_in(END), 0);
}

CROWD_TEST(a_copy_of_a_crowd_is_a_checkpoint)
{
    busy_chart();
    start();
    make_busy();
    sling_crowd *checkpoint = sling_crowd_new(fixture.chart, CROWD_SIZE, NULL, 0);
    sling_crowd *smaller = sling_crowd_new(fixture.chart, CROWD_SIZE - 1, NULL, 0);
    expect(sling_crowd_copy(checkpoint, fixture.crowd), "");
    expect(advance(35), BUSY_LOG);
    expect(sling_crowd_copy(fixture.crowd, smaller), "ERROR_MISMATCH");
    expect(sling_crowd_copy(fixture.crowd, checkpoint), "");
    expect(sling_crowd_copy(fixture.crowd, fixture.crowd), "");
    ck_assert_uint_eq(sling_crowd_next_deadline(fixture.crowd), 15);
    expect(advance(35), BUSY_LOG);
    sling_crowd_free(checkpoint);
    sling_crowd_free(smaller);
}

CROWD_TEST(one_agent_may_be_copied_to_another)
{
    sling_stand_in stand_in;
    busy_chart();
    start();
    make_busy();
    expect(sling_machine_copy(sling_crowd_machine(fixture.crowd, LAST, &stand_in), hero), "");
    expect(advance(35), BUSY_LOG);
    expect_agent(LAST, BUSY_LOG);
}

CROWD_TEST(freeing_an_agents_machine_leaves_it_stopped)
{
    busy_chart();
    start();
    make_busy();
    expect(sling_machine_free(hero), "");
    ck_assert_uint_eq(count_in(0), 0);
    ck_assert_uint_eq(sling_crowd_next_deadline(fixture.crowd), SLING_NEVER);
    expect(sling_crowd_start(fixture.crowd, HERO), "+Body +Legs +Stand +Arms +Rest");
    expect(advance(100), "");
}

CROWD_TEST(an_agent_may_free_itself_and_the_others_go_on)
{
    hero_chart();
    start_everyone();
    when("-Idle", CALL(sling_machine_free));
    expect(sling_crowd_send(fixture.crowd, HERO, MOVE), "-Idle (OK) GONE");
    expect(sling_crowd_start(fixture.crowd, HERO), "+Alive +Grounded +Idle");
    when("~Alive", CALL(sling_machine_free));
    expect(update(0), "~Alive (OK)");
    expect_others("~Alive ~Grounded ~Idle");
    ck_assert_uint_eq(count_in(0), CROWD_SIZE - 1);
}

static sling_status be_born_again(sling_machine *m)
{
    sling_machine_free(m);
    return sling_crowd_start(fixture.crowd, HERO);
}

CROWD_TEST(a_freed_agent_may_start_again_at_once)
{
    hero_chart();
    start();
    when("+Air", CALL(be_born_again));
    expect(sling_crowd_send(fixture.crowd, HERO, LEAP),
           "-Idle -Grounded +Air +Alive +Grounded +Idle (OK) GONE");
    expect(sling_crowd_send(fixture.crowd, HERO, MOVE), "-Idle +Walk");
}

CROWD_TEST(a_crowd_is_not_copied_from_another_chart)
{
    hero_chart();
    start();
    sling_chart *other = sling_build(builder());
    sling_crowd *strangers = sling_crowd_new(other, CROWD_SIZE, NULL, 0);
    expect(sling_crowd_copy(fixture.crowd, strangers), "ERROR_MISMATCH");
    ck_assert_uint_eq(count_in(IDLE), 1);
    sling_crowd_free(strangers);
    sling_chart_free(other);
}

CROWD_TEST(every_way_of_sending_asks_guards_and_checks_rows_whatever_the_ids)
{
    hero_chart();
    ROW(IDLE, UINT32_MAX, RUN, ASK("first"));
    ROW(IDLE, UINT32_MAX, WALK);
    state(WALK)->enter = NULL;
    ROW(WALK, 0, IDLE, .flags = SLING_ALWAYS);
    start();
    expect(sling_crowd_send(fixture.crowd, HERO, UINT32_MAX - 1), "IGNORED");
    expect(sling_crowd_send(fixture.crowd, HERO, 0), "ERROR_NO_EVENT");
    expect(sling_crowd_send(fixture.crowd, HERO, UINT32_MAX), "first? -Idle -Walk +Idle");
    expect(sling_crowd_send_all(fixture.crowd, UINT32_MAX, NULL, 0), "first? -Idle -Walk +Idle");
    expect(sling_crowd_send_many(fixture.crowd, &(sling_message){HERO, UINT32_MAX}, 1,
                                 sizeof(sling_message)),
           "first? -Idle -Walk +Idle");
}
