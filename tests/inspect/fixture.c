#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUMMARY_SIZE = 200 };

int32_t some_guard(const sling_call *call)
{
    return call->user != NULL;
}

void some_action(const sling_call *call)
{
    (void)call;
}

sling_chart *chart_of(const chart_rows *rows)
{
    static const sling_event_def events[] = {{.id = GO, .name = "go"},
                                             {.id = STOP, .name = "stop"},
                                             {.id = HIT, .name = "hit"},
                                             {.id = HIT_FIRE, .name = "hit.fire"},
                                             {.id = SCORCH, .family = HIT_FIRE}};
    sling_options options = rows->options;
    options.size = sizeof options;
    sling_builder *b = sling_builder_new(&options);
    sling_add_events(b, SLING_ROWS(events));
    for (const sling_state_def *state = rows->states; state->id; state++) {
        const char letter[] = {(char)('A' + state->id - A), '\0'};
        sling_state_def named = *state;
        named.name = state->name ? state->name : letter;
        sling_add_states(b, &named, 1, sizeof named);
    }
    for (const sling_transition_def *row = rows->rows; row->from || row->to || row->on; row++)
        sling_add_transitions(b, row, 1, sizeof *row);
    if (rows->initial)
        sling_set_initial(b, &rows->initial, 1);
    sling_chart *chart = sling_build(b);
    ck_assert_msg(chart, "%s", sling_builder_error(b));
    sling_builder_free(b);
    return chart;
}

static void summarize(const sling_finding *finding, void *context)
{
    char *summary = context;
    const size_t length = strlen(summary);
    if (finding->kind == SLING_FINDING_UNREACHABLE)
        snprintf(summary + length, SUMMARY_SIZE - length, " %s",
                 sling_state_name(finding->chart, finding->state));
    else if (finding->kind == SLING_FINDING_LOOP)
        snprintf(summary + length, SUMMARY_SIZE - length, " %s~%u",
                 sling_state_name(finding->chart, finding->state), finding->row);
    else if (finding->kind == SLING_FINDING_REPEATS)
        snprintf(summary + length, SUMMARY_SIZE - length, " %u*", finding->row);
    else
        snprintf(summary + length, SUMMARY_SIZE - length, " %u%c%u", finding->row,
                 finding->kind == SLING_FINDING_SHADOWED ? '<' : '@', finding->other_row);
}

void expect_findings(const chart_rows *rows, const char *expected)
{
    char summary[SUMMARY_SIZE] = "";
    sling_chart *chart = chart_of(rows);
    ck_assert_int_eq(sling_check(chart, &rows->change, rows->change != 0, summarize, summary),
                     SLING_OK);
    ck_assert_str_eq(summary + 1, expected);
    sling_chart_free(chart);
}

char *drawing_of(const sling_chart *chart, const sling_machine *m, uint32_t format)
{
    size_t length = 0;
    ck_assert_int_eq(sling_draw(chart, m, format, NULL, 0, &length), SLING_OK);
    char *text = malloc(length + 1);
    ck_assert_ptr_nonnull(text);
    ck_assert_int_eq(sling_draw(chart, m, format, text, length + 1, NULL), SLING_OK);
    ck_assert_uint_eq(strlen(text), length);
    return text;
}
