/* Keeping a chart's fields and its host's properties the same. Properties are read before the chart
 * runs, and after each script that it calls. What it assigns is written at once. */
#ifndef GODOT_PROPERTIES_H
#define GODOT_PROPERTIES_H

#include "instance.h"

/* As the reason of a failure, it says that the log has told of it in better words. */
#define REPORTED_ALREADY "see the earlier error"

/* `agent` may be EVERY_AGENT. */
void read_properties(instance *self, uint32_t agent);

/* Call it when a script has run. It reads that agent's properties, and leaves the others' until
 * freshen_properties() is called for them. */
void note_script(instance *self, uint32_t agent);
void freshen_properties(instance *self, uint32_t agent);

/* Call it when a variable has been assigned. If that is a field, it goes to the host, and all are
 * read again: `velocity` changes `velocity.y`, and a setter may change anything. Returns 0 if the
 * host has not taken it. */
int write_property(instance *self, uint32_t agent, sling_variable_id id);

#endif
