/** @file
 * Loading W3C SCXML into a builder. This part is `libstateling-scxml`, which needs expat.
 *
 * @code
 * static const sling_scxml_binding bindings[] = {
 *     {"Idle", .state = IDLE},
 *     {"jump", .event = JUMP},
 *     {"has_stamina", .guard = has_stamina},
 *     {"play", .function = play},
 *     {"speed", .type = SLING_FLOAT, .flags = SLING_FIELD, .offset = offsetof(hero, speed)},
 * };
 * const sling_scxml_options options = {
 *     .size = sizeof options, .bindings = SLING_ROWS(bindings), .report = print_message};
 * if (sling_scxml_load_file(b, "hero.scxml", &options) == SLING_OK)
 *     chart = sling_build(b);
 * @endcode
 *
 * Memory and the tick rate come from the builder's options, but while it parses, expat uses
 * `malloc`. Like a builder, all of this may be called inside a machine's callbacks. */
#ifndef STATELING_SCXML_H
#define STATELING_SCXML_H

#include "builder.h"
#include "types.h"
#include "variables.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SLING_SCXML_NAMESPACE "urn:stateling:1" /**< For Stateling's own attributes. */

/** The host function that a loaded script calls for a `<log>`: with the texts of `label` and
 * `expr`, and then the value if there is one. Its row has no callback without `log_value`. */
#define SLING_SCXML_LOG "sling.log"
/** Likewise for `send_to_parent`: with the event's name, and then each field's name and value. */
#define SLING_SCXML_SEND_TO_PARENT "sling.sendToParent"

/** Limits on a file, besides those on any chart. */
enum {
    SLING_SCXML_MAX_BYTES = 64 << 20, /**< Its size, with each copy of a part. */
    SLING_SCXML_MAX_NESTING = 256,    /**< Levels of XML elements. */
    SLING_SCXML_MAX_PARTS = 10000,    /**< Copies of parts. */
    SLING_SCXML_MAX_PART_DEPTH = 16   /**< Parts inside one another. */
};

/** What a name in a file stands for. Set the members that apply; one name may serve as several
 * things, in one row or in several. */
typedef struct sling_scxml_binding {
    const char *name;       /**< As the file writes it, in UTF-8. */
    sling_guard_fn guard;   /**< For `cond="name"`. */
    sling_action_fn action; /**< For `<script>name()</script>`, and as an update callback. */
    sling_batch_fn batch;   /**< As an update callback; a crowd prefers it to `action`. */
    void *data;             /**< What these callbacks get as `data`. */
    sling_state_id state;   /**< The id for the state of this name. */
    sling_event_id event;   /**< The id for the event of this name. */
    /** For `name(a, b)` in an expression, and for a custom element: `<game:name a="1"/>`. */
    sling_host_fn function;
    /** The attributes of such an element, in the order of the arguments: "clip speed". NULL passes
     * them as the file writes them. */
    const char *parameters;
    /** Setting `variable`, `type` or `flags` makes the name a variable, with or without a `<data>`.
     * This member and the five after it are as in sling_variable_def. A `<data>` replaces `value`,
     * except for a field or a constant of yours.
     *
     * A name such as `_event.data.damage` is a field of your payloads instead. It needs `type` and
     * `offset`. Its `event` says which events have it; 0 means all. */
    sling_variable_id variable;
    uint32_t type;  /**< `SLING_FLOAT` and so on. */
    uint32_t flags; /**< `SLING_FIELD`, `SLING_CONSTANT` or 0. */
    size_t offset;  /**< Of a field. */
    double value;   /**< Of a constant, or the first of an owned variable. */
} sling_scxml_binding;

/** What a file wants a name for. */
enum {
    SLING_SCXML_GUARD = 1,    /**< It needs `guard`. */
    SLING_SCXML_ACTION = 2,   /**< It needs `action`. */
    SLING_SCXML_UPDATE = 3,   /**< It needs `action` or `batch`. */
    SLING_SCXML_VARIABLE = 4, /**< It needs `variable`, `type` or `flags`. */
    SLING_SCXML_FUNCTION = 5, /**< It needs `function`. */
    SLING_SCXML_ELEMENT = 6   /**< It needs `function`, or the custom element is skipped. */
};

/** An event that a chart sends to its parent. It is valid until the callback returns. */
typedef struct sling_scxml_event {
    const char *name;          /**< Such as "opened". */
    const char *const *fields; /**< The name of each value; NULL for that of a `<content>`. */
    const sling_value *values; /**< In the order of the file. */
    uint32_t count;            /**< Of both. */
} sling_scxml_event;

/** How bad a message is. */
enum {
    SLING_SCXML_WARNING = 1, /**< The file loads all the same. */
    SLING_SCXML_ERROR = 2    /**< The load fails. */
};

/** An error or a warning. It is valid until the callback returns. Control characters that came
 * from the file are escaped, so each text is one line. */
