/** @file
 * Game time: clocks and timers, holds, and buffered and delayed events.
 *
 * Time is whole ticks, and moves only when you advance it. Calls that run callbacks can also give
 * the results that machine.h describes. */
#ifndef STATELING_TIMING_H
#define STATELING_TIMING_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SLING_NEVER UINT64_MAX /**< In place of the time to a deadline when there is none. */

/** Moves time on, firing each timer and delayed event at its own deadline. Needs a started
 * machine. Returns `SLING_OK` or an error. Refused inside a callback, and for a crowd's agent. */
SLING_API sling_status sling_advance(sling_machine *m, uint32_t ticks);

/** Runs a frame: advances by `seconds`, then runs phase 0 with that `dt`. The fraction of a tick
 * carries over to the next call, and a float's rounding error is removed. `seconds` must be finite,
 * not negative, and under 2^32 ticks. Otherwise as sling_advance(). */
SLING_API sling_status sling_tick(sling_machine *m, float seconds);

/** The ticks since a state was entered; 0 if it is not active, and for the root. */
SLING_API uint64_t sling_time_in(const sling_machine *m, sling_state_id state);

/** The ticks of sling_advance() that can pass before the machine has something to do, at least 1;
 * or `SLING_NEVER`. */
SLING_API uint64_t sling_next_deadline(const sling_machine *m);

/** The ticks until the next timer from `from` to `to` is due. A `to` of 0 matches any target. Gives
 * 0 if `from` is not active, if no timer is left, or if one is due and waits for its guard or a
 * hold. Gives `SLING_NEVER` for an `after_expr` that never ends. */
SLING_API uint64_t sling_timer_left(const sling_machine *m, sling_state_id from, sling_state_id to);

/** The ticks that are left of a state's `hold` time; 0 if that is over, or the state is not active.
 * The state may still wait for sling_ready(). */
SLING_API uint64_t sling_hold_left(const sling_machine *m, sling_state_id state);

/** The ticks until the next delayed event with this id and this tag is sent; 0 matches any. Gives 0
 * if there is none. */
SLING_API uint64_t sling_delay_left(const sling_machine *m, sling_event_id event, uint32_t tag);

/** The largest time scale. */
enum { SLING_MAX_TIME_SCALE = 1000 };

/** Sets how fast time runs for one machine or agent: 0.5 is slow motion, and 0 is a pause. It
 * multiplies the ticks that are advanced from now on, and the `dt` of later updates. A paused
 * machine still takes events, and gets updates with a `dt` of 0.
 *
 * The scale is rounded to a multiple of 1/360,000, and is saved and copied. Starting sets it to 1.
 * Needs a started machine, on a chart with `SLING_TIME_SCALES`. Returns `SLING_OK` or an error.
 * Inside a callback it acts at once. */
SLING_API sling_status sling_set_time_scale(sling_machine *m, float scale);
/** The time scale; 1 for a machine that is stopped or has none. */
SLING_API float sling_time_scale(const sling_machine *m);

/** Sends an event, and keeps it for `lifetime` ticks if nothing handles it. It is tried again when
 * a state changes, a window opens or a hold ends. If a row for it has a guard or a condition, it is
 * tried in each update too. A lifetime of 0 makes it sling_send_with().
 *
 * Needs a started machine, and room in its store (`sling_options.store_length`). Returns
 * `SLING_OK`, `SLING_KEPT` or an error; inside a callback, `SLING_QUEUED`. Each call keeps its own
 * event. To keep only the latest press, call sling_cancel() first. */
SLING_API sling_status sling_send_buffered(sling_machine *m, sling_event_id event,
                                           uint32_t lifetime, const void *payload, size_t size);

/** Sends an event after `delay` ticks, whatever state is active by then. `tag` is any number of
 * yours, for sling_cancel(). Needs a started machine and room in its store. Returns `SLING_KEPT`
 * or an error, inside a callback too. A delay of 0 makes it sling_send_with(). */
SLING_API sling_status sling_send_delayed(sling_machine *m, sling_event_id event, uint32_t delay,
                                          uint32_t tag, const void *payload, size_t size);

/** Forgets the delayed, buffered and deferred events that have this id and this tag; 0 matches
 * any. Needs a started machine. Returns `SLING_OK`, `SLING_IGNORED` if there were none, or an
 * error. Inside a callback it acts at once. */
SLING_API sling_status sling_cancel(sling_machine *m, sling_event_id event, uint32_t tag);

/** Lists the delayed, buffered and deferred events, oldest first; returns how many there are. */
SLING_API size_t sling_kept_events(const sling_machine *m, sling_event_id *events, size_t capacity);

/** Lists the payloads of those events and of waiting transitions, and returns how many there are.
 * Use it to keep alive what they refer to. Either list may be NULL. The pointers are valid until
 * the machine next changes or moves. */
SLING_API size_t sling_kept_payloads(const sling_machine *m, const void **payloads, uint32_t *sizes,
                                     size_t capacity);

/** Says that an active state with `SLING_HOLD_UNTIL_READY` may be left. Its `hold` time still
 * counts. A waiting transition then goes on; inside a callback, when the step is complete. Returns
 * `SLING_OK`, `SLING_IGNORED` if the state was not waiting for this, or an error. */
SLING_API sling_status sling_ready(sling_machine *m, sling_state_id state);

/** As sling_ready(), but it ends the state's `hold` time too, for this stay. */
SLING_API sling_status sling_cancel_hold(sling_machine *m, sling_state_id state);

/** 1 if the state, or an active state below it, holds its exit; else 0. State 0 asks about all. */
SLING_API int32_t sling_is_held(const sling_machine *m, sling_state_id state);

/** Lists the targets of the transitions that wait on a hold, oldest first, and returns how many
 * there are: at most one for each region. */
SLING_API size_t sling_waiting(const sling_machine *m, sling_state_id *targets, size_t capacity);

/** Drops the transitions that wait on a hold. Needs a started machine. Returns `SLING_OK`,
 * `SLING_IGNORED` if there were none, or an error. Inside a callback it acts at once. */
SLING_API sling_status sling_cancel_waiting(sling_machine *m);

#ifdef __cplusplus
}
#endif
#endif
