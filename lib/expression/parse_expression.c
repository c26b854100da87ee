/* Operators, from those that bind most tightly to assignment. What does not recurse is kept out of
 * line, so that each level of nesting takes little stack. */
#include "parser.h"

typedef struct operator_info {
    const char *spelling;
    sli_opcode op;
    int precedence;
} operator_info;

enum { ASSIGNMENT, DISJUNCTION, CONJUNCTION, EQUALITY, ORDER, SUM, PRODUCT };

static const operator_info operators[] = {
    {"=", SLI_OP_ASSIGN, ASSIGNMENT},
    {"+=", SLI_OP_ADD, ASSIGNMENT},
    {"-=", SLI_OP_SUBTRACT, ASSIGNMENT},
    {"*=", SLI_OP_MULTIPLY, ASSIGNMENT},
    {"/=", SLI_OP_DIVIDE, ASSIGNMENT},
    {"%=", SLI_OP_REMAINDER, ASSIGNMENT},
    {"||", SLI_OP_OR, DISJUNCTION},
    {"or", SLI_OP_OR, DISJUNCTION},
    {"&&", SLI_OP_AND, CONJUNCTION},
    {"and", SLI_OP_AND, CONJUNCTION},
    {"==", SLI_OP_EQUAL, EQUALITY},
    {"!=", SLI_OP_NOT_EQUAL, EQUALITY},
    {"===", SLI_OP_SAME, EQUALITY},
    {"!==", SLI_OP_NOT_SAME, EQUALITY},
    {"<", SLI_OP_LESS, ORDER},
    {"<=", SLI_OP_LESS_OR_EQUAL, ORDER},
    {">", SLI_OP_GREATER, ORDER},
    {">=", SLI_OP_GREATER_OR_EQUAL, ORDER},
    {"+", SLI_OP_ADD, SUM},
    {"-", SLI_OP_SUBTRACT, SUM},
    {"*", SLI_OP_MULTIPLY, PRODUCT},
    {"/", SLI_OP_DIVIDE, PRODUCT},
    {"%", SLI_OP_REMAINDER, PRODUCT},
};

static const operator_info *operator_of(sli_span spelling)
{
    for (size_t i = 0; spelling.length > 0 && i < sizeof operators / sizeof *operators; i++)
        if (*spelling.start == *operators[i].spelling &&
            sli_span_is(spelling, operators[i].spelling))
            return &operators[i];
    return NULL;
}

static int is_step(sli_span spelling)
{
    return sli_span_is(spelling, "++") || sli_span_is(spelling, "--");
}

/* For an assignment that begins at `first`. `y = x++` counts as reading x, but `x++` does not. */
static void load_target(sli_parser *p, uint32_t variable, const char *first)
{
    sli_emit_load(p, variable);
    if (variable && p->unfinished && first != p->statement)
        p->unfinished->symbols.variables[variable].is_read = 1;
}

static SLI_NOINLINE void parse_step(sli_parser *p, sli_span name, sli_span step)
{
    const uint32_t variable = sli_resolve_target(p, name, SLING_NAME_ASSIGNED);
    const int is_prefix = step.start < name.start;
    if (!is_prefix) {
        sli_emit_load(p, variable);
        sli_emit_op(p, SLI_OP_TO_NUMBER);
    }
    load_target(p, variable, is_prefix ? step.start : name.start);
    sli_emit_value(p, sli_from_double(*step.start == '+' ? -1 : 1));
    sli_emit_op(p, SLI_OP_SUBTRACT); /* which, unlike adding, turns a text into a number */
    sli_emit_assign(p, variable);
    if (!is_prefix)
        sli_emit_op(p, SLI_OP_POP);
}

/* ECMAScript would take a bracket after a value for a call, even on the next line. */
static void refuse_call(sli_parser *p)
{
    if (sli_is_at(p, "("))
        sli_unexpected(p, "an operator or \";\"");
}

const char *sli_take_text(sli_parser *p, sli_arena *arena)
{
    const sli_span token = sli_advance(p);
    char *text = sli_arena_take(arena, token.length, 1);
    if (text)
        sli_unquote(token, text);
    return text;
}

