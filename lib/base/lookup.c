#include "lookup.h"

/* At most half of the slots fill, so that probes are short and always end. */
static uint32_t mask_for(uint32_t count)
{
    uint32_t size = 2;
    while (size < 2 * count)
        size *= 2;
    return size - 1;
}

int sli_ids_make(sli_ids *ids, sli_arena *arena, uint32_t count)
{
    ids->mask = mask_for(count);
    ids->slots = sli_arena_allocate(arena, (size_t)ids->mask + 1, sizeof *ids->slots);
    return ids->slots != NULL;
}

int sli_names_make(sli_names *names, sli_arena *arena, uint32_t count)
{
    const size_t slot_count = (2 * (size_t)count) + 1;
    sli_name_entry *entries = sli_arena_allocate(arena, count, sizeof *entries);
    sli_name_slot *slots = sli_arena_allocate(arena, slot_count, sizeof *slots);
    *names = (sli_names){.entries = {entries, 0, count}, .slots = {slots, slot_count}};
    return entries && slots;
}

uint32_t sli_span_hash(sli_span name)
{
    uint32_t hash = SLI_HASH_SEED;
    for (size_t i = 0; i < name.length; i++)
        hash = sli_extend_hash(hash, name.start[i]);
    return hash;
}

uint32_t sli_name_hash(const char *name)
{
    return sli_span_hash(sli_span_of(name));
}

sli_name_slot *sli_next_slot(sli_name_slots slots, uint32_t hash, sli_name_slot *last)
{
    if (!last)
        return slots.items + (((uint64_t)(uint32_t)(hash * 2654435769U) * slots.count) >> 32);
    return last + 1 < slots.items + slots.count ? last + 1 : slots.items;
}

static const sli_name_entry *find(const sli_names *names, sli_span name, uint32_t hash)
{
    const sli_name_entry *entries = names->entries.items;
    sli_name_slot *slot = NULL;
    while (names->entries.count && (slot = sli_next_slot(names->slots, hash, slot))->entry) {
        const sli_name_entry *entry = &entries[slot->entry - 1];
        if (slot->hash == hash && sli_spans_equal(entry->name, name))
            return entry;
    }
    return NULL;
}

static void insert(sli_names *names, sli_name_entry entry)
{
    const uint32_t hash = sli_span_hash(entry.name);
    sli_name_slot *slot = NULL;
    do
        slot = sli_next_slot(names->slots, hash, slot);
    while (slot->entry);
    ((sli_name_entry *)names->entries.items)[names->entries.count++] = entry;
    *slot = (sli_name_slot){hash, (uint32_t)names->entries.count};
}

uint32_t sli_names_add(sli_names *names, const char *name, uint32_t index)
{
    const uint32_t earlier = sli_names_find(names, name);
    if (!earlier)
        insert(names, (sli_name_entry){sli_span_of(name), {.index = index}});
    return earlier;
}

uint32_t sli_names_find(const sli_names *names, const char *name)
{
    return sli_names_find_span(names, sli_span_of(name));
}

uint32_t sli_names_find_span(const sli_names *names, sli_span name)
{
    const sli_name_entry *entry = find(names, name, sli_span_hash(name));
    return entry ? entry->value.index : 0;
}

uint32_t sli_names_find_prefix(const sli_names *names, const char *name)
{
    uint32_t longest = 0;
    uint32_t hash = SLI_HASH_SEED;
    for (size_t length = 0; name[length]; length++) {
        const sli_name_entry *entry =
            name[length] == '.' ? find(names, (sli_span){name, length}, hash) : NULL;
        if (entry)
            longest = entry->value.index;
        hash = sli_extend_hash(hash, name[length]);
    }
    return longest;
}

static int grow(sli_arena *arena, sli_names *names)
{
    const sli_name_entry *entries = names->entries.items;
    sli_names larger;
    if (arena->failed ||
        !sli_names_make(&larger, arena, (2 * (uint32_t)names->entries.count) + 2)) {
        arena->failed = 1;
        return 0;
    }
    for (size_t i = 0; i < names->entries.count; i++)
        insert(&larger, entries[i]);
    larger.typos = names->typos;
    *names = larger;
    return 1;
}

void *sli_names_put(sli_arena *arena, sli_names *names, sli_span name, void *pointer)
{
    const int is_full = names->entries.count == names->entries.capacity;
    if (!name.start || !pointer || (is_full && !grow(arena, names)))
        return NULL;
    insert(names, (sli_name_entry){name, {.pointer = pointer}});
    return pointer;
}

void *sli_names_get(const sli_names *names, sli_span name)
{
    const sli_name_entry *entry = find(names, name, sli_span_hash(name));
    return entry ? entry->value.pointer : NULL;
}
