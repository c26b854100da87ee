/* The methods for one character: a machine's own, and a crowd's for the agent that comes first. */
#include "../chart/convert.h"
#include "../run/properties.h"
#include "node.h"

#include <math.h>

/* One of these methods at work. */
typedef struct request {
    runner *owner;
    instance *running; /* NULL, like `m`, if `status` is an error */
    sling_machine *m;
    sling_stand_in stand_in;
    uint32_t agent;
    sling_status status;
} request;

/* An index that is out of range stays so, and is never EVERY_AGENT. */
static uint32_t agent_in(const gd_invocation *call)
{
    return call->index >= 0 && call->index < SLING_MAX_AGENTS ? (uint32_t)call->index
                                                              : SLING_MAX_AGENTS;
}

/* Returns whether there is a character to work on. Either way, finish() must follow. */
static int open_with(request *r, const gd_invocation *call,
                     instance *(*begin)(runner *self, uint32_t agent))
{
    r->owner = call->self;
    r->agent = agent_in(call);
    check_ignored_connection(r->owner);
    r->running = begin(r->owner, r->agent);
    r->m = machine_of(r->running, r->agent, &r->stand_in);
    r->status = SLING_OK;
    if (!r->m)
        r->status = r->running ? SLING_ERROR_AGENT : SLING_ERROR_CHART;
    return r->m != NULL;
}

static gd_value finish(request *r, const char *method)
{
    return result_of(end_call(r->owner, r->agent, method, r->status));
}

/* Returns 0, and fails the request, if there is no such state. */
static sling_state_id find_state(request *r, const gd_value *name)
{
    const sling_state_id state = state_named(r->running, name);
    if (!state)
        r->status = SLING_ERROR_UNKNOWN_STATE;
    return state;
}

/* Starting and stopping */

static gd_value start(const gd_invocation *call)
{
    request r;
    if (open_with(&r, call, begin_call)) {
        const sling_state_id state =
            gd_is_true(call->arguments) ? find_state(&r, call->arguments) : 0;
        if (r.status == SLING_OK)
            r.status = start_agents(r.running, r.agent, state);
    }
    return finish(&r, "start");
}

static gd_value stop(const gd_invocation *call)
{
    request r;
    if (open_with(&r, call, begin_step))
        r.status = sling_stop(r.m);
    return finish(&r, "stop");
}

/* Events */

static gd_value send(const gd_invocation *call)
{
    request r;
    if (open_with(&r, call, begin_step)) {
        message sent;
        pack_message(r.running, r.agent, &call->arguments[0], &call->arguments[1], &sent);
        r.status = sling_send_with(r.m, sent.event, sent.bytes, sent.size);
    }
    return finish(&r, "send");
}

/* The engine knows a name that the chart lacks only as its family, or as the unknown event. A tag
 * tells such names apart; its top bit keeps it from those of a file's <send>. */
static uint32_t tag_of(const instance *running, const gd_value *event)
{
    if (number_of(&running->source->events, event))
        return 0;
    return (uint32_t)gd_take_number(gd_call(event, "hash")) | UINT32_C(1) << 31;
}

static gd_value send_with_time(const gd_invocation *call, int is_buffered)
{
    request r;
    if (open_with(&r, call, begin_step)) {
        const uint32_t ticks = to_ticks(gd_number(&call->arguments[1]));
        message sent;
        pack_message(r.running, r.agent, &call->arguments[0], &call->arguments[2], &sent);
        if (is_buffered)
            r.status = sling_send_buffered(r.m, sent.event, ticks, sent.bytes, sent.size);
        else
            r.status = sling_send_delayed(
                r.m, sent.event, ticks, tag_of(r.running, call->arguments), sent.bytes, sent.size);
    }
    return finish(&r, is_buffered ? "send_buffered" : "send_delayed");
}

static gd_value send_buffered(const gd_invocation *call)
{
    return send_with_time(call, 1);
}

static gd_value send_delayed(const gd_invocation *call)
{
    return send_with_time(call, 0);
}

static gd_value cancel(const gd_invocation *call)
{
    request r;
    if (open_with(&r, call, begin_step)) {
        const gd_value *event = call->arguments;
        r.status = gd_is_true(event)
                       ? sling_cancel(r.m, event_named(r.running, event), tag_of(r.running, event))
                       : sling_cancel(r.m, 0, 0);
    }
    return finish(&r, "cancel");
}

static gd_value can_handle(const gd_invocation *call)
{
    request r;
    const int may_take =
        open_with(&r, call, begin_step) && chart_may_take(r.running, call->arguments);
    if (may_take) {
        message sent;
        pack_message(r.running, r.agent, &call->arguments[0], &call->arguments[1], &sent);
        r.status = sling_preview(r.m, sent.event, sent.bytes, sent.size, NULL, 0, NULL);
    }
    finish(&r, "can_handle");
    return gd_bool(may_take && r.status == SLING_OK);
}

