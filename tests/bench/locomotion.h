/* The chart of agent.h, written four ways. Each `*_events` is a contender's `run` for an
 * event_stream, and makes exactly one call that is not inlined for each event. */
#ifndef BENCH_LOCOMOTION_H
#define BENCH_LOCOMOTION_H

#include "crowd.h"

#ifdef __cplusplus
extern "C" {
#endif

lap leaf_first_events(const void *input, const void *variant);
lap event_first_events(const void *input, const void *variant);
lap bubbling_events(const void *input, const void *variant);
extern const crowd_driver leaf_first_crowd;
extern const crowd_driver event_first_crowd;
extern const crowd_driver bubbling_crowd;
/* Takes out the events that the chart would ignore. */
void drop_ignored_events(event_stream *stream);

lap bare_table_events(const void *input, const void *variant);

lap msm_events(const void *input, const void *variant);
extern const crowd_driver msm_crowd;

typedef enum update_style { PER_AGENT, BATCHED } update_style;
sling_chart *locomotion_chart(update_style style);
lap stateling_events(const void *input, const void *variant);
lap generated_events(const void *input, const void *variant);
extern const crowd_driver batched_crowd;
extern const crowd_driver per_agent_crowd;
extern const crowd_driver separate_machines;

#ifdef __cplusplus
}
#endif
#endif
