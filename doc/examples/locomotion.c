/* A character that walks, runs, jumps and falls, with coyote time and jump buffering.
 *
 *     cc locomotion.c $(pkg-config --cflags --libs stateling) -o locomotion
 *     ./locomotion                   plays a script, and shows the states that it goes through
 *     ./locomotion --trace           shows every step of it, as a timeline
 *     ./locomotion -                 reads commands from standard input
 *     ./locomotion --record FILE     also writes a recording, for `stateling debug FILE`
 */
#include <stateling.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The world: a platform that ends in a ledge, above a floor. Metres and seconds. */

static const float PLATFORM_HEIGHT = 2.0F;
static const float LEDGE_X = 6.05F;
static const float GRAVITY = 19.6F;
static const float WALK_SPEED = 2.0F;
static const float RUN_SPEED = 6.0F;
static const float JUMP_SPEED = 6.5F;

enum { FRAME_MS = 10, SPRINT_MS = 500, COYOTE_MS = 100, JUMP_BUFFER_MS = 120 };

struct hero {
    float x, y;
    float speed; /* along the ground, at full stick */
    float rise;  /* upward speed */
    float stick; /* -1 is left, 1 is right */
    uint64_t ms; /* for the timeline alone: the chart keeps its own time */
};

static float ground_at(float x)
{
    return x < LEDGE_X ? PLATFORM_HEIGHT : 0.0F;
}

static int is_brief; /* a summary takes the place of the timeline */

/* Prints a line of the timeline. */
static void say(const sling_machine *machine, const char *margin, const char *text)
{
    const struct hero *hero = sling_user(machine);
    if (!is_brief) {
        printf("%6" PRIu64 " ms  %s%s\n", hero->ms, margin, text);
    }
}

/* What the states do. */

static void stand(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->speed = 0.0F;
}

static void start_walking(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->speed = WALK_SPEED;
    say(call->machine, "      ", "(slow footsteps)");
}

static void start_running(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->speed = RUN_SPEED;
    say(call->machine, "      ", "(quick footsteps)");
}

static void stop_footsteps(const sling_call *call)
{
    say(call->machine, "      ", "(footsteps stop)");
}

static void take_off(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->rise = JUMP_SPEED;
}

static void land(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->y = ground_at(hero->x);
    hero->rise = 0.0F;
}

static void steer(const sling_call *call)
{
    struct hero *hero = call->user;
    float x = hero->x + (hero->stick * hero->speed * call->dt);
    if (hero->y >= ground_at(x)) { /* from below, the ledge is a wall */
        hero->x = x;
    }
}

static void fly(const sling_call *call)
{
    struct hero *hero = call->user;
    steer(call);
    hero->rise -= GRAVITY * call->dt;
    hero->y += hero->rise * call->dt;
}

/* What the transitions ask. */

static int32_t stick_pushed(const sling_call *call)
{
    const struct hero *hero = call->user;
    return hero->stick != 0.0F;
}

static int32_t stick_released(const sling_call *call)
{
    return !stick_pushed(call);
}

static int32_t off_ground(const sling_call *call)
{
    const struct hero *hero = call->user;
    return hero->y > ground_at(hero->x);
}

static int32_t on_ground(const sling_call *call)
{
    return !off_ground(call);
}

static int32_t past_apex(const sling_call *call)
{
    const struct hero *hero = call->user;
    return hero->rise <= 0.0F;
}

/* The chart. */

enum { GROUNDED = 1, IDLE, WALK, RUN, AIR, JUMP, FALL, COYOTE };
enum { SPRINT_PRESSED = 1, JUMP_PRESSED };

