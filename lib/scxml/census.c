/* A name may be used before it is declared, and what it is decides how a cond is read. So the tree
 * is walked several times before any row is made. */
#include "data.h"
#include "expression.h"
#include "plain.h"
#include "values.h"

static void walk(loader *l, element *self, void (*visit)(loader *, element *))
{
    visit(l, self);
    for (element *child = self->children; child && !out_of_memory(l); child = child->next)
        walk(l, child, visit);
}

static void read_cond_or_script(loader *l, element *self)
{
    const int has_one = self->kind == ELEMENT_SCRIPT ? self->text != NULL
                                                     : attribute_of(self, ATTRIBUTE_COND) != NULL;
    if (has_one && !self->is_evaluated && !sli_scxml_is_plain(l, self))
        sli_scxml_use_cond_or_script(l, self);
}

static void read_namelist(loader *l, element *send, const char *names)
{
    for (const char *rest = names; *rest;) {
        const sli_span name = sli_next_word(&rest);
        const expression one = {send, sli_arena_copy_text(&l->scratch, name.start, name.length),
                                (size_t)(name.start - names), ATTRIBUTE_NAMELIST, AS_VALUE};
        if (one.text)
            sli_scxml_use_expression(l, &one);
    }
}

/* Whether an attribute holds an expression, and of what role. */
static int find_role(const element *owner, attribute_kind kind, role *found)
{
    switch (kind) {
    case ATTRIBUTE_EXPR:
        *found = AS_VALUE;
        return owner->kind != ELEMENT_LOG && owner->kind != ELEMENT_DATA;
    case ATTRIBUTE_LOCATION:
        *found = owner->kind == ELEMENT_ASSIGN ? AS_LOCATION : AS_VALUE;
        return 1;
    case ATTRIBUTE_EVENTEXPR:
    case ATTRIBUTE_SENDIDEXPR:
        *found = AS_TEXT;
        return 1;
    case ATTRIBUTE_DELAYEXPR:
    case ATTRIBUTE_AFTER:
    case ATTRIBUTE_UNTIL:
    case ATTRIBUTE_HOLD:
        *found = kind == ATTRIBUTE_DELAYEXPR ? AS_TEXT : AS_DURATION;
        return sli_scxml_computed_time(owner, kind) != NULL;
    default:
        return 0;
    }
}

static void survey_source(loader *l, const element *owner, const char *text, role as)
{
    sli_scxml_parse_expression(l, text, as);
    const name_use *uses = l->uses.items;
    for (size_t i = 0; i < l->uses.count && !out_of_memory(l); i++) {
        const sli_span name = sli_span_of(uses[i].name);
        if (uses[i].use == SLING_NAME_DECLARED)
            sli_scxml_declare_var(l, owner->at, uses[i].name);
        else if (uses[i].use == SLING_NAME_READ && !sli_names_get(&l->read_names, name))
            sli_names_put(&l->scratch, &l->read_names, name, l);
    }
}

/* Notes what `var` declares and what is read. */
static void survey_element(loader *l, element *self)
{
    if (self->kind == ELEMENT_SCRIPT && self->text)
        survey_source(l, self, self->text, AS_SCRIPT);
    for (const attribute *given = self->attributes; given; given = given->next) {
        role as = AS_TEST;
        if (given->kind == ATTRIBUTE_COND ||
            (find_role(self, given->kind, &as) && as != AS_LOCATION))
            survey_source(l, self, given->value, as);
    }
}

static void read_expressions(loader *l, element *self)
{
    read_cond_or_script(l, self);
    for (const attribute *given = self->attributes; given; given = given->next) {
        expression found = {.owner = self, .text = given->value, .attribute = given->kind};
        if (given->kind == ATTRIBUTE_NAMELIST)
            read_namelist(l, self, given->value);
        else if (find_role(self, given->kind, &found.role))
            sli_scxml_use_expression(l, &found);
    }
}

static void read_log(loader *l, element *self)
{
    if (self->kind == ELEMENT_LOG)
        sli_scxml_use_log(l, self);
}

void sli_scxml_take_census(loader *l)
{
    sli_scxml_declare_variables(l);
    walk(l, l->root, survey_element);
    walk(l, l->root, read_expressions);
    sli_scxml_read_first_values(l);
    if (!l->has_expressions && !l->options.log_value)
        return;
    /* Names of the host's may have turned out to be variables. */
    walk(l, l->root, read_cond_or_script);
    sli_scxml_read_first_values(l);
    walk(l, l->root, read_log);
    sli_scxml_read_first_values(l);
    sli_scxml_try_expressions(l);
}
