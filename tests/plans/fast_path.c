/* What a plan cannot say costs only the entries that meet it. */
#include "../../lib/chart/chart.h"
#include "bench/character_chart.h"
#include "support/fixture.h"
#include "support/plan_use.h"

TEST(the_benchmarks_character_takes_the_fast_path_but_to_leave_or_enter_its_regions)
{
    sling_builder *builder = sling_builder_new(NULL);
    add_character_rows(builder, 0);
    expect_general_engine_for(sling_build(builder), "Dead>Alive Alive>Dead");
    sling_builder_free(builder);
}

TEST(the_benchmarks_conditions_are_tested_by_screens)
{
    sling_builder *builder = sling_builder_new(NULL);
    add_character_rows(builder, CHARACTER_CONDITIONS);
    sling_chart *chart = sling_build(builder);
    ck_assert(chart->plans.is_all_screened);
    sling_chart_free(chart);
    sling_builder_free(builder);
}

enum { WALKING = 1, RESTING, BUSY, FIRST, SECOND, RESUME };
enum { WORK = 1, NEXT, LEAVE };

static const sling_transition_def common_rows[] = {
    {.from = WALKING, .after = 5, .to = RESTING},
    {.from = RESTING, .guard = quiet_guard, .to = WALKING},
    {.from = WALKING, .on = NEXT, .until = 3, .to = RESTING},
    {.from = RESTING, .on = WORK, .to = BUSY},
    {.from = FIRST, .on = NEXT},
    {.from = BUSY, .on = LEAVE, .to = WALKING},
};

/* `busy` says what is special about the state of that name. The caller may add more. */
static sling_builder *worker(sling_state_def busy)
{
    const sling_options options = {.size = sizeof options, .store_length = 4};
    busy.id = BUSY;
    busy.name = "Busy";
    const sling_state_def states[] = {{.id = WALKING, .name = "Walking", .update = {record_update}},
                                      {.id = RESTING, .name = "Resting"},
                                      busy,
                                      {.id = FIRST, .name = "First", .parent = BUSY},
                                      {.id = SECOND, .name = "Second", .parent = BUSY}};
    sling_builder *builder = sling_builder_new(&options);
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_transitions(builder, SLING_ROWS(common_rows));
    return builder;
}

static void expect_of(sling_builder *builder, const char *expected)
{
    expect_general_engine_for(sling_build(builder), expected);
    sling_builder_free(builder);
}

TEST(kept_events_leave_every_row_its_plan)
{
    const sling_transition_def rows[] = {{.from = BUSY, .on = WORK, .flags = SLING_DEFER}};
    sling_builder *builder = worker((sling_state_def){0});
    sling_add_transitions(builder, SLING_ROWS(rows));
    expect_of(builder, "");
}

TEST(a_handler_leaves_every_row_its_plan)
{
    expect_of(worker((sling_state_def){.on_event = decline_event}), "");
}

static void set_flags(sling_builder *builder, uint32_t flags)
{
    sling_builder_set_options(builder,
                              &(sling_options){.size = sizeof(sling_options), .flags = flags});
}

LOOP_TEST(first_rows_and_the_flags_of_a_chart_leave_every_row_its_plan, 5)
{
    const sling_transition_def rows[] = {
        {.from = BUSY, .on = WORK, .to = SECOND, .flags = SLING_FIRST},
        {.from = BUSY, .guard = quiet_guard, .to = RESTING, .flags = SLING_FIRST}};
    sling_builder *builder = worker((sling_state_def){0});
    sling_add_transitions(builder, SLING_ROWS(rows));
    const uint32_t flags[] = {0, SLING_POLL_ONCE, SLING_NO_STORE, SLING_TIME_SCALES,
                              SLING_PREVIOUS_BY_REGION};
    set_flags(builder, flags[_i]);
    expect_of(builder, "");
}

TEST(keeping_each_regions_previous_leaf_costs_no_plan)
{
    sling_builder *builder = sling_builder_new(NULL);
    add_character_rows(builder, 0);
    set_flags(builder, SLING_PREVIOUS_BY_REGION);
    expect_of(builder, "Dead>Alive Alive>Dead");
}

TEST(a_hold_costs_only_the_rows_that_leave_its_state_and_those_taken_while_one_waits)
{
    expect_of(worker((sling_state_def){.hold = 8}), "(First>) Busy>Walking");
}

TEST(history_costs_only_the_rows_that_record_or_recall_it)
{
    const sling_state_def states[] = {
        {.id = RESUME, .name = "Resume", .parent = BUSY, .kind = SLING_HISTORY}};
    const sling_transition_def rows[] = {{.from = WALKING, .on = WORK, .to = RESUME}};
    sling_builder *builder = worker((sling_state_def){0});
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_transitions(builder, SLING_ROWS(rows));
    expect_of(builder, "Busy>Walking Walking>Resume");
}

TEST(regions_cost_only_the_rows_that_enter_or_leave_them)
{
    expect_of(worker((sling_state_def){.kind = SLING_PARALLEL}), "Resting>Busy Busy>Walking");
}
