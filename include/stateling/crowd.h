/** @file
 * Running many characters on one chart, grouped by state.
 *
 * Each agent sees what a machine of its own would. A function for one agent works like the machine
 * function that it names, and can also give `SLING_ERROR_AGENT`.
 * - From an agent's callback, a call on that agent is queued. A call on another runs at once or,
 *   if calls are nested deep, is posted.
 * - From a batch callback, all starts, stops, sends and changes are queued until it returns.
 *
 * From a call on one agent, `SLING_GONE` means that a callback freed the crowd or that agent. A
 * freed agent is left stopped. From a call on many, it always means the crowd. */
#ifndef STATELING_CROWD_H
#define STATELING_CROWD_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Sizes of crowds. */
enum {
    SLING_CROWD_GRAIN = 64,    /**< Ranges begin and end on multiples of this. */
    SLING_MAX_AGENTS = 1 << 30 /**< Agents in one crowd. */
};

#define SLING_NO_AGENT UINT32_MAX /**< In place of an agent's index for a single machine. */

/** An event for one agent. */
typedef struct sling_message {
    uint32_t agent;       /**< Its index. */
    sling_event_id event; /**< What to send it. */
} sling_message;

/** Room for a machine that stands for an agent; see sling_crowd_machine(). */
typedef struct sling_stand_in {
    uint64_t opaque[8]; /**< Private to the library. */
} sling_stand_in;

/** Makes a crowd of stopped agents; agent i's character is at `users + i * stride`. `users` may be
 * NULL with a stride of 0. The chart must outlive it. Returns NULL for a capacity of 0, one that
 * is too large, or when memory runs out. Callable anywhere. */
SLING_API sling_crowd *sling_crowd_new(const sling_chart *chart, uint32_t capacity, void *users,
                                       size_t stride);

/** Frees a crowd without running callbacks. Inside a callback no further callback runs, and the
 * outermost call gives `SLING_GONE`. Not while other threads are updating it. */
SLING_API void sling_crowd_free(sling_crowd *crowd);

/** Says where the characters are now. Returns `SLING_OK` or an error. Refused inside a callback. */
SLING_API sling_status sling_crowd_set_users(sling_crowd *crowd, void *users, size_t stride);

/** Copies all agents and the clock from `from` to `to`, as fast as `memcpy`: a checkpoint. Needs
 * the same chart and capacity. Runs no callbacks, and keeps `to`'s users. Returns `SLING_OK` or an
 * error. Refused inside a callback of either. */
SLING_API sling_status sling_crowd_copy(sling_crowd *to, const sling_crowd *from);

/** How many agents the crowd has, started or not. */
SLING_API uint32_t sling_crowd_capacity(const sling_crowd *crowd);
/** The bytes that the crowd takes. */
SLING_API size_t sling_crowd_size(const sling_crowd *crowd);

/** Gives a machine that stands for an agent, so that any function that takes a machine works on
 * it. It lives in `room`, needs no freeing, and must not be copied. Returns NULL for an agent out
 * of range. Callable anywhere. */
SLING_API sling_machine *sling_crowd_machine(sling_crowd *crowd, uint32_t agent,
                                             sling_stand_in *room);

/** The machine of `agent`, one of `batch->agents`, whether the batch comes from a crowd or from a
 * single machine. Otherwise as sling_crowd_machine(). */
SLING_API sling_machine *sling_batch_machine(const sling_batch *batch, uint32_t agent,
                                             sling_stand_in *room);

/** The agent that a machine, such as `call->machine`, stands for; or `SLING_NO_AGENT`. */
SLING_API uint32_t sling_agent(const sling_machine *m);

/** As sling_start(). Other agents' callbacks and batch callbacks may call it too. */
SLING_API sling_status sling_crowd_start(sling_crowd *crowd, uint32_t agent);
/** As sling_start_in(), and callable where sling_crowd_start() is. */
SLING_API sling_status sling_crowd_start_in(sling_crowd *crowd, uint32_t agent,
                                            const sling_state_id *states, size_t count);
