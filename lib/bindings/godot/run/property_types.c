#include "property_types.h"
#include "../gd/engine.h"
#include "members.h"
#include "paths.h"

/* GD_NIL if there is none. Listing properties is slow, so hosts of one kind share the list. */
static gd_type declared_type(const instance *self, const gd_value *name)
{
    if (!has_host(self))
        return GD_NIL;
    const gd_value script = gd_call(&self->host, "get_script");
    const gd_value kind =
        GD_ARRAY_OF(gd_call(&self->host, "get_class"), gd_int((int64_t)gd_id_of(&script)));
    const gd_value types =
        GD_CALL(&self->source->declared, "get_or_add", kind, gd_new(GD_DICTIONARY));
    if (!gd_is_true(&types))
        list_members(&self->host, PROPERTIES_OF_HOST, &types);
    const double type = gd_take_number(GD_CALL(&types, "get", gd_copy(name)));
    gd_drop(types);
    gd_drop(script);
    return (gd_type)type;
}

static uint32_t type_of_elements(gd_type packed)
{
    static const uint32_t types[] = {[GD_BYTES] = SLING_UINT8,
                                     [GD_INT32S] = SLING_INT32,
                                     [GD_INT64S] = SLING_INT64,
                                     [GD_FLOAT32S] = SLING_FLOAT,
                                     [GD_FLOAT64S] = SLING_DOUBLE};
    return packed <= GD_FLOAT64S ? types[packed] : 0;
}

static int has_double_vectors(void)
{
    const gd_value system = gd_singleton("OS");
    return gd_take_bool(GD_CALL(&system, "has_feature", gd_string("double")));
}

/* Changes `value`. Only the members of vectors and the like have fixed types. */
static uint32_t type_at(gd_value *value, property_path rest)
{
    for (size_t i = 0; i < rest.depth; i++)
        if (gd_type_of(value) >= GD_OBJECT ||
            !follow_path(value, (property_path){rest.names + i, 1}))
            return SLING_VALUE;
    if (gd_type_of(value) == GD_INT)
        return rest.depth ? SLING_INT32 : SLING_INT64;
    if (gd_type_of(value) == GD_FLOAT)
        return rest.depth && !has_double_vectors() ? SLING_FLOAT : SLING_DOUBLE;
    return gd_type_of(value) == GD_BOOL ? SLING_BOOL : SLING_VALUE;
}

/* Changes `column`. */
static uint32_t type_in_column(gd_value *column, const property_path *path)
{
    if (path->depth == 1 && type_of_elements(gd_type_of(column)))
        return type_of_elements(gd_type_of(column));
    if (gd_type_of(column) == GD_ARRAY && !gd_take_bool(gd_call(column, "is_typed")))
        return SLING_VALUE;
    gd_assign(column, gd_element(column, 0));
    return type_at(column, rest_of(path));
}

/* A <data> with the name of a text or an object, such as `name` or `owner`, is the chart's own. */
static int stands_in_for_data(const instance *self, const property_path *path)
{
    gd_value value;
    gd_find_member(&self->host, path->names[0], &value);
    const int fits = is_column(self, &value) || (follow_path(&value, rest_of(path)) &&
                                                 (gd_is_number(&value) || value.type == GD_BOOL));
    gd_drop(value);
    return fits;
}

/* It reads as little as it can, since a getter may need the machine that is still to be made. */
uint32_t type_as_property(const instance *self, const variable *named)
{
    const property_path *path = &named->path;
    if ((named->row.flags & SLING_RESET_ON_ENTRY) ||
        (!(named->row.flags & SLING_FIELD) && !stands_in_for_data(self, path)))
        return 0;
    gd_value sample = gd_new(declared_type(self, path->names[0]));
    if (self->runner->is_crowd && (gd_is_array(&sample) || gd_type_of(&sample) == GD_NIL)) {
        gd_value property;
        gd_find_member(&self->host, path->names[0], &property);
        if (is_column(self, &property))
            gd_assign(&sample, gd_copy(&property));
        gd_drop(property);
    }
    const uint32_t type =
        is_column(self, &sample) ? type_in_column(&sample, path) : type_at(&sample, rest_of(path));
    gd_drop(sample);
    return type;
}
