#include "chunks.h"

#include "../engine/update.h"
#include "check.h"
#include "shared_run.h"

enum { CACHE_LINE = 64, RANGE_POST_WORDS = 128 };

/* In words. */
typedef struct workspace_sizes {
    size_t batch_queue, grouping, marked, changes, dts;
} workspace_sizes;

static uint32_t longest_chunk(const sling_chart *chart, uint32_t agent_count)
{
    return sli_min(sli_chunk_length(chart), sli_grains_for(agent_count) * SLING_CROWD_GRAIN);
}

static workspace_sizes size_workspace(const sling_chart *chart, uint32_t agent_count,
                                      int has_batches)
{
    const uint32_t length = longest_chunk(chart, agent_count);
    return (workspace_sizes){
        .batch_queue = has_batches ? sli_batch_queue_words(chart) : 0,
        .grouping = sli_grouping_words(length),
        .marked = sli_grains_for(length),
        .changes = sli_words_for((size_t)length * chart->layout.slot_count),
        .dts = chart->layout.time_scale_offset ? sli_words_for(length * sizeof(float)) : 0,
    };
}

size_t sli_workspace_words(const sling_chart *chart, uint32_t agent_count, int has_batches)
{
    const workspace_sizes sizes = size_workspace(chart, agent_count, has_batches);
    return sizes.batch_queue + sizes.grouping + sizes.marked + sizes.changes + sizes.dts;
}

static int has_batches(const sling_chart *chart, uint32_t phase)
{
    return chart->batch_phases >> phase & 1;
}

static void share_out_workspace(sli_crowd_update *s, uint64_t *words, uint32_t agent_count)
{
    const sling_chart *chart = s->crowd->chart;
    const workspace_sizes sizes = size_workspace(chart, agent_count, has_batches(chart, s->phase));
    sli_grouping_prepare(&s->grouping, words, longest_chunk(chart, agent_count));
    words += sizes.grouping;
    s->crowd_call->chunk = &s->chunk;
    s->chunk = (sli_chunk){.marked = words, .is_disturbed = 1};
    words += sizes.marked;
    s->changed_from = (uint8_t *)words;
    words += sizes.changes;
    s->dts = sizes.dts > 0 ? (float *)words : NULL;
    words += sizes.dts;
    s->batch_queue = sizes.batch_queue > 0 ? sli_batch_queue_init(words, chart) : NULL;
}

void sli_group_chunk(sli_crowd_update *s, uint32_t slot)
{
    sli_chunk *chunk = &s->chunk;
    if (chunk->grouped_slot != slot)
        sli_group_agents(&s->grouping, s->crowd, chunk->first, chunk->count, slot, s->phase);
    chunk->grouped_slot = slot;
}

/* For the next chunk. Its cells are few enough to fetch at once. */
static void plan_fetches(sli_crowd_update *s, uint32_t first, uint32_t end)
{
    const sling_crowd *crowd = s->crowd;
    const size_t cell_count = crowd->chart->layout.cell_count;
    const size_t step = sli_max(crowd->chart->layout.cell_count, CACHE_LINE / sizeof(uint16_t));
    for (size_t cell = first * cell_count; cell < end * cell_count; cell += step)
        SLI_PREFETCH(crowd->cells + cell);
    s->fetched = first * crowd->stride;
    s->fetch_end = end * crowd->stride;
}

/* Spread between the callbacks, the fetches overlap their work. In one burst they would stall. */
void sli_fetch_ahead(sli_crowd_update *s, uint32_t agent_count)
{
    const size_t bytes = agent_count * s->crowd->stride / 2; /* most have two callbacks or more */
    const size_t step = s->crowd->stride > CACHE_LINE ? s->crowd->stride : CACHE_LINE;
    const size_t end = bytes < s->fetch_end - s->fetched ? s->fetched + bytes : s->fetch_end;
    const char *users = s->crowd->users;
    size_t at = s->fetched;
    for (; at + 3 * step < end; at += 4 * step) {
        SLI_PREFETCH(users + at);
        SLI_PREFETCH(users + at + step);
        SLI_PREFETCH(users + at + 2 * step);
        SLI_PREFETCH(users + at + 3 * step);
    }
    s->fetched = at < end ? at : end;
}

