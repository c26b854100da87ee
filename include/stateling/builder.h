/** @file
 * Describing a chart as rows, and compiling it.
 *
 * In every row, zero means the default. Rows may be added in any order, and are copied with their
 * names and lists. A call that fails adds nothing, and leaves its error in the builder. So it is
 * enough to check what sling_build() returns. All of this may be called inside callbacks. */
#ifndef STATELING_BUILDER_H
#define STATELING_BUILDER_H

#include "trace.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The largest values that sling_options takes. */
enum {
    SLING_MAX_TICKS_PER_SECOND = 1000000, /**< For `ticks_per_second`. */
    SLING_MAX_QUEUE_LENGTH = 16384,       /**< For `queue_length`. */
    SLING_MAX_STORE_LENGTH = 16384,       /**< For `store_length`. */
    SLING_MAX_PAYLOAD_SIZE = 4096,        /**< For `payload_size`. */
    /** For `batch_queue_bytes`, `post_queue_bytes` and `queue_length` times `payload_size`. */
    SLING_MAX_QUEUE_BYTES = 1 << 20
};

/** Flags of a chart, for `sling_options.flags`. */
enum {
    /** Check polled rows only once in each update, before its callbacks, as Unity does. Those are
     * the rows with a guard or a condition, but no event or `after`. */
    SLING_POLL_ONCE = 1 << 0,
    SLING_RETRY_GUARDS = 0,  /**< Has no effect: guards are always asked again for kept events. */
    SLING_NO_STORE = 1 << 4, /**< Leaves out the default store, to save 144 bytes a machine. */
    SLING_TIME_SCALES = 1 << 2,  /**< Allows sling_set_time_scale(). */
    SLING_PREVIOUS_BY_REGION = 0 /**< Has no effect: sling_previous_in() always works. */
};

/** How to build a chart: `sling_options options = {.size = sizeof options}`. */
typedef struct sling_options {
    size_t size; /**< `sizeof(sling_options)`. */
    /** Returns memory aligned to 8 bytes, or NULL. Default: `malloc`. */
    void *(*allocate)(size_t size, void *context);
    /** Takes back what `allocate` gave; never gets NULL. Set both or neither. */
    void (*release)(void *memory, void *context);
    void *allocator_context;   /**< Passed to both. */
    sling_trace_fn trace;      /**< Default: none. */
    void *trace_context;       /**< Passed to `trace`. */
    uint32_t ticks_per_second; /**< Default 1,000. */
    uint32_t queue_length;     /**< Events that callbacks can have queued at once. Default 64. */
    uint32_t payload_size;     /**< The largest payload that is queued or kept. Default 64. */
    uint32_t chain_limit;      /**< Further steps that one step may cause. Default 10,000. */
    /** Deferred, buffered and delayed events that a machine can keep at once. Default: as many as
     * `store_bytes` holds, if set; 8 if a row has `SLING_DEFER`; else 4, which share 96 bytes. */
    uint32_t store_length;
    /** Bytes that those events share: 24 for each, plus its payload rounded up to 8. It always
     * holds one payload. Default: enough for `store_length` payloads of `payload_size`. */
    uint32_t store_bytes;
    /** Bytes for what one batch callback asks of a crowd: 24 for each request, plus its
     * payload. A batch has up to 128 agents. Default 65,536. */
    uint32_t batch_queue_bytes;
    /** Bytes in a crowd for what is posted: 16 for each, plus its payload. Default: 16,384, and
     * more from `allocate` while a long chain needs it. */
    uint32_t post_queue_bytes;
    /** How deep calls from agent to agent may nest. One more gives `SLING_ERROR_NESTING`. Default:
     * none is refused, and those past a depth of 8 are posted. */
    uint32_t nesting_limit;
    /** Called with a `SLING_TRACE_LOOP` record and `trace_context` when a chain passes
     * `chain_limit`. Unlike `trace`, it does not slow the chart down. */
    sling_trace_fn on_loop;
    /** Likewise gets a `SLING_TRACE_ERROR` record, with the cause, when an expression fails. */
    sling_trace_fn on_error;
    /** For animation: called once for each region whose leaf has changed or entered again, when the
     * machine has settled. `call->state` is the region, or 0 outside all regions. `source` and
     * `target` are the old leaf and the new one, or 0 for none. `dt` is the last row's `blend`. */
    sling_action_fn on_settled;
    void *settled_data; /**< Passed to `on_settled` as `call->data`. */
    /** If not 0, the offset of a byte in the character. While that is 0, `on_settled` is not called
     * for its machine. It is for bindings, in which a callback is slow. */
    size_t settled_switch;
    /** Stack for the payloads of all the events that are queued at once, each rounded up to 8
     * bytes. Default: enough for `queue_length` payloads of `payload_size`. */
    uint32_t queue_payload_bytes;
    uint32_t flags; /**< `SLING_POLL_ONCE` and so on. */
} sling_options;

