/* Turns SDL's keyboard and gamepad events into the game's. */
#ifndef PLATFORMER_CONTROLS_H
#define PLATFORMER_CONTROLS_H

#include <stateling.h>

#include <stdbool.h>

enum { MAX_BINDINGS = 32, MAX_DEVICES = 16 };

/* The keyboard, or one gamepad. Each has its own readings, so that none overwrites another's. */
struct device {
    bool in_use;
    int32_t id;
    float readings[MAX_BINDINGS]; /* where each key, button and axis is now */
};

struct controls {
    struct device devices[MAX_DEVICES];
};

/* Empties SDL's queue into the game's machine, or stops early if the game quits. */
void controls_poll(struct controls *controls, sling_machine *game);
/* Sends the event `steer`, with the stick: from -1, a run to the left, to 1. */
void controls_send_stick(const struct controls *controls, sling_machine *machine);

#endif
