/* Reading a compiled chart, and the library's own texts. */
#include "support/fixture.h"

static void build_with_named_events(void)
{
    static const sling_event_def events[] = {
        {.id = PONG, .name = "hit.fire"}, {.id = HIT, .name = "hit"}, {.id = PING, .family = GO}};
    hero_states();
    STATE(4711, 0);
    ROW(IDLE, MOVE, WALK);
    state(AIR)->done = DONE;
    STATE(END, AIR, .kind = SLING_FINAL);
    sling_add_events(builder(), SLING_ROWS(events));
    build();
}

TEST(names_are_looked_up_both_ways)
{
    build_with_named_events();
    for (sling_state_id id = ALIVE; id <= DEAD; id++) {
        ck_assert_str_eq(sling_state_name(fixture.chart, id), sample_state_name(id));
        ck_assert_uint_eq(sling_find_state(fixture.chart, sample_state_name(id)), id);
    }
    ck_assert_str_eq(sling_event_name(fixture.chart, PONG), "hit.fire");
    ck_assert_uint_eq(sling_find_event(fixture.chart, "hit.fire"), PONG);
}

TEST(what_is_unnamed_or_unknown_is_not_found)
{
    build_with_named_events();
    ck_assert_ptr_null(sling_state_name(fixture.chart, 4711));
    ck_assert_ptr_null(sling_state_name(fixture.chart, NOWHERE));
    ck_assert_ptr_null(sling_state_name(fixture.chart, 0));
    ck_assert_ptr_null(sling_event_name(fixture.chart, MOVE));
    ck_assert_ptr_null(sling_event_name(fixture.chart, NOISE));
    const char *const names[] = {"idle", "Idl", "Idler", "hi", "hit.acid", "", NULL};
    for (size_t i = 0; i < COUNT(names); i++) {
        ck_assert_uint_eq(sling_find_state(fixture.chart, names[i]), 0);
        ck_assert_uint_eq(sling_find_event(fixture.chart, names[i]), 0);
    }
}

TEST(match_falls_back_on_the_nearest_family)
{
    build_with_named_events();
    ck_assert_uint_eq(sling_match_event(fixture.chart, "hit"), HIT);
    ck_assert_uint_eq(sling_match_event(fixture.chart, "hit.acid"), HIT);
    ck_assert_uint_eq(sling_match_event(fixture.chart, "hit.firefly"), HIT);
    ck_assert_uint_eq(sling_match_event(fixture.chart, "hit.fire.blue"), PONG);
    ck_assert_uint_eq(sling_match_event(fixture.chart, "hitch"), 0);
    ck_assert_uint_eq(sling_match_event(fixture.chart, ".hit"), 0);
    ck_assert_uint_eq(sling_match_event(fixture.chart, NULL), 0);
}

TEST(states_are_listed_before_their_children)
{
    sling_state_id ids[8] = {0};
    STATE(IDLE, GROUNDED);
    STATE(DEAD, 0);
    STATE(PAST, GROUNDED, .kind = SLING_HISTORY);
    STATE(GROUNDED, 0);
    build();
    ck_assert_uint_eq(sling_chart_states(fixture.chart, ids, 1), 4);
    ck_assert_uint_eq(ids[1], 0);
    ck_assert_str_eq(names_of(ids, sling_chart_states(fixture.chart, ids, 8), sample_state_name),
                     "Dead Grounded Idle Past");
}

TEST(the_events_that_any_row_names_are_listed_by_rising_id)
{
    sling_event_id ids[8] = {0};
    build_with_named_events();
    ck_assert_uint_eq(sling_chart_events(fixture.chart, ids, 1), 6);
    ck_assert_uint_eq(ids[1], 0);
    ck_assert_str_eq(names_of(ids, sling_chart_events(fixture.chart, ids, 8), sample_event_name),
                     "move hit go ping pong done");
}

TEST(rows_come_back_as_they_were_added)
{
    sling_state_def row;
    sling_transition_def transition;
    busy_chart();
    build();
    for (const sling_state_def *added = fixture.states; added->id; added++) {
        expect(sling_chart_state(fixture.chart, added->id, &row, sizeof row), "");
        ck_assert_str_eq(row.name, added->name);
        ck_assert(row.id == added->id && row.parent == added->parent && row.kind == added->kind);
        ck_assert(row.initial == added->initial && row.hold == added->hold);
        ck_assert(row.exit == added->exit && row.update[0] == added->update[0]);
        ck_assert(!row.batch[0] && !row.also_initial == !added->also_initial);
    }
    ck_assert_uint_eq(sling_chart_transition_count(fixture.chart), fixture.row_count);
    for (size_t i = 0; i < fixture.row_count; i++) {
        expect(sling_chart_transition(fixture.chart, i, &transition, sizeof transition), "");
        ck_assert_mem_eq(&transition, &fixture.rows[i], offsetof(sling_transition_def, also_to));
    }
}

TEST(the_root_tells_where_machines_start)
{
    sling_state_def root;
    body_states();
    sling_set_initial(builder(), LIST(AIM, STEP), 2);
    build();
    expect(sling_chart_state(fixture.chart, 0, &root, sizeof root), "");
    ck_assert(root.id == 0 && root.initial == AIM);
    ck_assert(root.also_initial[0] == STEP && root.also_initial[1] == 0);
}

TEST(a_row_is_copied_out_only_at_its_own_size)
{
    sling_transition_def rows[2];
    hero_chart();
    build();
    expect(sling_chart_transition(fixture.chart, 0, rows, sizeof *rows - 8), "ERROR_ARGUMENT");
    expect(sling_chart_transition(fixture.chart, 0, rows, sizeof rows), "ERROR_ARGUMENT");
}

