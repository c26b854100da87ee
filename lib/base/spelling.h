/* Finding the name that a misspelt word was meant to be. */
#ifndef SLI_SPELLING_H
#define SLI_SPELLING_H

#include "lookup.h"

/* The best spelling found so far for `word`. Set only that to begin. */
typedef struct sli_guess {
    sli_span word;
    sli_span best; /* empty while nothing is near enough */
    unsigned edits;
} sli_guess;

/* Makes `candidate` the best spelling if it is near enough, and nearer than any before it. */
void sli_consider(sli_guess *spelling, sli_span candidate);
/* The name in the table that is nearest to `word`; empty if none is near. It takes constant time,
 * as a large table gets an index in `arena`. */
sli_span sli_suggest(sli_arena *arena, sli_names *table, sli_span word);
/* For `abs` and the like, `Math.abs`: the name that the expression language has. Else empty. */
sli_span sli_math_function(sli_span word);

#endif
