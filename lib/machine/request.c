/* The calls that drive a machine: each checks its arguments and submits one request. */
#include "../engine/send.h"
#include "handle.h"

sling_status sli_submit_event(sling_machine *m, sli_request request, const void *payload,
                              size_t size)
{
    const sling_status status = m ? sli_set_payload(&request, payload, size) : SLING_ERROR_ARGUMENT;
    if (status < 0)
        return status;
    return request.id ? sli_submit(m, &request) : SLING_ERROR_NO_EVENT;
}

sling_status sling_start(sling_machine *m)
{
    static const sli_request request = {.kind = SLI_START};
    return m ? sli_submit(m, &request) : SLING_ERROR_ARGUMENT;
}

sling_status sling_stop(sling_machine *m)
{
    static const sli_request request = {.kind = SLI_STOP};
    return m ? sli_submit(m, &request) : SLING_ERROR_ARGUMENT;
}

/* Apart from the test for an ignored event, so that one of those does not pay for a run. */
static SLI_NOINLINE sling_status send_event(sling_machine *m, sling_event_id event,
                                            const void *payload, uint32_t size)
{
    const sli_request request = {SLI_SEND, event, 0, size, payload};
    if (SLI_RARELY(!sli_is_drivable_block(m)) || SLI_RARELY(!event))
        return sli_submit_event(m, request, payload, size);
    const sli_view view = sli_block_view(sli_header_of(m));
    const sli_candidate *direct = sli_find_direct(&view, event);
    SLI_STACK_WORDS(scratch, view.chart->layout.scratch_words);
    sli_block_run self;
    sli_run *run = sli_block_open(&self, sli_header_of(m), scratch);
    return sli_block_close(&self, SLI_IDLE, sli_send(run, &request, direct));
}

sling_status sling_send(sling_machine *m, sling_event_id event)
{
    return sling_ignores(m, event) ? SLING_IGNORED : send_event(m, event, NULL, 0);
}

sling_status sling_send_with(sling_machine *m, sling_event_id event, const void *payload,
                             size_t size)
{
    sli_request request = {.kind = SLI_SEND, .id = event};
    if (SLI_RARELY(sli_set_payload(&request, payload, size) < 0))
        return sli_submit_event(m, request, payload, size);
    return sling_ignores(m, event) ? SLING_IGNORED
                                   : send_event(m, event, request.payload, request.size);
}

sling_status sling_raise(sling_machine *m, sling_event_id event)
{
    return sling_raise_with(m, event, NULL, 0);
}

sling_status sling_raise_with(sling_machine *m, sling_event_id event, const void *payload,
                              size_t size)
{
    return sli_submit_event(m, (sli_request){.kind = SLI_RAISE, .id = event}, payload, size);
}

sling_status sling_change(sling_machine *m, sling_state_id target, uint32_t flags)
{
    return sling_change_with(m, target, flags, NULL, 0);
}

sling_status sling_change_with(sling_machine *m, sling_state_id target, uint32_t flags,
                               const void *payload, size_t size)
{
    if (!m)
        return SLING_ERROR_ARGUMENT;
    sli_request request = {
        .kind = SLI_CHANGE, .id = sli_state_index(sli_chart_of(m), target), .option = flags};
    if (request.id == SLI_ROOT)
        return SLING_ERROR_UNKNOWN_STATE;
    if (flags & ~(uint32_t)SLI_CHANGE_FLAGS)
        return SLING_ERROR_FLAGS;
    const sling_status status = sli_set_payload(&request, payload, size);
    return status < 0 ? status : sli_submit(m, &request);
}
