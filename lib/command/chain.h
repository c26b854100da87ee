/* The transitions taken at one instant, from which an endless loop is found and explained. */
#ifndef COMMAND_CHAIN_H
#define COMMAND_CHAIN_H

#include "chart_file.h"

/* Starts zeroed. Free `rows`. */
typedef struct chain {
    uint32_t *rows; /* in the order taken */
    size_t count;
    size_t capacity;
} chain;

/* A part of a chain's rows. */
typedef struct loop {
    size_t first;
    size_t length; /* 0 if the chain has no loop */
    int repeats;   /* it is the first of equal rounds; otherwise it is just the chain's end */
} loop;

void extend_chain(chain *c, const sling_trace *record);
/* For a chain that ended with an error. */
loop find_loop(const chain *c);

/* Both return text that the caller frees: `A -> B (line 2), B -> A (line 3)`, and how to end it. */
char *describe_loop(const chart_file *file, const chain *c, loop found);
char *advise_on_loop(const chart_file *file, const chain *c, loop found);

#endif