static gd_value change(const gd_invocation *call)
{
    request r;
    const sling_state_id target =
        open_with(&r, call, begin_step) ? find_state(&r, &call->arguments[0]) : 0;
    if (target) {
        const uint32_t flags = gd_is_true(&call->arguments[1]) ? 0 : SLING_SKIP_EXIT;
        message sent;
        pack_message(r.running, r.agent, NULL, &call->arguments[2], &sent);
        r.status = sling_change_with(r.m, target, flags, sent.bytes, sent.size);
    }
    return finish(&r, "change");
}

static gd_value end_hold(const gd_invocation *call, const char *method,
                         sling_status (*end)(sling_machine *m, sling_state_id state))
{
    request r;
    const sling_state_id state =
        open_with(&r, call, begin_step) ? find_state(&r, call->arguments) : 0;
    if (state)
        r.status = sling_is_in(r.m, state) ? end(r.m, state) : SLING_IGNORED;
    return finish(&r, method);
}

static gd_value mark_ready(const gd_invocation *call)
{
    return end_hold(call, "mark_ready", sling_ready);
}

static gd_value cancel_hold(const gd_invocation *call)
{
    return end_hold(call, "cancel_hold", sling_cancel_hold);
}

/* Variables */

static sling_variable_id find_variable(request *r, const gd_value *name)
{
    const definition *source = r->running->source;
    const uint32_t number = number_of(&source->variable_names, name);
    if (number)
        return sling_find_variable(r->running->program->chart,
                                   source->variables[number - 1].row.name);
    report_unknown(source, "variable", &source->variable_names, name);
    return 0;
}

static gd_value get_variable(const gd_invocation *call)
{
    request r;
    gd_value result = GD_NULL;
    if (open_with(&r, call, begin_step)) {
        sling_value value = {0};
        r.status = sling_get(r.m, find_variable(&r, call->arguments), &value);
        result = value_for_script(&r.owner->objects, &value);
    }
    finish(&r, "get_variable");
    return result;
}

static gd_value set_variable(const gd_invocation *call)
{
    request r;
    if (open_with(&r, call, begin_call)) {
        const sling_value value = value_for_chart(&r.owner->objects, &call->arguments[1]);
        const sling_variable_id id = find_variable(&r, &call->arguments[0]);
        r.status = sling_set(r.m, id, &value);
        if (r.status >= 0)
            write_property(r.running, r.agent, id);
    }
    finish(&r, "set_variable");
    return GD_NULL;
}

/* Queries. They run no script, so they need no more than the machine. */

static const instance *running_in(const gd_invocation *call)
{
    return ((const runner *)call->self)->running;
}

static const sling_machine *machine_in(const gd_invocation *call, sling_stand_in *stand_in)
{
    const instance *running = running_in(call);
    const sling_machine *m = machine_of(running, agent_in(call), stand_in);
    if (running && !m)
        report_status(call->self, "query", SLING_ERROR_AGENT);
    return m;
}

static gd_value state_name(const gd_invocation *call, sling_state_id state)
{
    return state ? name_of(&running_in(call)->source->states, state) : gd_new(GD_NAME);
}

static gd_value is_running(const gd_invocation *call)
{
    sling_stand_in stand_in;
    return gd_bool(sling_is_in(machine_in(call, &stand_in), 0));
}

static gd_value is_in(const gd_invocation *call)
{
    sling_stand_in stand_in;
    const sling_state_id state = state_named(running_in(call), call->arguments);
    return gd_bool(state && sling_is_in(machine_in(call, &stand_in), state));
}

/* For a state that may be left out, which gives 0. Returns 0 if there is no such state. */
static int find_optional(const gd_invocation *call, const gd_value *name, sling_state_id *state)
{
    *state = gd_is_true(name) ? state_named(running_in(call), name) : 0;
    return *state || !gd_is_true(name);
}

static gd_value get_leaf(const gd_invocation *call,
                         sling_state_id (*of_machine)(const sling_machine *m),
                         sling_state_id (*of_region)(const sling_machine *m, sling_state_id region))
{
    sling_stand_in stand_in;
    const sling_machine *m = machine_in(call, &stand_in);
    sling_state_id region = 0;
    if (!find_optional(call, call->arguments, &region))
        return state_name(call, 0);
    return state_name(call, region ? of_region(m, region) : of_machine(m));
}

static gd_value get_state(const gd_invocation *call)
{
    return get_leaf(call, sling_current, sling_current_in);
}

