/* What a state's element holds: its initial states, callbacks, hold and transitions. */
#include "states.h"
#include "content.h"
#include "events.h"
#include "grammar.h"
#include "host.h"
#include "messages.h"
#include "parts.h"
#include "values.h"

static int is_below(const state *inner, const state *outer)
{
    while (inner && inner->parent != outer)
        inner = inner->parent;
    return inner != NULL;
}

/* The first child of a kind; any more are reported. */
static const element *only_child(loader *l, const element *parent, element_kind kind)
{
    const element *first = NULL;
    for (const element *child = parent->children; child; child = child->next) {
        if (child->kind == kind && first)
            sli_scxml_error(l, child->at, "<%s> may have only one <%s>; remove the others",
                            sli_scxml_element_name(parent->kind), sli_scxml_element_name(kind));
        else if (child->kind == kind)
            first = child;
    }
    return first;
}

/* Where `self` goes by default: below itself or, for a history state, below its parent. */
static targets default_targets(loader *l, const state *self, const element *owner,
                               attribute_kind kind)
{
    const state *outer = is_history(self) ? self->parent : self;
    const targets found = sli_scxml_targets(l, owner, kind);
    for (size_t i = 0; i < found.count; i++) {
        const state *target = found.states[i];
        if (!is_below(target, outer))
            sli_scxml_error(l, owner->at, "the %s %s is not inside %s; name a state that is",
                            is_history(self) ? "default" : "initial state",
                            QUOTE(target->row->name), QUOTE(outer->row->name));
        else if (is_history(self) && is_history(target) && target->parent == outer)
            sli_scxml_error(l, owner->at,
                            "the default %s is a history of the same state; name a real state",
                            QUOTE(target->row->name));
    }
    return found;
}

/* The transition of an <initial> or a <history>, which has only a target and content. */
static targets read_default(loader *l, const state *self, const element *transition,
                            script *content)
{
    const char *holder = is_history(self) ? "history" : "initial";
    for (const attribute *given = transition->attributes; given; given = given->next) {
        if (given->kind != ATTRIBUTE_TARGET && given->kind != ATTRIBUTE_TYPE)
            sli_scxml_error(l, transition->at, "the <transition> of <%s> cannot have %s; remove it",
                            holder, sli_scxml_attribute_name(given->kind));
    }
    if (!attribute_of(transition, ATTRIBUTE_TARGET))
        sli_scxml_error(l, transition->at, "the <transition> of <%s> needs a target", holder);
    if (!self->parent && transition->children)
        sli_scxml_error(l, transition->children->at,
                        "the <initial> of <scxml> cannot have content; move it to an <onentry>");
    *content = sli_scxml_content(l, transition);
    return default_targets(l, self, transition, ATTRIBUTE_TARGET);
}

static targets read_history(loader *l, const state *self, script *content)
{
    const element *transition = only_child(l, self->source, ELEMENT_TRANSITION);
    if (transition && !transition->children && !attribute_of(transition, ATTRIBUTE_TARGET))
        transition = NULL; /* an arrow that was drawn to nowhere */
    if (!self->parent->has_children)
        sli_scxml_error(l, self->source->at,
                        "%s has no states for this <history> to remember; add some",
                        QUOTE(self->parent->row->name));
    else if (!transition)
        sli_scxml_warn(l, self->source->at,
                       "the history %s has no default, so at first it goes where %s starts; add a "
                       "<transition target=\"...\"/>",
                       QUOTE(self->row->name), QUOTE(self->parent->row->name));
    return transition ? read_default(l, self, transition, content) : (targets){0};
}

static int are_same(targets a, targets b)
{
    return a.count == b.count && memcmp(a.ids, b.ids, a.count * sizeof *a.ids) == 0;
}

static int says_where_to_start(const element *source)
{
    const element *child = source->children;
    while (child && child->kind != ELEMENT_INITIAL)
        child = child->next;
    return child || attribute_of(source, ATTRIBUTE_INITIAL);
}

/* A state that begins with a part, and does not say where to start, starts as the part does. */
static const element *find_starter(const element *source)
{
    if (source->kind == ELEMENT_PARALLEL || says_where_to_start(source))
        return source;
    const element *first = source->children;
    while (first && (!is_state_kind(first->kind) || first->kind == ELEMENT_HISTORY))
        first = first->next;
    const element *starter = source;
    for (const scope *in = first ? first->scope : source->scope; in != source->scope;
         in = in->outer)
        starter = says_where_to_start(in->root) ? in->root : starter;
    return starter;
}

static targets read_initial(loader *l, const state *self, script *content)
{
    const element *starter = find_starter(self->source);
    const element *initial = only_child(l, starter, ELEMENT_INITIAL);
    if (self->row->kind == SLING_PARALLEL) {
        if (initial || attribute_of(self->source, ATTRIBUTE_INITIAL))
            sli_scxml_warn(l, initial ? initial->at : self->source->at,
                           "initial has no effect on a <parallel>, whose regions all start; set it "
                           "on the regions");
        return (targets){0};
    }
    const targets by_attribute = default_targets(l, self, starter, ATTRIBUTE_INITIAL);
    if (!initial)
        return by_attribute;
    const element *transition = only_child(l, initial, ELEMENT_TRANSITION);
    if (!transition) {
        sli_scxml_error(l, initial->at, "<initial> needs a <transition target=\"...\"/>");
        return by_attribute;
    }
    /* SCXML forbids having both, but editors write both. */
    const targets by_element = read_default(l, self, transition, content);
    if (by_attribute.count && by_element.count && !are_same(by_attribute, by_element))
        sli_scxml_error(l, initial->at, "<initial> and the attribute initial disagree; remove one");
    return by_element;
}

