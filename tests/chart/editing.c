/* Changing a builder's rows, and adding a set of rows more than once. */
#include "chart/refusal.h"

static void edit_the_chart(const sling_options *options)
{
    build();
    sling_builder_free(fixture.builder);
    fixture.builder = sling_builder_from(fixture.chart, options);
    sling_machine_free(fixture.machine);
    sling_chart_free(fixture.chart);
    fixture.machine = NULL;
    fixture.chart = NULL;
}

TEST(a_builder_from_a_chart_builds_the_same_chart)
{
    const sling_event_def hit = {.id = HIT, .name = "hit"};
    busy_chart();
    sling_add_events(builder(), &hit, 1, sizeof hit);
    sling_set_initial(builder(), LIST(MENU), 1);
    edit_the_chart(NULL);
    build();
    ck_assert_uint_eq(sling_find_event(fixture.chart, "hit"), HIT);
    expect(sling_start(hero), "+Menu");
    make_busy();
    expect(advance(35), BUSY_LOG);
}

static void ignore_record(const sling_trace *record, void *context)
{
    (void)record;
    (void)context;
}

/* Every member is set, so that one which is forgotten shows. */
LOOP_TEST(a_builder_from_a_chart_keeps_each_option_that_is_left_at_zero, 2)
{
    sling_options *old = &fixture.options;
    const sling_options given = {.size = sizeof given, .queue_length = 128};
    sling_options kept = {.size = sizeof kept};
    old->trace = old->on_loop = ignore_record;
    old->trace_context = old;
    old->ticks_per_second = old->chain_limit = old->nesting_limit = 60;
    old->queue_length = old->store_length = 5;
    old->payload_size = old->queue_payload_bytes = 16;
    old->store_bytes = old->batch_queue_bytes = old->post_queue_bytes = 4096;
    old->flags = SLING_POLL_ONCE;
    hero_chart();
    edit_the_chart(_i ? &given : NULL);
    expect(sling_builder_options(builder(), &kept), "");
    ck_assert_uint_eq(kept.queue_length, _i ? 128 : 5);
    kept.queue_length = old->queue_length;
    /* In two runs, as there may be padding before `on_loop`. */
    ck_assert_mem_eq(&kept, old,
                     offsetof(sling_options, nesting_limit) + sizeof kept.nesting_limit);
    ck_assert_mem_eq(&kept.on_loop, &old->on_loop,
                     offsetof(sling_options, flags) + sizeof kept.flags -
                         offsetof(sling_options, on_loop));
}

TEST(overriding_rows_win_and_replace_those_with_the_same_route)
{
    const sling_transition_def rows[] = {{.from = IDLE, .on = GO, .to = RUN},
                                         {.from = RUN, .after = 9, .to = IDLE},
                                         {.from = RUN, .after = 2, DO("new")}};
    hero_states();
    ROW(IDLE, GO, WALK);
    ROW(RUN, 0, IDLE, .after = 5);
    ROW(RUN, 0, 0, .after = 3, DO("old"));
    ROW(RUN, 0, IDLE, .flags = SLING_ANY_EVENT);
    edit_the_chart(NULL);
    ck_assert_int_eq(sling_override_transitions(builder(), SLING_ROWS(rows)), SLING_OK);
    start();
    expect(sling_send(hero, GO), "-Idle +Run");
    expect(advance(8), "new old");
    expect(advance(1), "-Run +Idle");
    expect(sling_send(hero, GO), "-Idle +Run");
    expect(sling_send(hero, BACK), "-Run +Idle");
}

TEST(replacements_find_their_rows_after_others_have_come_and_gone)
{
    const sling_state_def added = {.id = 4711};
    const sling_state_def rows[] = {{.id = C, .name = "Third"}, {.id = 4711, .name = "Added"}};
    STATE(A, 0);
    STATE(B, 0);
    STATE(C, 0);
    ck_assert_int_eq(sling_replace_states(builder(), rows, 1, sizeof *rows), SLING_OK);
    sling_add_states(builder(), &added, 1, sizeof added);
    ck_assert_int_eq(sling_replace_states(builder(), rows + 1, 1, sizeof *rows), SLING_OK);
    sling_remove_state(builder(), A);
    ck_assert_int_eq(sling_replace_states(builder(), SLING_ROWS(rows)), SLING_OK);
    build();
    ck_assert_uint_eq(sling_find_state(fixture.chart, "B"), B);
    ck_assert_uint_eq(sling_find_state(fixture.chart, "Third"), C);
    ck_assert_uint_eq(sling_find_state(fixture.chart, "Added"), 4711);
}

