/* A `sling_machine *` is a machine's own block, or a stand-in for a crowd's agent. These functions
 * handle both, so that the public calls need not. */
#ifndef SLI_HANDLE_H
#define SLI_HANDLE_H

#include "../crowd/agent.h"
#include "../engine/deadline.h"
#include "../engine/step.h"

static inline int sli_is_agent(const sling_machine *m)
{
    return sli_header_of(m)->mode == SLI_STAND_IN;
}

static inline const sling_chart *sli_chart_of(const sling_machine *m)
{
    return sli_header_of(m)->chart;
}

/* A block's next deadline. It is right unless the status says it is stale. */
SLI_INLINE sli_word *sli_cached_deadline(const sli_view *block)
{
    return block->words - block->chart->layout.deadline_words;
}

/* The same, but always 0 with time scales. So one comparison tells if advancing has work to do. */
SLI_INLINE uint64_t sli_plain_deadline(const sli_view *block)
{
    return block->words[-1];
}

/* Needs a chart with time scales. It is right while the block is started. */
SLI_INLINE sli_time_scale *sli_block_time_scale(sli_header *header)
{
    return (void *)((char *)header + header->chart->layout.time_scale_offset);
}

SLI_INLINE void sli_block_reschedule(const sli_view *block)
{
    if (SLI_RARELY(sli_status(block) & SLI_STALE))
        *sli_cached_deadline(block) = sli_refresh(block);
    sli_validate(block, sli_cached_deadline(block));
}

/* Sets up a run that generated code has left lazy, and returns it. */
sli_run *sli_wake_run(sling_run *run);
/* The run that it is inside a callback of, or NULL. */
sli_run *sli_run_of(const sling_machine *m);
/* The queue that takes its requests while a batch callback of its crowd runs, or NULL. */
struct sli_batch_queue *sli_batch_queue_for(const sling_machine *m);
/* The carried fraction of a tick. An agent has its crowd's, and setting it does nothing. */
uint32_t sli_fraction_of(const sling_machine *m);
void sli_set_fraction(sling_machine *m, uint32_t fraction);
/* A machine that is stopped, or has no time scales, has the normal time scale. */
sli_time_scale sli_time_scale_of(const sling_machine *m);
void sli_set_time_scale(sling_machine *m, sli_time_scale time_scale);

sli_value sli_value_of(const sling_machine *m, const sli_variable *variable);

int sli_is_started(const sling_machine *m);
/* SLING_OK if the whole state may be copied out or overwritten now. */
sling_status sli_check_at_rest(const sling_machine *m);
/* SLING_OK if it is started and not inside a guard. */
sling_status sli_check_writable(const sling_machine *m);

/* SLING_OK if it is started and not inside a callback. */
static inline sling_status sli_check_drivable(const sling_machine *m)
{
    return sli_first_error(sli_check_writable(m), sli_check_at_rest(m));
}

/* Whether it is a machine's own block, started and not inside a callback. */
SLI_INLINE int sli_is_drivable_block(const sling_machine *m)
{
    return SLI_USUALLY(m) && SLI_USUALLY(sli_header_of(m)->mode == SLI_IDLE) &&
           SLI_USUALLY(sli_block_view(sli_header_of(m)).cells[SLI_FIRST_SLOT_CELL] != 0);
}

/* Leaves it as it was made, without callbacks. */
void sli_erase(sling_machine *m);
/* Call after writing to its view, to update its deadline and other caches. */
void sli_touch(const sling_machine *m);

/* Runs a request now or, inside a callback, queues it. Its arguments have been checked. */
sling_status sli_submit(sling_machine *m, const sli_request *request);

/* The rest of an update whose first check is done, from after the callback of the state `updated`;
 * or, for SLI_ROOT, from the first callback. The machine must not be gone. */
void sli_finish_phase(sli_run *run, uint32_t phase, float dt, uint32_t updated);

/* Checks an event and its payload, and submits it. */
sling_status sli_submit_event(sling_machine *m, sli_request request, const void *payload,
                              size_t size);

/* While a block is busy it points at its run, which keeps what was there before. */
typedef struct sli_block_run {
    sli_run run;
    sli_link idle_link;
} sli_block_run;

SLI_INLINE sli_run *sli_block_open(sli_block_run *self, sli_header *header, uint64_t *scratch)
{
    const sli_view view = sli_block_view(header);
    sli_run_prepare(&self->run, header, scratch);
    self->idle_link = header->link;
    header->link.run = self;
    header->mode = SLI_BUSY;
    header->ignored = 0;
    sli_run_attach(&self->run, view);
    return &self->run;
}

SLI_INLINE void sli_block_vacate(const sli_block_run *self, sli_header *header, uint16_t mode)
{
    header->link = self->idle_link;
    header->mode = mode;
}

/* Gives the outermost call's result. */
SLI_INLINE sling_status sli_block_close(sli_block_run *self, uint16_t mode, sling_status status)
{
    if (SLI_RARELY(sli_is_gone(&self->run)))
        return SLING_GONE;
    sli_header *header = sli_header_of(self->run.call.machine);
    sli_block_vacate(self, header, mode);
    sli_block_reschedule(&self->run.view);
    if (mode == SLI_IDLE)
        header->ignored = (uint16_t)sli_ignored_events(&self->run.view);
    return sli_first_error(status, self->run.error);
}

/* A run on either kind. */
typedef struct sli_any_run {
    union {
        sli_block_run block;
        sli_agent_run agent;
    } as;
    uint16_t mode; /* what it was before */
} sli_any_run;

/* Makes it busy until it is closed, which gives the outermost call's result. */
SLI_INLINE sli_run *sli_open(sli_any_run *self, const sling_machine *m, uint64_t *scratch)
{
    sli_header *header = sli_header_of(m);
    self->mode = header->mode;
    if (SLI_RARELY(sli_is_agent(m))) {
        sli_agent_open(&self->as.agent, header->link.crowd, header->own.agent, scratch);
        return &self->as.agent.run;
    }
    return sli_block_open(&self->as.block, header, scratch);
}

SLI_INLINE sling_status sli_close(sli_any_run *self, sling_status status)
{
    return SLI_RARELY(self->mode == SLI_STAND_IN)
               ? sli_agent_close(&self->as.agent, status)
               : sli_block_close(&self->as.block, self->mode, status);
}

#endif
