/* Reading a chart's transitions, variables, functions, payloads and tags. */
#include "chart.h"

const sli_variable *sli_find_variable(const sling_chart *chart, sling_variable_id id)
{
    const int has_any = chart && chart->symbols.variable_count > 0;
    const uint32_t index = has_any ? sli_ids_find(&chart->symbols.variable_ids, id) : 0;
    return index ? &chart->symbols.variables[index] : NULL;
}

sling_variable_id sling_find_variable(const sling_chart *chart, const char *name)
{
    const uint32_t index = chart && name ? sli_names_find(&chart->symbols.variable_names, name) : 0;
    return index ? chart->symbols.variables[index].def.id : 0;
}

size_t sling_chart_variables(const sling_chart *chart, sling_variable_id *variables,
                             size_t capacity)
{
    size_t count = 0;
    for (uint32_t i = 1; chart && i <= chart->symbols.variable_count; i++)
        count = sli_list_add(variables, capacity, count, chart->symbols.variables[i].def.id);
    return count;
}

sling_status sling_chart_variable(const sling_chart *chart, sling_variable_id variable,
                                  sling_variable_def *row, size_t row_size)
{
    if (!chart || !row || row_size != sizeof *row)
        return SLING_ERROR_ARGUMENT;
    const sli_variable *found = sli_find_variable(chart, variable);
    if (!found)
        return SLING_ERROR_UNKNOWN_VARIABLE;
    *row = found->def;
    return SLING_OK;
}

static sling_status copy_row(const sling_chart *chart, sli_table_kind kind, size_t number,
                             void *row, size_t row_size)
{
    if (!chart || number >= chart->description.tables[kind].count || !row ||
        row_size != sli_row_size(kind))
        return SLING_ERROR_ARGUMENT;
    const char *rows = chart->description.tables[kind].rows;
    memcpy(row, rows + number * row_size, row_size);
    return SLING_OK;
}

sling_status sling_chart_transition(const sling_chart *chart, size_t number,
                                    sling_transition_def *row, size_t row_size)
{
    return copy_row(chart, SLI_TRANSITIONS, number, row, row_size);
}

sling_status sling_chart_function(const sling_chart *chart, size_t number, sling_function_def *row,
                                  size_t row_size)
{
    return copy_row(chart, SLI_FUNCTIONS, number, row, row_size);
}

sling_status sling_chart_payload(const sling_chart *chart, size_t number, sling_payload_def *row,
                                 size_t row_size)
{
    return copy_row(chart, SLI_PAYLOADS, number, row, row_size);
}

/* The place of the first payload key that is not before this event and name. */
static uint32_t first_key_from(const sling_chart *chart, uint64_t event, uint32_t name)
{
    const uint64_t key = (event << SLI_PAYLOAD_KEY_BITS | name) << SLI_PAYLOAD_KEY_BITS;
    return sli_lower_bound(chart->symbols.payload_keys,
                           chart->description.tables[SLI_PAYLOADS].count, key);
}

static const sling_payload_def *payload_at(const sling_chart *chart, uint32_t place)
{
    const uint64_t row = chart->symbols.payload_keys[place] & ((1U << SLI_PAYLOAD_KEY_BITS) - 1);
    return &sli_payload_defs(&chart->description)[row];
}

const sling_payload_def *sli_find_payload(const sling_chart *chart, sling_event_id event,
                                          uint32_t name)
{
    for (uint32_t index = sli_event_index(chart, event);; index = chart->events[index].family) {
        const uint32_t place = first_key_from(chart, index, name);
        if (place < first_key_from(chart, index, name + 1))
            return payload_at(chart, place);
        if (index == SLI_ANY_EVENT)
            return NULL;
    }
}

size_t sling_payload_size(const sling_chart *chart, sling_event_id event)
{
    size_t size = 0;
    if (!chart)
        return 0;
    for (uint32_t index = sli_event_index(chart, event);; index = chart->events[index].family) {
        const uint32_t end = first_key_from(chart, index + 1, 0);
        for (uint32_t place = first_key_from(chart, index, 0); place < end; place++) {
            const sling_payload_def *field = payload_at(chart, place);
            if (size < field->offset + sli_type_size(field->type))
                size = field->offset + sli_type_size(field->type);
        }
        if (index == SLI_ANY_EVENT)
            return size;
    }
}

const char *sli_tag_of(const sli_node *node, const char *name)
{
    for (const sling_tag *tag = node->def->tags; tag && tag->name; tag++)
        if (strcmp(tag->name, name) == 0)
            return tag->value;
    return NULL;
}

const char *sling_state_tag(const sling_chart *chart, sling_state_id state, const char *name)
{
    return chart && name ? sli_tag_of(&chart->nodes[sli_state_index(chart, state)], name) : NULL;
}
