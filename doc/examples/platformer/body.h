/* A box that falls and is stopped by the level. Pixels and seconds; y grows downward. */
#ifndef PLATFORMER_BODY_H
#define PLATFORMER_BODY_H

#include <stdbool.h>

struct box {
    float left, top, right, bottom;
};

struct body {
    float x, y; /* the middle of its feet */
    float vx, vy;
    float facing; /* -1 is left, 1 is right */
    float height;
};

/* Returns whether the body ends up on a floor. */
bool body_move(struct body *body, float dt);
/* Whether there is safe floor just ahead, and no wall. */
bool body_can_step(const struct body *body);
void body_face(struct body *body, float x);

struct box body_box(const struct body *body);
/* What lies up to `reach` ahead of the body, and up to `margin` above and below it. */
struct box body_ahead(const struct body *body, float reach, float margin);
bool boxes_touch(struct box a, struct box b);

#endif
