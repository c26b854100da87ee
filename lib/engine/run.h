/* A run is one outermost call on one machine. It lives on that call's stack, holds what callbacks
 * ask for, and is how the engine calls them.
 *
 * An event goes to step.c, which has select.c find the rows and execute.h run their operations, and
 * then settles whatever follows. */
#ifndef SLI_RUN_H
#define SLI_RUN_H

#include "queue.h"
#include "view.h"

#include <string.h>

enum {
    SLI_PENDING_WORK = 1 << 0, /* an event is queued, or a hold has ended */
    SLI_PENDING_CHANGE = 1 << 1,
    SLI_PENDING_STOP = 1 << 2,
    SLI_PENDING_NEWS = 1 << 3,        /* nothing to settle, but a fast path must not just go on */
    SLI_PENDING_MOVES = 1 << 5,       /* on_settled has something to be told */
    SLI_PENDING_GONE = SLING_RUN_GONE /* freed: touch neither the machine nor its chart again */
};

enum { SLI_UNCHANGED = UINT8_MAX };

/* Makes a run call no callbacks but guards, and report nothing. */
typedef struct sli_dry_run {
    /* For making plans; otherwise NULL. It gets each operation, and returns 0 to end the list. */
    int (*note)(struct sli_dry_run *self, const sli_operation *operation);
} sli_dry_run;

/* Generated code knows its first members as a sling_run. */
typedef struct SLI_MAY_ALIAS sli_run {
    sling_call call; /* first, so that the engine's own callbacks find the rest */
    uint32_t pending;
    sli_stage stage;
    uint64_t padding;
    sli_view view;      /* not set until the run is attached */
    sling_status error; /* the first that the outermost call must return */
    sli_queue queue;    /* only its `words` is set, to NULL, until an event is queued */
    uint64_t *scratch;  /* the layout's `scratch_words` of stack */

    uint32_t steps;         /* in the current chain */
    sli_range due_timers;   /* in the scratch; `end` is SLI_NONE until this chain has listed them */
    uint8_t hold_has_ended; /* a handler ended one while the current event was being offered */
    uint8_t is_polling;     /* the next check is an update's own */
    /* During an update, for each slot, the least depth at which a state exited or entered. */
    uint8_t *changed_from;
    sli_dry_run *dry_run;
} sli_run;

static inline sli_run *sli_run_of_call(const sling_call *call)
{
    return (sli_run *)call;
}

/* Both are 0 for all callbacks but updates. */
SLI_INLINE void sli_set_phase(sli_run *run, uint32_t phase, float dt)
{
    run->call.dt = dt;
    run->call.phase = phase;
}

/* Enough for callbacks to be made and to queue requests. It has no event yet. */
SLI_INLINE void sli_run_prepare(sli_run *run, sli_header *header, uint64_t *scratch)
{
    run->call.user = header->user;
    run->call.machine = (sling_machine *)header;
    run->call.event = 0;
    run->call.payload = NULL;
    run->call.payload_size = 0;
    sli_set_phase(run, 0, 0);
    run->pending = 0;
    run->error = SLING_OK;
    run->queue.words = NULL;
    run->scratch = scratch;
}

/* Adds what taking steps needs. */
static inline void sli_run_attach(sli_run *run, sli_view view)
{
    run->view = view;
    run->changed_from = NULL;
    run->dry_run = NULL;
}

static inline int sli_is_gone(const sli_run *run)
{
    return (run->pending & SLI_PENDING_GONE) != 0;
}

static inline uint32_t sli_queued_count(const sli_run *run, sli_request_kind kind)
{
    return run->queue.words ? run->queue.count[kind] : 0;
}

/* Between steps: whether the machine is neither gone nor stopped. */
static inline int sli_is_running(const sli_run *run)
{
    return !sli_is_gone(run) && sli_active_leaf(&run->view, 0) != 0;
}

/* Makes a run end at once, for a machine that a callback has freed. */
static inline void sli_run_abandon(sli_run *run)
{
    run->pending |= SLI_PENDING_GONE;
    run->call.machine = NULL;
}

static inline sling_status sli_run_result(const sli_run *run, sling_status status)
{
    return sli_is_gone(run) ? SLING_GONE : sli_first_error(status, run->error);
}

/* Has the outermost call return this status if it is an error, and returns it. */
static inline sling_status sli_fail(sli_run *run, sling_status status)
{
    run->error = sli_first_error(run->error, status);
    return status;
}

SLI_INLINE void sli_set_event(sli_run *run, sling_event_id event, const void *payload,
                              uint32_t size)
{
    run->call.event = event;
    run->call.payload = payload;
    run->call.payload_size = size;
}

/* What the callbacks that follow are told of why they run. */
static inline void sli_set_cause(sli_run *run, sling_event_id event, const void *payload,
                                 uint32_t size)
{
    sli_set_event(run, event, payload, size);
    run->call.source = run->call.target = 0;
}

/* Tells the callbacks that follow of this row's source and target. */
static inline void sli_set_row(sli_run *run, const sli_row *row)
{
    run->call.source = row->def->from;
    run->call.target = row->def->to;
}

SLI_INLINE const sling_call *sli_call_to(sli_run *run, const sli_callee *callee)
{
    memcpy((char *)&run->call + offsetof(sling_call, data), callee, sizeof *callee);
    return &run->call;
}

int sli_handler_takes(sli_run *run, uint32_t state);

/* A trace record of the run's current event and row. */
sling_trace sli_record_of(const sli_run *run, uint32_t kind, sling_state_id state);
/* The chart's own hook, and then the tracer's. */
void sli_call_hooks(sli_run *run, const sling_trace *record);
void sli_report(sli_run *run, uint32_t kind, uint32_t state, const sli_row *row, int32_t result);
/* Needs a chart with a trace hook, and the call of a run. */
void sli_report_assignment(sling_call *call, const sli_variable *variable);

/* The chart's generated code, if it can take this run's next step; otherwise NULL. An update's last
 * check also comes to a machine that the update has stopped. */
static inline const sling_code *sli_code_for_step(const sli_run *run)
{
    const sling_code *code = run->view.chart->generated.code;
    const int fits = code && !run->changed_from && (run->call.user || !code->needs_user);
    return fits && sli_active_leaf(&run->view, 0) != 0 ? code : NULL;
}

static inline int sli_is_tracing(const sli_run *run)
{
    return run->view.chart->description.options.trace != NULL;
}

/* A hook may have freed the machine, but not its chart. */
static inline void sli_trace(sli_run *run, uint32_t kind, uint32_t state, const sli_row *row)
{
    if (SLI_RARELY(sli_is_tracing(run)))
        sli_report(run, kind, state, row, 0);
}

#endif
