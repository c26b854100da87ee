/* Keeps the lists that the rules give, by having them take each row in a dry run. */
#include "planner.h"

#include "../engine/transition.h"

enum { FREE_BYTES = 524288, BYTES_FOR_EACH_ROW = 512, MOST_NODES_FOR_CHANGES = 32 };

static int is_rescheduled(const sli_planner *p, uint32_t slot)
{
    for (const sli_operation *each = p->operations; each < p->operations + p->operation_count;
         each++)
        if (each->kind == SLI_DO_RESCHEDULE && p->chart->nodes[each->value].slot == slot)
            return 1;
    return 0;
}

/* A list is kept as short as it can be while callbacks see the same. */
static int note_operation(sli_dry_run *self, const sli_operation *operation)
{
    sli_planner *p = (sli_planner *)self;
    if (operation->kind == SLI_DO_RESCHEDULE &&
        is_rescheduled(p, p->chart->nodes[operation->value].slot))
        return 1;
    sli_operation *last = p->operation_count > 0 ? &p->operations[p->operation_count - 1] : NULL;
    const int is_open = last && !last->callback;
    if (is_open && operation->kind == SLI_DO_NOTHING) {
        last->callback = operation->callback;
        last->callee = operation->callee;
        last->stage = operation->stage;
    } else if (is_open && last->kind == SLI_DO_SET && operation->kind <= SLI_DO_ACTIVATE &&
               last->cell == operation->cell) {
        *last = *operation;
    } else if (p->operation_count < SLI_MOST_OPERATIONS) {
        p->operations[p->operation_count++] = *operation;
    } else {
        return 0;
    }
    return 1;
}

int sli_planner_begin(sli_planner *p, sling_chart *chart, sli_arena *scratch)
{
    const sli_layout *layout = &chart->layout;
    uint64_t *words = sli_arena_allocate(scratch, layout->queue_at, sizeof *words);
    const sli_view view = {
        .chart = chart,
        .cells = sli_arena_allocate(scratch, layout->cell_count, sizeof(sli_cell)),
        .words = sli_arena_allocate(scratch, layout->clock_count, sizeof(sli_word))};
    p->dry_run.note = note_operation;
    p->chart = chart;
    p->arena = &chart->description.arena;
    p->bytes_left =
        FREE_BYTES + BYTES_FOR_EACH_ROW * ((size_t)chart->node_count + chart->row_count);
    p->dummy_machine.chart = chart;
    sli_run_prepare(&p->run, &p->dummy_machine, words);
    sli_run_attach(&p->run, view);
    p->run.dry_run = &p->dry_run;
    return words && view.cells && view.words;
}

/* Returns 0, and ends the budget, if that has too little left. */
static int spend(sli_planner *p, size_t bytes)
{
    const int fits = bytes <= p->bytes_left;
    p->bytes_left = fits ? p->bytes_left - bytes : 0;
    return fits;
}

/* Whether what a row exits depends on the states of other regions than the leaf's. */
static int depends_on_regions(const sling_chart *chart, const sli_row *row, uint32_t leaf)
{
    for (uint32_t i = 0; row->reach == SLI_LEAST_EXITS && i < row->targets.count; i++) {
        uint32_t common = row->targets.states[i];
        while (!sli_contains(chart, common, leaf))
            common = chart->nodes[common].parent;
        if (common != row->targets.states[i] && chart->nodes[common].kind == SLING_PARALLEL)
            return 1;
    }
    return 0;
}

static int may_exit_holder(const sling_chart *chart, uint32_t leaf, uint32_t domain)
{
    for (uint32_t state = leaf; domain != SLI_NONE && state != domain;
         state = chart->nodes[state].parent)
        if (chart->nodes[state].holds || chart->nodes[state].kind == SLING_PARALLEL)
            return chart->has_holds;
    return 0;
}

static void activate(const sli_view *view, uint32_t state)
{
    const sli_node *node = &view->chart->nodes[state];
    if (state != SLI_ROOT)
        activate(view, node->parent);
    view->cells[SLI_FIRST_SLOT_CELL + node->slot] = (uint16_t)state;
}

/* Undoes activate() and the operations, as there may be too many cells to clear them all. */
static void deactivate(const sli_planner *p, uint32_t leaf)
{
    const sli_node *nodes = p->chart->nodes;
    for (uint32_t state = leaf; state != SLI_ROOT; state = nodes[state].parent)
        p->run.view.cells[SLI_FIRST_SLOT_CELL + nodes[state].slot] = 0;
    for (uint32_t i = 0; i < p->operation_count; i++)
        if (p->operations[i].kind <= SLI_DO_ACTIVATE)
            p->run.view.cells[p->operations[i].cell] = 0;
}

