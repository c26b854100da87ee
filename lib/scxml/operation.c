/* A callback that frees the machine may free all of this too, so nothing is read after one. The
 * core puts the call's data back. */
#include "operation.h"
#include "../base/text.h"
#include "duration.h"

#include <stateling.h>

typedef struct request {
    const runtime *tables;
    const operation *what;
    const sling_call *call;
    const sling_value *arguments; /* those that are not yet used */
} request;

void sli_scxml_ask_guard(const sling_call *call, const sling_value *arguments, uint32_t count,
                         sling_value *result)
{
    const sling_scxml_binding *binding = call->data;
    (void)arguments;
    (void)count;
    swap_data(call, binding->data);
    *result = (sling_value){.number = binding->guard(call) != 0, .type = SLING_BOOL};
}

void sli_scxml_run_action(const sling_call *call, const sling_value *arguments, uint32_t count,
                          sling_value *result)
{
    const sling_scxml_binding *binding = call->data;
    (void)arguments;
    (void)count;
    (void)result;
    swap_data(call, binding->data);
    binding->action(call);
}

/* The machine has only a hash of a text that the chart does not name, so that cannot be passed on.
 */
static int is_unknown_text(const sling_value *value)
{
    return value->text && strcmp(value->text, SLI_UNKNOWN_TEXT) == 0;
}

/* A text is a time such as "2s". A number is milliseconds, and is rounded as the core's are. */
static int delay_in_ticks(const runtime *tables, const sling_value *value, uint32_t *ticks)
{
    if (value->text) {
        duration time;
        const sli_span text = sli_trimmed(sli_span_of(value->text));
        const time_fault fault = sli_scxml_read_time(text, tables->ticks_per_second, &time);
        *ticks = time.ticks;
        return fault <= TIME_HAS_NO_UNIT;
    }
    /* In whole numbers, so that every platform agrees. */
    const uint64_t longest = (uint64_t)UINT32_MAX * 1000 / tables->ticks_per_second;
    if (value->number >= (double)longest) {
        *ticks = UINT32_MAX;
    } else if (value->number > 0) {
        const uint64_t scale = 1 << 16;
        const uint64_t scaled =
            (uint64_t)(value->number * (double)scale) * tables->ticks_per_second;
        *ticks = (uint32_t)((scaled + (500 * scale)) / (1000 * scale));
    }
    return 1;
}

static void fill_payload(const request *r, sling_event_id event, void *payload, size_t size)
{
    const sling_chart *chart = sling_machine_chart(r->call->machine);
    const sling_value object = {.text = OBJECT_TEXT, .type = SLING_TEXT};
    memset(payload, 0, size);
    for (size_t i = 0; i < r->tables->field_count; i++) {
        const char *name = r->tables->fields[i];
        sling_payload_set(chart, event, name, name ? &(sling_value){0} : &object, payload, size);
    }
    for (uint32_t i = 0; i < r->what->field_count; i++)
        sling_payload_set(chart, event, r->what->fields[i], &r->arguments[i], payload, size);
}

/* A full queue or store needs no test here: the host's outermost call returns that error. */
static void send_to_self(const request *r, sling_event_id event, uint32_t ticks)
{
    sling_machine *m = r->call->machine;
    const size_t size =
        r->what->field_count ? sling_payload_size(sling_machine_chart(m), event) : 0;
    SLI_STACK_WORDS(words, sli_words_for(size) + 1);
    void *payload = size ? words : NULL;
    if (payload)
        fill_payload(r, event, payload, size);
    if (r->what->kind == DO_RAISE)
        sling_raise_with(m, event, payload, size);
    else if (r->what->kind == DO_BUFFER)
        sling_send_buffered(m, event, ticks, payload, size);
    else
        sling_send_delayed(m, event, ticks, r->what->tag, payload, size);
}

/* This and the next return whether they could do it. */
static int run_send(request *r)
{
    const operation *what = r->what;
    const sling_value *name = what->computes_event ? r->arguments++ : NULL;
    uint32_t ticks = what->ticks;
    if ((name && (!name->text || is_unknown_text(name))) ||
        (what->computes_delay && !delay_in_ticks(r->tables, r->arguments++, &ticks)))
        return 0;
    if (what->kind == DO_SEND_TO_PARENT) {
        const sling_scxml_event event = {name ? name->text : what->name, what->fields, r->arguments,
                                         what->field_count};
        r->tables->host.send_to_parent(r->call, &event, r->tables->host.context);
        return 1;
    }
    for (uint32_t i = 0; i < what->field_count; i++)
        if (is_unknown_text(&r->arguments[i]))
            return 0;
    const sling_event_id event =
        name ? sling_find_event(sling_machine_chart(r->call->machine), name->text) : what->event;
    if (event)
        send_to_self(r, event, ticks);
    return event != 0;
}

static int run_cancel(const request *r)
{
    const uint32_t *tag = &r->what->tag;
    if (!*tag && (!r->arguments->text || is_unknown_text(r->arguments)))
        return 0;
    if (!*tag)
        tag = sli_names_get(&r->tables->tags, sli_span_of(r->arguments->text));
    if (tag)
        sling_cancel(r->call->machine, 0, *tag);
    return 1;
}

static void run_log(const request *r, uint32_t count)
{
    const sling_scxml_options *host = &r->tables->host;
    host->log_value(r->call, r->what->name, r->what->expr, count ? r->arguments : NULL,
                    host->context);
}

/* NULL unless the arguments fit one. The loader's own calls always do, but a program's
 * expressions can call the dispatcher too. */
static const operation *find_operation(const runtime *tables, const sling_value *arguments,
                                       uint32_t count)
{
    if (!count || !(arguments->number >= 0 && arguments->number < (double)tables->operation_count))
        return NULL;
    const operation *what = &tables->operations[(size_t)arguments->number];
    const uint32_t computes_tag = what->kind == DO_CANCEL && !what->tag;
    const uint32_t needed =
        what->field_count + what->computes_event + what->computes_delay + computes_tag;
    return count > needed ? what : NULL;
}

void sli_scxml_dispatch(const sling_call *call, const sling_value *arguments, uint32_t count,
                        sling_value *result)
{
    const runtime *tables = call->data;
    const operation *what = find_operation(tables, arguments, count);
    if (!what)
        return;
    request r = {tables, what, call, arguments + 1};
    swap_data(call, (void *)what->binding);
    switch (what->kind) {
    case DO_GUARD:
        sli_scxml_ask_guard(call, NULL, 0, result);
        break;
    case DO_ACTION:
        sli_scxml_run_action(call, NULL, 0, result);
        break;
    case DO_FUNCTION:
        swap_data(call, what->binding->data);
        what->binding->function(call, r.arguments, count - 1, result);
        break;
    case DO_LOG:
        run_log(&r, count - 1);
        break;
    default:
        if (!(what->kind == DO_CANCEL ? run_cancel(&r) : run_send(&r)))
            *result = (sling_value){.text = "", .type = SLING_TEXT};
    }
}
