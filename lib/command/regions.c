#include "regions.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

static uint32_t kind_of(const sling_chart *chart, sling_state_id state)
{
    sling_state_def def = {0};
    sling_chart_state(chart, state, &def, sizeof def);
    return def.kind;
}

/* For each state id, how many regions it has. The loader numbers states from 1. */
static uint32_t *count_regions(const sling_chart *chart)
{
    const size_t count = sling_chart_states(chart, NULL, 0);
    uint32_t *regions =
        memset(resize(NULL, count + 1, sizeof *regions), 0, (count + 1) * sizeof *regions);
    for (sling_state_id state = 1; state <= count; state++) {
        const sling_state_id parent = sling_state_parent(chart, state);
        const uint32_t kind = kind_of(chart, state);
        regions[parent] += kind_of(chart, parent) == SLING_PARALLEL && kind != SLING_HISTORY &&
                           kind != SLING_DEEP_HISTORY;
    }
    return regions;
}

static int contains(const sling_chart *chart, sling_state_id outer, sling_state_id inner)
{
    while (inner && inner != outer)
        inner = sling_state_parent(chart, inner);
    return inner == outer;
}

static int contains_targets(const sling_chart *chart, sling_state_id outer,
                            const sling_transition_def *row)
{
    for (const sling_state_id *also = row->also_to; also && *also; also++)
        if (!contains(chart, outer, *also))
            return 0;
    return contains(chart, outer, row->to);
}

/* A row that exits a region exits the whole parallel state. Returns that region, if the row's
 * source and targets are all in it; or 0. */
static sling_state_id region_exited(const sling_chart *chart, const uint32_t *regions,
                                    const sling_transition_def *row)
{
    const sling_state_id outer = contains(chart, row->to, row->from) ? row->to : row->from;
    if (!row->to || regions[sling_state_parent(chart, outer)] < 2 ||
        !contains_targets(chart, outer, row))
        return 0;
    const int exits = outer == row->to || (row->flags & SLING_EXTERNAL) ||
                      ((row->flags & SLING_LOCAL) && kind_of(chart, outer) == SLING_PARALLEL);
    return exits ? outer : 0;
}

static const char *advice_for(const sling_chart *chart, const sling_transition_def *row,
                              sling_state_id region)
{
    if (row->to != region)
        return kind_of(chart, region) == SLING_PARALLEL ? "add sling:scope=\"least\""
                                                        : "set type=\"internal\"";
    if (row->from != region)
        return "target a state inside the region";
    return "remove the target, or set type=\"internal\" and target a state inside the region";
}

void check_regions(const chart_file *file, region_warning_fn warn, void *context)
{
    const sling_chart *chart = file->chart;
    uint32_t *regions = count_regions(chart);
    place last = {0};
    for (uint32_t number = 0; number < sling_chart_transition_count(chart); number++) {
        const place at = place_of_row(file, number);
        if (at.line == last.line && at.column == last.column && at.part == last.part)
            continue; /* another event of the same <transition> */
        last = at;
        sling_transition_def row = {0};
        sling_chart_transition(chart, number, &row, sizeof row);
        const sling_state_id region = region_exited(chart, regions, &row);
        if (region)
            warn(number,
                 new_text("transition %s -> %s exits the region %s, so the other regions of %s "
                          "start again too; to leave them alone, %s",
                          sling_state_name(chart, row.from), sling_state_name(chart, row.to),
                          sling_state_name(chart, region),
                          sling_state_name(chart, sling_state_parent(chart, region)),
                          advice_for(chart, &row, region)),
                 context);
    }
    free(regions);
}
