/* The callbacks through which the engine calls the game's functions. Those have types in C, so each
 * way in which the chart calls one needs a call of its own. */
#include "../../expression/parser.h"
#include "c_names.h"
#include "c_text.h"
#include "code.h"

#include <stateling/scxml.h>

/* What a value on the stack is, as far as the chart shows. */
enum { NUMBER = 'n', TEXT = 't', UNKNOWN = '?' };

typedef struct survey {
    generator *g;
    char *variables; /* by index: TEXT if a script gives it one, else UNKNOWN */
    sli_names *seen; /* by function row: signatures that may have UNKNOWN in them */
    int has_learnt;  /* of a variable, in this round */
} survey;

static char kind_of_result(const survey *s, const sli_instruction *at)
{
    if (at->op == SLI_OP_PUSH)
        return sli_is_text(at->value) ? TEXT : NUMBER;
    if (at->op == SLI_OP_OWNED)
        return s->variables[at->count];
    if (at->op == SLI_OP_EVENT_NAME || at->op == SLI_OP_TYPEOF)
        return TEXT;
    return at->op == SLI_OP_PAYLOAD || at->op == SLI_OP_CALL ? UNKNOWN : NUMBER;
}

static void note_text(survey *s, uint32_t variable, char kind)
{
    if (kind != TEXT || s->variables[variable] == TEXT)
        return;
    s->variables[variable] = TEXT;
    s->has_learnt = 1;
}

static void add_signature(generator *g, sli_names *signatures, const char *letters)
{
    if (!sli_names_get(signatures, sli_span_of(letters)))
        put_name(g, signatures, letters, signatures);
}

static int is_result_used(const sli_program *program, uint32_t call)
{
    uint32_t next = call + 1;
    while (next < program->length && program->instructions[next].op == SLI_OP_JUMP)
        next += 1 + program->instructions[next].operand;
    return next == program->length || program->instructions[next].op != SLI_OP_POP;
}

/* Returns the kind of an expression's value. Of two branches, the later one decides. */
static char survey_program(survey *s, const sli_program *program)
{
    if (!program)
        return UNKNOWN;
    char *stack = take(s->g, program->stack_size + 1, 1);
    const uint32_t *heights = find_heights(s->g, program);
    for (uint32_t i = 0; i < program->length; i++) {
        const sli_instruction *at = &program->instructions[i];
        const uint32_t top = heights[i] + (uint32_t)sli_change_of_height(*at);
        if (at->op == SLI_OP_ASSIGN)
            note_text(s, at->operand, stack[top]);
        if (at->op == SLI_OP_CALL && s->seen && s->g->functions[at->operand]) {
            s->g->functions[at->operand]->gives_value |= is_result_used(program, i);
            add_signature(s->g, &s->seen[at->operand],
                          c_format(s->g, "%.*s", (int)at->count, stack + top));
        }
        if (at->op < SLI_OP_JUMP || at->op >= SLI_OP_CALL)
            stack[top] = kind_of_result(s, at);
    }
    return stack[1];
}

static void survey_chart(survey *s)
{
    const sling_chart *chart = s->g->chart;
    for (uint32_t i = 1; i <= chart->symbols.variable_count; i++) {
        const sli_variable *variable = &chart->symbols.variables[i];
        note_text(s, i, sli_is_text(variable->value) ? TEXT : UNKNOWN);
        note_text(s, i, survey_program(s, variable->initial));
    }
    for (uint32_t i = 0; i < chart->node_count; i++) {
        const sli_state_code *code = chart->nodes[i].code;
        if (!code)
            continue;
        survey_program(s, code->enter);
        survey_program(s, code->exit);
        survey_program(s, code->initial);
        for (uint32_t d = 0; d < code->duration_count; d++)
            survey_program(s, code->durations[d].program);
    }
    const sli_program *last[2] = {NULL, NULL};
    for (uint32_t i = 0; i < chart->row_count; i++) {
        const sli_row *row = &chart->rows[i];
        if (row->when != last[0])
            survey_program(s, last[0] = row->when);
        if (row->script != last[1])
            survey_program(s, last[1] = row->script);
    }
}

