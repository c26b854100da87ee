/* The memory of a recorder's charts and characters. Allocations lie side by side. When no free one
 * is large enough, the heap grows down into the ring. */
#include "recorder.h"

static size_t words_left(const sling_recorder *r)
{
    return (size_t)(r->heap - (sli_allocation *)(r->slots + r->least_capacity));
}

/* The first free allocation from `at` on with enough words, or the end. It joins free neighbours.
 */
static sli_allocation *find_free(const sling_recorder *r, sli_allocation *at, size_t words)
{
    for (; at < r->heap_end; at += at->words) {
        while (at->is_free && at + at->words < r->heap_end && at[at->words].is_free &&
               at[at->words].words <= UINT32_MAX - at->words)
            at->words += at[at->words].words;
        if (at->is_free && at->words >= words)
            break;
    }
    return at;
}

static sli_allocation *first_free(sling_recorder *r, size_t words)
{
    r->searched_to = find_free(r, words < r->searched_for ? r->heap : r->searched_to, words);
    r->searched_for = words;
    return r->searched_to;
}

static int fits(sling_recorder *r, size_t words, size_t count)
{
    size_t found = words_left(r) / words;
    for (sli_allocation *at = first_free(r, words); found < count && at < r->heap_end;
         at = find_free(r, at + at->words, words))
        found += at->words / words;
    return found >= count;
}

static int forget_oldest_unused_chart(sling_recorder *r)
{
    sli_recorded_chart **oldest = NULL;
    for (sli_recorded_chart **link = &r->charts; *link; link = &(*link)->next)
        if ((*link)->users == 0)
            oldest = link;
    if (!oldest)
        return 0;
    sli_heap_release(r, *oldest);
    *oldest = (*oldest)->next;
    return 1;
}

/* A detached character and its chart keep their memory while the ring has its records. */
static int lose_oldest_detached(sling_recorder *r)
{
    const size_t before = r->detached_count;
    while (before > 0 && r->detached_count == before)
        sli_lose_until(r, r->count - 1);
    return before > 0;
}

int sli_heap_reserve(sling_recorder *r, uint64_t size, size_t count)
{
    if (size > INT32_MAX)
        return 0;
    while (!fits(r, 1 + sli_words_for((size_t)size), count))
        if (!forget_oldest_unused_chart(r) && !lose_oldest_detached(r))
            return 0;
    return 1;
}

void *sli_heap_allocate(sling_recorder *r, uint64_t size)
{
    if (!sli_heap_reserve(r, size, 1))
        return NULL;
    const uint32_t words = 1 + (uint32_t)sli_words_for((size_t)size);
    sli_allocation *at = first_free(r, words);
    if (at == r->heap_end) {
        at = r->heap -= words;
        sli_fit_ring(r);
    } else if (at->words > words) {
        at->words -= words;
        at += at->words;
    }
    *at = (sli_allocation){.words = words};
    return at + 1;
}

void sli_heap_release(sling_recorder *r, void *memory)
{
    ((sli_allocation *)memory)[-1].is_free = 1;
    r->searched_for = SIZE_MAX;
}
