#include "older.h"

static uint32_t hash_values(const uint32_t values[7])
{
    uint32_t hash = 0;
    for (size_t i = 0; i < 7; i++) {
        hash = (hash + values[i] + 1) * 0x9E3779B1U;
        hash ^= hash >> 15;
    }
    return hash;
}

static uint32_t hash_source(const char *source)
{
    return source ? sli_name_hash(source) : 0;
}

static uint32_t hash_key(sli_key key)
{
    return key.name ? sli_name_hash(key.name) : key.id;
}

static uint32_t hash_state(const sling_chart *chart, uint32_t state)
{
    return hash_key(sli_state_key(&chart->nodes[state]));
}

int sli_has_older_fingerprint(const sling_chart *chart, uint32_t fingerprint)
{
    /* The save's chart may have had either of two flags that every chart now implies. */
    enum { FLAGS_AT = 20, KEPT_FLAGS = SLING_POLL_ONCE | SLING_TIME_SCALES, IMPLIED_FLAGS = 2 | 8 };
    const sling_options *options = &chart->description.options;
    uint32_t sum = options->ticks_per_second + ((options->flags & KEPT_FLAGS) << FLAGS_AT);
    for (uint32_t state = 1; state < chart->node_count; state++) {
        const sling_state_def *def = chart->nodes[state].def;
        sum += hash_values((const uint32_t[]){
            hash_state(chart, state), hash_state(chart, chart->nodes[state].parent), def->kind,
            def->hold + hash_source(def->hold_expr), def->flags,
            hash_key(sli_event_key(chart, def->done)), def->on_event != NULL});
    }
    for (const sli_row *row = chart->rows; row < chart->rows + chart->row_count; row++) {
        const sling_transition_def *def = row->def;
        const int is_named_condition = def->when && def->guard_name && !def->guard;
        sum += hash_values((const uint32_t[]){
            hash_state(chart, row->source), hash_key(sli_event_key(chart, def->on)),
            hash_state(chart, sli_state_index(chart, def->to)),
            def->after + hash_source(def->after_expr), def->until + hash_source(def->until_expr),
            def->flags, is_named_condition ? 1 : (def->guard != NULL) + hash_source(def->when)});
    }
    return ((fingerprint - sum) & ~((uint32_t)IMPLIED_FLAGS << FLAGS_AT)) == 0;
}

static int is_of_kind(const sli_row *row, const sli_save_record *record)
{
    if (record->kind == SLI_RECORD_WAITING_ROW)
        return row->trigger != SLI_EVENTLESS;
    if (sli_is_fired(record->kind))
        return row->fired_cell != 0;
    return (record->number % SLI_DURATION_KINDS == SLI_AFTER ? row->after_cell : row->until_cell) !=
           0;
}

/* A record gave a row's place among those with the same ends and, for a timer, the same time. A
 * timer that has another time now is still known if it is the only one. */
const sli_row *sli_map_older_row(const sli_mapping *mapping, uint32_t source, sling_event_id on,
                                 sling_state_id to, const sli_save_record *record)
{
    const sling_chart *chart = mapping->chart;
    const int is_timer = sli_is_fired(record->kind);
    const int is_duration = !is_timer && record->kind != SLI_RECORD_WAITING_ROW;
    const uint64_t after = sli_map_ticks(mapping, record->ticks, UINT32_MAX);
    uint32_t place = is_duration ? record->number / SLI_DURATION_KINDS : record->number;
    uint32_t count = 0;
    const sli_row *last = NULL;
    for (uint32_t i = chart->nodes[source].first_row; i < chart->nodes[source].row_end; i++) {
        const sli_row *row = &chart->rows[i];
        if (row->def->on != on || row->def->to != to || !is_of_kind(row, record))
            continue;
        if ((!is_timer || row->def->after == after) && place-- == 0)
            return row;
        last = row;
        count++;
    }
    return is_timer && count == 1 && record->number == 0 ? last : NULL;
}
