#include "check.h"

#include "../engine/poll.h"
#include "../engine/select.h"
#include "../engine/step.h"
#include "shared_run.h"

static uint64_t bit_at(uint32_t place)
{
    return (uint64_t)1 << place % 64;
}

static void mark(sli_crowd_update *s, uint32_t agent)
{
    const uint32_t place = agent - s->chunk.first;
    s->chunk.marked[place / 64] |= bit_at(place);
    sli_prefetch_agent(s->crowd, agent);
}

/* A bit for each of the chunk's agents that this word of `marked` covers. */
static uint64_t all_in_word(const sli_chunk *chunk, uint32_t word)
{
    return chunk->count / 64 > word ? UINT64_MAX : bit_at(chunk->count) - 1;
}

int sli_claim_check(sli_crowd_call *call, uint32_t agent)
{
    sli_chunk *chunk = call->chunk;
    const uint32_t place = agent - chunk->first;
    if (place >= chunk->count)
        return 0;
    if (chunk->is_polling) { /* a guard has made the call, so the groups are out of date */
        for (uint32_t word = 0; word * 64 < chunk->count; word++)
            chunk->marked[word] = all_in_word(chunk, word);
        chunk->is_polling = 0;
        call->shared_run->run.pending |= SLI_PENDING_NEWS;
    }
    const int was_marked = (chunk->marked[place / 64] & bit_at(place)) != 0;
    chunk->marked[place / 64] &= ~bit_at(place);
    return was_marked;
}

static int is_polling(const sli_crowd_update *s)
{
    return s->chunk.is_polling && !s->crowd->is_freed;
}

/* For an agent whose poll has held, or has failed. Its own check meets that failure again. Returns
 * whether to go on polling. */
static SLI_NOINLINE int mark_polled(sli_crowd_update *s, uint32_t agent)
{
    sli_run *run = &s->shared_run.run;
    run->pending &= SLI_PENDING_GONE;
    run->error = SLING_OK;
    if (is_polling(s))
        mark(s, agent);
    return is_polling(s);
}

static SLI_NOINLINE void ask_group(sli_crowd_update *s, sli_question question,
                                   const uint32_t *agents, const uint32_t *end)
{
    sli_agent_run *self = &s->shared_run;
    const sling_crowd *crowd = s->crowd;
    const uintptr_t users = (uintptr_t)crowd->users;
    const size_t stride = crowd->stride;
    self->run.call.target = question.target;
    sli_call_to(&self->run, &question.callee);
    for (; agents != end; agents++) {
        sli_shared_run_visit(self, *agents, users + *agents * stride);
        if (question.filter &&
            !sli_passes(question.filter, self->run.call.user, sli_agent_view(crowd, *agents).words))
            continue;
        if (SLI_RARELY(question.guard(&self->run.call) || self->run.pending) &&
            !mark_polled(s, *agents))
            return;
    }
}

/* Returns 0 if generated code has no loop for the leaf. */
static int poll_by_code(sli_crowd_update *s, uint32_t leaf, const uint32_t *agents,
                        const uint32_t *end)
{
    const sling_code *code = sli_code_for_groups(s->crowd);
    if (!code || !code->poll_agents)
        return 0;
    const sling_group group = sli_group_for_code(&s->shared_run);
    sli_fetch_ahead(s, (uint32_t)(end - agents));
    while ((agents = code->poll_agents(&group, leaf, agents, end)) != NULL && agents != end &&
           mark_polled(s, *agents))
        agents++;
    return agents != NULL;
}

static void poll_groups(sli_crowd_update *s, uint32_t slot)
{
    const sli_plans *plans = &s->crowd->chart->plans;
    const sli_grouping *grouping = &s->grouping;
    sli_group_chunk(s, slot);
    for (const sli_group *group = grouping->groups;
         group < grouping->groups + grouping->group_count && is_polling(s); group++) {
        const uint32_t *first = grouping->agents + group->start;
        const uint32_t *end = grouping->agents + group[1].start;
        if (poll_by_code(s, group->leaf, first, end))
            continue;
        for (const sli_poll *poll = plans->polls[group->leaf]; is_polling(s) && poll->candidate;
             poll++) {
            sli_fetch_ahead(s, (uint32_t)(end - first));
            if (poll->question.guard)
                ask_group(s, poll->question, first, end);
            for (const uint32_t *agent = first; !poll->question.guard && agent != end; agent++)
                mark(s, *agent);
        }
    }
}

