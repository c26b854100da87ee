/** @file
 * Variables, and the expressions that use them: `.when = "stamina >= 18"`, `.script = "jumps--"`.
 *
 * The language is a subset of ECMAScript, which the manual's page on variables describes. Mistakes
 * in it are build errors. Nothing here allocates for a machine, except sling_evaluate(). */
#ifndef STATELING_VARIABLES_H
#define STATELING_VARIABLES_H

#include "builder.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Limits. */
enum {
    SLING_MAX_VARIABLES = 65535,       /**< Variables in a chart; likewise payload rows. */
    SLING_MAX_FUNCTIONS = 1000000,     /**< Host functions in a chart. */
    SLING_MAX_SOURCE_LENGTH = 1 << 27, /**< Bytes in one expression or script. */
    SLING_MAX_EXPRESSION_DEPTH = 512,  /**< Brackets, blocks and prefix operators in each other. */
    SLING_MAX_ARGUMENTS = 64           /**< Of one call. */
};

/** Types. An integer type drops a number's fraction, clamps it to its limits, and refuses NaN. */
enum {
    SLING_ANY = 0,       /**< A variable that holds whatever it is given. */
    SLING_UNDEFINED = 0, /**< The value `undefined`. */
    SLING_DOUBLE = 1,    /**< The type of every number in an expression. */
    SLING_BOOL = 2,      /**< One byte in a struct, as `bool` is. */
    SLING_TEXT = 3,      /**< A text that the chart names. */
    SLING_FLOAT = 4,     /**< `float`. */
    SLING_INT8 = 5,      /**< `int8_t`. */
    SLING_UINT8 = 6,     /**< `uint8_t`. */
    SLING_INT16 = 7,     /**< `int16_t`. */
    SLING_UINT16 = 8,    /**< `uint16_t`. */
    SLING_INT32 = 9,     /**< `int32_t`. */
    SLING_UINT32 = 10,   /**< `uint32_t`. */
    SLING_INT64 = 11,    /**< `int64_t`, exact up to 2^53. Not for payloads. */
    SLING_VALUE = 12,    /**< Only for a field: a `sling_value`. Reading `SLING_FAILED` fails. */
    SLING_OBJECT = 13,   /**< A thing of yours, which a chart can only test, compare and pass on. */
    SLING_FAILED = 255   /**< The result of a host function that has failed. */
};

/** What an expression gives. All zero is `undefined`. If you set only `text` or only `number`, you
 * may leave `type` at 0.
 *
 * A machine keeps only a hash of a text. So a text should be known to the chart: written in an
 * expression, or the name of an event. Any other text works with `==`, but reads back as
 * `(unknown text)`.
 *
 * The `number` of a `SLING_OBJECT` is your id for it, a whole number within 2^46 of 0. It counts as
 * true if that is above 0. If you also give a `text` that the chart names, the value is that text.
 * So a binding can pass on any string. */
typedef struct sling_value {
    double number;    /**< From the library, any value as a number: `true` is 1. */
    const char *text; /**< For `SLING_TEXT`, otherwise NULL. The chart owns those that you get. */
    uint32_t type;    /**< From `SLING_UNDEFINED` to `SLING_TEXT`, or `SLING_OBJECT`. */
} sling_value;

/** Flags of a variable. Without the first two, each machine owns a copy, which it saves. */
enum {
    SLING_FIELD = 1 << 0,         /**< It is a member of the character's struct. */
    SLING_CONSTANT = 1 << 1,      /**< The chart holds it; it cannot be assigned. */
    SLING_RESET_ON_ENTRY = 1 << 2 /**< It gets its first value each time that its `state` enters. */
};

/** A variable. sling_start() gives each owned one its first value, unless that variable has been
 * set while the machine was stopped. */
