#include "clock.h"

#include "deadline.h"
#include "execute.h"
#include "step.h"
#include "store.h"

void sli_take_up_edit(sli_run *run)
{
    const sli_view *view = &run->view;
    if (!(sli_status(view) & SLI_JUST_EDITED))
        return;
    sli_clear_status(view, SLI_JUST_EDITED);
    sli_store_ask_for_retries(view);
    for (uint32_t state = sli_active_leaf(view, 0); state != SLI_NONE;
         state = sli_next_active(view, state))
        if (sli_state_flags(view, state) & SLI_OWES_DONE && sli_is_complete(view, state))
            sli_raise_done(run, state);
}

static void expire_buffered_events(sli_run *run)
{
    const sli_view *view = &run->view;
    for (sli_entry *entry;
         !sli_is_gone(run) && (entry = sli_store_find_due(view, SLI_BUFFERED)) != NULL;) {
        sli_set_cause(run, entry->event, sli_entry_payload(entry), entry->size);
        sli_trace(run, SLING_TRACE_EXPIRED, SLI_ROOT, NULL);
        sli_store_remove(view, entry);
    }
}

static SLI_NOINLINE void bring_store_up_to_date(sli_run *run)
{
    const sli_view *view = &run->view;
    sli_take_up_edit(run);
    if (sli_retried_count(view) > 0)
        expire_buffered_events(run);
    if (!sli_is_gone(run) && sli_retried_count(view) > 0 && sli_is_at_edge(view))
        sli_store_ask_for_retries(view);
}

static void reach_deadline(sli_run *run)
{
    sli_add_status(&run->view, SLI_STALE | SLI_OVERDUE);
    if (SLI_RARELY(sli_status(&run->view) & (SLI_JUST_EDITED | SLI_KEEPS)))
        bring_store_up_to_date(run);
    sli_settle(run);
}

void sli_pass_time(sli_run *run, sli_word *deadline, sli_word *now, uint64_t until)
{
    while (*deadline <= until) {
        run->view.now = *now = *deadline;
        reach_deadline(run);
        if (sli_is_gone(run))
            return;
        *deadline = sli_refresh(&run->view);
    }
    run->view.now = *now = until;
}

/* From here on, times are integers in units of 2^-32 of a tick. */
#define TICK (UINT64_C(1) << 32)

/* The usual frame times, at the usual rates, are whole numbers of these parts of a tick. */
enum { PARTS = 16 * 9 * 25 * 7 };

static uint64_t round_to_parts(uint64_t time, uint32_t parts)
{
    const uint64_t count = (time % TICK * parts + TICK / 2) / TICK;
    return time - time % TICK + count * TICK / parts;
}

static int are_within(uint64_t a, uint64_t b, uint64_t distance)
{
    return (a > b ? a - b : b - a) <= distance;
}

/* A float holds 0.02 only nearly. So a step, or else a sum, that is a round number to within the
 * step's precision counts as that number. Nothing moves further than that, which bounds drift. */
static uint64_t add_step(uint32_t fraction, uint64_t step)
{
    const uint64_t precision = step >> (FLT_MANT_DIG - 1);
    const uint64_t sum = fraction + step;
    const uint64_t whole = round_to_parts(step, 1);
    if (are_within(step, whole, precision)) {
        if (fraction == round_to_parts(fraction, PARTS))
            return whole + fraction;
        /* Among uneven steps, the fraction keeps as much of the difference as it can. */
        return sum < whole ? whole : sli_earlier(sum, whole + TICK - 1);
    }
    if (step % (TICK / 4096) == 0) /* such as 1/128 s, which a float holds exactly */
        return sum;
    const uint64_t rounded =
        precision < TICK / 2 / PARTS ? round_to_parts(sum, PARTS) : round_to_parts(sum, 1);
    return are_within(sum, rounded, precision) ? rounded : sum;
}

sling_status sli_take_ticks(const sling_chart *chart, float seconds, uint32_t *fraction,
                            uint32_t *ticks)
{
    /* A float times the rate is exact in a double, so every platform gets the same answer. */
    const double unit = (double)TICK;
    const double exact = (double)seconds * chart->description.options.ticks_per_second;
    if (!sli_is_duration(seconds) || exact > unit - 1)
        return SLING_ERROR_TIME;
    const uint64_t total = add_step(*fraction, (uint64_t)(exact * unit));
    *ticks = (uint32_t)(total >> 32);
    *fraction = (uint32_t)total;
    return SLING_OK;
}
