/* What a batch callback asks of its crowd. Once it returns, each agent gets all of its own requests
 * in its queue, as a machine would have had them. */
#ifndef SLI_MAILBAG_H
#define SLI_MAILBAG_H

#include "../machine/queue.h"
#include "agent.h"

enum { SLI_MAILBAG_BUCKETS = 1024 };

/* A parcel is known by its place: where it starts among the words, plus one. */
typedef struct sli_mailbag {
    uint64_t *words;
    uint32_t word_count, used;
    sling_status error;  /* the first that the update must return */
    uint32_t broadcasts; /* a chain of the parcels for every agent */
    /* A chain for the agents of each bucket. They are cleared by the first request. */
    uint32_t buckets[SLI_MAILBAG_BUCKETS];
} sli_mailbag;

void sli_mailbag_prepare(sli_mailbag *bag, uint64_t *words, uint32_t word_count);

/* The bag that takes the requests for a stand-in's agent just now, or NULL. */
static inline sli_mailbag *sli_agent_mailbag(const sling_machine *m)
{
    const sli_job *job = sli_job_of(m->link.crowd, m->own.agent);
    return job ? job->mailbag : NULL;
}

/* SLING_NO_AGENT addresses every agent. Returns SLING_QUEUED, or why not. */
sling_status sli_mailbag_post(sli_mailbag *bag, const sling_chart *chart, uint32_t agent,
                              const sli_request *request);
/* Whether it holds a request to start the agent. */
int sli_mailbag_starts(sli_mailbag *bag, uint32_t agent);
void sli_mailbag_forget(sli_mailbag *bag, uint32_t agent);

/* Runs all that was asked for, and empties the bag. Returns SLING_OK or the first error. */
sling_status sli_mailbag_deliver(sli_mailbag *bag, sling_crowd *crowd, uint64_t *room);

#endif
