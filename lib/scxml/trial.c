/* Some mistakes show only when the core compiles an expression, such as assigning to a constant.
 * The host's own build could not place them in the file, so a small chart is checked here first,
 * with one row for each expression. */
#include "expression.h"
#include "messages.h"
#include "script.h"

enum {
    TRIAL_STATE = 1,
    VALUE_NESTING = 2 /* as deep as a script puts a value, besides its <if> elements */
};

typedef struct trial {
    loader *l;
    sli_list leads;     /* size_t: by row, the bytes before the expression's own code */
    sli_list variables; /* variable *: by row */
} trial;

static void write_times(loader *l, const char *code, size_t count)
{
    while (count--)
        sli_scxml_write(l, code);
}

/* The source as the file's own chart will have it, and as deep. */
static const char *source_for(loader *l, const expression *tried, size_t *lead)
{
    const int is_value = tried->role != AS_SCRIPT && tried->role != AS_LOCATION;
    const int joins = tried->role == AS_TEXT || tried->role == AS_LOG;
    const size_t depth = tried->owner->if_depth;
    write_times(l, "{", depth);
    sli_scxml_write(l, joins ? SLING_SCXML_LOG "(0, " : "");
    write_times(l, "(", is_value ? VALUE_NESTING : 0);
    *lead = l->code.count - (size_t)(sli_skip_spaces(tried->code) - tried->code);
    if (tried->role == AS_SCRIPT)
        sli_scxml_write_statements(l, tried->code);
    else
        sli_scxml_write_expression(l, tried->code);
    sli_scxml_write(l, tried->role == AS_LOCATION ? " = undefined" : "");
    write_times(l, ")", is_value ? VALUE_NESTING + (size_t)joins : 0);
    write_times(l, "}", depth);
    return sli_scxml_take_code(l);
}

static void add_rows(trial *t, sling_builder *b)
{
    loader *l = t->l;
    const expression *all = l->expressions.items;
    for (size_t i = 0; i < l->expressions.count && !out_of_memory(l); i++) {
        size_t lead = 0;
        sling_transition_def row = {.from = TRIAL_STATE, .on = 1};
        if (all[i].role == AS_CONDITION)
            row.when = all[i].code;
        else if (all[i].role != AS_FIRST_VALUE)
            row.script = source_for(l, &all[i], &lead);
        sli_list_append(&l->scratch, &t->leads, &lead, 1, sizeof lead);
        sling_add_transitions(b, &row, 1, sizeof row);
    }
}

static void add_states(const loader *l, sling_builder *b)
{
    const sli_name_entry *named = l->named_states.entries.items;
    sling_state_def row = {.id = TRIAL_STATE};
    if (!l->named_states.entries.count)
        sling_add_states(b, &row, 1, sizeof row);
    for (size_t i = 0; i < l->named_states.entries.count; i++, row.id++) {
        row.name = named[i].name.start;
        sling_add_states(b, &row, 1, sizeof row);
    }
}

static void add_fields(const loader *l, sling_builder *b)
{
    const sli_name_entry *entries = l->fields.entries.items;
    for (size_t i = 0; i < l->fields.entries.count; i++) {
        const sling_payload_def row = {.name = entries[i].name.start};
        sling_add_payloads(b, &row, 1, sizeof row);
    }
}

static size_t offset_in_text(const expression *in, size_t offset_in_code)
{
    const inserted_prefix *prefixes = in->prefixes.items;
    size_t offset = offset_in_code;
    for (size_t i = 0; i < in->prefixes.count && prefixes[i].offset < offset_in_code; i++)
        offset -= prefixes[i].length;
    return offset;
}

static void report_error(const sling_error_place *place, void *context)
{
    const trial *t = context;
    const int is_row = place->variable == SLING_NO_ROW;
    const size_t number =
        is_row ? place->row : ((variable **)t->variables.items)[place->variable]->first_value - 1;
    if (number >= t->l->expressions.count) {
        sli_scxml_error(t->l, ((variable **)t->variables.items)[place->variable]->at, "%s",
                        place->reason);
        return;
    }
    const expression *wrong = (const expression *)t->l->expressions.items + number;
    const size_t lead = ((const size_t *)t->leads.items)[number];
    sli_scxml_report_fault(t->l, wrong, offset_in_text(wrong, place->offset - lead), place->reason);
}

static void add_variables(trial *t, sling_builder *b)
{
    const sli_name_entry *entries = t->l->variables.entries.items;
    for (size_t i = 0; i < t->l->variables.entries.count; i++) {
        const variable *each = entries[i].value.pointer;
        sling_variable_def row = each->row;
        if (!each->is_used)
            continue;
        row.state = row.state ? TRIAL_STATE : 0;
        sling_add_variables(b, &row, 1, sizeof row);
        sli_list_append(&t->l->scratch, &t->variables, (const void *)&each, 1, sizeof(variable *));
    }
}

void sli_scxml_try_expressions(loader *l)
{
    trial t = {.l = l};
    if (!l->expressions.count && !l->variables.entries.count)
        return;
    const sling_options options = {.size = sizeof options,
                                   .allocate = l->chart_options.allocate,
                                   .release = l->chart_options.release,
                                   .allocator_context = l->chart_options.allocator_context};
    const sling_function_def joiner = {.name = SLING_SCXML_LOG,
                                       .flags = SLING_JOINS_TEXTS | SLING_OPTIONAL};
    sling_builder *b = sling_builder_new(&options);
    sling_add_functions(b, &joiner, 1, sizeof joiner);
    sli_scxml_add_functions(l, b);
    add_variables(&t, b);
    add_fields(l, b);
    add_states(l, b);
    add_rows(&t, b);
    const sling_status status =
        out_of_memory(l) ? SLING_ERROR_MEMORY : sling_list_errors(b, report_error, &t);
    l->scratch.failed |= status == SLING_ERROR_MEMORY;
    if (status < 0 && !error_count(l))
        sli_scxml_error(l, WHOLE_FILE, "%s", sling_builder_error(b));
    sling_builder_free(b);
}
