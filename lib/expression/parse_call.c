/* Calls: of the language's own functions, and of the host's. */
#include "parser.h"

enum { LARGEST_POWER = 1000 };

typedef struct built_in {
    const char *name;
    uint32_t op; /* or, for a send, its kind */
    void (*parse_arguments)(sli_parser *p, sli_span name, uint32_t op);
} built_in;

static void parse_one_number(sli_parser *p, sli_span name, uint32_t op)
{
    (void)name;
    sli_parse_nested(p, sli_parse_expression);
    sli_emit_op(p, (sli_opcode)op);
}

static void parse_numbers(sli_parser *p, sli_span name, uint32_t op)
{
    parse_one_number(p, name, SLI_OP_TO_NUMBER);
    while (sli_accept(p, ","))
        parse_one_number(p, name, op);
}

/* Only multiplication gives the same bits everywhere. */
static void parse_power(sli_parser *p, sli_span name, uint32_t op)
{
    sli_parse_nested(p, sli_parse_expression);
    sli_expect(p, ",");
    const uint32_t start = sli_next_place(p);
    sli_parse_nested(p, sli_parse_expression);
    const sli_value exponent = sli_constant_at(p, start);
    if (p->chart && (exponent > sli_from_double(LARGEST_POWER) ||
                     exponent != sli_from_double((int)sli_as_double(exponent))))
        sli_parse_error(p, name,
                        "Math.pow needs a constant, whole exponent from 0 to %d; for others, use "
                        "Math.sqrt or a host function",
                        LARGEST_POWER);
    sli_emit_op(p, (sli_opcode)op);
}

static void parse_random(sli_parser *p, sli_span name, uint32_t op)
{
    if (p->form == SLI_CONDITION)
        sli_parse_error(p, name,
                        "a condition cannot draw a random number; assign one to a "
                        "variable in a script, and test that");
    else if (p->unfinished)
        p->unfinished->symbols.draws = 1;
    sli_emit_op(p, (sli_opcode)op);
}

/* Machines keep the time of leaving only for the states that need it. */
static void keep_time_of_leaving(sli_parser *p, sli_span name, uint32_t state)
{
    const sli_state_code *known = p->chart->nodes[state].code;
    if (known && known->left_cell)
        return;
    if (!p->unfinished) {
        sli_parse_error(p, name,
                        "the machine does not know when that state was left; use since() "
                        "on it in the chart too");
        return;
    }
    sli_state_code *code = sli_code_of_state(p->unfinished, state);
    if (code) {
        code->left_cell = p->unfinished->layout.cell_count++;
        code->left_word = p->unfinished->layout.word_count++;
        p->unfinished->symbols.since_count++;
    }
}

/* For a parser at the bracket. A state's name needs no quotes, unless it has a space or a bracket.
 */
static sli_span take_state_name(sli_parser *p, sli_span *where)
{
    const char *start = sli_skip_white_space(p->token.span.start + p->token.span.length);
    *where = (sli_span){start, strcspn(start, " \t\n\r()'\"")};
    if (sli_is_at(p, "(") &&
        (sli_is_digit(*start) || sli_next_token(start).kind == SLI_TOKEN_NAME) && *start != '/') {
        p->token.span = *where;
        return sli_advance(p);
    }
    sli_expect(p, "(");
    *where = p->token.span;
    if (p->token.kind != SLI_TOKEN_TEXT)
        sli_unexpected(p, "a state's name in quotes");
    const char *text = p->status == SLING_OK ? sli_take_text(p, p->scratch) : NULL;
    return sli_span_of(text ? text : "");
}

static void parse_state(sli_parser *p, sli_span name, uint32_t op)
{
    sli_span where;
    const sli_span state_name = take_state_name(p, &where);
    const uint32_t state = sli_resolve(p, state_name, where, SLING_NAME_STATE);
    if (state && op == SLI_OP_SINCE)
        keep_time_of_leaving(p, name, state);
    sli_expect(p, ")");
    sli_emit_input(p, name.start, (sli_instruction){.op = (uint8_t)op, .operand = state});
}

static const built_in built_ins[] = {
    {"In", SLI_OP_IN, parse_state},
    {"timeIn", SLI_OP_TIME_IN, parse_state},
    {"since", SLI_OP_SINCE, parse_state},
    {"Math.abs", SLI_OP_ABS, parse_one_number},
    {"Math.ceil", SLI_OP_CEIL, parse_one_number},
    {"Math.floor", SLI_OP_FLOOR, parse_one_number},
    {"Math.fround", SLI_OP_FROUND, parse_one_number},
    {"Math.max", SLI_OP_MAX, parse_numbers},
    {"Math.min", SLI_OP_MIN, parse_numbers},
    {"Math.pow", SLI_OP_POWER, parse_power},
    {"Math.random", SLI_OP_RANDOM, parse_random},
    {"Math.round", SLI_OP_ROUND, parse_one_number},
    {"Math.sign", SLI_OP_SIGN, parse_one_number},
    {"Math.sqrt", SLI_OP_SQRT, parse_one_number},
    {"Math.trunc", SLI_OP_TRUNC, parse_one_number},
    {"sling.buffer", SLI_SEND_BUFFERED, sli_parse_send},
    {"sling.cancel", SLI_SEND_CANCEL, sli_parse_send},
    {"sling.raise", SLI_SEND_RAISED, sli_parse_send},
    {"sling.send", SLI_SEND_DELAYED, sli_parse_send},
};

