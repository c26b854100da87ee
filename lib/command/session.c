#include "session.h"
#include "failure.h"
#include "hints.h"
#include "output.h"
#include "value.h"

#include <stdlib.h>

static void hint_at_event(const session *s, const char *name)
{
    char *advice = advise_on_event(&s->file, name);
    if (advice)
        print_error("stateling: warning: the chart has no event \"%s\"; %s", name, advice);
    free(advice);
}

static sling_status send_event(session *s, const step *next, const void *payload, size_t size)
{
    char *name = new_step_name(next);
    const sling_event_id event = sling_match_event(s->file.chart, name);
    print_sending(&s->printer, name, event ? event : UNNAMED_EVENT);
    const sling_status status = sling_send_buffered(s->machine, event ? event : UNNAMED_EVENT,
                                                    next->lifetime, payload, size);
    if (!event && status == (next->lifetime ? SLING_KEPT : SLING_IGNORED)) {
        print_held_lines(&s->printer, (loop){0});
        hint_at_event(s, name);
    }
    free(name);
    return status;
}

/* As in a game's next frame, the rows without an event are checked. */
static sling_status end_frame(session *s)
{
    return s->has_started && !sling_finished(s->machine) ? sling_update(s->machine, 0, 0.0F)
                                                         : SLING_OK;
}

/* A tick is a millisecond, as in a game that keeps the default options. Time moves from deadline
 * to deadline, so that the printer knows when each thing happens. Then the frame ends, as in
 * sling_tick(). */
static sling_status pass_time(session *s, uint64_t nanoseconds)
{
    nanoseconds += s->spare_nanoseconds;
    s->spare_nanoseconds = nanoseconds % NANOSECONDS_PER_MS;
    uint64_t left = nanoseconds / NANOSECONDS_PER_MS;
    sling_status status = SLING_OK;
    while (left && status >= 0 && !sling_finished(s->machine) && !output_error()) {
        const uint64_t ticks =
            sli_earlier(sli_earlier(left, UINT32_MAX), sling_next_deadline(s->machine));
        print_passing(&s->printer, ticks);
        status = sling_advance(s->machine, (uint32_t)ticks);
        left -= ticks;
    }
    return status < 0 ? status : end_frame(s);
}

static sling_status refuse_unknown(session *s, const char *kind, sli_guess nearest)
{
    static const char lacks[] = "stateling: error: the chart has no";
    if (nearest.best.start)
        print_error("%s %s \"%s\"; did you mean \"%s\"?", lacks, kind, nearest.word.start,
                    nearest.best.start);
    else
        print_error("%s %s \"%s\", so the step changes nothing", lacks, kind, nearest.word.start);
    s->missed_a_step = 1;
    return SLING_IGNORED;
}

static sling_status refuse_step(session *s, const char *name, const char *fault)
{
    print_error("stateling: error: \"%s\" %s", name, fault);
    s->missed_a_step = 1;
    return SLING_IGNORED;
}

static void warn_of_text(const sling_value *value)
{
    print_error("stateling: warning: the chart never names the text '%s', so it equals none of the "
                "chart's, and shows as (unknown text)",
                value->text);
}

static sling_status refuse_setting(session *s, const char *name)
{
    const chart_file *file = &s->file;
    for (size_t i = 0; i < file->declaration_count; i++)
        if (strcmp(file->declarations[i].name, name) == 0)
            return refuse_step(s, name, "is used by no expression, so the step changes nothing");
    const int has_variables = sling_chart_variables(file->chart, NULL, 0) > 0;
    return refuse_unknown(s, has_variables ? "variable or guard" : "guard",
                          guess_setting(file, name));
}

/* One name may be a guard in one place, and a function or a variable in another. */
static sling_status set_value(session *s, const char *name, const char *text)
{
    const sling_variable_id variable = sling_find_variable(s->file.chart, name);
    stub *guard = find_guard(&s->file, name);
    stub *function = find_function(&s->file, name);
    if (!variable && !guard && !function)
        return refuse_setting(s, name);
    if (!variable && !function && !sli_is_among_any_case(sli_span_of(text), "true false")) {
        s->has_bad_guard_value = 1;
        return refuse_step(s, name, "is a guard; set it to true or false");
    }

    char *letters = NULL;
    const sling_value value = read_value(sli_span_of(text), &letters);
    const sling_status status = variable ? sling_set(s->machine, variable, &value) : SLING_OK;
    if (status == SLING_PARTIAL)
        warn_of_text(&value);
    if (guard)
        guard->answer = value.text ? *value.text != '\0' : value.number > 0 || value.number < 0;
    if (function) {
        free(function->letters);
        function->value = value;
        function->letters = letters;
    } else {
        free(letters);
    }
    if (status == SLING_ERROR_CONSTANT)
        return refuse_step(s, name, "is a constant; change its <data> in the file");
    if (status == SLING_ERROR_VALUE)
        return refuse_step(s, name, "cannot hold that value; give one of its type");
    return end_frame(s);
}

static void pack_field(session *s, sling_event_id event, sli_span field, void *payload, size_t size)
{
    const char *equals = memchr(field.start, '=', field.length);
    char *name = new_text("%.*s", (int)(equals - field.start), field.start);
    char *letters = NULL;
    const sling_value value =
        read_value(sli_span_between(equals + 1, field.start + field.length), &letters);
    const sling_status status =
        sling_payload_set(s->file.chart, event, name, &value, payload, size);
    sli_guess nearest = {.word = sli_span_of(name)};
    sling_payload_def row;
    for (size_t i = 0;
         status < 0 && sling_chart_payload(s->file.chart, i, &row, sizeof row) == SLING_OK; i++)
        sli_consider(&nearest, sli_span_of(row.name ? row.name : ""));
    s->misspelt_a_field |= nearest.best.length > 0;
    if (status < 0 && nearest.best.length)
        print_error("stateling: warning: the chart reads no field \"%s\"; did you mean \"%s\"?",
                    name, nearest.best.start);
    else if (status < 0)
        print_error("stateling: warning: the chart does not read _event.data%s%s", *name ? "." : "",
                    name);
    else if (status == SLING_PARTIAL)
        warn_of_text(&value);
    free(letters);
    free(name);
}

