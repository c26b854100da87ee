/* The characters and functions of the chart files that run_generated.c races. Each character is
 * made of whole 32-bit words, for its checksum. */
#ifndef BENCH_FILE_GAMES_H
#define BENCH_FILE_GAMES_H

#include "enemy_updates.h"

#include <stdbool.h>

/* enemy.scxml */

static inline void stir(enemy *e, double number)
{
    e->hash = e->hash * 31 + (uint32_t)number;
}

/* A frame always lasts DT. */
#define DEFINE_FILE_UPDATE(body)                         \
    static inline void update_##body(enemy *e, float dt) \
    {                                                    \
        (void)dt;                                        \
        body(e);                                         \
    }

DEFINE_FILE_UPDATE(move)
DEFINE_FILE_UPDATE(stroll)
DEFINE_FILE_UPDATE(hurry)
DEFINE_FILE_UPDATE(chase)
DEFINE_FILE_UPDATE(animate)
DEFINE_FILE_UPDATE(aim)

/* doc/examples/hero.scxml */

typedef struct Hero {
    uint32_t hash; /* of every call of the game's functions */
    float speed, vy, drop, stamina;
    bool walk, unused[3];
} Hero;

static inline void strike(Hero *h, double damage)
{
    h->hash = h->hash * 31 + (uint32_t)damage;
}

static inline void sound(Hero *h, const char *name, double volume)
{
    strike(h, name[0] + volume * 16);
}

static inline void shoot(Hero *h, const char *missile, double speed)
{
    strike(h, missile[0] + speed);
}

static inline void regen(Hero *h, float dt)
{
    if (h->stamina < 100)
        h->stamina += 8 * dt;
}

static inline void drain(Hero *h, float dt)
{
    h->stamina -= 16 * dt;
}

/* doc/examples/warrior/warrior.scxml */

typedef struct Warrior {
    uint32_t swings;
    int32_t hp;
    float stamina, speed, vy;
    uint8_t weapon;
    bool grounded, crouch, sprint, on_wall, in_water, submerged, unused;
} Warrior;

static inline void swing(Warrior *w)
{
    w->swings++;
}

#endif
