/* StatelingNode: what a machine and a crowd have in common. */
#include "node.h"
#include "../run/bindings.h"

enum { RESULT_FAILED = -1 };

gd_value result_of(sling_status status)
{
    if (status == SLING_ERROR_STOPPED) /* as when a dead enemy is hit */
        return gd_int(SLING_IGNORED);
    return gd_int(status < 0 ? RESULT_FAILED : status);
}

sling_state_id state_named(const instance *running, const gd_value *name)
{
    const sling_state_id state = running ? number_of(&running->source->states, name) : 0;
    if (running && !state)
        report_unknown(running->source, "state", &running->source->states, name);
    return state;
}

/* Methods */

static gd_value bind(const gd_invocation *call)
{
    runner *self = call->self;
    GD_DO(&self->callables, "set", gd_copy(&call->arguments[0]), gd_copy(&call->arguments[1]));
    if (self->running)
        bind_callbacks(self->running);
    return GD_NULL;
}

static gd_value tick(const gd_invocation *call)
{
    check_ignored_connection(call->self);
    tick_node(call->self, gd_number(call->arguments));
    return GD_NULL;
}

static gd_value update(const gd_invocation *call)
{
    const double phase = gd_number(&call->arguments[0]);
    const int is_phase = phase >= 0 && phase < SLING_MAX_PHASES;
    check_ignored_connection(call->self);
    update_node(call->self, is_phase ? (uint32_t)phase : SLING_MAX_PHASES,
                gd_number(&call->arguments[1]));
    return GD_NULL;
}

static gd_value get_event(const gd_invocation *call)
{
    const runner *self = call->self;
    const sling_call *cause = self->call;
    return cause ? event_name_of(self->running, cause->event, cause->payload, cause->payload_size)
                 : gd_new(GD_NAME);
}

static gd_value get_payload(const gd_invocation *call)
{
    const runner *self = call->self;
    const sling_call *cause = self->call;
    return cause ? payload_value_of(self->running, cause->payload, cause->payload_size) : GD_NULL;
}

static gd_value get_chart_hash(const gd_invocation *call)
{
    const instance *running = begin_call(call->self, EVERY_AGENT);
    const uint64_t hash = running ? sling_chart_hash(running->program->chart) : 0;
    end_call(call->self, EVERY_AGENT, "get_chart_hash", running ? SLING_OK : SLING_ERROR_CHART);
    return gd_int((int64_t)hash);
}

/* The signal of one state, which is added when it is first asked for. */
static gd_value signal_of(runner *self, gd_value *signals, const char *prefix,
                          const gd_value *state)
{
    const definition *source = self->chart ? chart_definition(self->chart) : NULL;
    if (source && !number_of(&source->states, state))
        report_unknown(source, "state", &source->states, state);
    if (gd_type_of(signals) == GD_NIL)
        *signals = gd_new(GD_DICTIONARY);
    gd_value name = gd_string(prefix);
    gd_assign(&name, GD_CALL(&name, "path_join", gd_copy(state)));
    gd_assign(&name, gd_convert(&name, GD_NAME));
    if (!gd_take_bool(GD_CALL(signals, "has", gd_copy(state)))) {
        GD_DO(signals, "set", gd_copy(state), gd_copy(&name));
        GD_DO(&self->node, "add_user_signal", gd_copy(&name));
    }
    return gd_signal_of(&self->node, name);
}

static gd_value entered(const gd_invocation *call)
{
    runner *self = call->self;
    return signal_of(self, &self->entry_signals, "entered", call->arguments);
}

static gd_value exited(const gd_invocation *call)
{
    runner *self = call->self;
    return signal_of(self, &self->exit_signals, "exited", call->arguments);
}

static gd_value host_is_ready(const gd_invocation *call)
{
    runner *self = call->self;
    self->is_ready = 1;
    self->is_stale = 1; /* the host's properties now have their types */
    apply_settings(self, "start");
    start_if_due(self);
    return GD_NULL;
}

static gd_value chart_has_changed(const gd_invocation *call)
{
    runner *self = call->self;
    wake(self);
    if (!gd_is_editor())
        return GD_NULL;
    gd_drop(gd_call(&self->node, "notify_property_list_changed"));
    gd_drop(gd_call(&self->node, "update_configuration_warnings"));
    return GD_NULL;
}

/* Properties */

static gd_value get_chart(const gd_invocation *call)
{
    return gd_copy(&((const runner *)call->self)->resource);
}

static void follow_chart(const runner *self, const char *connect_or_disconnect)
{
    if (self->chart)
        GD_DO(&self->resource, connect_or_disconnect, gd_name("changed"),
              gd_method_of(&self->node, "_chart_has_changed"));
}

static gd_value set_chart(const gd_invocation *call)
{
    runner *self = call->self;
    chart *given = gd_instance_of(call->arguments, &CHART_CLASS);
    wake(self);
    follow_chart(self, "disconnect");
    self->chart = given;
    self->is_stale = 1;
    gd_assign(&self->resource, given ? gd_copy(call->arguments) : GD_NULL);
    follow_chart(self, "connect");
    if (gd_is_editor())
        return chart_has_changed(call);
    choose_loops(self);
    self->start_is_due |= self->is_ready && self->autostart && !self->running;
    if (given && !given->revision) /* its states are still to come */
        return GD_NULL;
    apply_settings(self, "set_chart");
    if (given)
        start_if_due(self);
    return GD_NULL;
}

