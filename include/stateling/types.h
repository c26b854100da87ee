/** @file
 * Ids, statuses, limits and callbacks: what every other header shares. */
#ifndef STATELING_TYPES_H
#define STATELING_TYPES_H

#include <stddef.h>
#include <stdint.h>

/** Marks an exported function. Define `SLING_BUILD_DLL` when compiling the library as a DLL. */
#if defined(_WIN32)
#if defined(SLING_BUILD_DLL)
#define SLING_API __declspec(dllexport)
#else
#define SLING_API
#endif
#elif defined(__GNUC__)
#define SLING_API __attribute__((visibility("default")))
#else
#define SLING_API
#endif

#define SLING_VERSION "2.0.0" /**< Of these headers; sling_version() gives the library's. */

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sling_builder sling_builder; /**< A chart being described. */
typedef struct sling_chart sling_chart;     /**< Immutable; shared by machines and by threads. */
typedef struct sling_machine sling_machine; /**< One character's place in a chart. */
typedef struct sling_crowd sling_crowd;     /**< Many characters on one chart. */

typedef uint32_t sling_state_id; /**< Your own enum value, from 1, gaps allowed. 0 is the root. */
typedef uint32_t sling_event_id; /**< Your own enum value, from 1, gaps allowed. 0 is no event. */
typedef uint32_t sling_variable_id; /**< Your own enum value, from 1, gaps allowed. */
typedef int32_t sling_status;       /**< Zero and above are outcomes; errors are negative. */

/** Outcomes. */
enum {
    SLING_OK = 0,      /**< Done; an event was handled. */
    SLING_IGNORED = 1, /**< Nothing handled the event, or there was nothing to do. */
    SLING_QUEUED = 2,  /**< Asked inside a callback; it runs before the outermost call returns. */
    SLING_BLOCKED = 3, /**< The transition would exit a held state, and waits. */
    SLING_GONE = 4,    /**< A callback freed the machine or crowd. Do not touch it again. */
    SLING_KEPT = 5,    /**< The event is in the machine's store: deferred, buffered or delayed. */
    SLING_MAYBE = 6,   /**< From sling_preview(): an `on_event` handler would decide. */
    SLING_PARTIAL = 7  /**< Done in part: a load or a move dropped something, for example. */
};

/** Errors. sling_status_message() says how to fix each. */
enum {
    SLING_ERROR_ARGUMENT = -1,       /**< A null pointer, or a size that cannot be right. */
    SLING_ERROR_MEMORY = -2,         /**< The allocator refused. */
    SLING_ERROR_CHART = -3,          /**< The rows are not a chart; see sling_builder_error(). */
    SLING_ERROR_LIMIT = -4,          /**< Past one of the `SLING_MAX_` limits. */
    SLING_ERROR_UNKNOWN_STATE = -5,  /**< The chart has no such state. */
    SLING_ERROR_NO_EVENT = -6,       /**< Event 0 cannot be sent. */
    SLING_ERROR_FLAGS = -7,          /**< A flag is unknown, or does not apply here. */
    SLING_ERROR_PHASE = -8,          /**< The phase is not below `SLING_MAX_PHASES`. */
    SLING_ERROR_TIME = -9,           /**< A time is negative, infinite, too long or NaN. */
    SLING_ERROR_STOPPED = -10,       /**< The machine is not started, or has finished. */
    SLING_ERROR_STARTED = -11,       /**< The machine is started already. */
    SLING_ERROR_BUSY = -12,          /**< This call cannot be made inside a callback. */
    SLING_ERROR_READ_ONLY = -13,     /**< A guard or the trace hook tried to change its machine. */
    SLING_ERROR_NOT_SIBLINGS = -14,  /**< `SLING_SKIP_EXIT` has no sibling to leave. */
    SLING_ERROR_CHANGE_QUEUED = -15, /**< Another change is queued already. */
    SLING_ERROR_IN_EXIT = -16,       /**< An exit callback asked for a change. */
    SLING_ERROR_QUEUE_FULL = -17,    /**< Callbacks queued more than there is room for. */
    SLING_ERROR_STORE_FULL = -18,    /**< The machine has no room to keep another event. */
    SLING_ERROR_PAYLOAD = -19,       /**< A payload that must be copied is too large. */
    SLING_ERROR_CHAIN = -20,         /**< Steps kept causing further steps. */
    SLING_ERROR_NOT_ACTIVE = -21,    /**< The state is not active. */
    SLING_ERROR_AGENT = -22,         /**< The crowd has no such agent. */
    SLING_ERROR_IN_CROWD = -23,      /**< This is done for a whole crowd, not for one agent. */
    SLING_ERROR_RANGE = -24,         /**< See sling_crowd_update_range() for valid ranges. */
    SLING_ERROR_BUFFER = -25,        /**< The buffer is too small. */
    SLING_ERROR_SAVE_CUT = -26,      /**< The save ends early. */
    SLING_ERROR_SAVE_DAMAGED = -27,  /**< The save fails its integrity check or makes no sense. */
    SLING_ERROR_SAVE_FOREIGN = -28,  /**< The bytes are not a save of this kind. */
    SLING_ERROR_SAVE_NEWER = -29,    /**< The save is in a later format. */
    SLING_ERROR_MISMATCH = -30,      /**< It comes from another chart, and does not fit whole. */
    SLING_ERROR_FILE = -31,          /**< A file cannot be read or written. */
    SLING_ERROR_NESTING = -32,       /**< Calls from agent to agent passed `nesting_limit`. */
    SLING_ERROR_UNKNOWN_VARIABLE = -33, /**< The chart has no such variable or payload field. */
    SLING_ERROR_CONSTANT = -34,         /**< A constant cannot be set. */
    SLING_ERROR_VALUE = -35,            /**< A text or other value cannot be used there. */
    SLING_ERROR_EXPRESSION = -36,       /**< The source is not in the language. */
    SLING_ERROR_ATTACHED = -37,         /**< It has another tracer or recorder. */
    SLING_ERROR_NOT_TOGETHER = -38,     /**< The states cannot be active together. */
    SLING_ERROR_NO_TIME_SCALE = -39     /**< The chart was built without `SLING_TIME_SCALES`. */
};

