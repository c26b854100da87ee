/* Times as people write them: `250ms`, `1.5s`. */
#ifndef SLI_DURATION_H
#define SLI_DURATION_H

#include "span.h"

#include <stdint.h>

typedef struct sli_time {
    uint32_t ticks;
    uint32_t early; /* the billionths of a tick that were added in rounding up */
} sli_time;

typedef enum sli_time_fault {
    SLI_TIME_IS_RIGHT,
    SLI_TIME_HAS_NO_UNIT, /* and is read as milliseconds */
    SLI_TIME_IS_TOO_LONG,
    SLI_TIME_IS_MALFORMED
} sli_time_fault;

sli_time_fault sli_read_time(sli_span text, uint32_t ticks_per_second, sli_time *found);

#endif
