#include "grammar.h"
#include "messages.h"

#define INSIDE(kind) (1U << ELEMENT_##kind)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    IN_PARENTS = INSIDE(STATE) | INSIDE(PARALLEL),
    IN_STATES = IN_PARENTS | INSIDE(FINAL),
    IN_BLOCKS = INSIDE(ONENTRY) | INSIDE(ONEXIT) | INSIDE(TRANSITION) | INSIDE(IF)
};

static const struct element_rule {
    const char *name;
    unsigned parents;
    const char *home; /* those parents, in words */
} elements[ELEMENT_NONE] = {
#define BLOCKS IN_BLOCKS, "in <onentry>, <onexit>, <transition> or <if>"
    [ELEMENT_SCXML] = {"scxml", INSIDE(NONE), "at the top of the file"},
    [ELEMENT_STATE] = {"state", INSIDE(SCXML) | IN_PARENTS, "in <scxml>, <state> or <parallel>"},
    [ELEMENT_PARALLEL] = {"parallel", INSIDE(SCXML) | IN_PARENTS,
                          "in <scxml>, <state> or <parallel>"},
    [ELEMENT_FINAL] = {"final", INSIDE(SCXML) | INSIDE(STATE), "in <scxml> or <state>"},
    [ELEMENT_HISTORY] = {"history", IN_PARENTS, "in <state> or <parallel>"},
    [ELEMENT_INITIAL] = {"initial", INSIDE(SCXML) | IN_PARENTS, "in <scxml> or <state>"},
    [ELEMENT_TRANSITION] = {"transition",
                            INSIDE(SCXML) | IN_PARENTS | INSIDE(INITIAL) | INSIDE(HISTORY),
                            "in <scxml>, <state>, <parallel>, <initial> or <history>"},
    [ELEMENT_ONENTRY] = {"onentry", IN_STATES, "in <state>, <parallel> or <final>"},
    [ELEMENT_ONEXIT] = {"onexit", IN_STATES, "in <state>, <parallel> or <final>"},
    [ELEMENT_RAISE] = {"raise", BLOCKS},
    [ELEMENT_SEND] = {"send", BLOCKS},
    [ELEMENT_CANCEL] = {"cancel", BLOCKS},
    [ELEMENT_LOG] = {"log", BLOCKS},
    [ELEMENT_SCRIPT] = {"script", INSIDE(SCXML) | BLOCKS},
    [ELEMENT_IF] = {"if", BLOCKS},
    [ELEMENT_ELSEIF] = {"elseif", INSIDE(IF), "in <if>, as <elseif cond=\"...\"/>"},
    [ELEMENT_ELSE] = {"else", INSIDE(IF), "in <if>, as <else/>"},
    [ELEMENT_DATAMODEL] = {"datamodel", INSIDE(SCXML) | IN_STATES, "in <scxml> or a state"},
    [ELEMENT_DATA] = {"data", INSIDE(DATAMODEL) | INSIDE(PART), "in <datamodel> or <sling:part>"},
    [ELEMENT_ASSIGN] = {"assign", BLOCKS},
    [ELEMENT_PARAM] = {"param", INSIDE(SEND) | INSIDE(DONEDATA), "in <send> or <donedata>"},
    [ELEMENT_CONTENT] = {"content", INSIDE(SEND) | INSIDE(DONEDATA), "in <send> or <donedata>"},
    [ELEMENT_DONEDATA] = {"donedata", INSIDE(FINAL), "in <final>"},
    [ELEMENT_PART] = {"sling:part", INSIDE(SCXML) | IN_PARENTS,
                      "in <scxml>, <state> or <parallel>"},
    [ELEMENT_CUSTOM] = {"(custom)", 0, ""},
#undef BLOCKS
};

static const struct refusal {
    const char *name;
    const char *instead;
} refused_elements[] = {
    {"foreach", "loop in an action: <script>name()</script>"},
    {"invoke", "start the work in an action of <onentry>, and end it in one of <onexit>"},
    {"finalize", "handle the result in a transition"},
};

