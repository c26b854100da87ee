/* Reloads a chart under a running character whenever its file, or one of its parts, changes.
 *
 *     cc reload.c $(pkg-config --cflags --libs stateling-scxml stateling) -o reload
 *     ./reload locomotion.scxml
 *
 * Edit and save the file while it runs: make the sprint longer, or misspell a state.
 */
#define _POSIX_C_SOURCE 200809L
#include "locomotion_bindings.h"

#include <stateling/snapshot.h>

#include <time.h>

enum { LOOK_EVERY_MS = 200, ROUTINE_MS = 4000 };

/* A hash of the file, since its time can be too coarse to tell two saves apart. A file that is
 * missing for a moment, or half written, fails to load and is tried again when it next changes. */
static uint64_t fingerprint(const char *path)
{
    uint64_t hash = 0;
    FILE *file = fopen(path, "rb");
    if (file) {
        for (int c = getc(file); c != EOF; c = getc(file)) {
            hash = (hash + (uint64_t)c + 1) * 1099511628211U;
        }
        fclose(file);
    }
    return hash;
}

/* A list of the files that the last load read, or tried to. */
typedef struct watched {
    struct watched *next;
    uint64_t seen;
    char path[];
} watched;

static void watch(const char *path, void *context)
{
    watched **list = context;
    const size_t size = strlen(path) + 1;
    watched *file = malloc(sizeof *file + size);
    if (file) {
        file->next = *list;
        file->seen = fingerprint(path);
        memcpy(file->path, path, size);
        *list = file;
    }
}

static void forget(watched **list)
{
    while (*list) {
        watched *first = *list;
        *list = first->next;
        free(first);
    }
}

static int has_changed(const watched *file)
{
    while (file && fingerprint(file->path) == file->seen) {
        file = file->next;
    }
    return file != NULL;
}

static void print_message(const sling_scxml_message *message, void *context)
{
    (void)context;
    fprintf(stderr, "%s\n", message->formatted);
}

static void print_entry_or_loop(const sling_trace *record, void *context)
{
    if (record->kind == SLING_TRACE_ENTER || record->kind == SLING_TRACE_LOOP) {
        print_record(record, context);
    }
}

/* Returns NULL, having said why, if the file is no good. */
static sling_chart *load_chart(const char *path, watched **files)
{
    const sling_options options = {.size = sizeof options,
                                   .trace = print_entry_or_loop,
                                   .store_length = 1 /* the buffered jump */};
    const sling_scxml_options loading = {.size = sizeof loading,
                                         .bindings = SLING_ROWS(bindings),
                                         .report = print_message,
                                         .note_part = watch,
                                         .context = (void *)files};
    forget(files);
    watch(path, (void *)files);
    sling_builder *builder = sling_builder_new(&options);
    sling_chart *chart = NULL;
    if (sling_scxml_load_file(builder, path, &loading) == SLING_OK) {
        chart = sling_build(builder);
        if (!chart) {
            fprintf(stderr, "%s: error: %s\n", path, sling_builder_error(builder));
        }
    }
    sling_builder_free(builder);
    return chart;
}

/* A machine, and the chart that it alone uses. */
typedef struct brain {
    sling_chart *chart;
    sling_machine *machine;
} brain;

static brain load_brain(const char *path, watched **files, struct hero *hero)
{
    sling_chart *chart = load_chart(path, files);
    return (brain){chart, sling_machine_new(chart, hero)};
}

static void free_brain(brain unused)
{
    sling_machine_free(unused.machine);
    sling_chart_free(unused.chart);
}

static void print_drop(const sling_drop *drop, void *context)
{
    (void)context;
    printf("the new chart has no place for %s\n", drop->name ? drop->name : "something");
}

/* Returns the brain to go on with: after a bad edit, the old one. */
static brain reload(brain old, const char *path, watched **files)
{
    /* States that are gone exit and new ones enter. The rest carry on, with their clocks. */
    const sling_mapping mapping = {
        .size = sizeof mapping, .report = print_drop, .flags = SLING_MAP_CALLBACKS};
    const brain fresh = load_brain(path, files, sling_user(old.machine));
    sling_status status = SLING_ERROR_CHART;
    if (fresh.machine) {
        status = sling_move(fresh.machine, old.machine, &mapping);
    }
    /* An error can also come after the move, from the new chart's own steps. */
    if (!fresh.machine || sling_is_refusal(status)) {
        say(old.machine, "* ", "keeping the old chart");
        free_brain(fresh);
        return old;
    }
    say(fresh.machine, "* ", status < 0 ? sling_status_message(status) : "reloaded");
    free_brain(old);
    return fresh;
}

/* Stands in for a player, who runs to and fro. */
static void play_routine(sling_machine *machine, unsigned ms)
{
    if (ms % (ROUTINE_MS / 2) == 0) {
        obey(machine, ms ? "left" : "right");
    } else if (ms % (ROUTINE_MS / 2) == 200) {
        obey(machine, "sprint");
    } else if (ms % (ROUTINE_MS / 2) == 1000) {
        obey(machine, "jump");
    }
}

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        const int asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("usage: reload FILE    run a chart such as locomotion.scxml, and reload it when it "
              "changes\n",
              asked ? stdout : stderr);
        return asked ? EXIT_SUCCESS : 2;
    }
    const char *path = argv[1];
    watched *files = NULL;
    struct hero hero = {.y = PLATFORM_HEIGHT};
    brain current = load_brain(path, &files, &hero);
    if (!current.machine) {
        free_brain(current);
        forget(&files);
        return EXIT_FAILURE;
    }

    /* Until Ctrl-C, or until the chart reaches a final state. */
    sling_start(current.machine);
    for (unsigned ms = 0; sling_is_in(current.machine, 0); ms = (ms + FRAME_MS) % ROUTINE_MS) {
        if (ms % LOOK_EVERY_MS == 0 && has_changed(files)) {
            current = reload(current, path, &files);
        }
        play_routine(current.machine, ms);
        run_frame(current.machine);
        fflush(stdout);
        nanosleep(&(struct timespec){.tv_nsec = FRAME_MS * 1000000L}, NULL);
    }
    free_brain(current);
    forget(&files);
    return EXIT_SUCCESS;
}
