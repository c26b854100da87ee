/* The cases of growth.h. Each builds its chart, times one operation and counts what it did. */
#include "growth.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GO = 1, FINISHED, CHORE, FIRST_REGION_DONE };
enum { FIRST = 1, SECOND, FIRST_REGION };
enum { DELAY = 10 };

/* Every machine's user is a uint64_t that counts. */
static void count_call(const sling_call *call)
{
    ++*(uint64_t *)call->user;
}
static int32_t count_and_refuse(const sling_call *call)
{
    count_call(call);
    return 0;
}
static int32_t count_and_accept(const sling_call *call)
{
    count_call(call);
    return 1;
}

static void add_state(sling_builder *builder, sling_state_def row)
{
    sling_add_states(builder, &row, 1, sizeof row);
}
static void add_row(sling_builder *builder, sling_transition_def row)
{
    sling_add_transitions(builder, &row, 1, sizeof row);
}

typedef struct subject {
    sling_chart *chart;
    sling_machine *machine;
    uint64_t count;
    double nanoseconds;
} subject;

static void subject_start(subject *s, sling_builder *builder)
{
    *s = (subject){.chart = bench_build(builder)};
    s->machine = bench_start_machine(s->chart, &s->count);
}

static lap subject_finish(const subject *s)
{
    sling_machine_free(s->machine);
    sling_chart_free(s->chart);
    return (lap){s->nanoseconds, s->count};
}

static void time_send(subject *s, sling_status expected)
{
    const double start = bench_now();
    const sling_status status = sling_send(s->machine, GO);
    s->nanoseconds = bench_now() - start;
    bench_require(status == expected, "an event of a growth case gave the wrong status");
}

static void time_advance(subject *s, uint32_t ticks)
{
    const double start = bench_now();
    bench_check(sling_advance(s->machine, ticks));
    s->nanoseconds = bench_now() - start;
}

/* N regions, each with one row from its first leaf to its second, whose entries are counted. */
static sling_builder *regions(growth_case which, uint32_t n)
{
    const int with_events = which == FINISHING_WITH_EVENTS;
    const sling_options options = {.size = sizeof options, .queue_length = with_events ? n + 1 : 0};
    sling_builder *builder = sling_builder_new(&options);
    add_state(builder, (sling_state_def){.id = FIRST, .kind = SLING_PARALLEL, .done = FINISHED});
    add_state(builder, (sling_state_def){.id = SECOND});
    add_row(builder, (sling_transition_def){.from = FIRST, .on = FINISHED, .to = SECOND});

    for (uint32_t i = 0; i < n; i++) {
        const sling_state_id region = FIRST_REGION + 3 * i;
        sling_state_def before = {.id = region + 1, .parent = region};
        sling_state_def after = {.id = region + 2, .parent = region, .enter = count_call};
        sling_transition_def row = {.from = before.id, .to = after.id};
        if (which == HELD_REGIONS) {
            row.on = GO;
            before.hold = DELAY;
        } else if (which == FINISHING_REGIONS || with_events) {
            row.on = GO;
            after.kind = SLING_FINAL;
        } else {
            row.after = which == REGION_TIMERS_APART ? 1 + i : DELAY;
        }
        add_state(builder, (sling_state_def){.id = region,
                                             .parent = FIRST,
                                             .done = with_events ? FIRST_REGION_DONE + i : 0});
        add_state(builder, before);
        add_state(builder, after);
        add_row(builder, row);
    }
    return builder;
}

static lap held_regions(growth_case which, uint32_t n)
{
    subject s;
    subject_start(&s, regions(which, n));
    bench_check(sling_send(s.machine, GO));
    time_send(&s, SLING_BLOCKED);
    /* Counted here, as to release them is another operation, with its own growth. */
    s.count += sling_waiting(s.machine, NULL, 0);
    return subject_finish(&s);
}

static lap finishing_regions(growth_case which, uint32_t n)
{
    subject s;
    subject_start(&s, regions(which, n));
    time_send(&s, SLING_OK);
    bench_require(sling_current(s.machine) == SECOND, "the regions did not finish their parent");
    return subject_finish(&s);
}

