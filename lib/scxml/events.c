#include "events.h"
#include "bindings.h"
#include "messages.h"
#include "parts.h"

#define DONE_FAMILY "done.state"
#define DONE_PREFIX DONE_FAMILY "."

typedef struct named_event {
    sling_event_id id;
    position first_use;
    int can_occur; /* the chart or the host names it, or a member of its family, as one to send */
    int is_in_file;
} named_event;

typedef struct send_id {
    uint32_t tag;
    position first_use;
    int is_sent;
} send_id;

static sling_event_id use_event(loader *l, position at, sli_span name, int can_occur);

/* A prefix must not put done.state.Left.Reload in the family of done.state.Left. */
static int is_done_event_of_part(const loader *l, sli_span name)
{
    const state *finished =
        sli_starts_with(name, DONE_PREFIX)
            ? sli_names_get(&l->state_names, sli_span_after(name, strlen(DONE_PREFIX)))
            : NULL;
    return finished && *finished->source->scope->prefix;
}

size_t sli_scxml_longest_family(const loader *l, sli_span name)
{
    return is_done_event_of_part(l, name) ? strlen(DONE_FAMILY) : LONGEST_NAME;
}

static named_event *add_event(loader *l, position at, sli_span name, sling_event_id id)
{
    const sling_event_id family =
        is_done_event_of_part(l, name) ? use_event(l, at, sli_span_of(DONE_FAMILY), 1) : 0;
    if (l->events.count == SLING_MAX_EVENTS)
        sli_scxml_fail(l, SLING_ERROR_LIMIT, at, "a file may have at most %d events",
                       SLING_MAX_EVENTS);
    const sling_event_def row = {.id = id,
                                 .family = family,
                                 .name = sli_arena_copy_text(&l->scratch, name.start, name.length)};
    const named_event added = {.id = id, .first_use = at};
    sli_list_append(&l->scratch, &l->events, &row, 1, sizeof row);
    return sli_names_put(&l->scratch, &l->event_names, (sli_span){row.name, name.length},
                         sli_arena_copy(&l->scratch, &added, sizeof added));
}

static sling_event_id use_event(loader *l, position at, sli_span name, int can_occur)
{
    named_event *used = sli_names_get(&l->event_names, name);
    const sling_event_id *tied = used ? NULL : sli_names_get(&l->tied_events, name);
    if (!used)
        used = add_event(l, at, name, tied ? *tied : sli_scxml_new_id(l, &l->next_event));
    if (!used)
        return 0;
    used->can_occur |= can_occur;
    used->is_in_file = 1;
    return used->id;
}

void sli_scxml_add_tied_events(loader *l)
{
    const sli_name_entry *tied = l->tied_events.entries.items;
    for (size_t i = 0; i < l->tied_events.entries.count; i++) {
        if (sli_names_get(&l->event_names, tied[i].name))
            continue;
        named_event *added =
            add_event(l, WHOLE_FILE, tied[i].name, *(sling_event_id *)tied[i].value.pointer);
        if (added)
            added->can_occur = 1;
    }
}

sling_event_id sli_scxml_sent_event(loader *l, position at, sli_span name)
{
    return use_event(l, at, name, 1);
}

sling_event_id sli_scxml_awaited_event(loader *l, position at, sli_span name)
{
    return use_event(l, at, name, 0);
}

sli_span sli_scxml_done_name(loader *l, const state *finished)
{
    return sli_span_of(
        sli_scxml_full_name(l, &(scope){.prefix = DONE_PREFIX}, finished->row->name));
}

sling_event_id sli_scxml_done_event(loader *l, const state *finished)
{
    return use_event(l, finished->source->at, sli_scxml_done_name(l, finished), 1);
}

sli_span sli_scxml_event_name(loader *l, const scope *in, sli_span name)
{
    const state *finished =
        *in->prefix && sli_starts_with(name, DONE_PREFIX)
            ? sli_scxml_look_up(l, in, &l->state_names, sli_span_after(name, strlen(DONE_PREFIX)))
            : NULL;
    return finished ? sli_scxml_done_name(l, finished) : name;
}

/* A tag comes from the id's text, so that a delayed event in a save, or in a machine that moves to
 * an edited chart, can still be cancelled. Of two ids with one hash, the later takes the next. */
static send_id *add_send_id(loader *l, position at, sli_span name)
{
    send_id *added = sli_arena_take(&l->scratch, 1, sizeof *added);
    if (!added)
        return NULL;
    const sli_span tag_bytes = {(const char *)&added->tag, sizeof added->tag};
    added->first_use = at;
    added->tag = sli_tag_for_id(name);
    while (sli_names_get(&l->send_tags, tag_bytes))
        added->tag = (added->tag + 1) | SLI_TAG_BIT;
    sli_names_put(&l->scratch, &l->send_tags, tag_bytes, added);
    return sli_names_put(&l->scratch, &l->send_ids, name, added);
}

