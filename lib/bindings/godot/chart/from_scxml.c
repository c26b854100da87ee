/* A definition from an SCXML file. Every name is accepted here, as only a node can tell whether its
 * host has it. */
#include "../gd/engine.h"
#include "../run/callbacks.h"
#include "definition.h"

#include <stateling/scxml.h>

typedef struct reading {
    definition *made;
    file_notes *notes;
} reading;

static void resolve(uint32_t use, sling_scxml_binding *binding, void *context)
{
    definition *made = ((const reading *)context)->made;
    switch (use) {
    case SLING_SCXML_GUARD:
        binding->guard = ask_guard;
        binding->function = ask_guard_as_function;
        binding->data = definition_add_callback(made, binding->name, AS_GUARD, GD_NULL);
        break;
    case SLING_SCXML_UPDATE:
        binding->action = run_update;
        binding->batch = collect_batch;
        binding->data = definition_add_callback(made, binding->name, AS_UPDATE, GD_NULL);
        break;
    case SLING_SCXML_FUNCTION:
    case SLING_SCXML_ELEMENT:
        binding->function = call_function;
        binding->data = definition_add_callback(made, binding->name, AS_FUNCTION, GD_NULL);
        break;
    case SLING_SCXML_VARIABLE:
        binding->type = binding->type ? binding->type : SLING_DOUBLE;
        binding->flags = SLING_FIELD;
        break;
    default: /* An action becomes a function, which leaves `enter` and `exit` for the signals. */
        break;
    }
}

static gd_value place_at(const char *file, uint32_t line)
{
    const gd_value place = gd_new(GD_DICTIONARY);
    gd_put(&place, "file", gd_string(file));
    gd_put(&place, "line", gd_int(line));
    return place;
}

static void locate(const sling_scxml_place *place, void *context)
{
    const int is_state = place->kind == SLING_SCXML_AT_STATE;
    if (is_state || place->kind == SLING_SCXML_AT_TRANSITION)
        GD_DO(&((const reading *)context)->made->places, "set",
              is_state ? STATE_KEY(place->state) : ROW_KEY(place->number),
              place_at(place->file, place->line));
}

/* Godot's files reach into an exported pack too. */
static sling_status read_part(const char *path, const void **bytes, size_t *size, void *context)
{
    const gd_value name = gd_string(path);
    const gd_value content = gd_read_file(&name);
    *bytes = gd_bytes_of(&content);
    *size = gd_size(&content);
    GD_DO(&((const reading *)context)->notes->parts, "set", gd_copy(&name), content);
    return gd_take_bool(GD_STATIC("FileAccess", "file_exists", name)) ? SLING_OK : SLING_ERROR_FILE;
}

/* The loader warns of a binding that the file does not use, and no file uses these two. */
static int is_about_own_binding(const sling_scxml_message *message)
{
    return message->severity == SLING_SCXML_WARNING &&
           (strstr(message->text, "\"" UNKNOWN_EVENT_NAME "\"") ||
            strstr(message->text, "\"" HANDLE_FIELD "\""));
}

static void report(const sling_scxml_message *message, void *context)
{
    if (is_about_own_binding(message))
        return;
    const gd_value problem = place_at(message->file, message->line);
    gd_put(&problem, "text", gd_string(message->text));
    gd_put(&problem, "is_error", gd_bool(message->severity == SLING_SCXML_ERROR));
    const file_notes *notes = ((const reading *)context)->notes;
    GD_DO(&notes->problems, "append", problem);
    if (notes->is_quiet)
        return;
    const gd_place place = {message->file, message->line};
    if (message->severity == SLING_SCXML_ERROR)
        gd_error(place, "%s", message->formatted);
    else
        gd_warning(place, "%s", message->formatted);
}

file_notes new_file_notes(void)
{
    return (file_notes){gd_new(GD_ARRAY), gd_new(GD_DICTIONARY), 0};
}

void drop_file_notes(file_notes notes)
{
    gd_drop(notes.problems);
    gd_drop(notes.parts);
}

definition *definition_from_scxml(const gd_value *bytes, const char *file, uint32_t store_length,
                                  file_notes *notes)
{
    static const sling_scxml_binding bindings[] = {
        {UNKNOWN_EVENT_NAME, .event = UNKNOWN_EVENT},
        {"_event.data." HANDLE_FIELD, .type = SLING_UINT32},
    };
    definition *made = definition_begin(file);
    reading context = {made, notes};
    const sling_scxml_options options = {.size = sizeof options,
                                         .bindings = SLING_ROWS(bindings),
                                         .resolve = resolve,
                                         .report = report,
                                         .log_value = print_log,
                                         .send_to_parent = send_to_parent,
                                         .locate = locate,
                                         .read_part = read_part,
                                         .context = &context};
    sling_builder *b = definition_builder(store_length);
    const sling_status status =
        sling_scxml_load_buffer(b, gd_bytes_of(bytes), gd_size(bytes), file, &options);
    return definition_finish(made, b, status < 0);
}
