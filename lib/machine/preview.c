/* Asking what an event would do: the engine runs it, on a copy and without callbacks. */
#include "../engine/hold.h"
#include "../engine/transition.h"
#include "handle.h"

#include <string.h>

static sling_status check_previewable(const sling_machine *m)
{
    if (!m)
        return SLING_ERROR_ARGUMENT;
    const sli_run *run = sli_run_of(m);
    if (run && run->stage != SLI_AT_REST)
        return SLING_ERROR_BUSY;
    return sli_is_started(m) ? SLING_OK : SLING_ERROR_STOPPED;
}

/* The machine is made busy, so that guards cannot change it, and is then put back as it was. */
static sli_run *open_dry_run(sli_any_run *self, const sling_machine *m, uint64_t *scratch,
                             sli_dry_run *dry_run)
{
    sli_run *run = sli_open(self, m, scratch);
    run->dry_run = dry_run;
    run->changed_from = NULL; /* an agent that is being updated has not really moved */
    return run;
}

static sling_status preview(sli_run *run, const sli_request *event, sling_state_id *leaves,
                            size_t capacity, size_t *count)
{
    const sli_layout *layout = &run->view.chart->layout;
    const size_t cell_bytes = layout->cell_count * sizeof(uint16_t);
    SLI_STACK_WORDS(copy, layout->clock_count + sli_words_for(cell_bytes));
    sli_selection selection;
    sli_set_cause(run, event->id, event->payload, event->size);
    sli_select_for_event(run, &selection, 0);

    const int taken = selection.row_count > 0;
    sling_status status = sli_hold_back(run, &selection);
    if (!taken && selection.deferred)
        status = sli_store_check_capacity(&run->view, SLI_DEFERRED, event->size);
    else if (!taken)
        status = SLING_IGNORED;

    const sli_view real = run->view;
    run->view.words = copy;
    run->view.cells = memcpy(copy + layout->clock_count, real.cells, cell_bytes);
    sli_take_transitions(run, &selection);
    const size_t leaf_count = sli_list_leaves(&run->view, leaves, capacity);
    run->view = real;
    run->error = SLING_OK;
    if (count)
        *count = leaf_count;
    return selection.reached_handler ? SLING_MAYBE : status;
}

sling_status sling_preview(const sling_machine *m, sling_event_id event, const void *payload,
                           size_t size, sling_state_id *leaves, size_t capacity, size_t *count)
{
    sli_request request = {.kind = SLI_SEND, .id = event};
    sling_status status = m ? sli_set_payload(&request, payload, size) : SLING_ERROR_ARGUMENT;
    if (status == SLING_OK)
        status = event ? check_previewable(m) : SLING_ERROR_NO_EVENT;
    if (count)
        *count = 0;
    if (status < 0)
        return status;

    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_dry_run dry_run = {0};
    sli_any_run self;
    sli_run *run = open_dry_run(&self, m, scratch, &dry_run);
    return sli_close(&self, preview(run, &request, leaves, capacity, count));
}

size_t sling_handled_events(const sling_machine *m, sling_event_id *events, size_t capacity)
{
    if (check_previewable(m) < 0)
        return 0;
    const sling_chart *chart = sli_chart_of(m);
    SLI_STACK_WORDS(scratch, chart->layout.scratch_words);
    sli_dry_run dry_run = {0};
    sli_any_run self;
    sli_run *run = open_dry_run(&self, m, scratch, &dry_run);
    size_t count = 0;
    for (uint32_t event = 1; !sli_is_gone(run) && event < chart->event_count; event++) {
        sli_selection selection;
        sli_set_cause(run, chart->events[event].id, NULL, 0);
        sli_select_for_event(run, &selection, 0);
        sli_hold_back(run, &selection);
        if (selection.row_count > 0)
            count = sli_list_add(events, capacity, count, chart->events[event].id);
    }
    sli_close(&self, SLING_OK);
    return count;
}
