/* The fixture of the example-based tests: describe a chart, start `hero`, and check its log.
 *
 *     RULE(an_event_moves_the_hero)
 *     {
 *         hero_states();
 *         ROW(IDLE, MOVE, WALK);
 *         start();
 *         expect(sling_send(hero, MOVE), "-Idle +Walk");
 *     }
 *
 * Every test also fails if it leaks, or if a call inside expect() allocates. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include "support/allocator.h"
#include "support/call_log.h"
#include "support/sample_charts.h"
#include "support/test.h"

#include <string.h>

enum { CROWD_SIZE = 200, HERO = 65 };

typedef struct test_fixture {
    unsigned mode; /* a single MODE_ value */
    test_allocator allocator;
    sling_options options; /* may be changed until builder() is first called */
    sling_state_def states[32];
    sling_transition_def rows[32];
    size_t state_count;
    size_t row_count;
    sling_builder *builder;
    sling_chart *chart;
    sling_machine *machine; /* freed after the test; set these two to NULL if the test frees them */
    sling_crowd *crowd;     /* only in the crowd's modes, with all but the hero stopped */
    sling_stand_in stand_in;
    test_user users[CROWD_SIZE];
    size_t calls_before;
} test_fixture;

extern test_fixture fixture;
extern sling_machine *hero; /* a machine of its own, or the crowd's agent number HERO */
extern test_user *const player;

/* STATE(id, parent, ...) adds a named state whose enter, exit and update write the call log.
 * ROW(from, on, to, ...) adds a transition. Further fields follow as `.field = value`. */
#define STATE(state, ...) add_state((sling_state_def){.id = (state), .parent = __VA_ARGS__})
#define ROW(source, event, ...) \
    add_row((sling_transition_def){.from = (source), .on = (event), .to = __VA_ARGS__})
/* A list of states. It lasts only as long as the block that it is written in. */
#define LIST(...) ((const sling_state_id[]){__VA_ARGS__, 0})
void add_state(sling_state_def row);
void add_row(sling_transition_def row);
/* A state that was added, to change before building. */
sling_state_def *state(sling_state_id id);

/* The builder, made on first use from the options and rows so far. */
sling_builder *builder(void);
/* Builds the chart, in place of any earlier one, and makes a stopped hero on it. */
void build(void);
/* Builds, starts the hero and clears the logs. */
void start(void);
/* Changes state and clears the logs. */
void go_to(sling_state_id target);
void clear_logs(void);

/* These drive the hero or, if it is an agent, its whole crowd. */
sling_status update(uint32_t phase);
sling_status advance(uint32_t ticks);
sling_status tick(float seconds);

#define when(word, what) when_user(player, word, what)

/* Makes a call, and compares the hero's call log since the last comparison. */
#define expect(call, call_log) ck_assert_str_eq(log_of((watch_allocator(), (call))), call_log)
void watch_allocator(void);
const char *log_of(sling_status status);
/* The same for an update with polled rows. A crowd may ask their guards more often than a machine,
 * so there the questions are left out of both logs. */
#define expect_polled(phase, call_log)                                             \
    ck_assert_str_eq(without_polls(log_of((watch_allocator(), update(phase))), 0), \
                     without_polls(call_log, 1))
const char *without_polls(const char *log, int buffer);

/* Compare what a function such as sling_active_states() lists for the hero with "Alive Air". */
#define expect_states(lister, names) ck_assert_str_eq(listed(lister, sample_state_name), names)
#define expect_events(lister, names) ck_assert_str_eq(listed(lister, sample_event_name), names)
const char *listed(size_t (*lister)(const sling_machine *, uint32_t *, size_t),
                   const char *(*name_of)(uint32_t));
const char *names_of(const uint32_t *ids, size_t count, const char *(*name_of)(uint32_t));

#endif
