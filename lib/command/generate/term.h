/* The values on a program's stack, as pieces of C. This is for code.c. */
#ifndef GENERATE_TERM_H
#define GENERATE_TERM_H

#include "code.h"

typedef enum term_type {
    TERM_INTEGER, /* an int or an int64_t, which a double would hold exactly; never -0 */
    TERM_FLOAT,
    TERM_DOUBLE,
    TERM_BOOL,
    TERM_TRUTH, /* only whether it counts as true is known */
    TERM_WORD,  /* any value, as a machine keeps it */
    TERM_CALL   /* whatever a function of the game returns */
} term_type;

/* How tightly a piece of C binds. */
typedef enum binding {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_FULLY
} binding;

typedef struct term {
    term_type type;
    const char *text;
    binding binds;
    int is_constant;
    sli_value value;    /* of a constant */
    double least, most; /* of an integer */
    int is_wide;        /* an int64_t */
} term;

/* One condition or statement that is being translated. */
typedef struct translation {
    generator *g;
    const code_spelling *spelling;
    const char *checks; /* what must be true for the C to be right, joined by `&&`; or NULL */
    int has_failed;     /* it needs the evaluator */
    int may_be_gone;    /* a call may have freed the machine, and nothing has tested for that */
} translation;

/* Gives a term that serves until the translation is thrown away. */
term give_up(translation *t);
void require(translation *t, const char *check);
/* Its text, in brackets unless it binds at least so tightly. */
const char *operand(translation *t, term x, binding tightly);

term constant_term(translation *t, sli_value value);
term integer_term(const char *text, binding binds, double least, double most);
/* For a value in a struct. */
term typed_term(translation *t, const char *text, uint32_t type);

/* These convert as the evaluator does, and add the checks that it takes. */
term as_number(translation *t, term x); /* an integer, a float or a double */
term as_double(translation *t, term x);
term as_truth(translation *t, term x);
term as_word(translation *t, term x);
/* What a variable of that type holds once `x` is assigned to it. */
term as_type(translation *t, term x, uint32_t type);

/* operators.c: */

term apply_unary(translation *t, sli_opcode op, term x);
/* Also for SLI_OP_AND and SLI_OP_OR. */
term apply_binary(translation *t, sli_opcode op, term left, term right);
term apply_choice(translation *t, term test, term first, term second);

/* expression.c: */

/* For instructions that leave one value, and assign nothing. */
term translate(translation *t, const sli_program *program, uint32_t first, uint32_t end);
/* The place of a variable that is not constant, which can be assigned. */
const char *place_of_variable(translation *t, uint32_t index);

#endif