static lap region_timers(growth_case which, uint32_t n)
{
    subject s;
    subject_start(&s, regions(which, n));
    time_advance(&s, which == REGION_TIMERS_APART ? n : DELAY);
    return subject_finish(&s);
}

/* One state with N copies of a timer, whose deadlines lie `gap` ticks apart. */
static sling_builder *timers(sling_transition_def timer, uint32_t n, uint32_t gap)
{
    sling_builder *builder = sling_builder_new(NULL);
    add_state(builder, (sling_state_def){.id = FIRST});
    timer.from = FIRST;
    for (uint32_t i = 0; i < n; i++) {
        timer.after = 1 + i * gap;
        add_row(builder, timer);
    }
    return builder;
}

static lap false_timers(growth_case which, uint32_t n)
{
    const sling_transition_def timer = {.guard = count_and_refuse, .action = count_call};
    subject s;
    subject_start(&s, timers(timer, n, which == FALSE_TIMERS_APART));
    time_advance(&s, n);
    return subject_finish(&s);
}

static lap fired_timers(growth_case which, uint32_t n)
{
    subject s;
    subject_start(&s, timers((sling_transition_def){.action = count_call}, n, 1));
    bench_check(sling_advance(s.machine, n));
    sling_machine *loaded = bench_start_machine(s.chart, &s.count);
    size_t size = 0;
    sling_save(s.machine, NULL, 0, &size);
    void *save = bench_allocate(size, 1);

    const double start = bench_now();
    bench_check(sling_save(s.machine, save, size, &size));
    const double saved = bench_now();
    bench_check(sling_load(loaded, save, size));
    s.nanoseconds = which == SAVE_FIRED_TIMERS ? saved - start : bench_now() - saved;

    /* A timer that the save has lost fires again, and spoils the count. */
    bench_check(sling_advance(loaded, n));
    sling_machine_free(loaded);
    free(save);
    return subject_finish(&s);
}

/* A parallel state with N regions, whose ids begin at `first`. */
static sling_builder *bare_regions(sling_state_id first, uint32_t n)
{
    sling_builder *builder = sling_builder_new(NULL);
    add_state(builder, (sling_state_def){.id = FIRST, .kind = SLING_PARALLEL});
    for (uint32_t i = 0; i < n; i++)
        add_state(builder, (sling_state_def){.id = first + i, .parent = FIRST});
    return builder;
}

static lap move_with_renames(growth_case which, uint32_t n)
{
    (void)which;
    subject from;
    subject to;
    subject_start(&from, bare_regions(FIRST_REGION, n));
    subject_start(&to, bare_regions(FIRST_REGION + n, n));
    sling_rename *renames = bench_allocate(n, sizeof *renames);
    for (uint32_t i = 0; i < n; i++)
        renames[i] = (sling_rename){.old_id = FIRST_REGION + i, .new_id = FIRST_REGION + n + i};
    const sling_mapping mapping = {.size = sizeof mapping,
                                   .renames = renames,
                                   .rename_count = n,
                                   .rename_size = sizeof *renames};

    const double start = bench_now();
    const sling_status status = sling_move(to.machine, from.machine, &mapping);
    to.nanoseconds = bench_now() - start;
    bench_require(status == SLING_OK, "a move dropped a state that had a rename");
    to.count = sling_active_leaves(to.machine, NULL, 0);
    free(renames);
    subject_finish(&from);
    return subject_finish(&to);
}

/* The second state defers the events again or handles them; either way its guard counts them. */
static lap deferred_events(growth_case which, uint32_t n)
{
    const int staying = which == DEFERRED_STAYING;
    const sling_options options = {.size = sizeof options, .store_length = n};
    sling_builder *builder = sling_builder_new(&options);
    add_state(builder, (sling_state_def){.id = FIRST});
    add_state(builder, (sling_state_def){.id = SECOND});
    add_row(builder, (sling_transition_def){.from = FIRST, .on = CHORE, .flags = SLING_DEFER});
    add_row(builder, (sling_transition_def){.from = FIRST, .on = GO, .to = SECOND});
    add_row(builder, (sling_transition_def){.from = SECOND,
                                            .on = CHORE,
                                            .guard = count_and_accept,
                                            .flags = staying ? SLING_DEFER : 0});
    subject s;
    subject_start(&s, builder);
    for (uint32_t i = 0; i < n; i++)
        bench_check(sling_send(s.machine, CHORE));
    time_send(&s, SLING_OK);
    bench_require(sling_kept_events(s.machine, NULL, 0) == (staying ? n : 0),
                  "the wrong number of events stayed deferred");
    return subject_finish(&s);
}

