#include "tape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tape tape;
test_allocator allocator;
sling_chart *chart;
body hero_body;
sling_machine *hero;
sling_recorder *recorder;
sling_recording *recording;
sling_cursor *cursor;
static void *recorder_memory;

sling_builder *hero_builder(void)
{
    static const sling_tag falling[] = {{"anim", "fall"}, {0}};
    static const sling_state_def states[] = {
        {.id = IDLE, .name = "Idle", .enter_script = "jumps = 0"},
        {.id = HURT, .name = "Hurt"},
        {.id = AIR, .name = "Air"},
        {.id = JUMP, .name = "Jump", .parent = AIR},
        {.id = FALL, .name = "Fall", .parent = AIR, .tags = falling},
        {.id = GUARDING, .name = "Guarding", .hold = 100},
    };
    static const sling_transition_def rows[] = {
        {.from = IDLE, .on = LEAP, .to = JUMP, .when = "since('Hurt') > 50", .script = "jumps++"},
        {.from = JUMP, .to = FALL, .when = "vy < 0"},
        {.from = AIR, .on = LAND, .to = IDLE},
        {.on = HIT, .to = HURT, .when = "_event.data.damage > 0", .script = "mood = 'sore'"},
        {.from = HURT, .after = 300, .to = IDLE},
        {.from = IDLE, .on = BLOCK, .to = GUARDING},
        {.from = GUARDING, .to = IDLE, .flags = SLING_ALWAYS},
    };
    static const sling_event_def events[] = {
        {LEAP, "leap", 0}, {LAND, "land", 0}, {HIT, "hit", 0}, {BLOCK, "block", 0}};
    static const sling_variable_def variables[] = {
        {.id = JUMPS, .name = "jumps", .type = SLING_INT32},
        {VY, "vy", SLING_FLOAT, SLING_FIELD, .offset = offsetof(body, vy)},
        {.id = MOOD, .name = "mood", .initial = "'calm'"},
        {.id = GRAVITY, .name = "gravity", .flags = SLING_CONSTANT, .value = 9.8},
    };
    static const sling_payload_def payloads[] = {{HIT, "damage", SLING_INT32, 0}};
    const sling_options options = allocator_options(&allocator);
    sling_builder *b = sling_builder_new(&options);
    sling_add_states(b, SLING_ROWS(states));
    sling_add_transitions(b, SLING_ROWS(rows));
    sling_add_events(b, SLING_ROWS(events));
    sling_add_variables(b, SLING_ROWS(variables));
    sling_add_payloads(b, SLING_ROWS(payloads));
    return b;
}

sling_chart *built(sling_builder *b)
{
    sling_chart *result = sling_build(b);
    ck_assert_msg(result, "%s", sling_builder_error(b));
    sling_builder_free(b);
    return result;
}

void use_recorder(size_t size, uint32_t flags)
{
    free(recorder_memory);
    recorder_memory = malloc(size);
    ck_assert_ptr_nonnull(recorder_memory);
    recorder = sling_recorder_init(memset(recorder_memory, 0xEE, size), size, flags);
    ck_assert_ptr_nonnull(recorder);
}

void set_up(unsigned mode)
{
    (void)mode;
    allocator = (test_allocator){0};
    hero_body = (body){0};
    chart = built(hero_builder());
    hero = sling_machine_new(chart, &hero_body);
    sling_start(hero);
    use_recorder(1 << 18, 0);
}

static void close_tape(void)
{
    sling_cursor_free(cursor);
    sling_recording_free(recording);
    cursor = NULL;
    recording = NULL;
}

void tear_down(void)
{
    close_tape();
    sling_machine_free(hero);
    sling_chart_free(chart);
    free(recorder_memory);
    recorder_memory = NULL;
    free(tape.bytes);
    tape = (struct tape){0};
    ck_assert_uint_eq(allocator.live_blocks, 0);
}

int32_t write_tape(const void *bytes, size_t size, void *context)
{
    (void)context;
    if (tape.is_broken)
        return 0;
    if (tape.size + size > tape.capacity) {
        tape.capacity = 2 * (tape.size + size);
        uint8_t *grown = realloc(tape.bytes, tape.capacity);
        if (!grown)
            abort();
        tape.bytes = grown;
    }
    memcpy(tape.bytes + tape.size, bytes, size);
    tape.size += size;
    return 1;
}

size_t read_tape(void *buffer, size_t size, uint64_t offset, void *context)
{
    (void)context;
    if (offset >= tape.size)
        return 0;
    const size_t count = size < tape.size - offset ? size : tape.size - (size_t)offset;
    memcpy(buffer, tape.bytes + offset, count);
    return count;
}

void read_fixture(int format, const char *name)
{
    const char *folder = getenv("srcdir");
    char path[4096];
    uint8_t bytes[4096];
    (void)snprintf(path, sizeof path, "%s/tests/recording/format-%d/%s", folder ? folder : ".",
                   format, name);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    write_tape(bytes, fread(bytes, 1, sizeof bytes, file), NULL);
    ck_assert_int_eq(fclose(file), 0);
}

void flush(void)
{
    if (sling_recorder_flush(recorder, write_tape, NULL) != SLING_OK)
        ck_abort_msg("the flush failed");
}

sling_status open_tape(void)
{
    close_tape();
    const sling_options options = allocator_options(&allocator);
    recording = sling_recording_new(read_tape, NULL, &options);
    const sling_status status = sling_recording_scan(recording, 0);
    cursor = sling_cursor_new(recording);
    return status;
}

sling_summary summary(void)
{
    sling_summary result = {.size = sizeof result};
    ck_assert_int_eq(sling_recording_summary(recording, &result), SLING_OK);
    return result;
}

const char *read_on(void)
{
    static char text[8192];
    size_t length = 0;
    sling_record record = {.size = sizeof record};
    text[2] = '\0';
    while (length + 2 < sizeof text && sling_cursor_next(cursor, &record) == SLING_OK) {
        text[length++] = ';';
        text[length++] = ' ';
        length += sling_record_format(&record, text + length, sizeof text - length);
    }
    return text + 2;
}

const char *news(void)
{
    flush();
    ck_assert_int_eq(recording ? sling_recording_scan(recording, 0) : open_tape(), SLING_OK);
    return read_on();
}
