/* The shared `main` of the Check programs. */
#ifndef TESTS_SUITES_H
#define TESTS_SUITES_H

#include <check.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef Suite *(*suite_maker)(void);

/* Runs the suites and returns the program's exit status. */
int run_suites(const suite_maker *makers, size_t count);

#endif
