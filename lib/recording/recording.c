/* Scanning a recording, and what that finds. */
#include "../base/text.h"
#include "reader.h"

#include <string.h>

sling_recording *sling_recording_new(sling_read_fn read, void *context,
                                     const sling_options *options)
{
    sling_options resolved = {.size = sizeof resolved};
    sling_builder *b = read ? sling_builder_new(options) : NULL;
    const int is_usable =
        sling_builder_status(b) == SLING_OK && sling_builder_options(b, &resolved) == SLING_OK;
    sling_builder_free(b);
    sling_recording *recording = is_usable ? sli_allocate(&resolved, 1, sizeof *recording) : NULL;
    if (!recording)
        return NULL;
    recording->read = read;
    recording->context = context;
    recording->options = resolved;
    recording->arena.options = &recording->options;
    recording->scanner = (sling_cursor){.recording = recording, .keyframe = 1};
    return recording;
}

void sling_recording_free(sling_recording *recording)
{
    if (!recording)
        return;
    const sling_options options = recording->options;
    for (size_t i = 0; i < recording->charts.count; i++)
        sling_chart_free(((sling_chart **)recording->charts.items)[i]);
    sli_cursor_end(&recording->scanner);
    sli_arena_release(&recording->arena);
    sli_release(&options, recording);
}

static sling_status append_to_index(sling_recording *recording, sli_list *list, const void *item,
                                    size_t size)
{
    return sli_list_append(&recording->arena, list, item, 1, size) ? SLING_OK : SLING_ERROR_MEMORY;
}

static sling_status note_chart(sling_recording *recording, sli_decoder body)
{
    sling_status status = SLING_OK;
    sling_chart *chart = sli_get_chart(&body, &recording->options, &status, recording->reason,
                                       sizeof recording->reason);
    if (chart)
        status =
            append_to_index(recording, &recording->charts, (void *)&chart, sizeof(sling_chart *));
    if (status < 0)
        sling_chart_free(chart);
    return status;
}

static sling_status note_name(sling_recording *recording, sli_decoder body)
{
    sli_identity identity = {.agent = sli_get_uint32(&body) - 1};
    const sli_decoder label = sli_get_bytes(&body, sli_get_number(&body));
    if (body.is_damaged)
        return SLING_ERROR_SAVE_DAMAGED;
    identity.label =
        sli_arena_copy_text(&recording->arena, (const char *)label.at, sli_bytes_left(label));
    return identity.label
               ? append_to_index(recording, &recording->identities, &identity, sizeof identity)
               : SLING_ERROR_MEMORY;
}

/* Returns SLING_IGNORED at the end of the bytes. */
static sling_status scan_item(sling_recording *recording)
{
    sling_cursor *scanner = &recording->scanner;
    const sli_bookmark before = scanner->at;
    sli_item item = {0};
    sling_status status = sli_peek_item(scanner, &item);
    /* Cursors start from a keyframe, so none could reach a record before the first. */
    if (status == SLING_OK && sli_is_record_item(item) && recording->keyframes.count == 0)
        status = SLING_ERROR_SAVE_DAMAGED;
    if (status == SLING_OK && item.tag == SLI_CHART_ITEM)
        status = note_chart(recording, item.body);
    if (status == SLING_OK && item.tag == SLI_NAME_ITEM)
        status = note_name(recording, item.body);
    if (status == SLING_OK)
        status = sli_replay_item(scanner, item);
    if (status == SLING_OK && item.tag == SLI_KEYFRAME_ITEM)
        status = append_to_index(recording, &recording->keyframes, &before, sizeof before);
    if (status == SLING_OK && item.tag == SLI_LOST_ITEM)
        recording->lost_count += scanner->record.lost_count;
    return status;
}

/* Returns whether there are that many. */
static int read_last_bytes(const sling_recording *recording, uint8_t *bytes)
{
    const size_t size = recording->last_size;
    return size == 0 || recording->read(bytes, size, recording->scanner.at.offset - size,
                                        recording->context) == size;
}

