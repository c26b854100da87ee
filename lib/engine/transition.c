#include "transition.h"

#include "hold.h"
#include "past.h"
#include "script.h"
#include "store.h"

#include <string.h>

static sli_plan_op state_op(const sli_run *run, sli_stage stage, uint32_t state)
{
    const sli_node *node = &run->view.chart->nodes[state];
    sli_plan_op op = {.callback = stage == SLI_ENTERING ? node->def->enter : node->def->exit,
                      .callee = {node->def->data, node->id, run->call.source},
                      .leaf = (uint16_t)state,
                      .clock = (uint16_t)node->clock,
                      .has_flags = node->flag_cell_count > 0,
                      .stage = (uint8_t)stage};
    if (SLI_RARELY(node->code) &&
        (stage == SLI_ENTERING ? sli_has_entry_code(node->code) : sli_has_exit_code(node->code))) {
        op.callback = stage == SLI_ENTERING ? sli_run_entry_code : sli_run_exit_code;
        op.callee.data = (void *)node;
    }
    return op;
}

/* Returns 0 if the transition cannot go on. */
static int call(sli_run *run, const sli_plan_op *op)
{
    if (run->dry_run)
        return !run->dry_run->note || run->dry_run->note(run->dry_run, op);
    run->stage = (sli_stage)op->stage;
    return !sli_is_gone(run) && (!op->callback || sli_call_op(run, op));
}

int sli_announce(sli_run *run, sli_stage stage, uint32_t state)
{
    const sli_plan_op op = state_op(run, stage, state);
    sli_trace(run, stage == SLI_ENTERING ? SLING_TRACE_ENTER : SLING_TRACE_EXIT, state, NULL);
    return call(run, &op);
}

/* For the action of a row or, without one, a state's initial action. */
static int act(sli_run *run, uint32_t state, const sli_row *row)
{
    const sling_state_def *def = run->view.chart->nodes[state].def;
    sli_plan_op op = {.callback = row ? row->def->action : def->initial_action,
                      .callee = {row ? row->def->data : def->data, def->id, run->call.source},
                      .stage = SLI_ACTING};
    if (SLI_RARELY(row ? row->def->script : def->initial_script)) {
        op.callback = sli_run_script;
        op.callee.data =
            (void *)(row ? &row->code->action : &run->view.chart->nodes[state].code->initial);
    }
    if (!op.callback)
        return 1;
    sli_trace(run, SLING_TRACE_ACTION, state, row);
    return call(run, &op);
}

/* For a state that exits or enters. */
static void note_change(const sli_run *run, const sli_node *node)
{
    sli_note_change(run, node);
    if (sli_is_timed(node) && !run->dry_run)
        sli_invalidate(&run->view, node->slot);
}

/* Only the time of leaving is kept. */
static int skip_exit(sli_run *run, const sli_node *node)
{
    if (sli_is_gone(run))
        return 0;
    if (!node->code || !node->code->left_cell)
        return 1;
    sli_plan_op op = state_op(run, SLI_EXITING, (uint32_t)(node - run->view.chart->nodes));
    op.callback = sli_note_leaving;
    return call(run, &op);
}

static int note_previous(sli_run *run, uint32_t leaf)
{
    const sling_chart *chart = run->view.chart;
    run->view.cells[SLI_PREVIOUS_CELL] = (uint16_t)leaf;
    if (SLI_USUALLY(chart->region_count == 0) || sli_region_of(chart, leaf) == SLI_ROOT)
        return 1;
    sli_plan_op op = state_op(run, SLI_EXITING, leaf);
    op.callback = sli_note_previous;
    return call(run, &op);
}

static int exit_children(sli_run *run, uint32_t parent, uint32_t skipped);

static int exit_state(sli_run *run, uint32_t state, uint32_t skipped)
{
    const sli_view *view = &run->view;
    const sli_node *node = &view->chart->nodes[state];
    if (node->history)
        memcpy(view->cells + node->history, view->cells + SLI_FIRST_SLOT_CELL + node->slot,
               node->slot_count * sizeof *view->cells);
    if (SLI_RARELY(node->pause) && !run->dry_run)
        sli_pause_clocks(view, node->pause);
    if (!(node->first_child ? exit_children(run, state, SLI_NONE) : note_previous(run, state)))
        return 0;

    if (state == skipped)
        sli_trace(run, SLING_TRACE_SKIPPED_EXIT, state, NULL);
    if (!(state == skipped ? skip_exit(run, node) : sli_announce(run, SLI_EXITING, state)))
        return 0;
    if (view->chart->has_holds)
        sli_drop_waiting_from(run, state);
    const int shares_slot = view->chart->nodes[node->parent].slot == node->slot;
    view->cells[SLI_FIRST_SLOT_CELL + node->slot] = (uint16_t)(shares_slot ? node->parent : 0);
    note_change(run, node);
    return 1;
}

