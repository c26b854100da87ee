/* What a caller asks of a machine, and whether it may. Machines and crowds share these checks. */
#ifndef SLI_REQUEST_H
#define SLI_REQUEST_H

#include "view.h"

typedef enum sli_request_kind {
    SLI_SEND,
    SLI_RAISE,
    SLI_START,
    SLI_STOP,
    SLI_CHANGE,
    SLI_WAKE /* a hold has ended */
} sli_request_kind;

typedef struct sli_request {
    sli_request_kind kind;
    uint32_t id;     /* an event's id, or the index of a change's target */
    uint32_t option; /* a buffered event's lifetime, or a change's flags */
    uint32_t size;
    const void *payload; /* a start's is a list of targets */
} sli_request;

struct sli_run;

/* Checks a caller's payload, and puts it in the request. */
static inline sling_status sli_set_payload(sli_request *request, const void *payload, size_t size)
{
    if (size > 0 && !payload)
        return SLING_ERROR_ARGUMENT;
    request->size = (uint32_t)size;
    request->payload = size > 0 ? payload : NULL;
    return request->size == size ? SLING_OK : SLING_ERROR_PAYLOAD;
}

/* SLING_OK if the machine can take the request now or, inside a callback of `run`, later. */
sling_status sli_check_request(const sli_view *view, const struct sli_run *run, int is_started,
                               const sli_request *request);

/* SLING_QUEUED if the request may wait behind `events` events and a change with `change_flags`,
 * which are SLI_NONE without one. Otherwise it says why not. */
sling_status sli_admit(const sling_chart *chart, const sli_request *request, uint32_t events,
                       uint32_t change_flags);

static inline int sli_is_event(uint32_t request_kind)
{
    return request_kind == SLI_SEND || request_kind == SLI_RAISE;
}

#endif
