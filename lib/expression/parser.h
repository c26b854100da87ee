/* The parser, which checks a source and compiles it in one pass, by recursive descent.
 *
 * The first error is kept, and makes the rest of the source look empty. So the functions here need
 * not test for one: they soon run out of tokens. */
#ifndef SLI_PARSER_H
#define SLI_PARSER_H

#include "../base/spelling.h"
#include "evaluate.h"
#include "lexer.h"

typedef enum sli_form {
    SLI_CONDITION,  /* an expression that neither assigns nor draws */
    SLI_EXPRESSION, /* one that may */
    SLI_STATEMENTS
} sli_form;

enum { SLI_REASON_SIZE = 320, SLI_QUOTE_SIZE = 64 };

typedef struct sli_parser {
    /* The caller sets these, and zeroes the rest once. */
    const sling_chart *chart; /* NULL to report names, and not look them up */
    /* The same chart, if it is being built and so may be changed. Without `chart`, it only says
     * which words are the names of functions. */
    sling_chart *unfinished;
    sli_arena *arena; /* for programs and texts */
    sli_arena *scratch;
    sli_names *texts;
    const char *prefix; /* names are tried with this before them first; or NULL */
    sling_name_fn report;
    void *report_context;
    int only_calls; /* as SLING_ONLY_CALLS says; only without a chart */

    sling_status status;
    size_t error_offset;
    char reason[SLI_REASON_SIZE];

    const char *source;
    sli_form form;
    sli_token token;
    const char *last_end;  /* of the token before */
    const char *statement; /* where the current one starts */
    const char *call_end;  /* of the last statement that was a call without arguments */
    uint32_t nesting;
    int is_joining; /* inside the arguments of a function that takes joined texts */
    int is_text;    /* the expression just parsed is known to give a text, on some path */

    sli_program program;
    sli_list instructions, inputs;
    uint32_t height;        /* of the stack */
    uint32_t constant_from; /* no instruction from here on needs a machine */
} sli_parser;

/* Returns NULL, with the parser's status set, if the source is wrong or memory runs out. */
const sli_program *sli_parse(sli_parser *p, const char *source, sli_form form);
/* Sets the line, column and offset of the error. */
void sli_locate_error(const sli_parser *p, sling_error_place *place);
/* Writes `column 3: ` and the reason. */
void sli_write_error(sli_text *text, const sli_parser *p);

/* Whether the language gives a name a meaning, so that no variable or function can have it. */
int sli_is_language_word(sli_span name);
/* Whether it is a keyword that only ECMAScript has, such as `throw`. A function may be named so. */
int sli_is_refused_word(sli_span name);

/* The rest is for the parser's own files. parser.c: */

typedef struct sli_quote {
    char text[SLI_QUOTE_SIZE];
} sli_quote;

/* A piece of the source for a message: in quotes, escaped, and cut short if it is long. */
sli_quote sli_quoted(sli_span span);
void sli_parse_error(sli_parser *p, sli_span where, const char *format, ...) SLI_PRINTF(3);
/* For a token that is not the `expected` thing. If it is ECMAScript that we lack, says so. */
void sli_unexpected(sli_parser *p, const char *expected);
/* Whether a word is a keyword, of ECMAScript's or of ours. */
int sli_is_reserved(sli_span word);

/* Whether a name that is not one in ECMAScript is that of a function here. */
int sli_names_function(sli_parser *p, sli_span name);
/* For what SLING_ONLY_CALLS does not allow. */
void sli_refuse_if_only_calls(sli_parser *p, sli_span where);

/* Returns the spelling of the token that it moves past. */
sli_span sli_advance(sli_parser *p);
int sli_is_at(const sli_parser *p, const char *spelling);
int sli_accept(sli_parser *p, const char *spelling);
void sli_expect(sli_parser *p, const char *spelling);
/* Calls `parse` one level deeper. */
void sli_parse_nested(sli_parser *p, void (*parse)(sli_parser *));

/* emit.c: */

static inline uint32_t sli_next_place(const sli_parser *p)
{
    return (uint32_t)p->instructions.count;
}

/* How many values it adds to the stack, when it does not jump. */
int sli_change_of_height(sli_instruction instruction);
void sli_emit(sli_parser *p, sli_instruction instruction);
void sli_emit_op(sli_parser *p, sli_opcode op);
void sli_emit_value(sli_parser *p, sli_value value);
/* For a load that the source from `start` to the last token spells. */
void sli_emit_input(sli_parser *p, const char *start, sli_instruction load);
/* For operands that begin at `start` and at `second`. */
void sli_emit_binary(sli_parser *p, sli_opcode op, uint32_t start, uint32_t second);
/* Jumps to one place form a list, which is 0 while empty. The first of these adds to a list, and
 * the second makes all of its jumps go to the next instruction. */
uint32_t sli_emit_jump(sli_parser *p, sli_opcode op, uint32_t list);
void sli_land_jumps(sli_parser *p, uint32_t list);
/* Replaces the `count` values whose code begins at `start` with one. */
void sli_replace_values(sli_parser *p, uint32_t start, uint32_t count, sli_value value);
/* Replaces the expression that begins at `start` with its value, if that is constant. */
void sli_fold(sli_parser *p, uint32_t start);
/* The value of the expression that begins at `start`, or undefined if that is not constant. */
sli_value sli_constant_at(const sli_parser *p, uint32_t start);
/* Makes a text, which must last, known to the chart. */
sli_value sli_intern(sli_parser *p, const char *text);

/* parse_statement.c and parse_expression.c: */

void sli_parse_statements(sli_parser *p);
void sli_parse_expression(sli_parser *p);

/* parse_name.c and parse_call.c. Each has just moved past `name`. */

void sli_parse_name(sli_parser *p, sli_span name);
void sli_parse_call(sli_parser *p, sli_span name);
/* The arguments of `sling.send` and the like, in parse_send.c. */
void sli_parse_send(sli_parser *p, sli_span name, uint32_t kind);
/* What the text token that the parser is at says, as it moves past; NULL without memory. */
const char *sli_take_text(sli_parser *p, sli_arena *arena);
/* Whether it is one of the language's own functions. */
int sli_is_built_in(sli_span name);
void sli_consider_built_ins(sli_guess *guess);
void sli_report_name(sli_parser *p, sli_span name, sli_span where, uint32_t use);
/* Reports a use of a name and, with a chart, looks it up. Gives its number, or 0 and an error. */
uint32_t sli_resolve(sli_parser *p, sli_span name, sli_span where, uint32_t use);
/* The number of a name in a table, with the parser's prefix or else without; or 0. */
uint32_t sli_look_up_name(sli_parser *p, const sli_names *table, sli_span name);
/* The index of a variable that may be assigned, or 0. */
uint32_t sli_resolve_target(sli_parser *p, sli_span name, uint32_t use);
void sli_emit_load(sli_parser *p, uint32_t variable);
void sli_emit_assign(sli_parser *p, uint32_t variable);

#endif
