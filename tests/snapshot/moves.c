/* Carrying a character to an edited chart, by a move and by a save. */
#include "saved.h"

/* With callbacks, a fresh machine that loads a save first enters the saved states. */
#define JOINING(enters, call_log) (_i == BY_MOVE ? (call_log) : enters " " call_log)

static void start_walking(void)
{
    start();
    advance(100);
    go_to(WALK);
    advance(7);
}

EDIT_TEST(what_still_exists_carries_over_with_its_clocks)
{
    busy_chart();
    start();
    make_busy();
    STATE(A, 0);
    STATE(B, LEGS);
    ROW(A, GO, B);
    expect_carry(reporting(SLING_MAP_WHOLE | SLING_MAP_CALLBACKS),
                 _i == BY_MOVE ? "" : "+Body +Legs +Step +Arms +Aim");
    expect(advance(35), BUSY_LOG);
}

EDIT_TEST(from_a_state_that_is_gone_a_character_goes_to_the_nearest_default)
{
    hero_chart();
    start_walking();
    remove_state(WALK);
    state(GROUNDED)->initial = RUN;
    expect_carry(reporting(0), "lost-state:Walk PARTIAL");
    expect_states(sling_active_states, "Alive Grounded Run");
    ck_assert_uint_eq(sling_time_in(hero, GROUNDED), 107);
    ck_assert_uint_eq(sling_time_in(hero, RUN), 0);
}

EDIT_TEST(only_the_states_that_really_change_run_their_callbacks)
{
    hero_chart();
    start_walking();
    for (sling_state_id id = GROUNDED; id <= RUN; id++)
        remove_state(id);
    expect_carry((sling_mapping){.size = sizeof(sling_mapping)}, "PARTIAL");
    fixture.state_count = fixture.row_count = 0;
    hero_chart();
    STATE(A, JUMP);
    remove_state(FALL);
    expect_carry(reporting(SLING_MAP_CALLBACKS), JOINING("+Alive +Air +Jump", "+A"));
    remove_state(A);
    remove_state(JUMP);
    remove_state(AIR);
    expect_carry(
        reporting(SLING_MAP_CALLBACKS),
        _i == BY_MOVE
            ? "-A -Jump -Air lost-state:A lost-state:Jump lost-state:Air +Grounded +Idle PARTIAL"
            : "+Alive lost-state:A lost-state:Jump lost-state:Air +Grounded +Idle PARTIAL");
}

EDIT_TEST(a_leaf_that_has_a_new_parent_takes_the_character_with_it)
{
    hero_chart();
    start_walking();
    state(WALK)->parent = AIR;
    expect_carry(reporting(0), "lost-state:Grounded PARTIAL");
    expect_states(sling_active_states, "Alive Air Walk");
    ck_assert_uint_eq(sling_time_in(hero, AIR), 7);
    ck_assert_uint_eq(sling_time_in(hero, WALK), 7);
}

EDIT_TEST(a_new_region_starts_by_default_beside_the_old_ones)
{
    body_states();
    start();
    go_to(AIM);
    STATE(A, BODY, .initial = PAST);
    STATE(B, A);
    STATE(C, A);
    STATE(PAST, A, .kind = SLING_HISTORY, .initial = C);
    expect_carry(reporting(SLING_MAP_WHOLE | SLING_MAP_CALLBACKS),
                 JOINING("+Body +Legs +Stand +Arms +Aim", "+A +C"));
    expect_states(sling_active_leaves, "Stand Aim C");
}

