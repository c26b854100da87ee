/* The last ten seconds: a ring with a copy of the world for each step. */
#ifndef PLATFORMER_PAST_H
#define PLATFORMER_PAST_H

#include "step.h"
#include "world.h"

enum { PAST_STEPS = 10000 / STEP_MS };

struct past {
    struct world steps[PAST_STEPS];
    int next;
    int count;
};

/* As world_init(). All memory is taken here, so play allocates nothing. */
bool past_init(struct past *past, const sling_chart *hero_chart, const sling_chart *enemy_chart);
void past_free(struct past *past);

void past_remember(struct past *past, const struct world *world);
/* Takes the world back by a step, if there is one left. */
void past_recall(struct past *past, struct world *world);
void past_forget(struct past *past);

#endif
