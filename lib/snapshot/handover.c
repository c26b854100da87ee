#include "handover.h"

#include "../crowd/post.h"
#include "../engine/clock.h"
#include "../engine/settled.h"
#include "../engine/step.h"
#include "../engine/transition.h"

static void list_active(sli_state_list *list, const sli_view *view)
{
    list->count = sli_list_states(view, list->states, view->chart->layout.clock_count);
    for (size_t i = 0; i < list->count; i++)
        list->states[i] = sli_state_index(view->chart, list->states[i]);
}

void sli_list_left_by_move(sli_state_list *list, const sli_view *from, const sli_restorer *trial)
{
    size_t count = 0;
    list_active(list, from);
    for (size_t i = 0; i < list->count; i++) {
        const sli_key key = sli_state_key(&from->chart->nodes[list->states[i]]);
        const uint32_t state = trial ? sli_map_state(trial->mapping, key) : SLI_NONE;
        if (state == SLI_NONE || !sli_is_active(&trial->view, state))
            list->states[count++] = list->states[i];
    }
    list->count = count;
}

static int is_saved(const sli_restorer *trial, uint32_t state)
{
    return sli_is_active(&trial->view, state) &&
           trial->carried[trial->view.chart->nodes[state].clock];
}

void sli_list_changes_by_load(sli_state_list *leaving, sli_state_list *arriving,
                              const sli_view *now, const sli_restorer *trial)
{
    size_t count = 0;
    list_active(leaving, now);
    for (size_t i = 0; i < leaving->count; i++)
        if (!is_saved(trial, leaving->states[i]))
            leaving->states[count++] = leaving->states[i];
    leaving->count = count;

    count = 0;
    list_active(arriving, &trial->view);
    for (size_t i = 0; i < arriving->count; i++)
        if (is_saved(trial, arriving->states[i]) && !sli_is_active(now, arriving->states[i]))
            arriving->states[count++] = arriving->states[i];
    arriving->count = count;
}

sling_status sli_announce_and_close(sli_any_run *self, sli_run *run, sli_stage stage,
                                    sli_state_list list)
{
    sli_set_cause(run, 0, NULL, 0);
    for (size_t i = 0; i < list.count && !sli_is_gone(run); i++)
        sli_announce(run, stage, list.states[stage == SLI_EXITING ? list.count - 1 - i : i]);
    sli_report_moves(run);
    /* While its run is open, a post to this agent is queued and discarded, as a send is. Later it
     * would find states active that have run their exits. */
    if (self->mode == SLI_STAND_IN && !sli_is_gone(run))
        sli_send_posts_early(&self->as.agent);
    return sli_close(self, SLING_OK) == SLING_GONE ? SLING_GONE : SLING_OK;
}

sling_status sli_run_exits(sling_machine *m, sli_state_list leaving)
{
    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_any_run self;
    return sli_announce_and_close(&self, sli_open(&self, m, scratch), SLI_EXITING, leaving);
}

static int has_finished(const sli_view *view)
{
    return sli_ends_machine(&view->chart->nodes[sli_active_leaf(view, 0)]);
}

/* So that entering works them out again, now that it may call the host. */
static void forget_durations(const sli_view *view, const sli_state_code *code)
{
    for (uint32_t i = 0; code && i < code->duration_count; i++)
        memset(view->cells + code->durations[i].cell, 0, SLI_DURATION_CELLS * sizeof *view->cells);
}

void sli_run_new_enters(sli_run *run, const uint8_t *carried, int is_edited, int is_move)
{
    SLI_STATE_LIST(active, run->view.chart);
    list_active(&active, &run->view);
    if (has_finished(&run->view))
        run->pending |= SLI_PENDING_STOP;
    sli_set_cause(run, 0, NULL, 0);
    for (size_t i = 0; i < active.count && !sli_is_gone(run); i++) {
        const sli_node *node = &run->view.chart->nodes[active.states[i]];
        if (carried[node->clock])
            continue;
        is_edited = 1;
        forget_durations(&run->view, node->code);
        if (is_move && sli_is_leaf(node))
            sli_note_move(run, node->slot, 0, 0);
        sli_announce(run, SLI_ENTERING, active.states[i]);
    }
    if (active.count == 0 || sli_is_gone(run) || !(is_edited || run->pending))
        return;
    sli_take_up_edit(run);
    sli_settle(run);
}

void sli_finish_quietly(const sli_view *view)
{
    if (!has_finished(view))
        return;
    view->cells[SLI_PREVIOUS_CELL] = (uint16_t)sli_active_leaf(view, 0);
    sli_clear(view);
}
