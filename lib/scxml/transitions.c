/* From a <transition> to rows: one for each event that it lists. */
#include "content.h"
#include "events.h"
#include "grammar.h"
#include "messages.h"
#include "states.h"
#include "values.h"

#include <inttypes.h>

enum { MOST_SOURCE_BYTES = 2 * SLING_SCXML_MAX_BYTES };

static void read_code(loader *l, const element *source, sling_transition_def *row)
{
    const char *cond = code_of(source, ATTRIBUTE_COND);
    if (cond && strcmp(cond, "true") != 0) {
        row->when = cond;
        row->guard_name = source->is_plain ? sli_scxml_short_label(l, sli_span_of(cond)) : NULL;
    }
    const script content = sli_scxml_content(l, source);
    row->script = content.source;
    row->action_name = content.label;
}

static void read_window(loader *l, const element *source, sling_transition_def *row)
{
    const size_t errors = error_count(l);
    row->after = sli_scxml_ticks(l, source, ATTRIBUTE_AFTER, &row->after_expr);
    row->until = sli_scxml_ticks(l, source, ATTRIBUTE_UNTIL, &row->until_expr);
    if (attribute_of(source, ATTRIBUTE_UNTIL) && !row->until_expr && row->until <= row->after &&
        errors == error_count(l))
        sli_scxml_error(l, source->at,
                        "this transition never applies; sling:until must be at least a tick later "
                        "than sling:after");
}

/* Why the exit cannot be skipped on the way to `to`, or NULL if it can. */
static const char *skip_fault(const state *from, targets to)
{
    const state *target = to.states[0];
    if (to.count > 1 || is_history(target))
        return "it needs one target, which is not a history";
    if (target == from)
        return "it needs two different states";
    if (from != target->parent && from->parent != target->parent)
        return "the two are not siblings";
    if (target->parent->row->kind == SLING_PARALLEL)
        return "regions of a <parallel> do not take turns";
    return NULL;
}

/* The flags that say what exits. */
static uint32_t read_scope(loader *l, const state *from, const element *source, targets to)
{
    enum { INTERNAL = 1, EXTERNAL, LEAST = 1, REENTER };
    const int type = sli_scxml_choice(l, source, ATTRIBUTE_TYPE, "internal", "external");
    const int extent = sli_scxml_choice(l, source, ATTRIBUTE_SCOPE, "least", "reenter");
    const uint32_t skip = sli_scxml_flag(l, source, ATTRIBUTE_SKIP_EXIT, SLING_SKIP_EXIT);
    if ((skip || extent) && !attribute_of(source, ATTRIBUTE_TARGET))
        sli_scxml_error(l, source->at, "%s says how to leave, so it needs a target",
                        sli_scxml_attribute_name(skip ? ATTRIBUTE_SKIP_EXIT : ATTRIBUTE_SCOPE));
    if (!to.count)
        return 0;
    const char *fault = skip ? skip_fault(from, to) : NULL;
    if (fault)
        sli_scxml_error(l, source->at, "sling:skip-exit cannot apply from %s to %s: %s",
                        from->parent ? QUOTE(from->row->name) : "<scxml>",
                        QUOTE(to.states[0]->row->name), fault);

    /* Editors write type="external" on every transition, so ours must win over it. */
    if (extent)
        return skip | (extent == REENTER ? SLING_REENTER : 0);
    /* At the top of a part, it leaves only the part's states, as it does when that runs alone. */
    if (type == INTERNAL || source->scope != from->source->scope)
        return skip | SLING_LOCAL;
    /* To go from child to child, the parent must stay. */
    return skip | (skip && from == to.states[0]->parent ? 0 : SLING_EXTERNAL);
}

static void check_defer(loader *l, const element *source)
{
    if (!attribute_of(source, ATTRIBUTE_EVENT))
        sli_scxml_error(l, source->at, "sling:defer needs an event to keep");
    if (attribute_of(source, ATTRIBUTE_TARGET) || source->children)
        sli_scxml_error(l, source->at,
                        "sling:defer only keeps the event; remove the target and the content");
}

static size_t length_of(const char *source)
{
    return source ? strlen(source) : 0;
}

/* Each row has its own computed times, so a long list of events multiplies a long expression. */
static int has_room_for_sources(loader *l, const element *source, const sling_transition_def *row)
{
    if (l->source_bytes > MOST_SOURCE_BYTES)
        return 0;
    l->source_bytes += length_of(row->after_expr) + length_of(row->until_expr);
    if (l->source_bytes > MOST_SOURCE_BYTES)
        sli_scxml_fail(l, SLING_ERROR_LIMIT, source->at,
                       "the transitions may have at most %d MiB of computed times, counting "
                       "them once for each event listed; name a family of events",
                       MOST_SOURCE_BYTES >> 20);
    return l->source_bytes <= MOST_SOURCE_BYTES;
}

static void add_row(loader *l, const element *source, const sling_transition_def *row)
{
    if (!has_room_for_sources(l, source, row))
        return;
    if (l->rows.count < SLING_MAX_TRANSITIONS) {
        sli_scxml_add_place(l, source->at,
                            (sling_scxml_place){.kind = SLING_SCXML_AT_TRANSITION,
                                                .state = row->from,
                                                .number = (uint32_t)l->rows.count});
        sli_list_append(&l->scratch, &l->rows, row, 1, sizeof *row);
    } else if (l->status != SLING_ERROR_LIMIT) {
        sli_scxml_fail(l, SLING_ERROR_LIMIT, source->at,
                       "a file may have at most %d transitions, counting one for each event listed",
                       SLING_MAX_TRANSITIONS);
    }
}

