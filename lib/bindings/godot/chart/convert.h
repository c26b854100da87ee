/* Between Godot's values and a chart's. */
#ifndef GODOT_CONVERT_H
#define GODOT_CONVERT_H

#include "../gd/value.h"

/* Every chart here has the default tick, a millisecond. */
enum { TICKS_PER_SECOND = 1000 };

/* Whether it can be a constant, or the first value of a variable. */
int fits_variable(const gd_value *value);
#define VARIABLE_TYPES "a number, a bool or a String"

/* For a value that is not an object; see run/objects.h. */
gd_value to_variant(const sling_value *value);
/* Sets the `value` or the `initial` of a row. */
void set_first_value(sli_arena *texts, sling_variable_def *row, const gd_value *value);
/* The nearest number of ticks; but a time above 0 is at least one. */
uint32_t to_ticks(double seconds);

#endif
