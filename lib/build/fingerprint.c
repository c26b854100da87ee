/* A hash of a chart's shape and times, by which a save knows that its chart has been edited. Each
 * row is hashed alone and the hashes are added, so their order does not count. */
#include "compile.h"

static uint32_t hash_of(const uint32_t *values, size_t count)
{
    uint32_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = (hash + values[i] + 1) * 0x9E3779B1U;
        hash ^= hash >> 15;
    }
    return hash;
}

/* 0 without one, so that a chart with no expressions keeps the fingerprint of release 1.0. */
static uint32_t source_hash(const char *source)
{
    return source ? sli_name_hash(source) : 0;
}

static uint32_t guard_hash(const sling_transition_def *def)
{
    return (def->guard != NULL) + source_hash(def->when);
}

uint32_t sli_event_hash(const sling_chart *chart, sling_event_id id)
{
    const char *name = sling_event_name(chart, id);
    return name ? sli_name_hash(name) : id;
}

uint32_t sli_fingerprint(const sling_chart *chart)
{
    const sli_node *nodes = chart->nodes;
    const sling_options *options = &chart->description.options;
    uint32_t sum = options->ticks_per_second + (options->flags << 20);
    for (const sli_node *node = nodes + 1; node < nodes + chart->node_count; node++) {
        const uint32_t values[] = {node->key_hash,
                                   nodes[node->parent].key_hash,
                                   node->kind,
                                   node->def->hold + source_hash(node->def->hold_expr),
                                   node->def->flags,
                                   sli_event_hash(chart, node->def->done),
                                   node->def->on_event != NULL};
        sum += hash_of(values, sizeof values / sizeof *values);
    }
    for (const sli_row *row = chart->rows; row < chart->rows + chart->row_count; row++) {
        const sling_transition_def *def = row->def;
        const uint32_t values[] = {nodes[row->source].key_hash,
                                   sli_event_hash(chart, def->on),
                                   nodes[sli_state_index(chart, def->to)].key_hash,
                                   def->after + source_hash(def->after_expr),
                                   def->until + source_hash(def->until_expr),
                                   def->flags,
                                   guard_hash(def)};
        sum += hash_of(values, sizeof values / sizeof *values);
    }
    return sum;
}
