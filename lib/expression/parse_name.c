/* Names: of variables, of payloads' fields, and the language's own. */
#include "parser.h"

#define DATA "_event.data"

static const struct {
    const char *name;
    sli_value value;
} literals[] = {
    {"true", SLI_TRUE},
    {"false", SLI_FALSE},
    {"undefined", SLI_UNDEFINED},
    {"NaN", SLI_NAN},
    {"Infinity", SLI_INFINITY},
    {"Math.PI", UINT64_C(0x400921FB54442D18)},
    {"Math.E", UINT64_C(0x4005BF0A8B145769)},
    {"Math.SQRT2", UINT64_C(0x3FF6A09E667F3BCD)},
};

static const sli_value *find_literal(sli_span name)
{
    for (size_t i = 0; i < sizeof literals / sizeof *literals; i++)
        if (sli_span_is(name, literals[i].name))
            return &literals[i].value;
    return NULL;
}

static int is_event_name(sli_span name)
{
    return sli_span_is(name, "_event") || sli_starts_with(name, "_event.");
}

int sli_is_language_word(sli_span name)
{
    return sli_is_reserved(name) || find_literal(name) || is_event_name(name) ||
           sli_is_built_in(name);
}

uint32_t sli_look_up_name(sli_parser *p, const sli_names *table, sli_span name)
{
    const char *whole = p->prefix ? sli_arena_join(p->scratch, p->prefix, name) : NULL;
    const uint32_t found = whole ? sli_names_find(table, whole) : 0;
    return found ? found : sli_names_find_span(table, name);
}

typedef struct name_table {
    const sli_names *names;
    const char *noun, *advice;
} name_table;

static name_table table_for(const sling_chart *chart, uint32_t use)
{
    const sli_symbols *symbols = &chart->symbols;
    switch (use) {
    case SLING_NAME_CALLED:
        return (name_table){&symbols->function_names, "function", "add it as a host function"};
    case SLING_NAME_PAYLOAD:
        return (name_table){&symbols->payload_names, "payload field", "add a payload row for it"};
    case SLING_NAME_STATE:
        return (name_table){&chart->state_names, "state", "add it, or give the state this name"};
    default:
        return (name_table){&symbols->variable_names, "variable",
                            "add it to the chart, or put a text in quotes"};
    }
}

static void refuse_undeclared(sli_parser *p, sli_span name, sli_span where, uint32_t use)
{
    const name_table table = table_for(p->chart, use);
    const sli_name_entry *entries = table.names->entries.items;
    sli_guess guess = {.word = name};
    for (size_t i = 0; i < table.names->entries.count; i++)
        sli_consider(&guess, entries[i].name);
    for (size_t i = 0; use == SLING_NAME_READ && i < sizeof literals / sizeof *literals; i++)
        sli_consider(&guess, sli_span_of(literals[i].name));
    if (use == SLING_NAME_CALLED)
        sli_consider_built_ins(&guess);

    const sli_quote quote = sli_quoted(name.length > 0 || use == SLING_NAME_STATE ? name : where);
    if (use == SLING_NAME_CALLED && sli_look_up_name(p, &p->chart->symbols.variable_names, name))
        sli_parse_error(p, where, "%s is a variable; remove the brackets", quote.text);
    else if (guess.best.length > 0)
        sli_parse_error(p, where, "no %s %s; did you mean %s?", table.noun, quote.text,
                        sli_quoted(guess.best).text);
    else
        sli_parse_error(p, where, "no %s %s; %s", table.noun, quote.text, table.advice);
}

/* The index of the state that "#7" gives the id of, or 0. */
static uint32_t state_by_id(const sling_chart *chart, sli_span name)
{
    uint64_t id = 0;
    if (!sli_starts_with(name, "#"))
        return 0;
    for (size_t i = 1; i < name.length; i++) {
        id = id * 10 + (uint64_t)(name.start[i] - '0');
        if (!sli_is_digit(name.start[i]) || id > UINT32_MAX)
            return 0;
    }
    return sli_state_index(chart, (sling_state_id)id);
}

void sli_report_name(sli_parser *p, sli_span name, sli_span where, uint32_t use)
{
    const char *copy = p->report && p->status == SLING_OK
                           ? sli_arena_copy_text(p->scratch, name.start, name.length)
                           : NULL;
    if (copy)
        p->report(copy, use, (size_t)(where.start - p->source), p->report_context);
}

uint32_t sli_resolve(sli_parser *p, sli_span name, sli_span where, uint32_t use)
{
    sli_report_name(p, name, where, use);
    if (!p->chart)
        return 0;
    uint32_t found = sli_look_up_name(p, table_for(p->chart, use).names, name);
    if (!found && use == SLING_NAME_STATE)
        found = state_by_id(p->chart, name);
    if (!found)
        refuse_undeclared(p, name, where, use);
    return found;
}

