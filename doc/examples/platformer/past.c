#include "past.h"

bool past_init(struct past *past, const sling_chart *hero_chart, const sling_chart *enemy_chart)
{
    for (int i = 0; i < PAST_STEPS; i++)
        if (!world_init(&past->steps[i], hero_chart, enemy_chart))
            return false;
    return true;
}

void past_free(struct past *past)
{
    for (int i = 0; i < PAST_STEPS; i++)
        world_free(&past->steps[i]);
}

void past_remember(struct past *past, const struct world *world)
{
    world_copy(&past->steps[past->next], world);
    past->next = (past->next + 1) % PAST_STEPS;
    if (past->count < PAST_STEPS)
        past->count++;
}

void past_recall(struct past *past, struct world *world)
{
    if (past->count == 0)
        return;
    past->count--;
    past->next = (past->next + PAST_STEPS - 1) % PAST_STEPS;
    world_copy(world, &past->steps[past->next]);
}

void past_forget(struct past *past)
{
    past->count = 0;
}
