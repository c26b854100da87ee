/* Finding the name that a misspelt one was meant to be. */
#ifndef COMMAND_SPELLING_H
#define COMMAND_SPELLING_H

#include <stddef.h>

typedef struct suggestion {
    const char *typed;
    const char *name; /* the nearest so far; NULL while none is near */
    size_t edits;
} suggestion;

/* `name` may be NULL. */
void consider(suggestion *s, const char *name);

#endif
