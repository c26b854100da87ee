/* A chart's constants as properties of a node, for the inspector. A scene stores only those that
 * differ from the chart's, so the others follow edits of the chart. A running node also shows its
 * state. */
#include "../../../base/text.h"
#include "../chart/convert.h"
#include "node.h"

#define PREFIX "constants/"

/* The StringName after the prefix; null for any other property. */
static gd_value constant_in(GDExtensionConstStringNamePtr property)
{
    gd_value whole;
    gd.wrap[GD_NAME](&whole, (void *)property);
    gd_value name = GD_NULL;
    if (gd_take_bool(GD_CALL(&whole, "begins_with", gd_string(PREFIX)))) {
        name = GD_CALL(&whole, "trim_prefix", gd_string(PREFIX));
        gd_assign(&name, gd_convert(&name, GD_NAME));
    }
    gd_drop(whole);
    return name;
}

static const definition *definition_of(const runner *self)
{
    return self->chart ? chart_definition(self->chart) : NULL;
}

/* NULL if the chart has no such constant. */
static const gd_value *value_in_chart(const runner *self, const gd_value *name)
{
    const definition *source = gd_type_of(name) == GD_NAME ? definition_of(self) : NULL;
    const uint32_t number = source ? number_of(&source->variable_names, name) : 0;
    return number ? source->variables[number - 1].constant : NULL;
}

static int check_settable(const runner *self, const gd_value *name, const gd_value *value)
{
    if (fits_variable(value) || gd_type_of(value) == GD_NIL)
        return 1;
    sli_arena scratch = GD_ARENA;
    gd_error(runner_place(self), "%s: cannot set \"%s\" to %s; give " VARIABLE_TYPES,
             runner_place(self).file, gd_text(&scratch, name), gd_text(&scratch, value));
    sli_arena_release(&scratch);
    return 0;
}

static void override_constant(runner *self, const gd_value *name, const gd_value *given)
{
    const gd_value *original = value_in_chart(self, name);
    const gd_value value = gd_is_number(given) ? gd_float(gd_number(given)) : gd_copy(given);
    if (gd_type_of(given) == GD_NIL || (original && gd_equal(original, &value)))
        GD_DO(&self->constants, "erase", gd_copy(name));
    else
        GD_DO(&self->constants, "set", gd_copy(name), gd_copy(&value));
    sli_arena scratch = GD_ARENA;
    if (!original && definition_of(self))
        warn_once(self->chart->compiled, "a node sets the constant \"%s\", which the chart lacks",
                  gd_text(&scratch, name));
    sli_arena_release(&scratch);
    gd_drop(value);
    self->is_stale = 1;
}

/* A name that the chart lacks is kept, as the chart may have an error or an edit to come. */
GDExtensionBool set_constant(GDExtensionClassInstancePtr self, GDExtensionConstStringNamePtr name,
                             GDExtensionConstVariantPtr value)
{
    const gd_value constant = constant_in(name);
    const int is_ours = gd_type_of(&constant) == GD_NAME;
    if (is_ours && check_settable(self, &constant, value))
        override_constant(self, &constant, value);
    gd_drop(constant);
    return is_ours != 0;
}

GDExtensionBool get_chart_value(GDExtensionClassInstancePtr self,
                                GDExtensionConstStringNamePtr name, GDExtensionVariantPtr value)
{
    const gd_value constant = constant_in(name);
    const gd_value *original = value_in_chart(self, &constant);
    if (original)
        gd_return(value, gd_copy(original));
    gd_drop(constant);
    return original != NULL;
}

GDExtensionBool has_chart_value(GDExtensionClassInstancePtr self,
                                GDExtensionConstStringNamePtr name)
{
    gd_value value = GD_NULL;
    const GDExtensionBool is_found = get_chart_value(self, name, &value);
    gd_drop(value);
    return is_found;
}

static int is_activity(GDExtensionConstStringNamePtr property)
{
    gd_value name;
    gd.wrap[GD_NAME](&name, (void *)property);
    const int is_same = gd_equal(&name, &NAMES.active_state);
    gd_drop(name);
    return is_same;
}

GDExtensionBool get_constant(GDExtensionClassInstancePtr self, GDExtensionConstStringNamePtr name,
                             GDExtensionVariantPtr value)
{
    if (is_activity(name)) {
        gd_return(value, describe_activity(self));
        return 1;
    }
    const gd_value own = GD_CALL(&((const runner *)self)->constants, "get", constant_in(name));
    if (gd_type_of(&own) == GD_NIL)
        return get_chart_value(self, name, value);
    gd_return(value, own);
    return 1;
}

static GDExtensionPropertyInfo describe(const gd_value *name, const gd_value *value, uint32_t usage)
{
    sli_arena scratch = GD_ARENA;
    const char *constant = gd_text(&scratch, name);
    const size_t size = sizeof PREFIX + strlen(constant);
    sli_text path = sli_text_begin(sli_arena_take(&scratch, size, 1), size);
    sli_text_format(&path, PREFIX "%s", constant);
    const gd_property property = {{path.buffer, .type = gd_type_of(value)}, .usage = usage};
    const GDExtensionPropertyInfo described = gd_describe(&property);
    sli_arena_release(&scratch);
    return described;
}

/* The chart's constants are shown, and the node's own values are stored. */
const GDExtensionPropertyInfo *list_constants(GDExtensionClassInstancePtr node, uint32_t *count)
{
    const runner *self = node;
    const definition *source = definition_of(self);
    const size_t variable_count = source ? source->variable_count : 0;
    const gd_value own = gd_call(&self->constants, "keys");
    GDExtensionPropertyInfo *list = gd_allocate(1 + variable_count + gd_size(&own), sizeof *list);
    *count = 0;
    if (self->running) /* for the Remote inspector */
        list[(*count)++] = gd_describe(
            &(gd_property){{"active_state", .type = GD_STRING}, .usage = GD_SHOWN | GD_READ_ONLY});
    for (size_t i = 0; i < variable_count; i++) {
        const gd_value name = name_of(&source->variable_names, (uint32_t)i + 1);
        const int is_own = gd_take_bool(GD_CALL(&own, "has", gd_copy(&name)));
        if (source->variables[i].constant)
            list[(*count)++] = describe(&name, source->variables[i].constant,
                                        is_own ? GD_SHOWN | GD_STORED : GD_SHOWN);
        gd_drop(name);
    }
    for (size_t i = 0; !source && i < gd_size(&own); i++) {
        const gd_value name = gd_element(&own, i);
        const gd_value value = GD_CALL(&self->constants, "get", gd_copy(&name));
        list[(*count)++] = describe(&name, &value, GD_STORED);
        gd_drop(value);
        gd_drop(name);
    }
    gd_drop(own);
    return list;
}

void free_constant_list(GDExtensionClassInstancePtr self, const GDExtensionPropertyInfo *list,
                        uint32_t count)
{
    (void)self;
    for (uint32_t i = 0; i < count; i++)
        gd_drop_description(&list[i]);
    gd_release((void *)list);
}
