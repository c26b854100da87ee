#include "support/allocator.h"

#include <stdlib.h>
#include <string.h>

enum { FRESH_JUNK = 0xA5, FREED_JUNK = 0xDD };

/* Called through a volatile pointer, or the compiler would drop a fill that precedes `free`. */
static void *(*const volatile fill)(void *, int, size_t) = memset;

static void *counting_allocate(size_t size, void *context)
{
    test_allocator *allocator = context;
    const int refused = ++allocator->calls == allocator->fail_at || size > SIZE_MAX / 4;
    uint64_t *header = refused ? NULL : malloc(sizeof *header + size);
    if (!header) {
        allocator->failures++;
        return NULL;
    }
    *header = size;
    allocator->live_blocks++;
    allocator->live_bytes += size;
    if (allocator->live_bytes > allocator->peak_bytes)
        allocator->peak_bytes = allocator->live_bytes;
    return fill(header + 1, FRESH_JUNK, size);
}

static void counting_release(void *memory, void *context)
{
    test_allocator *allocator = context;
    uint64_t *header = (uint64_t *)memory - 1;
    const size_t size = (size_t)*header;
    allocator->live_blocks--;
    allocator->live_bytes -= size;
    fill(memory, FREED_JUNK, size);
    free(header);
}

sling_options allocator_options(test_allocator *allocator)
{
    return (sling_options){.size = sizeof(sling_options),
                           .allocate = counting_allocate,
                           .release = counting_release,
                           .allocator_context = allocator};
}

void allocator_fail(test_allocator *allocator, size_t nth)
{
    allocator->fail_at = allocator->calls + nth;
}
