/* Records choices, by having the general engine take each row in a dry run. */
#include "planner.h"

#include "../engine/script.h"
#include "../engine/transition.h"

enum { FREE_BYTES = 262144, BYTES_FOR_EACH_ROW = 512 };

static int note_op(sli_dry_run *self, const sli_plan_op *op)
{
    sli_planner *p = (sli_planner *)self;
    const int enters = op->stage == SLI_ENTERING;
    if (enters ? p->chart->nodes[op->leaf].kind != SLING_PLAIN : p->entry_count > 0)
        return 0;
    p->entry_count += (uint32_t)enters;
    if (enters || op->callback) {
        p->ops[p->op_count] = *op;
        p->ops[p->op_count++].leaf = (uint16_t)sli_active_leaf(&p->run.view, p->slot);
    }
    return 1;
}

int sli_planner_begin(sli_planner *p, sling_chart *chart, sli_arena *scratch)
{
    const sli_layout *layout = &chart->layout;
    uint64_t *words = sli_arena_allocate(scratch, layout->queue_at, sizeof *words);
    const sli_view view = {chart, sli_arena_allocate(scratch, layout->cell_count, sizeof(sli_cell)),
                           sli_arena_allocate(scratch, layout->clock_count, sizeof(sli_word)), 0,
                           NULL};
    p->dry_run.note = note_op;
    p->chart = chart;
    p->bytes_left =
        FREE_BYTES + BYTES_FOR_EACH_ROW * ((size_t)chart->node_count + chart->row_count);
    p->dummy_machine.chart = chart;
    sli_run_prepare(&p->run, &p->dummy_machine, words);
    sli_run_attach(&p->run, view);
    p->run.dry_run = &p->dry_run;
    return words && view.cells && view.words;
}

int sli_spend(sli_planner *p, size_t bytes)
{
    const int fits = bytes <= p->bytes_left;
    p->bytes_left = fits ? p->bytes_left - bytes : 0;
    return fits;
}

void *sli_plan_allocate(sli_planner *p, size_t count, size_t size)
{
    void *memory = sli_arena_allocate(&p->chart->description.arena, count, size);
    p->is_out_of_memory |= !memory;
    return memory;
}

/* Whether the leaf alone says what is active below one of its ancestors. */
static int has_no_regions(const sling_chart *chart, uint32_t ancestor, uint32_t leaf)
{
    for (uint32_t state = leaf; state != ancestor;) {
        state = chart->nodes[state].parent;
        if (chart->nodes[state].kind == SLING_PARALLEL)
            return 0;
    }
    return 1;
}

/* Notes what exits below `domain`. Returns 0 if a plan cannot say it. */
static int look_at_exits(const sling_chart *chart, sli_choice *choice, uint32_t leaf,
                         uint32_t domain)
{
    choice->left = (uint16_t)leaf;
    for (uint32_t state = leaf; state != domain; state = chart->nodes[state].parent) {
        const sli_node *node = &chart->nodes[state];
        if (node->history || node->kind == SLING_PARALLEL)
            return 0;
        choice->top = (uint16_t)state;
        choice->is_timed |= (uint8_t)sli_is_timed(node);
        choice->exits_holder |= node->holds;
    }
    return 1;
}

/* Leaves the row's operations in the planner. Returns 0 if a plan cannot say what it does. */
static int dry_run(sli_planner *p, sli_choice *choice, uint32_t leaf)
{
    const sli_row *row = choice->row;
    sli_cell *leaf_cell = &p->run.view.cells[SLI_FIRST_SLOT_CELL + p->slot];
    if ((row->def->flags & SLING_DEFER) ||
        (row->reach == SLI_LEAST_EXITS && !has_no_regions(p->chart, row->source, leaf)))
        return 0;

    sli_selection selection;
    *leaf_cell = (uint16_t)leaf;
    p->dry_run.has_met_history = 0;
    sli_selection_begin(&selection, &p->run);

    sli_selection_add(&p->run, &selection, row);
    const int is_planned = (selection.move_count == 0 ||
                            look_at_exits(p->chart, choice, leaf, selection.moves[0].domain)) &&
                           sli_take_transitions(&p->run, &selection) && !p->dry_run.has_met_history;
    choice->ignored = p->chart->plans.ignored[*leaf_cell];
    choice->polls =
        p->chart->plans.rechecks_by_leaf && sli_has_rechecks(&p->chart->plans, *leaf_cell);
    *leaf_cell = 0;
    return is_planned;
}

