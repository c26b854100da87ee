#include "deadline.h"

#include "hold.h"
#include "retry.h"

typedef struct deadline_scan {
    const sli_view *view;
    uint64_t next;
    uint32_t due_count; /* timers */
    uint64_t *due_rows; /* where to list them, or NULL */
    int is_at_edge;
} deadline_scan;

uint32_t sli_tree_width(uint32_t slot_count)
{
    uint32_t width = 1;
    while (width * SLI_SLOTS_IN_PAGE < slot_count)
        width *= 2;
    return width > 1 ? width : 0;
}

/* For the moment at which a state of this age has been active for `ticks`. */
static void note_moment(deadline_scan *scan, uint64_t age, uint64_t ticks)
{
    if (ticks > age && ticks != SLING_NEVER)
        scan->next = sli_earlier(scan->next, scan->view->now + (ticks - age));
    scan->is_at_edge |= ticks > 0 && ticks == age;
}

static void look_at_moments(deadline_scan *scan, const sli_node *source, int are_for_kept)
{
    const sli_view *view = scan->view;
    for (const sli_moment *moment = source->moments; moment; moment = moment->next) {
        const sli_state_code *code = view->chart->nodes[moment->state].code;
        if (moment->is_for_kept != are_for_kept)
            continue;
        if (moment->is_since && view->cells[code->left_cell])
            note_moment(scan, view->now - view->words[code->left_word], moment->ticks);
        else if (!moment->is_since && sli_is_active(view, moment->state))
            note_moment(scan, sli_age(view, moment->state), moment->ticks);
    }
}

static void look_at_state(deadline_scan *scan, const sli_node *node)
{
    const sli_view *view = scan->view;
    if (SLI_RARELY(node->moments))
        look_at_moments(scan, node, 0);
    if (node->clock == SLI_NONE)
        return;
    const uint64_t age = view->now - view->words[node->clock];
    if (node->holds && sli_has_hold_time(view, node))
        note_moment(scan, age, sli_hold_time(view, node));
    for (uint32_t i = node->first_eventless; node->has_timers && i < node->row_end; i++) {
        const sli_row *row = &view->chart->rows[i];
        const uint64_t after = sli_after(view, row);
        if (after > age) {
            note_moment(scan, age, after);
        } else if (row->fired_cell && !view->cells[row->fired_cell]) {
            if (scan->due_rows)
                scan->due_rows[scan->due_count] = i;
            scan->due_count++;
        }
    }
}

static void look_at_slots(deadline_scan *scan, uint32_t first, uint32_t end)
{
    const sling_chart *chart = scan->view->chart;
    for (uint32_t slot = first; slot < end; slot++) {
        const uint32_t leaf = sli_active_leaf(scan->view, slot);
        for (uint32_t state = leaf || slot == 0 ? chart->nodes[leaf].timed : SLI_NONE;
             state != SLI_NONE; state = sli_next_timed(chart, &chart->nodes[state]))
            look_at_state(scan, &chart->nodes[state]);
    }
}

static void look_below(deadline_scan *scan, uint32_t node)
{
    const sli_layout *layout = &scan->view->chart->layout;
    sli_word *tree = scan->view->words + layout->clock_count;
    if (tree[node] > scan->view->now) {
        scan->next = sli_earlier(scan->next, tree[node]);
        return;
    }
    const deadline_scan before = *scan;
    scan->next = SLING_NEVER;
    if (node < layout->tree_width) {
        look_below(scan, 2 * node);
        look_below(scan, 2 * node + 1);
    } else {
        const uint32_t first = (node - layout->tree_width) * SLI_SLOTS_IN_PAGE;
        look_at_slots(scan, first, sli_min(first + SLI_SLOTS_IN_PAGE, layout->slot_count));
    }
    tree[node] = scan->due_count > before.due_count ? 0 : scan->next;
    scan->next = sli_earlier(scan->next, before.next);
}

static void look_at_timers(deadline_scan *scan)
{
    const sling_chart *chart = scan->view->chart;
    if (chart->layout.tree_width)
        look_below(scan, 1);
    else if (chart->has_timers || chart->has_holds || chart->has_moments)
        look_at_slots(scan, 0, chart->layout.slot_count);
}

