/* The harness: it races contenders over one input, checks their results and reports.
 *
 * To add a group of runs, write a file that ends in BENCH_GROUP() and list it in bench_sources. */
#ifndef BENCH_H
#define BENCH_H

#include <stateling.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NEVER_INLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))

enum { MAX_CONTENDERS = 12, MAX_ROUNDS = 99, MIN_ROUNDS = 5 };

/* What the command line picks. NULL and 0 pick everything. */
typedef struct bench_filter {
    const char *race; /* a part of its name */
    uint32_t size;
    const char *contenders[MAX_CONTENDERS]; /* parts of their names */
    size_t contender_count;
} bench_filter;

typedef struct bench {
    int quick;    /* small sizes, one round, no times */
    int rounds;   /* how often each contender runs */
    int failures; /* wrong checksums, and sizes past their bounds */
    int missed;   /* bounds, on time or size */
    int races;    /* how many had a contender */
    FILE *tsv;    /* or NULL */
    bench_filter only;
} bench;

/* What one run of one contender gives. */
typedef struct lap {
    double nanoseconds;
    uint64_t checksum;
} lap;

typedef struct contender {
    const char *name;
    /* Sets up fresh data, times the work alone, and cleans up. NULL: it is left out. */
    lap (*run)(const void *input, const void *variant);
    const void *variant;
    int baseline; /* ratios are to the fastest of these */
} contender;

typedef struct race {
    const char *name;
    const char *unit;  /* what the time is divided by */
    double units;      /* how many of them a run has */
    uint32_t size;     /* agents, or states */
    uint64_t checksum; /* 0: whatever the first contender gets */
    const void *input;
} race;

/* In the order of the contenders; zero for those that were not timed. */
typedef struct standings {
    double time[MAX_CONTENDERS]; /* nanoseconds per unit */
    double ratio[MAX_CONTENDERS];
} standings;

/* Whether the command line picks a race. bench_race() asks too; ask first to save making input. */
int bench_wants(const bench *b, const char *name, uint32_t size);

/* Runs each contender once a round, checks every checksum and prints the median times. */
standings bench_race(bench *b, const race *r, const contender *contenders, size_t count);

/* Says whether a ratio of times is at most its limit. Times vary, so a miss is no failure. */
void bench_time_bound(bench *b, const char *what, double ratio, double limit);
/* Says whether a size is at most its limit. */
void bench_size_bound(bench *b, const char *what, double bytes, double limit);
void bench_size(const char *what, double bytes);
/* Reports the bytes that a machine and a crowd's agent take. */
void bench_chart_sizes(const sling_chart *chart);

/* Nanoseconds on a monotonic clock. */
double bench_now(void);

/* These end the program when they fail, as nothing can be measured then. */
void bench_require(int condition, const char *what);
void bench_check(sling_status status);
/* Zeroed, paged in and aligned to a cache line; for free(). */
void *bench_allocate(size_t count, size_t size);
sling_chart *bench_chart(const sling_state_def *states, size_t state_count,
                         const sling_transition_def *transitions, size_t transition_count);
/* Frees the builder too. */
sling_chart *bench_build(sling_builder *builder);
sling_machine *bench_start_machine(const sling_chart *chart, void *user);
sling_crowd *bench_start_crowd(const sling_chart *chart, uint32_t count, void *users,
                               size_t stride);

/* Machines that lie end to end. free() the block. */
typedef struct machine_array {
    char *block;
    size_t machine_size;
    uint32_t count;
} machine_array;

machine_array bench_start_machines(const sling_chart *chart, uint32_t count, void *users,
                                   size_t stride);

static inline sling_machine *machine_at(machine_array machines, uint32_t index)
{
    return (sling_machine *)(void *)(machines.block + index * machines.machine_size);
}

typedef struct bench_group {
    const char *name;
    const char *summary;
    void (*run)(bench *b);
    struct bench_group *next;
} bench_group;

void bench_register(bench_group *group);

/* Makes a group known before main() starts. Groups run in the order that their files are linked. */
#define BENCH_GROUP(name, function, summary)                           \
    __attribute__((constructor)) static void register_##function(void) \
    {                                                                  \
        static bench_group group = {name, summary, function, NULL};    \
        bench_register(&group);                                        \
    }

#ifdef __cplusplus
}
#endif
#endif
