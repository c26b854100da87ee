/* Plays the locomotion example's script and then seeded commands, and prints every command, trace
 * record and position. LocomotionTests.cs replays the commands and must print the same. */
#include "support/random.h"

int locomotion_main(int argc, char **argv);
#define main locomotion_main
#include "../../doc/examples/locomotion.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

enum { SEED = 7, RANDOM_COMMANDS = 300 };

static void print_every_record(const sling_trace *record, void *context)
{
    (void)context;
    char text[128];
    sling_trace_format(record, text, sizeof text);
    say(record->machine, "    ", text);
}

static uint32_t bits_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void play(sling_machine *machine, const char *command)
{
    const struct hero *hero = sling_user(machine);
    printf("$ %s\n", command);
    obey(machine, command);
    printf("at %08" PRIx32 " %08" PRIx32 "\n", bits_of(hero->x), bits_of(hero->y));
}

int main(void)
{
    static const char *const commands[] = {"left", "right",   "stop",    "sprint",
                                           "jump", "wait 10", "wait 90", "wait 350"};
    struct hero hero = {.y = PLATFORM_HEIGHT};
    sling_chart *chart = build_chart(print_every_record, NULL);
    sling_machine *machine = sling_machine_new(chart, &hero);
    sling_status started = sling_start(machine);

    for (size_t i = 0; i < sizeof script / sizeof script[0]; i++) {
        if (script[i][0] != '#') {
            play(machine, script[i]);
        }
    }
    test_random random = {SEED};
    for (int i = 0; i < RANDOM_COMMANDS; i++) {
        play(machine, commands[random_below(&random, sizeof commands / sizeof commands[0])]);
    }
    sling_machine_free(machine);
    sling_chart_free(chart);
    return started == SLING_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
