/* A recording in memory, and a small hero to record. */
#ifndef TESTS_RECORDING_TAPE_H
#define TESTS_RECORDING_TAPE_H

#include "support/allocator.h"
#include "support/test.h"

#include <stateling.h>

enum { IDLE = 1, HURT, AIR, JUMP, FALL, GUARDING };
enum { LEAP = 1, LAND, HIT, BLOCK };
enum { JUMPS = 1, VY, MOOD, GRAVITY };

typedef struct body {
    int32_t padding;
    float vy;
} body;

/* Before each test these are empty, except for a started `hero` on `chart`, and a `recorder` that
 * is attached to nothing. */
extern struct tape {
    uint8_t *bytes;
    size_t size, capacity;
    int is_broken; /* writes fail */
} tape;
extern test_allocator allocator;
extern sling_chart *chart;
extern body hero_body;
extern sling_machine *hero;
extern sling_recorder *recorder;
extern sling_recording *recording;
extern sling_cursor *cursor;

sling_builder *hero_builder(void);
/* Frees the builder. */
sling_chart *built(sling_builder *b);
/* Replaces `recorder`. Its memory is exactly this large. */
void use_recorder(size_t size, uint32_t flags);

int32_t write_tape(const void *bytes, size_t size, void *context);
size_t read_tape(void *buffer, size_t size, uint64_t offset, void *context);
void flush(void);
/* Adds a file of a folder format-N to the tape. */
void read_fixture(int format, const char *name);
/* Replaces `recording` and `cursor`, and returns what scanning gives. */
sling_status open_tape(void);
sling_summary summary(void);

/* The records from the cursor on, with "; " between them. Like the next, it lasts for one call. */
const char *read_on(void);
/* Flushes, and gives the records that have come since the last call. */
const char *news(void);

#endif
