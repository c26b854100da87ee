#include "chart.h"
#include "../gd/engine.h"
#include "convert.h"
#include "options.h"
#include "outline.h"

enum { DEFAULT_STORE_LENGTH = 16, CHECK_EVERY_MS = 250 };

static gd_value path_of(const chart *self)
{
    const gd_value resource = gd_object(self->object);
    gd_value path = gd_call(&resource, "get_path");
    gd_drop(resource);
    if (!gd_is_true(&path))
        gd_assign(&path, gd_copy(&self->file));
    return path;
}

static gd_place place_of(const chart *self, sli_arena *scratch)
{
    const char *path = gd_take_text(scratch, path_of(self));
    return (gd_place){*path ? path : CHART_CLASS.name, 0};
}

static int is_from_file(const chart *self)
{
    return gd_is_true(&self->file) || gd_size(&self->source) > 0;
}

static void note_change(chart *self)
{
    self->revision++;
    const gd_value resource = gd_object(self->object);
    gd_drop(gd_call(&resource, "emit_changed"));
    gd_drop(resource);
}

static definition *compile(chart *self)
{
    sli_arena scratch = GD_ARENA;
    const char *file = place_of(self, &scratch).file;
    definition *made = NULL;
    if (is_from_file(self))
        made = definition_from_scxml(&self->source, file, self->store_length, &self->notes);
    else if (!self->has_bad_row && gd_size(&self->rows) > 0)
        made = definition_from_rows(&self->rows, file, self->store_length);
    sli_arena_release(&scratch);
    return made;
}

definition *chart_definition(chart *self)
{
    if (self->compiled_revision == self->revision)
        return self->compiled;
    self->compiled_revision = self->revision;
    drop_file_notes(self->notes);
    self->notes = new_file_notes();
    definition *made = compile(self);
    self->is_valid = made != NULL;
    if (made) {
        definition_release(self->compiled);
        self->compiled = made;
    }
    return self->compiled;
}

/* The file */

static void set_bytes(chart *self, gd_value bytes)
{
    const int is_same = gd_equal(&bytes, &self->source);
    gd_assign(&self->source, bytes);
    if (!is_same)
        note_change(self);
}

void chart_load(chart *self, gd_value path, gd_value bytes)
{
    gd_assign(&self->file, path);
    gd_assign(&self->source, bytes);
    self->revision++;
}

void chart_watch_file(chart *self)
{
    if (self->is_watched || !gd_is_true(&self->file))
        return;
    self->is_watched = 1;
    const gd_value system = gd_singleton("OS");
    const gd_value resource = gd_object(self->object);
    const gd_value engine = gd_singleton("Engine");
    const gd_value tree = gd_call(&engine, "get_main_loop");
    if (gd_take_bool(gd_call(&system, "is_debug_build")))
        GD_DO(&tree, "connect", gd_name("process_frame"), gd_method_of(&resource, "_check_file"));
    gd_drop(resource);
}

/* Each change counts once, though the chart may not be compiled for a while. */
static void check_parts(chart *self)
{
    const gd_value paths = gd_call(&self->notes.parts, "keys");
    int has_changed = 0;
    for (size_t i = 0; i < gd_size(&paths); i++) {
        const gd_value path = gd_element(&paths, i);
        const gd_value old = GD_CALL(&self->notes.parts, "get", gd_copy(&path));
        const gd_value bytes = gd_read_file(&path);
        if (gd_size(&bytes) > 0 && !gd_equal(&bytes, &old)) {
            GD_DO(&self->notes.parts, "set", gd_copy(&path), gd_copy(&bytes));
            has_changed = 1;
        }
        gd_drop_all(GD_LIST(path, old, bytes));
    }
    gd_drop(paths);
    if (has_changed)
        note_change(self);
}

/* It compares the bytes, as Godot gives a file's time only in whole seconds. A file that is missing
 * or empty is probably being saved. */
