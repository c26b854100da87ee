/* Looking names up, rightly spelt or not, in constant time. */
#ifndef SCXML_NAMES_H
#define SCXML_NAMES_H

#include "arena.h"
#include "text.h"

typedef struct name_entry {
    span name;
    void *value;
} name_entry;

typedef struct name_slot {
    uint32_t hash;
    uint32_t entry; /* from 1; 0 in a free slot */
} name_slot;

/* Starts zeroed. */
typedef struct name_table {
    list entries; /* name_entry, in the order added */
    name_slot *slots;
    size_t slot_count;
    name_slot *typos; /* made for the first suggestion; names added later are not in it */
    size_t typo_count;
} name_table;

/* The best spelling found so far for `word`. Set only that to begin. */
typedef struct guess {
    span word;
    span best; /* empty while nothing is near enough */
    unsigned edits;
} guess;

/* Tags in saves come from this hash, so it must never change. */
uint32_t sli_scxml_hash(span name);

/* The value of a name, or NULL. */
void *sli_scxml_find(const name_table *table, span name);
/* Adds a new name, whose text must last, with a value. Returns the value, or NULL without memory;
 * a NULL name or value stands for memory that has run out already. */
void *sli_scxml_add(arena *memory, name_table *table, span name, void *value);

/* Makes `candidate` the best spelling if it is near enough, and nearer than any before it. */
void sli_scxml_consider(guess *spelling, span candidate);
/* The name in the table that `word` may be a misspelling of; empty if there is none. */
span sli_scxml_suggest(arena *memory, name_table *table, span word);

#endif
