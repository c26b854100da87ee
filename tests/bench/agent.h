/* The character that every contender moves, and the bodies of its callbacks.
 *
 *   Alive { Grounded { Idle, Walk, Run }, Air { Jump, Fall } }, Dead
 *
 * Each entry and exit stirs its own number into a hash, so the checksum tells which callbacks ran
 * and in what order. Every product has a power of two as a factor and so is exact: the results are
 * the same with and without fused multiply-add. */
#ifndef BENCH_AGENT_H
#define BENCH_AGENT_H

#include <stdint.h>

#define DT 0.015625F

typedef struct agent {
    uint32_t hash;
    int32_t stamina;
    float x, y, vx, vy, age, rest;
} agent;

/* No state handles NOISE. */
enum { MOVE = 1, STOP, SPRINT, JUMP, APEX, LAND, LEDGE, HIT, DIE, RESPAWN, NOISE };

static inline void mix(agent *a, uint32_t number)
{
    a->hash = a->hash * 31 + number;
}

static inline void approach_speed(agent *a, float speed)
{
    const float gap = speed - a->vx; /* stored, so that x87 code rounds it too */
    a->vx += gap * 0.125F;
}

static inline void enter_alive(agent *a)
{
    mix(a, 11);
    a->stamina = 10;
}
static inline void enter_grounded(agent *a)
{
    mix(a, 12);
    a->y = 0;
    a->vy = 0;
}
static inline void enter_idle(agent *a)
{
    mix(a, 13);
    a->vx = 0;
    a->stamina += 1;
}
static inline void enter_walk(agent *a)
{
    mix(a, 14);
}
static inline void enter_run(agent *a)
{
    mix(a, 15);
}
static inline void enter_air(agent *a)
{
    mix(a, 16);
}
static inline void enter_jump(agent *a)
{
    mix(a, 17);
    a->vy = 5;
    a->stamina -= 6;
}
static inline void enter_fall(agent *a)
{
    mix(a, 18);
}
static inline void enter_dead(agent *a)
{
    mix(a, 19);
}

static inline void exit_alive(agent *a)
{
    mix(a, 21);
}
static inline void exit_grounded(agent *a)
{
    mix(a, 22);
}
static inline void exit_idle(agent *a)
{
    mix(a, 23);
}
static inline void exit_walk(agent *a)
{
    mix(a, 24);
}
static inline void exit_run(agent *a)
{
    mix(a, 25);
}
static inline void exit_air(agent *a)
{
    mix(a, 26);
}
static inline void exit_jump(agent *a)
{
    mix(a, 27);
}
static inline void exit_fall(agent *a)
{
    mix(a, 28);
}
static inline void exit_dead(agent *a)
{
    mix(a, 29);
}

static inline void update_alive(agent *a)
{
    a->age += DT;
}
static inline void update_grounded(agent *a)
{
    a->x += a->vx * DT;
}
static inline void update_idle(agent *a)
{
    a->rest += DT;
}
static inline void update_walk(agent *a)
{
    approach_speed(a, 2);
}
static inline void update_run(agent *a)
{
    approach_speed(a, 6);
}
static inline void update_air(agent *a)
{
    a->x += a->vx * DT;
    a->y += a->vy * DT;
}
static inline void update_jump(agent *a)
{
    a->vy -= 10 * DT;
}
static inline void update_fall(agent *a)
{
    a->vy -= 20 * DT;
}

static inline void take_hit(agent *a)
{
    mix(a, 30);
}
static inline int can_jump(const agent *a)
{
    return a->stamina >= 6 ? 1 : 0;
}

#endif
