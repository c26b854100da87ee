/* Carries a kept payload to a chart whose fields may lie elsewhere. */
#include "restore.h"

#include "../expression/convert.h"

static sli_key field_key(const sling_payload_def *field)
{
    return (sli_key){field->name ? field->name : "", 0};
}

static const sling_payload_def *map_field(const sli_restorer *r, sling_event_id event,
                                          const sling_payload_def *old)
{
    return sli_map_field(r->mapping, event, field_key(old));
}

/* The first byte that a field has left or come to, or SLI_NONE if all are where they were. */
static uint32_t find_first_change(const sli_restorer *r, const sli_save_record *record,
                                  sling_event_id event)
{
    uint32_t first = SLI_NONE;
    sling_payload_def old;
    for (sli_fields fields = *record->fields; sli_next_field(&fields, &old);) {
        const sling_payload_def *field = map_field(r, event, &old);
        if (!field || field->type != old.type || field->offset != old.offset)
            first =
                sli_min(first, (uint32_t)sli_earlier(old.offset, (field ? field : &old)->offset));
    }
    return first;
}

/* Bytes in no field cannot be followed, so they stay only if nothing before them has changed. */
static void carry_other_bytes(sli_restorer *r, const sli_save_record *record, uint32_t unchanged,
                              uint8_t *payload)
{
    SLI_STACK_WORDS(words, sli_words_for(record->payload_size));
    uint8_t *others = memcpy(words, record->payload, record->payload_size);
    sling_payload_def old;
    for (sli_fields fields = *record->fields; sli_next_field(&fields, &old);)
        memset(others + old.offset, 0, sli_type_size(old.type));
    memcpy(payload, others, unchanged);
    uint32_t at = unchanged;
    while (at < record->payload_size && others[at] == 0)
        at++;
    if (at < record->payload_size)
        sli_restorer_drop(r, SLING_DROPPED_FIELD, (sli_key){NULL, 0});
}

static void carry_fields(sli_restorer *r, const sli_save_record *record, sling_event_id event,
                         uint8_t *payload)
{
    const sling_chart *chart = r->view.chart;
    sling_payload_def old;
    for (sli_fields fields = *record->fields; sli_next_field(&fields, &old);) {
        const sling_payload_def *field = map_field(r, event, &old);
        sli_value value = sli_load_payload(&old, record->payload, record->payload_size);
        if (value == SLI_UNDEFINED)
            continue;
        if (field && sli_fit_to_type(chart, field->type, &value))
            sli_store(payload + field->offset, field->type, value);
        else
            sli_restorer_drop(r, SLING_DROPPED_FIELD, field_key(&old));
    }
}

uint32_t sli_map_payload(sli_restorer *r, const sli_save_record *record, sling_event_id event,
                         uint8_t *payload)
{
    const sling_chart *chart = r->view.chart;
    const uint32_t capacity = chart->description.options.payload_size;
    const uint32_t change = record->fields ? find_first_change(r, record, event) : SLI_NONE;
    if (change == SLI_NONE) {
        /* Formats 1 and 2 do not say where the fields were, and an edit may have moved them. */
        sli_fields fields = sli_chart_fields(chart, event, record->payload_size);
        sling_payload_def field;
        const int is_in_doubt =
            !record->fields && r->mapping->is_edited && sli_next_field(&fields, &field);
        if (is_in_doubt || record->payload_size > capacity)
            return SLI_NONE;
        if (record->payload)
            memcpy(payload, record->payload, record->payload_size);
        return record->payload_size;
    }
    const uint32_t unchanged = sli_min(change, capacity);
    memset(payload, 0, capacity); /* which a field of any type reads as 0 or undefined */
    carry_other_bytes(r, record, unchanged, payload);
    carry_fields(r, record, event, payload);
    return sli_max(unchanged, (uint32_t)sling_payload_size(chart, event));
}
