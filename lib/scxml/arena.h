/* Memory that is taken piece by piece and given back all at once, and lists that grow in it. */
#ifndef SCXML_ARENA_H
#define SCXML_ARENA_H

#include <stateling/builder.h>

typedef struct arena_block arena_block;

typedef struct arena {
    void *(*allocate)(size_t size, void *context);
    void (*release)(void *memory, void *context);
    void *context;
    arena_block *blocks;
    char *next;
    size_t left;
    size_t block_size;
    int failed; /* once set, every request is refused: one test at the end covers them all */
} arena;

/* Starts zeroed. Items move when it grows. */
typedef struct list {
    void *items;
    size_t count;
    size_t capacity;
} list;

/* `options` must have its defaults filled in. */
void sli_scxml_arena_open(arena *memory, const sling_options *options);
/* The arena may itself lie in one of its blocks. */
void sli_scxml_arena_close(const arena *memory);

/* These return NULL when memory runs out. Fresh memory is zeroed. */
void *sli_scxml_take(arena *memory, size_t count, size_t size);
void *sli_scxml_duplicate(arena *memory, const void *bytes, size_t size);
char *sli_scxml_copy_text(arena *memory, const char *text, size_t length);
/* Adds `count` items to a list, and returns the first of them. */
void *sli_scxml_append(arena *memory, list *to, const void *items, size_t count, size_t size);

#endif
