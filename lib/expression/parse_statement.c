/* Statements: expressions, `var`, `if` and blocks. */
#include "parser.h"

static void parse_statement(sli_parser *p);

/* As in ECMAScript, a line break can replace a semicolon where the statement cannot continue.
 * Between calls without arguments, a space can too: `duck() roll()`. */
static void end_statement(sli_parser *p)
{
    if (!sli_accept(p, ";") && !sli_is_at(p, "}") && p->token.kind != SLI_TOKEN_END &&
        !p->token.starts_line && (p->last_end != p->call_end || p->token.kind != SLI_TOKEN_NAME))
        sli_unexpected(p, "an operator or \";\"");
}

/* The builder has declared the names already. */
static void parse_declarations(sli_parser *p)
{
    do {
        if (p->token.kind != SLI_TOKEN_NAME) {
            sli_unexpected(p, "a name");
            return;
        }
        const uint32_t variable = sli_resolve_target(p, sli_advance(p), SLING_NAME_DECLARED);
        if (sli_accept(p, "=")) {
            sli_parse_expression(p);
            sli_emit_assign(p, variable);
            sli_emit_op(p, SLI_OP_POP);
        }
    } while (sli_accept(p, ","));
    end_statement(p);
}

/* A chain of `else if` is a loop here, so its length does not count as nesting. */
static void parse_if(sli_parser *p)
{
    uint32_t to_end = 0;
    int has_else = 0;
    do {
        sli_expect(p, "(");
        sli_parse_nested(p, sli_parse_expression);
        sli_expect(p, ")");
        const uint32_t to_else = sli_emit_jump(p, SLI_OP_JUMP_UNLESS, 0);
        sli_parse_nested(p, parse_statement);
        has_else = sli_accept(p, "else");
        if (has_else)
            to_end = sli_emit_jump(p, SLI_OP_JUMP, to_end);
        sli_land_jumps(p, to_else);
    } while (has_else && sli_accept(p, "if"));
    if (has_else)
        sli_parse_nested(p, parse_statement);
    sli_land_jumps(p, to_end);
}

static void parse_statement(sli_parser *p)
{
    if (sli_accept(p, "{")) {
        sli_parse_statements(p);
        sli_expect(p, "}");
    } else if (sli_accept(p, "if")) {
        parse_if(p);
    } else if (sli_accept(p, "var")) {
        parse_declarations(p);
    } else if (!sli_accept(p, ";")) {
        p->statement = p->token.span.start;
        sli_parse_expression(p);
        sli_emit_op(p, SLI_OP_POP);
        end_statement(p);
    }
}

void sli_parse_statements(sli_parser *p)
{
    while (p->token.kind != SLI_TOKEN_END && !sli_is_at(p, "}")) {
        if (sli_is_at(p, "{"))
            sli_parse_nested(p, parse_statement);
        else
            parse_statement(p);
    }
}
