/* What each item does to a cursor. */
#include "reader.h"

#include <string.h>

/* NULL if memory runs out or, with `is_damaged` set, if there is no such character. */
static sli_replayed *get_character(sling_cursor *cursor, sli_decoder *in)
{
    const sling_options *options = &cursor->recording->options;
    const uint64_t number = cursor->at.character_base + (uint64_t)sli_get_uint32(in);
    in->is_damaged |= number >= cursor->at.character_count;
    if (in->is_damaged)
        return NULL;
    if (number >= cursor->character_capacity) {
        const uint32_t capacity = (uint32_t)sli_earlier(2 * number + 1, UINT32_MAX);
        sli_replayed *characters = sli_allocate(options, capacity, sizeof *characters);
        if (!characters)
            return NULL;
        if (cursor->characters)
            memcpy(characters, cursor->characters, cursor->character_capacity * sizeof *characters);
        sli_release(options, cursor->characters);
        cursor->characters = characters;
        cursor->character_capacity = capacity;
    }
    return &cursor->characters[number];
}

/* Returns 0 if the chart has no place for it. */
static int keep_fact(sli_replayed *character, sli_fact fact)
{
    const uint32_t place = sli_place_of(character->chart, fact.kind, fact.id);
    if (place == SLI_NONE || (fact.kind == SLI_VARIABLE_FACT && !sli_is_valid_value(fact.value)))
        return 0;
    character->facts[place] = fact;
    return 1;
}

static int get_fact(sli_replayed *character, uint32_t kind, uint32_t id, sli_decoder *in)
{
    const uint64_t value =
        sli_coded_value((sli_fact){kind, id, sli_get_number(in)}, character->ticks);
    return kind > SLI_SCALE_FACT || keep_fact(character, (sli_fact){kind, id, value});
}

static int clear_facts(sli_replayed *character, const sling_chart *chart,
                       const sling_options *options)
{
    const uint32_t count = sli_fact_count(chart);
    if (count > character->capacity) {
        sli_fact *facts = sli_allocate(options, count, sizeof *facts);
        if (!facts)
            return 0;
        sli_release(options, character->facts);
        character->facts = facts;
        character->capacity = count;
    }
    memset(character->facts, 0, count * sizeof *character->facts);
    character->chart = chart;
    return 1;
}

/* Like the others that take a decoder, it returns 0 if memory runs out or it sets `is_damaged`. */
static int get_whole_state(sling_cursor *cursor, sli_decoder *in, sli_replayed *character)
{
    const uint64_t number = cursor->at.chart_base + (uint64_t)sli_get_uint32(in);
    in->is_damaged |= number >= cursor->at.chart_count;
    if (in->is_damaged ||
        !clear_facts(character, sling_recording_chart(cursor->recording, (uint32_t)number),
                     &cursor->recording->options))
        return 0;
    character->keyframe = cursor->keyframe;
    character->ticks = sli_get_number(in);
    for (uint32_t kind; (kind = sli_get_uint32(in)) != SLI_NO_FACT;) {
        if (!get_fact(character, kind, sli_get_uint32(in), in))
            in->is_damaged = 1;
    }
    return !in->is_damaged;
}

static int get_keyframe(sling_cursor *cursor, sli_decoder *in)
{
    cursor->keyframe++;
    while (sli_has_more(in)) {
        sli_replayed *character = get_character(cursor, in);
        const uint64_t age = sli_get_number(in);
        if (!character || !get_whole_state(cursor, in, character))
            return 0;
        character->time = cursor->at.time - sli_earlier(age, cursor->at.time);
    }
    return 1;
}

static void get_trace(sling_cursor *cursor, sli_decoder *in)
{
    uint32_t fields[SLI_FIELD_COUNT] = {0};
    for (uint64_t mask = sli_get_number(in); mask; mask &= mask - 1) {
        const uint32_t number = sli_get_uint32(in);
        if (sli_lowest_bit(mask) < SLI_FIELD_COUNT)
            fields[sli_lowest_bit(mask)] = number;
    }
    sling_trace *trace = &cursor->trace;
    trace->state = fields[SLI_STATE_FIELD];
    trace->source = fields[SLI_SOURCE_FIELD];
    trace->target = fields[SLI_TARGET_FIELD];
    trace->event = fields[SLI_EVENT_FIELD];
    trace->row = fields[SLI_ROW_FIELD] - 1;
    trace->result = (int32_t)(fields[SLI_RESULT_FIELD] & INT32_MAX);
    trace->variable = fields[SLI_VARIABLE_FIELD];
    const sli_decoder payload = sli_get_bytes(in, fields[SLI_PAYLOAD_SIZE_FIELD]);
    trace->payload_size = sli_min((uint32_t)sli_bytes_left(payload), SLING_MAX_RECORDED_PAYLOAD);
    memset(cursor->payload, 0, sizeof cursor->payload);
    if (trace->payload_size > 0)
        trace->payload = memcpy(cursor->payload, payload.at, trace->payload_size);
}

