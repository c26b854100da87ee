/* What the names in an expression stand for. The file's own come first, then the bindings, and only
 * then is the resolver asked. */
#include "../base/duration.h"
#include "bindings.h"
#include "expression.h"
#include "messages.h"
#include "parts.h"
#include "states.h"

/* One use of a name, with what stands beside it. */
typedef struct mention {
    const expression *in;
    const scope *scope;
    const name_use *use;
    sli_span name;
    const char *after; /* the rest of the expression, from its next character that is not a space */
    char before;       /* the last such character before it, or 0 */
    int starts_line;
} mention;

static mention mention_of(const expression *in, const name_use *use)
{
    size_t gap = use->offset;
    while (gap && sli_is_space(in->text[gap - 1]))
        gap--;
    const int is_name = use->use <= SLING_NAME_CALLED;
    const sli_span name = sli_span_of(use->name);
    return (mention){in,
                     in->owner->scope,
                     use,
                     name,
                     is_name ? sli_skip_spaces(in->text + use->offset + name.length) : "",
                     (char)(gap ? in->text[gap - 1] : '\0'),
                     memchr(in->text + gap, '\n', use->offset - gap) != NULL};
}

static position place_of(const mention *m)
{
    return sli_scxml_position_of(m->in, m->use->offset);
}

static int is_beside(const mention *m, const char *signs)
{
    return (m->before && strchr(signs, m->before)) || (*m->after && strchr(signs, *m->after));
}

/* A resolver that takes any name must not get those that mean something else. Returns 1 after
 * reporting such a one. */
static int refuse_mention(loader *l, const mention *m)
{
    const sli_span head = part_before(m->name, '.');
    const char *advice = NULL;
    if (sli_is_among_any_case(m->name, "true false nil none null undefined"))
        advice = "write true, false or undefined";
    else if (sli_is_among(head, "_sessionid _name _ioprocessors _x"))
        advice = "of SCXML's system variables, use _event.name and _event.data";
    else if (sli_is_among(head,
                          "Array BigInt Boolean Date JSON Math Number Object RegExp String Symbol "
                          "console eval globalThis isFinite isNaN parseFloat parseInt"))
        advice = "call a function that the program binds";
    else if (head.length < m->name.length && sli_scxml_is_data(l, m->scope, head))
        advice = "there are no objects, so give each value a <data> of its own";
    else if (m->use->use == SLING_NAME_CALLED && sli_scxml_is_data(l, m->scope, m->name))
        advice = "it is a <data>, so remove the brackets";
    else if (m->use->use == SLING_NAME_CALLED && sli_span_is(head, "sling"))
        advice = "use <raise>, <send>, <cancel> or <log>";
    if (advice)
        sli_scxml_error(l, place_of(m), "%s%s is not supported; %s",
                        m->use->use == SLING_NAME_CALLED ? "calling " : "", QUOTE_SPAN(m->name),
                        advice);
    return advice != NULL;
}

static int is_test(const mention *m)
{
    return m->in->role == AS_CONDITION || m->in->role == AS_TEST;
}

static int is_statement(const mention *m)
{
    return m->in->role == AS_SCRIPT && (!m->before || !strchr("(=!&|?:,+-*%<>", m->before) ||
                                        (m->starts_line && strchr("+-", m->before)));
}

/* Guards and actions take no arguments, and a guard gives no number. */
static int can_be(const mention *m, uint32_t use)
{
    if (use == SLING_SCXML_FUNCTION)
        return m->use->use == SLING_NAME_CALLED;
    if (m->use->use == SLING_NAME_CALLED &&
        (*m->after != '(' || *sli_skip_spaces(m->after + 1) != ')'))
        return 0;
    if (use == SLING_SCXML_ACTION)
        return m->use->use == SLING_NAME_CALLED && is_statement(m);
    return !is_statement(m) && (m->use->use == SLING_NAME_CALLED || !is_beside(m, "<>+-*%"));
}

/* Returns whether the host has a callback for it. */
static int find_callback(loader *l, const mention *m, int asks_resolver)
{
    static const uint32_t uses[] = {SLING_SCXML_FUNCTION, SLING_SCXML_ACTION, SLING_SCXML_GUARD};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        const uint32_t use = uses[i];
        if (!can_be(m, use) || (asks_resolver && use == SLING_SCXML_GUARD && !is_test(m)))
            continue;
        const sling_scxml_binding *found = asks_resolver
                                               ? sli_scxml_find_binding(l, use, m->name)
                                               : sli_scxml_listed_binding(l, use, m->name);
        if (found) {
            sli_scxml_use_callback(l, m->use->name, found, use);
            return 1;
        }
    }
    return 0;
}

static void use_function(loader *l, const mention *m)
{
    if (m->in->role == AS_LOG &&
        (sli_names_get(&l->called, m->name) || sli_names_get(&l->called_guards, m->name)))
        return;
    if (find_callback(l, m, 0) || refuse_mention(l, m) || find_callback(l, m, 1))
        return;
    if (sli_names_get(&l->guards, m->name) || sli_names_get(&l->actions, m->name))
        sli_scxml_error(l, place_of(m),
                        "%s is a guard or an action, which cannot be called like this; the program "
                        "must bind it as a function",
                        QUOTE_SPAN(m->name));
    else
        sli_scxml_error(l, place_of(m), "no function %s; %s", QUOTE_SPAN(m->name),
                        HINT(sli_math_function(m->name).length
                                 ? sli_math_function(m->name)
                                 : sli_suggest(&l->scratch, &l->functions, m->name),
                             "the program must bind that name"));
}

