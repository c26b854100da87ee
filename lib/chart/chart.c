/* The public calls that read a compiled chart, and freeing it. */
#include "chart.h"

const sli_candidate sli_no_plan = {.depth = UINT8_MAX};

void sling_chart_free(sling_chart *chart)
{
    if (!chart)
        return;
    const sling_options options = chart->description.options;
    sli_description_end(&chart->description);
    sli_release(&options, chart);
}

const char *sling_state_name(const sling_chart *chart, sling_state_id state)
{
    return chart ? chart->nodes[sli_state_index(chart, state)].def->name : NULL;
}

const char *sling_event_name(const sling_chart *chart, sling_event_id event)
{
    return chart ? chart->events[sli_event_index(chart, event)].name : NULL;
}

sling_state_id sling_find_state(const sling_chart *chart, const char *name)
{
    return chart && name ? chart->nodes[sli_names_find(&chart->state_names, name)].id : 0;
}

sling_event_id sling_find_event(const sling_chart *chart, const char *name)
{
    return chart && name ? chart->events[sli_names_find(&chart->event_names, name)].id : 0;
}

sling_event_id sling_match_event(const sling_chart *chart, const char *name)
{
    const sling_event_id exact = sling_find_event(chart, name);
    if (exact || !chart || !name)
        return exact;
    return chart->events[sli_names_find_prefix(&chart->event_names, name)].id;
}

sling_state_id sling_state_parent(const sling_chart *chart, sling_state_id state)
{
    return chart ? chart->nodes[sli_state_index(chart, state)].def->parent : 0;
}

sling_event_id sling_event_family(const sling_chart *chart, sling_event_id event)
{
    return chart ? chart->events[chart->events[sli_event_index(chart, event)].family].id : 0;
}

size_t sling_chart_states(const sling_chart *chart, sling_state_id *states, size_t capacity)
{
    size_t count = 0;
    for (uint32_t state = 1; chart && state < chart->node_count; state++)
        count = sli_list_add(states, capacity, count, chart->nodes[state].id);
    return count;
}

size_t sling_chart_events(const sling_chart *chart, sling_event_id *events, size_t capacity)
{
    size_t count = 0;
    for (uint32_t event = 1; chart && event < chart->event_count; event++)
        count = sli_list_add(events, capacity, count, chart->events[event].id);
    return count;
}

size_t sling_chart_transition_count(const sling_chart *chart)
{
    return chart ? chart->row_count : 0;
}

sling_status sling_chart_state(const sling_chart *chart, sling_state_id state, sling_state_def *row,
                               size_t row_size)
{
    if (!chart || !row || row_size != sizeof *row)
        return SLING_ERROR_ARGUMENT;
    const sli_node *node = &chart->nodes[sli_state_index(chart, state)];
    if (node->id != state)
        return SLING_ERROR_UNKNOWN_STATE;
    *row = *node->def;
    return SLING_OK;
}

sling_status sling_chart_options(const sling_chart *chart, sling_options *options)
{
    if (!chart)
        return SLING_ERROR_ARGUMENT;
    sling_options in_force = chart->description.options;
    in_force.store_length = chart->layout.store_length;
    in_force.store_bytes = chart->layout.shared_store_bytes;
    return sli_export_options(options, &in_force);
}

size_t sling_chart_size(const sling_chart *chart)
{
    if (!chart)
        return 0;
    size_t size = sizeof *chart + chart->description.arena.total_size;
    for (size_t kind = 0; kind < SLI_TABLE_KINDS; kind++)
        size += chart->description.tables[kind].capacity * sli_row_size((sli_table_kind)kind);
    return size;
}

size_t sling_stack_size(const sling_chart *chart)
{
    return chart ? (size_t)chart->layout.scratch_words * 8 : 0;
}
