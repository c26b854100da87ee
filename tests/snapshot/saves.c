/* Saving and loading on an unchanged chart, and checksums. */
#include "saved.h"

#define load(save) sling_load(hero, (save).bytes, (save).size)

RULE(a_load_brings_back_all_that_waits_and_runs_no_callbacks)
{
    busy_chart();
    start();
    make_busy();
    const saved save = save_of(hero);
    build();
    expect(advance(1000), fixture.crowd ? "" : "ERROR_STOPPED");
    expect(load(save), "");
    expect_states(sling_active_states, "Body Legs Step Arms Aim");
    ck_assert_uint_eq(sling_previous(hero), MENU);
    ck_assert_uint_eq(sling_time_in(hero, STEP), 5);
    ck_assert_uint_eq(sling_next_deadline(hero), 15);
    expect(advance(35), BUSY_LOG);
}

RULE(history_is_saved)
{
    busy_chart();
    start();
    go_to(AIM);
    go_to(MENU);
    const saved save = save_of(hero);
    start();
    expect(load(save), "");
    expect(sling_send(hero, BACK), "-Menu +Body +Legs +Stand +Arms +Aim");
}

RULE(a_timer_that_has_fired_stays_fired)
{
    hero_states();
    ROW(IDLE, 0, 0, .after = 10, DO("yawn"));
    ROW(IDLE, 0, 0, .after = 10, IF("bored"));
    ROW(IDLE, 0, 0, .after = 30, DO("stretch"));
    start();
    expect(advance(20), "yawn");
    const saved save = save_of(hero);
    start();
    expect(load(save), "");
    expect(update(1), "");
    expect(advance(10), "stretch");
}

RULE(buffered_events_and_the_marks_of_holds_are_saved)
{
    fixture.options.store_length = 2;
    hero_chart();
    state(FALL)->hold = 50;
    state(FALL)->flags = SLING_HOLD_UNTIL_READY;
    start();
    go_to(FALL);
    expect(sling_ready(hero, FALL), "");
    expect(sling_change_with(hero, WALK, 0, "soft", 4), "BLOCKED");
    expect(sling_send_buffered(hero, SPRINT, 51, "go", 2), "KEPT");
    const saved save = save_of(hero);
    start();
    expect(load(save), "");
    expect(advance(50), "-Fall'soft' -Air'soft' +Grounded'soft' +Walk'soft' -Walk'go' +Run'go'");
}

MACHINE_TEST(the_carried_fraction_is_saved)
{
    hero_states();
    start();
    sling_tick(hero, 0.00075F);
    const saved save = save_of(hero);
    start();
    expect(load(save), "");
    sling_tick(hero, 0.0005F);
    ck_assert_uint_eq(sling_time_in(hero, IDLE), 1);
}

RULE(clocks_past_32_bits_are_saved)
{
    hero_states();
    start();
    for (int i = 0; i < 3; i++)
        advance(UINT32_MAX);
    const saved save = save_of(hero);
    build();
    expect(load(save), "");
    ck_assert_uint_eq(sling_time_in(hero, ALIVE), 3 * (uint64_t)UINT32_MAX);
}

RULE(a_finished_machine_loads_finished)
{
    hero_states();
    STATE(END, 0, .kind = SLING_FINAL);
    start();
    go_to(END);
    const saved save = save_of(hero);
    start();
    expect(load(save), "");
    ck_assert(!sling_is_in(hero, 0));
    ck_assert_uint_eq(sling_finished(hero), END);
}

TEST(a_buffer_that_is_too_small_is_told_the_size_and_not_overrun)
{
    busy_chart();
    start();
    make_busy();
    const size_t needed = save_of(hero).size;
    for (size_t capacity = 0; capacity < needed; capacity++) {
        uint8_t bytes[512] = {0};
        size_t size = 0;
        ck_assert_int_eq(sling_save(hero, capacity ? bytes : NULL, capacity, &size),
                         SLING_ERROR_BUFFER);
        ck_assert_uint_eq(size, needed);
        for (size_t i = capacity; i < sizeof bytes; i++)
            if (bytes[i])
                ck_abort_msg("byte %zu was written", i);
    }
    uint8_t bytes[512];
    expect(sling_save(hero, bytes, needed, NULL), "");
}

