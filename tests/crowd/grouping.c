/* However a crowd groups its agents, each gets its own callbacks once and in order. These tests run
 * with SSE2 and without, and same_order.sh compares the order between agents that they print. */
#include "crowd/crowd.h"

#include <stdio.h>

enum { AGENTS = 5003, FRAMES = 4, FRAME_TICKS = 10 };
enum { FAMILY = 10, PARENTS = 10000, REGIONS = 20000, TOP = 30000 };
enum { UPDATED, ENTERED };

/* Wide enough for an update to fetch characters ahead. */
typedef struct character {
    uint32_t calls; /* a digest of its callbacks, in their order */
    uint32_t agent;
    sling_state_id to_leave; /* the one state whose polled row holds */
    uint32_t bulk[29];
} character;

static character characters[AGENTS];
static uint32_t order; /* a digest of all the callbacks, and of where each batch ends */

static uint32_t digest(uint32_t so_far, uint32_t item)
{
    return (so_far ^ so_far >> 15) * 1000003U + item;
}

static uint32_t with_call(uint32_t so_far, uint32_t kind, sling_state_id id)
{
    return digest(digest(so_far, kind), id);
}

static void record(character *who, uint32_t kind, sling_state_id id)
{
    who->calls = with_call(who->calls, kind, id);
    order = with_call(digest(order, who->agent), kind, id);
}

static void update_one(const sling_call *call)
{
    record(call->user, UPDATED, call->state);
}

static void update_batch(const sling_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++)
        record((character *)batch->users + batch->agents[i], UPDATED, batch->state);
    order = digest(order, batch->count);
}

static void enter_leaf(const sling_call *call)
{
    record(call->user, ENTERED, call->state);
}

static int32_t wants_to_leave(const sling_call *call)
{
    const character *who = call->user;
    return who->to_leave == call->source;
}

/* A store spreads the agents' leaves further apart in memory. */
enum { STORE = 1 << 0, POLLED = 1 << 1, TIMERS = 1 << 2 };

typedef struct shape {
    uint32_t regions, leaves; /* in each region */
    uint32_t features;
} shape;

/* The number of leaves and of regions decides how agents are sorted, so both vary widely. */
static const shape plain_shapes[] = {{1, 1, 0},    {1, 7, 0},       {1, 7, STORE}, {1, 16, 0},
                                     {1, 17, 0},   {1, 200, STORE}, {1, 230, 0},   {1, 231, 0},
                                     {1, 3000, 0}, {3, 4, 0},       {2, 300, 0},   {130, 2, 0}};

static const shape shapes_with_rows[] = {{1, 7, POLLED},
                                         {1, 7, TIMERS},
                                         {1, 16, POLLED | TIMERS},
                                         {2, 3, POLLED},
                                         {2, 8, TIMERS},
                                         {3, 4, POLLED | TIMERS},
                                         {3, 5, POLLED | TIMERS | STORE},
                                         {4, 16, POLLED | TIMERS},
                                         {2, 17, POLLED | TIMERS},
                                         {2, 300, POLLED | TIMERS},
                                         {9, 2, POLLED | TIMERS}};

static sling_state_id leaf_id(const shape *chart, uint32_t region, uint32_t leaf)
{
    return 1 + region * chart->leaves + leaf % chart->leaves;
}

static sling_state_id parent_id(const shape *chart, uint32_t region, uint32_t leaf)
{
    return PARENTS + region * chart->leaves + leaf / FAMILY;
}

/* Every fourth leaf has no update of its own, and neither has the second family. */
static void add_leaf(const shape *chart, uint32_t region, uint32_t leaf)
{
    const sling_state_id parent = parent_id(chart, region, leaf);
    const sling_state_def rows[] = {{.id = leaf_id(chart, region, leaf),
                                     .parent = parent,
                                     .enter = enter_leaf,
                                     .update = {leaf % 4 == 1 ? update_one : NULL},
                                     .batch = {leaf % 2 == 0 ? update_batch : NULL}},
                                    {.id = parent,
                                     .parent = REGIONS + region,
                                     .batch = {leaf == FAMILY ? NULL : update_batch}}};
    sling_add_states(builder(), rows, leaf % FAMILY ? 1 : 2, sizeof rows[0]);
}

/* Rows lead to the next leaf. Some leaves have none, and some of those with no update have one. */
static void add_rows(const shape *chart, uint32_t region, uint32_t leaf)
{
    const sling_state_id from = leaf_id(chart, region, leaf);
    const sling_state_id to = leaf_id(chart, region, leaf + 1);
    const sling_transition_def polled = {.from = from, .to = to, .guard = wants_to_leave};
    const sling_transition_def timer = {.from = from, .to = to, .after = 7 + leaf % 5 * 4};
    if (chart->features & POLLED && leaf % 3 != 2)
        sling_add_transitions(builder(), &polled, 1, sizeof polled);
    if (chart->features & TIMERS && leaf % 3 != 1)
        sling_add_transitions(builder(), &timer, 1, sizeof timer);
}

static void build_shape(const shape *chart)
{
    const sling_state_def top = {.id = TOP, .kind = SLING_PARALLEL};
    fixture.options.store_length = chart->features & STORE ? 1 : 0;
    sling_add_states(builder(), &top, 1, sizeof top);
    for (uint32_t region = 0; region < chart->regions; region++) {
        const sling_state_def row = {.id = REGIONS + region, .parent = TOP};
        sling_add_states(builder(), &row, 1, sizeof row);
        for (uint32_t leaf = 0; leaf < chart->leaves; leaf++) {
            add_leaf(chart, region, leaf);
            add_rows(chart, region, leaf);
        }
    }
    fixture.chart = sling_build(builder());
    ck_assert_msg(fixture.chart, "%s", sling_builder_error(builder()));
}

