/* Hashes of a chart. They come from its rows and never from an address, an offset or a size in
 * bytes, so they are equal on every platform. */
#include "hash.h"

#include "../base/bytes.h"

static void put_hashed_text(sli_encoder *out, const char *text)
{
    const size_t size = text ? strlen(text) + 1 : 0;
    sli_put_number(out, size);
    sli_put_bytes(out, text, size);
}

/* Many rows may share one long text, which must not be read again for each. */
static void put_unless_repeated(sli_encoder *out, const char *text, const char *before)
{
    const int is_repeated = text == before || (text && before && strcmp(text, before) == 0);
    sli_put_number(out, (uint64_t)is_repeated);
    put_hashed_text(out, is_repeated ? NULL : text);
}

static void put_hashed_event(sli_encoder *out, const sling_chart *chart, sling_event_id event)
{
    const char *name = sling_event_name(chart, event);
    put_hashed_text(out, name);
    sli_put_number(out, name ? 0 : event);
}

/* Likewise for a list of states. */
static void put_targets(sli_encoder *out, const sling_chart *chart, sling_state_id first,
                        const sling_state_id *more, const sling_state_id *before)
{
    size_t same = 0;
    while (more && before && more != before && more[same] && more[same] == before[same])
        same++;
    const int is_repeated = more == before || (more && before && more[same] == before[same]);
    sli_put_number(out, sli_state_index(chart, first));
    sli_put_number(out, (uint64_t)is_repeated);
    for (; !is_repeated && more && *more; more++)
        sli_put_number(out, sli_state_index(chart, *more));
    sli_put_number(out, 0);
}

static void put_state_rules(sli_encoder *out, const sling_chart *chart, const sli_node *node)
{
    const sling_state_def *def = node->def;
    put_hashed_text(out, def->name);
    sli_put_number(out, def->name ? 0 : node->id);
    sli_put_number(out, node->parent);
    sli_put_number(out, node->kind);
    sli_put_number(out, def->flags);
    sli_put_number(out, def->hold);
    sli_put_number(out, def->on_event != NULL);
    put_hashed_text(out, def->hold_expr);
    put_hashed_text(out, def->name_prefix);
    put_hashed_event(out, chart, def->done);
    for (uint32_t i = 0; i < node->initial.count; i++)
        sli_put_number(out, node->initial.states[i] + 1U);
    sli_put_number(out, 0);
}

static void put_row_rules(sli_encoder *out, const sling_chart *chart,
                          const sling_transition_def *def, const sling_transition_def *before)
{
    sli_put_number(out, sli_state_index(chart, def->from));
    put_hashed_event(out, chart, def->on);
    put_targets(out, chart, def->to, def->also_to, before->also_to);
    sli_put_number(out, def->flags);
    sli_put_number(out, def->after);
    sli_put_number(out, def->until);
    sli_put_number(out, def->guard != NULL);
    put_unless_repeated(out, def->when, before->when);
    put_unless_repeated(out, def->after_expr, before->after_expr);
    put_unless_repeated(out, def->until_expr, before->until_expr);
    put_unless_repeated(out, def->name_prefix, before->name_prefix);
}

static void put_variable_rules(sli_encoder *out, const sling_chart *chart,
                               const sli_variable *variable)
{
    put_hashed_text(out, variable->def.name);
    sli_put_number(out, variable->def.type);
    sli_put_number(out, variable->def.flags);
    sli_put_number(out, sli_state_index(chart, variable->def.state));
    sli_put_number(out, variable->value);
    put_hashed_text(out, variable->initial ? variable->def.initial : NULL);
    sli_put_number(out, variable->initial ? sli_from_double(variable->def.value) : 0);
}

/* A sum, as the events are in the order of their ids. */
static uint64_t hash_of_families(const sling_chart *chart)
{
    uint64_t sum = 0;
    for (const sli_event *event = chart->events; event < chart->events + chart->event_count;
         event++) {
        const sli_event *family = &chart->events[event->family];
        if (event->family)
            sum += sli_mix(sli_mix(0, event->name ? sli_name_hash(event->name) : event->id),
                           family->name ? sli_name_hash(family->name) : family->id);
    }
    return sum;
}

static const sling_transition_def *row_before(const sling_chart *chart, uint32_t number)
{
    static const sling_transition_def none = {0};
    return number > 0 ? &sli_transition_defs(&chart->description)[number - 1] : &none;
}