/** Limits. */
enum {
    SLING_MAX_PHASES = 8,            /**< Update phases. */
    SLING_MAX_STATES = 65535,        /**< States in a chart, history states included. */
    SLING_MAX_EVENTS = 65535,        /**< Different events that a chart names. */
    SLING_MAX_TRANSITIONS = 1000000, /**< Transition rows in a chart. */
    SLING_MAX_DEPTH = 64 /**< Levels of states, or of event families; the top is level 1. */
};

/** Flags of a transition row. sling_change() takes SKIP_EXIT, REENTER and FORCE. */
enum {
    SLING_SKIP_EXIT = 1 << 0, /**< Drop the exit callback of the sibling being left. */
    SLING_REENTER = 1 << 1,   /**< An active target exits and enters again. */
    SLING_LOCAL = 1 << 2,     /**< With a target below the source: all below the source exits. */
    SLING_EXTERNAL = 1 << 3,  /**< With a target below the source: the source re-enters too. */
    SLING_FORCE = 1 << 4,     /**< Go through holds, and replace a queued change. */
    SLING_ALWAYS = 1 << 5,    /**< Allows a row with no event, guard or `after`. */
    SLING_ANY_EVENT = 1 << 6, /**< The row takes every event; leave `on` at 0. */
    SLING_DEFER = 1 << 7,     /**< Keep the event, and offer it again after each change of state. */
    SLING_FIRST = 1 << 8      /**< Try the row before the rows of its source's descendants. */
};

/** What a callback is told. It is valid until the callback returns. */
typedef struct sling_call {
    void *user;             /**< The character. */
    sling_machine *machine; /**< Also for an agent. It turns NULL once the machine is freed. */
    void *data;             /**< From the row that named this callback. */
    sling_state_id state;   /**< Whose callback this is; a row's `from` for its guard and action. */
    sling_state_id source;  /**< The row's `from`; the current leaf for a change or a stop. */
    sling_state_id target;  /**< The state that the row or the change names, or 0. */
    sling_event_id event;   /**< The event being handled, or 0. */
    const void *payload;    /**< NULL without one. A copied payload is aligned to 8 bytes. */
    uint32_t payload_size;  /**< In bytes. */
    float dt;               /**< An update's, times the time scale; `on_settled`'s blend; or 0. */
    uint32_t phase;         /**< In an update callback, the phase being run; elsewhere 0. */
} sling_call;

/** What a batch callback is told. It is valid until the callback returns. */
typedef struct sling_batch {
    void *users;            /**< The crowd's array of characters, or a single machine's `user`. */
    const uint32_t *agents; /**< Indices of those that are in this state; {0} for a machine. */
    uint32_t count;         /**< At least 1. A large crowd comes in several batches. */
    float dt;               /**< As passed, times the time scale that all of these agents have. */
    size_t stride;          /**< Bytes from one character to the next. */
    void *data;             /**< From the state's row. */
    sling_crowd *crowd;     /**< NULL for a single machine; sling_batch_machine() serves both. */
    sling_machine *machine; /**< NULL for a crowd. */
    sling_state_id state;   /**< Whose callback this is. */
    uint32_t phase;         /**< The phase being run. */
} sling_batch;

/** An enter, exit, update or action callback. Like every callback, it must return. */
typedef void (*sling_action_fn)(const sling_call *call);
/** Returns non-zero if its row may be taken. It may be asked twice, so it must change nothing. */
typedef int32_t (*sling_guard_fn)(const sling_call *call);
/** Returns `SLING_IGNORED` to let the event bubble on; anything else handles it. */
typedef sling_status (*sling_event_fn)(const sling_call *call);
/** Updates many characters that are in one state. */
typedef void (*sling_batch_fn)(const sling_batch *batch);

/** Expands to three arguments: the array, its length and the size of a row. That size, like the
 * `size` of a struct, lets the library check that your headers are its own. */
#define SLING_ROWS(array) (array), sizeof(array) / sizeof((array)[0]), sizeof((array)[0])

/** The library's version, such as "2.0.0". Callable anywhere. */
SLING_API const char *sling_version(void);
/** A status's name, such as "SLING_QUEUED". Never NULL. Callable anywhere. */
SLING_API const char *sling_status_name(sling_status status);
/** What a status means and, for an error, how to fix it. Never NULL. Callable anywhere. */
SLING_API const char *sling_status_message(sling_status status);

#ifdef __cplusplus
}
#endif
#endif
