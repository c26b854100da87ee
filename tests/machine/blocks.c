/* A machine is one flat block: making, moving, copying and freeing it. */
#include "support/fixture.h"

#include <stdlib.h>

static void *new_block(void)
{
    const size_t size = sling_machine_size(fixture.chart);
    void *block = malloc(size);
    ck_assert_ptr_nonnull(block);
    return memset(block, 0xA5, size);
}

static sling_machine *machine_in_own_block(void *user)
{
    void *block = new_block();
    ck_assert_ptr_eq(
        sling_machine_init(block, sling_machine_size(fixture.chart), fixture.chart, user), block);
    return block;
}

TEST(a_machine_on_the_hero_chart_takes_at_most_80_bytes_without_a_store)
{
    fixture.options.flags = SLING_NO_STORE;
    hero_chart();
    build();
    ck_assert_uint_le(sling_machine_size(fixture.chart), 80);
}

TEST(a_machines_size_is_a_multiple_of_eight)
{
    busy_chart();
    for (fixture.options.payload_size = 1; fixture.options.payload_size < 10;) {
        sling_builder_free(fixture.builder);
        fixture.builder = NULL;
        build();
        ck_assert_uint_eq(sling_machine_size(fixture.chart) % 8, 0);
        fixture.options.payload_size++;
    }
}

TEST(init_refuses_a_block_that_is_small_or_misaligned)
{
    uint64_t block[40];
    hero_chart();
    build();
    const size_t size = sling_machine_size(fixture.chart);
    ck_assert_ptr_null(sling_machine_init(block, size - 1, fixture.chart, NULL));
    ck_assert_ptr_null(sling_machine_init((char *)block + 4, size, fixture.chart, NULL));
    ck_assert_ptr_null(sling_machine_init(NULL, size, fixture.chart, NULL));
    ck_assert_ptr_null(sling_machine_init(block, size, NULL, NULL));
    ck_assert_ptr_eq(sling_machine_init(block, sizeof block, fixture.chart, NULL), block);
}

MACHINE_TEST(a_machine_runs_in_the_callers_block_without_allocating)
{
    busy_chart();
    build();
    const size_t calls = fixture.allocator.calls;
    hero = machine_in_own_block(player);
    ck_assert_ptr_eq(sling_user(hero), player);
    ck_assert_ptr_eq(sling_machine_chart(hero), fixture.chart);
    expect(sling_start(hero), "+Body +Legs +Stand +Arms +Rest");
    make_busy();
    expect(advance(35), BUSY_LOG);
    expect(sling_machine_free(hero), "");
    ck_assert_uint_eq(fixture.allocator.calls, calls);
    free(hero);
}

MACHINE_TEST(a_machine_may_move_between_calls)
{
    busy_chart();
    start();
    make_busy();
    const size_t size = sling_machine_size(fixture.chart);
    hero = memcpy(new_block(), hero, size);
    for (int ticks = 0; ticks < 35; ticks++) {
        sling_machine *old = hero;
        hero = memcpy(new_block(), old, size);
        free(memset(old, 0xDD, size));
        ck_assert_int_eq(advance(1), SLING_OK);
    }
    expect(advance(0), BUSY_LOG);
    free(hero);
}

MACHINE_TEST(a_memcpy_is_a_whole_machine_that_does_not_own_the_original)
{
    busy_chart();
    start();
    make_busy();
    const size_t blocks = fixture.allocator.live_blocks;
    sling_machine *copy = memcpy(new_block(), hero, sling_machine_size(fixture.chart));
    expect(sling_advance(copy, 35), BUSY_LOG);
    expect(sling_machine_free(copy), "");
    ck_assert_uint_eq(fixture.allocator.live_blocks, blocks);
    expect(advance(35), BUSY_LOG);
    free(copy);
}

MACHINE_TEST(a_machine_rolled_back_with_memcpy_still_frees_its_block)
{
    busy_chart();
    start();
    make_busy();
    void *checkpoint = memcpy(new_block(), hero, sling_machine_size(fixture.chart));
    expect(advance(35), BUSY_LOG);
    memcpy(hero, checkpoint, sling_machine_size(fixture.chart));
    expect(advance(35), BUSY_LOG);
    free(checkpoint);
}