/* NULL if the budget or memory has run out. */
static sli_choice *make_choice(sli_planner *p, uint32_t leaf, uint32_t state, const sli_row *row)
{
    sli_choice made = {.state = (uint16_t)state,
                       .slot = (uint16_t)p->slot,
                       .depth = p->chart->nodes[state].depth,
                       .row = row};
    if (!sli_spend(p, sizeof made))
        return NULL;
    if (row) {
        const sling_transition_def *def = row->def;
        made.guard = def->when ? sli_test_row : def->guard;
        made.callee = (sli_callee){def->when ? (void *)row : def->data, def->from, def->from};
        made.filter = def->when ? sli_plan_filter(p, row->code->when) : NULL;
        made.target = def->to;
        made.is_timed = row->fired_cell != 0;
        made.asks_first = !sli_has_window(def) && !row->is_polled_once &&
                          (row->trigger != SLI_EVENTLESS || row->reach != SLI_LEAST_EXITS);
    }
    p->op_count = p->entry_count = 0;
    const int has_ops = row && dry_run(p, &made, leaf);
    /* A dry run that gives no plan counts against the budget too. That bounds the build time. */
    const size_t op_bytes = p->op_count * sizeof *p->ops;
    sli_choice *choice = sli_spend(p, op_bytes)
                             ? sli_plan_allocate(p, 1, sizeof made + (has_ops ? op_bytes : 0))
                             : NULL;
    if (!choice)
        return NULL;
    *choice = made;
    choice->is_direct = has_ops && made.asks_first && !made.exits_holder;
    choice->has_plan = (uint8_t)has_ops;
    if (has_ops) {
        memcpy(choice->ops, p->ops, op_bytes);
        choice->end = choice->ops + p->op_count;
        choice->entries = choice->end - p->entry_count;
    }
    for (uint32_t i = 0; i < p->op_count; i++)
        choice->is_timed |=
            p->ops[i].stage == SLI_ENTERING && sli_is_timed(&p->chart->nodes[p->ops[i].leaf]);
    return choice;
}

typedef struct choice_list {
    sli_choice *first, *last;
} choice_list;

static int append_choice(choice_list *list, sli_choice *choice)
{
    if (!choice)
        return 0;
    if (list->last) {
        list->last->next = choice;
        list->first->is_direct &= choice->is_direct;
    } else {
        list->first = choice;
    }
    list->last = choice;
    return 1;
}

/* A row that nothing can stop ends the search. */
static int is_certain(const sli_choice *choice)
{
    return choice->is_direct && !choice->guard && choice->row->trigger != SLI_EVENTLESS;
}

const sli_choice *sli_plan_choices(sli_planner *p, uint32_t leaf, uint32_t trigger)
{
    const sling_chart *chart = p->chart;
    choice_list list = {NULL, NULL};
    p->slot = chart->nodes[leaf].slot;
    for (const sli_row *row = NULL;
         (row = sli_next_first_row(chart, leaf, trigger, row)) != NULL;) {
        if (!append_choice(&list, make_choice(p, leaf, row->source, row)))
            return &sli_no_plan;
        if (is_certain(list.last))
            return list.first;
    }
    for (uint32_t state = leaf;; state = chart->nodes[state].parent) {
        for (const sli_row *row = NULL;
             (row = sli_next_row_for(chart, state, trigger, row)) != NULL;) {
            if (sli_goes_first(row))
                continue;
            if (!append_choice(&list, make_choice(p, leaf, state, row)))
                return &sli_no_plan;
            if (is_certain(list.last))
                return list.first;
        }
        if (trigger != SLI_EVENTLESS && chart->nodes[state].def->on_event &&
            !append_choice(&list, make_choice(p, leaf, state, NULL)))
            return &sli_no_plan;
        if (state == SLI_ROOT)
            return list.first;
    }
}
