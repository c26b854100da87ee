/* Any bytes as a recording: reading them is safe, scanning them in two parts finds the same, and
 * seeking gives the records that reading from the start does. */
#include "fuzz.h"

#include <string.h>

enum { LARGEST_BLOCK = 1 << 22 };

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

static size_t read_input(void *buffer, size_t size, uint64_t offset, void *context)
{
    const input *in = context;
    if (offset >= in->size)
        return 0;
    const size_t count = size < in->size - offset ? size : in->size - (size_t)offset;
    memcpy(buffer, in->bytes + offset, count);
    return count;
}

static void *allocate(size_t size, void *context)
{
    (void)context;
    return size <= LARGEST_BLOCK ? malloc(size) : NULL;
}

static void release(void *memory, void *context)
{
    (void)context;
    free(memory);
}

static sling_summary summary_of(const sling_recording *recording)
{
    sling_summary summary = {.size = sizeof summary};
    require(sling_recording_summary(recording, &summary) == SLING_OK, "there is no summary");
    return summary;
}

static void ask_about(const sling_machine *m)
{
    uint32_t ids[16];
    for (size_t i = 0, count = sling_active_states(m, ids, 16); i < count && i < 16; i++)
        (void)sling_time_in(m, ids[i]);
    const size_t count = sling_chart_variables(sling_machine_chart(m), ids, 16);
    for (size_t i = 0; i < count && i < 16; i++)
        (void)sling_get(m, ids[i], &(sling_value){0});
    (void)sling_active_tag(m, "anim");
}

static void read_all(sling_recording *recording)
{
    sling_cursor *forward = sling_cursor_new(recording);
    sling_cursor *seeking = sling_cursor_new(recording);
    sling_record record = {.size = sizeof record};
    sling_status status = SLING_ERROR_MEMORY;
    for (uint64_t time = 0; forward && seeking; time = record.time) {
        status = sling_cursor_next(forward, &record);
        if (status != SLING_OK)
            break;
        char text[256];
        char again[sizeof text];
        require(record.time >= time, "time goes back");
        sling_record_format(&record, text, sizeof text);
        ask_about(record.trace->machine);
        if (record.number % 16 != 5)
            continue;
        size_t length = 0;
        sling_draw(record.trace->chart, record.trace->machine, SLING_DOT, NULL, 0, &length);
        sling_cursor_seek_time(seeking, record.time + 1);
        if (sling_cursor_seek(seeking, record.number) != SLING_OK ||
            sling_cursor_next(seeking, &record) != SLING_OK)
            continue;
        sling_record_format(&record, again, sizeof again);
        require(strcmp(text, again) == 0, "seeking gives another record");
    }
    require(status == SLING_IGNORED || status == SLING_ERROR_MEMORY, "what was scanned is refused");
    sling_cursor_free(forward);
    sling_cursor_free(seeking);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const sling_options options = {sizeof options, .allocate = allocate, .release = release};
    input whole = {bytes, size};
    input growing = {bytes, size / 2};
    sling_recording *at_once = sling_recording_new(read_input, &whole, &options);
    sling_recording *in_parts = sling_recording_new(read_input, &growing, &options);
    const sling_status status = sling_recording_scan(at_once, 0);
    sling_recording_scan(in_parts, 0);
    growing.size = size;
    require(sling_recording_scan(in_parts, 0) == status, "growing gives another status");
    require(summary_of(in_parts).bytes == summary_of(at_once).bytes, "growing ends elsewhere");
    require((status < 0) == (summary_of(at_once).error != NULL), "an error has no text");
    read_all(in_parts);
    sling_recording_free(at_once);
    sling_recording_free(in_parts);
    return 0;
}
