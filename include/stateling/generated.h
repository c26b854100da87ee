/** @file
 * What the code that `stateling generate` writes shares with the library. A game needs none of it,
 * and all of it may change with any release. */
#ifndef STATELING_GENERATED_H
#define STATELING_GENERATED_H

#include <stateling.h>

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && defined(__cplusplus)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
#endif

/** @cond */

/* Each release that changes this file or the engine's operations raises it. */
#define SLING_GENERATED_RELEASE 20000

#if defined(__GNUC__)
#define SLING_MAY_ALIAS __attribute__((may_alias))
#define SLING_INLINE static inline __attribute__((always_inline, unused))
#define SLING_NOINLINE static __attribute__((noinline))
#define SLING_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define SLING_MAY_ALIAS
#define SLING_INLINE static __forceinline
#define SLING_NOINLINE static __declspec(noinline)
#define SLING_RARELY(condition) (condition)
#endif

typedef uint16_t SLING_MAY_ALIAS sling_cell;
typedef uint64_t SLING_MAY_ALIAS sling_word;
typedef struct sling_code sling_code;

/* The next three are the first members of the library's chart, machine and run. */

typedef struct SLING_MAY_ALIAS sling_attachment {
    const sling_code *code;  /* NULL if the chart has none, or is traced */
    const sling_code *quick; /* the same, if the code's own frames fit the chart's options */
    int32_t reports_settling;
} sling_attachment;

typedef union sling_link {
    uint32_t idle[2];
    void *run;
} sling_link;

typedef struct SLING_MAY_ALIAS sling_header {
    const sling_attachment *chart;
    void *user;
    sling_link link;
    uint64_t now;
    uint16_t mode, ignored; /* the cells follow */
} sling_header;

/* Only the library's side of it may alias. So where a callback is inlined and calls nothing, a
 * compiler sees that it cannot have woken the run. */
typedef struct sling_run {
    sling_call call;
    uint32_t pending, stage;
    uint64_t padding; /* keeps what follows aligned to 8 bytes, also with 32-bit pointers */
    const sling_attachment *chart;
    sling_cell *cells;
    sling_word *words;
    uint64_t now;
    uint64_t rest[16];
    /* Of a run that sling_open_run() has begun. */
    sling_link idle_link;
    uint64_t *scratch;
} sling_run;

/* Cells, the bits of the status, and a bit of a state's flags. */
enum { SLING_CELL_PREVIOUS, SLING_CELL_STATUS, SLING_CELL_LEAVES };
enum { SLING_STATUS_STALE = 1 << 0, SLING_STATUS_OVERDUE = 1 << 1, SLING_STATUS_KEEPS = 1 << 3 };
enum { SLING_HOLD_CANCELLED = 1 << 1 };

/* Bits of `pending`. A *lazy* run has only a few members set. The first call of the library on
 * its machine *wakes* it, and sets the others. */
enum { SLING_RUN_GONE = 1 << 4, SLING_RUN_LAZY = 1 << 6 };

/* Stages. */
enum { SLING_AT_REST, SLING_EXITING, SLING_ACTING, SLING_ENTERING, SLING_READING };

/* What became of a search. The library does all of one that is undecided. */
enum { SLING_FOUND_NOTHING, SLING_TOOK_ROW, SLING_UNDECIDED };

/* Agents of a crowd that share a run. */
typedef struct sling_group {
    sling_run *run;
    uint32_t *visited; /* the agent that is inside a callback */
    char *users;
    size_t stride;
    sling_cell *cells;
    sling_word *words;
    uint64_t now;
} sling_group;

typedef int32_t (*sling_take_fn)(sling_run *run);
/* Stops at an agent that has something pending or a true poll, and returns where. It gives NULL
 * for a state that it leaves to the library. */
typedef const uint32_t *(*sling_group_fn)(const sling_group *group, uint32_t state,
                                          const uint32_t *agents, const uint32_t *end);