static const sling_state_def states[] = {
    {.id = GROUNDED, .name = "Grounded", .update = {steer}},
    {.id = IDLE, .name = "Idle", .parent = GROUNDED, .enter = stand},
    {.id = WALK,
     .name = "Walk",
     .parent = GROUNDED,
     .enter = start_walking,
     .exit = stop_footsteps},
    {.id = RUN, .name = "Run", .parent = GROUNDED, .enter = start_running, .exit = stop_footsteps},
    {.id = AIR, .name = "Air", .update = {fly}},
    {.id = JUMP, .name = "Jump", .parent = AIR, .enter = take_off},
    {.id = FALL, .name = "Fall", .parent = AIR},
    {.id = COYOTE, .name = "Coyote", .parent = AIR},
};

static const sling_event_def events[] = {
    {.id = SPRINT_PRESSED, .name = "sprint"},
    {.id = JUMP_PRESSED, .name = "jump"},
};

/* The names are for the timeline and for diagrams. */
#define GUARD(function) .guard = (function), .guard_name = #function
#define ACTION(function) .action = (function), .action_name = #function

static const sling_transition_def transitions[] = {
    {.from = IDLE, .to = WALK, GUARD(stick_pushed)},
    /* A change of pace skips the exit, so the footsteps carry on. */
    {.from = WALK, .on = SPRINT_PRESSED, .to = RUN, .flags = SLING_SKIP_EXIT},
    {.from = RUN, .after = SPRINT_MS, .to = WALK, .flags = SLING_SKIP_EXIT},

    /* Written once, for Idle, Walk and Run. */
    {.from = GROUNDED, .on = JUMP_PRESSED, .to = JUMP},
    {.from = GROUNDED, .to = COYOTE, GUARD(off_ground)},
    {.from = GROUNDED, .to = IDLE, GUARD(stick_released)},

    {.from = JUMP, .to = FALL, GUARD(past_apex)},
    {.from = FALL, .to = GROUNDED, GUARD(on_ground), ACTION(land)},

    /* Coyote time. Only the ledge leads here, so a jump never allows a second one. */
    {.from = COYOTE, .on = JUMP_PRESSED, .to = JUMP},
    {.from = COYOTE, .after = COYOTE_MS, .to = FALL},
    {.from = COYOTE, .to = GROUNDED, GUARD(on_ground), ACTION(land)},
};

static sling_chart *build_chart(sling_trace_fn trace, void *trace_context)
{
    sling_options options = {
        .size = sizeof options, .trace = trace, .trace_context = trace_context};
    sling_builder *builder = sling_builder_new(&options);
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_events(builder, SLING_ROWS(events));
    sling_add_transitions(builder, SLING_ROWS(transitions));
    sling_chart *chart = sling_build(builder);
    if (!chart) {
        fprintf(stderr, "locomotion: %s\n", sling_builder_error(builder));
    }
    sling_builder_free(builder);
    return chart;
}

/* The game loop. */

/* Jump buffering: a press that comes too early is kept, and only the latest one counts. */
static void press_jump(sling_machine *machine)
{
    sling_cancel(machine, JUMP_PRESSED, 0);
    sling_send_buffered(machine, JUMP_PRESSED, JUMP_BUFFER_MS, NULL, 0);
}

/* Recording. Both are NULL without --record. */

static sling_recorder *recorder;
static FILE *recording;

static int32_t write_bytes(const void *bytes, size_t size, void *file)
{
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
}

static void start_recording(sling_machine *machine)
{
    static uint64_t memory[8192];
    recorder = sling_recorder_init(memory, sizeof memory, 0);
    sling_recorder_attach(recorder, machine, "hero");
}

static void write_recording(void)
{
    if (recorder && sling_recorder_flush(recorder, write_bytes, recording) != SLING_OK) {
        perror("locomotion: cannot write the recording");
        exit(EXIT_FAILURE);
    }
}

static void run_frame(sling_machine *machine)
{
    struct hero *hero = sling_user(machine);
    hero->ms += FRAME_MS;
    if (recorder) {
        sling_recorder_tick(recorder, FRAME_MS / 1000.0F);
    }
    sling_advance(machine, FRAME_MS);
    sling_update(machine, 0, FRAME_MS / 1000.0F);
    write_recording();
}

