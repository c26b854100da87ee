#include "chart_file.h"
#include "output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int32_t give_answer(const sling_call *call)
{
    const stub *guard = call->data;
    return guard->answer;
}

static void do_nothing(const sling_call *call)
{
    (void)call;
}

static void give_value(const sling_call *call, const sling_value *arguments, uint32_t count,
                       sling_value *result)
{
    const stub *function = call->data;
    *result = function->value;
    if (function->on_call)
        function->on_call(call, arguments, count, result);
}

static void log_nothing(const sling_call *call, const char *label, const char *expr,
                        const sling_value *value, void *context)
{
    (void)call;
    (void)label;
    (void)expr;
    (void)value;
    (void)context;
}

static void send_nothing(const sling_call *call, const sling_scxml_event *event, void *context)
{
    (void)call;
    (void)event;
    (void)context;
}

static stub *add_stub(stub_list *list, const char *name)
{
    list->items = make_room(list->items, list->count, &list->capacity, sizeof(stub *));
    stub *added = resize(NULL, 1, sizeof *added);
    *added = (stub){.name = name};
    list->items[list->count++] = added;
    return added;
}

static int compare_stubs(const void *a, const void *b)
{
    return strcmp((*(const stub *const *)a)->name, (*(const stub *const *)b)->name);
}

static void sort_stubs(stub_list *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof(stub *), compare_stubs);
}

static stub *find_stub(const stub_list *list, const char *name)
{
    if (!list->count)
        return NULL;
    const stub *key = &(stub){.name = name};
    stub **found = bsearch(&key, list->items, list->count, sizeof(stub *), compare_stubs);
    return found ? *found : NULL;
}

stub *find_guard(const chart_file *file, const char *name)
{
    return find_stub(&file->guards, name);
}

stub *find_function(const chart_file *file, const char *name)
{
    return find_stub(&file->functions, name);
}

int takes_any_event(const sling_chart *chart)
{
    sling_transition_def row = {0};
    for (size_t i = 0; sling_chart_transition(chart, i, &row, sizeof row) == SLING_OK; i++)
        if (row.flags & SLING_ANY_EVENT)
            return 1;
    return 0;
}

static void accept_function(chart_file *file, stub_list *list, sling_scxml_binding *binding)
{
    stub *added = add_stub(list, binding->name);
    added->value.type = SLING_DOUBLE;
    added->on_call = file->hooks.function;
    binding->function = give_value;
    binding->data = added;
}

static void accept_name(uint32_t use, sling_scxml_binding *binding, void *context)
{
    chart_file *file = context;
    if (use == SLING_SCXML_GUARD) {
        binding->guard = give_answer;
        binding->data = add_stub(&file->guards, binding->name);
    } else if (use == SLING_SCXML_VARIABLE) {
        binding->variable = binding->type ? 0 : ++file->last_variable;
    } else if (use == SLING_SCXML_FUNCTION) {
        accept_function(file, &file->functions, binding);
    } else if (use == SLING_SCXML_ELEMENT && file->hooks.function) {
        accept_function(file, &file->actions, binding);
    } else if (use == SLING_SCXML_ACTION && file->hooks.script) {
        binding->action = file->hooks.script;
        binding->data = add_stub(&file->actions, binding->name);
    } else {
        binding->action = do_nothing;
    }
}

static void print_message(const sling_scxml_message *message, void *context)
{
    (void)context;
    print_error("%s", message->formatted);
}

static void note_part(const char *path, void *context)
{
    chart_file *file = context;
    file->parts = make_room(file->parts, file->part_count, &file->part_capacity, sizeof(char *));
    file->parts[file->part_count++] = new_text("%s", path);
}

static void put_place(place_list *list, size_t index, place at)
{
    if (index >= list->capacity) {
        const size_t capacity = 2 * index + 1;
        list->places = resize(list->places, capacity, sizeof(place));
        memset(list->places + list->capacity, 0, (capacity - list->capacity) * sizeof(place));
        list->capacity = capacity;
    }
    list->places[index] = at;
}