static int exit_children(sli_run *run, uint32_t parent, uint32_t skipped)
{
    const sli_node *nodes = run->view.chart->nodes;
    if (nodes[parent].kind != SLING_PARALLEL)
        return exit_state(run, sli_active_child(&run->view, parent), skipped);
    for (uint32_t child = nodes[parent].last_child; child; child = nodes[child].previous_sibling)
        if (!exit_state(run, child, SLI_NONE))
            return 0;
    return 1;
}

/* The builder and sli_check_change have made sure that there is a sibling. */
static uint32_t skipped_sibling(const sli_view *view, const sli_row *row, uint32_t domain)
{
    if (!(row->def->flags & SLING_SKIP_EXIT) || sli_is_active(view, row->targets.states[0]))
        return SLI_NONE;
    return sli_active_child(view, domain);
}

int sli_is_complete(const sli_view *view, uint32_t state)
{
    const sli_node *nodes = view->chart->nodes;
    if (nodes[state].kind != SLING_PARALLEL)
        return nodes[sli_active_child(view, state)].kind == SLING_FINAL;
    /* Regions enter in order, so the last is the likeliest to be missing. */
    for (uint32_t child = nodes[state].last_child; child; child = nodes[child].previous_sibling)
        if (!sli_is_complete(view, child))
            return 0;
    return 1;
}

void sli_raise_done(sli_run *run, uint32_t state)
{
    const sli_node *node = &run->view.chart->nodes[state];
    if (!node->def->done)
        return;
    run->view.cells[node->flags_cell] &= (uint16_t)~SLI_OWES_DONE;
    sli_enqueue(run, &(sli_request){.kind = SLI_RAISE, .id = node->def->done});
}

static void complete_parents(sli_run *run, uint32_t final)
{
    const sli_node *nodes = run->view.chart->nodes;
    const uint32_t parent = nodes[final].parent;
    if (parent == SLI_ROOT) {
        sli_trace(run, SLING_TRACE_FINISHED, final, NULL);
        run->pending |= SLI_PENDING_STOP;
        return;
    }
    sli_raise_done(run, parent);
    const uint32_t grandparent = nodes[parent].parent;
    if (nodes[grandparent].kind == SLING_PARALLEL && sli_is_complete(&run->view, grandparent))
        sli_raise_done(run, grandparent);
}

/* Drops the front of `rest` up to the end of this range of states, and returns what lies in it. */
static sli_targets split_off(sli_targets *rest, uint32_t first, uint32_t end)
{
    for (; rest->count > 0 && rest->states[0] < first; rest->count--)
        rest->states++;
    sli_targets within = {rest->states, 0};
    for (; rest->count > 0 && rest->states[0] < end; rest->count--, within.count++)
        rest->states++;
    return within;
}

/* What a history state has recorded. Shallow history names a child, which is kept in `child`. */
static sli_targets recall(const sli_view *view, const sli_node *history, uint16_t *child)
{
    const sli_node *parent = &view->chart->nodes[history->parent];
    const sli_cell *leaves = view->cells + parent->history;
    if (history->kind == SLING_DEEP_HISTORY)
        return (sli_targets){leaves, parent->slot_count};
    *child = (uint16_t)sli_child_toward(view->chart, history->parent, leaves[0]);
    return (sli_targets){child, 1};
}

/* `resumed` is the history state whose clocks go on, or NULL. */
static int enter_state(sli_run *run, uint32_t state, sli_targets targets, const sli_node *resumed);

static int enter_children(sli_run *run, uint32_t parent, sli_targets targets, int just_entered,
                          const sli_node *resumed)
{
    const sli_node *nodes = run->view.chart->nodes;
    const sli_node *node = &nodes[parent];
    targets = split_off(&targets, parent + 1, node->end);
    if (targets.count == 0) {
        if (!act(run, parent, NULL))
            return 0;
        targets = node->initial;
    }

    uint16_t recalled_child = 0;
    const uint32_t first = targets.count > 0 ? targets.states[0] : SLI_ROOT;
    if (sli_is_history(&nodes[first]) && nodes[first].parent == parent) {
        if (run->dry_run)
            run->dry_run->has_met_history = 1;
        const int recorded = run->view.cells[node->history] != 0;
        if (!recorded && just_entered && !act(run, first, NULL))
            return 0;
        targets =
            recorded ? recall(&run->view, &nodes[first], &recalled_child) : nodes[first].initial;
        if (recorded && (nodes[first].def->flags & SLING_RESUME) && !run->dry_run)
            resumed = &nodes[first];
    }

    if (node->kind != SLING_PARALLEL)
        return enter_state(run, sli_child_toward(run->view.chart, parent, targets.states[0]),
                           targets, resumed);
    for (uint32_t child = node->first_child; child; child = nodes[child].next_sibling)
        if (!enter_state(run, child, split_off(&targets, child, nodes[child].end), resumed))
            return 0;
    return 1;
}

