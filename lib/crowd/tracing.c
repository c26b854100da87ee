/* Which of a crowd's agents are attached to its tracer. */
#include "agent.h"

static uint64_t bit_of(uint32_t agent)
{
    return (uint64_t)1 << agent % SLING_CROWD_GRAIN;
}

static sli_view view_with_tracer(const sling_crowd *crowd, uint32_t agent)
{
    sli_view view = sli_agent_view(crowd, agent);
    if (sli_is_traced(crowd, agent))
        view.chart = &crowd->tracing.tracer->chart;
    return view;
}

void sli_attach_agent(sling_crowd *crowd, uint32_t agent, sling_tracer *tracer, uint32_t serial)
{
    sli_tracing *tracing = &crowd->tracing;
    tracing->count += !sli_is_traced(crowd, agent);
    tracing->agents[sli_grain_of(agent)] |= bit_of(agent);
    tracing->tracer = tracer;
    tracing->serial = serial;
    crowd->view_of = view_with_tracer;
}

void sli_detach_agent(sling_crowd *crowd, uint32_t agent)
{
    sli_tracing *tracing = &crowd->tracing;
    tracing->count -= (uint32_t)sli_is_traced(crowd, agent);
    tracing->agents[sli_grain_of(agent)] &= ~bit_of(agent);
    if (tracing->count > 0)
        return;
    tracing->tracer = NULL;
    crowd->view_of = sli_agent_view;
}

void sli_notify_agents(const sling_crowd *crowd, sli_notice notice)
{
    for (uint32_t grain = 0; crowd->tracing.tracer && grain < crowd->grain_count; grain++) {
        for (uint64_t bits = crowd->tracing.agents[grain]; bits; bits &= bits - 1) {
            sli_header stand_in;
            sli_stand_in(&stand_in, (sling_crowd *)crowd,
                         grain * SLING_CROWD_GRAIN + sli_lowest_bit(bits));
            sli_notify(crowd->tracing.tracer, notice, (sling_machine *)&stand_in, NULL);
        }
    }
}
