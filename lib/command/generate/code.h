/* Conditions and scripts as C, with exactly the evaluator's results.
 *
 * Where types are known, that is plain C. A value without a type is first tested for the type that
 * its use suggests. If it has another, and for all that is rare, the C calls the evaluator for that
 * one statement. So every program can be printed. */
#ifndef GENERATE_CODE_H
#define GENERATE_CODE_H

#include "generator.h"

/* How the C around a program spells what the program needs. */
typedef struct code_spelling {
    const char *character; /* a pointer to the game's type, which is not NULL if a field is used */
    const char *cell;      /* a format with one %u: "cells[%u]" */
    const char *word;      /* likewise; it can be assigned */
    const char *now;
    const char *payload, *payload_size;
    /* A format with two %u, the first instruction and one past the last: a call that evaluates
     * those as the engine does. For a condition it gives the truth, and for a script whether it
     * goes on. */
    const char *evaluate;
    /* Lines that follow each call of the game or of the evaluator in a script, as the machine may
     * have been freed; or NULL. They do not follow the last statement. */
    const char *after_call;
    /* The test that follows a call in a condition: true unless it was freed. Or NULL. */
    const char *is_alive;
} code_spelling;

/* Whether a program calls a function, or asks anything else of the engine. */
int calls_host(const sli_program *program);

/* The height of the stack before each instruction, and at the end. */
uint32_t *find_heights(generator *g, const sli_program *program);

/* An expression that is 0 or 1, and can be an operand of `&&`. */
const char *condition_in_c(generator *g, const code_spelling *spelling, const sli_program *program);
/* Statements. They declare nothing outside their own braces. */
void print_script(generator *g, c_text *out, const code_spelling *spelling,
                  const sli_program *program);

#endif
