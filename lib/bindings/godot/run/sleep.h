/* A machine with nothing to poll, update or time leaves Godot's loops, and so costs nothing.
 *
 * One hidden node, the timekeeper, runs last in each frame. It counts the time that sleepers miss,
 * which they add to their clocks when they are next used. */
#ifndef GODOT_SLEEP_H
#define GODOT_SLEEP_H

#include "../gd/class.h"
#include "instance.h"

typedef struct sleeper {
    int is_asleep;
    uint64_t last_frame;   /* that the node has run in, by the timekeeper's count */
    uint64_t busy_frame;   /* the last in which it was found to have work */
    uint64_t changes_seen; /* by then */
    double time;           /* of the timekeeper's, up to which a sleeper's clock has moved */
} sleeper;

extern const gd_class TIMEKEEPER_CLASS;

/* Call it in each frame that a node runs. */
void note_frame(struct runner *self);
/* Call it after every few frames, with the length of the last. */
void sleep_if_idle(struct runner *self, double seconds);

/* These do nothing for a node that is awake. None runs a script. */
void catch_up(struct runner *self);
void wake(struct runner *self);
void wake_if_busy(struct runner *self);

#endif
