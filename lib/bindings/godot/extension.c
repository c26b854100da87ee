/* Where Godot enters the extension.
 *
 *   gd/     Godot's C interface: values, calls by name, and classes from tables
 *   chart/  the chart resource, and compiling it
 *   run/    running a chart for a host: its properties, methods, payloads and signals
 *   node/   the machine and crowd nodes, as scripts see them */
#include "node/node.h"

static gd_value loader;

static void initialize(void *context, GDExtensionInitializationLevel level)
{
    (void)context;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    gd_choose_functions(gd_minor_version());
    gd_find_engine_methods();
    make_common_names();
    gd_register_class(&CHART_CLASS);
    gd_register_class(&CHART_LOADER_CLASS);
    gd_register_class(&NODE_CLASS);
    gd_register_class(&MACHINE_CLASS);
    gd_register_class(&CROWD_CLASS);
    gd_register_class(&TIMEKEEPER_CLASS);

    const gd_value resources = gd_singleton("ResourceLoader");
    loader = gd_instantiate(CHART_LOADER_CLASS.name);
    GD_DO(&resources, "add_resource_format_loader", gd_copy(&loader));
}

static void deinitialize(void *context, GDExtensionInitializationLevel level)
{
    (void)context;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    const gd_value resources = gd_singleton("ResourceLoader");
    GD_DO(&resources, "remove_resource_format_loader", loader);
    close_recordings();
    drop_common_names();
    gd_unregister_classes();
}

/* stateling.gdextension names this function. */
SLING_API GDExtensionBool stateling_godot_init(GDExtensionInterfaceGetProcAddress find,
                                               GDExtensionClassLibraryPtr library,
                                               GDExtensionInitialization *initialization);

GDExtensionBool stateling_godot_init(GDExtensionInterfaceGetProcAddress find,
                                     GDExtensionClassLibraryPtr library,
                                     GDExtensionInitialization *initialization)
{
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return gd_load_api(find, library) && gd_layout_fits();
}