/** Kinds of state. */
enum {
    SLING_PLAIN = 0,       /**< A leaf, or a parent with one active child. */
    SLING_PARALLEL = 1,    /**< All of its children, the regions, are active together. */
    SLING_FINAL = 2,       /**< A leaf that completes its parent or, at the top, the machine. */
    SLING_HISTORY = 3,     /**< Only a target: the child that its parent was last left in. */
    SLING_DEEP_HISTORY = 4 /**< Only a target: the leaves that its parent was last left in. */
};

/** Flags of a state row. */
enum {
    SLING_HOLD_UNTIL_READY = 1 << 16, /**< Hold the exit until sling_ready() is called. */
    /** For a history state: resume the clocks and timers of the states that it remembers. */
    SLING_RESUME = 1 << 17
};

/** A label on a state, such as `{"anim", "run"}`, for sling_active_tag(). */
typedef struct sling_tag {
    const char *name;  /**< NULL ends a list. */
    const char *value; /**< NULL counts as "". */
} sling_tag;

/** A state. Children keep the order in which they were added. */
typedef struct sling_state_def {
    sling_state_id id;     /**< From 1. */
    const char *name;      /**< Optional and unique. Saves and traces use it. */
    sling_state_id parent; /**< 0: a top-level state. */
    /** Where it starts: any descendant, or 0 for the first child. For a history state, where to go
     * while nothing is recorded, or 0 for where its parent starts. */
    sling_state_id initial;
    sling_action_fn enter;                    /**< Runs with the state active. */
    sling_action_fn exit;                     /**< Runs with the state still active. */
    sling_action_fn update[SLING_MAX_PHASES]; /**< By phase, for one character. */
    sling_batch_fn batch[SLING_MAX_PHASES];   /**< By phase; a crowd prefers it to `update`. */
    sling_event_fn on_event;                  /**< Gets the events that no row here took. */
    void *data;                               /**< Passed to all of these callbacks. */
    uint32_t kind;                            /**< `SLING_PARALLEL` and so on. */
    uint32_t flags;                           /**< `SLING_HOLD_UNTIL_READY` and so on. */
    uint32_t hold;                            /**< It cannot be left for this many ticks. */
    /** Raised when a final child enters or, for a parallel state, when every region is in one. */
    sling_event_id done;
    const sling_state_id *also_initial; /**< More of `initial`, in other regions; ends with 0. */
    sling_action_fn initial_action;     /**< Runs when `initial`, or its default, is followed. */
    const char *enter_script;   /**< Statements that run just before `enter`; see variables.h. */
    const char *exit_script;    /**< Likewise for `exit`. `SLING_SKIP_EXIT` drops both. */
    const char *initial_script; /**< Likewise for `initial_action`. */
    const char *hold_expr;      /**< In place of `hold`: milliseconds, worked out after `enter`. */
    const sling_tag *tags;      /**< Ends with a tag that has no name. */
    const char *name_prefix;    /**< Its expressions look for names with this prefix first. */
    const char *enter_name;     /**< What diagrams show for entering, in place of `enter_script`. */
    const char *exit_name;      /**< Likewise for exiting. */
} sling_state_def;

