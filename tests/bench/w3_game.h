/* The functions that w3.scxml calls. */
#ifndef BENCH_W3_GAME_H
#define BENCH_W3_GAME_H

#include "character.h"

#define W3_STATE(name, id, hash, also_on_entering) \
    static inline void enter_##name(character *c)  \
    {                                              \
        stir_entry(&c->hash, id);                  \
        also_on_entering;                          \
    }                                              \
    static inline void exit_##name(character *c)   \
    {                                              \
        stir_exit(&c->hash, id);                   \
    }

#define W3_UPDATE(name, body)                                \
    static inline void update_##name(character *c, float dt) \
    {                                                        \
        (void)dt;                                            \
        body(c);                                             \
    }

W3_STATE(idle, W3_IDLE, motion, stand_still(c))
W3_STATE(walk, W3_WALK, motion, (void)c)
W3_STATE(run, W3_RUN, motion, (void)c)
W3_STATE(jump, W3_JUMP, motion, take_off(c))
W3_STATE(fall, W3_FALL, motion, (void)c)
W3_STATE(grounded, W3_GROUNDED, motion, touch_down(c))
W3_STATE(air, W3_AIR, motion, (void)c)
W3_STATE(ready, W3_READY, weapon, (void)c)
W3_STATE(windup, W3_WINDUP, weapon, (void)c)
W3_STATE(slash, W3_SLASH, weapon, (void)c)
W3_STATE(recover, W3_RECOVER, weapon, (void)c)
W3_STATE(vulnerable, W3_VULNERABLE, health, (void)c)
W3_STATE(blinking, W3_BLINKING, health, lose_hp(c))
W3_STATE(dead, W3_DEAD, health, (void)c)
W3_STATE(alive, W3_ALIVE, health, restore_hp(c))

W3_UPDATE(walk, keep_walking)
W3_UPDATE(run, keep_running)
W3_UPDATE(grounded, move_on_ground)
W3_UPDATE(air, move_in_air)
W3_UPDATE(slash, heat_weapon)

#endif
