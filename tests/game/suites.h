#ifndef TESTS_GAME_SUITES_H
#define TESTS_GAME_SUITES_H

#include <check.h>

#define TESTS(...) ((const TTest *const[]){__VA_ARGS__, NULL})

/* Gives each test a fresh game. */
Suite *replay_suite(const char *name, const TTest *const *tests);

Suite *motion_suite(void);
Suite *combat_suite(void);
Suite *rewind_suite(void);
Suite *input_suite(void);
Suite *level_suite(void);

#endif