typedef struct sling_scxml_message {
    const char *formatted; /**< `file:line:column: error: text`, without a newline. */
    const char *file;      /**< The path or name that the load was given, or a part's path. */
    const char *text;      /**< What is wrong, and how to fix it. */
    uint32_t line;         /**< From 1; 0 for the file as a whole, as in `file: error: text`. */
    uint32_t column;       /**< In characters, from 1; 0 when `line` is. */
    uint32_t severity;     /**< `SLING_SCXML_ERROR` or `SLING_SCXML_WARNING`. */
} sling_scxml_message;

/** Kinds of place. */
enum {
    SLING_SCXML_AT_STATE = 1,      /**< A state. */
    SLING_SCXML_AT_TRANSITION = 2, /**< A row; a `<transition>` has one for each event. */
    SLING_SCXML_AT_DATA = 3,       /**< A `<data>` or `var`, even one that is not in the chart. */
    SLING_SCXML_AT_UPDATE = 4      /**< A state's update callback for one phase. */
};

/** Where a file has something. It is valid until the callback returns. */
typedef struct sling_scxml_place {
    const char *file;     /**< As in a message. */
    const char *name;     /**< Of the state, variable or callback; NULL for a transition. */
    uint32_t kind;        /**< `SLING_SCXML_AT_STATE` and so on. */
    sling_state_id state; /**< The state, or a transition's `from`. */
    uint32_t number;      /**< Of a row, from the load's first; or an update's phase. */
    uint32_t part;        /**< 0 in the loaded file; otherwise which path of `note_part`, from 1. */
    uint32_t line;        /**< From 1. */
    uint32_t column;      /**< In characters, from 1. */
} sling_scxml_place;

/** How to load: `sling_scxml_options options = {.size = sizeof options}`. All else is optional.
 * After the load, the chart still uses `log_value`, `send_to_parent`, `context`, and the
 * bindings' callbacks and `data`. */
typedef struct sling_scxml_options {
    size_t size;                         /**< `sizeof(sling_scxml_options)`. */
    const sling_scxml_binding *bindings; /**< `.bindings = SLING_ROWS(array)` sets all three. */
    size_t binding_count;                /**< How many there are. */
    size_t binding_size;                 /**< `sizeof(sling_scxml_binding)`. */
    /** Asked once for each name and use, such as `SLING_SCXML_GUARD`, that `bindings` does not
     * cover. To accept the name, set the callback and `data` in `binding`. If the load succeeds,
     * `binding->name` lives as long as the builder and its charts. For a `sling:field`, `type` is
     * set already: add `SLING_FIELD` and `offset`, or leave it an owned variable. */
    void (*resolve)(uint32_t use, sling_scxml_binding *binding, void *context);
    /** Gets every error and warning, in the order of the file, before the load returns. */
    void (*report)(const sling_scxml_message *message, void *context);
    /** After a successful load, gets the place of each state, row, variable and update. */
    void (*locate)(const sling_scxml_place *place, void *context);
    void *context; /**< Passed to all the callbacks here. */
    /** The lowest id for states without a binding. They are numbered in the order of the file, and
     * always above every bound id. */
    sling_state_id first_state;
    sling_event_id first_event; /**< Likewise for events. */
    /** Runs for each `<log>`, as an action does. `label` and `expr` are the attributes' texts, or
     * NULL. `value` is NULL without an `expr`, and for one that cannot be worked out. */
    void (*log_value)(const sling_call *call, const char *label, const char *expr,
                      const sling_value *value, void *context);
    /** Runs for each `<send target="#_parent">`, as an action does; and with "done.invoke" for the
     * `<donedata>` of a top-level final state. */
    void (*send_to_parent)(const sling_call *call, const sling_scxml_event *event, void *context);
    /** Gives the bytes of a part, which need last only until the next callback. `path` is its
     * `src`, after the folder of the file that names it. Returns `SLING_OK`, or an error if there
     * is no such part. Default: sling_scxml_load_file() reads the file, and a buffer can have no
     * parts. */
    sling_status (*read_part)(const char *path, const void **bytes, size_t *size, void *context);
    /** Gets each such path once, even if the load then fails. Reload when one of them changes. */
    void (*note_part)(const char *path, void *context);
} sling_scxml_options;

/** Adds a file's states, events, transitions and variables to a builder, and sets its initial
 * states. The path is UTF-8 on Windows too. NULL options mean the defaults. Returns `SLING_OK`,
 * `SLING_ERROR_FILE`, `SLING_ERROR_CHART` for a file with errors, `SLING_ERROR_LIMIT` for one too
 * large or too deep to read, or another error. A failure is also explained to `report`, and nothing
 * of the file can be built. */
SLING_API sling_status sling_scxml_load_file(sling_builder *b, const char *path,
                                             const sling_scxml_options *options);

/** As sling_scxml_load_file(), for `size` bytes in memory, which are not needed afterwards. `name`
 * stands for the file in messages; NULL gives `<buffer>`. */
SLING_API sling_status sling_scxml_load_buffer(sling_builder *b, const void *bytes, size_t size,
                                               const char *name,
                                               const sling_scxml_options *options);

#ifdef __cplusplus
}
#endif
#endif
