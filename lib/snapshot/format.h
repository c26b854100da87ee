/* The bytes of a save, which doc/saves.md describes. */
#ifndef SLI_FORMAT_H
#define SLI_FORMAT_H

#include "save_record.h"

#define SLI_SAVE_MAGIC "SLNG"

/* Every version keeps this header, so that no release calls a newer save damaged. */
enum {
    SLI_MAGIC_SIZE = 4,
    SLI_VERSION_AT = 4,
    SLI_KIND_AT = 6,
    SLI_LENGTH_AT = 8,
    SLI_BODY_HASH_AT = 16,
    SLI_HEADER_HASH_AT = 24,
    SLI_HEADER_SIZE = 28
};

enum { SLI_SAVE_VERSION = 3, SLI_MACHINE_SAVE = 1, SLI_CROWD_SAVE = 2 };

/* A record's members follow its kind in this order. */
enum {
    SLI_HAS_STATE = 1 << 0,
    SLI_HAS_TARGET = 1 << 1,
    SLI_HAS_TRIGGER = 1 << 2,
    SLI_HAS_EVENT = 1 << 3,
    SLI_HAS_TICKS = 1 << 4,
    SLI_HAS_NUMBER = 1 << 5,
    SLI_HAS_PAYLOAD = 1 << 6,
    SLI_HAS_WORD = 1 << 7,
    SLI_HAS_MARK = 1 << 8,
    SLI_HAS_FIELDS = 1 << 9
};

static inline uint32_t sli_members_of_record(sli_record_kind kind, uint32_t version)
{
    enum {
        STATES = SLI_HAS_STATE | SLI_HAS_TARGET,
        ROW = STATES | SLI_HAS_MARK,
        PAYLOAD = SLI_HAS_PAYLOAD | SLI_HAS_FIELDS,
        NUMBERS = SLI_HAS_TICKS | SLI_HAS_NUMBER
    };
    static const uint16_t members[SLI_RECORD_KINDS] = {
        [SLI_RECORD_PREVIOUS] = SLI_HAS_STATE,
        [SLI_RECORD_ACTIVE] = SLI_HAS_STATE | NUMBERS,
        [SLI_RECORD_FIRED] = ROW,
        [SLI_RECORD_HISTORY] = STATES,
        [SLI_RECORD_DEFERRED] = SLI_HAS_EVENT | PAYLOAD,
        [SLI_RECORD_BUFFERED] = SLI_HAS_EVENT | SLI_HAS_TICKS | PAYLOAD,
        [SLI_RECORD_DELAYED] = SLI_HAS_EVENT | NUMBERS | PAYLOAD,
        [SLI_RECORD_WAITING_ROW] = ROW | SLI_HAS_TRIGGER | SLI_HAS_EVENT | PAYLOAD,
        [SLI_RECORD_WAITING_CHANGE] = SLI_HAS_TARGET | SLI_HAS_NUMBER | PAYLOAD,
        [SLI_RECORD_DURATION] = ROW | SLI_HAS_TRIGGER | NUMBERS,
        [SLI_RECORD_LEFT] = SLI_HAS_STATE | SLI_HAS_TICKS,
        [SLI_RECORD_VARIABLE] = SLI_HAS_STATE | SLI_HAS_NUMBER | SLI_HAS_WORD,
        [SLI_RECORD_RANDOM] = SLI_HAS_WORD,
        [SLI_RECORD_REGION_PREVIOUS] = STATES,
        [SLI_RECORD_PAUSED] = STATES | SLI_HAS_TICKS,
        [SLI_RECORD_PAUSED_FIRED] = ROW,
        [SLI_RECORD_PAUSED_DURATION] = ROW | SLI_HAS_TRIGGER | NUMBERS,
        [SLI_RECORD_TIME_SCALE] = NUMBERS,
    };
    if (version == SLI_SAVE_VERSION)
        return members[kind];
    return (members[kind] & ~(uint32_t)(SLI_HAS_MARK | SLI_HAS_FIELDS)) |
           (members[kind] & SLI_HAS_MARK ? SLI_HAS_NUMBER : 0U) |
           (sli_is_fired(kind) ? SLI_HAS_TICKS : 0U);
}

enum { SLI_MARK_NUMBERS = 4 + 2 * SLI_LIKENESSES };

/* A mark's numbers, in the order of a save. */
static inline uint32_t *sli_mark_number(sli_row_mark *mark, uint32_t place)
{
    uint32_t *const traits[] = {&mark->traits.content, &mark->traits.after,
                                &mark->traits.after_expr, &mark->traits.times};
    if (place < 4)
        return traits[place];
    return &(place % 2 ? mark->after : mark->before)[(place - 4) / 2];
}

/* What a body holds before its machines' records. */
typedef struct sli_preamble {
    uint32_t version; /* from the header */
    uint32_t fingerprint, ticks_per_second, fraction, count;
} sli_preamble;

typedef struct sli_reader {
    sli_decoder in;
    uint32_t version;
} sli_reader;

/* Checks the header, and reads up to the first record. */
sling_status sli_open_save(sli_reader *reader, sli_preamble *preamble, const void *buffer,
                           size_t size, uint32_t kind);
/* Emits one machine's records. It stops at the first that makes no sense, and sets `is_damaged`. */
void sli_read_records(sli_reader *reader, sli_consumer *consumer);

#endif
