/* What the hero's chart calls. Pixels and seconds; y grows downward. */
#include "hero.h"

#include <math.h>

static const float TOP_SPEED = 145.0F;
static const float ACCELERATION = 1100.0F;
static const float JUMP_SPEED = 295.0F;
static const float RUNNING_STICK = 0.8F;

static float payload_of(const sling_call *call)
{
    return *(const float *)call->payload;
}

int32_t is_still(const sling_call *call)
{
    const struct hero *hero = call->user;
    return hero->stick == 0.0F;
}

int32_t is_running(const sling_call *call)
{
    const struct hero *hero = call->user;
    return fabsf(hero->stick) >= RUNNING_STICK;
}

int32_t is_walking(const sling_call *call)
{
    return !is_still(call) && !is_running(call);
}

int32_t past_apex(const sling_call *call)
{
    const struct hero *hero = call->user;
    return hero->body.vy >= 0.0F;
}

int32_t out_of_hearts(const sling_call *call)
{
    const struct hero *hero = call->user;
    return hero->hearts == 0;
}

void read_stick(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->stick = payload_of(call);
}

void take_off(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->body.vy = -JUMP_SPEED;
}

void cut_jump(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->body.vy /= 2.0F;
}

void rebound(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->body.vy = -payload_of(call);
}

void lose_heart(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->hearts--;
    sling_raise_with(call->machine, WOUNDED, call->payload, call->payload_size);
}

void recoil(const sling_call *call)
{
    struct hero *hero = call->user;
    body_face(&hero->body, payload_of(call));
    hero->body.vx = -80.0F * hero->body.facing;
    hero->body.vy = -170.0F;
}

void pocket_coin(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->coins++;
}

void die(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->hearts = 0;
}

void halt(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->body.vx = 0.0F;
}

void steer(const sling_call *call)
{
    struct hero *hero = call->user;
    const float most = ACCELERATION * call->dt;
    hero->body.vx += fmaxf(-most, fminf(most, (hero->stick * TOP_SPEED) - hero->body.vx));
    body_face(&hero->body, hero->body.x + hero->stick);
}

void tread(const sling_call *call)
{
    struct hero *hero = call->user;
    if (!body_move(&hero->body, call->dt))
        sling_send(call->machine, LEFT_GROUND);
}

void fly(const sling_call *call)
{
    struct hero *hero = call->user;
    if (body_move(&hero->body, call->dt))
        sling_send(call->machine, LANDED);
}

void tumble(const sling_call *call)
{
    struct hero *hero = call->user;
    body_move(&hero->body, call->dt);
}
