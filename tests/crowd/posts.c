/* Events that wait until no agent is inside a callback. tests/release/stack.c has their stack. */
#include "crowd/barrels.h"

static sling_status post(uint32_t agent, sling_event_id event)
{
    return sling_crowd_post(barrels.crowd, agent, event, NULL, 0);
}

static void post_to_the_next(uint32_t agent)
{
    if (agent + 1 < sling_crowd_capacity(barrels.crowd) && post(agent + 1, BLAST) != SLING_QUEUED)
        ck_abort_msg("the post was not queued");
}

static void begin(uint32_t count, place where, void (*action)(uint32_t agent))
{
    clear_barrels();
    start_barrels(count);
    barrels.at[where] = action;
}

TEST(a_chain_of_posts_reaches_every_agent_without_nesting_or_allocating)
{
    clear_barrels();
    barrels.options.nesting_limit = 1;
    start_barrels(100000);
    barrels.at[ENTER] = post_to_the_next;
    const size_t allocations = barrels.allocator.calls;
    ck_assert_int_eq(post(0, BLAST), SLING_OK);
    ck_assert_uint_eq(burst_count(), 100000);
    ck_assert_uint_eq(barrels.allocator.calls, allocations);
    finish_barrels();
}

static void post_to_children(uint32_t agent)
{
    for (uint32_t child = 2 * agent + 1; child <= 2 * agent + 2 && child < 15; child++) {
        const unsigned char payload = (unsigned char)child;
        ck_assert_int_eq(sling_crowd_post(barrels.crowd, child, NOTE, &payload, 1), SLING_QUEUED);
    }
}

TEST(posts_arrive_in_order_with_copies_of_their_payloads)
{
    begin(15, NOTED, post_to_children);
    ck_assert_int_eq(post(0, NOTE), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 15);
    for (uint32_t i = 0; i < 15; i++) {
        ck_assert_uint_eq(barrels.notes[i].agent, i);
        ck_assert_uint_eq(barrels.notes[i].payload[0], i);
    }
    finish_barrels();
}

static void post_wrongly(uint32_t agent)
{
    static const char large[65];
    ck_assert_int_eq(post(2, NOTE), SLING_ERROR_AGENT);
    ck_assert_int_eq(post(agent, 0), SLING_ERROR_NO_EVENT);
    ck_assert_int_eq(sling_crowd_post(NULL, 1, NOTE, NULL, 0), SLING_ERROR_ARGUMENT);
    ck_assert_int_lt(sling_crowd_post(barrels.crowd, 1, NOTE, NULL, 1), 0);
    ck_assert_int_eq(sling_crowd_post(barrels.crowd, 1, NOTE, large, 65), SLING_ERROR_PAYLOAD);
    ck_assert_int_eq(sling_crowd_post(barrels.crowd, 1, NOTE, large, 64), SLING_QUEUED);
}

TEST(a_bad_post_is_refused)
{
    begin(2, ENTER, post_wrongly);
    ck_assert_int_eq(blast(0), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 1);
    finish_barrels();
}

static void post_four(uint32_t agent)
{
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(post(agent + 1, NOTE), i < 3 ? SLING_QUEUED : SLING_ERROR_QUEUE_FULL);
}

TEST(a_full_post_queue_is_reported_and_keeps_the_earlier_posts)
{
    clear_barrels();
    barrels.options.post_queue_bytes = 3 * 16;
    start_barrels(2);
    barrels.at[ENTER] = post_four;
    ck_assert_int_eq(blast(0), SLING_ERROR_QUEUE_FULL);
    ck_assert_uint_eq(barrels.note_count, 3);
    finish_barrels();
}

static void answer(uint32_t agent)
{
    post(1 - agent, NOTE);
}

TEST(endless_posts_end_with_an_error_and_leave_nothing_waiting)
{
    begin(2, NOTED, answer);
    ck_assert_int_eq(post(0, NOTE), SLING_ERROR_CHAIN);
    ck_assert_uint_eq(barrels.note_count, 1 + 2 + 10000);
    barrels.note_count = 0;
    ck_assert_int_eq(blast(0), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 0);
    finish_barrels();
}

