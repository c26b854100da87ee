#include "post.h"

enum { DEFAULT_POST_WORDS = 2048, MOST_POST_WORDS = 1 << 26 };

uint32_t sli_post_words(const sling_options *options)
{
    return options->post_queue_bytes ? options->post_queue_bytes / 8 : DEFAULT_POST_WORDS;
}

/* By default it is a full queue for each agent, so that only an endless chain gets there. */
static uint32_t most_post_words(const sling_crowd *crowd)
{
    if (crowd->options.post_queue_bytes)
        return sli_post_words(&crowd->options);
    const uint64_t words = (uint64_t)crowd->capacity * sli_queue_words(crowd->chart);
    return (uint32_t)sli_earlier(words + DEFAULT_POST_WORDS, MOST_POST_WORDS);
}

/* Moves what waits to the front, and to new memory if it would take over half of the old. */
static sling_status make_room_to_post(const sling_crowd *crowd, sli_posts *posts, uint32_t words)
{
    const uint32_t waiting = posts->end - posts->first;
    const uint32_t most = most_post_words(crowd);
    if (waiting + words > most)
        return SLING_ERROR_QUEUE_FULL;
    const int grows = 2 * (waiting + words) > posts->capacity && posts->capacity < most;
    const uint32_t capacity = grows ? sli_min(4 * (waiting + words), most) : posts->capacity;
    uint64_t *to = grows ? sli_allocate(&crowd->options, capacity, sizeof *to) : posts->words;
    if (!to)
        return SLING_ERROR_MEMORY;
    memmove(to, posts->words + posts->first, waiting * sizeof *to);
    if (grows && posts->words != posts->own_words)
        sli_release(&crowd->options, posts->words);
    posts->words = to;
    posts->capacity = capacity;
    posts->first = 0;
    posts->end = waiting;
    return SLING_QUEUED;
}

sling_status sli_post(sling_crowd *crowd, sli_crowd_call *call, uint32_t agent,
                      const sli_request *request)
{
    sli_posts *posts = call->posts;
    const uint32_t words = sli_queued_words(request->size);
    sling_status status = request->size > UINT16_MAX ? SLING_ERROR_PAYLOAD : posts->error;
    if (status >= 0 && posts->end + words > posts->capacity)
        status = make_room_to_post(crowd, posts, words);
    if (status < 0) {
        posts->error = posts->end > 0 ? status : SLING_OK;
        call->error = sli_first_error(call->error, status);
        return status;
    }
    sli_queued_request *queued = (sli_queued_request *)(posts->words + posts->end);
    sli_write_request(queued, request);
    queued->agent = agent;
    queued->generation = crowd->generations[agent];
    posts->end += words;
    /* A shared run goes straight on to the next agent unless something is pending. */
    if (call->shared_run)
        call->shared_run->run.pending |= SLI_PENDING_NEWS;
    return SLING_QUEUED;
}

sling_status sling_crowd_post(sling_crowd *crowd, uint32_t agent, sling_event_id event,
                              const void *payload, size_t size)
{
    if (crowd && SLI_SHARED_READ(&crowd->range_call_count) > 0)
        return SLING_ERROR_BUSY;
    sli_crowd_call *call = crowd ? crowd->whole_call : NULL;
    sli_agent_run *sender = call && !call->batch_queue ? sli_innermost_run(call) : NULL;
    if (!sender || agent >= crowd->capacity || !event)
        return sling_crowd_send_with(crowd, agent, event, payload, size);

    sli_request request = {.kind = SLI_SEND, .id = event};
    const sling_status status = sli_set_payload(&request, payload, size);
    if (status < 0 || size > crowd->options.payload_size)
        return sli_first_error(status, SLING_ERROR_PAYLOAD);
    return sender->run.stage >= SLI_READING ? SLING_ERROR_READ_ONLY
                                            : sli_post(crowd, call, agent, &request);
}

/* A new generation makes the old posts stale at once. Only when the numbers run out must they be
 * looked for. */
void sli_forget_posts(sling_crowd *crowd, const sli_crowd_call *call, uint32_t agent)
{
    const sli_posts *posts = call->posts;
    if (++crowd->generations[agent] != 0)
        return;
    for (uint32_t at = posts->first; at < posts->end;) {
        sli_queued_request *queued = (sli_queued_request *)(posts->words + at);
        queued->agent = queued->agent == agent ? SLING_NO_AGENT : queued->agent;
        at += sli_queued_words(queued->size);
    }
}

/* Returns the words that it took. */
static SLI_NOINLINE uint32_t send_oldest_post(sling_crowd *crowd, sli_crowd_call *call)
{
    const sli_queued_request *queued =
        (sli_queued_request *)(call->posts->words + call->posts->first);
    const uint32_t words = sli_queued_words(queued->size);
    call->posts->first += words;
    call->is_too_deep = 0;
    if (queued->agent == SLING_NO_AGENT || queued->generation != crowd->generations[queued->agent])
        return words;
    SLI_STACK_WORDS(copy, words);
    const sli_request request = sli_read_request(memcpy(copy, queued, words * sizeof *copy));
    const sling_status status = sli_agent_submit(crowd, queued->agent, &request);
    if (status != SLING_ERROR_STOPPED)
        call->error = sli_first_error(call->error, status);
    return words;
}

/* A round is the requests that the round before it posted. A chain through every agent takes as
 * many rounds as there are agents, so only what goes far past that counts as endless. */
void sli_send_waiting_posts(sling_crowd *crowd, sli_crowd_call *call)
{
    sli_posts *posts = call->posts;
    const uint64_t most_rounds = (uint64_t)crowd->capacity + crowd->options.chain_limit;
    call->is_posting = 1;
    for (uint64_t round = 0; posts->first < posts->end && round < most_rounds && !crowd->is_freed;
         round++)
        for (uint32_t left = posts->end - posts->first; left > 0 && !crowd->is_freed;)
            left -= send_oldest_post(crowd, call);
    if (posts->first < posts->end)
        call->error = sli_first_error(call->error, SLING_ERROR_CHAIN);
    if (posts->words != posts->own_words)
        sli_release(&crowd->options, posts->words);
    *posts = sli_no_posts(posts->own_words, posts->own_capacity);
    call->is_posting = call->is_too_deep = 0;
}

void sli_send_posts_early(sli_agent_run *self)
{
    if (self->outer) /* they wait for that run */
        return;
    self->crowd_call->has_idle_run = 1;
    sli_send_waiting_posts(self->stand_in.link.crowd, self->crowd_call);
    self->crowd_call->has_idle_run = 0;
}
