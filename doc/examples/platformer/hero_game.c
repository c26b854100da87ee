/* What the hero's chart calls. Pixels and seconds; y grows downward. */
#include "hero_game.h"

#include "hero.h"

#include <math.h>

void steer(struct hero *hero, float dt)
{
    const float wanted = hero->stick * (float)sling_get_number(hero->machine, HERO_VAR_TOP_SPEED);
    const float most = dt * (float)sling_get_number(hero->machine, HERO_VAR_ACCELERATION);
    hero->body.vx += fmaxf(-most, fminf(most, wanted - hero->body.vx));
    body_face(&hero->body, hero->body.x + hero->stick);
}

void tread(struct hero *hero, float dt)
{
    if (!body_move(&hero->body, dt))
        hero_send(hero->machine, HERO_EVENT_LEDGE);
}

void fly(struct hero *hero, float dt)
{
    if (body_move(&hero->body, dt))
        hero_send(hero->machine, HERO_EVENT_LAND);
}

void tumble(struct hero *hero, float dt)
{
    body_move(&hero->body, dt);
}