static int check_chunk(void *subject)
{
    sli_check_chunk(subject);
    return !((sli_crowd_update *)subject)->crowd->is_freed;
}

static int update_chunk(void *subject)
{
    sli_update_chunk(subject);
    return !((sli_crowd_update *)subject)->crowd->is_freed;
}

static void visit_chunk(sli_crowd_update *s, uint32_t first, uint32_t count)
{
    sli_chunk *chunk = &s->chunk;
    chunk->first = first;
    chunk->count = count;
    chunk->grouped_slot = SLI_NONE;
    for (uint32_t i = 0; s->dts && i < count; i++)
        s->dts[i] = sli_scale_dt(s->crowd->clocks[first + i].time_scale.scale, s->dt);
    sli_check_update_check(s, sli_chart_has(s->crowd->chart, SLING_POLL_ONCE), check_chunk,
                           update_chunk);
}

static sling_status update_in_chunks(sling_crowd *crowd, sli_crowd_call *call, sli_range agents,
                                     uint32_t phase, float dt, uint64_t *workspace)
{
    SLI_STACK_WORDS(scratch, crowd->chart->layout.scratch_words);
    sli_crowd_update s = {.crowd = crowd, .crowd_call = call, .phase = phase, .dt = dt};
    share_out_workspace(&s, workspace, agents.end - agents.first);
    sli_shared_run_init(&s.shared_run, crowd, call, scratch);

    const uint32_t length = sli_chunk_length(crowd->chart);
    const int fetches = sli_outgrows_cache(crowd);
    for (uint32_t at = agents.first; at < agents.end && !crowd->is_freed; at += length) {
        if (fetches)
            plan_fetches(&s, sli_min(at + length, agents.end),
                         sli_min(at + 2 * length, agents.end));
        visit_chunk(&s, at, sli_min(length, agents.end - at));
    }
    call->runs = call->shared_run = NULL;
    call->chunk = NULL;
    return s.status;
}

sling_status sling_crowd_update(sling_crowd *crowd, uint32_t phase, float dt)
{
    const sling_status status =
        sli_first_error(sli_check_crowd_at_rest(crowd), sli_check_update(phase, dt));
    if (status < 0)
        return status;
    sli_crowd_call call;
    sli_begin_whole_call(crowd, &call);
    return sli_end_whole_call(crowd, update_in_chunks(crowd, &call, (sli_range){0, crowd->capacity},
                                                      phase, dt, crowd->workspace));
}

static int is_range_edge(const sling_crowd *crowd, uint32_t agent)
{
    return agent == crowd->capacity || (agent < crowd->capacity && agent % SLING_CROWD_GRAIN == 0);
}

static sling_status check_range(const sling_crowd *crowd, uint32_t first, uint32_t end)
{
    if (!crowd)
        return SLING_ERROR_ARGUMENT;
    if (first > end || !is_range_edge(crowd, first) || !is_range_edge(crowd, end))
        return SLING_ERROR_RANGE;
    for (uint32_t agent = first; agent < end; agent += SLING_CROWD_GRAIN)
        if (sli_crowd_call_of(crowd, agent))
            return SLING_ERROR_BUSY;
    return SLING_OK;
}

sling_status sling_crowd_update_range(sling_crowd *crowd, uint32_t first, uint32_t end,
                                      uint32_t phase, float dt)
{
    const sling_status status =
        sli_first_error(check_range(crowd, first, end), sli_check_update(phase, dt));
    if (status < 0 || first == end)
        return status;
    /* Threads cannot share the crowd's workspace. */
    SLI_STACK_WORDS(workspace, sli_workspace_words(crowd->chart, end - first,
                                                   has_batches(crowd->chart, phase)));
    sli_crowd_call call;
    uint64_t post_words[RANGE_POST_WORDS];
    sli_posts posts = sli_no_posts(post_words, RANGE_POST_WORDS);
    sli_begin_range_call(crowd, &call, &posts, first, end);
    return sli_end_range_call(
        crowd, first, end,
        update_in_chunks(crowd, &call, (sli_range){first, end}, phase, dt, workspace));
}
