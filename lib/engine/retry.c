#include "retry.h"

static int watches(const sling_chart *chart, uint32_t state, sling_event_id event)
{
    const uint32_t trigger = sli_event_index(chart, event);
    for (const sli_row *row = NULL; (row = sli_next_row_for(chart, state, trigger, row)) != NULL;)
        if (row->is_watched)
            return 1;
    return 0;
}

int sli_keeps_watched_event(const sli_view *view)
{
    const sli_node *nodes = view->chart->nodes;
    uint32_t watched = 0;
    if (sli_retried_count(view) == 0)
        return 0;
    for (uint32_t slot = 0; slot < view->chart->layout.slot_count; slot++)
        watched |= nodes[sli_active_leaf(view, slot)].watched_triggers;
    if (!(watched & view->store->triggers))
        return 0;
    for (uint32_t state = sli_active_leaf(view, 0); state != SLI_NONE;
         state = sli_next_active(view, state))
        for (const sli_entry *entry =
                 nodes[state].watched_triggers & view->store->triggers ? sli_oldest(view) : NULL;
             entry; entry = sli_newer(view, entry))
            if (sli_is_retried(entry) && watches(view->chart, state, entry->event))
                return 1;
    return 0;
}
