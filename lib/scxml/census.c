/* A name may be used before it is declared, and what it is decides how a cond is read. So the tree
 * is walked several times before any row is made. */
#include "expression.h"
#include "values.h"

static void walk(loader *l, element *self, void (*visit)(loader *, element *))
{
    visit(l, self);
    if (self->included) /* for its <initial> */
        walk(l, self->included, visit);
    for (element *child = self->children; child && !out_of_memory(l); child = child->next)
        walk(l, child, visit);
}

/* Its text is NULL if the element has neither. */
static expression cond_or_script(element *self)
{
    if (self->kind == ELEMENT_SCRIPT)
        return (expression){self, self->text, .attribute = ATTRIBUTE_NONE, .role = AS_SCRIPT};
    return (expression){self, attribute_of(self, ATTRIBUTE_COND), .attribute = ATTRIBUTE_COND,
                        .role = self->kind == ELEMENT_TRANSITION ? AS_CONDITION : AS_TEST};
}

static void read_expression(loader *l, expression found)
{
    const char *code = sli_scxml_use_expression(l, found);
    if (code && found.attribute == ATTRIBUTE_NONE)
        found.owner->code = code;
    else if (code)
        find_attribute(found.owner, found.attribute)->code = code;
}

static void read_namelist(loader *l, element *send, attribute *names)
{
    sli_list codes = {0};
    for (const char *rest = names->value; *rest;) {
        const sli_span name = sli_next_word(&rest);
        const expression one = {send, sli_arena_copy_text(&l->scratch, name.start, name.length),
                                (size_t)(name.start - names->value), ATTRIBUTE_NAMELIST,
                                .role = AS_VALUE};
        const char *code = one.text ? sli_scxml_use_expression(l, one) : NULL;
        if (code)
            sli_list_append(&l->scratch, &codes, code, strlen(code), 1);
        sli_list_append(&l->scratch, &codes, *rest ? " " : "", 1, 1);
    }
    if (!out_of_memory(l))
        names->code = codes.items;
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

static void declare_vars(loader *l, element *self)
{
    if (self->kind != ELEMENT_SCRIPT || !self->text || !strstr(self->text, "var"))
        return;
    sli_scxml_list_names(l, self->text, SLING_SCRIPT);
    const name_use *uses = l->uses.items;
    for (size_t i = 0; i < l->uses.count && !out_of_memory(l); i++)
        if (uses[i].use == SLING_NAME_DECLARED)
            sli_scxml_declare_var(l, self, uses[i].name);
}

/* What seems plain waits, as its names may turn out to be variables of the host's. */
static void read_expressions(loader *l, element *self)
{
    const expression code = cond_or_script(self);
    self->is_plain = code.text && sli_scxml_is_plain(l, &code, 0);
    if (code.text && !self->is_plain)
        read_expression(l, code);
    for (attribute *given = self->attributes; given; given = given->next) {
        expression found = {.owner = self, .text = given->value, .attribute = given->kind};
        if (given->kind == ATTRIBUTE_NAMELIST)
            read_namelist(l, self, given);
        else if (find_role(self, given->kind, &found.role))
            read_expression(l, found);
    }
}

static void read_plain(loader *l, element *self)
{
    if (!self->is_plain)
        return;
    const expression code = cond_or_script(self);
    self->is_plain = sli_scxml_is_plain(l, &code, 1) != 0;
    read_expression(l, code);
}

static void read_log(loader *l, element *self)
{
    if (self->kind == ELEMENT_LOG)
        sli_scxml_use_log(l, self);
}

void sli_scxml_take_census(loader *l)
{
    void (*const passes[])(loader *, element *) = {read_expressions, read_plain, read_log};
    sli_scxml_declare_variables(l);
    walk(l, l->root, declare_vars);
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
        walk(l, l->root, passes[i]);
        sli_scxml_read_first_values(l);
    }
    sli_scxml_try_expressions(l);
}
