#include "tracer.h"

#include "../engine/loop.h"

#include <string.h>

void sli_tracer_init(sling_tracer *tracer, const sling_chart *chart, sling_trace_fn hook,
                     void *context, uint32_t flags)
{
    /* Not a compound literal, which would put two charts on the stack of an unoptimized build. */
    memset(tracer, 0, sizeof *tracer);
    tracer->chart = *chart;
    tracer->origin = chart;
    tracer->flags = flags;
    sling_chart *copy = &tracer->chart;
    copy->tracer = tracer;
    copy->generated.code = copy->generated.quick = NULL;
    copy->description.options.trace = hook;
    copy->description.options.trace_context = context;
    copy->layout.unwatched_steps = sli_unwatched_steps(copy);
    copy->traces_polls |= (flags & SLING_WITH_POLLS) != 0;
}

sling_tracer *sling_tracer_new(const sling_chart *chart, sling_trace_fn hook, void *context,
                               uint32_t flags)
{
    if (!chart || !hook || (flags & ~(uint32_t)SLI_TRACER_FLAGS))
        return NULL;
    sling_tracer *tracer = sli_allocate(&chart->description.options, 1, sizeof *tracer);
    if (tracer)
        sli_tracer_init(tracer, chart, hook, context, flags);
    return tracer;
}

void sling_tracer_free(sling_tracer *tracer)
{
    if (!tracer)
        return;
    const sling_options options = tracer->chart.description.options;
    sli_release(&options, tracer);
}

static sli_link *idle_link_of(const sling_machine *m)
{
    sli_header *header = sli_header_of(m);
    return header->mode == SLI_BUSY ? &((sli_block_run *)sli_run_of(m))->idle_link : &header->link;
}

uint32_t sli_serial_of(const sling_machine *m)
{
    return sli_is_agent(m) ? sli_header_of(m)->link.crowd->tracing.serial
                           : idle_link_of(m)->idle.serial;
}

void sli_attach(sling_tracer *tracer, sling_machine *m, uint32_t serial)
{
    sli_header *header = sli_header_of(m);
    if (sli_is_agent(m)) {
        sli_attach_agent(header->link.crowd, header->own.agent, tracer, serial);
        return;
    }
    header->chart = &tracer->chart;
    header->ignored = 0;
    idle_link_of(m)->idle.serial = serial & 0x7FFFFFFFU;
}

void sli_detach(sling_machine *m)
{
    sli_header *header = sli_header_of(m);
    if (sli_is_agent(m))
        sli_detach_agent(header->link.crowd, header->own.agent);
    else
        header->chart = sli_origin(header->chart);
}

static sling_status check_fit(const sling_tracer *tracer, const sling_chart *chart,
                              const sling_tracer *in_use)
{
    if (!tracer)
        return SLING_ERROR_ARGUMENT;
    if (tracer->origin != sli_origin(chart))
        return SLING_ERROR_MISMATCH;
    return in_use && in_use != tracer ? SLING_ERROR_ATTACHED : SLING_OK;
}

sling_status sling_tracer_attach(sling_tracer *tracer, sling_machine *m)
{
    sling_status status = sli_check_at_rest(m);
    if (status == SLING_OK)
        status = check_fit(tracer, sli_chart_of(m), sli_tracer_in_use(m));
    if (status < 0 || sli_tracer_of(m))
        return sli_first_error(SLING_IGNORED, status);
    sli_attach(tracer, m, 0);
    return SLING_OK;
}

sling_status sling_detach_tracer(sling_machine *m)
{
    const sling_status status = sli_check_at_rest(m);
    if (status < 0 || !sli_tracer_of(m))
        return sli_first_error(SLING_IGNORED, status);
    sli_notify(sli_tracer_of(m), SLI_DETACHED, m, NULL);
    sli_detach(m);
    return SLING_OK;
}

sling_status sling_crowd_detach_tracer(sling_crowd *crowd)
{
    const sling_status status = sli_check_crowd_at_rest(crowd);
    if (status < 0 || !crowd->tracing.tracer)
        return sli_first_error(SLING_IGNORED, status);
    sli_notify_agents(crowd, SLI_DETACHED);
    for (uint32_t agent = 0; agent < crowd->capacity; agent++)
        sli_detach_agent(crowd, agent);
    return SLING_OK;
}
