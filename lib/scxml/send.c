/* The content that makes events: raise, send, cancel and donedata. */
#include "content.h"
#include "data.h"
#include "events.h"
#include "grammar.h"
#include "host.h"
#include "messages.h"
#include "parts.h"
#include "values.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define EVENT_PROCESSOR "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"

enum { MOST_FIELDS = (SLING_MAX_ARGUMENTS - 3) / 2 };

typedef enum route { TO_QUEUE, TO_FRONT, TO_BUFFER, TO_PARENT } route;

static const char *const route_calls[] = {[TO_QUEUE] = "sling.send(",
                                          [TO_FRONT] = "sling.raise(",
                                          [TO_BUFFER] = "sling.buffer(",
                                          [TO_PARENT] = SLING_SCXML_SEND_TO_PARENT "("};

typedef struct delayed_send {
    const element *send;
    uint32_t early;
    uint32_t order;
} delayed_send;

static attribute_kind delay_kind(const element *send)
{
    return attribute_of(send, ATTRIBUTE_DELAY) ? ATTRIBUTE_DELAY : ATTRIBUTE_DELAYEXPR;
}

/* In brackets, even a literal is looked up only when the script runs. */
static void write_computed(loader *l, const char *source)
{
    sli_scxml_write(l, "(");
    sli_scxml_write_expression(l, source);
    sli_scxml_write(l, ")");
}

/* Each copy of a part has its own ids. */
static void write_id(loader *l, const element *owner, const char *id)
{
    char number[sizeof "4294967295"];
    const char *name = sli_scxml_full_name(l, owner->scope, id);
    const uint32_t tag = sli_scxml_tag(l, owner, name);
    snprintf(number, sizeof number, "%" PRIu32, tag);
    if (tag == sli_tag_for_id(sli_span_of(name)))
        sli_scxml_write_quoted(l, sli_span_of(name));
    else
        sli_scxml_write(l, number);
}

/* The parent gets names and values as arguments, and the machine itself gets an object. */
static void begin_field(loader *l, position at, route to, sli_span name, size_t number)
{
    sli_scxml_use_field(l, at, name, 1);
    sli_scxml_write(l, to == TO_PARENT || number ? ", " : ", {");
    sli_scxml_write_quoted(l, name);
    sli_scxml_write(l, to == TO_PARENT ? ", " : ": ");
}

static void write_param_or_content(loader *l, const element *part)
{
    const char *location = code_of(part, ATTRIBUTE_LOCATION);
    sli_scxml_refuse_both(l, part, ATTRIBUTE_EXPR, ATTRIBUTE_LOCATION);
    if (location)
        sli_scxml_write_expression(l, location);
    else if (part->kind == ELEMENT_PARAM && !attribute_of(part, ATTRIBUTE_EXPR))
        sli_scxml_required(l, part, ATTRIBUTE_EXPR);
    else if (!sli_scxml_write_value(l, part))
        sli_scxml_write(l, "undefined");
}

/* Writes the fields of a <send> or a <donedata>. */
static void write_fields(loader *l, const element *owner, route to)
{
    const char *names = attribute_of(owner, ATTRIBUTE_NAMELIST);
    const char *values = code_of(owner, ATTRIBUTE_NAMELIST); /* the same, with their prefixes */
    size_t count = 0;
    int has_content = 0;
    while (names && values && *names) {
        begin_field(l, owner->at, to, sli_next_word(&names), count++);
        const sli_span value = sli_next_word(&values);
        const char *code = sli_arena_copy_text(&l->scratch, value.start, value.length);
        sli_scxml_write_expression(l, code ? code : "");
    }
    for (const element *part = owner->children; part; part = part->next) {
        const char *name =
            part->kind == ELEMENT_PARAM ? sli_scxml_required(l, part, ATTRIBUTE_NAME) : NULL;
        begin_field(l, part->at, to, sli_span_of(name ? name : ""), count++);
        write_param_or_content(l, part);
        has_content |= part->kind == ELEMENT_CONTENT;
    }
    sli_scxml_write(l, count && to != TO_PARENT ? "}" : "");
    l->sends_payloads |= count && to != TO_PARENT;
    if (has_content && count > 1)
        sli_scxml_error(l, owner->at,
                        "a <content> is all of an event's data; remove the other values, or make "
                        "it a <param>");
    if (count > MOST_FIELDS)
        sli_scxml_fail(l, SLING_ERROR_LIMIT, owner->at,
                       "an event may have at most %d values; send fewer", MOST_FIELDS);
}

