/* A crowd's columns, and what the engine needs to run one agent in them. */
#ifndef SLI_AGENT_H
#define SLI_AGENT_H

#include "../chart/tracer.h"
#include "../engine/run.h"
#include "../engine/time_scale.h"

/* The agents that an update is working on. */
typedef struct sli_chunk {
    uint32_t first, count;
    uint32_t grouped_slot; /* whose leaves they are grouped by; SLI_NONE once any may have moved */

    /* While their rows are checked; see check.h. */
    uint64_t *marked; /* a bit for each whose own check is still to come */
    int is_checking;
    int is_polling; /* it is the first step */

    /* While their callbacks run. */
    uint8_t *changed_from; /* for each agent and slot, as in sli_run; NULL at other times */
    int is_disturbed;      /* some of `changed_from` may be set */
} sli_chunk;

/* Requests that lie end to end; see post.h. `words` is the allocator's if they outgrow their own.
 */
typedef struct sli_posts {
    uint64_t *words, *own_words;
    uint32_t capacity, own_capacity;
    uint32_t first, end;
    sling_status error; /* once one is lost so are the rest, which ends a chain that multiplies */
} sli_posts;

static inline sli_posts sli_no_posts(uint64_t *words, uint32_t capacity)
{
    return (sli_posts){words, words, capacity, capacity, 0, 0, SLING_OK};
}

/* One outermost call on a crowd, or on a range of it. It lives on that call's stack, so threads
 * with ranges of their own share nothing. */
typedef struct sli_crowd_call {
    struct sli_agent_run *runs;       /* the agents that are inside a callback, innermost first */
    struct sli_agent_run *shared_run; /* the outermost of them, if it serves many agents */
    struct sli_batch_queue *batch_queue; /* while a batch callback runs */
    sli_chunk *chunk;                    /* during an update */
    struct sli_batch_queue *delivered;   /* while that callback's requests run */
    sli_posts *posts;
    uint32_t depth;       /* how many runs are nested */
    sling_status error;   /* the first that no run has returned */
    uint8_t is_posting;   /* the posted events are being sent */
    uint8_t is_too_deep;  /* a request was posted for its depth, and none may overtake it */
    uint8_t has_idle_run; /* its outermost run is open, but is in no callback */
} sli_crowd_call;

/* An agent has no block to point at its run, so its call keeps a list. */
typedef struct sli_agent_run {
    sli_run run;
    sli_header stand_in;
    struct sli_agent_run *outer;
    sli_crowd_call *crowd_call;
    sli_crowd_call own_call; /* for a call on one agent of a crowd that is at rest */
} sli_agent_run;

/* The attached agents stay in their groups. Whenever one needs the engine, it runs on the tracer's
 * copy of the chart. */
typedef struct sli_tracing {
    uint32_t count, serial;
    sling_tracer *tracer; /* NULL while no agent is attached */
    uint64_t *agents;     /* a bit for each that is */
} sli_tracing;

/* An agent's own time, on a chart with time scales. It is worked out when needed, so that advancing
 * does not visit the agent. */
typedef struct sli_agent_clock {
    uint64_t since; /* the crowd's time at which the next two were right */
    uint64_t now;
    sli_time_scale time_scale;
    uint64_t deadline; /* in its own time */
} sli_agent_clock;

/* A grain is SLING_CROWD_GRAIN agents. */
struct sling_crowd {
    sli_agent_view_fn view_of; /* first, for the engine */
    const sling_chart *chart;
    char *users;
    size_t stride;
    uint32_t capacity, grain_count;

    uint64_t now;
    uint32_t fraction;
    uint32_t tree_width; /* its leaves, rounded up to a power of two */

    /* The columns lie end to end, from `words`. Those that the chart has no use for are NULL. */
    size_t column_bytes;
    uint64_t *words;
    uint64_t *due;        /* each agent's next deadline */
    uint64_t *tree;       /* no deadline below a node is earlier than it, unless it is stale */
    sli_shared *is_stale; /* by node above the grains, which threads must not write */
    uint64_t *overdue;    /* a bit for each agent whose status says so */
    sli_agent_clock *clocks;
    sli_cell *cells;
    uint64_t *stores;

    sli_tracing tracing;
    uint64_t *workspace;  /* so that an update of the whole crowd needs little stack */
    sli_posts posts;      /* empty at rest */
    uint8_t *generations; /* by agent: a count of its starts, which wraps around */
    sli_crowd_call *whole_call;
    sli_crowd_call **range_calls; /* by grain */
    sli_shared range_call_count;
    int is_freed;          /* by a callback; the outermost call lets go of the memory */
    sling_options options; /* for that, since the chart may be gone by then */
};

static inline uint32_t sli_grain_of(uint32_t agent)
{
    return agent / SLING_CROWD_GRAIN;
}

static inline uint32_t sli_grains_for(uint32_t agents)
{
    return sli_grain_of(agents + SLING_CROWD_GRAIN - 1);
}

/* An agent's clock as it is at the crowd's time. */
static inline sli_agent_clock sli_clock_of(const sling_crowd *crowd, uint32_t agent)
{
    sli_agent_clock clock = crowd->clocks[agent];
    clock.now += sli_pass_ticks(&clock.time_scale, crowd->now - clock.since);
    clock.since = crowd->now;
    return clock;
}

/* One of the crowd's ticks can be several of an agent's. Its time then stays at each deadline until
 * that has been served. */
