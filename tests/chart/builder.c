/* Adding rows, options, and the builder's error. */
#include "chart/refusal.h"

#include <stateling/loader.h>

TEST(rows_may_come_in_any_order)
{
    builder();
    hero_chart();
    sling_add_transitions(builder(), fixture.rows, fixture.row_count, sizeof fixture.rows[0]);
    for (size_t i = fixture.state_count; i-- > 0;)
        sling_add_states(builder(), &fixture.states[i], 1, sizeof fixture.states[i]);
    build();
    expect(sling_start(hero), "+Dead");
    expect(sling_send(hero, RESPAWN), "-Dead +Alive +Air +Fall");
}

TEST(rows_are_copied_with_their_names_and_lists)
{
    char name[] = "Torso";
    sling_state_id list[] = {AIM, 0};
    body_states();
    state(BODY)->name = name;
    state(BODY)->initial = STEP;
    state(BODY)->also_initial = list;
    ROW(MENU, GO, STAND, .also_to = list, .guard_name = name, .action_name = name);
    builder();
    memset(fixture.states, 0xDD, sizeof fixture.states);
    memset(fixture.rows, 0xDD, sizeof fixture.rows);
    name[0] = '#';
    list[0] = NOWHERE;
    build();
    sling_builder_free(fixture.builder);
    fixture.builder = NULL;

    sling_transition_def row;
    expect(sling_start(hero), "+Torso +Legs +Step +Arms +Aim");
    expect(sling_chart_transition(fixture.chart, 0, &row, sizeof row), "");
    ck_assert_str_eq(row.guard_name, "Torso");
    ck_assert_str_eq(row.action_name, "Torso");
    ck_assert(row.also_to[0] == AIM && row.also_to[1] == 0);
}

TEST(null_rows_and_impossible_sizes_are_refused)
{
    const sling_state_def row = {.id = A};
    sling_builder *b = builder();
    ck_assert_int_eq(sling_add_states(b, NULL, 0, sizeof row), SLING_OK);
    const sling_status results[] = {sling_add_states(b, NULL, 1, sizeof row),
                                    sling_add_states(b, &row, 1, 0),
                                    sling_add_states(b, &row, 1, sizeof row - 8),
                                    sling_add_states(b, &row, 1, sizeof row + 8),
                                    sling_replace_states(b, NULL, 1, sizeof row),
                                    sling_add_transitions(b, NULL, 1, sizeof(sling_transition_def)),
                                    sling_add_events(b, NULL, 1, sizeof(sling_event_def)),
                                    sling_add_part(b, NULL, &row, 1, sizeof row, NULL, 0, 0),
                                    sling_set_initial(b, NULL, 1),
                                    sling_set_initial(b, LIST(A), 2),
                                    sling_attach(b, NULL, NULL),
                                    sling_builder_options(b, NULL)};
    for (size_t i = 0; i < COUNT(results); i++)
        ck_assert_msg(results[i] == SLING_ERROR_ARGUMENT, "call %zu gave %d", i, results[i]);
    ck_assert_int_eq(sling_replace_states(b, NULL, 0, sizeof row), SLING_OK);
    ck_assert_int_eq(sling_add_states(b, &row, SIZE_MAX, sizeof row), SLING_ERROR_LIMIT);
    ck_assert_int_eq(sling_replace_states(b, &row, SIZE_MAX, sizeof row), SLING_ERROR_LIMIT);
    ck_assert_int_eq(sling_set_initial(b, LIST(A), SIZE_MAX), SLING_ERROR_LIMIT);
}

static void count_release(void *resource)
{
    ++*(int *)resource;
}

