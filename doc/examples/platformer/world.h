/* Everything that changes as the level is played, and so everything that a rewind takes back. */
#ifndef PLATFORMER_WORLD_H
#define PLATFORMER_WORLD_H

#include "enemy.h"
#include "hero.h"
#include "hero_game.h"
#include "journal.h"

enum { MAX_ENEMIES = 32, MAX_COINS = 96 };

/* Copied by assignment, apart from the hero's pointer to its machine. */
struct scene {
    struct hero hero;
    struct enemy enemies[MAX_ENEMIES];
    struct box coins[MAX_COINS]; /* those not yet found */
    int coin_count;
    struct journal journal;
};

/* Its machines point into its scene, so a world stays where it was made. */
struct world {
    struct scene scene;
    sling_machine *hero;
    sling_crowd *enemies;
};

/* Makes an empty world in zeroed memory. Returns false if memory runs out; free it either way. */
bool world_init(struct world *world, const sling_chart *hero_chart, const sling_chart *enemy_chart);
void world_free(struct world *world);

/* Fills an empty world from the map. */
void world_populate(struct world *world);
void world_step(struct world *world);
void world_copy(struct world *to, const struct world *from);
/* Moves the hero to another chart. Returns as sling_move() does. */
sling_status world_move_hero(struct world *world, const sling_chart *chart, uint32_t flags);

#endif
