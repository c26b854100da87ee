#include "body.h"

#include "level.h"

#include <math.h>

static const float HALF_WIDTH = 5.0F;
static const float RISING_GRAVITY = 760.0F;
static const float FALLING_GRAVITY = 1200.0F;
static const float TOP_FALL_SPEED = 380.0F;
static const float SKIN = 0.5F; /* so that resting against a tile is not being in it */

static bool is_floor(char tile)
{
    return tile == TILE_GROUND || tile == TILE_PLANK;
}

static void move_across(struct body *body, float dt)
{
    const float x = body->x + (body->vx * dt);
    const float front = x + copysignf(HALF_WIDTH, body->vx);
    if (level_at(front, body->y - SKIN) == TILE_GROUND ||
        level_at(front, body->y - body->height + SKIN) == TILE_GROUND)
        body->vx = 0.0F;
    else
        body->x = x;
}

static void move_up(struct body *body, float y)
{
    if (level_at(body->x - HALF_WIDTH + SKIN, y - body->height) == TILE_GROUND ||
        level_at(body->x + HALF_WIDTH - SKIN, y - body->height) == TILE_GROUND)
        body->vy = 0.0F;
    else
        body->y = y;
}

/* Only crossing a tile's top edge is a landing, so planks can be jumped through from below. */
static bool move_down(struct body *body, float y)
{
    const float edge = floorf(y / TILE) * TILE;
    const bool lands = body->y <= edge && (is_floor(level_at(body->x - HALF_WIDTH + SKIN, y)) ||
                                           is_floor(level_at(body->x + HALF_WIDTH - SKIN, y)));
    body->y = lands ? edge : y;
    if (lands)
        body->vy = 0.0F;
    return lands;
}

bool body_move(struct body *body, float dt)
{
    move_across(body, dt);
    const float gravity = body->vy < 0.0F ? RISING_GRAVITY : FALLING_GRAVITY;
    body->vy = fminf(body->vy + (gravity * dt), TOP_FALL_SPEED);
    const float y = body->y + (body->vy * dt);
    if (body->vy >= 0.0F)
        return move_down(body, y);
    move_up(body, y);
    return false;
}

bool body_can_step(const struct body *body)
{
    const float x = body->x + (body->facing * (HALF_WIDTH + 3.0F));
    const char ahead = level_at(x, body->y - SKIN);
    return ahead != TILE_GROUND && ahead != TILE_SPIKES && is_floor(level_at(x, body->y + SKIN));
}

void body_face(struct body *body, float x)
{
    if (x != body->x)
        body->facing = x < body->x ? -1.0F : 1.0F;
}

struct box body_box(const struct body *body)
{
    return (struct box){body->x - HALF_WIDTH, body->y - body->height, body->x + HALF_WIDTH,
                        body->y};
}

struct box body_ahead(const struct body *body, float reach, float margin)
{
    const float tip = body->x + (body->facing * reach);
    return (struct box){fminf(body->x, tip), body->y - body->height - margin, fmaxf(body->x, tip),
                        body->y + margin};
}

bool boxes_touch(struct box a, struct box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
