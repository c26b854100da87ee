/** @file
 * Reading a recording, which may be large, still growing, or incomplete after a crash.
 *
 * A **recording** indexes the bytes and rebuilds their charts. A **cursor** stands between two
 * records, and knows every character's state there. Records, characters and charts are numbered
 * from 0 in the order in which they appear. Times are microseconds, and never go back. A recording
 * and its cursors are for one thread at a time. */
#ifndef STATELING_RECORDING_H
#define STATELING_RECORDING_H

#include "builder.h"
#include "trace.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sling_recording sling_recording; /**< The index of a recording's bytes. */
typedef struct sling_cursor sling_cursor;       /**< A place in a recording. */

/** Copies `size` bytes, starting at `offset`, as `pread` does. Returns how many it copied, which is
 * less than `size` only at the end of the file. */
typedef size_t (*sling_read_fn)(void *buffer, size_t size, uint64_t offset, void *context);

/** Makes a recording; call sling_recording_scan() next. `options` gives the allocator, and may be
 * NULL. Returns NULL if `read` is NULL, the options are wrong, or memory runs out. */
SLING_API sling_recording *sling_recording_new(sling_read_fn read, void *context,
                                               const sling_options *options);
/** Frees a recording and its charts. Free its cursors first. */
SLING_API void sling_recording_free(sling_recording *recording);

/** Indexes about `limit` more bytes; 0 means all. Call it again to follow a file that grows. What
 * has been scanned stays readable, except after `SLING_ERROR_MISMATCH`. Returns:
 * - `SLING_OK` at the end of the file, even if it is empty or its last record is incomplete;
 * - `SLING_PARTIAL` if it has reached `limit` first;
 * - a `SLING_ERROR_SAVE_` status if the file is not a recording, is too new, or is damaged;
 * - `SLING_ERROR_MEMORY`;
 * - `SLING_ERROR_MISMATCH` if the file has been replaced: make a new recording for it. */
SLING_API sling_status sling_recording_scan(sling_recording *recording, uint64_t limit);

/** What has been scanned: `sling_summary summary = {.size = sizeof summary}`. */
typedef struct sling_summary {
    size_t size;              /**< `sizeof(sling_summary)`. */
    const char *error;        /**< Why the last scan failed, and where; or NULL. */
    uint64_t bytes;           /**< Up to the end of the last whole item. */
    uint64_t record_count;    /**< Records. */
    uint64_t lost_count;      /**< Records that the recorder lost. */
    uint64_t start_time;      /**< The time at which it begins. */
    uint64_t end_time;        /**< The recorder's time at its last flush. */
    uint32_t character_count; /**< Characters, including detached ones. */
    uint32_t chart_count;     /**< Charts. A reload adds one. */
} sling_summary;

/** Fills in a summary. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_recording_summary(const sling_recording *recording,
                                               sling_summary *summary);

/** The chart with this number, or NULL. The recording owns it. It has the rows, names, ids and tick
 * rate of the game's chart, so you can read, draw and check it. Its callbacks do nothing. */
SLING_API const sling_chart *sling_recording_chart(const sling_recording *recording,
                                                   uint32_t number);
/** A character's label, or NULL if there is no such character. The recording owns the text. It may
 * be empty, the same as another label, or not valid UTF-8. */
SLING_API const char *sling_recording_label(const sling_recording *recording, uint32_t character);
/** A character's index in its crowd, or `SLING_NO_AGENT`. */
SLING_API uint32_t sling_recording_agent(const sling_recording *recording, uint32_t character);

/** Kinds of record that only recordings have. The others are the `SLING_TRACE_` kinds. Here
 * `SLING_TRACE_ASSIGN` means any change that the recorder saw in a variable or a field. */
enum {
    SLING_RECORD_ATTACHED = 128, /**< The character appears, with its whole state. */
    SLING_RECORD_DETACHED = 129, /**< It was detached or freed. */
    SLING_RECORD_RESTORED = 130, /**< Its state was replaced: by a copy, a load or a rollback. */
    SLING_RECORD_MOVED = 131,    /**< It has moved to another machine, usually on a new chart. */
    /** `lost_count` records are missing here. Any character may have changed, or have been attached
     * or detached. */
    SLING_RECORD_LOST = 132,
    SLING_RECORD_TIME_SCALE = 133 /**< Its time scale has changed. */
};

#define SLING_NO_CHARACTER UINT32_MAX /**< For a record that has no character. */

/** One record: `sling_record record = {.size = sizeof record}`. What it points to is valid until
 * the next call with its cursor. */
typedef struct sling_record {
    size_t size; /**< `sizeof(sling_record)`. */
    /** What happened. Its `machine` is what sling_cursor_machine() gives just after the record. Its
     * `user` is not the game's character. For `SLING_RECORD_LOST` it has no chart or machine. */
    const sling_trace *trace;
    uint64_t number;     /**< Its place in the recording. */
    uint64_t time;       /**< By the recorder's clock. */
    uint64_t ticks;      /**< By the character's own clock, which a rollback can turn back. */
    uint64_t lost_count; /**< For `SLING_RECORD_LOST`. */
    uint32_t character;  /**< Or `SLING_NO_CHARACTER`. */
} sling_record;

/** Makes a cursor before the first record. It can also read what is scanned later. Returns NULL
 * without a recording, or when memory runs out. */
SLING_API sling_cursor *sling_cursor_new(sling_recording *recording);
/** Frees a cursor. */
SLING_API void sling_cursor_free(sling_cursor *cursor);

/** Reads the next record into `record`, which may be NULL, and moves past it. Returns `SLING_OK`,
 * `SLING_IGNORED` at the end of what is scanned, or an error. */
SLING_API sling_status sling_cursor_next(sling_cursor *cursor, sling_record *record);
/** Goes to just before the record with this number or, if there is none, to the end. It starts at
 * the nearest keyframe, so its cost does not grow with the recording. Returns `SLING_OK` or an
 * error. */
SLING_API sling_status sling_cursor_seek(sling_cursor *cursor, uint64_t number);
/** As sling_cursor_seek(), to just after the last record at or before this time. */
SLING_API sling_status sling_cursor_seek_time(sling_cursor *cursor, uint64_t time);

/** A character as it is at the cursor, or NULL if it is not attached there. The machine is valid
 * until the next call with this cursor. It has only a chart, active states with their times,
 * variables, tags and a time scale. You can ask for those, or call sling_draw(). After the
 * character's last record, its clock follows the recorder's, at that scale. */
SLING_API const sling_machine *sling_cursor_machine(sling_cursor *cursor, uint32_t character);

/** Writes a record as sling_trace_format() does, with more for some kinds: `ignored land in Hurt`,
 * `restored in Idle`. */
SLING_API size_t sling_record_format(const sling_record *record, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