/** A transition. The rows of one state are tried in the order in which they were added. */
typedef struct sling_transition_def {
    sling_state_id from;    /**< 0: from any state. */
    sling_event_id on;      /**< 0: no event; the row is polled, or is a timer. */
    uint32_t after;         /**< Ticks spent in `from` before this row applies. */
    sling_state_id to;      /**< 0: run the action and stay. */
    sling_guard_fn guard;   /**< NULL: always true. */
    sling_action_fn action; /**< Runs between the exits and the entries. */
    void *data;             /**< Passed to the guard and the action. */
    uint32_t flags;         /**< `SLING_SKIP_EXIT` and so on. */
    uint32_t until; /**< Ticks spent in `from` at which this row stops applying; 0: never. */
    const sling_state_id *also_to; /**< More targets, in other regions; ends with 0. */
    const char *guard_name;        /**< For traces and diagrams. */
    const char *action_name;       /**< For traces and diagrams. */
    const char *when;        /**< A condition, such as "vy <= 0". It is tested before `guard`. */
    const char *script;      /**< Statements that run just before `action`. */
    const char *after_expr;  /**< In place of `after`: milliseconds, worked out as `from` enters. */
    const char *until_expr;  /**< Likewise for `until`. */
    const char *name_prefix; /**< Its expressions look for names with this prefix first. */
    float blend; /**< Seconds of cross-fade, which `sling_options.on_settled` is told. */
} sling_transition_def;

/** An event's name and family. Events that need neither need no row. */
typedef struct sling_event_def {
    sling_event_id id; /**< From 1. */
    const char *name;  /**< Optional and unique. Saves and traces use it. */
    /** The event whose rows take this one too. 0: the name decides, so `hit.fire` is in the family
     * of `hit`, if there is one. */
    sling_event_id family;
} sling_event_def;

/** A tag for one copy of a part. It replaces the state's own tag of that name, if there is one. */
typedef struct sling_part_tag {
    sling_state_id state; /**< One of the part's, without the offset. 0 ends a list. */
    const char *name;     /**< As in sling_tag. */
    const char *value;    /**< Likewise. */
} sling_part_tag;

/** Where sling_add_part() puts a set of rows. */
typedef struct sling_part {
    size_t size;           /**< `sizeof(sling_part)`. */
    const char *prefix;    /**< Goes before each state's name and each `name_prefix`: "Left.". */
    void *data;            /**< For the rows that have no `data` of their own. */
    sling_state_id parent; /**< Replaces 0 as a state's `parent` and a row's `from`. */
    uint32_t state_offset; /**< Added to the ids of its states, wherever they are used. */
    /** Added to every `on` and `done` of the part. With 0, all copies take the same events. */
    uint32_t event_offset;
    const sling_part_tag *tags; /**< The tags of this copy; ends with `{0}`. */
} sling_part;

/** Makes an empty builder. NULL options mean the defaults; bad ones leave an error in the builder.
 * Returns NULL only when memory runs out, and the other functions here accept that NULL. */
SLING_API sling_builder *sling_builder_new(const sling_options *options);

/** Makes a builder with a copy of a chart's rows, to edit it or to make a variant. It keeps every
 * option of the chart that `options` leaves at zero, and all of its flags. The chart may be freed
 * afterwards. Returns NULL without a chart, or when memory runs out. */
SLING_API sling_builder *sling_builder_from(const sling_chart *chart, const sling_options *options);

/** Frees a builder. The charts that it built live on. */
SLING_API void sling_builder_free(sling_builder *b);

