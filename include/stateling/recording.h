/** @file
 * Reading a recording, which may be large, still growing, or cut short by a crash.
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

/** Copies up to `size` bytes from `offset` on, as `pread` does, and returns how many it copied:
 * fewer only where the bytes end. */
typedef size_t (*sling_read_fn)(void *buffer, size_t size, uint64_t offset, void *context);

/** Makes a recording; call sling_recording_scan() next. `options` gives the allocator, and may be
 * NULL. Returns NULL without `read`, for bad options, or when memory runs out. */
SLING_API sling_recording *sling_recording_new(sling_read_fn read, void *context,
                                               const sling_options *options);
/** Frees a recording and its charts. Free its cursors first. */
SLING_API void sling_recording_free(sling_recording *recording);

/** Indexes about `limit` more bytes; 0 means all. Call it again to follow a file that grows. What
 * has been scanned stays readable, except after `SLING_ERROR_MISMATCH`. Returns:
 * - `SLING_OK` at the end of the bytes, even if that is inside a record, or there are none;
 * - `SLING_PARTIAL` at the limit;
 * - `SLING_ERROR_SAVE_FOREIGN`, `_NEWER` or `_DAMAGED`, or `SLING_ERROR_MEMORY`;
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
    uint32_t character_count; /**< Characters, with those that have left. */
    uint32_t chart_count;     /**< Charts. A reload adds one. */
} sling_summary;

/** Fills in a summary. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_recording_summary(const sling_recording *recording,
                                               sling_summary *summary);

/** The chart with this number, or NULL. It is the recording's. It has the rows, names, ids and
 * tick rate of the game's chart, with callbacks that do nothing, so it can be read, drawn and
 * checked. */
SLING_API const sling_chart *sling_recording_chart(const sling_recording *recording,
                                                   uint32_t number);
/** A character's label, which may be empty and need not be unique or valid UTF-8; NULL if there is
 * no such character. The text is the recording's. */
SLING_API const char *sling_recording_label(const sling_recording *recording, uint32_t character);
/** A character's index in its crowd, or `SLING_NO_AGENT`. */
SLING_API uint32_t sling_recording_agent(const sling_recording *recording, uint32_t character);

/** Kinds of record that only recordings have. The others are the `SLING_TRACE_` kinds, of
 * which `SLING_TRACE_ASSIGN` stands for any change that was seen in a variable or a field. */
enum {
    SLING_RECORD_ATTACHED = 128, /**< The character appears, with its whole state. */
    SLING_RECORD_DETACHED = 129, /**< It was detached or freed. */
    SLING_RECORD_RESTORED = 130, /**< Its state was replaced: by a copy, a load or a rollback. */
    SLING_RECORD_MOVED = 131,    /**< It has moved to another machine, usually on a new chart. */
    /** `lost_count` records are missing here, and any character may have changed, come or gone. */
    SLING_RECORD_LOST = 132,
    SLING_RECORD_TIME_SCALE = 133 /**< Its time scale has changed. */
};

#define SLING_NO_CHARACTER UINT32_MAX /**< For a record that is about no one character. */

/** One record: `sling_record record = {.size = sizeof record}`. What it points to is valid until
 * the next call with its cursor. */
typedef struct sling_record {
    size_t size; /**< `sizeof(sling_record)`. */
    /** What happened. Its `machine` is as from sling_cursor_machine() just after the record, and
     * its `user` is not the game's. For `SLING_RECORD_LOST` it has no chart or machine. */
    const sling_trace *trace;
    uint64_t number;     /**< Its place in the recording. */
    uint64_t time;       /**< By the recorder's clock. */
    uint64_t ticks;      /**< By the character's own clock, which a rollback can turn back. */
    uint64_t lost_count; /**< For `SLING_RECORD_LOST`. */
    uint32_t character;  /**< Or `SLING_NO_CHARACTER`. */
} sling_record;

/** Makes a cursor before the first record. It also reaches what is scanned later. Returns NULL
 * without a recording, or when memory runs out. */
SLING_API sling_cursor *sling_cursor_new(sling_recording *recording);
/** Frees a cursor. */
SLING_API void sling_cursor_free(sling_cursor *cursor);

/** Steps over the next record, and fills in `record` unless that is NULL. Returns `SLING_OK`,
 * `SLING_IGNORED` at the end of what is scanned, or an error. */
SLING_API sling_status sling_cursor_next(sling_cursor *cursor, sling_record *record);
/** Goes to just before the record with this number or, if there is none, to the end. It reads on
 * from the nearest whole state, so its cost does not grow with the recording. Returns `SLING_OK` or
 * an error. */
SLING_API sling_status sling_cursor_seek(sling_cursor *cursor, uint64_t number);
/** As sling_cursor_seek(), to just after the last record at or before this time. */
SLING_API sling_status sling_cursor_seek_time(sling_cursor *cursor, uint64_t time);

/** A character as it is at the cursor, or NULL if it is not attached there. The machine is valid
 * until the next call with this cursor. Use it only for sling_draw(), and to ask for its chart,
 * active states, times in them, variables, tags and time scale. After the character's last record,
 * its clock follows the recorder's, at that scale. */
SLING_API const sling_machine *sling_cursor_machine(sling_cursor *cursor, uint32_t character);

/** Writes a record as sling_trace_format() does, with more for some kinds: `ignored land in Hurt`,
 * `restored in Idle`. */
SLING_API size_t sling_record_format(const sling_record *record, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