TEST(a_null_builder_is_accepted_and_gives_errors)
{
    int releases = 0;
    const sling_part part = {.size = sizeof part};
    const sling_status results[] = {sling_add_states(NULL, NULL, 0, sizeof(sling_state_def)),
                                    sling_add_transitions(NULL, NULL, 0, sizeof fixture.rows[0]),
                                    sling_add_events(NULL, NULL, 0, sizeof(sling_event_def)),
                                    sling_add_part(NULL, &part, NULL, 0, 0, NULL, 0, 0),
                                    sling_set_initial(NULL, NULL, 0),
                                    sling_replace_states(NULL, NULL, 0, sizeof(sling_state_def)),
                                    sling_remove_state(NULL, A),
                                    sling_attach(NULL, &releases, count_release),
                                    sling_builder_options(NULL, &fixture.options),
                                    sling_reserve(NULL, 1, 1),
                                    sling_builder_set_options(NULL, &fixture.options),
                                    sling_override_transitions(NULL, NULL, 0, 0),
                                    sling_builder_status(NULL)};
    for (size_t i = 0; i < COUNT(results); i++)
        ck_assert_msg(results[i] < 0, "call %zu gave %d", i, results[i]);
    ck_assert_int_eq(releases, 0);
    ck_assert_ptr_null(sling_build(NULL));
    ck_assert_ptr_null(sling_builder_from(NULL, NULL));
    ck_assert_ptr_nonnull(sling_builder_error(NULL));
    sling_builder_clear_error(NULL);
    sling_builder_free(NULL);
}

TEST(the_first_refused_call_sticks_until_it_is_cleared)
{
    hero_states();
    ck_assert_ptr_null(sling_builder_error(builder()));
    ck_assert_int_eq(sling_remove_state(builder(), 4711), SLING_ERROR_UNKNOWN_STATE);
    ck_assert_int_eq(sling_add_states(builder(), NULL, 1, 0), SLING_ERROR_ARGUMENT);
    expect_refusal("4711");
    expect_refusal("4711");
    ck_assert_int_eq(sling_builder_status(builder()), SLING_ERROR_UNKNOWN_STATE);
    sling_builder_clear_error(builder());
    ck_assert_int_eq(sling_builder_status(builder()), SLING_OK);
    start();
    ck_assert_uint_eq(sling_current(hero), IDLE);
}

TEST(what_a_build_found_stays_until_the_next_build)
{
    const sling_state_def missing = {.id = 4711};
    STATE(A, 4711);
    expect_refusal("4711");
    ck_assert_int_eq(sling_add_states(builder(), &missing, 1, sizeof missing), SLING_OK);
    ck_assert_ptr_nonnull(sling_builder_error(builder()));
    build();
    ck_assert_ptr_null(sling_builder_error(builder()));
    ck_assert_int_eq(sling_builder_status(builder()), SLING_OK);
}

TEST(a_refused_call_replaces_what_a_build_found)
{
    const sling_state_def missing = {.id = 4711};
    STATE(A, 4711);
    expect_refusal("4711");
    ck_assert_int_eq(sling_remove_state(builder(), 815), SLING_ERROR_UNKNOWN_STATE);
    ck_assert_int_eq(sling_add_states(builder(), &missing, 1, sizeof missing), SLING_OK);
    expect_refusal("#815");
    ck_assert_int_eq(sling_builder_status(builder()), SLING_ERROR_UNKNOWN_STATE);
}

TEST(a_machine_starts_where_the_builder_says)
{
    hero_states();
    body_states();
    sling_set_initial(builder(), LIST(AIM, STEP), 2);
    build();
    expect(sling_start(hero), "+Body +Legs +Step +Arms +Aim");
    sling_set_initial(builder(), NULL, 0);
    build();
    expect(sling_start(hero), "+Alive +Grounded +Idle");
}

TEST(null_options_mean_the_defaults)
{
    const sling_state_def row = {.id = A};
    sling_options options = {.size = sizeof options};
    fixture.builder = sling_builder_new(NULL);
    sling_add_states(builder(), &row, 1, sizeof row);
    start();
    expect(sling_builder_options(builder(), &options), "");
    ck_assert_uint_eq(options.ticks_per_second, 1000);
    ck_assert_uint_eq(options.queue_length, 64);
    ck_assert_uint_eq(options.payload_size, 64);
    ck_assert_uint_eq(options.chain_limit, 10000);
    ck_assert_uint_eq(options.store_length, 0);
    ck_assert_uint_eq(options.batch_queue_bytes, 65536);
    ck_assert(options.trace == NULL);
}

static sling_options options_in_force(void)
{
    sling_options options = {.size = sizeof options};
    build();
    ck_assert_int_eq(sling_chart_options(fixture.chart, &options), SLING_OK);
    return options;
}

