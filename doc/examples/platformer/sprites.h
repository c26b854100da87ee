#ifndef PLATFORMER_SPRITES_H
#define PLATFORMER_SPRITES_H

#include "canvas.h"

/* The hero is a head on legs, with a sword in front. */
enum { LEGS_HEIGHT = 5 };
extern const struct sprite fox_head_art, fox_head_hurt_art, fox_head_glad_art;
extern const struct sprite legs_stand_art, legs_wag_art, legs_stride_art, legs_pass_art,
    legs_tucked_art, legs_dangling_art;
extern const struct sprite ghost_art, sword_raised_art, sword_swung_art, sword_lowered_art;

extern const struct sprite slime_tall_art, slime_flat_art, slime_startled_art, slime_angry_art,
    slime_dozing_art;
extern const struct sprite bat_up_art, bat_down_art, puff_small_art, puff_large_art;

extern const struct sprite coin_face_art, coin_edge_art, heart_full_art, heart_empty_art;
extern const struct sprite spikes_art, spring_art, plank_art, turf_art, flowers_art, tuft_art,
    flag_out_art, flag_slack_art;

#endif