static void print_record(const sling_trace *record, void *context)
{
    (void)context;
    if (record->kind == SLING_TRACE_GUARD && !record->event && !record->result) {
        return; /* rows without an event are asked in every frame */
    }
    char text[128];
    sling_trace_format(record, text, sizeof text);
    say(record->machine, "    ", text);
}

/* Adds to the summary's line. The start has no source, and comes before the first line. */
static void print_leaf(const sling_trace *record, void *context)
{
    (void)context;
    if (record->kind == SLING_TRACE_ENTER && record->source &&
        sling_state_parent(record->chart, record->state)) {
        printf(" -> %s", sling_state_name(record->chart, record->state));
    }
}

static void print_position(const sling_machine *machine)
{
    const struct hero *hero = sling_user(machine);
    const char *state = sling_state_name(sling_machine_chart(machine), sling_current(machine));
    char text[128];
    snprintf(text, sizeof text, "%s at x %.2f, y %.2f", state, (double)hero->x, (double)hero->y);
    say(machine, "= ", text);
}

/* Commands. Each function here returns NULL, or what is wrong with its text. */

#define COMMANDS "left, right, stop, sprint, jump and wait MILLISECONDS"

enum { LONGEST_WAIT_MS = 60000, LINE_SIZE = 256 };

static const char *wait_for(sling_machine *machine, const char *number)
{
    char *end = NULL;
    long ms = strtol(number, &end, 10);
    if (*end || ms < FRAME_MS || ms > LONGEST_WAIT_MS || ms % FRAME_MS) {
        return "wait needs milliseconds from 10 to 60000 in steps of 10, as in \"wait 250\"";
    }
    for (; ms > 0; ms -= FRAME_MS) {
        run_frame(machine);
    }
    print_position(machine);
    return NULL;
}

static const char *obey(sling_machine *machine, const char *command)
{
    struct hero *hero = sling_user(machine);
    if (strncmp(command, "wait", 4) == 0) {
        return wait_for(machine, command + 4);
    }
    say(machine, "> ", command);
    if (strcmp(command, "left") == 0) {
        hero->stick = -1.0F;
    } else if (strcmp(command, "right") == 0) {
        hero->stick = 1.0F;
    } else if (strcmp(command, "stop") == 0) {
        hero->stick = 0.0F;
    } else if (strcmp(command, "sprint") == 0) {
        sling_send(machine, SPRINT_PRESSED);
    } else if (strcmp(command, "jump") == 0) {
        press_jump(machine);
    } else {
        return "no such command; there are " COMMANDS;
    }
    return NULL;
}

static const char *play_line(sling_machine *machine, const char *line)
{
    if (line[0] == '#') {
        printf("\n%s\n", line);
        return NULL;
    }
    const char *fault = line[0] ? obey(machine, line) : NULL;
    write_recording();
    return fault;
}

static const char *const script[] = {
    "# From Idle to Walk: Grounded stays entered.",
    "right",
    "wait 500",
    "# A sprint skips the exit of Walk, and then of Run: the footsteps never stop.",
    "sprint",
    "wait 600",
    "# Walk has no row for jump, so the event bubbles to Grounded.",
    "jump",
    "wait 700",
    "# Coyote time: a jump 50 ms after walking off the ledge still counts.",
    "wait 300",
    "jump",
    "wait 400",
    "# A jump in mid-air does not. It is kept for 120 ms, and expires.",
    "jump",
    "wait 410",
    "# Jump buffering: a jump pressed 80 ms before landing fires on landing.",
    "jump",
    "wait 800",
    "# One row on Grounded stops both Walk and Run.",
    "stop",
    "wait 100",
};

static int play_script(sling_machine *machine)
{
    for (size_t i = 0; i < sizeof script / sizeof script[0]; i++) {
        play_line(machine, script[i]);
    }
    return EXIT_SUCCESS;
}