/* A bit for each of up to 64 agents that one slot's prefilter lets through. */
SLI_INLINE uint64_t prefilter_agents(const sling_crowd *crowd, uint32_t slot, sli_range agents,
                                     uint32_t size)
{
    const sli_prefilter *prefilters = crowd->chart->plans.prefilters;
    const size_t cell_count = crowd->chart->layout.cell_count;
    const size_t stride = crowd->stride;
    const sli_cell *leaf = sli_agent_view(crowd, agents.first).cells + SLI_FIRST_SLOT_CELL + slot;
    const char *user = sli_agent_user(crowd, agents.first);
    uint64_t passed = 0;
    for (uint32_t i = 0; i < agents.end - agents.first; i++, leaf += cell_count, user += stride)
        if (sli_passes_prefilter(&prefilters[*leaf], size, user))
            passed |= (uint64_t)1 << i;
    return passed;
}

/* Each size of prefilter has a loop of its own. */
static SLI_NOINLINE uint64_t prefilter_slots(const sling_crowd *crowd, sli_range agents)
{
    const sli_plans *plans = &crowd->chart->plans;
    uint64_t passed = 0;
    for (uint32_t slot = plans->polled_slots.first; slot < plans->polled_slots.end; slot++)
        passed |= plans->prefilter_size <= 2 ? prefilter_agents(crowd, slot, agents, 2)
                  : plans->prefilter_size == 3
                      ? prefilter_agents(crowd, slot, agents, 3)
                      : prefilter_agents(crowd, slot, agents, SLI_PREFILTER_SIZE);
    return passed;
}

/* Where prefilters cover every poll, the agents need no grouping. */
static void poll_by_prefilters(sli_crowd_update *s)
{
    const uint32_t end = s->chunk.first + s->chunk.count;
    for (uint32_t first = s->chunk.first; first < end; first += 64) {
        sli_fetch_ahead(s, 64);
        for (uint64_t passed =
                 prefilter_slots(s->crowd, (sli_range){first, sli_min(first + 64, end)});
             passed; passed &= passed - 1)
            mark(s, first + sli_lowest_bit(passed));
    }
}

static void poll_chunk(sli_crowd_update *s)
{
    sli_dry_run unreported = {0};
    sli_run *run = &s->shared_run.run;
    sli_set_event(run, 0, NULL, 0);
    sli_set_phase(run, 0, 0);
    run->stage = SLI_READING;
    run->view.chart = s->crowd->chart;
    run->dry_run = &unreported;
    if (sli_is_prefiltered(s->crowd))
        poll_by_prefilters(s);
    else
        for (sli_range slots = s->crowd->chart->plans.polled_slots;
             slots.first < slots.end && is_polling(s); slots.first++)
            poll_groups(s, slots.first);
    run->dry_run = NULL;
    sli_shared_run_leave(&s->shared_run);
}

/* The bits of a column of the crowd that go with a word of `marked`. */
static uint64_t word_of(const uint64_t *column, const sli_chunk *chunk, uint32_t word)
{
    return column[chunk->first / 64 + word] >> chunk->first % 64 & all_in_word(chunk, word);
}

/* A hook that wants polls is told of the false ones too, by a search that takes nothing. */
static void trace_unmarked(sli_crowd_update *s, uint32_t word)
{
    const sling_crowd *crowd = s->crowd;
    uint64_t traced = crowd->chart->traces_polls ? all_in_word(&s->chunk, word) : 0;
    if (crowd->tracing.tracer && crowd->tracing.tracer->chart.traces_polls)
        traced |= word_of(crowd->tracing.agents, &s->chunk, word);
    for (traced &= ~s->chunk.marked[word]; traced && is_polling(s); traced &= traced - 1) {
        sli_agent_run self;
        sli_selection selection;
        sli_agent_open(&self, s->crowd, s->chunk.first + word * 64 + sli_lowest_bit(traced),
                       s->shared_run.run.scratch);
        self.run.is_polling = 1;
        sli_select_eventless(&self.run, &selection, NULL);
        sli_agent_close(&self, SLING_OK);
    }
}

void sli_check_chunk(sli_crowd_update *s)
{
    sli_chunk *chunk = &s->chunk;
    const uint32_t words = (chunk->count + 63) / 64;
    for (uint32_t word = 0; word < words; word++)
        chunk->marked[word] = word_of(s->crowd->overdue, chunk, word);
    chunk->is_checking = chunk->is_polling = 1;
    if (s->crowd->chart->plans.polled_slots.end > 0) {
        poll_chunk(s);
        for (uint32_t word = 0; word < words && is_polling(s); word++)
            trace_unmarked(s, word);
    }
    chunk->is_polling = 0;
    for (uint32_t word = 0; word < words; word++) {
        for (uint64_t *marked = &chunk->marked[word]; *marked && !s->crowd->is_freed;) {
            sli_agent_run self;
            sli_agent_open(&self, s->crowd, chunk->first + word * 64 + sli_lowest_bit(*marked),
                           s->shared_run.run.scratch);
            *marked &= *marked - 1;
            if (sli_is_running(&self.run))
                sli_settle_from(&self.run, NULL);
            sli_note_status(s, sli_agent_close(&self, SLING_OK));
        }
    }
    chunk->is_checking = 0;
}
