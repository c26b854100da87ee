/* Quiet frames, followed as a binding would. The C# tests do the same on random charts. */
#include "variables/variables.h"

#include <stateling/loader.h>

static sling_quiet_layout layout;
static sling_quiet_item items[64];
static size_t item_count;
static uint64_t room[2048];

static char *place(uint32_t offset)
{
    return (char *)hero + offset;
}

static uint32_t leaf_of(uint32_t region)
{
    uint16_t leaf;
    memcpy(&leaf, place(layout.leaves) + region * sizeof leaf, sizeof leaf);
    return leaf;
}

static void start_and_plan(void)
{
    start();
    item_count = sling_quiet_plan(fixture.chart, &layout, items, COUNT(items));
    ck_assert_uint_eq(sling_quiet_plan(fixture.chart, &layout, NULL, 0), item_count);
    ck_assert_uint_le(item_count, COUNT(items));
    ck_assert_uint_le(layout.room_size, sizeof room);
}

/* The first region's item of this kind, after skipping some. */
static const sling_quiet_item *item_of(uint32_t kind, int skipped)
{
    for (size_t i = 0; i < item_count; i++)
        if (items[i].kind == kind &&
            (kind == SLING_QUIET_VARIABLE || items[i].leaf == leaf_of(0)) && skipped-- == 0)
            return &items[i];
    return NULL;
}

static int word_passes(const sling_quiet_item *item)
{
    uint64_t bits;
    memcpy(&bits, place(item->offset), sizeof bits);
    return bits - item->low <= item->span;
}

static sling_status check_after(const sling_quiet_item *passed)
{
    return sling_quiet_run(hero, SLING_QUIET_CHECK, passed, 0, 0, NULL);
}

static void open_callback(const sling_quiet_item *item)
{
    ck_assert_int_eq(sling_quiet_run(hero, SLING_QUIET_OPEN, item, 0, 0, room), SLING_OK);
}

static sling_status close_callback(const sling_quiet_item *item)
{
    return sling_quiet_run(hero, SLING_QUIET_CLOSE, item, 0.5F, 0, room);
}

TEST(time_can_be_added_in_place_until_the_deadline)
{
    uint64_t now;
    uint64_t deadline;
    hero_states();
    ROW(IDLE, 0, WALK, .after = 30);
    start_and_plan();
    memcpy(&now, place(layout.now), sizeof now);
    memcpy(&deadline, place(layout.deadline), sizeof deadline);
    ck_assert_uint_eq(deadline - now, 30);
    now += 29;
    memcpy(place(layout.now), &now, sizeof now);
    expect(advance(1), "-Idle +Walk");
}

TEST(guards_are_listed_in_order_and_one_that_passed_is_not_asked_again)
{
    hero_states();
    ROW(GROUNDED, 0, FALL, ASK("ledge"));
    ROW(IDLE, 0, WALK, ASK("moving"));
    start_and_plan();
    const sling_quiet_item *second = item_of(SLING_QUIET_GUARD, 1);
    ck_assert_str_eq(item_of(SLING_QUIET_GUARD, 0)->call.data, "moving");
    ck_assert(second->guard == recorded_guard && second->call.target == FALL);
    expect(check_after(NULL), "moving? ledge?");
    expect(check_after(second), "-Idle -Grounded +Air +Fall QUEUED");
}

TEST(the_check_after_a_row_is_left_to_the_binding_and_its_chain_counts_that_row)
{
    fixture.options.chain_limit = 1000;
    hero_states();
    ROW(IDLE, 0, WALK, IF("on"));
    ROW(WALK, 0, IDLE, IF("on"));
    start_and_plan();
    turn_on("on");
    ck_assert_int_eq(check_after(item_of(SLING_QUIET_GUARD, 0)), SLING_QUEUED);
    ck_assert_uint_eq(sling_current(hero), WALK);
    ck_assert_int_eq(
        sling_quiet_run(hero, SLING_QUIET_RECHECK, item_of(SLING_QUIET_GUARD, 0), 0, 0, NULL),
        SLING_ERROR_CHAIN);
    ck_assert_uint_eq(sling_current(hero), IDLE); /* after an even number of steps */
}

TEST(a_row_whose_callbacks_ask_for_more_is_settled_by_the_engine)
{
    hero_states();
    ROW(IDLE, 0, WALK, IF("moving"));
    start_and_plan();
    when("+Walk", CALL(sling_stop));
    ck_assert_int_eq(check_after(item_of(SLING_QUIET_GUARD, 0)), SLING_OK);
    ck_assert_uint_eq(sling_current(hero), 0);
}

