#include "step.h"

#include "execute.h"
#include "hold.h"
#include "loop.h"
#include "poll.h"
#include "retry.h"
#include "send.h"
#include "settled.h"
#include "transition.h"

void sli_note_moves(sli_run *run, const sli_node *domain, float blend)
{
    for (uint32_t slot = domain->slot; slot < domain->slot + domain->slot_count; slot++) {
        if (run->changed_from && run->changed_from[slot] > domain->depth)
            run->changed_from[slot] = (uint8_t)(domain->depth + 1);
        sli_note_move(run, slot, sli_active_leaf(&run->view, slot), blend);
    }
}

static SLI_NOINLINE sling_status take_on_demand(sli_run *run, sli_selection *selection)
{
    const sling_status status = sli_hold_back(run, selection);
    if (selection->row_count > 0 || selection->handled)
        sli_retry_watched(&run->view);
    sli_drop_overridden(run, selection);
    for (uint32_t i = 0; i < selection->move_count; i++)
        sli_begin_move(run, selection->moves[i].domain,
                       selection->found[selection->moves[i].found].row);
    sli_take_transitions(run, selection);
    return status;
}

/* An action or a handler may change what a guard reads, so watched events get another try. */
static sling_status take_selection(sli_run *run, sli_selection *selection)
{
    if (SLI_RARELY(!sli_can_follow(run, selection->plan)))
        return take_on_demand(run, selection);
    sli_follow_plan(run, selection->plan);
    return SLING_OK;
}

static sling_status take_one(sli_run *run, const sli_row *row)
{
    sli_selection selection;
    sli_selection_begin(&selection, run);
    sli_selection_add(run, &selection, row);
    if (row->number == SLING_NO_ROW && selection.move_count == 0)
        return SLING_IGNORED;
    return take_selection(run, &selection);
}

static sling_status change(sli_run *run, const sli_request *request)
{
    sli_change_row row;
    const sling_status status = sli_check_change(&run->view, request->id, request->option);
    if (status < 0)
        return status;
    sli_set_cause(run, 0, request->payload, request->size);
    const sling_chart *chart = run->view.chart;
    const size_t pair = (size_t)sli_active_leaf(&run->view, 0) * chart->node_count + request->id;
    if (request->option || !chart->plans.changes ||
        !sli_can_follow(run, chart->plans.changes[pair]))
        return take_one(run, sli_make_change_row(&row, &run->view, request->id, request->option));
    sli_follow_plan(run, chart->plans.changes[pair]);
    return SLING_OK;
}

/* Returns whether anything takes the event. */
SLI_INLINE int offer(sli_run *run, sli_selection *selection, const sli_request *event,
                     uint32_t trace)
{
    const int is_buffered = event->option > 0;
    sli_set_cause(run, event->id, event->payload, event->size);
    sli_trace(run, trace, SLI_ROOT, NULL);
    run->hold_has_ended = 0;
    sli_select_for_event(run, selection, is_buffered);
    run->call.source = run->call.target = 0;
    return selection->row_count > 0 || selection->handled;
}

SLI_NOINLINE sling_status sli_handle_event(sli_run *run, const sli_request *event)
{
    sli_selection selection;
    const sling_code *code = sli_code_for_step(run);
    if (code && !event->option) {
        sli_set_event(run, event->id, event->payload, event->size);
        const int32_t result = code->offer((sling_run *)run, event->id);
        if (result != SLING_UNDECIDED || sli_is_gone(run))
            return result == SLING_TOOK_ROW ? SLING_OK : SLING_IGNORED;
    }
    const int taken = offer(run, &selection, event, SLING_TRACE_EVENT);
    if (sli_is_gone(run))
        return SLING_GONE;
    if (taken)
        return take_selection(run, &selection);

    const uint32_t lifetime = event->option;
    if (!lifetime && !selection.deferred) {
        sli_trace(run, SLING_TRACE_IGNORED, SLI_ROOT, NULL);
        return SLING_IGNORED;
    }
    const sli_entry entry = {.kind = lifetime ? SLI_BUFFERED : SLI_DEFERRED,
                             .due = run->view.now + lifetime,
                             .event = event->id};
    const sling_status status = sli_store_add(&run->view, entry, event->payload, event->size);
    if (run->hold_has_ended)
        sli_store_ask_for_retries(&run->view);
    if (status == SLING_KEPT)
        sli_trace(run, SLING_TRACE_KEPT, SLI_ROOT, selection.deferred);
    return status;
}

static void start(sli_run *run, const sli_request *request)
{
    const sli_targets chosen = {request->payload, request->size / sizeof(sli_cell)};
    run->view.cells[SLI_PREVIOUS_CELL] = 0;
    sli_set_cause(run, 0, NULL, 0);
    sli_begin_move(run, SLI_ROOT, NULL);
    sli_enter_initial_states(run, chosen);
}

static SLI_NOINLINE void stop_machine(sli_run *run)
{
    sli_set_cause(run, 0, NULL, 0);
    run->call.source = run->view.chart->nodes[sli_active_leaf(&run->view, 0)].id;
    sli_begin_move(run, SLI_ROOT, NULL);
    if (sli_exit_all_states(run))
        sli_clear(&run->view);
    sli_report_moves(run);
}

