/* Nearly every row has its operations kept in the chart. */
#include "../../lib/chart/chart.h"
#include "bench/character_chart.h"
#include "support/fixture.h"
#include "support/plan_use.h"

TEST(every_row_of_the_benchmarks_character_has_a_plan)
{
    sling_builder *builder = sling_builder_new(NULL);
    add_character_rows(builder, 0);
    expect_rows_without_plans(sling_build(builder), "");
    sling_builder_free(builder);
}

TEST(the_benchmarks_conditions_are_tested_by_prefilters)
{
    sling_builder *builder = sling_builder_new(NULL);
    add_character_rows(builder, CHARACTER_CONDITIONS);
    sling_chart *chart = sling_build(builder);
    ck_assert(chart->plans.prefilters_cover_all);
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
    expect_rows_without_plans(sling_build(builder), expected);
    sling_builder_free(builder);
}

TEST(handlers_holds_and_regions_leave_every_row_its_plan)
{
    expect_of(worker((sling_state_def){.on_event = decline_event}), "");
    expect_of(worker((sling_state_def){.hold = 8}), "");
    expect_of(worker((sling_state_def){.kind = SLING_PARALLEL}), "");
}

TEST(history_and_first_rows_leave_every_row_its_plan)
{
    const sling_state_def states[] = {
        {.id = RESUME, .name = "Resume", .parent = BUSY, .kind = SLING_HISTORY}};
    const sling_transition_def rows[] = {
        {.from = WALKING, .on = WORK, .to = RESUME},
        {.from = BUSY, .on = WORK, .to = SECOND, .flags = SLING_FIRST},
        {.from = BUSY, .guard = quiet_guard, .to = RESTING, .flags = SLING_FIRST}};
    sling_builder *builder = worker((sling_state_def){0});
    sling_add_states(builder, SLING_ROWS(states));
    sling_add_transitions(builder, SLING_ROWS(rows));
    expect_of(builder, "");
}

TEST(a_row_has_no_plan_where_another_region_decides_what_it_exits)
{
    const sling_transition_def rows[] = {{.on = WORK, .to = SECOND}, {.on = NEXT, .to = WALKING}};
    sling_builder *builder = worker((sling_state_def){.kind = SLING_PARALLEL});
    sling_add_transitions(builder, SLING_ROWS(rows));
    expect_of(builder, ">Second");
}
