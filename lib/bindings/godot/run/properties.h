/* Keeping a chart's fields and its host's properties the same. A property is read before the chart
 * runs and after each script that it calls. What the chart has assigned is written before any
 * script runs. In a crowd, a property that is an array has an element for each agent, and
 * the others are shared. */
#ifndef GODOT_PROPERTIES_H
#define GODOT_PROPERTIES_H

#include "instance.h"

/* As the reason of a failure, it says that the log has told of it in better words. */
#define REPORTED_ALREADY "see the earlier error"

/* `agent` may be EVERY_AGENT. Exchanging is writing, and then reading. */
void write_properties(instance *self, uint32_t agent);
void exchange_properties(instance *self, uint32_t agent);

/* Call it when a script has run. It exchanges that agent's properties, and leaves the others' until
 * freshen_properties() is called for them. */
void note_script(instance *self, uint32_t agent);
void freshen_properties(instance *self, uint32_t agent);

/* Whether a property has an element for each agent. */
int is_column(const instance *self, const gd_value *property);

static inline property_path rest_of(const property_path *path)
{
    return (property_path){path->names + 1, path->depth - 1};
}

/* Replaces a value with what a path from it gives. Returns 0, and null, if the path leads nowhere.
 */
int follow_path(gd_value *value, property_path path);
/* Likewise from the host. */
int read_path(const instance *self, const property_path *path, uint32_t agent, gd_value *value);
/* Whether a path leads somewhere, or may once a null on its way is an object. */
int host_has_path(const instance *self, const property_path *path);

#endif
