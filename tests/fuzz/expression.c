/* Any text as each kind of source. It is refused with a place inside it, or it runs, and then the
 * machine survives a save and a load unchanged. */
#include "fuzz.h"

#include <stateling/loader.h>

#include <string.h>

typedef struct character {
    float speed;
    int8_t hp;
} character;

static void echo(const sling_call *call, const sling_value *arguments, uint32_t count,
                 sling_value *result)
{
    char text[64];
    (void)call;
    for (uint32_t i = 0; i < count; i++) {
        sling_value_format(&arguments[i], text, sizeof text);
        *result = arguments[i];
    }
}

static void format_record(const sling_trace *record, void *context)
{
    char line[128];
    (void)context;
    sling_trace_format(record, line, sizeof line);
    require(!strchr(line, '\n'), "a trace record has two lines");
}

static void add_rows(sling_builder *b, const char *source, uint32_t use)
{
    static const sling_state_def states[] = {{.id = 1, .name = "A"}, {.id = 2, .name = "B"}};
    static const sling_function_def functions[] = {
        {"f", echo, .flags = SLING_BARE_CALL},
        {"log", echo, .min_arguments = 1, .flags = SLING_JOINS_TEXTS}};
    static const sling_payload_def payloads[] = {{.name = "p", .type = SLING_FLOAT}, {0}};
    const sling_variable_def variables[] = {
        {.name = "k", .flags = SLING_CONSTANT, .initial = use == 3 ? source : "2"},
        {.name = "x", .initial = use == 4 ? source : "1"},
        {.name = "t", .type = SLING_TEXT, .state = 2},
        {.name = "speed", .type = SLING_FLOAT, .flags = SLING_FIELD},
        {.name = "hp",
         .type = SLING_INT8,
         .flags = SLING_FIELD,
         .offset = offsetof(character, hp)}};
    const sling_transition_def rows[] = {
        {.from = 1,
         .on = 1,
         .to = 2,
         .when = use == 0 ? source : "x",
         .script = use == 1 ? source : ""},
        {.from = 2, .to = 1, .after_expr = use == 2 && *source ? source : "5"}};
    sling_add_states(b, SLING_ROWS(states));
    sling_add_transitions(b, SLING_ROWS(rows));
    sling_add_variables(b, SLING_ROWS(variables));
    sling_add_functions(b, SLING_ROWS(functions));
    sling_add_payloads(b, SLING_ROWS(payloads));
}

static void play(const sling_chart *chart, const char *source)
{
    static unsigned char save[1 << 17];
    character user = {0.5F, 3};
    sling_machine *m = sling_machine_new(chart, &user);
    sling_value value;
    char note[64];
    size_t size = 0;
    sling_start(m);
    for (int round = 0; round < 3; round++) {
        sling_send_with(m, 1, source, strlen(source));
        sling_evaluate(m, source, &value, note, sizeof note);
        require_valid(m);
        const uint64_t checksum = sling_checksum(m);
        require(sling_save(m, save, sizeof save, &size) == SLING_OK, "it cannot be saved");
        require(sling_load(m, save, size) == SLING_OK, "its save is refused");
        require(sling_checksum(m) == checksum, "loading its save changed it");
        sling_advance(m, 7);
    }
    sling_machine_free(m);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *source = calloc(size + 1, 1);
    memcpy(source, bytes, size);
    for (uint32_t use = 0; use < 5; use++) {
        const sling_options options = {.size = sizeof options,
                                       .trace = size % 2 ? format_record : NULL};
        sling_builder *b = sling_builder_new(&options);
        sling_error_place place = {.size = sizeof place};
        const sling_status listed = sling_list_names(b, source, SLING_SCRIPT, NULL, NULL);
        add_rows(b, source, use);
        sling_chart *chart = sling_build(b);
        require(!chart || listed == SLING_OK, "it builds, but its names cannot be listed");
        if (chart)
            play(chart, source);
        else if (sling_builder_error_place(b, &place) == SLING_OK)
            require(place.offset <= size && *place.reason, "the error has no place or no reason");
        else
            require(use == 3, "the error is not in the source");
        sling_chart_free(chart);
        sling_builder_free(b);
    }
    free(source);
    return 0;
}