#define OURS "sling:"

/* A new attribute needs a kind and a row. The first row of a kind gives its name. */
static const struct attribute_rule {
    const char *name;
    unsigned owners;
    attribute_kind kind;
    const char *instead; /* for one that is refused */
} attribute_rules[] = {
    {"id", IN_STATES | INSIDE(HISTORY) | INSIDE(INITIAL) | INSIDE(SEND) | INSIDE(DATA),
     ATTRIBUTE_ID, NULL},
    {"initial", INSIDE(SCXML) | IN_PARENTS, ATTRIBUTE_INITIAL, NULL},
    {"event", INSIDE(TRANSITION) | INSIDE(RAISE) | INSIDE(SEND), ATTRIBUTE_EVENT, NULL},
    {"cond", INSIDE(TRANSITION) | INSIDE(IF) | INSIDE(ELSEIF), ATTRIBUTE_COND, NULL},
    {"target", INSIDE(TRANSITION) | INSIDE(SEND), ATTRIBUTE_TARGET, NULL},
    {"type", INSIDE(TRANSITION) | INSIDE(HISTORY) | INSIDE(SEND), ATTRIBUTE_TYPE, NULL},
    {"label", INSIDE(LOG), ATTRIBUTE_LABEL, NULL},
    {"expr", INSIDE(LOG) | INSIDE(DATA) | INSIDE(ASSIGN) | INSIDE(PARAM) | INSIDE(CONTENT),
     ATTRIBUTE_EXPR, NULL},
    {"delay", INSIDE(SEND), ATTRIBUTE_DELAY, NULL},
    {"delayexpr", INSIDE(SEND), ATTRIBUTE_DELAYEXPR, NULL},
    {"sendid", INSIDE(CANCEL), ATTRIBUTE_SENDID, NULL},
    {"eventexpr", INSIDE(SEND), ATTRIBUTE_EVENTEXPR, NULL},
    {"sendidexpr", INSIDE(CANCEL), ATTRIBUTE_SENDIDEXPR, NULL},
    {"namelist", INSIDE(SEND), ATTRIBUTE_NAMELIST, NULL},
    {"location", INSIDE(ASSIGN) | INSIDE(PARAM), ATTRIBUTE_LOCATION, NULL},
    {"name", INSIDE(PARAM), ATTRIBUTE_NAME, NULL},
    {"src", INSIDE(DATA) | INSIDE(PART), ATTRIBUTE_SRC, NULL},
    {"prefix", INSIDE(PART), ATTRIBUTE_PREFIX, NULL},
    {"binding", INSIDE(SCXML), ATTRIBUTE_BINDING, NULL},
    {"datamodel", INSIDE(SCXML), ATTRIBUTE_DATAMODEL, NULL},

    {OURS "skip-exit", INSIDE(TRANSITION), ATTRIBUTE_SKIP_EXIT, NULL},
    {OURS "force", INSIDE(TRANSITION), ATTRIBUTE_FORCE, NULL},
    {OURS "first", INSIDE(TRANSITION), ATTRIBUTE_FIRST, NULL},
    {OURS "defer", INSIDE(TRANSITION), ATTRIBUTE_DEFER, NULL},
    {OURS "scope", INSIDE(TRANSITION), ATTRIBUTE_SCOPE, NULL},
    {OURS "after", INSIDE(TRANSITION), ATTRIBUTE_AFTER, NULL},
    {OURS "until", INSIDE(TRANSITION), ATTRIBUTE_UNTIL, NULL},
    {OURS "blend", INSIDE(TRANSITION), ATTRIBUTE_BLEND, NULL},
    {OURS "hold", IN_PARENTS, ATTRIBUTE_HOLD, NULL},
    {OURS "hold-until-ready", IN_PARENTS, ATTRIBUTE_HOLD_UNTIL_READY, NULL},
    {OURS "resume", INSIDE(HISTORY), ATTRIBUTE_RESUME, NULL},
    {OURS "buffer", INSIDE(SEND), ATTRIBUTE_BUFFER, NULL},
    {OURS "queue", INSIDE(SCXML), ATTRIBUTE_QUEUE, NULL},
    {OURS "store", INSIDE(SCXML), ATTRIBUTE_STORE, NULL},
    {OURS "poll", INSIDE(SCXML), ATTRIBUTE_POLL, NULL},
    {OURS "retry", INSIDE(SCXML), ATTRIBUTE_RETRY, NULL},
    {OURS "constant", INSIDE(DATA), ATTRIBUTE_CONSTANT, NULL},
    {OURS "field", INSIDE(DATA), ATTRIBUTE_FIELD, NULL},
    {OURS "local", INSIDE(DATA), ATTRIBUTE_LOCAL, NULL},
    {OURS "anim", IN_STATES | INSIDE(PART), ATTRIBUTE_ANIM, NULL},
    {OURS "update", IN_STATES, ATTRIBUTE_UPDATE, NULL},
    {OURS "update1", IN_STATES, ATTRIBUTE_UPDATE + 1, NULL},
    {OURS "update2", IN_STATES, ATTRIBUTE_UPDATE + 2, NULL},
    {OURS "update3", IN_STATES, ATTRIBUTE_UPDATE + 3, NULL},
    {OURS "update4", IN_STATES, ATTRIBUTE_UPDATE + 4, NULL},
    {OURS "update5", IN_STATES, ATTRIBUTE_UPDATE + 5, NULL},
    {OURS "update6", IN_STATES, ATTRIBUTE_UPDATE + 6, NULL},
    {OURS "update7", IN_STATES, ATTRIBUTE_UPDATE + 7, NULL},

    {"initialstate", INSIDE(SCXML), ATTRIBUTE_INITIAL, NULL}, /* as the drafts of SCXML had it */

    {"version", INSIDE(SCXML), ATTRIBUTE_NONE, NULL},
    {"name", INSIDE(SCXML), ATTRIBUTE_NONE, NULL},
    {"profile", INSIDE(SCXML), ATTRIBUTE_NONE, NULL},
    {"exmode", INSIDE(SCXML), ATTRIBUTE_NONE, NULL},
    {"level", INSIDE(LOG), ATTRIBUTE_NONE, NULL},

    {"targetexpr", INSIDE(SEND), ATTRIBUTE_NONE, "use target"},
    {"typeexpr", INSIDE(SEND), ATTRIBUTE_NONE, "leave it out"},
    {"idlocation", INSIDE(SEND), ATTRIBUTE_NONE, "use id"},
    {"src", INSIDE(SCRIPT), ATTRIBUTE_NONE, "put the statements in the <script> itself"},
};

