/* Bubbling: offers an event, or the absence of one, to each leaf and its ancestors. */
#include "select.h"

#include "../chart/tracer.h"
#include "deadline.h"
#include "hold.h"
#include "poll.h"

typedef struct row_search {
    sli_run *run;
    sli_selection *selection;
    uint32_t trigger;
    int passes_over_held;
    int skips_polled_once;
    const sli_row *timer;      /* the only one that this check may take */
    const sli_row *known_true; /* a row that has just been polled */
} row_search;

static int is_in_window(const sli_view *view, const sli_row *row)
{
    const uint64_t age = sli_age(view, row->source);
    return age >= sli_after(view, row) && age < sli_until(view, row);
}

/* Whether a row would change nothing, because its targets are all active. */
static int is_there_already(const row_search *s, const sli_row *row)
{
    sli_find_domains(&s->run->view, s->selection, row);
    return s->selection->domain_count == 0;
}

/* All that can rule a row out before its guard is asked. */
static SLI_NOINLINE int applies(const row_search *s, const sli_row *row)
{
    if (row->is_polled_once && s->skips_polled_once)
        return 0;
    if (sli_has_window(row->def) && !is_in_window(&s->run->view, row)) {
        sli_set_row(s->run, row);
        if (row->trigger != SLI_EVENTLESS)
            sli_trace(s->run, SLING_TRACE_WINDOW, row->source, row);
        return 0;
    }
    return row->trigger != SLI_EVENTLESS || row->reach != SLI_LEAST_EXITS ||
           !is_there_already(s, row);
}

static SLI_NOINLINE int is_held(const row_search *s, const sli_row *row)
{
    const uint32_t holder = sli_find_holder(&s->run->view, row);
    sli_set_row(s->run, row);
    if (holder)
        sli_trace(s->run, SLING_TRACE_BLOCKED, holder, row);
    return holder != 0;
}

SLI_INLINE int can_take(const row_search *s, const sli_row *row)
{
    if (row != s->known_true &&
        ((SLI_RARELY(row->may_not_apply) && !applies(s, row)) || !sli_row_holds(s->run, row)))
        return 0;
    return !s->passes_over_held || !s->run->view.chart->has_holds || !is_held(s, row);
}

static SLI_NOINLINE int offer_to_handler(const row_search *s, uint32_t state)
{
    sli_run *run = s->run;
    const int has_handler = run->view.chart->nodes[state].def->on_event != NULL;
    if (s->trigger == SLI_EVENTLESS)
        return 0;
    if (has_handler && run->dry_run) {
        s->selection->reached_handler = 1;
    } else if (has_handler && sli_handler_takes(run, state)) {
        s->selection->handled = 1;
        sli_report(run, SLING_TRACE_HANDLED, state, NULL, 0);
        return 1;
    }
    run->call.source = run->call.target = 0;
    if (state != SLI_ROOT)
        sli_report(run, SLING_TRACE_PASSED, state, NULL, 0);
    return sli_is_gone(run);
}

/* Returns whether the search from this leaf is over. */
SLI_INLINE int offer_to(const row_search *s, const sli_candidate *candidate)
{
    const sli_row *row = candidate->row;
    sli_selection *selection = s->selection;
    if (SLI_RARELY(!row))
        return offer_to_handler(s, candidate->state);
    if (row->fired_cell ? row != s->timer : !can_take(s, row))
        return sli_is_gone(s->run);
    selection->last_found = row;
    if (SLI_USUALLY(selection->row_count == 0 && candidate->operations)) {
        selection->plan = candidate;
        selection->row_count = 1;
    } else if (row->def->flags & SLING_DEFER) {
        selection->deferred = row;
    } else {
        sli_selection_add(s->run, selection, row);
    }
    return 1;
}

/* This and the next search up from a leaf, as far as the depth `top`. They return the state at
 * which the search was over, or SLI_NONE. */
static SLI_NOINLINE uint32_t search_on_demand(const row_search *s, uint32_t leaf, uint32_t top)
{
    for (sli_candidate candidate = sli_no_plan;
         sli_next_candidate(s->run->view.chart, leaf, s->trigger, &candidate) &&
         candidate.depth >= top;)
        if (offer_to(s, &candidate))
            return candidate.state;
    return SLI_NONE;
}

SLI_INLINE uint32_t search_from(const row_search *s, const sli_candidate *candidate, uint32_t leaf,
                                uint32_t top)
{
    if (SLI_RARELY(candidate == &sli_no_plan))
        return search_on_demand(s, leaf, top);
    for (; candidate && candidate->depth >= top; candidate = candidate->next) {
        const uint32_t state = candidate->state; /* a handler may free the chart */
        if (offer_to(s, candidate))
            return state;
    }
    return SLI_NONE;
}

