/* SCXML's queues have no bounds and ours do, so this estimates what a chart can put in them. */
#include "states.h"
#include "values.h"

enum {
    SPARE_QUEUE = 32,
    SPARE_STORE = 10, /* a <send> that is never cancelled can be outstanding many times over */
    /* A large chart uses few of its raises and sends at once. Above this length, only the needs
     * of a single step count. */
    ENOUGH = 1024,
    EVENT_BYTES = 16,       /* of stack for a queued event, without its payload */
    KEPT_EVENT_BYTES = 24,  /* likewise in the store */
    CHEAP_QUEUE = 20 * 1024 /* bytes that leave a call well within 32 KiB of stack */
};

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static demand both(demand a, demand b)
{
    return (demand){.queue = a.queue + b.queue, .store = a.store + b.store};
}

static demand either(demand a, demand b)
{
    return (demand){.queue = larger(a.queue, b.queue), .store = larger(a.store, b.store)};
}

void sli_scxml_take_demand(loader *l, demand *most)
{
    *most = either(*most, l->asked);
    l->asked_in_all = both(l->asked_in_all, l->asked);
    l->asked = (demand){0};
}

/* The most that the states of one configuration can ask for. */
static demand busiest_configuration(loader *l)
{
    for (state *self = l->states + l->state_count;; self--) {
        const demand subtree = both(both(self->own_demand, self->row_demand), self->inner_demand);
        state *parent = self->parent;
        if (!parent)
            return subtree;
        const int adds_up = parent->row->kind == SLING_PARALLEL || is_history(self);
        parent->inner_demand =
            adds_up ? both(parent->inner_demand, subtree) : either(parent->inner_demand, subtree);
    }
}

/* A step leaves one configuration and enters another, hence the doubling. */
static size_t estimate(size_t in_all, size_t at_once, size_t spare, size_t most)
{
    if (!in_all)
        return 0;
    return smaller(larger(smaller(spare + (2 * in_all), ENOUGH), spare + (2 * at_once)), most);
}

void sli_scxml_size_queues(loader *l)
{
    const demand at_once = busiest_configuration(l);
    const size_t payload_size = larger(l->chart_options.payload_size, l->payload_size);
    const uint32_t longest_queue =
        (uint32_t)smaller(SLING_MAX_QUEUE_LENGTH, SLING_MAX_QUEUE_BYTES / payload_size);
    l->written_queue = sli_scxml_count(l, l->root, ATTRIBUTE_QUEUE, longest_queue);
    if (!l->written_queue)
        l->capacity.queue =
            estimate(l->asked_in_all.queue, at_once.queue, SPARE_QUEUE, longest_queue);
    l->capacity.store = sli_scxml_count(l, l->root, ATTRIBUTE_STORE, SLING_MAX_STORE_LENGTH);
    l->capacity.large = l->capacity.store ? l->capacity.store : l->capacity.large;
    if (!l->capacity.store)
        l->capacity.store =
            estimate(l->asked_in_all.store, at_once.store, SPARE_STORE, SLING_MAX_STORE_LENGTH);
}

/* Most files' own events have no payloads. But the host's events may fill the places that were
 * estimated for them, so the rest of CHEAP_QUEUE is for payloads, unless the host has set that. */
static size_t queue_payload_bytes(const loader *l, size_t queue_length)
{
    const sling_options *host = &l->chart_options;
    const size_t largest = 8 * sli_words_for(host->payload_size);
    const size_t for_host =
        host->queue_payload_bytes ? host->queue_payload_bytes : host->queue_length * largest;
    const size_t taken = smaller(l->capacity.queue * EVENT_BYTES, CHEAP_QUEUE);
    const size_t cheap = host->queue_payload_bytes ? 0 : CHEAP_QUEUE - taken;
    const size_t places = l->sends_payloads ? larger(l->capacity.queue, l->written_queue) : 0;
    const size_t for_file = larger(places * l->payload_size, l->written_queue * largest);
    const size_t bytes = larger(larger(for_host, cheap), for_file);
    return host->queue_payload_bytes || bytes < queue_length * largest ? bytes : 0;
}

/* What is estimated has room for the file's own payloads. What the host or the file has asked for,
 * and the host's events that the file defers, have room for the largest. */
static size_t store_bytes(const loader *l)
{
    const sling_options *host = &l->chart_options;
    const size_t largest =
        KEPT_EVENT_BYTES + 8 * sli_words_for(larger(host->payload_size, l->payload_size));
    const size_t own =
        KEPT_EVENT_BYTES + (l->sends_payloads ? 8 * sli_words_for(l->payload_size) : 0);
    const size_t for_host = host->store_bytes ? host->store_bytes : host->store_length * largest;
    const size_t for_file = larger(l->capacity.large * largest, l->capacity.store * own);
    return larger(for_host, for_file);
}

sling_status sli_scxml_reserve(const loader *l, sling_builder *b)
{
    sling_options raised = l->chart_options;
    raised.queue_length =
        (uint32_t)larger(raised.queue_length, larger(l->written_queue, l->capacity.queue));
    if (raised.store_length || !raised.store_bytes) /* otherwise the length follows the bytes */
        raised.store_length = (uint32_t)larger(raised.store_length, l->capacity.store);
    raised.store_bytes = (uint32_t)store_bytes(l);
    raised.queue_payload_bytes = (uint32_t)queue_payload_bytes(l, raised.queue_length);
    return sling_builder_set_options(b, &raised);
}
