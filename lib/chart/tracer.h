/* A tracer holds a shallow copy of a chart, with its hook set. An attached machine runs on that
 * copy, so it needs no room of its own for a hook. */
#ifndef SLI_TRACER_H
#define SLI_TRACER_H

#include "chart.h"

enum { SLI_TRACER_FLAGS = SLING_WITH_POLLS | SLING_WITH_BUBBLING };

/* What can happen to a machine without a trace record. */
typedef enum sli_notice {
    SLI_REPLACED, /* its state may have been overwritten */
    SLI_RESCALED, /* its time scale has been set, perhaps by a callback */
    SLI_DETACHED, /* or freed */
    SLI_MOVED     /* to the other machine */
} sli_notice;

typedef void (*sli_notice_fn)(sling_tracer *tracer, sli_notice notice, const sling_machine *m,
                              sling_machine *other);

struct sling_tracer {
    sling_chart chart;
    const sling_chart *origin;
    sli_notice_fn notify; /* may be NULL */
    uint32_t flags;
};

/* The chart that the user knows. */
static inline const sling_chart *sli_origin(const sling_chart *chart)
{
    return chart->tracer ? chart->tracer->origin : chart;
}

/* For a chart with a hook: whether it is told of each state that an event passes. */
static inline int sli_traces_bubbling(const sling_chart *chart)
{
    return sli_origin(chart)->description.options.trace ||
           (chart->tracer->flags & SLING_WITH_BUBBLING);
}

static inline void sli_notify(sling_tracer *tracer, sli_notice notice, const sling_machine *m,
                              sling_machine *other)
{
    if (tracer && tracer->notify)
        tracer->notify(tracer, notice, m, other);
}

/* A hook's record has this in `address_tag`. A copy of the record lies at another address, which
 * shows that its machine may be gone. */
static inline uint32_t sli_address_tag_of(const sling_trace *record)
{
    return (uint32_t)(uintptr_t)record | 1U;
}

static inline int sli_tracer_wants(const sling_tracer *tracer, const sling_trace *record)
{
    if (record->kind == SLING_TRACE_GUARD || record->kind == SLING_TRACE_CONDITION)
        return record->event || (tracer->flags & SLING_WITH_POLLS);
    return record->kind != SLING_TRACE_PASSED || (tracer->flags & SLING_WITH_BUBBLING);
}

#endif
