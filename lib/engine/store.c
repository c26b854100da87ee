#include "store.h"

#include <string.h>

enum { DEFAULT_LENGTH = 4, DEFAULT_LENGTH_FOR_DEFERRING = 8 };

static int defers(const sling_chart *chart)
{
    for (uint32_t i = 0; i < chart->row_count; i++)
        if (chart->rows[i].def->flags & SLING_DEFER)
            return 1;
    return 0;
}

void sli_store_lay_out(sling_chart *chart, uint32_t waiting_length)
{
    const sling_options *options = &chart->description.options;
    const uint32_t shortest = sli_entry_words(0);
    const uint32_t longest = sli_entry_words(options->payload_size);
    uint32_t length = options->store_length;
    uint32_t words = (uint32_t)(((uint64_t)options->store_bytes + 7) / 8);
    if (!length && options->store_bytes) {
        length = sli_store_length_for(options->store_bytes);
    } else if (!length && defers(chart)) {
        length = DEFAULT_LENGTH_FOR_DEFERRING;
    } else if (!length && !sli_chart_has(chart, SLING_NO_STORE)) {
        length = DEFAULT_LENGTH;
        words = length * shortest;
    }
    const int is_shared = words > 0 && words < length * longest;
    words = is_shared ? sli_max(words, sli_max(length * shortest, longest)) : length * longest;

    sli_layout *layout = &chart->layout;
    layout->store_length = length;
    layout->event_words = words;
    layout->shared_store_bytes = is_shared ? 8 * words : 0;
    layout->waiting_length = sli_min(waiting_length, UINT16_MAX);
    /* With an eighth to spare, even a store that stays full seldom has to close its gaps. */
    layout->entry_words = layout->event_words + layout->waiting_length * longest;
    layout->entry_words += length + waiting_length >= 64 ? layout->entry_words / 8 : 0;
    layout->heap_capacity = length + (length >= 64 ? length / 8 : 0);
    const size_t tail =
        layout->heap_capacity * sizeof(uint32_t) + (waiting_length ? sizeof(sli_range) : 0);
    if (layout->entry_words > 0)
        layout->store_words =
            layout->entry_words + (uint32_t)sli_words_for(sizeof(sli_store_header) + tail);
}

static sli_word *entries_of(const sli_view *view)
{
    return (sli_word *)view->store + sli_words_for(sizeof(sli_store_header));
}

static sli_entry *entry_in_place(const sli_view *view, uint32_t place)
{
    return (sli_entry *)(entries_of(view) + place);
}

static uint32_t place_of_entry(const sli_view *view, const sli_entry *entry)
{
    return (uint32_t)((const sli_word *)entry - entries_of(view));
}

static sli_entry *first_entry_from(const sli_view *view, uint32_t place)
{
    for (; place < view->store->end; place += entry_in_place(view, place)->words)
        if (entry_in_place(view, place)->kind < SLI_VACANT)
            return entry_in_place(view, place);
    return NULL;
}

sli_entry *sli_oldest(const sli_view *view)
{
    return sli_store_is_empty(view) ? NULL : first_entry_from(view, 0);
}

sli_entry *sli_newer(const sli_view *view, const sli_entry *entry)
{
    return first_entry_from(view, place_of_entry(view, entry) + entry->words);
}

/* The heap. An entry that is removed stays in it until it comes to the top. */

typedef uint32_t SLI_MAY_ALIAS heap_item;

static heap_item *heap_of(const sli_view *view)
{
    return (heap_item *)(entries_of(view) + view->chart->layout.entry_words);
}

/* A buffered event expires before the delayed events of its tick are sent. */
static int is_due_before(const sli_view *view, uint32_t first, uint32_t second)
{
    const sli_entry *a = entry_in_place(view, first);
    const sli_entry *b = entry_in_place(view, second);
    const int kinds = a->kind % SLI_VACANT - b->kind % SLI_VACANT;
    if (a->due != b->due)
        return a->due < b->due;
    return kinds ? kinds < 0 : first < second;
}

