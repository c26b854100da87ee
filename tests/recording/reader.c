/* Reading recordings that are long, growing, cut short, joined, damaged or something else. */
#include "tape.h"

#include <string.h>

#define ADD(text) write_tape(text, sizeof(text) - 1, NULL)

/* The hero jumps in each even second, with `jumps` set to that second, and lands in each odd. */
static void record_seconds(uint32_t count)
{
    sling_recorder_attach(recorder, hero, "hero");
    for (uint32_t second = 1; second <= count; second++) {
        sling_recorder_tick(recorder, 1);
        sling_advance(hero, 1000);
        sling_send(hero, second % 2 ? LAND : LEAP);
        sling_set_number(hero, JUMPS, second);
        flush();
    }
}

static size_t bytes_read;

static size_t read_and_count(void *buffer, size_t size, uint64_t offset, void *context)
{
    const size_t count = read_tape(buffer, size, offset, context);
    bytes_read += count;
    return count;
}

TEST(seeking_reads_only_from_the_nearest_keyframe)
{
    enum { SECONDS = 30000 };
    record_seconds(SECONDS);
    ck_assert_uint_gt(tape.size, 2000000);
    recording = sling_recording_new(read_and_count, NULL, NULL);
    ck_assert_int_eq(sling_recording_scan(recording, 1000), SLING_PARTIAL);
    ck_assert_uint_lt(summary().bytes, 2000);
    ck_assert_int_eq(sling_recording_scan(recording, 0), SLING_OK);
    cursor = sling_cursor_new(recording);
    for (uint32_t i = 1; i < 60; i++) {
        const uint64_t second = 1 + i * 7919 % (SECONDS - 1);
        bytes_read = 0;
        ck_assert_int_eq(sling_cursor_seek_time(cursor, second * 1000000 + 250000), SLING_OK);
        ck_assert_uint_lt(bytes_read, 200000);
        const sling_machine *seen = sling_cursor_machine(cursor, 0);
        ck_assert_double_eq(sling_get_number(seen, JUMPS), (double)second);
        ck_assert_uint_eq(sling_time_in(seen, second % 2 ? IDLE : JUMP), 250);

        sling_record record = {.size = sizeof record};
        ck_assert_int_eq(sling_cursor_next(cursor, &record), SLING_OK);
        const uint64_t next = record.number;
        ck_assert_int_eq(sling_cursor_seek(cursor, next - 1), SLING_OK);
        ck_assert_int_eq(sling_cursor_next(cursor, &record), SLING_OK);
        ck_assert_uint_eq(record.number, next - 1);
        ck_assert_uint_eq(record.ticks, second * 1000);
    }
    ck_assert_int_eq(sling_cursor_seek(cursor, UINT64_MAX), SLING_OK);
    ck_assert_int_eq(sling_cursor_next(cursor, NULL), SLING_IGNORED);
}

TEST(a_recording_that_is_cut_anywhere_opens_up_to_the_cut)
{
    static char whole[8192];
    record_seconds(4);
    open_tape();
    const char *text = read_on();
    memcpy(whole, text, strlen(text) + 1);
    const size_t size = tape.size;
    size_t last_length = 0;
    for (tape.size = 0; tape.size <= size; tape.size++) {
        ck_assert_int_eq(open_tape(), SLING_OK);
        text = read_on();
        ck_assert_int_eq(strncmp(text, whole, strlen(text)), 0);
        ck_assert_uint_ge(strlen(text), last_length);
        last_length = strlen(text);
    }
    ck_assert_uint_eq(last_length, strlen(whole));
}

TEST(a_cursor_follows_a_file_that_grows_by_single_bytes)
{
    record_seconds(4);
    open_tape();
    const uint64_t count = summary().record_count;
    const size_t size = tape.size;
    tape.size = 0;
    open_tape();
    uint64_t seen = 0;
    for (; tape.size <= size; tape.size++) {
        ck_assert_int_eq(sling_recording_scan(recording, 0), SLING_OK);
        seen += sling_cursor_next(cursor, NULL) == SLING_OK;
    }
    ck_assert_uint_eq(seen, count);
}

