/* Runs the generated hero, and prints how many frames its jump takes. */
#include "hero.h"
#include "hero_game.h"

#include <stateling.hpp>

#include <cstdio>

void whoosh(Hero *hero)
{
    hero->jumps++;
}

int main()
{
    Hero hero{};
    using Chart = sling::Chart<Hero, hero_state_id, hero_event_id>;
    Chart::Machine machine(Chart(hero_build(nullptr)), hero);
    machine.start();
    machine.send(HERO_EVENT_JUMP);
    int frames = 0;
    for (; machine.is_in(HERO_STATE_AIR); frames++)
        hero_step(machine.get(), 125, 0.125F);
    std::printf("%d jump of %d frames\n", hero.jumps, frames);
}
