/* Updating a crowd: batches, what they ask for, and ranges. */
#include "crowd/crowd.h"

static void batch_every_state(void)
{
    for (size_t i = 0; i < scene.state_count; i++)
        scene.states[i].batch[0] = record_batch;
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
        sling_crowd_send(scene.crowd, agent + 1, LEDGE);
        sling_crowd_send(scene.crowd, agent + 2, DIE);
        sling_crowd_stop(scene.crowd, agent + 3);
    }
    forget_story();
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
    ck_assert(batch->users == scene.figures && batch->stride == sizeof(figure));
    ck_assert(batch->crowd == scene.crowd && batch->machine == NULL);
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
    ck_assert_int_eq(sling_crowd_send_with(scene.crowd, HERO + 1, MOVE, "x", 1), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_change(scene.crowd, HERO + 2, RUN, 0), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_stop(scene.crowd, HERO + 3), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_start(scene.crowd, HERO + 4), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_send(scene.crowd, CROWD_SIZE, MOVE), SLING_ERROR_AGENT);
    ck_assert_uint_eq(sling_crowd_current(scene.crowd, HERO + 1), IDLE);
    return SLING_OK;
}

CROWD_TEST(what_a_batch_asks_of_any_agent_happens_when_it_returns)
{
    start_batched_heroes();
    sling_crowd_stop(scene.crowd, HERO + 4);
    forget_story();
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
    return sling_crowd_send_all(scene.crowd, MOVE, "x", 1);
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
    return sling_crowd_change(scene.crowd, sling_agent(m) + 1, IDLE, SLING_REENTER);
}

LOOP_TEST(a_request_from_another_agent_counts_as_ones_own, AGENT_WAYS, 1)
{
    hero_chart();
    state(ALIVE)->update[1] = state(IDLE)->update[1] = record_late_update;
    start_everyone();
    when("^Alive", CALL(re_enter_the_neighbour));
    expect(update(1), "^Alive (OK) ^Idle");
    const char *story = scene.figures[HERO + 1].story;
    ck_assert_ptr_nonnull(strstr(story, "^Alive"));
    ck_assert_ptr_nonnull(strstr(story, "+Idle"));
    ck_assert_ptr_null(strstr(strstr(story, "+Idle"), "^Idle"));
}

CROWD_TEST(a_batch_has_24_bytes_of_room_for_each_request)
{
    scene.options.batch_queue_bytes = 2 * 24;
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
    expect(sling_crowd_update_range(scene.crowd, 64, 64, 0, 0), "");
    expect(sling_crowd_update_range(scene.crowd, CROWD_SIZE, CROWD_SIZE, 0, 0), "");
    expect(sling_crowd_update_range(scene.crowd, 64, 128, 0, 0), "*Alive *Grounded *Idle");
    expect_agent(63, "");
    expect_agent(128, "");
    expect(sling_crowd_update_range(scene.crowd, 128, CROWD_SIZE, 0, 0), "");
    expect(sling_crowd_update_range(scene.crowd, 0, 64, 0, 0), "");
    expect_others("*Alive *Grounded *Idle");
}

CROWD_TEST(a_range_must_be_in_bounds_and_on_the_grain)
{
    const uint32_t ranges[][2] = {{1, 128}, {64, 127}, {128, 64}, {64, 256}, {256, 256}};
    start_batched_heroes();
    for (size_t i = 0; i < COUNT(ranges); i++)
        expect(sling_crowd_update_range(scene.crowd, ranges[i][0], ranges[i][1], 0, 0),
               "ERROR_RANGE");
    expect_others("");
}

CROWD_TEST(send_all_is_refused_during_a_range_update)
{
    start_batched_heroes();
    when("*Alive", CALL(move_everyone));
    when("*Alive", SEND(MOVE));
    expect(sling_crowd_update_range(scene.crowd, 64, 128, 0, 0),
           "*Alive (ERROR_BUSY) (QUEUED) -Idle +Walk *Grounded");
}

CROWD_TEST(split_gives_nearly_equal_ranges_that_cover_the_crowd)
{
    start_batched_heroes();
    for (uint32_t parts = 1; parts <= 6; parts++) {
        for (uint32_t part = 0; part < parts; part++) {
            const uint32_t first = sling_crowd_split(scene.crowd, part, parts);
            const uint32_t end = sling_crowd_split(scene.crowd, part + 1, parts);
            ck_assert_uint_le(end - first, CROWD_SIZE / parts + SLING_CROWD_GRAIN);
            ck_assert_int_eq(sling_crowd_update_range(scene.crowd, first, end, 0, 0), SLING_OK);
        }
        expect_others("*Alive *Grounded *Idle");
    }
    ck_assert_uint_eq(sling_crowd_split(scene.crowd, UINT32_MAX, UINT32_MAX), CROWD_SIZE);
    ck_assert_uint_le(sling_crowd_split(scene.crowd, 1, 0), CROWD_SIZE);
    ck_assert_uint_le(sling_crowd_split(scene.crowd, 3, 2), CROWD_SIZE);
}

/* Each character is a digest of the states that updated it, in their order. */
static uint32_t digest(uint32_t so_far, sling_state_id id)
{
    return so_far * 1000003U + id;
}

static void digest_one(const sling_call *call)
{
    uint32_t *character = call->user;
    *character = digest(*character, call->state);
}

static void digest_batch(const sling_batch *batch)
{
    uint32_t *characters = batch->users;
    for (uint32_t i = 0; i < batch->count; i++)
        characters[batch->agents[i]] = digest(characters[batch->agents[i]], batch->state);
}

static const uint32_t leaf_counts[] = {1, 7, 12, 40, 200, 254, 255, 256, 257, 700};

LOOP_TEST(any_number_of_leaves_is_grouped_rightly, WAY_AGENT | WAY_TRACED_AGENT, COUNT(leaf_counts))
{
    enum { AGENTS = 3001, PARENT = 1000, FAMILY = 10 };
    static uint32_t characters[AGENTS];
    const uint32_t leaves = leaf_counts[_i];
    ck_assert_uint_gt(leaves, 0);
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        const sling_state_def rows[] = {{.id = leaf + 1,
                                         .parent = PARENT + leaf / FAMILY,
                                         .update = {digest_one},
                                         .batch = {leaf % 3 ? digest_batch : NULL}},
                                        {.id = PARENT + leaf / FAMILY, .batch = {digest_batch}}};
        sling_add_states(builder(), rows, leaf % FAMILY ? 1 : 2, sizeof rows[0]);
    }
    build();
    memset(characters, 0, sizeof characters);
    sling_crowd *crowd = sling_crowd_new(scene.chart, AGENTS, characters, sizeof characters[0]);
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        if (agent % 11 && sling_crowd_start(crowd, agent) == SLING_OK)
            sling_crowd_change(crowd, agent, agent * 13 % leaves + 1, 0);
    expect(sling_crowd_update(crowd, 0, 0), "");
    for (uint32_t agent = 0; agent < AGENTS; agent++) {
        const uint32_t leaf = agent * 13 % leaves;
        if (characters[agent] != (agent % 11 ? digest(PARENT + leaf / FAMILY, leaf + 1) : 0))
            ck_abort_msg("agent %u had the wrong updates", (unsigned)agent);
    }
    sling_crowd_free(crowd);
}
