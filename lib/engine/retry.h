/* Kept events whose rows can give another answer at any time, and not only when a state changes. */
#ifndef SLI_RETRY_H
#define SLI_RETRY_H

#include "store.h"

/* Whether an active state has a watched row for a deferred or buffered event. */
int sli_keeps_watched_event(const sli_view *view);

static inline void sli_retry_watched(const sli_view *view)
{
    if (SLI_RARELY(!sli_store_is_empty(view)) && sli_keeps_watched_event(view))
        sli_store_ask_for_retries(view);
}

#endif
