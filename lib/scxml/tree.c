/* Gives each state its place, kind, name and id, before anything refers to it. */
#include "bindings.h"
#include "grammar.h"
#include "messages.h"
#include "parts.h"
#include "states.h"
#include "values.h"

#include <inttypes.h>
#include <stdio.h>

static uint32_t kind_of(loader *l, const element *source)
{
    if (source->kind == ELEMENT_HISTORY)
        return sli_scxml_choice(l, source, ATTRIBUTE_TYPE, "deep", "shallow") == 1
                   ? SLING_DEEP_HISTORY
                   : SLING_HISTORY;
    if (source->kind == ELEMENT_PARALLEL)
        return SLING_PARALLEL;
    return source->kind == ELEMENT_FINAL ? SLING_FINAL : SLING_PLAIN;
}

static void take_id(loader *l, state *self)
{
    const element *source = self->source;
    const char *id = sli_scxml_full_name(l, source->scope, attribute_of(source, ATTRIBUTE_ID));
    if (!id)
        return;
    sli_scxml_check_name(l, self->source, "id", sli_span_of(id));
    if (strlen(id) <= LONGEST_NAME) /* or other names would grow from it */
        self->row->name = id;
    const state *duplicate = sli_names_get(&l->state_names, sli_span_of(id));
    if (duplicate)
        sli_scxml_report_duplicate(l, "state", id, duplicate->source, source);
    else
        sli_names_put(&l->scratch, &l->state_names, sli_span_of(id), self);
}

/* Returns the first state after those that it has filled in. */
static state *declare_children(loader *l, state *parent, state *next)
{
    for (const element *source = parent->source->children; source; source = source->next) {
        if (!is_state_kind(source->kind))
            continue;
        state *self = next;
        *self =
            (state){.source = source, .row = &l->state_rows[self - l->states], .parent = parent};
        self->row->kind = kind_of(l, source);
        parent->has_children |= !is_history(self);
        take_id(l, self);
        next = declare_children(l, self, next + 1);
    }
    return next;
}

static void add_text(loader *l, sli_list *name, const char *text)
{
    sli_list_append(&l->scratch, name, text, strlen(text), 1);
}

static void set_unique_name(loader *l, state *self, sli_list name)
{
    while (!out_of_memory(l) &&
           (sli_names_get(&l->state_names, (sli_span){name.items, name.count}) ||
            sli_names_get(&l->made_up_names, (sli_span){name.items, name.count})))
        add_text(l, &name, "'"); /* no valid id looks like our names, but we take invalid ones */
    if (!sli_list_append(&l->scratch, &name, "", 1, 1) || out_of_memory(l))
        return;
    self->row->name = name.items;
    sli_names_put(&l->scratch, &l->made_up_names, sli_span_of(self->row->name), self);
}

/* Saves and moves go by names, so a made-up one should outlast edits. Where it can, it says what
 * the state holds and not where it stands: `state(Aim)` is the one whose first id is Aim. */
static void name_ancestors(loader *l, const state *named)
{
    for (; named->row->name && named->parent->parent && !named->parent->row->name;
         named = named->parent) {
        sli_list name = {0};
        add_text(l, &name, sli_scxml_element_name(named->parent->source->kind));
        add_text(l, &name, "(");
        add_text(l, &name, named->row->name);
        add_text(l, &name, ")");
        set_unique_name(l, named->parent, name);
    }
}

/* For the rest: `final#2@Air` is the second such <final> in Air. The parent comes last so that a
 * dot in its id cannot put this state's done event in the family of another's. */
static void name_by_place(loader *l, state *self)
{
    const element_kind kind = self->source->kind;
    char own[sizeof "parallel#4294967295"];
    snprintf(own, sizeof own, "%s#%" PRIu32, sli_scxml_element_name(kind),
             ++self->parent->numbered_children[kind - ELEMENT_STATE]);
    sli_list name = {0};
    add_text(l, &name, own);
    if (self->parent->parent) {
        add_text(l, &name, "@");
        add_text(l, &name, self->parent->row->name);
    }
    set_unique_name(l, self, name);
}

static void check_tied_states(loader *l)
{
    const sli_name_entry *tied = l->tied_states.entries.items;
    for (size_t i = 0; i < l->tied_states.entries.count; i++) {
        if (sli_names_get(&l->state_names, tied[i].name) ||
            sli_names_get(&l->made_up_names, tied[i].name))
            continue;
        sli_scxml_warn(l, l->root->at,
                       "the program has an id for the state %s, which is not here; %s",
                       QUOTE_SPAN(tied[i].name),
                       HINT(sli_suggest(&l->scratch, &l->state_names, tied[i].name),
                            "add the state, or remove its binding"));
    }
}

void sli_scxml_declare_states(loader *l)
{
    l->states = sli_arena_take(&l->scratch, l->state_count + 1, sizeof *l->states);
    l->state_rows = sli_arena_take(&l->scratch, l->state_count + 1, sizeof *l->state_rows);
    if (!l->states || !l->state_rows)
        return;
    l->states[0] = (state){.source = l->root, .row = l->state_rows};
    declare_children(l, l->states, l->states + 1);
    if (!l->state_count && !l->refused_ids.entries.count)
        sli_scxml_error(l, l->root->at, "the chart is empty; add a <state>");

    for (size_t i = 1; i <= l->state_count; i++)
        name_ancestors(l, &l->states[i]);
    for (state *self = l->states + 1; self <= l->states + l->state_count; self++) {
        if (!self->row->name)
            name_by_place(l, self);
        if (!self->row->name)
            return;
        const sling_state_id *tied = sli_names_get(&l->tied_states, sli_span_of(self->row->name));
        self->row->id = tied ? *tied : sli_scxml_new_id(l, &l->next_state);
        self->row->parent = self->parent->row->id;
    }
    check_tied_states(l);
}
