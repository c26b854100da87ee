/* Variables: from <data>, from `var`, and from the host. */
#include "data.h"
#include "bindings.h"
#include "expression.h"
#include "messages.h"
#include "parts.h"
#include "script.h"
#include "values.h"

static const char *const field_types[] = {
    [SLING_DOUBLE] = "double", [SLING_BOOL] = "bool",   [SLING_FLOAT] = "float",
    [SLING_INT8] = "int8",     [SLING_UINT8] = "uint8", [SLING_INT16] = "int16",
    [SLING_UINT16] = "uint16", [SLING_INT32] = "int32", [SLING_UINT32] = "uint32"};

enum { TYPE_COUNT = sizeof field_types / sizeof *field_types };

static variable *declare(loader *l, position at, const char *name)
{
    variable *found = sli_names_get(&l->variables, sli_span_of(name));
    if (found)
        return found;
    const variable added = {.row.name = name, .at = at};
    return sli_names_put(&l->scratch, &l->variables, sli_span_of(name),
                         sli_arena_copy(&l->scratch, &added, sizeof added));
}

void sli_scxml_use_variable(loader *l, variable *used)
{
    if (!used->is_used && used->data)
        sli_list_append(&l->scratch, &l->unread_values, (const void *)&used, 1, sizeof(variable *));
    used->is_used = 1;
}

void sli_scxml_declare_var(loader *l, const element *owner, const char *name)
{
    variable *declared = declare(l, owner->at, sli_scxml_full_name(l, owner->scope, name));
    if (declared && !declared->data && !declared->has_host_value && !declared->row.type &&
        declared->row.value == 0)
        declared->row.initial = "undefined";
}

variable *sli_scxml_declare_bound(loader *l, const char *name, const sling_scxml_binding *binding)
{
    variable *bound = declare(l, WHOLE_FILE, name);
    if (!bound)
        return NULL;
    const uint32_t type = bound->row.type;
    if (type && binding->type && binding->type != type)
        sli_scxml_error(
            l, bound->at,
            "%s has the type %s here, but the program binds it with another; change one",
            QUOTE(name), field_types[type]);
    if (binding->flags && (bound->row.flags & SLING_RESET_ON_ENTRY))
        sli_scxml_error(l, bound->at,
                        "the program keeps the value of %s, so entering cannot reset it; remove "
                        "sling:local, and assign it in <onentry>",
                        QUOTE(name));
    bound->row.id = binding->variable;
    bound->row.type = type ? type : binding->type;
    bound->row.offset = binding->offset;
    bound->row.value = binding->value;
    bound->has_host_value = binding->flags != 0;
    if (bound->has_host_value) {
        bound->row.flags = binding->flags;
        bound->row.state = 0;
    }
    sli_scxml_use_variable(l, bound);
    return bound;
}

static uint32_t read_field_type(loader *l, const element *data)
{
    const char *name = attribute_of(data, ATTRIBUTE_FIELD);
    for (uint32_t type = 0; name && type < TYPE_COUNT; type++)
        if (field_types[type] && strcmp(name, field_types[type]) == 0)
            return type;
    if (name)
        sli_scxml_error(l, data->at,
                        "sling:field cannot be %s; it is float, double, bool, int8, int16, int32, "
                        "uint8, uint16 or uint32",
                        QUOTE(name));
    return SLING_ANY;
}

static int is_bound_late(const element *data)
{
    const char *binding = attribute_of(data->scope->root, ATTRIBUTE_BINDING);
    return binding && strcmp(binding, "late") == 0;
}

