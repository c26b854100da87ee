#include "animation.h"

#include "../example.h"
#include "enemy.h"
#include "hero_game.h"
#include "sprites.h"

#include <string.h>

/* One picture, or two that take turns. */
struct clip {
    const struct sprite *frames[2];
    uint32_t frame_ms;
};

/* The hero's chart names these in its tags. */
static const struct {
    const char *name;
    struct clip clip;
} hero_clips[] = {
    {"calm", {.frames = {&fox_head_art}}},
    {"wince", {.frames = {&fox_head_hurt_art}}},
    {"smile", {.frames = {&fox_head_glad_art}}},
    {"ghost", {.frames = {&ghost_art}}},
    {"stand", {{&legs_stand_art, &legs_wag_art}, 400}},
    {"dance", {{&legs_stand_art, &legs_wag_art}, 120}},
    {"walk", {{&legs_stride_art, &legs_pass_art}, 140}},
    {"run", {{&legs_stride_art, &legs_pass_art}, 70}},
    {"scramble", {{&legs_stride_art, &legs_pass_art}, 30}},
    {"tuck", {.frames = {&legs_tucked_art}}},
    {"dangle", {.frames = {&legs_dangling_art}}},
    {"raise", {.frames = {&sword_raised_art}}},
    {"swing", {.frames = {&sword_swung_art}}},
    {"lower", {.frames = {&sword_lowered_art}}},
};

/* The other way to do it: a table by leaf. */
static const struct clip enemies[GONE + 1] = {
    [PATROL] = {{&slime_tall_art, &slime_flat_art}, 260},
    [NOTICE] = {.frames = {&slime_startled_art}},
    [CHARGE] = {.frames = {&slime_angry_art}},
    [REST] = {.frames = {&slime_dozing_art}},
    [DIVE] = {{&bat_up_art, &bat_down_art}, 250},
    [CLIMB] = {{&bat_up_art, &bat_down_art}, 100},
    [POP] = {{&puff_small_art, &puff_large_art}, 150},
};

/* A clip plays from when the machine's first active leaf was entered. */
static const struct sprite *frame_of(const sling_machine *machine, const struct clip *clip)
{
    const uint64_t ms = sling_time_in(machine, sling_current(machine));
    return clip->frames[clip->frame_ms ? ms / clip->frame_ms % 2 : 0];
}

/* NULL if no active state has the tag. */
static const struct sprite *tagged_frame(const sling_machine *machine, const char *tag)
{
    const char *name = sling_active_tag(machine, tag);
    for (size_t i = 0; name && i < COUNT(hero_clips); i++)
        if (strcmp(hero_clips[i].name, name) == 0)
            return frame_of(machine, &hero_clips[i].clip);
    return NULL;
}

void pose_hero(struct hero *hero, float dt)
{
    (void)dt;
    hero->head = tagged_frame(hero->machine, "head");
    hero->legs = tagged_frame(hero->machine, "legs");
    hero->sword = tagged_frame(hero->machine, "sword");
}

void pose_enemies(const sling_batch *batch)
{
    struct enemy *all = batch->users;
    for (uint32_t i = 0; i < batch->count; i++) {
        sling_stand_in room;
        const sling_machine *machine = sling_batch_machine(batch, batch->agents[i], &room);
        all[batch->agents[i]].sprite = frame_of(machine, &enemies[sling_current(machine)]);
    }
}
