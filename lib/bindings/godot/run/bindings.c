#include "bindings.h"
#include "paths.h"

static binding to_callable(binding_kind kind, gd_value callable)
{
    const double count = gd_take_number(gd_call(&callable, "get_argument_count"));
    return (binding){kind, callable, count > 0 ? (size_t)count : 0};
}

static int is_member(const instance *self, const callback *called, uint32_t agent)
{
    const property_path *path = &called->path;
    return called->use != AS_UPDATE && path->depth > 1 &&
           (is_of_payload(called) || host_has_path(self, path) ||
            leads_to_method(self, path, agent));
}

static binding look_up(const instance *self, const callback *called)
{
    if (gd_type_of(called->callable) == GD_CALLABLE)
        return to_callable(BOUND_TO_CALLABLE, gd_copy(called->callable));
    const gd_value bound = GD_CALL(&self->runner->callables, "get", gd_copy(called->name));
    if (gd_type_of(&bound) == GD_CALLABLE)
        return to_callable(BOUND_TO_CALLABLE, bound);
    if (!has_host(self))
        return (binding){.kind = BOUND_TO_NOTHING};
    if (gd_has_method(&self->host, called->name))
        return to_callable(BOUND_TO_METHOD, gd_method_of(&self->host, called->text));
    if (is_member(self, called, 0))
        return (binding){.kind = BOUND_TO_MEMBER};
    const int is_property = called->use == AS_GUARD && host_has_path(self, &called->path);
    return (binding){.kind = is_property ? BOUND_TO_PROPERTY : BOUND_TO_NOTHING};
}

void bind_callbacks(instance *self)
{
    callback *const *callbacks = (callback *const *)self->source->callbacks.items;
    if (!self->bindings)
        self->bindings = gd_allocate(self->source->callbacks.count, sizeof *self->bindings);
    for (size_t i = 0; i < self->source->callbacks.count; i++) {
        const gd_value old = self->bindings[i].callable;
        self->bindings[i] = look_up(self, callbacks[i]);
        gd_drop(old);
    }
}

void free_bindings(instance *self)
{
    for (size_t i = 0; self->bindings && i < self->source->callbacks.count; i++)
        gd_drop(self->bindings[i].callable);
    gd_release(self->bindings);
}

static void report_refusal(const instance *self, const callback *called, size_t count,
                           const GDExtensionCallError *error)
{
    const int has_agents = self->crowd && self->bindings[called->index].kind != BOUND_TO_MEMBER;
    const char *first = has_agents ? ", with the agents first" : "";
    if (error->error == GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT)
        report_once(self->source, "%s() does not take the type of its argument %d%s; change it",
                    called->text, error->argument + 1, first);
    else if (error->error == GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS ||
             error->error == GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS)
        report_once(self->source, "%s() is called with %u arguments%s; give it as many parameters",
                    called->text, (unsigned)count, first);
    else
        report_once(self->source, "%s() cannot be called, as its object is gone; bind it again",
                    called->text);
}

/* What a method gives when it stops at an `await`. */
static int is_awaiting(const gd_value *result)
{
    return gd_type_of(result) == GD_OBJECT && gd_is_true(result) &&
           gd_take_bool(GD_CALL(result, "is_class", gd_string("GDScriptFunctionState")));
}

static int call_method(const instance *self, const callback *called, const gd_value *holder,
                       const gd_value *method, gd_value *arguments, size_t count, gd_value *result)
{
    GDExtensionCallError error;
    *result = gd_try_call(holder, method, arguments, count, &error);
    if (error.error != GDEXTENSION_CALL_OK)
        report_refusal(self, called, count, &error);
    if (!is_awaiting(result))
        return error.error == GDEXTENSION_CALL_OK;
    if (called->use == AS_GUARD)
        report_once(self->source, "the guard %s() counts as false, as it uses await; remove that",
                    called->text);
    gd_assign(result, GD_NULL);
    return called->use != AS_GUARD;
}

static int call_script(const instance *self, const callback *called, gd_value *arguments,
                       size_t count, gd_value *result)
{
    const binding *bound = &self->bindings[called->index];
    while (called->use != AS_FUNCTION && count > bound->parameter_count)
        gd_drop_at(&arguments[--count]);
    if (bound->kind == BOUND_TO_METHOD)
        return call_method(self, called, &self->host, called->name, arguments, count, result);
    const gd_value callable = gd_copy(&bound->callable); /* it may bind its name again */
    const int has_run = call_method(self, called, &callable, &NAMES.call, arguments, count, result);
    gd_drop(callable);
    return has_run;
}

static gd_value holder_of(const instance *self, const callback *called, uint32_t agent)
{
    gd_value holder;
    if (is_of_payload(called)) {
        const sling_call *call = self->runner->call;
        holder = payload_value_of(self, call->payload, call->payload_size);
        /* The names between `_event.data` and the method. */
        follow_path(&holder, (property_path){called->path.names + 2, called->path.depth - 3});
    } else {
        read_holder(self, &called->path, agent, &holder);
    }
    return holder;
}

/* Another object knows nothing of a crowd, so its method does not get the agent. */
static int use_member(const instance *self, const callback *called, uint32_t agent,
                      gd_value *arguments, size_t count, gd_value *result)
{
    const gd_value *name = last_of(&called->path);
    const size_t skipped = self->crowd != NULL;
    const gd_value holder = holder_of(self, called, agent);
    int has_run = 0;
    if (gd_has_method(&holder, name)) {
        has_run =
            call_method(self, called, &holder, name, arguments + skipped, count - skipped, result);
    } else {
        gd_drop_all(arguments, count);
        *result = GD_NULL;
        has_run = called->use == AS_GUARD && gd_find_member(&holder, name, result);
        if (!has_run)
            report_once(self->source, DEAD_END, called->text);
    }
    gd_drop(holder);
    return has_run;
}

int call_binding(instance *self, const callback *called, uint32_t agent, gd_value *arguments,
                 size_t count, gd_value *result)
{
    binding *bound = &self->bindings[called->index];
    /* A child may have come since the start, or a property may hold another kind of object. */
    if (bound->kind == BOUND_TO_NOTHING && !self->runner->is_freed &&
        is_member(self, called, agent))
        bound->kind = BOUND_TO_MEMBER;
    const binding_kind kind = bound->kind;
    const int is_there = kind == BOUND_TO_CALLABLE || (kind == BOUND_TO_METHOD && has_host(self));
    if (is_there && !self->runner->is_freed)
        return call_script(self, called, arguments, count, result);
    if (kind == BOUND_TO_MEMBER && has_host(self) && !self->runner->is_freed)
        return use_member(self, called, agent, arguments, count, result);
    gd_drop_all(arguments, count);
    *result = GD_NULL;
    return kind == BOUND_TO_PROPERTY && !self->runner->is_freed &&
           read_path(self, &called->path, agent, result);
}
