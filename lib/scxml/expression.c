#include "expression.h"
#include "grammar.h"
#include "messages.h"
#include "parts.h"
#include "xml.h"

#define LOG_FAULT "this log shows the text of its expr, not a value: "

/* Placing a message takes time in proportion to the expression's length. */
enum { MOST_MESSAGES_IN_ONE = 10 };

static void note_use(const char *name, uint32_t use, size_t offset, void *context)
{
    loader *l = context;
    const name_use noted = {sli_arena_copy_text(&l->scratch, name, strlen(name)), offset, use,
                            NULL};
    sli_list_append(&l->scratch, &l->uses, &noted, 1, sizeof noted);
}

int sli_scxml_list_names(loader *l, const char *source, uint32_t kind)
{
    if (!l->checker)
        l->checker = sling_builder_new(&l->chart_options);
    l->uses.count = 0;
    const sling_status status =
        l->checker ? sling_list_names(l->checker, source, kind, note_use, l) : SLING_ERROR_MEMORY;
    l->scratch.failed |= status == SLING_ERROR_MEMORY;
    return status == SLING_OK && !out_of_memory(l);
}

int sli_scxml_is_one_name(loader *l, const char *source, const char *name, uint32_t kind)
{
    return sli_scxml_list_names(l, source, kind) && l->uses.count == 1 &&
           strcmp(((const name_use *)l->uses.items)->name, name) == 0;
}

position sli_scxml_position_of(const expression *in, size_t offset)
{
    return sli_scxml_position_in(in->owner, in->attribute, in->offset + offset);
}

void sli_scxml_report_fault(loader *l, const expression *in, size_t offset, const char *reason)
{
    const position at = sli_scxml_position_of(in, offset);
    if (in->role == AS_LOG) {
        in->owner->is_evaluated = 0;
        if (l->options.log_value)
            sli_scxml_warn(l, at, LOG_FAULT "%s", reason);
    } else if (in->attribute == ATTRIBUTE_NONE) {
        sli_scxml_error(l, at, "in <script>: %s", reason);
    } else {
        sli_scxml_error(l, at, "in %s: %s", sli_scxml_attribute_name(in->attribute), reason);
    }
}

static int is_plain(const expression *in)
{
    return in->owner->is_plain && in->role <= AS_SCRIPT;
}

static int parse(loader *l, const expression *parsed)
{
    sling_error_place place = {.size = sizeof place};
    const uint32_t kind = parsed->role == AS_SCRIPT ? SLING_SCRIPT : SLING_EXPRESSION;
    if (sli_scxml_list_names(l, parsed->text, kind | (is_plain(parsed) ? SLING_ONLY_CALLS : 0)))
        return 1;
    if (!out_of_memory(l) && sling_builder_error_place(l->checker, &place) == SLING_OK)
        sli_scxml_report_fault(l, parsed, place.offset, place.reason);
    return 0;
}

static size_t message_count(const loader *l)
{
    return l->message_counts[0] + l->message_counts[1];
}

/* Gives the names in `uses` their prefixes, and keeps the expression for the trial build. */
static const char *keep(loader *l, expression *kept)
{
    const name_use *uses = l->uses.items;
    sli_list code = {0};
    size_t copied = 0;
    for (const name_use *use = uses; l->uses.count && use < uses + l->uses.count; use++) {
        const size_t length = use->full_name ? strlen(use->full_name) - strlen(use->name) : 0;
        if (!length || !sli_scxml_expand(l, kept->owner->at, length))
            continue;
        const size_t offset = use->offset + (strchr("'\"", kept->text[use->offset]) != NULL);
        sli_list_append(&l->scratch, &code, kept->text + copied, offset - copied, 1);
        const inserted_prefix inserted = {code.count, length};
        sli_list_append(&l->scratch, &kept->prefixes, &inserted, 1, sizeof inserted);
        sli_list_append(&l->scratch, &code, use->full_name, length, 1);
        copied = offset;
    }
    if (code.count)
        sli_list_append(&l->scratch, &code, kept->text + copied, strlen(kept->text + copied) + 1,
                        1);
    kept->code = code.count ? code.items : kept->text;
    return sli_list_append(&l->scratch, &l->expressions, kept, 1, sizeof *kept) && !out_of_memory(l)
               ? kept->code
               : NULL;
}

