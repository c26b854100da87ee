/* The command line: which groups run, and how. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

/* The copy that `make check` runs is always quick. */
#ifndef BENCH_QUICK
#define BENCH_QUICK 0
#endif

enum { EXIT_USAGE = 2 };

static bench_group *groups;

void bench_register(bench_group *group)
{
    bench_group **last = &groups;
    while (*last)
        last = &(*last)->next;
    *last = group;
}

static const bench_group *find_group(const char *name)
{
    const bench_group *group = groups;
    while (group && strcmp(group->name, name) != 0)
        group = group->next;
    return group;
}

static void print_usage(FILE *out)
{
    (void)fprintf(out,
                  "usage: bench [--rounds N] [--tsv FILE] [--quick] [GROUP...]\n"
                  "  --rounds N  take the median of N rounds, from %d (the default) to %d\n"
                  "  --tsv FILE  write the times to FILE too\n"
                  "  --quick     verify checksums at small sizes, and report no times\n"
                  "groups (default: all):\n",
                  MIN_ROUNDS, MAX_ROUNDS);
    for (const bench_group *group = groups; group; group = group->next)
        (void)fprintf(out, "  %-11s %s\n", group->name, group->summary);
}

static int refuse(const char *problem, const char *argument)
{
    (void)fprintf(stderr, "bench: %s \"%s\"\n", problem, argument);
    print_usage(stderr);
    return EXIT_USAGE;
}

/* Returns 0 for anything but a number in range. */
static int parse_rounds(const char *text)
{
    char *end = NULL;
    const long rounds = strtol(text, &end, 10);
    return *end == '\0' && rounds >= MIN_ROUNDS && rounds <= MAX_ROUNDS ? (int)rounds : 0;
}

static int is_chosen(const bench_group *group, char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], group->name) == 0)
            return 1;
    return count == 0;
}

static int run(bench *b, const char *tsv_path, char *const *names, int count)
{
    if (tsv_path) {
        b->tsv = fopen(tsv_path, "w");
        if (!b->tsv) {
            perror(tsv_path);
            return EXIT_FAILURE;
        }
        (void)fputs("run\tsize\tcontender\tns\tratio\tunit\n", b->tsv);
    }
    if (b->quick)
        b->rounds = 1;
    else
        printf("Stateling %s, compiler %s. Medians of %d rounds.\n"
               "Ratios are to the fastest hand-written code in the same rounds; lower is better.\n",
               sling_version(), __VERSION__, b->rounds);

    for (const bench_group *group = groups; group; group = group->next) {
        if (!is_chosen(group, names, count))
            continue;
        printf("\n== %s: %s\n", group->name, group->summary);
        group->run(b);
        (void)fflush(stdout);
    }

    printf("\nFailures: %d. Bounds missed: %d.\n", b->failures, b->missed);
    if (b->tsv && fclose(b->tsv) != 0) {
        perror(tsv_path);
        return EXIT_FAILURE;
    }
    return b->failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    bench b = {.quick = BENCH_QUICK, .rounds = MIN_ROUNDS};
    const char *tsv_path = NULL;
    int name_count = 0; /* the names of groups are gathered at the front of argv */

    for (int i = 1; i < argc; i++) {
        char *argument = argv[i];
        if (strcmp(argument, "--help") == 0) {
            print_usage(stdout);
            return EXIT_SUCCESS;
        }
        if (strcmp(argument, "--quick") == 0) {
            b.quick = 1;
        } else if (strcmp(argument, "--tsv") == 0) {
            if (++i == argc)
                return refuse("a file must follow", argument);
            tsv_path = argv[i];
        } else if (strcmp(argument, "--rounds") == 0) {
            if (++i == argc)
                return refuse("a number must follow", argument);
            b.rounds = parse_rounds(argv[i]);
            if (b.rounds == 0)
                return refuse("cannot use this number of rounds:", argv[i]);
        } else if (find_group(argument)) {
            argv[name_count++] = argument;
        } else {
            return refuse("no option or group", argument);
        }
    }
    return run(&b, tsv_path, argv, name_count);
}
