#include "post.h"

sling_status sling_crowd_post(sling_crowd *crowd, uint32_t agent, sling_event_id event,
                              const void *payload, size_t size)
{
    if (crowd && SLI_SHARED_READ(&crowd->range_job_count) > 0)
        return SLING_ERROR_BUSY;
    sli_job *job = crowd ? crowd->whole_job : NULL;
    sli_agent_run *sender = job && !job->batch_queue ? sli_innermost_run(job) : NULL;
    if (!sender || agent >= crowd->capacity || !event)
        return sling_crowd_send_with(crowd, agent, event, payload, size);

    sli_request request = {.kind = SLI_SEND, .id = event};
    const sling_status status = sli_set_payload(&request, payload, size);
    if (status < 0 || size > crowd->options.payload_size)
        return sli_first_error(status, SLING_ERROR_PAYLOAD);
    if (sender->run.stage >= SLI_READING)
        return SLING_ERROR_READ_ONLY;
    sli_queued_request *queued = sli_queue_push(&crowd->posts, &request);
    if (!queued) {
        job->error = sli_first_error(job->error, SLING_ERROR_QUEUE_FULL);
        return SLING_ERROR_QUEUE_FULL;
    }
    queued->agent = agent;
    /* A shared run goes straight on to the next agent unless something is pending. */
    if (job->shared_run)
        job->shared_run->run.pending |= SLI_PENDING_NEWS;
    return SLING_QUEUED;
}

/* A round is the events that the round before it posted. A chain through every agent takes as many
 * rounds as there are agents, so only what goes far past that counts as endless. */
void sli_send_waiting_posts(sling_crowd *crowd, sli_job *job)
{
    SLI_STACK_WORDS(copy, sli_queued_words(crowd->options.payload_size));
    sli_queue *posts = &crowd->posts;
    const uint64_t most_rounds = (uint64_t)crowd->capacity + crowd->options.chain_limit;
    job->is_posting = 1;
    for (uint64_t round = 0; posts->count[SLI_SEND] > 0 && round < most_rounds; round++) {
        for (uint32_t left = posts->count[SLI_SEND]; left > 0; left--) {
            const sli_queued_request *queued = sli_queue_pop(posts, SLI_SEND);
            const uint32_t agent = queued->agent;
            const sli_request request =
                sli_read_request(memcpy(copy, queued, sizeof *queued + queued->size));
            const sling_status status =
                crowd->is_freed ? SLING_OK : sli_agent_submit(crowd, agent, &request);
            if (status != SLING_ERROR_STOPPED)
                job->error = sli_first_error(job->error, status);
        }
    }
    if (posts->count[SLI_SEND] > 0)
        job->error = sli_first_error(job->error, SLING_ERROR_CHAIN);
    sli_queue_clear(posts);
    job->is_posting = 0;
}

void sli_send_posts_early(sli_agent_run *self)
{
    if (self->outer) /* they wait for that run */
        return;
    self->job->has_idle_run = 1;
    sli_send_waiting_posts(self->stand_in.link.crowd, self->job);
    self->job->has_idle_run = 0;
}
