/* Agents whose guards read what the others' callbacks write. A row is taken only while its guard is
 * true, and no way of tracing changes what happens. */
#include "model/scenario.h"

#include <stdlib.h>

enum { AGENTS = 70, ROUNDS = 10 };

typedef enum tracing { UNTRACED, BY_OPTIONS, BY_TRACER, WITH_POLLS, ONE_WITH_POLLS, WAYS } tracing;

static random_user agents[AGENTS];
static uint64_t world; /* every callback but a guard changes it */
static unsigned long guarded_rows;

static int is_true_now(const void *row_data)
{
    return mix(world, *(const uint32_t *)row_data) % 100 < 25;
}

static int32_t read_world(const sling_call *call)
{
    return is_true_now(call->data);
}

static void change_world(random_user *self, sling_machine *m)
{
    self->lines->count = 0;
    world = mix(mix(world, sling_agent(m)), sling_current(m));
}

/* No callback runs between a check and its record of a transition. */
static void expect_true_guard(const sling_trace *record, void *context)
{
    const random_chart *rows = context;
    if (record->kind != SLING_TRACE_TRANSITION || record->row == SLING_NO_ROW || record->event ||
        !rows->rows[record->row].guard)
        return;
    guarded_rows++;
    if (!is_true_now(rows->rows[record->row].data))
        expect_no_fault(record->user, "a row was taken while its guard was false");
}

static void play_round(sling_crowd *crowd, const random_chart *rows, test_choices *choices)
{
    for (uint32_t i = 0; i < AGENTS; i++) {
        sling_stand_in stand_in;
        if (!sling_crowd_is_in(crowd, i, 0) || chance(choices, 10))
            random_user_act(&agents[i], sling_crowd_machine(crowd, i, &stand_in));
    }
    sling_crowd_advance(crowd, choose_below(choices, 3) * rows->time_unit);
    sling_crowd_update(crowd, 0, 0.5F);
}

/* Returns a hash of all callbacks in their order, and of where the agents end. */
static uint64_t play(uint64_t seed, random_chart *rows, tracing way)
{
    static transcript lines;
    sling_stand_in stand_in;
    test_choices choices = choices_seeded(seed);
    rows->options.trace = way == BY_OPTIONS ? expect_true_guard : NULL;
    rows->options.trace_context = rows;
    sling_chart *chart = random_chart_build(rows);
    sling_crowd *crowd = sling_crowd_new(chart, AGENTS, agents, sizeof agents[0]);
    sling_tracer *tracer =
        sling_tracer_new(chart, expect_true_guard, rows, way == BY_TRACER ? 0 : SLING_WITH_POLLS);
    if (way == ONE_WITH_POLLS)
        sling_tracer_attach(tracer, sling_crowd_machine(crowd, AGENTS / 2, &stand_in));
    for (uint32_t i = 0; way >= BY_TRACER && way != ONE_WITH_POLLS && i < AGENTS; i++)
        sling_tracer_attach(tracer, sling_crowd_machine(crowd, i, &stand_in));
    world = seed;
    for (uint32_t i = 0; i < AGENTS; i++) {
        agents[i] = random_user_new(mix(seed, i), rows, &lines);
        agents[i].kinds = AGENT_REQUESTS;
        agents[i].after_callback = change_world;
    }
    for (int round = 0; round < ROUNDS; round++)
        play_round(crowd, rows, &choices);
    const uint64_t result = mix(world, sling_crowd_checksum(crowd));
    sling_crowd_free(crowd);
    sling_tracer_free(tracer);
    sling_chart_free(chart);
    transcript_free(&lines);
    return result;
}

static void compare_ways_of_tracing(uint64_t seed)
{
    const uint32_t features = random_features(seed, WITH_ALL) | WITH_EVENTLESS | WITH_GUARDS |
                              expressions_at_times(seed) | options_at_times(seed);
    random_chart *rows = random_chart_new(seed, features, 0);
    for (uint32_t i = 0; i < rows->row_count; i++)
        if (rows->rows[i].guard)
            rows->rows[i].guard = read_world;
    const uint64_t untraced = play(seed, rows, UNTRACED);
    for (int way = BY_OPTIONS; way < WAYS; way++)
        if (play(seed, rows, (tracing)way) != untraced)
            expect_no_fault(agents, "tracing changed what happened");
    free(rows);
}

TEST(agents_that_share_data_take_only_true_rows_however_they_are_traced)
{
    guarded_rows = 0;
    if (for_seeds(16, compare_ways_of_tracing))
        ck_assert_uint_gt(guarded_rows, 1000);
}