/* The family that an event descriptor names: `hit` for `hit`, `hit.` and `hit.*`. It is empty for
 * one that takes every event. */
static sli_span family_of(loader *l, const element *source, sli_span descriptor)
{
    sli_span family = descriptor;
    if (sli_span_is(family, "*") ||
        (family.length > 1 && memcmp(family.start + family.length - 2, ".*", 2) == 0))
        family.length--;
    if (family.length && family.start[family.length - 1] == '.' && !sli_span_is(descriptor, "."))
        family.length--;

    if (memchr(family.start, '*', family.length))
        sli_scxml_error(l, source->at,
                        "the event %s has a * that is neither alone nor after a last dot, as in "
                        "\"hit.*\"",
                        QUOTE_SPAN(descriptor));
    else if (memchr(family.start, ',', family.length) || memchr(family.start, '|', family.length))
        sli_scxml_warn(l, source->at, "%s is read as one event's name; only spaces separate events",
                       QUOTE_SPAN(descriptor));
    sli_scxml_check_name(l, source, "event", family);
    return sli_scxml_event_name(l, source->scope, family);
}

/* Whether a transition lists this family's own family, or an ancestor of that, or all events. */
static int is_covered(const loader *l, const sli_names *listed, sli_span family)
{
    const size_t longest = sli_scxml_longest_family(l, family);
    for (size_t length = 0; length < family.length && length <= longest; length++) {
        if ((!length || family.start[length] == '.') &&
            sli_names_get(listed, (sli_span){family.start, length}))
            return 1;
    }
    return 0;
}

/* No event matches two of the rows, so that the guard is asked once. */
static void add_event_rows(loader *l, const element *source, const char *descriptors,
                           sling_transition_def row)
{
    sli_names listed = {0};
    for (sli_span next = sli_next_word(&descriptors); next.length;
         next = sli_next_word(&descriptors)) {
        const sli_span family = family_of(l, source, next);
        if (!sli_names_get(&listed, family))
            sli_names_put(&l->scratch, &listed, family, &row);
    }
    const sli_name_entry *families = listed.entries.items;
    for (size_t i = 0; i < listed.entries.count; i++) {
        const sli_span family = families[i].name;
        row.on = family.length ? sli_scxml_awaited_event(l, source->at, family) : 0;
        if (is_covered(l, &listed, family))
            continue;
        row.flags |= family.length ? 0 : SLING_ANY_EVENT;
        l->takes_any_event |= !family.length;
        add_row(l, source, &row);
    }
}

static const element *find_event_reader(const element *block)
{
    const element *found = block->reads_event ? block : NULL;
    for (const element *child = block->children; child && !found; child = child->next)
        found = find_event_reader(child);
    return found;
}

static void warn_of_reader(loader *l, const element *user, const element *transition)
{
    if (user)
        sli_scxml_warn(l, user->at,
                       "_event is undefined here when the transition on line %" PRIu32
                       " runs, as that has no event; assign the value to a <data> when the event "
                       "comes",
                       transition->at.line);
}

static void check_handlers(loader *l, const state *owner, element_kind kind,
                           const element *transition)
{
    for (const element *child = owner->source->children; child; child = child->next)
        if (child->kind == kind)
            warn_of_reader(l, find_event_reader(child), transition);
}

/* In SCXML, _event is still the last event in a step that has none. The core keeps no such thing.
 */
static void check_eventless(loader *l, state *from, const element *source, targets to)
{
    /* A time of its own is worked out as the state enters, and sees that event. */
    const char *cond = attribute_of(source, ATTRIBUTE_COND);
    const element *user = cond && strstr(cond, "_event.") ? source : NULL;
    for (const element *child = source->children; child && !user; child = child->next)
        user = find_event_reader(child);
    warn_of_reader(l, user, source);
    if (to.count && !from->has_eventless_exit++)
        check_handlers(l, from, ELEMENT_ONEXIT, source);
    for (size_t i = 0; i < to.count; i++)
        if (!to.states[i]->has_eventless_entry++)
            check_handlers(l, to.states[i], ELEMENT_ONENTRY, source);
}

void sli_scxml_add_transition(loader *l, state *from, const element *source)
{
    const targets to = sli_scxml_targets(l, source, ATTRIBUTE_TARGET);
    sling_transition_def row = {
        .from = from->row->id, .to = first_target(to), .also_to = other_targets(to)};
    row.flags = read_scope(l, from, source, to);
    row.flags |= sli_scxml_flag(l, source, ATTRIBUTE_FORCE, SLING_FORCE);
    row.flags |= sli_scxml_flag(l, source, ATTRIBUTE_FIRST, SLING_FIRST);
    row.flags |= sli_scxml_flag(l, source, ATTRIBUTE_DEFER, SLING_DEFER);
    read_window(l, source, &row);
    row.blend = sli_scxml_seconds(l, source, ATTRIBUTE_BLEND);
    read_code(l, source, &row);
    if (row.flags & SLING_DEFER) {
        check_defer(l, source);
        l->asked.store++;
        l->capacity.large = 8; /* as for a row in C that defers */
    }
    sli_scxml_take_demand(l, &from->row_demand);

    const char *descriptors = attribute_of(source, ATTRIBUTE_EVENT);
    if (descriptors) {
        add_event_rows(l, source, descriptors, row);
    } else {
        if (l->has_expressions)
            check_eventless(l, from, source, to);
        row.flags |= row.when || row.after || row.after_expr ? 0 : SLING_ALWAYS;
        add_row(l, source, &row);
    }
}