static int is_another_file(const sling_recording *recording)
{
    uint8_t bytes[sizeof recording->last_bytes] = {0};
    return !read_last_bytes(recording, bytes) ||
           memcmp(bytes, recording->last_bytes, recording->last_size) != 0;
}

static const char *explain(sling_status status)
{
    switch (status) {
    case SLING_ERROR_SAVE_FOREIGN:
        return "this is not a Stateling recording; if it should be, write it in binary mode";
    case SLING_ERROR_SAVE_NEWER:
        return "the recording is in a later format; update Stateling";
    case SLING_ERROR_MISMATCH:
        return "the file has been replaced; open it again";
    case SLING_ERROR_MEMORY:
        return "there is not enough memory to read the recording past byte ";
    default:
        return "the recording is damaged, and can be read only up to byte ";
    }
}

static sling_status fail_scan(sling_recording *recording, sling_status status)
{
    sli_text text = sli_text_begin(recording->error, sizeof recording->error);
    sli_text_string(&text, explain(status));
    if (status == SLING_ERROR_MEMORY || status == SLING_ERROR_SAVE_DAMAGED)
        sli_text_number(&text, recording->scanner.at.offset);
    if (status == SLING_ERROR_SAVE_DAMAGED && recording->reason[0])
        sli_text_format(&text, "; this release refuses its chart: %s", recording->reason);
    return recording->status = status;
}

sling_status sling_recording_scan(sling_recording *recording, uint64_t limit)
{
    if (!recording)
        return SLING_ERROR_ARGUMENT;
    if (is_another_file(recording))
        return fail_scan(recording, SLING_ERROR_MISMATCH);
    if (recording->status < 0)
        return recording->status;

    sling_cursor *scanner = &recording->scanner;
    const uint64_t start = scanner->at.offset;
    sling_status status = SLING_OK;
    scanner->window_size = 0;
    while (status == SLING_OK && (limit == 0 || scanner->at.offset - start < limit))
        status = scan_item(recording);
    recording->last_size = (size_t)sli_earlier(scanner->at.offset, sizeof recording->last_bytes);
    (void)read_last_bytes(recording, recording->last_bytes); /* the next scan sees a failure */
    if (status < 0)
        return fail_scan(recording, status);
    return status == SLING_IGNORED ? SLING_OK : SLING_PARTIAL;
}

sling_status sling_recording_summary(const sling_recording *recording, sling_summary *summary)
{
    if (!recording || !summary || summary->size != sizeof *summary)
        return SLING_ERROR_ARGUMENT;
    const sli_bookmark *end = &recording->scanner.at;
    const sli_bookmark *first = recording->keyframes.count > 0 ? recording->keyframes.items : end;
    *summary = (sling_summary){.size = sizeof *summary,
                               .error = recording->status < 0 ? recording->error : NULL,
                               .bytes = end->offset,
                               .record_count = end->record_number,
                               .lost_count = recording->lost_count,
                               .start_time = first->time,
                               .end_time = end->time,
                               .character_count = end->character_count,
                               .chart_count = end->chart_count};
    return SLING_OK;
}

const sling_chart *sling_recording_chart(const sling_recording *recording, uint32_t number)
{
    if (!recording || number >= recording->charts.count)
        return NULL;
    return ((sling_chart **)recording->charts.items)[number];
}

static sli_identity identity_of(const sling_recording *recording, uint32_t character)
{
    if (!recording || character >= recording->identities.count)
        return (sli_identity){NULL, SLING_NO_AGENT};
    return ((const sli_identity *)recording->identities.items)[character];
}

const char *sling_recording_label(const sling_recording *recording, uint32_t character)
{
    return identity_of(recording, character).label;
}

uint32_t sling_recording_agent(const sling_recording *recording, uint32_t character)
{
    return identity_of(recording, character).agent;
}
