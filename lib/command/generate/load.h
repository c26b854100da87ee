/* Loading a file for the generator. */
#ifndef GENERATE_LOAD_H
#define GENERATE_LOAD_H

#include "generator.h"

/* Sets the generator's charts, bindings and functions. Returns whether it could, having printed any
 * errors and warnings. Call free_charts() either way. */
int load_charts(generator *g, const char *path, uint32_t ticks_per_second);
void free_charts(generator *g);

int sends_to_parent(const generator *g);

#endif