const char *sli_scxml_use_expression(loader *l, expression used)
{
    const size_t errors = error_count(l);
    if (!parse(l, &used))
        return NULL;
    name_use *uses = l->uses.items;
    if (used.role == AS_LOCATION) {
        if (l->uses.count != 1 || strcmp(uses->name, used.text) != 0) {
            sli_scxml_report_fault(l, &used, 0, "only a variable can be assigned; give its name");
            return NULL;
        }
        uses->use = SLING_NAME_ASSIGNED;
    }
    const size_t before = message_count(l);
    for (size_t i = 0; i < l->uses.count && error_count(l) - errors < MOST_MESSAGES_IN_ONE; i++) {
        const int may_warn = message_count(l) - before < MOST_MESSAGES_IN_ONE;
        if (is_plain(&used) && uses[i].use != SLING_NAME_STATE)
            sli_scxml_use_plain_name(l, &used, &uses[i]);
        else
            sli_scxml_use_name(l, &used, &uses[i]);
        if (may_warn && !is_plain(&used))
            sli_scxml_check_use(l, &used, &uses[i]);
    }
    /* A first value may be used only by a log. */
    l->has_expressions |= !is_plain(&used) && used.role != AS_FIRST_VALUE;
    used.owner->reads_event |= strstr(used.text, "_event.") != NULL;
    return error_count(l) == errors ? keep(l, &used) : NULL;
}

int sli_scxml_use_first_value(loader *l, variable *owner)
{
    attribute *expr = find_attribute(owner->value, ATTRIBUTE_EXPR);
    const char *code = sli_scxml_use_expression(
        l, (expression){(element *)owner->value, expr->value, .attribute = ATTRIBUTE_EXPR,
                        .role = AS_FIRST_VALUE});
    if (!code)
        return 0;
    expr->code = code;
    owner->first_value = l->expressions.count;
    return 1;
}

/* Whether a <data> can go into the chart with no risk of an error. */
static int is_harmless(const loader *l, const variable *unused)
{
    const element *data = unused->value;
    if (!data || unused->duplicate || data->has_markup || attribute_of(data, ATTRIBUTE_SRC) ||
        (data->text && *sli_skip_spaces(data->text)) ||
        sli_names_get(&l->guards, sli_span_of(unused->row.name)))
        return 0;
    const char *expr = attribute_of(data, ATTRIBUTE_EXPR);
    return !expr || sli_scxml_is_number_or_bool(sli_span_of(expr)) ||
           (sli_scxml_unquoted(sli_span_of(expr)).start && !strpbrk(expr, "\n\r"));
}

static int is_known(loader *l, const scope *in, const name_use *use)
{
    const sli_span name = sli_span_of(use->name);
    const variable *named = sli_scxml_find_variable(l, in, name);
    if (use->use == SLING_NAME_READ)
        return named && (named->is_used || is_harmless(l, named));
    if (use->use == SLING_NAME_CALLED)
        return sli_names_get(&l->called, name) || sli_names_get(&l->called_guards, name) ||
               sli_names_get(&l->functions, name);
    if (use->use == SLING_NAME_STATE)
        return sli_scxml_look_up(l, in, &l->state_names, name) != NULL;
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
        sli_scxml_warn(l, sli_scxml_position_of(log, 0),
                       LOG_FAULT "a log cannot assign or draw; do that in an <assign>");
    return has_effect;
}

void sli_scxml_use_log(loader *l, element *log)
{
    expression used = {log, attribute_of(log, ATTRIBUTE_EXPR), .attribute = ATTRIBUTE_EXPR,
                       .role = AS_LOG};
    if (!used.text || !*sli_skip_spaces(used.text))
        return;
    if (!parse(l, &used) || warn_of_effects(l, &used))
        return;
    name_use *uses = l->uses.items;
    for (size_t i = 0; i < l->uses.count; i++) {
        if (is_known(l, log->scope, &uses[i]))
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
    log->is_evaluated = keep(l, &used) != NULL;
    if (log->is_evaluated)
        find_attribute(log, ATTRIBUTE_EXPR)->code = used.code;
}