/* Leaves the row's operations in the planner. Returns 0 if they cannot be known or kept. */
static int list_operations(sli_planner *p, sli_candidate *candidate, uint32_t leaf)
{
    const sli_row *row = candidate->row;
    p->operation_count = 0;
    if (!row || (row->def->flags & SLING_DEFER) || depends_on_regions(p->chart, row, leaf))
        return 0;
    sli_selection selection;
    activate(&p->run.view, leaf);
    sli_selection_begin(&selection, &p->run);
    sli_selection_add(&p->run, &selection, row);
    candidate->domain = selection.move_count > 0 ? selection.moves[0].domain : SLI_NONE;
    candidate->exits_holder = (uint8_t)may_exit_holder(p->chart, leaf, candidate->domain);
    const int is_listed = sli_take_transitions(&p->run, &selection);
    deactivate(p, leaf);
    return is_listed;
}

/* NULL if the budget or memory has run out. */
static sli_candidate *keep_candidate(sli_planner *p, sli_candidate candidate, uint32_t leaf)
{
    if (!spend(p, sizeof candidate))
        return NULL;
    const int is_listed = list_operations(p, &candidate, leaf);
    /* A list that is not kept counts against the budget too. That bounds the build time. */
    const size_t bytes = p->operation_count * sizeof *p->operations;
    sli_candidate *kept =
        spend(p, bytes) ? sli_arena_take(p->arena, 1, sizeof candidate + (is_listed ? bytes : 0))
                        : NULL;
    if (!kept)
        return NULL;
    *kept = candidate;
    if (is_listed) {
        kept->operations = memcpy(kept + 1, p->operations, bytes);
        kept->end = kept->operations + p->operation_count;
    }
    return kept;
}

static int only_guard_can_stop(const sli_candidate *candidate)
{
    const sli_row *row = candidate->row;
    return row && candidate->operations && !candidate->exits_holder && !row->may_not_apply &&
           row->trigger != SLI_EVENTLESS;
}

static int is_for_one_region(const sling_chart *chart, uint32_t trigger)
{
    const sli_event *event = trigger == SLI_EVENTLESS ? NULL : &chart->events[trigger];
    return event && !event->is_shared && event->slots.end == event->slots.first + 1;
}

const sli_candidate *sli_plan_candidates(sli_planner *p, uint32_t leaf, uint32_t trigger)
{
    sli_candidate *first = NULL;
    sli_candidate *last = NULL;
    int is_direct = is_for_one_region(p->chart, trigger);
    for (sli_candidate next = sli_no_plan; sli_next_candidate(p->chart, leaf, trigger, &next);) {
        if (!next.row && (trigger == SLI_EVENTLESS || !p->chart->nodes[next.state].def->on_event))
            continue;
        sli_candidate *kept = keep_candidate(p, next, leaf);
        if (!kept)
            return &sli_no_plan;
        if (last)
            last->next = kept;
        else
            first = kept;
        last = kept;
        is_direct &= only_guard_can_stop(kept);
        if (only_guard_can_stop(kept) && !kept->row->question.guard)
            break; /* no search gets past it */
    }
    if (first)
        first->is_direct = (uint8_t)is_direct;
    return first;
}

/* Only for a small chart whose rows are too few to reach all leaves, so that changes must. */
void sli_plan_changes(sli_planner *p)
{
    sling_chart *chart = p->chart;
    const size_t count = chart->node_count;
    if (count > MOST_NODES_FOR_CHANGES || chart->layout.slot_count > 1 ||
        chart->row_count + 1 >= chart->leaf_count)
        return;
    chart->plans.changes = sli_arena_take(p->arena, count * count, sizeof(const sli_candidate *));
    sli_change_row *rows = sli_arena_take(p->arena, chart->leaf_count * count, sizeof *rows);
    for (size_t i = 0; !p->arena->failed && i < chart->leaf_count * count; i++) {
        const uint32_t leaf = chart->leaves[i / count];
        const uint32_t target = (uint32_t)(i % count);
        activate(&p->run.view, leaf);
        const sli_row *row = sli_make_change_row(&rows[i], &p->run.view, target, 0);
        const sli_candidate *kept = keep_candidate(p, (sli_candidate){.row = row}, leaf);
        if (kept && kept->operations && kept->domain != SLI_NONE)
            chart->plans.changes[leaf * count + target] = kept;
    }
}