static SLI_NOINLINE int may_step_near_limit(sli_run *run)
{
    sli_watch_step(run);
    if (run->steps < run->view.chart->description.options.chain_limit) {
        run->steps++;
        return 1;
    }
    sli_fail(run, SLING_ERROR_CHAIN);
    sli_store_forget_retries(&run->view);
    sli_add_status(&run->view, SLI_STALE); /* to find what is left overdue */
    sli_report_loop(run);
    return 0;
}

/* Counts a further step, or ends the chain. */
static int may_step(sli_run *run)
{
    if (SLI_RARELY(run->steps >= run->view.chart->layout.unwatched_steps))
        return may_step_near_limit(run);
    run->steps++;
    return 1;
}

/* Its payload moves out of the store, where callbacks could overwrite it. */
static sli_request copy_out_entry(sli_run *run, const sli_entry *entry)
{
    const sli_request request = {SLI_SEND, entry->event, entry->kind == SLI_BUFFERED, entry->size,
                                 sli_entry_payload(entry)};
    return sli_copy_to_scratch(run, &request);
}

/* Each of the functions from here to run_next() says what became of one kind of step. */
typedef enum outcome { NOTHING_TO_DO, STEPPED, CHAIN_TOO_LONG } outcome;

static outcome run_queued_change(sli_run *run)
{
    if (!(run->pending & SLI_PENDING_CHANGE))
        return NOTHING_TO_DO;
    if (!may_step(run))
        return CHAIN_TOO_LONG;
    const sli_request request = sli_dequeue_change(run);
    sli_fail(run, change(run, &request));
    return STEPPED;
}

static outcome run_released(sli_run *run)
{
    sli_entry *entry = run->view.chart->has_holds ? sli_find_released(&run->view) : NULL;
    if (!entry)
        return NOTHING_TO_DO;
    if (!may_step(run))
        return CHAIN_TOO_LONG;

    sli_change_row made;
    const sli_row *row = sli_waiting_row(&run->view, entry, &made);
    const sli_request cause = copy_out_entry(run, entry);
    sli_store_remove(&run->view, entry);
    sli_set_cause(run, cause.id, cause.payload, cause.size);
    const sling_status status = row->number == SLING_NO_ROW
                                    ? sli_check_change(&run->view, made.target, made.def.flags)
                                    : SLING_OK;
    sli_set_row(run, row);
    if (sli_row_holds(run, row) && sli_fail(run, status) == SLING_OK)
        take_one(run, row);
    else
        sli_trace(run, SLING_TRACE_DROPPED, row->source, row);
    return STEPPED;
}

/* Polls know nothing of timers, or of rows that only an update's check offers. */
static int is_polling_enough(const sli_run *run)
{
    const sling_chart *chart = run->view.chart;
    const int may_have_timers =
        (sli_status(&run->view) & SLI_OVERDUE) && run->due_timers.first != run->due_timers.end;
    return !may_have_timers && !chart->traces_polls &&
           (run->is_polling || !sli_chart_has(chart, SLING_POLL_ONCE));
}

/* With a poll, it continues the check that stopped there. */
static SLI_NOINLINE outcome search_eventless(sli_run *run, const sli_poll *poll)
{
    sli_selection selection;
    int has_found = 1;
    if (!poll && is_polling_enough(run)) {
        sli_set_event(run, 0, NULL, 0);
        poll = sli_find_poll(run, &run->view);
        has_found = poll && !sli_is_gone(run);
    }
    has_found = has_found && sli_select_eventless(run, &selection, poll);
    run->is_polling = 0;
    if (!has_found)
        return sli_is_gone(run) ? STEPPED : NOTHING_TO_DO; /* a guard can free its crowd */
    if (!may_step(run))
        return CHAIN_TOO_LONG;
    take_selection(run, &selection);
    return STEPPED;
}

SLI_INLINE outcome run_eventless(sli_run *run, const sli_poll *poll)
{
    const sling_code *code = sli_code_for_step(run);
    if (code && run->steps < run->view.chart->layout.unwatched_steps) {
        sli_set_event(run, 0, NULL, 0);
        const int32_t result = code->check((sling_run *)run, run->is_polling);
        if (result != SLING_UNDECIDED || sli_is_gone(run)) {
            run->is_polling = 0;
            run->steps += result == SLING_TOOK_ROW;
            return result == SLING_TOOK_ROW || sli_is_gone(run) ? STEPPED : NOTHING_TO_DO;
        }
    }
    return search_eventless(run, poll);
}

static outcome run_queued_event(sli_run *run, sli_request_kind kind)
{
    if (sli_queued_count(run, kind) == 0)
        return NOTHING_TO_DO;
    if (!may_step(run))
        return CHAIN_TOO_LONG;
    const sli_request event = sli_dequeue(run, kind);
    sli_fail(run, sli_handle_event(run, &event));
    return STEPPED;
}

