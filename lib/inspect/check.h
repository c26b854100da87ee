/* The parts of sling_check(). Without memory, each does nothing and leaves the arena failed. */
#ifndef SLI_CHECK_H
#define SLI_CHECK_H

#include "../chart/chart.h"

typedef struct sli_checked_row {
    /* Only states below this one exit or enter. It is the row's source, unless that exits whenever
     * the row is taken. */
    uint32_t domain;
    int is_least;       /* what is active already stays so */
    uint32_t finding;   /* what is wrong with it, or 0 */
    uint32_t other_row; /* of that finding */
} sli_checked_row;

typedef struct sli_checked_state {
    uint8_t is_reached; /* it can be active */
    uint8_t starts_loop;
    uint8_t has_holder_below;
} sli_checked_state;

typedef struct sli_checker {
    const sling_chart *chart;
    sli_arena *arena;
    const sli_row **as_added; /* from sli_rows_as_added() */
    sli_checked_row *rows;    /* by number */
    sli_checked_state *states;
} sli_checker;

/* Whether two rows exit and enter the same states. It takes constant time, so it knows equal lists
 * of targets only if the rows share them, as those of one SCXML transition do. */
static inline int sli_move_alike(const sli_row *a, const sli_row *b)
{
    return a->source == b->source && a->targets.states == b->targets.states &&
           a->def->flags == b->def->flags;
}

static inline void sli_note_finding(const sli_checker *checker, const sli_row *row, uint32_t kind,
                                    uint32_t other_row)
{
    checker->rows[row->number].finding = kind;
    checker->rows[row->number].other_row = other_row;
}

/* These run in this order, and each uses what those before it found. */
void sli_find_shadowed(const sli_checker *checker);
void sli_find_reachable(const sli_checker *checker, const sling_state_id *changes, size_t count);
/* Marks one leaf of each endless loop that can be reached. */
void sli_find_loops(const sli_checker *checker);
/* Finds each guarded row that, once it is taken, is taken for ever. */
void sli_find_repeats(const sli_checker *checker);

/* The leaf to which an unguarded row without an event takes `leaf` at once, or the root if there is
 * no single such leaf; and that row's number, where there is one. */
uint32_t sli_forced_successor(const sling_chart *chart, uint32_t leaf);
uint32_t sli_forced_row(const sling_chart *chart, uint32_t leaf);
/* Follows initial states down, as far as there is one way to go. */
uint32_t sli_follow_initial(const sling_chart *chart, uint32_t state);

#endif