static gd_value check_file(const gd_invocation *call)
{
    chart *self = call->self;
    const gd_value time = gd_singleton("Time");
    const double now = gd_take_number(gd_call(&time, "get_ticks_msec"));
    if (now < self->next_check)
        return GD_NULL;
    self->next_check = now + CHECK_EVERY_MS;
    const gd_value path = path_of(self);
    const gd_value bytes = gd_read_file(&path);
    gd_drop(path);
    if (gd_size(&bytes) > 0)
        set_bytes(self, gd_copy(&bytes));
    gd_drop(bytes);
    check_parts(self);
    return GD_NULL;
}

/* Building */

/* Takes the row. */
static gd_value add_row(chart *self, gd_value row,
                        int (*check)(const gd_value *given, gd_place place), const gd_value *given)
{
    sli_arena scratch = GD_ARENA;
    const gd_place place = place_of(self, &scratch);
    if (is_from_file(self)) {
        gd_error(place, "%s: this chart is from a file; edit the file, or use StatelingChart.new()",
                 place.file);
    } else {
        self->has_bad_row |= !check(given, place);
        GD_DO(&self->rows, "append", gd_copy(&row));
        note_change(self);
    }
    gd_drop(row);
    sli_arena_release(&scratch);
    return GD_NULL;
}

static gd_value row_with(const gd_value *options)
{
    gd_value row = gd_new(GD_DICTIONARY);
    GD_DO(&row, "merge", GD_CALL(options, "duplicate", gd_bool(1)));
    return row;
}

static gd_value add_state(const gd_invocation *call)
{
    gd_value row = row_with(&call->arguments[1]);
    gd_put(&row, "state", gd_copy(&call->arguments[0]));
    return add_row(call->self, row, check_state_options, &call->arguments[1]);
}

static gd_value add_transition(const gd_invocation *call)
{
    gd_value row = row_with(&call->arguments[2]);
    gd_put(&row, "from", gd_copy(&call->arguments[0]));
    gd_put(&row, "to", gd_copy(&call->arguments[1]));
    return add_row(call->self, row, check_transition_options, &call->arguments[2]);
}

static int check_value(const gd_value *value, gd_place place)
{
    if (fits_variable(value))
        return 1;
    gd_error(place, "%s: a variable or constant must be " VARIABLE_TYPES, place.file);
    return 0;
}

static gd_value add_named_value(const gd_invocation *call, int is_constant)
{
    gd_value row = gd_new(GD_DICTIONARY);
    gd_put(&row, "variable", gd_copy(&call->arguments[0]));
    gd_put(&row, "value", gd_copy(&call->arguments[1]));
    gd_put(&row, "constant", gd_bool(is_constant));
    if (!is_constant && gd_is_true(&call->arguments[2]))
        gd_put(&row, "owner", gd_copy(&call->arguments[2]));
    return add_row(call->self, row, check_value, &call->arguments[1]);
}

static gd_value add_variable(const gd_invocation *call)
{
    return add_named_value(call, 0);
}

static gd_value add_constant(const gd_invocation *call)
{
    return add_named_value(call, 1);
}

/* Reading */

static gd_value is_valid(const gd_invocation *call)
{
    chart *self = call->self;
    chart_definition(self);
    return gd_bool(self->is_valid);
}

static gd_value list_names(const name_table *table, uint32_t first)
{
    gd_value names = gd_new(GD_STRINGS);
    for (uint32_t number = first; table && number <= table->names.count; number++)
        GD_DO(&names, "append", name_of(table, number));
    return names;
}

static gd_value get_states(const gd_invocation *call)
{
    const definition *compiled = chart_definition(call->self);
    return list_names(compiled ? &compiled->states : NULL, 1);
}

static gd_value get_events(const gd_invocation *call)
{
    const definition *compiled = chart_definition(call->self);
    return list_names(compiled ? &compiled->events : NULL, UNKNOWN_EVENT + 1);
}

/* These two are for the editor, which shows the file as it is now. */

static gd_value get_outline(const gd_invocation *call)
{
    chart_watch_file(call->self);
    const definition *compiled = chart_definition(call->self);
    return compiled ? outline_of(compiled) : gd_new(GD_ARRAY);
}

