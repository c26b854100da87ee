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
    sling_chart *chart = hero_build(nullptr);
    sling_machine *machine = sling_machine_new(chart, &hero);
    sling_start(machine);
    hero_send(machine, sling_find_event(chart, "jump"));
    int frames = 0;
    for (; sling_is_in(machine, sling_find_state(chart, "Air")) != 0; frames++)
        hero_step(machine, 125, 0.125F);
    std::printf("%d jump of %d frames\n", hero.jumps, frames);
    sling_machine_free(machine);
    sling_chart_free(chart);
}
