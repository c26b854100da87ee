#include "engine.h"

static struct {
    GDExtensionMethodBindPtr notification, has_connections, process_delta, physics_delta;
    GDExtensionPtrUtilityFunction print, randi, var_to_bytes;
} found;

/* A hash stands for a signature, which later versions of Godot keep serving. They are in the output
 * of `godot --dump-extension-api`. */

static GDExtensionMethodBindPtr find_method(const char *class_name, const char *method,
                                            GDExtensionInt hash)
{
    const gd_value names[] = {gd_name(class_name), gd_name(method)};
    GDExtensionMethodBindPtr bind =
        gd.classdb_get_method_bind(gd_content(&names[0]), gd_content(&names[1]), hash);
    gd_drop(names[0]);
    gd_drop(names[1]);
    return bind;
}

static GDExtensionPtrUtilityFunction find_function(const char *function, GDExtensionInt hash)
{
    const gd_value name = gd_name(function);
    const GDExtensionPtrUtilityFunction utility =
        gd.variant_get_ptr_utility_function(gd_content(&name), hash);
    gd_drop(name);
    return utility;
}

void gd_find_engine_methods(void)
{
    found.notification = find_method("Object", "notification", 4023243586);
    found.has_connections = find_method("Object", "has_connections", 2619796661);
    found.process_delta = find_method("Node", "get_process_delta_time", 1740695150);
    found.physics_delta = find_method("Node", "get_physics_process_delta_time", 1740695150);
    found.print = find_function("print", 2648703342);
    found.randi = find_function("randi", 701202648);
    found.var_to_bytes = find_function("var_to_bytes", 2947269930);
}

gd_value gd_singleton(const char *name)
{
    const gd_value key = gd_name(name);
    const gd_value singleton = gd_object(gd.global_get_singleton(gd_content(&key)));
    gd_drop(key);
    return singleton;
}

int gd_is_editor(void)
{
    const gd_value engine = gd_singleton("Engine");
    return gd_take_bool(gd_call(&engine, "is_editor_hint"));
}

int gd_is_debugged(void)
{
    const gd_value debugger = gd_singleton("EngineDebugger");
    return gd_take_bool(gd_call(&debugger, "is_active"));
}

int gd_minor_version(void)
{
    const gd_value engine = gd_singleton("Engine");
    const gd_value version = gd_call(&engine, "get_version_info");
    const double minor = gd_take_number(gd_member(&version, "minor"));
    gd_drop(version);
    return (int)minor;
}

gd_value gd_instantiate(const char *class_name)
{
    const gd_value classes = gd_singleton("ClassDB");
    return GD_CALL(&classes, "instantiate", gd_name(class_name));
}

gd_value gd_call_static(gd_value *arguments, size_t count)
{
    const gd_value classes = gd_singleton("ClassDB");
    return gd_call_with(&classes, "class_call_static", arguments, count);
}

/* Takes the name. */
static gd_value member_as(gd_type type, const gd_value *object, gd_value name)
{
    gd_value member;
    GDExtensionCallError error;
    gd.variant_construct(type, &member, (GDExtensionConstVariantPtr[]){object, &name}, 2, &error);
    gd_drop(name);
    return member;
}

gd_value gd_method_of(const gd_value *object, const char *method)
{
    return member_as(GD_CALLABLE, object, gd_name(method));
}

gd_value gd_signal_of(const gd_value *object, gd_value name)
{
    return member_as(GD_SIGNAL, object, name);
}

gd_value gd_callable_of(GDExtensionCallableCustomCall function)
{
    GDExtensionCallableCustomInfo2 info = {.token = gd.library, .call_func = function};
    gd_value callable = gd_new(GD_CALLABLE); /* an empty one owns nothing */
    gd.callable_custom_create2(gd_content(&callable), &info);
    return callable;
}

GDObjectInstanceID gd_id_of(const gd_value *object)
{
    return gd.variant_get_object_instance_id(object);
}

gd_value gd_object_with_id(GDObjectInstanceID id)
{
    return gd_object(gd.object_get_instance_from_id(id));
}

void gd_notify(GDExtensionObjectPtr object, int64_t what)
{
    const GDExtensionBool is_reversed = 0;
    gd.object_method_bind_ptrcall(found.notification, object,
                                  (GDExtensionConstTypePtr[]){&what, &is_reversed}, NULL);
}

int gd_has_connections(GDExtensionObjectPtr object, const gd_value *signal)
{
    GDExtensionBool has_any = 0;
    gd.object_method_bind_ptrcall(found.has_connections, object,
                                  (GDExtensionConstTypePtr[]){gd_content(signal)}, &has_any);
    return has_any;
}

static double ask_seconds(GDExtensionMethodBindPtr method, GDExtensionObjectPtr node)
{
    double seconds = 0;
    gd.object_method_bind_ptrcall(method, node, NULL, &seconds);
    return seconds;
}

double gd_process_delta(GDExtensionObjectPtr node)
{
    return ask_seconds(found.process_delta, node);
}

double gd_physics_delta(GDExtensionObjectPtr node)
{
    return ask_seconds(found.physics_delta, node);
}

gd_value gd_read_file(const gd_value *path)
{
    if (!gd_take_bool(GD_STATIC("FileAccess", "file_exists", gd_copy(path))))
        return gd_new(GD_BYTES);
    return GD_STATIC("FileAccess", "get_file_as_bytes", gd_copy(path));
}

void gd_print(gd_value value)
{
    found.print(NULL, (GDExtensionConstTypePtr[]){&value}, 1);
    gd_drop(value);
}

uint32_t gd_randi(void)
{
    int64_t number = 0;
    found.randi(&number, NULL, 0);
    return (uint32_t)number;
}

gd_value gd_var_to_bytes(const gd_value *value)
{
    gd_value bytes = gd_new(GD_BYTES);
    found.var_to_bytes(gd_content(&bytes), (GDExtensionConstTypePtr[]){value}, 1);
    return bytes;
}

gd_value gd_saved(gd_value value)
{
    if (gd_type_of(&value) == GD_OBJECT)
        gd_assign(&value, GD_NULL);
    return value;
}