static int enter_state(sli_run *run, uint32_t state, sli_targets targets, const sli_node *resumed)
{
    const sli_node *node = &run->view.chart->nodes[state];
    const sli_plan_op op = state_op(run, SLI_ENTERING, state);
    SLI_ASSERT(!sli_is_active(&run->view, state) && sli_is_active(&run->view, node->parent));
    sli_activate(&run->view, node->slot, &op);
    if (SLI_RARELY(resumed)) {
        sli_resume_clock(run, run->view.chart->nodes[resumed->parent].pause, node);
        resumed = resumed->kind == SLING_DEEP_HISTORY ? resumed : NULL;
    }
    note_change(run, node);
    if (!sli_announce(run, SLI_ENTERING, state))
        return 0;
    if (node->kind == SLING_FINAL)
        complete_parents(run, state);
    return !node->first_child || enter_children(run, state, targets, 1, resumed);
}

static int exit_act_and_enter(sli_run *run, const sli_selection *selection)
{
    for (uint32_t i = selection->move_count; i-- > 0;) {
        const sli_move *move = &selection->moves[i];
        const sli_row *row = selection->found[move->found].row;
        sli_set_row(run, row);
        if (!exit_children(run, move->domain, skipped_sibling(&run->view, row, move->domain)))
            return 0;
    }
    for (uint32_t i = 0; i < selection->found_count; i++) {
        const sli_row *row = selection->found[i].row;
        if (row)
            sli_set_row(run, row);
        if (row && !act(run, row->source, row))
            return 0;
    }
    for (uint32_t i = 0; i < selection->move_count; i++) {
        const sli_move *move = &selection->moves[i];
        const sli_row *row = selection->found[move->found].row;
        sli_set_row(run, row);
        if (!enter_children(run, move->domain, row->targets, 0, NULL))
            return 0;
    }
    return 1;
}

int sli_take_transitions(sli_run *run, const sli_selection *selection)
{
    const sli_view *view = &run->view;
    const sli_node *nodes = view->chart->nodes;
    SLI_ASSERT(!selection->plan);
    for (uint32_t i = 0; i < selection->found_count; i++) {
        const sli_row *row = selection->found[i].row;
        if (!row)
            continue;
        if (row->fired_cell && !run->dry_run) {
            view->cells[row->fired_cell] = 1;
            sli_invalidate(view, nodes[row->source].slot);
        }
        sli_set_row(run, row);
        sli_trace(run, SLING_TRACE_TRANSITION, row->source, row);
        if (sli_is_gone(run))
            return 0;
    }
    if (selection->move_count > 0)
        sli_store_ask_for_retries(view);
    return exit_act_and_enter(run, selection);
}

void sli_take_planned(sli_run *run, const sli_choice *plan)
{
    const sli_view view = run->view;
    if (plan->row->fired_cell)
        view.cells[plan->row->fired_cell] = 1;
    if (plan->top)
        sli_store_ask_for_retries(&view);
    if (plan->top && run->changed_from)
        sli_note_change(run, &view.chart->nodes[plan->top]);
    sli_follow_plan(run, &view, plan->slot, plan);
}

int sli_enter_initial_states(sli_run *run, sli_targets targets)
{
    const sli_node *root = &run->view.chart->nodes[SLI_ROOT];
    if (root->clock != SLI_NONE)
        run->view.words[root->clock] = run->view.now;
    sli_clear_flags(run->view.cells, root);
    sli_invalidate_all(&run->view);
    if (root->code) {
        const sli_plan_op op = state_op(run, SLI_ENTERING, SLI_ROOT);
        sli_reset_variables(&run->view);
        if (!call(run, &op))
            return 0;
    }
    return enter_children(run, SLI_ROOT, targets, 1, NULL);
}

int sli_exit_all_states(sli_run *run)
{
    return exit_children(run, SLI_ROOT, SLI_NONE);
}
