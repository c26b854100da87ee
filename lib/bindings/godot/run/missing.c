#include "missing.h"
#include "../chart/suggestion.h"
#include "bindings.h"
#include "members.h"
#include "paths.h"

/* Its script or its class, and not its name, so that a thousand enemies share one message. */
static const char *describe_host(const gd_value *host, sli_arena *scratch)
{
    if (!gd_is_true(host))
        return "none";
    const gd_value script = gd_call(host, "get_script");
    gd_value name = gd_member(&script, "resource_path");
    if (!gd_is_true(&name))
        gd_assign(&name, gd_call(host, "get_class"));
    gd_drop(script);
    return gd_take_text(scratch, name);
}

/* What a name may stand for. */
typedef struct role {
    int takes_methods, takes_properties;
    const char *noun, *advice;
} role;

#define BIND_ADVICE "add it, or give bind() a Callable for that name"
static const role METHOD = {1, 0, "method", BIND_ADVICE};
static const role GUARD = {1, 1, "method or property", BIND_ADVICE};
static const role PROPERTY = {0, 1, "property", "add it, or make it a variable of the chart"};
static const role HOLDER = {
    0, 1, "property or child",
    "before a dot, put one of its properties, a $Child, an autoload or a singleton"};

static const role *role_of(const callback *called)
{
    return called->use == AS_GUARD ? &GUARD : &METHOD;
}

static gd_value members_for(const gd_value *host, const role *wanted)
{
    const gd_value members = gd_new(GD_DICTIONARY);
    if (wanted->takes_methods)
        list_members(host, METHODS_OF_HOST, &members);
    if (wanted->takes_properties)
        list_members(host, PROPERTIES_OF_HOST, &members);
    return members;
}

static gd_value describe_lack(const gd_value *host, const role *wanted, const char *name)
{
    sli_arena scratch = GD_ARENA;
    gd_value names = members_for(host, wanted);
    gd_assign(&names, gd_call(&names, "keys"));
    sli_guess guess = {.word = sli_span_of(name)};
    const size_t count = gd_size(&names);
    for (size_t i = 0; i < count; i++)
        sli_consider(&guess, sli_span_of(gd_take_text(&scratch, gd_element(&names, i))));
    gd_drop(names);
    if (wanted->takes_methods && sli_math_function(guess.word).length)
        guess.best = sli_math_function(guess.word);
    const gd_value lack =
        gd_format("the host (%s) has no %s \"%s\"; %s", describe_host(host, &scratch), wanted->noun,
                  name, suggest(&scratch, &guess, wanted->advice));
    sli_arena_release(&scratch);
    return lack;
}

/* Before the game runs */

/* A script that binds a name has it in quotes. */
static int may_bind(const gd_value *host, const char *name)
{
    const gd_value script = gd_call(host, "get_script");
    const gd_value source = gd_member(&script, "source_code");
    const int is_found = gd_is_text(&source) &&
                         (gd_take_bool(GD_CALL(&source, "contains", gd_format("\"%s\",", name))) ||
                          gd_take_bool(GD_CALL(&source, "contains", gd_format("'%s',", name))));
    gd_drop(source);
    gd_drop(script);
    return is_found;
}

/* A script answers for its constants and static variables. */
static int is_declared(const gd_value *host, const role *wanted, const gd_value *members,
                       const gd_value *name)
{
    if (gd_take_bool(GD_CALL(members, "has", gd_copy(name))))
        return 1;
    if (!wanted->takes_properties)
        return 0;
    const gd_value script = gd_call(host, "get_script");
    gd_value constant;
    const int is_found = gd_find_member(&script, name, &constant) || names_object(host, name);
    gd_drop_all(GD_LIST(constant, script));
    return is_found;
}

/* A host in the editor, with its members for each role. */
typedef struct review {
    const gd_value *host, *warnings;
    gd_value methods, guards, properties;
    sli_arena scratch;
} review;

