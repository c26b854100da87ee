/* When each agent next needs looking at, so that the others cost nothing. */
#ifndef SLI_DEADLINE_TREE_H
#define SLI_DEADLINE_TREE_H

#include "../engine/deadline.h"
#include "agent.h"

/* A page is the agents under one leaf of the tree. */
enum { SLI_PAGE = 16, SLI_PAGES_IN_GRAIN = SLING_CROWD_GRAIN / SLI_PAGE };

/* For a crowd whose agents are all stopped. */
void sli_clear_deadlines(sling_crowd *crowd);

void sli_refresh_agent(sling_crowd *crowd, uint32_t agent);
/* Needs a chart with time scales. */
void sli_set_agent_time_scale(sling_crowd *crowd, uint32_t agent, sli_time_scale time_scale);

/* Call when an agent's run ends. */
SLI_INLINE void sli_agent_reschedule(sling_crowd *crowd, uint32_t agent)
{
    const sli_view view = sli_agent_view(crowd, agent);
    if (sli_status(&view) & SLI_STALE)
        sli_refresh_agent(crowd, agent);
    if (crowd->due[agent] > crowd->now) /* or its turn is still to come */
        sli_validate(&view, crowd->clocks ? &crowd->clocks[agent].deadline : &crowd->due[agent]);
}

/* Does what is due at this tick for the agent of an open run, unless that is done already. */
void sli_take_turn(sli_agent_run *self);

#endif
