/* The calls that end holds, and ask about them. */
#include "../engine/hold.h"
#include "handle.h"

/* Also for the event that is being offered, which may have passed over a row that was held. */
static void ask_for_retries(const sling_machine *m, const sli_view *view)
{
    sli_run *run = sli_run_of(m);
    if (run)
        run->hold_has_ended = 1;
    sli_store_ask_for_retries(view);
}

static sling_status end_hold(sling_machine *m, sling_state_id id, uint16_t bits)
{
    sling_status status = sli_check_writable(m);
    if (status < 0)
        return status;
    const sli_view view = sli_view_of(m);
    const uint32_t state = sli_state_index(sli_chart_of(m), id);
    const sli_node *node = &sli_chart_of(m)->nodes[state];
    if (state == SLI_ROOT)
        return SLING_ERROR_UNKNOWN_STATE;
    if (!sli_is_active(&view, state))
        return SLING_ERROR_NOT_ACTIVE;
    if (!(node->def->flags & SLING_HOLD_UNTIL_READY))
        bits &= (uint16_t)~SLI_SAID_READY;
    if (sli_age(&view, state) >= sli_hold_time(&view, node))
        bits &= (uint16_t)~SLI_HOLD_TIME_CANCELLED;
    if (!bits || (view.cells[node->flags_cell] & bits) == bits)
        return SLING_IGNORED;

    /* A wake that runs at once must come after the flag is set. But a refused call must change
     * nothing, so whatever can refuse it comes first. */
    static const sli_request wake = {.kind = SLI_WAKE};
    const int is_queued = sli_run_of(m) || sli_batch_queue_for(m);
    if (is_queued)
        status = sli_submit(m, &wake);
    else if (sli_is_agent(m))
        status = sli_check_nesting(sli_header_of(m)->link.crowd, sli_header_of(m)->own.agent);
    if (status < 0)
        return status;
    view.cells[node->flags_cell] |= bits;
    sli_invalidate(&view, node->slot);
    if (!sli_is_holding(&view, state))
        ask_for_retries(m, &view);
    return is_queued ? SLING_OK : sli_submit(m, &wake);
}

sling_status sling_ready(sling_machine *m, sling_state_id state)
{
    return end_hold(m, state, SLI_SAID_READY);
}

sling_status sling_cancel_hold(sling_machine *m, sling_state_id state)
{
    return end_hold(m, state, SLI_SAID_READY | SLI_HOLD_TIME_CANCELLED);
}

int32_t sling_is_held(const sling_machine *m, sling_state_id state)
{
    if (!sling_is_in(m, state))
        return 0;
    const sli_view view = sli_view_of(m);
    const uint32_t index = sli_state_index(sli_chart_of(m), state);
    return sli_is_holding(&view, index) || sli_holder_below(&view, index);
}

size_t sling_waiting(const sling_machine *m, sling_state_id *targets, size_t capacity)
{
    if (!m)
        return 0;
    const sli_view view = sli_view_of(m);
    size_t count = 0;
    for (const sli_entry *entry = sli_oldest(&view); entry; entry = sli_newer(&view, entry)) {
        sli_change_row change;
        if (sli_is_waiting(entry))
            count = sli_list_add(targets, capacity, count,
                                 sli_waiting_row(&view, entry, &change)->def->to);
    }
    return count;
}
