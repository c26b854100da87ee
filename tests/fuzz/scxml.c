/* Any bytes as an SCXML file. A refusal must be explained, and what loads must build and run.
 * Form feeds, which XML cannot have, part the file from the parts "1", "2" and so on.
 * scxml-seeds has such files, as mutation alone seldom makes a part that loads. */
#include "fuzz/fuzz.h"

#include <stateling/scxml.h>
#include <string.h>

enum { MAX_EVENTS = 64, CALLS = 24 };

typedef struct load {
    test_choices choices;
    const char *bytes;
    size_t size;
    size_t errors;
    size_t text_bytes; /* summed only so that every text is read */
} load;

static int32_t any_answer(const sling_call *call)
{
    return chance(&((load *)call->user)->choices, 50);
}

static void no_action(const sling_call *call)
{
    (void)call;
}

static void first_argument(const sling_call *call, const sling_value *arguments, uint32_t count,
                           sling_value *result)
{
    (void)call;
    if (count)
        *result = arguments[0];
}

/* Names that start with a z stay unknown. */
static void resolve(uint32_t use, sling_scxml_binding *binding, void *context)
{
    (void)context;
    if (binding->name[0] == 'z')
        return;
    if (use == SLING_SCXML_GUARD)
        binding->guard = any_answer;
    else if (use == SLING_SCXML_VARIABLE)
        binding->type = binding->type ? binding->type : SLING_DOUBLE;
    else if (use >= SLING_SCXML_FUNCTION)
        binding->function = first_argument;
    else
        binding->action = no_action;
}

static size_t section_size(const char *start, size_t size)
{
    const char *end = memchr(start, '\f', size);
    return end ? (size_t)(end - start) : size;
}

/* A path that does not end in a digit gives a part that has some of everything. */
static sling_status read_part(const char *path, const void **bytes, size_t *size, void *context)
{
    static const char standard[] =
        "<scxml xmlns:s='urn:stateling:1' initial='B'><datamodel><data id='n' expr='1'/>"
        "<data id='SWING' expr='9' s:constant='true'/></datamodel><script>var v = n</script>"
        "<transition event='jump' cond='In(B) and g' target='A'/><state id='A' s:anim='a'><final/>"
        "<transition event='done.state.A' target='Z'/></state><state id='B' "
        "s:hold='SWING'><onentry>"
        "<send event='jump' id='i' delayexpr='n++' namelist='n'/></onentry></state>"
        "<state id='Z'/></scxml>";
    const load *run = context;
    const int last = *path ? (unsigned char)path[strlen(path) - 1] : '0';
    *bytes = standard;
    *size = sizeof standard;
    if (last < '0' || last > '9')
        return SLING_OK;
    size_t start = 0;
    for (int number = '0'; number < last && start < run->size; number++)
        start += section_size(run->bytes + start, run->size - start) + 1;
    if (start >= run->size)
        return SLING_ERROR_FILE;
    *bytes = run->bytes + start;
    *size = section_size(run->bytes + start, run->size - start);
    return SLING_OK;
}

static void report(const sling_scxml_message *message, void *context)
{
    load *run = context;
    run->errors += message->severity == SLING_SCXML_ERROR;
    require(message->text[0] && strstr(message->formatted, message->text), "a message has no text");
    require(!message->line == !message->column, "a message has half a position");
    for (const char *c = message->formatted; *c; c++)
        require((unsigned char)*c >= ' ' && *c != 0x7F, "a message has a control character");
}

static void read_value(const sling_call *call, const char *label, const char *expr,
                       const sling_value *value, void *context)
{
    (void)call;
    ((load *)context)->text_bytes += (label ? strlen(label) : 0) + (expr ? strlen(expr) : 0);
    ((load *)context)->text_bytes += value ? sling_value_format(value, NULL, 0) : 0;
}

static void read_event(const sling_call *call, const sling_scxml_event *event, void *context)
{
    for (uint32_t i = 0; i < event->count; i++)
        read_value(call, event->name, event->fields[i], &event->values[i], context);
}

static void play(const sling_chart *chart, load *run)
{
    sling_event_id events[MAX_EVENTS] = {1};
    const size_t known = sling_chart_events(chart, events, MAX_EVENTS);
    sling_machine *m = sling_machine_new(chart, run);
    for (int call = 0; call < CALLS; call++) {
        const uint64_t wait = sling_next_deadline(m);
        if (!sling_is_in(m, 0))
            sling_start(m);
        else if (wait <= UINT32_MAX && chance(&run->choices, 40))
            sling_advance(m, (uint32_t)wait);
        else if (chance(&run->choices, 20))
            sling_update(m, choose_below(&run->choices, SLING_MAX_PHASES), 0);
        else
            sling_send(m, events[choose_below(&run->choices,
                                              known < MAX_EVENTS ? (uint32_t)known : MAX_EVENTS)]);
        require_valid(m);
    }
    sling_stop(m);
    sling_machine_free(m);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const sling_scxml_binding bindings[] = {{.name = "Idle", .state = 7},
                                                   {.name = "jump", .event = 3},
                                                   {.name = "g", .guard = any_answer}};
    load run = {.choices = choices_seeded(size), .bytes = (const char *)bytes, .size = size};
    const sling_options options = {.size = sizeof options, .chain_limit = 16};
    const sling_scxml_options how = {.size = sizeof how,
                                     .bindings = bindings,
                                     .binding_count = size % 4 == 0 ? 3 : 0,
                                     .binding_size = sizeof bindings[0],
                                     .resolve = resolve,
                                     .report = report,
                                     .log_value = size % 3 ? read_value : NULL,
                                     .send_to_parent = read_event,
                                     .read_part = read_part,
                                     .context = &run};
    sling_builder *b = sling_builder_new(&options);
    const sling_status status =
        sling_scxml_load_buffer(b, bytes, section_size(run.bytes, size), "0", &how);
    require((status == SLING_OK) == (run.errors == 0), "the status and the messages disagree");
    sling_chart *chart = sling_build(b);
    if (status == SLING_OK)
        require(chart != NULL, sling_builder_error(b));
    else
        require(chart == NULL, "part of a refused file was built");
    sling_builder_free(b);
    if (chart)
        play(chart, &run);
    sling_chart_free(chart);
    return 0;
}
