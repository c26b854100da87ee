/** @file
 * The recorder: a ring buffer in your memory that keeps what characters did. It writes recordings
 * for `stateling debug` and for recording.h.
 *
 * It never allocates. A full ring drops its oldest records and counts them, but still knows the
 * whole state of every character. Copies of a recorded machine behave as sling_tracer_attach()
 * says. Recorded characters may run on several threads, but call these functions only while no
 * other thread runs one. */
#ifndef STATELING_RECORDER_H
#define STATELING_RECORDER_H

#include "trace.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sling_recorder sling_recorder; /**< A ring of records, and its characters. */

/** Limits. */
enum {
    SLING_MIN_RECORDER_SIZE = 16384, /**< Bytes of memory for a recorder. */
    SLING_MAX_LABEL = 63,            /**< Bytes of a label that are kept. */
    SLING_MAX_RECORDED_PAYLOAD = 64  /**< Bytes of a payload that are kept. */
};

/** Makes a recorder in `memory`, which is aligned to 8 bytes. It needs no freeing, but the memory
 * must outlive what is attached. A record takes 64 bytes; charts and characters take their room
 * from the ring, up to three quarters of it. `flags` is 0, or has `SLING_WITH_POLLS` or
 * `SLING_WITH_BUBBLING`. Returns NULL if an argument is wrong. */
SLING_API sling_recorder *sling_recorder_init(void *memory, size_t size, uint32_t flags);

/** Records a machine or one agent, started or not, from now until sling_detach_tracer() or until it
 * is freed. sling_move() takes the recorder along to the new machine. `label` is copied, and may be
 * NULL. Returns as sling_tracer_attach() does, or `SLING_ERROR_BUFFER` if there is no room. */
SLING_API sling_status sling_recorder_attach(sling_recorder *recorder, sling_machine *m,
                                             const char *label);
/** As sling_recorder_attach(), for every agent that is not recorded yet. After an error, it has
 * attached none. */
SLING_API sling_status sling_recorder_attach_crowd(sling_recorder *recorder, sling_crowd *crowd,
                                                   const char *label);

/** Advances the recorder's clock, which gives each record its time. Call it once a frame, before
 * the characters run. Until the first call, it follows the characters' own clocks. Returns
 * `SLING_OK` or an error. */
SLING_API sling_status sling_recorder_tick(sling_recorder *recorder, float seconds);

/** Records the changes that the library did not make: to a character's fields, or to a whole
 * machine by `memcpy`. Without this call, they are seen at its next event or transition. Returns
 * `SLING_OK`, `SLING_IGNORED` if it is not recorded, or an error. Refused inside a callback. */
SLING_API sling_status sling_sample(const sling_machine *m);

/** Takes the next bytes of a recording, and returns non-zero if it has kept them all. It must not
 * use the recorder or its characters. */
typedef int32_t (*sling_write_fn)(const void *bytes, size_t size, void *context);

/** Empties the ring into `write`. The first call begins a recording, and later ones continue it.
 * Call it in every frame to keep everything, or once to keep the last moments. Returns `SLING_OK`
 * or an error. If `write` fails it gives `SLING_ERROR_FILE`, and the next call begins a new
 * recording.
 *
 * A character that moves to a chart too large for the recorder's memory is no longer recorded. The
 * next call then writes as usual, but gives `SLING_ERROR_BUFFER`. */
SLING_API sling_status sling_recorder_flush(sling_recorder *recorder, sling_write_fn write,
                                            void *context);
/** Makes the next flush begin a new recording, for another file. */
SLING_API void sling_recorder_restart(sling_recorder *recorder);

/** How many records were lost because the ring was full or a write failed. */
SLING_API uint64_t sling_recorder_lost(const sling_recorder *recorder);

#ifdef __cplusplus
}
#endif
#endif
