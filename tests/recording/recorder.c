/* What a recorder keeps. */
#include "tape.h"

#include <string.h>

static void attach_hero(void)
{
    ck_assert_int_eq(sling_recorder_attach(recorder, hero, "hero"), SLING_OK);
    ck_assert_str_eq(news(), "attached in Idle");
}

static void hit(sling_machine *m, int32_t damage)
{
    sling_send_with(m, HIT, &damage, sizeof damage);
}

TEST(it_keeps_events_with_their_outcomes_and_changes_of_variables)
{
    attach_hero();
    sling_send(hero, LEAP);
    ck_assert_str_eq(news(), "event leap; since('Hurt') > 50 is true: since('Hurt') is Infinity; "
                             "transition Idle -> Jump on leap; exit Idle; "
                             "action: Idle -> Jump on leap; jumps = 1; enter Air; enter Jump");
    hit(hero, 0);
    ck_assert_str_eq(news(), "event hit; _event.data.damage > 0 is false: "
                             "_event.data.damage is 0; ignored hit in Jump");
}

TEST(a_condition_is_explained_with_the_time_since_a_state_was_left)
{
    hit(hero, 1);
    sling_advance(hero, 310);
    attach_hero();
    sling_send(hero, LEAP);
    ck_assert_str_eq(news(), "event leap; since('Hurt') > 50 is false: since('Hurt') is 10; "
                             "ignored leap in Idle");
    hit(hero, 1);
    sling_advance(hero, 320);
    news();
    sling_send(hero, LEAP);
    ck_assert_ptr_nonnull(strstr(news(), "since('Hurt') is 20"));
}

TEST(it_leaves_out_polls_but_sees_the_field_that_ended_them)
{
    sling_send(hero, LEAP);
    sling_recorder_attach(recorder, hero, NULL);
    for (int frame = 0; frame < 10; frame++)
        sling_tick(hero, 0.01F);
    hero_body.vy = -1.5F;
    sling_tick(hero, 0.01F);
    ck_assert_str_eq(news(), "attached in Jump; vy = -1.5; transition Jump -> Fall; exit Jump; "
                             "enter Fall");
}

TEST(it_keeps_polls_and_bubbling_on_request)
{
    use_recorder(1 << 16, SLING_WITH_POLLS | SLING_WITH_BUBBLING);
    sling_send(hero, LEAP);
    sling_recorder_attach(recorder, hero, NULL);
    sling_send(hero, BLOCK);
    ck_assert_str_eq(news(), "attached in Jump; event block; Jump passes block on; "
                             "Air passes block on; ignored block in Jump; "
                             "vy < 0 is false: vy is 0");
}

TEST(a_hold_on_a_polled_row_is_kept_once_for_each_stay)
{
    attach_hero();
    for (int stay = 0; stay < 2; stay++) {
        sling_send(hero, BLOCK);
        for (int frame = 0; frame < 12; frame++)
            sling_tick(hero, 0.01F);
        ck_assert_ptr_nonnull(strstr(news(), "enter Guarding; held by Guarding: Guarding -> Idle; "
                                             "transition Guarding -> Idle"));
    }
}

TEST(tries_of_a_kept_event_are_left_out_until_something_comes_of_one)
{
    sling_machine_free(hero);
    sling_chart_free(chart);
    sling_builder *b = hero_builder();
    sling_reserve(b, 0, 1);
    sling_add_transitions(b, &(sling_transition_def){.on = LAND, .when = "vy > 1"}, 1,
                          sizeof(sling_transition_def));
    chart = built(b);
    hero = sling_machine_new(chart, &hero_body);
    sling_start(hero);
    attach_hero();
    sling_send_buffered(hero, LAND, 1000, NULL, 0);
    for (int frame = 0; frame < 10; frame++)
        sling_tick(hero, 0.01F);
    hero_body.vy = 2;
    sling_tick(hero, 0.01F);
    ck_assert_str_eq(news(), "event land; vy > 1 is false: vy is 0; kept land; vy = 2; retry land; "
                             "vy > 1 is true: vy is 2; transition (any) -> (stay) on land");
}

