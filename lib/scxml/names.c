#include "names.h"

enum {
    FIRST_SLOTS = 8,
    LARGEST_SEARCHED = 128, /* a larger table has an index of typos instead */
    LONGEST_INDEXED = 64    /* bytes; indexing a name takes the square of its length */
};

/* FNV-1a. */
static const uint32_t HASH_START = 2166136261U;

static uint32_t hash_more(uint32_t hash, int byte)
{
    return (hash ^ (uint32_t)byte) * 16777619U;
}

uint32_t sli_scxml_hash(span name)
{
    uint32_t hash = HASH_START;
    for (size_t i = 0; i < name.length; i++)
        hash = hash_more(hash, (unsigned char)name.start[i]);
    return hash;
}

static size_t first_slot(uint32_t hash, size_t slot_count)
{
    return (size_t)(((uint64_t)(uint32_t)(hash * 2654435769U) * slot_count) >> 32);
}

static size_t next_slot(size_t slot, size_t slot_count)
{
    return slot + 1 < slot_count ? slot + 1 : 0;
}

static const name_entry *entry_at(const name_table *table, size_t number)
{
    return (const name_entry *)table->entries.items + (number - 1);
}

void *sli_scxml_find(const name_table *table, span name)
{
    if (!table->slots)
        return NULL;
    const uint32_t hash = sli_scxml_hash(name);
    for (size_t i = first_slot(hash, table->slot_count); table->slots[i].entry;
         i = next_slot(i, table->slot_count)) {
        const name_entry *entry = entry_at(table, table->slots[i].entry);
        if (table->slots[i].hash == hash && entry->name.length == name.length &&
            memcmp(entry->name.start, name.start, name.length) == 0)
            return entry->value;
    }
    return NULL;
}

static void place(name_slot *slots, size_t slot_count, name_slot slot)
{
    size_t i = first_slot(slot.hash, slot_count);
    while (slots[i].entry)
        i = next_slot(i, slot_count);
    slots[i] = slot;
}

static int make_room(arena *memory, name_table *table)
{
    if (table->entries.count < table->slot_count / 2)
        return 1;
    const size_t slot_count = table->slots ? 2 * table->slot_count : FIRST_SLOTS;
    name_slot *slots = sli_scxml_take(memory, slot_count, sizeof *slots);
    if (!slots)
        return 0;
    for (size_t i = 0; table->slots && i < table->slot_count; i++) {
        if (table->slots[i].entry)
            place(slots, slot_count, table->slots[i]);
    }
    table->slots = slots;
    table->slot_count = slot_count;
    return 1;
}

void *sli_scxml_add(arena *memory, name_table *table, span name, void *value)
{
    const name_entry entry = {name, value};
    if (!name.start || !value || !make_room(memory, table) ||
        !sli_scxml_append(memory, &table->entries, &entry, 1, sizeof entry))
        return NULL;
    place(table->slots, table->slot_count,
          (name_slot){sli_scxml_hash(name), (uint32_t)table->entries.count});
    return value;
}

/* Spelling. */

static span without_first(span text, size_t count)
{
    return (span){text.start + count, text.length - count};
}

/* Whether so many bytes added, dropped, changed or swapped make the two the same, case aside. */
static int is_within(span a, span b, unsigned edits)
{
    if (a.length > b.length + edits || b.length > a.length + edits)
        return 0;
    while (a.length && b.length && folded(a.start[0]) == folded(b.start[0])) {
        a = without_first(a, 1);
        b = without_first(b, 1);
    }
    if (!a.length || !b.length)
        return 1;
    if (!edits)
        return 0;
    const int swapped = a.length > 1 && b.length > 1 && folded(a.start[0]) == folded(b.start[1]) &&
                        folded(a.start[1]) == folded(b.start[0]);
    return (swapped && is_within(without_first(a, 2), without_first(b, 2), edits - 1)) ||
           is_within(without_first(a, 1), without_first(b, 1), edits - 1) ||
           is_within(without_first(a, 1), b, edits - 1) ||
           is_within(a, without_first(b, 1), edits - 1);
}

void sli_scxml_consider(guess *spelling, span candidate)
{
    const size_t length = spelling->word.length;
    const unsigned tolerated = (unsigned)(length > 1) + (unsigned)(length > 4);
    const unsigned too_many = spelling->best.length ? spelling->edits : tolerated + 1;
    for (unsigned edits = 0; edits < too_many; edits++) {
        if (is_within(spelling->word, candidate, edits)) {
            spelling->best = candidate;
            spelling->edits = edits;
            return;
        }
    }
}

/* Two names that are one edit apart become the same when each drops at most one byte. So the index
 * holds each name whole and with each byte dropped, and a word is looked up in the same forms.
 * Returns the slot for one such form: taken if the index has it, and otherwise free. */
static name_slot *typo_slot(const name_table *table, span name, size_t dropped)
{
    uint32_t hash = HASH_START;
    for (size_t i = 0; i < name.length; i++) {
        if (i != dropped)
            hash = hash_more(hash, folded(name.start[i]));
    }
    size_t i = first_slot(hash, table->typo_count);
    while (table->typos[i].entry && table->typos[i].hash != hash)
        i = next_slot(i, table->typo_count);
    table->typos[i].hash = hash;
    return &table->typos[i];
}

static size_t form_count(span name)
{
    return name.length <= LONGEST_INDEXED ? name.length + 1 : 0;
}

static int index_typos(arena *memory, name_table *table)
{
    size_t forms = 0;
    for (size_t entry = 1; entry <= table->entries.count; entry++)
        forms += form_count(entry_at(table, entry)->name);
    table->typo_count = (2 * forms) + 1;
    table->typos = sli_scxml_take(memory, table->typo_count, sizeof *table->typos);
    if (!table->typos)
        return 0;
    for (uint32_t entry = 1; entry <= table->entries.count; entry++) {
        const span name = entry_at(table, entry)->name;
        for (size_t dropped = 0; dropped < form_count(name); dropped++) {
            name_slot *slot = typo_slot(table, name, dropped);
            if (!slot->entry || dropped == name.length) /* a whole name is the better match */
                slot->entry = entry;
        }
    }
    return 1;
}

span sli_scxml_suggest(arena *memory, name_table *table, span word)
{
    guess spelling = {.word = word};
    if (table->entries.count <= LARGEST_SEARCHED) {
        for (size_t entry = 1; entry <= table->entries.count; entry++)
            sli_scxml_consider(&spelling, entry_at(table, entry)->name);
    } else if (table->typos || index_typos(memory, table)) {
        for (size_t dropped = 0; dropped < form_count(word); dropped++) {
            const name_slot *slot = typo_slot(table, word, dropped);
            if (slot->entry)
                sli_scxml_consider(&spelling, entry_at(table, slot->entry)->name);
        }
    }
    return spelling.best;
}
