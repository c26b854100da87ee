/* Updating a crowd: batches, what they ask for, and ranges. */
#include "crowd/crowd.h"

static void batch_every_state(void)
{
    for (size_t i = 0; i < fixture.state_count; i++)
        fixture.states[i].batch[0] = record_batch;
}

static void start_batched_heroes(void)
{
    hero_chart();
    batch_every_state();
    start_everyone();
}

CROWD_TEST(batches_go_parents_first_and_are_preferred_to_updates)
{
    static const char *const stories[] = {"*Alive ~Grounded *Idle", "*Alive *Air *Fall", "*Dead",
                                          ""};
    hero_chart();
    batch_every_state();
    state(GROUNDED)->batch[0] = NULL;
    start_everyone();
    for (uint32_t agent = 0; agent < CROWD_SIZE; agent += 4) {
        sling_crowd_send(fixture.crowd, agent + 1, LEDGE);
        sling_crowd_send(fixture.crowd, agent + 2, DIE);
        sling_crowd_stop(fixture.crowd, agent + 3);
    }
    clear_logs();
    ck_assert_int_eq(update(0), SLING_OK);
    for (uint32_t agent = 0; agent < CROWD_SIZE; agent++)
        expect_agent(agent, stories[agent % 4]);
}

CROWD_TEST(batches_reach_every_region)
{
    body_states();
    batch_every_state();
    start_everyone();
    go_to(AIM);
    expect(update(0), "*Body *Legs *Stand *Arms *Aim");
    expect_others("*Body *Legs *Stand *Arms *Rest");
}

static uint32_t batch_calls;

static void check_batch(const sling_batch *batch)
{
    ck_assert(batch->users == fixture.users && batch->stride == sizeof(test_user));
    ck_assert(batch->crowd == fixture.crowd && batch->machine == NULL);
    ck_assert(batch->state == GROUNDED && batch->phase == 5 && batch->data == &batch_calls);
    ck_assert_float_eq(batch->dt, 0.25F);
    ck_assert_uint_ge(batch->count, 1);
    batch_calls++;
}

CROWD_TEST(a_batch_describes_itself_and_is_never_empty)
{
    hero_chart();
    state(GROUNDED)->batch[5] = state(AIR)->batch[5] = check_batch;
    state(GROUNDED)->data = &batch_calls;
    start_everyone();
    go_to(RUN);
    batch_calls = 0;
    expect(update(5), "");
    ck_assert_uint_ge(batch_calls, 1);
    ck_assert_uint_le(batch_calls, 1 + CROWD_SIZE / SLING_CROWD_GRAIN);
}

static sling_status order_others_about(sling_machine *m)
{
    (void)m;
    ck_assert_int_eq(sling_crowd_send_with(fixture.crowd, HERO + 1, MOVE, "x", 1), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_change(fixture.crowd, HERO + 2, RUN, 0), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_stop(fixture.crowd, HERO + 3), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_start(fixture.crowd, HERO + 4), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_send(fixture.crowd, CROWD_SIZE, MOVE), SLING_ERROR_AGENT);
    ck_assert_uint_eq(leaf_of_agent(fixture.crowd, HERO + 1), IDLE);
    return SLING_OK;
}

CROWD_TEST(what_a_batch_asks_of_any_agent_happens_when_it_returns)
{
    start_batched_heroes();
    sling_crowd_stop(fixture.crowd, HERO + 4);
    clear_logs();
    when("*Alive", CALL(order_others_about));
    expect(update(0), "*Alive (OK) *Grounded *Idle");
    expect_agent(HERO + 1, "*Alive -Idle'x' +Walk'x' *Grounded");
    expect_agent(HERO + 2, "*Alive -Idle +Run *Grounded");
    expect_agent(HERO + 3, "*Alive -Idle -Grounded -Alive");
    expect_agent(HERO + 4, "+Alive +Grounded +Idle");
    expect_agent(HERO + 5, "*Alive *Grounded *Idle");
}

static sling_status move_everyone(sling_machine *m)
{
    (void)m;
    return sling_crowd_send_all(fixture.crowd, MOVE, "x", 1);
}

CROWD_TEST(a_batch_may_send_to_all)
{
    start_batched_heroes();
    when("*Idle", CALL(move_everyone));
    expect(update(0), "*Alive *Grounded *Idle (QUEUED) -Idle'x' +Walk'x'");
    ck_assert_uint_eq(count_in(WALK), CROWD_SIZE);
}

static sling_status re_enter_the_neighbour(sling_machine *m)
{
    return sling_crowd_change(fixture.crowd, sling_agent(m) + 1, IDLE, SLING_REENTER);
}

