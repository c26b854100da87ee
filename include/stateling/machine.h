/** @file
 * Running one character.
 *
 * A machine is one flat block, for one thread at a time. Between calls, you may move or copy it
 * with `memcpy`. The bytes also say who owns the block. So to copy from your own block into a
 * machine from sling_machine_new(), call sling_machine_copy(). After `memcpy`, sling_machine_free()
 * would not free that machine.
 *
 * A call that runs callbacks has two more results than those named below:
 * - `SLING_GONE`, if a callback freed the machine;
 * - otherwise the first error that their requests caused, such as `SLING_ERROR_QUEUE_FULL` or
 *   `SLING_ERROR_CHAIN`. The machine is still usable. */
#ifndef STATELING_MACHINE_H
#define STATELING_MACHINE_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Makes a stopped machine with the chart's allocator. `user` is passed to every callback. The
 * chart must outlive it. Returns NULL without a chart or memory. Callable anywhere. */
SLING_API sling_machine *sling_machine_new(const sling_chart *chart, void *user);

/** The bytes that a machine on this chart takes: a multiple of 8. */
SLING_API size_t sling_machine_size(const sling_chart *chart);

/** Makes a stopped machine at `memory` and returns that address, or NULL if the block is too small
 * or not aligned to 8 bytes. The block must not hold a machine that is inside a callback. */
SLING_API sling_machine *sling_machine_init(void *memory, size_t size, const sling_chart *chart,
                                            void *user);

/** Ends a machine, and runs no callbacks. Only a block from sling_machine_new() is freed. Your own
 * block stays yours, and an agent is left stopped. Inside a callback, no more callbacks run, and
 * the block is never touched again. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_machine_free(sling_machine *m);

/** Copies the state of `from` to `to`, on the same chart, and runs no callbacks. Unlike `memcpy`,
 * it does not change `to`'s user, or who owns its block. Either may be an agent. Returns `SLING_OK`
 * or an error. Refused inside a callback of either. */
SLING_API sling_status sling_machine_copy(sling_machine *to, const sling_machine *from);

/** Sets the character, for example after it has moved in memory. Returns `SLING_OK` or an error.
 * Refused inside a callback, and for an agent. */
SLING_API sling_status sling_set_user(sling_machine *m, void *user);
/** The character. */
SLING_API void *sling_user(const sling_machine *m);
/** The chart that the machine runs. */
SLING_API const sling_chart *sling_machine_chart(const sling_machine *m);

/** Enters the initial states, with no history and no previous state. Needs a stopped machine.
 * Returns `SLING_OK` or an error. Refused inside a callback. */
SLING_API sling_status sling_start(sling_machine *m);

/** As sling_start(), but in these states, at any depth. Other regions start as usual. The list may
 * be in any order and may include ancestors, so you can pass the result of sling_active_states().
 * Two states that cannot be active together give `SLING_ERROR_NOT_TOGETHER`. */
SLING_API sling_status sling_start_in(sling_machine *m, const sling_state_id *states, size_t count);

/** Exits every active state, even one that holds, and discards all kept events and waiting
 * transitions. Needs a started machine. Returns `SLING_OK` or an error; inside a callback,
 * `SLING_QUEUED`. */
SLING_API sling_status sling_stop(sling_machine *m);

/** Offers an event to the active leaf and then to its ancestors. Needs a started machine. Returns
 * `SLING_OK`, `SLING_IGNORED`, `SLING_BLOCKED`, `SLING_KEPT` (deferred) or an error; inside a
 * callback, `SLING_QUEUED`. */
SLING_API sling_status sling_send(sling_machine *m, sling_event_id event);

/** As sling_send(), with a payload. One that has to wait is copied, and must then fit
 * `sling_options.payload_size`. */
SLING_API sling_status sling_send_with(sling_machine *m, sling_event_id event, const void *payload,
                                       size_t size);

/** As sling_send(), but inside a callback the event goes before all sent ones. */
SLING_API sling_status sling_raise(sling_machine *m, sling_event_id event);

/** As sling_raise(), with a payload. */
SLING_API sling_status sling_raise_with(sling_machine *m, sling_event_id event, const void *payload,
                                        size_t size);

/** Goes to `target` without a row, with the fewest exits and entries. `flags` may have
 * `SLING_SKIP_EXIT`, `SLING_REENTER` and `SLING_FORCE`. Needs a started machine. Returns
 * `SLING_OK`, `SLING_IGNORED` (active already), `SLING_BLOCKED` or an error. Inside a callback it
 * gives `SLING_QUEUED`, for one change at a time. Refused in an exit callback. */
SLING_API sling_status sling_change(sling_machine *m, sling_state_id target, uint32_t flags);

/** As sling_change(), with a payload for the exit and enter callbacks. */
SLING_API sling_status sling_change_with(sling_machine *m, sling_state_id target, uint32_t flags,
                                         const void *payload, size_t size);

/** Runs one phase's callbacks, outermost state first, and checks the rows without an event before
 * and after. It moves no clock. Needs a started machine and a finite `dt` that is not negative.
 * Returns `SLING_OK` or an error. Refused inside a callback. */
SLING_API sling_status sling_update(sling_machine *m, uint32_t phase, float dt);

/** 1 if the state is active, else 0. State 0, the root, is active while the machine is started. */
SLING_API int32_t sling_is_in(const sling_machine *m, sling_state_id state);
/** The first active leaf; 0 when stopped. During a transition, the deepest state active so far. */
SLING_API sling_state_id sling_current(const sling_machine *m);
/** As sling_current(), at or below one state, such as a region; 0 if that state is not active. */
SLING_API sling_state_id sling_current_in(const sling_machine *m, sling_state_id state);
/** As sling_active_tag(), for the states at or below one, such as a region. */
SLING_API const char *sling_active_tag_in(const sling_machine *m, sling_state_id state,
                                          const char *name);
/** The leaf that was last left; 0 if none has been since the start. */
SLING_API sling_state_id sling_previous(const sling_machine *m);
/** As sling_previous(), for one region. Pass the region, or any state in it; a state outside all
 * regions means the whole machine. Stopping clears it for a region. */
SLING_API sling_state_id sling_previous_in(const sling_machine *m, sling_state_id region);
/** The top-level final state that the machine ended in, and so stopped; otherwise 0. */
SLING_API sling_state_id sling_finished(const sling_machine *m);

/** Lists the active states, each before its children, and returns how many there are. Without
 * regions this is the path from the top to the leaf. */
SLING_API size_t sling_active_states(const sling_machine *m, sling_state_id *states,
                                     size_t capacity);
/** Lists the active leaves, one for each region, and returns how many there are. */
SLING_API size_t sling_active_leaves(const sling_machine *m, sling_state_id *leaves,
                                     size_t capacity);

/** Says what sling_send_with() would return. It asks guards, but runs nothing else. It gives
 * `SLING_MAYBE` if the event would reach an `on_event` handler.
 *
 * `leaves` gets the leaves that the event alone would lead to, if no handler takes it. `*count`
 * gets their number, unless `count` is NULL. Needs a started machine. It works inside updates and
 * handlers, but is refused in the middle of a transition. */
SLING_API sling_status sling_preview(const sling_machine *m, sling_event_id event,
                                     const void *payload, size_t size, sling_state_id *leaves,
                                     size_t capacity, size_t *count);

/** Lists the chart's events for which a row would be taken now, in order of id, and returns how
 * many there are. Guards are asked without a payload, and `on_event` handlers are not asked.
 * Returns 0 where sling_preview() is refused. */
SLING_API size_t sling_handled_events(const sling_machine *m, sling_event_id *events,
                                      size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
