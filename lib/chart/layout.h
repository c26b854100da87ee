/* Where a machine keeps its state: an array of 16-bit cells and an array of 64-bit words.
 *
 * Users store a machine in a struct of their own, and may copy that by assignment. So every type
 * that reads its bytes is marked as one that may alias any other. */
#ifndef SLI_LAYOUT_H
#define SLI_LAYOUT_H

#include "../base/portable.h"
#include "stateling.h"

typedef uint16_t SLI_MAY_ALIAS sli_cell;
typedef uint64_t SLI_MAY_ALIAS sli_word;

enum { SLI_PREVIOUS_CELL, SLI_STATUS_CELL, SLI_FIRST_SLOT_CELL };

/* Bits of the status cell. While it is 0, only rows and the cached deadline matter. */
enum {
    SLI_STALE = 1 << 0,       /* the next deadline must be worked out again */
    SLI_OVERDUE = 1 << 1,     /* a timer, kept event or waiting transition may be ready to go */
    SLI_JUST_EDITED = 1 << 2, /* no tick has passed since the chart was edited */
    SLI_KEEPS = 1 << 3        /* the store is not empty */
};

/* The cells are: previous, status, slots, waiting rows, state flags, history, copies of flags,
 * each region's previous leaf, what expressions need. The words are: clocks, the tree of deadlines,
 * copies of clocks, what expressions need. A chart has only those that it
 * needs, and the index of a cell that it lacks is 0. */
typedef struct sli_layout {
    uint32_t slot_count, cell_count, word_count, clock_count;
    uint32_t waiting_cell; /* for each slot, how many rows of its states wait on a hold */
    uint32_t tree_width;   /* the tree's leaves; 0 for a chart with few regions */
    uint32_t store_length, waiting_length; /* the most events, and held transitions, in the store */
    uint32_t event_words, entry_words,
        store_words; /* for its events, all its entries, and all of it */
    uint32_t heap_capacity;
    uint32_t shared_store_bytes; /* 0 if each event has room for the largest payload */
    uint32_t timer_count;        /* the most timers that can be due at once */
    uint32_t variables_cell;     /* a bit for each owned variable: it has had its first value */
    uint32_t variables_word;     /* the owned variables, in order */
    uint32_t random_word;        /* the generator's state */

    /* In bytes, in a machine's block. The word before the others holds the next deadline, and the
     * store comes last. A crowd has a column for each. */
    uint32_t words_offset, store_offset, machine_size;
    uint32_t deadline_words;    /* with time scales there are two, and the second is always 0 */
    uint32_t time_scale_offset; /* of the time scale, or 0. A crowd has a column for that too. */

    /* In words, in the stack that a run reserves. The selection comes first. */
    uint32_t timers_at, settled_at, loop_at, queue_at, scratch_words;
    uint32_t unwatched_steps; /* of a chain, before it is watched for a loop */
} sli_layout;

enum { SLI_IDLE, SLI_BUSY, SLI_STAND_IN };

/* The run pointer is needed only during a call, and the rest only between calls. They share one
 * place, so a machine with three clocks fits in a cache line. */
typedef union sli_link {
    struct {
        uint32_t fraction; /* of a tick, in units of 2^-32 */
        unsigned
            is_from_heap : 1; /* these bytes began in sling_machine_new, wherever they are now */
        unsigned serial : 31; /* by which a recorder knows the machine */
    } idle;
    void *run;
    sling_crowd *crowd;
} sli_link;

/* What a `sling_machine *` points to. In a block, the cells follow `ignored` at once, and the words
 * follow them. A stand-in for an agent has only the header. */
typedef struct SLI_MAY_ALIAS sli_header {
    const sling_chart *chart;
    void *user;
    sli_link link;
    union {
        uint64_t now;
        uint32_t agent;
    } own;
    uint16_t mode;
    /* Bit `id % 16` is set if the machine now ignores all events with such an id. Most sends then
     * return after one load. 0 is always safe. */
    uint16_t ignored;
} sli_header;

enum { SLI_CELLS_OFFSET = offsetof(sli_header, ignored) + sizeof(uint16_t) };

static inline sli_header *sli_header_of(const sling_machine *m)
{
    return (sli_header *)m;
}

#endif
