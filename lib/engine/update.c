#include "update.h"

void sli_update_as_batch(const sling_call *call)
{
    static const uint32_t only_agent = 0;
    const sli_node *node = call->data;
    const sling_batch batch = {.users = call->user,
                               .agents = &only_agent,
                               .count = 1,
                               .dt = call->dt,
                               .data = node->def->data,
                               .machine = call->machine,
                               .state = node->id,
                               .phase = call->phase};
    node->def->batch[call->phase](&batch);
}

int sli_resume_updates(sli_run *run, uint32_t phase, float dt, uint32_t state)
{
    if (sli_is_gone(run))
        return 0;
    const uint32_t slot_count = run->view.chart->layout.slot_count;
    SLI_STACK_WORDS(changes, sli_words_for(slot_count));
    memset(changes, SLI_UNCHANGED, sizeof *changes); /* one store, and enough for most charts */
    if (SLI_RARELY(slot_count > sizeof *changes))
        memset(changes, SLI_UNCHANGED, slot_count);
    run->changed_from = (uint8_t *)changes;
    while (state && !sli_is_gone(run)) {
        if (sli_has_requests(run))
            sli_settle(run);
        run->pending &= SLI_PENDING_GONE;
        if (!sli_is_gone(run))
            state = sli_run_updates(run, &run->view, phase, dt, state, run->changed_from);
    }
    run->changed_from = NULL;
    return !sli_is_gone(run);
}
