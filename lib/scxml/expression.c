#include "expression.h"
#include "data.h"
#include "grammar.h"
#include "messages.h"
#include "xml.h"

/* Placing a message takes time in proportion to the expression's length. */
enum { MOST_MESSAGES_IN_ONE = 10 };

static void note_use(const char *name, uint32_t use, size_t offset, void *context)
{
    loader *l = context;
    const name_use noted = {sli_arena_copy_text(&l->scratch, name, strlen(name)), offset, use};
    sli_list_append(&l->scratch, &l->uses, &noted, 1, sizeof noted);
}

int sli_scxml_parse_expression(loader *l, const char *text, role as)
{
    if (!l->checker)
        l->checker = sling_builder_new(&l->chart_options);
    l->uses.count = 0;
    const uint32_t kind = as == AS_SCRIPT ? SLING_SCRIPT : SLING_EXPRESSION;
    const sling_status status =
        l->checker ? sling_list_names(l->checker, text, kind, note_use, l) : SLING_ERROR_MEMORY;
    l->scratch.failed |= status == SLING_ERROR_MEMORY;
    return status == SLING_OK && !out_of_memory(l);
}

position sli_scxml_position_of(const loader *l, const expression *in, size_t offset)
{
    (void)l;
    return sli_scxml_position_in(in->owner, in->attribute, in->offset + offset);
}

void sli_scxml_report_fault(loader *l, const expression *in, size_t offset, const char *reason)
{
    const position at = sli_scxml_position_of(l, in, offset);
    if (in->role == AS_LOG) {
        in->owner->is_evaluated = 0;
        sli_scxml_warn(l, at, "this log shows the text of its expr, not a value: %s", reason);
    } else if (in->attribute == ATTRIBUTE_NONE) {
        sli_scxml_error(l, at, "in <script>: %s", reason);
    } else {
        sli_scxml_error(l, at, "in %s: %s", sli_scxml_attribute_name(in->attribute), reason);
    }
}

static int parse(loader *l, const expression *parsed)
{
    sling_error_place place = {.size = sizeof place};
    if (sli_scxml_parse_expression(l, parsed->text, parsed->role))
        return 1;
    if (!out_of_memory(l) && sling_builder_error_place(l->checker, &place) == SLING_OK)
        sli_scxml_report_fault(l, parsed, place.offset, place.reason);
    return 0;
}

static size_t message_count(const loader *l)
{
    return l->message_counts[0] + l->message_counts[1];
}

/* Returns whether its names are right. */
static int read_names(loader *l, const expression *used)
{
    const size_t errors = error_count(l);
    if (!parse(l, used))
        return 0;
    name_use *uses = l->uses.items;
    if (used->role == AS_LOCATION) {
        if (l->uses.count != 1 || strcmp(uses->name, used->text) != 0) {
            sli_scxml_report_fault(l, used, 0, "only a variable can be assigned; give its name");
            return 0;
        }
        uses->use = SLING_NAME_ASSIGNED;
    }
    const size_t before = message_count(l);
    for (size_t i = 0; i < l->uses.count && error_count(l) - errors < MOST_MESSAGES_IN_ONE; i++) {
        const int may_warn = message_count(l) - before < MOST_MESSAGES_IN_ONE;
        sli_scxml_use_name(l, used, &uses[i]);
        if (may_warn)
            sli_scxml_check_use(l, used, &uses[i]);
    }
    l->has_expressions = 1;
    used->owner->reads_event |= strstr(used->text, "_event.") != NULL;
    return error_count(l) == errors;
}

int sli_scxml_use_expression(loader *l, const expression *used)
{
    return read_names(l, used) &&
           sli_list_append(&l->scratch, &l->expressions, used, 1, sizeof *used);
}