EDIT_TEST(renames_carry_states_and_events)
{
    static const sling_event_def before[] = {{.id = GO, .name = "go"}};
    static const sling_rename renames[] = {
        {.old_name = "Walk", .new_name = "Stroll"},
        {.old_name = "Idle", .new_id = RUN},
        {.old_name = "go", .new_id = STOP, .kind = SLING_RENAME_EVENT},
        {.old_id = PING, .new_id = HIT, .kind = SLING_RENAME_EVENT},
    };
    fixture.options.store_length = 2;
    hero_chart();
    sling_add_events(builder(), SLING_ROWS(before));
    start_walking();
    sling_send_delayed(hero, PING, 1, 0, NULL, 0);
    sling_send_delayed(hero, GO, 2, 0, NULL, 0);
    state(WALK)->name = "Stroll";
    const sling_mapping mapping = {
        .size = sizeof mapping, .renames = SLING_ROWS(renames), .flags = SLING_MAP_CALLBACKS};
    expect_carry(mapping, _i == BY_MOVE ? "" : "+Alive +Grounded +Stroll");
    ck_assert_uint_eq(sling_time_in(hero, WALK), 7);
    ck_assert_uint_eq(sling_previous(hero), RUN);
    expect(advance(2), "ouch -Stroll +Idle");
}

EDIT_TEST(of_any_number_of_renames_the_first_that_fits_counts)
{
    enum { MANY = SLING_MAX_STATES + 10 };
    static sling_rename renames[MANY];
    for (uint32_t i = 0; i < MANY; i++)
        renames[i] = (sling_rename){.old_id = 100 + i, .new_id = DEAD};
    renames[5] = (sling_rename){.old_name = "Walk", .new_id = RUN};
    renames[6] = renames[MANY - 1] = (sling_rename){.old_name = "Walk", .new_id = IDLE};
    renames[MANY - 2] = (sling_rename){.old_name = "Idle", .new_id = FALL};
    hero_chart();
    start_walking();
    expect_carry(((sling_mapping){.size = sizeof(sling_mapping), .renames = SLING_ROWS(renames)}),
                 "");
    ck_assert_uint_eq(sling_current(hero), RUN);
    ck_assert_uint_eq(sling_previous(hero), FALL);
}

EDIT_TEST(a_state_without_a_name_is_known_by_its_id)
{
    hero_states();
    state(WALK)->name = NULL;
    start_walking();
    state(WALK)->name = "Walk";
    expect_carry(reporting(0), "");
    state(WALK)->name = NULL;
    expect_carry(reporting(SLING_MAP_WHOLE), "lost-state:Walk ERROR_MISMATCH");
}

EDIT_TEST(all_that_finds_no_place_is_reported)
{
    busy_chart();
    start();
    make_busy();
    remove_state(MENU);
    remove_state(STAND);
    remove_state(PAST);
    fixture.options.store_length = 1;
    expect_carry(reporting(0),
                 "lost-previous:Menu lost-history:Step lost-history:Aim lost-history:Legs "
                 "lost-history:Arms lost-waiting:Stand lost-event:8 PARTIAL");
    fixture.options.payload_size = 3;
    expect_carry(reporting(0), "lost-event:8 PARTIAL");
}

EDIT_TEST(history_forgets_only_the_states_that_are_gone)
{
    busy_chart();
    start();
    go_to(STEP);
    go_to(AIM);
    go_to(MENU);
    sling_change(hero, MENU, SLING_REENTER);
    clear_logs();
    remove_state(STEP);
    state(PAST)->initial = STAND;
    expect_carry(reporting(0), "lost-history:Step PARTIAL");
    expect(sling_send(hero, BACK), "-Menu +Body +Legs +Stand +Arms +Aim");
}

EDIT_TEST(times_keep_their_length_in_seconds)
{
    fixture.options.store_length = 1;
    hero_chart();
    start_walking();
    sling_send_delayed(hero, HIT, 500, 0, NULL, 0);
    fixture.options.ticks_per_second = 60;
    expect_carry(reporting(0), "");
    ck_assert_uint_eq(sling_time_in(hero, ALIVE), 6);
    advance(1);
    ck_assert_uint_eq(sling_next_deadline(hero), 29);
    sling_cancel(hero, 0, 0);
    sling_send_delayed(hero, HIT, UINT32_MAX, 0, NULL, 0);
    fixture.options.ticks_per_second = 120;
    expect_carry(reporting(0), "");
    advance(1);
    ck_assert_uint_eq(sling_next_deadline(hero), UINT32_MAX - 1);
}

