/* When a machine next has something to do. Its owner caches that time, and works it out again only
 * when the status says that it is stale.
 *
 * A chart with many regions also keeps a tree over pages of slots, so that one region's timer does
 * not cost a look at all. A node holds the earliest deadline below it, or 0 if that is unknown or
 * something there is overdue. */
#ifndef SLI_DEADLINE_H
#define SLI_DEADLINE_H

#include "view.h"

enum { SLI_SLOTS_IN_PAGE = 16 };

uint32_t sli_tree_width(uint32_t slot_count);

/* For a slot whose timers or holds have changed. */
static inline void sli_invalidate(const sli_view *view, uint32_t slot)
{
    const sli_layout *layout = &view->chart->layout;
    sli_word *tree = view->words + layout->clock_count;
    sli_add_status(view, SLI_STALE);
    if (SLI_RARELY(layout->tree_width))
        for (uint32_t node = layout->tree_width + slot / SLI_SLOTS_IN_PAGE; node && tree[node];
             node /= 2)
            tree[node] = 0;
}

/* For a machine whose state has been replaced. Until it is refreshed, all counts as overdue. */
void sli_invalidate_all(const sli_view *view);

/* Returns the time of the next deadline, or SLING_NEVER, and brings the status up to date. It needs
 * a machine that is between steps. */
uint64_t sli_refresh(const sli_view *view);
/* The same time, but at any moment, and without the tree. It changes nothing. */
uint64_t sli_find_deadline(const sli_view *view);

/* Asserts what must be true of a machine between calls, with its owner's copy of the deadline. */
#ifdef SLING_ASSERTIONS
void sli_validate(const sli_view *view, const sli_word *deadline);
#else
#define sli_validate(view, deadline) ((void)0)
#endif

/* Whether a hold's time ends just now, or it is a moment or an edge of a window. */
int sli_is_at_edge(const sli_view *view);

/* Lists the indices of the timers that are due, in the order in which they fire, and returns how
 * many there are. */
uint32_t sli_list_due_timers(const sli_view *view, uint64_t *rows);

#endif