static sli_instruction load_of(sli_parser *p, uint32_t index)
{
    const sli_variable *variable = &p->chart->symbols.variables[index];
    const sling_variable_def *def = &variable->def;
    p->is_text = def->type == SLING_TEXT;
    sli_instruction load = {.type = (uint8_t)def->type, .count = (uint16_t)index};
    if (def->flags & SLING_CONSTANT) {
        p->is_text = sli_is_text(variable->value);
        load.value = variable->value;
    } else {
        load.op = sli_is_owned(variable) ? SLI_OP_OWNED : SLI_OP_FIELD;
        load.operand = sli_is_owned(variable) ? variable->word : (uint32_t)def->offset;
    }
    return load;
}

void sli_emit_load(sli_parser *p, uint32_t variable)
{
    if (variable)
        sli_emit(p, load_of(p, variable));
}

void sli_emit_assign(sli_parser *p, uint32_t variable)
{
    sli_emit(p, (sli_instruction){.op = SLI_OP_ASSIGN, .operand = variable});
    if (!variable || !(p->chart->symbols.variables[variable].def.flags & SLING_FIELD))
        return;
    const uint32_t told = sli_names_find(&p->chart->symbols.function_names, SLING_FIELD_ASSIGNED);
    if (told) {
        const sli_value id = sli_from_double(p->chart->symbols.variables[variable].def.id);
        sli_emit(p, (sli_instruction){.op = SLI_OP_PUSH, .value = id});
        sli_emit(p, (sli_instruction){.op = SLI_OP_CALL, .count = 1, .operand = told - 1});
        sli_emit_op(p, SLI_OP_POP);
    }
}

uint32_t sli_resolve_target(sli_parser *p, sli_span name, uint32_t use)
{
    const sli_quote quote = sli_quoted(name);
    if (sli_is_language_word(name))
        sli_parse_error(p, name, "%s cannot be assigned; use a variable with another name",
                        quote.text);
    else if (p->form == SLI_CONDITION)
        sli_parse_error(p, name,
                        "a condition cannot change %s; compare with ==, or assign in a script",
                        quote.text);
    const uint32_t index = sli_resolve(p, name, name, use);
    const uint32_t flags = index ? p->chart->symbols.variables[index].def.flags : 0;
    if (flags & SLING_CONSTANT)
        sli_parse_error(p, name, "%s is a constant; assign to a variable, or make it one",
                        quote.text);
    if ((flags & SLING_FIELD) && p->unfinished)
        p->unfinished->symbols.variables[index].is_read = 1;
    return index;
}

static void parse_event(sli_parser *p, sli_span whole)
{
    const int is_data = sli_span_is(whole, DATA);
    p->is_text = sli_span_is(whole, "_event.name");
    if (p->is_text) {
        sli_emit_input(p, whole.start, (sli_instruction){.op = SLI_OP_EVENT_NAME});
    } else if (is_data || sli_starts_with(whole, DATA ".")) {
        const sli_span name = sli_span_after(whole, strlen(DATA) + !is_data);
        const uint32_t number = sli_resolve(p, name, whole, SLING_NAME_PAYLOAD);
        sli_emit_input(p, whole.start, (sli_instruction){.op = SLI_OP_PAYLOAD, .operand = number});
    } else {
        sli_parse_error(p, whole, "%s is not supported; use _event.name or _event.data",
                        sli_quoted(whole).text);
    }
}

static void parse_variable(sli_parser *p, sli_span name)
{
    const uint32_t index = sli_resolve(p, name, name, SLING_NAME_READ);
    if (!index)
        return;
    const sli_variable *variable = &p->chart->symbols.variables[index];
    if ((variable->def.flags & SLING_CONSTANT) && !variable->has_value)
        sli_parse_error(p, name, "the constant %s has no value yet; put it before this one",
                        sli_quoted(name).text);
    if (p->unfinished)
        p->unfinished->symbols.variables[index].is_read = 1;
    sli_emit_input(p, name.start, load_of(p, index));
}

static int is_function(sli_parser *p, sli_span name)
{
    return sli_is_built_in(name) ||
           (p->chart && !sli_look_up_name(p, &p->chart->symbols.variable_names, name) &&
            sli_names_function(p, name));
}

void sli_parse_name(sli_parser *p, sli_span name)
{
    const sli_value *literal = find_literal(name);
    if (literal)
        sli_emit_value(p, *literal);
    else if (is_event_name(name))
        parse_event(p, name);
    else if (is_function(p, name))
        sli_parse_call(p, name);
    else
        parse_variable(p, name);
}