TEST(a_keyframe_may_be_larger_than_the_readers_window)
{
    sling_crowd *crowd = sling_crowd_new(chart, 8000, NULL, 0);
    use_recorder(1 << 23, 0);
    ck_assert_int_eq(sling_recorder_attach_crowd(recorder, crowd, NULL), SLING_OK);
    sling_crowd_start(crowd, 7999);
    flush();
    tape.size = 0;
    sling_recorder_restart(recorder);
    flush();
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_uint_eq(sling_current(sling_cursor_machine(cursor, 7999)), IDLE);
    tape.size--;
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_ptr_null(sling_cursor_machine(cursor, 7999));
    sling_crowd_free(crowd);
}

TEST(recordings_may_be_joined_end_to_end)
{
    record_seconds(2);
    sling_detach_tracer(hero);
    use_recorder(1 << 16, 0);
    record_seconds(1);
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_uint_eq(summary().end_time, 3000000);
    sling_cursor_seek(cursor, UINT64_MAX);
    ck_assert_ptr_null(sling_cursor_machine(cursor, 0));
    ck_assert_uint_eq(sling_current(sling_cursor_machine(cursor, 1)), IDLE);
}

TEST(zeros_that_a_crash_left_at_the_end_are_named_and_the_rest_is_read)
{
    sling_recorder_attach(recorder, hero, NULL);
    flush();
    const size_t size = tape.size;
    ADD("\0\0\0\0");
    ck_assert_int_eq(open_tape(), SLING_ERROR_SAVE_DAMAGED);
    ck_assert_int_eq(sling_recording_scan(recording, 0), SLING_ERROR_SAVE_DAMAGED);
    ck_assert_uint_eq(summary().bytes, size);
    ck_assert_ptr_nonnull(strstr(summary().error, "can be read only up to byte "));
    ck_assert_str_eq(read_on(), "attached in Idle");
}

/* As doc/recording.md describes it. */
static void add_item(uint8_t tag, const char *body, uint8_t size)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (uint8_t)body[i]) * UINT64_C(1099511628211);
    write_tape((uint8_t[]){tag, (uint8_t)(size + 2)}, 2, NULL);
    write_tape(body, size, NULL);
    write_tape((uint8_t[]){(uint8_t)(hash ^ tag), (uint8_t)(hash >> 8)}, 2, NULL);
}

TEST(items_and_kinds_of_a_later_release_are_passed_over)
{
    sling_recorder_attach(recorder, hero, NULL);
    flush();
    add_item('x', "abc", 3);
    add_item('R', "\0\x7F\0\x80\2\1!", 7);
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_str_eq(read_on(), "attached in Idle; unknown record");
}

TEST(a_payload_that_is_shown_as_text_ends_where_its_record_does)
{
    sling_recorder_attach(recorder, hero, NULL);
    flush();
    add_item('R', "\0\x16\0\x40\6longer", 11);
    add_item('R', "\0\x16\0\x40\3a\nb", 8);
    ck_assert_int_eq(open_tape(), SLING_OK);
    ck_assert_str_eq(read_on(), "attached in Idle; in (root): longer; in (root): a\\nb");
}