/* Returns 0 if the record does not fit the character's chart. */
static int apply_trace(sli_replayed *character, const sling_trace *trace, sli_decoder *in)
{
    if (trace->row != SLING_NO_ROW && trace->row >= character->chart->row_count)
        return 0;
    if (trace->kind == SLING_TRACE_ENTER)
        return get_fact(character, SLI_ACTIVE_FACT, trace->state, in);
    if (trace->kind == SLING_TRACE_ASSIGN)
        return get_fact(character, SLI_VARIABLE_FACT, trace->variable, in);
    if (trace->kind == SLING_RECORD_TIME_SCALE)
        return get_fact(character, SLI_SCALE_FACT, 0, in);
    if (trace->kind == SLING_RECORD_DETACHED)
        character->keyframe = 0;
    if (!sli_is_exit(trace->kind))
        return trace->kind != SLING_RECORD_LOST;
    const uint32_t place = sli_place_of(character->chart, SLI_ACTIVE_FACT, trace->state);
    if (place != SLI_NONE)
        character->facts[place].kind = SLI_NO_FACT;
    /* This has a place only if `since` names the state. */
    keep_fact(character, (sli_fact){SLI_LEFT_FACT, trace->state, character->ticks});
    return place != SLI_NONE;
}

static void begin_record(sling_cursor *cursor, uint32_t kind, uint32_t character)
{
    cursor->trace = (sling_trace){.kind = kind, .row = SLING_NO_ROW};
    cursor->record = (sling_record){.size = sizeof cursor->record,
                                    .trace = &cursor->trace,
                                    .number = cursor->at.record_number,
                                    .time = cursor->at.time,
                                    .character = character};
}

static int get_record(sling_cursor *cursor, sli_decoder *in)
{
    sli_replayed *character = get_character(cursor, in);
    if (!character)
        return 0;
    begin_record(cursor, sli_get_uint32(in), (uint32_t)(character - cursor->characters));
    if (sli_has_whole_state(cursor->trace.kind)) {
        if (!get_whole_state(cursor, in, character))
            return 0;
    } else {
        character->ticks += sli_get_number(in);
        get_trace(cursor, in);
        if (character->keyframe != cursor->keyframe || !apply_trace(character, &cursor->trace, in))
            in->is_damaged = 1;
    }
    character->time = cursor->at.time;
    cursor->record.ticks = character->ticks;
    cursor->trace.chart = character->chart;
    return 1;
}

static sling_status get_start(sling_cursor *cursor, sli_decoder body)
{
    enum { NAME_AT = 2, NAME_SIZE = SLI_RECORDING_MAGIC_SIZE - NAME_AT };
    if (sli_bytes_left(body) <= NAME_SIZE ||
        memcmp(body.at, &SLI_RECORDING_MAGIC[NAME_AT], NAME_SIZE) != 0)
        return cursor->at.offset == 0 ? SLING_ERROR_SAVE_FOREIGN : SLING_ERROR_SAVE_DAMAGED;
    const uint8_t version = body.at[NAME_SIZE];
    if (version == 0 || version > SLI_RECORDING_VERSION)
        return version ? SLING_ERROR_SAVE_NEWER : SLING_ERROR_SAVE_DAMAGED;
    cursor->at.has_checksums = version > 1;
    cursor->at.time_base = cursor->at.time;
    cursor->at.chart_base = cursor->at.chart_count;
    cursor->at.character_base = cursor->at.character_count;
    return SLING_OK;
}

uint64_t sli_time_after(const sling_cursor *cursor, sli_item item)
{
    return item.tag == SLI_TIME_ITEM ? cursor->at.time_base + sli_get_number(&item.body)
                                     : cursor->at.time;
}

static int get_time(sling_cursor *cursor, sli_decoder *in)
{
    const uint64_t time = cursor->at.time_base + sli_get_number(in);
    in->is_damaged |= time < cursor->at.time;
    if (!in->is_damaged)
        cursor->at.time = time;
    return 1;
}

/* Steps over a chart or a name, which the scan has noted. */
static int count_noted(uint32_t *count, const sli_list *noted, sli_decoder *in)
{
    in->is_damaged |= *count >= noted->count;
    *count += !in->is_damaged;
    return 1;
}

static int get_body(sling_cursor *cursor, uint8_t tag, sli_decoder *in)
{
    switch (tag) {
    case SLI_RECORD_ITEM:
        return get_record(cursor, in);
    case SLI_TIME_ITEM:
        return get_time(cursor, in);
    case SLI_KEYFRAME_ITEM:
        return get_keyframe(cursor, in);
    case SLI_CHART_ITEM:
        return count_noted(&cursor->at.chart_count, &cursor->recording->charts, in);
    case SLI_NAME_ITEM:
        return count_noted(&cursor->at.character_count, &cursor->recording->identities, in);
    case SLI_LOST_ITEM:
        begin_record(cursor, SLING_RECORD_LOST, SLING_NO_CHARACTER);
        cursor->record.lost_count = sli_get_number(in);
        return 1;
    default:
        return 1;
    }
}

sling_status sli_replay_item(sling_cursor *cursor, sli_item item)
{
    sling_status status = item.tag == SLI_START_ITEM ? get_start(cursor, item.body) : SLING_OK;
    if (!get_body(cursor, item.tag, &item.body) || item.body.is_damaged)
        status = item.body.is_damaged ? SLING_ERROR_SAVE_DAMAGED : SLING_ERROR_MEMORY;
    if (status == SLING_OK) {
        cursor->at.offset = item.end;
        cursor->at.record_number += (uint64_t)sli_is_record_item(item);
    }
    return status;
}
