#include "memory.h"

#include <string.h>

enum { SMALLEST_SLAB = 1024, LARGEST_SHARED_SLAB = 65536, FIRST_LIST_CAPACITY = 4 };

struct sli_slab {
    union {
        struct sli_slab *next;
        uint64_t alignment;
    } header;
};

static int overflows(size_t count, size_t size)
{
    /* Half the address space leaves space for headers and rounding. */
    return size != 0 && count > SIZE_MAX / 2 / size;
}

void *sli_allocate(const sling_options *options, size_t count, size_t size)
{
    if (overflows(count, size))
        return NULL;
    const size_t bytes = count * size > 0 ? count * size : 1;
    void *memory = options->allocate(bytes, options->allocator_context);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void sli_release(const sling_options *options, void *memory)
{
    if (memory)
        options->release(memory, options->allocator_context);
}

static unsigned char *add_slab(sli_arena *arena, size_t size)
{
    struct sli_slab *slab = sli_allocate(arena->options, 1, sizeof *slab + size);
    if (!slab)
        return NULL;
    slab->header.next = arena->slabs;
    arena->slabs = slab;
    arena->total_size += sizeof *slab + size;
    return (unsigned char *)(slab + 1);
}

void *sli_arena_allocate(sli_arena *arena, size_t count, size_t size)
{
    if (overflows(count, size))
        return NULL;
#ifdef SLING_FUZZING
    /* The sanitizer sees an overflow only at the end of a slab. */
    return add_slab(arena, count * size);
#endif
    const size_t bytes = 8 * sli_words_for(count * size);
    if (!arena->spare || bytes > arena->spare_size) {
        size_t shared_size = SMALLEST_SLAB;
        while (shared_size < LARGEST_SHARED_SLAB && shared_size * 16 < arena->total_size)
            shared_size *= 2;
        if (bytes > shared_size / 2)
            return add_slab(arena, bytes);
        unsigned char *slab = add_slab(arena, shared_size);
        if (!slab)
            return NULL;
        arena->spare = slab;
        arena->spare_size = shared_size;
    }
    void *memory = arena->spare;
    arena->spare += bytes;
    arena->spare_size -= bytes;
    return memory;
}

void sli_arena_release(sli_arena *arena)
{
    while (arena->slabs) {
        struct sli_slab *slab = arena->slabs;
        arena->slabs = slab->header.next;
        sli_release(arena->options, slab);
    }
}

void *sli_arena_take(sli_arena *arena, size_t count, size_t size)
{
    void *memory = arena->failed ? NULL : sli_arena_allocate(arena, count, size);
    arena->failed = !memory;
    return memory;
}

void *sli_arena_copy(sli_arena *arena, const void *bytes, size_t size)
{
    void *copy = sli_arena_take(arena, size, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

char *sli_arena_copy_text(sli_arena *arena, const char *text, size_t length)
{
    char *copy = sli_arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *sli_arena_join(sli_arena *arena, const char *prefix, sli_span rest)
{
    const size_t length = strlen(prefix);
    char *whole = sli_arena_take(arena, length + rest.length + 1, 1);
    if (whole) {
        memcpy(whole, prefix, length + 1);
        memcpy(whole + length, rest.start, rest.length);
    }
    return whole;
}

void *sli_list_append(sli_arena *arena, sli_list *list, const void *items, size_t count,
                      size_t size)
{
    if (!list->items || count > list->capacity - list->count) {
        const size_t capacity = (2 * list->count) + count + FIRST_LIST_CAPACITY;
        void *larger = sli_arena_take(arena, capacity, size);
        if (!larger)
            return NULL;
        list->items = list->items ? memcpy(larger, list->items, list->count * size) : larger;
        list->capacity = capacity;
    }
    char *end = (char *)list->items + (list->count * size);
    list->count += count;
    return memcpy(end, items, count * size);
}

SLI_INLINE void sift_down(uint64_t *keys, size_t root, size_t count, sli_order_fn precedes,
                          const void *context)
{
    const uint64_t key = keys[root];
    for (size_t child = 2 * root + 1; child < count; child = 2 * root + 1) {
        if (child + 1 < count && precedes(keys[child], keys[child + 1], context))
            child++;
        if (!precedes(key, keys[child], context))
            break;
        keys[root] = keys[child];
        root = child;
    }
    keys[root] = key;
}

/* Not qsort, which may allocate without the user's allocator. It is inlined so that
 * sli_sort() makes no indirect calls, which saves over a tenth of a checksum with regions. */
SLI_INLINE void heapsort_keys(uint64_t *keys, size_t count, sli_order_fn precedes,
                              const void *context)
{
    for (size_t root = count / 2; root-- > 0;)
        sift_down(keys, root, count, precedes, context);
    while (count-- > 1) {
        const uint64_t last = keys[0];
        keys[0] = keys[count];
        keys[count] = last;
        sift_down(keys, 0, count, precedes, context);
    }
}

static int is_less(uint64_t a, uint64_t b, const void *context)
{
    (void)context;
    return a < b;
}

void sli_sort(uint64_t *keys, size_t count)
{
    heapsort_keys(keys, count, is_less, NULL);
}

void sli_sort_by(uint64_t *keys, size_t count, sli_order_fn precedes, const void *context)
{
    heapsort_keys(keys, count, precedes, context);
}