static void post_then_stop(uint32_t agent)
{
    post(agent + 1, NOTE);
    post(agent + 2, NOTE);
    sling_crowd_stop(barrels.crowd, agent + 1);
}

TEST(a_post_to_an_agent_that_has_stopped_is_dropped)
{
    begin(3, ENTER, post_then_stop);
    ck_assert_int_eq(blast(0), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 1);
    ck_assert_uint_eq(barrels.notes[0].agent, 2);
    finish_barrels();
}

static uint32_t restarts;

static void restart_the_second(uint32_t agent)
{
    for (uint32_t i = 0; agent == 0 && i < restarts; i++) {
        sling_crowd_stop(barrels.crowd, 1);
        sling_crowd_start(barrels.crowd, 1);
    }
}

static void post_around_restarts(uint32_t agent)
{
    sling_crowd_post(barrels.crowd, 1, NOTE, "old", 4);
    restart_the_second(agent);
    sling_crowd_post(barrels.crowd, 1, NOTE, "new", 4);
}

LOOP_TEST(a_post_never_reaches_the_next_character_of_its_agent, 2)
{
    restarts = _i ? 256 : 1;
    begin(2, ENTER, post_around_restarts);
    ck_assert_int_eq(blast(0), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 1);
    ck_assert_str_eq((const char *)barrels.notes[0].payload, "new");
    finish_barrels();
}

static void send_to_both(uint32_t agent)
{
    sling_crowd_send(barrels.crowd, agent, NOTE);
    sling_crowd_send(barrels.crowd, agent + 1, NOTE);
}

TEST(a_batch_callbacks_request_never_reaches_the_next_character_of_its_agent)
{
    restarts = 1;
    begin(2, BATCH, send_to_both);
    barrels.at[NOTED] = restart_the_second;
    ck_assert_int_eq(sling_crowd_update(barrels.crowd, 1, 0.0F), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 1);
    finish_barrels();
}

static void answer_twice(uint32_t agent)
{
    answer(agent);
    answer(agent);
}

TEST(posts_that_multiply_for_ever_end_with_an_error)
{
    begin(2, NOTED, answer_twice);
    ck_assert_int_eq(post(0, NOTE), SLING_ERROR_QUEUE_FULL);
    finish_barrels();
}

static void post_twice(uint32_t agent)
{
    if (agent > 0)
        return;
    ck_assert_int_eq(post(1, NOTE), SLING_QUEUED);
    ck_assert_int_eq(post(2, NOTE), SLING_QUEUED);
    ck_assert_uint_eq(barrels.note_count, 0);
}

static sling_status move_to_another_chart(void)
{
    const sling_state_def state = {.id = BURST + 1};
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    sling_builder *b = sling_builder_new(NULL);
    sling_add_states(b, &state, 1, sizeof state);
    sling_chart *chart = sling_build(b);
    sling_crowd *to = sling_crowd_new(chart, 3, NULL, 0);
    const sling_status status = sling_crowd_move(to, barrels.crowd, &mapping);
    sling_crowd_free(to);
    sling_chart_free(chart);
    sling_builder_free(b);
    return status;
}

static const place senders[] = {ENTER, EXIT, UPDATE, TIMER, BATCH};

static sling_status cause(place where)
{
    if (where == UPDATE || where == BATCH)
        return sling_crowd_update(barrels.crowd, where == BATCH, 0.0F);
    if (where == EXIT)
        return sling_crowd_stop(barrels.crowd, 0);
    return where == TIMER ? sling_crowd_advance(barrels.crowd, FUSE_TICKS) : blast(0);
}

LOOP_TEST(a_post_from_any_callback_arrives_before_the_call_returns, COUNT(senders))
{
    begin(3, senders[_i], post_twice);
    ck_assert_int_eq(cause(senders[_i]), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 2);
    finish_barrels();
}

static void free_everything(uint32_t agent)
{
    (void)agent;
    free_barrels();
}

