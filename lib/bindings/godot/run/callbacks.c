#include "callbacks.h"
#include "batches.h"
#include "bindings.h"
#include "history.h"
#include "properties.h"
#include "runner.h"

/* One call of a script, from inside the engine. */
typedef struct script_call {
    instance *self;
    uint32_t agent;
    instance *outer_instance;
    const sling_call *outer_call;
    gd_value arguments[GD_MAX_ARGUMENTS];
    size_t count;
} script_call;

static const sling_value FAILURE = {.type = SLING_FAILED, .text = REPORTED_ALREADY};

static instance *instance_of(const void *user)
{
    return ((const record *)user)->owner;
}

static uint32_t agent_of(const instance *self, const sling_machine *m)
{
    return self->crowd ? sling_agent(m) : 0;
}

/* While a reload moves a character, the script must reach the instance that called it. */
static void begin_script_call(script_call *c, const sling_call *call)
{
    c->self = instance_of(call->user);
    c->agent = agent_of(c->self, call->machine);
    c->count = 0;
    runner *owner = c->self->runner;
    c->outer_instance = owner->running;
    c->outer_call = owner->call;
    owner->running = c->self;
    owner->call = call;
}

/* In a reload, the new chart's entries must see what the old one's exits have done. */
static void end_script_call(const script_call *c)
{
    instance *outer = c->outer_instance;
    if (outer != c->self && c->agent < outer->size)
        note_script(outer, c->agent);
    c->self->runner->running = c->outer_instance;
    c->self->runner->call = c->outer_call;
}

static void pass(script_call *c, gd_value argument)
{
    c->arguments[c->count++] = argument;
}

static void pass_agent(script_call *c)
{
    if (c->self->crowd)
        pass(c, gd_int(c->agent));
}

/* A guard only reads, so the properties need not be read again after it. */
void ask_guard_as_function(const sling_call *call, const sling_value *arguments, uint32_t count,
                           sling_value *result)
{
    (void)arguments;
    (void)count;
    script_call c;
    begin_script_call(&c, call);
    pass_agent(&c);
    gd_value answer;
    const int has_run = call_binding(c.self, call->data, c.agent, c.arguments, c.count, &answer);
    *result = has_run ? (sling_value){.type = SLING_BOOL, .number = gd_take_bool(answer)} : FAILURE;
    end_script_call(&c);
}

int32_t ask_guard(const sling_call *call)
{
    sling_value answer;
    ask_guard_as_function(call, NULL, 0, &answer);
    return answer.number != 0;
}

static int finish_call(script_call *c, const callback *called, gd_value *result)
{
    const int has_run = call_binding(c->self, called, c->agent, c->arguments, c->count, result);
    note_script(c->self, c->agent);
    end_script_call(c);
    return has_run;
}

void call_function(const sling_call *call, const sling_value *arguments, uint32_t count,
                   sling_value *result)
{
    script_call c;
    begin_script_call(&c, call);
    object_table *objects = &c.self->runner->objects;
    pass_agent(&c);
    for (uint32_t i = 0; i < count; i++)
        pass(&c, value_for_script(objects, &arguments[i]));
    gd_value returned;
    *result =
        finish_call(&c, call->data, &returned) ? value_for_chart(objects, &returned) : FAILURE;
    gd_drop(returned);
}

void write_host(const sling_call *call, const sling_value *arguments, uint32_t count,
                sling_value *result)
{
    (void)count;
    script_call c;
    begin_script_call(&c, call);
    if (!write_property(c.self, c.agent, (sling_variable_id)arguments[0].number))
        *result = FAILURE;
    end_script_call(&c);
}

void read_host(const sling_call *call, const sling_value *arguments, uint32_t count,
               sling_value *result)
{
    (void)arguments;
    (void)count;
    freshen_properties(instance_of(call->user), sling_agent(call->machine));
    *result = (sling_value){.type = SLING_BOOL, .number = 1};
}

static void update_with(const sling_call *call, const callback *called)
{
    script_call c;
    begin_script_call(&c, call);
    pass(&c, gd_float(call->dt));
    gd_value ignored;
    finish_call(&c, called, &ignored);
    gd_drop_at(&ignored);
}

void run_update(const sling_call *call)
{
    update_with(call, call->data);
}

void run_update_by_phase(const sling_call *call)
{
    update_with(call, ((callback *const *)call->data)[call->phase]);
}

void collect_batch(const sling_batch *batch)
{
    add_to_batch(instance_of(batch->users), batch, batch->data);
}

void collect_batch_by_phase(const sling_batch *batch)
{
    add_to_batch(instance_of(batch->users), batch, ((callback *const *)batch->data)[batch->phase]);
}

/* Signals */

static int has_listeners(const instance *self, const gd_value *signal)
{
    return !self->runner->is_freed && gd_has_connections(self->runner->object, signal);
}

static void begin_signal(script_call *c, const sling_call *call, const gd_value *signal)
{
    begin_script_call(c, call);
    pass(c, gd_copy(signal));
    pass_agent(c);
}