TEST(editing_leaves_the_charts_already_built_alone)
{
    hero_chart();
    start();
    sling_splice_transitions(builder(), 0, fixture.row_count, NULL, 0, 0);
    sling_remove_state(builder(), WALK);
    expect(sling_send(hero, MOVE), "-Idle +Walk");
}

TEST(a_replaced_state_keeps_its_place_among_its_siblings)
{
    const sling_state_def loaf = {IDLE, "Loaf", GROUNDED, .enter = record_enter};
    hero_chart();
    edit_the_chart(NULL);
    ck_assert_int_eq(sling_replace_states(builder(), &loaf, 1, sizeof loaf), SLING_OK);
    build();
    expect(sling_start(hero), "+Alive +Grounded +Loaf");
    expect(sling_send(hero, MOVE), "+Walk");
    ck_assert_uint_eq(sling_find_state(fixture.chart, "Idle"), 0);
}

TEST(a_replacement_that_fails_replaces_nothing)
{
    const sling_state_def rows[] = {{.id = IDLE, .name = "Loaf"}, {.id = 4711}};
    hero_chart();
    ck_assert_int_eq(sling_replace_states(builder(), SLING_ROWS(rows)), SLING_ERROR_UNKNOWN_STATE);
    expect_refusal("4711");
    sling_builder_clear_error(builder());
    build();
    expect(sling_start(hero), "+Alive +Grounded +Idle");
}

TEST(what_still_names_a_removed_state_is_an_error_until_it_goes_too)
{
    hero_states();
    ROW(IDLE, LEAP, AIR);
    ck_assert_int_eq(sling_remove_state(builder(), AIR), SLING_OK);
    expect_refusal("Jump");
    sling_remove_state(builder(), JUMP);
    sling_remove_state(builder(), FALL);
    expect_refusal("Idle");
    ck_assert_int_eq(sling_splice_transitions(builder(), 0, 1, NULL, 0, 0), SLING_OK);
    start();
    expect(sling_change(hero, AIR, 0), "ERROR_UNKNOWN_STATE");
}

enum { LOWERED = 100, RAISED, FIRED, LEFT = 0, RIGHT = 10 };

static sling_status add_weapon(sling_part part)
{
    static const sling_state_def states[] = {
        {.id = LOWERED, .name = "Lowered", .enter = record_enter},
        {.id = RAISED, .name = "Raised", .initial = FIRED, .enter = record_enter, .done = DONE},
        {.id = FIRED, .parent = RAISED, .kind = SLING_FINAL, .data = "own"}};
    static const sling_transition_def rows[] = {
        {.from = LOWERED, .on = GO, .to = RAISED, .action = record_action},
        {.from = 0, .on = DONE, .to = LOWERED, DO("own")},
        {.from = LOWERED, .on = STOP, .to = MENU}};
    part.size = sizeof part;
    return sling_add_part(builder(), &part, SLING_ROWS(states), SLING_ROWS(rows));
}

static void two_hands(uint32_t event_offset)
{
    STATE(BODY, 0, .kind = SLING_PARALLEL);
    STATE(A, BODY);
    STATE(B, BODY);
    STATE(MENU, 0);
    add_weapon((sling_part){.prefix = "Left.", .data = "left", .parent = A});
    add_weapon((sling_part){.prefix = "Right.",
                            .data = "right",
                            .parent = B,
                            .state_offset = RIGHT,
                            .event_offset = event_offset});
}

RULE(copies_of_a_part_share_events_unless_they_are_offset)
{
    two_hands(0);
    build();
    expect(sling_start(hero), "+Body +A +Left.Lowered +B +Right.Lowered");
    expect(sling_send(hero, GO),
           "left right +Left.Raised +Right.Raised own own +Left.Lowered +Right.Lowered own own");
}

RULE(a_copy_with_offset_events_runs_alone_and_may_name_outside_states)
{
    two_hands(50);
    start();
    expect(sling_send(hero, GO + 50), "right +Right.Raised own +Right.Lowered");
    expect(sling_send(hero, STOP + 50), "-B -A -Body +Menu");
}

TEST(a_parts_data_fills_in_only_for_rows_without_their_own)
{
    sling_state_def row;
    two_hands(0);
    build();
    expect(sling_chart_state(fixture.chart, RAISED + RIGHT, &row, sizeof row), "");
    ck_assert_str_eq(row.data, "right");
    ck_assert(row.parent == B && row.initial == FIRED + RIGHT);
    expect(sling_chart_state(fixture.chart, FIRED + RIGHT, &row, sizeof row), "");
    ck_assert_str_eq(row.data, "own");
    ck_assert_ptr_null(row.name);
}

