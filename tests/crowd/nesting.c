/* Sends from agent to agent, which run at once until they are nested too deep. */
#include "crowd/barrels.h"

enum { AGENTS = 4, QUEUE_LENGTH = 64, PAYLOAD_SIZE = 64 };

static sling_status results[AGENTS];

static void blast_the_next(uint32_t agent)
{
    if (agent + 1 < AGENTS)
        results[agent + 1] = blast(agent + 1);
}

static void blast_from_the_first(uint32_t agent)
{
    if (agent == 0)
        blast_the_next(0);
}

static void begin(uint32_t nesting_limit, void (*on_burst)(uint32_t agent))
{
    clear_barrels();
    barrels.options.nesting_limit = nesting_limit;
    start_barrels(AGENTS);
    barrels.at[ENTER] = on_burst;
}

LOOP_TEST(the_nesting_limit_counts_the_agents_inside_callbacks, AGENTS + 2)
{
    const uint32_t limit = (uint32_t)_i;
    const int is_passed = limit > 0 && limit < AGENTS;
    begin(limit, blast_the_next);
    ck_assert_int_eq(blast(0), is_passed ? SLING_ERROR_NESTING : SLING_OK);
    ck_assert_uint_eq(burst_count(), is_passed ? limit : AGENTS);
    if (is_passed)
        ck_assert_int_eq(results[limit], SLING_ERROR_NESTING);
    ck_assert_int_eq(sling_crowd_send(barrels.crowd, 0, NOTE), SLING_OK);
    finish_barrels();
}

LOOP_TEST(the_nesting_error_reaches_the_outermost_call, 4)
{
    begin(2, blast_the_next);
    barrels.at[UPDATE] = barrels.at[TIMER] = blast_from_the_first;
    const sling_status status = _i == 0   ? sling_crowd_update(barrels.crowd, 0, 0.0F)
                                : _i == 1 ? sling_crowd_advance(barrels.crowd, FUSE_TICKS)
                                : _i == 2
                                    ? sling_crowd_change(barrels.crowd, 0, BURST, 0)
                                    : sling_crowd_update_range(barrels.crowd, 0, AGENTS, 0, 0);
    ck_assert_int_eq(status, SLING_ERROR_NESTING);
    ck_assert_uint_eq(burst_count(), _i == 2 ? 2 : 1);
    finish_barrels();
}

static sling_status ready_the_second(void)
{
    sling_stand_in room;
    return sling_ready(sling_crowd_machine(barrels.crowd, 1, &room), WHOLE);
}

static void ready_from_the_first(uint32_t agent)
{
    (void)agent;
    results[1] = ready_the_second();
}

TEST(a_ready_past_the_nesting_limit_leaves_the_hold_as_it_was)
{
    const sling_state_def held = {.id = WHOLE, .flags = SLING_HOLD_UNTIL_READY};
    begin(1, NULL);
    sling_builder *b = sling_builder_from(barrels.chart, NULL);
    free_barrels();
    sling_replace_states(b, &held, 1, sizeof held);
    barrels.chart = sling_build(b);
    sling_builder_free(b);
    barrels.crowd = sling_crowd_new(barrels.chart, 2, NULL, 0);
    sling_crowd_start(barrels.crowd, 0);
    sling_crowd_start(barrels.crowd, 1);
    ck_assert_int_eq(blast(1), SLING_BLOCKED);

    barrels.at[NOTED] = ready_from_the_first;
    ck_assert_int_eq(sling_crowd_send(barrels.crowd, 0, NOTE), SLING_ERROR_NESTING);
    ck_assert_int_eq(results[1], SLING_ERROR_NESTING);
    ck_assert_int_eq(ready_the_second(), SLING_OK);
    ck_assert_uint_eq(leaf_of_agent(barrels.crowd, 1), BURST);
    finish_barrels();
}

/* Each payload is made of its event's number. */
static void fill_queue(uint32_t agent)
{
    unsigned char payload[PAYLOAD_SIZE];
    uint32_t count = 0;
    while (sling_crowd_send_with(barrels.crowd, agent, NOTE,
                                 memset(payload, (int)(agent * QUEUE_LENGTH + count), PAYLOAD_SIZE),
                                 PAYLOAD_SIZE) == SLING_QUEUED)
        count++;
}

/* For each agent: who fills its queue, and whether before or after blasting the next. */
static struct {
    uint32_t filler, is_after;
} plan[AGENTS];

static void follow_plan(uint32_t agent)
{
    for (uint32_t is_after = 0; is_after < 2; is_after++) {
        for (uint32_t owner = 0; owner <= agent; owner++)
            if (plan[owner].filler == agent && plan[owner].is_after == is_after)
                fill_queue(owner);
        if (!is_after)
            blast_the_next(agent);
    }
}

