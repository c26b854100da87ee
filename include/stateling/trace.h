/** @file
 * Tracing what machines do. Attach a **tracer** to a running machine, agent or crowd, and it
 * reports each thing that they do. All other characters keep their speed. `sling_options.trace`
 * does the same for a whole chart, which then runs without its fast paths. */
#ifndef STATELING_TRACE_H
#define STATELING_TRACE_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** What a record reports. Later releases may add kinds. */
enum {
    SLING_TRACE_EVENT = 1,         /**< `event` is about to be offered to the active states. */
    SLING_TRACE_RETRY = 2,         /**< A deferred or buffered `event` is offered again. */
    SLING_TRACE_PASSED = 3,        /**< `state` did not take the event, which bubbles on. */
    SLING_TRACE_GUARD = 4,         /**< The guard of `row` gave `result`: 1 or 0. */
    SLING_TRACE_WINDOW = 5,        /**< `row` is outside its window. */
    SLING_TRACE_HANDLED = 6,       /**< The `on_event` of `state` handled the event. */
    SLING_TRACE_IGNORED = 7,       /**< Nothing handled the event. */
    SLING_TRACE_PREEMPTED = 8,     /**< `row` lost a conflict with a row of another region. */
    SLING_TRACE_BLOCKED = 9,       /**< The transition would exit `state`, which is held. */
    SLING_TRACE_TRANSITION = 10,   /**< `row`, or a change, is taken. */
    SLING_TRACE_EXIT = 11,         /**< `state` exits, whether or not it has a callback. */
    SLING_TRACE_SKIPPED_EXIT = 12, /**< `state` is left without its exit callback. */
    SLING_TRACE_ACTION = 13,       /**< The action of `row`, or `state`'s initial action, runs. */
    SLING_TRACE_ENTER = 14,        /**< `state` enters, whether or not it has a callback. */
    SLING_TRACE_KEPT = 15,         /**< The event is deferred, by `row`, or buffered. */
    SLING_TRACE_EXPIRED = 16,      /**< A buffered event ran out of time. */
    SLING_TRACE_DROPPED = 17,      /**< A waiting transition was replaced, or cannot be taken. */
    SLING_TRACE_FINISHED = 18,     /**< The machine has ended in the top-level final `state`. */
    /** A chain has passed `chain_limit`. `payload` is an array of `sling_state_id`: the leaves that
     * its last steps entered or, if those changed no leaf, the active ones. It holds up to 16, and
     * `result` is 1 if there were more. `state` is the first. */
    SLING_TRACE_LOOP = 19,
    SLING_TRACE_CONDITION = 20, /**< The `when` of `row` gave `result`: 1 or 0. */
    SLING_TRACE_ASSIGN = 21, /**< `variable` has been assigned or set; sling_get() has its value. */
    /** For the hooks in `sling_options`: an expression of `state`, or of its row, has failed.
     * `result` is the status, and `payload` is a text that gives the cause. */
    SLING_TRACE_ERROR = 22
};

#define SLING_NO_ROW UINT32_MAX /**< In place of a row's number where there is no row. */

/** One thing that a machine did. It is valid until the hook returns. */
typedef struct sling_trace {
    const sling_chart *chart;     /**< The machine's chart. */
    const sling_machine *machine; /**< For queries. */
    void *user;                   /**< The character: filter on it to follow just one. */
    uint32_t kind;                /**< A `SLING_TRACE_` value. */
    sling_state_id state;         /**< See the kinds; the row's `from` where they name none. */
    sling_state_id source;        /**< As in sling_call. */
    sling_state_id target;        /**< As in sling_call. */
    sling_event_id event;         /**< As in sling_call. */
    uint32_t row;                 /**< For sling_chart_transition(), or `SLING_NO_ROW`. */
    int32_t result;               /**< A guard's or a condition's answer. */
    uint32_t payload_size;        /**< Of the event or change, in bytes. */
    const void *payload;          /**< NULL without one. */
    sling_variable_id variable;   /**< The one that was assigned, or 0. */
    uint32_t address_tag;         /**< Private to the library. */
} sling_trace;

/** The trace hook. Like a guard, it may only read the machine. */
typedef void (*sling_trace_fn)(const sling_trace *record, void *context);

/** Writes a record as one line without a newline, such as `exit Idle`. As with `snprintf`, the text
 * is cut to `capacity` and terminated, and its whole length is returned. Control characters in
 * names are escaped. Callable anywhere.
 *
 * You can copy a record and format it later, while its chart lives. The text then has no values of
 * variables. In a copy of a loop or an error, set `payload` to NULL first. */
SLING_API size_t sling_trace_format(const sling_trace *record, char *text, size_t capacity);

typedef struct sling_tracer sling_tracer; /**< A trace hook that can be attached. */

/** Flags that give a tracer or a recorder more kinds of record. */
enum {
    SLING_WITH_POLLS = 1 << 0,   /**< Guards and conditions of rows without an event. */
    SLING_WITH_BUBBLING = 1 << 1 /**< `SLING_TRACE_PASSED`. */
};

/** Makes a tracer for any number of machines and crowds on one chart. `flags` are `SLING_WITH_`
 * values. Returns NULL if an argument is wrong or memory runs out. Callable anywhere. */
SLING_API sling_tracer *sling_tracer_new(const sling_chart *chart, sling_trace_fn hook,
                                         void *context, uint32_t flags);
/** Frees a tracer. First detach or free all that it is attached to. */
SLING_API void sling_tracer_free(sling_tracer *tracer);

/** Attaches a tracer to a machine or to one agent. A machine, or a crowd, has one tracer or
 * recorder at a time. Returns `SLING_OK`, `SLING_IGNORED` if it is attached there already,
 * `SLING_ERROR_ATTACHED` if another is, `SLING_ERROR_MISMATCH` for another chart, or another error.
 * Refused inside a callback.
 *
 * `memcpy` copies the attachment too, so do not use such a copy after freeing the tracer. The
 * library's own copies and loads do not change attachments. */
SLING_API sling_status sling_tracer_attach(sling_tracer *tracer, sling_machine *m);

/** Detaches the tracer or recorder of a machine or of one agent. Returns `SLING_OK`,
 * `SLING_IGNORED` if it has none, or an error. Refused inside a callback. */
SLING_API sling_status sling_detach_tracer(sling_machine *m);
/** As sling_detach_tracer(), for all of a crowd's agents. */
SLING_API sling_status sling_crowd_detach_tracer(sling_crowd *crowd);

#ifdef __cplusplus
}
#endif
#endif
