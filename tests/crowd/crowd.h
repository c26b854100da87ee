/* Shorthand for tests of a scene's whole crowd. */
#ifndef TESTS_CROWD_H
#define TESTS_CROWD_H

#include "support/scene.h"

enum { LAST = CROWD_SIZE - 1 };

#define expect_agent(agent, story) ck_assert_str_eq(take_story(&scene.figures[agent], 0), story)

/* Expects the same story of every agent but the hero. */
#define expect_others(story)                                                         \
    for (uint32_t other = 0; other < CROWD_SIZE; other += other + 1 == HERO ? 2 : 1) \
    expect_agent(other, story)

static inline void start_everyone(void)
{
    build();
    for (uint32_t agent = 0; agent < CROWD_SIZE; agent++)
        sling_crowd_start(scene.crowd, agent);
    forget_story();
}

static inline size_t count_in(sling_state_id id)
{
    return sling_crowd_agents_in(scene.crowd, id, NULL, 0);
}

#endif
