/* Hash tables of ids and of names. Nothing is ever removed, and 0 or NULL means "not there". */
#ifndef SLI_LOOKUP_H
#define SLI_LOOKUP_H

#include "memory.h"
#include "span.h"

typedef struct sli_id_slot {
    uint32_t id, index;
} sli_id_slot;

typedef struct sli_ids {
    sli_id_slot *slots;
    uint32_t mask;
} sli_ids;

typedef struct sli_name_entry {
    sli_span name; /* not copied, so its text must last */
    union {
        uint32_t index;
        void *pointer;
    } value;
} sli_name_entry;

typedef struct sli_name_slot {
    uint32_t hash;
    uint32_t entry; /* from 1; 0 in a free slot */
} sli_name_slot;

typedef struct sli_name_slots {
    sli_name_slot *items;
    size_t count;
} sli_name_slots;

/* Zeroed, it is an empty table. It holds either indices or pointers. */
typedef struct sli_names {
    sli_list entries; /* sli_name_entry, in the order added */
    sli_name_slots slots;
    sli_name_slots typos; /* made by the first sli_suggest(); later names are not in it */
} sli_names;

/* Both reserve `count` entries, and return 0 if memory runs out. */
int sli_ids_make(sli_ids *ids, sli_arena *arena, uint32_t count);
int sli_names_make(sli_names *names, sli_arena *arena, uint32_t count);

/* The slot that has this id, or the empty one where it belongs. */
static inline sli_id_slot *sli_ids_slot(const sli_ids *ids, uint32_t id)
{
    uint32_t at = (uint32_t)((id * UINT64_C(0x9E3779B97F4A7C15)) >> 40) & ids->mask;
    while (ids->slots[at].id != id && ids->slots[at].id != 0)
        at = (at + 1) & ids->mask;
    return &ids->slots[at];
}

static inline uint32_t sli_ids_find(const sli_ids *ids, uint32_t id)
{
    return sli_ids_slot(ids, id)->index;
}

/* FNV-1a. Saves hold these hashes, so they must never change. */
#define SLI_HASH_SEED 2166136261U

static inline uint32_t sli_extend_hash(uint32_t hash, int byte)
{
    return (hash ^ (unsigned char)byte) * 16777619U;
}

uint32_t sli_span_hash(sli_span name);
uint32_t sli_name_hash(const char *name);

/* Set in the tag of every id, to keep those from the small numbers that hosts use. */
#define SLI_TAG_BIT UINT32_C(0x80000000)

/* The tag of a delayed event that has a text as its id. */
static inline uint32_t sli_tag_for_id(sli_span id)
{
    return sli_span_hash(id) | SLI_TAG_BIT;
}

/* Walks the slots where a hash may be: pass NULL first, and then the last result. */
sli_name_slot *sli_next_slot(sli_name_slots slots, uint32_t hash, sli_name_slot *last);

/* For a table that has an entry reserved. Returns the index that has the name already, or 0 once
 * it is added. */
uint32_t sli_names_add(sli_names *names, const char *name, uint32_t index);
uint32_t sli_names_find(const sli_names *names, const char *name);
uint32_t sli_names_find_span(const sli_names *names, sli_span name);
/* The longest entry that `name` begins with, followed by a dot. */
uint32_t sli_names_find_prefix(const sli_names *names, const char *name);

/* Adds a new name, and grows the table if it must. Returns `pointer`, or NULL without memory. A
 * NULL name or pointer means that memory has run out already. */
void *sli_names_put(sli_arena *arena, sli_names *names, sli_span name, void *pointer);
void *sli_names_get(const sli_names *names, sli_span name);

#endif
