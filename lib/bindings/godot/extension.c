/* Where Godot enters the extension.
 *
 *   gd/     Godot's C interface: values, calls by name, and classes from tables
 *   chart/  the chart resource, and compiling it
 *   run/    running a chart for a host: its properties, methods, payloads and signals
 *   node/   the machine and crowd nodes, as scripts see them
 *   addon/  the files that go with the library: the editor's plugin, help pages and icons */
#include "node/node.h"

static gd_value loader;

/* The addon has a file for each class, beside the library. */
static void load_help(const gd_class *described)
{
    gd_value path = gd_new(GD_STRING);
    gd.get_library_path(gd.library, gd_content(&path));
    gd_assign(&path, gd_call(&path, "get_base_dir"));
    gd_assign(&path, GD_CALL(&path, "path_join", gd_format("help/%s.xml", described->name)));
    const gd_value bytes = gd_read_file(&path);
    gd_drop(path);
    if (gd_size(&bytes) > 0)
        gd_load_help((const char *)gd_bytes_of(&bytes), gd_size(&bytes));
    gd_drop(bytes);
}

static void initialize(void *context, GDExtensionInitializationLevel level)
{
    (void)context;
    if (level == GDEXTENSION_INITIALIZATION_EDITOR && gd_is_editor()) {
        load_help(&CHART_CLASS);
        load_help(&NODE_CLASS);
        load_help(&MACHINE_CLASS);
        load_help(&CROWD_CLASS);
    }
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
    connect_debugger();
}

static void deinitialize(void *context, GDExtensionInitializationLevel level)
{
    (void)context;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    const gd_value resources = gd_singleton("ResourceLoader");
    GD_DO(&resources, "remove_resource_format_loader", loader);
    disconnect_debugger();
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
