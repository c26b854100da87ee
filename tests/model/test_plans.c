/* Every plan does what a list made on demand does, as with a trace hook. From each leaf of a random
 * chart, each event, phase and timer is tried with no guard holding, with all, and with each alone.
 */
#include "../../lib/chart/chart.h"
#include "model/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { NO_GUARD = RANDOM_MAX_ROWS, EVERY_GUARD, UNKNOWN_EVENT = 1 << 20, SPARE_EVENTS = 200 };
enum { UNPLANNED, PLANNED, PLAYERS };

static player players[PLAYERS];
static uint32_t granted; /* a row's number, or one of the two above */
static unsigned long tries, missing_plans, missing_tables, planned_changes;

static int32_t guard_as_granted(const sling_call *call)
{
    random_user_guard(call);
    return granted == EVERY_GUARD || granted == *(const uint32_t *)call->data;
}

static void ignore_record(const sling_trace *record, void *context)
{
    (void)record;
    (void)context;
}

static void perform(request r)
{
    for (player *p = players; p < players + PLAYERS; p++) {
        p->user.calls_left = 2;
        random_user_perform(&p->user, p->machine, &r);
        random_user_look(&p->user, p->machine);
    }
    expect_same_lines(&players[UNPLANNED].user, &players[PLANNED].user);
    players[UNPLANNED].lines.count = players[PLANNED].lines.count = 0;
}

/* Performs the request, and then puts the machines back as they were. */
static void try_request(request r)
{
    void *before[PLAYERS];
    for (size_t i = 0; i < PLAYERS; i++) {
        const size_t size = sling_machine_size(players[i].chart);
        before[i] = malloc(size);
        if (!before[i])
            abort();
        memcpy(before[i], players[i].machine, size);
    }
    perform(r);
    for (size_t i = 0; i < PLAYERS; i++) {
        memcpy(players[i].machine, before[i], sling_machine_size(players[i].chart));
        free(before[i]);
    }
    tries++;
}

static void try_checks(const random_chart *rows)
{
    try_request((request){.kind = DO_UPDATE, .seconds = 0.5F});
    try_request((request){.kind = DO_UPDATE, .phase = RANDOM_LAST_PHASE});
    try_request((request){.kind = DO_ADVANCE, .ticks = 12 * rows->time_unit});
}

static void try_events(const random_chart *rows)
{
    try_request((request){.kind = DO_SEND, .event = UNKNOWN_EVENT});
    for (uint32_t i = 0; i < rows->event_count; i++)
        try_request((request){.kind = DO_SEND, .event = rows->events[i].id});
}

static void try_each_guard(const random_chart *rows)
{
    for (granted = 0; granted < rows->row_count; granted++) {
        const sling_transition_def *row = &rows->rows[granted];
        if (!row->guard || !sling_is_in(players[PLANNED].machine, row->from))
            continue;
        if (sli_has_event(row))
            try_events(rows);
        else
            try_checks(rows);
    }
}

static void try_changes(const sling_chart *chart)
{
    for (uint32_t target = 1; chart->plans.changes && target < chart->node_count; target++) {
        try_request((request){.kind = DO_CHANGE, .state = chart->nodes[target].id});
        planned_changes++;
    }
}

/* A second round, at a later time, finds other windows open and other holds ended. */
static void try_leaf(const random_chart *rows, sling_state_id leaf)
{
    granted = NO_GUARD;
    perform((request){.kind = DO_STOP});
    perform((request){.kind = DO_START});
    perform((request){.kind = DO_CHANGE, .state = leaf, .flags = SLING_FORCE});
    for (int round = 0; round < 2; round++) {
        if (rows->state_count < RANDOM_MAX_STATES)
            try_each_guard(rows);
        for (granted = EVERY_GUARD; granted >= NO_GUARD; granted--) {
            try_events(rows);
            try_checks(rows);
        }
        granted = NO_GUARD;
        try_changes(players[PLANNED].chart);
        perform((request){.kind = DO_ADVANCE, .ticks = (1 + leaf % 11) * rows->time_unit});
    }
}

