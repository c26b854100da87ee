/* Moving a node's clock and running its updates, from Godot's loops or from a script. */
#ifndef GODOT_FRAMES_H
#define GODOT_FRAMES_H

#include "instance.h"

void run_physics_frame(struct runner *self);
void run_idle_frame(struct runner *self);
sling_status tick_node(struct runner *self, double seconds);
sling_status update_node(struct runner *self, uint32_t phase, double seconds);

/* Moves the clock, and runs no updates. */
sling_status advance_clock(instance *running, double seconds);

#endif
