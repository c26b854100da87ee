#include "trace_printer.h"
#include "describe.h"
#include "output.h"
#include "value.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LINES_AT_ONCE = 50000 };

static int is_muted(const trace_printer *p)
{
    return p->is_brief || p->line_count == MOST_LINES_AT_ONCE;
}

/* Takes a line of the readable trace, which may be NULL, and frees it in the end. */
static void add_line(trace_printer *p, char *text)
{
    if (text && !is_muted(p))
        p->lines[p->line_count++] = (held_line){text, p->taken.count + (size_t)p->is_selecting};
    else
        free(text);
}

void print_held_lines(trace_printer *p, loop found)
{
    if (p->has_time_moved && p->line_count)
        print_line("  at %" PRIu64 " ms", p->now);
    p->has_time_moved &= !p->line_count;
    size_t shown = 0;
    while (shown < p->line_count &&
           (!found.repeats || p->lines[shown].row_count <= found.first + found.length))
        print_line("  %s", p->lines[shown++].text);
    if (shown < p->line_count)
        print_line("  ... and so on, without end");
    else if (shown == MOST_LINES_AT_ONCE)
        print_line("  ... (after %d lines at one instant, the rest is left out)",
                   MOST_LINES_AT_ONCE);
    while (p->line_count)
        free(p->lines[--p->line_count].text);
}

static void begin_instant(trace_printer *p)
{
    print_held_lines(p, (loop){0});
    p->taken.count = 0;
}

static void keep_refusal(trace_printer *p, uint32_t row, char *text)
{
    if (p->refusals[row])
        free(p->refusals[row]);
    else
        p->refused_rows[p->refusal_count++] = row;
    p->refusals[row] = text;
}

static void clear_refusals(trace_printer *p, int prints_them)
{
    for (size_t i = 0; i < p->refusal_count; i++) {
        char **text = &p->refusals[p->refused_rows[i]];
        if (prints_them)
            add_line(p, *text);
        else
            free(*text);
        *text = NULL;
    }
    p->refusal_count = 0;
}

static const char *event_name(const trace_printer *p, sling_event_id event)
{
    const char *name = event == p->sent ? p->sent_name : NULL;
    name = name ? name : sling_event_name(p->file->chart, event);
    return name ? name : "(unnamed)";
}

static int is_refusal_without_event(const sling_trace *record)
{
    return !record->event && record->row != SLING_NO_ROW &&
           (record->kind == SLING_TRACE_WINDOW || record->kind == SLING_TRACE_BLOCKED ||
            ((record->kind == SLING_TRACE_GUARD || record->kind == SLING_TRACE_CONDITION) &&
             !record->result));
}

/* A call gives its first error. */
static void keep_error(trace_printer *p, const sling_trace *record)
{
    if (p->error)
        return;
    p->error = new_text("%s", (const char *)record->payload);
    p->error_place = p->acting_row == SLING_NO_ROW ? place_of_state(p->file, record->state)
                                                   : place_of_row(p->file, p->acting_row);
    p->has_just_failed = 1;
}

/* A row's record comes before its script runs, but after its condition has. */
static void follow_rows(trace_printer *p, const sling_trace *record)
{
    if (p->has_just_failed && record->kind == SLING_TRACE_CONDITION && !record->result &&
        p->acting_row == SLING_NO_ROW)
        p->error_place = place_of_row(p->file, record->row);
    p->has_just_failed = 0;
    if (record->kind != SLING_TRACE_ASSIGN)
        p->acting_row = record->kind == SLING_TRACE_ACTION ? record->row : SLING_NO_ROW;
}

static void on_record(const sling_trace *record, void *context)
{
    (void)context;
    trace_printer *p = record->user;
    if (record->kind == SLING_TRACE_TRANSITION)
        p->last_row = record->row;
    if (record->kind == SLING_TRACE_ERROR) {
        keep_error(p, record);
        return;
    }
    follow_rows(p, record);
    extend_chain(&p->taken, record);
    if (is_muted(p) || record->kind == SLING_TRACE_LOOP) /* the error says more of a loop */
        return;

    /* These kinds report the choice of a transition. */
    p->is_selecting =
        record->kind < SLING_TRACE_TRANSITION || record->kind == SLING_TRACE_CONDITION;
    if (record->kind == SLING_TRACE_EVENT || record->kind == SLING_TRACE_RETRY) {
        clear_refusals(p, 0);
        if (p->is_sent_next) { /* the step's own line names it */
            p->is_sent_next = 0;
            return;
        }
        p->sent_name = NULL;
    }
    char *text = describe_record(p->file, record, event_name(p, record->event));
    if (is_refusal_without_event(record)) {
        keep_refusal(p, record->row, text);
        return;
    }
    clear_refusals(p, 1);
    add_line(p, text);
}