TEST(a_parts_lists_are_offset_too)
{
    const sling_part part = {.size = sizeof part, .state_offset = 100, .event_offset = 100};
    builder();
    body_states();
    state(BODY)->initial = STEP;
    state(BODY)->also_initial = LIST(AIM);
    ROW(BODY, 0, STAND, .also_to = LIST(REST), .after = 5);
    sling_add_part(builder(), &part, fixture.states, fixture.state_count, sizeof fixture.states[0],
                   fixture.rows, fixture.row_count, sizeof fixture.rows[0]);
    build();
    expect(sling_start(hero), "+Body +Legs +Step +Arms +Aim");
    expect(advance(5), "-Aim -Step +Stand +Rest");
    ck_assert_uint_eq(sling_current(hero), STAND + 100);
}

TEST(a_list_that_two_states_of_a_part_share_is_offset_once)
{
    static const sling_state_id others[] = {4, 0};
    const sling_state_def states[] = {
        {.id = 1, .kind = SLING_PARALLEL, .initial = 3, .also_initial = others},
        {.id = 2, .parent = 1, .kind = SLING_HISTORY, .initial = 3, .also_initial = others},
        {.id = 3, .parent = 1},
        {.id = 4, .parent = 1},
        {.id = 5, .parent = 1}};
    const sling_part part = {.size = sizeof part, .state_offset = 1};
    sling_state_def row;
    sling_add_part(builder(), &part, SLING_ROWS(states), NULL, 0, 0);
    build();
    sling_chart_state(fixture.chart, 3, &row, sizeof row);
    ck_assert_uint_eq(row.also_initial[0], 5);
}

TEST(two_copies_of_a_part_need_their_own_ids_and_names)
{
    two_hands(0);
    add_weapon((sling_part){.prefix = "Left.", .parent = MENU, .state_offset = 2 * RIGHT});
    expect_refusal("Left.");
}

/* A swing that ends in the chart's Idle. */
static void add_swing(sling_state_id windup)
{
    const sling_state_def states[] = {{.id = windup, .name = "Windup", .enter = record_enter}};
    const sling_transition_def rows[] = {{.from = windup, .on = GO, .to = IDLE}};
    const sling_part part = {.size = sizeof part, .parent = A, .state_offset = 100};
    sling_add_part(builder(), &part, SLING_ROWS(states), SLING_ROWS(rows));
}

LOOP_TEST(an_id_that_both_a_part_and_the_chart_have_is_refused_as_ambiguous, 2)
{
    const sling_state_def idle = {.id = IDLE, .name = "Idle"};
    const sling_part other_part = {.size = sizeof other_part};
    STATE(A, 0);
    add_swing(IDLE);
    if (_i)
        sling_add_part(builder(), &other_part, &idle, 1, sizeof idle, NULL, 0, 0);
    else
        sling_add_states(builder(), &idle, 1, sizeof idle);
    expect_refusal("ambiguous: it could mean its own Windup, or Idle. Give the part's states ids");
}

TEST(a_part_with_ids_of_its_own_reaches_the_charts_states)
{
    STATE(A, 0);
    STATE(IDLE, 0);
    add_swing(500);
    start();
    expect(sling_send(hero, GO), "-A +Idle");
}

TEST(each_copy_of_a_part_has_its_own_tags)
{
    const sling_tag own[] = {{"anim", "swing"}, {"sound", "whoosh"}, {0}};
    const sling_state_def states[] = {{.id = 100, .tags = own}, {.id = 101}};
    char clip[] = "chop";
    const sling_part_tag tags[] = {{100, "anim", clip}, {101, "anim", "rest"}, {0}};
    const sling_part axe = {.size = sizeof axe, .state_offset = 10, .tags = tags};
    const sling_part sword = {.size = sizeof sword, .state_offset = 20};
    sling_add_part(builder(), &axe, SLING_ROWS(states), NULL, 0, 0);
    sling_add_part(builder(), &sword, SLING_ROWS(states), NULL, 0, 0);
    clip[0] = '#';
    build();
    ck_assert_str_eq(sling_state_tag(fixture.chart, 110, "anim"), "chop");
    ck_assert_str_eq(sling_state_tag(fixture.chart, 110, "sound"), "whoosh");
    ck_assert_str_eq(sling_state_tag(fixture.chart, 111, "anim"), "rest");
    ck_assert_str_eq(sling_state_tag(fixture.chart, 120, "anim"), "swing");
    ck_assert_ptr_null(sling_state_tag(fixture.chart, 121, "anim"));
}

