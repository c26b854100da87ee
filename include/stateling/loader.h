/** @file
 * For code that makes charts from another format, or binds another language. A game needs none of
 * it, so stateling.h does not include it. */
#ifndef STATELING_LOADER_H
#define STATELING_LOADER_H

#include "variables.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Gives the builder a resource to own, such as what the rows' `data` points to. Charts and
 * builders that come from it share it, and `release` runs when the last is freed. Returns
 * `SLING_OK` or an error. After an error, the resource is still yours. */
SLING_API sling_status sling_attach(sling_builder *b, void *resource,
                                    void (*release)(void *resource));

/** How a name is used. Later releases may add kinds. */
enum {
    SLING_NAME_READ = 1,     /**< As a value. */
    SLING_NAME_ASSIGNED = 2, /**< It is assigned, incremented or decremented. */
    SLING_NAME_DECLARED = 3, /**< After `var`. */
    SLING_NAME_CALLED = 4,   /**< As a host function. */
    SLING_NAME_PAYLOAD = 5,  /**< A field of `_event.data`, or empty for that itself. */
    SLING_NAME_STATE = 6,    /**< In `In()`, `timeIn()` or `since()`. */
    SLING_NAME_TEXT = 7,     /**< Any other text in quotes. */
    SLING_NAME_SENDER = 8    /**< `sling.send` or the like. */
};

/** Gets one use of a name, `offset` bytes into the source. `name` lasts until it returns. */
typedef void (*sling_name_fn)(const char *name, uint32_t use, size_t offset, void *context);

/** Kinds of source. */
enum {
    SLING_EXPRESSION = 0, /**< One expression. */
    SLING_SCRIPT = 1,     /**< Any number of statements. */
    /** Add this for a source that has only calls without arguments, and in an expression also
     * names, `In()` and logic. There a name may have hyphens or be a word like `throw`, as a
     * function's may. */
    SLING_ONLY_CALLS = 2
};

/** Checks the syntax of a source and reports the names that it uses, so that a loader can declare
 * them. `report` may be NULL. The builder lends its allocator, and keeps the error until the next
 * such call or build. Returns `SLING_OK`, `SLING_ERROR_EXPRESSION` or another error. */
SLING_API sling_status sling_list_names(sling_builder *b, const char *source, uint32_t kind,
                                        sling_name_fn report, void *context);

/** Where a mistake in an expression lies: `sling_error_place place = {.size = sizeof place}`. The
 * texts last as long as the builder's error. */
typedef struct sling_error_place {
    size_t size;          /**< `sizeof(sling_error_place)`. */
    const char *member;   /**< Of the row, such as "when"; NULL for sling_list_names(). */
    const char *reason;   /**< The end of the error's message: what is wrong, without the place. */
    size_t offset;        /**< In bytes, from the start of the source. */
    uint32_t line;        /**< In the source, from 1. */
    uint32_t column;      /**< In characters, from 1. */
    uint32_t row;         /**< A transition's number, or `SLING_NO_ROW`. */
    uint32_t variable;    /**< A variable's number among those added, or `SLING_NO_ROW`. */
    sling_state_id state; /**< Otherwise the state; 0 for the start script. */
} sling_error_place;

/** Returns `SLING_OK` and the place if the builder's error is in an expression, `SLING_IGNORED` if
 * it is not, or an error. */
SLING_API sling_status sling_builder_error_place(const sling_builder *b, sling_error_place *place);

/** @name Quiet frames
 * For a language in which a call to or from C is slow. In most frames no deadline comes and no row
 * is taken. A binding can run such a frame itself, and call the library only when something
 * happens.
 * - **To advance,** add to `now`, unless that would reach `deadline`.
 * - **To check,** go through each active leaf's tests in order. At the first that passes, or if
 *   `status` has a bit of `status_mask`, do `SLING_QUIET_CHECK`.
 * - **To update,** check, run each active leaf's updates in order, and check again unless the chart
 *   has `SLING_POLL_ONCE`.
 *
 * It needs a single machine that is started, has no tracer, and is not inside a callback. These
 * calls do not test that, or their arguments.
 * @{ */

