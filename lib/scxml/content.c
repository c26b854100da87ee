/* Executable content other than events: assign, log, script, if and custom elements. */
#include "content.h"
#include "data.h"
#include "expression.h"
#include "grammar.h"
#include "host.h"
#include "messages.h"
#include "values.h"

void sli_scxml_write_script(loader *l, const element *source)
{
    if (!source->code)
        return;
    sli_scxml_write_statements(l, source->code);
    if (!source->is_plain) {
        sli_scxml_add_label(l, "", sli_trimmed(sli_span_of(source->text)));
        return;
    }
    sli_scxml_list_names(l, source->text, SLING_SCRIPT | SLING_ONLY_CALLS);
    for (size_t i = 0; i < l->uses.count && !out_of_memory(l); i++)
        sli_scxml_add_label(l, "", sli_span_of(((const name_use *)l->uses.items)[i].name));
}

static void write_assign(loader *l, const element *assign)
{
    const char *location = sli_scxml_required(l, assign, ATTRIBUTE_LOCATION);
    if (!location)
        return;
    const char *expr = attribute_of(assign, ATTRIBUTE_EXPR);
    const char *value = expr ? expr : assign->text;
    sli_scxml_add_label(l, "", sli_span_of(location));
    sli_scxml_extend_label(l, " = ", sli_trimmed(sli_span_of(value ? value : "")));
    sli_scxml_write(l, code_of(assign, ATTRIBUTE_LOCATION));
    sli_scxml_write(l, " = ");
    if (!sli_scxml_write_value(l, assign))
        sli_scxml_required(l, assign, ATTRIBUTE_EXPR);
    sli_scxml_end_statement(l, "");
}

static void write_optional_text(loader *l, const char *text)
{
    if (text)
        sli_scxml_write_quoted(l, sli_span_of(text));
    else
        sli_scxml_write(l, "undefined");
}

static void write_log(loader *l, const element *log)
{
    const char *label = attribute_of(log, ATTRIBUTE_LABEL);
    sli_scxml_use_log_function(l);
    sli_scxml_add_label(l, label ? "log " : "log", sli_span_of(label ? label : ""));
    sli_scxml_write(l, SLING_SCXML_LOG "(");
    write_optional_text(l, label);
    sli_scxml_write(l, ", ");
    write_optional_text(l, attribute_of(log, ATTRIBUTE_EXPR));
    if (log->is_evaluated) {
        sli_scxml_write(l, ", ");
        sli_scxml_write_expression(l, code_of(log, ATTRIBUTE_EXPR));
    }
    sli_scxml_end_statement(l, ")");
}

/* An attribute's place among the parameters, or their number if it is not one. */
static size_t place_among(const char *parameters, const char *name)
{
    size_t place = 0;
    for (sli_span each = sli_next_word(&parameters); each.length && !sli_span_is(each, name);
         each = sli_next_word(&parameters))
        place++;
    return place;
}

/* Puts the attributes' values in the order of the arguments, and returns how many those are. */
static size_t order_arguments(loader *l, const element *custom, const char **values)
{
    const char *parameters = custom->binding->parameters;
    size_t count = parameters ? place_among(parameters, "") : 0;
    for (const attribute *given = custom->free_attributes; given; given = given->next)
        count += !parameters;
    if (count > SLING_MAX_ARGUMENTS) {
        sli_scxml_error(l, custom->at, "a custom action takes at most %d attributes; remove some",
                        SLING_MAX_ARGUMENTS);
        return 0;
    }
    size_t place = count;
    for (const attribute *given = custom->free_attributes; given; given = given->next) {
        place = parameters ? place_among(parameters, given->name) : place - 1;
        if (place < count)
            values[place] = given->value;
        else
            sli_scxml_error(l, custom->at, "the custom action %s has no attribute %s; it takes %s",
                            QUOTE(custom->binding->name), QUOTE(given->name), QUOTE(parameters));
    }
    return count;
}