TEST(every_nested_agent_has_a_full_queue_in_every_order_of_filling)
{
    for (uint32_t order = 0; order < 8 * 6 * 4 * 2; order++) {
        for (uint32_t agent = 0, rest = order; agent < AGENTS; agent++) {
            plan[agent].is_after = rest % 2;
            plan[agent].filler = agent + rest / 2 % (AGENTS - agent);
            rest /= 2 * (AGENTS - agent);
        }
        begin(0, follow_plan);
        blast(0);
        uint32_t seen[AGENTS] = {0};
        int is_intact = barrels.note_count == AGENTS * QUEUE_LENGTH;
        for (uint32_t i = 0; i < barrels.note_count; i++) {
            const uint32_t agent = barrels.notes[i].agent;
            const uint32_t number = agent * QUEUE_LENGTH + seen[agent]++;
            for (size_t byte = 0; byte < PAYLOAD_SIZE; byte++)
                is_intact &= barrels.notes[i].payload[byte] == number;
        }
        ck_assert_msg(is_intact, "order %u", order);
        finish_barrels();
    }
}

LOOP_TEST(agents_that_fill_their_queues_allocate_nothing, 1 << AGENTS)
{
    for (uint32_t agent = 0; agent < AGENTS; agent++) {
        plan[agent].filler = agent;
        plan[agent].is_after = (uint32_t)_i >> agent & 1;
    }
    begin(0, follow_plan);
    const size_t allocations = barrels.allocator.calls;
    blast(0);
    ck_assert_uint_eq(barrels.note_count, (size_t)AGENTS * QUEUE_LENGTH);
    ck_assert_uint_eq(barrels.allocator.calls, allocations);
    finish_barrels();
}

enum { DEEPEST = 8, MANY = 20000 };

static void blast_down_the_line(uint32_t agent)
{
    if (agent + 1 < sling_crowd_capacity(barrels.crowd) &&
        blast(agent + 1) != (agent % DEEPEST == DEEPEST - 1 ? SLING_QUEUED : SLING_OK))
        ck_abort_msg("agent %u got the wrong result", agent);
}

TEST(a_chain_of_sends_reaches_every_agent_without_allocating)
{
    clear_barrels();
    start_barrels(100000);
    barrels.at[ENTER] = blast_down_the_line;
    const size_t allocations = barrels.allocator.calls;
    ck_assert_int_eq(blast(0), SLING_OK);
    ck_assert_uint_eq(burst_count(), 100000);
    ck_assert_uint_eq(barrels.allocator.calls, allocations);
    finish_barrels();
}

/* A line of agents, of which one that is too deep to nest blasts all the rest. */
static void blast_children(uint32_t agent)
{
    const uint32_t end = agent == DEEPEST - 1 ? MANY : agent + 2;
    for (uint32_t child = agent + 1; agent < DEEPEST && child < end; child++)
        blast(child);
}

LOOP_TEST(a_chain_that_branches_loses_nothing, 2)
{
    clear_barrels();
    start_barrels(MANY);
    barrels.at[ENTER] = blast_children;
    barrels.at[UPDATE] = blast_from_the_first;
    ck_assert_int_eq(_i ? sling_crowd_update_range(barrels.crowd, 0, MANY, 0, 0)
                        : sling_crowd_update(barrels.crowd, 0, 0),
                     SLING_OK);
    ck_assert_uint_eq(burst_count(), MANY - 1);
    finish_barrels();
}

TEST(a_chain_that_finds_no_memory_says_so)
{
    clear_barrels();
    start_barrels(MANY);
    barrels.at[ENTER] = blast_children;
    allocator_fail(&barrels.allocator, 1);
    ck_assert_int_eq(blast(0), SLING_ERROR_MEMORY);
    finish_barrels();
}

static void note(uint32_t agent, unsigned char payload)
{
    ck_assert_int_eq(sling_crowd_send_with(barrels.crowd, agent, NOTE, &payload, 1), SLING_QUEUED);
}

static void recycle_at_the_deepest(uint32_t agent)
{
    if (agent < DEEPEST - 1) {
        blast(agent + 1);
        note(DEEPEST, (unsigned char)(DEEPEST - agent));
        return;
    }
    note(DEEPEST, 0);
    ck_assert_int_eq(sling_crowd_stop(barrels.crowd, DEEPEST), SLING_QUEUED);
    ck_assert_int_eq(sling_crowd_start(barrels.crowd, DEEPEST), SLING_QUEUED);
    note(DEEPEST, 1);
}

TEST(calls_that_are_too_deep_keep_their_order_and_none_overtakes_them)
{
    clear_barrels();
    start_barrels(DEEPEST + 1);
    barrels.at[ENTER] = recycle_at_the_deepest;
    ck_assert_int_eq(blast(0), SLING_OK);
    ck_assert_uint_eq(barrels.note_count, DEEPEST + 1);
    for (uint32_t i = 0; i <= DEEPEST; i++)
        ck_assert_uint_eq(barrels.notes[i].payload[0], i);
    finish_barrels();
}
