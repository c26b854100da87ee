/* Running a chunk's update callbacks. Each state's callback gets all of its agents together. */
#include "../engine/update.h"
#include "chunks.h"
#include "shared_run.h"

/* Short batches spread the fetches out, and leave each agent some of the batch queue. */
enum { LONGEST_BATCH = 128, LONGEST_STRETCH = 16 };

static int has_stayed(const sli_crowd_update *s, uint32_t agent, const sli_node *node)
{
    const sli_chunk *chunk = &s->chunk;
    const size_t slots = s->crowd->chart->layout.slot_count;
    return node->depth < chunk->changed_from[(agent - chunk->first) * slots + node->slot];
}

static void call_batch(sli_crowd_update *s, const sli_node *node, const uint32_t *agents,
                       uint32_t count, float dt)
{
    if (SLI_RARELY(s->chunk.is_disturbed)) {
        uint32_t stayed = 0;
        for (uint32_t i = 0; i < count; i++)
            if (has_stayed(s, agents[i], node))
                s->grouping.spare[stayed++] = agents[i];
        if (stayed == 0)
            return;
        agents = s->grouping.spare;
        count = stayed;
    }
    const sling_batch batch = {.users = s->crowd->users,
                               .agents = agents,
                               .count = count,
                               .dt = dt,
                               .stride = s->crowd->stride,
                               .data = node->def->data,
                               .crowd = s->crowd,
                               .state = node->id,
                               .phase = s->phase};
    s->crowd_call->batch_queue = s->batch_queue;
    node->def->batch[s->phase](&batch);
    s->crowd_call->batch_queue = NULL;
    if (SLI_RARELY(s->batch_queue->used > 0 || s->batch_queue->error))
        sli_note_status(s, sli_batch_queue_deliver(s->batch_queue, s->crowd, s->crowd_call));
}

/* The end of a short stretch of agents that are all still in the state. */
static const uint32_t *skip_stayed(const sli_crowd_update *s, const sli_node *node,
                                   const uint32_t *agents, const uint32_t *end)
{
    for (uint32_t i = 0; i < LONGEST_STRETCH && agents != end && has_stayed(s, *agents, node); i++)
        agents++;
    return agents;
}

static void call_each(sli_crowd_update *s, const sli_node *node, const uint32_t *agents,
                      const uint32_t *end, float dt)
{
    while (agents != end && !s->crowd->is_freed) {
        const uint32_t *stayed = s->chunk.is_disturbed ? skip_stayed(s, node, agents, end) : end;
        if (stayed == agents) {
            agents++;
            continue;
        }
        agents = sli_shared_run_update(&s->shared_run, node, s->phase, dt, agents, stayed);
        if (s->shared_run.run.pending)
            sli_note_status(s, sli_shared_run_settle(&s->shared_run));
    }
    sli_shared_run_leave(&s->shared_run);
}

/* A batch has one dt, so agents with different time scales come in different batches. */
static SLI_NOINLINE void call_by_dt(sli_crowd_update *s, const sli_node *node,
                                    const uint32_t *agents, uint32_t count)
{
    uint32_t alike[LONGEST_BATCH];
    uint32_t others[LONGEST_BATCH];
    while (count > 0 && !s->crowd->is_freed) {
        const float dt = s->dts[agents[0] - s->chunk.first];
        uint32_t alike_count = 0;
        uint32_t other_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (s->dts[agents[i] - s->chunk.first] == dt)
                alike[alike_count++] = agents[i];
            else
                others[other_count++] = agents[i];
        }
        if (node->def->batch[s->phase])
            call_batch(s, node, alike, alike_count, dt);
        else
            call_each(s, node, alike, alike + alike_count, dt);
        agents = others;
        count = other_count;
    }
}

/* For a state whose first agents are in this group. */
static void update_state(sli_crowd_update *s, const sli_node *node, const sli_group *group)
{
    const sli_grouping *grouping = &s->grouping;
    const sli_group *end = group + 1;
    while (end < grouping->groups + grouping->group_count && end->leaf < node->end)
        end++;
    if (!node->def->batch[s->phase] && !s->dts) {
        sli_fetch_ahead(s, (uint32_t)(end->start - group->start));
        call_each(s, node, grouping->agents + group->start, grouping->agents + end->start, s->dt);
        return;
    }
    for (uint32_t at = group->start; at < end->start && !s->crowd->is_freed; at += LONGEST_BATCH) {
        const uint32_t count = sli_min(end->start - at, LONGEST_BATCH);
        sli_fetch_ahead(s, count);
        if (s->dts)
            call_by_dt(s, node, grouping->agents + at, count);
        else
            call_batch(s, node, grouping->agents + at, count, s->dt);
    }
}

/* Each group brings the states above its leaf that the group before it does not share. */
static void update_groups(sli_crowd_update *s)
{
    const sling_chart *chart = s->crowd->chart;
    const sli_grouping *grouping = &s->grouping;
    uint32_t last_leaf = SLI_ROOT;
    for (const sli_group *group = grouping->groups;
         group < grouping->groups + grouping->group_count; last_leaf = group->leaf, group++) {
        for (const uint16_t *state = chart->plans.phases[s->phase].by_leaf[group->leaf]; *state;
             state++) {
            if (*state > last_leaf)
                update_state(s, &chart->nodes[*state], group);
            if (s->crowd->is_freed)
                return;
        }
    }
}

void sli_update_chunk(sli_crowd_update *s)
{
    const sling_chart *chart = s->crowd->chart;
    const size_t slot_count = chart->layout.slot_count;
    sli_range slots = chart->plans.phases[s->phase].slots;
    sli_chunk *chunk = &s->chunk;
    if (chunk->is_disturbed)
        memset(s->changed_from, SLI_UNCHANGED, chunk->count * slot_count);
    chunk->is_disturbed = 0;
    chunk->changed_from = s->changed_from;
    for (; slots.first < slots.end && !s->crowd->is_freed; slots.first++) {
        sli_group_chunk(s, slots.first);
        update_groups(s);
    }
    chunk->changed_from = NULL;
}
