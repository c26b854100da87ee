/** @file
 * Checking and drawing a compiled chart, and counting coverage. Checking and drawing only read, so
 * they may be called anywhere. They borrow memory from the chart's allocator until they return. */
#ifndef STATELING_INSPECT_H
#define STATELING_INSPECT_H

#include "trace.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a finding reports. Later releases may add kinds. */
enum {
    SLING_FINDING_UNREACHABLE = 1, /**< Nothing leads to `state`. */
    SLING_FINDING_SHADOWED = 2,    /**< `row` is never taken, as `other_row` is tried before it. */
    /** `row` is never taken: `other_row` leaves before its `after`. */
    SLING_FINDING_TOO_LATE = 3,
    /** From the leaf `state`, `row` begins an endless loop of rows without an event or a guard. */
    SLING_FINDING_LOOP = 4,
    /** No expression reads `variable`, though the host may. A field that is assigned is not one. */
    SLING_FINDING_UNREAD = 5,
    /** `row` has no event, and is taken again and again while its condition or guard is true. */
    SLING_FINDING_REPEATS = 6
};

/** Something in a chart that has no effect, or no end. It is valid until the callback returns. */
typedef struct sling_finding {
    const sling_chart *chart;   /**< The chart being checked. */
    uint32_t kind;              /**< A `SLING_FINDING_` value. */
    sling_state_id state;       /**< The state that the kind names, or the `from` of both rows. */
    uint32_t row;               /**< For sling_chart_transition(), or `SLING_NO_ROW`. */
    uint32_t other_row;         /**< The row that wins, or `SLING_NO_ROW`. */
    sling_variable_id variable; /**< The variable that the kind names, or 0. */
} sling_finding;

/** Gets each finding of sling_check(). It must not free the chart. */
typedef void (*sling_finding_fn)(const sling_finding *finding, void *context);

/** Reports, in this order: unreachable states, as sling_chart_states() lists them; rows that are
 * never taken or never stop, by number; endless loops; and variables that nothing reads.
 *
 * It assumes that any event may come at any time, that any guard may give either answer, and that
 * entering and leaving states does not change a guard's answer. It cannot see into callbacks, so
 * list in `changes` the `count` states that you pass to sling_change(), or give NULL and 0. Returns
 * `SLING_OK`, with or without findings, or an error with none. */
SLING_API sling_status sling_check(const sling_chart *chart, const sling_state_id *changes,
                                   size_t count, sling_finding_fn report, void *context);

/** Writes a finding as one line of text, as sling_trace_format() writes a record. */
SLING_API size_t sling_finding_format(const sling_finding *finding, char *text, size_t capacity);

/** Languages for sling_draw(). */
enum {
    SLING_DOT = 1,    /**< For Graphviz's `dot`. */
    SLING_MERMAID = 2 /**< A Mermaid `stateDiagram-v2`. */
};

/** Writes a chart as a diagram in UTF-8, with the active states of `m` highlighted. `m` is NULL or
 * a machine on this chart. Whatever a name holds, it is shown as plain text.
 *
 * The text is cut to `capacity` and terminated. `*length`, unless `length` is NULL, gets its whole
 * length without the terminator, so a null `text` with no capacity asks for that. Returns
 * `SLING_OK`, `SLING_ERROR_BUFFER` if there was a `text` and it was cut, or another error. */
SLING_API sling_status sling_draw(const sling_chart *chart, const sling_machine *m, uint32_t format,
                                  char *text, size_t capacity, size_t *length);

/** As sling_draw(), for one state with all that is inside it. The outside states that its rows lead
 * to are drawn as plain boxes. State 0 gives the whole chart. */
SLING_API sling_status sling_draw_state(const sling_chart *chart, const sling_machine *m,
                                        sling_state_id state, uint32_t format, char *text,
                                        size_t capacity, size_t *length);

typedef struct sling_coverage sling_coverage; /**< How often each state and row was reached. */

/** Makes counters for a chart, which must outlive them. Returns NULL without a chart, or when
 * memory runs out. */
SLING_API sling_coverage *sling_coverage_new(const sling_chart *chart);
/** Frees the counters. */
SLING_API void sling_coverage_free(sling_coverage *coverage);
/** Counts a record, unless it is from another chart. It is a trace hook, for one thread at a time:
 * `sling_tracer_new(chart, sling_coverage_count, coverage, 0)`. Your own hook may call it too. */
SLING_API void sling_coverage_count(const sling_trace *record, void *coverage);
/** How often a state has entered or, for a history state, been gone to. */
SLING_API uint64_t sling_coverage_of_state(const sling_coverage *coverage, sling_state_id state);
/** How often the row with this number has been taken, or has deferred an event. */
SLING_API uint64_t sling_coverage_of_row(const sling_coverage *coverage, size_t row);

#ifdef __cplusplus
}
#endif
#endif