RULE(copy_keeps_the_user_and_runs_no_callbacks)
{
    test_user *twin = &fixture.users[0];
    busy_chart();
    start();
    make_busy();
    sling_machine *copy = sling_machine_new(fixture.chart, twin);
    expect(sling_machine_copy(copy, hero), "");
    expect(advance(35), BUSY_LOG);
    expect(sling_machine_copy(hero, copy), "");
    expect(sling_machine_copy(hero, hero), "");
    ck_assert_uint_eq(sling_time_in(hero, STEP), 5);
    ck_assert_uint_eq(sling_previous(hero), MENU);
    expect(advance(35), BUSY_LOG);
    ck_assert_str_eq(take_log(twin, sling_advance(copy, 35)), BUSY_LOG);
    sling_machine_free(copy);
}

RULE(copying_a_stopped_machine_stops_the_copy)
{
    busy_chart();
    start();
    make_busy();
    sling_machine *stopped = sling_machine_new(fixture.chart, NULL);
    expect(sling_machine_copy(hero, stopped), "");
    expect(sling_send(hero, HIT), "ERROR_STOPPED");
    ck_assert_uint_eq(sling_next_deadline(hero), SLING_NEVER);
    sling_machine_free(stopped);
}

RULE(copy_needs_the_same_chart)
{
    hero_chart();
    start();
    sling_chart *other = sling_build(builder());
    sling_machine *other_machine = sling_machine_new(other, NULL);
    expect(sling_machine_copy(hero, other_machine), "ERROR_MISMATCH");
    ck_assert_uint_eq(sling_current(hero), IDLE);
    sling_machine_free(other_machine);
    sling_chart_free(other);
}

MACHINE_TEST(callbacks_follow_a_character_that_has_moved)
{
    test_user *moved = &fixture.users[0];
    hero_chart();
    start();
    expect(sling_set_user(hero, moved), "");
    expect(sling_send(hero, MOVE), "");
    ck_assert_str_eq(moved->call_log, "-Idle +Walk");
    ck_assert_ptr_eq(moved->last_call.machine, hero);
}

static int in_own_block;

/* Takes away the block and the chart too, so that any later use of them shows. */
static sling_status destroy_everything(sling_machine *m)
{
    const size_t size = sling_machine_size(fixture.chart);
    const sling_status status = sling_machine_free(m);
    if (in_own_block)
        memset(m, 0xDD, size);
    else
        fixture.machine = NULL;
    if (in_own_block)
        sling_machine_free(fixture.machine);
    sling_chart_free(fixture.chart);
    fixture.machine = NULL;
    fixture.chart = NULL;
    return status;
}

static sling_status send_go(sling_machine *m)
{
    return sling_send(m, GO);
}

static sling_status send_noise(sling_machine *m)
{
    return sling_send(m, NOISE);
}

static sling_status change_to_dead(sling_machine *m)
{
    return sling_change(m, DEAD, 0);
}

static sling_status run_a_frame(sling_machine *m)
{
    return sling_tick(m, 1);
}

static sling_status run_phase_one(sling_machine *m)
{
    return sling_update(m, 1, 0);
}

static const struct {
    sling_status (*call)(sling_machine *m);
    const char *last_word;
    const char *call_log;
} last_calls[] = {{sling_start, "+Grounded", "+Alive +Grounded (OK) GONE"},
                  {send_go, "-Idle", "-Idle (OK) GONE"},
                  {send_go, "act", "-Idle -Grounded act (OK) GONE"},
                  {send_go, "+Air", "-Idle -Grounded act +Air (OK) GONE"},
                  {send_go, "+Jump", "-Idle -Grounded act +Air +Jump (OK) GONE"},
                  {send_go, "Air:initial", "-Idle -Grounded act +Air Air:initial (OK) GONE"},
                  {send_noise, "@Idle", "@Idle (OK) GONE"},
                  {change_to_dead, "-Grounded", "-Idle -Grounded (OK) GONE"},
                  {sling_stop, "-Idle", "-Idle (OK) GONE"},
                  {sling_stop, "-Alive", "-Idle -Grounded -Alive (OK) GONE"},
                  {run_a_frame, "~Grounded", "~Alive ~Grounded (OK) GONE"},
                  {run_a_frame, "timer", "timer (OK) GONE"},
                  {run_phase_one, "*Alive", "*Alive (OK) GONE"},
                  {run_phase_one, "always", "always (OK) GONE"}};

