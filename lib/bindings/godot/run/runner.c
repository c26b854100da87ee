#include "runner.h"
#include "missing.h"
#include "properties.h"

struct common_names NAMES;
struct runner_list nodes_in_tree;

void make_common_names(void)
{
    NAMES = (struct common_names){gd_name("call"),           gd_name("emit_signal"),
                                  gd_name("state_entered"),  gd_name("state_exited"),
                                  gd_name("event_ignored"),  gd_name("finished"),
                                  gd_name("sent_to_parent"), gd_name("active_state")};
}

void drop_common_names(void)
{
    gd_drop_all(GD_LIST(NAMES.call, NAMES.emit_signal, NAMES.state_entered, NAMES.state_exited,
                        NAMES.event_ignored, NAMES.finished, NAMES.sent_to_parent,
                        NAMES.active_state));
}

runner *runner_with_id(GDObjectInstanceID id)
{
    GDExtensionObjectPtr object = gd.object_get_instance_from_id(id);
    return object ? gd.object_get_instance_binding(object, gd.library, NULL) : NULL;
}

gd_value runner_host(const runner *self)
{
    return self->host ? gd_object_with_id(self->host) : gd_call(&self->node, "get_parent");
}

gd_place runner_place(const runner *self)
{
    if (self->running)
        return self->running->source->place;
    return (gd_place){self->is_crowd ? "StatelingCrowd" : "StatelingMachine", 0};
}

void choose_loops(runner *self)
{
    const int runs = (self->chart || self->running) && self->loop != PROCESS_MANUAL &&
                     !self->sleep.is_asleep && !gd_is_editor();
    const int has_frame_updates = self->running && self->running->program->has_frame_updates;
    GD_DO(&self->node, "set_physics_process_internal",
          gd_bool(runs && self->loop == PROCESS_PHYSICS));
    GD_DO(&self->node, "set_process_internal",
          gd_bool(runs && (self->loop == PROCESS_IDLE || has_frame_updates)));
}

/* Errors */

/* In a script's words where the engine's would be C's; NULL for what is said elsewhere. */
static const char *explain(const runner *self, sling_status status)
{
    switch (status) {
    case SLING_ERROR_CHAIN:
    case SLING_ERROR_UNKNOWN_STATE:
    case SLING_ERROR_UNKNOWN_VARIABLE:
        return NULL;
    case SLING_ERROR_VALUE:
    case SLING_ERROR_TIME:
        return self->has_reported ? NULL : sling_status_message(status);
    case SLING_ERROR_CHART:
        return self->chart && self->chart->revision ? NULL
                                                    : "set the chart property, with states in it";
    case SLING_ERROR_STOPPED:
        return self->has_started ? NULL : "it has not started; call start(), or turn on autostart";
    case SLING_ERROR_NOT_SIBLINGS:
        return "`exit` can be false only when the target is a sibling of an active state";
    case SLING_ERROR_CHANGE_QUEUED:
        return "this callback has asked for another change already; ask for one";
    case SLING_ERROR_QUEUE_FULL:
        return "callbacks sent too many events in one step; send fewer, or raise sling:queue";
    case SLING_ERROR_STORE_FULL:
        return "too many events are waiting; cancel() some, or raise the chart's store_length";
    case SLING_ERROR_BUSY:
        return "not possible inside a callback; use call_deferred()";
    case SLING_ERROR_READ_ONLY:
        return "a guard may only read; do this in an action";
    case SLING_ERROR_SAVE_DAMAGED:
        return "the bytes are damaged, or are not from save_to_bytes()";
    case SLING_ERROR_CONSTANT:
        return "that is a constant; use set(\"constants/NAME\", value)";
    case SLING_ERROR_AGENT:
        if (self->running && self->running->size < self->size)
            return "a new size counts only after the callback; add agents with call_deferred()";
        return "there is no such agent; give an index from 0 to size - 1";
    default:
        return sling_status_message(status);
    }
}

void report_status(const runner *self, const char *method, sling_status status)
{
    const char *reason = status < 0 && !self->is_freed ? explain(self, status) : NULL;
    if (reason)
        gd_error(runner_place(self), "%s: %s(): %s", runner_place(self).file, method, reason);
}

/* Following the settings */

static void replace_instance(runner *self, instance *fresh)
{
    instance *old = self->running;
    self->running = fresh;
    if (fresh && self->has_started)
        report_missing(fresh);
    if (fresh && old)
        report_status(self, "reload", instance_move(fresh, old));
    instance_free(old);
    note_new_layers(&self->animation);
}

/* If the new settings have errors, the characters stay as they are. */
static void refresh(runner *self)
{
    wake(self);
    check_ignored_connection(self);
    self->is_stale = 0;
    self->revision = self->chart ? self->chart->revision : 0;
    definition *source = self->chart ? chart_definition(self->chart) : NULL;
    instance *fresh = source ? instance_new(self, source) : NULL;
    if (fresh || !self->chart)
        replace_instance(self, fresh);
    if (fresh)
        attach_recording(&self->recording, fresh, &self->node);
    if (self->chart && self->is_in_tree)
        chart_watch_file(self->chart);
    choose_loops(self);
}

