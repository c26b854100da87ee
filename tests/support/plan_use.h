/* Which rows of a chart are slow to take, because their operations are listed on demand. */
#ifndef TESTS_PLAN_USE_H
#define TESTS_PLAN_USE_H

#include <stateling.h>

/* `expected` has `From>To` for each row that lacks a plan from some leaf. It frees the chart. */
void expect_rows_without_plans(sling_chart *chart, const char *expected);

#endif