typedef struct attribute_rule attribute_rule;

const char *sli_scxml_element_name(element_kind kind)
{
    return elements[kind].name;
}

const char *sli_scxml_attribute_name(attribute_kind kind)
{
    const attribute_rule *rule = attribute_rules;
    while (rule->kind != kind)
        rule++;
    return rule->name;
}

static element_kind find_element(sli_span name)
{
    element_kind kind = ELEMENT_SCXML;
    while (kind < ELEMENT_NONE && !sli_span_is(name, elements[kind].name))
        kind++;
    return kind;
}

static const struct refusal *find_refusal(sli_span name)
{
    for (size_t i = 0; i < COUNT(refused_elements); i++) {
        if (sli_span_is(name, refused_elements[i].name))
            return &refused_elements[i];
    }
    return NULL;
}

int sli_scxml_holds_content(element_kind kind)
{
    return IN_BLOCKS >> kind & 1;
}

int sli_scxml_is_element(sli_span name)
{
    return find_element(name) != ELEMENT_NONE || find_refusal(name);
}

static element_kind report_unknown_element(loader *l, position at, sli_span name,
                                           element_kind parent)
{
    sli_guess spelling = {.word = name};
    for (element_kind kind = ELEMENT_SCXML; kind < ELEMENT_NONE; kind++) {
        if (elements[kind].parents >> parent & 1)
            sli_consider(&spelling, sli_span_of(elements[kind].name));
    }
    if (sli_is_among_any_case(name, "onenter entry enter") && IN_STATES >> parent & 1)
        spelling.best = sli_span_of("onentry");
    if (sli_span_is(name, "part") && elements[ELEMENT_PART].parents >> parent & 1)
        spelling.best = sli_span_of(elements[ELEMENT_PART].name);
    sli_scxml_error(l, at, "SCXML has no element %s; %s", QUOTE_SPAN(name),
                    HINT(spelling.best, "an editor's elements need a namespace of their own"));
    return spelling.best.length ? find_element(spelling.best) : ELEMENT_NONE;
}