EDIT_TEST(a_timer_that_an_edit_made_due_fires_at_the_next_check)
{
    hero_chart();
    start_walking();
    ROW(WALK, 0, RUN, .after = 5);
    expect_carry(reporting(0), "");
    expect(update(1), "-Walk +Run");
    advance(7);
    ROW(RUN, 0, IDLE, .after = 5);
    expect_carry(reporting(SLING_MAP_CALLBACKS), JOINING("+Alive +Grounded +Run", "-Run +Idle"));
}

EDIT_TEST(what_an_edit_made_overdue_goes_at_the_next_tick)
{
    hero_chart();
    state(WALK)->hold = 50;
    ROW(ALIVE, 0, 0, .after = 1000, DO("bell"));
    ROW(ALIVE, PING, 0, .flags = SLING_DEFER);
    start_walking();
    expect(sling_send(hero, PING), "KEPT");
    expect(sling_send(hero, SPRINT), "BLOCKED");
    state(WALK)->hold = 5;
    fixture.row_count -= 2;
    ROW(ALIVE, 0, 0, .after = 100, DO("bell"));
    ROW(ALIVE, PING, 0, DO("pong"));
    fixture.options.store_length = 1;
    expect_carry(reporting(0), "");
    expect_carry(reporting(0), ""); /* a save in between does not forget it */
    ck_assert_uint_eq(sling_next_deadline(hero), 1);
    expect(advance(1), "-Walk +Run bell pong");
    expect_carry(reporting(0), "");
    ck_assert_uint_eq(sling_next_deadline(hero), SLING_NEVER);
}

static void start_with_one_region_done(void)
{
    body_states();
    STATE(LEGS_END, LEGS, .kind = SLING_FINAL);
    state(BODY)->done = DONE;
    state(LEGS)->done = PING;
    ROW(BODY, DONE, MENU);
    ROW(BODY, PING, 0, DO("legs-done"));
    start();
    go_to(LEGS_END);
    for (sling_state_id id = ARMS; id <= AIM; id++)
        remove_state(id);
}

EDIT_TEST(a_parent_that_an_edit_completes_raises_done_once)
{
    start_with_one_region_done();
    expect_carry(reporting(0), "lost-state:Rest lost-state:Arms PARTIAL");
    expect_carry(reporting(0), "");
    expect(advance(1), "-LegsEnd -Legs -Body +Menu");
}

EDIT_TEST(with_callbacks_it_raises_done_at_once)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    start_with_one_region_done();
    expect_carry(mapping, _i == BY_MOVE
                              ? "-Rest -Arms -LegsEnd -Legs -Body +Menu PARTIAL"
                              : "+Body +Legs +LegsEnd -LegsEnd -Legs -Body +Menu PARTIAL");
}

EDIT_TEST(a_state_that_has_become_the_end_finishes_the_machine)
{
    hero_states();
    start();
    go_to(DEAD);
    state(DEAD)->kind = SLING_FINAL;
    expect_carry(reporting(0), "");
    ck_assert_uint_eq(sling_finished(hero), DEAD);

    state(DEAD)->kind = SLING_PLAIN;
    expect_carry(reporting(SLING_MAP_CALLBACKS), "");
    sling_start(hero);
    go_to(DEAD);
    state(DEAD)->kind = SLING_FINAL;
    expect_carry(reporting(SLING_MAP_CALLBACKS), JOINING("+Dead", "-Dead"));
    ck_assert_uint_eq(sling_finished(hero), DEAD);
}

EDIT_TEST(what_a_new_enter_asks_for_happens)
{
    hero_chart();
    start_walking();
    STATE(A, WALK);
    when("+A", SEND(SPRINT));
    expect_carry(reporting(SLING_MAP_CALLBACKS),
                 JOINING("+Alive +Grounded +Walk", "+A (QUEUED) -A -Walk +Run"));
}

RULE(a_plain_load_refuses_to_drop_anything)
{
    hero_chart();
    start_walking();
    const saved save = save_of(hero);
    remove_state(FALL);
    edit_chart();
    expect(sling_load(hero, save.bytes, save.size), "");
    remove_state(IDLE);
    edit_chart();
    free_old_chart();
    expect(sling_load(hero, save.bytes, save.size), "ERROR_MISMATCH");
    ck_assert(!sling_is_in(hero, 0));
}

