#include "animation.h"

#include "enemy.h"
#include "hero.h"
#include "sprites.h"

/* One picture, or two that take turns. The tables give one for each leaf that shows something. */
struct clip {
    const struct sprite *frames[2];
    uint32_t frame_ms;
};

static const struct clip legs[WON + 1] = {
    [IDLE] = {{&legs_stand_art, &legs_wag_art}, 400},
    [WALK] = {{&legs_stride_art, &legs_pass_art}, 140},
    [RUN] = {{&legs_stride_art, &legs_pass_art}, 70},
    [JUMP] = {.frames = {&legs_tucked_art}},
    [BOUNCE] = {.frames = {&legs_tucked_art}},
    [COYOTE] = {{&legs_stride_art, &legs_pass_art}, 30},
    [FALL] = {.frames = {&legs_dangling_art}},
    [HURT] = {.frames = {&legs_dangling_art}},
    [WON] = {{&legs_stand_art, &legs_wag_art}, 120},
};

/* Where there is none, the head is the usual one. */
static const struct clip heads[WON + 1] = {
    [HURT] = {.frames = {&fox_head_hurt_art}},
    [DEAD] = {.frames = {&ghost_art}},
    [WON] = {.frames = {&fox_head_glad_art}},
};

static const struct clip swords[WON + 1] = {
    [WINDUP] = {.frames = {&sword_raised_art}},
    [SLASH] = {.frames = {&sword_swung_art}},
    [RECOVER] = {.frames = {&sword_lowered_art}},
};

static const struct clip enemies[GONE + 1] = {
    [PATROL] = {{&slime_tall_art, &slime_flat_art}, 260},
    [NOTICE] = {.frames = {&slime_startled_art}},
    [CHARGE] = {.frames = {&slime_angry_art}},
    [REST] = {.frames = {&slime_dozing_art}},
    [DIVE] = {{&bat_up_art, &bat_down_art}, 250},
    [CLIMB] = {{&bat_up_art, &bat_down_art}, 100},
    [POP] = {{&puff_small_art, &puff_large_art}, 150},
};

/* For the first active leaf below `region`. */
static const struct sprite *frame_of(const sling_machine *machine, sling_state_id region,
                                     const struct clip *clips)
{
    const sling_state_id leaf = sling_current_in(machine, region);
    const struct clip *clip = &clips[leaf];
    return clip->frames[clip->frame_ms ? sling_time_in(machine, leaf) / clip->frame_ms % 2 : 0];
}

void pose_hero(const sling_call *call)
{
    struct hero *hero = call->user;
    const struct sprite *head = frame_of(call->machine, HERO, heads);
    hero->head = head ? head : &fox_head_art;
    hero->legs = frame_of(call->machine, HERO, legs);
    hero->sword = frame_of(call->machine, WEAPON, swords);
}

void pose_enemies(const sling_batch *batch)
{
    struct enemy *all = batch->users;
    for (uint32_t i = 0; i < batch->count; i++) {
        sling_stand_in room;
        const sling_machine *machine = sling_batch_machine(batch, batch->agents[i], &room);
        all[batch->agents[i]].sprite = frame_of(machine, batch->state, enemies);
    }
}
