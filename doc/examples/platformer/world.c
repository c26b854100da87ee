#include "world.h"

#include "../example.h"
#include "collisions.h"
#include "level.h"
#include "step.h"

bool world_init(struct world *world, const sling_chart *hero_chart, const sling_chart *enemy_chart)
{
    struct scene *scene = &world->scene;
    world->hero = scene->hero.machine = sling_machine_new(hero_chart, &scene->hero);
    world->enemies =
        sling_crowd_new(enemy_chart, MAX_ENEMIES, scene->enemies, sizeof scene->enemies[0]);
    return world->hero && world->enemies;
}

void world_free(struct world *world)
{
    sling_machine_free(world->hero);
    sling_crowd_free(world->enemies);
}

static void spawn_enemy(struct world *world, sling_state_id kind, float x, float y)
{
    const uint32_t agent = (uint32_t)sling_crowd_agents_in(world->enemies, 0, NULL, 0);
    if (agent == MAX_ENEMIES)
        return;
    world->scene.enemies[agent].body = (struct body){.x = x, .y = y, .facing = -1, .height = 10};
    check(sling_crowd_start(world->enemies, agent));
    check(sling_crowd_change(world->enemies, agent, kind, 0));
}

static void spawn(struct world *world, char tile, float x, float y)
{
    struct scene *scene = &world->scene;
    if (tile == TILE_HERO) {
        scene->hero.body = (struct body){.x = x, .y = y, .facing = 1, .height = 15};
        scene->hero.hearts = FULL_HEARTS;
        check(sling_start(world->hero));
    } else if (tile == TILE_SLIME || tile == TILE_BAT) {
        spawn_enemy(world, tile == TILE_BAT ? BAT : SLIME, x, y);
    } else if (tile == TILE_COIN && scene->coin_count < MAX_COINS) {
        scene->coins[scene->coin_count++] = (struct box){x - 6, y - 14, x + 6, y - 2};
    }
}

static void run_phase(struct world *world, uint32_t phase)
{
    check(sling_update(world->hero, phase, STEP_SECONDS));
    check(sling_crowd_update(world->enemies, phase, STEP_SECONDS));
}

void world_populate(struct world *world)
{
    for (int column = 0; column < LEVEL_COLUMNS; column++)
        for (int row = 0; row < LEVEL_ROWS; row++)
            spawn(world, level_tile(column, row), ((float)column + 0.5F) * TILE,
                  (float)(row + 1) * TILE);
    run_phase(world, ANIMATION);
    journal_update(&world->scene.journal, world->hero);
}

/* Time moves once, however many phases follow. */
void world_step(struct world *world)
{
    check(sling_advance(world->hero, STEP_MS));
    check(sling_crowd_advance(world->enemies, STEP_MS));
    run_phase(world, LOGIC);
    run_phase(world, PHYSICS);
    report_collisions(world);
    run_phase(world, ANIMATION);
    journal_update(&world->scene.journal, world->hero);
}

/* The copies bring along every state, timer and buffered press, and run no callbacks. */
void world_copy(struct world *to, const struct world *from)
{
    to->scene = from->scene;
    to->scene.hero.machine = to->hero;
    check(sling_machine_copy(to->hero, from->hero));
    check(sling_crowd_copy(to->enemies, from->enemies));
}

sling_status world_move_hero(struct world *world, const sling_chart *chart, uint32_t flags)
{
    const sling_mapping mapping = {.size = sizeof mapping, .flags = flags};
    sling_machine *old = world->hero;
    sling_machine *moved = sling_machine_new(chart, &world->scene.hero);
    if (!moved)
        return SLING_ERROR_MEMORY;
    world->hero = world->scene.hero.machine = moved;
    const sling_status status = sling_move(moved, old, &mapping);
    sling_machine_free(old);
    /* The journal knows states by id, and an edit may have removed them. */
    world->scene.journal = (struct journal){0};
    return status;
}
