/* What each name that a chart calls stands for: a Callable, or else a member of the host. */
#ifndef GODOT_BINDINGS_H
#define GODOT_BINDINGS_H

#include "instance.h"

typedef enum binding_kind {
    BOUND_TO_NOTHING,
    BOUND_TO_CALLABLE,
    BOUND_TO_METHOD,
    BOUND_TO_PROPERTY, /* only a guard can be */
    BOUND_TO_MEMBER    /* of what the host has, as in `ray.is_colliding`; each call looks it up */
} binding_kind;

typedef struct binding {
    binding_kind kind;
    gd_value callable;
    size_t parameter_count;
} binding;

/* Looks all the names up, for the first time or again. */
void bind_callbacks(instance *self);
void free_bindings(instance *self);

/* Takes the arguments, of which a guard or an update may leave the last ones out. `agent` picks the
 * element of a crowd's property. Returns 0, and a null result, if it could not be called. The log
 * then has the reason, unless the host is gone. */
int call_binding(instance *self, const callback *called, uint32_t agent, gd_value *arguments,
                 size_t count, gd_value *result);

#endif
