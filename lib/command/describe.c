#include "describe.h"
#include "output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *name_of(const sling_chart *chart, sling_state_id state)
{
    const char *name = sling_state_name(chart, state);
    return name ? name : "any state";
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The states' names, sorted, each after a space. */
static char *describe_states(const sling_chart *chart, const sling_state_id *states, size_t count)
{
    const char **names = resize(NULL, count, sizeof *names);
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        names[i] = name_of(chart, states[i]);
        size += 1 + strlen(names[i]);
    }
    qsort(names, count, sizeof *names, compare_names);

    char *text = resize(NULL, size, 1);
    text[0] = '\0';
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(text + length, size - length, " %s", names[i]);
    free(names);
    return text;
}

char *describe_configuration(const sling_machine *m)
{
    const sling_chart *chart = sling_machine_chart(m);
    const sling_state_id final = sling_finished(m);
    if (final)
        return describe_states(chart, &final, 1);
    const size_t count = sling_active_leaves(m, NULL, 0);
    sling_state_id *leaves = resize(NULL, count, sizeof *leaves);
    sling_active_leaves(m, leaves, count);
    char *text = describe_states(chart, leaves, count);
    free(leaves);
    return text;
}

char *describe_row(const chart_file *file, uint32_t number, const sling_transition_def *row)
{
    size_t more = 0;
    while (row->also_to && row->also_to[more])
        more++;
    char *others = describe_states(file->chart, row->also_to, more);
    char *text =
        new_text("%s %s%s%s", name_of(file->chart, row->from), row->to ? "-> " : "without a target",
                 row->to ? name_of(file->chart, row->to) : "", others);
    char *line = describe_place(place_of_row(file, number));
    if (place_of_row(file, number).line) /* a recorded chart has no file */
        append_text(&text, " (%s)", line);
    free(line);
    free(others);
    return text;
}

uint64_t milliseconds_of(const sling_chart *chart, uint64_t ticks)
{
    sling_options options = {.size = sizeof options, .ticks_per_second = 1000};
    sling_chart_options(chart, &options);
    return (ticks * 1000 + options.ticks_per_second / 2) / options.ticks_per_second;
}

static char *describe_window(const sling_trace *record, const sling_transition_def *row,
                             const char *row_text)
{
    const uint64_t stay = sling_time_in(record->machine, row->from);
    const int is_early = stay < row->after;
    if (!is_early && (row->after_expr || row->until_expr))
        return new_text(
            "cannot take %s: %s has been active for %" PRIu64 " ms, which is outside its window",
            row_text, name_of(record->chart, row->from), milliseconds_of(record->chart, stay));
    return new_text("cannot take %s: its window %s at %" PRIu64
                    " ms, and %s has been active for %" PRIu64 " ms",
                    row_text, is_early ? "opens" : "closed",
                    milliseconds_of(record->chart, is_early ? row->after : row->until),
                    name_of(record->chart, row->from), milliseconds_of(record->chart, stay));
}

static char *describe_hold(const sling_trace *record, const char *row_text)
{
    sling_state_def held = {0};
    sling_chart_state(record->chart, record->state, &held, sizeof held);
    const char *name = name_of(record->chart, record->state);
    const uint64_t stay = sling_time_in(record->machine, record->state);
    if (held.hold_expr)
        return new_text("blocked %s: %s holds its exit for %s ms%s", row_text, name, held.hold_expr,
                        held.flags & SLING_HOLD_UNTIL_READY ? ", and until it is ready" : "");
    if (stay < held.hold)
        return new_text("blocked %s: %s holds its exit for another %" PRIu64 " ms%s", row_text,
                        name, milliseconds_of(record->chart, held.hold - stay),
                        held.flags & SLING_HOLD_UNTIL_READY ? " at least" : "");
    return new_text("blocked %s: %s holds its exit until %s=ready", row_text, name, name);
}

static char *describe_taking(const sling_trace *record, const sling_transition_def *row,
                             const char *row_text)
{
    if (row->after && !record->event)
        return new_text("take %s after %" PRIu64 " ms", row_text,
                        milliseconds_of(record->chart, row->after));
    if (row->after_expr && !record->event)
        return new_text("take %s after %" PRIu64 " ms", row_text,
                        milliseconds_of(record->chart, sling_time_in(record->machine, row->from)));
    return new_text("take %s", row_text);
}

/* For conditions and assignments, in the library's own words. */
static char *format_record(const sling_trace *record)
{
    const size_t size = sling_trace_format(record, NULL, 0) + 1;
    char *text = resize(NULL, size, 1);
    sling_trace_format(record, text, size);
    return text;
}

static char *describe_condition(const sling_trace *record, const char *row_text)
{
    char *reason = format_record(record);
    if (record->result)
        return reason;
    char *text = new_text("cannot take %s: %s", row_text, reason);
    free(reason);
    return text;
}

static char *describe_row_record(const sling_trace *record, const sling_transition_def *row,
                                 const char *row_text)
{
    const char *guard = row->guard_name ? row->guard_name : "";
    switch (record->kind) {
    case SLING_TRACE_GUARD:
        return record->result ? new_text("guard [%s] is true", guard)
                              : new_text("cannot take %s: guard [%s] is false", row_text, guard);
    case SLING_TRACE_CONDITION:
        return describe_condition(record, row_text);
    case SLING_TRACE_WINDOW:
        return describe_window(record, row, row_text);
    case SLING_TRACE_PREEMPTED:
        return new_text("cannot take %s: another region's transition exits the same state",
                        row_text);
    case SLING_TRACE_BLOCKED:
        return describe_hold(record, row_text);
    case SLING_TRACE_DROPPED:
        return new_text("drop %s, which was waiting", row_text);
    default:
        return describe_taking(record, row, row_text);
    }
}

char *describe_record(const chart_file *file, const sling_trace *record, const char *event)
{
    const char *state = name_of(record->chart, record->state);
    switch (record->kind) {
    case SLING_TRACE_EVENT:
        return new_text("event %s", event);
    case SLING_TRACE_RETRY:
        return new_text("event %s, again", event);
    case SLING_TRACE_PASSED:
        return new_text("%s passes %s on", state, event);
    case SLING_TRACE_IGNORED:
        return new_text("%s is ignored: no active state takes it", event);
    case SLING_TRACE_KEPT:
        return new_text("%s is kept for later", event);
    case SLING_TRACE_EXPIRED:
        return new_text("%s expires: nothing took it in time", event);
    case SLING_TRACE_EXIT:
        return new_text("exit %s", state);
    case SLING_TRACE_SKIPPED_EXIT:
        return new_text("leave %s, skipping its exit", state);
    case SLING_TRACE_ENTER:
        return new_text("enter %s", state);
    case SLING_TRACE_ASSIGN:
        return format_record(record);
    case SLING_TRACE_GUARD:
    case SLING_TRACE_CONDITION:
    case SLING_TRACE_WINDOW:
    case SLING_TRACE_PREEMPTED:
    case SLING_TRACE_BLOCKED:
    case SLING_TRACE_DROPPED:
    case SLING_TRACE_TRANSITION: {
        sling_transition_def row = {0};
        sling_chart_transition(record->chart, record->row, &row, sizeof row);
        char *row_text = describe_row(file, record->row, &row);
        char *text = describe_row_record(record, &row, row_text);
        free(row_text);
        return text;
    }
    default: /* what an action does, and that the chart has finished, is printed elsewhere */
        return NULL;
    }
}