struct sling_code {
    uint64_t hash; /* of the chart */
    uint32_t cell_count, word_count, scratch_words;
    int32_t needs_user;
    int32_t (*offer)(sling_run *run, sling_event_id event);
    int32_t (*check)(sling_run *run, int32_t is_update);
    /* The rest may be NULL. This gives the time of the next timer or hold, or 0 if the library must
     * look. */
    uint64_t (*deadline)(const sling_cell *cells, const sling_word *words, uint64_t now);
    sling_group_fn poll_agents;
    sling_status (*update[SLING_MAX_PHASES])(sling_machine *m, float dt);
    sling_group_fn update_agents[SLING_MAX_PHASES];
};

/* Does nothing unless the code was made from the same chart. */
SLING_API void sling_attach_code(sling_chart *chart, const sling_code *code);

/* What code leaves to the library: one of the engine's operations, or one of these. */
enum {
    SLING_DO_BEGIN = 100, /* a row's plan, unless it is held; `detail` is the plan's domain */
    SLING_DO_FIND_HOLDER, /* of a row */
    SLING_DO_FIRST_VALUES,
    SLING_DO_DURATIONS,
    /* The instructions from `detail` up to `end`, of a row's or a state's program. */
    SLING_DO_CONDITION,
    SLING_DO_SCRIPT,
    SLING_DO_ENTER_SCRIPT,
    SLING_DO_EXIT_SCRIPT,
    SLING_DO_INITIAL_SCRIPT
};

/* `subject` is the index of a state or a row. Returns a condition's truth, or whether to go on. */
SLING_API int32_t sling_do(sling_run *run, uint32_t what, uint32_t subject, uint32_t detail,
                           uint32_t end);

/* Where an update or a send stopped. A state's index means after that state's update. */
enum {
    SLING_BEFORE_UPDATES = 1 << 16,
    SLING_AFTER_UPDATES,
    SLING_AFTER_SEARCH /* plus what became of the search */
};

/* Does the rest of the call that opened the run, closes that, and gives the call's result. */
SLING_API sling_status sling_finish_run(sling_run *run, uint32_t point, uint32_t phase, float dt);

#define SLING_CELLS_OFFSET (offsetof(sling_header, ignored) + sizeof(uint16_t))
#define SLING_WORDS_OFFSET(cell_count) \
    ((SLING_CELLS_OFFSET + 2 * (size_t)(cell_count) + 15) / 8 * 8)

SLING_INLINE sling_header *sling_header_of(sling_machine *m)
{
    return (sling_header *)(void *)m;
}

SLING_INLINE sling_cell *sling_cells_of(sling_machine *m)
{
    return (sling_cell *)(void *)((char *)m + SLING_CELLS_OFFSET);
}

/* The word before them holds the next deadline. */
SLING_INLINE sling_word *sling_words_of(sling_machine *m, uint32_t cell_count)
{
    return (sling_word *)(void *)((char *)m + SLING_WORDS_OFFSET(cell_count));
}

/* Whether it is a machine of its own that runs this code, is started, and has nothing overdue. */
SLING_INLINE int sling_is_quick(sling_machine *m, const sling_code *code)
{
    return !(SLING_RARELY(!m) || SLING_RARELY(sling_header_of(m)->mode) ||
             SLING_RARELY(sling_header_of(m)->chart->quick != code) ||
             SLING_RARELY(!sling_cells_of(m)[SLING_CELL_LEAVES]) ||
             SLING_RARELY(code->needs_user && !sling_header_of(m)->user) ||
             SLING_RARELY(sling_cells_of(m)[SLING_CELL_STATUS] & SLING_STATUS_OVERDUE));
}

SLING_INLINE int sling_ignores(sling_machine *m, sling_event_id event)
{
    return m && (sling_header_of(m)->ignored >> event % 16 & 1);
}

/* By its bits, so that no compiler option can hide a NaN. */
SLING_INLINE int sling_is_plain_dt(float dt)
{
    uint32_t bits;
    memcpy(&bits, &dt, sizeof bits);
    return bits <= UINT32_C(0x7F7FFFFF);
}

/* Makes the machine busy, in a few stores. Each page of the scratch is touched, so that a stack
 * that is too small ends at its guard page. */
