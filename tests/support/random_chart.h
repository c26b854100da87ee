/* Valid charts made from a seed. Their callbacks are those of random_user.h, so each character must
 * be a `random_user`. */
#ifndef TESTS_RANDOM_CHART_H
#define TESTS_RANDOM_CHART_H

#include <stateling.h>

/* What a chart may use. With none it is a plain hierarchy with rows for events. */
enum {
    WITH_GUARDS = 1 << 0,
    WITH_FLAGS = 1 << 1, /* SKIP_EXIT, REENTER, LOCAL, EXTERNAL and FORCE */
    WITH_EVENTLESS = 1 << 2,
    WITH_HANDLERS = 1 << 3,
    WITH_FAMILIES = 1 << 4, /* and rows for any event */
    WITH_INITIALS = 1 << 5, /* deep ones, and their actions */
    WITH_BATCHES = 1 << 6,
    WITH_SPARSE_IDS = 1 << 7,
    WITH_TIGHT_LIMITS = 1 << 8, /* a short queue and store, and small payloads */
    WITH_REGIONS = 1 << 9,      /* and several targets */
    WITH_HISTORY = 1 << 10,
    WITH_FINALS = 1 << 11,
    WITH_TIMERS = 1 << 12,
    WITH_WINDOWS = 1 << 13,
    WITH_HOLDS = 1 << 14,
    WITH_STORE = 1 << 15,          /* deferral, and room for buffered and delayed events */
    WITH_EVERY_CALLBACK = 1 << 16, /* no state lacks an enter or an exit */
    WITH_MANY_REGIONS = 1 << 17,   /* 17 to 40 in one state; for charts of 60 states or more */
    WITH_MANY_ROOT_ROWS = 1 << 18, /* too many for every leaf of a large chart to get plans */
    WITH_EXPRESSIONS = 1 << 19,    /* on one variable, `n`; see random_expressions.c */
    WITH_OPTIONS = 1 << 20, /* SLING_FIRST, SLING_RESUME, the chart's flags, and chosen starts */
    WITH_CLOCKS = 1 << 21,  /* with expressions: conditions on `timeIn` and `since` */
    WITH_PLAIN = WITH_REGIONS - 1, /* all that needs no more than a leaf to remember */
    WITH_ALL = 2 * WITH_STORE - 1
};

enum {
    RANDOM_MAX_STATES = 400,
    RANDOM_MAX_ROWS = 3 * RANDOM_MAX_STATES + 4,
    RANDOM_MAX_EVENTS = 8,
    RANDOM_MAX_TARGETS = 3,
    RANDOM_MAX_STORE = 8,
    RANDOM_TIME_SIZE = 32,
    RANDOM_LAST_PHASE = SLING_MAX_PHASES - 1 /* this phase and phase 0 have callbacks */
};

/* The rows, in the order in which they are added: children may come before their parents. They
 * point into this struct, so it must not move, and must outlive the charts built from it. */
typedef struct random_chart {
    uint32_t features;
    uint32_t time_unit; /* every duration is a small multiple of it */
    sling_options options;
    uint32_t state_count;
    uint32_t row_count;
    uint32_t event_count;
    sling_state_def states[RANDOM_MAX_STATES];
    sling_transition_def rows[RANDOM_MAX_ROWS];
    sling_event_def events[RANDOM_MAX_EVENTS];
    sling_state_id initial[RANDOM_MAX_TARGETS + 1]; /* ends with 0 */

    /* What the rows point to. Each row's `data` points to a uint32_t: its id or its number. */
    sling_state_id state_targets[RANDOM_MAX_STATES][RANDOM_MAX_TARGETS + 1];
    sling_state_id row_targets[RANDOM_MAX_ROWS][RANDOM_MAX_TARGETS + 1];
    uint32_t row_numbers[RANDOM_MAX_ROWS];
    char state_names[RANDOM_MAX_STATES][12];
    char event_names[RANDOM_MAX_EVENTS][4 * RANDOM_MAX_EVENTS];
    char row_times[RANDOM_MAX_ROWS][2][RANDOM_TIME_SIZE];
    char conditions[RANDOM_MAX_ROWS][2 * RANDOM_TIME_SIZE];
    char hold_times[RANDOM_MAX_STATES][RANDOM_TIME_SIZE];
} random_chart;

/* Some of the `allowed` features: by turns few of them, about half, and all. */
uint32_t random_features(uint64_t seed, uint32_t allowed);

/* Makes the rows for a chart of `state_count` states, from 1 to RANDOM_MAX_STATES; 0 lets the seed
 * choose up to 40. Release it with free(). */
random_chart *random_chart_new(uint64_t seed, uint32_t features, uint32_t state_count);

/* The last step of random_chart_new(), for WITH_EXPRESSIONS. */
void random_chart_add_expressions(random_chart *rows, uint64_t seed);

/* WITH_EXPRESSIONS for two seeds in five. */
static inline uint32_t expressions_at_times(uint64_t seed)
{
    return seed % 5 < 2 ? WITH_EXPRESSIONS : 0;
}

/* WITH_OPTIONS for three seeds in seven. */
static inline uint32_t options_at_times(uint64_t seed)
{
    return seed % 7 < 3 ? WITH_OPTIONS : 0;
}

/* A builder that holds the rows, with `rows->options`, which the caller may have changed. */
sling_builder *random_chart_builder(const random_chart *rows);

/* Builds the rows. If the builder refuses, it prints them with the error and aborts. */
sling_chart *random_chart_build(const random_chart *rows);

/* Writes the rows to standard error. */
void random_chart_print(const random_chart *rows);

#endif