/* As add_line(), for something that the chart's content does. */
static void add_effect(trace_printer *p, char *text)
{
    if (p->on_effect)
        p->on_effect(text, p->effect_context);
    add_line(p, text);
}

static void on_script(const sling_call *call)
{
    const stub *action = call->data;
    add_effect(call->user, new_text("call %s()", action->name));
}

/* Calls in a cond are left out: it is asked often, and has a line of its own. A cond is the only
 * place where the machine is read-only. */
static int is_in_cond(const sling_call *call)
{
    return sling_set_number(call->machine, 0, 0) == SLING_ERROR_READ_ONLY;
}

static void on_function(const sling_call *call, const sling_value *arguments, uint32_t count,
                        sling_value *result)
{
    const stub *function = call->data;
    (void)result;
    if (is_in_cond(call))
        return;
    char *values = describe_values(NULL, arguments, count);
    add_effect(call->user, new_text("call %s(%s)", function->name, values));
    free(values);
}

static void on_log(const sling_call *call, const char *label, const char *expr,
                   const sling_value *value, void *context)
{
    (void)context;
    trace_printer *p = call->user;
    const int is_literal = value && value->text && strlen(expr) == strlen(value->text) + 2 &&
                           strstr(expr, value->text) == expr + 1;
    char *shown = value && !is_literal ? describe_value(value) : NULL;
    label = label ? label : "";
    if (p->is_brief && *label)
        print_line("log %s", label);
    if (expr)
        add_effect(p, new_text("log %s%s%s", label, *label ? ": " : "", shown ? shown : expr));
    else
        add_effect(p, new_text("log %s", label));
    free(shown);
}

static void on_sending_to_parent(const sling_call *call, const sling_scxml_event *event,
                                 void *context)
{
    (void)context;
    char *values = describe_values(event->fields, event->values, event->count);
    add_effect(call->user,
               new_text("send %s to the parent%s%s", event->name, *values ? ": " : "", values));
    free(values);
}

const chart_hooks trace_printer_hooks = {.trace = on_record,
                                         .script = on_script,
                                         .log = on_log,
                                         .function = on_function,
                                         .send_to_parent = on_sending_to_parent};

void open_trace_printer(trace_printer *p, const chart_file *file, int is_brief)
{
    const size_t row_count = sling_chart_transition_count(file->chart);
    *p = (trace_printer){.file = file,
                         .is_brief = is_brief,
                         .last_row = SLING_NO_ROW,
                         .acting_row = SLING_NO_ROW,
                         .lines = resize(NULL, MOST_LINES_AT_ONCE, sizeof(held_line)),
                         .refusals = resize(NULL, row_count, sizeof(char *)),
                         .refused_rows = resize(NULL, row_count, sizeof(uint32_t))};
    for (size_t row = 0; row < row_count; row++)
        p->refusals[row] = NULL;
}

void close_trace_printer(trace_printer *p)
{
    clear_refusals(p, 0);
    free(p->error);
    free(p->lines);
    free(p->taken.rows);
    free(p->refusals);
    free(p->refused_rows);
}

void print_start(trace_printer *p)
{
    if (!p->is_brief)
        print_line("start");
}

void print_step(trace_printer *p, const char *text)
{
    p->last_row = p->acting_row = SLING_NO_ROW;
    free(p->error);
    p->error = NULL;
    begin_instant(p);
    p->sent_name = NULL;
    if (!p->is_brief)
        print_line("> %s", text);
}

void print_sending(trace_printer *p, const char *name, sling_event_id event)
{
    p->sent_name = name;
    p->sent = event;
    p->is_sent_next = 1;
    const char *family = sling_event_name(p->file->chart, event);
    if (!family)
        add_line(p, new_text("the chart never names %s", name));
    else if (sling_find_event(p->file->chart, name) != event)
        add_line(p, new_text("%s counts as %s", name, family));
}

void print_passing(trace_printer *p, uint64_t milliseconds)
{
    clear_refusals(p, 1);
    begin_instant(p);
    p->now += milliseconds;
    p->has_time_moved = 1;
}

void print_needless_ready(trace_printer *p, const char *state_name)
{
    add_line(p, new_text("%s was not waiting to be ready", state_name));
}

void print_outcome(trace_printer *p, const sling_machine *m)
{
    clear_refusals(p, 1);
    print_held_lines(p, (loop){0});
    char *states = describe_configuration(m);
    p->has_time_moved = 0;
    if (p->is_brief)
        print_line("config%s", states);
    else if (p->has_finished)
        print_line("  nothing happens: the chart has finished in%s", states);
    else if (sling_finished(m))
        print_line("  finished in%s", states);
    else
        print_line("  now in%s (%" PRIu64 " ms)", states, p->now);
    p->has_finished = sling_finished(m) != 0;
    free(states);
}
