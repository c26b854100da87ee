/* Writing and reading the bytes of saves and recordings. A number takes seven bits a byte, lowest
 * first. */
#ifndef SLI_BYTES_H
#define SLI_BYTES_H

#include "portable.h"
#include "stateling.h"

/* Without `write`, it fills its buffer and counts the rest; with no buffer it only counts. */
typedef struct sli_encoder {
    uint8_t *buffer;
    size_t capacity, used;
    uint64_t total;
    sling_write_fn write;
    void *context;
    int has_failed;
} sli_encoder;

void sli_put_byte(sli_encoder *out, uint8_t byte);
void sli_put_bytes(sli_encoder *out, const void *bytes, size_t size);
void sli_put_number(sli_encoder *out, uint64_t number);
/* Writes the length of what `put` writes, and then that. It may call `put` twice. */
typedef void (*sli_put_fn)(sli_encoder *out, const void *subject);
void sli_put_sized(sli_encoder *out, sli_put_fn put, const void *subject);
/* Hands what is in the buffer to `write`. */
void sli_drain(sli_encoder *out);

/* Past its end it gives zeros, and sets `is_damaged`. */
typedef struct sli_decoder {
    const uint8_t *at, *end;
    int is_damaged;
} sli_decoder;

static inline size_t sli_bytes_left(sli_decoder in)
{
    return (size_t)(in.end - in.at);
}

static inline int sli_has_more(const sli_decoder *in)
{
    return in->at != in->end && !in->is_damaged;
}

uint64_t sli_get_number(sli_decoder *in);
uint32_t sli_get_uint32(sli_decoder *in);
/* Splits off the next `size` bytes. */
sli_decoder sli_get_bytes(sli_decoder *in, uint64_t size);

/* The 64-bit FNV-1a of all that `put` writes. Saves hold it, so it must never change. */
uint64_t sli_hash_output(sli_put_fn put, const void *subject);
uint64_t sli_hash_bytes(const void *bytes, size_t size);

#endif
