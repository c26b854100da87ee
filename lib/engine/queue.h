/* What callbacks ask for, held on the stack until the step is complete. */
#ifndef SLI_QUEUE_H
#define SLI_QUEUE_H

#include "request.h"

/* A request with a copy of its payload, which follows it. */
typedef struct sli_queued_request {
    uint32_t id, option;
    uint32_t agent; /* in the queues of a crowd */
    uint16_t size;
    uint8_t kind;
    uint8_t generation; /* of that agent, for a post */
} sli_queued_request;

static inline uint32_t sli_queued_words(uint32_t payload_size)
{
    return (uint32_t)sli_words_for(sizeof(sli_queued_request) + payload_size);
}

/* The bytes that so many of the largest payloads take in the queue. */
static inline uint32_t sli_bytes_for_payloads(const sling_options *options, uint32_t payloads)
{
    return payloads * 8 * (uint32_t)sli_words_for(options->payload_size);
}

/* The bytes that the queue sets aside for payloads. */
static inline uint32_t sli_queue_payload_bytes(const sling_options *options)
{
    const uint32_t all = sli_bytes_for_payloads(options, options->queue_length);
    return options->queue_payload_bytes ? sli_min(options->queue_payload_bytes, all) : all;
}

void sli_write_request(sli_queued_request *queued, const sli_request *request);
sli_request sli_read_request(const sli_queued_request *queued);

struct sli_run;

/* Sent and raised events lie end to end in the order of their arrival, each as long as its payload
 * needs. Each kind is taken out in that order. */
typedef struct sli_queue {
    uint64_t *words;
    uint32_t capacity, used;
    uint32_t next[2];  /* by kind: no event that waits lies before this word */
    uint32_t count[2]; /* by kind */
} sli_queue;

/* Returns SLING_QUEUED, or why not. */
sling_status sli_enqueue(struct sli_run *run, const sli_request *request);

/* These copy the payload to the run's scratch, where it stays until the next call of any of them.
 * So the request's old place is free at once. */
sli_request sli_dequeue(struct sli_run *run, sli_request_kind kind);
sli_request sli_dequeue_change(struct sli_run *run);
sli_request sli_copy_to_scratch(struct sli_run *run, const sli_request *request);

/* The queue's share of a run's scratch. */
uint32_t sli_queue_words(const sling_chart *chart);

#endif