TEST(rows_that_are_not_there_are_errors)
{
    sling_state_def row;
    sling_transition_def transition;
    sling_options unsized = {0};
    hero_chart();
    build();
    expect(sling_chart_state(fixture.chart, NOWHERE, &row, sizeof row), "ERROR_UNKNOWN_STATE");
    expect(sling_chart_state(fixture.chart, IDLE, NULL, sizeof row), "ERROR_ARGUMENT");
    expect(sling_chart_state(fixture.chart, IDLE, &row, 0), "ERROR_ARGUMENT");
    expect(sling_chart_transition(fixture.chart, fixture.row_count, &transition, sizeof transition),
           "ERROR_ARGUMENT");
    expect(sling_chart_transition(fixture.chart, 0, NULL, sizeof transition), "ERROR_ARGUMENT");
    expect(sling_chart_transition(fixture.chart, 0, &transition, 1), "ERROR_ARGUMENT");
    expect(sling_chart_options(fixture.chart, NULL), "ERROR_ARGUMENT");
    expect(sling_chart_options(fixture.chart, &unsized), "ERROR_ARGUMENT");
}

TEST(a_null_chart_has_nothing)
{
    sling_state_def row;
    sling_transition_def transition;
    ck_assert(!sling_state_name(NULL, 1) && !sling_event_name(NULL, 1));
    ck_assert(!sling_find_state(NULL, "a") && !sling_find_event(NULL, "a"));
    ck_assert(!sling_match_event(NULL, "a") && !sling_chart_transition_count(NULL));
    ck_assert(!sling_chart_states(NULL, NULL, 0) && !sling_chart_events(NULL, NULL, 0));
    ck_assert(!sling_chart_size(NULL) && !sling_stack_size(NULL));
    expect(sling_chart_state(NULL, 0, &row, sizeof row), "ERROR_ARGUMENT");
    expect(sling_chart_transition(NULL, 0, &transition, sizeof transition), "ERROR_ARGUMENT");
    expect(sling_chart_options(NULL, &fixture.options), "ERROR_ARGUMENT");
    sling_chart_free(NULL);
}

TEST(a_chart_knows_the_bytes_that_it_takes)
{
    busy_chart();
    fixture.chart = sling_build(builder());
    sling_builder_free(fixture.builder);
    fixture.builder = NULL;
    ck_assert_uint_eq(sling_chart_size(fixture.chart), fixture.allocator.live_bytes);
}

TEST(the_stack_size_follows_the_queue)
{
    hero_chart();
    build();
    const size_t usual = sling_stack_size(fixture.chart);
    ck_assert_uint_ge(usual, 64UL * 64);
    sling_reserve(builder(), 164, 0);
    build();
    ck_assert_uint_ge(sling_stack_size(fixture.chart), usual + 100UL * 64);
}

TEST(every_status_has_its_own_name_and_message)
{
    for (sling_status a = SLING_ERROR_NESTING - 1; a <= SLING_PARTIAL; a++) {
        for (sling_status b = a + 1; b <= SLING_PARTIAL; b++) {
            ck_assert_str_ne(sling_status_name(a), sling_status_name(b));
            ck_assert_str_ne(sling_status_message(a), sling_status_message(b));
        }
    }
    ck_assert_str_eq(sling_status_name(SLING_QUEUED), "SLING_QUEUED");
    ck_assert_str_eq(sling_status_name(SLING_ERROR_FILE), "SLING_ERROR_FILE");
    ck_assert_str_eq(sling_status_name(INT32_MIN), sling_status_name(SLING_PARTIAL + 1));
    ck_assert_str_eq(sling_status_message(INT32_MAX), sling_status_message(INT32_MIN));
    ck_assert_str_eq(sling_version(), SLING_VERSION);
}

TEST(a_state_knows_its_parent)
{
    hero_states();
    build();
    ck_assert_uint_eq(sling_state_parent(fixture.chart, WALK), GROUNDED);
    ck_assert_uint_eq(sling_state_parent(fixture.chart, ALIVE), 0);
    ck_assert_uint_eq(sling_state_parent(fixture.chart, NOWHERE), 0);
    ck_assert_uint_eq(sling_state_parent(NULL, WALK), 0);
}

TEST(an_events_family_comes_from_its_row_or_its_name)
{
    build_with_named_events();
    ck_assert_uint_eq(sling_event_family(fixture.chart, PING), GO);
    ck_assert_uint_eq(sling_event_family(fixture.chart, PONG), HIT);
    ck_assert_uint_eq(sling_event_family(fixture.chart, HIT), 0);
    ck_assert_uint_eq(sling_event_family(fixture.chart, NOISE), 0);
    ck_assert_uint_eq(sling_event_family(NULL, PING), 0);
}

TEST(an_empty_name_is_no_name)
{
    STATE(A, 0, .name = "");
    STATE(B, 0, .name = "");
    build();
    ck_assert_ptr_null(sling_state_name(fixture.chart, A));
}

TEST(names_with_the_same_hash_are_told_apart)
{
    STATE(A, 0, .name = "costarring"); /* these two collide under FNV-1a */
    STATE(B, 0, .name = "liquid");
    build();
    ck_assert_uint_eq(sling_find_state(fixture.chart, "costarring"), A);
    ck_assert_uint_eq(sling_find_state(fixture.chart, "liquid"), B);
}
