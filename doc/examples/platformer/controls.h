/* Turns SDL's keyboard and gamepad events into the game's. */
#ifndef PLATFORMER_CONTROLS_H
#define PLATFORMER_CONTROLS_H

#include <stateling.h>

enum { MAX_BINDINGS = 32 };

struct controls {
    float readings[MAX_BINDINGS]; /* where each key, button and axis is now */
};

/* Empties SDL's queue into the game's machine, or stops early if the game quits. */
void controls_poll(struct controls *controls, sling_machine *game);
/* From -1, a run to the left, to 1. */
float controls_stick(const struct controls *controls);

#endif
