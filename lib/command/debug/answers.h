/* What the page asks of a timeline. page/types.d.ts describes the answers. */
#ifndef DEBUG_ANSWERS_H
#define DEBUG_ANSWERS_H

#include "timeline.h"

/* Everyone's state at the position `at`, at `time`, or both. `character` is given in full. `name`
 * and `state` filter the list of characters, and `order=stay` sorts it. */
json_t *answer_moment(timeline *t, const json_t *query);

/* What `character` was in between the times `from` and `to`, as fine as `width` pixels show;
 * and the values of the variable `plot`. */
json_t *answer_lanes(timeline *t, const json_t *query);

/* The lines on both sides of the position `at` that have all the words of `search`, for `character`
 * or else for everyone. A character's whole name among the words stands for that one. */
json_t *answer_log(timeline *t, const json_t *query);

/* The first line after the position `at`, or with `direction=earlier` before the cursor at `at` and
 * `time`, at which the state `enters` enters, or the event `ignored` is ignored; empty means any.
 * With neither, it finds any outcome of an event or a timer. `character` limits it to one. */
json_t *answer_find(timeline *t, const json_t *query);

#endif
