/* W1 as generated code. */
#include "locomotion.h"
#include "w1.h"

#include <stdlib.h>

lap generated_events(const void *input, const void *variant)
{
    static const uint8_t ids[] = {
        [MOVE] = W1_EVENT_MOVE,       [STOP] = W1_EVENT_STOP, [SPRINT] = W1_EVENT_SPRINT,
        [JUMP] = W1_EVENT_JUMP,       [APEX] = W1_EVENT_APEX, [LAND] = W1_EVENT_LAND,
        [LEDGE] = W1_EVENT_LEDGE,     [HIT] = W1_EVENT_HIT,   [DIE] = W1_EVENT_DIE,
        [RESPAWN] = W1_EVENT_RESPAWN, [NOISE] = NOISE};
    const event_stream stream = *(const event_stream *)input;
    uint8_t *events = bench_allocate(stream.count, sizeof *events);
    for (size_t i = 0; i < stream.count; i++)
        events[i] = ids[stream.events[i]];
    agent a = {0};
    sling_chart *chart = w1_build(NULL);
    sling_machine *machine = bench_start_machine(chart, &a);

    const double start = bench_now();
    for (size_t i = 0; i < stream.count; i++)
        w1_send(machine, events[i]);
    const lap result = finish_lap(start, &a, 1);

    (void)variant;
    sling_machine_free(machine);
    sling_chart_free(chart);
    free(events);
    return result;
}