TEST(a_deferring_row_brings_a_store_of_eight)
{
    sling_options options = {.size = sizeof options};
    busy_chart();
    ck_assert_uint_eq(options_in_force().store_length, 8);
    expect(sling_builder_options(builder(), &options), "");
    ck_assert_uint_eq(options.store_length, 0);
}

LOOP_TEST(reserve_never_lowers_the_default_store, 12)
{
    busy_chart();
    const uint32_t by_default = options_in_force().store_length;
    ck_assert_int_eq(sling_reserve(builder(), 0, (uint32_t)_i), SLING_OK);
    ck_assert_uint_ge(options_in_force().store_length, by_default);
    ck_assert_uint_ge(options_in_force().store_length, _i);
}

TEST(reserve_never_lowers_the_length_that_store_bytes_gives)
{
    fixture.options.store_bytes = 200 * 24;
    hero_states();
    ck_assert_int_eq(sling_reserve(builder(), 0, 2), SLING_OK);
    ck_assert_uint_eq(options_in_force().store_length, 200);
    ck_assert_int_eq(sling_reserve(builder(), 0, 201), SLING_OK);
    ck_assert_uint_ge(options_in_force().store_length, 201);
}

TEST(new_options_replace_all_but_the_allocator)
{
    sling_options options = {.size = sizeof options, .queue_length = 5, .flags = SLING_POLL_ONCE};
    fixture.options.ticks_per_second = 60;
    fixture.options.flags = SLING_TIME_SCALES;
    hero_states();
    ck_assert_int_eq(sling_builder_set_options(builder(), &options), SLING_OK);
    options.flags = 1U << 9;
    ck_assert_int_eq(sling_builder_set_options(builder(), &options), SLING_ERROR_ARGUMENT);
    expect_refusal("unknown flag");
    sling_builder_clear_error(builder());
    options = options_in_force();
    ck_assert(options.queue_length == 5 && options.ticks_per_second == 1000);
    ck_assert_uint_eq(options.flags, SLING_POLL_ONCE);
    ck_assert_ptr_eq(options.allocator_context, &fixture.allocator);
}

TEST(reserve_only_raises)
{
    fixture.options.store_length = 5;
    hero_states();
    ck_assert_int_eq(sling_reserve(builder(), 100, 2), SLING_OK);
    ck_assert_uint_eq(options_in_force().store_length, 5);
    ck_assert_int_eq(sling_reserve(builder(), 2, 9), SLING_OK);
    ck_assert_int_lt(sling_reserve(builder(), SLING_MAX_QUEUE_LENGTH + 1, 10), 0);
    ck_assert_int_lt(sling_reserve(builder(), 200, SLING_MAX_STORE_LENGTH + 1), 0);
    sling_builder_clear_error(builder());
    ck_assert_uint_eq(options_in_force().queue_length, 100);
    ck_assert_uint_eq(options_in_force().store_length, 9);
}

LOOP_TEST(bad_options_stay_bad, 3)
{
    const char *const fields[] = {"size", "allocate", "release"};
    if (_i == 0)
        fixture.options.size = 0;
    else if (_i == 1)
        fixture.options.allocate = NULL;
    else
        fixture.options.release = NULL;
    hero_states();
    expect_refusal(fields[_i]);
    sling_builder_clear_error(builder());
    expect_refusal(fields[_i]);
}

TEST(a_resource_is_released_with_the_last_builder_or_chart_that_has_it)
{
    int first = 0;
    int second = 0;
    hero_states();
    ck_assert_int_eq(sling_attach(builder(), &first, count_release), SLING_OK);
    sling_chart *chart = sling_build(builder());
    sling_builder *editor = sling_builder_from(chart, NULL);
    ck_assert_int_eq(sling_attach(editor, &second, count_release), SLING_OK);
    sling_chart *edited = sling_build(editor);
    sling_builder_free(editor);
    sling_builder_free(fixture.builder);
    fixture.builder = NULL;
    ck_assert(first == 0 && second == 0);
    sling_chart_free(edited);
    ck_assert(first == 0 && second == 1);
    sling_chart_free(chart);
    ck_assert(first == 1 && second == 1);
}

LOOP_TEST(options_from_other_headers_are_refused, 2)
{
    fixture.options.size = _i ? sizeof fixture.options + 8 : sizeof fixture.options - 8;
    expect_refusal("options: set size to sizeof(sling_options)");
}
