/** @file
 * Reading a compiled chart. A chart never changes, so every function except sling_chart_free() may
 * be called anywhere, from any thread. The names and lists that you get live as long as the chart.
 */
#ifndef STATELING_CHART_H
#define STATELING_CHART_H

#include "builder.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Frees a chart. Free its machines and crowds first. Then this is safe inside a callback too,
 * except in a guard or the trace hook. */
SLING_API void sling_chart_free(sling_chart *chart);

/** A state's name, or NULL if it has none. */
SLING_API const char *sling_state_name(const sling_chart *chart, sling_state_id state);
/** An event's name, or NULL if it has none. */
SLING_API const char *sling_event_name(const sling_chart *chart, sling_event_id event);
/** The state with this name, or 0. */
SLING_API sling_state_id sling_find_state(const sling_chart *chart, const char *name);
/** The event with this name, or 0. */
SLING_API sling_event_id sling_find_event(const sling_chart *chart, const char *name);
/** The event with this name or else its nearest family, so `hit` for `hit.acid`; or 0. */
SLING_API sling_event_id sling_match_event(const sling_chart *chart, const char *name);
/** A state's parent; 0 for a top-level state. */
SLING_API sling_state_id sling_state_parent(const sling_chart *chart, sling_state_id state);
/** The event whose rows take this one too, by its `family` or by its name; or 0. */
SLING_API sling_event_id sling_event_family(const sling_chart *chart, sling_event_id event);

/** Lists the states, each before its children, and returns how many there are. */
SLING_API size_t sling_chart_states(const sling_chart *chart, sling_state_id *states,
                                    size_t capacity);
/** Lists the events that any row names, in order of id, and returns how many there are. */
SLING_API size_t sling_chart_events(const sling_chart *chart, sling_event_id *events,
                                    size_t capacity);
/** How many transition rows there are. */
SLING_API size_t sling_chart_transition_count(const sling_chart *chart);

/** Copies out a state's row as it was added; `row_size` is `sizeof *row`. State 0 gives the root,
 * with what sling_set_initial() set. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_chart_state(const sling_chart *chart, sling_state_id state,
                                         sling_state_def *row, size_t row_size);
/** Copies out the transition row with this number. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_chart_transition(const sling_chart *chart, size_t number,
                                              sling_transition_def *row, size_t row_size);
/** Copies out the options in force. Set `options->size` first. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_chart_options(const sling_chart *chart, sling_options *options);

/** A hash of all that decides what a chart does, for a handshake between peers: its rows in their
 * order, constants, tags, tick rate, flags and counted limits. For a callback, only its name
 * counts, and whether it is set. It is equal on every platform, so offsets and sizes in bytes do
 * not count. It takes time in proportion to the chart's size. */
SLING_API uint64_t sling_chart_hash(const sling_chart *chart);

/** The bytes that the chart itself takes. */
SLING_API size_t sling_chart_size(const sling_chart *chart);
/** The bytes of stack that a call on one of its machines sets aside for queues and lists. */
SLING_API size_t sling_stack_size(const sling_chart *chart);

#ifdef __cplusplus
}
#endif
#endif
