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
    if (sli_retried_count(view) == 0)
        return 0;
    for (uint32_t state = sli_active_leaf(view, 0); state != SLI_NONE;
         state = sli_next_active(view, state)) {
        if (!(view->chart->nodes[state].watched_triggers & view->store->triggers))
            continue;
        for (const sli_entry *entry = sli_oldest(view); entry; entry = sli_newer(view, entry))
            if (sli_is_retried(entry) && watches(view->chart, state, entry->event))
                return 1;
    }
    return 0;
}