/* Each row gets only the features that it needs, so that the fast paths run too. */
static void describe_chart_for(const char *last_word)
{
    hero_states();
    ROW(IDLE, GO, AIR, DO("act"));
    state(ALIVE)->batch[1] = state(IDLE)->batch[1] = record_batch;
    if (strcmp(last_word, "Air:initial") == 0)
        state(AIR)->initial_action = record_initial;
    if (strcmp(last_word, "@Idle") == 0)
        state(IDLE)->on_event = state(ALIVE)->on_event = decline_event;
    if (strcmp(last_word, "timer") == 0)
        ROW(IDLE, 0, 0, DO("timer"), .after = 10);
    if (strcmp(last_word, "always") == 0)
        ROW(IDLE, 0, 0, IF("always"), .action = record_action);
}

LOOP_TEST_IN(a_machine_and_its_chart_may_be_freed_from_any_callback, MACHINE_MODES,
             2 * COUNT(last_calls))
{
    const int row = _i / 2;
    in_own_block = _i % 2;
    describe_chart_for(last_calls[row].last_word);
    build();
    const size_t size = sling_machine_size(fixture.chart);
    if (in_own_block)
        hero = machine_in_own_block(player);
    if (last_calls[row].call != sling_start)
        sling_start(hero);
    clear_logs();
    turn_on("always");
    when(last_calls[row].last_word, CALL(destroy_everything));
    expect(last_calls[row].call(hero), last_calls[row].call_log);
    if (in_own_block) {
        for (size_t i = 0; i < size; i++)
            ck_assert_uint_eq(((const unsigned char *)hero)[i], 0xDD);
        free(hero);
    }
}

MACHINE_TEST(freeing_discards_what_was_queued_and_outranks_errors)
{
    in_own_block = 0;
    fixture.options.queue_length = 1;
    hero_chart();
    start();
    when("ouch", SEND(MOVE));
    when("+Walk", SEND(HIT));
    when("+Walk", SEND(HIT));
    when("+Walk", CALL(destroy_everything));
    expect(sling_send(hero, HIT),
           "ouch (QUEUED) -Idle +Walk (QUEUED) (ERROR_QUEUE_FULL) (OK) GONE");
}

LOOP_TEST_IN(a_machine_may_be_freed_by_whatever_it_waited_for, MACHINE_MODES, 3)
{
    const char *const words[] = {"+Rest", "-Step", "ouch"};
    const char *const stories[] = {"-Aim +Rest (OK) GONE", "-Aim +Rest -Step'held' (OK) GONE",
                                   "-Aim +Rest -Step'held' +Stand'held' ouch'kept' (OK) GONE"};
    in_own_block = 0;
    busy_chart();
    start();
    make_busy();
    when(words[_i], CALL(destroy_everything));
    expect(advance(100), stories[_i]);
}

static sling_status start_over_in_the_same_block(sling_machine *m)
{
    sling_machine_free(m);
    sling_machine_init(m, sling_machine_size(fixture.chart), fixture.chart, player);
    return sling_start(m);
}

MACHINE_TEST(a_freed_block_may_hold_a_new_machine_at_once)
{
    hero_chart();
    build();
    hero = machine_in_own_block(player);
    expect(sling_start(hero), "+Alive +Grounded +Idle");
    when("+Air", CALL(start_over_in_the_same_block));
    expect(sling_send(hero, LEAP), "-Idle -Grounded +Air +Alive +Grounded +Idle (OK) GONE");
    expect(sling_send(hero, MOVE), "-Idle +Walk");
    free(hero);
}

MACHINE_TEST(a_copy_is_only_let_go_wherever_it_lies)
{
    uint64_t memory[40] = {0};
    hero_chart();
    start();
    const size_t blocks = fixture.allocator.live_blocks;
    for (size_t at = 1; at <= 2; at++)
        expect(sling_machine_free(memcpy(memory + at, hero, sling_machine_size(fixture.chart))),
               "");
    ck_assert_uint_eq(fixture.allocator.live_blocks, blocks);
}

static sling_status free_and_look(sling_machine *m)
{
    const sling_status status = sling_machine_free(m);
    ck_assert(!sling_is_in(m, 0) && !sling_current(m) && !sling_previous(m));
    return status;
}

MACHINE_TEST(a_callers_block_that_is_freed_in_mid_step_is_left_a_stopped_machine)
{
    hero_chart();
    build();
    hero = machine_in_own_block(player);
    expect(sling_start(hero), "+Alive +Grounded +Idle");
    when("+Air", CALL(free_and_look));
    expect(sling_send(hero, LEAP), "-Idle -Grounded +Air (OK) GONE");
    expect(sling_send(hero, LAND), "ERROR_STOPPED");
    free(hero);
}