uint32_t sli_scxml_tag(loader *l, const element *user, const char *id)
{
    if (!id)
        return 0;
    send_id *used = sli_names_get(&l->send_ids, sli_span_of(id));
    if (!used)
        used = add_send_id(l, user->at, sli_span_of(id));
    if (!used)
        return 0;
    used->is_sent |= user->kind == ELEMENT_SEND;
    return used->tag;
}

void sli_scxml_add_computed_events(loader *l)
{
    const sli_name_entry *texts = l->texts.entries.items;
    for (size_t i = 0; l->computes_events && i < l->texts.entries.count; i++) {
        const sli_span text = texts[i].name;
        if (text.length && text.length <= LONGEST_NAME && !strpbrk(text.start, "* \t\n\r"))
            use_event(l, WHOLE_FILE, text, 1);
    }
}

static void check_cancels(loader *l)
{
    const sli_name_entry *ids = l->send_ids.entries.items;
    sli_names sent = {0};
    for (size_t i = 0; i < l->send_ids.entries.count; i++) {
        if (((const send_id *)ids[i].value.pointer)->is_sent)
            sli_names_put(&l->scratch, &sent, ids[i].name, ids[i].value.pointer);
    }
    for (size_t i = 0; i < l->send_ids.entries.count; i++) {
        const send_id *id = ids[i].value.pointer;
        if (!id->is_sent)
            sli_scxml_warn(l, id->first_use, "no <send> has the id %s, so nothing is cancelled; %s",
                           QUOTE_SPAN(ids[i].name),
                           HINT(sli_suggest(&l->scratch, &sent, ids[i].name), "give one that id"));
    }
}

static void mark_families(const loader *l, sli_span name)
{
    for (size_t length = 1; length < name.length; length++) {
        named_event *family = name.start[length] == '.'
                                  ? sli_names_get(&l->event_names, (sli_span){name.start, length})
                                  : NULL;
        if (family)
            family->can_occur = 1;
    }
}

/* Any event may come from the host, so only three kinds are suspect: the errors of SCXML's
 * platform, `done.state` of a state that is never done, and a near miss of a name that the host has
 * tied. */
static void check_awaited(loader *l, sli_names *occurring, sli_span name, position at)
{
    if (sli_span_is(name, "error") || sli_starts_with(name, "error.")) {
        sli_scxml_warn(l, at,
                       "Stateling raises no error events, so %s comes only if the program sends "
                       "it; test for the fault with a cond",
                       QUOTE_SPAN(name));
        return;
    }
    if (sli_starts_with(name, DONE_PREFIX)) {
        sli_scxml_warn(l, at, "no state raises %s; %s", QUOTE_SPAN(name),
                       HINT(sli_suggest(&l->scratch, occurring, name),
                            "a state is done when it enters a <final> child"));
        return;
    }
    const sli_span tied = sli_suggest(&l->scratch, &l->tied_events, name);
    named_event *meant = tied.length ? sli_names_get(&l->event_names, tied) : NULL;
    if (!meant)
        return;
    sli_scxml_warn(l, at, "the program has no id for the event %s; %s", QUOTE_SPAN(name),
                   HINT(tied, ""));
    meant->is_in_file = 1; /* one message is enough */
}

static int is_named_in_file(const loader *l, sli_span name)
{
    for (size_t length = 1; length <= name.length; length++) {
        const named_event *family =
            length == name.length || name.start[length] == '.'
                ? sli_names_get(&l->event_names, (sli_span){name.start, length})
                : NULL;
        if (family && family->is_in_file)
            return 1;
    }
    return l->takes_any_event;
}

static void check_tied_events(loader *l)
{
    const sli_name_entry *tied = l->tied_events.entries.items;
    for (size_t i = 0; i < l->tied_events.entries.count; i++)
        if (!is_named_in_file(l, tied[i].name))
            sli_scxml_warn(l, l->root->at,
                           "the program has an id for the event %s, which is not here; add a "
                           "transition for it, or correct or remove its binding",
                           QUOTE_SPAN(tied[i].name));
}

void sli_scxml_check_events(loader *l)
{
    const sli_name_entry *events = l->event_names.entries.items;
    const size_t count = l->event_names.entries.count;
    sli_names occurring = {0};
    for (size_t i = 0; i < count; i++) {
        if (((const named_event *)events[i].value.pointer)->can_occur) {
            mark_families(l, events[i].name);
            sli_names_put(&l->scratch, &occurring, events[i].name, events[i].value.pointer);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const named_event *awaited = events[i].value.pointer;
        if (!awaited->can_occur)
            check_awaited(l, &occurring, events[i].name, awaited->first_use);
    }
    check_tied_events(l);
    check_cancels(l);
}
