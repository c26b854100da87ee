#include "words.h"
#include "../describe.h"
#include "../output.h"
#include "../session.h"
#include "../value.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { LONGEST_LABEL = 1000 };

static char *new_name(const char *name, uint32_t id)
{
    return name ? new_text("%s", name) : new_text("#%" PRIu32, id);
}

char *new_state_name(const sling_chart *chart, sling_state_id state)
{
    return new_name(state ? sling_state_name(chart, state) : "any state", state);
}

char *new_event_name(const sling_chart *chart, sling_event_id event)
{
    const char *name = sling_event_name(chart, event);
    return new_name(!name && event == UNNAMED_EVENT ? "(unnamed)" : name, event);
}

/* Writes nothing without a `term`. A source that spans lines is put on one. */
static void add_term(sli_text *label, const char *opening, const char *term, const char *closing)
{
    if (!term)
        return;
    sli_text_format(label, "%s%s", label->length ? " " : "", opening);
    for (; *term; term++) {
        if (!isspace((unsigned char)*term))
            sli_text_char(label, *term);
        else if (!isspace((unsigned char)term[1]))
            sli_text_char(label, ' ');
    }
    sli_text_string(label, closing);
}

static void add_time(sli_text *label, const char *opening, uint64_t milliseconds,
                     const char *source)
{
    char number[sizeof "18446744073709551615"];
    snprintf(number, sizeof number, "%" PRIu64, milliseconds);
    add_term(label, opening, source, "");
    add_term(label, opening, milliseconds && !source ? number : NULL, " ms");
}

/* A name without a callback stands for the source, which a loader may have generated. */
static void add_code(sli_text *label, const char *opening, const char *closing, const char *source,
                     const char *name, const char *callback)
{
    add_term(label, opening, callback || !name ? source : NULL, closing);
    add_term(label, opening, name ? name : callback, closing);
}

char *new_row_label(const sling_chart *chart, const sling_transition_def *row)
{
    sli_text label = sli_text_begin(resize(NULL, LONGEST_LABEL, 1), LONGEST_LABEL);
    if (row->on)
        sli_text_name(&label, sling_event_name(chart, row->on), row->on);
    add_term(&label, "", row->flags & SLING_ANY_EVENT ? "*" : NULL, "");
    add_time(&label, "after ", milliseconds_of(chart, row->after), row->after_expr);
    add_time(&label, "until ", milliseconds_of(chart, row->until), row->until_expr);
    add_code(&label, "[", "]", row->when, row->guard_name, row->guard ? "guard" : NULL);
    add_term(&label, "", label.length ? NULL : "always", "");
    add_term(&label, "(", row->flags & SLING_SKIP_EXIT ? "skip exit" : NULL, ")");
    add_term(&label, "(", row->flags & SLING_FIRST ? "first" : NULL, ")");
    add_term(&label, "(", row->flags & SLING_FORCE ? "force" : NULL, ")");
    return label.buffer;
}

char *new_action_label(const sling_transition_def *row)
{
    sli_text label = sli_text_begin(resize(NULL, LONGEST_LABEL, 1), LONGEST_LABEL);
    add_code(&label, "", "", row->script, row->action_name, row->action ? "action" : NULL);
    add_term(&label, "", row->flags & SLING_DEFER ? "defer" : NULL, "");
    return label.buffer;
}

char *new_hold_label(const sling_chart *chart, const sling_state_def *state)
{
    sli_text label = sli_text_begin(resize(NULL, LONGEST_LABEL, 1), LONGEST_LABEL);
    add_time(&label, "holds for ", milliseconds_of(chart, state->hold), state->hold_expr);
    add_term(&label, label.length ? "and " : "holds ",
             state->flags & SLING_HOLD_UNTIL_READY ? "until ready" : NULL, "");
    return label.buffer;
}

char *new_value_text(const sling_machine *m, sling_variable_id variable)
{
    sling_value value;
    sling_variable_def def = {0};
    sling_get(m, variable, &value);
    sling_chart_variable(sling_machine_chart(m), variable, &def, sizeof def);
    if (value.type == SLING_TEXT)
        return new_text("'%s'", value.text);
    /* As a double, 0.1f would be 0.10000000149011612. */
    if (def.type == SLING_FLOAT)
        return new_text("%.7g", value.number);
    char text[64];
    sling_value_format(&value, text, sizeof text);
    return new_text("%s", text);
}

static char *new_assignment_text(const sling_record *record)
{
    const char *name = name_of_variable(record->trace->chart, record->trace->variable);
    char *value = new_value_text(record->trace->machine, record->trace->variable);
    char *text = new_text("%s = %s", name ? name : "a variable", value);
    free(value);
    return text;
}

/* `run` has only rows, and no sling_change(). */
static int is_about_a_change(const sling_trace *trace)
{
    return trace->row == SLING_NO_ROW &&
           (trace->kind == SLING_TRACE_TRANSITION || trace->kind == SLING_TRACE_BLOCKED ||
            trace->kind == SLING_TRACE_DROPPED);
}

int is_private_name(const char *name)
{
    return name && (strcmp(name, "$handle") == 0 || strcmp(name, "$old") == 0);
}

static void append_payload(char **text, const sling_trace *trace)
{
    const char *separator = " with ";
    int is_described = 0;
    sling_payload_def row;
    for (size_t i = 0; sling_chart_payload(trace->chart, i, &row, sizeof row) == SLING_OK; i++) {
        sling_value value;
        if ((row.event && row.event != trace->event) ||
            sling_payload_get(trace->chart, trace->event, row.name, &value, trace->payload,
                              trace->payload_size) != SLING_OK ||
            value.type == SLING_UNDEFINED ||
            (value.text && strcmp(value.text, "[object Object]") == 0))
            continue;
        is_described = 1;
        if (is_private_name(row.name))
            continue;
        char *shown =
            row.type == SLING_FLOAT ? new_text("%.7g", value.number) : describe_value(&value);
        append_text(text, "%s%s = %s", separator, row.name ? row.name : "data", shown);
        free(shown);
        separator = ", ";
    }
    for (uint32_t i = 0; !is_described && i < trace->payload_size; i++)
        append_text(text, "%s %02x", i ? "" : " with the bytes",
                    ((const uint8_t *)trace->payload)[i]);
}

char *new_reason_text(const sling_trace *transition)
{
    sling_transition_def row = {0};
    sling_chart_transition(transition->chart, transition->row, &row, sizeof row);
    if (!row.when)
        return row.guard ? new_text("%s is true", row.guard_name ? row.guard_name : "its guard")
                         : NULL;
    sling_trace condition = *transition;
    condition.kind = SLING_TRACE_CONDITION;
    condition.result = 1;
    char *text = resize(NULL, LONGEST_LABEL, 1);
    sling_trace_format(&condition, text, LONGEST_LABEL);
    return text;
}

char *new_record_text(const chart_file *file, const sling_record *record)
{
    const sling_trace *trace = record->trace;
    if (trace->kind == SLING_TRACE_ASSIGN)
        return new_assignment_text(record);
    char *text = NULL;
    if (file && !is_about_a_change(trace)) {
        char *event = trace->event ? new_event_name(trace->chart, trace->event) : NULL;
        text = describe_record(file, trace, event ? event : "");
        free(event);
    }
    if (!text) {
        text = resize(NULL, LONGEST_LABEL, 1);
        sling_record_format(record, text, LONGEST_LABEL);
    }
    if (trace->kind == SLING_TRACE_EVENT && trace->payload_size)
        append_payload(&text, trace);
    return text;
}
