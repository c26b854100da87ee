/* What an enemy does in a frame, whichever chart it has. */
#ifndef BENCH_ENEMY_UPDATES_H
#define BENCH_ENEMY_UPDATES_H

#include "enemy.h"

/* Every product has a power of two as a factor, so fused multiply-add changes no result. */
static inline void ease(float *value, float goal)
{
    const float gap = goal - *value; /* stored, so that x87 code rounds it too */
    *value += gap * 0.125F;
}
static inline void move(enemy *e)
{
    e->x += e->speed * DT;
}
static inline void stroll(enemy *e)
{
    ease(&e->speed, 1);
}
static inline void hurry(enemy *e)
{
    ease(&e->speed, 2);
}
static inline void chase(enemy *e)
{
    ease(&e->speed, 4);
    if (e->distance > 1)
        e->distance -= 0.125F;
}
static inline void animate(enemy *e)
{
    e->pose += DT;
}
static inline void aim(enemy *e)
{
    ease(&e->blend, e->distance);
}

#endif
