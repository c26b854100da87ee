/* sling_trace_format() */
#include "fixture.h"

#include <string.h>

static const sling_state_id also_d[] = {D, 0};

static const chart_rows traced = {
    .states = {{.id = A},
               {.id = B, .kind = SLING_PARALLEL},
               {.id = C, .parent = B},
               {.id = D, .parent = B},
               {.id = E, .name = "two\nlines"}},
    .rows = {
        {.from = A, .on = GO, .to = C, .also_to = also_d, .guard = some_guard, .guard_name = "can"},
        {.from = A, .after = 5, .action = some_action, .action_name = "act"},
        {.to = A, .guard = some_guard}}};

#define FORK .row = 0, .source = A, .target = C, .event = GO

static const struct {
    sling_trace record;
    const char *text;
} lines[] = {
    {{.kind = SLING_TRACE_EVENT, .event = GO}, "event go"},
    {{.kind = SLING_TRACE_RETRY, .event = SCORCH}, "retry #5"},
    {{.kind = SLING_TRACE_PASSED, .state = A, .event = GO}, "A passes go on"},
    {{.kind = SLING_TRACE_GUARD, FORK, .result = 1}, "guard can holds: A -> C, D on go"},
    {{.kind = SLING_TRACE_GUARD, .row = 2, .target = A}, "guard fails: (any) -> A"},
    {{.kind = SLING_TRACE_WINDOW, FORK}, "outside its window: A -> C, D on go"},
    {{.kind = SLING_TRACE_HANDLED, .state = A, .event = HIT}, "A handles hit"},
    {{.kind = SLING_TRACE_IGNORED, .event = GO}, "ignored go"},
    {{.kind = SLING_TRACE_PREEMPTED, FORK}, "preempted: A -> C, D on go"},
    {{.kind = SLING_TRACE_BLOCKED, FORK, .state = A}, "held by A: A -> C, D on go"},
    {{.kind = SLING_TRACE_TRANSITION, .row = SLING_NO_ROW, .source = C, .target = A},
     "transition C -> A"},
    {{.kind = SLING_TRACE_EXIT, .state = E}, "exit two\\nlines"},
    {{.kind = SLING_TRACE_SKIPPED_EXIT, .state = A}, "skip exit A"},
    {{.kind = SLING_TRACE_ACTION, .row = 1, .source = A}, "action act: A -> (stay) after 5"},
    {{.kind = SLING_TRACE_ACTION, .row = SLING_NO_ROW}, "initial action of (root)"},
    {{.kind = SLING_TRACE_ENTER, .state = B}, "enter B"},
    {{.kind = SLING_TRACE_KEPT, .event = GO}, "kept go"},
    {{.kind = SLING_TRACE_EXPIRED, .event = GO}, "expired go"},
    {{.kind = SLING_TRACE_DROPPED, FORK}, "dropped: A -> C, D on go"},
    {{.kind = SLING_TRACE_FINISHED, .state = A}, "finished in A"},
    {{.kind = SLING_TRACE_LOOP, .state = A, .payload_size = 8}, "chain cut, looping in A"},
    {{.kind = 0}, "unknown record"},
    {{.kind = SLING_TRACE_ERROR, .state = A, .payload = "why"}, "in A: why"},
    {{.kind = SLING_TRACE_ERROR + 1}, "unknown record"},
};

LOOP_TEST(each_record_is_one_line_cut_to_fit, COUNT(lines))
{
    sling_chart *chart = chart_of(&traced);
    sling_trace record = lines[_i].record;
    record.chart = chart;
    char text[80];
    ck_assert_uint_eq(sling_trace_format(&record, text, sizeof text), strlen(lines[_i].text));
    ck_assert_str_eq(text, lines[_i].text);
    ck_assert_uint_eq(sling_trace_format(&record, text, 4), strlen(lines[_i].text));
    ck_assert_uint_eq(strlen(text), 3);
    sling_chart_free(chart);
}

TEST(no_record_is_an_empty_line)
{
    char text[] = "old";
    ck_assert_uint_eq(sling_trace_format(NULL, text, sizeof text), 0);
    ck_assert_str_eq(text, "");
}

TEST(no_name_can_control_a_terminal)
{
    const chart_rows rows = {.states = {{.id = A, .name = "\xC2\x9B\x9B\x1B\xE2\x80\xA8\xC3\xA9"}}};
    sling_chart *chart = chart_of(&rows);
    char text[64];
    sling_trace_format(&(sling_trace){.chart = chart, .kind = SLING_TRACE_EXIT, .state = A}, text,
                       sizeof text);
    ck_assert_str_eq(text, "exit \\xc2\\x9b\\x9b\\x1b\\xe2\\x80\\xa8\xC3\xA9");
    sling_chart_free(chart);
}