element_kind sli_scxml_element_kind(loader *l, position at, sli_span name, element_kind parent)
{
    const element_kind kind = find_element(name);
    if (kind != ELEMENT_NONE && elements[kind].parents >> parent & 1)
        return kind;

    const struct refusal *refused = find_refusal(name);
    if (parent == ELEMENT_NONE)
        sli_scxml_error(l, at, "this is not SCXML: the outermost element is %s, not \"scxml\"",
                        QUOTE_SPAN(name));
    else if (refused)
        sli_scxml_error(l, at, "<%s> is not supported; %s", refused->name, refused->instead);
    else if (kind != ELEMENT_NONE)
        sli_scxml_error(l, at, "<%s> cannot be in <%s>; it belongs %s", elements[kind].name,
                        elements[parent].name, elements[kind].home);
    else
        return report_unknown_element(l, at, name, parent);
    return ELEMENT_NONE;
}

static int is_our_rule(const attribute_rule *rule)
{
    return sli_starts_with(sli_span_of(rule->name), OURS);
}

static sli_span local_name(const attribute_rule *rule)
{
    return sli_span_of(rule->name + (is_our_rule(rule) ? strlen(OURS) : 0));
}

/* The attribute that was probably meant, in either namespace. */
static const attribute_rule *guess_attribute(element_kind owner, sli_span name)
{
    const attribute_rule *best = NULL;
    sli_guess spelling = {
        .word = sli_is_among_any_case(name, "guard condition") ? sli_span_of("cond") : name};
    for (const attribute_rule *rule = attribute_rules;
         rule < attribute_rules + COUNT(attribute_rules); rule++) {
        if (rule->owners >> owner & 1 && !rule->instead)
            sli_consider(&spelling, local_name(rule));
        if (spelling.best.start == local_name(rule).start && rule->owners >> owner & 1)
            best = rule;
    }
    return best;
}

static attribute_kind report_unknown_attribute(loader *l, const element *owner, sli_span name,
                                               int is_ours)
{
    const attribute_rule *meant = guess_attribute(owner->kind, name);
    const int lacks_namespace = meant && is_our_rule(meant) && !is_ours;
    sli_scxml_error(l, owner->at, "<%s> has no attribute %s%s; %s%s", elements[owner->kind].name,
                    QUOTE_SPAN(name), is_ours ? " in Stateling's namespace" : "",
                    HINT(sli_span_of(meant ? meant->name : ""),
                         "remove it, or give it a namespace of your own"),
                    lacks_namespace ? " It needs xmlns:sling=\"" SLING_SCXML_NAMESPACE "\"" : "");
    return meant ? meant->kind : ATTRIBUTE_NONE;
}

attribute_kind sli_scxml_attribute_kind(loader *l, const element *owner, sli_span name, int is_ours)
{
    for (const attribute_rule *rule = attribute_rules;
         rule < attribute_rules + COUNT(attribute_rules); rule++) {
        if (!(rule->owners >> owner->kind & 1) || is_our_rule(rule) != is_ours ||
            !sli_spans_equal(name, local_name(rule)))
            continue;
        if (rule->instead)
            sli_scxml_error(l, owner->at, "%s on <%s> is not supported; %s", rule->name,
                            elements[owner->kind].name, rule->instead);
        return rule->kind;
    }
    return report_unknown_attribute(l, owner, name, is_ours);
}
