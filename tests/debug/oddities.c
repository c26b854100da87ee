/* Writes a recording with all that the example games lack to standard output: two charts, no names
 * or awkward ones, another tick rate, changes, holds, lost records, and a character that leaves.
 *
 * usage: oddities [COUNT]    with so many more ignored events at the end
 *        oddities quit       with the other character leaving too
 *        oddities godot      only a character with the names that the Godot extension adds */
#include <stateling.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST = 1, SECOND };
enum { GO = 1, WAIT, NOISE };

static int32_t never(const sling_call *call)
{
    return call == NULL;
}

static void do_nothing(const sling_call *call)
{
    (void)call;
}

static sling_chart *build_nameless_chart(void)
{
    static const sling_state_def states[] = {{.id = FIRST}, {.id = SECOND}};
    static const sling_transition_def rows[] = {
        {.from = FIRST, .on = GO, .to = SECOND, .guard = never, .action = do_nothing},
        {.flags = SLING_ANY_EVENT | SLING_FORCE, .to = FIRST, .guard = never}};
    sling_builder *b = sling_builder_new(NULL);
    sling_add_states(b, SLING_ROWS(states));
    sling_add_transitions(b, SLING_ROWS(rows));
    sling_chart *chart = sling_build(b);
    sling_builder_free(b);
    return chart;
}

static sling_chart *build_awkward_chart(void)
{
    static const sling_state_def states[] = {
        {.id = FIRST, .name = "<b>\"one\"\n\xff", .hold = 30, .flags = SLING_HOLD_UNTIL_READY},
        {.id = SECOND, .name = "Two", .flags = SLING_HOLD_UNTIL_READY}};
    static const sling_event_def events[] = {{GO, "go", 0}, {WAIT, "wait", 0}};
    static const sling_transition_def rows[] = {
        {.from = FIRST, .on = GO, .to = SECOND, .script = "mood =\n    'glad'"},
        {.from = FIRST, .on = WAIT, .flags = SLING_DEFER},
        {.from = SECOND, .on = GO, .after = 6, .until = 60, .to = FIRST, .flags = SLING_SKIP_EXIT},
        {.from = SECOND, .after_expr = "limit * 1000", .when = "speed > limit", .to = FIRST}};
    static const sling_variable_def variables[] = {
        {.name = "mood", .initial = "'calm'"},
        {.name = "speed", .type = SLING_FLOAT, .value = 0.1},
        {.name = "limit", .type = SLING_INT32, .flags = SLING_CONSTANT, .value = 3}};
    const sling_options options = {.size = sizeof options, .ticks_per_second = 60};
    sling_builder *b = sling_builder_new(&options);
    sling_add_states(b, SLING_ROWS(states));
    sling_add_events(b, SLING_ROWS(events));
    sling_add_transitions(b, SLING_ROWS(rows));
    sling_add_variables(b, SLING_ROWS(variables));
    sling_chart *chart = sling_build(b);
    sling_builder_free(b);
    return chart;
}

static int32_t print_bytes(const void *bytes, size_t size, void *context)
{
    (void)context;
    return fwrite(bytes, 1, size, stdout) == size;
}

static void pass_a_second(sling_recorder *recorder, sling_machine *m)
{
    sling_recorder_flush(recorder, print_bytes, NULL);
    sling_recorder_tick(recorder, 1);
    sling_tick(m, 1);
}

static void play(sling_recorder *recorder, sling_machine *nameless, sling_machine *awkward,
                 long count)
{
    sling_recorder_tick(recorder, 0);
    sling_recorder_attach(recorder, nameless, NULL);
    sling_recorder_attach(recorder, awkward, "<i>\xfe");
    sling_start(nameless);
    sling_start(awkward);
    sling_send_with(nameless, GO, "\1\xAB", 2);
    sling_change(nameless, SECOND, 0);
    sling_send(awkward, WAIT);
    sling_send(awkward, GO);
    pass_a_second(recorder, awkward);

    sling_ready(awkward, FIRST);
    sling_send(awkward, GO);
    sling_change(awkward, FIRST, 0);
    sling_cancel_waiting(awkward);
    sling_detach_tracer(nameless);
    pass_a_second(recorder, awkward);

    sling_change(awkward, FIRST, SLING_FORCE);
    for (int i = 0; i < 1000; i++) /* more than the ring holds */
        sling_send(awkward, NOISE);
    pass_a_second(recorder, awkward);
    for (long i = 0; i < count; i++) {
        sling_send(awkward, NOISE);
        if (i % 50 == 0)
            pass_a_second(recorder, awkward);
    }
    pass_a_second(recorder, awkward);
}

static int record_as_godot_does(sling_recorder *recorder)
{
    static const sling_state_def states[] = {{.id = FIRST, .name = "One"}};
    static const sling_event_def events[] = {{GO, "go", 0}};
    static const sling_transition_def rows[] = {
        {.from = FIRST, .on = GO, .script = "$old = 1; $Sprite = 2"}};
    static const sling_variable_def variables[] = {{.name = "$old"}, {.name = "$Sprite"}};
    static const sling_payload_def fields[] = {{.name = "$handle", .type = SLING_UINT32}};
    const uint32_t handle = 1;
    sling_builder *b = sling_builder_new(NULL);
    sling_add_states(b, SLING_ROWS(states));
    sling_add_events(b, SLING_ROWS(events));
    sling_add_transitions(b, SLING_ROWS(rows));
    sling_add_variables(b, SLING_ROWS(variables));
    sling_add_payloads(b, SLING_ROWS(fields));
    sling_chart *chart = sling_build(b);
    sling_builder_free(b);
    sling_machine *m = sling_machine_new(chart, NULL);
    sling_recorder_attach(recorder, m, "bat");
    sling_start(m);
    const sling_status status = sling_send_with(m, GO, &handle, sizeof handle);
    pass_a_second(recorder, m);
    sling_machine_free(m);
    sling_chart_free(chart);
    return status != SLING_OK;
}

int main(int argc, char **argv)
{
    static uint64_t ring[4096];
    sling_recorder *recorder = sling_recorder_init(ring, sizeof ring, 0);
    if (argc > 1 && strcmp(argv[1], "godot") == 0)
        return record_as_godot_does(recorder);
    sling_chart *charts[] = {build_nameless_chart(), build_awkward_chart()};
    sling_machine *machines[] = {sling_machine_new(charts[0], NULL),
                                 sling_machine_new(charts[1], NULL)};
    const int is_ready = machines[0] && machines[1];
    if (is_ready)
        play(recorder, machines[0], machines[1], argc > 1 ? strtol(argv[1], NULL, 10) : 0);
    if (argc > 1 && strcmp(argv[1], "quit") == 0) {
        sling_detach_tracer(machines[1]);
        sling_recorder_flush(recorder, print_bytes, NULL);
    }
    for (int i = 0; i < 2; i++) {
        sling_machine_free(machines[i]);
        sling_chart_free(charts[i]);
    }
    return !is_ready;
}
