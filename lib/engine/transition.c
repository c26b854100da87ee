#include "transition.h"

#include "deadline.h"
#include "execute.h"
#include "hold.h"
#include "script.h"

static SLI_NOINLINE int list(sli_run *run, sli_operation operation)
{
    if (SLI_RARELY(run->dry_run)) {
        if (run->dry_run->note && !run->dry_run->note(run->dry_run, &operation))
            return 0;
        if (operation.kind > SLI_DO_RECORD_HISTORY)
            return 1;
        operation.callback = NULL;
    }
    return !sli_is_gone(run) && sli_execute(run, &operation, &operation + 1);
}

/* The same. For a kind that is known where it is called, this comes down to a few stores. */
SLI_INLINE int list_usual(sli_run *run, sli_operation operation)
{
    if (SLI_RARELY(run->dry_run))
        return list(run, operation);
    return !sli_is_gone(run) && sli_execute(run, &operation, &operation + 1);
}

static int list_if(int is_needed, sli_run *run, sli_operation_kind kind, uint32_t state)
{
    return !is_needed ||
           list(run, (sli_operation){.kind = (uint8_t)kind, .value = (uint16_t)state});
}

static int set(sli_run *run, uint32_t cell, uint32_t value)
{
    return list_usual(run,
                      (sli_operation){.kind = SLI_DO_SET, .cell = cell, .value = (uint16_t)value});
}

static int call(sli_run *run, sli_stage stage, const sli_node *node, sling_action_fn callback,
                const void *data)
{
    return !callback ||
           list_usual(run, (sli_operation){.callback = callback,
                                           .callee = {(void *)data, node->id, run->call.source},
                                           .kind = SLI_DO_NOTHING,
                                           .stage = (uint8_t)stage});
}

/* A script comes just before the callback that it goes with. */
static int run_code(sli_run *run, sli_stage stage, const sli_node *node, const sli_program *script,
                    sling_action_fn callback, const void *data)
{
    return call(run, stage, node, script ? sli_run_script : NULL, script) &&
           call(run, stage, node, callback, data);
}

static const sli_state_code *code_of(const sli_node *node)
{
    static const sli_state_code none = {0};
    return node->code ? node->code : &none;
}

/* A plan is made from one leaf, so it cannot know other regions or what history has recorded. */
static int is_planning(const sli_run *run)
{
    return run->dry_run && run->dry_run->note;
}

static int run_entry_code(sli_run *run, const sli_node *node)
{
    const sli_state_code *code = code_of(node);
    return call(run, SLI_ENTERING, node, code->first_variable ? sli_give_first_values : NULL,
                node) &&
           run_code(run, SLI_ENTERING, node, code->enter, node->def->enter, node->def->data) &&
           call(run, SLI_ENTERING, node, code->duration_count ? sli_work_out_durations : NULL,
                node);
}

int sli_announce(sli_run *run, sli_stage stage, uint32_t state)
{
    const sli_node *node = &run->view.chart->nodes[state];
    const sli_state_code *code = code_of(node);
    const int enters = stage == SLI_ENTERING;
    sli_trace(run, enters ? SLING_TRACE_ENTER : SLING_TRACE_EXIT, state, NULL);
    if (sli_is_gone(run))
        return 0;
    return enters ? run_entry_code(run, node)
                  : run_code(run, stage, node, code->exit, node->def->exit, node->def->data);
}

static int act(sli_run *run, const sli_row *row)
{
    if (!sli_has_action(row->def))
        return 1;
    sli_trace(run, SLING_TRACE_ACTION, row->source, row);
    return run_code(run, SLI_ACTING, &run->view.chart->nodes[row->source], row->script,
                    row->def->action, row->def->data);
}

static int act_initially(sli_run *run, uint32_t state)
{
    const sli_node *node = &run->view.chart->nodes[state];
    if (!node->def->initial_action && !code_of(node)->initial)
        return 1;
    sli_trace(run, SLING_TRACE_ACTION, state, NULL);
    return run_code(run, SLI_ACTING, node, code_of(node)->initial, node->def->initial_action,
                    node->def->data);
}