/** As sling_stop(). */
SLING_API sling_status sling_crowd_stop(sling_crowd *crowd, uint32_t agent);
/** As sling_send(). */
SLING_API sling_status sling_crowd_send(sling_crowd *crowd, uint32_t agent, sling_event_id event);
/** As sling_send_with(). */
SLING_API sling_status sling_crowd_send_with(sling_crowd *crowd, uint32_t agent,
                                             sling_event_id event, const void *payload,
                                             size_t size);
/** As sling_crowd_send_with(), but it never nests. From an agent's callback it gives
 * `SLING_QUEUED`. Posted events are sent in order, once no agent is inside a callback. One for an
 * agent that has stopped by then is dropped, even if it was started again. The payload is copied,
 * and must fit `payload_size`. Refused during sling_crowd_update_range(). */
SLING_API sling_status sling_crowd_post(sling_crowd *crowd, uint32_t agent, sling_event_id event,
                                        const void *payload, size_t size);
/** As sling_change(). */
SLING_API sling_status sling_crowd_change(sling_crowd *crowd, uint32_t agent, sling_state_id target,
                                          uint32_t flags);

/** Sends each message in turn, as sling_crowd_send() would. A bad one does not stop the others.
 * Returns `SLING_OK` or the first error. */
SLING_API sling_status sling_crowd_send_many(sling_crowd *crowd, const sling_message *rows,
                                             size_t count, size_t row_size);

/** Sends an event to every started agent. Returns `SLING_OK` or the first error; from a batch
 * callback, `SLING_QUEUED`. Refused during sling_crowd_update_range(). */
SLING_API sling_status sling_crowd_send_all(sling_crowd *crowd, sling_event_id event,
                                            const void *payload, size_t size);

/** As sling_update(), for every started agent. Returns `SLING_OK` or the first error. Refused
 * inside a callback. */
SLING_API sling_status sling_crowd_update(sling_crowd *crowd, uint32_t phase, float dt);

/** As sling_crowd_update(), for agents `first` up to but not including `end`. Both are multiples of
 * `SLING_CROWD_GRAIN`, or the capacity. Threads may update separate ranges at once. Then nothing
 * else may use the crowd, and callbacks may use only the agents of their own range. */
SLING_API sling_status sling_crowd_update_range(sling_crowd *crowd, uint32_t first, uint32_t end,
                                                uint32_t phase, float dt);

/** Splits the agents into `parts` nearly equal ranges, and returns where range `part` begins. It
 * ends where the next begins; `part == parts` gives the capacity. Callable anywhere. */
SLING_API uint32_t sling_crowd_split(const sling_crowd *crowd, uint32_t part, uint32_t parts);

/** As sling_advance(), for all agents. It visits only those that have reached a deadline. Returns
 * `SLING_OK` or the first error. Refused inside a callback. */
SLING_API sling_status sling_crowd_advance(sling_crowd *crowd, uint32_t ticks);
/** As sling_tick(), for all agents, which share one carried fraction. */
SLING_API sling_status sling_crowd_tick(sling_crowd *crowd, float seconds);
/** As sling_set_time_scale(). A paused agent costs nothing to advance. */
SLING_API sling_status sling_crowd_set_time_scale(sling_crowd *crowd, uint32_t agent, float scale);
/** As sling_next_deadline(), for the agent that is due first. Not during a range update. */
SLING_API uint64_t sling_crowd_next_deadline(const sling_crowd *crowd);

/** As sling_is_in(). */
SLING_API int32_t sling_crowd_is_in(const sling_crowd *crowd, uint32_t agent, sling_state_id state);

/** Lists the agents in a state in order of index, and returns how many there are; with no list it
 * only counts. State 0 gives the started agents. Not during a range update. */
SLING_API size_t sling_crowd_agents_in(const sling_crowd *crowd, sling_state_id state,
                                       uint32_t *agents, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
