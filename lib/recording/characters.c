/* The charts and characters that a recorder knows. */
#include "../base/utf8.h"
#include "recorder.h"

#include <string.h>

static size_t rounded(size_t size)
{
    return 8 * sli_words_for(size);
}

/* A sling_write_fn. Its context points at the bytes that should come next. */
static int32_t matches(const void *bytes, size_t size, void *context)
{
    const uint8_t **expected = context;
    *expected += size;
    return memcmp(*expected - size, bytes, size) == 0;
}

/* A chart may be freed, and another built at its address. */
static int describes(const sli_recorded_chart *known, const sling_chart *chart, uint64_t size)
{
    if (known->tracer->origin != chart || known->description_size != size)
        return 0;
    uint8_t buffer[256];
    const uint8_t *expected = known->description;
    sli_encoder out = {buffer, sizeof buffer, .write = matches, .context = (void *)&expected};
    sli_put_chart(&out, chart);
    sli_drain(&out);
    return !out.has_failed;
}

static sli_recorded_chart *new_chart(sling_recorder *r, const sling_chart *chart, uint64_t size)
{
    const size_t header_size = rounded(sizeof(sli_recorded_chart));
    const size_t tracer_size = rounded(sizeof(sling_tracer));
    char *memory = sli_heap_allocate(r, header_size + tracer_size + size);
    if (!memory)
        return NULL;
    sli_encoder out = {.buffer = (uint8_t *)memory + header_size + tracer_size,
                       .capacity = (size_t)size};
    sli_put_chart(&out, chart);
    sli_recorded_chart *added = (void *)memory;
    *added = (sli_recorded_chart){.next = r->charts,
                                  .recorder = r,
                                  .tracer = (void *)(memory + header_size),
                                  .description = out.buffer,
                                  .description_size = out.used,
                                  .fact_count = sli_fact_count(chart)};
    r->charts = added;
    return added;
}

sli_recorded_chart *sli_add_chart(sling_recorder *r, const sling_chart *chart, sling_trace_fn hook,
                                  sli_notice_fn notify)
{
    sli_encoder counter = {0};
    sli_put_chart(&counter, chart);
    sli_recorded_chart *found = r->charts;
    while (found && !describes(found, chart, counter.total))
        found = found->next;
    if (!found)
        found = new_chart(r, chart, counter.total);
    if (!found)
        return NULL;
    /* An equal chart at the same address may still have its tables elsewhere. */
    sli_tracer_init(found->tracer, chart, hook, found, r->flags);
    found->tracer->notify = notify;
    return found;
}

static size_t character_size(const sli_recorded_chart *chart)
{
    return rounded(sizeof(sli_character)) + 2 * (size_t)chart->fact_count * sizeof(sli_fact);
}

int sli_has_room_for(sli_recorded_chart *chart, size_t characters)
{
    chart->users++; /* so that the chart is not freed to make room */
    const int has_room = sli_heap_reserve(chart->recorder, character_size(chart), characters);
    chart->users--;
    return has_room;
}

static sli_character **bucket_of(const sling_recorder *r, uint32_t serial, uint32_t agent)
{
    return &r->buckets[(serial * 40503U + agent) & r->bucket_mask];
}

sli_character *sli_add_character(sli_recorded_chart *chart, sling_machine *m, const char *label)
{
    sling_recorder *r = chart->recorder;
    if (!sli_has_room_for(chart, 1))
        return NULL;
    sli_character *character = sli_heap_allocate(r, character_size(chart));
    *character = (sli_character){.chart = chart};
    chart->users++;
    const int shares_serial = sli_is_agent(m) && sli_tracer_in_use(m);
    sli_attach(chart->tracer, m, shares_serial ? sli_serial_of(m) : ++r->last_serial);
    character->serial = sli_serial_of(m);
    character->agent = sling_agent(m);
    const sli_span kept = sli_utf8_cut(sli_span_of(label ? label : ""), SLING_MAX_LABEL);
    memcpy(character->label, kept.start, kept.length);

    sli_character **bucket = bucket_of(r, character->serial, character->agent);
    character->next_in_bucket = *bucket;
    *bucket = character;
    return character;
}

sli_character *sli_find_character(const sling_recorder *r, const sling_machine *m)
{
    const uint32_t serial = sli_serial_of(m);
    const uint32_t agent = sling_agent(m);
    sli_character *character = *bucket_of(r, serial, agent);
    while (character && (character->serial != serial || character->agent != agent))
        character = character->next_in_bucket;
    return character;
}

void sli_forget_character(sling_recorder *r, const sli_character *character)
{
    sli_character **link = bucket_of(r, character->serial, character->agent);
    while (*link != character)
        link = &(*link)->next_in_bucket;
    *link = character->next_in_bucket;
    r->detached_count++;
}
