/* How the time of one operation grows from a size N to 10 N. A ratio near 10 is linear. */
#include "growth.h"

enum { FACTOR = 10 };

/* The ratio that the rules allow. */
enum { CONSTANT = 1, LINEAR = FACTOR, QUADRATIC = FACTOR * FACTOR };

static const struct growth_row {
    const char *name;
    growth_case which;
    uint32_t n;
    uint32_t quick_n;
    int ideal;
} rows[] = {
    {"held regions", HELD_REGIONS, 50, 3, LINEAR},
    {"finishing regions", FINISHING_REGIONS, 300, 3, LINEAR},
    {"finishing, done events", FINISHING_WITH_EVENTS, 300, 3, LINEAR},
    {"region timers, together", REGION_TIMERS_TOGETHER, 200, 3, LINEAR},
    {"region timers, apart", REGION_TIMERS_APART, 200, 3, LINEAR},
    {"false timers, together", FALSE_TIMERS_TOGETHER, 300, 3, LINEAR},
    /* Each deadline asks the guards of all the timers that are due by then. */
    {"false timers, apart", FALSE_TIMERS_APART, 40, 3, QUADRATIC},
    {"save fired timers", SAVE_FIRED_TIMERS, 300, 3, LINEAR},
    {"load fired timers", LOAD_FIRED_TIMERS, 300, 3, LINEAR},
    {"move with renames", MOVE_WITH_RENAMES, 300, 3, LINEAR},
    {"deferred, staying", DEFERRED_STAYING, 500, 3, LINEAR},
    {"deferred, handled", DEFERRED_HANDLED, 500, 3, LINEAR},
    {"buffered, kept, expired", KEEP_BUFFERED, 1000, 3, LINEAR},
    {"delayed, kept, delivered", KEEP_DELAYED, 1000, 3, LINEAR},
    {"delayed, sent again", DELAYED_AGAIN, 1000, 3, LINEAR},
    {"nested sends", NESTED_SENDS, 1000, 3, LINEAR},
    {"posts and restarts", POSTS_AND_RESTARTS, 1000, 3, LINEAR},
    {"replace variables", REPLACE_VARIABLES, 500, 3, LINEAR},
    {"advance after range", ADVANCE_AFTER_RANGE, 10000, SLING_CROWD_GRAIN, CONSTANT},
#ifdef BENCH_SCXML
    {"SCXML load", SCXML_LOAD, 100, 3, LINEAR},
    {"SCXML check", SCXML_CHECK, 50, 3, LINEAR},
#endif
};

static void race_row(bench *b, const struct growth_row *row)
{
    const contender stateling = {"Stateling", time_growth_case, NULL, 0};
    double times[2];
    uint32_t n = b->quick ? row->quick_n : row->n;
    for (size_t i = 0; i < COUNT(times); i++, n *= FACTOR) {
        const growth_input input = {row->which, n};
        const uint64_t work = row->ideal == QUADRATIC ? (uint64_t)n * (n + 1) / 2 : n;
        const race r = {row->name, "ns", 1, n, work, &input};
        times[i] = bench_race(b, &r, &stateling, 1).time[0];
    }
    if (times[0] > 0 && times[1] > 0)
        printf("  growth: %-36s %12.1f  (ideal: %d)\n", stateling.name, times[1] / times[0],
               row->ideal);
}

static void run_growth(bench *b)
{
    for (size_t i = 0; i < COUNT(rows); i++)
        race_row(b, &rows[i]);
}

BENCH_GROUP("growth", run_growth, "the time of one operation at a size, and at ten times that size")
