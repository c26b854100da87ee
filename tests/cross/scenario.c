/* One long seeded run, in two halves, that must go the same way on every platform.
 *   scenario play     prints the hashes of both halves
 *   scenario save     plays the first half, and writes its saves to standard output
 *   scenario resume   loads those from standard input, and prints the hashes of the second half */
#include "../support/random.h"
#include "charts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum {
    STEPS_IN_A_HALF = 5000,
    STEPS_BETWEEN_SAVES = 500,
    AGENTS = 9 * SLING_CROWD_GRAIN + 3, /* more than an update groups at a time */
    SAVE_CAPACITY = 1 << 18
};

typedef struct setup {
    const char *name;
    void (*add_rows)(sling_builder *b);
    sling_trace_fn trace;
    uint32_t kinds_to_trace; /* so that a change to the run cannot quietly leave a feature out */
} setup;

typedef struct simulation {
    record record;
    uint64_t saves; /* a hash of their bytes, and of the checksums */
    test_random random;
    sling_chart *chart;
    sling_machine *hero;
    sling_crowd *crowd;
    character characters[AGENTS + 1]; /* the last is the hero */
    unsigned char save[SAVE_CAPACITY];
} simulation;

static void require(int holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "scenario: %s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static void require_ok(sling_status status)
{
    require(status == SLING_OK, sling_status_message(status));
}

static simulation *new_simulation(const setup *with)
{
    simulation *s = calloc(1, sizeof *s);
    require(s != NULL, "out of memory");
    const sling_options options = {.size = sizeof options,
                                   .trace = with->trace,
                                   .trace_context = &s->record,
                                   .payload_size = 12,
                                   .store_length = with->add_rows == add_hero ? 4 : 0};
    sling_builder *b = sling_builder_new(&options);
    with->add_rows(b);
    s->chart = sling_build(b);
    require(s->chart != NULL, sling_builder_error(b));
    sling_builder_free(b);

    for (uint32_t i = 0; i <= AGENTS; i++)
        s->characters[i] = (character){&s->record, i};
    s->hero = sling_machine_new(s->chart, &s->characters[AGENTS]);
    s->crowd = sling_crowd_new(s->chart, AGENTS, s->characters, sizeof(character));
    require(s->hero && s->crowd, "out of memory");
    return s;
}

static void free_simulation(simulation *s)
{
    sling_crowd_free(s->crowd);
    sling_machine_free(s->hero);
    sling_chart_free(s->chart);
    free(s);
}

/* C leaves the order of a call's arguments open, so no call here draws twice. */
static uint32_t draw(simulation *s, uint32_t bound)
{
    return random_below(&s->random, bound);
}

static sling_event_id draw_event(simulation *s)
{
    return 1 + draw(s, LAST_EVENT);
}

static float draw_seconds(simulation *s)
{
    static const float frames[] = {0.016666668F, 0.006944444F, 0.033333335F, 0.0001F, 0.1F};
    return frames[draw(s, sizeof frames / sizeof frames[0])];
}

static sling_status change_at_random(simulation *s, sling_machine *m)
{
    static const uint32_t flags[] = {0, SLING_SKIP_EXIT, SLING_REENTER, SLING_FORCE};
    sling_state_id states[32];
    const size_t count = sling_chart_states(s->chart, states, 32);
    const sling_state_id target = states[draw(s, (uint32_t)count)];
    return sling_change(m, target, flags[draw(s, 4)]);
}

static sling_status drive_one(simulation *s, sling_machine *m)
{
    static const char payload[] = "\x80\xFF payload";
    const sling_event_id event = draw_event(s);
    const uint32_t ticks = draw(s, 200);
    const size_t size = draw(s, sizeof payload);
    if (!sling_is_in(m, 0))
        return sling_start(m);
    switch (draw(s, 10)) {
    case 0:
        return sling_send_buffered(m, event, ticks, payload, size);
    case 1:
        return sling_send_delayed(m, event, ticks, draw(s, 3), payload, size);
    case 2:
        return ticks < 4 ? sling_stop(m) : sling_cancel(m, event, 0);
    case 3:
        return change_at_random(s, m);
    case 4:
        return sling_send_with(m, event, payload, size);
    default:
        return sling_send(m, event);
    }
}

/* Mostly a frame or two, but now and then enough to take the clocks past 32 bits. */
static uint32_t draw_ticks(simulation *s)
{
    return draw(s, 200) == 0 ? UINT32_MAX : draw(s, 40);
}

static sling_status pass_time(simulation *s)
{
    switch (draw(s, 4)) {
    case 0:
        return sling_tick(s->hero, draw_seconds(s));
    case 1:
        return sling_update(s->hero, draw(s, PHASES), 0.02F);
    default:
        return sling_advance(s->hero, draw_ticks(s));
    }
}

static sling_status drive_crowd(simulation *s)
{
    sling_message messages[8];
    for (size_t i = 0; i < 8; i++) {
        messages[i].agent = draw(s, AGENTS);
        messages[i].event = draw_event(s);
    }
    switch (draw(s, 24)) {
    case 0:
        return sling_crowd_tick(s->crowd, draw_seconds(s));
    case 1:
        return sling_crowd_update(s->crowd, draw(s, PHASES), 0.02F);
    case 2:
        return sling_crowd_send_all(s->crowd, draw_event(s), NULL, 0);
    case 3:
    case 4:
        return sling_crowd_advance(s->crowd, draw_ticks(s));
    default:
        return sling_crowd_send_many(s->crowd, SLING_ROWS(messages));
    }
}

static void step(simulation *s)
{
    uint64_t *calls = &s->record.calls;
    sling_stand_in stand_in;
    sling_machine *agent = sling_crowd_machine(s->crowd, draw(s, AGENTS), &stand_in);
    hash_value(calls, (uint32_t)drive_one(s, s->hero));
    hash_value(calls, (uint32_t)pass_time(s));
    hash_value(calls, (uint32_t)drive_one(s, agent));
    hash_value(calls, (uint32_t)drive_crowd(s));
    hash_value(calls, sling_previous(s->hero));
    hash_wide_value(calls, sling_next_deadline(s->hero));
    hash_wide_value(calls, sling_crowd_next_deadline(s->crowd));
}

/* With a stream, the save goes there too, after its size. */
static void keep_save(simulation *s, size_t size, FILE *stream)
{
    hash_bytes(&s->saves, s->save, size);
    if (stream) {
        fprintf(stream, "%zu\n", size);
        require(fwrite(s->save, 1, size, stream) == size, "cannot write a save");
    }
}

static void save_all(simulation *s, FILE *stream)
{
    size_t size = 0;
    require_ok(sling_save(s->hero, s->save, sizeof s->save, &size));
    keep_save(s, size, stream);
    require_ok(sling_crowd_save(s->crowd, s->save, sizeof s->save, &size));
    keep_save(s, size, stream);
    hash_wide_value(&s->saves, sling_chart_hash(s->chart));
    hash_wide_value(&s->saves, sling_checksum(s->hero));
    hash_wide_value(&s->saves, sling_crowd_checksum(s->crowd));
}

static size_t read_save(simulation *s, FILE *stream)
{
    char line[16];
    require(fgets(line, sizeof line, stream) != NULL, "a save is missing");
    const size_t size = strtoul(line, NULL, 10);
    require(size <= sizeof s->save && fread(s->save, 1, size, stream) == size, "a save is cut");
    return size;
}

static void load_all(simulation *s, FILE *stream)
{
    /* They change nothing, but let later_library.sh see that a mapping can grow. */
    static const sling_rename renames[] = {{.old_name = "Stand", .new_name = "Idle"},
                                           {.old_name = "Stroll", .new_name = "Walk"}};
    const sling_mapping mapping = {.size = sizeof mapping, .renames = SLING_ROWS(renames)};
    require_ok(sling_load_mapped(s->hero, s->save, read_save(s, stream), &mapping));
    require_ok(sling_crowd_load(s->crowd, s->save, read_save(s, stream)));
}

static void play_half(simulation *s, const setup *with, uint32_t half, FILE *report)
{
    s->random.state = half;
    s->record = (record){0};
    s->saves = 0;
    for (s->record.step = 1; s->record.step <= STEPS_IN_A_HALF; s->record.step++) {
        step(s);
        if (s->record.step % STEPS_BETWEEN_SAVES == 0)
            save_all(s, NULL);
    }
    require((with->kinds_to_trace & ~s->record.kinds_traced) == 0, "the run leaves out a feature");
    if (report)
        fprintf(report,
                "%-13s half %" PRIu32 "  trace %016" PRIx64 "  calls %016" PRIx64
                "  saves %016" PRIx64 "\n",
                with->name, half, s->record.trace, s->record.calls, s->saves);
}

int main(int argc, char **argv)
{
    enum { EVERY_KIND = (2 << SLING_TRACE_FINISHED) - (1 << SLING_TRACE_EVENT) };
    static const setup setups[] = {
        {"traced hero", add_hero, record_trace, EVERY_KIND},
        {"hero", add_hero, NULL, 0},
        {"traced sentry", add_sentry, record_trace, 1 << SLING_TRACE_SKIPPED_EXIT},
        {"sentry", add_sentry, NULL, 0},
        {"traced gambler", add_gambler, record_trace,
         1 << SLING_TRACE_CONDITION | 1 << SLING_TRACE_ASSIGN},
        {"gambler", add_gambler, NULL, 0},
    };
    const char *mode = argc == 2 ? argv[1] : "";
    const int saving = strcmp(mode, "save") == 0;
    const int resuming = strcmp(mode, "resume") == 0;
    require(saving || resuming || strcmp(mode, "play") == 0, "say play, save or resume");
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif

    for (size_t i = 0; i < sizeof setups / sizeof setups[0]; i++) {
        simulation *s = new_simulation(&setups[i]);
        if (resuming)
            load_all(s, stdin);
        else
            play_half(s, &setups[i], 1, saving ? NULL : stdout);
        if (saving)
            save_all(s, stdout);
        else
            play_half(s, &setups[i], 2, stdout);
        free_simulation(s);
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
