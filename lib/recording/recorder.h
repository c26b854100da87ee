/* A recorder's memory: its own struct, a hash table of characters, the ring, and then a heap of
 * charts and characters, which grows down into the ring.
 *
 * It keeps each character's facts twice: as they are after the newest entry, to see what changes,
 * and as they were before the oldest, to begin a recording there. It never follows a pointer to a
 * machine, which may move or be freed without notice. */
#ifndef SLI_RECORDER_H
#define SLI_RECORDER_H

#include "../machine/tracer.h"
#include "facts.h"
#include "format.h"

/* A chart or a character gets its number when it is first written to a recording. */
typedef struct sli_numbering {
    uint32_t recording; /* in which that was; 0 for none */
    uint32_t number;
} sli_numbering;

/* Its tracer and its description follow it. It stays after its last character, as a copy of a
 * machine may still point at the tracer, until its memory is needed. */
typedef struct sli_recorded_chart {
    struct sli_recorded_chart *next; /* the one that was added before it */
    sling_recorder *recorder;
    size_t users;
    sling_tracer *tracer;
    const uint8_t *description;
    size_t description_size;
    uint32_t fact_count;
    sli_numbering numbering;
} sli_recorded_chart;

/* A character on one chart. It lasts until the entry that ends it has left the ring. */
typedef struct sli_character {
    struct sli_character *next_in_bucket;
    struct sli_character *next, *previous; /* of those that are attached before the oldest entry */
    struct sli_character *moved_from;
    sli_recorded_chart *chart;
    uintptr_t address; /* where its machine was last seen; a copy has another */
    uint32_t serial, agent;
    sli_numbering numbering;
    char label[SLING_MAX_LABEL + 1];

    uint64_t ticks;
    uint64_t anchor_ticks, anchor_time; /* one moment, by its clock and by the recorder's */
    /* Since a state last entered: a bit, modulo 64, for each polled row that was held, and for
     * each event that was kept. */
    uint64_t held_rows, kept_events;
    int is_retrying; /* one of those events is being tried again, with no result yet */
    uint32_t active_count, last_kind;

    uint64_t old_ticks, old_time;
    sli_fact facts[]; /* the newest, and then the oldest */
} sli_character;

/* Kinds of entry that change the facts, but are not records. */
enum { SLI_CLEAR_FACTS = 254, SLI_SET_FACT = 255 };

typedef struct sli_ring_entry {
    sli_character *character;
    uint64_t time, ticks;
    uint64_t value; /* of the fact */
    sling_state_id state, source, target;
    sling_event_id event;
    uint32_t row;
    uint32_t place; /* of the fact that it changes, or SLI_NONE */
    uint32_t fact_id;
    uint8_t fact_kind, kind, result, payload_size;
} sli_ring_entry;

/* A payload takes the slot after its entry. */
typedef union sli_ring_slot {
    sli_ring_entry entry;
    uint8_t payload[SLING_MAX_RECORDED_PAYLOAD];
} sli_ring_slot;

/* What comes before each chart and character. */
typedef struct sli_allocation {
    uint32_t words; /* with this one */
    uint32_t is_free;
} sli_allocation;

struct sling_recorder {
    sli_shared lock;
    uint32_t flags;
    uint32_t last_serial;
    uint64_t time;
    double spare_time; /* what rounding to microseconds has left over */
    int is_ticked;
    int has_lost_character; /* in a move, since the last flush */

    sli_character **buckets;
    size_t bucket_mask;
    sli_recorded_chart *charts;
    size_t detached_count; /* characters that only the ring still needs */
    sli_allocation *heap, *heap_end;
    sli_allocation *searched_to; /* no free allocation before it has `searched_for` words */
    size_t searched_for;

    sli_ring_slot *slots;
    size_t capacity, least_capacity, first, count;
    sli_character *old_characters;
    uint64_t old_time; /* of the last entry that has left the ring */
    uint64_t lost, lost_unwritten;

    /* The recording that is being written. */
    int has_begun;
    uint32_t recording, chart_count, character_count;
    uint64_t written_time, bytes_to_keyframe;
};

/* ring.c */

static inline int sli_is_record(const sli_ring_entry *entry)
{
    return entry->kind < SLI_CLEAR_FACTS;
}

static inline sli_ring_slot *sli_ring_at(const sling_recorder *r, size_t offset)
{
    const size_t index = r->first + offset;
    return &r->slots[index < r->capacity ? index : index - r->capacity];
}

static inline sli_fact *sli_old_facts(const sli_character *character)
{
    return (sli_fact *)character->facts + character->chart->fact_count;
}

/* Stamps an entry, applies it to the newest facts, and adds it. */
void sli_ring_push(sling_recorder *r, sli_ring_entry *entry, const void *payload);
/* Removes the oldest entry, and applies it to the oldest facts. Until the next push, it and its
 * character can still be read. */
void sli_ring_pop(sling_recorder *r);
/* Loses the oldest records, until at most `count` slots are in use. */
void sli_lose_until(sling_recorder *r, size_t count);
/* Makes the ring end at or before `heap`. */
void sli_fit_ring(sling_recorder *r);

/* heap.c */

/* Frees what it can until `count` allocations of this size fit, and returns whether they do. */
int sli_heap_reserve(sling_recorder *r, uint64_t size, size_t count);
/* NULL if it does not fit. */
void *sli_heap_allocate(sling_recorder *r, uint64_t size);
/* Its bytes stay as they are until the next sli_heap_allocate(). */
void sli_heap_release(sling_recorder *r, void *memory);

/* characters.c */

/* This and the next return NULL if there is no room. */
sli_recorded_chart *sli_add_chart(sling_recorder *r, const sling_chart *chart, sling_trace_fn hook,
                                  sli_notice_fn notify);
sli_character *sli_add_character(sli_recorded_chart *chart, sling_machine *m, const char *label);
int sli_has_room_for(sli_recorded_chart *chart, size_t characters);
/* NULL for a copy of a machine that has been detached. */
sli_character *sli_find_character(const sling_recorder *r, const sling_machine *m);
void sli_forget_character(sling_recorder *r, const sli_character *character);

/* observe.c. Each brings the character's clock up to date. */

/* Does only that. Returns 0 if the clock has gone back. */
int sli_update_character_clock(sli_character *character, const sling_machine *m,
                               const sli_view *view);
void sli_observe_record(sli_character *character, const sling_trace *record);
/* Records whatever differs from the facts. */
void sli_observe_changes(sli_character *character, const sling_machine *m);
void sli_observe_scale(sli_character *character, const sling_machine *m);
/* Records one of the `SLING_RECORD_` kinds. */
void sli_observe_lifecycle(sli_character *character, const sling_machine *m, uint32_t kind);

#endif
