/* The bytes of a save, which doc/saves.md describes. */
#ifndef SLI_FORMAT_H
#define SLI_FORMAT_H

#include "../base/bytes.h"
#include "save_record.h"

#define SLI_SAVE_MAGIC "SLNG"

/* Every version keeps this frame, so that any release can tell a damaged save from a newer one. */
enum {
    SLI_MAGIC_SIZE = 4,
    SLI_VERSION_AT = 4,
    SLI_KIND_AT = 6,
    SLI_LENGTH_AT = 8,
    SLI_BODY_HASH_AT = 16,
    SLI_HEADER_HASH_AT = 24,
    SLI_HEADER_SIZE = 28
};

enum { SLI_SAVE_VERSION = 2, SLI_MACHINE_SAVE = 1, SLI_CROWD_SAVE = 2 };

/* A save is in the oldest format that can hold its chart's machines, so older releases read it. */
static inline uint32_t sli_save_version(const sling_chart *chart)
{
    const sli_symbols *symbols = &chart->symbols;
    const int keeps_values =
        symbols->owned_count || symbols->since_count || symbols->has_durations || symbols->draws;
    return keeps_values || chart->region_count || chart->has_pauses || chart->layout.pace_offset
               ? 2
               : 1;
}

/* A record's fields follow its kind in this order. */
enum {
    SLI_HAS_STATE = 1 << 0,
    SLI_HAS_TARGET = 1 << 1,
    SLI_HAS_TRIGGER = 1 << 2,
    SLI_HAS_EVENT = 1 << 3,
    SLI_HAS_TICKS = 1 << 4,
    SLI_HAS_NUMBER = 1 << 5,
    SLI_HAS_PAYLOAD = 1 << 6,
    SLI_HAS_WORD = 1 << 7
};

static inline uint32_t sli_fields_of(sli_record_kind kind)
{
    static const uint8_t fields[SLI_RECORD_KINDS] = {
        [SLI_RECORD_PREVIOUS] = SLI_HAS_STATE,
        [SLI_RECORD_ACTIVE] = SLI_HAS_STATE | SLI_HAS_TICKS | SLI_HAS_NUMBER,
        [SLI_RECORD_FIRED] = SLI_HAS_STATE | SLI_HAS_TARGET | SLI_HAS_TICKS | SLI_HAS_NUMBER,
        [SLI_SAVE_RECORD_HISTORY] = SLI_HAS_STATE | SLI_HAS_TARGET,
        [SLI_RECORD_DEFERRED] = SLI_HAS_EVENT | SLI_HAS_PAYLOAD,
        [SLI_RECORD_BUFFERED] = SLI_HAS_EVENT | SLI_HAS_TICKS | SLI_HAS_PAYLOAD,
        [SLI_RECORD_DELAYED] = SLI_HAS_EVENT | SLI_HAS_TICKS | SLI_HAS_NUMBER | SLI_HAS_PAYLOAD,
        [SLI_RECORD_WAITING_ROW] = SLI_HAS_STATE | SLI_HAS_TARGET | SLI_HAS_TRIGGER |
                                   SLI_HAS_EVENT | SLI_HAS_NUMBER | SLI_HAS_PAYLOAD,
        [SLI_RECORD_WAITING_CHANGE] = SLI_HAS_TARGET | SLI_HAS_NUMBER | SLI_HAS_PAYLOAD,
        [SLI_RECORD_DURATION] =
            SLI_HAS_STATE | SLI_HAS_TARGET | SLI_HAS_TRIGGER | SLI_HAS_TICKS | SLI_HAS_NUMBER,
        [SLI_RECORD_LEFT] = SLI_HAS_STATE | SLI_HAS_TICKS,
        [SLI_RECORD_VARIABLE] = SLI_HAS_STATE | SLI_HAS_NUMBER | SLI_HAS_WORD,
        [SLI_RECORD_RANDOM] = SLI_HAS_WORD,
        [SLI_RECORD_REGION_PREVIOUS] = SLI_HAS_STATE | SLI_HAS_TARGET,
        [SLI_RECORD_PAUSED] = SLI_HAS_STATE | SLI_HAS_TARGET | SLI_HAS_TICKS,
        [SLI_RECORD_PAUSED_FIRED] = SLI_HAS_STATE | SLI_HAS_TARGET | SLI_HAS_TICKS | SLI_HAS_NUMBER,
        [SLI_RECORD_PAUSED_DURATION] =
            SLI_HAS_STATE | SLI_HAS_TARGET | SLI_HAS_TRIGGER | SLI_HAS_TICKS | SLI_HAS_NUMBER,
        [SLI_RECORD_PACE] = SLI_HAS_TICKS | SLI_HAS_NUMBER,
    };
    return fields[kind];
}

/* FNV-1a. */
#define SLI_EMPTY_HASH UINT64_C(0xCBF29CE484222325)

static inline uint64_t sli_hash_byte(uint64_t hash, uint8_t byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

/* What a body holds before its machines' records. */
typedef struct sli_preamble {
    uint32_t fingerprint, ticks_per_second, fraction, count;
} sli_preamble;

typedef struct sli_reader {
    const uint8_t *at, *end;
    int is_damaged;
    sli_record_kind last_kind; /* the highest kind that its format has */
} sli_reader;

/* Checks the frame, and reads up to the first record. */
sling_status sli_open_save(sli_reader *reader, sli_preamble *preamble, const void *buffer,
                           size_t size, uint32_t kind);
/* Emits one machine's records. It stops at the first that makes no sense, and sets `is_damaged`. */
void sli_read_records(sli_reader *reader, sli_consumer *consumer);

#endif
