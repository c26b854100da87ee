/* Turning seconds into ticks, and what happens when time reaches a deadline. */
#ifndef SLI_CLOCK_H
#define SLI_CLOCK_H

#include "run.h"

#include <float.h>

/* An edit can leave timers, holds, kept events and `done` events overdue. The next tick is then a
 * deadline, at which this queues them for the run to settle. */
void sli_take_up_edit(sli_run *run);

/* Does all that is due at the view's time. */
void sli_reach_deadline(sli_run *run);

/* Adds seconds to a carried fraction and takes out the whole ticks; on error changes nothing. */
sling_status sli_take_ticks(const sling_chart *chart, float seconds, uint32_t *fraction,
                            uint32_t *ticks);

/* False for NaN too. */
static inline int sli_is_duration(float seconds)
{
    return sli_bits_of(seconds) < SLI_INFINITY || sli_bits_of(seconds) == SLI_SIGN_BIT;
}

#endif