static const built_in *find_built_in(sli_span name)
{
    for (size_t i = 0; i < sizeof built_ins / sizeof *built_ins; i++)
        if (sli_span_is(name, built_ins[i].name))
            return &built_ins[i];
    return NULL;
}

int sli_is_built_in(sli_span name)
{
    return find_built_in(name) != NULL;
}

void sli_consider_built_ins(sli_guess *guess)
{
    for (size_t i = 0; i < sizeof built_ins / sizeof *built_ins; i++)
        sli_consider(guess, sli_span_of(built_ins[i].name));
    if (sli_math_function(guess->word).length > 0)
        guess->best = sli_math_function(guess->word);
}

static uint32_t parse_arguments(sli_parser *p, int joins)
{
    const int was_joining = p->is_joining;
    uint32_t count = 0;
    p->is_joining = joins;
    sli_expect(p, "(");
    while (!sli_is_at(p, ")") && p->status == SLING_OK) {
        sli_refuse_if_only_calls(p, p->token.span);
        if (count++ == SLING_MAX_ARGUMENTS)
            sli_parse_error(p, p->token.span, "a call takes at most %d arguments; pass fewer",
                            SLING_MAX_ARGUMENTS);
        sli_parse_nested(p, sli_parse_expression);
        if (!sli_accept(p, ","))
            break;
    }
    sli_expect(p, ")");
    p->is_joining = was_joining;
    return count;
}

/* A guard may share its name. It is then the one that is meant without brackets, and wherever the
 * other is an action that is not a statement. */
static uint32_t resolve_function(sli_parser *p, sli_span name)
{
    const uint32_t guard = p->chart ? sli_look_up_name(p, &p->chart->symbols.guard_names, name) : 0;
    if (!guard)
        return sli_resolve(p, name, name, SLING_NAME_CALLED);
    const uint32_t other = sli_look_up_name(p, &p->chart->symbols.function_names, name);
    const int means_other = other && sli_is_at(p, "(") &&
                            (!sli_function_defs(&p->chart->description)[other - 1].action ||
                             name.start == p->statement);
    return means_other ? other : guard;
}

/* Not inlined, so that each level of nested calls does not keep room for these messages. */
static SLI_NOINLINE void check_arguments(sli_parser *p, sli_span name,
                                         const sling_function_def *def, int is_bare, uint32_t count)
{
    if (is_bare && !def->guard && !(def->flags & SLING_BARE_CALL))
        sli_parse_error(p, name, "%s is a function; add () to call it", sli_quoted(name).text);
    if (count > 0 && (def->guard || def->action))
        sli_parse_error(p, name, "%s takes no arguments; remove them", sli_quoted(name).text);
    if (count < def->min_arguments)
        sli_parse_error(p, name, "%s needs %u argument%s, but has %u; add the rest",
                        sli_quoted(name).text, (unsigned)def->min_arguments,
                        def->min_arguments == 1 ? "" : "s", (unsigned)count);
}

static void parse_host_call(sli_parser *p, sli_span name)
{
    static const sling_function_def unknown = {0};
    const uint32_t start = sli_next_place(p);
    const uint32_t number = resolve_function(p, name);
    const sling_function_def *def =
        number ? &sli_function_defs(&p->chart->description)[number - 1] : &unknown;
    const int is_bare = !sli_is_at(p, "(");
    const uint32_t count = is_bare ? 0 : parse_arguments(p, (def->flags & SLING_JOINS_TEXTS) != 0);
    check_arguments(p, name, def, is_bare, count);
    if (def->function || def->guard || def->action)
        sli_emit(p, (sli_instruction){
                        .op = SLI_OP_CALL, .count = (uint16_t)count, .operand = number - 1});
    else
        sli_replace_values(p, start, count, SLI_UNDEFINED);
    if (!is_bare && count == 0 && name.start == p->statement)
        p->call_end = p->last_end;
    p->is_text = 0;
}

void sli_parse_call(sli_parser *p, sli_span name)
{
    const built_in *own = find_built_in(name);
    if (!own) {
        parse_host_call(p, name);
        return;
    }
    const uint32_t start = sli_next_place(p);
    if (!sli_span_is(name, "In"))
        sli_refuse_if_only_calls(p, name);
    if (own->parse_arguments == parse_state) {
        parse_state(p, name, own->op);
    } else {
        sli_expect(p, "(");
        own->parse_arguments(p, name, own->op);
        sli_expect(p, ")");
    }
    p->is_text = 0;
    sli_fold(p, start);
}
