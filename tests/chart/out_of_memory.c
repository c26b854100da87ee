/* Each allocation fails in turn: an error every time, no leak, and nothing half-changed. */
#include "support/fixture.h"

#include <stateling/loader.h>

static int releases;

static void count_release(void *resource)
{
    (void)resource;
    releases++;
}

/* Each step makes one call that may allocate. Together they build and edit busy_chart(). */
static sling_status add_states(void)
{
    return sling_add_states(fixture.builder, fixture.states, 1, sizeof fixture.states[0]);
}

static sling_status add_part(void)
{
    const sling_part part = {.size = sizeof part, .prefix = ""};
    return sling_add_part(fixture.builder, &part, fixture.states + 1, fixture.state_count - 1,
                          sizeof fixture.states[0], fixture.rows, 2, sizeof fixture.rows[0]);
}

static sling_status add_transitions(void)
{
    return sling_add_transitions(fixture.builder, fixture.rows + 2, fixture.row_count - 2,
                                 sizeof fixture.rows[0]);
}

static sling_status add_events(void)
{
    const sling_event_def events[] = {{.id = HIT, .name = "hit"}, {.id = GO, .name = "hit.fire"}};
    return sling_add_events(fixture.builder, SLING_ROWS(events));
}

static sling_status set_initial(void)
{
    return sling_set_initial(fixture.builder, LIST(STAND, REST), 2);
}

static sling_status attach(void)
{
    return sling_attach(fixture.builder, &releases, count_release);
}

static sling_status compile(void)
{
    sling_chart_free(fixture.chart);
    fixture.chart = sling_build(fixture.builder);
    ck_assert_int_eq(fixture.chart != NULL, sling_builder_status(fixture.builder) == SLING_OK);
    return sling_builder_status(fixture.builder);
}

static sling_status replace_builder(sling_builder *b)
{
    sling_builder_free(fixture.builder);
    fixture.builder = b;
    return b ? sling_builder_status(b) : SLING_ERROR_MEMORY;
}

static sling_status new_builder(void)
{
    return replace_builder(sling_builder_new(&fixture.options));
}

static sling_status edit_chart(void)
{
    return replace_builder(sling_builder_from(fixture.chart, NULL));
}

static sling_status replace_states(void)
{
    return sling_replace_states(fixture.builder, fixture.states, fixture.state_count,
                                sizeof fixture.states[0]);
}

static sling_status override_transitions(void)
{
    const sling_transition_def *last = &fixture.rows[fixture.row_count - 1];
    ck_assert_uint_ne(last->to, 0); /* so it takes its own place */
    return sling_override_transitions(fixture.builder, last, 1, sizeof *last);
}

static sling_status new_hero(void)
{
    if (fixture.mode & AGENT_MODES) {
        fixture.crowd =
            sling_crowd_new(fixture.chart, CROWD_SIZE, fixture.users, sizeof(test_user));
        hero = sling_crowd_machine(fixture.crowd, HERO, &fixture.stand_in);
    } else {
        hero = fixture.machine = sling_machine_new(fixture.chart, player);
    }
    return hero ? SLING_OK : SLING_ERROR_MEMORY;
}

/* Runs the steps. One that fails is run again, which works only if it had changed nothing. */
static void run_every_step(void)
{
    static sling_status (*const steps[])(void) = {
        new_builder,          add_states, add_part, add_transitions, add_events,
        set_initial,          attach,     compile,  edit_chart,      replace_states,
        override_transitions, compile,    new_hero};
    for (size_t i = 0; i < COUNT(steps); i++) {
        const size_t failures = fixture.allocator.failures;
        const sling_status status = steps[i]();
        ck_assert_int_eq(status, fixture.allocator.failures > failures ? SLING_ERROR_MEMORY : 0);
        if (status == SLING_OK)
            continue;
        if (steps[i] != new_hero)
            ck_assert_ptr_nonnull(strstr(sling_builder_error(fixture.builder), "memory"));
        sling_builder_clear_error(fixture.builder);
        ck_assert_int_eq(steps[i](), SLING_OK);
    }
}

/* Fails the nth allocation for each n, until `run` needs fewer. */
static void fail_each_allocation(void (*run)(void))
{
    const unsigned mode = fixture.mode;
    size_t nth = 0;
    size_t failures = 0;
    do {
        allocator_fail(&fixture.allocator, ++nth);
        run();
        failures = fixture.allocator.failures;
        tear_down();
        set_up(mode);
    } while (failures > 0);
    ck_assert_uint_gt(nth, 3);
}

static void build_edit_and_play(void)
{
    busy_chart();
    releases = 0;
    run_every_step();
    ck_assert_int_eq(releases, 0);
    ck_assert_uint_eq(sling_chart_transition_count(fixture.chart), fixture.row_count);
    expect(sling_start(hero), "+Body +Legs +Stand +Arms +Rest");
    make_busy();
    expect(advance(35), BUSY_LOG);
}

TEST_IN(a_call_that_runs_out_of_memory_can_be_made_again, MODE_MACHINE | MODE_AGENT)
{
    fail_each_allocation(build_edit_and_play);
    ck_assert_int_eq(releases, 1);
}

static uint32_t ring_length;

/* Small things share an allocation, so long names and lists and rings of several lengths are what
 * brings each place that asks for memory to fail. */
static void check_only_the_build(void)
{
    static char name[700];
    static sling_state_id regions[300];
    memset(name, 'x', sizeof name - 1);
    const sling_part_tag tags[] = {{500, name, name}, {0}};
    const sling_part part = {
        .size = sizeof part, .prefix = name, .state_offset = 1000, .tags = tags};
    const sling_state_def named = {.id = 500, .name = "A"};
    const sling_state_def parallel = {.id = 2000, .kind = SLING_PARALLEL};
    const sling_transition_def row = {.on = GO, .to = 1, .guard_name = name, .action_name = name};
    sling_builder *b = builder();
    add_ring(b, ring_length, ring_length == COUNT(regions) ? parallel.id : 0);
    sling_add_states(b, &parallel, 1, sizeof parallel);
    sling_add_part(b, &part, &named, 1, sizeof named, &row, 1, sizeof row);
    if (ring_length == COUNT(regions)) {
        for (uint32_t i = 0; i < ring_length; i++)
            regions[i] = i + 1;
        sling_set_initial(b, regions, ring_length);
    }
    fixture.chart = sling_build(b);
    ck_assert_int_eq(fixture.chart == NULL, fixture.allocator.failures > 0);
    ck_assert_int_eq(sling_builder_status(b), fixture.chart ? SLING_OK : SLING_ERROR_MEMORY);
}

LOOP_TEST(it_is_enough_to_check_what_the_build_returns, 4)
{
    const uint32_t lengths[] = {2, 30, 140, 300};
    ring_length = lengths[_i];
    fail_each_allocation(check_only_the_build);
}

RULE(nothing_allocates_after_creation)
{
    busy_chart();
    build();
    const size_t calls = fixture.allocator.calls;
    expect(sling_start(hero), "+Body +Legs +Stand +Arms +Rest");
    make_busy();
    expect_events(sling_handled_events, "");
    when("~Body", SEND(HIT, .text = "sent"));
    when("~Body", CHANGE(MENU));
    expect(tick(1), BUSY_LOG " ~Body (QUEUED) (QUEUED) -Rest -Arms -Stand -Legs -Body +Menu");
    expect(sling_stop(hero), "-Menu");
    ck_assert_uint_eq(fixture.allocator.calls, calls);
}
