/* Time scales. They are whole numbers of parts, and the part of a tick that is left over is
 * carried, so the same ticks give the same time however they are split. */
#ifndef SLI_TIME_SCALE_H
#define SLI_TIME_SCALE_H

#include "../chart/layout.h"

#include <float.h>

/* The parts in a scale of 1. Thousandths, thirds and sixty-fourths are all exact. */
enum { SLI_FULL_SPEED = 360000, SLI_TOP_SPEED = SLI_FULL_SPEED * SLING_MAX_TIME_SCALE };

typedef struct SLI_MAY_ALIAS sli_time_scale {
    uint32_t scale;
    uint32_t remainder; /* less than SLI_FULL_SPEED */
} sli_time_scale;

static inline sli_time_scale sli_normal_time_scale(void)
{
    return (sli_time_scale){SLI_FULL_SPEED, 0};
}

/* Lets the caller's ticks pass, and returns how many of the machine's own that makes. */
static inline uint64_t sli_pass_ticks(sli_time_scale *time_scale, uint64_t ticks)
{
    const uint64_t parts = ticks % SLI_FULL_SPEED * time_scale->scale + time_scale->remainder;
    time_scale->remainder = (uint32_t)(parts % SLI_FULL_SPEED);
    return ticks / SLI_FULL_SPEED * time_scale->scale + parts / SLI_FULL_SPEED;
}

/* How many of the caller's ticks bring a deadline, which is after `now` in the machine's own time;
 * or SLING_NEVER. */
static inline uint64_t sli_ticks_to(sli_time_scale time_scale, uint64_t now, uint64_t deadline)
{
    if (deadline == SLING_NEVER || time_scale.scale == 0)
        return SLING_NEVER;
    return ((deadline - now) * SLI_FULL_SPEED - time_scale.remainder + time_scale.scale - 1) /
           time_scale.scale;
}

/* The product is exact in a double, so a scale of 1 changes nothing. */
static inline float sli_scale_dt(uint32_t scale, float dt)
{
    const double scaled = (double)dt * scale / SLI_FULL_SPEED;
    return scaled < FLT_MAX ? (float)scaled : FLT_MAX;
}

#endif
