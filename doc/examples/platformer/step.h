/* The fixed step. Charts count in their default ticks, which are milliseconds. */
#ifndef PLATFORMER_STEP_H
#define PLATFORMER_STEP_H

enum { STEP_MS = 8 };
#define STEP_SECONDS (STEP_MS / 1000.0F)

/* The update phases of a step: decide, move, and choose what to show. */
enum { LOGIC, PHYSICS, ANIMATION };

#endif