TEST(a_setter_is_kept_only_if_it_changes_the_value)
{
    attach_hero();
    sling_set_number(hero, JUMPS, 0);
    sling_set_number(hero, JUMPS, 3);
    sling_set_number(hero, VY, 2);
    sling_set(hero, MOOD, &(sling_value){.text = "sore", .type = SLING_TEXT});
    ck_assert_str_eq(news(), "jumps = 3; vy = 2; mood = 'sore'");
}

TEST(sampling_sees_fields_while_nothing_happens)
{
    ck_assert_int_eq(sling_sample(hero), SLING_IGNORED);
    attach_hero();
    hero_body.vy = 4;
    ck_assert_int_eq(sling_sample(hero), SLING_OK);
    ck_assert_int_eq(sling_sample(hero), SLING_OK);
    ck_assert_str_eq(news(), "vy = 4");
}

TEST(a_stopped_machine_is_recorded_from_its_start)
{
    sling_set_number(hero, JUMPS, 2);
    sling_stop(hero);
    sling_recorder_attach(recorder, hero, NULL);
    sling_start(hero);
    ck_assert_str_eq(news(), "attached while stopped; jumps = 0; enter Idle");
}

TEST(time_follows_the_characters_until_it_is_given)
{
    sling_advance(hero, 5000);
    attach_hero();
    hit(hero, 1);
    sling_advance(hero, 1000);
    news();
    ck_assert_uint_eq(summary().end_time, 300000);
    ck_assert_int_eq(sling_recorder_tick(recorder, 0.25F), SLING_OK);
    sling_send(hero, LAND);
    news();
    ck_assert_uint_eq(summary().end_time, 550000);
    ck_assert_int_eq(sling_recorder_tick(recorder, -1), SLING_ERROR_TIME);
    ck_assert_int_eq(sling_recorder_tick(recorder, 1e30F), SLING_ERROR_TIME);
}

TEST(a_character_that_is_stuck_goes_on_ageing)
{
    attach_hero();
    sling_recorder_tick(recorder, 5);
    news();
    ck_assert_uint_eq(sling_time_in(sling_cursor_machine(cursor, 0), IDLE), 5000);
    sling_cursor_seek_time(cursor, 2000000);
    ck_assert_uint_eq(sling_time_in(sling_cursor_machine(cursor, 0), IDLE), 2000);
}

LOOP_TEST(a_character_ages_at_its_time_scale, 2)
{
    sling_stand_in stand_in;
    const sling_options options = {.size = sizeof options, .flags = SLING_TIME_SCALES};
    sling_chart *scaled = built(sling_builder_from(chart, &options));
    sling_crowd *crowd = _i ? sling_crowd_new(scaled, 1, NULL, 0) : NULL;
    sling_machine *m =
        crowd ? sling_crowd_machine(crowd, 0, &stand_in) : sling_machine_new(scaled, NULL);
    sling_start(m);
    sling_recorder_attach(recorder, m, NULL);
    static const float scales[] = {1, 0, 0.5F};
    for (size_t i = 0; i < COUNT(scales); i++) {
        sling_set_time_scale(m, scales[i]);
        sling_recorder_tick(recorder, 5);
        ck_assert_int_eq(crowd ? sling_crowd_advance(crowd, 5000) : sling_advance(m, 5000), 0);
    }
    ck_assert_str_eq(news(), "attached in Idle; time runs at 0%; time runs at 50%");
    sling_cursor_seek_time(cursor, 9000000);
    ck_assert_uint_eq(sling_time_in(sling_cursor_machine(cursor, 0), IDLE), 5000);

    tape.size = 0;
    sling_recorder_restart(recorder);
    flush();
    open_tape();
    ck_assert_uint_eq(sling_time_in(sling_cursor_machine(cursor, 0), IDLE), 7500);
    ck_assert_uint_eq(sling_time_in(m, IDLE), 7500);
    if (crowd)
        sling_crowd_free(crowd);
    else
        sling_machine_free(m);
    sling_chart_free(scaled);
}

TEST(an_hour_of_frames_is_an_hour)
{
    attach_hero();
    for (int frame = 0; frame < 3600 * 60; frame++)
        sling_recorder_tick(recorder, 1.0F / 60);
    news();
    ck_assert_uint_eq(summary().end_time / 1000, 3600000);
}

