#include "generator.h"

#include "../heap.h"

#include <stdlib.h>

static void *allocate_or_exit(size_t size, void *context)
{
    (void)context;
    return resize(NULL, size, 1);
}

static void release_to_heap(void *memory, void *context)
{
    (void)context;
    free(memory);
}

void begin_generator(generator *g)
{
    *g = (generator){.options = {.allocate = allocate_or_exit, .release = release_to_heap}};
    g->arena.options = &g->options;
}

void end_generator(generator *g)
{
    sli_arena_release(&g->arena);
}

void *take(generator *g, size_t count, size_t size)
{
    return or_exit(sli_arena_take(&g->arena, count + 1, size));
}

void put_name(generator *g, sli_names *table, const char *name, void *value)
{
    or_exit(sli_names_put(&g->arena, table, sli_span_of(name), value));
}
