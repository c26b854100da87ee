#include "stored_chart.h"

#include <stateling/scxml.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char stored_log[4096];

static void write_word(const char *before, const char *word)
{
    const size_t used = strlen(stored_log);
    (void)snprintf(stored_log + used, sizeof stored_log - used, "%s%s%s", used ? " " : "", before,
                   word ? word : "none");
}

static void write_change(const sling_trace *record, void *context)
{
    (void)context;
    if (record->kind == SLING_TRACE_ENTER || record->kind == SLING_TRACE_EXIT)
        write_word(record->kind == SLING_TRACE_ENTER ? "+" : "-",
                   sling_state_name(record->chart, record->state));
}

static int32_t is_near(const sling_call *call)
{
    return strcmp(call->data, "near") == 0;
}

static void write_action(const sling_call *call)
{
    const char *payload = call->payload;
    write_word("", call->data);
    if (payload && *payload >= 'a' && *payload <= 'z')
        write_word(":", payload);
}

static void write_values(const sling_call *call, const sling_value *arguments, uint32_t count,
                         sling_value *result)
{
    (void)call;
    (void)result;
    for (uint32_t i = 0; i < count; i++) {
        char text[64];
        sling_value_format(&arguments[i], text, sizeof text);
        write_word("=", text);
    }
}

static void resolve(uint32_t use, sling_scxml_binding *binding, void *context)
{
    (void)context;
    binding->data = (void *)binding->name;
    if (use == SLING_SCXML_GUARD)
        binding->guard = is_near;
    if (use == SLING_SCXML_ACTION)
        binding->action = write_action;
}

sling_chart *load_stored_chart(const char *xml, uint32_t flags)
{
    const sling_scxml_binding bindings[] = {{.name = "say", .function = write_values}};
    const sling_scxml_options how = {
        .size = sizeof how, .bindings = SLING_ROWS(bindings), .resolve = resolve};
    sling_options options = {.size = sizeof options, .trace = write_change};
    options.flags = flags;
    sling_builder *b = sling_builder_new(&options);
    const sling_status status = sling_scxml_load_buffer(b, xml, strlen(xml), NULL, &how);
    sling_chart *chart = status == SLING_OK ? sling_build(b) : NULL;
    sling_builder_free(b);
    return chart;
}

static void take_step(sling_machine *m, char *step)
{
    const sling_chart *chart = sling_machine_chart(m);
    char *payload = strchr(step, ':');
    if (payload)
        *payload++ = 0;
    if (*step == '@') {
        sling_advance(m, (uint32_t)strtoul(step + 1, NULL, 10));
    } else if (*step == '*') {
        sling_set_time_scale(m, strtof(step + 1, NULL));
    } else if (*step == '<') {
        const sling_state_id leaf = sling_previous_in(m, sling_find_state(chart, step + 1));
        write_word("", sling_state_name(chart, leaf));
    } else if (*step == '?') {
        (void)sprintf(step, "%u", (unsigned)sling_next_deadline(m));
        write_word("", step);
    } else {
        sling_send_with(m, sling_find_event(chart, step), payload,
                        payload ? strlen(payload) + 1 : 0);
    }
}

void play_stored_chart(sling_machine *m, const char *steps)
{
    char step[64];
    stored_log[0] = 0;
    for (int length = 0; sscanf(steps, "%63s%n", step, &length) == 1; steps += length) {
        write_word("|", step);
        take_step(m, step);
    }
}
