/* The enemy's chart.
 *
 *   Alive (parallel; its handler takes hits and poison)
 *     Mind
 *       Active (with deep history)
 *         Calm { Rest, Patrol }
 *         Search
 *         Combat { Chase, Windup, Strike, Recover }
 *       Stagger
 *     Shield { Up, Down }
 *   Dead
 *
 * A strike holds its exit for a time, and a stagger until its animation ends; then the enemy takes
 * up what it was doing. Noises are deferred while it is busy, orders to attack are buffered, and
 * poison and the shield's recharge are delayed events. */
#include "callbacks.h"
#include "enemy_updates.h"

enum {
    ALIVE = 1,
    MIND,
    ACTIVE,
    RESUME,
    CALM,
    REST,
    PATROL,
    SEARCH,
    COMBAT,
    CHASE,
    WINDUP,
    STRIKE,
    RECOVER,
    STAGGER,
    SHIELD,
    SHIELD_UP,
    SHIELD_DOWN,
    DEAD
};

enum { FULL_HP = 6, POISON_TICKS = 45, RECHARGE_TICKS = 90, POISON_TAG = 1 };
#define STAGGER_SECONDS 0.3125F

static enemy *stir(const sling_call *call, uint32_t number)
{
    enemy *e = call->user;
    e->hash = e->hash * 31 + number;
    return e;
}

static void enter_state(const sling_call *call)
{
    stir(call, call->state);
}
static void exit_state(const sling_call *call)
{
    stir(call, 100 + call->state);
}
static void start_animation(const sling_call *call)
{
    stir(call, call->state)->pose = 0;
}
static void spawn(const sling_call *call)
{
    stir(call, call->state)->hp = FULL_HP;
}
static void raise_shield(const sling_call *call)
{
    stir(call, call->state)->shielded = 1;
}
static void drop_shield(const sling_call *call)
{
    stir(call, call->state)->shielded = 0;
    sling_send_delayed(call->machine, ENEMY_RECHARGE, RECHARGE_TICKS, 0, NULL, 0);
}
static void die(const sling_call *call)
{
    enter_state(call);
    sling_cancel(call->machine, 0, 0);
}
static void swing(const sling_call *call)
{
    stir(call, 200);
}

/* A hit bubbles here from Mind even when the shield's row takes it. */
static sling_status take_damage(const sling_call *call)
{
    if (call->event == ENEMY_POISON) {
        sling_cancel(call->machine, ENEMY_HIT, POISON_TAG);
        sling_send_delayed(call->machine, ENEMY_HIT, POISON_TICKS, POISON_TAG, NULL, 0);
        return SLING_OK;
    }
    if (call->event != ENEMY_HIT || ((const enemy *)call->user)->shielded)
        return SLING_IGNORED;
    stir(call, 201)->hp -= 1;
    sling_raise(call->machine, ENEMY_FLINCH);
    return SLING_OK;
}

static int32_t sees_player(const sling_call *call)
{
    return ((const enemy *)call->user)->distance < 12;
}
static int32_t lost_player(const sling_call *call)
{
    return ((const enemy *)call->user)->distance > 16;
}
static int32_t in_reach(const sling_call *call)
{
    return ((const enemy *)call->user)->distance < 2;
}
static int32_t out_of_hp(const sling_call *call)
{
    return ((const enemy *)call->user)->hp <= 0;
}

static void reel(const sling_call *call)
{
    if (((const enemy *)call->user)->pose >= STAGGER_SECONDS)
        sling_ready(call->machine, STAGGER);
}

#define DEFINE_UPDATE(body) \
    DEFINE_ACTION(body)     \
    DEFINE_BATCH_OF(enemy, body)

DEFINE_UPDATE(move)
DEFINE_UPDATE(stroll)
DEFINE_UPDATE(hurry)
DEFINE_UPDATE(chase)
DEFINE_UPDATE(animate)
DEFINE_UPDATE(aim)

#define STATE(state, above, on_entering) \
    .id = (state), .parent = (above), .enter = (on_entering), .exit = exit_state
#define UPDATE(phase, body) .update[phase] = on_##body, .batch[phase] = batch_##body

static const sling_state_def states[] = {
    {STATE(ALIVE, 0, spawn), .kind = SLING_PARALLEL, .on_event = take_damage,
     UPDATE(PHASE_ANIMATE, animate)},
    {.id = MIND, .parent = ALIVE},
    {STATE(ACTIVE, MIND, enter_state), UPDATE(PHASE_MOVE, move)},
    {STATE(CALM, ACTIVE, enter_state)},
    {STATE(REST, CALM, start_animation)},
    {STATE(PATROL, CALM, start_animation), UPDATE(PHASE_MOVE, stroll)},
    {STATE(SEARCH, ACTIVE, start_animation), UPDATE(PHASE_MOVE, hurry)},
    {STATE(COMBAT, ACTIVE, enter_state), UPDATE(PHASE_ANIMATE, aim)},
    {STATE(CHASE, COMBAT, start_animation), UPDATE(PHASE_MOVE, chase)},
    {STATE(WINDUP, COMBAT, start_animation)},
    {STATE(STRIKE, COMBAT, start_animation), .hold = 12},
    {STATE(RECOVER, COMBAT, start_animation)},
    {.id = RESUME, .parent = ACTIVE, .kind = SLING_DEEP_HISTORY},
    {STATE(STAGGER, MIND, start_animation), .flags = SLING_HOLD_UNTIL_READY,
     .update[PHASE_ANIMATE] = reel},
    {.id = SHIELD, .parent = ALIVE},
    {STATE(SHIELD_UP, SHIELD, raise_shield)},
    {STATE(SHIELD_DOWN, SHIELD, drop_shield)},
    {STATE(DEAD, 0, die)},
};

static const sling_transition_def transitions[] = {
    {.from = REST, .after = 40, .to = PATROL},
    {.from = PATROL, .after = 90, .to = REST},
    {.from = CALM, .guard = sees_player, .to = COMBAT},
    {.from = CALM, .on = ENEMY_NOISE, .to = SEARCH},
    {.from = SEARCH, .guard = sees_player, .to = COMBAT},
    {.from = SEARCH, .after = 60, .to = CALM},
    {.from = CHASE, .guard = lost_player, .to = SEARCH},
    {.from = CHASE, .on = ENEMY_ORDER, .to = WINDUP},
    {.from = CHASE, .guard = in_reach, .to = WINDUP},
    {.from = WINDUP, .after = 15, .to = STRIKE, .action = swing},
    {.from = STRIKE, .after = 12, .to = RECOVER},
    {.from = RECOVER, .on = ENEMY_ORDER, .after = 10, .to = WINDUP},
    {.from = RECOVER, .after = 30, .to = CHASE},
    {.from = COMBAT, .on = ENEMY_NOISE, .flags = SLING_DEFER},
    {.from = ACTIVE, .on = ENEMY_FLINCH, .to = STAGGER},
    {.from = STAGGER, .on = ENEMY_NOISE, .flags = SLING_DEFER},
    {.from = STAGGER, .after = 10, .to = RESUME},
    {.from = SHIELD_UP, .on = ENEMY_HIT, .to = SHIELD_DOWN},
    {.from = SHIELD_DOWN, .on = ENEMY_RECHARGE, .to = SHIELD_UP},
    {.from = ALIVE, .guard = out_of_hp, .to = DEAD, .flags = SLING_FORCE},
    {.from = DEAD, .after = 90, .to = ALIVE},
};

sling_chart *enemy_chart(void)
{
    return bench_chart(states, COUNT(states), transitions, COUNT(transitions));
}
