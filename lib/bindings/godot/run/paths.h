/* Where a name such as `target.position.x` leads. Its first part is a property of the host or, as
 * in a script, `self`, a `$Child`, an autoload or a singleton. In a crowd, a property that is an
 * array is a column, with an element for each agent. */
#ifndef GODOT_PATHS_H
#define GODOT_PATHS_H

#include "runner.h"

static inline property_path rest_of(const property_path *path)
{
    return (property_path){path->names + 1, path->depth - 1};
}

static inline const gd_value *last_of(const property_path *path)
{
    return path->names[path->depth - 1];
}

static inline int is_column(const instance *self, const gd_value *property)
{
    return gd_is_array(property) && self->runner->is_crowd;
}

/* Whether a first name stands for a node or a singleton. It works in the editor too. */
int names_object(const gd_value *host, const gd_value *name);
/* Each of these returns 0, and gives null, if the path leads nowhere. */
int read_first(const instance *self, const property_path *path, gd_value *value);
int read_path(const instance *self, const property_path *path, uint32_t agent, gd_value *value);
/* What has the last name as a member. */
int read_holder(const instance *self, const property_path *path, uint32_t agent, gd_value *holder);
/* Replaces a value with what a path from it gives. */
int follow_path(gd_value *value, property_path path);

/* Whether a path leads somewhere, or may once a null on its way is an object. */
int host_has_path(const instance *self, const property_path *path);
int leads_to_method(const instance *self, const property_path *path, uint32_t agent);

/* Takes `given`, and returns whether it fits there. */
int write_path(instance *self, const property_path *path, uint32_t agent, gd_value given);

#endif
