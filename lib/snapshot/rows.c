#include "rows.h"

#include "older.h"

static sli_range find_alike(const sli_row_keys *index, uint64_t key)
{
    return (sli_range){sli_lower_bound(index->keys, index->key_count, key),
                       sli_lower_bound(index->keys, index->key_count, key + SLI_ROW_KEY_SPAN)};
}

sli_row_mark sli_mark_row(const sling_chart *chart, const sli_row *row)
{
    const sli_row_keys *index = chart->row_index;
    const size_t number = (size_t)(row - chart->rows);
    sli_row_mark mark = {.traits = index->traits[number], .def = row->def};
    for (uint32_t likeness = 0; likeness < SLI_LIKENESSES; likeness++) {
        const uint64_t key =
            sli_likeness_key(row->source, row->def->on, row->def->to, &mark.traits, likeness);
        const sli_range alike = find_alike(index, key);
        const uint32_t place = sli_lower_bound(index->keys, index->key_count, key + number);
        mark.before[likeness] = place - alike.first;
        mark.after[likeness] = alike.end - place - 1;
    }
    return mark;
}

static const sli_row *row_of_key(const sling_chart *chart, uint32_t place)
{
    return &chart->rows[chart->row_index->keys[place] % SLI_ROW_KEY_SPAN];
}

/* If as many rows are alike as were, it is the one in the same place among them. */
static const sli_row *in_same_place(const sling_chart *chart, const sli_range *alike,
                                    const sli_row_mark *mark, sli_likeness likeness)
{
    const uint64_t count = (uint64_t)mark->before[likeness] + 1 + mark->after[likeness];
    return alike[likeness].end - alike[likeness].first == count
               ? row_of_key(chart, alike[likeness].first + mark->before[likeness])
               : NULL;
}

/* Among rows that differ only in their callbacks, which a move can compare but a save cannot. */
static const sli_row *with_same_callbacks(const sling_chart *chart, sli_range twins,
                                          const sling_transition_def *old)
{
    for (uint32_t i = twins.first; old && i < twins.end; i++) {
        const sling_transition_def *def = row_of_key(chart, i)->def;
        if (def->guard == old->guard && def->action == old->action && def->data == old->data)
            return row_of_key(chart, i);
    }
    return NULL;
}

static const sli_row *match_row(const sling_chart *chart, const sli_range *alike,
                                const sli_row_mark *mark, int waits)
{
    const sli_range twins = alike[SLI_SAME_CONTENT_AND_TIME];
    const sli_row *row = waits ? with_same_callbacks(chart, twins, mark->def) : NULL;
    if (row)
        return row;
    /* Rows whose times were retuned keep their order, even if one now has another's old time. */
    row = in_same_place(chart, alike, mark, SLI_SAME_CONTENT);
    if (row && chart->row_index->traits[row - chart->rows].times != mark->traits.times)
        return row;
    for (uint32_t likeness = 0; likeness < SLI_SAME_ENDS; likeness++)
        if ((row = in_same_place(chart, alike, mark, (sli_likeness)likeness)) != NULL)
            return row;
    if (!waits && mark->before[SLI_SAME_CONTENT_AND_TIME] < twins.end - twins.first)
        return row_of_key(chart, twins.first + mark->before[SLI_SAME_CONTENT_AND_TIME]);
    const int was_alone = !mark->before[SLI_SAME_ENDS] && !mark->after[SLI_SAME_ENDS];
    return was_alone ? in_same_place(chart, alike, mark, SLI_SAME_ENDS) : NULL;
}

const sli_row *sli_map_row(const sli_mapping *mapping, uint32_t source,
                           const sli_save_record *record)
{
    const sling_chart *chart = mapping->chart;
    const uint32_t target = sli_map_state(mapping, record->target);
    const sling_event_id on = sli_map_event(mapping, record->trigger);
    if (target == SLI_NONE || (record->trigger.name && !on))
        return NULL;
    const sling_state_id to = chart->nodes[target].id;
    if (!record->mark)
        return sli_map_older_row(mapping, source, on, to, record);

    sli_row_mark mark = *record->mark;
    sli_range alike[SLI_LIKENESSES];
    mark.traits.after = (uint32_t)sli_map_ticks(mapping, mark.traits.after, UINT32_MAX);
    for (uint32_t i = 0; i < SLI_LIKENESSES; i++)
        alike[i] = find_alike(chart->row_index, sli_likeness_key(source, on, to, &mark.traits, i));
    const sli_row *row = match_row(chart, alike, &mark, record->kind == SLI_RECORD_WAITING_ROW);
    return row && row->source == source ? row : NULL; /* two keys may be equal by chance */
}