static void add_declaration(chart_file *file, const char *name, place at)
{
    const size_t count = file->declaration_count++;
    file->declarations =
        make_room(file->declarations, count, &file->declaration_capacity, sizeof(declaration));
    file->declarations[count] = (declaration){new_text("%s", name), at};
}

static void note_place(const sling_scxml_place *found, void *context)
{
    chart_file *file = context;
    const place at = {found->line, found->column,
                      found->part ? file->parts[found->part - 1] : NULL};
    if (found->kind == SLING_SCXML_AT_STATE)
        put_place(&file->states, found->state, at);
    else if (found->kind == SLING_SCXML_AT_TRANSITION)
        put_place(&file->rows, found->number, at);
    else if (found->kind == SLING_SCXML_AT_DATA)
        add_declaration(file, found->name, at);
}

static place place_at(const place_list *list, size_t index)
{
    return index < list->capacity ? list->places[index] : (place){0};
}

place place_of_state(const chart_file *file, sling_state_id state)
{
    return place_at(&file->states, state);
}

place place_of_row(const chart_file *file, uint32_t row)
{
    return place_at(&file->rows, row);
}

char *describe_place(place at)
{
    return new_text("line %" PRIu32 "%s%s", at.line, at.part ? " of " : "", at.part ? at.part : "");
}

void print_error_at(const chart_file *file, place at, const char *severity, const char *text)
{
    if (at.line)
        print_error("%s:%" PRIu32 ":%" PRIu32 ": %s: %s", at.part ? at.part : file->path, at.line,
                    at.column, severity, text);
    else
        print_error("%s: %s: %s", file->path, severity, text);
}

int succeeded(const chart_file *file, sling_status status)
{
    if (status != SLING_OK)
        print_error_at(file, (place){0}, "error", sling_status_message(status));
    return status == SLING_OK;
}

static file_reader reader;
static void *reader_context;

void redirect_files(file_reader read, void *context)
{
    reader = read;
    reader_context = context;
}

static sling_status read_part(const char *path, const void **bytes, size_t *size, void *context)
{
    (void)context;
    return reader(path, bytes, size, reader_context);
}

static sling_status load(sling_builder *builder, const char *path, sling_scxml_options how)
{
    if (!reader)
        return sling_scxml_load_file(builder, path, &how);
    const void *bytes = "";
    size_t size = 0;
    reader(path, &bytes, &size, reader_context); /* a missing chart counts as an empty one */
    how.read_part = read_part;
    return sling_scxml_load_buffer(builder, bytes, size, path, &how);
}

int open_chart_file(chart_file *file, const char *path, const chart_hooks *hooks)
{
    *file = (chart_file){.path = path, .hooks = hooks ? *hooks : (chart_hooks){0}};
    const sling_options options = {
        .size = sizeof options, .trace = file->hooks.trace, .on_error = file->hooks.error};
    const sling_scxml_options how = {
        .size = sizeof how,
        .resolve = accept_name,
        .report = print_message,
        .locate = note_place,
        .note_part = note_part,
        .log_value = file->hooks.log ? file->hooks.log : log_nothing,
        .send_to_parent = file->hooks.send_to_parent ? file->hooks.send_to_parent : send_nothing,
        .context = file};
    sling_builder *builder = sling_builder_new(&options);
    if (load(builder, path, how) == SLING_OK) {
        file->chart = sling_build(builder);
        if (!file->chart)
            print_error_at(file, (place){0}, "error", sling_builder_error(builder));
    }
    sling_builder_free(builder);
    if (file->chart) {
        sort_stubs(&file->guards);
        sort_stubs(&file->functions);
    }
    return file->chart != NULL;
}

static void free_stubs(stub_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]->letters);
        free(list->items[i]);
    }
    free(list->items);
}

void close_chart_file(chart_file *file)
{
    sling_chart_free(file->chart);
    free_stubs(&file->guards);
    free_stubs(&file->actions);
    free_stubs(&file->functions);
    for (size_t i = 0; i < file->declaration_count; i++)
        free(file->declarations[i].name);
    free(file->declarations);
    for (size_t i = 0; i < file->part_count; i++)
        free(file->parts[i]);
    free((void *)file->parts);
    free(file->states.places);
    free(file->rows.places);
}