static gd_value get_previous_state(const gd_invocation *call)
{
    return get_leaf(call, sling_previous, sling_previous_in);
}

static gd_value get_active_states(const gd_invocation *call)
{
    sling_stand_in stand_in;
    const sling_machine *m = machine_in(call, &stand_in);
    const size_t count = sling_active_states(m, NULL, 0);
    sling_state_id *states = gd_allocate(count, sizeof *states);
    sling_active_states(m, states, count);
    gd_value names = gd_new(GD_STRINGS);
    for (size_t i = 0; i < count; i++)
        GD_DO(&names, "append", state_name(call, states[i]));
    gd_release(states);
    return names;
}

static gd_value get_time_in(const gd_invocation *call)
{
    catch_up(call->self);
    sling_stand_in stand_in;
    const sling_state_id state = state_named(running_in(call), call->arguments);
    return gd_float((double)sling_time_in(machine_in(call, &stand_in), state) / TICKS_PER_SECOND);
}

static gd_value get_time_left(const gd_invocation *call)
{
    sling_stand_in stand_in;
    const sling_state_id from = state_named(running_in(call), &call->arguments[0]);
    sling_state_id to = 0;
    if (!from || !find_optional(call, &call->arguments[1], &to))
        return gd_float(0);
    const uint64_t ticks = sling_timer_left(machine_in(call, &stand_in), from, to);
    return gd_float(ticks == SLING_NEVER ? (double)INFINITY : (double)ticks / TICKS_PER_SECOND);
}

static gd_value get_tag(const gd_invocation *call)
{
    sling_stand_in stand_in;
    sling_state_id region = 0;
    if (!find_optional(call, &call->arguments[1], &region))
        return gd_new(GD_STRING);
    sli_arena scratch = GD_ARENA;
    const char *value = sling_active_tag_in(machine_in(call, &stand_in), region,
                                            gd_text(&scratch, call->arguments));
    sli_arena_release(&scratch);
    return gd_string(value);
}

#define EVENT "event", .type = GD_NAME
#define STATE "state", .type = GD_NAME
#define NAME "name", .type = GD_NAME
#define WITHIN "within", GD_NAME, .is_optional = 1
#define SECONDS "seconds", .type = GD_FLOAT

const gd_method CHARACTER_METHODS[] = {
    {"start", start, {{STATE, .is_optional = 1}}, RESULT},
    {"stop", stop, RESULT},
    {"send", send, {{EVENT}, {PAYLOAD}}, RESULT},
    {"send_buffered", send_buffered, {{EVENT}, {SECONDS}, {PAYLOAD}}, RESULT},
    {"send_delayed", send_delayed, {{EVENT}, {SECONDS}, {PAYLOAD}}, RESULT},
    {"cancel", cancel, {{EVENT, .is_optional = 1}}, RESULT},
    {"can_handle", can_handle, {{EVENT}, {PAYLOAD}}, {.type = GD_BOOL}},
    {"change",
     change,
     {{"target", .type = GD_NAME}, {"exit", GD_BOOL, .is_optional = 1, .fallback = 1}, {PAYLOAD}},
     RESULT},
    {"mark_ready", mark_ready, {{STATE}}, RESULT},
    {"cancel_hold", cancel_hold, {{STATE}}, RESULT},
    {"get_variable", get_variable, {{NAME}}, {.type = GD_ANY}},
    {"set_variable", set_variable, .parameters = {{NAME}, {"value", .type = GD_ANY}}},
    {"is_running", is_running, .result.type = GD_BOOL},
    {"is_in", is_in, {{STATE}}, {.type = GD_BOOL}},
    {"get_state", get_state, {{WITHIN}}, {.type = GD_NAME}},
    {"get_previous_state", get_previous_state, {{WITHIN}}, {.type = GD_NAME}},
    {"get_active_states", get_active_states, .result.type = GD_STRINGS},
    {"get_time_in", get_time_in, {{STATE}}, {.type = GD_FLOAT}},
    {"get_time_left",
     get_time_left,
     {{STATE}, {"target", GD_NAME, .is_optional = 1}},
     {.type = GD_FLOAT}},
    {"get_tag", get_tag, {{NAME}, {WITHIN}}, {.type = GD_STRING}},
    {0}};

const gd_method CHARACTER_SIGNALS[] = {
    {"state_entered", .parameters = {{STATE}}},
    {"state_exited", .parameters = {{STATE}}},
    {"event_ignored", .parameters = {{EVENT}}},
    {"finished", .parameters = {{STATE}}},
    {"sent_to_parent", .parameters = {{EVENT}, {"payload", .type = GD_ANY}}},
    {0}};
