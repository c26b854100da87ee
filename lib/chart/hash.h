#ifndef SLI_HASH_H
#define SLI_HASH_H

#include "chart.h"

static inline uint64_t sli_mix(uint64_t hash, uint64_t value)
{
    hash = (hash + value + 1) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

/* The part of sling_chart_hash() that decides which rows are taken. By it, a save knows that its
 * chart has been edited. It leaves out actions, tags, limits and the ids of what has a name. */
uint64_t sli_hash_rules(const sling_chart *chart);
/* sling_chart_hash() without the options that generated code does not depend on. */
uint64_t sli_hash_for_code(const sling_chart *chart);

#endif
