/* A real save of a machine or a crowd, edited by the input and mostly given a sound frame again,
 * then loaded on its own chart or a similar one. A refusal must change nothing, and what loads must
 * be valid, be saved whole, and run. */
#include "fuzz/fuzz.h"
#include "support/random_user.h"

#include <string.h>

/* The frame, as doc/saves.md has it. */
enum { FORMAT_AT = 4, LENGTH_AT = 8, BODY_HASH_AT = 16, HEADER_HASH_AT = 24, BODY_AT = 28 };

enum { MAX_AGENTS = 4, MAX_SAVE = 1 << 14, MAX_STRETCH = 24, RENAMES = 2, CALLS_AFTER = 6 };

typedef struct save {
    size_t size;
    uint8_t bytes[MAX_SAVE];
} save;

/* One machine, or a crowd. */
typedef struct machine_set {
    random_chart *rows;
    sling_chart *chart;
    sling_machine *machine;
    sling_crowd *crowd;
    uint32_t count;
    random_user users[MAX_AGENTS];
    transcript lines;
} machine_set;

static test_choices choices;

static uint32_t below(size_t bound)
{
    return choose_below(&choices, (uint32_t)bound);
}

static sling_machine *member(machine_set *p, uint32_t index, sling_stand_in *stand_in)
{
    return p->crowd ? sling_crowd_machine(p->crowd, index, stand_in) : p->machine;
}

static void play(machine_set *p, uint32_t calls)
{
    for (uint32_t call = 0; call < calls * p->count; call++) {
        sling_stand_in stand_in;
        random_user_act(&p->users[call % p->count], member(p, call % p->count, &stand_in));
        if (p->crowd && call % 5 == 4)
            sling_crowd_advance(p->crowd, p->rows->time_unit);
    }
}

/* Two charts seldom lay out their payloads alike. */
static sling_chart *build_with_fields(const random_chart *rows)
{
    static const char *const names[] = {NULL, "a", "b"};
    sling_builder *b = random_chart_builder(rows);
    for (uint32_t i = below(4); i < 3; i++) {
        sling_payload_def field = {.name = names[i]};
        field.type = below(SLING_UINT32 + 1);
        field.offset = below(12);
        sling_add_payloads(b, &field, 1, sizeof field);
    }
    sling_chart *chart = sling_build(b);
    require(chart != NULL, "a chart with payload fields was refused");
    sling_builder_free(b);
    return chart;
}

static void make_set(machine_set *p, random_chart *rows, int is_crowd)
{
    const uint32_t seed = below(256);
    *p = (machine_set){.rows = rows, .chart = build_with_fields(rows)};
    p->count = is_crowd ? 1 + below(MAX_AGENTS) : 1;
    for (uint32_t i = 0; i < p->count; i++)
        p->users[i] = random_user_new(mix(seed, i), rows, &p->lines);
    if (is_crowd)
        p->crowd = sling_crowd_new(p->chart, p->count, p->users, sizeof p->users[0]);
    else
        p->machine = sling_machine_new(p->chart, p->users);
    play(p, below(16));
}

static void free_set(machine_set *p)
{
    sling_machine_free(p->machine);
    sling_crowd_free(p->crowd);
    sling_chart_free(p->chart);
    transcript_free(&p->lines);
    free(p->rows);
}

static void write_save(const machine_set *p, save *s)
{
    const sling_status status = p->crowd ? sling_crowd_save(p->crowd, s->bytes, MAX_SAVE, &s->size)
                                         : sling_save(p->machine, s->bytes, MAX_SAVE, &s->size);
    require(status == SLING_OK, "a save failed");
}

static int saves_as(const machine_set *p, const save *expected)
{
    static save actual;
    write_save(p, &actual);
    return actual.size == expected->size && memcmp(actual.bytes, expected->bytes, actual.size) == 0;
}

/* From a block of the exact size, so that a read past its end shows. */
static sling_status load(machine_set *p, const save *s, const sling_mapping *mapping)
{
    void *bytes = malloc(s->size ? s->size : 1);
    require(bytes != NULL, "out of memory");
    memcpy(bytes, s->bytes, s->size);
    sling_status status;
    if (p->crowd)
        status = mapping ? sling_crowd_load_mapped(p->crowd, bytes, s->size, mapping)
                         : sling_crowd_load(p->crowd, bytes, s->size);
    else
        status = mapping ? sling_load_mapped(p->machine, bytes, s->size, mapping)
                         : sling_load(p->machine, bytes, s->size);
    free(bytes);
    return status;
}

/* Replaces a stretch by the input's bytes, or by another stretch: often whole records. */
static void edit(save *s)
{
    uint8_t added[MAX_STRETCH];
    const size_t first = s->size < BODY_AT || chance(&choices, 5) ? 0 : BODY_AT;
    const size_t at = first + below(s->size - first + 1);
    const size_t cut = below(s->size - at < MAX_STRETCH ? s->size - at + 1 : MAX_STRETCH);
    const size_t length = below(2) ? below(MAX_STRETCH) : cut;
    const size_t from = below(2) ? below(s->size + 1) : s->size;
    if (s->size - cut + length > MAX_SAVE)
        return;
    for (size_t i = 0; i < length; i++)
        added[i] = from + i < s->size ? s->bytes[from + i] : (uint8_t)below(256);
    memmove(s->bytes + at + length, s->bytes + at + cut, s->size - at - cut);
    memcpy(s->bytes + at, added, length);
    s->size = s->size - cut + length;
}

