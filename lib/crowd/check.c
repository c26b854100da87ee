#include "check.h"

#include "../engine/poll.h"
#include "../engine/step.h"
#include "shared_run.h"

/* An agent's progress. From STOPPED_AT on, it is that plus the index of the poll that held. */
enum { WITH_ITS_GROUP, FINISHED, FROM_THE_START, STOPPED_AT };

static void set_aside(sli_chunk *chunk, uint32_t place, uint32_t progress)
{
    chunk->progress[place] = progress;
    chunk->set_aside[place / 64] |= (uint64_t)1 << place % 64;
}

void sli_forget_check(sli_chunk *chunk, uint32_t agent)
{
    if (agent - chunk->first < chunk->count)
        set_aside(chunk, agent - chunk->first, FINISHED);
}

/* For an agent that a guard of another has reached. Groups come in the order of their polls, and a
 * group's agents in the order of their indices, so that says how far it has got. */
static const sli_poll *poll_alone(sli_agent_run *self)
{
    sli_run *run = &self->run;
    const sli_plans *plans = &run->view.chart->plans;
    const sli_poll *current = self->job->chunk->poll;
    const int is_asked = self->stand_in.own.agent < self->job->shared_run->stand_in.own.agent;
    const sli_poll *poll = plans->polls_by_leaf[sli_active_leaf(&run->view, current->slot)];
    while (poll->choice && poll < current + is_asked)
        poll++;
    run->stage = SLI_READING;
    poll = sli_poll_list(run, poll);
    return poll ? poll : sli_poll_slots(run, plans, run->view.cells, current->slot + 1);
}

void sli_finish_check(sli_agent_run *self)
{
    sli_chunk *chunk = self->job->chunk;
    const uint32_t place = self->stand_in.own.agent - chunk->first;
    if (place >= chunk->count)
        return;
    const uint32_t progress = chunk->progress[place];
    set_aside(chunk, place, FINISHED);
    const sli_poll *poll = NULL;
    if (progress >= STOPPED_AT)
        poll = &self->stand_in.chart->plans.polls[progress - STOPPED_AT];
    else if (progress == WITH_ITS_GROUP && chunk->poll)
        poll = poll_alone(self);
    if ((poll || progress == FROM_THE_START) && !sli_is_gone(&self->run))
        sli_settle_from(&self->run, poll);
}

/* `agents` has a bit for each of the crowd's that must do all of its check alone. */
static void set_aside_all(const uint64_t *agents, sli_chunk *chunk)
{
    const uint32_t end = chunk->first + chunk->count;
    for (uint32_t block = sli_block_of(chunk->first); block < sli_blocks_for(end); block++) {
        for (uint64_t bits = agents[block]; bits; bits &= bits - 1) {
            const uint32_t place = block * SLING_CROWD_GRAIN + sli_lowest_bit(bits) - chunk->first;
            if (place < chunk->count)
                set_aside(chunk, place, FROM_THE_START);
        }
    }
}

/* Returns the first agent for which the guard holds or frees the crowd, or `end`. It is a function
 * of its own so that what it needs stays in registers. */
static SLI_NOINLINE const uint32_t *ask_until_held(sli_agent_run *self, sling_guard_fn guard,
                                                   const uint32_t *agents, const uint32_t *end)
{
    const uintptr_t users = (uintptr_t)self->stand_in.link.crowd->users;
    const size_t stride = self->stand_in.link.crowd->stride;
    const uint32_t *progress = self->job->chunk->progress;
    const uint32_t first = self->job->chunk->first;
    for (; agents != end; agents++) {
        const uint32_t agent = *agents;
        if (SLI_RARELY(progress[agent - first] != WITH_ITS_GROUP))
            continue;
        sli_shared_run_visit(self, agent, users + agent * stride);
        if (SLI_RARELY(guard(&self->run.call)) || SLI_RARELY(sli_is_gone(&self->run)))
            break;
    }
    return agents;
}

/* The same for a row with a condition. */
static const uint32_t *test_until_held(sli_agent_run *self, const sli_filter *filter,
                                       const uint32_t *agents, const uint32_t *end)
{
    const sling_crowd *crowd = self->stand_in.link.crowd;
    const sli_chunk *chunk = self->job->chunk;
    for (; agents != end; agents++) {
        char *user = sli_agent_user(crowd, *agents);
        if (SLI_USUALLY(!sli_passes(filter, user, sli_agent_view(crowd, *agents).words)) ||
            chunk->progress[*agents - chunk->first] != WITH_ITS_GROUP)
            continue;
        sli_shared_run_visit(self, *agents, (uintptr_t)user);
        if (sli_test_row(&self->run.call) || sli_is_gone(&self->run))
            break;
    }
    return agents;
}

static void ask_group(sli_sweep *s, const sli_poll *poll, const uint32_t *agents,
                      const uint32_t *end)
{
    sli_chunk *chunk = &s->chunk;
    sli_agent_run *self = &s->shared_run;
    const uint32_t stopped = STOPPED_AT + (uint32_t)(poll - s->crowd->chart->plans.polls);
    chunk->poll = poll;
    self->run.call.target = poll->target;
    sli_call_to(&self->run, &poll->callee);
    for (; agents != end; agents++) {
        if (poll->filter)
            agents = test_until_held(self, poll->filter, agents, end);
        else if (poll->guard)
            agents = ask_until_held(self, poll->guard, agents, end);
        if (agents == end || sli_is_gone(&self->run))
            return;
        if (chunk->progress[*agents - chunk->first] == WITH_ITS_GROUP) {
            set_aside(chunk, *agents - chunk->first, stopped);
            sli_prefetch_agent(s->crowd, *agents);
        }
    }
}

