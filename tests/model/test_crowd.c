/* Each agent of a crowd sees what a machine of its own does. */
#include "model/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 30, MAX_AGENTS = 1100, MAX_MESSAGES = 300, ERRORS = 64, TICK_RATE = 64 };

/* A crowd, and beside each agent a twin on a machine. */
typedef struct twins {
    test_choices choices;
    random_chart *rows;
    sling_chart *chart;
    sling_crowd *crowd;
    uint32_t count;
    random_user agents[MAX_AGENTS];
    random_user solo_users[MAX_AGENTS];
    transcript agent_lines[MAX_AGENTS];
    transcript solo_lines[MAX_AGENTS];
    sling_machine *machines[MAX_AGENTS];
    uint64_t errors; /* a bit for each that the machines gave in this round */
} twins;

static twins all;
static unsigned long batch_requests;
static unsigned long timed_callbacks;

/* Odd agents are addressed through the crowd's own functions, where there is one. */
static sling_status perform_on_agent(sling_machine *m, const request *r)
{
    const uint32_t agent = sling_agent(m);
    const size_t size = r->payload_size;
    if (agent % 2 && r->kind == DO_SEND)
        return size ? sling_crowd_send_with(all.crowd, agent, r->event, r->payload, size)
                    : sling_crowd_send(all.crowd, agent, r->event);
    if (agent % 2 && r->kind == DO_CHANGE && !size)
        return sling_crowd_change(all.crowd, agent, r->state, r->flags);
    if (agent % 2 && r->kind == DO_START && !r->other_state)
        return r->state ? sling_crowd_start_in(all.crowd, agent, &r->state, 1)
                        : sling_crowd_start(all.crowd, agent);
    if (agent % 2 && r->kind == DO_SCALE)
        return sling_crowd_set_time_scale(all.crowd, agent, r->seconds);
    if (agent % 2 && r->kind == DO_STOP)
        return sling_crowd_stop(all.crowd, agent);
    return library_driver.perform(m, r);
}

static void observe_agent(const sling_machine *m, sling_state_id state, view *seen)
{
    const uint32_t agent = sling_agent(m);
    library_driver.observe(m, state, seen);
    if (agent % 2)
        seen->is_in = sling_crowd_is_in(all.crowd, agent, state);
}

static const machine_driver agent_driver = {perform_on_agent, observe_agent};

/* Looking ahead from a callback must disturb nothing. */
static void preview_in_callback(random_user *self, sling_machine *m)
{
    const sling_event_id event =
        self->chart->events[self->guard_seed % self->chart->event_count].id;
    sling_state_id leaf = 0;
    if (mix(6, self->guard_seed) % 8 != 0)
        return;
    const sling_status status = sling_preview(m, event, NULL, 0, &leaf, 1, NULL);
    TRANSCRIBE(self->lines, "  foresees", "event status leaf", event, status, leaf);
}

static void note_status(sling_status status)
{
    if (status < 0)
        all.errors |= (uint64_t)1 << -status % ERRORS;
}

/* The order between agents is not promised, so any of their errors may be the first. */
static void expect_status(sling_status status)
{
    TRANSCRIBE(&all.agent_lines[0], "the crowd gave", "status", status);
    TRANSCRIBE(&all.solo_lines[0], "the crowd gave", "status",
               status < 0 && (all.errors >> -status % ERRORS & 1) ? status : -(int64_t)all.errors);
}

static sling_machine *agent_machine(uint32_t agent, sling_stand_in *stand_in)
{
    return sling_crowd_machine(all.crowd, agent, stand_in);
}

static void act_singly(void)
{
    for (uint32_t i = 0; i < all.count; i++) {
        sling_stand_in stand_in;
        if (chance(&all.choices, 70)) {
            random_user_act(&all.solo_users[i], all.machines[i]);
            random_user_act(&all.agents[i], agent_machine(i, &stand_in));
        }
    }
}

static void perform_on_machines(const request *r, uint32_t first, uint32_t end)
{
    all.errors = 0;
    for (uint32_t i = first; i < end; i++)
        if (sling_is_in(all.machines[i], 0))
            note_status(library_driver.perform(all.machines[i], r));
}