SLI_INLINE uint64_t sli_agent_time(const sling_crowd *crowd, uint32_t agent)
{
    if (SLI_USUALLY(!crowd->clocks))
        return crowd->now;
    return sli_earlier(sli_clock_of(crowd, agent).now, crowd->clocks[agent].deadline);
}

SLI_INLINE sli_view sli_agent_view(const sling_crowd *crowd, uint32_t agent)
{
    const sli_layout *layout = &crowd->chart->layout;
    return (sli_view){crowd->chart, crowd->cells + (size_t)agent * layout->cell_count,
                      crowd->words + (size_t)agent * layout->word_count,
                      sli_agent_time(crowd, agent),
                      (void *)(crowd->stores + (size_t)agent * layout->store_words)};
}

static inline int sli_is_traced(const sling_crowd *crowd, uint32_t agent)
{
    return (crowd->tracing.agents[sli_grain_of(agent)] >> agent % SLING_CROWD_GRAIN & 1) != 0;
}

static inline void *sli_agent_user(const sling_crowd *crowd, uint32_t agent)
{
    return crowd->users ? crowd->users + agent * crowd->stride : NULL;
}

static inline sli_header *sli_stand_in(sli_header *header, sling_crowd *crowd, uint32_t agent)
{
    *header = (sli_header){crowd->chart, NULL, {.crowd = crowd}, {.agent = agent}, SLI_STAND_IN, 0};
    return header;
}

/* For fewer characters than this, fetching them early costs more than it saves. */
static inline int sli_outgrows_cache(const sling_crowd *crowd)
{
    return crowd->capacity * crowd->stride > (size_t)512 * 1024;
}

SLI_INLINE void sli_prefetch_agent(const sling_crowd *crowd, uint32_t agent)
{
    const sli_view view = sli_agent_view(crowd, agent);
    SLI_PREFETCH(view.cells);
    SLI_PREFETCH(view.words);
    SLI_PREFETCH(view.words + crowd->chart->layout.clock_count - 1);
    SLI_PREFETCH(sli_agent_user(crowd, agent));
    if (crowd->chart->has_timers)
        SLI_PREFETCH(crowd->due + agent);
}

/* Whether a check needs no groups. */
static inline int sli_is_prefiltered(const sling_crowd *crowd)
{
    return crowd->chart->plans.prefilters_cover_all && crowd->users;
}

static inline int sli_crowd_is_busy(const sling_crowd *crowd)
{
    return crowd->whole_call || SLI_SHARED_READ(&crowd->range_call_count) > 0;
}

/* SLING_OK if no callback of the crowd is running. */
static inline sling_status sli_check_crowd_at_rest(const sling_crowd *crowd)
{
    if (!crowd)
        return SLING_ERROR_ARGUMENT;
    return sli_crowd_is_busy(crowd) ? SLING_ERROR_BUSY : SLING_OK;
}

/* The innermost of a call's runs that is inside a callback, or NULL. */
static inline sli_agent_run *sli_innermost_run(const sli_crowd_call *call)
{
    return call->runs && call->runs->stand_in.own.agent != SLING_NO_AGENT ? call->runs : NULL;
}

/* The call that covers the agent, or NULL. */
static inline sli_crowd_call *sli_crowd_call_of(const sling_crowd *crowd, uint32_t agent)
{
    sli_crowd_call *call = crowd->range_calls[sli_grain_of(agent)];
    return call ? call : crowd->whole_call;
}

/* Ending gives the call's result: `status`, or SLING_GONE if a callback freed the crowd. */
void sli_begin_whole_call(sling_crowd *crowd, sli_crowd_call *call);
sling_status sli_end_whole_call(sling_crowd *crowd, sling_status status);
void sli_begin_range_call(sling_crowd *crowd, sli_crowd_call *call, sli_posts *posts,
                          uint32_t first, uint32_t end);
sling_status sli_end_range_call(sling_crowd *crowd, uint32_t first, uint32_t end,
                                sling_status status);

/* An agent is busy from when its run is opened. Closing gives the outermost call's result. */
void sli_agent_open(sli_agent_run *self, sling_crowd *crowd, uint32_t agent, uint64_t *scratch);
sling_status sli_agent_close(sli_agent_run *self, sling_status status);
/* Gives a run whose stand-in and call are set what the engine needs to work on that agent. */
void sli_agent_attach(sli_agent_run *self);

/* Runs a request now or, inside a callback, queues it. Its arguments have been checked. */
sling_status sli_agent_submit(sling_crowd *crowd, uint32_t agent, const sli_request *request);

/* SLING_OK if `nesting_limit` lets a request run on the agent now. Otherwise the outermost call
 * returns the error too. */
sling_status sli_check_nesting(const sling_crowd *crowd, uint32_t agent);
/* For an agent whose state was written outside the engine. */
void sli_agent_touch(sling_crowd *crowd, uint32_t agent, int is_busy);

/* The run that the agent is inside a callback of, or NULL. */
sli_run *sli_find_run(const sling_crowd *crowd, uint32_t agent);
/* For an agent that has been erased: drops its updates, requests and deadline. */
void sli_agent_forget(sling_crowd *crowd, uint32_t agent);

void sli_attach_agent(sling_crowd *crowd, uint32_t agent, sling_tracer *tracer, uint32_t serial);
void sli_detach_agent(sling_crowd *crowd, uint32_t agent);
/* Tells the tracer, if there is one, of each agent that is attached. */
void sli_notify_agents(const sling_crowd *crowd, sli_notice notice);

#endif
