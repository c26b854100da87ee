#include "fixture.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fixture f;

void append(text *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (to->length + length >= to->capacity) {
        to->capacity = (2 * (to->length + length)) + 1;
        char *larger = realloc(to->start, to->capacity);
        if (!larger)
            abort();
        to->start = larger;
    }
    va_start(arguments, format);
    vsnprintf(to->start + to->length, length + 1, format, arguments);
    va_end(arguments);
    to->length += length;
}

const char *text_of(const text *from)
{
    return from->length ? from->start : "";
}

void free_text(text *freed)
{
    free(freed->start);
    *freed = (text){0};
}

void note(const char *before, const char *name, const char *after)
{
    append(&f.history, "%s%s%s%s", f.history.length ? " " : "", before, name, after);
}

const char *noted(void)
{
    free_text(&f.taken);
    f.taken = f.history;
    f.history = (text){0};
    return text_of(&f.taken);
}

void note_action(const sling_call *call)
{
    note("", call->data, "()");
}

int32_t note_guard(const sling_call *call)
{
    const char *name = call->data;
    note("", name, "?");
    for (const char *word = f.true_guards; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (length == strlen(name) && strncmp(word, name, length) == 0)
            return -1; /* any non-zero answer counts */
        word += length;
    }
    return 0;
}

static void note_log(const sling_call *call, const char *label, const char *expr,
                     const sling_value *value, void *context)
{
    (void)call;
    (void)value;
    (void)context;
    note(label ? label : "", expr ? "=" : "", expr ? expr : "");
}

static void note_record(const sling_trace *record, void *context)
{
    (void)context;
    const char *name = sling_state_name(record->chart, record->state);
    if (record->kind == SLING_TRACE_ENTER)
        note("+", name, "");
    else if (record->kind == SLING_TRACE_EXIT)
        note("-", name, "");
    else if (record->kind == SLING_TRACE_SKIPPED_EXIT)
        note("~", name, "");
}

static void accept_name(uint32_t use, sling_scxml_binding *binding, void *context)
{
    (void)context;
    if (strstr(binding->name, "missing"))
        return;
    if (use == SLING_SCXML_GUARD)
        binding->guard = note_guard;
    else
        binding->action = note_action;
    binding->data = (void *)binding->name;
}

static void note_message(const sling_scxml_message *message, void *context)
{
    (void)context;
    append(&f.messages, "%s\n", message->formatted);
}

void set_up(unsigned mode)
{
    (void)mode;
    f = (fixture){.true_guards = ""};
    f.chart_options = allocator_options(&f.allocator);
    f.chart_options.trace = note_record;
    f.options = (sling_scxml_options){.size = sizeof f.options,
                                      .resolve = accept_name,
                                      .report = note_message,
                                      .log_value = note_log};
}

void unload(void)
{
    if (f.machine)
        sling_machine_free(f.machine);
    sling_chart_free(f.chart);
    sling_builder_free(f.builder);
    f.machine = NULL;
    f.chart = NULL;
    f.builder = NULL;
    free_text(&f.messages);
    free_text(&f.history);
    free_text(&f.taken);
}

void tear_down(void)
{
    unload();
    ck_assert_uint_eq(f.allocator.live_blocks, 0);
}

static sling_builder *new_builder(void)
{
    unload();
    f.builder = sling_builder_new(&f.chart_options);
    return f.builder;
}

sling_status load_bytes(const void *bytes, size_t size)
{
    return sling_scxml_load_buffer(new_builder(), bytes, size, "t", &f.options);
}

sling_status load(const char *xml)
{
    return load_bytes(xml, strlen(xml));
}

sling_status load_path(const char *path)
{
    return sling_scxml_load_file(new_builder(), path, &f.options);
}

sling_status load_shipped(const char *path)
{
    const char *sources = getenv("srcdir");
    text whole = {0};
    append(&whole, "%s/%s", sources ? sources : ".", path);
    const sling_status status = load_path(whole.start);
    free_text(&whole);
    return status;
}

const char *start_loaded(void)
{
    f.chart = sling_build(f.builder);
    ck_assert_msg(f.chart, "%s%s", text_of(&f.messages), sling_builder_error(f.builder));
    sling_builder_free(f.builder); /* so that the chart alone keeps the programs */
    f.builder = NULL;
    f.machine = sling_machine_new(f.chart, NULL);
    ck_assert_int_eq(sling_start(f.machine), SLING_OK);
    return noted();
}

const char *start(const char *xml)
{
    const sling_status status = load(xml);
    ck_assert_str_eq(text_of(&f.messages), "");
    ck_assert_int_eq(status, SLING_OK);
    return start_loaded();
}

sling_event_id event_named(const char *name)
{
    const sling_event_id event = sling_match_event(f.chart, name);
    return event ? event : UINT32_MAX;
}

const char *play(const char *steps)
{
    char step[64];
    int length = 0;
    for (; sscanf(steps, "%63s%n", step, &length) == 1; steps += length) {
        const sling_status status =
            step[0] == '@' ? sling_advance(f.machine, (uint32_t)strtoul(step + 1, NULL, 10))
                           : sling_send(f.machine, event_named(step));
        ck_assert_msg(status >= 0, "%s: %s", step, sling_status_name(status));
    }
    return noted();
}

sling_state_def state_named(const char *name)
{
    sling_state_def row;
    const sling_state_id id = sling_find_state(f.chart, name);
    ck_assert_msg(id, "no state %s", name);
    ck_assert_int_eq(sling_chart_state(f.chart, id, &row, sizeof row), SLING_OK);
    return row;
}

sling_transition_def row_number(size_t number)
{
    sling_transition_def row;
    ck_assert_int_eq(sling_chart_transition(f.chart, number, &row, sizeof row), SLING_OK);
    return row;
}