static void poll_slot(sli_sweep *s, uint32_t slot)
{
    const sli_plans *plans = &s->crowd->chart->plans;
    const sli_grouping *grouping = &s->grouping;
    sli_group_chunk(s, slot);
    for (const sli_group *group = grouping->groups;
         group < grouping->groups + grouping->group_count; group++) {
        for (const sli_poll *poll = plans->polls_by_leaf[group->leaf]; poll->choice; poll++) {
            sli_fetch_ahead(s, (uint32_t)(group[1].start - group->start));
            ask_group(s, poll, grouping->agents + group->start, grouping->agents + group[1].start);
            if (s->crowd->is_freed)
                return;
        }
    }
}

static void poll_groups(sli_sweep *s)
{
    sli_run *run = &s->shared_run.run;
    sli_set_event(run, 0, NULL, 0);

    sli_set_phase(run, 0, 0);
    run->stage = SLI_READING;
    for (sli_range slots = s->crowd->chart->plans.polled_slots;
         slots.first < slots.end && !s->crowd->is_freed; slots.first++)
        poll_slot(s, slots.first);
    sli_shared_run_leave(&s->shared_run);
    s->chunk.poll = NULL;
}

SLI_INLINE void screen_agents(sli_sweep *s, uint32_t slot, sli_range places, uint32_t screen_size)
{
    const sling_crowd *crowd = s->crowd;
    const sli_screen *screens = crowd->chart->plans.screens;
    const size_t cell_count = crowd->chart->layout.cell_count;
    const size_t stride = crowd->stride;
    const uint32_t first = s->chunk.first + places.first;
    const sli_cell *leaf = sli_agent_view(crowd, first).cells + SLI_FIRST_SLOT_CELL + slot;
    const char *user = sli_agent_user(crowd, first);
    uint64_t passed = 0;
    for (uint32_t i = 0; i < places.end - places.first; i++, leaf += cell_count, user += stride)
        if (sli_passes_screen(&screens[*leaf], screen_size, user) && *leaf)
            passed |= (uint64_t)1 << i;
    for (; passed; passed &= passed - 1) {
        set_aside(&s->chunk, places.first + sli_lowest_bit(passed), FROM_THE_START);
        sli_prefetch_agent(crowd, first + sli_lowest_bit(passed));
    }
}

/* For up to 64 agents. Each size of screen has a loop of its own. */
static SLI_NOINLINE void screen_block(sli_sweep *s, uint32_t slot, sli_range places)
{
    const uint32_t size = s->crowd->chart->plans.screen_size;
    if (size <= 2)
        screen_agents(s, slot, places, 2);
    else if (size == 3)
        screen_agents(s, slot, places, 3);
    else
        screen_agents(s, slot, places, SLI_SCREEN_SIZE);
}

/* Where screens cover every poll, the whole chunk is one group. */
static void screen_chunk(sli_sweep *s)
{
    const sli_range slots = s->crowd->chart->plans.polled_slots;
    for (uint32_t first = 0; first < s->chunk.count; first += 64) {
        sli_fetch_ahead(s, 64);
        for (uint32_t slot = slots.first; slot < slots.end; slot++)
            screen_block(s, slot, (sli_range){first, sli_min(first + 64, s->chunk.count)});
    }
}

/* By rising index. Their callbacks can reach others, and so set more bits. */
static void finish_set_aside(sli_sweep *s)
{
    sli_chunk *chunk = &s->chunk;
    const uint32_t words = sli_blocks_for(chunk->count);
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t bits = chunk->set_aside[word]; bits && !s->crowd->is_freed;
             bits &= bits - 1) {
            sli_agent_run self;
            sli_agent_open(&self, s->crowd, chunk->first + word * 64 + sli_lowest_bit(bits),
                           s->shared_run.run.scratch);
            sli_finish_check(&self);
            sli_note_status(s, sli_agent_close(&self, SLING_OK));
        }
    }
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t *bits = &chunk->set_aside[word]; *bits; *bits &= *bits - 1)
            chunk->progress[word * 64 + sli_lowest_bit(*bits)] = WITH_ITS_GROUP;
}

void sli_check_chunk(sli_sweep *s)
{
    sli_chunk *chunk = &s->chunk;
    chunk->progress = s->progress;
    set_aside_all(s->crowd->overdue, chunk);
    if (s->crowd->tracing.tracer && (s->crowd->tracing.tracer->flags & SLING_WITH_POLLS))
        set_aside_all(s->crowd->tracing.agents, chunk);
    if (sli_is_screened(s->crowd))
        screen_chunk(s);
    else if (s->crowd->chart->plans.polled_slots.end > 0)
        poll_groups(s);
    finish_set_aside(s);
    chunk->progress = NULL;
}
