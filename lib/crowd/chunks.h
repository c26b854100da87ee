/* One update of a crowd, or of a range of it. It goes a chunk at a time, so that a
 * chunk's characters stay in the cache: it checks their rows, runs their callbacks, and checks
 * again. Each of those works on groups of agents that are in one state, which leaves the processor
 * nothing to mispredict. */
#ifndef SLI_CHUNKS_H
#define SLI_CHUNKS_H

#include "batch_queue.h"
#include "grouping.h"

typedef struct sli_crowd_update {
    sling_crowd *crowd;
    sli_crowd_call *crowd_call;
    uint32_t phase;
    float dt;
    sling_status status;
    sli_agent_run shared_run;
    sli_chunk chunk;
    size_t fetched, fetch_end; /* offsets among the characters, in the next chunk */

    /* In the workspace. */
    sli_grouping grouping;
    sli_batch_queue *batch_queue;
    uint8_t *changed_from;
    float *dts; /* by place in the chunk, on a chart with time scales; otherwise NULL */
} sli_crowd_update;

/* For an update over this many agents. */
size_t sli_workspace_words(const sling_chart *chart, uint32_t agent_count, int has_batches);

static inline void sli_note_status(sli_crowd_update *s, sling_status status)
{
    s->status = sli_first_error(s->status, status);
}

/* Groups the chunk by its leaves in one slot, unless it still is. */
void sli_group_chunk(sli_crowd_update *s, uint32_t slot);
/* Call before working on this many agents. It fetches a share of the next chunk. */
void sli_fetch_ahead(sli_crowd_update *s, uint32_t agent_count);

/* Runs the chunk's update callbacks. */
void sli_update_chunk(sli_crowd_update *s);

#endif