static void put_rules_with(sli_encoder *out, const sling_chart *chart, uint32_t flags)
{
    sli_put_number(out, chart->description.options.ticks_per_second);
    sli_put_number(out, chart->description.options.flags & flags);
    sli_put_number(out, chart->node_count);
    sli_put_number(out, chart->row_count);
    sli_put_number(out, hash_of_families(chart));
    for (uint32_t i = 0; i < chart->node_count; i++)
        put_state_rules(out, chart, &chart->nodes[i]);
    for (uint32_t i = 0; i < chart->row_count; i++)
        put_row_rules(out, chart, &sli_transition_defs(&chart->description)[i],
                      row_before(chart, i));
    for (uint32_t i = 1; i <= chart->symbols.variable_count; i++)
        put_variable_rules(out, chart, &chart->symbols.variables[i]);
}

static void put_rules(sli_encoder *out, const void *subject)
{
    put_rules_with(out, subject, SLING_POLL_ONCE | SLING_TIME_SCALES);
}

uint64_t sli_hash_rules(const sling_chart *chart)
{
    return sli_hash_output(put_rules, chart);
}

/* A callback is known only by its name. */
static void put_callback(sli_encoder *out, int is_set, const char *name)
{
    put_hashed_text(out, !is_set ? NULL : name ? name : "");
}

static void put_state_effects(sli_encoder *out, const sli_node *node)
{
    const sling_state_def *def = node->def;
    sli_put_number(out, node->id);
    sli_put_number(out, node->phases);
    put_callback(out, def->enter != NULL, def->enter_name);
    put_callback(out, def->exit != NULL, def->exit_name);
    put_callback(out, def->initial_action != NULL, NULL);
    put_hashed_text(out, def->enter_script);
    put_hashed_text(out, def->exit_script);
    put_hashed_text(out, def->initial_script);
    for (const sling_tag *tag = def->tags; tag && tag->name; tag++) {
        put_hashed_text(out, tag->name);
        put_hashed_text(out, tag->value);
    }
    put_hashed_text(out, NULL);
}

static void put_effects(sli_encoder *out, const sling_chart *chart)
{
    const sli_description *description = &chart->description;
    for (uint32_t i = 0; i < chart->node_count; i++)
        put_state_effects(out, &chart->nodes[i]);
    for (uint32_t i = 0; i < chart->row_count; i++) {
        const sling_transition_def *def = &sli_transition_defs(description)[i];
        put_callback(out, def->guard != NULL, def->guard_name);
        put_callback(out, def->action != NULL, def->action_name);
        sli_put_number(out, sli_from_double((double)def->blend));
        put_unless_repeated(out, def->script, row_before(chart, i)->script);
    }
    for (uint32_t i = 1; i < chart->event_count; i++) {
        sli_put_number(out, chart->events[i].id);
        put_hashed_text(out, chart->events[i].name);
    }
    for (uint32_t i = 0; i < description->tables[SLI_PAYLOADS].count; i++) {
        const sling_payload_def *field = &sli_payload_defs(description)[i];
        sli_put_number(out, field->event);
        sli_put_number(out, field->type);
        put_hashed_text(out, field->name);
    }
}

static void put_whole_chart(sli_encoder *out, const void *subject)
{
    const sling_chart *chart = subject;
    const sli_description *description = &chart->description;
    put_rules(out, chart);
    sli_put_number(out, description->options.flags);
    sli_put_number(out, description->options.queue_length);
    sli_put_number(out, chart->layout.store_length);
    sli_put_number(out, description->options.store_bytes);
    sli_put_number(out, description->options.chain_limit);
    sli_put_number(out, description->options.nesting_limit);
    put_effects(out, chart);
}

uint64_t sling_chart_hash(const sling_chart *chart)
{
    return chart ? sli_hash_output(put_whole_chart, chart) : 0;
}

/* A call of an optional function is in a program only if that function has a callback. */
static void put_code_inputs(sli_encoder *out, const void *subject)
{
    const sling_chart *chart = subject;
    put_rules_with(out, chart, SLING_POLL_ONCE);
    put_effects(out, chart);
    for (uint32_t i = 0; i < chart->description.tables[SLI_FUNCTIONS].count; i++) {
        const sling_function_def *row = &sli_function_defs(&chart->description)[i];
        sli_put_number(out, !row->function && !row->guard && !row->action);
    }
}

uint64_t sli_hash_for_code(const sling_chart *chart)
{
    return sli_hash_output(put_code_inputs, chart);
}
