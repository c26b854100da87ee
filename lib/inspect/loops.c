/* Finds endless loops: cycles of leaves that each move on at once, whatever the guards say. */
#include "check.h"

/* The row that is tried first while `leaf` is active, among those without an event that a chain of
 * steps checks. */
static const sli_row *first_eventless_row(const sling_chart *chart, uint32_t leaf)
{
    const sli_row *found = NULL;
    for (uint32_t state = leaf;; state = chart->nodes[state].parent) {
        for (const sli_row *row = NULL;
             (row = sli_next_row_for(chart, state, SLI_EVENTLESS, row)) != NULL;) {
            if (row->is_polled_once)
                continue;
            if (!found || sli_goes_first(row))
                found = row;
            if (sli_goes_first(row) || !chart->has_first_rows)
                break;
        }
        if (state == SLI_ROOT)
            return found;
    }
}

uint32_t sli_follow_initial(const sling_chart *chart, uint32_t state)
{
    while (chart->nodes[state].initial.count == 1 && !sli_is_history(&chart->nodes[state]))
        state = chart->nodes[state].initial.states[0];
    return state;
}

uint32_t sli_forced_successor(const sling_chart *chart, uint32_t leaf)
{
    const sli_row *row = first_eventless_row(chart, leaf);
    if (!row || sli_is_guarded(row->def) || sli_has_window(row->def) || row->def->also_to ||
        sli_ends_machine(&chart->nodes[leaf]))
        return SLI_ROOT;
    if (!row->def->to)
        return leaf;
    uint32_t next = row->targets.states[0];
    if (row->reach == SLI_LEAST_EXITS && !(row->def->flags & SLING_REENTER) &&
        sli_contains(chart, next, leaf))
        return SLI_ROOT; /* the target is active, so the row is not taken */
    next = sli_follow_initial(chart, next);
    return sli_is_leaf(&chart->nodes[next]) ? next : SLI_ROOT;
}

typedef struct loop_visit {
    uint32_t walk;        /* the leaf from which it was first reached */
    uint8_t is_left;      /* a row without an event exits it */
    uint8_t is_uncertain; /* a hold, or a row of another region, may end a loop through it */
} loop_visit;

static void find_exceptions(const sli_checker *checker, loop_visit *visits)
{
    const sling_chart *chart = checker->chart;
    const sli_node *nodes = chart->nodes;
    for (const sli_row *row = chart->rows; row < chart->rows + chart->row_count; row++)
        for (uint32_t n = row->source; n != checker->rows[row->number].domain; n = nodes[n].parent)
            visits[n].is_left |= row->trigger == SLI_EVENTLESS;
    for (uint32_t n = 1; n < chart->node_count; n++) {
        const int regions_compete =
            nodes[n].kind == SLING_PARALLEL && (visits[n].is_left || first_eventless_row(chart, n));
        visits[n].is_uncertain =
            visits[nodes[n].parent].is_uncertain || nodes[n].holds || regions_compete;
    }
}

void sli_find_loops(const sli_checker *checker)
{
    const sling_chart *chart = checker->chart;
    loop_visit *visits = sli_arena_take(checker->arena, chart->node_count, sizeof *visits);
    if (!visits)
        return;
    find_exceptions(checker, visits);
    for (uint32_t leaf = 1; leaf < chart->node_count; leaf++) {
        if (!checker->states[leaf].is_reached || !sli_is_leaf(&chart->nodes[leaf]))
            continue;
        uint32_t at = leaf;
        while (at != SLI_ROOT && !visits[at].walk && !visits[at].is_uncertain) {
            visits[at].walk = leaf;
            at = sli_forced_successor(chart, at);
        }
        checker->states[at].starts_loop |= visits[at].walk == leaf;
    }
}

uint32_t sli_forced_row(const sling_chart *chart, uint32_t leaf)
{
    return first_eventless_row(chart, leaf)->number;
}
