/* Which rows sling_check() says are never taken. */
#include "fixture.h"

/* Every row is A's. B and C are its children, and D is its sibling; all can be reached. */
typedef struct example {
    sling_transition_def rows[3];
    const char *findings;
} example;

static void expect_example(const example *e, uint32_t hold, uint32_t store_length)
{
    chart_rows chart = {.options = {.store_length = store_length, .flags = SLING_NO_STORE},
                        .states = {{.id = A, .hold = hold},
                                   {.id = B, .parent = A},
                                   {.id = C, .parent = A},
                                   {.id = D}},
                        .change = D};
    size_t count = 0;
    for (; count < COUNT(e->rows); count++) {
        const sling_transition_def *row = &e->rows[count];
        if (!row->on && !row->to && !row->flags && !row->after)
            break;
        chart.rows[count] = *row;
        chart.rows[count].from = A;
    }
    chart.rows[count] = (sling_transition_def){.from = B, .on = GO, .to = C};
    expect_findings(&chart, e->findings);
}

static const example by_event[] = {
    {{{.on = GO, .to = D}, {.on = GO, .to = C, .guard = some_guard}}, "1<0"},
    {{{.on = GO}, {.on = STOP}, {.on = GO, .to = D}}, "2<0"},
    {{{.on = GO, .flags = SLING_DEFER}, {.on = GO, .to = D}}, "1<0"},
    {{{.on = GO, .to = B}, {.on = GO, .to = D}}, "1<0"},
    {{{.on = GO, .guard = some_guard}, {.on = GO, .guard = some_guard}, {.on = GO}}, ""},
    {{{.on = HIT}, {.on = HIT_FIRE}, {.on = SCORCH}}, "1<0 2<0"},
    {{{.on = SCORCH}, {.on = HIT_FIRE}, {.on = HIT}}, ""},
    {{{.flags = SLING_ANY_EVENT}, {.on = GO}, {.flags = SLING_ANY_EVENT}}, "1<0 2<0"},
    {{{.on = GO}, {.flags = SLING_ANY_EVENT}, {.to = D, .guard = some_guard}}, ""},
};

LOOP_TEST(an_unguarded_row_shadows_later_ones_for_its_events, COUNT(by_event))
{
    expect_example(&by_event[_i], 0, 0);
}

static const example by_window[] = {
    {{{.on = GO, .until = 100}, {.on = GO}}, ""},
    {{{.on = GO, .after = 1}, {.on = GO}}, ""},
    {{{.on = GO, .after = 10, .until = 20}, {.on = GO, .after = 10, .until = 20}}, "1<0"},
    {{{.on = GO, .after = 10, .until = 20}, {.on = GO, .after = 10, .until = 21}}, ""},
    {{{.on = GO, .after = 50}, {.on = GO, .until = 50}, {.on = GO}}, "2<0"},
    {{{.on = GO, .after = 51}, {.on = GO, .until = 50}, {.on = GO}}, ""},
    {{{.on = HIT, .until = 50}, {.on = HIT_FIRE, .after = 50}, {.on = SCORCH}}, "2<0"},
};

LOOP_TEST(windows_shadow_only_what_they_cover_between_them, COUNT(by_window))
{
    expect_example(&by_window[_i], 0, 0);
}

static const example without_events[] = {
    {{{.to = D, .flags = SLING_ALWAYS}, {.to = C, .guard = some_guard}, {.on = GO}}, "1<0"},
    {{{.to = D, .flags = SLING_ALWAYS}, {.after = 5, .to = C}}, "1<0"},
    {{{.to = B, .flags = SLING_ALWAYS}, {.to = D, .guard = some_guard}}, ""},
    {{{.to = B, .flags = SLING_ALWAYS}, {.to = B, .guard = some_guard}}, "1<0"},
    {{{.after = 5, .to = D}, {.after = 5, .to = C}}, "1<0"},
    {{{.after = 5, .to = D}, {.after = 6, .to = C}, {.to = C, .guard = some_guard}}, "1@0"},
    {{{.after = 6, .to = C}, {.after = 5, .to = A}}, "0@1"},
    {{{.after = 5, .to = C}, {.after = 5, .to = D}}, ""},
    {{{.after = 5}, {.after = 5}, {.after = 6, .to = D}}, ""},
    {{{.after = 5, .to = D, .guard = some_guard}, {.after = 6, .to = D}}, ""},
    {{{.on = GO, .after = 5}, {.on = STOP, .after = 4}, {.after = 5, .to = D}}, "0@2"},
};

LOOP_TEST(a_row_without_an_event_wins_only_if_it_is_sure_to_be_taken, COUNT(without_events))
{
    expect_example(&without_events[_i], 0, 0);
}

static const example with_a_hold[] = {
    {{{.to = D, .flags = SLING_ALWAYS}, {.to = C, .guard = some_guard}}, ""},
    {{{.to = D, .flags = SLING_ALWAYS}, {.to = D, .guard = some_guard, .flags = SLING_FORCE}}, ""},
    {{{.to = D, .flags = SLING_ALWAYS}, {.to = A, .guard = some_guard}}, "1<0"},
    {{{.after = 5, .to = D}, {.after = 6, .to = C}}, ""},
    {{{.after = 5, .to = D, .flags = SLING_FORCE}, {.after = 6, .to = C}}, "1@0"},
};

LOOP_TEST(a_held_row_without_an_event_lets_later_ones_try, COUNT(with_a_hold))
{
    expect_example(&with_a_hold[_i], 100, 0);
}

TEST(a_held_row_lets_later_ones_try_only_where_events_can_be_buffered)
{
    example e = {{{.on = GO, .to = D}, {.on = GO, .to = C}}, "1<0"};
    expect_example(&e, 100, 0);
    expect_example(&e, 0, 1);
    e.findings = "";
    expect_example(&e, 100, 1);
}

TEST(rows_of_different_states_do_not_shadow_each_other)
{
    const chart_rows chart = {.states = {{.id = A}, {.id = B}},
                              .rows = {{.on = GO, .to = A},
                                       {.from = A, .on = GO, .to = B},
                                       {.from = B, .on = GO, .to = A},
                                       {.on = GO, .to = B}}};
    expect_findings(&chart, "3<0");
}

LOOP_TEST(a_later_timer_can_fire_in_a_stay_that_a_history_resumes, 3)
{
    chart_rows chart = {
        .states = {{.id = A},
                   {.id = B, .parent = A},
                   {.id = C, .parent = B},
                   {.id = H, .parent = A, .kind = SLING_DEEP_HISTORY, .flags = SLING_RESUME},
                   {.id = D},
                   {.id = E}},
        .rows = {{.from = C, .after = 10, .to = D},
                 {.from = C, .after = 20, .to = E},
                 {.from = D, .on = GO, .to = H}}};
    chart.states[3].kind = _i == 1 ? SLING_HISTORY : SLING_DEEP_HISTORY;
    chart.states[3].flags = _i == 2 ? 0 : SLING_RESUME;
    expect_findings(&chart, _i ? "E 1@0" : "");

    sling_chart *built = chart_of(&chart);
    sling_machine *m = sling_machine_new(built, NULL);
    sling_start(m);
    sling_advance(m, 10);
    sling_send(m, GO);
    sling_advance(m, 10);
    ck_assert_uint_eq(sling_current(m), _i ? D : E);
    sling_machine_free(m);
    sling_chart_free(built);
}