TEST_IN(a_request_from_another_agent_counts_as_ones_own, AGENT_MODES)
{
    hero_chart();
    state(ALIVE)->update[1] = state(IDLE)->update[1] = record_late_update;
    start_everyone();
    when("^Alive", CALL(re_enter_the_neighbour));
    expect(update(1), "^Alive (OK) ^Idle");
    const char *call_log = fixture.users[HERO + 1].call_log;
    ck_assert_ptr_nonnull(strstr(call_log, "^Alive"));
    ck_assert_ptr_nonnull(strstr(call_log, "+Idle"));
    ck_assert_ptr_null(strstr(strstr(call_log, "+Idle"), "^Idle"));
}

static sling_status move_the_neighbour(sling_machine *m)
{
    return sling_crowd_send(fixture.crowd, sling_agent(m) + 1, MOVE);
}

CROWD_TEST(an_agent_that_another_moves_on_gets_no_update_in_the_state_that_it_left)
{
    hero_chart();
    start_everyone();
    when("~Idle", CALL(move_the_neighbour));
    expect(update(0), "~Alive ~Grounded ~Idle (OK)");
    expect_agent(HERO + 1, "~Alive ~Grounded -Idle +Walk");
    expect_agent(HERO + 2, "~Alive ~Grounded ~Idle");
}

static sling_status ready_in_idle(sling_machine *m)
{
    return sling_ready(m, IDLE);
}

CROWD_TEST(a_batch_with_no_room_left_cannot_end_a_hold)
{
    fixture.options.batch_queue_bytes = 24;
    hero_chart();
    batch_every_state();
    state(IDLE)->flags = SLING_HOLD_UNTIL_READY;
    start();
    when("*Idle", SEND(MOVE));
    when("*Idle", CALL(ready_in_idle));
    expect(update(0), "*Alive *Grounded *Idle (QUEUED) (ERROR_QUEUE_FULL) ERROR_QUEUE_FULL");
    expect(sling_ready(hero, IDLE), "-Idle +Walk");
}

CROWD_TEST(a_batch_has_24_bytes_of_room_for_each_request)
{
    fixture.options.batch_queue_bytes = 2 * 24;
    start_batched_heroes();
    when("*Alive", SEND(MOVE));
    when("*Alive", SEND(DIE, .text = "x"));
    when("*Alive", SEND(SPRINT));
    when("*Alive", SEND(DIE));
    when("*Grounded", SEND(HIT));
    expect(update(0), "*Alive (QUEUED) (ERROR_QUEUE_FULL) (QUEUED) (ERROR_QUEUE_FULL) "
                      "-Idle +Walk -Walk +Run *Grounded (QUEUED) ouch ERROR_QUEUE_FULL");
    expect_others("*Alive *Grounded *Idle");
}

CROWD_TEST(a_range_updates_only_its_own_agents)
{
    start_batched_heroes();
    expect(sling_crowd_update_range(fixture.crowd, 64, 64, 0, 0), "");
    expect(sling_crowd_update_range(fixture.crowd, CROWD_SIZE, CROWD_SIZE, 0, 0), "");
    expect(sling_crowd_update_range(fixture.crowd, 64, 128, 0, 0), "*Alive *Grounded *Idle");
    expect_agent(63, "");
    expect_agent(128, "");
    expect(sling_crowd_update_range(fixture.crowd, 128, CROWD_SIZE, 0, 0), "");
    expect(sling_crowd_update_range(fixture.crowd, 0, 64, 0, 0), "");
    expect_others("*Alive *Grounded *Idle");
}

CROWD_TEST(a_range_must_be_in_bounds_and_on_the_grain)
{
    const uint32_t ranges[][2] = {{1, 128}, {64, 127}, {128, 64}, {64, 256}, {256, 256}};
    start_batched_heroes();
    for (size_t i = 0; i < COUNT(ranges); i++)
        expect(sling_crowd_update_range(fixture.crowd, ranges[i][0], ranges[i][1], 0, 0),
               "ERROR_RANGE");
    expect_others("");
}

CROWD_TEST(send_all_is_refused_during_a_range_update)
{
    start_batched_heroes();
    when("*Alive", CALL(move_everyone));
    when("*Alive", SEND(MOVE));
    expect(sling_crowd_update_range(fixture.crowd, 64, 128, 0, 0),
           "*Alive (ERROR_BUSY) (QUEUED) -Idle +Walk *Grounded");
}

CROWD_TEST(split_gives_nearly_equal_ranges_that_cover_the_crowd)
{
    start_batched_heroes();
    for (uint32_t parts = 1; parts <= 6; parts++) {
        for (uint32_t part = 0; part < parts; part++) {
            const uint32_t first = sling_crowd_split(fixture.crowd, part, parts);
            const uint32_t end = sling_crowd_split(fixture.crowd, part + 1, parts);
            ck_assert_uint_le(end - first, CROWD_SIZE / parts + SLING_CROWD_GRAIN);
            ck_assert_int_eq(sling_crowd_update_range(fixture.crowd, first, end, 0, 0), SLING_OK);
        }
        expect_others("*Alive *Grounded *Idle");
    }
    ck_assert_uint_eq(sling_crowd_split(fixture.crowd, UINT32_MAX, UINT32_MAX), CROWD_SIZE);
    ck_assert_uint_le(sling_crowd_split(fixture.crowd, 1, 0), CROWD_SIZE);
    ck_assert_uint_le(sling_crowd_split(fixture.crowd, 3, 2), CROWD_SIZE);
}

