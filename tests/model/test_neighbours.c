/* In the middle of a crowd's check, one agent's callback reaches the others. Each of them must see
 * what a machine does: its whole check, then the request, and then the update's second check. The
 * callback may also erase them, or free the crowd. */
#include "model/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { AGENTS = 12, ROUNDS = 12, EMPTY_PHASE = 1, UNKNOWN_EVENT = 1 << 20 };
/* Without these, nothing takes an unknown event, which so makes a machine do one check. An
 * update's check would try kept events too. */
enum { LEFT_OUT = WITH_STORE | WITH_HANDLERS | WITH_FAMILIES | WITH_SPARSE_IDS };

typedef struct character {
    random_user user;
    transcript lines;
} character;

typedef struct scene {
    test_choices choices;
    sling_chart *chart;
    sling_crowd *crowd;
    character agents[AGENTS], twins[AGENTS];
    sling_machine *machines[AGENTS];
    request requests[AGENTS];
    uint32_t caller;
    uint32_t callbacks; /* of the caller's twin, in its check */
    uint32_t countdown; /* to the callback that reaches the others */
    size_t lines_at_end[AGENTS];
} scene;

static scene s;
static unsigned long interrupted, freed;

static void count_callback(random_user *self, sling_machine *m)
{
    (void)self;
    (void)m;
    s.callbacks++;
}

static int is_reached(uint32_t agent)
{
    return agent != s.caller && s.requests[agent].kind != DO_UPDATE;
}

static void reach_others(random_user *self, sling_machine *m)
{
    (void)self;
    (void)m;
    if (s.countdown == 0 || --s.countdown > 0)
        return;
    interrupted++;
    for (uint32_t i = 0; i < AGENTS; i++) {
        sling_stand_in stand_in;
        if (is_reached(i))
            library_driver.perform(sling_crowd_machine(s.crowd, i, &stand_in), &s.requests[i]);
    }
}

static void note_line_counts(void)
{
    for (uint32_t i = 0; i < AGENTS; i++)
        s.agents[i].user.hides_guards = s.crowd && i == s.caller;
    for (uint32_t i = 0; i < AGENTS; i++)
        s.lines_at_end[i] = s.agents[i].lines.count;
}

static void erase_others(random_user *self, sling_machine *m)
{
    (void)self;
    (void)m;
    if (s.countdown == 0 || --s.countdown > 0)
        return;
    for (uint32_t i = 0; i < AGENTS; i++) {
        sling_stand_in stand_in;
        if (i != s.caller)
            sling_machine_free(sling_crowd_machine(s.crowd, i, &stand_in));
    }
    note_line_counts();
}

/* Where that is allowed the chart goes too, so that a sanitizer sees any later use of it. */
static void free_crowd(random_user *self, sling_machine *m)
{
    (void)m;
    if (s.countdown == 0 || --s.countdown > 0)
        return;
    sling_crowd_free(s.crowd);
    s.crowd = NULL;
    if (!self->is_in_guard) {
        sling_chart_free(s.chart);
        s.chart = NULL;
    }
    note_line_counts();
    for (uint32_t i = 0; i < AGENTS; i++)
        s.agents[i].user.freed = 1;
}

/* DO_UPDATE stands for none. */
static request choose_request(const random_chart *rows)
{
    const request choices[] = {
        {.kind = DO_SEND, .event = rows->events[choose_below(&s.choices, rows->event_count)].id},
        {.kind = DO_SEND, .event = UNKNOWN_EVENT},
        {.kind = DO_STOP},
        {.kind = DO_UPDATE},
        {.kind = DO_UPDATE}};
    return choices[choose_below(&s.choices, COUNT(choices))];
}

static void check_twins(void)
{
    for (uint32_t i = 0; i < AGENTS; i++)
        sling_send(s.machines[i], UNKNOWN_EVENT);
}

/* Moves everyone on, and has the twins do their first check. */
static void begin_round(const random_chart *rows)
{
    for (uint32_t i = 0; i < AGENTS; i++) {
        sling_stand_in stand_in;
        s.agents[i].user.after_callback = NULL;
        random_user_act(&s.twins[i].user, s.machines[i]);
        random_user_act(&s.agents[i].user, sling_crowd_machine(s.crowd, i, &stand_in));
        s.twins[i].user.guard_seed = s.agents[i].user.guard_seed = choose_below(&s.choices, 1000);
        s.requests[i] = choose_request(rows);
    }
    s.caller = choose_below(&s.choices, AGENTS);
    s.callbacks = 0;
    s.twins[s.caller].user.after_callback = count_callback;
    check_twins();
    s.twins[s.caller].user.after_callback = NULL;
    s.countdown = s.callbacks ? 1 + choose_below(&s.choices, s.callbacks) : 0;
}

