/* Bytes as records. Whatever the bytes, a consumer gets only what some machine could emit. */
#include "format.h"

#include <string.h>

/* A little-endian number. */
static uint64_t read_field(const uint8_t *bytes, size_t at, size_t end)
{
    uint64_t value = 0;
    while (end > at)
        value = value << 8 | bytes[--end];
    return value;
}

static uint64_t take_number(sli_decoder *in, uint64_t largest)
{
    const uint64_t number = sli_get_number(in);
    in->is_damaged |= number > largest;
    return number <= largest ? number : 0;
}

/* NULL if `size` is 0, or more than is left. */
static const void *take_bytes(sli_decoder *in, uint64_t size)
{
    const sli_decoder bytes = sli_get_bytes(in, size);
    return bytes.at != bytes.end ? bytes.at : NULL;
}

static sli_key take_key(sli_decoder *in)
{
    const uint64_t number = take_number(in, (uint64_t)UINT32_MAX * 2);
    const uint32_t half = (uint32_t)(number / 2); /* an id, or the length of a name */
    if (number % 2 == 0)
        return (sli_key){NULL, half};
    const char *name = take_bytes(in, (uint64_t)half + 1);
    const int is_whole = name && memchr(name, 0, (size_t)half + 1) == name + half;
    in->is_damaged |= !is_whole;
    return (sli_key){is_whole ? name : NULL, 0};
}

static int is_within_payload(const sli_fields *fields, const sling_payload_def *field)
{
    return field->offset + sli_type_size(field->type) <= fields->payload_size;
}

int sli_next_field(sli_fields *fields, sling_payload_def *field)
{
    const sling_chart *chart = fields->chart;
    while (chart && fields->payload_size &&
           fields->name < chart->symbols.payload_names.entries.count) {
        const sling_payload_def *found = sli_find_payload(chart, fields->event, ++fields->name);
        if (found && is_within_payload(fields, found)) {
            *field = *found;
            return 1;
        }
    }
    sli_decoder *in = &fields->saved;
    if (!sli_has_more(in))
        return 0;
    field->name = take_key(in).name;
    field->type = (uint32_t)take_number(in, SLING_UINT32);
    field->offset = (size_t)take_number(in, SLING_MAX_PAYLOAD_SIZE);
    in->is_damaged |= !is_within_payload(fields, field);
    return !in->is_damaged;
}

static sli_fields take_fields(sli_decoder *in, uint32_t payload_size)
{
    const sli_fields fields = {.payload_size = payload_size,
                               .saved = sli_get_bytes(in, sli_get_number(in))};
    sli_fields checked = fields;
    sling_payload_def field;
    while (sli_next_field(&checked, &field))
        continue;
    in->is_damaged |= checked.saved.is_damaged;
    return fields;
}

static sli_row_mark take_mark(sli_decoder *in)
{
    sli_row_mark mark = {0};
    const uint64_t count = take_number(in, SLI_MARK_NUMBERS);
    for (uint32_t i = 0; i < count; i++)
        *sli_mark_number(&mark, i) = sli_get_uint32(in);
    return mark;
}

static int is_an_age(sli_record_kind kind)
{
    return kind == SLI_RECORD_ACTIVE || kind == SLI_RECORD_LEFT || kind == SLI_RECORD_PAUSED;
}

/* The record may point to `mark` and `fields`. */
static void take_record(sli_reader *reader, sli_save_record *record, sli_row_mark *mark,
                        sli_fields *fields)
{
    sli_decoder *in = &reader->in;
    const uint32_t last_kind = reader->version == 1 ? SLI_RECORD_EDITED : SLI_RECORD_TIME_SCALE;
    *record = (sli_save_record){.kind = (sli_record_kind)take_number(in, last_kind)};
    const uint32_t members = sli_members_of_record(record->kind, reader->version);
    if (members & SLI_HAS_STATE)
        record->state = take_key(in);
    if (members & SLI_HAS_TARGET)
        record->target = take_key(in);
    if (members & SLI_HAS_TRIGGER)
        record->trigger = take_key(in);
    if (members & SLI_HAS_EVENT)
        record->event = take_key(in);
    if (members & SLI_HAS_TICKS)
        record->ticks = take_number(in, is_an_age(record->kind) ? SLI_OLDEST_STATE : UINT32_MAX);
    if (members & SLI_HAS_NUMBER)
        record->number = sli_get_uint32(in);
    if (members & SLI_HAS_PAYLOAD) {
        record->payload_size = (uint32_t)take_number(in, SLING_MAX_PAYLOAD_SIZE);
        record->payload = take_bytes(in, record->payload_size);
    }
    const uint8_t *word = members & SLI_HAS_WORD ? take_bytes(in, sizeof record->word) : NULL;
    record->word = word ? read_field(word, 0, sizeof record->word) : 0;
    if (members & SLI_HAS_MARK) {
        *mark = take_mark(in);
        record->mark = mark;
    }
    if (members & SLI_HAS_FIELDS) {
        *fields = take_fields(in, record->payload_size);
        record->fields = fields;
    }
}