static SLI_NOINLINE void parse_text(sli_parser *p)
{
    const sli_span token = p->token.span;
    const char *text = sli_take_text(p, p->arena);
    sli_refuse_if_only_calls(p, token);
    if (!text)
        return;
    sli_report_name(p, sli_span_of(text), token, SLING_NAME_TEXT);
    sli_emit_value(p, sli_intern(p, text));
}

static SLI_NOINLINE int is_at_name(sli_parser *p)
{
    const sli_span name = p->token.span;
    return p->token.kind == SLI_TOKEN_NAME &&
           (!sli_is_reserved(name) || (sli_is_refused_word(name) && sli_names_function(p, name)));
}

static void parse_primary(sli_parser *p)
{
    if (p->token.kind == SLI_TOKEN_NUMBER) {
        const sli_value number = p->token.number;
        sli_advance(p);
        sli_emit_value(p, number);
    } else if (p->token.kind == SLI_TOKEN_TEXT) {
        parse_text(p);
    } else if (is_at_name(p)) {
        const sli_span name = sli_advance(p);
        if (is_step(p->token.span) && !p->token.starts_line)
            parse_step(p, name, sli_advance(p));
        else if (sli_is_at(p, "("))
            sli_parse_call(p, name);
        else
            sli_parse_name(p, name);
    } else if (sli_accept(p, "(")) {
        sli_parse_nested(p, sli_parse_expression);
        sli_expect(p, ")");
    } else {
        sli_unexpected(p, "a value");
    }
}

static void parse_unary(sli_parser *p);

static void parse_prefixed(sli_parser *p, sli_opcode op)
{
    static const sli_value one_of_each_type[] = {0, SLI_UNDEFINED, SLI_TRUE, SLI_FIRST_OBJECT,
                                                 SLI_EMPTY_TEXT};
    const uint32_t start = sli_next_place(p);
    const sli_span spelling = sli_advance(p);
    if (sli_is_at(p, "(")) /* the bracket counts as the level */
        parse_unary(p);
    else
        sli_parse_nested(p, parse_unary);
    const operator_info *next = operator_of(p->token.span);
    if (sli_span_is(spelling, "not") && next && next->precedence >= EQUALITY)
        sli_parse_error(p, spelling,
                        "\"not\" could cover all or part of what follows; write "
                        "not (a > b), or (not a) > b");
    for (size_t i = 0; op == SLI_OP_TYPEOF && i < sizeof one_of_each_type / sizeof(sli_value); i++)
        sli_intern(p, sli_type_name(one_of_each_type[i]));
    sli_emit_op(p, op);
    p->is_text = op == SLI_OP_TYPEOF;
    sli_fold(p, start);
}

static void parse_unary(sli_parser *p)
{
    if (sli_is_at(p, "!") || sli_is_at(p, "not")) {
        parse_prefixed(p, SLI_OP_NOT);
    } else if (sli_is_at(p, "-")) {
        parse_prefixed(p, SLI_OP_NEGATE);
    } else if (sli_is_at(p, "+")) {
        parse_prefixed(p, SLI_OP_TO_NUMBER);
    } else if (sli_is_at(p, "typeof")) {
        parse_prefixed(p, SLI_OP_TYPEOF);
    } else if (is_step(p->token.span)) {
        const sli_span step = sli_advance(p);
        if (p->token.kind == SLI_TOKEN_NAME)
            parse_step(p, sli_advance(p), step);
        else
            sli_unexpected(p, "a variable");
    } else {
        parse_primary(p);
    }
    refuse_call(p);
}

/* For an operator whose right operand has just been parsed. */
static SLI_NOINLINE void finish_binary(sli_parser *p, sli_opcode op, sli_span where, uint32_t start,
                                       uint32_t second, int is_left_text)
{
    p->is_text = op == SLI_OP_ADD && (is_left_text || p->is_text);
    if (op == SLI_OP_ADD && p->is_joining)
        op = SLI_OP_JOIN;
    else if (p->is_text && p->chart)
        sli_parse_error(p, where,
                        "joining texts is not supported, except for a log; choose among "
                        "whole texts with ?:");
    sli_emit_binary(p, op, start, second);
}

