/* A courier is one run that calls on many agents in turn. Most callbacks ask for nothing, so it is
 * set up for the engine only when one does. It is always its job's outermost run. */
#ifndef SLI_COURIER_H
#define SLI_COURIER_H

#include "../machine/run.h"

SLI_INLINE void sli_courier_visit(sli_run *courier, uint32_t agent, void *user)
{
    courier->stand_in.own.agent = agent;
    courier->call.user = user;
}

SLI_INLINE void sli_courier_leave(sli_run *courier)
{
    courier->stand_in.own.agent = SLING_NO_AGENT;
}

/* It serves until the job ends. */
void sli_courier_hire(sli_run *courier, sling_crowd *crowd, sli_job *job, uint64_t *room);

/* Calls a state's update for one agent after another, of which there is at least one. It stops as
 * soon as anything is pending, and returns where to go on. */
const uint32_t *sli_courier_update(sli_run *courier, const sli_node *node, uint32_t phase, float dt,
                                   const uint32_t *agents, const uint32_t *end);

/* Does what the visited agent's callbacks asked for, and returns `status` or what overrides it. The
 * courier's stage and call must be set again afterwards. */
sling_status sli_courier_settle(sli_run *courier, sling_status status);

#endif