TEST(an_update_that_asked_only_for_a_change_takes_one_call)
{
    hero_states();
    start_and_plan();
    expect(sling_quiet_run(hero, SLING_QUIET_CHANGE, item_of(SLING_QUIET_UPDATE, 0), 0, WALK, NULL),
           "-Idle +Walk ~Grounded");
}

TEST(a_guard_that_is_open_can_only_read)
{
    hero_states();
    ROW(IDLE, 0, WALK, IF("moving"));
    start_and_plan();
    open_callback(item_of(SLING_QUIET_GUARD, 0));
    ck_assert_int_eq(sling_send(hero, MOVE), SLING_ERROR_READ_ONLY);
    expect(close_callback(item_of(SLING_QUIET_GUARD, 0)), "");
    expect(sling_change(hero, RUN, 0), "-Idle +Run");
}

LOOP_TEST(closing_an_update_runs_what_it_asked_for_and_the_rest_of_the_phase, 2)
{
    fixture.options.flags = _i ? SLING_POLL_ONCE : 0;
    hero_states();
    ROW(WALK, 0, RUN, IF("fast"));
    start_and_plan();
    turn_on("fast");
    const sling_quiet_item *alive = item_of(SLING_QUIET_UPDATE, 0);
    ck_assert(alive->update == record_update && alive->call.state == ALIVE);
    open_callback(alive);
    ck_assert_int_eq(sling_change(hero, WALK, 0), SLING_QUEUED);
    expect(close_callback(alive),
           _i ? "-Idle +Walk ~Grounded" : "-Idle +Walk -Walk +Run ~Grounded");
}

LOOP_TEST(a_machine_may_be_freed_in_an_open_update_or_in_the_rest_of_the_phase, 2)
{
    hero_states();
    start_and_plan();
    const sling_quiet_item *alive = item_of(SLING_QUIET_UPDATE, 0);
    open_callback(alive);
    if (_i)
        when("~Grounded", CALL(sling_machine_free));
    else
        sling_machine_free(hero);
    ck_assert_int_eq(close_callback(alive), SLING_GONE);
    fixture.machine = NULL;
}

TEST(a_condition_is_a_range_of_a_variable_that_can_be_written_in_place)
{
    const double speed = 2;
    hero_states();
    ROW(IDLE, 0, WALK, .when = "speed > 1");
    VARIABLE("speed", .type = SLING_FLOAT);
    VARIABLE("LIMIT", .flags = SLING_CONSTANT);
    start_and_plan();
    const sling_quiet_item *test = item_of(SLING_QUIET_WORD, 0);
    ck_assert(!word_passes(test) && !item_of(SLING_QUIET_WORD, 1) &&
              !item_of(SLING_QUIET_VARIABLE, 1));
    memcpy(place(item_of(SLING_QUIET_VARIABLE, 0)->offset), &speed, sizeof speed);
    ck_assert(word_passes(test));
    expect(check_after(test), "-Idle +Walk QUEUED");
}

TEST(an_untyped_variable_passes_when_it_holds_no_number)
{
    hero_states();
    ROW(IDLE, 0, WALK, .when = "speed > 0.5");
    VARIABLE("speed", .initial = "0");
    start_and_plan();
    ck_assert(!word_passes(item_of(SLING_QUIET_WORD, 1)));
    const uint64_t truth = layout.false_bits + 1;
    memcpy(place(item_of(SLING_QUIET_VARIABLE, 0)->offset), &truth, sizeof truth);
    expect_value("speed", "true");
    ck_assert(word_passes(item_of(SLING_QUIET_WORD, 1)));
}

TEST(a_field_has_its_size_and_a_sum_or_a_window_is_left_to_the_engine)
{
    hero_states();
    ROW(IDLE, 0, WALK, .when = "shows > 1");
    ROW(IDLE, 0, RUN, .when = "shows + shows == 3");
    ROW(IDLE, 0, FALL, IF("ledge"), .until = 10);
    VARIABLE("shows", .type = SLING_INT32, .flags = SLING_FIELD,
             .offset = offsetof(test_user, shows_time));
    start_and_plan();
    ck_assert_uint_eq(item_of(SLING_QUIET_FIELD, 0)->offset, offsetof(test_user, shows_time));
    ck_assert_uint_eq(item_of(SLING_QUIET_FIELD, 0)->size, 4);
    ck_assert(item_of(SLING_QUIET_ENGINE, 1) && !item_of(SLING_QUIET_GUARD, 0));
}

TEST_IN(a_chart_with_time_scales_or_a_trace_has_no_quiet_frames, MACHINE_MODES)
{
    fixture.options.flags = fixture.mode == MODE_MACHINE ? SLING_TIME_SCALES : 0;
    hero_states();
    start_and_plan();
    ck_assert_uint_eq(item_count + layout.leaf_count, 0);
}