/* These matter only to events that are offered again. */
static void look_at_windows(deadline_scan *scan)
{
    const sli_view *view = scan->view;
    int has_windows = 0;
    for (uint32_t slot = 0; slot < view->chart->layout.slot_count; slot++)
        has_windows |= view->chart->nodes[sli_active_leaf(view, slot)].has_windows;
    for (uint32_t state = sli_active_leaf(view, 0); has_windows && state != SLI_NONE;
         state = sli_next_active(view, state)) {
        const sli_node *node = &view->chart->nodes[state];
        if (SLI_RARELY(node->moments))
            look_at_moments(scan, node, 1);
        for (uint32_t i = node->first_row; node->clock != SLI_NONE && i < node->first_eventless;
             i++) {
            const sli_row *row = &view->chart->rows[i];
            note_moment(scan, sli_age(view, state), sli_after(view, row));
            if (row->def->flags & SLING_DEFER)
                note_moment(scan, sli_age(view, state), sli_until(view, row));
        }
    }
}

static void look_at_store(deadline_scan *scan)
{
    const sli_view *view = scan->view;
    if (sli_status(view) & SLI_JUST_EDITED)
        scan->next = sli_earlier(scan->next, view->now + 1);
    if (sli_store_is_empty(view))
        return;
    if (sli_retried_count(view) > 0)
        look_at_windows(scan);
    scan->next = sli_earlier(scan->next, sli_store_next_deadline(view));
}

/* A chain that was cut short can leave a delayed event due. It then waits for a check. */
static int has_overdue_entry(const sli_view *view)
{
    return !sli_store_is_empty(view) && (sli_store_find_due(view, SLI_DELAYED) ||
                                         sli_find_released(view) || sli_keeps_watched_event(view));
}

void sli_invalidate_all(const sli_view *view)
{
    const sli_layout *layout = &view->chart->layout;
    sli_add_status(view, SLI_STALE | SLI_OVERDUE);
    memset(view->words + layout->clock_count, 0, 2 * sizeof *view->words * layout->tree_width);
}

/* `next` is the deadline of the timers and holds, or 0 if that is still to be found. */
static SLI_NOINLINE uint64_t refresh_by_scan(const sli_view *view, uint64_t next)
{
    deadline_scan scan = {.view = view, .next = next ? next : SLING_NEVER};
    if (!next)
        look_at_timers(&scan);
    look_at_store(&scan);
    if (scan.due_count > 0 || has_overdue_entry(view))
        sli_add_status(view, SLI_OVERDUE);
    return scan.next;
}

uint64_t sli_refresh(const sli_view *view)
{
    const sling_code *code = view->chart->generated.code;
    sli_clear_status(view, SLI_STALE | SLI_OVERDUE);
    if (sli_active_leaf(view, 0) == 0)
        return SLING_NEVER;
    const uint64_t next =
        code && code->deadline ? code->deadline(view->cells, view->words, view->now) : 0;
    return next && !sli_status(view) ? next : refresh_by_scan(view, next);
}

uint64_t sli_find_deadline(const sli_view *view)
{
    deadline_scan scan = {.view = view, .next = SLING_NEVER};
    look_at_slots(&scan, 0, view->chart->layout.slot_count);
    look_at_store(&scan);
    return scan.next;
}

int sli_is_at_edge(const sli_view *view)
{
    deadline_scan scan = {.view = view, .next = SLING_NEVER};
    look_at_slots(&scan, 0, view->chart->layout.slot_count);
    look_at_windows(&scan);
    return scan.is_at_edge;
}

/* Timers fire in order of deadline, and then of rows. */
static int fires_before(uint64_t first, uint64_t second, const void *context)
{
    const sli_view *view = context;
    const sli_row *a = &view->chart->rows[first];
    const sli_row *b = &view->chart->rows[second];
    const uint64_t a_late = sli_age(view, a->source) - sli_after(view, a);
    const uint64_t b_late = sli_age(view, b->source) - sli_after(view, b);
    return a_late != b_late ? a_late > b_late : a->number < b->number;
}

uint32_t sli_list_due_timers(const sli_view *view, uint64_t *rows)
{
    deadline_scan scan = {.view = view, .next = SLING_NEVER, .due_rows = rows};
    if (sli_active_leaf(view, 0) != 0)
        look_at_timers(&scan);
    SLI_ASSERT(scan.due_count <= view->chart->layout.timer_count);
    if (scan.due_count > 1)
        sli_sort_by(rows, scan.due_count, fires_before, view);
    return scan.due_count;
}
