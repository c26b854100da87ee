/* The memory of a recorder's charts and characters: rooms side by side, which grow down into the
 * ring when no free one fits. */
#include "recorder.h"

static size_t words_left(const sling_recorder *r)
{
    return (size_t)(r->rooms - (sli_room *)(r->slots + r->least_capacity));
}

/* The first free room from `room` on that has so many words, or the end. It joins free neighbours.
 */
static sli_room *find_free(const sling_recorder *r, sli_room *room, size_t words)
{
    for (; room < r->rooms_end; room += room->words) {
        while (room->is_free && room + room->words < r->rooms_end && room[room->words].is_free &&
               room[room->words].words <= UINT32_MAX - room->words)
            room->words += room[room->words].words;
        if (room->is_free && room->words >= words)
            break;
    }
    return room;
}

static sli_room *first_free(sling_recorder *r, size_t words)
{
    r->searched_to = find_free(r, words < r->searched_for ? r->rooms : r->searched_to, words);
    r->searched_for = words;
    return r->searched_to;
}

static int fits(sling_recorder *r, size_t words, size_t count)
{
    size_t found = words_left(r) / words;
    for (sli_room *room = first_free(r, words); found < count && room < r->rooms_end;
         room = find_free(r, room + room->words, words))
        found += room->words / words;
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
    sli_free_room(r, *oldest);
    *oldest = (*oldest)->next;
    return 1;
}

/* A character that has left keeps its room, and its chart's, while the ring has its records. */
static int lose_oldest_leaver(sling_recorder *r)
{
    const size_t before = r->leaving_count;
    while (before > 0 && r->leaving_count == before)
        sli_lose_until(r, r->count - 1);
    return before > 0;
}

int sli_make_room(sling_recorder *r, uint64_t size, size_t count)
{
    if (size > INT32_MAX)
        return 0;
    while (!fits(r, 1 + sli_words_for((size_t)size), count))
        if (!forget_oldest_unused_chart(r) && !lose_oldest_leaver(r))
            return 0;
    return 1;
}

void *sli_take_room(sling_recorder *r, uint64_t size)
{
    if (!sli_make_room(r, size, 1))
        return NULL;
    const uint32_t words = 1 + (uint32_t)sli_words_for((size_t)size);
    sli_room *room = first_free(r, words);
    if (room == r->rooms_end) {
        room = r->rooms -= words;
        sli_fit_ring(r);
    } else if (room->words > words) {
        room->words -= words;
        room += room->words;
    }
    *room = (sli_room){.words = words};
    return room + 1;
}

void sli_free_room(sling_recorder *r, void *memory)
{
    ((sli_room *)memory)[-1].is_free = 1;
    r->searched_for = SIZE_MAX;
}