/* Events that no row uses still widen the table. */
static void add_spare_events(player *p, const random_chart *rows)
{
    sling_builder *b = random_chart_builder(rows);
    for (uint32_t i = 1; i <= SPARE_EVENTS; i++)
        sling_add_events(b, &(sling_event_def){.id = UNKNOWN_EVENT + i}, 1,
                         sizeof(sling_event_def));
    sling_machine_free(p->machine);
    sling_chart_free(p->chart);
    p->chart = sling_build(b);
    p->machine = sling_machine_new(p->chart, &p->user);
    expect_no_fault(&p->user, p->machine ? NULL : "no machine");
    sling_builder_free(b);
}

static int lacks_plans(const sling_chart *chart)
{
    if (!chart->plans.by_event)
        return 0;
    const size_t last_leaf = chart->leaves[chart->leaf_count - 1];
    const sli_candidate *first = chart->plans.by_event[last_leaf * chart->event_count + 1];
    return first && first->depth > SLING_MAX_DEPTH;
}

static void compare_plans(uint64_t seed, random_chart *rows, int has_spare_events, uint32_t stride)
{
    for (uint32_t i = 0; i < rows->row_count; i++)
        if (rows->rows[i].guard)
            rows->rows[i].guard = guard_as_granted;
    player_init(&players[UNPLANNED], seed, rows, ignore_record);
    player_init(&players[PLANNED], seed, rows, NULL);
    if (has_spare_events)
        add_spare_events(&players[PLANNED], rows);
    const sling_chart *chart = players[PLANNED].chart;
    missing_plans += lacks_plans(chart) ? 1U : 0U;
    missing_tables += chart->plans.by_event ? 0U : 1U;
    for (uint32_t i = 0; i < chart->leaf_count; i += stride)
        try_leaf(rows, chart->nodes[chart->leaves[i]].id);
    player_free(&players[UNPLANNED]);
    player_free(&players[PLANNED]);
    free(rows);
}

static void compare_every_leaf(uint64_t seed)
{
    const uint32_t features =
        random_features(seed, seed % 4 ? WITH_ALL : WITH_PLAIN) | options_at_times(seed);
    compare_plans(seed, random_chart_new(seed, features, 0), 0, 1);
}

static void compare_a_chart_with_few_rows(uint64_t seed)
{
    random_chart *rows = random_chart_new(seed, random_features(seed, WITH_ALL & ~WITH_REGIONS), 0);
    rows->row_count = sli_min(rows->row_count, (uint32_t)(seed % 3));
    compare_plans(seed, rows, 0, 1);
}

static void compare_some_leaves_of_a_large_chart(uint64_t seed)
{
    const uint32_t features = (WITH_ALL & ~WITH_REGIONS) | WITH_MANY_ROOT_ROWS;
    compare_plans(seed, random_chart_new(seed, features, RANDOM_MAX_STATES), seed % 2 == 0, 40);
}

TEST(every_plan_does_what_a_list_made_on_demand_does)
{
    tries = missing_plans = missing_tables = 0;
    if (for_seeds(150, compare_every_leaf)) {
        ck_assert_uint_gt(tries, 50000);
        ck_assert_uint_eq(missing_plans + missing_tables, 0);
    }
}

TEST(a_planned_change_does_what_one_made_on_demand_does)
{
    planned_changes = 0;
    if (for_seeds(150, compare_a_chart_with_few_rows))
        ck_assert_uint_gt(planned_changes, 5000);
}

TEST(a_chart_that_is_too_large_to_plan_in_full_behaves_the_same)
{
    missing_plans = missing_tables = 0;
    if (for_seeds(4, compare_some_leaves_of_a_large_chart)) {
        ck_assert_uint_gt(missing_plans, 0);
        ck_assert_uint_gt(missing_tables, 0);
    }
}