static gd_value get_host(const gd_invocation *call)
{
    return gd_object_with_id(((const runner *)call->self)->host);
}

static gd_value set_host(const gd_invocation *call)
{
    runner *self = call->self;
    self->host = gd_id_of(call->arguments);
    self->is_stale = 1;
    gd_drop(gd_call(&self->node, "update_configuration_warnings"));
    return GD_NULL;
}

static gd_value get_autostart(const gd_invocation *call)
{
    return gd_bool(((const runner *)call->self)->autostart);
}

static gd_value set_autostart(const gd_invocation *call)
{
    runner *self = call->self;
    self->autostart = gd_is_true(call->arguments);
    self->start_is_due &= self->autostart;
    return GD_NULL;
}

static gd_value get_process_callback(const gd_invocation *call)
{
    return gd_int(((const runner *)call->self)->loop);
}

static gd_value set_process_callback(const gd_invocation *call)
{
    runner *self = call->self;
    const double loop = gd_number(call->arguments);
    wake(self);
    if (loop >= PROCESS_PHYSICS && loop <= PROCESS_MANUAL)
        self->loop = (process_callback)loop;
    else
        gd_error(runner_place(self), "process_callback must be one of the PROCESS_ constants");
    choose_loops(self);
    return GD_NULL;
}

static gd_value get_recording_path(const gd_invocation *call)
{
    return gd_copy(&((const runner *)call->self)->recording.path);
}

static gd_value set_recording_path(const gd_invocation *call)
{
    runner *self = call->self;
    wake(self);
    gd_assign(&self->recording.path, gd_copy(call->arguments));
    if (self->running && self->depth == 0)
        attach_recording(&self->recording, self->running, &self->node);
    else
        self->is_stale = 1;
    return GD_NULL;
}

/* The class */

static const gd_constant CONSTANTS[] = {{"RESULT_DONE", "Result", SLING_OK},
                                        {"RESULT_IGNORED", "Result", SLING_IGNORED},
                                        {"RESULT_QUEUED", "Result", SLING_QUEUED},
                                        {"RESULT_BLOCKED", "Result", SLING_BLOCKED},
                                        {"RESULT_KEPT", "Result", SLING_KEPT},
                                        {"RESULT_FAILED", "Result", RESULT_FAILED},
                                        {"PROCESS_PHYSICS", "ProcessCallback", PROCESS_PHYSICS},
                                        {"PROCESS_IDLE", "ProcessCallback", PROCESS_IDLE},
                                        {"PROCESS_MANUAL", "ProcessCallback", PROCESS_MANUAL},
                                        {0}};

static const gd_method METHODS[] = {
    {"bind", bind, .parameters = {{"name", .type = GD_NAME}, {"callable", .type = GD_CALLABLE}}},
    {"tick", tick, .parameters = {{"delta", .type = GD_FLOAT}}},
    {"update", update, .parameters = {{"phase", .type = GD_INT}, {"delta", .type = GD_FLOAT}}},
    {"get_event", get_event, .result.type = GD_NAME},
    {"get_payload", get_payload, .result.type = GD_ANY},
    {"get_chart_hash", get_chart_hash, .result.type = GD_INT},
    {"entered", entered, {{"state", .type = GD_NAME}}, {.type = GD_SIGNAL}},
    {"exited", exited, {{"state", .type = GD_NAME}}, {.type = GD_SIGNAL}},
    {"save_to_bytes", save_to_bytes, .result.type = GD_BYTES},
    {"load_from_bytes",
     load_from_bytes,
     {{"bytes", .type = GD_BYTES}, {"run_callbacks", GD_BOOL, .is_optional = 1}},
     {.type = GD_BOOL}},
    {"_host_is_ready", .function = host_is_ready},
    {"_chart_has_changed", .function = chart_has_changed},
    {0}};

static const gd_property PROPERTIES[] = {
    {{"chart", GD_OBJECT, .class_name = "StatelingChart"},
     get_chart,
     set_chart,
     GD_HINT_RESOURCE_TYPE,
     .hint_text = "StatelingChart"},
    {{"host", GD_OBJECT, .class_name = "Node"},
     get_host,
     set_host,
     GD_HINT_NODE_TYPE,
     .hint_text = "Node"},
    {{"autostart", .type = GD_BOOL}, .get = get_autostart, .set = set_autostart},
    {{"process_callback", GD_INT, .class_name = "StatelingNode.ProcessCallback"},
     get_process_callback,
     set_process_callback,
     GD_HINT_ENUM,
     .hint_text = "Physics,Idle,Manual"},
    {{"recording_path", .type = GD_STRING},
     get_recording_path,
     set_recording_path,
     GD_HINT_SAVE_FILE,
     .hint_text = "*.rec"},
    {.is.name = NULL}};

const gd_class NODE_CLASS = {.name = "StatelingNode",
                             .native = "Node",
                             .methods = METHODS,
                             .properties = PROPERTIES,
                             .constants = CONSTANTS};
