#include "arena.h"

#include <string.h>

enum { ALIGNMENT = 8, FIRST_BLOCK = 256, LARGEST_BLOCK = 1 << 18, FIRST_CAPACITY = 4 };

struct arena_block {
    arena_block *next;
};

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

void sli_scxml_arena_open(arena *memory, const sling_options *options)
{
    *memory = (arena){.allocate = options->allocate,
                      .release = options->release,
                      .context = options->allocator_context,
                      .block_size = FIRST_BLOCK};
}

void sli_scxml_arena_close(const arena *memory)
{
    arena closing = *memory;
    while (closing.blocks) {
        arena_block *block = closing.blocks;
        closing.blocks = block->next;
        closing.release(block, closing.context);
    }
}

static char *add_block(arena *memory, size_t size)
{
    const size_t header = aligned(sizeof(arena_block));
    arena_block *block = memory->allocate(header + size, memory->context);
    if (!block)
        return NULL;
    block->next = memory->blocks;
    memory->blocks = block;
    return (char *)block + header;
}

static char *carve(arena *memory, size_t size)
{
    if (size > memory->left) {
        if (size > memory->block_size / 4) /* so that little of any block goes unused */
            return add_block(memory, size);
        memory->next = add_block(memory, memory->block_size);
        if (!memory->next)
            return NULL;
        memory->left = memory->block_size;
        if (memory->block_size < LARGEST_BLOCK)
            memory->block_size *= 2;
    }
    char *piece = memory->next;
    memory->next += size;
    memory->left -= size;
    return piece;
}

void *sli_scxml_take(arena *memory, size_t count, size_t size)
{
    char *piece = NULL;
    if (!memory->failed && count <= SIZE_MAX / 2 / size)
        piece = carve(memory, aligned(count ? count * size : 1));
    if (!piece) {
        memory->failed = 1;
        return NULL;
    }
    return memset(piece, 0, count * size);
}

void *sli_scxml_duplicate(arena *memory, const void *bytes, size_t size)
{
    void *copy = sli_scxml_take(memory, size, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

char *sli_scxml_copy_text(arena *memory, const char *text, size_t length)
{
    char *copy = sli_scxml_take(memory, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void *sli_scxml_append(arena *memory, list *to, const void *items, size_t count, size_t size)
{
    if (!to->items || count > to->capacity - to->count) {
        const size_t capacity = (2 * to->count) + count + FIRST_CAPACITY;
        void *larger = sli_scxml_take(memory, capacity, size);
        if (!larger)
            return NULL;
        to->items = to->items ? memcpy(larger, to->items, to->count * size) : larger;
        to->capacity = capacity;
    }
    char *end = (char *)to->items + (to->count * size);
    to->count += count;
    return memcpy(end, items, count * size);
}