TEST(a_rollback_by_memcpy_is_seen_at_the_next_record)
{
    uint64_t checkpoint[64];
    ck_assert_uint_le(sling_machine_size(chart), sizeof checkpoint);
    attach_hero();
    memcpy(checkpoint, hero, sling_machine_size(chart));
    sling_advance(hero, 100);
    sling_send(hero, LEAP);
    news();
    memcpy(hero, checkpoint, sling_machine_size(chart));
    sling_send(hero, LAND);
    ck_assert_str_eq(news(), "restored in Idle; event land; ignored land in Idle");
    ck_assert_uint_eq(summary().end_time, 100000);
}

TEST(a_copy_from_before_detaching_is_safe_and_can_be_attached_again)
{
    uint64_t checkpoint[64];
    attach_hero();
    memcpy(checkpoint, hero, sling_machine_size(chart));
    ck_assert_int_eq(sling_detach_tracer(hero), SLING_OK);
    memcpy(hero, checkpoint, sling_machine_size(chart));
    sling_send(hero, LEAP);
    ck_assert_str_eq(news(), "detached");
    ck_assert_int_eq(sling_recorder_attach(recorder, hero, "again"), SLING_OK);
    ck_assert_int_eq(sling_recorder_attach(recorder, hero, "again"), SLING_IGNORED);
    ck_assert_str_eq(news(), "attached in Jump");
}

TEST(detaching_a_copy_leaves_the_original_attached)
{
    uint64_t ghost[64];
    attach_hero();
    sling_detach_tracer(memcpy(ghost, hero, sling_machine_size(chart)));
    sling_send((sling_machine *)ghost, LEAP);
    sling_send(hero, LAND);
    ck_assert_str_eq(news(), "event land; ignored land in Idle");
}

TEST(copies_and_loads_keep_the_attachment_and_show_at_once)
{
    uint8_t save[512];
    size_t size = 0;
    sling_machine *other = sling_machine_new(chart, NULL);
    attach_hero();
    sling_save(hero, save, sizeof save, &size);
    ck_assert_int_eq(sling_machine_copy(other, hero), SLING_OK);
    hit(other, 1);
    ck_assert_int_eq(sling_machine_copy(hero, other), SLING_OK);
    ck_assert_int_eq(sling_load(hero, save, size), SLING_OK);
    ck_assert_str_eq(news(), "restored in Hurt; restored in Idle");
    sling_machine_free(other);
}

static sling_chart *edited_chart(void)
{
    sling_builder *b = hero_builder();
    sling_add_states(b, &(sling_state_def){.id = 50, .name = "Yawn", .parent = IDLE}, 1,
                     sizeof(sling_state_def));
    return built(b);
}

TEST(the_recorder_follows_a_move_to_a_reloaded_chart)
{
    sling_chart *edited = edited_chart();
    sling_machine *moved = sling_machine_new(edited, &hero_body);
    sling_recorder_attach(recorder, hero, "hero");
    sling_move(moved, hero, &(sling_mapping){sizeof(sling_mapping), .flags = SLING_MAP_CALLBACKS});
    sling_machine_free(hero);
    sling_chart_free(chart);
    hero = moved;
    chart = edited;
    sling_send(hero, LAND);
    ck_assert_str_eq(news(), "attached in Idle; moved in Yawn; enter Yawn; event land; "
                             "ignored land in Yawn");
    ck_assert_uint_eq(summary().character_count, 1);
    ck_assert_uint_eq(summary().chart_count, 2);
    ck_assert_ptr_eq(sling_machine_chart(sling_cursor_machine(cursor, 0)),
                     sling_recording_chart(recording, 1));
}

static void reload_hero(uint32_t added_states)
{
    sling_builder *b = hero_builder();
    for (uint32_t i = 0; i < added_states; i++)
        sling_add_states(b, &(sling_state_def){.id = 50 + i}, 1, sizeof(sling_state_def));
    sling_chart *edited = built(b);
    sling_machine *moved = sling_machine_new(edited, &hero_body);
    ck_assert_int_eq(sling_move(moved, hero, NULL), SLING_OK);
    sling_machine_free(hero);
    sling_chart_free(chart);
    hero = moved;
    chart = edited;
}