TEST(the_ids_of_named_states_do_not_change_a_save)
{
    busy_chart();
    STATE(A, LEGS, .kind = SLING_HISTORY);
    ROW(BODY, 0, 0, .after = 2);
    ROW(BODY, 0, 0, .after = 1);
    state(PAST)->also_initial = NULL;
    start();
    make_busy();
    const saved save = save_of(hero);

    sling_builder *b = sling_builder_new(&fixture.options);
    for (size_t i = 0; i < fixture.state_count; i++) {
        sling_state_def row = fixture.states[i];
        row.id *= 7;
        row.parent *= 7;
        row.initial *= 7;
        sling_add_states(b, &row, 1, sizeof row);
    }
    for (size_t i = 0; i < fixture.row_count; i++) {
        sling_transition_def row = fixture.rows[i];
        row.from *= 7;
        row.to *= 7;
        sling_add_transitions(b, &row, 1, sizeof row);
    }
    sling_chart *chart = sling_build(b);
    sling_machine *twin = sling_machine_new(chart, player);
    expect(sling_load(twin, save.bytes, save.size), "");
    ck_assert_mem_eq(save_of(twin).bytes, save.bytes, save.size);
    ck_assert_uint_eq(sling_checksum(twin), sling_checksum(hero));
    expect(sling_advance(twin, 35), BUSY_LOG);
    sling_machine_free(twin);
    sling_chart_free(chart);
    sling_builder_free(b);
}

RULE(the_checksum_follows_the_logical_state_and_not_the_way_there)
{
    busy_chart();
    start();
    const uint64_t fresh = sling_checksum(hero);
    make_busy();
    ck_assert_uint_ne(sling_checksum(hero), fresh);
    const uint64_t busy = sling_checksum(hero);
    advance(1);
    ck_assert_uint_ne(sling_checksum(hero), busy);
    sling_stop(hero);
    sling_start(hero);
    ck_assert_uint_eq(sling_checksum(hero), fresh);
}

TEST(the_checksum_leaves_out_what_shallow_history_never_reads)
{
    hero_states();
    STATE(PAST, ALIVE, .kind = SLING_HISTORY);
    uint64_t checksums[3];
    for (size_t i = 0; i < COUNT(checksums); i++) {
        start();
        go_to((const sling_state_id[]){WALK, RUN, FALL}[i]);
        go_to(DEAD);
        sling_change(hero, DEAD, SLING_REENTER);
        checksums[i] = sling_checksum(hero);
    }
    ck_assert_uint_eq(checksums[0], checksums[1]);
    ck_assert_uint_ne(checksums[0], checksums[2]);
}

static saved at_rest;

static sling_status try_to_save(sling_machine *m)
{
    size_t size = 1;
    const sling_status status = sling_save(m, at_rest.bytes, sizeof at_rest.bytes, &size);
    ck_assert_uint_eq(size, 0);
    ck_assert_uint_eq(sling_checksum(m), 0);
    return status;
}

static sling_status try_to_load(sling_machine *m)
{
    return sling_load(m, at_rest.bytes, at_rest.size);
}

RULE(saving_and_loading_are_refused_inside_a_callback)
{
    hero_chart();
    start();
    at_rest = save_of(hero);
    when("-Idle", CALL(try_to_save));
    when("+Walk", CALL(try_to_load));
    expect(sling_send(hero, MOVE), "-Idle (ERROR_BUSY) +Walk (ERROR_BUSY)");
    when("~Walk", CALL(try_to_save));
    expect(update(0), "~Alive ~Grounded ~Walk (ERROR_BUSY)");
}

TEST(null_pointers_are_refused)
{
    hero_states();
    start();
    saved save = save_of(hero);
    expect(sling_save(NULL, save.bytes, save.size, NULL), "ERROR_ARGUMENT");
    expect(sling_save(hero, NULL, save.size, NULL), "ERROR_ARGUMENT");
    expect(sling_crowd_save(NULL, save.bytes, save.size, NULL), "ERROR_ARGUMENT");
    expect(sling_load(NULL, save.bytes, save.size), "ERROR_ARGUMENT");
    expect(sling_load(hero, NULL, save.size), "ERROR_ARGUMENT");
    expect(sling_crowd_load(NULL, save.bytes, save.size), "ERROR_ARGUMENT");
    expect(sling_move(hero, NULL, NULL), "ERROR_ARGUMENT");
    expect(sling_move(NULL, hero, NULL), "ERROR_ARGUMENT");
    expect(sling_move(hero, hero, NULL), "ERROR_ARGUMENT");
    expect(sling_crowd_move(NULL, NULL, NULL), "ERROR_ARGUMENT");
    ck_assert_uint_eq(sling_checksum(NULL), 0);
    ck_assert_uint_eq(sling_crowd_checksum(NULL), 0);
}
