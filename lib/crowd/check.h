/* Checking a chunk's rows without an event. Each guard is asked for its whole group. An agent for
 * which one holds is set aside, and then goes on alone from that guard, so each agent is asked what
 * a machine would be, in the same order. */
#ifndef SLI_CROWD_CHECK_H
#define SLI_CROWD_CHECK_H

#include "sweep.h"

static inline int sli_is_checking(const sli_job *job)
{
    return job->chunk && job->chunk->progress;
}

void sli_check_chunk(sli_sweep *s);

/* During a check: does what is left of it for the agent of an open run, if that is in the chunk. */
void sli_finish_check(sli_agent_run *self);
/* During a check: for an agent that has been erased. */
void sli_forget_check(sli_chunk *chunk, uint32_t agent);

#endif