static int is_started(uint32_t agent)
{
    return agent % 11 != 0;
}

static uint32_t first_leaf(const shape *chart, uint32_t agent, uint32_t region)
{
    return digest(agent * 2654435761U, region) % chart->leaves;
}

static void scatter(const shape *chart, sling_machine *m, character *who, uint32_t agent)
{
    *who = (character){.agent = agent};
    if (!is_started(agent))
        return;
    sling_start(m);
    for (uint32_t region = 0; region < chart->regions; region++)
        sling_change(m, leaf_id(chart, region, first_leaf(chart, agent, region)), 0);
    who->calls = 0;
}

static void make_crowd(const shape *chart)
{
    build_shape(chart);
    fixture.crowd = sling_crowd_new(fixture.chart, AGENTS, characters, sizeof characters[0]);
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        scatter(chart, sling_crowd_machine(fixture.crowd, agent, &fixture.stand_in),
                &characters[agent], agent);
    order = 0;
}

/* In odd frames it goes in three ranges, the last one first. */
static void update_crowd(uint32_t frame)
{
    sling_crowd *crowd = fixture.crowd;
    if (frame % 2 == 0) {
        expect(sling_crowd_update(crowd, 0, 0), "");
        return;
    }
    for (uint32_t part = 3; part-- > 0;)
        expect(sling_crowd_update_range(crowd, sling_crowd_split(crowd, part, 3),
                                        sling_crowd_split(crowd, part + 1, 3), 0, 0),
               "");
}

static void expect_calls(uint32_t agent, uint32_t calls)
{
    if (characters[agent].calls != calls)
        ck_abort_msg("agent %u had the wrong callbacks", (unsigned)agent);
}

static void print_order(const shape *chart)
{
    printf("order with %u regions of %u leaves, features %u: %08X\n", (unsigned)chart->regions,
           (unsigned)chart->leaves, (unsigned)chart->features, (unsigned)order);
    (void)fflush(stdout);
}

static uint32_t updates_due(const shape *chart, uint32_t agent)
{
    uint32_t due = 0;
    for (uint32_t region = 0; region < chart->regions && is_started(agent); region++) {
        const uint32_t leaf = first_leaf(chart, agent, region);
        if (leaf / FAMILY != 1)
            due = with_call(due, UPDATED, parent_id(chart, region, leaf));
        if (leaf % 4 != 3)
            due = with_call(due, UPDATED, leaf_id(chart, region, leaf));
    }
    return due;
}

LOOP_TEST(every_agent_gets_each_update_once_and_parents_first, COUNT(plain_shapes))
{
    const shape *chart = &plain_shapes[_i];
    make_crowd(chart);
    for (uint32_t frame = 0; frame < 2; frame++) {
        update_crowd(frame);
        for (uint32_t agent = 0; agent < AGENTS; agent++) {
            expect_calls(agent, updates_due(chart, agent));
            characters[agent].calls = 0;
        }
    }
    print_order(chart);
}

static sling_state_id leaf_to_leave(const shape *chart, uint32_t agent, uint32_t frame)
{
    const uint32_t region = (agent + frame) % chart->regions;
    return leaf_id(chart, region, first_leaf(chart, agent, region) + (agent / 7 + frame) % 3);
}

static uint32_t calls_of_a_machine(const shape *chart, uint32_t agent)
{
    character who;
    sling_machine *m = sling_machine_new(fixture.chart, &who);
    scatter(chart, m, &who, agent);
    for (uint32_t frame = 0; frame < FRAMES && is_started(agent); frame++) {
        who.to_leave = leaf_to_leave(chart, agent, frame);
        sling_update(m, 0, 0);
        sling_advance(m, FRAME_TICKS);
    }
    sling_machine_free(m);
    return who.calls;
}

LOOP_TEST(with_polled_rows_and_timers_every_agent_sees_what_a_machine_does, COUNT(shapes_with_rows))
{
    const shape *chart = &shapes_with_rows[_i];
    make_crowd(chart);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t agent = 0; agent < AGENTS; agent++)
            characters[agent].to_leave = leaf_to_leave(chart, agent, frame);
        update_crowd(frame);
        expect(sling_crowd_advance(fixture.crowd, FRAME_TICKS), "");
    }
    print_order(chart);
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        expect_calls(agent, calls_of_a_machine(chart, agent));
}

static void count_update(const sling_call *call)
{
    ((character *)call->user)->calls++;
}

TEST(a_crowd_may_have_thousands_of_regions)
{
    enum { MANY_REGIONS = 2100, FEW = 70 };
    const sling_state_def top = {.id = TOP, .kind = SLING_PARALLEL};
    sling_add_states(builder(), &top, 1, sizeof top);
    for (sling_state_id id = 1; id <= MANY_REGIONS; id++) {
        const sling_state_def region = {.id = id, .parent = TOP, .update = {count_update}};
        sling_add_states(builder(), &region, 1, sizeof region);
    }
    build();
    memset(characters, 0, sizeof characters);
    fixture.crowd = sling_crowd_new(fixture.chart, FEW, characters, sizeof characters[0]);
    for (uint32_t agent = 0; agent < FEW; agent += 3)
        sling_crowd_start(fixture.crowd, agent);
    expect(sling_crowd_update(fixture.crowd, 0, 0), "");
    for (uint32_t agent = 0; agent < FEW; agent++)
        ck_assert_uint_eq(characters[agent].calls, agent % 3 ? 0 : MANY_REGIONS);
}
