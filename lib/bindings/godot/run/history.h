/* The last transitions of each character, which are kept while the editor's debugger is connected.
 */
#ifndef GODOT_HISTORY_H
#define GODOT_HISTORY_H

#include "instance.h"

void begin_history(instance *self);
/* For a leaf that has entered. */
void add_to_history(instance *self, uint32_t agent, const sling_call *call);
/* An Array, the latest first. Each element is an Array of a text and the seconds since. */
gd_value list_history(const instance *self, uint32_t agent);

#endif
