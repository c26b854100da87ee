/* A chart works with numbers, bools and the texts that are written in it. Any other Variant is an
 * object to it, with an id. The Variant waits here while the chart has the id. */
#ifndef GODOT_OBJECTS_H
#define GODOT_OBJECTS_H

#include "instance.h"

typedef struct object_table {
    struct object *items; /* by rising id */
    size_t count, capacity;
    size_t count_after_sweep;
    int64_t last_id;
    gd_value ids; /* null, or a Dictionary by Variant, so that equal ones are equal in a chart */
} object_table;

/* Null and a freed object are `undefined`. A text in the result lasts until the next sweep. */
sling_value value_for_chart(object_table *table, const gd_value *value);
gd_value value_for_script(const object_table *table, const sling_value *value);
/* Whether value_for_chart() gave `held` for this same Variant. It is much faster than that. */
int stands_for(const object_table *table, const sling_value *held, const gd_value *value);

/* Drops the Variants that no variable or waiting event has. Call it between steps. */
void sweep_objects(object_table *table, const instance *running);
/* Makes null what holds a freed object, for one agent or EVERY_AGENT. Call it between steps. */
void forget_freed_objects(object_table *table, const instance *running, uint32_t agent);
void clear_objects(object_table *table);

/* For saves: an Array of all that is in the table, and a table from that. */
gd_value list_objects(const object_table *table);
object_table restore_objects(const gd_value *listed);

#endif