static int is_loose_equality(const operator_info *info)
{
    return info->op == SLI_OP_EQUAL || info->op == SLI_OP_NOT_EQUAL;
}

/* The operator after the name that the parser is at, or NULL. */
static SLI_NOINLINE const operator_info *operator_after_name(const sli_parser *p)
{
    const sli_span name = p->token.span;
    return p->token.kind == SLI_TOKEN_NAME
               ? operator_of(sli_next_token(name.start + name.length).span)
               : NULL;
}

/* `null` is undefined. The only operators that take it are `==` and `!=`, as ECMAScript's others
 * tell the two apart. */
static int accept_null(sli_parser *p, const operator_info *before)
{
    if (!sli_is_at(p, "null"))
        return 0;
    const operator_info *after = operator_after_name(p);
    const int binds_after = !before || (after && after->precedence > before->precedence);
    const operator_info *taker = binds_after ? after : before;
    return (!taker || is_loose_equality(taker)) && sli_accept(p, "null");
}

/* Parses the right operand of `before`; or, if that is NULL, all but `?:` and assignment. */
static void parse_binary(sli_parser *p, const operator_info *before)
{
    const int least_precedence = before ? before->precedence + 1 : DISJUNCTION;
    const uint32_t start = sli_next_place(p);
    if (accept_null(p, before))
        sli_emit_value(p, SLI_UNDEFINED);
    else
        parse_unary(p);
    for (const operator_info *info;
         (info = operator_of(p->token.span)) != NULL && info->precedence >= least_precedence;) {
        const sli_span where = sli_advance(p);
        const int is_left_text = p->is_text;
        const int is_logical = info->precedence <= CONJUNCTION;
        const uint32_t to_end = is_logical ? sli_emit_jump(p, info->op, 0) : 0;
        const uint32_t second = sli_next_place(p);
        parse_binary(p, info);
        sli_land_jumps(p, to_end);
        if (is_logical)
            p->is_text |= is_left_text;
        else
            finish_binary(p, info->op, where, start, second, is_left_text);
        sli_fold(p, start);
    }
}

static void parse_conditional(sli_parser *p)
{
    const uint32_t start = sli_next_place(p);
    parse_binary(p, NULL);
    if (operator_of(p->token.span))
        sli_parse_error(p, p->token.span, "only a variable can be assigned; to compare, use ==");
    if (!sli_accept(p, "?"))
        return;
    const uint32_t to_else = sli_emit_jump(p, SLI_OP_JUMP_UNLESS, 0);
    sli_parse_nested(p, sli_parse_expression);
    const int is_first_text = p->is_text;
    sli_expect(p, ":");
    const uint32_t to_end = sli_emit_jump(p, SLI_OP_JUMP, 0);
    sli_land_jumps(p, to_else);
    p->height--; /* only one of the two values is pushed */
    sli_parse_nested(p, sli_parse_expression);
    sli_land_jumps(p, to_end);
    p->is_text |= is_first_text;
    sli_fold(p, start);
}

static void parse_assignment(sli_parser *p, sli_opcode op)
{
    const uint32_t start = sli_next_place(p);
    const sli_span name = sli_advance(p);
    const uint32_t variable = sli_resolve_target(p, name, SLING_NAME_ASSIGNED);
    const sli_span where = sli_advance(p);
    if (op != SLI_OP_ASSIGN)
        load_target(p, variable, name.start);
    const int is_left_text = p->is_text;
    sli_parse_nested(p, sli_parse_expression);
    if (op != SLI_OP_ASSIGN)
        finish_binary(p, op, where, start, start + 1, is_left_text);
    sli_emit_assign(p, variable);
}

void sli_parse_expression(sli_parser *p)
{
    const operator_info *next = operator_after_name(p);
    if (next && next->precedence == ASSIGNMENT)
        parse_assignment(p, next->op);
    else
        parse_conditional(p);
}