static void play_round(const random_chart *rows)
{
    begin_round(rows);
    for (uint32_t i = 0; s.countdown && i < AGENTS; i++)
        if (is_reached(i))
            library_driver.perform(s.machines[i], &s.requests[i]);
    check_twins();
    s.agents[s.caller].user.after_callback = reach_others;
    sling_crowd_update(s.crowd, EMPTY_PHASE, 0);
    for (uint32_t i = 0; i < AGENTS; i++) {
        expect_same_lines(&s.twins[i].user, &s.agents[i].user);
        s.twins[i].lines.count = s.agents[i].lines.count = 0;
    }
}

static void play_erasing_round(const random_chart *rows)
{
    begin_round(rows);
    if (s.countdown == 0)
        return;
    check_twins();
    s.agents[s.caller].user.after_callback = erase_others;
    sling_crowd_update(s.crowd, EMPTY_PHASE, 0);
    expect_same_lines(&s.twins[s.caller].user, &s.agents[s.caller].user);
    for (uint32_t i = 0; i < AGENTS; i++)
        if (i != s.caller &&
            (s.agents[i].lines.count != s.lines_at_end[i] || sling_crowd_is_in(s.crowd, i, 0)))
            expect_no_fault(&s.agents[i].user, "an erased agent went on");
}

static sling_status make_any_call(const random_chart *rows)
{
    sling_stand_in stand_in;
    const uint32_t agent = choose_below(&s.choices, AGENTS);
    sling_machine *m = sling_crowd_machine(s.crowd, agent, &stand_in);
    switch (choose_below(&s.choices, 8)) {
    case 0:
        return sling_crowd_update(s.crowd, 0, 0);
    case 1:
        return sling_crowd_advance(s.crowd, 3 * rows->time_unit);
    case 2:
        return sling_crowd_send_all(s.crowd, rows->events[0].id, NULL, 0);
    case 3:
        return sling_update(m, 0, 0);
    default:
        return random_user_act(&s.agents[agent].user, m);
    }
}

static void play_until_freed(const random_chart *rows)
{
    sling_status status = SLING_OK;
    s.countdown = 1 + choose_below(&s.choices, 100);
    for (uint32_t i = 0; i < AGENTS; i++)
        s.agents[i].user.after_callback = free_crowd;
    for (int call = 0; call < CALLS_PER_SEED && s.crowd; call++)
        status = make_any_call(rows);
    if (s.crowd)
        return;
    freed++;
    if (status != SLING_GONE)
        expect_no_fault(&s.agents[0].user, "a freed crowd did not say so");
    for (uint32_t i = 0; i < AGENTS; i++)
        for (size_t line = s.lines_at_end[i]; line < s.agents[i].lines.count; line++)
            if (strncmp(s.agents[i].lines.lines[line].title, "on ", 3) == 0)
                expect_no_fault(&s.agents[i].user, "a callback ran after its crowd was freed");
}

static void play(uint64_t seed)
{
    const uint32_t features = random_features(seed, WITH_ALL & ~LEFT_OUT) | WITH_EVENTLESS;
    random_chart *rows = random_chart_new(seed, features, 0);
    rows->options.flags |= SLING_NO_STORE;
    sling_chart *chart = random_chart_build(rows);
    s = (scene){.choices = choices_seeded(seed), .chart = chart};
    s.crowd = sling_crowd_new(chart, AGENTS, s.agents, sizeof s.agents[0]);
    for (uint32_t i = 0; i < AGENTS; i++) {
        s.twins[i].user = random_user_new(mix(seed, i), rows, &s.twins[i].lines);
        s.agents[i].user = random_user_new(mix(seed, i), rows, &s.agents[i].lines);
        s.twins[i].user.kinds = s.agents[i].user.kinds = AGENT_REQUESTS;
        s.twins[i].user.hides_guards = s.agents[i].user.hides_guards = 1;
        s.machines[i] = sling_machine_new(chart, &s.twins[i].user);
    }
    for (int round = 0; round < ROUNDS; round++)
        play_round(rows);
    play_erasing_round(rows);
    for (uint32_t i = 0; i < AGENTS; i++)
        sling_machine_free(s.machines[i]);
    play_until_freed(rows);
    for (uint32_t i = 0; i < AGENTS; i++) {
        transcript_free(&s.twins[i].lines);
        transcript_free(&s.agents[i].lines);
    }
    sling_crowd_free(s.crowd);
    sling_chart_free(s.chart);
    free(rows);
}

TEST(an_agent_that_another_reaches_in_a_check_sees_what_a_machine_does)
{
    interrupted = freed = 0;
    if (for_seeds(200, play)) {
        ck_assert_uint_gt(interrupted, 400);
        ck_assert_uint_gt(freed, 100);
    }
}