SLI_INLINE const sli_candidate *candidates_for(const row_search *s, uint32_t leaf)
{
    const sling_chart *chart = s->run->view.chart;
    if (s->trigger == SLI_EVENTLESS)
        return chart->plans.eventless[leaf];
    /* A trace names every state that an event passes, and a plan has only those that may take it.
     */
    if (SLI_RARELY(!chart->plans.by_event || sli_is_tracing(s->run)))
        return &sli_no_plan;
    return chart->plans.by_event[leaf * chart->event_count + s->trigger];
}

/* A bit for each depth that is less than this one. */
static uint64_t depths_above(uint32_t depth)
{
    return depth < 64 ? ((uint64_t)1 << depth) - 1 : UINT64_MAX;
}

/* Only the states in `slots` have anything to ask, and `is_shared` says whether one of them has
 * regions. The search of the first slot begins at `resume`, if that is not NULL. */
SLI_INLINE void bubble(const row_search *s, sli_range slots, int is_shared,
                       const sli_candidate *resume)
{
    const sli_view *view = &s->run->view;
    const sling_chart *chart = view->chart;
    /* A state that regions share is asked once, by the first search that gets so far. This has a
     * bit for the depth of each ancestor that none has reached yet. */
    uint64_t unasked = 0;
    for (uint32_t slot = slots.first; slot < (unasked ? chart->layout.slot_count : slots.end);
         slot++) {
        const uint32_t leaf = sli_active_leaf(view, slot);
        if (leaf == SLI_ROOT)
            continue;
        uint32_t top = chart->nodes[leaf].slot_depth;
        if (unasked) {
            for (unasked &= depths_above(top); top > 0 && (unasked >> (top - 1) & 1);)
                unasked ^= (uint64_t)1 << --top;
        }

        s->selection->last_found = NULL;
        const uint32_t last = search_from(s, resume ? resume : candidates_for(s, leaf), leaf, top);
        resume = NULL;
        if (SLI_RARELY(sli_is_gone(s->run)))
            return;
        if (last == SLI_NONE || !is_shared)
            continue;
        const sli_node *taker = &chart->nodes[last];
        unasked |= depths_above(taker->depth) & ~depths_above(top);
        /* Its other regions have nothing to add, or are not asked. */
        if (slot + 1 >= slots.end ||
            (s->selection->last_found && sli_goes_first(s->selection->last_found)))
            slot = taker->slot + taker->slot_count - 1;
    }
}

void sli_select_for_event(sli_run *run, sli_selection *selection, int passes_over_held)
{
    const sling_chart *chart = run->view.chart;
    const uint32_t index = sli_event_index(chart, run->call.event);
    const row_search s = {run, selection, index, passes_over_held, 0, NULL, NULL};
    sli_selection_begin(selection, run);
    const int is_traced = sli_is_tracing(run) && sli_traces_bubbling(chart);
    const sli_range all = {0, chart->layout.slot_count};
    bubble(&s, SLI_RARELY(is_traced) ? all : chart->events[index].slots,
           chart->events[index].is_shared | is_traced, NULL);
}

/* The first due timer that can be taken. Time stands still in a chain of steps, so no other timer
 * falls due during one, and they are listed once. */
static const sli_row *choose_timer(const row_search *s)
{
    sli_run *run = s->run;
    const sli_view *view = &run->view;
    uint64_t *listed = run->scratch + view->chart->layout.timers_at;
    sli_range *due = &run->due_timers;
    if (due->end == SLI_NONE)
        *due = (sli_range){0, sli_list_due_timers(view, listed)};
    for (uint32_t i = due->first; i < due->end && !sli_is_gone(run); i++) {
        const sli_row *row = &view->chart->rows[listed[i]];
        if (!sli_is_active(view, row->source) || view->cells[row->fired_cell] ||
            !is_in_window(view, row)) {
            memmove(listed + due->first + 1, listed + due->first,
                    (i - due->first) * sizeof *listed);
            due->first++;
        } else if (can_take(s, row)) {
            return row;
        }
    }
    return NULL;
}

int sli_select_eventless(sli_run *run, sli_selection *selection, const sli_poll *poll)
{
    const sling_chart *chart = run->view.chart;
    const int skips = sli_chart_has(chart, SLING_POLL_ONCE) && !run->is_polling;
    row_search s = {run, selection, SLI_EVENTLESS, 1, skips, NULL, NULL};
    sli_range slots = skips ? chart->plans.rechecked_slots : chart->plans.polled_slots;
    sli_selection_begin(selection, run);
    sli_set_cause(run, 0, NULL, 0);
    if (poll) {
        slots.first = poll->slot;
        s.known_true = poll->question.guard ? poll->candidate->row : NULL;
    } else if (sli_status(&run->view) & SLI_OVERDUE) {
        s.timer = choose_timer(&s);
        if (sli_is_gone(run))
            return 0;
    }
    if (s.timer) {
        const uint32_t slot = chart->nodes[s.timer->source].slot;
        slots = sli_range_union(slots, (sli_range){slot, slot + 1});
    }
    bubble(&s, slots, 1, poll ? poll->candidate : NULL);
    return selection->row_count > 0 && !sli_is_gone(run);
}
