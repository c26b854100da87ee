/* What is true of every machine between calls. Test builds check it. */
#include "deadline.h"
#include "store.h"

#include <string.h>

#ifdef SLING_ASSERTIONS

/* Larger machines are left out, as a check of all at each call would make their tests quadratic. */
enum { MOST_VALIDATED = 256 };

static void validate_states(const sli_view *view)
{
    const sli_node *nodes = view->chart->nodes;
    for (uint32_t slot = 0; slot < view->chart->layout.slot_count; slot++) {
        const uint32_t leaf = sli_active_leaf(view, slot);
        SLI_ASSERT(!leaf || (sli_is_leaf(&nodes[leaf]) && nodes[leaf].slot == slot));
        for (uint32_t state = leaf; state != SLI_ROOT; state = nodes[state].parent) {
            const uint32_t sibling = nodes[state].next_sibling;
            SLI_ASSERT(sli_is_active(view, state) && (int64_t)sli_age(view, state) >= 0);
            SLI_ASSERT(!sibling ||
                       sli_is_active(view, sibling) == sli_is_region(view->chart, &nodes[state]));
        }
    }
}

static void validate_store(const sli_view *view)
{
    sli_store_use use = {0};
    uint32_t retried = 0;
    uint64_t next = SLING_NEVER;
    const sli_entry *waiting = NULL;
    for (const sli_entry *entry = sli_oldest(view); entry; entry = sli_newer(view, entry)) {
        SLI_ASSERT(sli_store_claim(view->chart, &use, entry, entry->size) == SLING_KEPT);
        retried += (uint32_t)sli_is_retried(entry);
        if (sli_is_waiting(entry))
            SLI_ASSERT((waiting = sli_next_waiting(view, waiting)) == entry);
        else if (entry->kind != SLI_DEFERRED && entry->due > view->now)
            next = sli_earlier(next, entry->due);
    }
    SLI_ASSERT(use.events + use.waiting > 0 && memcmp(&use, &view->store->use, sizeof use) == 0);
    SLI_ASSERT(retried == sli_retried_count(view) && next == sli_store_next_deadline(view));
}

void sli_validate(const sli_view *view, const sli_word *deadline)
{
    const sli_layout *layout = &view->chart->layout;
    if (layout->slot_count > MOST_VALIDATED || layout->store_length > MOST_VALIDATED)
        return;
    validate_states(view);
    if (!sli_store_is_empty(view))
        validate_store(view);
    SLI_ASSERT(!(sli_status(view) & SLI_STALE));
    SLI_ASSERT(!sli_active_leaf(view, 0) || *deadline == sli_find_deadline(view));
}

#endif
