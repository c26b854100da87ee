/** @file
 * For code that makes charts from another format, or binds another language. A game needs none of
 * it, so stateling.h does not include it. */
#ifndef STATELING_LOADER_H
#define STATELING_LOADER_H

#include "variables.h"

#ifdef __cplusplus
extern "C" {
#endif

/** How a name is used. Later releases may add kinds. */
enum {
    SLING_NAME_READ = 1,     /**< As a value. */
    SLING_NAME_ASSIGNED = 2, /**< It is assigned, incremented or decremented. */
    SLING_NAME_DECLARED = 3, /**< After `var`. */
    SLING_NAME_CALLED = 4,   /**< As a host function. */
    SLING_NAME_PAYLOAD = 5,  /**< A field of `_event.data`, or empty for that itself. */
    SLING_NAME_STATE = 6,    /**< In `In()`, `timeIn()` or `since()`. */
    SLING_NAME_TEXT = 7      /**< Any other text in quotes. */
};

/** Gets one use of a name, `offset` bytes into the source. `name` lasts until it returns. */
typedef void (*sling_name_fn)(const char *name, uint32_t use, size_t offset, void *context);

/** Kinds of source. */
enum {
    SLING_EXPRESSION = 0, /**< One expression. */
    SLING_SCRIPT = 1      /**< Any number of statements. */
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

#ifdef __cplusplus
}
#endif
#endif
