#include "saved.h"

#include <stdio.h>
#include <stdlib.h>

sling_crowd *old_crowd;
static sling_machine *old_machine;
static sling_chart *old_chart;

saved save_of(const sling_machine *m)
{
    saved save = {0};
    ck_assert_int_eq(sling_save(m, save.bytes, sizeof save.bytes, &save.size), SLING_OK);
    return save;
}

saved save_of_crowd(const sling_crowd *crowd)
{
    saved save = {0};
    ck_assert_int_eq(sling_crowd_save(crowd, save.bytes, sizeof save.bytes, &save.size), SLING_OK);
    return save;
}

static uint64_t fnv1a(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 14695981039346656037U;
    while (size-- > 0)
        hash = (hash ^ *bytes++) * 1099511628211U;
    return hash;
}

static void put(uint8_t *at, size_t size, uint64_t value)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

void seal(saved *save)
{
    put(save->bytes + 8, 8, save->size);
    put(save->bytes + 16, 8, fnv1a(save->bytes + HEADER_SIZE, save->size - HEADER_SIZE));
    put(save->bytes + 24, 4, fnv1a(save->bytes, 24));
}

saved forged(uint8_t format, const void *body, size_t size)
{
    saved save = {HEADER_SIZE + size, {'S', 'L', 'N', 'G', format, 0, 1, 0}};
    memcpy(save.bytes + HEADER_SIZE, body, size);
    seal(&save);
    return save;
}

void free_old_chart(void)
{
    sling_machine_free(old_machine);
    sling_crowd_free(old_crowd);
    sling_chart_free(old_chart);
    old_machine = NULL;
    old_crowd = NULL;
    old_chart = NULL;
}

void forget_builder(void)
{
    sling_builder_free(fixture.builder);
    fixture.builder = NULL;
}

sling_machine *edit_chart(void)
{
    static sling_stand_in stand_in;
    free_old_chart();
    old_machine = fixture.machine;
    old_crowd = fixture.crowd;
    old_chart = fixture.chart;
    forget_builder();
    fixture.machine = NULL;
    fixture.crowd = NULL;
    fixture.chart = NULL;
    build();
    return old_crowd ? sling_crowd_machine(old_crowd, HERO, &stand_in) : old_machine;
}

sling_status carry_by(int means, sling_mapping mapping)
{
    const saved save = save_of(hero);
    const uint64_t checksum = sling_checksum(hero);
    sling_machine *old = edit_chart();
    const uint64_t untouched = sling_checksum(hero);
    const size_t allocations = fixture.allocator.calls;
    const sling_status status = means == BY_MOVE
                                    ? sling_move(hero, old, &mapping)
                                    : sling_load_mapped(hero, save.bytes, save.size, &mapping);
    ck_assert_uint_eq(fixture.allocator.calls, allocations);
    if (status < 0) {
        ck_assert_uint_eq(sling_checksum(old), checksum);
        ck_assert_uint_eq(sling_checksum(hero), untouched);
    } else if (means == BY_MOVE) {
        ck_assert(!sling_is_in(old, 0));
    }
    free_old_chart();
    return status;
}

void remove_state(sling_state_id id)
{
    size_t kept = 0;
    for (size_t i = 0; i < fixture.state_count; i++)
        if (fixture.states[i].id != id)
            fixture.states[kept++] = fixture.states[i];
    fixture.state_count = kept;
    kept = 0;
    for (size_t i = 0; i < fixture.row_count; i++)
        if (fixture.rows[i].from != id && fixture.rows[i].to != id)
            fixture.rows[kept++] = fixture.rows[i];
    fixture.row_count = kept;
}

static void tell_drop(const sling_drop *drop, void *context)
{
    static const char *const kinds[] = {"?",       "state", "previous", "history", "event",
                                        "waiting", "agent", "variable", "scale",   "field"};
    char word[80];
    const uint32_t number = drop->kind == SLING_DROPPED_AGENT ? drop->agent : drop->id;
    if (drop->name)
        (void)snprintf(word, sizeof word, "lost-%s:%s", kinds[drop->kind], drop->name);
    else
        (void)snprintf(word, sizeof word, "lost-%s:%u", kinds[drop->kind], (unsigned)number);
    note(drop->user ? drop->user : context, word);
}

sling_mapping reporting(uint32_t flags)
{
    return (sling_mapping){
        .size = sizeof(sling_mapping), .report = tell_drop, .context = player, .flags = flags};
}

saved read_fixture(const char *name)
{
    const char *folder = getenv("srcdir");
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/tests/snapshot/%s", folder ? folder : ".", name);
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot read %s", path);
    saved save = {0};
    save.size = fread(save.bytes, 1, sizeof save.bytes - 1, file);
    (void)fclose(file);
    return save;
}