static void push_place(const sli_view *view, uint32_t place)
{
    heap_item *heap = heap_of(view);
    uint32_t at = view->store->heap_length++;
    for (; at > 0 && is_due_before(view, place, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = place;
}

static void pop_earliest(const sli_view *view)
{
    heap_item *heap = heap_of(view);
    const uint32_t length = --view->store->heap_length;
    uint32_t at = 0;
    for (uint32_t child = 1; child < length; at = child, child = 2 * at + 1) {
        child += child + 1 < length && is_due_before(view, heap[child + 1], heap[child]);
        if (!is_due_before(view, heap[child], heap[length]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[length];
}

static sli_entry *earliest_entry(const sli_view *view)
{
    const int has_any = !sli_store_is_empty(view) && view->store->heap_length > 0;
    return has_any ? entry_in_place(view, heap_of(view)[0]) : NULL;
}

/* Only a chain that was cut short, or an edit, leaves the top of the heap in the past. Then these
 * two look at every entry. */
sli_entry *sli_store_find_due(const sli_view *view, sli_entry_kind kind)
{
    sli_entry *entry = earliest_entry(view);
    if (!entry || entry->due > view->now)
        return NULL;
    if (entry->due == view->now && entry->kind >= kind)
        return entry->kind == kind ? entry : NULL;
    entry = sli_oldest(view);
    while (entry && (entry->kind != kind || entry->due > view->now))
        entry = sli_newer(view, entry);
    return entry;
}

uint64_t sli_store_next_deadline(const sli_view *view)
{
    const sli_entry *entry = earliest_entry(view);
    if (!entry || entry->due > view->now)
        return entry ? entry->due : SLING_NEVER;
    uint64_t next = SLING_NEVER;
    for (entry = sli_oldest(view); entry; entry = sli_newer(view, entry))
        if ((entry->kind == SLI_BUFFERED || entry->kind == SLI_DELAYED) && entry->due > view->now)
            next = sli_earlier(next, entry->due);
    return next;
}

/* The first and the end. It means nothing while no transition waits. */
static heap_item *waiting_range(const sli_view *view)
{
    return heap_of(view) + view->chart->layout.heap_capacity;
}

sli_entry *sli_next_waiting(const sli_view *view, const sli_entry *last)
{
    if (sli_waiting_count(view) == 0)
        return NULL;
    const heap_item *range = waiting_range(view);
    for (uint32_t place = last ? place_of_entry(view, last) + last->words : range[0];
         place < range[1]; place += entry_in_place(view, place)->words)
        if (sli_is_waiting(entry_in_place(view, place)))
            return entry_in_place(view, place);
    return NULL;
}

/* For an entry that has been written at the end, with so many waiting transitions before it. */
static void append_entry(const sli_view *view, uint32_t waiting_before)
{
    const sling_chart *chart = view->chart;
    const uint32_t place = view->store->end;
    const sli_entry *entry = entry_in_place(view, place);
    view->store->end += entry->words;
    if (entry->kind == SLI_BUFFERED || entry->kind == SLI_DELAYED)
        push_place(view, place);
    if (sli_is_waiting(entry)) {
        waiting_range(view)[0] = waiting_before ? waiting_range(view)[0] : place;
        waiting_range(view)[1] = view->store->end;
    }
    if (!sli_is_retried(entry))
        return;
    for (uint32_t event = sli_event_index(chart, entry->event); event;
         event = chart->events[event].family)
        view->store->triggers |= sli_trigger_bit(event);
    view->store->triggers |= sli_trigger_bit(SLI_ANY_EVENT);
}

/* Moves the entries to the front. */
static void close_store_gaps(const sli_view *view)
{
    sli_store_header *store = view->store;
    const sli_store_header before = *store;
    *store = (sli_store_header){.use = before.use, .retried = before.retried, .tried = SLI_NONE};
    for (uint32_t place = 0, waiting = 0, words; place < before.end; place += words) {
        const sli_entry entry = *entry_in_place(view, place);
        words = entry.words;
        if (entry.kind >= SLI_VACANT)
            continue;
        memmove(entries_of(view) + store->end, entries_of(view) + place, words * sizeof(sli_word));
        store->tried = place == before.tried ? store->end : store->tried;
        append_entry(view, waiting);
        waiting += (uint32_t)sli_is_waiting(&entry);
        store->next_retry = place < before.next_retry ? store->end : store->next_retry;
        store->retry_end = place < before.retry_end ? store->end : store->retry_end;
    }
}

sling_status sli_store_claim(const sling_chart *chart, sli_store_use *use, const sli_entry *entry,
                             uint32_t size)
{
    const sli_layout *layout = &chart->layout;
    if (size > chart->description.options.payload_size)
        return SLING_ERROR_PAYLOAD;
    if (sli_is_waiting(entry)) {
        if (use->waiting == layout->waiting_length)
            return SLING_ERROR_STORE_FULL;
        use->waiting++;
        return SLING_KEPT;
    }
    if (use->events == layout->store_length ||
        use->event_words + sli_entry_words(size) > layout->event_words)
        return SLING_ERROR_STORE_FULL;
    use->events++;
    use->event_words += sli_entry_words(size);
    return SLING_KEPT;
}

static sli_store_use use_of(const sli_view *view)
{
    return sli_store_is_empty(view) ? (sli_store_use){0} : view->store->use;
}

sling_status sli_store_check_capacity(const sli_view *view, sli_entry_kind kind, uint32_t size)
{
    sli_store_use use = use_of(view);
    return sli_store_claim(view->chart, &use, &(sli_entry){.kind = (uint8_t)kind}, size);
}

/* For an entry that comes (+1) or goes (-1). */
static void count_entry(const sli_view *view, const sli_entry *entry, int change)
{
    const sling_chart *chart = view->chart;
    if (sli_is_retried(entry))
        view->store->retried += (uint16_t)change;
    if (entry->kind == SLI_WAITING_ROW) {
        const uint32_t slot = chart->nodes[chart->rows[entry->subject].source].slot;
        view->cells[chart->layout.waiting_cell + slot] += (uint16_t)change;
    }
}

sling_status sli_store_add(const sli_view *view, sli_entry entry, const void *payload,
                           uint32_t size)
{
    const sli_layout *layout = &view->chart->layout;
    sli_store_header *store = view->store;
    sli_store_use use = use_of(view);
    const sling_status status = sli_store_claim(view->chart, &use, &entry, size);
    if (status < 0)
        return status;
    /* The payload may be one that sling_kept_payloads() gave, which is about to move. */
    SLI_STACK_WORDS(copy, 1 + sli_words_for(size));
    if (size > 0)
        memcpy(copy, payload, size);
    entry.size = (uint16_t)size;
    entry.words = sli_entry_words(size);
    if (sli_store_is_empty(view))
        *store = (sli_store_header){.tried = SLI_NONE};
    else if (store->end + entry.words > layout->entry_words ||
             store->heap_length == layout->heap_capacity)
        close_store_gaps(view);

    sli_entry *added = entry_in_place(view, store->end);
    *added = entry;
    memcpy(added + 1, copy, size);
    append_entry(view, store->use.waiting);
    store->use = use;
    count_entry(view, added, 1);
    sli_add_status(view, SLI_KEEPS | SLI_STALE | (sli_is_retried(added) ? SLI_OVERDUE : 0));
    return status;
}

void sli_store_remove(const sli_view *view, sli_entry *entry)
{
    sli_store_header *store = view->store;
    SLI_ASSERT(!sli_store_is_empty(view) && entry->kind < SLI_VACANT);
    count_entry(view, entry, -1);
    if (sli_is_waiting(entry)) {
        store->use.waiting--;
    } else {
        store->use.events--;
        store->use.event_words -= entry->words;
    }
    entry->kind += SLI_VACANT;
    while (store->heap_length > 0 && earliest_entry(view)->kind >= SLI_VACANT)
        pop_earliest(view);
    /* A gap at the front is crossed in one step. */
    const sli_entry *oldest = first_entry_from(view, 0);
    if (oldest && oldest != entry_in_place(view, 0))
        entry_in_place(view, 0)->words = place_of_entry(view, oldest);
    if (!oldest)
        sli_clear_status(view, SLI_KEEPS);
    sli_add_status(view, SLI_STALE);
}

void sli_store_copy(const sli_view *to, const sli_view *from)
{
    if (sli_store_is_empty(to))
        return;
    memmove(to->store, from->store, to->chart->layout.store_words * sizeof(sli_word));
    for (sli_entry *entry = sli_oldest(to); entry; entry = sli_newer(to, entry))
        entry->due = to->now + (entry->due > from->now ? entry->due - from->now : 0);
    close_store_gaps(to);
}

void sli_store_forget_retries(const sli_view *view)
{
    if (!sli_store_is_empty(view))
        view->store->retry_end = 0;
}

sli_entry *sli_store_next_retry(const sli_view *view)
{
    sli_store_header *store = view->store;
    while (sli_retried_count(view) > 0 && store->next_retry < store->retry_end) {
        sli_entry *entry = entry_in_place(view, store->next_retry);
        store->tried = store->next_retry;
        store->next_retry += entry->words;
        if (sli_is_retried(entry))
            return entry;
    }
    return NULL;
}

sli_entry *sli_store_tried(const sli_view *view)
{
    if (sli_store_is_empty(view) || view->store->tried == SLI_NONE)
        return NULL;
    sli_entry *entry = entry_in_place(view, view->store->tried);
    return sli_is_retried(entry) ? entry : NULL;
}

sling_status sli_store_cancel(const sli_view *view, int waiting, sling_event_id event, uint32_t tag)
{
    sling_status status = SLING_IGNORED;
    for (sli_entry *entry = sli_oldest(view); entry; entry = sli_newer(view, entry)) {
        if (sli_is_waiting(entry) == waiting && (!event || entry->event == event) &&
            (!tag || entry->subject == tag)) {
            sli_store_remove(view, entry);
            status = SLING_OK;
        }
    }
    return status;
}
