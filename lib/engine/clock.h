/* Turning seconds into ticks, and what happens when time reaches a deadline. */
#ifndef SLI_CLOCK_H
#define SLI_CLOCK_H

#include "run.h"

#include <float.h>

/* An edit can leave timers, holds, kept events and `done` events overdue. The next tick is then a
 * deadline, at which this queues them for the run to settle. */
void sli_take_up_edit(sli_run *run);

/* Moves a machine's time on to `until`, and does what is due at each deadline on the way. Its owner
 * keeps the next deadline and the time, which callbacks read, in these two. */
void sli_pass_time(sli_run *run, sli_word *deadline, sli_word *now, uint64_t until);

/* Adds seconds to a carried fraction and takes out the whole ticks; on error changes nothing. */
sling_status sli_take_ticks(const sling_chart *chart, float seconds, uint32_t *fraction,
                            uint32_t *ticks);

/* False for NaN too. */
static inline int sli_is_duration(float seconds)
{
    const uint32_t largest = 0x7F7FFFFF;
    const uint32_t minus_zero = 0x80000000;
    uint32_t bits;
    memcpy(&bits, &seconds, sizeof bits);
    return SLI_USUALLY(bits <= largest) || bits == minus_zero;
}

#endif
