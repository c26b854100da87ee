/* A trace record as a line of text. */
#include "../chart/tracer.h"
#include "../engine/script.h"

/* By kind. In a pattern, S is the record's state, E its event, T its transition, G and A the names
 * of its row's guard and action, R the guard's answer, C its condition with the answer and the
 * reason, V a variable with its value, L the states of a loop, and W why an error came. */
static const char *const patterns[] = {
    [SLING_TRACE_EVENT] = "event E",
    [SLING_TRACE_RETRY] = "retry E",
    [SLING_TRACE_PASSED] = "S passes E on",
    [SLING_TRACE_GUARD] = "guardG R: T",
    [SLING_TRACE_WINDOW] = "outside its window: T",
    [SLING_TRACE_HANDLED] = "S handles E",
    [SLING_TRACE_IGNORED] = "ignored E",
    [SLING_TRACE_PREEMPTED] = "preempted: T",
    [SLING_TRACE_BLOCKED] = "held by S: T",
    [SLING_TRACE_TRANSITION] = "transition T",
    [SLING_TRACE_EXIT] = "exit S",
    [SLING_TRACE_SKIPPED_EXIT] = "skip exit S",
    [SLING_TRACE_ACTION] = "actionA: T",
    [SLING_TRACE_ENTER] = "enter S",
    [SLING_TRACE_KEPT] = "kept E",
    [SLING_TRACE_EXPIRED] = "expired E",
    [SLING_TRACE_DROPPED] = "dropped: T",
    [SLING_TRACE_FINISHED] = "finished in S",
    [SLING_TRACE_CONDITION] = "C",
    [SLING_TRACE_ASSIGN] = "V",
    [SLING_TRACE_LOOP] = "chain cut, looping in L",
    [SLING_TRACE_ERROR] = "in S: W",
};

static void write_state(sli_text *text, const sling_chart *chart, sling_state_id state,
                        const char *for_zero)
{
    sli_text_name(text, state ? sling_state_name(chart, state) : for_zero, state);
}

static void write_event(sli_text *text, const sling_trace *record)
{
    sli_text_name(text, sling_event_name(record->chart, record->event), record->event);
}

static void write_transition(sli_text *text, const sling_trace *record,
                             const sling_transition_def *row)
{
    write_state(text, record->chart, record->source, "(any)");
    sli_text_string(text, " -> ");
    write_state(text, record->chart, record->target, "(stay)");
    for (const sling_state_id *also = row->also_to; also && *also; also++) {
        sli_text_string(text, ", ");
        write_state(text, record->chart, *also, "");
    }
    if (record->event) {
        sli_text_string(text, " on ");
        write_event(text, record);
    } else if (row->after) {
        sli_text_format(text, " after %lu", (unsigned long)row->after);
    } else if (row->after_expr) {
        sli_text_string(text, " after ");
        sli_show_source(text, sli_span_of(row->after_expr));
    }
    if (row->flags & SLING_FIRST)
        sli_text_string(text, " (first)");
    if (record->chart && sli_is_polled_once(record->chart, row))
        sli_text_string(text, " (polled once)");
}

/* The machine of a copied record may be gone, and its tag shows that it is a copy. A record with no
 * tag, such as a recording's, is trusted. */
static int can_read_machine(const sling_trace *record)
{
    return (!record->address_tag || record->address_tag == sli_address_tag_of(record)) &&
           sling_machine_chart(record->machine) == record->chart;
}

static const sli_program *condition_of(const sling_trace *record, const sling_transition_def *def)
{
    const sling_chart *chart = record->chart;
    const sli_row *row = chart->rows + chart->nodes[sli_state_index(chart, def->from)].first_row;
    while (row->number != record->row)
        row++;
    return row->when;
}

/* `stamina >= 18 is false: stamina is 12` */
static void write_condition(sli_text *text, const sling_trace *record,
                            const sling_transition_def *row)
{
    sli_show_source(text, sli_span_of(row->when ? row->when : "the condition"));
    sli_text_string(text, record->result ? " is true" : " is false");
    if (!row->when || !can_read_machine(record))
        return;
    sling_call call = {.user = record->user,
                       .event = record->event,
                       .payload = record->payload,
                       .payload_size = record->payload_size};
    const sli_view view = sli_view_of(record->machine);
    sli_context context = sli_context_for(&view, &call);
    sli_explain(text, ": ", &context, condition_of(record, row));
}

static void write_assignment(sli_text *text, const sling_trace *record)
{
    const sli_variable *variable = sli_find_variable(record->chart, record->variable);
    sli_text_name(text, variable ? variable->def.name : NULL, record->variable);
    if (!variable || !can_read_machine(record)) {
        sli_text_string(text, " is assigned");
        return;
    }
    const sli_view view = sli_view_of(record->machine);
    const sli_context context = sli_context_for(&view, &(sling_call){.user = record->user});
    sli_text_string(text, " = ");
    sli_show_value(text, record->chart, sli_read_variable(&context, variable));
}

/* A copy of the record that has dropped its payload still names the first state. */
static void write_loop_record(sli_text *text, const sling_trace *record)
{
    const sling_state_id *states = record->payload;
    write_state(text, record->chart, record->state, "(root)");
    for (size_t i = 1; states && i < record->payload_size / sizeof *states; i++) {
        sli_text_string(text, ", ");
        write_state(text, record->chart, states[i], "");
    }
    if (record->result)
        sli_text_string(text, " and more");
}

static void write_optional_name(sli_text *text, const char *name)
{
    if (name) {
        sli_text_char(text, ' ');
        sli_text_name(text, name, 0);
    }
}

static const char *pattern_of(const sling_trace *record)
{
    if (record->kind == SLING_TRACE_ACTION && record->row == SLING_NO_ROW)
        return "initial action of S";
    if (record->kind == 0 || record->kind >= sizeof patterns / sizeof patterns[0])
        return "unknown record";
    return patterns[record->kind];
}

size_t sling_trace_format(const sling_trace *record, char *text, size_t capacity)
{
    sli_text line = sli_text_begin(text, capacity);
    if (!record)
        return 0;
    sling_transition_def row = {0};
    /* The record may have no row. */
    (void)sling_chart_transition(record->chart, record->row, &row, sizeof row);
    for (const char *c = pattern_of(record); *c; c++) {
        if (*c == 'S')
            write_state(&line, record->chart, record->state, "(root)");
        else if (*c == 'E')
            write_event(&line, record);
        else if (*c == 'T')
            write_transition(&line, record, &row);
        else if (*c == 'G' || *c == 'A')
            write_optional_name(&line, *c == 'G' ? row.guard_name : row.action_name);
        else if (*c == 'L')
            write_loop_record(&line, record);
        else if (*c == 'C')
            write_condition(&line, record, &row);
        else if (*c == 'V')
            write_assignment(&line, record);
        else if (*c == 'W')
            sli_text_escaped(&line,
                             sli_span_of(record->payload ? record->payload
                                                         : sling_status_message(record->result)));
        else if (*c == 'R')
            sli_text_string(&line, record->result ? "holds" : "fails");
        else
            sli_text_char(&line, *c);
    }
    return line.length;
}