/** Where a machine keeps what a quiet frame uses, in bytes from its start. */
typedef struct sling_quiet_layout {
    uint64_t false_bits;  /**< Not a place: what a variable holds for false. True is one more. */
    uint32_t now;         /**< A `uint64_t`, in ticks. */
    uint32_t fraction;    /**< A `uint32_t`: the 2^-32ths of a tick that sling_tick() carries. */
    uint32_t deadline;    /**< A `uint64_t`, in ticks. */
    uint32_t status;      /**< A `uint16_t`. */
    uint32_t status_mask; /**< Not a place: bits of `status`. */
    uint32_t leaves;      /**< A `uint16_t` for each region. The first is 0 while it is stopped. */
    uint32_t leaf_count;  /**< How many of those there are. */
    uint32_t room_size;   /**< The bytes that `SLING_QUIET_OPEN` needs, aligned to 8. */
} sling_quiet_layout;

/** Kinds of item. */
enum {
    SLING_QUIET_GUARD = 1,   /**< A test that passes if the row's guard is true. */
    SLING_QUIET_FIELD = 2,   /**< A test that passes if `bits - low <= span`, for a field. */
    SLING_QUIET_WORD = 3,    /**< The same, for bits of the machine. */
    SLING_QUIET_ENGINE = 4,  /**< A test that always passes. */
    SLING_QUIET_UPDATE = 5,  /**< A state's update callback. */
    SLING_QUIET_VARIABLE = 6 /**< An owned variable, to which a bool or a `double` that fits its
                                type may be written, but no NaN. */
};

/** A test or an update on a leaf's lists, or the place of a variable. */
typedef struct sling_quiet_item {
    sling_call call;            /**< Its `data`, `state`, `source`, `target` and `phase`. */
    sling_guard_fn guard;       /**< Of a guard. */
    sling_action_fn update;     /**< Of an update; NULL for a batch callback. */
    const void *plan;           /**< The library's. */
    uint64_t low;               /**< Where the range begins. */
    uint64_t span;              /**< Of the range. The subtraction wraps around at `size` bytes. */
    uint32_t offset;            /**< Of a field, a word or a variable. */
    uint32_t size;              /**< Likewise. */
    uint32_t kind;              /**< `SLING_QUIET_GUARD` and so on. */
    uint32_t leaf;              /**< Whose list it is on, as `leaves` holds it. */
    sling_variable_id variable; /**< Of a variable. */
} sling_quiet_item;

/** Fills in the layout, lists the items, and returns how many there are. A chart with a trace hook
 * or time scales has no quiet frames, and gets a `leaf_count` of 0. */
SLING_API size_t sling_quiet_plan(const sling_chart *chart, sling_quiet_layout *layout,
                                  sling_quiet_item *items, size_t capacity);

/** What the engine can do in a quiet frame. */
enum {
    /** The rest of a check, after the test that has passed, or NULL. A guard is not asked again.
     * `SLING_QUEUED` means that a row was taken, and that the new leaf's tests are yet to be run.
     */
    SLING_QUIET_CHECK = 1,
    /** Puts the machine inside the item's callback, which the binding is running, and uses `room`.
     * Do this before that callback makes any call but a query. */
    SLING_QUIET_OPEN = 2,
    /** Ends that, once the callback has returned. After an update, it runs the rest of the phase
     * with `dt`, and the last check. */
    SLING_QUIET_CLOSE = 3,
    /** As `SLING_QUIET_CHECK`, for one of those tests of the new leaf. It leaves nothing to do. */
    SLING_QUIET_RECHECK = 4,
    /** For an update that asked only for a change to `target`: open, sling_change() and close. */
    SLING_QUIET_CHANGE = 5
};

/** Does one of those. Returns as sling_update() does. */
SLING_API sling_status sling_quiet_run(sling_machine *m, uint32_t action,
                                       const sling_quiet_item *item, float dt,
                                       sling_state_id target, void *room);
/** @} */

/** Gets one mistake. `place` lasts until it returns. */
typedef void (*sling_error_fn)(const sling_error_place *place, void *context);

/** Checks the rows as sling_build() does, but reports each mistake in an expression and goes on.
 * Returns `SLING_OK`, or the status of another kind of error, which ends the check. */
SLING_API sling_status sling_list_errors(sling_builder *b, sling_error_fn report, void *context);

#ifdef __cplusplus
}
#endif
#endif
