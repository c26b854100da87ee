/* The chart's enters, exits, action and guard, as callbacks. */
#ifndef BENCH_LOCOMOTION_ACTIONS_H
#define BENCH_LOCOMOTION_ACTIONS_H

#include "callbacks.h"

#define DEFINE_STATE(name)      \
    DEFINE_ACTION(enter_##name) \
    DEFINE_ACTION(exit_##name)

DEFINE_STATE(alive)
DEFINE_STATE(grounded)
DEFINE_STATE(idle)
DEFINE_STATE(walk)
DEFINE_STATE(run)
DEFINE_STATE(air)
DEFINE_STATE(jump)
DEFINE_STATE(fall)
DEFINE_STATE(dead)
DEFINE_ACTION(take_hit)

static int32_t has_stamina(const sling_call *call)
{
    return can_jump(call->user);
}

#endif