/** Adds states: `sling_add_states(b, SLING_ROWS(states))`. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_add_states(sling_builder *b, const sling_state_def *rows, size_t count,
                                        size_t row_size);

/** Adds transitions, which are numbered from 0 as they come. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_add_transitions(sling_builder *b, const sling_transition_def *rows,
                                             size_t count, size_t row_size);

/** Adds names and families of events. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_add_events(sling_builder *b, const sling_event_def *rows, size_t count,
                                        size_t row_size);

/** Adds a copy of a set of rows under a parent, so that it can be used more than once:
 * `sling_add_part(b, &left_hand, SLING_ROWS(weapon_states), SLING_ROWS(weapon_rows))`. Ids that
 * are not among `states` refer to the rest of the chart. So the part needs ids of its own: the
 * build refuses a row whose id could mean either. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_add_part(sling_builder *b, const sling_part *part,
                                      const sling_state_def *states, size_t state_count,
                                      size_t state_size, const sling_transition_def *transitions,
                                      size_t transition_count, size_t transition_size);

/** Says where machines start: in `count` states at any depth, each in a region of its own. With
 * none, they start in the first top-level state. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_set_initial(sling_builder *b, const sling_state_id *states,
                                         size_t count);

/** Replaces the rows of the states with the same ids, each in its place among its siblings.
 * Returns `SLING_OK` or an error, such as `SLING_ERROR_UNKNOWN_STATE`. */
SLING_API sling_status sling_replace_states(sling_builder *b, const sling_state_def *rows,
                                            size_t count, size_t row_size);

/** As sling_replace_states(), for the rows of events: to rename one, say. */
SLING_API sling_status sling_replace_events(sling_builder *b, const sling_event_def *rows,
                                            size_t count, size_t row_size);

/** Adds transitions that win over those that the builder has, as a variant needs. They get the
 * first numbers, so their states try them first. Each that has a target also replaces the rows with
 * the same `from`, event and `to`. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_override_transitions(sling_builder *b,
                                                  const sling_transition_def *rows, size_t count,
                                                  size_t row_size);

/** Inserts, replaces or removes transitions by number. It removes `removed` rows, starting at
 * `number`, and puts `rows` in their place. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_splice_transitions(sling_builder *b, size_t number, size_t removed,
                                                const sling_transition_def *rows, size_t count,
                                                size_t row_size);

/** Removes one state's row. A child or transition that still names it is an error at the next
 * build. Returns `SLING_OK` or an error, such as `SLING_ERROR_UNKNOWN_STATE`. */
SLING_API sling_status sling_remove_state(sling_builder *b, sling_state_id state);

/** Copies out the builder's options, with the defaults filled in. A default `store_length` stays 0,
 * because it depends on the rows. Set `options->size` first. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_builder_options(const sling_builder *b, sling_options *options);

/** Replaces all of the builder's options but its allocator. Get them with sling_builder_options(),
 * and change some. Returns `SLING_OK`, or an error that changes none. */
SLING_API sling_status sling_builder_set_options(sling_builder *b, const sling_options *options);

/** Makes room for at least this many queued events, with their payloads, and this many kept ones.
 * It never lowers an option or a default. Returns `SLING_OK` or an error. */
SLING_API sling_status sling_reserve(sling_builder *b, uint32_t queue_length,
                                     uint32_t store_length);

/** Checks the rows and compiles them. Returns NULL on error. Either way the builder stays usable:
 * add or remove rows and build again. */
SLING_API sling_chart *sling_build(sling_builder *b);

/** Says what is wrong, where, and how to fix it; NULL if nothing is. The error of the first refused
 * call stays until sling_builder_clear_error(), and fails every build. An error that a build found
 * stays until the next build. The builder owns the text. */
SLING_API const char *sling_builder_error(const sling_builder *b);

/** The status that goes with sling_builder_error(), or `SLING_OK`. For a NULL builder it is
 * `SLING_ERROR_MEMORY`. */
SLING_API sling_status sling_builder_status(const sling_builder *b);

/** Forgets the error, so that the rows that were accepted can be built. Bad options stay bad. */
SLING_API void sling_builder_clear_error(sling_builder *b);

#ifdef __cplusplus
}
#endif
#endif
