/* Defaults and limits of sling_options. */
#include "builder.h"

#include "../engine/queue.h"
#include "../engine/store.h"

#include <stdlib.h>

enum { LONGEST_DEFAULT_STORE = 8 };

static void *allocate_with_malloc(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void release_with_free(void *memory, void *context)
{
    (void)context;
    free(memory);
}

const sling_options sli_default_options = {
    .size = sizeof(sling_options),
    .allocate = allocate_with_malloc,
    .release = release_with_free,
    .ticks_per_second = 1000,
    .queue_length = 64,
    .payload_size = 64,
    .chain_limit = 10000,
    .batch_queue_bytes = 65536,
};

const char *sli_option_past_limit(const sling_options *options)
{
    if (options->ticks_per_second > SLING_MAX_TICKS_PER_SECOND)
        return "ticks_per_second is over the limit of 1000000";
    if (options->queue_length > SLING_MAX_QUEUE_LENGTH)
        return "queue_length is over the limit of 16384";
    if (options->store_length > SLING_MAX_STORE_LENGTH)
        return "store_length is over the limit of 16384";
    if (options->payload_size > SLING_MAX_PAYLOAD_SIZE)
        return "payload_size is over the limit of 4096";
    if (options->queue_length * options->payload_size > SLING_MAX_QUEUE_BYTES)
        return "queue_length times payload_size is over the limit of 1048576 bytes of stack";
    if (options->batch_queue_bytes > SLING_MAX_QUEUE_BYTES)
        return "batch_queue_bytes is over the limit of 1048576";
    if (options->post_queue_bytes > SLING_MAX_QUEUE_BYTES)
        return "post_queue_bytes is over the limit of 1048576";
    return NULL;
}

static const char *malformed_option(const sling_options *given)
{
    if (given->size != sizeof *given)
        return "set size to sizeof(sling_options), and compile with the library's own headers";
    if (given->flags & ~(uint32_t)SLI_CHART_FLAGS)
        return "they set an unknown flag; use SLING_POLL_ONCE and the like";
    if (!given->allocate != !given->release)
        return "set both allocate and release, or neither";
    return NULL;
}

sling_options sli_merge_options(const sling_options *base, const sling_options *given)
{
    sling_options merged = *base;
    if (!given || given->size != sizeof *given)
        return merged;
    if (given->allocate && given->release) {
        merged.allocate = given->allocate;
        merged.release = given->release;
    }
#define TAKE_IF_SET(member) merged.member = given->member ? given->member : base->member
    TAKE_IF_SET(allocator_context);
    TAKE_IF_SET(trace);
    TAKE_IF_SET(trace_context);
    TAKE_IF_SET(on_loop);
    TAKE_IF_SET(on_error);
    TAKE_IF_SET(on_settled);
    TAKE_IF_SET(settled_data);
    TAKE_IF_SET(settled_switch);
    TAKE_IF_SET(ticks_per_second);
    TAKE_IF_SET(queue_length);
    TAKE_IF_SET(payload_size);
    TAKE_IF_SET(chain_limit);
    TAKE_IF_SET(store_length);
    TAKE_IF_SET(store_bytes);
    TAKE_IF_SET(batch_queue_bytes);
    TAKE_IF_SET(post_queue_bytes);
    TAKE_IF_SET(nesting_limit);
    TAKE_IF_SET(queue_payload_bytes);
#undef TAKE_IF_SET
    merged.flags |= given->flags;
    return merged;
}

sling_status sli_check_options(sling_builder *b, const sling_options *given,
                               const sling_options *merged)
{
    const char *fault = given ? malformed_option(given) : NULL;
    if (fault)
        return sli_refuse(b, SLING_ERROR_ARGUMENT, "options: %s", fault);
    fault = sli_option_past_limit(merged);
    return fault ? sli_refuse(b, SLING_ERROR_LIMIT, "options: %s", fault) : SLING_OK;
}

sling_status sling_builder_options(const sling_builder *b, sling_options *options)
{
    return b ? sli_export_options(options, &b->description.options) : SLING_ERROR_ARGUMENT;
}

sling_status sling_builder_set_options(sling_builder *b, const sling_options *options)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sling_options *current = &b->description.options;
    sling_options merged = sli_merge_options(&sli_default_options, options);
    merged.allocate = current->allocate;
    merged.release = current->release;
    merged.allocator_context = current->allocator_context;
    const sling_status status = sli_check_options(b, options, &merged);
    if (status == SLING_OK)
        *current = merged;
    return status;
}

sling_status sling_reserve(sling_builder *b, uint32_t queue_length, uint32_t store_length)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sling_options raised = b->description.options;
    raised.queue_length = sli_max(raised.queue_length, queue_length);
    const uint32_t default_length =
        raised.store_bytes ? sli_store_length_for(raised.store_bytes) : LONGEST_DEFAULT_STORE;
    if (store_length > raised.store_length)
        raised.store_length =
            raised.store_length ? store_length : sli_max(store_length, default_length);
    if (raised.store_bytes)
        raised.store_bytes =
            sli_max(raised.store_bytes, 8 * store_length * sli_entry_words(raised.payload_size));
    if (raised.queue_payload_bytes)
        raised.queue_payload_bytes =
            sli_max(raised.queue_payload_bytes, sli_bytes_for_payloads(&raised, queue_length));
    return sling_builder_set_options(b, &raised);
}
