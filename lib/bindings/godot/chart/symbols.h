/* The names of a chart that a script builds. A builder must be told of each event, function,
 * variable and payload field, so they are declared here as they are first used. */
#ifndef GODOT_SYMBOLS_H
#define GODOT_SYMBOLS_H

#include "definition.h"

#include <stateling/loader.h>

typedef struct symbols {
    definition *made;
    sling_builder *builder;
    sli_arena scratch;
    sli_names states, events, variables, functions, fields;
    int has_failed;
} symbols;

symbols symbols_begin(const char *file, uint32_t store_length);
/* As definition_finish(). */
definition *symbols_finish(symbols *self);

/* These take NULL or "" for none, and give 0 for it. Names must last as long as `scratch`. */
sling_state_id declare_state(symbols *self, const char *name);
sling_state_id use_state(symbols *self, const char *name);
sling_event_id use_event(symbols *self, const char *name);

void declare_variable(symbols *self, const sling_variable_def *row);
int is_declared_variable(const symbols *self, const char *name);
/* Declares a function for a Callable, and returns the script that calls it. */
const char *declare_callable(symbols *self, const gd_value *callable);
/* Declares what a source uses, and returns it. `kind` is `SLING_EXPRESSION` or `SLING_SCRIPT`. */
const char *use_source(symbols *self, const char *source, uint32_t kind);

#endif