static void change_a_byte(save *s)
{
    if (s->size > BODY_AT) {
        uint8_t *byte = &s->bytes[BODY_AT + below(s->size - BODY_AT)];
        *byte = (uint8_t)(*byte + below(256));
    }
}

static uint64_t fnv1a(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001B3U;
    return hash;
}

static void set_field(save *s, size_t at, size_t end, uint64_t value)
{
    for (; at < end; at++, value >>= 8)
        s->bytes[at] = (uint8_t)value;
}

static void repair_frame(save *s)
{
    if (s->size < BODY_AT)
        return;
    set_field(s, LENGTH_AT, BODY_HASH_AT, s->size);
    set_field(s, BODY_HASH_AT, HEADER_HASH_AT, fnv1a(s->bytes + BODY_AT, s->size - BODY_AT));
    set_field(s, HEADER_HASH_AT, BODY_AT, fnv1a(s->bytes, HEADER_HASH_AT));
}

static sling_rename any_rename(const random_chart *from, const random_chart *to)
{
    if (below(2)) {
        const sling_event_def *old = &from->events[below(from->event_count)];
        return (sling_rename){.old_name = old->name,
                              .old_id = old->name ? 0 : old->id,
                              .new_id = to->events[below(to->event_count)].id,
                              .kind = SLING_RENAME_EVENT};
    }
    const sling_state_def *old = &from->states[below(from->state_count)];
    return (sling_rename){.old_name = old->name,
                          .old_id = old->name ? 0 : old->id,
                          .new_id = to->states[below(to->state_count)].id};
}

/* Reads the name, so that a bad one shows. */
static void count_drop(const sling_drop *drop, void *context)
{
    *(size_t *)context += 1 + (drop->name ? strlen(drop->name) : 0);
}

static void require_sound(machine_set *p)
{
    static save again;
    for (uint32_t i = 0; i < p->count; i++) {
        sling_stand_in stand_in;
        require_valid(member(p, i, &stand_in));
    }
    write_save(p, &again);
    require(load(p, &again, NULL) == SLING_OK, "what was loaded gives a save that does not load");
    require(saves_as(p, &again), "a save changed by being loaded");
}

static void try_loading(machine_set *p, const save *s, const random_chart *old_rows)
{
    static save before;
    size_t dropped = 0;
    sling_rename renames[RENAMES];
    sling_mapping mapping = {.size = sizeof mapping,
                             .renames = renames,
                             .rename_size = sizeof renames[0],
                             .report = count_drop,
                             .context = &dropped};
    const int is_mapped = below(3) > 0;
    mapping.flags = is_mapped ? below(4) : 0;
    while (is_mapped && mapping.rename_count < RENAMES && chance(&choices, 30))
        renames[mapping.rename_count++] = any_rename(old_rows, p->rows);

    write_save(p, &before);
    p->lines.count = 0;
    const sling_status status = load(p, s, is_mapped ? &mapping : NULL);
    if (sling_is_refusal(status) || !(mapping.flags & SLING_MAP_CALLBACKS))
        require(p->lines.count == 0, "a load ran callbacks unasked");
    if (sling_is_refusal(status)) {
        require(saves_as(p, &before), "a refused load changed something");
        return;
    }
    require(status >= 0 || mapping.flags & SLING_MAP_CALLBACKS, "a load failed with no refusal");
    require(status < 0 || (status == SLING_PARTIAL) == (dropped > 0),
            "the status and the report disagree");
    require_sound(p);
    play(p, CALLS_AFTER);
    require_sound(p);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static save s;
    machine_set old;
    machine_set fresh;
    choices = choices_from(bytes, size);
    const uint32_t seed = below(1 << 16);
    const uint32_t features =
        (WITH_ALL & ~below(WITH_ALL + 1)) | expressions_at_times(seed) | options_at_times(seed);
    const uint32_t state_count = 1 + below(20);
    const int is_crowd = below(2) == 1;
    /* One seed grows much the same tree at any size, and keeps the unit of time. */
    make_set(&old, random_chart_new(seed, features, state_count), is_crowd);
    random_chart *rows = below(2)
                             ? random_chart_new(seed, features ^ 1U << below(16), 1 + below(20))
                             : random_chart_new(seed, features, state_count);
    make_set(&fresh, rows, is_crowd != chance(&choices, 2));

    write_save(&old, &s);
    if (chance(&choices, 25)) /* the older formats have many of the same records */
        s.bytes[FORMAT_AT] = (uint8_t)(1 + below(2));
    while (choices.bytes_left && below(4) > 0)
        (below(2) ? edit : change_a_byte)(&s);
    if (!chance(&choices, 5))
        repair_frame(&s);
    try_loading(&fresh, &s, old.rows);
    free_set(&old);
    free_set(&fresh);
    return 0;
}
