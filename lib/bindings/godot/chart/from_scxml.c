/* A definition from an SCXML file. Every name is accepted here, as only a node can tell whether its
 * host has it. */
#include "../run/callbacks.h"
#include "definition.h"

#include <stateling/scxml.h>

typedef struct reading {
    definition *made;
    const gd_value *problems;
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
        binding->type = SLING_DOUBLE;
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

static void locate(sling_state_id state, uint32_t row, uint32_t line, uint32_t column,
                   void *context)
{
    (void)column;
    const definition *made = ((const reading *)context)->made;
    GD_DO(&made->places, "set", row == SLING_NO_ROW ? STATE_KEY(state) : ROW_KEY(row),
          place_at(made->place.file, line));
}

static void report(const sling_scxml_message *message, void *context)
{
    const gd_value problem = place_at(message->file, message->line);
    gd_put(&problem, "text", gd_string(message->text));
    gd_put(&problem, "is_error", gd_bool(message->severity == SLING_SCXML_ERROR));
    GD_DO(((const reading *)context)->problems, "append", problem);

    const gd_place place = {message->file, message->line};
    if (message->severity == SLING_SCXML_ERROR)
        gd_error(place, "%s", message->formatted);
    else
        gd_warning(place, "%s", message->formatted);
}

definition *definition_from_scxml(const gd_value *bytes, const char *file, uint32_t store_length,
                                  const gd_value *problems)
{
    static const sling_scxml_binding bindings[] = {
        {UNKNOWN_EVENT_NAME, .event = UNKNOWN_EVENT},
        {"_event.data." HANDLE_FIELD, .type = SLING_UINT32},
    };
    definition *made = definition_begin(file);
    reading context = {made, problems};
    const sling_scxml_options options = {.size = sizeof options,
                                         .bindings = SLING_ROWS(bindings),
                                         .resolve = resolve,
                                         .report = report,
                                         .log_value = print_log,
                                         .send_to_parent = send_to_parent,
                                         .locate = locate,
                                         .context = &context};
    sling_builder *b = definition_builder(store_length);
    const sling_status status =
        sling_scxml_load_buffer(b, gd_bytes_of(bytes), gd_size(bytes), file, &options);
    return definition_finish(made, b, status < 0);
}