typedef struct sling_variable_def {
    sling_variable_id id; /**< 0: the chart picks one, which sling_find_variable() gives. */
    const char *name;     /**< Unique. It may have dots, as in `velocity.y`. */
    uint32_t type;        /**< `SLING_FLOAT` and so on. A field needs one, and not a text. */
    uint32_t flags;       /**< One flag, such as `SLING_FIELD`, or 0. */
    size_t offset;        /**< Of a field, from the machine's `user`. */
    const char *initial;  /**< An expression, in place of `value`. They run in the rows' order. */
    double value;         /**< A constant's value, or an owned variable's first. */
    /** An owned variable gets its first value when this state first enters. 0: at the start. */
    sling_state_id state;
} sling_variable_def;

/** A function of yours that expressions call. `call` describes the calling row or state, but has
 * the function's own `data`. Set `result->number`, or all of `*result`; otherwise it gives
 * `undefined`. The type `SLING_FAILED`, with the reason in `text`, ends the script or makes the
 * condition false. Called from a condition, it may only read its machine. */
typedef void (*sling_host_fn)(const sling_call *call, const sling_value *arguments, uint32_t count,
                              sling_value *result);

/** Flags of a host function. */
enum {
    /** Its arguments may join texts with `+`, as for a log. Joined texts last until it returns, and
     * are cut once those of one statement take 1,000 bytes. */
    SLING_JOINS_TEXTS = 1 << 0,
    SLING_BARE_CALL = 1 << 1, /**< Its name alone calls it too, without `()`. */
    /** It may have no callback. Its calls are then left out, with their arguments. */
    SLING_OPTIONAL = 1 << 2
};

/** For bindings, whose fields are copies: a host function with this name is called just after each
 * assignment to a field, with the variable's id. */
#define SLING_FIELD_ASSIGNED "$assigned"

/** A function that expressions can call: `play('run', 0.2)`. */
typedef struct sling_function_def {
    const char *name;       /**< Unique. */
    sling_host_fn function; /**< Set this, `guard` or `action`. */
    void *data;             /**< Passed as `call->data`. */
    uint32_t min_arguments; /**< A call with fewer is an error at build. */
    uint32_t flags;         /**< `SLING_JOINS_TEXTS` and so on. */
    /** Gives `true` or `false`, with or without `()`. Another row may have the same name. */
    sling_guard_fn guard;
    sling_action_fn action; /**< Takes no arguments. */
} sling_function_def;

/** A field of an event's payload. It reads as `undefined` if a payload is too short to have it. The
 * chart's `payload_size` grows to fit all fields. */
typedef struct sling_payload_def {
    sling_event_id event; /**< It and the events of its family have the field. 0: all events. */
    const char *name;     /**< For `_event.data.name`. NULL: `_event.data` itself. */
    uint32_t type; /**< `SLING_ANY` and `SLING_TEXT` take 8 bytes; see sling_payload_set(). */
    size_t offset; /**< In the payload. */
} sling_payload_def;

/** Adds variables: `sling_add_variables(b, SLING_ROWS(variables))`. Returns `SLING_OK` or an error.
 */
SLING_API sling_status sling_add_variables(sling_builder *b, const sling_variable_def *rows,
                                           size_t count, size_t row_size);
/** Adds host functions. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_add_functions(sling_builder *b, const sling_function_def *rows,
                                           size_t count, size_t row_size);
/** Adds fields of payloads. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_add_payloads(sling_builder *b, const sling_payload_def *rows,
                                          size_t count, size_t row_size);
/** Sets the statements that sling_start() runs once the variables have their first values, before
 * any state enters. NULL removes them. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_set_start_script(sling_builder *b, const char *script);

/** Replaces the variables with the same names, for example to tune a constant. Returns `SLING_OK`
 * or an error. */
SLING_API sling_status sling_replace_variables(sling_builder *b, const sling_variable_def *rows,
                                               size_t count, size_t row_size);
/** As sling_replace_variables(), for host functions. Where a guard and another row share a name, a
 * guard replaces only the guard, and any other row only the other. */
SLING_API sling_status sling_replace_functions(sling_builder *b, const sling_function_def *rows,
                                               size_t count, size_t row_size);

/** The variable with this name, or 0. */
SLING_API sling_variable_id sling_find_variable(const sling_chart *chart, const char *name);
/** Lists the variables as they were added, then those that `var` declares; returns how many. */
SLING_API size_t sling_chart_variables(const sling_chart *chart, sling_variable_id *variables,
                                       size_t capacity);