void sli_scxml_use_cond_or_script(loader *l, element *owner)
{
    expression used = {owner, owner->text, 0, ATTRIBUTE_NONE, AS_SCRIPT};
    if (owner->kind != ELEMENT_SCRIPT)
        used = (expression){owner, attribute_of(owner, ATTRIBUTE_COND), 0, ATTRIBUTE_COND,
                            owner->kind == ELEMENT_TRANSITION ? AS_CONDITION : AS_TEST};
    owner->is_evaluated = 1;
    sli_scxml_use_expression(l, &used);
}

int sli_scxml_use_first_value(loader *l, const element *data)
{
    const int had_expressions = l->has_expressions;
    const expression value = {(element *)data, attribute_of(data, ATTRIBUTE_EXPR), 0,
                              ATTRIBUTE_EXPR, AS_VALUE};
    const int is_right = read_names(l, &value);
    l->has_expressions = had_expressions; /* it may be used only by a log */
    return is_right;
}

/* Whether a <data> can go into the chart with no risk of an error. */
static int is_harmless(const loader *l, const variable *unused)
{
    const element *data = unused->data;
    if (!data || unused->duplicate || data->has_markup || attribute_of(data, ATTRIBUTE_SRC) ||
        (data->text && *sli_skip_spaces(data->text)) ||
        sli_names_get(&l->guards, sli_span_of(unused->row.name)))
        return 0;
    const char *expr = attribute_of(data, ATTRIBUTE_EXPR);
    return !expr || sli_scxml_is_number_or_bool(sli_span_of(expr)) ||
           (sli_scxml_unquoted(sli_span_of(expr)).start && !strpbrk(expr, "\n\r"));
}

static int is_known(const loader *l, const name_use *use)
{
    const sli_span name = sli_span_of(use->name);
    const variable *named = sli_names_get(&l->variables, name);
    if (use->use == SLING_NAME_READ)
        return named && (named->is_used || is_harmless(l, named));
    if (use->use == SLING_NAME_CALLED)
        return sli_names_get(&l->called, name) || sli_names_get(&l->functions, name);
    if (use->use == SLING_NAME_STATE)
        return sli_names_get(&l->state_names, name) != NULL;
    return 1;
}

/* A chart must do the same whether or not the host listens to its logs. */
static int warn_of_effects(loader *l, const expression *log)
{
    const name_use *uses = l->uses.items;
    int has_effect = strstr(log->text, "Math.random") != NULL;
    for (size_t i = 0; i < l->uses.count; i++)
        has_effect |= uses[i].use == SLING_NAME_ASSIGNED;
    if (has_effect)
        sli_scxml_report_fault(l, log, 0, "a log cannot assign or draw; do that in an <assign>");
    return has_effect;
}

void sli_scxml_use_log(loader *l, element *log)
{
    const expression used = {log, attribute_of(log, ATTRIBUTE_EXPR), 0, ATTRIBUTE_EXPR, AS_LOG};
    if (!used.text || !*sli_skip_spaces(used.text))
        return;
    if (!l->options.log_value) {
        if (sli_scxml_parse_expression(l, used.text, AS_LOG))
            warn_of_effects(l, &used);
        return;
    }
    if (!parse(l, &used) || warn_of_effects(l, &used))
        return;
    const name_use *uses = l->uses.items;
    for (size_t i = 0; i < l->uses.count; i++) {
        if (is_known(l, &uses[i]))
            continue;
        char reason[2 * QUOTE_SIZE];
        sli_text text = sli_text_begin(reason, sizeof reason);
        sli_text_format(&text,
                        "the chart has no use for %s; put a text in quotes, or use the name "
                        "in a cond or a script too",
                        QUOTE(uses[i].name));
        sli_scxml_report_fault(l, &used, uses[i].offset, reason);
        return;
    }
    for (size_t i = 0; i < l->uses.count; i++)
        sli_scxml_use_name(l, &used, &uses[i]);
    log->is_evaluated = 1;
    sli_list_append(&l->scratch, &l->expressions, &used, 1, sizeof used);
}
