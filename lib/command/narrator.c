#include "narrator.h"
#include "output.h"
#include "wording.h"

#include <inttypes.h>
#include <stdlib.h>

/* An endless loop would otherwise print millions of lines before it is stopped. */
enum { MOST_LINES_AT_ONCE = 50000 };

static int is_muted(const narrator *n)
{
    return n->is_brief || n->line_count > MOST_LINES_AT_ONCE;
}

/* Prints a line of the readable trace, and frees it. */
static void tell(narrator *n, char *text)
{
    if (text && !is_muted(n)) {
        if (n->has_time_moved)
            print_line("  at %" PRIu64 " ms", n->now);
        n->has_time_moved = 0;
        if (++n->line_count <= MOST_LINES_AT_ONCE)
            print_line("  %s", text);
        else
            print_line("  ... (after %d lines at one instant, the rest is left out)",
                       MOST_LINES_AT_ONCE);
    }
    free(text);
}

static void keep_refusal(narrator *n, uint32_t row, char *text)
{
    if (n->refusals[row])
        free(n->refusals[row]);
    else
        n->refused_rows[n->refusal_count++] = row;
    n->refusals[row] = text;
}

static void clear_refusals(narrator *n, int tells_them)
{
    for (size_t i = 0; i < n->refusal_count; i++) {
        char **text = &n->refusals[n->refused_rows[i]];
        if (tells_them)
            tell(n, *text);
        else
            free(*text);
        *text = NULL;
    }
    n->refusal_count = 0;
}

static const char *event_name(const narrator *n, sling_event_id event)
{
    const char *name = event == n->sent ? n->sent_name : NULL;
    name = name ? name : sling_event_name(n->file->chart, event);
    return name ? name : "(unnamed)";
}

static int is_refusal_without_event(const sling_trace *record)
{
    return !record->event && record->row != SLING_NO_ROW &&
           (record->kind == SLING_TRACE_WINDOW || record->kind == SLING_TRACE_BLOCKED ||
            (record->kind == SLING_TRACE_GUARD && !record->result));
}

static void hear_record(const sling_trace *record, void *context)
{
    (void)context;
    narrator *n = record->user;
    if (record->kind == SLING_TRACE_TRANSITION)
        n->last_row = record->row;
    if (is_muted(n))
        return;

    if (record->kind == SLING_TRACE_EVENT || record->kind == SLING_TRACE_RETRY) {
        clear_refusals(n, 0);
        if (n->is_sent_next) { /* the step's own line names it */
            n->is_sent_next = 0;
            return;
        }
        n->sent_name = NULL;
    }
    char *text = word_record(n->file, record, event_name(n, record->event));
    if (is_refusal_without_event(record)) {
        keep_refusal(n, record->row, text);
        return;
    }
    clear_refusals(n, 1);
    tell(n, text);
}

static void hear_script(const sling_call *call)
{
    const stand_in *action = call->data;
    tell(call->user, new_text("call %s()", action->name));
}

static void hear_log(const sling_call *call, const char *label, const char *expr, void *context)
{
    (void)context;
    narrator *n = call->user;
    label = label ? label : "";
    if (n->is_brief && *label)
        print_line("log %s", label);
    else if (expr)
        tell(n, new_text("log %s%s%s", label, *label ? ": " : "", expr));
    else
        tell(n, new_text("log %s", label));
}

const chart_hooks narrator_hooks = {.trace = hear_record, .script = hear_script, .log = hear_log};

void open_narrator(narrator *n, const chart_file *file, int is_brief)
{
    const size_t row_count = sling_chart_transition_count(file->chart);
    *n = (narrator){.file = file,
                    .is_brief = is_brief,
                    .last_row = SLING_NO_ROW,
                    .refusals = resize(NULL, row_count, sizeof(char *)),
                    .refused_rows = resize(NULL, row_count, sizeof(uint32_t))};
    for (size_t row = 0; row < row_count; row++)
        n->refusals[row] = NULL;
}

void close_narrator(narrator *n)
{
    clear_refusals(n, 0);
    free(n->refusals);
    free(n->refused_rows);
}

void narrate_start(narrator *n)
{
    if (!n->is_brief)
        print_line("start");
}

void narrate_step(narrator *n, const char *text)
{
    n->last_row = SLING_NO_ROW;
    n->line_count = 0;
    n->sent_name = NULL;
    if (!n->is_brief)
        print_line("> %s", text);
}

void narrate_sending(narrator *n, const char *name, sling_event_id event)
{
    n->sent_name = name;
    n->sent = event;
    n->is_sent_next = 1;
    const char *family = sling_event_name(n->file->chart, event);
    if (!family)
        tell(n, new_text("the chart never names %s", name));
    else if (sling_find_event(n->file->chart, name) != event)
        tell(n, new_text("%s counts as %s", name, family));
}

void narrate_passing(narrator *n, uint64_t milliseconds)
{
    clear_refusals(n, 1);
    n->now += milliseconds;
    n->has_time_moved = 1;
    n->line_count = 0;
}

void narrate_needless_ready(narrator *n, const char *state_name)
{
    tell(n, new_text("%s was not waiting to be ready", state_name));
}

void narrate_outcome(narrator *n, const sling_machine *m)
{
    clear_refusals(n, 1);
    char *states = word_configuration(m);
    n->has_time_moved = 0;
    if (n->is_brief)
        print_line("config%s", states);
    else if (n->has_finished)
        print_line("  nothing happens: the chart has finished in%s", states);
    else if (sling_finished(m))
        print_line("  finished in%s", states);
    else
        print_line("  now in%s (%" PRIu64 " ms)", states, n->now);
    n->has_finished = sling_finished(m) != 0;
    free(states);
}