/** Copies out a variable's row, with its id filled in. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_chart_variable(const sling_chart *chart, sling_variable_id variable,
                                            sling_variable_def *row, size_t row_size);
/** Copies out the function row with this number, from 0. Returns `SLING_OK`, or an error past the
 * last. */
SLING_API sling_status sling_chart_function(const sling_chart *chart, size_t number,
                                            sling_function_def *row, size_t row_size);
/** As sling_chart_function(), for payload rows. */
SLING_API sling_status sling_chart_payload(const sling_chart *chart, size_t number,
                                           sling_payload_def *row, size_t row_size);

/** Reads an owned variable, a field or a constant. A stopped machine still has its last values.
 * Returns `SLING_OK`, or an error and `undefined`. */
SLING_API sling_status sling_get(const sling_machine *m, sling_variable_id variable,
                                 sling_value *value);
/** A variable as a number; 0 if there is no such variable. */
SLING_API double sling_get_number(const sling_machine *m, sling_variable_id variable);

/** Assigns to an owned variable or a field, at once, on a started or stopped machine. Rows see the
 * value when they are next checked. Returns `SLING_OK`, `SLING_PARTIAL` for a text that the chart
 * does not name, or an error. Refused inside a guard. */
SLING_API sling_status sling_set(sling_machine *m, sling_variable_id variable,
                                 const sling_value *value);
/** As sling_set(), with a number. */
SLING_API sling_status sling_set_number(sling_machine *m, sling_variable_id variable,
                                        double number);
/** As sling_set(), with `true` for anything but 0. */
SLING_API sling_status sling_set_bool(sling_machine *m, sling_variable_id variable, int32_t truth);

/** Seeds `Math.random()`. A machine begins with the seed 0, and an agent with its index. Starting
 * does not change it. Returns `SLING_OK`,
 * `SLING_IGNORED` if the chart never draws, or an error. */
SLING_API sling_status sling_seed(sling_machine *m, uint64_t seed);
/** As sling_seed(), for all agents: each gets `seed` plus its index. Not during a range update. */
SLING_API sling_status sling_crowd_seed(sling_crowd *crowd, uint64_t seed);

/** The value of a tag on the deepest active state that has it, or NULL. Of two equally deep states,
 * the first wins. The chart owns the text. */
SLING_API const char *sling_active_tag(const sling_machine *m, const char *name);
/** The value of a tag on this state itself, or NULL. */
SLING_API const char *sling_state_tag(const sling_chart *chart, sling_state_id state,
                                      const char *name);

/** The bytes that hold all the fields of an event's payload. */
SLING_API size_t sling_payload_size(const sling_chart *chart, sling_event_id event);
/** Writes one field into a payload, which should start as zeros; a NULL `name` means `_event.data`
 * itself. Returns as sling_set() does, or `SLING_ERROR_BUFFER` if `size` is too small. */
SLING_API sling_status sling_payload_set(const sling_chart *chart, sling_event_id event,
                                         const char *name, const sling_value *value, void *payload,
                                         size_t size);
/** Reads one field of a payload. Returns `SLING_OK`, or an error and `undefined`. */
SLING_API sling_status sling_payload_get(const sling_chart *chart, sling_event_id event,
                                         const char *name, sling_value *value, const void *payload,
                                         size_t size);

/** For tests and tools: evaluates an expression like a condition, on a machine that has been
 * started. `since()` works only on states that the chart uses it on too. It borrows memory from the
 * chart's allocator. Returns `SLING_OK` or an error. `note` gets the values that were read, such as
 * `jumps is 2`; or, for `SLING_ERROR_EXPRESSION`, the column and the reason. It may be NULL, and is
 * cut to `capacity`. */
SLING_API sling_status sling_evaluate(const sling_machine *m, const char *expression,
                                      sling_value *value, char *note, size_t capacity);

/** Writes a value as ECMAScript would. `text`, `capacity` and the result are as in `snprintf`. */
SLING_API size_t sling_value_format(const sling_value *value, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