/* The event keeps its place in the store unless it is taken, or is no longer deferred. Only a try
 * that is taken counts as a step, since only a step asks for more tries. */
static outcome run_retry(sli_run *run)
{
    const sli_view *view = &run->view;
    sli_entry *entry = sli_retried_count(view) > 0 ? sli_store_next_retry(view) : NULL;
    if (!entry)
        return NOTHING_TO_DO;
    sli_selection selection;
    const sli_request event = copy_out_entry(run, entry);
    const int taken = offer(run, &selection, &event, SLING_TRACE_RETRY);
    if (sli_is_gone(run))
        return STEPPED;

    entry = sli_store_tried(view);
    if (taken && !may_step(run)) {
        if (entry && selection.handled) /* too late to keep it for another time */
            sli_store_remove(view, entry);
        return CHAIN_TOO_LONG;
    }
    const int stays = !taken && (event.option || selection.deferred);
    if (entry && !stays)
        sli_store_remove(view, entry);
    if (taken)
        take_selection(run, &selection);
    else
        sli_trace(run, stays ? SLING_TRACE_KEPT : SLING_TRACE_IGNORED, SLI_ROOT,
                  selection.deferred);
    return STEPPED;
}

static outcome run_delayed(sli_run *run)
{
    const sli_view *view = &run->view;
    sli_entry *entry = sli_store_is_empty(view) ? NULL : sli_store_find_due(view, SLI_DELAYED);
    if (!entry)
        return NOTHING_TO_DO;
    if (!may_step(run))
        return CHAIN_TOO_LONG;
    const sli_request event = copy_out_entry(run, entry);
    sli_store_remove(view, entry);
    sli_fail(run, sli_handle_event(run, &event));
    return STEPPED;
}

/* Whether any step but a row without an event can be waiting. Usually none is. */
SLI_INLINE int has_backlog(const sli_run *run)
{
    return run->pending || !sli_store_is_empty(&run->view);
}

static SLI_NOINLINE outcome run_change(sli_run *run)
{
    const outcome result = run_queued_change(run);
    return result == NOTHING_TO_DO ? run_released(run) : result;
}

static SLI_NOINLINE outcome run_event(sli_run *run)
{
    outcome result = run_queued_event(run, SLI_RAISE);
    if (result == NOTHING_TO_DO)
        result = run_retry(run);
    if (result == NOTHING_TO_DO)
        result = run_queued_event(run, SLI_SEND);
    return result == NOTHING_TO_DO ? run_delayed(run) : result;
}

SLI_INLINE outcome run_next(sli_run *run)
{
    outcome result = SLI_RARELY(has_backlog(run)) ? run_change(run) : NOTHING_TO_DO;
    if (result == NOTHING_TO_DO)
        result = run_eventless(run, NULL);
    if (result == NOTHING_TO_DO && SLI_RARELY(has_backlog(run)))
        result = run_event(run);
    /* The hook may ask for more. */
    if (SLI_RARELY(run->pending & SLI_PENDING_MOVES) && result != STEPPED && sli_report_moves(run))
        return result == NOTHING_TO_DO && sli_has_requests(run) ? STEPPED : result;
    return result;
}

static void settle(sli_run *run, const sli_poll *poll, uint32_t steps)
{
    run->steps = steps;
    run->due_timers = (sli_range){0, SLI_NONE};
    sli_set_phase(run, 0, 0);
    outcome result = poll ? run_eventless(run, poll) : STEPPED;
    while (result == STEPPED && !(run->pending & (SLI_PENDING_STOP | SLI_PENDING_GONE)))
        result = run_next(run);
    if (!sli_is_gone(run) && (run->pending & SLI_PENDING_STOP))
        stop_machine(run);
    /* A stop, or a chain that was cut short, discards what is still queued. */
    run->queue.words = NULL;
    run->pending &= SLI_PENDING_GONE;
    sli_set_event(run, 0, NULL, 0);
}

void sli_settle(sli_run *run)
{
    run->is_polling = 0;
    settle(run, NULL, 0);
}

void sli_settle_after_poll(sli_run *run, const sli_poll *poll)
{
    run->is_polling = 0;
    settle(run, poll, 1);
}

void sli_settle_from(sli_run *run, const sli_poll *poll)
{
    run->is_polling = 1;
    sli_retry_watched(&run->view);
    settle(run, poll, 0);
}

sling_status sli_perform(sli_run *run, const sli_request *request)
{
    sling_status status = SLING_OK;
    switch (request->kind) {
    case SLI_START:
        start(run, request);
        break;
    case SLI_STOP:
        run->pending |= SLI_PENDING_STOP;
        break;
    case SLI_SEND:
    case SLI_RAISE:
        /* A buffered event that no row takes must be kept, which only the full search does. */
        return sli_send(run, request,
                        request->option ? NULL : sli_find_direct(&run->view, request->id));
    case SLI_CHANGE:
        status = change(run, request);
        if (status != SLING_OK)
            return status; /* neither an event nor a transition, so no check follows */
        break;
    case SLI_WAKE:
        break;
    }
    sli_settle(run);
    return status;
}
