/* From the names and attributes that expat gives to the elements of the tree. */
#include "bindings.h"
#include "grammar.h"
#include "reader.h"

#define SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define XINCLUDE_NAMESPACE "http://www.w3.org/2001/XInclude"
#define QT_NAMESPACE "http://www.qt.io/2015/02/scxml-ext"

typedef enum vocabulary { UNQUALIFIED, STANDARD, STATELING, MISTAKEN, FOREIGN } vocabulary;

typedef struct qualified_name {
    sli_span uri;
    sli_span local;
    vocabulary from;
} qualified_name;

static qualified_name split_name(const char *name)
{
    const char *separator = strrchr(name, SEPARATOR);
    if (!separator)
        return (qualified_name){{name, 0}, sli_span_of(name), UNQUALIFIED};
    const sli_span uri = sli_span_between(name, separator);
    vocabulary from = FOREIGN;
    if (sli_span_is(uri, SCXML_NAMESPACE))
        from = STANDARD;
    else if (sli_span_is(uri, SLING_SCXML_NAMESPACE))
        from = STATELING;
    else if (sli_is_among_any_case(sli_utf8_cut(uri, strlen("urn:stateling")), "urn:stateling"))
        from = MISTAKEN; /* to skip it as foreign would silently change the chart */
    return (qualified_name){uri, sli_span_of(separator + 1), from};
}

static void refuse_namespace(reader *r, qualified_name name, const char *right)
{
    sli_scxml_error(r->l, here(r), "%s is in the namespace %s; it should be \"%s\"",
                    QUOTE_SPAN(name.local), QUOTE_SPAN(name.uri), right);
}

static element_kind root_kind(reader *r, qualified_name name)
{
    const element_kind kind = sli_scxml_element_kind(r->l, here(r), name.local, ELEMENT_NONE);
    const int is_misplaced = name.from != STANDARD && name.from != UNQUALIFIED;
    if (kind == ELEMENT_SCXML && is_misplaced)
        refuse_namespace(r, name, SCXML_NAMESPACE);
    r->root_is_qualified = name.from == STANDARD;
    return is_misplaced ? ELEMENT_NONE : kind;
}

/* Most foreign elements are an editor's notes. Includes and custom actions are not. */
static element_kind foreign_kind(reader *r, const element *parent, qualified_name name)
{
    if (sli_span_is(name.uri, XINCLUDE_NAMESPACE)) {
        sli_scxml_warn(r->l, here(r),
                       "includes are not read, so what this one names is missing; use <sling:part "
                       "src=\"...\"/>");
    } else if (sli_scxml_holds_content(parent->kind) && !sli_span_is(name.uri, QT_NAMESPACE)) {
        if (sli_scxml_find_binding(r->l, SLING_SCXML_ELEMENT, name.local))
            return ELEMENT_CUSTOM;
        sli_scxml_warn(r->l, here(r),
                       "the custom action %s is skipped, unless the program binds that name to a "
                       "function",
                       QUOTE_SPAN(name.local));
    }
    return ELEMENT_NONE;
}

/* The kind of a new element; none if it is to be skipped with all that it holds. */
static element_kind kind_in(reader *r, element *parent, qualified_name name)
{
    if (!parent)
        return ELEMENT_NONE;
    if (holds_value(parent->kind) || parent->kind == ELEMENT_CUSTOM) {
        parent->has_markup |= !sli_span_is(name.uri, QT_NAMESPACE);
        return ELEMENT_NONE;
    }
    if (name.from == FOREIGN ||
        (name.from == UNQUALIFIED && r->root_is_qualified && !sli_scxml_is_element(name.local)))
        return foreign_kind(r, parent, name);
    if (name.from == STATELING && sli_span_is(name.local, "part"))
        return sli_scxml_element_kind(r->l, here(r), sli_span_of("sling:part"), parent->kind);
    if (name.from == STATELING)
        sli_scxml_error(r->l, here(r), "Stateling's namespace has no element %s, only \"part\"",
                        QUOTE_SPAN(name.local));
    if (name.from == MISTAKEN)
        refuse_namespace(r, name, SLING_SCXML_NAMESPACE);
    if (name.from == STATELING || name.from == MISTAKEN)
        return ELEMENT_NONE;
    return sli_scxml_element_kind(r->l, here(r), name.local, parent->kind);
}