LOOP_TEST(recording_goes_on_through_any_number_of_reloads, 2)
{
    use_recorder(1 << 16, 0);
    attach_hero();
    for (uint32_t reload = 1; reload <= 200; reload++) {
        reload_hero(reload);
        if (_i)
            flush();
    }
    sling_send(hero, BLOCK);
    flush();
    ck_assert_int_eq(open_tape(), SLING_OK);
    sling_cursor_seek(cursor, UINT64_MAX);
    ck_assert_uint_eq(sling_current(sling_cursor_machine(cursor, 0)), GUARDING);
    ck_assert_int_eq(sling_recorder_lost(recorder) == 0, _i);
}

TEST(a_move_to_a_chart_that_cannot_fit_is_reported)
{
    use_recorder(SLING_MIN_RECORDER_SIZE, 0);
    attach_hero();
    reload_hero(3000);
    ck_assert_int_eq(sling_recorder_flush(recorder, write_tape, NULL), SLING_ERROR_BUFFER);
    ck_assert_ptr_nonnull(strstr(news(), "lost 1 record"));
}

TEST(a_crowd_is_followed_through_a_copy_a_move_and_freeing)
{
    sling_stand_in stand_in;
    sling_chart *edited = edited_chart();
    sling_crowd *crowd = sling_crowd_new(chart, 2, NULL, 0);
    sling_crowd *checkpoint = sling_crowd_new(chart, 2, NULL, 0);
    sling_crowd *moved = sling_crowd_new(edited, 2, NULL, 0);
    sling_crowd_start(checkpoint, 1);
    ck_assert_int_eq(sling_recorder_attach_crowd(recorder, crowd, "bat"), SLING_OK);
    ck_assert_int_eq(sling_recorder_attach_crowd(recorder, crowd, "bat"), SLING_IGNORED);
    ck_assert_int_eq(sling_crowd_copy(crowd, checkpoint), SLING_OK);
    sling_crowd_move(moved, crowd, NULL);
    sling_crowd_free(crowd);
    sling_crowd_send_all(moved, LAND, NULL, 0);
    sling_machine_free(sling_crowd_machine(moved, 1, &stand_in));
    sling_crowd_free(moved);
    ck_assert_str_eq(news(), "attached while stopped; attached while stopped; restored in Idle; "
                             "moved while stopped; moved in Yawn; event land; "
                             "ignored land in Yawn; restored while stopped; detached; detached");
    ck_assert_uint_eq(summary().character_count, 2);
    ck_assert_str_eq(sling_recording_label(recording, 1), "bat");
    ck_assert_uint_eq(sling_recording_agent(recording, 1), 1);
    ck_assert_ptr_null(sling_cursor_machine(cursor, 1));
    sling_crowd_free(checkpoint);
    sling_chart_free(edited);
}

TEST(after_the_ring_wraps_an_idle_character_is_still_known)
{
    sling_machine *busy = sling_machine_new(chart, NULL);
    use_recorder(SLING_MIN_RECORDER_SIZE, 0);
    sling_recorder_attach(recorder, hero, "hero");
    sling_recorder_attach(recorder, busy, "busy");
    sling_send(hero, LEAP);
    sling_start(busy);
    const size_t allocations = allocator.calls;
    for (int i = 0; i < 1000; i++)
        hit(busy, 0);
    flush();
    ck_assert_uint_eq(allocator.calls, allocations);

    ck_assert_int_eq(open_tape(), SLING_OK);
    const sling_machine *seen = sling_cursor_machine(cursor, 0);
    ck_assert_uint_eq(sling_current(seen), JUMP);
    ck_assert_double_eq(sling_get_number(seen, JUMPS), 1);
    ck_assert_str_eq(sling_recording_label(recording, 0), "hero");
    ck_assert_uint_eq(summary().lost_count, sling_recorder_lost(recorder));
    ck_assert_uint_eq(summary().lost_count + summary().record_count - 1, 2 + 8 + 1 + 3000);
    ck_assert_int_eq(strncmp(read_on(), "lost 2", 6), 0);
    sling_machine_free(busy);
}

