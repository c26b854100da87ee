/* Making a recorder, and attaching it. */
#include "recorder.h"

#include "../engine/clock.h"

#include <string.h>

enum { BYTES_FOR_EACH_BUCKET = 1024 };

sling_recorder *sling_recorder_init(void *memory, size_t size, uint32_t flags)
{
    if (!memory || (uintptr_t)memory % 8 != 0 || size < SLING_MIN_RECORDER_SIZE ||
        (flags & ~(uint32_t)SLI_TRACER_FLAGS))
        return NULL;
    size_t bucket_count = 1;
    while (bucket_count < size / BYTES_FOR_EACH_BUCKET)
        bucket_count *= 2;
    uint64_t *buckets = (uint64_t *)memory + sli_words_for(sizeof(sling_recorder));
    uint64_t *slots = buckets + sli_words_for(bucket_count * sizeof(sli_character *));
    char *end = (char *)memory + size / 8 * 8;
    const size_t capacity = (size_t)(end - (char *)slots) / sizeof(sli_ring_slot);
    sling_recorder *r = memory;
    *r = (sling_recorder){.flags = flags,
                          .buckets = memset(buckets, 0, (size_t)(slots - buckets) * 8),
                          .bucket_mask = bucket_count - 1,
                          .searched_for = SIZE_MAX,
                          .heap = (void *)end,
                          .heap_end = (void *)end,
                          .slots = (void *)slots,
                          .capacity = capacity,
                          .least_capacity = capacity / 4};
    return r;
}

/* It is held only while a few entries are added, so waiting threads spin. */
static void lock(sling_recorder *r)
{
    while (SLI_SHARED_ADD(&r->lock, 1) != 1) {
        SLI_SHARED_ADD(&r->lock, -1);
        while (SLI_SHARED_READ(&r->lock) != 0) {
        }
    }
}

static void unlock(sling_recorder *r)
{
    SLI_SHARED_ADD(&r->lock, -1);
}

static void on_trace_record(const sling_trace *record, void *context)
{
    sling_recorder *r = ((sli_recorded_chart *)context)->recorder;
    lock(r);
    sli_character *character = sli_find_character(r, record->machine);
    if (character)
        sli_observe_record(character, record);
    unlock(r);
}

static void on_tracer_notice(sling_tracer *tracer, sli_notice notice, const sling_machine *m,
                             sling_machine *other);

/* NULL for no tracer, and for one that is not a recorder's. */
static sli_recorded_chart *chart_of_tracer(const sling_tracer *tracer)
{
    return tracer && tracer->notify == on_tracer_notice
               ? tracer->chart.description.options.trace_context
               : NULL;
}

static sling_status find_chart(sling_recorder *r, const sling_machine *m,
                               sli_recorded_chart **chart)
{
    const sling_tracer *in_use = sli_tracer_in_use(m);
    *chart = in_use ? chart_of_tracer(in_use)
                    : sli_add_chart(r, sling_machine_chart(m), on_trace_record, on_tracer_notice);
    if (in_use)
        return *chart && (*chart)->recorder == r ? SLING_OK : SLING_ERROR_ATTACHED;
    return *chart ? SLING_OK : SLING_ERROR_BUFFER;
}

static int is_recorded(const sling_recorder *r, const sling_machine *m)
{
    return sli_tracer_of(m) && sli_find_character(r, m);
}

/* If the new machine has another attachment, the old one stays attached, and is seen to stop. */
static void follow_move(sli_character *old, const sling_machine *from, sling_machine *to)
{
    sling_recorder *r = old->chart->recorder;
    sli_recorded_chart *chart = NULL;
    const sli_view view = sli_view_of(from);
    sli_update_character_clock(old, from, &view);
    if (find_chart(r, to, &chart) == SLING_ERROR_ATTACHED || is_recorded(r, to))
        return;
    sli_character *moved = chart ? sli_add_character(chart, to, old->label) : NULL;
    if (!moved) {
        r->has_lost_character = 1;
        r->lost++;
        r->lost_unwritten++;
        return;
    }
    moved->moved_from = old;
    sli_forget_character(r, old);
    sli_detach((sling_machine *)from);
    sli_observe_lifecycle(moved, to, SLING_RECORD_MOVED);
}

