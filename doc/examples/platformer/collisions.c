#include "collisions.h"

#include "../example.h"
#include "level.h"

static const float SWORD_REACH = 26.0F;
static const float SLIME_SIGHT = 88.0F;
static const float STOMP_SPEED = 270.0F;
static const float SPRING_SPEED = 450.0F;

static void tell_hero(struct world *world, sling_event_id event, hero_payload payload)
{
    check(sling_send_with(world->hero, event, &payload, sizeof payload));
}

static void bounce_hero(struct world *world, float speed)
{
    tell_hero(world, HERO_EVENT_BOUNCE, (hero_payload){.speed = sling_pack_number(speed)});
}

static void hit_hero(struct world *world, sling_event_id hit, float from_x)
{
    tell_hero(world, hit, (hero_payload){.x = sling_pack_number(from_x)});
}

static void meet_enemy(struct world *world, uint32_t agent)
{
    const struct body *hero = &world->scene.hero.body;
    const struct body *enemy = &world->scene.enemies[agent].body;
    const bool touching = boxes_touch(body_box(hero), body_box(enemy));

    if (sling_is_in(world->hero, HERO_STATE_SLASH) &&
        boxes_touch(body_ahead(hero, SWORD_REACH, 5.0F), body_box(enemy))) {
        check(sling_crowd_send(world->enemies, agent, STRUCK));
    } else if (touching && sling_is_in(world->hero, HERO_STATE_AIR) && hero->y < enemy->y - 4.0F) {
        check(sling_crowd_send(world->enemies, agent, STRUCK));
        bounce_hero(world, STOMP_SPEED);
    } else if (touching) {
        check(sling_crowd_send(world->enemies, agent, MET_HERO));
        hit_hero(world, HERO_EVENT_HIT_ENEMY, enemy->x);
    } else if (boxes_touch(body_ahead(enemy, SLIME_SIGHT, 8.0F), body_box(hero))) {
        check(sling_crowd_send_with(world->enemies, agent, SAW_HERO, &hero->x, sizeof hero->x));
    }
}

static void meet_coins(struct world *world)
{
    struct scene *scene = &world->scene;
    for (int i = scene->coin_count - 1; i >= 0; i--) {
        if (boxes_touch(body_box(&scene->hero.body), scene->coins[i])) {
            scene->coins[i] = scene->coins[--scene->coin_count];
            check(sling_send(world->hero, HERO_EVENT_COIN));
        }
    }
}

static void meet_tiles(struct world *world)
{
    const struct body *hero = &world->scene.hero.body;
    const char at_feet = level_at(hero->x, hero->y - 1.0F);
    /* Spikes and springs fill only the lower half of their tile. */
    const bool low = at_feet == level_at(hero->x, hero->y - (TILE / 2.0F));

    if (at_feet == TILE_SPIKES && low)
        hit_hero(world, HERO_EVENT_HIT_SPIKES, hero->x + hero->facing);
    else if (at_feet == TILE_SPRING && low && hero->vy >= 0.0F)
        bounce_hero(world, SPRING_SPEED);
    else if (at_feet == TILE_FLAG)
        check(sling_send(world->hero, HERO_EVENT_FLAG));
    else if (hero->y - hero->height > WATER_LINE)
        check(sling_send(world->hero, HERO_EVENT_WATER));
}

void report_collisions(struct world *world)
{
    if (!sling_is_in(world->hero, HERO_STATE_ALIVE))
        return;
    uint32_t agents[MAX_ENEMIES];
    const size_t count = sling_crowd_agents_in(world->enemies, HOSTILE, agents, MAX_ENEMIES);
    meet_coins(world);
    for (size_t i = 0; i < count; i++)
        meet_enemy(world, agents[i]);
    meet_tiles(world);
}