static void send_again(const sling_call *call)
{
    uint32_t n;
    memcpy(&n, call->payload, sizeof n);
    bench_check(sling_send_delayed(call->machine, CHORE, n + 1, 0, &n, sizeof n));
}

/* Keeps N events, each with a time of its own and in no order, and then lets those times pass. A
 * transition waits meanwhile, behind half of them, and a guard is watched for another event. */
static lap timed_events(growth_case which, uint32_t n)
{
    const sling_options options = {.size = sizeof options, .store_length = n, .payload_size = 8};
    sling_builder *builder = sling_builder_new(&options);
    add_state(builder, (sling_state_def){.id = FIRST, .flags = SLING_HOLD_UNTIL_READY});
    add_state(builder, (sling_state_def){.id = SECOND});
    add_row(builder, (sling_transition_def){.from = FIRST, .on = GO, .to = SECOND});
    add_row(builder, (sling_transition_def){.on = FINISHED, .guard = count_and_refuse});
    if (which != KEEP_BUFFERED)
        add_row(builder,
                (sling_transition_def){.on = CHORE,
                                       .guard = count_and_accept,
                                       .action = which == DELAYED_AGAIN ? send_again : NULL});
    subject s;
    subject_start(&s, builder);
    const double start = bench_now();
    for (uint32_t i = 0; i < n; i++) {
        const uint32_t ticks = 1 + i * 7919 % n;
        if (i == n / 2)
            bench_check(sling_send(s.machine, GO));
        bench_check(which == KEEP_BUFFERED
                        ? sling_send_buffered(s.machine, CHORE, ticks, &n, sizeof n)
                        : sling_send_delayed(s.machine, CHORE, ticks, 0, &n, sizeof n));
    }
    const size_t kept = sling_kept_events(s.machine, NULL, 0);
    bench_check(sling_advance(s.machine, n));
    s.nanoseconds = bench_now() - start;
    if (which == KEEP_BUFFERED)
        s.count = kept - sling_kept_events(s.machine, NULL, 0);
    return subject_finish(&s);
}

/* The row's data is where the crowd's address is kept. */
static void send_to_the_next(const sling_call *call)
{
    sling_crowd *crowd = *(sling_crowd **)call->data;
    if (sling_agent(call->machine) + 1 < sling_crowd_capacity(crowd))
        bench_check(sling_crowd_send(crowd, sling_agent(call->machine) + 1, GO));
}

static void post_around_restarts(const sling_call *call)
{
    sling_crowd *crowd = *(sling_crowd **)call->data;
    for (uint32_t agent = 1; agent < sling_crowd_capacity(crowd); agent++) {
        bench_check(sling_crowd_post(crowd, agent, CHORE, NULL, 0));
        bench_check(sling_crowd_stop(crowd, agent));
        bench_check(sling_crowd_start(crowd, agent));
        bench_check(sling_crowd_post(crowd, agent, CHORE, NULL, 0));
    }
}

/* One event for the first agent leads to one for each of the others. */
static lap agent_to_agent(growth_case which, uint32_t n)
{
    sling_crowd *crowd = NULL;
    sling_builder *builder = sling_builder_new(NULL);
    add_state(builder, (sling_state_def){.id = FIRST});
    add_row(builder, (sling_transition_def){.on = CHORE, .action = count_call});
    add_row(builder,
            (sling_transition_def){.on = GO,
                                   .guard = count_and_accept,
                                   .data = (void *)&crowd,
                                   .action = which == NESTED_SENDS ? send_to_the_next
                                                                   : post_around_restarts});
    sling_chart *chart = bench_build(builder);
    lap result = {0};
    crowd = bench_start_crowd(chart, n, &result.checksum, 0);
    const double start = bench_now();
    bench_check(sling_crowd_send(crowd, 0, GO));
    result.nanoseconds = bench_now() - start;
    sling_crowd_free(crowd);
    sling_chart_free(chart);
    return result;
}

