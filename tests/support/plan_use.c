#include "support/plan_use.h"

#include "../../lib/chart/chart.h"
#include "support/test.h"

#include <stdio.h>

static int lacks_plan_in(const sli_candidate *candidate, uint32_t number)
{
    for (; candidate; candidate = candidate->next) {
        ck_assert_uint_le(candidate->depth, SLING_MAX_DEPTH); /* the list itself is kept */
        if (candidate->row && candidate->row->number == number && !candidate->operations)
            return 1;
    }
    return 0;
}

static int lacks_plan(const sling_chart *chart, uint32_t number)
{
    int lacks = 0;
    for (const uint16_t *leaf = chart->leaves; leaf < chart->leaves + chart->leaf_count; leaf++) {
        lacks |= lacks_plan_in(chart->plans.eventless[*leaf], number);
        for (uint32_t event = 0; event < chart->event_count; event++)
            lacks |=
                lacks_plan_in(chart->plans.by_event[*leaf * chart->event_count + event], number);
    }
    return lacks;
}

void expect_rows_without_plans(sling_chart *chart, const char *expected)
{
    char text[4096] = "";
    size_t length = 0;
    ck_assert_ptr_nonnull(chart);
    for (uint32_t i = 0; i < chart->row_count && length < sizeof text; i++) {
        const sling_transition_def *row = &sli_transition_defs(&chart->description)[i];
        if (lacks_plan(chart, i))
            length +=
                (size_t)snprintf(text + length, sizeof text - length, "%s%s>%s", length ? " " : "",
                                 row->from ? sling_state_name(chart, row->from) : "",
                                 row->to ? sling_state_name(chart, row->to) : "");
    }
    ck_assert_str_eq(text, expected);
    sling_chart_free(chart);
}
