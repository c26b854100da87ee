/* The parts of sling_check(). Without memory, each does nothing and leaves the arena failed. */
#ifndef SLI_CHECK_H
#define SLI_CHECK_H

#include "outline.h"

/* The part of the tree that a row can exit and enter. */
typedef struct sli_scope {
    uint32_t source;
    uint32_t domain;  /* only nodes below this one exit or enter */
    int exits_source; /* whenever the row is taken */
    int is_least;     /* it does the least it can: what is active already stays so */
} sli_scope;

/* What is wrong with a row; `kind` is 0 if nothing is. */
typedef struct sli_verdict {
    uint32_t kind;
    uint32_t other_row;
} sli_verdict;

sli_scope sli_row_scope(const sli_outline *outline, const sling_transition_def *row);

/* Fills in a verdict for each row. */
void sli_find_shadowed(const sli_outline *outline, sli_verdict *verdicts);

/* Sets `reached` for each node that can be active. */
void sli_find_reachable(const sli_outline *outline, const sli_verdict *verdicts,
                        const sling_state_id *changes, size_t change_count, unsigned char *reached);

/* Gives its verdict to each guarded row that, once it is taken, is taken for ever. */
void sli_find_repeats(const sli_outline *outline, const unsigned char *reached,
                      sli_verdict *verdicts);

/* Sets `starts_loop` for one leaf of each endless loop that can be reached. */
void sli_find_loops(const sli_outline *outline, const unsigned char *reached,
                    unsigned char *starts_loop);
/* The leaf to which an unguarded row without an event takes `leaf` at once, or the root if there is
 * no single such leaf; and that row's number, where there is one. */
uint32_t sli_forced_successor(const sling_chart *chart, uint32_t leaf);
uint32_t sli_forced_row(const sling_chart *chart, uint32_t leaf);

#endif