static void write_custom(loader *l, const element *custom)
{
    const char *values[SLING_MAX_ARGUMENTS] = {0};
    const size_t count = order_arguments(l, custom, values);
    if (custom->has_markup || (custom->text && *sli_skip_spaces(custom->text)))
        sli_scxml_warn(l, custom->at,
                       "the custom action %s gets only its attributes; move what it holds to one",
                       QUOTE(custom->binding->name));
    sli_scxml_add_label(l, "", sli_span_of(custom->binding->name));
    sli_scxml_write(l, sli_scxml_use_custom_action(l, custom->binding));
    sli_scxml_write(l, "(");
    for (size_t i = 0; i < count; i++) {
        sli_scxml_write(l, i ? ", " : "");
        if (values[i]) {
            sli_scxml_write_literal(l, sli_span_of(values[i]));
            sli_scxml_extend_label(l, " ", sli_span_of(values[i]));
        } else {
            sli_scxml_write(l, "undefined");
        }
    }
    sli_scxml_end_statement(l, ")");
}

static void open_branch(loader *l, const element *branch)
{
    const char *cond = code_of(branch, ATTRIBUTE_COND);
    if (!cond)
        sli_scxml_error(l, branch->at, "<%s> needs a cond", sli_scxml_element_name(branch->kind));
    sli_scxml_write(l, "if (");
    sli_scxml_write_expression(l, cond ? cond : "");
    sli_scxml_write(l, ") { ");
}

static void write_element(loader *l, const element *content);

static void write_if(loader *l, const element *branches)
{
    int has_else = 0;
    sli_scxml_add_label(l, "if", sli_span_of(""));
    l->if_depth++;
    open_branch(l, branches);
    for (const element *child = branches->children; child; child = child->next) {
        if (child->kind != ELEMENT_ELSEIF && child->kind != ELEMENT_ELSE) {
            write_element(l, child);
            continue;
        }
        if (has_else)
            sli_scxml_error(l, child->at, "<%s> follows an <else>, which must be the last branch",
                            sli_scxml_element_name(child->kind));
        has_else |= child->kind == ELEMENT_ELSE;
        sli_scxml_write_delayed_sends(l);
        sli_scxml_write(l, child->kind == ELEMENT_ELSE ? "} else { " : "} else ");
        if (child->kind == ELEMENT_ELSEIF)
            open_branch(l, child);
    }
    sli_scxml_write_delayed_sends(l);
    sli_scxml_end_statement(l, "}");
    l->if_depth--;
}

static void write_element(loader *l, const element *content)
{
    const element_kind kind = content->kind;
    if (kind != ELEMENT_RAISE && kind != ELEMENT_SEND && kind != ELEMENT_LOG)
        sli_scxml_write_delayed_sends(l);
    switch (kind) {
    case ELEMENT_RAISE:
        sli_scxml_write_raise(l, content);
        break;
    case ELEMENT_SEND:
        sli_scxml_write_send(l, content);
        break;
    case ELEMENT_CANCEL:
        sli_scxml_write_cancel(l, content);
        break;
    case ELEMENT_LOG:
        write_log(l, content);
        break;
    case ELEMENT_ASSIGN:
        write_assign(l, content);
        break;
    case ELEMENT_SCRIPT:
        sli_scxml_write_script(l, content);
        break;
    case ELEMENT_CUSTOM:
        write_custom(l, content);
        break;
    default:
        write_if(l, content);
    }
}

static void write_children(loader *l, const element *owner)
{
    for (const element *child = owner->children; child; child = child->next)
        write_element(l, child);
}

script sli_scxml_finish_script(loader *l, const element *owner)
{
    sli_scxml_write_delayed_sends(l);
    return sli_scxml_take_script(l, owner);
}

script sli_scxml_content(loader *l, const element *owner)
{
    write_children(l, owner);
    return sli_scxml_finish_script(l, owner);
}

void sli_scxml_write_handlers(loader *l, const element *owner, element_kind kind)
{
    for (const element *child = owner->children; child; child = child->next) {
        if (child->kind == kind)
            write_children(l, child);
    }
}
