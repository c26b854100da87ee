/* What `sling.send` and the like do as a script runs, up to where the engine takes over. */
#include "../base/duration.h"
#include "evaluate.h"

static sli_value ticks_in_text(sli_context *context, const char *text)
{
    sli_time time;
    const sli_time_fault fault =
        sli_read_time(sli_trimmed(sli_span_of(text)),
                      context->chart->description.options.ticks_per_second, &time);
    if (fault > SLI_TIME_HAS_NO_UNIT)
        sli_fail_with(context, fault == SLI_TIME_IS_TOO_LONG ? SLI_TIME_TOO_LONG : SLI_NOT_A_TIME,
                      NULL);
    return sli_from_double(time.ticks);
}

sli_value sli_convert_argument(sli_context *context, uint32_t argument, sli_value value,
                               const char *text)
{
    if (argument == SLI_EVENT_ARGUMENT) {
        const sling_event_id event = text ? sling_find_event(context->chart, text) : 0;
        return event ? sli_from_double(event) : sli_fail_with(context, SLI_NOT_AN_EVENT, NULL);
    }
    if (argument == SLI_TAG_ARGUMENT)
        return text ? sli_from_double(sli_tag_for_id(sli_span_of(text)))
                    : sli_fail_with(context, SLI_NOT_AN_ID, NULL);
    if (text)
        return ticks_in_text(context, text);
    const uint64_t ticks = sli_to_ticks(context, value);
    return ticks == SLING_NEVER ? SLI_INFINITY : sli_from_double((uint32_t)ticks);
}

/* The fields that a send leaves out read as undefined, and `_event.data` itself as an object. */
static void clear_payload(const sling_chart *chart, sling_event_id event, char *payload)
{
    for (uint32_t name = 1; name <= chart->symbols.payload_names.entries.count; name++) {
        const sling_payload_def *field = sli_find_payload(chart, event, name);
        if (field && (field->type == SLING_ANY || field->type == SLING_TEXT))
            sli_store(payload + field->offset, field->type,
                      field->name ? SLI_UNDEFINED : sli_from_text(SLI_OBJECT_TEXT));
    }
}

static void set_field(sli_context *context, sling_event_id event, const sli_value pair[2],
                      char *payload)
{
    const uint32_t name = (uint32_t)sli_as_double(pair[0]);
    const sling_payload_def *field = sli_find_payload(context->chart, event, name);
    const sli_name_entry *names = context->chart->symbols.payload_names.entries.items;
    sli_value value = pair[1];
    if (!field)
        sli_fail_with(context, SLI_NO_SUCH_FIELD, names[name - 1].name.start);
    else if (sli_fit(context, field->type, names[name - 1].name.start, &value))
        sli_store(payload + field->offset, field->type, value);
}

void sli_run_send(sli_context *context, const sli_instruction *at, const sli_value *values)
{
    const sli_value ticks = values[SLI_TICKS_ARGUMENT];
    if (ticks == SLI_INFINITY && at->operand == SLI_SEND_DELAYED)
        return;
    sli_script_send send = {.kind = (sli_send_kind)at->operand,
                            .event = (sling_event_id)sli_as_double(values[SLI_EVENT_ARGUMENT]),
                            .ticks =
                                ticks == SLI_INFINITY ? UINT32_MAX : (uint32_t)sli_as_double(ticks),
                            .tag = (uint32_t)sli_as_double(values[SLI_TAG_ARGUMENT])};
    if (at->count > SLI_SEND_ARGUMENTS)
        send.size = (uint32_t)sling_payload_size(context->chart, send.event);
    SLI_STACK_WORDS(payload, sli_words_for(send.size) + 1);
    if (send.size > 0) {
        send.payload = memset(payload, 0, send.size);
        clear_payload(context->chart, send.event, (char *)payload);
    }
    for (uint32_t i = SLI_SEND_ARGUMENTS; i < at->count; i += 2)
        set_field(context, send.event, &values[i], (char *)payload);
    if (!context->failure)
        context->on_send(context->call, &send);
}