static void update_all(void)
{
    const request r = {.kind = DO_UPDATE,
                       .phase = chance(&all.choices, 70) ? 0 : RANDOM_LAST_PHASE,
                       .seconds = 0.5F};
    const uint32_t parts = choose_below(&all.choices, 4);
    if (parts == 0) {
        perform_on_machines(&r, 0, all.count);
        expect_status(sling_crowd_update(all.crowd, r.phase, r.seconds));
    }
    for (uint32_t part = parts; part-- > 0;) {
        const uint32_t first = sling_crowd_split(all.crowd, part, parts);
        const uint32_t end = sling_crowd_split(all.crowd, part + 1, parts);
        perform_on_machines(&r, first, end);
        expect_status(sling_crowd_update_range(all.crowd, first, end, r.phase, r.seconds));
    }
}

static void advance_all(void)
{
    const request r = {.kind = DO_ADVANCE,
                       .ticks = choose_below(&all.choices, 10) * all.rows->time_unit};
    const size_t before = all.solo_lines[0].count;
    perform_on_machines(&r, 0, all.count);
    timed_callbacks += all.solo_lines[0].count > before;
    expect_status(sling_crowd_advance(all.crowd, r.ticks));
}

/* A crowd has one carried fraction and each machine its own, so these are whole ticks. */
static void tick_all(void)
{
    const request r = {.kind = DO_TICK,
                       .seconds = (float)choose_below(&all.choices, 4) / TICK_RATE};
    perform_on_machines(&r, 0, all.count);
    expect_status(sling_crowd_tick(all.crowd, r.seconds));
}

static sling_event_id any_event(void)
{
    return all.rows->events[choose_below(&all.choices, all.rows->event_count)].id;
}

static void send_to_all(void)
{
    const request r = {.kind = DO_SEND,
                       .event = any_event(),
                       .payload_size = choose_below(&all.choices, 2),
                       .payload = {7}};
    perform_on_machines(&r, 0, all.count);
    expect_status(sling_crowd_send_all(all.crowd, r.event, request_payload(&r), r.payload_size));
}

static void send_to_many(void)
{
    sling_message messages[MAX_MESSAGES] = {{0}};
    const uint32_t count =
        1 + choose_below(&all.choices, all.count < 100 ? 3 * all.count : MAX_MESSAGES);
    sling_status first_error = SLING_OK;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t agent =
            chance(&all.choices, 2) ? all.count : choose_below(&all.choices, all.count);
        messages[i] = (sling_message){agent, any_event()};
        const sling_status status = agent < all.count
                                        ? sling_send(all.machines[agent], messages[i].event)
                                        : SLING_ERROR_AGENT;
        if (first_error == SLING_OK && status < 0)
            first_error = status;
    }
    if (sling_crowd_send_many(all.crowd, messages, count, sizeof messages[0]) != first_error)
        expect_no_fault(all.agents, "messages gave other statuses than sends do");
}

/* A copy must work out its deadlines anew, overdue ones too, while the twin keeps its own. */
static void copy_twins(void)
{
    for (uint32_t i = 0; i < all.count; i++) {
        sling_stand_in stand_in;
        if (sling_machine_copy(agent_machine(i, &stand_in), all.machines[i]) != SLING_OK)
            expect_no_fault(&all.agents[i], "a copy was refused");
    }
}

static void compare_totals(void)
{
    static uint32_t listed[MAX_AGENTS];
    const sling_state_id state =
        chance(&all.choices, 10)
            ? 0
            : all.rows->states[choose_below(&all.choices, all.rows->state_count)].id;
    const size_t count = sling_crowd_agents_in(all.crowd, state, listed, MAX_AGENTS);
    size_t found = 0;
    uint64_t deadline = SLING_NEVER;
    for (uint32_t i = 0; i < all.count; i++) {
        if (sling_is_in(all.machines[i], state) && (found == count || listed[found++] != i))
            expect_no_fault(&all.agents[i], "an agent is missing from its state's list");
        if (sling_next_deadline(all.machines[i]) < deadline)
            deadline = sling_next_deadline(all.machines[i]);
    }
    if (found != count || count != sling_crowd_agents_in(all.crowd, state, NULL, 0))
        expect_no_fault(all.agents, "the count of agents in a state is wrong");
    if (deadline != sling_crowd_next_deadline(all.crowd))
        expect_no_fault(all.agents, "the crowd's deadline is not that of its first agent");
}