static void write_event(loader *l, const element *sender, route to, int is_delayed)
{
    const char *name = attribute_of(sender, ATTRIBUTE_EVENT);
    const char *id = attribute_of(sender, ATTRIBUTE_ID);
    const char *computed_name = code_of(sender, ATTRIBUTE_EVENTEXPR);
    const char *computed_delay = sli_scxml_computed_time(sender, ATTRIBUTE_DELAYEXPR);
    sli_scxml_write(l, route_calls[to]);
    if (computed_name)
        write_computed(l, computed_name);
    else
        sli_scxml_write_quoted(l, sli_span_of(name ? name : ""));
    sli_scxml_write(l, to == TO_BUFFER || is_delayed ? ", " : "");
    if (to == TO_BUFFER)
        sli_scxml_write_quoted(l, sli_scxml_written_time(sender, ATTRIBUTE_BUFFER));
    else if (computed_delay)
        write_computed(l, computed_delay);
    else if (is_delayed)
        sli_scxml_write_quoted(l, sli_scxml_written_time(sender, delay_kind(sender)));
    if (is_delayed && id) {
        sli_scxml_write(l, ", ");
        write_id(l, sender, id);
    }
    write_fields(l, sender, to);
    sli_scxml_end_statement(l, ")");
}

static int compare_sends(const void *left, const void *right)
{
    const delayed_send *a = left;
    const delayed_send *b = right;
    if (a->early != b->early)
        return a->early > b->early ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* Events that fall on one tick come in the order sent. So delayed sends are written only when
 * other content could depend on them, with the shorter of two such delays first. */
void sli_scxml_write_delayed_sends(loader *l)
{
    delayed_send *sends = l->delayed.items;
    if (!l->delayed.count)
        return;
    qsort(sends, l->delayed.count, sizeof *sends, compare_sends);
    for (size_t i = 0; i < l->delayed.count; i++)
        write_event(l, sends[i].send, TO_QUEUE, 1);
    l->delayed.count = 0;
}

static void read_event(loader *l, const element *sender, const char *verb, route to)
{
    const char *computed = attribute_of(sender, ATTRIBUTE_EVENTEXPR);
    const char *name = computed ? computed : sli_scxml_required(l, sender, ATTRIBUTE_EVENT);
    sli_scxml_refuse_both(l, sender, ATTRIBUTE_EVENT, ATTRIBUTE_EVENTEXPR);
    if (!name || (!computed && !sli_scxml_check_name(l, sender, "event", sli_span_of(name))))
        return;
    if (!computed && strchr(name, '*'))
        sli_scxml_error(l, sender->at, "the event %s has a *, which only a transition may use",
                        QUOTE(name));
    sli_scxml_add_label(l, verb, sli_span_of(name));
    if (to == TO_PARENT)
        sli_scxml_use_parent_function(l);
    else if (computed)
        l->computes_events = 1;
    else
        sli_scxml_sent_event(l, sender->at, sli_span_of(name));
}

void sli_scxml_write_raise(loader *l, const element *raise)
{
    read_event(l, raise, "raise ", TO_FRONT);
    write_event(l, raise, TO_FRONT, 0);
    l->asked.queue++;
}

static route read_target(loader *l, const element *send)
{
    const char *type = attribute_of(send, ATTRIBUTE_TYPE);
    const char *target = attribute_of(send, ATTRIBUTE_TARGET);
    if (type && strcmp(type, EVENT_PROCESSOR) != 0 && strcmp(type, "scxml") != 0)
        sli_scxml_error(l, send->at,
                        "the <send> type %s is not supported; leave it out, or use \"%s\"",
                        QUOTE(type), EVENT_PROCESSOR);
    if (!target)
        return TO_QUEUE;
    /* The recommendation's own calculator example leaves out the #. */
    if (strcmp(target + (*target == '#'), "_internal") == 0)
        return TO_FRONT;
    if (strcmp(target, "#_parent") != 0)
        sli_scxml_error(l, send->at,
                        "the <send> target %s is not supported; leave it out, or use "
                        "\"#_internal\" or \"#_parent\"",
                        QUOTE(target));
    else if (!l->options.send_to_parent)
        sli_scxml_error(
            l, send->at,
            "nothing takes events for \"#_parent\"; the program must set send_to_parent");
    return TO_PARENT;
}

void sli_scxml_write_send(loader *l, const element *send)
{
    const route to = read_target(l, send);
    const char *id = attribute_of(send, ATTRIBUTE_ID);
    read_event(l, send, "send ", to);
    sli_scxml_refuse_both(l, send, ATTRIBUTE_DELAY, ATTRIBUTE_DELAYEXPR);
    const int computes_delay = sli_scxml_computed_time(send, ATTRIBUTE_DELAYEXPR) != NULL;
    const sli_time delay =
        computes_delay ? (sli_time){0} : sli_scxml_duration(l, send, delay_kind(send));
    const int is_buffered = sli_scxml_duration(l, send, ATTRIBUTE_BUFFER).ticks > 0;
    const int is_delayed = delay.ticks || computes_delay;
    sli_scxml_tag(l, send, sli_scxml_full_name(l, send->scope, id));
    if (to != TO_QUEUE && is_delayed)
        sli_scxml_error(l, send->at, "a <send> to \"%s\" cannot have a delay; remove one",
                        to == TO_FRONT ? "#_internal" : "#_parent");
    if (is_buffered && (to != TO_QUEUE || is_delayed || id))
        sli_scxml_error(l, send->at,
                        "a <send> with sling:buffer cannot have a delay, id or target");
    l->asked.store += is_delayed || is_buffered;
    l->asked.queue += !delay.ticks && to != TO_PARENT;

    const int reads_values = computes_delay || to == TO_PARENT || send->children ||
                             attribute_of(send, ATTRIBUTE_EVENTEXPR) ||
                             attribute_of(send, ATTRIBUTE_NAMELIST);
    if (is_delayed && !reads_values) {
        const delayed_send held = {send, delay.early, (uint32_t)l->delayed.count};
        sli_list_append(&l->scratch, &l->delayed, &held, 1, sizeof held);
        return;
    }
    if (reads_values)
        sli_scxml_write_delayed_sends(l);
    write_event(l, send, is_buffered ? TO_BUFFER : to, is_delayed);
}

void sli_scxml_write_cancel(loader *l, const element *cancel)
{
    const char *computed = code_of(cancel, ATTRIBUTE_SENDIDEXPR);
    const char *id = computed ? computed : sli_scxml_required(l, cancel, ATTRIBUTE_SENDID);
    sli_scxml_refuse_both(l, cancel, ATTRIBUTE_SENDID, ATTRIBUTE_SENDIDEXPR);
    if (!id)
        return;
    sli_scxml_add_label(l, "cancel ", sli_span_of(id));
    sli_scxml_write(l, "sling.cancel(");
    if (computed && *cancel->scope->prefix) {
        sli_scxml_write_quoted(l, sli_span_of(cancel->scope->prefix));
        sli_scxml_write(l, " + ");
    }
    if (computed)
        write_computed(l, computed);
    else
        write_id(l, cancel, id);
    sli_scxml_end_statement(l, ")");
}

void sli_scxml_write_done(loader *l, const state *finished, const element *data)
{
    const route to = finished->parent ? TO_FRONT : TO_PARENT;
    sli_scxml_write_delayed_sends(l);
    sli_scxml_write(l, route_calls[to]);
    if (to == TO_PARENT) {
        sli_scxml_use_parent_function(l);
        sli_scxml_write(l, "'done.invoke'");
    } else {
        sli_scxml_done_event(l, finished);
        sli_scxml_write_quoted(l, sli_scxml_done_name(l, finished));
    }
    if (data)
        write_fields(l, data, to);
    sli_scxml_end_statement(l, ")");
}