static int makes_sense(const sli_save_record *record, sli_record_kind last)
{
    const int next_paused = record->kind == SLI_RECORD_PAUSED && last <= SLI_RECORD_PAUSED_DURATION;
    if (last > SLI_RECORD_EDITED && last > record->kind)
        return record->kind == SLI_RECORD_END || next_paused;
    switch (record->kind) {
    case SLI_RECORD_END:
    case SLI_RECORD_RANDOM:
        return 1;
    case SLI_RECORD_PREVIOUS:
        return last == SLI_RECORD_END;
    case SLI_RECORD_ACTIVE:
        return last <= SLI_RECORD_ACTIVE &&
               record->number <= (SLI_HOLD_FLAGS | SLI_HAS_RAISED_DONE);
    case SLI_RECORD_FIRED:
    case SLI_RECORD_HISTORY:
    case SLI_RECORD_EDITED:
    case SLI_RECORD_DURATION:
    case SLI_RECORD_LEFT:
    case SLI_RECORD_REGION_PREVIOUS:
    case SLI_RECORD_PAUSED:
        return last >= SLI_RECORD_ACTIVE && last <= record->kind;
    case SLI_RECORD_PAUSED_FIRED:
    case SLI_RECORD_PAUSED_DURATION:
        return last >= SLI_RECORD_PAUSED;
    case SLI_RECORD_TIME_SCALE:
        return last >= SLI_RECORD_ACTIVE && record->number <= SLI_TOP_SPEED &&
               record->ticks < SLI_FULL_SPEED;
    case SLI_RECORD_VARIABLE:
        return record->state.name && record->number <= 1 && sli_is_valid_value(record->word);
    case SLI_RECORD_WAITING_CHANGE:
        return last >= SLI_RECORD_ACTIVE && !(record->number & ~(uint32_t)SLI_CHANGE_FLAGS);
    default:
        return last >= SLI_RECORD_ACTIVE && (record->event.name || record->event.id);
    }
}

void sli_read_records(sli_reader *reader, sli_consumer *consumer)
{
    sli_save_record record = {.kind = SLI_RECORD_END};
    sli_row_mark mark;
    sli_fields fields;
    do {
        const sli_record_kind last = record.kind;
        take_record(reader, &record, &mark, &fields);
        reader->in.is_damaged |= !makes_sense(&record, last);
        if (reader->in.is_damaged)
            return;
        consumer->consume(consumer, &record);
    } while (record.kind != SLI_RECORD_END);
}

static sling_status check_header(const uint8_t *bytes, size_t size, uint32_t kind)
{
    if (size > 0 &&
        memcmp(bytes, SLI_SAVE_MAGIC, size < SLI_MAGIC_SIZE ? size : SLI_MAGIC_SIZE) != 0)
        return SLING_ERROR_SAVE_FOREIGN;
    if (size < SLI_HEADER_SIZE)
        return SLING_ERROR_SAVE_CUT;
    if (read_field(bytes, SLI_HEADER_HASH_AT, SLI_HEADER_SIZE) !=
        (uint32_t)sli_hash_bytes(bytes, SLI_HEADER_HASH_AT))
        return SLING_ERROR_SAVE_DAMAGED;

    const uint64_t version = read_field(bytes, SLI_VERSION_AT, SLI_KIND_AT);
    const uint64_t length = read_field(bytes, SLI_LENGTH_AT, SLI_BODY_HASH_AT);
    if (version > SLI_SAVE_VERSION)
        return SLING_ERROR_SAVE_NEWER;
    if (version == 0 || read_field(bytes, SLI_KIND_AT, SLI_LENGTH_AT) != kind)
        return SLING_ERROR_SAVE_FOREIGN;
    if (length != size)
        return length > size ? SLING_ERROR_SAVE_CUT : SLING_ERROR_SAVE_DAMAGED;
    const uint64_t hash = sli_hash_bytes(bytes + SLI_HEADER_SIZE, size - SLI_HEADER_SIZE);
    return hash == read_field(bytes, SLI_BODY_HASH_AT, SLI_HEADER_HASH_AT)
               ? SLING_OK
               : SLING_ERROR_SAVE_DAMAGED;
}

sling_status sli_open_save(sli_reader *reader, sli_preamble *preamble, const void *buffer,
                           size_t size, uint32_t kind)
{
    const uint8_t *bytes = buffer;
    const sling_status status = bytes ? check_header(bytes, size, kind) : SLING_ERROR_ARGUMENT;
    if (status < 0)
        return status;
    preamble->version = (uint32_t)read_field(bytes, SLI_VERSION_AT, SLI_KIND_AT);
    *reader = (sli_reader){{bytes + SLI_HEADER_SIZE, bytes + size, 0}, preamble->version};
    sli_decoder *in = &reader->in;
    preamble->fingerprint = sli_get_uint32(in);
    preamble->ticks_per_second = (uint32_t)take_number(in, SLING_MAX_TICKS_PER_SECOND);
    preamble->fraction = sli_get_uint32(in);
    preamble->count = (uint32_t)take_number(in, kind == SLI_CROWD_SAVE ? SLING_MAX_AGENTS : 1);
    return preamble->ticks_per_second > 0 && preamble->count > 0 ? SLING_OK
                                                                 : SLING_ERROR_SAVE_DAMAGED;
}
