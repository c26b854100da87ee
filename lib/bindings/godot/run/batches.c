#include "batches.h"
#include "bindings.h"
#include "properties.h"
#include "runner.h"

typedef struct state_batch {
    const callback *called;
    sli_list agents; /* uint32_t */
} state_batch;

typedef struct batches {
    sli_arena arena;
    sling_state_id *order; /* each state before its children */
    state_batch *by_state;
    int is_collecting;
} batches;

static void begin_collecting(instance *self)
{
    if (!self->batches) {
        const size_t count = self->source->states.names.count;
        batches *all = self->batches = gd_allocate(1, sizeof *all);
        all->arena = GD_ARENA;
        all->order = sli_arena_take(&all->arena, count, sizeof *all->order);
        all->by_state = sli_arena_take(&all->arena, count + 1, sizeof *all->by_state);
        sling_chart_states(self->program->chart, all->order, count);
    }
    self->batches->is_collecting = 1;
}

void free_batches(instance *self)
{
    if (self->batches)
        sli_arena_release(&self->batches->arena);
    gd_release(self->batches);
}

void add_to_batch(instance *self, const sling_batch *batch, const callback *called)
{
    batches *all = self->batches;
    if (!all->is_collecting)
        return;
    state_batch *collected = &all->by_state[batch->state];
    collected->called = called;
    sli_list_append(&all->arena, &collected->agents, batch->agents, batch->count, sizeof(uint32_t));
}

/* An earlier script may have sent some of them elsewhere. */
static void keep_those_in(const instance *self, sling_state_id state, sli_list *list)
{
    uint32_t *agents = list->items;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (sling_crowd_is_in(self->crowd, agents[i], state))
            agents[kept++] = agents[i];
    list->count = kept;
}

/* Returns whether any script ran. */
static int run_scripts(instance *self, float seconds)
{
    const uint64_t changes = self->runner->changes;
    int has_run = 0;
    for (size_t i = 0; i < self->source->states.names.count; i++) {
        const sling_state_id state = self->batches->order[i];
        state_batch *collected = &self->batches->by_state[state];
        if (self->runner->changes != changes)
            keep_those_in(self, state, &collected->agents);
        if (collected->agents.count == 0)
            continue;
        gd_value arguments[] = {gd_int32s(collected->agents.items, collected->agents.count),
                                gd_float(seconds)};
        collected->agents.count = 0;
        gd_value ignored;
        call_binding(self, collected->called, 0, arguments, 2, &ignored);
        gd_drop(ignored);
        has_run = 1;
    }
    return has_run;
}

/* As for a machine, conditions are checked again after the updates. An update that collects
 * nothing does that, and the last phase is the least likely to have batches to hand over. */
static sling_status finish(instance *self, sling_status status, float seconds)
{
    self->batches->is_collecting = 0;
    if (!run_scripts(self, seconds))
        return status;
    read_properties(self, EVERY_AGENT);
    if (self->program->polls_once)
        return status;
    const sling_status checked = sling_crowd_update(self->crowd, SLING_MAX_PHASES - 1, 0);
    return status < 0 ? status : checked;
}

sling_status tick_crowd(instance *self, float seconds)
{
    begin_collecting(self);
    return finish(self, sling_crowd_tick(self->crowd, seconds), seconds);
}

sling_status update_crowd(instance *self, uint32_t phase, float seconds)
{
    begin_collecting(self);
    return finish(self, sling_crowd_update(self->crowd, phase, seconds), seconds);
}