static sling_status drive_the_new_hero(sling_machine *m)
{
    (void)m;
    return sling_send(hero, MOVE);
}

RULE(old_exits_cannot_reach_the_new_machine_and_what_they_queue_is_discarded)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    hero_chart();
    start_walking();
    remove_state(WALK);
    sling_machine *old = edit_chart();
    when("-Walk", SEND(DIE));
    when("-Walk", CALL(drive_the_new_hero));
    expect(sling_move(hero, old, &mapping), "-Walk (QUEUED) (ERROR_READ_ONLY) +Idle PARTIAL");
    free_old_chart();
}

LOOP_TEST_IN(a_callback_may_free_its_machine_during_a_move, MODE_AGENT, 2)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = SLING_MAP_CALLBACKS};
    hero_chart();
    start_walking();
    remove_state(WALK);
    sling_machine *old = edit_chart();
    when(_i ? "+Idle" : "-Walk", CALL(sling_machine_free));
    expect(sling_move(hero, old, &mapping), _i ? "-Walk +Idle (OK) GONE" : "-Walk (OK) GONE");
    ck_assert(!sling_is_in(hero, 0) && !sling_is_in(old, 0));
    free_old_chart();
}

static const struct {
    sling_rename rename;
    const char *call_log;
} bad_renames[] = {
    {{.old_name = "Walk", .new_name = "Wlak"}, "ERROR_UNKNOWN_STATE"},
    {{.old_name = "Walk", .new_id = NOWHERE}, "ERROR_UNKNOWN_STATE"},
    {{.old_id = 1, .new_name = "nothing", .kind = SLING_RENAME_EVENT}, "ERROR_NO_EVENT"},
    {{.old_name = "Walk"}, "ERROR_ARGUMENT"},
    {{.new_name = "Walk"}, "ERROR_ARGUMENT"},
    {{.old_id = 1, .new_id = 1, .kind = 9}, "ERROR_FLAGS"},
};

EDIT_TEST(a_bad_mapping_changes_nothing)
{
    const size_t size = sizeof(sling_mapping);
    const sling_rename *rename = &bad_renames[0].rename;
    hero_chart();
    for (size_t i = 0; i < COUNT(bad_renames); i++) {
        start_walking();
        const sling_mapping mapping = {size, &bad_renames[i].rename, 1, sizeof *rename, 0, 0, 0};
        expect_carry(mapping, bad_renames[i].call_log);
    }
    expect_carry((sling_mapping){0}, "ERROR_ARGUMENT");
    expect_carry(((sling_mapping){.size = size, .flags = 4}), "ERROR_FLAGS");
    expect_carry(((sling_mapping){.size = size, .rename_count = 1}), "ERROR_ARGUMENT");
    expect_carry(((sling_mapping){.size = size, .renames = rename, 1, 8}), "ERROR_ARGUMENT");
}

TEST(running_out_of_memory_anywhere_in_an_edit_leaves_the_character_as_it_was)
{
    static const sling_state_def added[] = {{.id = A, .name = "A", .parent = STEP}};
    busy_chart();
    start();
    make_busy();
    const uint64_t checksum = sling_checksum(hero);
    sling_status status = SLING_ERROR_MEMORY;
    for (size_t nth = 1; status != SLING_OK; nth++) {
        const size_t failures = fixture.allocator.failures;
        allocator_fail(&fixture.allocator, nth);
        sling_builder *b = sling_builder_from(fixture.chart, NULL);
        sling_add_states(b, SLING_ROWS(added));
        sling_chart *chart = sling_build(b);
        sling_machine *next = sling_machine_new(chart, player);
        status = sling_move(next, hero, NULL);
        ck_assert_int_eq(status == SLING_OK, fixture.allocator.failures == failures);
        ck_assert(status == SLING_OK ? sling_is_in(next, A) : sling_checksum(hero) == checksum);
        sling_machine_free(next);
        sling_chart_free(chart);
        sling_builder_free(b);
    }
    ck_assert_uint_gt(fixture.allocator.failures, 5);
}
