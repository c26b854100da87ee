/* Every way of grouping agents by state. These run with SSE2 and without. */
#include "crowd/crowd.h"

enum { AGENTS = 5003, FAMILY = 10, PARENTS = 10000, REGIONS = 20000, TOP = 30000 };

/* Wide enough for an update to fetch characters ahead. */
typedef struct character {
    uint32_t updates; /* a digest of the states that updated it, in their order */
    uint32_t bulk[31];
} character;

static character characters[AGENTS];
static uint32_t order; /* a digest of all the updates, and of where each batch ends */

static uint32_t digest(uint32_t so_far, uint32_t item)
{
    return (so_far ^ so_far >> 15) * 1000003U + item;
}

static void visit(uint32_t agent, sling_state_id id)
{
    characters[agent].updates = digest(characters[agent].updates, id);
    order = digest(digest(order, agent), id);
}

static void update_one(const sling_call *call)
{
    visit((uint32_t)((character *)call->user - characters), call->state);
}

static void update_batch(const sling_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++)
        visit(batch->agents[i], batch->state);
    order = digest(order, batch->count);
}

typedef struct shape {
    uint32_t regions, leaves; /* in each region */
    uint32_t store_length;    /* a store spreads the agents' leaves further apart in memory */
    uint32_t order;           /* pinned, since it is the same on every platform */
} shape;

static const shape shapes[] = {
    /* Few enough leaves for SSE2. */
    {1, 1, 0, 0xE33140FC},
    {1, 7, 0, 0x4969B58C},
    {1, 7, 1, 0x4969B58C},
    {1, 16, 0, 0x8CE25430},
    /* A counting sort, up to 256 states with the root. */
    {1, 17, 0, 0x3A5100D7},
    {1, 200, 1, 0xF1181D17},
    {1, 230, 0, 0x362F53D4},
    {3, 4, 0, 0xED2C6843},
    /* A radix sort. */
    {1, 231, 0, 0xC6319817},
    {1, 3000, 0, 0xFB05A283},
    {2, 300, 0, 0x76C81BDC},
    /* So many lanes that fewer agents are grouped at a time. */
    {130, 2, 0, 0xBBA031CA}};

/* Every fourth leaf has no callback of its own, and neither has the second family. */
static void add_region(uint32_t region, uint32_t leaves)
{
    const sling_state_def top = {.id = REGIONS + region, .parent = TOP};
    sling_add_states(builder(), &top, 1, sizeof top);
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        const sling_state_id parent = PARENTS + region * leaves + leaf / FAMILY;
        const sling_state_def rows[] = {
            {.id = 1 + region * leaves + leaf,
             .parent = parent,
             .update = {leaf % 4 == 1 ? update_one : NULL},
             .batch = {leaf % 2 == 0 ? update_batch : NULL}},
            {.id = parent, .parent = top.id, .batch = {leaf == FAMILY ? NULL : update_batch}}};
        sling_add_states(builder(), rows, leaf % FAMILY ? 1 : 2, sizeof rows[0]);
    }
}

/* Returns the digest of the updates that the agent is then due. */
static uint32_t scatter(sling_crowd *crowd, uint32_t agent, const shape *chart)
{
    uint32_t due = 0;
    if (agent % 11 == 0)
        return due;
    sling_crowd_start(crowd, agent);
    for (uint32_t region = 0; region < chart->regions; region++) {
        const uint32_t leaf = digest(agent * 2654435761U, region) % chart->leaves;
        const uint32_t first = region * chart->leaves;
        sling_crowd_change(crowd, agent, 1 + first + leaf, 0);
        if (leaf / FAMILY != 1)
            due = digest(due, PARENTS + first + leaf / FAMILY);
        if (leaf % 4 != 3)
            due = digest(due, 1 + first + leaf);
    }
    return due;
}

static void expect_updates(const uint32_t *due)
{
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        if (characters[agent].updates != due[agent])
            ck_abort_msg("agent %u had the wrong updates", (unsigned)agent);
    memset(characters, 0, sizeof characters);
}

LOOP_TEST(every_agent_gets_its_updates_in_the_same_order_on_every_platform, WAY_MACHINE,
          COUNT(shapes))
{
    static uint32_t due[AGENTS];
    const shape *chart = &shapes[_i];
    const sling_state_def top = {.id = TOP, .kind = SLING_PARALLEL};
    scene.options.store_length = chart->store_length;
    sling_add_states(builder(), &top, 1, sizeof top);
    for (uint32_t region = 0; region < chart->regions; region++)
        add_region(region, chart->leaves);
    build();
    scene.crowd = sling_crowd_new(scene.chart, AGENTS, characters, sizeof characters[0]);
    for (uint32_t agent = 0; agent < AGENTS; agent++)
        due[agent] = scatter(scene.crowd, agent, chart);

    order = 0;
    expect(sling_crowd_update(scene.crowd, 0, 0), "");
    expect_updates(due);
    for (uint32_t part = 3; part-- > 0;)
        expect(sling_crowd_update_range(scene.crowd, sling_crowd_split(scene.crowd, part, 3),
                                        sling_crowd_split(scene.crowd, part + 1, 3), 0, 0),
               "");
    expect_updates(due);
    ck_assert_uint_eq(order, chart->order);
}

static void count_update(const sling_call *call)
{
    ((character *)call->user)->updates++;
}

TEST(a_crowd_may_have_more_regions_than_fit_a_block_of_agents)
{
    enum { LANES = 2100, FEW = 70 };
    const sling_state_def top = {.id = TOP, .kind = SLING_PARALLEL};
    sling_add_states(builder(), &top, 1, sizeof top);
    for (sling_state_id id = 1; id <= LANES; id++) {
        const sling_state_def region = {.id = id, .parent = TOP, .update = {count_update}};
        sling_add_states(builder(), &region, 1, sizeof region);
    }
    build();
    scene.crowd = sling_crowd_new(scene.chart, FEW, characters, sizeof characters[0]);
    for (uint32_t agent = 0; agent < FEW; agent += 3)
        sling_crowd_start(scene.crowd, agent);
    expect(sling_crowd_update(scene.crowd, 0, 0), "");
    for (uint32_t agent = 0; agent < FEW; agent++)
        ck_assert_uint_eq(characters[agent].updates, agent % 3 ? 0 : LANES);
    memset(characters, 0, sizeof characters);
}
