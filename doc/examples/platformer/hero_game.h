/* The hero. What it is doing, and for how long it has, is for its machine to know. */
#ifndef PLATFORMER_HERO_GAME_H
#define PLATFORMER_HERO_GAME_H

#include "body.h"
#include "canvas.h"

#include <stateling.h>

enum { FULL_HEARTS = 3 };

struct hero {
    sling_machine *machine; /* its own, which its world keeps up to date */
    struct body body;
    float stick; /* from -1, a run to the left, to 1 */
    int32_t hearts, coins;
    const struct sprite *head, *legs, *sword;
};

/* The updates that hero.scxml names. The build makes hero.h and hero.c from that file. */
void steer(struct hero *hero, float dt);
void tread(struct hero *hero, float dt);
void fly(struct hero *hero, float dt);
void tumble(struct hero *hero, float dt);
void pose_hero(struct hero *hero, float dt); /* in animation.c */

#endif
