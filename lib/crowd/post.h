/* Requests that wait until no agent is inside a callback, so that a chain of them never nests. They
 * are posted events, and calls from agent to agent that would nest too deep. */
#ifndef SLI_POST_H
#define SLI_POST_H

#include "agent.h"

/* What a crowd sets aside for them, in words. */
uint32_t sli_post_words(const sling_options *options);

/* Returns SLING_QUEUED, or why not. */
sling_status sli_post(sling_crowd *crowd, sli_crowd_call *call, uint32_t agent,
                      const sli_request *request);

/* For an agent that starts: what was posted to it was meant for its last character. */
void sli_forget_posts(sling_crowd *crowd, const sli_crowd_call *call, uint32_t agent);

void sli_send_waiting_posts(sling_crowd *crowd, sli_crowd_call *call);

/* For a run that has no more callbacks to make, but must stay open meanwhile. */
void sli_send_posts_early(sli_agent_run *self);

/* Call when an agent's run has ended. Errors go to the call. */
static inline void sli_send_posts(sling_crowd *crowd, sli_crowd_call *call)
{
    if (SLI_RARELY(call->posts->end > 0) && !sli_innermost_run(call) && !call->is_posting &&
        !call->batch_queue)
        sli_send_waiting_posts(crowd, call);
}

#endif
