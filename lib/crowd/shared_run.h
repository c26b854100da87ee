/* A shared run is one run that calls on many agents in turn. Most callbacks ask for nothing, so it
 * is set up for the engine only when one does. It is always its call's outermost run. */
#ifndef SLI_SHARED_RUN_H
#define SLI_SHARED_RUN_H

#include "agent.h"

/* The user is an integer, because the users may be NULL with a stride of 0. */
SLI_INLINE void sli_shared_run_visit(sli_agent_run *self, uint32_t agent, uintptr_t user)
{
    self->stand_in.own.agent = agent;
    self->run.call.user = (void *)user; /* NOLINT(performance-no-int-to-ptr) */
}

SLI_INLINE void sli_shared_run_leave(sli_agent_run *self)
{
    self->stand_in.own.agent = SLING_NO_AGENT;
}

/* The crowd's generated code, if its loops can serve it; otherwise NULL. */
static inline const sling_code *sli_code_for_groups(const sling_crowd *crowd)
{
    const sling_code *code = crowd->chart->generated.code;
    return code && crowd->users && !crowd->clocks ? code : NULL;
}

static inline sling_group sli_group_for_code(sli_agent_run *self)
{
    const sling_crowd *crowd = self->stand_in.link.crowd;
    return (sling_group){(sling_run *)&self->run,
                         &self->stand_in.own.agent,
                         crowd->users,
                         crowd->stride,
                         crowd->cells,
                         crowd->words,
                         crowd->now};
}

/* It serves until the call ends. */
void sli_shared_run_init(sli_agent_run *self, sling_crowd *crowd, sli_crowd_call *call,
                         uint64_t *scratch);

/* Calls a state's update for one agent after another, of which there is at least one. It stops as
 * soon as anything is pending, and returns where to go on. */
const uint32_t *sli_shared_run_update(sli_agent_run *self, const sli_node *node, uint32_t phase,
                                      float dt, const uint32_t *agents, const uint32_t *end);

/* Does what the visited agent's callbacks asked for, and returns the result. The
 * run's stage and call must be set again afterwards. */
sling_status sli_shared_run_settle(sli_agent_run *self);

#endif
