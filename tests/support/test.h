/* How every C test is written:
 *
 *     TEST(a_new_machine_is_stopped)
 *     {
 *         ck_assert(...);
 *     }
 *
 * A test registers itself before main(), which is in test.c, so there is no list to add it to.
 * Each file is a suite and each mode a case: `CK_RUN_SUITE=holds CK_RUN_CASE=agent` picks some. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include "support/modes.h"

#include <check.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define TEST(name) LOOP_TEST(name, 1)
/* Runs `count` times, with the turn in `_i`. */
#define LOOP_TEST(name, count) LOOP_TEST_IN(name, MODE_MACHINE, count)

/* The same, in each of several modes. */
#define TEST_IN(name, modes) LOOP_TEST_IN(name, modes, 1)
#define RULE(name) TEST_IN(name, ALL_MODES)
#define MACHINE_TEST(name) TEST_IN(name, MACHINE_MODES)
#define CROWD_TEST(name) TEST_IN(name, MODE_AGENT | MODE_TRACED_AGENT)

#define LOOP_TEST_IN(name, modes, count)                             \
    static void name(int _i);                                        \
    __attribute__((constructor)) static void register_##name(void)   \
    {                                                                \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        register_test(&test, modes, (int)(count));                   \
    }                                                                \
    static void name(int _i __attribute__((unused)))

/* Check's own macro would define a test that never runs. */
#undef START_TEST

void register_test(const TTest *test, unsigned modes, int count);

/* An agent's first leaf. */
#define leaf_of_agent(crowd, agent) \
    sling_current(sling_crowd_machine(crowd, agent, &(sling_stand_in){{0}}))

/* These run before and after each test. They come from support/fixture.c, unless the program
 * defines both itself. */
void set_up(unsigned mode);
void tear_down(void);

#endif
