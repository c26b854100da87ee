/* Recordings in every format. All later releases must read them, so the files may never change.
 * hero.rec has every kind of item. With STATELING_WRITE set to a path, a test writes today's there.
 */
#include "tape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void play(void)
{
    const int32_t damage = 3;
    sling_crowd *crowd = sling_crowd_new(chart, 2, NULL, 0);
    use_recorder(SLING_MIN_RECORDER_SIZE, 0);
    sling_recorder_attach(recorder, hero, "hero");
    sling_send(hero, LEAP);
    tape.is_broken = 1;
    sling_recorder_flush(recorder, write_tape, NULL);
    tape.is_broken = 0;

    sling_recorder_attach_crowd(recorder, crowd, "bat");
    sling_crowd_start(crowd, 1);
    sling_recorder_tick(recorder, 0.25F);
    hero_body.vy = -2.5F;
    sling_tick(hero, 0.25F);
    sling_send_with(hero, HIT, &damage, sizeof damage);
    sling_send(hero, LAND);
    sling_crowd_free(crowd);

    sling_builder *b = hero_builder();
    sling_add_states(b, &(sling_state_def){.id = 50, .name = "Groan", .parent = HURT}, 1,
                     sizeof(sling_state_def));
    sling_chart *edited = built(b);
    sling_machine *moved = sling_machine_new(edited, &hero_body);
    sling_move(moved, hero, NULL);
    sling_recorder_tick(recorder, 0.125F);
    flush();
    sling_machine_free(moved);
    sling_chart_free(edited);
}

static void expect_the_play(void)
{
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_str_eq(read_on(),
                     "lost 9 records; attached while stopped; attached while stopped; enter Idle; "
                     "vy = -2.5; transition Jump -> Fall; exit Jump; enter Fall; event hit; "
                     "_event.data.damage > 0 is true: _event.data.damage is 3; "
                     "transition (any) -> Hurt on hit; exit Fall; exit Air; "
                     "action: (any) -> Hurt on hit; mood = 'sore'; enter Hurt; event land; "
                     "ignored land in Hurt; detached; detached; moved in Groan");
    ck_assert_uint_eq(summary().end_time, 375000);
    ck_assert_uint_eq(summary().character_count, 3);
    ck_assert_str_eq(sling_recording_label(recording, 2), "bat");
    ck_assert_uint_eq(sling_recording_agent(recording, 2), 1);

    const sling_machine *seen = sling_cursor_machine(cursor, 0);
    ck_assert_uint_eq(sling_time_in(seen, HURT), 125);
    ck_assert_double_eq(sling_get_number(seen, JUMPS), 1);
    ck_assert_double_eq(sling_get_number(seen, GRAVITY), 9.8);
    ck_assert_str_eq(sling_state_tag(sling_machine_chart(seen), FALL, "anim"), "fall");
}

LOOP_TEST(a_recording_in_any_format_reads_whole, 2)
{
    read_fixture(_i + 1, "hero.rec");
    expect_the_play();
}

TEST(recordings_in_different_formats_may_be_joined)
{
    read_fixture(2, "hero.rec");
    read_fixture(1, "hero.rec");
    read_fixture(2, "hero.rec");
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_uint_eq(summary().character_count, 9);
}

/* Its chart came from SCXML, and has every flag that format 1 knew. */
TEST(a_loaded_chart_in_format_1_reads_whole)
{
    read_fixture(1, "loaded.rec");
    ck_assert_int_eq(open_tape(), SLING_OK);
    const char *text = read_on();
    ck_assert_ptr_nonnull(strstr(text, "hp = 93"));
    ck_assert_ptr_nonnull(strstr(text, "enter Aim; event jump"));
    ck_assert_uint_eq(summary().end_time, 375000);
}

TEST(the_same_play_reads_the_same_today)
{
    play();
    const char *path = getenv("STATELING_WRITE");
    FILE *file = path ? fopen(path, "wb") : NULL;
    if (file) {
        ck_assert_uint_eq(fwrite(tape.bytes, 1, tape.size, file), tape.size);
        ck_assert_int_eq(fclose(file), 0);
    }
    expect_the_play();
}
