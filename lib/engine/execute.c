#include "execute.h"

#include "deadline.h"
#include "hold.h"
#include "past.h"
#include "transition.h"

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

static void pause_clocks(const sli_view *view, const sli_pause *pause)
{
    const sli_view paused = sli_paused_view(view, pause);
    for (uint32_t clock = pause->clocks.first; clock < pause->clocks.end; clock++)
        paused.words[clock] = view->words[clock] - view->now;
    for (uint32_t cell = pause->cells.first; cell < pause->cells.end; cell++)
        paused.cells[cell] = view->cells[cell];
}

static void resume_clock(sli_run *run, const sli_pause *pause, const sli_node *node)
{
    const sli_view *view = &run->view;
    const sli_view paused = sli_paused_view(view, pause);
    view->words[node->clock] = paused.words[node->clock] + view->now;
    /* The state's own flags stay clear, as its enter callback may call sling_ready again. */
    for (uint32_t i = node->has_flags; i < node->flag_cell_count; i++)
        view->cells[node->flags_cell + i] = paused.cells[node->flags_cell + i];
    if (node->has_timers) { /* one may be due already */
        sli_add_status(view, SLI_OVERDUE);
        run->due_timers.end = SLI_NONE;
    }
}

int sli_execute_rare(sli_run *run, const sli_operation *operation)
{
    const sli_view *view = &run->view;
    const uint32_t state = operation->value;
    const sli_node *node = &view->chart->nodes[state];
    switch ((sli_operation_kind)operation->kind) {
    case SLI_DO_RESCHEDULE:
        sli_invalidate(view, node->slot);
        break;
    case SLI_DO_RECORD_HISTORY:
        memcpy(view->cells + node->history, view->cells + SLI_FIRST_SLOT_CELL + node->slot,
               node->slot_count * sizeof *view->cells);
        break;
    case SLI_DO_PAUSE_CLOCKS:
        pause_clocks(view, node->pause);
        break;
    case SLI_DO_RESUME_CLOCK:
        resume_clock(run, view->chart->nodes[operation->cell].pause, node);
        break;
    case SLI_DO_NOTE_LEAVING:
        view->cells[node->code->left_cell] = 1;
        view->words[node->code->left_word] = view->now;
        break;
    case SLI_DO_DROP_WAITING:
        sli_drop_waiting_from(run, state);
        break;
    case SLI_DO_COMPLETE:
        complete_parents(run, state);
        break;
    case SLI_DO_EXIT_REGIONS:
        return sli_exit_regions(run, state);
    case SLI_DO_RECALL_HISTORY:
        return sli_recall_history(run, state, operation->cell != 0);
    default:
        break;
    }
    return !sli_is_gone(run);
}