/* The members of one struct, such as `velocity.x` and `velocity.y`, are meant to be alike. */
static int are_siblings(sli_span a, sli_span b)
{
    const size_t length = part_before(a, '.').length;
    return length < a.length && length < b.length && memcmp(a.start, b.start, length + 1) == 0;
}

static variable *find_host_variable(loader *l, const mention *m)
{
    const sling_scxml_binding *found = sli_scxml_find_binding(l, SLING_SCXML_VARIABLE, m->name);
    if (!found)
        return NULL;
    sli_span nearest = sli_scxml_suggest(l, m->scope, &l->variables, m->name);
    const variable *meant = nearest.length ? sli_scxml_find_variable(l, m->scope, nearest) : NULL;
    sli_guess unprefixed = {.word = m->name};
    sli_consider(&unprefixed, nearest);
    if (meant && meant->at.line && unprefixed.best.length && !are_siblings(m->name, nearest))
        sli_scxml_warn(l, place_of(m), "no <data> has the id %s, so it is the program's; %s",
                       QUOTE_SPAN(m->name), HINT(nearest, ""));
    return sli_scxml_declare_bound(l, m->use->name, found);
}

static const char *take_variable(loader *l, variable *found)
{
    sli_scxml_use_variable(l, found);
    found->is_named = 1;
    return found->row.name;
}

/* Returns the chart's name for it, or NULL if it is not a variable. */
static const char *use_variable(loader *l, const mention *m)
{
    const int is_read = m->use->use == SLING_NAME_READ;
    variable *found = sli_scxml_find_variable(l, m->scope, m->name);
    if (is_read && !(found && found->is_used) && find_callback(l, m, 0))
        return NULL;
    if (found)
        return take_variable(l, found);
    if ((is_read && can_be(m, SLING_SCXML_GUARD) && sli_names_get(&l->called_guards, m->name)) ||
        refuse_mention(l, m))
        return NULL;
    found = find_host_variable(l, m);
    if (found)
        return take_variable(l, found);
    if (is_read && find_callback(l, m, 1))
        return NULL;
    if (sli_names_get(&l->functions, m->name) || sli_names_get(&l->actions, m->name))
        sli_scxml_error(l, place_of(m), "%s is a function; add () to call it", QUOTE_SPAN(m->name));
    else
        sli_scxml_error(l, place_of(m), "no variable %s; %s", QUOTE_SPAN(m->name),
                        HINT(sli_scxml_suggest(l, m->scope, &l->variables, m->name),
                             "add a <data> with that id, or let the program bind it"));
    return NULL;
}

static const char *use_state(loader *l, const mention *m)
{
    const state *found = sli_scxml_look_up(l, m->scope, &l->state_names, m->name);
    if (!found)
        sli_scxml_state(l, m->scope, place_of(m), m->name);
    const char *name = found && found->row->name ? found->row->name : m->use->name;
    if (!sli_names_get(&l->named_states, sli_span_of(name)))
        sli_names_put(&l->scratch, &l->named_states, sli_span_of(name), l);
    return found && !out_of_memory(l) && strlen(name) >= m->name.length ? name : NULL;
}

void sli_scxml_use_name(loader *l, const expression *in, name_use *use)
{
    const mention m = mention_of(in, use);
    if (use->use == SLING_NAME_CALLED)
        use_function(l, &m);
    else if (use->use == SLING_NAME_STATE)
        use->full_name = use_state(l, &m);
    else if (use->use == SLING_NAME_PAYLOAD)
        sli_scxml_use_field(l, in->owner->at, m.name, 0);
    else if (use->use == SLING_NAME_SENDER)
        sli_scxml_report_fault(l, in, use->offset, "in a file, use <raise>, <send> or <cancel>");
    else if (use->use != SLING_NAME_TEXT)
        use->full_name = use_variable(l, &m);
    else if (!sli_names_get(&l->texts, m.name))
        sli_names_put(&l->scratch, &l->texts, m.name, l);
}

/* The text that it is, or that it starts as; the start is NULL if there is none. */
static sli_span text_of(loader *l, const mention *m)
{
    const variable *named = sli_scxml_find_variable(l, m->scope, m->name);
    if (m->use->use == SLING_NAME_TEXT)
        return m->name;
    const char *expr = m->use->use == SLING_NAME_READ && named && named->value
                           ? attribute_of(named->value, ATTRIBUTE_EXPR)
                           : NULL;
    return sli_scxml_unquoted(sli_span_of(expr ? expr : ""));
}

void sli_scxml_check_use(loader *l, const expression *in, const name_use *use)
{
    const mention m = mention_of(in, use);
    if (in->role != AS_DURATION && (in->role == AS_TEXT || !is_beside(&m, "+")))
        return;
    const sli_span text = text_of(l, &m);
    sli_time time;
    if (text.start && in->role == AS_DURATION &&
        sli_read_time(text, 1, &time) == SLI_TIME_IS_RIGHT && time.ticks)
        sli_scxml_error(l, place_of(&m),
                        "an expression here gives milliseconds, so the text %s is not a time; "
                        "write a number",
                        QUOTE_SPAN(text));
    else if (text.start && use->use == SLING_NAME_READ && is_beside(&m, "+"))
        sli_scxml_warn(l, place_of(&m),
                       "%s starts as a text, and joining texts is not supported; give it a number",
                       QUOTE_SPAN(m.name));
}
