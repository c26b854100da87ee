/* What a batch callback asks of its crowd. Once it returns, each agent gets all of its own requests
 * in its queue, as a machine would have had them. */
#ifndef SLI_BATCH_QUEUE_H
#define SLI_BATCH_QUEUE_H

#include "../engine/queue.h"
#include "agent.h"

enum { SLI_BATCH_QUEUE_BUCKETS = 1024 };

/* A request is known by its place: where it starts among the words, plus one. */
typedef struct sli_batch_queue {
    uint32_t word_count, used;
    sling_status error;  /* the first that the update must return */
    uint32_t broadcasts; /* a chain of the requests for every agent */
    /* A chain for the agents of each bucket. They are cleared by the first request. */
    uint32_t buckets[SLI_BATCH_QUEUE_BUCKETS];
    uint64_t words[];
} sli_batch_queue;

/* A queue is made in `words`, of which it needs sli_batch_queue_words(). */
size_t sli_batch_queue_words(const sling_chart *chart);
sli_batch_queue *sli_batch_queue_init(uint64_t *words, const sling_chart *chart);

/* The queue that takes the requests for an agent just now, or NULL. */
static inline sli_batch_queue *sli_batch_queue_of(const sling_crowd *crowd, uint32_t agent)
{
    const sli_crowd_call *call = sli_crowd_call_of(crowd, agent);
    return call ? call->batch_queue : NULL;
}

/* SLING_NO_AGENT addresses every agent. Returns SLING_QUEUED, or why not. */
sling_status sli_batch_queue_add(sli_batch_queue *queue, const sling_chart *chart, uint32_t agent,
                                 const sli_request *request);
/* Whether it holds a request to start the agent. */
int sli_batch_queue_starts(sli_batch_queue *queue, uint32_t agent);
void sli_batch_queue_forget(sli_batch_queue *queue, uint32_t agent);

/* Runs all that was asked for, and empties it. Returns SLING_OK or the first error. */
sling_status sli_batch_queue_deliver(sli_batch_queue *queue, sling_crowd *crowd,
                                     sli_crowd_call *call);

#endif