/* Fields that the step leaves out are undefined, as in an event that the file sends. */
static sling_status send_with_fields(session *s, step next)
{
    if (next.kind == STEP_READY)
        next.name_length = (size_t)(next.fields - 1 - next.text);
    const sling_chart *chart = s->file.chart;
    const sling_value object = {.text = "[object Object]", .type = SLING_TEXT};
    char *name = new_step_name(&next);
    const sling_event_id event = sling_match_event(chart, name);
    const size_t size = sling_payload_size(chart, event);
    void *payload = resize(NULL, size + 1, 1);
    sling_payload_def row;
    for (size_t i = 0; sling_chart_payload(chart, i, &row, sizeof row) == SLING_OK; i++)
        sling_payload_set(chart, event, row.name, row.name ? &(sling_value){0} : &object, payload,
                          size);
    for (const char *fields = next.fields; fields;)
        pack_field(s, event, next_field(&fields), payload, size);
    const sling_status status = send_event(s, &next, payload, size);
    free(payload);
    free(name);
    return status;
}

static sling_status say_ready(session *s, const char *name)
{
    const sling_state_id state = sling_find_state(s->file.chart, name);
    if (!state)
        return refuse_unknown(s, "state", guess_state(&s->file, name));
    const sling_status status =
        sling_is_in(s->machine, state) ? sling_ready(s->machine, state) : SLING_IGNORED;
    if (status == SLING_IGNORED)
        print_needless_ready(&s->printer, name);
    return status;
}

static sling_status apply(session *s, const step *next)
{
    if (next->kind == STEP_EVENT)
        return next->fields ? send_with_fields(s, *next) : send_event(s, next, NULL, 0);
    if (next->kind == STEP_TIME)
        return pass_time(s, next->nanoseconds);
    char *name = new_step_name(next);
    /* "ready" is a text like any other, unless a state has the name. */
    const int takes_text =
        next->fields || sling_find_variable(s->file.chart, name) || find_function(&s->file, name);
    const int is_state =
        next->kind == STEP_READY && (sling_find_state(s->file.chart, name) || !takes_text);
    sling_status status = SLING_OK;
    if (is_state)
        status = say_ready(s, name);
    else
        status = next->fields ? send_with_fields(s, *next) : set_value(s, name, next->value);
    free(name);
    return status;
}

static int conclude(session *s, sling_status status)
{
    if (status >= 0) {
        print_outcome(&s->printer, s->machine);
        return !output_error();
    }
    print_failure(&s->printer, status);
    return 0;
}

/* Before the start, a setting prints only itself. */
static int take_early_step(session *s, const step *next)
{
    if (next->kind == STEP_START)
        return start_session(s);
    if (next->kind != STEP_SETTING && (next->kind != STEP_READY || next->fields)) {
        refuse_step(s, next->text, "comes before @start, where only values can be set; move it");
        return 1;
    }
    char *name = new_step_name(next);
    print_step(&s->printer, next->text);
    set_value(s, name, next->value);
    print_held_lines(&s->printer, (loop){0});
    free(name);
    return 1;
}

int take_step(session *s, const step *next)
{
    if (!s->has_started)
        return take_early_step(s, next);
    if (next->kind == STEP_START) {
        refuse_step(s, next->text, "comes too late; give it once, in a scenario or as an argument");
        return 1;
    }
    print_step(&s->printer, next->text);
    return conclude(s, sling_finished(s->machine) ? SLING_IGNORED : apply(s, next));
}

void reset_session(session *s, int is_brief)
{
    sling_machine_free(s->machine);
    close_trace_printer(&s->printer);
    *s = (session){.file = s->file};
    for (size_t i = 0; i < s->file.guards.count; i++)
        s->file.guards.items[i]->answer = 0;
    for (size_t i = 0; i < s->file.functions.count; i++)
        s->file.functions.items[i]->value = (sling_value){.type = SLING_DOUBLE};
    open_trace_printer(&s->printer, &s->file, is_brief);
    s->machine = or_exit(sling_machine_new(s->file.chart, &s->printer));
}

int start_session(session *s)
{
    s->has_started = 1;
    print_start(&s->printer);
    return conclude(s, sling_start(s->machine));
}

/* A brief run needs no record of the states that an event passes, which takes a look at each
 * region. */
int load_session(session *s, const char *path, int is_brief)
{
    chart_hooks hooks = trace_printer_hooks;
    hooks.error = is_brief ? hooks.trace : NULL;
    hooks.trace = is_brief ? NULL : hooks.trace;
    *s = (session){0};
    if (!open_chart_file(&s->file, path, &hooks))
        return 0;
    reset_session(s, is_brief);
    if (is_brief) {
        s->tracer = or_exit(sling_tracer_new(s->file.chart, hooks.error, NULL, SLING_WITH_POLLS));
        sling_tracer_attach(s->tracer, s->machine);
    }
    return 1;
}

void close_session(session *s)
{
    sling_machine_free(s->machine);
    sling_tracer_free(s->tracer);
    close_trace_printer(&s->printer);
    close_chart_file(&s->file);
}