static void on_tracer_notice(sling_tracer *tracer, sli_notice notice, const sling_machine *m,
                             sling_machine *other)
{
    sling_recorder *r = chart_of_tracer(tracer)->recorder;
    lock(r);
    sli_character *character = sli_find_character(r, m);
    if (character && notice == SLI_REPLACED) {
        sli_observe_changes(character, m);
    } else if (character && notice == SLI_RESCALED) {
        sli_observe_scale(character, m);
    } else if (character && notice == SLI_MOVED) {
        follow_move(character, m, other);
    } else if (character && (sli_is_agent(m) || character->address == (uintptr_t)m)) {
        sli_forget_character(r, character);
        sli_observe_lifecycle(character, m, SLING_RECORD_DETACHED);
    }
    unlock(r);
}

static sling_status attach_machine(sli_recorded_chart *chart, sling_machine *m, const char *label)
{
    if (is_recorded(chart->recorder, m))
        return SLING_IGNORED;
    sli_character *character = sli_add_character(chart, m, label);
    if (!character)
        return SLING_ERROR_BUFFER;
    sli_observe_lifecycle(character, m, SLING_RECORD_ATTACHED);
    return SLING_OK;
}

sling_status sling_recorder_attach(sling_recorder *recorder, sling_machine *m, const char *label)
{
    sli_recorded_chart *chart = NULL;
    sling_status status = recorder ? sli_check_at_rest(m) : SLING_ERROR_ARGUMENT;
    if (status == SLING_OK)
        status = find_chart(recorder, m, &chart);
    return status == SLING_OK ? attach_machine(chart, m, label) : status;
}

sling_status sling_recorder_attach_crowd(sling_recorder *recorder, sling_crowd *crowd,
                                         const char *label)
{
    sling_stand_in handle;
    sli_recorded_chart *chart = NULL;
    sling_status status = recorder ? sli_check_crowd_at_rest(crowd) : SLING_ERROR_ARGUMENT;
    if (status == SLING_OK)
        status = find_chart(recorder, sling_crowd_machine(crowd, 0, &handle), &chart);
    if (status != SLING_OK)
        return status;
    const uint32_t count = crowd->capacity - crowd->tracing.count;
    if (!sli_has_room_for(chart, count))
        return SLING_ERROR_BUFFER;
    for (uint32_t agent = 0; agent < crowd->capacity; agent++)
        attach_machine(chart, sling_crowd_machine(crowd, agent, &handle), label);
    return count > 0 ? SLING_OK : SLING_IGNORED;
}

sling_status sling_recorder_tick(sling_recorder *recorder, float seconds)
{
    if (!recorder)
        return SLING_ERROR_ARGUMENT;
    if (!sli_is_duration(seconds) || (double)seconds > UINT32_MAX)
        return SLING_ERROR_TIME;
    const double exact = (double)seconds * SLI_MICROSECONDS + recorder->spare_time;
    const uint64_t whole = (uint64_t)(2 * exact + 1) / 2;
    recorder->time += whole;
    recorder->spare_time = exact - (double)whole;
    recorder->is_ticked = 1;
    return SLING_OK;
}

sling_status sling_sample(const sling_machine *m)
{
    const sling_status status = sli_check_at_rest(m);
    const sli_recorded_chart *chart = status < 0 ? NULL : chart_of_tracer(sli_tracer_of(m));
    if (!chart || !is_recorded(chart->recorder, m))
        return sli_first_error(SLING_IGNORED, status);
    on_tracer_notice(chart->tracer, SLI_REPLACED, m, NULL);
    return SLING_OK;
}

uint64_t sling_recorder_lost(const sling_recorder *recorder)
{
    return recorder ? recorder->lost : 0;
}
