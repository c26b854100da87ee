#include "recorder.h"

#include <string.h>

static void apply(const sli_ring_entry *entry, sli_fact *facts)
{
    if (entry->place != SLI_NONE)
        facts[entry->place] = (sli_fact){entry->fact_kind, entry->fact_id, entry->value};
    else if (entry->kind == SLI_CLEAR_FACTS)
        memset(facts, 0, entry->character->chart->fact_count * sizeof *facts);
}

static void add_old(sling_recorder *r, sli_character *character)
{
    character->previous = NULL;
    character->next = r->old_characters;
    if (character->next)
        character->next->previous = character;
    r->old_characters = character;
}

static void remove_old(sling_recorder *r, sli_character *character)
{
    *(character->previous ? &character->previous->next : &r->old_characters) = character->next;
    if (character->next)
        character->next->previous = character->previous;
    character->chart->users--;
    r->detached_count--;
    sli_heap_release(r, character);
}

void sli_ring_pop(sling_recorder *r)
{
    const sli_ring_entry *entry = &sli_ring_at(r, 0)->entry;
    sli_character *character = entry->character;
    const size_t length = entry->payload_size > 0 ? 2 : 1;
    r->first = (size_t)(sli_ring_at(r, length) - r->slots);
    r->count -= length;

    apply(entry, sli_old_facts(character));
    character->old_ticks = entry->ticks;
    character->old_time = r->old_time = entry->time;
    if (entry->kind == SLING_RECORD_MOVED) {
        character->numbering = character->moved_from->numbering;
        remove_old(r, character->moved_from);
    }
    if (entry->kind == SLING_RECORD_ATTACHED || entry->kind == SLING_RECORD_MOVED)
        add_old(r, character);
    if (entry->kind == SLING_RECORD_DETACHED)
        remove_old(r, character);
}

/* The facts that belong to a record leave with it, so the oldest facts are never half set. */
void sli_lose_until(sling_recorder *r, size_t count)
{
    for (int is_whole = 1; r->count > count || (!is_whole && r->count > 0);) {
        is_whole = sli_is_record(&sli_ring_at(r, 0)->entry);
        r->lost += (uint64_t)is_whole;
        r->lost_unwritten += (uint64_t)is_whole;
        sli_ring_pop(r);
    }
}

void sli_ring_push(sling_recorder *r, sli_ring_entry *entry, const void *payload)
{
    entry->time = r->time;
    entry->ticks = entry->character->ticks;
    apply(entry, entry->character->facts);
    sli_lose_until(r, r->capacity - (entry->payload_size > 0 ? 2 : 1));
    sli_ring_at(r, r->count++)->entry = *entry;
    if (entry->payload_size > 0)
        memcpy(sli_ring_at(r, r->count++)->payload, payload, entry->payload_size);
}

static void shrink_ring(sling_recorder *r, size_t capacity)
{
    sli_lose_until(r, capacity);
    const int wraps = r->first + r->count > r->capacity;
    const size_t moved = wraps ? r->capacity - r->first : r->count;
    const size_t first = wraps ? capacity - moved : 0;
    memmove(r->slots + first, r->slots + r->first, moved * sizeof *r->slots);
    r->first = first;
    r->capacity = capacity;
}

void sli_fit_ring(sling_recorder *r)
{
    const size_t fitting = (size_t)((char *)r->heap - (char *)r->slots) / sizeof *r->slots;
    /* Shrinking moves entries, so it makes room for more than is needed now. */
    const size_t spare = r->least_capacity / 16;
    if (fitting < r->capacity)
        shrink_ring(r, fitting > r->least_capacity + spare ? fitting - spare : r->least_capacity);
}