void check_ignored_connection(runner *self)
{
    self->frames_to_check = 0;
    if (!self->reports_ignored && gd_has_connections(self->object, &NAMES.event_ignored))
        self->is_stale = self->reports_ignored = 1;
}

static int needs_refresh(const runner *self)
{
    return self->is_stale || (self->chart && self->chart->revision != self->revision);
}

/* Starting */

static sling_status start_one(instance *running, uint32_t agent, sling_state_id state)
{
    sling_stand_in stand_in;
    sling_machine *m = machine_of(running, agent, &stand_in);
    if (sling_is_in(m, 0))
        return SLING_ERROR_STARTED;
    if (sling_seed(m, 0) == SLING_OK) /* only a chart that draws uses up a number of the game's */
        sling_seed(m, gd_randi());
    if (running->crowd) {
        freshen_properties(running, agent);
        return sling_crowd_start_in(running->crowd, agent, &state, state != 0);
    }
    const sling_status status = sling_start_in(m, &state, state != 0);
    sling_set_time_scale(m, (float)running->runner->time_scale);
    return status;
}

void note_start(const instance *running)
{
    if (!running->runner->has_started)
        report_missing(running);
    running->runner->has_started = 1;
}

sling_status start_agents(instance *running, uint32_t agent, sling_state_id state)
{
    note_start(running);
    if (agent != EVERY_AGENT)
        return start_one(running, agent, state);
    sling_status worst = SLING_OK;
    for (uint32_t each = 0; each < running->size; each++) {
        const sling_status status = start_one(running, each, state);
        if (status < 0 && status != SLING_ERROR_STARTED)
            worst = status;
    }
    return worst;
}

/* Calls */

instance *begin_call(runner *self, uint32_t agent)
{
    if (self->sleep.is_asleep && self->depth == 0)
        catch_up(self);
    if (self->depth++ == 0 && !self->is_freed && needs_refresh(self))
        refresh(self);
    instance *running = self->running;
    if (!running || self->is_freed)
        return NULL;
    if (agent == EVERY_AGENT)
        read_properties(running, agent);
    else if (agent < running->size)
        note_script(running, agent);
    if (self->objects.count && self->depth == 1)
        forget_freed_objects(&self->objects, running, agent);
    return running;
}

instance *begin_step(runner *self, uint32_t agent)
{
    if (self->start_is_due && self->depth == 0) {
        instance *running = begin_call(self, EVERY_AGENT);
        self->start_is_due = !running;
        end_call(self, EVERY_AGENT, "start",
                 running ? start_agents(running, EVERY_AGENT, 0) : SLING_OK);
    }
    return begin_call(self, agent);
}

void emit_later(runner *self, const gd_value *signal, uint32_t agent, gd_value argument)
{
    gd_value arguments = gd_new(GD_ARRAY);
    GD_DO(&arguments, "append", gd_copy(signal));
    if (self->is_crowd)
        GD_DO(&arguments, "append", gd_int(agent));
    GD_DO(&arguments, "append", argument);
    if (gd_type_of(&self->later_signals) == GD_NIL)
        self->later_signals = gd_new(GD_ARRAY);
    GD_DO(&self->later_signals, "append", arguments);
}

/* Signals that these handlers cause wait for the next call, so that they cannot loop. */
static void emit_waiting_signals(runner *self)
{
    const gd_value signals = self->later_signals;
    self->later_signals = GD_NULL;
    const size_t count = gd_size(&signals);
    for (size_t i = 0; i < count && !self->is_freed; i++)
        GD_DO(&self->node, "callv", gd_copy(&NAMES.emit_signal), gd_element(&signals, i));
    gd_drop(signals);
}

/* A sweep visits every agent, so many calls to a crowd share one. A machine drops a Variant at the
 * end of the call in which another has come, or in which an event had a payload. */
static void sweep_if_due(runner *self, uint32_t agent)
{
    payload_table *payloads = &self->payloads;
    const int had_payloads = payloads->used > 0;
    const int concerns_all = agent == EVERY_AGENT || !self->is_crowd;
    if (payloads->used > (concerns_all ? 0 : 2 * payloads->used_after_sweep))
        sweep_payloads(payloads, self->running);
    const object_table *objects = &self->objects;
    const size_t slack = self->is_crowd ? objects->count_after_sweep + self->size : 0;
    if (objects->count > objects->count_after_sweep + slack ||
        (had_payloads && !slack && objects->count))
        sweep_objects(&self->objects, self->running);
}

static void finish_outermost_call(runner *self, uint32_t agent)
{
    if (gd_type_of(&self->later_signals) != GD_NIL)
        emit_waiting_signals(self);
    if (self->animation.is_due && self->running && self->is_ready && !self->is_freed)
        play_animations(&self->animation, self->running);
    sweep_if_due(self, agent);
    self->has_reported = 0;
    wake_if_busy(self);
}

sling_status end_call(runner *self, uint32_t agent, const char *method, sling_status status)
{
    report_status(self, method, status);
    if (self->depth == 1)
        finish_outermost_call(self, agent);
    self->depth--;
    return status;
}