LOOP_TEST(a_posted_event_may_free_the_crowd_and_its_chart, COUNT(senders))
{
    begin(3, senders[_i], post_twice);
    barrels.at[NOTED] = free_everything;
    ck_assert_int_eq(cause(senders[_i]), SLING_GONE);
    ck_assert_uint_eq(barrels.note_count, 1);
    finish_barrels();
}

static void post_then_free(uint32_t agent)
{
    post_twice(agent);
    free_barrels();
}

LOOP_TEST(posts_are_dropped_with_their_crowd, COUNT(senders))
{
    begin(3, senders[_i], post_then_free);
    ck_assert_int_eq(cause(senders[_i]), SLING_GONE);
    ck_assert_uint_eq(barrels.note_count, 0);
    finish_barrels();
}

static sling_status posted;

static void try_to_post(uint32_t agent)
{
    if (agent == 0)
        posted = post(1, BLAST);
}

TEST(a_guard_may_not_post)
{
    begin(2, GUARD, try_to_post);
    sling_crowd_send(barrels.crowd, 0, ASK);
    ck_assert_int_eq(posted, SLING_ERROR_READ_ONLY);
    ck_assert_uint_eq(burst_count(), 0);
    finish_barrels();
}

TEST(a_range_update_may_not_post)
{
    begin(2, UPDATE, try_to_post);
    ck_assert_int_eq(sling_crowd_update_range(barrels.crowd, 0, 2, 0, 0.0F), SLING_OK);
    ck_assert_int_eq(posted, SLING_ERROR_BUSY);
    ck_assert_uint_eq(burst_count(), 0);
    finish_barrels();
}

TEST(an_exit_during_a_move_may_post)
{
    begin(3, EXIT, post_twice);
    ck_assert_int_ge(move_to_another_chart(), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 2);
    finish_barrels();
}

static uint32_t exits[3];

static void count_and_post_to_the_second(uint32_t agent)
{
    if (exits[agent]++ == 0 && agent == 0)
        post(1, NOTE);
}

static void blast_the_first(uint32_t agent)
{
    (void)agent;
    post(0, BLAST);
}

TEST(a_post_to_an_agent_that_is_being_moved_does_not_exit_its_states_again)
{
    memset(exits, 0, sizeof exits);
    clear_barrels();
    barrels.options.nesting_limit = 1;
    start_barrels(3);
    barrels.at[EXIT] = count_and_post_to_the_second;
    barrels.at[NOTED] = blast_the_first;
    ck_assert_int_ge(move_to_another_chart(), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 1);
    ck_assert_uint_eq(exits[0], 1);
    finish_barrels();
}

TEST(a_post_to_the_agent_that_a_move_fills_arrives_after_the_move)
{
    const sling_state_def states[] = {
        {.id = WHOLE, .exit = on_exit_whole}, {.id = BURST + 1, .parent = WHOLE}, {.id = BURST}};
    const sling_transition_def rows[] = {{.on = NOTE, .action = on_note}};
    const sling_rename renames[] = {{.old_id = BURST + 1, .new_id = BURST}};
    const sling_mapping mapping = {
        .size = sizeof mapping, .renames = SLING_ROWS(renames), .flags = SLING_MAP_CALLBACKS};
    sling_stand_in to;
    sling_stand_in from;
    sling_builder *b = sling_builder_new(NULL);
    sling_add_states(b, SLING_ROWS(states));
    sling_add_transitions(b, SLING_ROWS(rows));
    clear_barrels();
    barrels.chart = sling_build(b);
    sling_builder_free(b);
    barrels.crowd = sling_crowd_new(barrels.chart, 3, NULL, 0);
    sling_crowd_start(barrels.crowd, 0);
    barrels.at[EXIT] = post_twice;
    ck_assert_int_ge(sling_move(sling_crowd_machine(barrels.crowd, 1, &to),
                                sling_crowd_machine(barrels.crowd, 0, &from), &mapping),
                     SLING_OK);
    ck_assert_uint_eq(barrels.note_count, 1);
    finish_barrels();
}
