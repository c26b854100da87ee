#include "shared_run.h"

#include "../engine/step.h"
#include "../engine/update.h"
#include "deadline_tree.h"
#include "post.h"

void sli_shared_run_init(sli_agent_run *self, sling_crowd *crowd, sli_crowd_call *call,
                         uint64_t *scratch)
{
    sli_run_prepare(&self->run, sli_stand_in(&self->stand_in, crowd, SLING_NO_AGENT), scratch);
    self->crowd_call = call;
    self->outer = NULL;
    call->runs = call->shared_run = self;
}

enum { UNROLLED = 8 };

/* Returns whether the callback left anything pending. */
SLI_INLINE int call_on(sli_agent_run *self, sling_action_fn update, uint32_t agent, uintptr_t user)
{
    sli_shared_run_visit(self, agent, user);
    update(&self->run.call);
    return self->run.pending != 0;
}

SLI_INLINE const uint32_t *update_loop(sli_agent_run *self, sling_action_fn update,
                                       const uint32_t *agents, const uint32_t *end)
{
    const uintptr_t users = (uintptr_t)self->stand_in.link.crowd->users;
    const size_t stride = self->stand_in.link.crowd->stride;
    for (; end - agents >= UNROLLED; agents += UNROLLED) {
        SLI_UNROLL
        for (uint32_t i = 0; i < UNROLLED; i++)
            if (SLI_RARELY(call_on(self, update, agents[i], users + agents[i] * stride)))
                return agents + i + 1;
    }
    for (; agents != end; agents++)
        if (SLI_RARELY(call_on(self, update, *agents, users + *agents * stride)))
            return agents + 1;
    return end;
}

/* A processor makes an indirect call fastest where it always has the same target. So there are
 * several copies of the loop, and each state keeps to one. */
typedef const uint32_t *(*update_loop_fn)(sli_agent_run *, sling_action_fn, const uint32_t *,
                                          const uint32_t *);

#define DEFINE_LOOP(n)                                                                            \
    static SLI_DISTINCT const uint32_t *update_loop_##n(                                          \
        sli_agent_run *self, sling_action_fn update, const uint32_t *agents, const uint32_t *end) \
    {                                                                                             \
        return update_loop(self, update, agents, end);                                            \
    }
#define NAME_LOOP(n) update_loop_##n,
/* clang-format off */
#define EACH_LOOP(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
/* clang-format on */
EACH_LOOP(DEFINE_LOOP)

const uint32_t *sli_shared_run_update(sli_agent_run *self, const sli_node *node, uint32_t phase,
                                      float dt, const uint32_t *agents, const uint32_t *end)
{
    static const update_loop_fn loops[] = {EACH_LOOP(NAME_LOOP)};
    const size_t state = (size_t)(node - self->stand_in.chart->nodes);
    sli_set_event(&self->run, 0, NULL, 0);
    sli_prepare_updates(&self->run, phase, dt);
    sli_call_to(&self->run, &self->stand_in.chart->plans.phases[phase].by_state[state].callee);
    const sling_code *code = sli_code_for_groups(self->stand_in.link.crowd);
    if (code) {
        const sling_group group = sli_group_for_code(self);
        agents = code->update_agents[phase](&group, (uint32_t)state, agents, end);
        if (agents == end)
            return end;
        self->run.call.user = sli_agent_user(self->stand_in.link.crowd, *agents);
        return agents + 1;
    }
    return loops[state % (sizeof loops / sizeof *loops)](self, node->def->update[phase], agents,
                                                         end);
}

sling_status sli_shared_run_settle(sli_agent_run *self)
{
    sli_run *run = &self->run;
    sling_crowd *crowd = self->stand_in.link.crowd;
    if (!sli_is_gone(run) && sli_has_requests(run)) {
        sli_agent_attach(self);
        sli_settle(run);
    }
    if (!sli_is_gone(run))
        sli_agent_reschedule(crowd, self->stand_in.own.agent);
    const sling_status status = sli_run_result(run, SLING_OK);
    sli_shared_run_leave(self);
    if (!crowd->is_freed)
        sli_run_prepare(run, &self->stand_in, run->scratch);
    sli_send_posts(crowd, self->crowd_call);
    return status;
}
