/* The options that a script gives with a state or a transition. */
#ifndef GODOT_OPTIONS_H
#define GODOT_OPTIONS_H

#include "../gd/value.h"

/* Both report each key that is unknown or has the wrong type, and return 0 if there was one. */
int check_state_options(const gd_value *options, gd_place place);
int check_transition_options(const gd_value *options, gd_place place);

extern const char *const KIND_NAMES[];
/* `SLING_PARALLEL` and so on, for the option `kind`; -1 if there is no such kind. */
int kind_named(const char *name);

#endif