TEST(characters_that_come_and_go_reuse_their_room)
{
    use_recorder(SLING_MIN_RECORDER_SIZE, 0);
    for (int i = 0; i < 2000; i++) {
        sling_machine *m = sling_machine_new(chart, NULL);
        if (sling_recorder_attach(recorder, m, "spark") != SLING_OK)
            ck_abort_msg("no room for character %d", i);
        sling_start(m);
        sling_machine_free(m);
    }
    flush();
    ck_assert_int_eq(open_tape(), SLING_OK);
}

TEST(a_crowd_that_does_not_fit_is_refused_whole)
{
    sling_crowd *crowd = sling_crowd_new(chart, 1000, NULL, 0);
    use_recorder(SLING_MIN_RECORDER_SIZE, 0);
    ck_assert_int_eq(sling_recorder_attach_crowd(recorder, crowd, NULL), SLING_ERROR_BUFFER);
    ck_assert_int_eq(sling_crowd_detach_tracer(crowd), SLING_IGNORED);
    sling_stand_in stand_in;
    uint32_t count = 0;
    while (sling_recorder_attach(recorder, sling_crowd_machine(crowd, count, &stand_in), "") == 0)
        count++;
    ck_assert_uint_gt(count, 10);
    ck_assert_int_eq(sling_recorder_attach(recorder, hero, NULL), SLING_ERROR_BUFFER);
    flush();
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_uint_eq(summary().character_count, count);
    sling_crowd_free(crowd);
}

TEST(a_long_label_is_cut_between_characters)
{
    char label[80] = "";
    for (size_t i = 0; i + 2 < sizeof label; i += 2)
        memcpy(label + i, "\xC3\xA9", 3);
    sling_recorder_attach(recorder, hero, label);
    news();
    ck_assert_uint_eq(strlen(sling_recording_label(recording, 0)), SLING_MAX_LABEL - 1);
    ck_assert_uint_eq(sling_recording_agent(recording, 0), SLING_NO_AGENT);
}

TEST(after_a_failed_write_the_next_file_is_whole_and_counts_the_loss)
{
    attach_hero();
    sling_send(hero, LEAP);
    tape.is_broken = 1;
    ck_assert_int_eq(sling_recorder_flush(recorder, write_tape, NULL), SLING_ERROR_FILE);
    tape.is_broken = 0;
    tape.size = 0;
    sling_send(hero, BLOCK);
    flush();
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_str_eq(read_on(), "lost 8 records; event block; ignored block in Jump");
}

TEST(a_restart_gives_a_file_that_stands_alone)
{
    attach_hero();
    sling_recorder_tick(recorder, 2);
    sling_send(hero, LEAP);
    sling_recorder_tick(recorder, 1);
    flush();
    tape.size = 0;
    sling_recorder_restart(recorder);
    flush();
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_uint_eq(summary().start_time, 3000000);
    ck_assert_uint_eq(sling_time_in(sling_cursor_machine(cursor, 0), JUMP), 1000);
}

TEST(bad_arguments_to_a_recorder_are_refused)
{
    static uint64_t memory[SLING_MIN_RECORDER_SIZE / 8 + 1];
    ck_assert_ptr_null(sling_recorder_init(NULL, sizeof memory, 0));
    ck_assert_ptr_null(sling_recorder_init(memory, SLING_MIN_RECORDER_SIZE - 1, 0));
    ck_assert_ptr_null(sling_recorder_init((char *)memory + 4, SLING_MIN_RECORDER_SIZE, 0));
    ck_assert_ptr_null(sling_recorder_init(memory, sizeof memory, 4));
    ck_assert_int_eq(sling_recorder_attach(NULL, hero, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recorder_attach(recorder, NULL, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recorder_attach_crowd(NULL, NULL, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recorder_attach_crowd(recorder, NULL, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recorder_flush(recorder, NULL, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recorder_flush(NULL, write_tape, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recorder_tick(NULL, 0), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_sample(NULL), SLING_ERROR_ARGUMENT);
    ck_assert_uint_eq(sling_recorder_lost(NULL), 0);
    sling_recorder_restart(NULL);

    sling_recorder_attach(recorder, hero, NULL);
    ck_assert_int_eq(sling_recorder_attach(sling_recorder_init(memory, sizeof memory, 0), hero, ""),
                     SLING_ERROR_ATTACHED);
}
