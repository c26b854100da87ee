/* A definition from an SCXML file. Every name is accepted here, as only a node can tell whether its
 * host has it. */
#include "../run/callbacks.h"
#include "definition.h"

#include <stateling/scxml.h>

static void resolve(uint32_t use, sling_scxml_binding *binding, void *context)
{
    definition *made = context;
    switch (use) {
    case SLING_SCXML_GUARD:
        binding->guard = ask_guard;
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

static void report(const sling_scxml_message *message, void *context)
{
    (void)context;
    const gd_place place = {message->file, message->line};
    if (message->severity == SLING_SCXML_ERROR)
        gd_error(place, "%s", message->formatted);
    else
        gd_warning(place, "%s", message->formatted);
}

definition *definition_from_scxml(const gd_value *bytes, const char *file, uint32_t store_length)
{
    static const sling_scxml_binding bindings[] = {
        {UNKNOWN_EVENT_NAME, .event = UNKNOWN_EVENT},
        {"_event.data." HANDLE_FIELD, .type = SLING_UINT32},
    };
    definition *made = definition_begin(file);
    const sling_scxml_options options = {.size = sizeof options,
                                         .bindings = SLING_ROWS(bindings),
                                         .resolve = resolve,
                                         .report = report,
                                         .log_value = print_log,
                                         .send_to_parent = send_to_parent,
                                         .context = made};
    sling_builder *b = definition_builder(store_length);
    const sling_status status =
        sling_scxml_load_buffer(b, gd_bytes_of(bytes), gd_size(bytes), file, &options);
    return definition_finish(made, b, status < 0);
}