static gd_value get_problems(const gd_invocation *call)
{
    chart *self = call->self;
    chart_watch_file(self);
    chart_definition(self);
    return gd_copy(&self->notes.problems);
}

/* Properties */

static gd_value get_source(const gd_invocation *call)
{
    return gd_call(&((const chart *)call->self)->source, "duplicate");
}

static gd_value set_source(const gd_invocation *call)
{
    set_bytes(call->self, gd_call(call->arguments, "duplicate"));
    return GD_NULL;
}

static gd_value get_rows(const gd_invocation *call)
{
    return GD_CALL(&((const chart *)call->self)->rows, "duplicate", gd_bool(1));
}

static gd_value set_rows(const gd_invocation *call)
{
    chart *self = call->self;
    if (!gd_equal(&self->rows, call->arguments)) {
        gd_assign(&self->rows, GD_CALL(call->arguments, "duplicate", gd_bool(1)));
        self->has_bad_row = 0;
        note_change(self);
    }
    return GD_NULL;
}

static gd_value get_store_length(const gd_invocation *call)
{
    return gd_int(((const chart *)call->self)->store_length);
}

static gd_value set_store_length(const gd_invocation *call)
{
    chart *self = call->self;
    const double length = gd_number(call->arguments);
    if (length < 1 || length > SLING_MAX_STORE_LENGTH) {
        gd_error((gd_place){CHART_CLASS.name, 0}, "store_length must be from 1 to %d",
                 SLING_MAX_STORE_LENGTH);
    } else if (self->store_length != (uint32_t)length) {
        self->store_length = (uint32_t)length;
        note_change(self);
    }
    return GD_NULL;
}

/* The class */

static void *create(GDExtensionObjectPtr object)
{
    chart *self = gd_allocate(1, sizeof *self);
    *self = (chart){object,
                    gd_new(GD_BYTES),
                    gd_new(GD_ARRAY),
                    gd_new(GD_STRING),
                    .store_length = DEFAULT_STORE_LENGTH,
                    .notes = new_file_notes()};
    return self;
}

static void destroy(void *instance)
{
    chart *self = instance;
    definition_release(self->compiled);
    gd_drop(self->source);
    gd_drop(self->rows);
    gd_drop(self->file);
    drop_file_notes(self->notes);
    gd_release(self);
}

#define OPTIONS "options", GD_DICTIONARY, .is_optional = 1

static const gd_method METHODS[] = {
    {"add_state", add_state, .parameters = {{"name", .type = GD_NAME}, {OPTIONS}}},
    {"add_transition", add_transition,
     .parameters = {{"from", .type = GD_NAME}, {"to", .type = GD_NAME}, {OPTIONS}}},
    {"add_variable", add_variable,
     .parameters = {{"name", .type = GD_NAME},
                    {"value", .type = GD_ANY},
                    {"state", GD_NAME, .is_optional = 1}}},
    {"add_constant", add_constant,
     .parameters = {{"name", .type = GD_NAME}, {"value", .type = GD_ANY}}},
    {"is_valid", is_valid, .result.type = GD_BOOL},
    {"get_states", get_states, .result.type = GD_STRINGS},
    {"get_events", get_events, .result.type = GD_STRINGS},
    {"_get_outline", get_outline, .result.type = GD_ARRAY},
    {"_get_problems", get_problems, .result.type = GD_ARRAY},
    {"_check_file", .function = check_file},
    {0}};

static const gd_property PROPERTIES[] = {
    {{"source", .type = GD_BYTES}, get_source, set_source, .usage = GD_STORED},
    {{"rows", .type = GD_ARRAY}, get_rows, set_rows, .usage = GD_STORED},
    {{"store_length", .type = GD_INT}, get_store_length, set_store_length, .usage = GD_STORED},
    {.is.name = NULL}};

const gd_class CHART_CLASS = {.name = "StatelingChart",
                              .native = "Resource",
                              .create = create,
                              .destroy = destroy,
                              .methods = METHODS,
                              .properties = PROPERTIES};
