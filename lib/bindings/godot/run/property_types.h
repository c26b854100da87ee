/* Choosing the type of the field that stands for a property, so that the engine converts what a
 * chart assigns to it. */
#ifndef GODOT_PROPERTY_TYPES_H
#define GODOT_PROPERTY_TYPES_H

#include "instance.h"

/* `SLING_INT64` and so on where the host declares a number or a bool, and otherwise `SLING_VALUE`.
 * It is 0 for a variable that stays the chart's own. */
uint32_t type_as_property(const instance *self, const variable *named);

#endif
