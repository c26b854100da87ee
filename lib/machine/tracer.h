/* Making tracers, and attaching them. */
#ifndef SLI_MACHINE_TRACER_H
#define SLI_MACHINE_TRACER_H

#include "../chart/tracer.h"
#include "handle.h"

void sli_tracer_init(sling_tracer *tracer, const sling_chart *chart, sling_trace_fn hook,
                     void *context, uint32_t flags);

/* The one that is attached to this machine or agent, or NULL. */
static inline sling_tracer *sli_tracer_of(const sling_machine *m)
{
    return sli_view_of(m).chart->tracer;
}

/* Likewise, but an agent gives its crowd's even if it is not attached itself. */
static inline sling_tracer *sli_tracer_in_use(const sling_machine *m)
{
    return sli_is_agent(m) ? sli_header_of(m)->link.crowd->tracing.tracer : sli_tracer_of(m);
}

/* A number of 31 bits that the tracer's owner gave to the machine, or to the agent's crowd. Unlike
 * an address, it stays the same when a machine's bytes move. */
uint32_t sli_serial_of(const sling_machine *m);

/* Needs a machine on the tracer's chart that uses no other. It may be inside a callback only if
 * the caller then renews the view of its run. */
void sli_attach(sling_tracer *tracer, sling_machine *m, uint32_t serial);
/* It does not notify the tracer. */
void sli_detach(sling_machine *m);

#endif
