#ifndef HERO_GAME_H
#define HERO_GAME_H

typedef struct Hero {
    float vy;
    int jumps;
} Hero;

static inline void whoosh(Hero *hero)
{
    hero->jumps++;
}

static inline void fall(Hero *hero, float dt)
{
    hero->vy -= 10 * dt;
}

#endif
