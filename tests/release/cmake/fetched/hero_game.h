#ifndef HERO_GAME_H
#define HERO_GAME_H

typedef struct Hero {
    float vy;
    int jumps;
} Hero;

/* Without extern "C", so the chart must be compiled in the language of its game. */
void whoosh(Hero *hero);

static inline void fall(Hero *hero, float dt)
{
    hero->vy -= 10 * dt;
}

#endif
