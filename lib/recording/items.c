/* Finding the items in a recording's bytes. */
#include "reader.h"

#include <string.h>

enum { LEAST_WINDOW = 65536, LONGEST_ITEM = 1 << 30, LONGEST_ITEM_HEADER = 1 + SLI_LONGEST_NUMBER };

/* What the window has from the cursor on. */
static sli_decoder bytes_at_cursor(const sling_cursor *cursor)
{
    const uint64_t skipped = cursor->at.offset - cursor->window_offset;
    const uint8_t *end = cursor->window + cursor->window_size;
    return (sli_decoder){skipped < cursor->window_size ? cursor->window + skipped : end, end, 0};
}

/* Makes the window hold `size` bytes from the cursor on, as far as the recording has them. */
static sling_status fill_window(sling_cursor *cursor, size_t size)
{
    const sling_recording *recording = cursor->recording;
    if (cursor->window && sli_bytes_left(bytes_at_cursor(cursor)) >= size)
        return SLING_OK;
    if (size > cursor->window_capacity) {
        uint8_t last = 0; /* a damaged length must not cost memory */
        if (size > LEAST_WINDOW &&
            recording->read(&last, 1, cursor->at.offset + size - 1, recording->context) != 1)
            return SLING_IGNORED;
        uint8_t *window = sli_allocate(&recording->options, 1, size + LEAST_WINDOW);
        if (!window)
            return SLING_ERROR_MEMORY;
        sli_release(&recording->options, cursor->window);
        cursor->window = window;
        cursor->window_capacity = size + LEAST_WINDOW;
    }
    const size_t count = recording->read(cursor->window, cursor->window_capacity, cursor->at.offset,
                                         recording->context);
    cursor->window_offset = cursor->at.offset;
    cursor->window_size = count <= cursor->window_capacity ? count : 0;
    return SLING_OK;
}

static int may_be_recording(sli_decoder bytes)
{
    const size_t size = (size_t)sli_earlier(sli_bytes_left(bytes), SLI_RECORDING_MAGIC_SIZE);
    return memcmp(bytes.at, SLI_RECORDING_MAGIC, size) == 0;
}

/* A later release may add items with small letters, which this one skips. */
static int is_tag(uint8_t tag)
{
    return (tag >= 'a' && tag <= 'z') || tag == SLI_RECORD_ITEM || tag == SLI_TIME_ITEM ||
           tag == SLI_START_ITEM || tag == SLI_CHART_ITEM || tag == SLI_NAME_ITEM ||
           tag == SLI_KEYFRAME_ITEM || tag == SLI_LOST_ITEM;
}

/* Cuts the checksum off the body, and returns whether it fits. */
static int take_checksum(sli_item *item)
{
    if (sli_bytes_left(item->body) < SLI_CHECKSUM_SIZE)
        return 0;
    const uint8_t *checksum = item->body.end -= SLI_CHECKSUM_SIZE;
    const uint64_t hash = sli_hash_bytes(item->body.at, sli_bytes_left(item->body));
    return sli_item_checksum(item->tag, hash) == (checksum[0] | checksum[1] << 8);
}

sling_status sli_peek_item(sling_cursor *cursor, sli_item *item)
{
    sling_status status = fill_window(cursor, LONGEST_ITEM_HEADER);
    if (status != SLING_OK)
        return status;
    const sli_decoder start = bytes_at_cursor(cursor);
    sli_decoder in = start;
    if (!sli_has_more(&in))
        return SLING_IGNORED;
    if (cursor->at.offset == 0 && !may_be_recording(in))
        return SLING_ERROR_SAVE_FOREIGN;
    item->tag = *in.at++;
    const uint64_t length = sli_get_number(&in);
    if (!is_tag(item->tag) || length > LONGEST_ITEM)
        return SLING_ERROR_SAVE_DAMAGED;
    if (in.is_damaged)
        return sli_bytes_left(start) < LONGEST_ITEM_HEADER ? SLING_IGNORED
                                                           : SLING_ERROR_SAVE_DAMAGED;

    const size_t header_size = (size_t)(in.at - start.at);
    status = fill_window(cursor, header_size + (size_t)length);
    if (status != SLING_OK)
        return status;
    in = bytes_at_cursor(cursor);
    sli_get_bytes(&in, header_size);
    item->body = sli_get_bytes(&in, length);
    item->end = cursor->at.offset + header_size + length;
    if (in.is_damaged)
        return SLING_IGNORED;
    const int is_checked = cursor->at.has_checksums && item->tag != SLI_START_ITEM;
    return !is_checked || take_checksum(item) ? SLING_OK : SLING_ERROR_SAVE_DAMAGED;
}
