/* Saves and checksums: records as bytes. */
#include "machine_set.h"

#include <string.h>

typedef struct save_writer {
    sli_consumer consumer; /* first, so that consuming finds the rest */
    sli_encoder *out;
} save_writer;

static void put_key(sli_encoder *out, sli_key key)
{
    const size_t length = key.name ? strlen(key.name) : 0;
    sli_put_number(out, key.name ? (uint64_t)length * 2 + 1 : (uint64_t)key.id * 2);
    sli_put_bytes(out, key.name, key.name ? length + 1 : 0);
}

/* Most marks end in zeros, which are left out. */
static void put_mark(sli_encoder *out, sli_row_mark mark)
{
    uint32_t count = SLI_MARK_NUMBERS;
    while (count > 0 && *sli_mark_number(&mark, count - 1) == 0)
        count--;
    sli_put_number(out, count);
    for (uint32_t i = 0; i < count; i++)
        sli_put_number(out, *sli_mark_number(&mark, i));
}

static void put_fields(sli_encoder *out, const void *subject)
{
    sling_payload_def field;
    for (sli_fields fields = *(const sli_fields *)subject; sli_next_field(&fields, &field);) {
        put_key(out, (sli_key){field.name, 0});
        sli_put_number(out, field.type);
        sli_put_number(out, field.offset);
    }
}

static void put_save_record(sli_consumer *self, const sli_save_record *record)
{
    sli_encoder *out = ((save_writer *)self)->out;
    const uint32_t members = sli_members_of_record(record->kind, SLI_SAVE_VERSION);
    sli_put_number(out, record->kind);
    if (members & SLI_HAS_STATE)
        put_key(out, record->state);
    if (members & SLI_HAS_TARGET)
        put_key(out, record->target);
    if (members & SLI_HAS_TRIGGER)
        put_key(out, record->trigger);
    if (members & SLI_HAS_EVENT)
        put_key(out, record->event);
    if (members & SLI_HAS_TICKS)
        sli_put_number(out, record->ticks);
    if (members & SLI_HAS_NUMBER)
        sli_put_number(out, record->number);
    if (members & SLI_HAS_PAYLOAD) {
        sli_put_number(out, record->payload_size);
        sli_put_bytes(out, record->payload, record->payload_size);
    }
    for (size_t i = 0; (members & SLI_HAS_WORD) && i < sizeof record->word; i++)
        sli_put_byte(out, (uint8_t)(record->word >> 8 * i));
    if (members & SLI_HAS_MARK)
        put_mark(out, *record->mark);
    if (members & SLI_HAS_FIELDS)
        sli_put_sized(out, put_fields, record->fields);
}

static void put_save_body(sli_encoder *out, const void *subject)
{
    const sli_machine_set *set = subject;
    const sli_preamble preamble = sli_machine_set_preamble(*set);
    save_writer writer = {{put_save_record}, out};
    sli_put_number(out, preamble.fingerprint);
    sli_put_number(out, preamble.ticks_per_second);
    sli_put_number(out, preamble.fraction);
    sli_put_number(out, preamble.count);
    for (uint32_t i = 0; i < preamble.count; i++)
        sli_describe_member(*set, i, &writer.consumer);
}

static void set_header_field(uint8_t *header, size_t at, size_t end, uint64_t value)
{
    for (; at < end; at++, value >>= 8)
        header[at] = (uint8_t)value;
}

static sling_status save(sli_machine_set set, void *buffer, size_t capacity, size_t *size)
{
    const sling_status status =
        capacity > 0 && !buffer ? SLING_ERROR_ARGUMENT : sli_check_machine_set(set);
    if (size)
        *size = 0;
    if (status < 0)
        return status;
    sli_encoder out = {
        .buffer = buffer, .capacity = capacity, .used = SLI_HEADER_SIZE, .total = SLI_HEADER_SIZE};
    put_save_body(&out, &set);
    if (size)
        *size = (size_t)out.total == out.total ? (size_t)out.total : SIZE_MAX;
    if (!buffer || out.total > capacity)
        return SLING_ERROR_BUFFER;

    uint8_t *header = memcpy(buffer, SLI_SAVE_MAGIC, SLI_MAGIC_SIZE);
    set_header_field(header, SLI_VERSION_AT, SLI_KIND_AT, SLI_SAVE_VERSION);
    set_header_field(header, SLI_KIND_AT, SLI_LENGTH_AT, sli_save_kind(set));
    set_header_field(header, SLI_LENGTH_AT, SLI_BODY_HASH_AT, out.total);
    set_header_field(header, SLI_BODY_HASH_AT, SLI_HEADER_HASH_AT,
                     sli_hash_bytes(header + SLI_HEADER_SIZE, out.used - SLI_HEADER_SIZE));
    set_header_field(header, SLI_HEADER_HASH_AT, SLI_HEADER_SIZE,
                     sli_hash_bytes(header, SLI_HEADER_HASH_AT));
    return SLING_OK;
}

static uint64_t checksum(sli_machine_set set)
{
    return sli_check_machine_set(set) < 0 ? 0 : sli_hash_output(put_save_body, &set);
}

sling_status sling_save(const sling_machine *m, void *buffer, size_t capacity, size_t *size)
{
    return save((sli_machine_set){.machine = (sling_machine *)m}, buffer, capacity, size);
}

sling_status sling_crowd_save(const sling_crowd *crowd, void *buffer, size_t capacity, size_t *size)
{
    return save((sli_machine_set){.crowd = (sling_crowd *)crowd}, buffer, capacity, size);
}

uint64_t sling_checksum(const sling_machine *m)
{
    return checksum((sli_machine_set){.machine = (sling_machine *)m});
}

uint64_t sling_crowd_checksum(const sling_crowd *crowd)
{
    return checksum((sli_machine_set){.crowd = (sling_crowd *)crowd});
}
