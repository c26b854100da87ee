/** @file
 * Saves, checksums, and moving characters to an edited chart.
 *
 * A save knows states, events and variables by name, or by id if they have no name. A machine here
 * may be an agent, which uses its crowd's fraction of a tick. Nothing here allocates. All of it is
 * refused inside a callback of the machines or crowds that you pass. */
#ifndef STATELING_SNAPSHOT_H
#define STATELING_SNAPSHOT_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Writes a save of a started or stopped machine, and sets `*size` to the bytes needed, also when
 * they don't fit. Returns `SLING_OK` or an error. A NULL buffer of capacity 0 just measures, and
 * gives `SLING_ERROR_BUFFER`. */
SLING_API sling_status sling_save(const sling_machine *m, void *buffer, size_t capacity,
                                  size_t *size);

/** Loads a save into a started or stopped machine, and runs no callbacks. `size` is the one that
 * sling_save() gave. Returns `SLING_OK`, a `SLING_ERROR_SAVE_` status, `SLING_ERROR_MISMATCH` if
 * the chart has no place for something saved, or another error. An error changes nothing. */
SLING_API sling_status sling_load(sling_machine *m, const void *buffer, size_t size);

/** As sling_save(), for all of a crowd's agents. */
SLING_API sling_status sling_crowd_save(const sling_crowd *crowd, void *buffer, size_t capacity,
                                        size_t *size);
/** As sling_load(). Agents keep their indices, and those that the save lacks are left stopped. */
SLING_API sling_status sling_crowd_load(sling_crowd *crowd, const void *buffer, size_t size);

/** A hash of all that a save would hold, equal on every platform: for finding desyncs. Returns 0
 * where sling_save() is refused. */
SLING_API uint64_t sling_checksum(const sling_machine *m);
/** As sling_checksum(), for all of a crowd's agents. */
SLING_API uint64_t sling_crowd_checksum(const sling_crowd *crowd);

/** A renamed state, event, variable or field. Give each side a name or, if it has none, an id. */
typedef struct sling_rename {
    const char *old_name; /**< What it was called. */
    const char *new_name; /**< What it is called. */
    uint32_t old_id;      /**< For one that had no name. */
    uint32_t new_id;      /**< In place of `new_name`. */
    uint32_t kind;        /**< `SLING_RENAME_STATE`, which is 0, and so on. */
} sling_rename;

/** Kinds of rename. */
enum {
    SLING_RENAME_STATE = 0,    /**< Of a state. */
    SLING_RENAME_EVENT = 1,    /**< Of an event. */
    SLING_RENAME_VARIABLE = 2, /**< Of a variable, by its names. */
    SLING_RENAME_FIELD = 3     /**< Of a payload's field, by its names. */
};

/** What was dropped. Later releases may add kinds. */
enum {
    SLING_DROPPED_STATE = 1,    /**< An active state is gone, or cannot be active with the rest. */
    SLING_DROPPED_PREVIOUS = 2, /**< The previous state is gone. */
    SLING_DROPPED_HISTORY = 3,  /**< A state that history had recorded is forgotten. */
    SLING_DROPPED_EVENT = 4,    /**< A kept event is unknown now, or does not fit. */
    SLING_DROPPED_WAITING = 5,  /**< A transition no longer waits on a hold; its target is named. */
    SLING_DROPPED_AGENT = 6,    /**< A started agent lies beyond the crowd's capacity. */
    SLING_DROPPED_VARIABLE = 7, /**< An owned variable is gone, or cannot hold its value. */
    SLING_DROPPED_TIME_SCALE = 8, /**< The chart has no time scales, and the scale was not 1. */
    /** A field of a kept payload is lost. Without a name: bytes that were in no field. */
    SLING_DROPPED_FIELD = 9
};

/** One thing that the new chart has no place for. It is valid until the hook returns. */
typedef struct sling_drop {
    void *user;       /**< The character; NULL for a dropped agent. */
    const char *name; /**< Its old name, or NULL. */
    uint32_t id;      /**< Its old id, if it had no name. */
    uint32_t kind;    /**< A `SLING_DROPPED_` value. */
    uint32_t agent;   /**< Its index, or `SLING_NO_AGENT`. */
} sling_drop;

/** Flags of a mapping. */
enum {
    /** States that are left run their exits, innermost first, and states that are new to the
     * character run their enters, outermost first. A move starts from the states of `from`, and a
     * load from those that the machine is in. After an edit, the machine then checks its rows. */
    SLING_MAP_CALLBACKS = 1 << 0,
    /** If anything would be dropped, give `SLING_ERROR_MISMATCH` and change nothing. `report` is
     * still told what it is. */
    SLING_MAP_WHOLE = 1 << 1
};

/** How to carry characters to another chart: `sling_mapping mapping = {.size = sizeof mapping}`. */
typedef struct sling_mapping {
    size_t size;                 /**< `sizeof(sling_mapping)`. */
    const sling_rename *renames; /**< With the next two: `.renames = SLING_ROWS(renames)`. */
    size_t rename_count;         /**< How many there are. */
    size_t rename_size;          /**< `sizeof(sling_rename)`. */
    /** Gets each thing that is dropped. It must not use the machines or crowds. */
    void (*report)(const sling_drop *drop, void *context);
    void *context;  /**< Passed to `report`. */
    uint32_t flags; /**< `SLING_MAP_CALLBACKS` and so on. */
} sling_mapping;

/** Moves a character from `from` to `to`, a machine on any chart, and leaves `from` stopped. States
 * that still exist keep their clocks. From a state that is gone, the character goes to the default
 * child of the nearest ancestor that remains. `to` keeps its user, and `mapping` may be NULL.
 * Returns `SLING_OK`, `SLING_PARTIAL` if anything was dropped, or an error that changes neither.
 *
 * With `SLING_MAP_CALLBACKS`, it can also give the results that machine.h describes, after it has
 * moved. `SLING_GONE` then means that a callback freed either machine, or its crowd. If an old exit
 * frees `to`, the other exits still run, and `from` keeps its state. */
SLING_API sling_status sling_move(sling_machine *to, sling_machine *from,
                                  const sling_mapping *mapping);

/** As sling_move(), for each agent in the order of their indices. */
SLING_API sling_status sling_crowd_move(sling_crowd *to, sling_crowd *from,
                                        const sling_mapping *mapping);

/** As sling_load(), but it maps and returns as sling_move() does. With `SLING_MAP_CALLBACKS`, the
 * machine ends exactly as saved. The save already has what the enter callbacks did to the machine,
 * so that is not done twice. */
SLING_API sling_status sling_load_mapped(sling_machine *m, const void *buffer, size_t size,
                                         const sling_mapping *mapping);

/** As sling_load_mapped(), for a crowd. */
SLING_API sling_status sling_crowd_load_mapped(sling_crowd *crowd, const void *buffer, size_t size,
                                               const sling_mapping *mapping);

/** Whether a load or a move that gave `status` was refused, and so changed nothing. Any other error
 * came afterwards, from the steps that `SLING_MAP_CALLBACKS` runs. */
SLING_API int32_t sling_is_refusal(sling_status status);

#ifdef __cplusplus
}
#endif
#endif
