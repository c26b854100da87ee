/* Counting the states and rows that trace records show to be reached. */
#include "../chart/chart.h"

struct sling_coverage {
    const sling_chart *chart;
    sling_options options; /* for freeing it after the chart */
    uint64_t counts[];     /* by state's index, and then by row's number */
};

sling_coverage *sling_coverage_new(const sling_chart *chart)
{
    if (!chart)
        return NULL;
    const size_t count = (size_t)chart->node_count + chart->row_count;
    sling_coverage *coverage =
        sli_allocate(&chart->description.options, 1, sizeof *coverage + count * sizeof(uint64_t));
    if (coverage)
        *coverage = (sling_coverage){.chart = chart, .options = chart->description.options};
    return coverage;
}

void sling_coverage_free(sling_coverage *coverage)
{
    if (!coverage)
        return;
    const sling_options options = coverage->options;
    sli_release(&options, coverage);
}

static void count_if_history(sling_coverage *coverage, uint32_t state)
{
    coverage->counts[state] += (uint64_t)sli_is_history(&coverage->chart->nodes[state]);
}

static void count_transition(sling_coverage *coverage, const sling_trace *record)
{
    const sling_chart *chart = coverage->chart;
    count_if_history(coverage, sli_state_index(chart, record->target));
    if (record->row >= chart->row_count)
        return;
    coverage->counts[chart->node_count + record->row]++;
    const sling_state_id *also = sli_transition_defs(&chart->description)[record->row].also_to;
    for (; also && *also; also++)
        count_if_history(coverage, sli_state_index(chart, *also));
}

/* A state starts in its initial states unless the transition names one below it. */
static void count_initial(sling_coverage *coverage, uint32_t parent, uint32_t target)
{
    const sli_targets initial = coverage->chart->nodes[parent].initial;
    if (target == parent || !sli_contains(coverage->chart, parent, target))
        for (uint32_t i = 0; i < initial.count; i++)
            count_if_history(coverage, initial.states[i]);
}

static void count_entering(sling_coverage *coverage, const sling_trace *record)
{
    const sling_chart *chart = coverage->chart;
    const uint32_t state = sli_state_index(chart, record->state);
    const uint32_t target = sli_state_index(chart, record->target);
    coverage->counts[state]++;
    count_initial(coverage, state, target);
    if (chart->nodes[state].parent == SLI_ROOT) /* without a target, the machine is starting */
        count_initial(coverage, SLI_ROOT, target);
}

void sling_coverage_count(const sling_trace *record, void *coverage)
{
    sling_coverage *self = coverage;
    if (!record || !self || record->chart != self->chart)
        return;
    if (record->kind == SLING_TRACE_ENTER)
        count_entering(self, record);
    else if (record->kind == SLING_TRACE_TRANSITION || record->kind == SLING_TRACE_KEPT)
        count_transition(self, record);
}

uint64_t sling_coverage_of_state(const sling_coverage *coverage, sling_state_id state)
{
    const uint32_t index = coverage ? sli_state_index(coverage->chart, state) : SLI_ROOT;
    return index == SLI_ROOT ? 0 : coverage->counts[index];
}

uint64_t sling_coverage_of_row(const sling_coverage *coverage, size_t row)
{
    if (!coverage || row >= coverage->chart->row_count)
        return 0;
    return coverage->counts[coverage->chart->node_count + row];
}
