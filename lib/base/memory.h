/* Allocation through the user's allocator, and sorting without any. */
#ifndef SLI_MEMORY_H
#define SLI_MEMORY_H

#include "portable.h"
#include "span.h"
#include "stateling.h"
#include "stateling/loader.h"

/* Zeroed memory; NULL if it runs out or the size overflows. */
void *sli_allocate(const sling_options *options, size_t count, size_t size);
void sli_release(const sling_options *options, void *memory);

/* Many allocations that are released together. */
typedef struct sli_arena {
    const sling_options *options;
    struct sli_slab *slabs;
    unsigned char *spare;
    size_t spare_size;
    size_t total_size;
    int failed; /* set by sli_arena_take() */
} sli_arena;

/* Zeroed and aligned to 8 bytes; NULL if memory runs out. */
void *sli_arena_allocate(sli_arena *arena, size_t count, size_t size);
void sli_arena_release(sli_arena *arena);

/* As sli_arena_allocate(), but after one failure it refuses every request, so one test of `failed`
 * covers them all. The functions below use it, and return NULL likewise. */
void *sli_arena_take(sli_arena *arena, size_t count, size_t size);
void *sli_arena_copy(sli_arena *arena, const void *bytes, size_t size);
/* These two give terminated texts. */
char *sli_arena_copy_text(sli_arena *arena, const char *text, size_t length);
char *sli_arena_join(sli_arena *arena, const char *prefix, sli_span rest);

/* An array that grows in an arena. It starts zeroed, and its items move when it grows. */
typedef struct sli_list {
    void *items;
    size_t count;
    size_t capacity;
} sli_list;

/* Adds `count` items, and returns the first of them. */
void *sli_list_append(sli_arena *arena, sli_list *list, const void *items, size_t count,
                      size_t size);

/* Sorts without allocating. The second puts `a` before `b` where `precedes` says so. */
void sli_sort(uint64_t *keys, size_t count);
typedef int (*sli_order_fn)(uint64_t a, uint64_t b, const void *context);
void sli_sort_by(uint64_t *keys, size_t count, sli_order_fn precedes, const void *context);

/* The place of the first of the sorted keys that is not below `key`. */
static inline uint32_t sli_lower_bound(const uint64_t *keys, uint32_t count, uint64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
