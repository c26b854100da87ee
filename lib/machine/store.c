/* The calls that put events in a machine's store, and take them out. */
#include "../engine/store.h"
#include "../crowd/batch_queue.h"
#include "handle.h"

/* A callback rarely checks its sends, so the outermost call says that one was lost. */
static sling_status report_full_store(const sling_machine *m, sling_status status)
{
    if (status != SLING_ERROR_STORE_FULL)
        return status;
    sli_run *run = sli_run_of(m);
    sli_batch_queue *batch_queue = sli_batch_queue_for(m);
    if (run) {
        run->pending |= SLI_PENDING_NEWS;
        sli_fail(run, status);
    } else if (batch_queue) {
        batch_queue->error = sli_first_error(batch_queue->error, status);
    }
    return status;
}

/* An event that could never be kept is refused at once, not only when it is not handled. */
static sling_status check_keepable(const sling_machine *m, sling_event_id event,
                                   const void *payload, size_t size)
{
    if (!m || (size > 0 && !payload))
        return SLING_ERROR_ARGUMENT;
    if (!event)
        return SLING_ERROR_NO_EVENT;
    if (size > sli_chart_of(m)->description.options.payload_size)
        return sli_first_error(sli_check_writable(m), SLING_ERROR_PAYLOAD);
    if (sli_chart_of(m)->layout.store_length == 0)
        return sli_first_error(sli_check_writable(m), SLING_ERROR_STORE_FULL);
    return SLING_OK;
}

sling_status sling_send_buffered(sling_machine *m, sling_event_id event, uint32_t lifetime,
                                 const void *payload, size_t size)
{
    const sli_request request = {.kind = SLI_SEND, .id = event, .option = lifetime};
    const sling_status status = lifetime > 0 ? check_keepable(m, event, payload, size) : SLING_OK;
    return status < 0 ? report_full_store(m, status) : sli_submit_event(m, request, payload, size);
}

sling_status sling_send_delayed(sling_machine *m, sling_event_id event, uint32_t delay,
                                uint32_t tag, const void *payload, size_t size)
{
    if (delay == 0)
        return sling_send_with(m, event, payload, size);
    sling_status status =
        sli_first_error(check_keepable(m, event, payload, size), sli_check_writable(m));
    if (status < 0)
        return report_full_store(m, status);
    const sli_view view = sli_view_of(m);
    const sli_entry entry = {
        .kind = SLI_DELAYED, .due = view.now + delay, .event = event, .subject = tag};
    status = sli_store_add(&view, entry, payload, (uint32_t)size);
    sli_touch(m);
    return report_full_store(m, status);
}

static sling_status cancel_kept(sling_machine *m, int waiting, sling_event_id event, uint32_t tag)
{
    sling_status status = sli_check_writable(m);
    if (status < 0)
        return status;
    const sli_view view = sli_view_of(m);
    status = sli_store_cancel(&view, waiting, event, tag);
    sli_touch(m);
    return status;
}

sling_status sling_cancel(sling_machine *m, sling_event_id event, uint32_t tag)
{
    return cancel_kept(m, 0, event, tag);
}

sling_status sling_cancel_waiting(sling_machine *m)
{
    return cancel_kept(m, 1, 0, 0);
}

size_t sling_kept_events(const sling_machine *m, sling_event_id *events, size_t capacity)
{
    if (!m)
        return 0;
    const sli_view view = sli_view_of(m);
    size_t count = 0;
    for (const sli_entry *entry = sli_oldest(&view); entry; entry = sli_newer(&view, entry))
        if (!sli_is_waiting(entry))
            count = sli_list_add(events, capacity, count, entry->event);
    return count;
}

size_t sling_kept_payloads(const sling_machine *m, const void **payloads, uint32_t *sizes,
                           size_t capacity)
{
    if (!m)
        return 0;
    const sli_view view = sli_view_of(m);
    size_t count = 0;
    for (const sli_entry *entry = sli_oldest(&view); entry; entry = sli_newer(&view, entry)) {
        if (entry->size == 0)
            continue;
        if (payloads && count < capacity)
            payloads[count] = sli_entry_payload(entry);
        count = sli_list_add(sizes, capacity, count, entry->size);
    }
    return count;
}