static int summarize_script(sling_machine *machine)
{
    const sling_chart *chart = sling_machine_chart(machine);
    printf("A character's states, as a player presses [buttons]. --trace shows every step.");
    for (size_t i = 0; i < sizeof script / sizeof script[0]; i++) {
        const char *line = script[i];
        if (line[0] == '#') {
            printf("\n\n%s\n    %s", line + 2, sling_state_name(chart, sling_current(machine)));
            continue;
        }
        if (strncmp(line, "wait", 4) != 0) {
            printf(" [%s]", line);
        }
        play_line(machine, line);
    }
    putchar('\n');
    return EXIT_SUCCESS;
}

/* Reads a byte, and gives '\n' for a line end of any system. */
static int read_byte(void)
{
    static int after_return;
    int c = getchar();
    if (c == '\n' && after_return) {
        c = getchar();
    }
    after_return = c == '\r';
    return after_return ? '\n' : c;
}

/* Reads a line without the space around it, and returns its whole length; -1 at the end. */
static long read_line(char line[LINE_SIZE])
{
    long length = 0;
    long trimmed = 0;
    int c = read_byte();
    if (c == EOF) {
        return -1;
    }
    for (; c != EOF && c != '\n'; c = read_byte()) {
        if (c > ' ' || length > 0) {
            line[length < LINE_SIZE ? length : LINE_SIZE - 1] = (char)(c > ' ' ? c : ' ');
            length++;
            trimmed = c > ' ' ? length : trimmed;
        }
        if (length == 3 && memcmp(line, "\xEF\xBB\xBF", 3) == 0) {
            length = trimmed = 0; /* the byte order mark that some editors write */
        }
    }
    line[trimmed < LINE_SIZE ? trimmed : LINE_SIZE - 1] = '\0';
    return trimmed;
}

static int play_input(sling_machine *machine)
{
    int status = EXIT_SUCCESS;
    char line[LINE_SIZE] = "";
    long length = 0;
    for (unsigned long number = 1; (length = read_line(line)) >= 0; number++) {
        const char *fault = length < LINE_SIZE ? play_line(machine, line) : "the line is too long";
        fflush(stdout);
        if (fault) {
            fprintf(stderr, "locomotion: line %lu: \"%.40s\": %s\n", number, line, fault);
            status = EXIT_FAILURE;
        }
    }
    return status;
}

static int print_usage(int asked)
{
    fputs("usage: locomotion [--record FILE] [--trace]  play a script\n"
          "       locomotion [--record FILE] -          read one command from each line of input\n"
          "The commands are " COMMANDS ".\n"
          "--trace shows every step of the script.\n"
          "--record writes a recording, which `stateling debug FILE` shows.\n",
          asked ? stdout : stderr);
    return asked ? EXIT_SUCCESS : 2;
}

int main(int argc, char **argv)
{
    int (*play)(sling_machine * machine) = summarize_script;
    const char *path = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "-") == 0 && play == summarize_script) {
            play = play_input;
        } else if (strcmp(argv[i], "--trace") == 0 && play == summarize_script) {
            play = play_script;
        } else if (strcmp(argv[i], "--record") == 0 && i + 1 < argc) {
            path = argv[++i];
        } else {
            return print_usage(strcmp(argv[i], "--help") == 0);
        }
    }
    recording = path ? fopen(path, "wb") : NULL;
    if (path && !recording) {
        perror(path);
        return EXIT_FAILURE;
    }

    struct hero hero = {.y = PLATFORM_HEIGHT};
    is_brief = play == summarize_script;
    sling_chart *chart = build_chart(is_brief ? print_leaf : print_record, NULL);
    sling_machine *machine = sling_machine_new(chart, &hero);
    if (recording) {
        start_recording(machine);
    }
    int status = EXIT_FAILURE;
    if (sling_start(machine) == SLING_OK) {
        status = play(machine);
    }
    write_recording(); /* before the hero is freed, so that it is still there at the end */
    sling_machine_free(machine);
    sling_chart_free(chart);
    return recording && fclose(recording) != 0 ? EXIT_FAILURE : status;
}