static void read_updates(loader *l, const state *self)
{
    const element *source = self->source;
    updates found = {0};
    for (size_t phase = 0; phase < SLING_MAX_PHASES; phase++) {
        const char *value = attribute_of(source, (attribute_kind)(ATTRIBUTE_UPDATE + phase));
        if (!value)
            continue;
        sli_span name = sli_span_of(value);
        if (name.length > 2 && strcmp(value + name.length - 2, "()") == 0)
            name.length -= 2;
        if (!sli_scxml_check_name(l, source, "update callback", name))
            continue;
        sli_scxml_bind_update(l, source->at, name, phase, &found);
        sli_scxml_add_place(
            l, source->at,
            (sling_scxml_place){.kind = SLING_SCXML_AT_UPDATE,
                                .name = sli_arena_copy_text(&l->scratch, name.start, name.length),
                                .state = self->row->id,
                                .number = (uint32_t)phase});
    }
    sli_scxml_set_updates(l, &found, self->row);
}

static void set_done(loader *l, state *finished)
{
    if (finished->parent && !finished->row->done && !finished->has_done_data)
        finished->row->done = sli_scxml_done_event(l, finished);
}

static void read_final(loader *l, state *parent)
{
    state *grandparent = parent->parent;
    set_done(l, parent);
    if (grandparent && grandparent->row->kind == SLING_PARALLEL)
        set_done(l, grandparent);
    l->asked.queue += 2;
}

/* Of two with one name, in different namespaces, the first counts. */
static const sling_tag *read_tags(loader *l, const element *source)
{
    sli_names seen = {0};
    sli_list tags = {0};
    for (const attribute *given = source->free_attributes; given; given = given->next) {
        sling_tag *tag = sli_names_get(&seen, sli_span_of(given->name));
        if (!tag)
            tag = sli_names_put(&l->scratch, &seen, sli_span_of(given->name),
                                sli_arena_take(&l->scratch, 1, sizeof *tag));
        if (tag)
            *tag = (sling_tag){given->name, sli_scxml_tag_value(l, source->scope, given)};
    }
    const sli_name_entry *entries = seen.entries.items;
    for (size_t i = seen.entries.count; i-- > 0;)
        sli_list_append(&l->scratch, &tags, entries[i].value.pointer, 1, sizeof(sling_tag));
    if (tags.count)
        sli_list_append(&l->scratch, &tags, &(sling_tag){0}, 1, sizeof(sling_tag));
    return tags.items;
}

/* The core's done events have no payloads. So if one final child has data, they all raise their
 * own. */
static int has_done_data(const element *parent)
{
    for (const element *child = parent->children; child; child = child->next)
        for (const element *part = child->children; part; part = part->next)
            if (part->kind == ELEMENT_DONEDATA)
                return 1;
    return 0;
}

static void read_handlers(loader *l, const state *self)
{
    const element *data = only_child(l, self->source, ELEMENT_DONEDATA);
    const int is_inner_final =
        self->row->kind == SLING_FINAL && self->parent && self->parent->parent;
    sli_scxml_write_handlers(l, self->source, ELEMENT_ONENTRY);
    if (is_inner_final && self->parent->has_done_data)
        sli_scxml_write_done(l, self->parent, data);
    const script enter = sli_scxml_finish_script(l, self->source);
    sli_scxml_write_handlers(l, self->source, ELEMENT_ONEXIT);
    if (data && !is_inner_final)
        sli_scxml_write_done(l, self->parent, data);
    const script exit = sli_scxml_finish_script(l, self->source);
    self->row->enter_script = enter.source;
    self->row->enter_name = enter.label;
    self->row->exit_script = exit.source;
    self->row->exit_name = exit.label;
}

/* Only a part brings a <script> to a state. */
static void read_start_script(loader *l)
{
    for (const state *self = l->states; self <= l->states + l->state_count; self++)
        for (const element *child = self->source->children; child; child = child->next)
            if (child->kind == ELEMENT_SCRIPT)
                sli_scxml_write_script(l, child);
    l->start_script = sli_scxml_finish_script(l, l->root).source;
}

void sli_scxml_define_state(loader *l, state *self)
{
    const element *source = self->source;
    sling_state_def *row = self->row;
    script initial_content = {0};
    const targets initial = is_history(self) ? read_history(l, self, &initial_content)
                                             : read_initial(l, self, &initial_content);
    row->initial_script = initial_content.source;
    row->initial = first_target(initial);
    row->also_initial = other_targets(initial);
    if (!self->parent) {
        l->initial = initial;
        read_start_script(l);
    }

    if (self->parent)
        sli_scxml_add_place(
            l, source->at,
            (sling_scxml_place){.kind = SLING_SCXML_AT_STATE, .name = row->name, .state = row->id});
    row->hold = sli_scxml_ticks(l, source, ATTRIBUTE_HOLD, &row->hold_expr);
    row->flags = sli_scxml_flag(l, source, ATTRIBUTE_HOLD_UNTIL_READY, SLING_HOLD_UNTIL_READY);
    row->flags |= sli_scxml_flag(l, source, ATTRIBUTE_RESUME, SLING_RESUME);
    self->has_done_data = has_done_data(source);
    read_handlers(l, self);
    read_updates(l, self);
    if (self->parent && row->kind == SLING_FINAL)
        read_final(l, self->parent);
    sli_scxml_take_demand(l, &self->own_demand);
    if (is_history(self))
        return;

    row->tags = read_tags(l, source);
    for (const element *child = source->children; child; child = child->next)
        if (child->kind == ELEMENT_TRANSITION)
            sli_scxml_add_transition(l, self, child);
}
