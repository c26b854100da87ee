/* Which endless loops sling_check() finds. */
#include "fixture.h"

#define AT_ONCE(source, target)                                 \
    {                                                           \
        .from = (source), .to = (target), .flags = SLING_ALWAYS \
    }

static const struct {
    chart_rows rows;
    const char *findings;
} charts[] = {
    {{.states = {{.id = A}, {.id = B}}, .rows = {AT_ONCE(A, B), AT_ONCE(B, A)}}, "A~0"},
    {{.states = {{.id = A}, {.id = B}}, .rows = {AT_ONCE(A, B), AT_ONCE(B, 0)}}, "B~1"},
    /* Through an initial child, and through a parent's row. */
    {{.states = {{.id = A}, {.id = B}, {.id = C, .parent = B}},
      .rows = {AT_ONCE(A, B), AT_ONCE(B, A)}},
     "A~0"},
    /* In one region, while the other rests. */
    {{.states = {{.id = A, .kind = SLING_PARALLEL},
                 {.id = B, .parent = A},
                 {.id = C, .parent = B},
                 {.id = D, .parent = A}},
      .rows = {AT_ONCE(C, C)}},
     "C~0"},

    /* A guarded row that keeps its source active, unless it has an action or meets a hold. */
    {{.states = {{.id = A}}, .rows = {{.from = A, .to = A, .guard = some_guard}}}, "0*"},
    {{.states = {{.id = A}}, .rows = {{.from = A, .guard = some_guard, .action = some_action}}},
     ""},
    {{.states = {{.id = A, .hold = 1}}, .rows = {{.from = A, .to = A, .guard = some_guard}}}, ""},
    {{.states = {{.id = A}, {.id = B, .parent = A}},
      .rows = {{.from = A, .to = B, .guard = some_guard}}},
     ""},

    /* Another region may end it. */
    {{.states = {{.id = A, .kind = SLING_PARALLEL},
                 {.id = D, .parent = A},
                 {.id = B, .parent = A},
                 {.id = C, .parent = B},
                 {.id = E}},
      .rows = {AT_ONCE(C, C), {.from = D, .to = E, .guard = some_guard}}},
     ""},
    /* So may an earlier row, a guard, a delay, a hold or the end of the machine. */
    {{.states = {{.id = A}, {.id = B}},
      .rows = {{.from = A, .to = B, .guard = some_guard}, AT_ONCE(A, A)}},
     ""},
    {{.states = {{.id = A}}, .rows = {{.from = A, .to = A, .after = 1}}}, ""},
    {{.states = {{.id = A, .hold = 1}}, .rows = {AT_ONCE(A, A)}}, ""},
    {{.states = {{.id = A}, {.id = B, .kind = SLING_FINAL}},
      .rows = {AT_ONCE(A, B), AT_ONCE(0, A)}},
     ""},
    /* A row is not taken if its target below it is active already. */
    {{.states = {{.id = A}, {.id = B, .parent = A}}, .rows = {AT_ONCE(A, B)}}, ""},
    {{.states = {{.id = A}, {.id = B}}, .rows = {AT_ONCE(B, B)}}, "B"},
};

LOOP_TEST(a_loop_is_reported_once_and_only_if_nothing_can_end_it, COUNT(charts))
{
    expect_findings(&charts[_i].rows, charts[_i].findings);
}