/* Only a running game knows what comes after a dot. */
static void check_declared(review *self, const role *wanted, const property_path *path)
{
    if (path->depth > 1)
        wanted = &HOLDER;
    const gd_value *members = &self->properties;
    if (wanted->takes_methods)
        members = wanted->takes_properties ? &self->guards : &self->methods;
    if (is_declared(self->host, wanted, members, path->names[0]))
        return;
    const gd_value lack =
        describe_lack(self->host, wanted, gd_text(&self->scratch, path->names[0]));
    if (!gd_take_bool(GD_CALL(self->warnings, "has", gd_copy(&lack))))
        GD_DO(self->warnings, "append", gd_copy(&lack));
    gd_drop(lack);
}

void list_missing(const definition *source, const gd_value *host, const gd_value *warnings)
{
    review self = {host,
                   warnings,
                   members_for(host, &METHOD),
                   members_for(host, &GUARD),
                   members_for(host, &PROPERTY),
                   GD_ARENA};
    callback *const *callbacks = (callback *const *)source->callbacks.items;
    for (size_t i = 0; i < source->callbacks.count; i++) {
        const callback *called = callbacks[i];
        if (gd_type_of(called->callable) != GD_CALLABLE && !is_of_payload(called) &&
            !may_bind(host, called->text))
            check_declared(&self, role_of(called), &called->path);
    }
    for (size_t i = 0; i < source->variable_count; i++)
        if (source->variables[i].row.flags & SLING_FIELD)
            check_declared(&self, &PROPERTY, &source->variables[i].path);
    gd_drop_all(GD_LIST(self.methods, self.guards, self.properties));
    sli_arena_release(&self.scratch);
}

/* When a node starts */

static void report_lack(const instance *self, sli_arena *scratch, const role *wanted,
                        const char *name, const property_path *path)
{
    if (path->depth > 1 && !host_has_path(self, &(property_path){path->names, 1})) {
        wanted = &HOLDER;
        name = gd_text(scratch, path->names[0]);
    }
    report_once(self->source, "%s",
                gd_take_text(scratch, describe_lack(&self->host, wanted, name)));
}

static void check_not_method(const instance *self, sli_arena *scratch, const variable *named)
{
    if (named->path.depth == 1 && leads_to_method(self, &named->path, 0))
        report_once(self->source, "\"%s\" of the host (%s) is a method; add () to call it",
                    named->row.name, describe_host(&self->host, scratch));
}

static void check_length(const instance *self, sli_arena *scratch, const variable *named)
{
    gd_value column;
    gd_find_member(&self->host, named->path.names[0], &column);
    if (gd_is_array(&column) && gd_size(&column) < self->size)
        report_once(self->source,
                    "\"%s\" of the host (%s) has %u elements, but the crowd has %u agents; resize "
                    "it before the crowd starts",
                    gd_text(scratch, named->path.names[0]), describe_host(&self->host, scratch),
                    (unsigned)gd_size(&column), (unsigned)self->size);
    gd_drop(column);
}

static void check_field(const instance *self, sli_arena *scratch, const variable *named)
{
    if (host_has_path(self, &named->path)) {
        check_not_method(self, scratch, named);
        if (self->crowd)
            check_length(self, scratch, named);
        return;
    }
    report_lack(self, scratch, &PROPERTY, named->row.name, &named->path);
}

void report_missing(const instance *self)
{
    sli_arena scratch = GD_ARENA;
    callback *const *callbacks = (callback *const *)self->source->callbacks.items;
    for (size_t i = 0; i < self->source->callbacks.count; i++)
        if (self->bindings[i].kind == BOUND_TO_NOTHING)
            report_lack(self, &scratch, role_of(callbacks[i]), callbacks[i]->text,
                        &callbacks[i]->path);
    for (size_t i = 0; i < self->program->field_count; i++)
        check_field(self, &scratch, self->program->fields[i].named);
    sli_arena_release(&scratch);
}
