#include "spelling.h"

enum {
    LARGEST_SEARCHED = 128, /* a larger table has an index of typos instead */
    LONGEST_INDEXED = 64    /* bytes; indexing a name takes the square of its length */
};

static sli_span name_at(const sli_names *table, size_t number)
{
    return ((const sli_name_entry *)table->entries.items)[number - 1].name;
}

/* Whether so many bytes added, dropped, changed or swapped make the two the same, case aside. */
static int is_within_edits(sli_span a, sli_span b, unsigned edits)
{
    if (a.length > b.length + edits || b.length > a.length + edits)
        return 0;
    while (a.length && b.length && sli_lower_case(a.start[0]) == sli_lower_case(b.start[0])) {
        a = sli_span_after(a, 1);
        b = sli_span_after(b, 1);
    }
    if (!a.length || !b.length)
        return 1;
    if (!edits)
        return 0;
    const int swapped = a.length > 1 && b.length > 1 &&
                        sli_lower_case(a.start[0]) == sli_lower_case(b.start[1]) &&
                        sli_lower_case(a.start[1]) == sli_lower_case(b.start[0]);
    return (swapped && is_within_edits(sli_span_after(a, 2), sli_span_after(b, 2), edits - 1)) ||
           is_within_edits(sli_span_after(a, 1), sli_span_after(b, 1), edits - 1) ||
           is_within_edits(sli_span_after(a, 1), b, edits - 1) ||
           is_within_edits(a, sli_span_after(b, 1), edits - 1);
}

void sli_consider(sli_guess *spelling, sli_span candidate)
{
    const size_t length = spelling->word.length;
    const unsigned tolerated = (unsigned)(length > 1) + (unsigned)(length > 4);
    const unsigned too_many = spelling->best.length ? spelling->edits : tolerated + 1;
    for (unsigned edits = 0; edits < too_many; edits++) {
        if (is_within_edits(spelling->word, candidate, edits)) {
            spelling->best = candidate;
            spelling->edits = edits;
            return;
        }
    }
}

/* Two names that are one edit apart become the same when each drops at most one byte. So the index
 * holds each name whole and with each byte dropped, and a word is looked up in the same forms.
 * Returns the slot for one such form: taken if the index has it, and otherwise free. */
static sli_name_slot *typo_slot(const sli_names *table, sli_span name, size_t dropped)
{
    uint32_t hash = SLI_HASH_SEED;
    for (size_t i = 0; i < name.length; i++) {
        if (i != dropped)
            hash = sli_extend_hash(hash, sli_lower_case(name.start[i]));
    }
    sli_name_slot *slot = NULL;
    do
        slot = sli_next_slot(table->typos, hash, slot);
    while (slot->entry && slot->hash != hash);
    slot->hash = hash;
    return slot;
}

static size_t form_count(sli_span name)
{
    return name.length <= LONGEST_INDEXED ? name.length + 1 : 0;
}

static int index_typos(sli_arena *arena, sli_names *table)
{
    size_t forms = 0;
    for (size_t entry = 1; entry <= table->entries.count; entry++)
        forms += form_count(name_at(table, entry));
    table->typos.count = (2 * forms) + 1;
    table->typos.items = sli_arena_take(arena, table->typos.count, sizeof *table->typos.items);
    if (!table->typos.items)
        return 0;
    for (uint32_t entry = 1; entry <= table->entries.count; entry++) {
        const sli_span name = name_at(table, entry);
        for (size_t dropped = 0; dropped < form_count(name); dropped++) {
            sli_name_slot *slot = typo_slot(table, name, dropped);
            if (!slot->entry || dropped == name.length) /* a whole name is the better match */
                slot->entry = entry;
        }
    }
    return 1;
}

sli_span sli_suggest(sli_arena *arena, sli_names *table, sli_span word)
{
    sli_guess spelling = {.word = word};
    if (table->entries.count <= LARGEST_SEARCHED) {
        for (size_t entry = 1; entry <= table->entries.count; entry++)
            sli_consider(&spelling, name_at(table, entry));
    } else if (table->typos.items || index_typos(arena, table)) {
        for (size_t dropped = 0; dropped < form_count(word); dropped++) {
            const sli_name_slot *slot = typo_slot(table, word, dropped);
            if (slot->entry)
                sli_consider(&spelling, name_at(table, slot->entry));
        }
    }
    return spelling.best;
}

sli_span sli_math_function(sli_span word)
{
    const char *names = "Math.abs Math.ceil Math.floor Math.fround Math.max Math.min Math.pow "
                        "Math.random Math.round Math.sign Math.sqrt Math.trunc";
    sli_span name = sli_next_word(&names);
    while (name.length > 0 && !sli_spans_equal(sli_span_after(name, strlen("Math.")), word))
        name = sli_next_word(&names);
    return name;
}
