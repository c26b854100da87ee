/* The bytes of a recording, which doc/recording.md describes. It is a series of items, each with a
 * tag, a length and a body, so a reader can stop after any of them. */
#ifndef SLI_RECORDING_FORMAT_H
#define SLI_RECORDING_FORMAT_H

#include "../base/bytes.h"
#include "../base/span.h"
#include "../chart/chart.h"
#include "../chart/members.h"

enum {
    SLI_START_ITEM = 'S',
    SLI_CHART_ITEM = 'C',
    SLI_NAME_ITEM = 'N',
    SLI_TIME_ITEM = 'T',
    SLI_KEYFRAME_ITEM = 'K',
    SLI_RECORD_ITEM = 'R',
    SLI_LOST_ITEM = 'L'
};

/* A whole start item except its last byte, which is the version. */
#define SLI_RECORDING_MAGIC "S\vLING-REC\r\n"
enum { SLI_RECORDING_MAGIC_SIZE = sizeof SLI_RECORDING_MAGIC - 1, SLI_RECORDING_VERSION = 2 };

/* From format 2 on, it ends the body of each item but the start item. Any one wrong byte changes
 * the low bits of the body's hash. */
enum { SLI_CHECKSUM_SIZE = 2 };
static inline uint16_t sli_item_checksum(uint8_t tag, uint64_t body_hash)
{
    return (uint16_t)(body_hash ^ tag);
}

/* The numbers of a record. A mask says which are not 0, and only those are written. */
enum {
    SLI_STATE_FIELD,
    SLI_SOURCE_FIELD,
    SLI_TARGET_FIELD,
    SLI_EVENT_FIELD,
    SLI_ROW_FIELD, /* plus 1 */
    SLI_RESULT_FIELD,
    SLI_PAYLOAD_SIZE_FIELD,
    SLI_VARIABLE_FIELD,
    SLI_FIELD_COUNT
};

enum { SLI_MICROSECONDS = 1000000, SLI_LONGEST_NUMBER = 10 };

static inline int sli_has_whole_state(uint32_t kind)
{
    return kind == SLING_RECORD_ATTACHED || kind == SLING_RECORD_RESTORED ||
           kind == SLING_RECORD_MOVED;
}

static inline int sli_is_exit(uint32_t kind)
{
    return kind == SLING_TRACE_EXIT || kind == SLING_TRACE_SKIPPED_EXIT;
}

/* `amount * to / from`, for rates of up to a million. */
static inline uint64_t sli_rescale(uint64_t amount, uint32_t from, uint32_t to)
{
    return amount / from * to + amount % from * to / from;
}

/* Most doubles end in zeros. Reversed, they make short numbers. */
static inline uint64_t sli_reverse_bytes(uint64_t bits)
{
    uint64_t reversed = 0;
    for (size_t i = 0; i < sizeof bits; i++, bits >>= 8)
        reversed = reversed << 8 | (bits & 0xFF);
    return reversed;
}

/* What goes before a member's value. Its last bit lets a reader skip one that it does not know. */
static inline uint64_t sli_member_key(size_t index, sli_member_type type)
{
    return 2 * (uint64_t)index + (type >= SLI_TEXT_MEMBER);
}

/* The body of a chart item. `chart` is a sling_chart. */
void sli_put_chart(sli_encoder *out, const void *chart);
/* Returns NULL, and then `*status` and `reason` say why. */
sling_chart *sli_get_chart(sli_decoder *in, const sling_options *allocator, sling_status *status,
                           char *reason, size_t capacity);

/* In a rebuilt chart, each variable has this many bytes of the character, by its index. */
enum { SLI_FIELD_SIZE = sizeof(sling_value) };

#endif
