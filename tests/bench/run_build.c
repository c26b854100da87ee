/* Building large charts: as many named events and rows as named states. Every fiftieth state is
 * the parent of the next 49, and each state's own event leads to the next, round in a ring. */
#include "workload.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FAMILY = 50, NAME_SIZE = 16 };

typedef struct ring {
    uint32_t size; /* a multiple of FAMILY */
    char (*names)[NAME_SIZE];
    sling_state_def *states;
    sling_event_def *events;
    sling_transition_def *transitions;
} ring;

static void on_enter(const sling_call *call)
{
    mix(call->user, call->state);
}

static ring ring_new(uint32_t size)
{
    const ring r = {size, bench_allocate(size, NAME_SIZE),
                    bench_allocate(size, sizeof(sling_state_def)),
                    bench_allocate(size, sizeof(sling_event_def)),
                    bench_allocate(size, sizeof(sling_transition_def))};
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t id = i + 1;
        const uint32_t parent = i % FAMILY == 0 ? 0 : id - i % FAMILY;
        (void)snprintf(r.names[i], NAME_SIZE, "n%" PRIu32, id);
        r.states[i] =
            (sling_state_def){.id = id, .name = r.names[i], .parent = parent, .enter = on_enter};
        r.events[i] = (sling_event_def){.id = id, .name = r.names[i]};
        r.transitions[i] = (sling_transition_def){.from = id, .on = id, .to = id % size + 1};
    }
    return r;
}

static void ring_free(const ring *r)
{
    free(r->names);
    free(r->states);
    free(r->events);
    free(r->transitions);
}

static sling_chart *ring_chart(const ring *r)
{
    sling_builder *builder = sling_builder_new(NULL);
    sling_add_states(builder, r->states, r->size, sizeof *r->states);
    sling_add_events(builder, r->events, r->size, sizeof *r->events);
    sling_add_transitions(builder, r->transitions, r->size, sizeof *r->transitions);
    return bench_build(builder);
}

/* Only the build is timed. The checksum is of a walk from the first state to the last. */
static lap build_and_walk(const void *input, const void *variant)
{
    (void)variant;
    const ring *r = input;
    const double start = bench_now();
    sling_chart *chart = ring_chart(r);
    const double elapsed = bench_now() - start;

    agent a = {0};
    sling_machine *machine = bench_start_machine(chart, &a);
    for (uint32_t event = 1; event < r->size; event++)
        bench_check(sling_send(machine, event));
    sling_machine_free(machine);
    sling_chart_free(chart);
    return (lap){elapsed, agents_checksum(&a, 1)};
}

/* The walk enters each state once, in order. */
static uint64_t walk_by_hand(uint32_t size)
{
    agent a = {0};
    for (uint32_t id = 1; id <= size; id++)
        mix(&a, id);
    return agents_checksum(&a, 1);
}

static void race_build(bench *b, uint32_t size)
{
    static const contender builder = {"Stateling", build_and_walk, NULL, 0};
    const ring input = ring_new(size);
    const race r = {"build", "ns per state", size, size, walk_by_hand(size), &input};
    bench_race(b, &r, &builder, 1);

    sling_chart *chart = ring_chart(&input);
    bench_size("bytes of chart", (double)sling_chart_size(chart));
    bench_size("bytes of chart per state", (double)sling_chart_size(chart) / size);
    bench_size("bytes per machine", (double)sling_machine_size(chart));
    sling_chart_free(chart);
    ring_free(&input);
}

static void run_build(bench *b)
{
    static const uint32_t sizes[] = {1000, 6500, 10000, 65000};
    for (size_t i = 0; i < (b->quick ? 1 : COUNT(sizes)); i++)
        race_build(b, sizes[i]);
}

BENCH_GROUP("build", run_build, "time and bytes to build charts of many states and events")
