/* What the enemies' chart calls. Pixels and seconds; y grows downward. */
#include "enemy.h"

static const float PATROL_SPEED = 24.0F;
static const float CHARGE_SPEED = 110.0F;
static const float HOP_SPEED = 110.0F;
static const float BAT_SPEED = 44.0F;

static void set_pace(struct enemy *enemy, float speed)
{
    enemy->body.vx = speed * enemy->body.facing;
}

void stroll(const sling_call *call)
{
    set_pace(call->user, PATROL_SPEED);
}

void rush(const sling_call *call)
{
    set_pace(call->user, CHARGE_SPEED);
}

void stand(const sling_call *call)
{
    set_pace(call->user, 0.0F);
}

void startle(const sling_call *call)
{
    struct enemy *enemy = call->user;
    body_face(&enemy->body, *(const float *)call->payload);
    enemy->body.vy = -HOP_SPEED;
    stand(call);
}

void turn_back(const sling_call *call)
{
    struct enemy *enemy = call->user;
    enemy->body.facing = -enemy->body.facing;
    stroll(call);
}

void watch_step(const sling_batch *batch)
{
    const struct enemy *enemies = batch->users;
    for (uint32_t i = 0; i < batch->count; i++)
        if (!body_can_step(&enemies[batch->agents[i]].body))
            sling_crowd_send(batch->crowd, batch->agents[i], MET_EDGE);
}

void slide(const sling_batch *batch)
{
    struct enemy *enemies = batch->users;
    for (uint32_t i = 0; i < batch->count; i++)
        body_move(&enemies[batch->agents[i]].body, batch->dt);
}

void swoop(const sling_batch *batch)
{
    struct enemy *enemies = batch->users;
    const float drop = (batch->state == DIVE ? BAT_SPEED : -BAT_SPEED) * batch->dt;
    for (uint32_t i = 0; i < batch->count; i++)
        enemies[batch->agents[i]].body.y += drop;
}
