#include "bytes.h"

void sli_drain(sli_encoder *out)
{
    if (out->used > 0 && !out->has_failed)
        out->has_failed = !out->write(out->buffer, out->used, out->context);
    out->used = 0;
}

void sli_put_byte(sli_encoder *out, uint8_t byte)
{
    if (SLI_RARELY(out->used == out->capacity) && out->write)
        sli_drain(out);
    if (out->used < out->capacity)
        out->buffer[out->used++] = byte;
    out->total++;
}

void sli_put_bytes(sli_encoder *out, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sli_put_byte(out, ((const uint8_t *)bytes)[i]);
}

void sli_put_number(sli_encoder *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        sli_put_byte(out, (uint8_t)(number | 0x80));
    sli_put_byte(out, (uint8_t)number);
}

void sli_put_sized(sli_encoder *out, sli_put_fn put, const void *subject)
{
    uint8_t bytes[64];
    sli_encoder trial = {.buffer = bytes, .capacity = sizeof bytes};
    put(&trial, subject);
    sli_put_number(out, trial.total);
    if (trial.total == trial.used)
        sli_put_bytes(out, bytes, trial.used);
    else
        put(out, subject);
}

uint64_t sli_get_number(sli_decoder *in)
{
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64 && in->at != in->end; shift += 7) {
        const uint8_t byte = *in->at++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
    in->is_damaged = 1;
    return 0;
}

uint32_t sli_get_uint32(sli_decoder *in)
{
    const uint64_t number = sli_get_number(in);
    in->is_damaged |= number > UINT32_MAX;
    return (uint32_t)number;
}

sli_decoder sli_get_bytes(sli_decoder *in, uint64_t size)
{
    const uint8_t *first = in->at;
    if (size > sli_bytes_left(*in))
        in->is_damaged = 1;
    else
        in->at += size;
    return (sli_decoder){first, in->at, in->is_damaged};
}

#define EMPTY_HASH UINT64_C(0xCBF29CE484222325)

static int32_t add_to_hash(const void *bytes, size_t size, void *context)
{
    uint64_t hash = *(uint64_t *)context;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    *(uint64_t *)context = hash;
    return 1;
}

uint64_t sli_hash_output(sli_put_fn put, const void *subject)
{
    uint8_t buffer[256];
    uint64_t hash = EMPTY_HASH;
    sli_encoder out = {
        .buffer = buffer, .capacity = sizeof buffer, .write = add_to_hash, .context = &hash};
    put(&out, subject);
    sli_drain(&out);
    return hash;
}

uint64_t sli_hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = EMPTY_HASH;
    add_to_hash(bytes, size, &hash);
    return hash;
}
