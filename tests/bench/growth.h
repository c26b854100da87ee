/* Operations whose time must grow with a size N no faster than the rules demand. */
#ifndef BENCH_GROWTH_H
#define BENCH_GROWTH_H

#include "bench.h"

typedef enum growth_case {
    HELD_REGIONS,
    FINISHING_REGIONS,
    FINISHING_WITH_EVENTS, /* each region raises its own done event, as in an SCXML file */
    REGION_TIMERS_TOGETHER,
    REGION_TIMERS_APART,
    FALSE_TIMERS_TOGETHER,
    FALSE_TIMERS_APART,
    SAVE_FIRED_TIMERS,
    LOAD_FIRED_TIMERS,
    MOVE_WITH_RENAMES,
    DEFERRED_STAYING,
    DEFERRED_HANDLED,
    KEEP_BUFFERED,
    KEEP_DELAYED,
    DELAYED_AGAIN, /* each that arrives is sent again, so the store stays full */
    NESTED_SENDS,
    POSTS_AND_RESTARTS,
    REPLACE_VARIABLES,
    ADVANCE_AFTER_RANGE,
    SCXML_LOAD,
    SCXML_CHECK
} growth_case;

typedef struct growth_input {
    growth_case which;
    uint32_t n;
} growth_input;

/* A contender's `run`, for a growth_input. The checksum is a count of the work done. */
lap time_growth_case(const void *input, const void *variant);

/* The two cases that need expat. */
lap time_wide_scxml(growth_case which, uint32_t n);

#endif