static void declare_data(loader *l, const element *data, const state *owner)
{
    const char *id = sli_scxml_full_name(l, data->scope, attribute_of(data, ATTRIBUTE_ID));
    const uint32_t type = read_field_type(l, data);
    const uint32_t constant = sli_scxml_flag(l, data, ATTRIBUTE_CONSTANT, SLING_CONSTANT);
    const uint32_t local = sli_scxml_flag(l, data, ATTRIBUTE_LOCAL, SLING_RESET_ON_ENTRY);
    if ((type != 0) + (constant != 0) + (local != 0) > 1)
        sli_scxml_error(
            l, data->at,
            "a <data> can have only one of sling:field, sling:constant and sling:local");
    variable *declared = id ? declare(l, data->at, id) : NULL;
    if (!declared)
        return;
    if (declared->data) {
        /* A chart and its parts may each declare the same field of the character. */
        const int is_shared =
            type && type == declared->row.type && data->scope != declared->data->scope;
        declared->duplicate = declared->duplicate || is_shared ? declared->duplicate : data;
        return;
    }
    declared->data = declared->value = data;
    declared->row.type = type;
    /* The top of a part has its values from the start, as it has when it runs alone. */
    const int is_late = is_bound_late(data) && data->scope == owner->source->scope;
    declared->row.state = !constant && (local || is_late) ? owner->row->id : 0;
    declared->row.flags = declared->row.state ? local : constant;
    if (constant || type) /* the host may want it, even if the file does not */
        sli_scxml_use_variable(l, declared);
}

static void replace_value(loader *l, const scope *copy, const element *data)
{
    const char *id = sli_scxml_required(l, data, ATTRIBUTE_ID);
    if (!id)
        return;
    variable *own = sli_names_get(&l->variables, sli_span_of(sli_scxml_full_name(l, copy, id)));
    const scope *declarer = own ? own->data->scope : NULL;
    while (declarer && declarer != copy)
        declarer = declarer->outer;
    if (!declarer) {
        const sli_span nearest =
            sli_scxml_suggest(l, &(scope){.prefix = copy->prefix}, &l->variables, sli_span_of(id));
        sli_scxml_error(
            l, data->at, "the part has no <data> with the id %s; %s", QUOTE(id),
            HINT(own ? sli_span_of("") : nearest, "add one to the part, or remove this"));
    } else if (own->value->scope == data->scope) {
        sli_scxml_report_duplicate(l, "<data>", id, own->value, data);
    } else if (attribute_of(data, ATTRIBUTE_FIELD) || attribute_of(data, ATTRIBUTE_CONSTANT) ||
               attribute_of(data, ATTRIBUTE_LOCAL)) {
        sli_scxml_error(
            l, data->at,
            "a <data> in <sling:part> gives only a value; the part says what kind it is");
    } else if (own->value == own->data) {
        own->value = data;
    }
}

/* An outer part comes before those inside it, and its values win. */
static void replace_values(loader *l, const element *holder)
{
    for (const element *part = holder->children; part; part = part->next)
        for (const element *data = part->included ? part->children : NULL; data; data = data->next)
            replace_value(l, part->included->scope, data);
}

/* Those of the holder's own file come first, so that a part's first values can use them. */
static void declare_datamodels(loader *l, const state *owner, int of_parts)
{
    for (const element *model = owner->source->children; model; model = model->next)
        if (model->kind == ELEMENT_DATAMODEL && (model->scope != owner->source->scope) == of_parts)
            for (const element *data = model->children; data; data = data->next)
                declare_data(l, data, owner);
}

void sli_scxml_declare_variables(loader *l)
{
    for (const state *self = l->states; self <= l->states + l->state_count; self++) {
        declare_datamodels(l, self, 0);
        declare_datamodels(l, self, 1);
    }
    for (size_t i = 0; i <= l->state_count && !out_of_memory(l); i++)
        replace_values(l, l->states[i].source);

    const sli_name_entry *entries = l->variables.entries.items;
    for (size_t i = 0; i < l->variables.entries.count; i++) {
        const sling_variable_def *row = &((const variable *)entries[i].value.pointer)->row;
        const sling_scxml_binding *answer = row->type ? sli_scxml_resolve_field(l, row) : NULL;
        if (answer)
            sli_scxml_declare_bound(l, row->name, answer);
    }
    entries = l->host_variables.entries.items;
    for (size_t i = 0; i < l->host_variables.entries.count; i++)
        sli_scxml_declare_bound(l, entries[i].name.start, entries[i].value.pointer);
}