LOOP_TEST(a_parts_tag_needs_a_name_and_a_state_of_the_part, 2)
{
    const sling_part_tag tags[] = {
        {LOWERED, "a", ""}, {_i ? LOWERED : MENU, _i ? NULL : "a", ""}, {0}};
    ck_assert_int_eq(add_weapon((sling_part){.tags = tags}), SLING_ERROR_ARGUMENT);
    expect_refusal("part: tags[1] needs a name, and the id of one of the part's states");
}

TEST(a_part_that_is_refused_adds_nothing)
{
    const sling_part unsized = {.parent = MENU};
    STATE(MENU, 0);
    ck_assert_int_lt(add_weapon((sling_part){.state_offset = UINT32_MAX - RAISED}), 0);
    expect_refusal("part: state_offset takes an id past 4294967295; use a smaller one");
    sling_builder_clear_error(builder());
    ck_assert_int_lt(add_weapon((sling_part){.event_offset = UINT32_MAX - GO}), 0);
    ck_assert_int_eq(sling_add_part(builder(), &unsized, NULL, 0, 0, NULL, 0, 0),
                     SLING_ERROR_ARGUMENT);
    expect_refusal("event_offset");
    sling_builder_clear_error(builder());
    build();
    ck_assert_uint_eq(sling_chart_states(fixture.chart, NULL, 0), 1);
    ck_assert_uint_eq(sling_chart_transition_count(fixture.chart), 0);
}

static const char *actions_in_order(void)
{
    static test_user list;
    sling_transition_def row;
    build();
    for (size_t i = 0; sling_chart_transition(fixture.chart, i, &row, sizeof row) == SLING_OK; i++)
        note(&list, row.data);
    return take_log(&list, SLING_OK);
}

TEST(transitions_are_inserted_replaced_and_removed_by_number)
{
    const sling_transition_def rows[] = {{.on = GO, DO("x")}, {.on = GO, DO("y")}};
    hero_states();
    ROW(IDLE, 0, 0, .after = 1, DO("a"));
    ROW(IDLE, 0, 0, .after = 2, DO("b"));
    ROW(IDLE, 0, 0, .after = 3, DO("c"));
    ck_assert_int_eq(sling_splice_transitions(builder(), 1, 1, SLING_ROWS(rows)), SLING_OK);
    ck_assert_str_eq(actions_in_order(), "a x y c");
    ck_assert_int_eq(sling_splice_transitions(builder(), 0, 0, rows + 1, 1, sizeof *rows),
                     SLING_OK);
    ck_assert_int_eq(sling_splice_transitions(builder(), 3, 2, NULL, 0, 0), SLING_OK);
    ck_assert_str_eq(actions_in_order(), "y a x");

    ck_assert_int_eq(sling_splice_transitions(builder(), 4, 0, SLING_ROWS(rows)),
                     SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_splice_transitions(builder(), 2, 2, NULL, 0, 0), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_splice_transitions(builder(), 0, 1, NULL, 1, sizeof *rows),
                     SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(
        sling_splice_transitions(builder(), 0, 1, rows, SLING_MAX_TRANSITIONS - 1, sizeof *rows),
        SLING_ERROR_LIMIT);
    ck_assert_int_eq(sling_splice_transitions(NULL, 0, 0, NULL, 0, 0), SLING_ERROR_ARGUMENT);
    sling_builder_clear_error(builder());
    ck_assert_str_eq(actions_in_order(), "y a x");
}

TEST(an_event_can_be_renamed)
{
    const sling_event_def before[] = {{.id = GO, .name = "go"}, {.id = BACK, .name = "back"}};
    const sling_event_def after[] = {{.id = BACK, .name = "return"}, {.id = PING, .name = "ping"}};
    hero_states();
    sling_add_events(builder(), SLING_ROWS(before));
    ck_assert_int_eq(sling_replace_events(builder(), after, 1, sizeof *after), SLING_OK);
    build();
    ck_assert_str_eq(sling_event_name(fixture.chart, BACK), "return");
    ck_assert_str_eq(sling_event_name(fixture.chart, GO), "go");
    ck_assert_int_eq(sling_replace_events(builder(), SLING_ROWS(after)), SLING_ERROR_ARGUMENT);
}
