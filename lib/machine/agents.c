/* The calls that treat an agent as a machine. */
#include "handle.h"

typedef char header_fits_in_stand_in[sizeof(sling_stand_in) >= sizeof(sli_header) ? 1 : -1];

sling_machine *sling_crowd_machine(sling_crowd *crowd, uint32_t agent, sling_stand_in *room)
{
    if (!room || agent >= sling_crowd_capacity(crowd))
        return NULL;
    return (sling_machine *)sli_stand_in((sli_header *)room, crowd, agent);
}

sling_machine *sling_batch_machine(const sling_batch *batch, uint32_t agent, sling_stand_in *room)
{
    if (batch && batch->crowd)
        return sling_crowd_machine(batch->crowd, agent, room);
    return batch && agent == 0 ? batch->machine : NULL;
}

uint32_t sling_agent(const sling_machine *m)
{
    return m && sli_is_agent(m) ? sli_header_of(m)->own.agent : SLING_NO_AGENT;
}

static sling_status check_agent(const sling_crowd *crowd, uint32_t agent)
{
    if (!crowd)
        return SLING_ERROR_ARGUMENT;
    return agent < crowd->capacity ? SLING_OK : SLING_ERROR_AGENT;
}

sling_status sling_crowd_start(sling_crowd *crowd, uint32_t agent)
{
    sling_stand_in stand_in;
    const sling_status status = check_agent(crowd, agent);
    return status < 0 ? status : sling_start(sling_crowd_machine(crowd, agent, &stand_in));
}

sling_status sling_crowd_start_in(sling_crowd *crowd, uint32_t agent, const sling_state_id *states,
                                  size_t count)
{
    sling_stand_in stand_in;
    const sling_status status = check_agent(crowd, agent);
    return status < 0 ? status
                      : sling_start_in(sling_crowd_machine(crowd, agent, &stand_in), states, count);
}

sling_status sling_crowd_set_time_scale(sling_crowd *crowd, uint32_t agent, float scale)
{
    sling_stand_in stand_in;
    const sling_status status = check_agent(crowd, agent);
    return status < 0 ? status
                      : sling_set_time_scale(sling_crowd_machine(crowd, agent, &stand_in), scale);
}

sling_status sling_crowd_seed(sling_crowd *crowd, uint64_t seed)
{
    sling_stand_in stand_in;
    sling_status status = crowd ? SLING_OK : SLING_ERROR_ARGUMENT;
    for (uint32_t agent = 0; status == SLING_OK && agent < crowd->capacity; agent++)
        status = sling_seed(sling_crowd_machine(crowd, agent, &stand_in), seed + agent);
    return status;
}

sling_status sling_crowd_stop(sling_crowd *crowd, uint32_t agent)
{
    sling_stand_in stand_in;
    const sling_status status = check_agent(crowd, agent);
    return status < 0 ? status : sling_stop(sling_crowd_machine(crowd, agent, &stand_in));
}

sling_status sling_crowd_change(sling_crowd *crowd, uint32_t agent, sling_state_id target,
                                uint32_t flags)
{
    sling_stand_in stand_in;
    const sling_status status = check_agent(crowd, agent);
    return status < 0 ? status
                      : sling_change(sling_crowd_machine(crowd, agent, &stand_in), target, flags);
}

int32_t sling_crowd_is_in(const sling_crowd *crowd, uint32_t agent, sling_state_id state)
{
    sling_stand_in stand_in;
    return sling_is_in(sling_crowd_machine((sling_crowd *)crowd, agent, &stand_in), state);
}

size_t sling_crowd_agents_in(const sling_crowd *crowd, sling_state_id state, uint32_t *agents,
                             size_t capacity)
{
    const uint32_t index = crowd ? sli_state_index(crowd->chart, state) : SLI_ROOT;
    if (!crowd || crowd->chart->nodes[index].id != state)
        return 0;
    size_t count = 0;
    for (uint32_t agent = 0; agent < crowd->capacity; agent++) {
        const sli_view view = sli_agent_view(crowd, agent);
        if (index == SLI_ROOT ? sling_crowd_is_in(crowd, agent, 0) : sli_is_active(&view, index))
            count = sli_list_add(agents, capacity, count, agent);
    }
    return count;
}
