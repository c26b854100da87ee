/* Turns what touches what into events. What comes of each is for the charts to say. */
#ifndef PLATFORMER_COLLISIONS_H
#define PLATFORMER_COLLISIONS_H

#include "world.h"

void report_collisions(struct world *world);

#endif
