/* W3's chart in Stateling. It needs only the library, so tests can use it without the harness. */
#ifndef BENCH_CHARACTER_CHART_H
#define BENCH_CHARACTER_CHART_H

#include "character.h"

#include <stateling.h>

/* Flags for the ways to write the same chart. With none it has guard callbacks and updates for one
 * character at a time. */
enum {
    CHARACTER_BATCHES = 1 << 0,   /* batch updates too, which a crowd prefers */
    CHARACTER_GENERATED = 1 << 2, /* from w3.scxml */
    CHARACTER_CONDITIONS = 1 << 1 /* conditions on fields in place of the guards */
};

/* Adds the chart's rows, and leaves any error in the builder. A machine's user is a `character`. */
void add_character_rows(sling_builder *builder, uint32_t style);

#endif