static void add_free_attribute(loader *l, element *owner, sli_span name, sli_span value)
{
    const attribute added = {.next = owner->free_attributes,
                             .name = sli_arena_copy_text(&l->scratch, name.start, name.length),
                             .value = sli_arena_copy_text(&l->scratch, value.start, value.length),
                             .kind = ATTRIBUTE_NONE};
    owner->free_attributes = sli_arena_copy(&l->scratch, &added, sizeof added);
}

static void add_attribute(reader *r, element *owner, qualified_name name, sli_span value)
{
    if (owner->kind == ELEMENT_CUSTOM) {
        if (name.from == UNQUALIFIED)
            add_free_attribute(r->l, owner, name.local, value);
        return;
    }
    if (name.from == MISTAKEN)
        refuse_namespace(r, name, SLING_SCXML_NAMESPACE);
    if (owner->kind != ELEMENT_LOG)
        value = sli_trimmed(value);
    if (name.from == FOREIGN && (is_state_kind(owner->kind) || owner->kind == ELEMENT_PART) &&
        value.length)
        add_free_attribute(r->l, owner, name.local, value);
    /* Editors write the fields that were left blank. */
    if (name.from == FOREIGN || name.from == MISTAKEN || !value.length)
        return;
    const attribute_kind kind =
        sli_scxml_attribute_kind(r->l, owner, name.local, name.from == STATELING);
    if (kind == ATTRIBUTE_NONE)
        return;
    if (kind == ATTRIBUTE_ANIM)
        add_free_attribute(r->l, owner, name.local, value);
    if (attribute_of(owner, kind)) {
        sli_scxml_error(r->l, owner->at, "%s is given twice; remove one",
                        sli_scxml_attribute_name(kind));
        return;
    }
    const char *kept = sli_arena_copy_text(&r->l->scratch, value.start, value.length);
    const attribute added = {.next = owner->attributes, .value = kept, .code = kept, .kind = kind};
    owner->attributes = sli_arena_copy(&r->l->scratch, &added, sizeof added);
}

static element *add_element(reader *r, open_element *parent, element_kind kind,
                            const XML_Char **attributes)
{
    element *added = sli_arena_take(&r->l->scratch, 1, sizeof *added);
    if (!added)
        return NULL;
    added->kind = kind;
    added->at = here(r);
    added->scope = r->scope;
    const element *outer = parent->self ? parent->self : r->scope->part;
    if (outer) {
        added->state_level = outer->state_level;
        added->if_depth = (uint8_t)(outer->if_depth + (outer->kind == ELEMENT_IF));
    }
    for (; attributes[0]; attributes += 2)
        add_attribute(r, added, split_name(attributes[0]), sli_span_of(attributes[1]));

    if (parent->last_child)
        parent->last_child->next = added;
    else if (parent->self)
        parent->self->children = added;
    else
        r->root = added;
    parent->last_child = added;
    return added;
}

static void note_refused_id(loader *l, const XML_Char **attributes)
{
    for (; attributes[0]; attributes += 2) {
        const sli_span id = sli_trimmed(sli_span_of(attributes[1]));
        if (strcmp(attributes[0], "id") != 0 || sli_names_get(&l->refused_ids, id))
            continue;
        char *copy = sli_arena_copy_text(&l->scratch, id.start, id.length);
        sli_names_put(&l->scratch, &l->refused_ids, (sli_span){copy, id.length}, copy);
    }
}

open_element *sli_scxml_open_element(reader *r, const XML_Char *tag, const XML_Char **attributes)
{
    open_element *parent = &r->open[r->depth];
    const qualified_name name = split_name(tag);
    const size_t errors = error_count(r->l);
    const element_kind kind = r->depth ? kind_in(r, parent->self, name) : root_kind(r, name);
    open_element *self = &r->open[++r->depth];
    *self = (open_element){.at = here(r)};
    self->is_refused = kind == ELEMENT_NONE && (parent->is_refused || error_count(r->l) > errors);
    if (self->is_refused)
        note_refused_id(r->l, attributes);
    if (kind != ELEMENT_NONE)
        self->self = add_element(r, parent, kind, attributes);
    if (self->self && kind == ELEMENT_CUSTOM)
        self->self->binding = sli_scxml_find_binding(r->l, SLING_SCXML_ELEMENT, name.local);
    return self;
}
