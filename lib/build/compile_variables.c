/* Checks the variables, adds those that `var` declares, and works out their first values. */
#include "compile.h"

#define FIRST_PICKED_ID UINT32_C(0x80000000)

/* The names of the variables that have rows, and then of those that only `var` declares. */
typedef struct variable_names {
    sli_compiler *compiler;
    sli_names names;
    const char *prefix;
} variable_names;

static void note_declaration(const char *name, uint32_t use, size_t offset, void *context)
{
    variable_names *found = context;
    (void)offset;
    if (use != SLING_NAME_DECLARED || sli_names_get(&found->names, sli_span_of(name)))
        return;
    const char *whole = sli_arena_join(found->compiler->arena, found->prefix, sli_span_of(name));
    if (whole && !sli_names_get(&found->names, sli_span_of(whole)))
        sli_names_put(&found->compiler->scratch, &found->names, sli_span_of(whole), found);
}

/* Stops quietly at a mistake, which is reported when the script is compiled. */
static void find_declarations(variable_names *found, const char *script, const char *prefix)
{
    if (!script || !strstr(script, "var"))
        return;
    sli_parser p = {.unfinished = found->compiler->chart,
                    .arena = &found->compiler->scratch,
                    .scratch = &found->compiler->scratch,
                    .prefix = prefix,
                    .report = note_declaration,
                    .report_context = found};
    found->prefix = prefix ? prefix : "";
    sli_parse(&p, script, SLI_STATEMENTS);
}

static void find_in_state(variable_names *found, const sling_state_def *def)
{
    find_declarations(found, def->enter_script, def->name_prefix);
    find_declarations(found, def->exit_script, def->name_prefix);
    find_declarations(found, def->initial_script, def->name_prefix);
}

/* A row may share its script with the row before. */
static void find_in_transitions(variable_names *found, const sli_description *description)
{
    const sling_transition_def *rows = sli_transition_defs(description);
    for (uint32_t i = 0; i < description->tables[SLI_TRANSITIONS].count; i++)
        if (i == 0 || rows[i].script != rows[i - 1].script ||
            rows[i].name_prefix != rows[i - 1].name_prefix)
            find_declarations(found, rows[i].script, rows[i].name_prefix);
}

static int collect_names(variable_names *found)
{
    sli_compiler *compiler = found->compiler;
    const sling_chart *chart = compiler->chart;
    for (uint32_t i = 0; i < chart->description.tables[SLI_VARIABLES].count; i++) {
        compiler->variable = &sli_variable_defs(&chart->description)[i];
        const sli_span name = sli_span_of(compiler->variable->name);
        if (sli_names_get(&found->names, name))
            return sli_reject(compiler, "two have this name; rename one");
        sli_names_put(&compiler->scratch, &found->names, name, found);
    }
    compiler->variable = NULL;
    for (const sli_node *node = chart->nodes; node < chart->nodes + chart->node_count; node++)
        find_in_state(found, node->def);
    find_in_transitions(found, &chart->description);
    if (compiler->scratch.failed || compiler->arena->failed)
        return sli_reject_for_memory(compiler);
    return found->names.entries.count <= SLING_MAX_VARIABLES ||
           sli_reject_for_limit(compiler, "too many variables", SLING_MAX_VARIABLES);
}

static const char *fault_of_field(const sling_variable_def *def)
{
    if (def->type == SLING_ANY || def->type == SLING_TEXT)
        return "a field must be a number or a bool; set its type to SLING_FLOAT or the like";
    if (def->initial || def->value != 0 || def->state)
        return "a field's value is the struct's; remove `initial`, `value` and `state`";
    return def->offset > INT32_MAX ? "its offset is over 2 GB; use offsetof" : NULL;
}

static const char *fault_of(const sling_chart *chart, const sling_variable_def *def)
{
    const uint32_t state = sli_state_index(chart, def->state);
    if (sli_is_language_word(sli_span_of(def->name)))
        return "the language uses this name; choose another";
    if (def->flags > SLING_CONSTANT && def->flags != SLING_RESET_ON_ENTRY)
        return "its flags are unknown or clash; use one of SLING_FIELD, SLING_CONSTANT and "
               "SLING_RESET_ON_ENTRY, or 0";
    if (def->flags == SLING_RESET_ON_ENTRY && !def->state)
        return "SLING_RESET_ON_ENTRY needs a state to enter; set `state`";
    if (def->type > (def->flags & SLING_FIELD ? SLING_VALUE : SLING_INT64))
        return "its type is unknown; use SLING_FLOAT or the like";
    if (def->flags & SLING_FIELD)
        return fault_of_field(def);
    if (def->offset)
        return "only a field has an offset; add SLING_FIELD, or remove `offset`";
    if (def->value != 0 && (def->initial || def->type == SLING_TEXT))
        return def->initial ? "`initial` and `value` clash; keep one"
                            : "`value` is a number; put a text in `initial`, in quotes";
    if (def->state && (def->flags & SLING_CONSTANT))
        return "a constant has its value from the start; remove `state`";
    if (def->state && (!state || sli_is_history(&chart->nodes[state])))
        return "`state` names no state that can enter; correct it, or use 0";
    return NULL;
}