static const struct {
    const char *bytes;
    sling_status status;
    const char *words;
} refusals[] = {
    {"<scxml>", SLING_ERROR_SAVE_FOREIGN, "not a Stateling recording"},
    {"SLNG\1", SLING_ERROR_SAVE_FOREIGN, "not a Stateling recording"},
    {"S\vLING-REC\r\r\n\1", SLING_ERROR_SAVE_FOREIGN, "binary mode"},
    {"S\vLING-REC\r\n\3", SLING_ERROR_SAVE_NEWER, "update Stateling"},
    {"S\vLING-REC\r\n\1R\2\1\1", SLING_ERROR_SAVE_DAMAGED, "up to byte 13"},
    {"S\vLING-REC\r\n\1L\1\1", SLING_ERROR_SAVE_DAMAGED, "up to byte 13"},
    {"S\vLING-REC\r\n\2T\1\1", SLING_ERROR_SAVE_DAMAGED, "up to byte 13"},
    {"S\vLING-REC\r\n\1T\1\2T\1\1", SLING_ERROR_SAVE_DAMAGED, "up to byte 16"},
    {"S\vLING-REC\r\n\1K\xFF\xFF\xFF\xFF\x7F", SLING_ERROR_SAVE_DAMAGED, "up to byte 13"},
};

LOOP_TEST(other_bytes_are_refused_with_the_reason, COUNT(refusals))
{
    write_tape(refusals[_i].bytes, strlen(refusals[_i].bytes), NULL);
    ck_assert_int_eq(open_tape(), refusals[_i].status);
    ck_assert_ptr_nonnull(strstr(summary().error, refusals[_i].words));
    ck_assert_str_eq(read_on(), "");
}

TEST(a_record_of_an_unknown_character_is_damage)
{
    ADD("S\vLING-REC\r\n\1K\0R\2\1\1");
    ck_assert_int_eq(open_tape(), SLING_ERROR_SAVE_DAMAGED);
    ck_assert_ptr_nonnull(strstr(summary().error, "up to byte 15"));
}

TEST(a_chart_that_does_not_build_gives_the_builders_reason)
{
    ADD("S\vLING-REC\r\n\1C\2\0\0");
    ck_assert_int_eq(open_tape(), SLING_ERROR_SAVE_DAMAGED);
    ck_assert_ptr_nonnull(strstr(summary().error, "this release refuses its chart: "));
}

