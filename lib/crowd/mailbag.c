#include "mailbag.h"

#include "../machine/step.h"

#include <string.h>

/* The addressee of a parcel that has been delivered or forgotten. */
enum { NOBODY = SLING_MAX_AGENTS };

void sli_mailbag_prepare(sli_mailbag *bag, uint64_t *words, uint32_t word_count)
{
    bag->words = words;
    bag->word_count = word_count;
    bag->used = bag->broadcasts = 0;
    bag->error = SLING_OK;
}

static sli_parcel *parcel_at(const sli_mailbag *bag, uint32_t place)
{
    return (sli_parcel *)(bag->words + place - 1);
}

static uint32_t *chain_of(sli_mailbag *bag, uint32_t agent)
{
    if (bag->used == 0)
        memset(bag->buckets, 0, sizeof bag->buckets);
    return agent == SLING_NO_AGENT ? &bag->broadcasts : &bag->buckets[agent % SLI_MAILBAG_BUCKETS];
}

/* The first of the agent's parcels from this place on in a chain, or 0. */
static uint32_t next_for(const sli_mailbag *bag, uint32_t agent, uint32_t place)
{
    while (place && parcel_at(bag, place)->agent != agent)
        place = parcel_at(bag, place)->next;
    return place;
}

static int is_event(uint32_t kind)
{
    return kind == SLI_SEND || kind == SLI_RAISE;
}

static sling_status refuse_for_room(sli_mailbag *bag)
{
    bag->error = sli_first_error(bag->error, SLING_ERROR_QUEUE_FULL);
    return SLING_ERROR_QUEUE_FULL;
}

sling_status sli_mailbag_post(sli_mailbag *bag, const sling_chart *chart, uint32_t agent,
                              const sli_request *request)
{
    const sling_options *options = &chart->description.options;
    if (request->size > options->payload_size)
        return SLING_ERROR_PAYLOAD;

    /* The caller hears now of what the agent's queue would refuse. */
    uint32_t events = 0;
    uint32_t *link = chain_of(bag, agent);
    for (; *link; link = &parcel_at(bag, *link)->next) {
        const sli_parcel *earlier = parcel_at(bag, *link);
        if (earlier->agent != agent)
            continue;
        events += (uint32_t)is_event(earlier->kind);
        if (earlier->kind == SLI_CHANGE && request->kind == SLI_CHANGE &&
            !sli_replaces_change(request->option, earlier->option))
            return SLING_ERROR_CHANGE_QUEUED;
    }
    const uint32_t words = (uint32_t)sli_parcel_words(request->size);
    if ((is_event(request->kind) && events >= options->queue_length) ||
        words > bag->word_count - bag->used)
        return refuse_for_room(bag);

    *link = bag->used + 1;
    bag->used += words;
    sli_pack(parcel_at(bag, *link), request);
    parcel_at(bag, *link)->agent = agent;
    return SLING_QUEUED;
}

int sli_mailbag_starts(sli_mailbag *bag, uint32_t agent)
{
    const uint32_t first = bag->used > 0 ? next_for(bag, agent, *chain_of(bag, agent)) : 0;
    return first && parcel_at(bag, first)->kind == SLI_START;
}

void sli_mailbag_forget(sli_mailbag *bag, uint32_t agent)
{
    for (uint32_t place = bag->used > 0 ? *chain_of(bag, agent) : 0;
         (place = next_for(bag, agent, place)) != 0;)
        parcel_at(bag, place)->agent = NOBODY;
}

static sling_status deliver_to(sli_mailbag *bag, sling_crowd *crowd, uint32_t agent, uint64_t *room)
{
    sli_run run;
    sli_agent_open(&run, crowd, agent, room);
    uint32_t own = next_for(bag, agent, *chain_of(bag, agent));
    uint32_t shared = bag->broadcasts;
    while (own || shared) {
        const int own_is_next = own && (!shared || own < shared);
        sli_parcel *parcel = parcel_at(bag, own_is_next ? own : shared);
        const sli_request request = sli_unpack(parcel);
        if (own_is_next) {
            parcel->agent = NOBODY;
            own = next_for(bag, agent, own);
        } else {
            shared = parcel->next;
        }
        /* Another agent's callbacks may have started or stopped this one in the meantime. */
        run.stage = SLI_AT_REST;
        if (sli_is_running(&run))
            sli_enqueue(&run, &request);
        else if (request.kind == SLI_START && !sli_is_gone(&run))
            sli_perform(&run, &request);
    }
    if (run.pending)
        sli_settle(&run);
    return sli_run_close(&run, SLING_OK);
}

sling_status sli_mailbag_deliver(sli_mailbag *bag, sling_crowd *crowd, uint64_t *room)
{
    sling_status status = bag->error;
    for (uint32_t agent = 0; bag->broadcasts && agent < crowd->capacity && !crowd->is_freed;
         agent++)
        status = sli_first_error(status, deliver_to(bag, crowd, agent, room));
    for (uint32_t place = 1; place <= bag->used && !crowd->is_freed;) {
        const sli_parcel *parcel = parcel_at(bag, place);
        if (parcel->agent < crowd->capacity)
            status = sli_first_error(status, deliver_to(bag, crowd, parcel->agent, room));
        place += (uint32_t)sli_parcel_words(parcel->size);
    }
    bag->used = bag->broadcasts = 0;
    bag->error = SLING_OK;
    return status;
}
