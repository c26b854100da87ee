/* Names of states, alone and in lists that are to be entered together. */
#include "grammar.h"
#include "messages.h"
#include "parts.h"
#include "states.h"

state *sli_scxml_state(loader *l, const scope *in, position at, sli_span name)
{
    state *found = sli_scxml_look_up(l, in, &l->state_names, name);
    if (found || sli_names_get(&l->refused_ids, name))
        return found;
    sli_scxml_error(
        l, at, "no state %s; %s", QUOTE_SPAN(name),
        HINT(sli_scxml_suggest(l, in, &l->state_names, name), "add it, or correct the name"));
    return NULL;
}

/* Marks the path from a target up to the root, and returns an earlier target of the same list that
 * it cannot be active with, if there is one. Two paths may only meet in a parallel state. */
static const state *claim(uint32_t list_number, state *target)
{
    /* A history state stands for all of its parent. */
    state *start = is_history(target) ? target->parent : target;
    const state *meeting = start;
    while (meeting && meeting->claim.list_number != list_number)
        meeting = meeting->parent;
    if (meeting &&
        (meeting == start || meeting->claim.is_whole || meeting->row->kind != SLING_PARALLEL))
        return meeting->claim.target;

    for (state *on_path = start; on_path != meeting; on_path = on_path->parent)
        on_path->claim = (target_claim){target, list_number, on_path == start};
    return NULL;
}

targets sli_scxml_targets(loader *l, const element *owner, attribute_kind kind)
{
    const char *names = attribute_of(owner, kind);
    if (!names)
        return (targets){0};
    const uint32_t list_number = ++l->target_lists;
    sli_list states = {0};
    sli_list ids = {0};
    for (sli_span name = sli_next_word(&names); name.length; name = sli_next_word(&names)) {
        state *target = sli_scxml_state(l, owner->scope, owner->at, name);
        if (!target || target->last_list == list_number)
            continue;
        target->last_list = list_number;
        const state *conflict = claim(list_number, target);
        if (conflict) {
            sli_scxml_error(l, owner->at,
                            "%s names both %s and %s, which are not in different regions of a "
                            "<parallel>; keep one",
                            sli_scxml_attribute_name(kind), QUOTE(conflict->row->name),
                            QUOTE_SPAN(name));
            continue;
        }
        sli_list_append(&l->scratch, &states, &target, 1, sizeof(state *));
        sli_list_append(&l->scratch, &ids, &target->row->id, 1, sizeof target->row->id);
    }
    const sling_state_id end = 0;
    if (!states.count || !sli_list_append(&l->scratch, &ids, &end, 1, sizeof end) ||
        out_of_memory(l))
        return (targets){0};
    return (targets){states.items, ids.items, states.count};
}
