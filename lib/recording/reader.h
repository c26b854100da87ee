/* A recording is scanned once, by a cursor of its own, which notes its charts, characters and
 * keyframes. Other cursors start from a keyframe. All of them check every byte that they read,
 * since the file may have changed. */
#ifndef SLI_READER_H
#define SLI_READER_H

#include "facts.h"
#include "format.h"

/* Where a cursor is, apart from its characters' states. */
typedef struct sli_bookmark {
    uint64_t offset, record_number, time;
    /* Recordings may be joined end to end, and each counts from 0. */
    uint64_t time_base;
    uint32_t chart_base, character_base;
    uint32_t chart_count, character_count; /* so far */
    int has_checksums;
} sli_bookmark;

/* A character at a cursor. */
typedef struct sli_replayed {
    const sling_chart *chart;
    sli_fact *facts;
    uint32_t capacity;
    uint64_t keyframe;    /* it is attached if this is the cursor's */
    uint64_t ticks, time; /* of its last record */
} sli_replayed;

enum { SLI_SCAN_ERROR_SIZE = 256 };

struct sling_cursor {
    sling_recording *recording;
    sli_bookmark at;
    uint64_t shown_time;
    uint64_t keyframe; /* counts those that it has passed, from 1 */

    uint8_t *window; /* some of the recording's bytes */
    size_t window_size, window_capacity;
    uint64_t window_offset;

    sli_replayed *characters;
    uint32_t character_capacity;
    void *machine; /* followed by its fields */
    size_t machine_capacity;

    sling_record record; /* the last that it has passed */
    sling_trace trace;
    uint64_t payload[SLING_MAX_RECORDED_PAYLOAD / 8 + 1]; /* zeros follow it, as it may be a text */
};

typedef struct sli_identity {
    const char *label;
    uint32_t agent;
} sli_identity;

struct sling_recording {
    sling_read_fn read;
    void *context;
    sling_options options;
    sli_arena arena;
    sli_list charts;     /* of sling_chart * */
    sli_list identities; /* of sli_identity */
    sli_list keyframes;  /* of sli_bookmark */
    uint64_t lost_count;
    sling_cursor scanner;

    uint8_t last_bytes[64]; /* that were scanned, to see whether the file is still the same */
    size_t last_size;
    sling_status status; /* after an error, nothing more is scanned */
    char reason[SLI_SCAN_ERROR_SIZE], error[2 * SLI_SCAN_ERROR_SIZE];
};

typedef struct sli_item {
    uint8_t tag;
    sli_decoder body; /* valid until the cursor reads again */
    uint64_t end;
} sli_item;

static inline int sli_is_record_item(sli_item item)
{
    return item.tag == SLI_RECORD_ITEM || item.tag == SLI_LOST_ITEM;
}

/* Reads the item at the cursor. Returns SLING_IGNORED if the bytes end before it does. */
sling_status sli_peek_item(sling_cursor *cursor, sli_item *item);
/* Moves the cursor past it. */
sling_status sli_replay_item(sling_cursor *cursor, sli_item item);
/* The time that the cursor will have after an item. */
uint64_t sli_time_after(const sling_cursor *cursor, sli_item item);
/* Frees what a cursor holds, but not the cursor. */
void sli_cursor_end(sling_cursor *cursor);

#endif