CROWD_TEST(a_batch_hears_at_once_what_an_agents_queue_would_refuse)
{
    fixture.options.queue_length = fixture.options.payload_size = 2;
    start_batched_heroes();
    when("*Idle", SEND(HIT, .text = "big"));
    when("*Idle", CHANGE(DEAD));
    when("*Idle", CHANGE(WALK));
    when("*Idle", CHANGE(RUN, SLING_FORCE));
    when("*Idle", SEND(HIT, .text = "1"));
    when("*Idle", RAISE(HIT, .text = "2"));
    when("*Idle", SEND(DIE));
    expect(update(0),
           "*Alive *Grounded *Idle (ERROR_PAYLOAD) (QUEUED) (ERROR_CHANGE_QUEUED) (QUEUED) "
           "(QUEUED) (QUEUED) (ERROR_QUEUE_FULL) -Idle +Run ouch'2' ouch'1' ERROR_QUEUE_FULL");
}

static sling_status move_everyone_between_two_sends(sling_machine *m)
{
    sling_send_with(m, HIT, "1", 1);
    move_everyone(m);
    sling_crowd_start(fixture.crowd, 0);
    return sling_send_with(m, HIT, "2", 1);
}

CROWD_TEST(a_batchs_send_to_all_keeps_its_place_among_each_agents_requests)
{
    start_batched_heroes();
    sling_crowd_stop(fixture.crowd, 0);
    clear_logs();
    when("*Idle", CALL(move_everyone_between_two_sends));
    expect(update(0), "*Alive *Grounded *Idle (QUEUED) ouch'1' -Idle'x' +Walk'x' ouch'2'");
    expect_agent(0, "+Alive +Grounded +Idle");
}

static sling_status replace_the_first(sling_machine *m)
{
    sling_stand_in stand_in;
    (void)m;
    ck_assert_int_eq(sling_crowd_send(fixture.crowd, 0, DIE), SLING_QUEUED);
    ck_assert_int_eq(sling_machine_free(sling_crowd_machine(fixture.crowd, 0, &stand_in)),
                     SLING_OK);
    ck_assert_int_eq(sling_crowd_send(fixture.crowd, 0, DIE), SLING_ERROR_STOPPED);
    ck_assert_int_eq(sling_crowd_start(fixture.crowd, 0), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_start(fixture.crowd, 0), SLING_ERROR_BUSY);
    return sling_crowd_send(fixture.crowd, 0, MOVE);
}

CROWD_TEST(an_agent_that_a_batch_frees_and_starts_again_gets_only_the_later_requests)
{
    start_batched_heroes();
    when("*Alive", CALL(replace_the_first));
    expect(update(0), "*Alive (QUEUED) *Grounded *Idle");
    expect_agent(0, "*Alive +Alive +Grounded +Idle -Idle +Walk");
}

static void change_every_agent(const sling_batch *batch)
{
    for (uint32_t agent = 0; agent < sling_crowd_capacity(batch->crowd); agent++)
        if (sling_crowd_start(batch->crowd, agent) != (agent ? SLING_QUEUED : SLING_ERROR_BUSY) ||
            sling_crowd_change(batch->crowd, agent, agent % 3 ? B : C, 0) != SLING_QUEUED)
            ck_abort_msg("agent %u was refused", (unsigned)agent);
}

TEST(a_batch_may_address_thousands_of_agents)
{
    const sling_state_def states[] = {
        {.id = A, .batch = {change_every_agent}}, {.id = B}, {.id = C}};
    fixture.options.batch_queue_bytes = 3000 * 2 * 24;
    sling_add_states(builder(), SLING_ROWS(states));
    build();
    fixture.crowd = sling_crowd_new(fixture.chart, 3000, NULL, 0);
    sling_crowd_start(fixture.crowd, 0);
    expect(update(0), "");
    ck_assert(count_in(B) == 2000 && count_in(C) == 1000);
}

static sling_status update_ranges(sling_machine *m)
{
    (void)m;
    ck_assert_int_eq(sling_crowd_update_range(fixture.crowd, 0, 128, 0, 0), SLING_ERROR_BUSY);
    ck_assert_int_eq(sling_crowd_advance(fixture.crowd, 1), SLING_ERROR_BUSY);
    return sling_crowd_update(fixture.crowd, 0, 0);
}

CROWD_TEST(a_range_that_is_being_updated_cannot_be_updated_again)
{
    start_batched_heroes();
    when("*Idle", CALL(update_ranges));
    expect(sling_crowd_update_range(fixture.crowd, 64, 128, 0, 0),
           "*Alive *Grounded *Idle (ERROR_BUSY)");
    expect_agent(0, "");
}
