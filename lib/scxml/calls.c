/* The host's callbacks, as rows of host functions. */
#include "bindings.h"
#include "expression.h"
#include "messages.h"

void sli_scxml_use_callback(loader *l, const char *name, const sling_scxml_binding *binding,
                            uint32_t use)
{
    /* A resolver may give a function as the guard, as that can say that it has failed. */
    const int is_bare = use == SLING_SCXML_GUARD && binding->function;
    sling_function_def row = {
        .name = name, .data = binding->data, .flags = is_bare ? SLING_BARE_CALL : 0};
    if (use == SLING_SCXML_FUNCTION || is_bare)
        row.function = binding->function;
    else if (use == SLING_SCXML_GUARD)
        row.guard = binding->guard;
    else
        row.action = binding->action;
    sli_names *called = row.guard ? &l->called_guards : &l->called;
    sling_function_def *earlier = sli_names_get(called, sli_span_of(name));
    if (!earlier)
        sli_names_put(&l->scratch, called, sli_span_of(name),
                      sli_arena_copy(&l->scratch, &row, sizeof row));
    else if (row.function &&
             !(earlier->flags & SLING_BARE_CALL)) /* it can do all that an action can */
        *earlier = row;
}

static sling_status add_called(const sli_names *called, sling_builder *b)
{
    const sli_name_entry *rows = called->entries.items;
    sling_status status = SLING_OK;
    for (size_t i = 0; i < called->entries.count && status == SLING_OK; i++)
        status = sling_add_functions(b, rows[i].value.pointer, 1, sizeof(sling_function_def));
    return status;
}

sling_status sli_scxml_add_functions(const loader *l, sling_builder *b)
{
    const sling_status status = add_called(&l->called_guards, b);
    return status == SLING_OK ? add_called(&l->called, b) : status;
}

static int can_be_called(loader *l, const char *name)
{
    const char *call = sli_arena_join(&l->scratch, name, sli_span_of("()"));
    return call && sli_scxml_is_one_name(l, call, name, SLING_SCRIPT | SLING_ONLY_CALLS);
}

static int is_taken(const loader *l, const char *name, const sling_scxml_binding *binding)
{
    const sling_function_def *row = sli_names_get(&l->called, sli_span_of(name));
    return row ? row->function != binding->function || row->data != binding->data
               : sli_names_get(&l->called_guards, sli_span_of(name)) ||
                     sli_starts_with(sli_span_of(name), "sling.");
}

/* An element may have a name that a function cannot have, or that another callback has. Then it
 * gets a $ in front, and _ for each sign. */
const char *sli_scxml_use_custom_action(loader *l, const sling_scxml_binding *binding)
{
    const char *name = binding->name;
    for (int is_valid = can_be_called(l, name); !is_valid || is_taken(l, name, binding);) {
        char *changed = sli_arena_join(&l->scratch, "$", sli_span_of(name));
        if (!changed)
            return "";
        for (char *c = changed; !is_valid && *c; c++)
            if (*c != '$' && !sli_is_digit(*c) &&
                (sli_lower_case(*c) < 'a' || sli_lower_case(*c) > 'z'))
                *c = '_';
        name = changed;
        is_valid = 1;
    }
    sli_scxml_use_callback(l, name, binding, SLING_SCXML_FUNCTION);
    return name;
}

static uint32_t plain_use_in(const expression *in)
{
    return in->role == AS_SCRIPT ? SLING_SCXML_ACTION : SLING_SCXML_GUARD;
}

/* A resolver that takes any name must not get one that the file or a language gives a meaning. */
static int has_other_meaning(loader *l, const scope *in, const name_use *use)
{
    const sli_span name = sli_span_of(use->name);
    const sli_span head = part_before(name, '.');
    if (sli_is_among_any_case(name, "true false and or not null nil undefined") ||
        sli_is_among_any_case(head, "_event _sessionid _name _ioprocessors _x sling") ||
        sli_scxml_is_data(l, in, name) || sli_scxml_is_data(l, in, head))
        return 1;
    return use->use == SLING_NAME_CALLED
               ? sli_scxml_listed_binding(l, SLING_SCXML_FUNCTION, name) != NULL
               : sli_scxml_find_variable(l, in, name) != NULL;
}

static int is_plain_name(loader *l, const expression *in, const name_use *use, int asks_resolver)
{
    const sli_span name = sli_span_of(use->name);
    const int is_call = use->use == SLING_NAME_CALLED;
    if (in->role == AS_SCRIPT && !is_call)
        return 0;
    if (use->use == SLING_NAME_STATE || sli_scxml_listed_binding(l, plain_use_in(in), name))
        return 1;
    if (has_other_meaning(l, in->owner->scope, use))
        return 0;
    if (!asks_resolver || sli_scxml_find_binding(l, plain_use_in(in), name))
        return 1;
    /* One that is nothing at all is reported as a missing guard or action. */
    return !sli_scxml_find_variable(l, in->owner->scope, part_before(name, '-')) &&
           !sli_scxml_find_binding(l, is_call ? SLING_SCXML_FUNCTION : SLING_SCXML_VARIABLE, name);
}

int sli_scxml_is_plain(loader *l, const expression *tested, int asks_resolver)
{
    const uint32_t kind = tested->role == AS_SCRIPT ? SLING_SCRIPT : SLING_EXPRESSION;
    int is_plain = sli_scxml_list_names(l, tested->text, kind | SLING_ONLY_CALLS);
    for (size_t i = 0; is_plain && i < l->uses.count; i++)
        is_plain = is_plain_name(l, tested, (const name_use *)l->uses.items + i, asks_resolver);
    return is_plain;
}

/* These work as names, but whoever writes one probably expects ECMAScript to read it. */
static void warn_of_name(loader *l, const element *owner, const char *what, sli_span name)
{
    const char *keywords =
        "Math await break case catch class const continue debugger default delete do enum export "
        "extends finally for function import in instanceof let new return super switch this throw "
        "try void while with yield";
    const sli_span head = part_before(name, '.');
    if (sli_is_among(head, keywords))
        sli_scxml_warn(l, owner->at,
                       "%s is a reserved word in ECMAScript, but here %s is only the name of "
                       "%s; choose another name",
                       QUOTE_SPAN(head), head.length < name.length ? QUOTE_SPAN(name) : "it", what);
    const sli_span first = part_before(name, '-');
    if (first.length < name.length && sli_scxml_find_variable(l, owner->scope, first))
        sli_scxml_warn(l, owner->at,
                       "%s is read as the name of %s; to subtract, put spaces around the -",
                       QUOTE_SPAN(name), what);
}

void sli_scxml_use_plain_name(loader *l, const expression *in, const name_use *use)
{
    const sli_span name = sli_span_of(use->name);
    const uint32_t kind = plain_use_in(in);
    /* If the program binds this name itself, it is no mistake. */
    if (!sli_scxml_listed_binding(l, kind, name))
        warn_of_name(l, in->owner, kind == SLING_SCXML_GUARD ? "a guard" : "an action", name);
    const sling_scxml_binding *binding = sli_scxml_find_binding(l, kind, name);
    if (binding)
        sli_scxml_use_callback(l, use->name, binding, kind);
    else
        sli_scxml_report_unbound(l, in->owner->at, kind, name);
}
