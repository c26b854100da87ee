/* Rule 15: one phase's callbacks, from the outermost state to the leaves. */
#include "clock.h"
#include "step.h"

#include <string.h>

typedef struct update {
    sli_run *run;
    uint32_t phase;
    float dt;
} update;

static void call_batch_of_one(const update *u, const sli_node *node)
{
    static const uint32_t only_agent = 0;
    const sling_batch batch = {.users = u->run->call.user,
                               .agents = &only_agent,
                               .count = 1,
                               .dt = u->dt,
                               .data = node->def->data,
                               .machine = u->run->call.machine,
                               .state = node->id,
                               .phase = u->phase};
    u->run->stage = SLI_AT_REST;
    node->def->batch[u->phase](&batch);
}

static void call_update(const update *u, uint32_t state)
{
    sli_run *run = u->run;
    const sli_node *node = &run->view.chart->nodes[state];
    sli_set_cause(run, 0, NULL, 0);
    run->call.dt = u->dt;
    if (node->def->update[u->phase])
        sli_invoke(run, SLI_AT_REST, state, node->def->update[u->phase], node->def->data);
    else
        call_batch_of_one(u, node);
    if (sli_has_requests(run))
        sli_settle(run);
}

static int has_stayed(const sli_run *run, const sli_node *node)
{
    return node->depth < run->changed_from[node->lane];
}

/* Needs a state that was active when the update began. Returns 0 if the machine is gone. */
static int update_subtree(const update *u, uint32_t state)
{
    sli_run *run = u->run;
    const sli_node *nodes = run->view.chart->nodes;
    const sli_node *node = &nodes[state];
    if (!(node->subtree_phases >> u->phase & 1) || !has_stayed(run, node))
        return 1;
    if (node->phases >> u->phase & 1)
        call_update(u, state);
    if (sli_is_gone(run))
        return 0;
    if (node->kind != SLING_PARALLEL) {
        const uint32_t child = sli_active_child(&run->view, state);
        return !child || update_subtree(u, child);
    }
    for (uint32_t child = node->first_child; child; child = nodes[child].next_sibling)
        if (!update_subtree(u, child))
            return 0;
    return 1;
}

/* Rule 7. Returns whether the machine is still running. */
static int check_rows(sli_run *run)
{
    if (sli_needs_check(&run->view))
        sli_settle(run);
    return !sli_is_gone(run) && sli_tip(&run->view, 0) != 0;
}

static sling_status run_phase(sling_machine *m, uint32_t phase, float dt)
{
    const sli_layout *layout = &m->chart->layout;
    SLI_STACK_WORDS(room, layout->room_words + sli_words_for(layout->lane_count));
    sli_run run;
    sli_run_open(&run, m, room);
    if (check_rows(&run)) {
        const update u = {&run, phase, dt};
        run.changed_from = memset(room + layout->room_words, SLI_UNCHANGED, layout->lane_count);
        if (update_subtree(&u, SLI_ROOT))
            check_rows(&run);
    }
    return sli_run_close(&run, SLING_OK);
}

sling_status sling_update(sling_machine *m, uint32_t phase, float dt)
{
    const sling_status status = sli_first_error(sli_check_writable(m), sli_check_at_rest(m));
    if (status < 0)
        return status;
    if (phase >= SLING_MAX_PHASES)
        return SLING_ERROR_PHASE;
    return sli_is_duration(dt) ? run_phase(m, phase, dt) : SLING_ERROR_TIME;
}
