#include "view.h"

#include "hud.h"
#include "level.h"
#include "panel.h"
#include "scenery.h"
#include "sprites.h"

#include <math.h>

static int camera_of(const struct hero *hero)
{
    const float wanted = hero->body.x - (VIEW_WIDTH * 0.4F);
    return (int)fmaxf(0.0F, fminf(wanted, (LEVEL_COLUMNS * TILE) - VIEW_WIDTH));
}

static void draw_coins(struct canvas *canvas, const struct scene *scene, int camera, int ms)
{
    for (int i = 0; i < scene->coin_count; i++) {
        const struct box *coin = &scene->coins[i];
        const int x = (int)(coin->left + coin->right) / 2;
        const int turn = ((ms / 130) + (x / TILE)) % 6;
        stamp(canvas, turn ? &coin_face_art : &coin_edge_art, x - camera,
              (int)coin->bottom - (turn < 3 ? 2 : 1), 1);
    }
}

static void draw_enemies(struct canvas *canvas, const struct world *world, int camera)
{
    uint32_t agents[MAX_ENEMIES];
    const size_t count = sling_crowd_agents_in(world->enemies, 0, agents, MAX_ENEMIES);
    for (size_t i = 0; i < count; i++) {
        const struct enemy *enemy = &world->scene.enemies[agents[i]];
        stamp(canvas, enemy->sprite, (int)enemy->body.x - camera, (int)enemy->body.y,
              (int)enemy->body.facing);
    }
}

/* Effects need no timers of their own: each follows the time in a state, which is 0 outside it. */
static void draw_hero(struct canvas *canvas, const struct world *world, int camera)
{
    const struct hero *hero = &world->scene.hero;
    const int facing = (int)hero->body.facing;
    const float soar = fminf((float)sling_time_in(world->hero, HERO_STATE_DEAD) / 20.0F, 60.0F);
    const float cheer =
        8.0F * fabsf(sinf((float)sling_time_in(world->hero, HERO_STATE_WON) / 130.0F));
    const int x = (int)hero->body.x - camera;
    const int y = (int)(hero->body.y - soar - cheer);

    if (sling_is_in(world->hero, HERO_STATE_RUN)) {
        const int age = (int)(sling_time_in(world->hero, HERO_STATE_RUN) % 200);
        fill_disc(canvas, x - (facing * (6 + (age / 8))), y - 2 - (age / 50), 3 - (age / 70),
                  PAPER);
    }
    if (sling_time_in(world->hero, HERO_STATE_BLINKING) / 80 % 3 == 2)
        return;
    if (hero->legs)
        stamp(canvas, hero->legs, x, y, facing);
    stamp(canvas, hero->head, x, y - LEGS_HEIGHT, facing);
    if (hero->sword)
        stamp(canvas, hero->sword, x + (facing * hero->sword->width / 2), y, facing);
}

void draw_game(struct canvas *canvas, const struct game *game)
{
    const struct world *world = &game->world;
    const int camera = camera_of(&world->scene.hero);
    const int ms = (int)(sling_time_in(world->hero, HERO_STATE_HERO) % (1U << 30U));
    draw_scenery(canvas, camera, ms);
    draw_coins(canvas, &world->scene, camera, ms);
    draw_enemies(canvas, world, camera);
    draw_hero(canvas, world, camera);
    draw_hud(canvas, game);
    draw_panel(canvas, game); /* last, over whatever spilled out of the view */
}
