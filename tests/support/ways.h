/* Declares tests that run inside a scene, once for each way of running a chart that they name.
 * A trace hook turns the fast paths off, so the ways hold every path to the same stories. */
#ifndef TESTS_WAYS_H
#define TESTS_WAYS_H

#include <check.h>

enum {
    WAY_MACHINE = 1 << 0,
    WAY_TRACED_MACHINE = 1 << 1,
    WAY_AGENT = 1 << 2,
    WAY_TRACED_AGENT = 1 << 3,
    WAY_BATCHED_AGENT = 1 << 4, /* its phase 0 has batch callbacks in place of updates */
    MACHINE_WAYS = WAY_MACHINE | WAY_TRACED_MACHINE,
    AGENT_WAYS = WAY_AGENT | WAY_TRACED_AGENT | WAY_BATCHED_AGENT,
    ALL_WAYS = MACHINE_WAYS | AGENT_WAYS
};

#define TEST(name) LOOP_TEST(name, WAY_MACHINE, 1)
#define RULE(name) LOOP_TEST(name, ALL_WAYS, 1)
#define MACHINE_TEST(name) LOOP_TEST(name, MACHINE_WAYS, 1)
#define CROWD_TEST(name) LOOP_TEST(name, WAY_AGENT | WAY_TRACED_AGENT, 1)

/* Runs `count` times in each way, with the turn in `_i`. A test enlists itself before `main`, so
 * none can be left out of the suite. */
#define LOOP_TEST(name, ways, count)                             \
    static const TTest *name;                                    \
    __attribute__((constructor)) static void enlist_##name(void) \
    {                                                            \
        enlist_test(name, ways, (int)(count));                   \
    }                                                            \
    START_TEST(name)

void enlist_test(const TTest *test, unsigned ways, int count);

/* The enlisted tests, in a test case for each way: `CK_RUN_CASE=agent` picks one. */
Suite *enlisted_suite(const char *name);

#endif
