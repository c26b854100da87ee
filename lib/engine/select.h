/* Finding the rows to take, and what each of them would exit. Nothing changes here. */
#ifndef SLI_SELECT_H
#define SLI_SELECT_H

#include "run.h"

typedef struct sli_found {
    const sli_row *row;   /* NULL once it has lost a conflict, or has been held back */
    uint16_t holder;      /* a held state that it would exit, or 0 */
    uint8_t is_replacing; /* it is held or forced, so waiting ones that it overlaps are dropped */
} sli_found;

/* Everything below `domain`, which is active and not parallel, exits on behalf of a found row. */
typedef struct sli_move {
    uint32_t found, domain;
} sli_move;

/* Rows that do not conflict, to be taken together. Its arrays lie in the run's scratch. */
typedef struct sli_selection {
    sli_found *found; /* in the order found */
    sli_move *moves;  /* by rising domain; none lies below another */
    uint32_t found_count, move_count;
    uint32_t row_count; /* of those found, how many are still to be taken */
    uint32_t *domains;  /* of the row being considered */
    uint32_t domain_count;
    /* While one row alone has been found, and has a plan, the arrays are empty and this is set. */
    const sli_candidate *plan;
    const sli_row *deferred;   /* the last row that deferred the event, or NULL */
    const sli_row *last_found; /* by the search of the current slot, or NULL */
    uint8_t handled;           /* by an on_event */
    uint8_t reached_handler;   /* in a dry run, which does not call them */
} sli_selection;

uint32_t sli_selection_words(uint32_t slot_count);

static inline void sli_selection_begin(sli_selection *selection, const sli_run *run)
{
    const uint32_t slots = run->view.chart->layout.slot_count;
    sli_found *found = (sli_found *)run->scratch;
    sli_move *moves = (sli_move *)(found + slots);
    *selection =
        (sli_selection){.found = found, .moves = moves, .domains = (uint32_t *)(moves + slots)};
}

/* With `passes_over_held`, a row that would exit a held state counts as one whose guard failed. */
void sli_select_for_event(sli_run *run, sli_selection *selection, int passes_over_held);
/* The rows that an event meets, if they are direct and no generated code has them; or NULL. */
SLI_INLINE const sli_candidate *sli_find_direct(const sli_view *view, sling_event_id event)
{
    const sling_chart *chart = view->chart;
    if (SLI_RARELY(!chart->plans.by_event) || SLI_RARELY(chart->generated.code))
        return NULL;
    const uint32_t index = sli_event_index(chart, event);
    const uint32_t slot =
        SLI_RARELY(chart->layout.slot_count > 1) ? chart->events[index].slots.first : 0;
    const sli_candidate *first =
        chart->plans.by_event[sli_active_leaf(view, slot) * chart->event_count + index];
    return first && first->is_direct ? first : NULL;
}

/* Checks the rows without an event, timers among them, and returns whether it found any. With a
 * poll, it goes on from where sli_find_poll() has just stopped. */
int sli_select_eventless(sli_run *run, sli_selection *selection, const sli_poll *poll);

/* The least that must exit to make a target active is all below this; SLI_NONE if nothing must. */
uint32_t sli_least_domain(const sli_view *view, uint32_t target, uint32_t flags);
/* Sets `domains` for a row: none if it would exit nothing. */
void sli_find_domains(const sli_view *view, sli_selection *selection, const sli_row *row);
/* Adds a row, unless one found earlier wins over it. */
void sli_selection_add(sli_run *run, sli_selection *selection, const sli_row *row);
/* Puts the row of `plan`, if there is one, in the arrays. */
void sli_selection_expand(sli_run *run, sli_selection *selection);
/* Call once rows have been set to NULL. */
void sli_selection_prune(sli_selection *selection);

static inline int sli_domains_overlap(const sling_chart *chart, uint32_t a, uint32_t b)
{
    return sli_contains(chart, a, b) || sli_contains(chart, b, a);
}

/* A direct change is a row on the root that is in no table. It points into itself. */
typedef struct sli_change_row {
    sli_row row;
    sling_transition_def def;
    uint16_t target;
} sli_change_row;

const sli_row *sli_make_change_row(sli_change_row *change, const sli_view *view, uint32_t target,
                                   uint32_t flags);
/* SLING_SKIP_EXIT needs an active sibling of the target to leave. */
sling_status sli_check_change(const sli_view *view, uint32_t target, uint32_t flags);

#endif
