/* Most conditions begin by comparing a variable with a constant, and most are false. A filter is
 * that comparison as one load and one check of a range of bits. If the filter fails, the condition
 * is false. If it passes, the condition must still be tested. */
#ifndef SLI_FILTER_H
#define SLI_FILTER_H

#include "layout.h"
#include "value.h"

typedef enum sli_filter_kind {
    SLI_FIELD_8,
    SLI_FIELD_16,
    SLI_FIELD_32,
    SLI_FIELD_64,
    SLI_OWNED_NUMBER, /* what is not a number passes too */
    SLI_OWNED_BITS
} sli_filter_kind;

/* The range runs from `low` to `low + span`, and may wrap around. */
typedef struct sli_filter {
    uint64_t low, span;
    uint32_t place; /* a field's offset, or the index of a word */
    uint32_t kind;
} sli_filter;

/* Whether the bits of a field of this many bytes are in range. */
SLI_INLINE int sli_field_passes(const sli_filter *filter, uint64_t bits, size_t size)
{
    return ((bits - filter->low) & UINT64_MAX >> (64 - 8 * size)) <= filter->span;
}

SLI_INLINE int sli_passes(const sli_filter *filter, const char *user, const sli_word *words)
{
    if (filter->kind >= SLI_OWNED_NUMBER) {
        const sli_value value = words[filter->place];
        return value - filter->low <= filter->span ||
               (filter->kind == SLI_OWNED_NUMBER && !sli_is_number(value));
    }
    union {
        uint8_t bits8;
        uint16_t bits16;
        uint32_t bits32;
        uint64_t bits64;
    } field;
    if (!user)
        return 1;
    user += filter->place;
    switch (filter->kind) {
    case SLI_FIELD_8:
        memcpy(&field.bits8, user, 1);
        return sli_field_passes(filter, field.bits8, 1);
    case SLI_FIELD_16:
        memcpy(&field.bits16, user, 2);
        return sli_field_passes(filter, field.bits16, 2);
    case SLI_FIELD_32:
        memcpy(&field.bits32, user, 4);
        return sli_field_passes(filter, field.bits32, 4);
    default:
        memcpy(&field.bits64, user, 8);
        return sli_field_passes(filter, field.bits64, 8);
    }
}

enum { SLI_PREFILTER_SIZE = 4 };

/* All the filters of one leaf's polls, where they are of 32-bit fields. Every leaf of a chart has
 * as many, so testing them takes no branch that depends on the leaf. */
typedef struct sli_prefilter {
    uint32_t offset[SLI_PREFILTER_SIZE], low[SLI_PREFILTER_SIZE], span[SLI_PREFILTER_SIZE];
} sli_prefilter;

/* Whether any of a prefilter's first `size` filters lets the character through. */
SLI_INLINE int sli_passes_prefilter(const sli_prefilter *prefilter, uint32_t size, const char *user)
{
    SLI_UNROLL
    for (uint32_t i = 0; i < SLI_PREFILTER_SIZE; i++) {
        if (i >= 2 && i >= size) /* unused ones let nothing through */
            break;
        uint32_t bits;
        memcpy(&bits, user + prefilter->offset[i], sizeof bits);
        if (SLI_RARELY(bits - prefilter->low[i] <= prefilter->span[i]))
            return 1;
    }
    return 0;
}

#endif
