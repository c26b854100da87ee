#include "courier.h"

#include "../machine/step.h"
#include "../machine/update.h"
#include "calendar.h"

void sli_courier_hire(sli_run *courier, sling_crowd *crowd, sli_job *job, uint64_t *room)
{
    sli_run_prepare(courier, sli_stand_in(&courier->stand_in, crowd, SLING_NO_AGENT), room);
    courier->job = job;
    courier->outer = NULL;
    job->runs = job->courier = courier;
}

enum { STRETCH = 8 };

/* Returns whether the callback left anything pending. */
SLI_INLINE int call_on(sli_run *courier, sling_action_fn update, uint32_t agent, uintptr_t user)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the users may be NULL, with a stride of 0 */
    sli_courier_visit(courier, agent, (void *)user);
    update(&courier->call);
    return courier->pending != 0;
}

SLI_INLINE const uint32_t *make_round(sli_run *courier, sling_action_fn update,
                                      const uint32_t *agents, const uint32_t *end)
{
    const uintptr_t users = (uintptr_t)courier->stand_in.link.crowd->users;
    const size_t stride = courier->stand_in.link.crowd->stride;
    for (; end - agents >= STRETCH; agents += STRETCH) {
        SLI_UNROLL
        for (uint32_t i = 0; i < STRETCH; i++)
            if (SLI_RARELY(call_on(courier, update, agents[i], users + agents[i] * stride)))
                return agents + i + 1;
    }
    for (; agents != end; agents++)
        if (SLI_RARELY(call_on(courier, update, *agents, users + *agents * stride)))
            return agents + 1;
    return end;
}

/* A processor makes an indirect call fastest where it always has the same target. So there are
 * several copies of the loop, and each state keeps to one. */
typedef const uint32_t *(*round_fn)(sli_run *, sling_action_fn, const uint32_t *, const uint32_t *);

#define DEFINE_ROUND(n)                                                                        \
    static SLI_DISTINCT const uint32_t *round_##n(sli_run *courier, sling_action_fn update,    \
                                                  const uint32_t *agents, const uint32_t *end) \
    {                                                                                          \
        return make_round(courier, update, agents, end);                                       \
    }
#define NAME_ROUND(n) round_##n,
/* clang-format off */
#define EACH_ROUND(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
/* clang-format on */
EACH_ROUND(DEFINE_ROUND)

const uint32_t *sli_courier_update(sli_run *courier, const sli_node *node, uint32_t phase, float dt,
                                   const uint32_t *agents, const uint32_t *end)
{
    static const round_fn rounds[] = {EACH_ROUND(NAME_ROUND)};
    const size_t state = (size_t)(node - courier->stand_in.chart->nodes);
    sli_set_update(courier, node, dt);
    return rounds[state % (sizeof rounds / sizeof *rounds)](courier, node->def->update[phase],
                                                            agents, end);
}

sling_status sli_courier_settle(sli_run *courier, sling_status status)
{
    if (!sli_is_gone(courier) && sli_has_requests(courier)) {
        sli_agent_attach(courier, courier->job);
        sli_settle(courier);
    }
    if (!sli_is_gone(courier))
        sli_agent_refile(courier->stand_in.link.crowd, courier->stand_in.own.agent);
    status = sli_run_result(courier, status);
    sli_run_prepare(courier, &courier->stand_in, courier->room);
    return status;
}