static int note_previous(sli_run *run, uint32_t leaf)
{
    const sli_node *nodes = run->view.chart->nodes;
    for (uint32_t state = leaf; state != SLI_ROOT; state = nodes[state].parent)
        if (nodes[state].previous_cell && !set(run, nodes[state].previous_cell, leaf))
            return 0;
    return set(run, SLI_PREVIOUS_CELL, leaf);
}

static int exit_state(sli_run *run, uint32_t state, int is_skipped);

int sli_exit_regions(sli_run *run, uint32_t parallel)
{
    const sli_node *nodes = run->view.chart->nodes;
    if (is_planning(run))
        return list_if(1, run, SLI_DO_EXIT_REGIONS, parallel);
    for (uint32_t child = nodes[parallel].last_child; child; child = nodes[child].previous_sibling)
        if (!exit_state(run, child, 0))
            return 0;
    return 1;
}

static int exit_below(sli_run *run, uint32_t state)
{
    const sli_node *node = &run->view.chart->nodes[state];
    if (!node->first_child)
        return note_previous(run, state);
    return node->kind == SLING_PARALLEL ? sli_exit_regions(run, state)
                                        : exit_state(run, sli_active_child(&run->view, state), 0);
}

static int exit_state(sli_run *run, uint32_t state, int is_skipped)
{
    const sli_view *view = &run->view;
    const sli_node *node = &view->chart->nodes[state];
    const int shares_slot = view->chart->nodes[node->parent].slot == node->slot;
    if (!list_if(node->history != 0, run, SLI_DO_RECORD_HISTORY, state) ||
        !list_if(node->pause != NULL, run, SLI_DO_PAUSE_CLOCKS, state) || !exit_below(run, state))
        return 0;
    if (is_skipped)
        sli_trace(run, SLING_TRACE_SKIPPED_EXIT, state, NULL);
    return (is_skipped ? !sli_is_gone(run) : sli_announce(run, SLI_EXITING, state)) &&
           list_if(code_of(node)->left_cell != 0, run, SLI_DO_NOTE_LEAVING, state) &&
           list_if(sli_has_waiting_rows(view, node->slot), run, SLI_DO_DROP_WAITING, state) &&
           list_if(sli_is_timed(node), run, SLI_DO_RESCHEDULE, state) &&
           set(run, SLI_FIRST_SLOT_CELL + node->slot, shares_slot ? node->parent : 0);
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

/* `resumed` is the history state whose clocks go on, or NULL. */
static int enter_state(sli_run *run, uint32_t state, sli_targets targets, const sli_node *resumed);

static int enter_toward(sli_run *run, uint32_t parent, sli_targets targets, const sli_node *resumed)
{
    const sling_chart *chart = run->view.chart;
    const sli_node *nodes = chart->nodes;
    if (nodes[parent].kind != SLING_PARALLEL)
        return enter_state(run, sli_child_toward(chart, parent, targets.states[0]), targets,
                           resumed);
    for (uint32_t child = nodes[parent].first_child; child; child = nodes[child].next_sibling)
        if (!enter_state(run, child, split_off(&targets, child, nodes[child].end), resumed))
            return 0;
    return 1;
}

int sli_recall_history(sli_run *run, uint32_t history, int parent_just_entered)
{
    const sling_chart *chart = run->view.chart;
    const sli_node *node = &chart->nodes[history];
    const sli_node *parent = &chart->nodes[node->parent];
    if (is_planning(run))
        return list(run, (sli_operation){.kind = SLI_DO_RECALL_HISTORY,
                                         .value = (uint16_t)history,
                                         .cell = (uint32_t)parent_just_entered});
    const sli_cell *leaves = run->view.cells + parent->history;
    if (!leaves[0])
        return (!parent_just_entered || act_initially(run, history)) &&
               enter_toward(run, node->parent, node->initial, NULL);
    const uint16_t child = (uint16_t)sli_child_toward(chart, node->parent, leaves[0]);
    const sli_targets recorded = node->kind == SLING_DEEP_HISTORY
                                     ? (sli_targets){leaves, parent->slot_count}
                                     : (sli_targets){&child, 1};
    return enter_toward(run, node->parent, recorded, node->def->flags & SLING_RESUME ? node : NULL);
}

static int enter_below(sli_run *run, uint32_t parent, sli_targets targets, int just_entered,
                       const sli_node *resumed)
{
    const sli_node *nodes = run->view.chart->nodes;
    targets = split_off(&targets, parent + 1, nodes[parent].end);
    if (targets.count == 0) {
        if (!act_initially(run, parent))
            return 0;
        targets = nodes[parent].initial;
    }
    const uint32_t first = targets.count > 0 ? targets.states[0] : SLI_ROOT;
    if (sli_is_history(&nodes[first]) && nodes[first].parent == parent)
        return sli_recall_history(run, first, just_entered);
    return enter_toward(run, parent, targets, resumed);
}

static int enter_state(sli_run *run, uint32_t state, sli_targets targets, const sli_node *resumed)
{
    const sli_node *node = &run->view.chart->nodes[state];
    SLI_ASSERT(is_planning(run) ||
               (!sli_is_active(&run->view, state) && sli_is_active(&run->view, node->parent)));
    if (!list_usual(run, (sli_operation){.kind = SLI_DO_ACTIVATE,
                                         .cell = SLI_FIRST_SLOT_CELL + node->slot,
                                         .value = (uint16_t)state,
                                         .clock = (uint16_t)node->clock,
                                         .has_flags = node->flag_cell_count > 0}))
        return 0;
    if (resumed) {
        list(run, (sli_operation){.kind = SLI_DO_RESUME_CLOCK,
                                  .value = (uint16_t)state,
                                  .cell = resumed->parent});
        resumed = resumed->kind == SLING_DEEP_HISTORY ? resumed : NULL;
    }
    return sli_announce(run, SLI_ENTERING, state) &&
           list_if(sli_is_timed(node), run, SLI_DO_RESCHEDULE, state) &&
           list_if(node->kind == SLING_FINAL, run, SLI_DO_COMPLETE, state) &&
           (!node->first_child || enter_below(run, state, targets, 1, resumed));
}

static int begin_row(sli_run *run, const sli_row *row)
{
    if (row->fired_cell &&
        !(list_if(1, run, SLI_DO_RESCHEDULE, row->source) && set(run, row->fired_cell, 1)))
        return 0;
    sli_trace(run, SLING_TRACE_TRANSITION, row->source, row);
    return !sli_is_gone(run);
}

/* The builder and sli_check_change have made sure that a row which skips an exit has a sibling. */
static int exit_for(sli_run *run, const sli_row *row, uint32_t domain)
{
    const int skips =
        (row->def->flags & SLING_SKIP_EXIT) && !sli_is_active(&run->view, row->targets.states[0]);
    return exit_state(run, sli_active_child(&run->view, domain), skips);
}

static int for_each_row(sli_run *run, const sli_selection *selection,
                        int (*take_part)(sli_run *, const sli_row *))
{
    for (uint32_t i = 0; i < selection->found_count; i++) {
        const sli_row *row = selection->found[i].row;
        if (!row)
            continue;
        sli_set_row(run, row);
        if (!take_part(run, row))
            return 0;
    }
    return 1;
}

int sli_take_transitions(sli_run *run, const sli_selection *selection)
{
    SLI_ASSERT(!selection->plan);
    if (!for_each_row(run, selection, begin_row))
        return 0;
    for (uint32_t i = selection->move_count; i-- > 0;) {
        const sli_row *row = selection->found[selection->moves[i].found].row;
        sli_set_row(run, row);
        if (!exit_for(run, row, selection->moves[i].domain))
            return 0;
    }
    if (!for_each_row(run, selection, act))
        return 0;
    for (uint32_t i = 0; i < selection->move_count; i++) {
        const sli_row *row = selection->found[selection->moves[i].found].row;
        sli_set_row(run, row);
        if (!enter_below(run, selection->moves[i].domain, row->targets, 0, NULL))
            return 0;
    }
    return 1;
}

int sli_enter_initial_states(sli_run *run, sli_targets targets)
{
    const sli_node *root = &run->view.chart->nodes[SLI_ROOT];
    if (root->clock != SLI_NONE)
        run->view.words[root->clock] = run->view.now;
    sli_clear_flags(run->view.cells, root);
    sli_invalidate_all(&run->view);
    sli_reset_variables(&run->view);
    return run_entry_code(run, root) && enter_below(run, SLI_ROOT, targets, 1, NULL);
}

int sli_exit_all_states(sli_run *run)
{
    return exit_below(run, SLI_ROOT);
}
