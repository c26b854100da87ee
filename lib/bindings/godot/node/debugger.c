/* Answers the editor's debugger tab, addon/editor/machines_tab.gd. It asks a few times a second
 * while it is shown, also at a breakpoint, so nothing here may run a script. */
#include "../chart/convert.h"
#include "../run/history.h"
#include "node.h"

#define CAPTURE "stateling"

enum { MOST_LISTED = 200 };
enum { ASKED_FILTER, ASKED_NODE, ASKED_AGENT };

gd_value describe_activity(const runner *self)
{
    const instance *running = self->running;
    if (running && running->crowd)
        return gd_format("%u of %u running",
                         (unsigned)sling_crowd_agents_in(running->crowd, 0, NULL, 0),
                         (unsigned)running->size);
    const gd_value leaves = gd_new(GD_STRINGS);
    for (sling_state_id id = 1; running && id <= running->source->states.names.count; id++)
        if (!running->program->states[id].is_parent && sling_is_in(running->machine, id))
            GD_DO(&leaves, "append", name_of(&running->source->states, id));
    const gd_value separator = gd_string(", ");
    const gd_value text = GD_CALL(&separator, "join", leaves);
    gd_drop(separator);
    return text;
}

static gd_value list_states(const sling_machine *m)
{
    const sling_chart *compiled = sling_machine_chart(m);
    const size_t count = sling_active_states(m, NULL, 0);
    sling_state_id *states = gd_allocate(count, sizeof *states);
    sling_active_states(m, states, count);
    const gd_value listed = gd_new(GD_ARRAY);
    for (size_t i = 0; i < count; i++) {
        gd_value name = gd_string(sling_state_name(compiled, states[i]));
        for (sling_state_id above = states[i]; (above = sling_state_parent(compiled, above));)
            gd_assign(&name, GD_CALL(&name, "indent", gd_string("   ")));
        const double seconds = (double)sling_time_in(m, states[i]) / TICKS_PER_SECOND;
        GD_DO(&listed, "append", GD_ARRAY_OF(name, gd_float(seconds)));
    }
    gd_release(states);
    return listed;
}

static gd_value list_variables(const instance *running, const sling_machine *m)
{
    const gd_value listed = gd_new(GD_ARRAY);
    for (size_t i = 0; i < running->source->variable_count; i++) {
        const char *name = running->source->variables[i].row.name;
        sling_value value;
        sling_get(m, sling_find_variable(running->program->chart, name), &value);
        gd_value shown = value_for_script(&running->runner->objects, &value);
        if (gd_type_of(&shown) == GD_OBJECT) /* its own _to_string() would be a script */
            gd_assign(&shown, gd_is_true(&shown) ? gd_call(&shown, "get_class") : GD_NULL);
        if (!running->source->variables[i].constant)
            GD_DO(&listed, "append", GD_ARRAY_OF(gd_string(name), gd_copy(&shown)));
        gd_drop(shown);
    }
    return listed;
}

static gd_value describe_character(runner *self, uint32_t asked_agent)
{
    catch_up(self);
    const instance *running = self->running;
    const uint32_t agent = asked_agent < running->size ? asked_agent : 0;
    sling_stand_in stand_in;
    const sling_machine *m = machine_of(running, agent, &stand_in);
    const gd_value described = gd_new(GD_DICTIONARY);
    gd_put(&described, "id", gd_int((int64_t)gd_id_of(&self->node)));
    gd_put(&described, "size", gd_int(running->size));
    gd_put(&described, "states", list_states(m));
    gd_put(&described, "variables", list_variables(running, m));
    gd_put(&described, "transitions", list_history(running, agent));
    return described;
}

static gd_value path_of(const runner *self)
{
    gd_value path = gd_call(&self->node, "get_path");
    gd_assign(&path, gd_convert(&path, GD_STRING));
    gd_assign(&path, GD_CALL(&path, "trim_prefix", gd_string("/root/")));
    return path;
}

/* Without a selected node, it tells of the oldest. */
static gd_value report_for(const gd_value *question)
{
    const gd_value filter = gd_element(question, ASKED_FILTER);
    const GDObjectInstanceID asked =
        (GDObjectInstanceID)gd_element(question, ASKED_NODE).as.integer;
    const gd_value machines = gd_new(GD_ARRAY);
    runner *chosen = NULL;
    int64_t total = 0;
    for (runner *each = nodes_in_tree.first; each; each = each->next_in_tree) {
        const GDObjectInstanceID id = gd_id_of(&each->node);
        if (each->running && (asked ? id == asked : !chosen))
            chosen = each;
        const gd_value path = path_of(each);
        const int is_wanted =
            !gd_is_true(&filter) || gd_take_bool(GD_CALL(&path, "containsn", gd_copy(&filter)));
        if (is_wanted && total++ < MOST_LISTED)
            GD_DO(&machines, "append",
                  GD_ARRAY_OF(gd_copy(&path), describe_activity(each), gd_int((int64_t)id)));
        gd_drop(path);
    }
    gd_drop(filter);

    const gd_value report = gd_new(GD_DICTIONARY);
    gd_put(&report, "total", gd_int(total));
    gd_put(&report, "machines", machines);
    const uint32_t agent = (uint32_t)gd_take_number(gd_element(question, ASKED_AGENT));
    if (chosen)
        gd_put(&report, "chosen", describe_character(chosen, agent));
    return report;
}

/* Godot passes the message's name and its data. */
static void answer(void *context, const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                   GDExtensionVariantPtr result, GDExtensionCallError *error)
{
    (void)context;
    (void)count;
    const gd_value debugger = gd_singleton("EngineDebugger");
    GD_DO(&debugger, "send_message", gd_string(CAPTURE ":report"),
          GD_ARRAY_OF(report_for(arguments[1])));
    gd_return(result, gd_bool(1));
    error->error = GDEXTENSION_CALL_OK;
}

void connect_debugger(void)
{
    const gd_value debugger = gd_singleton("EngineDebugger");
    if (gd_is_debugged())
        GD_DO(&debugger, "register_message_capture", gd_name(CAPTURE), gd_callable_of(answer));
}

void disconnect_debugger(void)
{
    const gd_value debugger = gd_singleton("EngineDebugger");
    if (gd_take_bool(GD_CALL(&debugger, "has_capture", gd_name(CAPTURE))))
        GD_DO(&debugger, "unregister_message_capture", gd_name(CAPTURE));
}
