/* When each agent next needs looking at, so that the others cost nothing. */
#ifndef SLI_CALENDAR_H
#define SLI_CALENDAR_H

#include "agent.h"

/* The agents under one leaf of the tree of deadlines. A block has several pages. */
enum { SLI_PAGE = 16 };

/* For a crowd whose agents are all stopped. */
void sli_calendar_clear(sling_crowd *crowd);
void sli_calendar_note(sling_crowd *crowd, uint32_t agent);

/* Call after an agent's state has changed. */
static inline void sli_agent_refile(sling_crowd *crowd, uint32_t agent)
{
    if (crowd->watchful)
        sli_calendar_note(crowd, agent);
}

/* Whether rule 7's check could find anything. */
static inline int sli_is_watchful(const sling_crowd *crowd, uint32_t agent)
{
    return crowd->watchful && crowd->watchful[sli_block_of(agent)] >> agent % SLING_CROWD_GRAIN & 1;
}

/* While time advances, a request can reach an agent whose turn at this tick is still to come. That
 * turn goes first. Returns 0 if it leaves the agent stopped or gone. */
int sli_agent_catch_up(struct sli_run *run);

#endif
