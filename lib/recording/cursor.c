/* Moving through a recording, and showing its characters as machines. */
#include "reader.h"

#include <string.h>

sling_cursor *sling_cursor_new(sling_recording *recording)
{
    sling_cursor *cursor = recording ? sli_allocate(&recording->options, 1, sizeof *cursor) : NULL;
    if (!cursor)
        return NULL;
    *cursor = (sling_cursor){.recording = recording, .keyframe = 1};
    if (sling_cursor_seek(cursor, 0) != SLING_ERROR_MEMORY)
        return cursor;
    sling_cursor_free(cursor);
    return NULL;
}

void sli_cursor_end(sling_cursor *cursor)
{
    const sling_options *options = &cursor->recording->options;
    for (uint32_t i = 0; i < cursor->character_capacity; i++)
        sli_release(options, cursor->characters[i].facts);
    sli_release(options, cursor->characters);
    sli_release(options, cursor->window);
    sli_release(options, cursor->machine);
}

void sling_cursor_free(sling_cursor *cursor)
{
    if (!cursor)
        return;
    sli_cursor_end(cursor);
    sli_release(&cursor->recording->options, cursor);
}

/* Replays until `record_number` is next, or the time would pass `time`. Returns SLING_IGNORED if
 * what has been scanned ends first. */
static sling_status replay_until(sling_cursor *cursor, uint64_t record_number, uint64_t time)
{
    while (cursor->at.record_number < record_number) {
        if (cursor->at.offset >= cursor->recording->scanner.at.offset)
            return SLING_IGNORED;
        sli_item item = {0};
        sling_status status = sli_peek_item(cursor, &item);
        if (status == SLING_OK && sli_time_after(cursor, item) > time)
            break;
        if (status == SLING_OK)
            status = sli_replay_item(cursor, item);
        if (status != SLING_OK) /* these bytes were valid when they were scanned */
            return status == SLING_ERROR_MEMORY ? status : SLING_ERROR_MISMATCH;
    }
    return SLING_OK;
}

/* The last keyframe that is before this record and not after this time; or else the first. */
static const sli_bookmark *find_keyframe(const sli_list *keyframes, uint64_t record_number,
                                         uint64_t time)
{
    const sli_bookmark *first = keyframes->items;
    for (size_t count = keyframes->count; count > 1;) {
        const sli_bookmark *middle = first + count / 2;
        const int is_early = middle->record_number < record_number && middle->time <= time;
        count = is_early ? count - count / 2 : count / 2;
        first = is_early ? middle : first;
    }
    return first;
}

static sling_status seek(sling_cursor *cursor, uint64_t record_number, uint64_t time)
{
    const sli_list *keyframes = &cursor->recording->keyframes;
    if (keyframes->count == 0)
        return SLING_OK;
    const sli_bookmark *keyframe = find_keyframe(keyframes, record_number, time);
    const int is_on_the_way = cursor->at.offset > keyframe->offset &&
                              cursor->at.record_number < record_number && cursor->at.time <= time;
    sling_status status = SLING_OK;
    if (!is_on_the_way) {
        sli_item item = {0};
        cursor->at = *keyframe;
        status = sli_peek_item(cursor, &item);
        if (status == SLING_OK)
            status = sli_replay_item(cursor, item);
        if (status != SLING_OK)
            return status == SLING_ERROR_MEMORY ? status : SLING_ERROR_MISMATCH;
    }
    status = replay_until(cursor, record_number, time);
    cursor->shown_time = cursor->at.time;
    return sli_first_error(SLING_OK, status);
}

sling_status sling_cursor_seek(sling_cursor *cursor, uint64_t number)
{
    if (!cursor)
        return SLING_ERROR_ARGUMENT;
    const int is_end = number > 0 && number >= cursor->recording->scanner.at.record_number;
    return seek(cursor, is_end ? UINT64_MAX : number, UINT64_MAX);
}

sling_status sling_cursor_seek_time(sling_cursor *cursor, uint64_t time)
{
    if (!cursor)
        return SLING_ERROR_ARGUMENT;
    const sling_status status = seek(cursor, UINT64_MAX, time);
    if (time > cursor->shown_time)
        cursor->shown_time = sli_earlier(time, cursor->recording->scanner.at.time);
    return status;
}

sling_status sling_cursor_next(sling_cursor *cursor, sling_record *record)
{
    if (!cursor || (record && record->size != sizeof *record))
        return SLING_ERROR_ARGUMENT;
    const sling_status status = replay_until(cursor, cursor->at.record_number + 1, UINT64_MAX);
    cursor->shown_time = cursor->at.time;
    if (status != SLING_OK || !record)
        return status;
    cursor->trace.machine = sling_cursor_machine(cursor, cursor->record.character);
    cursor->trace.user = sling_user(cursor->trace.machine);
    *record = cursor->record;
    return SLING_OK;
}

static sling_machine *new_machine(sling_cursor *cursor, const sling_chart *chart)
{
    const size_t machine_size = sling_machine_size(chart);
    const size_t fields_size = ((size_t)chart->symbols.variable_count + 1) * SLI_FIELD_SIZE;
    if (machine_size + fields_size > cursor->machine_capacity) {
        sli_release(&cursor->recording->options, cursor->machine);
        cursor->machine = sli_allocate(&cursor->recording->options, 1, machine_size + fields_size);
        cursor->machine_capacity = cursor->machine ? machine_size + fields_size : 0;
    }
    if (!cursor->machine)
        return NULL;
    void *fields = memset((char *)cursor->machine + machine_size, 0, fields_size);
    return sling_machine_init(cursor->machine, machine_size, chart, fields);
}

const sling_machine *sling_cursor_machine(sling_cursor *cursor, uint32_t character)
{
    if (!cursor || character >= cursor->character_capacity ||
        cursor->characters[character].keyframe != cursor->keyframe)
        return NULL;
    const sli_replayed *known = &cursor->characters[character];
    const uint64_t ticks_since = sli_rescale(cursor->shown_time - known->time, SLI_MICROSECONDS,
                                             known->chart->description.options.ticks_per_second);
    sling_machine *m = new_machine(cursor, known->chart);
    if (m)
        sli_apply_facts(m, known->facts, known->ticks, ticks_since);
    return m;
}