static void finish_signal(script_call *c)
{
    const runner *owner = c->self->runner;
    GDExtensionCallError error;
    if (owner->is_freed) /* by a setter, since has_listeners() */
        gd_drop_all(c->arguments, c->count);
    else
        gd_drop(gd_try_call(&owner->node, &NAMES.emit_signal, c->arguments, c->count, &error));
    note_script(c->self, c->agent);
    end_script_call(c);
}

/* `own_signals` has those of single states. */
static void emit_state(const sling_call *call, const gd_value *signal, const gd_value *own_signals)
{
    instance *self = instance_of(call->user);
    self->runner->changes++;
    script_call c;
    if (has_listeners(self, signal)) {
        begin_signal(&c, call, signal);
        pass(&c, name_of(&self->source->states, call->state));
        finish_signal(&c);
    }
    if (gd_type_of(own_signals) == GD_NIL)
        return;
    const gd_value own = GD_CALL(own_signals, "get", name_of(&self->source->states, call->state));
    if (gd_type_of(&own) == GD_NAME && has_listeners(self, &own)) {
        begin_signal(&c, call, &own);
        finish_signal(&c);
    }
    gd_drop(own);
}

static int ends_machine(const sling_chart *compiled, sling_state_id state)
{
    sling_state_def row;
    return !sling_state_parent(compiled, state) &&
           sling_chart_state(compiled, state, &row, sizeof row) == SLING_OK &&
           row.kind == SLING_FINAL;
}

void state_entered(const sling_call *call)
{
    instance *self = instance_of(call->user);
    runner *owner = self->runner;
    if (self->crowd) /* for the state's computed times, which come next */
        freshen_properties(self, sling_agent(call->machine));
    if (self->histories && !self->program->states[call->state].is_parent)
        add_to_history(self, agent_of(self, call->machine), call);
    note_entry(&owner->animation, call->state);
    if (ends_machine(self->program->chart, call->state))
        emit_later(owner, &NAMES.finished, agent_of(self, call->machine),
                   name_of(&self->source->states, call->state));
    emit_state(call, &NAMES.state_entered, &owner->entry_signals);
}

void state_exited(const sling_call *call)
{
    emit_state(call, &NAMES.state_exited, &instance_of(call->user)->runner->exit_signals);
}

void region_settled(const sling_call *call)
{
    const instance *self = instance_of(call->user);
    note_leaf(&self->runner->animation, self, call->target ? call->target : call->state, call->dt);
}

static gd_value data_of(const object_table *objects, const sling_scxml_event *event)
{
    if (event->count == 0)
        return GD_NULL;
    if (!event->fields[0])
        return value_for_script(objects, event->values);
    gd_value data = gd_new(GD_DICTIONARY);
    for (uint32_t i = 0; i < event->count; i++)
        GD_DO(&data, "set", gd_string(event->fields[i]),
              value_for_script(objects, &event->values[i]));
    return data;
}

void send_to_parent(const sling_call *call, const sling_scxml_event *event, void *context)
{
    (void)context;
    if (!has_listeners(instance_of(call->user), &NAMES.sent_to_parent))
        return;
    script_call c;
    begin_signal(&c, call, &NAMES.sent_to_parent);
    pass(&c, gd_name(event->name));
    pass(&c, data_of(&c.self->runner->objects, event));
    finish_signal(&c);
}

/* A trace hook may only read, so the signal waits until its handlers can send events. */
void notice_ignored(const sling_trace *trace, void *context)
{
    (void)context;
    if (trace->kind != SLING_TRACE_IGNORED && trace->kind != SLING_TRACE_EXPIRED)
        return;
    const instance *self = instance_of(trace->user);
    emit_later(self->runner, &NAMES.event_ignored, agent_of(self, trace->machine),
               event_name_of(self, trace->event, trace->payload, trace->payload_size));
}

/* The log */

void report_trouble(const sling_trace *trace, void *context)
{
    (void)context;
    const instance *self = instance_of(trace->user);
    char line[GD_MESSAGE_SIZE];
    sling_trace_format(trace, line, sizeof line);
    self->runner->has_reported = 1;
    if (trace->kind != SLING_TRACE_ERROR || !strstr(trace->payload, REPORTED_ALREADY))
        report_once(self->source, "%s", line);
}

void print_log(const sling_call *call, const char *label, const char *expr,
               const sling_value *value, void *context)
{
    (void)context;
    char shown[GD_MESSAGE_SIZE];
    if (value)
        sling_value_format(value, shown, sizeof shown);
    gd_value parts = gd_new(GD_STRINGS);
    if (label)
        GD_DO(&parts, "append", gd_string(label));
    if (value && value->type == SLING_OBJECT) {
        const gd_value object = value_for_script(&instance_of(call->user)->runner->objects, value);
        GD_DO(&parts, "append", gd_str(&object));
        gd_drop(object);
    } else if (expr) {
        GD_DO(&parts, "append", gd_string(value ? shown : expr));
    }
    const gd_value separator = gd_string(": ");
    gd_print(GD_CALL(&separator, "join", parts));
    gd_drop(separator);
}