TEST(a_flipped_bit_ends_the_recording_and_changes_no_record)
{
    static char whole[8192];
    record_seconds(2);
    open_tape();
    const char *text = read_on();
    memcpy(whole, text, strlen(text) + 1);
    for (size_t bit = 0; bit < 8 * tape.size; bit++) {
        tape.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        open_tape();
        text = read_on();
        if (summary().bytes > bit / 8 || strncmp(text, whole, strlen(text)) != 0)
            ck_abort_msg("bit %zu is not noticed: %s", bit, text);
        tape.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

TEST(damage_to_any_byte_of_format_1_leaves_what_was_scanned_readable)
{
    static const uint8_t changes[] = {1, 0x20, 0x40, 0x80};
    read_fixture(1, "hero.rec");
    size_t refused = 0;
    for (size_t i = 0; i < tape.size * COUNT(changes); i++) {
        tape.bytes[i / COUNT(changes)] ^= changes[i % COUNT(changes)];
        refused += open_tape() < 0;
        uint64_t count = 0;
        while (sling_cursor_next(cursor, NULL) == SLING_OK)
            count++;
        ck_assert_uint_eq(count, summary().record_count);
        sling_cursor_seek(cursor, 0);
        ck_assert_int_eq(read_on()[0] != 0, count > 0);
        ck_assert_int_eq(sling_cursor_next(cursor, NULL), SLING_IGNORED);
        tape.bytes[i / COUNT(changes)] ^= changes[i % COUNT(changes)];
    }
    ck_assert_uint_gt(refused, tape.size * COUNT(changes) / 3);
}

TEST(a_file_that_is_replaced_is_noticed)
{
    record_seconds(4000);
    open_tape();
    tape.size = 0;
    sling_recorder_restart(recorder);
    flush();
    ck_assert_int_eq(sling_cursor_seek(cursor, 20000), SLING_ERROR_MISMATCH);
    ck_assert_int_eq(sling_recording_scan(recording, 0), SLING_ERROR_MISMATCH);
    ck_assert_ptr_nonnull(strstr(summary().error, "open it again"));
}

TEST(reading_survives_each_allocation_that_fails)
{
    record_seconds(2);
    size_t nth = 0;
    do {
        allocator.failures = 0;
        allocator_fail(&allocator, ++nth);
        const sling_status status = open_tape();
        ck_assert(status == SLING_OK || status == SLING_ERROR_MEMORY || !recording);
        read_on();
    } while (allocator.failures > 0);
    ck_assert_uint_gt(nth, 10);
    ck_assert_int_eq(sling_cursor_next(cursor, NULL), SLING_IGNORED);
}

static void do_nothing(const sling_call *call, const sling_value *arguments, uint32_t count,
                       sling_value *result)
{
    (void)call, (void)arguments, (void)count, (void)result;
}

TEST(a_rebuilt_chart_has_its_functions_scripts_and_rate)
{
    sling_options options = {
        .size = sizeof options, .ticks_per_second = 60, .flags = SLING_POLL_ONCE};
    sling_builder *b = sling_builder_from(chart, &options);
    sling_add_functions(b, &(sling_function_def){"play", do_nothing, .min_arguments = 1}, 1,
                        sizeof(sling_function_def));
    sling_set_start_script(b, "var lives = 3; play('tune')");
    sling_chart *original = built(b);
    sling_machine *m = sling_machine_new(original, NULL);
    sling_recorder_attach(recorder, m, NULL);
    sling_start(m);
    ck_assert_ptr_nonnull(strstr(news(), "lives = 3"));

    const sling_chart *rebuilt = sling_recording_chart(recording, 0);
    sling_chart_options(rebuilt, &options);
    ck_assert_uint_eq(options.ticks_per_second, 60);
    ck_assert_uint_eq(options.flags, SLING_POLL_ONCE);
    ck_assert_uint_eq(sling_find_variable(rebuilt, "lives"),
                      sling_find_variable(original, "lives"));
    sling_machine_free(m);
    m = sling_machine_new(rebuilt, NULL);
    ck_assert_int_eq(sling_start(m), SLING_OK);
    ck_assert_double_eq(sling_get_number(m, sling_find_variable(rebuilt, "lives")), 3);
    sling_machine_free(m);
    sling_chart_free(original);
}

TEST(a_rebuilt_chart_keeps_the_names_that_diagrams_show_for_scripts)
{
    sling_builder *b = hero_builder();
    const sling_state_def rest = {
        .id = 50, .enter_script = "jumps = 2", .enter_name = "refill", .exit_name = "stand up"};
    sling_add_states(b, &rest, 1, sizeof rest);
    sling_chart *named = built(b);
    sling_machine *m = sling_machine_new(named, &hero_body);
    sling_recorder_attach(recorder, m, NULL);
    flush();
    ck_assert_int_eq(open_tape(), SLING_OK);
    char drawn[8192];
    sling_draw(sling_recording_chart(recording, 0), NULL, SLING_DOT, drawn, sizeof drawn, NULL);
    ck_assert_ptr_nonnull(strstr(drawn, "entry / refill\\nexit / stand up"));
    sling_machine_free(m);
    sling_chart_free(named);
}

TEST(a_recorded_row_keeps_its_blend)
{
    static const sling_transition_def rows[] = {
        {.from = HURT, .on = LEAP, .to = JUMP, .blend = 0.25F}};
    sling_builder *b = hero_builder();
    sling_add_transitions(b, SLING_ROWS(rows));
    sling_chart *blended = built(b);
    sling_machine *m = sling_machine_new(blended, &hero_body);
    sling_recorder_attach(recorder, m, "blended");
    flush();

    ck_assert_int_eq(open_tape(), SLING_OK);
    sling_transition_def row;
    sling_chart_transition(sling_recording_chart(recording, 0),
                           sling_chart_transition_count(blended) - 1, &row, sizeof row);
    ck_assert_float_eq(row.blend, 0.25F);
    sling_machine_free(m);
    sling_chart_free(blended);
}

static const struct {
    uint32_t type;
    sling_value value;
    const char *shown;
} fields[] = {
    {SLING_DOUBLE, {.number = 0.1}, "0.1"},
    {SLING_BOOL, {.number = 1}, "true"},
    {SLING_FLOAT, {.number = 0.5}, "0.5"},
    {SLING_INT8, {.number = -100}, "-100"},
    {SLING_UINT8, {.number = 200}, "200"},
    {SLING_INT16, {.number = -30000}, "-30000"},
    {SLING_UINT16, {.number = 60000}, "60000"},
    {SLING_INT32, {.number = -2e9}, "-2000000000"},
    {SLING_UINT32, {.number = 4e9}, "4000000000"},
    {SLING_INT64, {.number = -5e12}, "-5000000000000"},
    {SLING_VALUE, {.number = 2.5}, "2.5"},
    {SLING_VALUE, {.text = "sore"}, "sore"},
    {SLING_VALUE, {.number = 7, .type = SLING_OBJECT}, "(object)"},
};

LOOP_TEST(a_field_of_each_type_is_read_back, COUNT(fields))
{
    enum { FIRST = 20, LAST };
    struct both {
        body body;
        sling_value first, last;
    } character = {0};
    const sling_variable_def variables[] = {
        {FIRST, "first", fields[_i].type, SLING_FIELD, .offset = offsetof(struct both, first)},
        {LAST, "last", fields[_i].type, SLING_FIELD, .offset = offsetof(struct both, last)}};
    sling_builder *b = hero_builder();
    sling_add_variables(b, SLING_ROWS(variables));
    sling_chart *typed = built(b);
    sling_machine *m = sling_machine_new(typed, &character);
    sling_start(m);
    for (uint32_t id = FIRST; id <= LAST; id++)
        ck_assert_int_eq(sling_set(m, id, &fields[_i].value), SLING_OK);
    sling_recorder_attach(recorder, m, "typed");
    flush();

    ck_assert_int_eq(open_tape(), SLING_OK);
    read_on();
    for (uint32_t id = FIRST; id <= LAST; id++) {
        sling_value value;
        char shown[32];
        ck_assert_int_eq(sling_get(sling_cursor_machine(cursor, 0), id, &value), SLING_OK);
        sling_value_format(&value, shown, sizeof shown);
        ck_assert_str_eq(shown, fields[_i].shown);
    }
    sling_machine_free(m);
    sling_chart_free(typed);
}

TEST(bad_arguments_to_a_reader_are_refused)
{
    open_tape();
    ck_assert_ptr_null(sling_recording_new(NULL, NULL, NULL));
    ck_assert_ptr_null(sling_recording_new(read_tape, NULL, &(sling_options){0}));
    ck_assert_ptr_null(sling_cursor_new(NULL));
    ck_assert_int_eq(sling_recording_scan(NULL, 0), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recording_summary(NULL, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recording_summary(recording, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_recording_summary(recording, &(sling_summary){0}), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_cursor_next(cursor, &(sling_record){0}), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_cursor_next(NULL, NULL), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_cursor_seek(NULL, 0), SLING_ERROR_ARGUMENT);
    ck_assert_int_eq(sling_cursor_seek_time(NULL, 0), SLING_ERROR_ARGUMENT);
    ck_assert_ptr_null(sling_recording_chart(recording, 0));
    ck_assert_ptr_null(sling_recording_chart(NULL, 0));
    ck_assert_ptr_null(sling_recording_label(recording, 0));
    ck_assert_uint_eq(sling_recording_agent(NULL, 0), SLING_NO_AGENT);
    ck_assert_ptr_null(sling_cursor_machine(NULL, 0));
    ck_assert_uint_eq(sling_record_format(NULL, NULL, 0), 0);
}