/* Whether a state's batch callback made a request. */
static int batch_asked(const transcript *lines)
{
    for (size_t i = 0; i + 2 < lines->count; i++) {
        sling_state_def state;
        if (strcmp(lines->lines[i].title, "on update") != 0 ||
            strcmp(lines->lines[i + 2].title, request_name(DO_SEND)) != 0)
            continue;
        sling_chart_state(all.chart, (sling_state_id)lines->lines[i].values[0], &state,
                          sizeof state);
        if (state.batch[0])
            return 1;
    }
    return 0;
}

static void compare_agents(void)
{
    for (uint32_t i = 0; i < all.count; i++) {
        sling_stand_in stand_in;
        random_user_look(&all.solo_users[i], all.machines[i]);
        random_user_look(&all.agents[i], agent_machine(i, &stand_in));
        expect_same_lines(&all.solo_users[i], &all.agents[i]);
        batch_requests += batch_asked(&all.agent_lines[i]) ? 1U : 0U;
        all.agent_lines[i].count = all.solo_lines[i].count = 0;
        all.agents[i].calls_left = all.solo_users[i].calls_left = 4;
    }
}

static void compare_crowd(uint64_t seed, uint32_t state_count, uint32_t agent_count, uint32_t shape)
{
    static void (*const moves[])(void) = {act_singly,  act_singly,   act_singly,  update_all,
                                          update_all,  advance_all,  advance_all, tick_all,
                                          send_to_all, send_to_many, copy_twins};
    const uint32_t features = random_features(seed, seed % 2 ? WITH_ALL : WITH_PLAIN) | shape |
                              expressions_at_times(seed) | options_at_times(seed);
    all.choices = choices_seeded(seed);
    all.rows = random_chart_new(seed, features, state_count);
    all.rows->options.ticks_per_second = TICK_RATE;
    all.chart = random_chart_build(all.rows);
    all.count = agent_count;
    all.crowd = sling_crowd_new(all.chart, all.count, all.agents, sizeof all.agents[0]);
    for (uint32_t i = 0; i < all.count; i++) {
        all.solo_users[i] = random_user_new(mix(seed, i), all.rows, &all.solo_lines[i]);
        all.solo_users[i].kinds = AGENT_REQUESTS;
        all.solo_users[i].hides_guards = 1;
        all.solo_users[i].after_callback = preview_in_callback;
        all.agents[i] = all.solo_users[i];
        all.agents[i].lines = &all.agent_lines[i];
        all.agents[i].driver = &agent_driver;
        all.machines[i] = sling_machine_new(all.chart, &all.solo_users[i]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        moves[round < 2 ? 0 : choose_below(&all.choices, COUNT(moves))]();
        compare_agents();
        compare_totals();
    }
    for (uint32_t i = 0; i < all.count; i++) {
        sling_machine_free(all.machines[i]);
        transcript_free(&all.agent_lines[i]);
        transcript_free(&all.solo_lines[i]);
    }
    sling_crowd_free(all.crowd);
    sling_chart_free(all.chart);
    free(all.rows);
}

static void compare_a_small_crowd(uint64_t seed)
{
    compare_crowd(seed, 0, 1 + (uint32_t)(mix(5, seed) % (seed % 16 < 2 ? 150 : 8)), 0);
}

/* Grouping works differently for many agents, and for more than 255 states. */
static void compare_a_large_crowd(uint64_t seed)
{
    compare_crowd(seed, seed % 4 < 2 ? RANDOM_MAX_STATES : 0,
                  513 + (uint32_t)(mix(5, seed) % (MAX_AGENTS - 513)), 0);
}

static void compare_a_crowd_with_many_regions(uint64_t seed)
{
    compare_crowd(seed, seed % 4 < 2 ? 60 : 110, 3, WITH_MANY_REGIONS | WITH_TIMERS);
}

TEST(agents_with_many_regions_see_what_machines_do)
{
    timed_callbacks = 0;
    if (for_seeds(16, compare_a_crowd_with_many_regions))
        ck_assert_uint_gt(timed_callbacks, 10);
}

TEST(each_agent_sees_what_a_machine_of_its_own_does)
{
    batch_requests = timed_callbacks = 0;
    if (for_seeds(150, compare_a_small_crowd)) {
        ck_assert_uint_gt(batch_requests, 100);
        ck_assert_uint_gt(timed_callbacks, 25);
    }
}

TEST(agents_of_large_crowds_on_large_charts_see_what_machines_do)
{
    batch_requests = 0;
    if (for_seeds(4, compare_a_large_crowd))
        ck_assert_uint_gt(batch_requests, 100);
}
