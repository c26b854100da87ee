/* Checking a chunk's rows without an event, in two steps. First the polls of all agents are asked,
 * by groups, to mark the few that have something to do. Then each of those does a whole check, in
 * the order of their indices. That asks its guards again, as another's callbacks may have changed
 * the answers. A tracer has no part in the marking, so it cannot change who goes first. */
#ifndef SLI_CROWD_CHECK_H
#define SLI_CROWD_CHECK_H

#include "chunks.h"

static inline int sli_is_checking(const sli_crowd_call *call)
{
    return call->chunk && call->chunk->is_checking;
}

void sli_check_chunk(sli_crowd_update *s);

/* During a check, for an agent that a call has reached: whether its own check was still to come.
 * The caller then does that, or drops it. */
int sli_claim_check(sli_crowd_call *call, uint32_t agent);

#endif