SLING_INLINE void sling_open_run(sling_run *run, sling_machine *m, sling_event_id event,
                                 uint64_t *scratch, size_t scratch_words)
{
    sling_header *header = sling_header_of(m);
    for (size_t word = scratch_words; word > 448;)
        ((volatile uint64_t *)scratch)[word -= 448] = 0;
    run->call.machine = m;
    run->call.event = event;
    run->pending = SLING_RUN_LAZY;
    run->idle_link = header->link;
    run->scratch = scratch;
    header->link.run = run;
    header->mode = 1;
    header->ignored = 0;
}

/* Adds what a search needs. */
SLING_INLINE void sling_fill_run(sling_run *run, sling_machine *m, uint32_t cell_count)
{
    run->call.user = sling_header_of(m)->user;
    run->call.payload = NULL;
    run->call.payload_size = 0;
    run->chart = sling_header_of(m)->chart;
    run->cells = sling_cells_of(m);
    run->words = sling_words_of(m, cell_count);
    run->now = sling_header_of(m)->now;
}

/* Moves time on, unless that would reach a deadline. */
SLING_INLINE int sling_pass_quietly(sling_machine *m, uint32_t cell_count, uint32_t ticks)
{
    const uint64_t until = sling_header_of(m)->now + ticks;
    if (sling_words_of(m, cell_count)[-1] <= until)
        return 0;
    sling_header_of(m)->now = until;
    return 1;
}

/* Sets a machine's next deadline, unless that is 0. */
SLING_INLINE int sling_reschedule(const sling_run *run, uint64_t deadline)
{
    if (deadline == 0)
        return 0;
    run->words[-1] = deadline;
    run->cells[SLING_CELL_STATUS] = 0;
    return 1;
}

/* Only for a run that is still lazy. */
SLING_INLINE void sling_close_run(const sling_run *run, sling_machine *m, uint16_t ignored)
{
    sling_header_of(m)->link = run->idle_link;
    sling_header_of(m)->mode = 0;
    sling_header_of(m)->ignored = ignored;
}

SLING_INLINE int sling_is_gone(const sling_run *run)
{
    return (run->pending & SLING_RUN_GONE) != 0;
}

SLING_INLINE int sling_is_awake(const sling_run *run)
{
    return run->pending != SLING_RUN_LAZY;
}

/* Whether the library must hear of a transition before it begins. */
SLING_INLINE int sling_is_watched(const sling_run *run)
{
    return SLING_RARELY(run->chart->reports_settling |
                        (run->cells[SLING_CELL_STATUS] & SLING_STATUS_KEEPS)) != 0;
}

/* A time that was worked out as its state entered. */
SLING_INLINE uint64_t sling_duration(const sling_cell *cells, uint32_t cell)
{
    const uint32_t bits = cells[cell] | (uint32_t)cells[cell + 1] << 16;
    return bits == 0 || bits == UINT32_MAX ? SLING_NEVER : bits - 1;
}

/* The smaller of `ticks`, and what is left of a timer that has not fired. */
SLING_INLINE uint64_t sling_sooner(uint64_t ticks, uint64_t age, uint64_t after)
{
    const uint64_t left = after == SLING_NEVER ? after : (after > age ? after - age : 0);
    return left < ticks ? left : ticks;
}

SLING_INLINE uint64_t sling_deadline(uint64_t now, uint64_t ticks)
{
    return ticks == 0 || ticks == SLING_NEVER ? ticks : now + ticks;
}

/* The one row that the regions have found so far. */
typedef struct sling_found {
    sling_take_fn take;
    uint32_t row;
} sling_found;

static inline int32_t sling_leave_to_library(sling_run *run)
{
    (void)run;
    return SLING_UNDECIDED;
}

SLING_INLINE void sling_find(sling_found *found, uint32_t row, sling_take_fn take)
{
    if (!found->take) {
        found->take = take;
        found->row = row;
    } else if (found->row != row) {
        found->take = sling_leave_to_library;
    }
}

/* A condition may have freed the crowd. */
SLING_INLINE int32_t sling_take(sling_run *run, sling_take_fn take)
{
    return SLING_RARELY(sling_is_gone(run)) ? (int32_t)SLING_FOUND_NOTHING : take(run);
}

/** @endcond */

#if defined(__GNUC__) && defined(__cplusplus)
#pragma GCC diagnostic pop
#endif

#ifdef __cplusplus
}
#endif
#endif