/* An unknown argument is a text if another call of that length has one there. */
static void resolve_signatures(generator *g, const sli_names *seen, game_function *function)
{
    const sli_name_entry *entries = seen->entries.items;
    uint64_t texts[SLING_MAX_ARGUMENTS + 1] = {0};
    for (size_t i = 0; i < seen->entries.count; i++)
        for (size_t at = 0; at < entries[i].name.length; at++)
            texts[entries[i].name.length] |= (uint64_t)(entries[i].name.start[at] == TEXT) << at;
    for (size_t i = 0; i < seen->entries.count; i++) {
        char *letters = (char *)c_format(g, "%s", entries[i].name.start);
        for (size_t at = 0; letters[at]; at++)
            if (letters[at] == UNKNOWN)
                letters[at] = texts[entries[i].name.length] >> at & 1 ? TEXT : NUMBER;
        add_signature(g, &function->signatures, letters);
    }
}

void find_signatures(generator *g)
{
    enum { MOST_ROUNDS = 8 }; /* each follows a text through one more variable */
    const uint32_t variable_count = g->chart->symbols.variable_count;
    const uint32_t function_count = g->chart->description.tables[SLI_FUNCTIONS].count;
    survey s = {g, memset(take(g, variable_count, 1), UNKNOWN, variable_count + 1), NULL, 1};
    for (int round = 0; round < MOST_ROUNDS && s.has_learnt; round++) {
        s.has_learnt = 0;
        survey_chart(&s);
    }
    s.seen = take(g, function_count, sizeof *s.seen);
    survey_chart(&s);
    for (uint32_t i = 0; i < function_count; i++)
        if (g->functions[i])
            resolve_signatures(g, &s.seen[i], g->functions[i]);
}

static const char *begin_call(generator *g, const game_function *function)
{
    return c_format(g, "%s((%s *)$call->user", function->identifier, g->user_type);
}

static const char *begin_callback(generator *g, c_text *out, const game_function *function,
                                  const char *verb, const char *declaration)
{
    const char *name = file_name(g, c_format(g, "%s %s", verb, function->identifier));
    c_blank(g, out);
    c_line(g, out, c_format(g, "%s\n{", declaration), name);
    return name;
}

static void print_function(generator *g, c_text *out, game_function *function)
{
    const sli_name_entry *entries = function->signatures.entries.items;
    function->as_function = begin_callback(
        g, out, function, "call",
        "static void %s(const sling_call *$call, const sling_value *$arguments, uint32_t "
        "$count, sling_value *$result)");
    for (size_t i = 0; i < function->signatures.entries.count; i++) {
        const char *letters = entries[i].name.start;
        const char *call = begin_call(g, function);
        for (unsigned at = 0; letters[at]; at++)
            call = c_format(g, "%s, $arguments[%u].%s", call, at,
                            letters[at] == TEXT ? "text" : "number");
        c_line(g, out, "%sif (sling_arguments_are(\"%s\", $arguments, $count))", i ? "else " : "",
               letters);
        c_line(g, out,
               function->gives_value ? "    *$result = SLING_RESULT(%s));" : "    (void)%s);",
               call);
    }
    if (function->signatures.entries.count > 0)
        c_line(g, out, "else\n    *$result = sling_wrong_arguments();\n}");
    else
        c_line(
            g, out,
            "(void)$call, (void)$arguments, (void)$count;\n*$result = sling_wrong_arguments();\n}");
}

void print_callbacks(generator *g, c_text *out)
{
    static const char action[] = "static void %s(const sling_call *$call)";
    const sli_name_entry *entries = g->game_functions.entries.items;
    for (size_t i = 0; i < g->game_functions.entries.count; i++) {
        game_function *function = entries[i].value.pointer;
        const char *call = begin_call(g, function);
        if (has_use(function, SLING_SCXML_FUNCTION))
            print_function(g, out, function);
        if (has_use(function, SLING_SCXML_GUARD)) {
            function->as_guard = begin_callback(g, out, function, "ask",
                                                "static int32_t %s(const sling_call *$call)");
            c_line(g, out, "return SLING_IS_TRUE(%s));\n}", call);
        }
        if (has_use(function, SLING_SCXML_UPDATE)) {
            function->as_update = begin_callback(g, out, function, "update", action);
            c_line(g, out, "(void)%s, $call->dt);\n}", call);
        }
        if (has_use(function, SLING_SCXML_ACTION)) {
            function->as_action = begin_callback(g, out, function, "do", action);
            c_line(g, out, "(void)%s);\n}", call);
        }
    }
}
