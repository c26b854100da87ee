#include "paths.h"
#include "../../../base/number.h"

#include <math.h>

/* The first name */

static int is_autoload(const char *name)
{
    const gd_value settings = gd_singleton("ProjectSettings");
    return gd_take_bool(GD_CALL(&settings, "has_setting", gd_format("autoload/%s", name)));
}

static gd_value find_object(const gd_value *host, const char *name)
{
    const gd_value engine = gd_singleton("Engine");
    if (strcmp(name, "self") == 0)
        return gd_copy(host);
    if (name[0] == '$')
        return GD_CALL(host, "get_node_or_null", gd_string(name + 1));
    if (gd_take_bool(GD_CALL(&engine, "has_singleton", gd_name(name))))
        return gd_singleton(name);
    if (!is_autoload(name))
        return GD_NULL;
    const gd_value tree = gd_call(&engine, "get_main_loop");
    const gd_value root = gd_member(&tree, "root");
    return GD_CALL(&root, "get_node_or_null", gd_string(name));
}

/* The editor does not load a game's autoloads. */
int names_object(const gd_value *host, const gd_value *name)
{
    sli_arena scratch = GD_ARENA;
    const char *text = gd_text(&scratch, name);
    const int is_found = is_autoload(text) || gd_take_bool(find_object(host, text));
    sli_arena_release(&scratch);
    return is_found;
}

int read_first(const instance *self, const property_path *path, gd_value *value)
{
    if (gd_find_member(&self->host, path->names[0], value))
        return 1;
    if (!has_host(self))
        return 0;
    sli_arena scratch = GD_ARENA;
    *value = find_object(&self->host, gd_text(&scratch, path->names[0]));
    sli_arena_release(&scratch);
    return gd_is_true(value);
}

/* Reading */

int follow_path(gd_value *value, property_path path)
{
    for (size_t i = 0; i < path.depth; i++) {
        gd_value member;
        const int is_found = gd_find_member(value, path.names[i], &member);
        gd_assign(value, member);
        if (!is_found)
            return 0;
    }
    return 1;
}

int read_path(const instance *self, const property_path *path, uint32_t agent, gd_value *value)
{
    if (!read_first(self, path, value))
        return 0;
    if (is_column(self, value))
        gd_assign(value, gd_element(value, agent));
    return follow_path(value, rest_of(path));
}

int read_holder(const instance *self, const property_path *path, uint32_t agent, gd_value *holder)
{
    if (path->depth > 1)
        return read_path(self, &(property_path){path->names, path->depth - 1}, agent, holder);
    *holder = gd_object_with_id(self->host_id);
    return gd_is_true(holder);
}

int host_has_path(const instance *self, const property_path *path)
{
    for (property_path part = {path->names, 1}; part.depth <= path->depth; part.depth++) {
        gd_value value;
        if (!read_path(self, &part, 0, &value))
            return 0;
        const gd_type type = gd_type_of(&value);
        if (!gd_take_bool(value) && (type == GD_NIL || type == GD_OBJECT))
            break;
    }
    return 1;
}

int leads_to_method(const instance *self, const property_path *path, uint32_t agent)
{
    gd_value holder;
    read_holder(self, path, agent, &holder);
    const int is_method = gd_has_method(&holder, last_of(path));
    gd_drop(holder);
    return is_method;
}

/* Writing */

/* For a property whose type the engine does not know, such as another object's. An int stays one if
 * it can. Returns 0 if a number would be lost to null or NaN. */
static int fit_like(const gd_value *old, gd_value *given)
{
    const double most = 0x1p63 - 1024;
    if (gd_is_number(old) && gd_type_of(given) == GD_NIL)
        return 0;
    if (gd_type_of(old) != GD_INT || gd_type_of(given) != GD_FLOAT)
        return 1;
    if (sli_is_nan(given->as.real))
        return 0;
    const double number = fmax(-most, fmin(given->as.real, most));
    if (floor(number) == number)
        *given = gd_int((int64_t)number);
    return 1;
}

/* Replaces what is at the end of a path from `value`, as write_path() does. */
static int put(gd_value *value, property_path path, gd_value given)
{
    if (path.depth == 0) {
        const int fits = fit_like(value, &given);
        gd_assign(value, given);
        return fits;
    }
    gd_value member;
    gd_find_member(value, path.names[0], &member);
    const int is_in_place = path.depth > 1 && gd_type_of(&member) == GD_OBJECT;
    const int fits = put(&member, rest_of(&path), given);
    if (fits && !is_in_place)
        return gd_set_member(value, path.names[0], member);
    gd_drop(member);
    return fits;
}

static int put_in_column(gd_value *column, property_path rest, uint32_t agent, gd_value given)
{
    gd_value element = gd_element(column, agent);
    const int fits = put(&element, rest, given) && gd_set_element(column, agent, gd_copy(&element));
    gd_drop(element);
    return fits;
}

int write_path(instance *self, const property_path *path, uint32_t agent, gd_value given)
{
    gd_value first;
    read_first(self, path, &first);
    int fits = 0;
    if (is_column(self, &first)) {
        fits = put_in_column(&first, rest_of(path), agent, given);
        gd_set_member(&self->host, path->names[0], gd_copy(&first));
    } else if (path->depth > 1 && gd_type_of(&first) == GD_OBJECT) {
        fits = put(&first, rest_of(path), given);
    } else {
        fits = put(&first, rest_of(path), given) &&
               gd_set_member(&self->host, path->names[0], gd_copy(&first));
    }
    gd_drop(first);
    return fits;
}