/* Passes N constants of one value to a call of the builder's, one at a time. */
static void pass_constants(sling_builder *builder, uint32_t n, double value,
                           sling_status (*call)(sling_builder *, const sling_variable_def *, size_t,
                                                size_t))
{
    for (uint32_t id = 1; id <= n; id++) {
        char name[16];
        (void)snprintf(name, sizeof name, "c%u", (unsigned)id);
        const sling_variable_def row = {
            .id = id, .name = name, .flags = SLING_CONSTANT, .value = value};
        bench_check(call(builder, &row, 1, sizeof row));
    }
}

static lap replace_variables(growth_case which, uint32_t n)
{
    (void)which;
    sling_builder *builder = sling_builder_new(NULL);
    add_state(builder, (sling_state_def){.id = FIRST});
    pass_constants(builder, n, 0, sling_add_variables);
    const double start = bench_now();
    pass_constants(builder, n, 1, sling_replace_variables);
    const double nanoseconds = bench_now() - start;

    subject s;
    subject_start(&s, builder);
    s.nanoseconds = nanoseconds;
    for (uint32_t id = 1; id <= n; id++)
        s.count += (uint64_t)sling_get_number(s.machine, id);
    return subject_finish(&s);
}

/* Every agent has a timer that falls due after the timed frames. Only the advancing is timed. */
static lap advance_after_range(growth_case which, uint32_t n)
{
    enum { FRAMES = 200 };
    (void)which;
    sling_builder *builder = sling_builder_new(NULL);
    add_state(builder, (sling_state_def){.id = FIRST, .update = {count_call}});
    add_state(builder, (sling_state_def){.id = SECOND});
    add_row(builder, (sling_transition_def){.from = FIRST, .after = FRAMES + 2, .to = SECOND});
    sling_chart *chart = bench_build(builder);
    uint64_t updates = 0;
    sling_crowd *crowd = bench_start_crowd(chart, n, &updates, 0);
    bench_check(sling_crowd_advance(crowd, 1));

    lap result = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        bench_check(sling_crowd_update_range(crowd, 0, SLING_CROWD_GRAIN, 0, 0));
        const double start = bench_now();
        bench_check(sling_crowd_advance(crowd, 1));
        result.nanoseconds += (bench_now() - start) / FRAMES;
    }
    bench_require(updates == (uint64_t)FRAMES * SLING_CROWD_GRAIN, "a range was not updated");
    bench_check(sling_crowd_advance(crowd, 1));
    result.checksum = sling_crowd_agents_in(crowd, SECOND, NULL, 0);

    sling_crowd_free(crowd);
    sling_chart_free(chart);
    return result;
}

lap time_growth_case(const void *input, const void *variant)
{
    static lap (*const cases[])(growth_case which, uint32_t n) = {
        [HELD_REGIONS] = held_regions,
        [FINISHING_REGIONS] = finishing_regions,
        [FINISHING_WITH_EVENTS] = finishing_regions,
        [REGION_TIMERS_TOGETHER] = region_timers,
        [REGION_TIMERS_APART] = region_timers,
        [FALSE_TIMERS_TOGETHER] = false_timers,
        [FALSE_TIMERS_APART] = false_timers,
        [SAVE_FIRED_TIMERS] = fired_timers,
        [LOAD_FIRED_TIMERS] = fired_timers,
        [MOVE_WITH_RENAMES] = move_with_renames,
        [DEFERRED_STAYING] = deferred_events,
        [DEFERRED_HANDLED] = deferred_events,
        [KEEP_BUFFERED] = timed_events,
        [KEEP_DELAYED] = timed_events,
        [DELAYED_AGAIN] = timed_events,
        [NESTED_SENDS] = agent_to_agent,
        [POSTS_AND_RESTARTS] = agent_to_agent,
        [REPLACE_VARIABLES] = replace_variables,
        [ADVANCE_AFTER_RANGE] = advance_after_range,
#ifdef BENCH_SCXML
        [SCXML_LOAD] = time_wide_scxml,
        [SCXML_CHECK] = time_wide_scxml,
#endif
    };
    (void)variant;
    const growth_input *chosen = input;
    return cases[chosen->which](chosen->which, chosen->n);
}
