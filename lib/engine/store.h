/* Everything that waits between calls. The entries lie end to end in the order of their arrival,
 * each as long as its payload needs. Adding one may move the others; removing one does not.
 *
 * The store's memory means nothing unless the status has SLI_KEEPS. So an empty store is never
 * read, and clearing the cells empties it. */
#ifndef SLI_STORE_H
#define SLI_STORE_H

#include "view.h"

/* In the order of their records in snapshot/save_record.h. */
typedef enum sli_entry_kind {
    SLI_DEFERRED,
    SLI_BUFFERED,
    SLI_DELAYED,
    SLI_WAITING_ROW,
    SLI_WAITING_CHANGE,
    SLI_VACANT = 8 /* added to the kind of an entry that is removed */
} sli_entry_kind;

/* Its payload follows it. */
typedef struct SLI_MAY_ALIAS sli_entry {
    uint64_t due; /* when a delayed event is sent, or a buffered one expires */
    sling_event_id event;
    uint32_t subject; /* a delayed event's tag, a row's index in the chart, or a change's target */
    uint32_t words;   /* from here to the next entry */
    uint16_t size;
    uint8_t flags; /* a change's */
    uint8_t kind;
} sli_entry;

/* How much of a store's capacity is taken. */
typedef struct SLI_MAY_ALIAS sli_store_use {
    uint32_t event_words;
    uint16_t events, waiting;
} sli_store_use;

/* An entry's *place* is the index of its first word. The entries follow this header. After them
 * comes a binary heap of the places of those with a due time, and then the range of places in
 * which transitions wait. */
typedef struct SLI_MAY_ALIAS sli_store_header {
    sli_store_use use;
    uint32_t end;
    uint32_t next_retry, retry_end; /* the entries between these places are due another try */
    uint32_t tried;                 /* the place of the last that was given one, or SLI_NONE */
    uint32_t triggers; /* has the sli_trigger_bit() of all that could take a retried event */
    uint16_t retried;  /* how many events are deferred or buffered */
    uint16_t heap_length;
} sli_store_header;

static inline int sli_store_is_empty(const sli_view *view)
{
    return !(sli_status(view) & SLI_KEEPS);
}

static inline uint32_t sli_waiting_count(const sli_view *view)
{
    return sli_store_is_empty(view) ? 0 : view->store->use.waiting;
}

static inline uint32_t sli_retried_count(const sli_view *view)
{
    return sli_store_is_empty(view) ? 0 : view->store->retried;
}

static inline uint32_t sli_entry_words(uint32_t payload_size)
{
    return (uint32_t)sli_words_for(sizeof(sli_entry) + payload_size);
}

/* The default `store_length` where only `store_bytes` is set. */
static inline uint32_t sli_store_length_for(uint32_t bytes)
{
    const uint32_t fitting = (uint32_t)(((uint64_t)bytes + 7) / 8) / sli_entry_words(0);
    return sli_max(1, sli_min(fitting, SLING_MAX_STORE_LENGTH));
}

static inline const void *sli_entry_payload(const sli_entry *entry)
{
    return entry->size > 0 ? entry + 1 : NULL;
}

static inline int sli_is_waiting(const sli_entry *entry)
{
    return entry->kind == SLI_WAITING_ROW || entry->kind == SLI_WAITING_CHANGE;
}

static inline int sli_is_retried(const sli_entry *entry)
{
    return entry->kind == SLI_DEFERRED || entry->kind == SLI_BUFFERED;
}

/* Sizes the store of a chart in which so many transitions can wait at once. */
void sli_store_lay_out(sling_chart *chart, uint32_t waiting_length);

/* These walk the store, and end with NULL. An entry that was just removed still leads on. */
sli_entry *sli_oldest(const sli_view *view);
sli_entry *sli_newer(const sli_view *view, const sli_entry *entry);
/* The same for the waiting transitions alone. NULL begins the walk. */
sli_entry *sli_next_waiting(const sli_view *view, const sli_entry *last);

/* Events and waiting transitions each have their own capacity. These three return SLING_KEPT, or
 * why not. The first only counts an entry in `use`, and the second changes nothing. */
sling_status sli_store_claim(const sling_chart *chart, sli_store_use *use, const sli_entry *entry,
                             uint32_t size);
sling_status sli_store_check_capacity(const sli_view *view, sli_entry_kind kind, uint32_t size);
sling_status sli_store_add(const sli_view *view, sli_entry entry, const void *payload,
                           uint32_t size);
void sli_store_remove(const sli_view *view, sli_entry *entry);

/* Removes the waiting transitions, or else the events, with this id and tag; 0 means any. Returns
 * SLING_OK, or SLING_IGNORED if there are none. */
sling_status sli_store_cancel(const sli_view *view, int waiting, sling_event_id event,
                              uint32_t tag);
/* For a view that has just been given the other's cells. Times keep their distance from now. */
void sli_store_copy(const sli_view *to, const sli_view *from);

/* The oldest buffered event that has expired, or the oldest delayed event that is due; or NULL. */
sli_entry *sli_store_find_due(const sli_view *view, sli_entry_kind kind);
/* The earliest due time that is still to come, or SLING_NEVER. */
uint64_t sli_store_next_deadline(const sli_view *view);

/* Makes every deferred and buffered event due another try. */
static inline void sli_store_ask_for_retries(const sli_view *view)
{
    if (SLI_USUALLY(sli_retried_count(view) == 0))
        return;
    view->store->next_retry = 0;
    view->store->retry_end = view->store->end;
    sli_add_status(view, SLI_STALE | SLI_OVERDUE); /* other windows and guards may matter now */
}

void sli_store_forget_retries(const sli_view *view);
/* The oldest that is due another try, which it then is no longer; or NULL. */
sli_entry *sli_store_next_retry(const sli_view *view);
/* That entry again, after callbacks that may have moved it; or NULL if they cancelled it. */
sli_entry *sli_store_tried(const sli_view *view);

#endif