variable *sli_scxml_find_variable(loader *l, const scope *in, sli_span name)
{
    return sli_scxml_look_up(l, in, &l->variables, name);
}

int sli_scxml_is_data(loader *l, const scope *in, sli_span name)
{
    const variable *found = sli_scxml_find_variable(l, in, name);
    return found && found->data;
}

static void read_first_value(loader *l, variable *used)
{
    const element *data = used->value;
    if (used->duplicate)
        sli_scxml_report_duplicate(l, "<data>", used->row.name, used->data, used->duplicate);
    if (used->has_host_value)
        return;
    if (attribute_of(data, ATTRIBUTE_SRC))
        sli_scxml_error(l, data->at, "src on <data> is not supported; put the value in expr");
    const int has_value = sli_scxml_write_value(l, data);
    used->row.initial = sli_scxml_take_code(l);
    if (attribute_of(data, ATTRIBUTE_EXPR))
        used->row.initial =
            sli_scxml_use_first_value(l, used) ? code_of(data, ATTRIBUTE_EXPR) : NULL;
    if (!has_value && used->row.type == SLING_ANY && used->row.value == 0)
        used->row.initial = "undefined";
    if (has_value)
        used->row.value = 0;
}

void sli_scxml_read_first_values(loader *l)
{
    while (l->unread_values.count && !out_of_memory(l))
        read_first_value(l, ((variable **)l->unread_values.items)[--l->unread_values.count]);
}

static void check_datamodel(loader *l)
{
    const char *language = attribute_of(l->root, ATTRIBUTE_DATAMODEL);
    if (language && !sli_is_among_any_case(sli_span_of(language), "ecmascript null"))
        sli_scxml_warn(l, l->root->at,
                       "the datamodel %s is not supported, so expressions are read as ECMAScript; "
                       "check them, and write datamodel=\"ecmascript\"",
                       QUOTE(language));
    sli_scxml_choice(l, l->root, ATTRIBUTE_BINDING, "early", "late");
}

void sli_scxml_finish_variables(loader *l)
{
    const sli_name_entry *entries = l->variables.entries.items;
    size_t count = 0;
    for (size_t i = 0; i < l->variables.entries.count; i++) {
        const variable *each = entries[i].value.pointer;
        count += each->is_used != 0;
        if (each->at.line)
            sli_scxml_add_place(
                l, each->at,
                (sling_scxml_place){.kind = SLING_SCXML_AT_DATA, .name = each->row.name});
        else if (!each->is_named)
            sli_scxml_warn(l, l->root->at,
                           "the program binds the variable %s, which is not here; add a <data> for "
                           "it, or correct or remove its binding",
                           QUOTE(each->row.name));
        if (each->is_used && each->at.line && sli_names_get(&l->guards, entries[i].name))
            sli_scxml_error(l, each->at,
                            "%s is used as a variable, but the program binds it as a guard; rename "
                            "one, or bind it as a field",
                            QUOTE(each->row.name));
        if (each->is_used && count == SLING_MAX_VARIABLES + 1)
            sli_scxml_fail(l, SLING_ERROR_LIMIT, each->at, "a file may use at most %d variables",
                           SLING_MAX_VARIABLES);
    }
    if (l->has_expressions)
        check_datamodel(l);
}

sling_status sli_scxml_add_variables(const loader *l, sling_builder *b)
{
    sling_status status = SLING_OK;
    const sli_name_entry *entries = l->variables.entries.items;
    for (size_t i = 0; i < l->variables.entries.count && status == SLING_OK; i++) {
        const variable *each = entries[i].value.pointer;
        if (each->is_used)
            status = sling_add_variables(b, &each->row, 1, sizeof each->row);
    }
    return status;
}
