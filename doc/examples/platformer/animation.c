#include "animation.h"

#include "../example.h"
#include "enemy.h"
#include "hero.h"
#include "sprites.h"

/* One picture, or two that take turns. */
struct clip {
    sling_state_id state;
    uint32_t frame_ms;
    const struct sprite *frames[2];
};

static const struct clip heads[] = {
    {HURT, 0, {&fox_head_hurt_art}},
    {ALIVE, 0, {&fox_head_art}},
    {WON, 0, {&fox_head_glad_art}},
    {DEAD, 0, {&ghost_art}},
};

static const struct clip legs[] = {
    {IDLE, 400, {&legs_stand_art, &legs_wag_art}},
    {WALK, 140, {&legs_stride_art, &legs_pass_art}},
    {RUN, 70, {&legs_stride_art, &legs_pass_art}},
    {COYOTE, 30, {&legs_stride_art, &legs_pass_art}},
    {FALL, 0, {&legs_dangling_art}},
    {HURT, 0, {&legs_dangling_art}},
    {AIR, 0, {&legs_tucked_art}},
    {WON, 120, {&legs_stand_art, &legs_wag_art}},
};

static const struct clip swords[] = {
    {WINDUP, 0, {&sword_raised_art}},
    {SLASH, 0, {&sword_swung_art}},
    {RECOVER, 0, {&sword_lowered_art}},
};

static const struct clip enemies[] = {
    {PATROL, 260, {&slime_tall_art, &slime_flat_art}},
    {NOTICE, 0, {&slime_startled_art}},
    {CHARGE, 0, {&slime_angry_art}},
    {REST, 0, {&slime_dozing_art}},
    {DIVE, 250, {&bat_up_art, &bat_down_art}},
    {CLIMB, 100, {&bat_up_art, &bat_down_art}},
    {POP, 150, {&puff_small_art, &puff_large_art}},
};

/* From the first clip whose state is active; NULL if none is. */
static const struct sprite *frame_of(const sling_machine *machine, const struct clip *clips,
                                     size_t count)
{
    for (const struct clip *clip = clips; clip < clips + count; clip++) {
        if (sling_is_in(machine, clip->state)) {
            const uint64_t ms = sling_time_in(machine, clip->state);
            return clip->frames[clip->frame_ms ? ms / clip->frame_ms % 2 : 0];
        }
    }
    return NULL;
}

void pose_hero(const sling_call *call)
{
    struct hero *hero = call->user;
    hero->head = frame_of(call->machine, heads, COUNT(heads));
    hero->legs = frame_of(call->machine, legs, COUNT(legs));
    hero->sword = frame_of(call->machine, swords, COUNT(swords));
}

void pose_enemies(const sling_batch *batch)
{
    struct enemy *all = batch->users;
    for (uint32_t i = 0; i < batch->count; i++) {
        sling_stand_in room;
        const sling_machine *machine = sling_batch_machine(batch, batch->agents[i], &room);
        all[batch->agents[i]].sprite = frame_of(machine, enemies, COUNT(enemies));
    }
}
