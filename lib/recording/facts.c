#include "facts.h"

#include "../engine/script.h"
#include "../machine/handle.h"
#include "format.h"

uint64_t sli_coded_value(sli_fact fact, uint64_t ticks)
{
    if (fact.kind == SLI_VARIABLE_FACT)
        return sli_reverse_bytes(fact.value);
    return fact.kind == SLI_SCALE_FACT ? fact.value : ticks - fact.value;
}

static uint32_t place_of_variable(const sling_chart *chart, sling_variable_id id)
{
    const sli_variable *variable = sli_find_variable(chart, id);
    if (!variable || (variable->def.flags & SLING_CONSTANT))
        return SLI_NONE;
    return chart->layout.clock_count + (uint32_t)(variable - chart->symbols.variables) - 1;
}

uint32_t sli_place_of(const sling_chart *chart, uint32_t kind, uint32_t id)
{
    if (kind == SLI_VARIABLE_FACT)
        return place_of_variable(chart, id);
    if (kind == SLI_SCALE_FACT)
        return sli_fact_count(chart) - 1;
    const uint32_t state = sli_state_index(chart, id);
    if (state == SLI_ROOT || sli_is_history(&chart->nodes[state]))
        return SLI_NONE;
    if (kind == SLI_ACTIVE_FACT)
        return chart->nodes[state].clock;
    for (uint32_t i = 0; kind == SLI_LEFT_FACT && i < chart->symbols.since_count; i++)
        if (chart->symbols.since_states[i] == state)
            return chart->layout.clock_count + chart->symbols.variable_count + i;
    return SLI_NONE;
}

sli_fact sli_active_fact(const sli_view *view, uint32_t state)
{
    const sli_node *node = &view->chart->nodes[state];
    return (sli_fact){SLI_ACTIVE_FACT, node->id, view->words[node->clock]};
}

sli_fact sli_variable_fact(const sling_machine *m, uint32_t index)
{
    const sli_variable *variable = &sli_chart_of(m)->symbols.variables[index];
    if (variable->def.flags & SLING_CONSTANT)
        return (sli_fact){SLI_NO_FACT, 0, 0};
    return (sli_fact){SLI_VARIABLE_FACT, variable->def.id, sli_value_of(m, variable)};
}

sli_fact sli_left_fact(const sli_view *view, uint32_t index)
{
    const sli_node *node = &view->chart->nodes[view->chart->symbols.since_states[index]];
    if (!view->cells[node->code->left_cell])
        return (sli_fact){SLI_NO_FACT, 0, 0};
    return (sli_fact){SLI_LEFT_FACT, node->id, view->words[node->code->left_word]};
}

static void apply_variable_fact(const sli_view *view, char *user, const sli_fact *fact)
{
    const sli_variable *variable = sli_find_variable(view->chart, fact->id);
    sli_value value = fact->value;
    if (sli_is_owned(variable)) {
        view->words[variable->word] = value;
        sli_mark_initialized(view, variable);
    } else if (sli_fit_to_type(view->chart, variable->def.type, &value)) {
        sli_store_field(view->chart, user, &variable->def, value);
    }
}

static void apply_state_fact(const sli_view *view, const sli_fact *fact)
{
    const uint32_t state = sli_state_index(view->chart, fact->id);
    const sli_node *node = &view->chart->nodes[state];
    if (fact->kind == SLI_LEFT_FACT) {
        view->cells[node->code->left_cell] = 1;
        view->words[node->code->left_word] = fact->value;
        return;
    }
    view->words[node->clock] = fact->value;
    if (state > sli_active_leaf(view, node->slot))
        view->cells[SLI_FIRST_SLOT_CELL + node->slot] = (uint16_t)state;
}

void sli_apply_facts(sling_machine *m, const sli_fact *facts, uint64_t ticks, uint64_t passed)
{
    const sli_view view = sli_view_of(m);
    sli_time_scale time_scale = sli_normal_time_scale();
    for (const sli_fact *fact = facts; fact < facts + sli_fact_count(view.chart); fact++) {
        if (fact->kind == SLI_VARIABLE_FACT)
            apply_variable_fact(&view, sling_user(m), fact);
        else if (fact->kind == SLI_SCALE_FACT)
            time_scale.scale = (uint32_t)sli_earlier(fact->value, SLI_TOP_SPEED);
        else if (fact->kind != SLI_NO_FACT)
            apply_state_fact(&view, fact);
    }
    sli_set_time_scale(m, time_scale);
    sli_header_of(m)->own.now = ticks + sli_pass_ticks(&time_scale, passed);
}