static int index_variable(sli_compiler *compiler, uint32_t index)
{
    sling_chart *chart = compiler->chart;
    sli_symbols *symbols = &chart->symbols;
    sli_variable *variable = &symbols->variables[index];
    const sling_variable_def *def = compiler->variable = &variable->def;
    const char *fault = fault_of(chart, def);
    if (fault)
        return sli_reject(compiler, "%s", fault);
    sli_id_slot *slot = sli_ids_slot(&symbols->variable_ids, def->id);
    if (slot->id)
        return sli_reject(compiler, "id %u is also that of %s; give each variable its own",
                          (unsigned)def->id,
                          sli_label_of(symbols->variables[slot->index].def.name, 0).text);
    if (def->id)
        *slot = (sli_id_slot){def->id, index};
    sli_names_add(&symbols->variable_names, def->name, index);
    if (sli_is_owned(variable)) {
        variable->word = chart->layout.word_count++;
        symbols->owned[symbols->owned_count++] = index;
    }
    return 1;
}

static void pick_ids(sli_symbols *symbols)
{
    sling_variable_id id = FIRST_PICKED_ID;
    for (uint32_t index = 1; index <= symbols->variable_count; index++) {
        if (symbols->variables[index].def.id)
            continue;
        while (sli_ids_find(&symbols->variable_ids, id))
            id++;
        symbols->variables[index].def.id = id;
        *sli_ids_slot(&symbols->variable_ids, id) = (sli_id_slot){id, index};
    }
}

static const sli_program *program_for(sli_compiler *compiler, sli_value value)
{
    const sli_instruction push = {.op = SLI_OP_PUSH, .value = value};
    const sli_program program = {.instructions =
                                     sli_arena_copy(compiler->arena, &push, sizeof push),
                                 .length = 1,
                                 .stack_size = 1};
    return sli_arena_copy(compiler->arena, &program, sizeof program);
}

static int is_constant(const sli_program *initial)
{
    return !initial || (initial->length == 1 && initial->instructions[0].op == SLI_OP_PUSH);
}

static int compile_first_value(sli_compiler *compiler, sli_variable *variable)
{
    const sling_variable_def *def = &variable->def;
    if (!sli_compile_source(compiler, "initial", def->initial, SLI_EXPRESSION, &variable->initial))
        return 0;
    if (!is_constant(variable->initial) && (def->flags & SLING_CONSTANT)) {
        sli_parse_error(
            &compiler->parser, sli_span_of(def->initial),
            "a constant's value can use only constants; change it, or make this a variable");
        if (!sli_reject_source(compiler, "initial", &variable->initial))
            return 0;
    }
    const sli_program *initial = variable->initial;
    const int is_known = is_constant(initial);
    sli_value value = def->type == SLING_TEXT ? SLI_EMPTY_TEXT : sli_from_double(def->value);
    if (initial)
        value = is_known ? initial->instructions[0].value : SLI_UNDEFINED;
    if (!sli_fit_to_type(compiler->chart, def->type, &value))
        return sli_reject(compiler, "its `initial` is not a text; put it in quotes");
    if (is_known)
        variable->initial = def->state ? program_for(compiler, value) : NULL;
    variable->value = def->state ? SLI_UNDEFINED : value;
    variable->has_value = 1;
    return sli_fit_to_type(compiler->chart, def->type, &variable->value);
}

/* Constants go first, so that any variable can use them. */
static int compile_first_values(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    sli_variable *variables = chart->symbols.variables;
    const uint32_t count = chart->description.tables[SLI_VARIABLES].count;
    static const uint32_t homes[] = {SLING_CONSTANT, 0};
    for (size_t home = 0; home < sizeof homes / sizeof *homes; home++) {
        for (uint32_t i = 0; i < count; i++) {
            compiler->variable = &sli_variable_defs(&chart->description)[i];
            if ((compiler->variable->flags & (SLING_FIELD | SLING_CONSTANT)) == homes[home] &&
                !compile_first_value(compiler, &variables[i + 1]))
                return 0;
        }
    }
    compiler->variable = NULL;
    for (uint32_t index = count; index > 0; index--) {
        const uint32_t state = sli_state_index(chart, variables[index].def.state);
        sli_state_code *code = variables[index].initial ? sli_code_of_state(chart, state) : NULL;
        if (code) {
            variables[index].next = code->first_variable;
            code->first_variable = index;
        }
    }
    return 1;
}

int sli_compile_variables(sli_compiler *compiler)
{
    sling_chart *chart = compiler->chart;
    sli_symbols *symbols = &chart->symbols;
    variable_names found = {.compiler = compiler};
    if (!collect_names(&found))
        return 0;
    const uint32_t count = symbols->variable_count = (uint32_t)found.names.entries.count;
    if (count == 0)
        return 1;
    symbols->variables = sli_arena_allocate(compiler->arena, count + 1, sizeof(sli_variable));
    symbols->owned = sli_arena_allocate(compiler->arena, count, sizeof *symbols->owned);
    if (!symbols->variables || !symbols->owned ||
        !sli_ids_make(&symbols->variable_ids, compiler->arena, count) ||
        !sli_names_make(&symbols->variable_names, compiler->arena, count))
        return sli_reject_for_memory(compiler);

    chart->layout.variables_word = chart->layout.word_count;
    for (uint32_t i = 0; i < count; i++) {
        sli_variable *variable = &symbols->variables[i + 1];
        variable->value = SLI_UNDEFINED;
        if (i < chart->description.tables[SLI_VARIABLES].count)
            variable->def = sli_variable_defs(&chart->description)[i];
        else
            variable->def.name = ((sli_name_entry *)found.names.entries.items)[i].name.start;
        if (!index_variable(compiler, i + 1))
            return 0;
    }
    chart->layout.variables_cell = chart->layout.cell_count;
    chart->layout.cell_count += (symbols->owned_count + 15) / 16;
    pick_ids(symbols);
    return compile_first_values(compiler);
}
