/* The animation phase: a state, and the time spent in it, choose the sprites. */
#ifndef PLATFORMER_ANIMATION_H
#define PLATFORMER_ANIMATION_H

#include <stateling.h>

void pose_enemies(const sling_batch *batch);

#endif
