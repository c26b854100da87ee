/* Makes .scxml files resources, which load() opens and an export includes. */
#include "../gd/engine.h"
#include "chart.h"

#define EXTENSION "scxml"

enum { ERR_FILE_CANT_OPEN = 12 };

static gd_value get_recognized_extensions(const gd_invocation *call)
{
    (void)call;
    gd_value extensions = gd_new(GD_STRINGS);
    GD_DO(&extensions, "append", gd_string(EXTENSION));
    return extensions;
}

static gd_value handles_type(const gd_invocation *call)
{
    const gd_value classes = gd_singleton("ClassDB");
    return GD_CALL(&classes, "is_parent_class", gd_name(CHART_CLASS.name),
                   gd_copy(call->arguments));
}

static gd_value get_resource_type(const gd_invocation *call)
{
    const int is_ours = gd_take_bool(GD_CALL(call->arguments, "matchn", gd_string("*." EXTENSION)));
    return gd_string(is_ours ? CHART_CLASS.name : "");
}

/* Like a script, a chart loads even with errors. Its scenes then still open, and can be fixed. */
static gd_value load(const gd_invocation *call)
{
    const gd_value *path = call->arguments;
    if (!gd_take_bool(GD_STATIC("FileAccess", "file_exists", gd_copy(path))))
        return gd_int(ERR_FILE_CANT_OPEN);
    const gd_value loaded = gd_instantiate(CHART_CLASS.name);
    chart *made = gd_instance_of(&loaded, &CHART_CLASS);
    chart_load(made, gd_copy(path), gd_read_file(path));
    /* For a reload, Godot only copies this chart to the one that it has, which logs the errors. */
    const gd_value resources = gd_singleton("ResourceLoader");
    if (!gd_take_bool(GD_CALL(&resources, "has_cached", gd_copy(path))))
        chart_definition(made);
    return loaded;
}

/* An export of chosen scenes includes these too. */
static gd_value get_dependencies(const gd_invocation *call)
{
    sli_arena scratch = GD_ARENA;
    file_notes notes = new_file_notes();
    notes.is_quiet = 1;
    const gd_value bytes = gd_read_file(call->arguments);
    definition_release(
        definition_from_scxml(&bytes, gd_text(&scratch, call->arguments), 0, &notes));
    gd_value paths = gd_call(&notes.parts, "keys");
    gd_assign(&paths, gd_convert(&paths, GD_STRINGS));
    gd_drop(bytes);
    drop_file_notes(notes);
    sli_arena_release(&scratch);
    return paths;
}

static const gd_method OVERRIDES[] = {
    {"_get_recognized_extensions", get_recognized_extensions, .result.type = GD_STRINGS},
    {"_handles_type", handles_type, {{"type", .type = GD_NAME}}, {.type = GD_BOOL}},
    {"_get_resource_type", get_resource_type, {{"path", .type = GD_STRING}}, {.type = GD_STRING}},
    {"_get_dependencies", get_dependencies, {{"path", .type = GD_STRING}}, {.type = GD_STRINGS}},
    {"_load", load, {{"path", .type = GD_STRING}}, {.type = GD_ANY}},
    {0}};

const gd_class CHART_LOADER_CLASS = {.name = "StatelingChartLoader",
                                     .native = "ResourceFormatLoader",
                                     .create = gd_create_nothing,
                                     .destroy = gd_destroy_nothing,
                                     .overrides = OVERRIDES};
