/* Writing C: lines, comments and literals.
 *
 * In a format, `$call` stands for a parameter or a local variable. It is written as `call`, unless
 * the game has a function or a type of that name. `$_` is the character's variable. */
#ifndef GENERATE_C_TEXT_H
#define GENERATE_C_TEXT_H

#include "generator.h"

const char *c_format(generator *g, const char *format, ...) SLI_PRINTF(2);

/* Writes lines, which `\n` separates. Braces at their ends set the indentation, and a long line is
 * broken. A user's text must come through c_string() or c_remark(). */
void c_line(generator *g, c_text *out, const char *format, ...) SLI_PRINTF(3);
/* Writes an empty line, unless one is there or a brace has just opened. */
void c_blank(generator *g, c_text *out);
/* Writes a comment on lines of its own. The values may be any text. */
void c_comment(generator *g, c_text *out, const char *format, ...) SLI_PRINTF(3);
void c_append(generator *g, c_text *out, const c_text *more);
/* The same, but indented as the next line would be. */
void c_nest(generator *g, c_text *out, const c_text *more);
const char *c_contents(generator *g, const c_text *text);
/* Whether the text has this identifier: for leaving out a variable that nothing uses. */
int c_mentions(const c_text *text, const char *identifier);

/* A short comment with any text in it, for the end of a line. */
const char *c_remark(generator *g, const char *text);
/* An expression for any text, or for NULL. A long one is defined once, in `text_section`. */
const char *c_string(generator *g, const char *text);
/* An expression of type double with exactly this value. */
const char *c_double(generator *g, sli_value number);
/* The shortest literal that gives this float, which must be finite. */
const char *c_float(generator *g, float number);

#endif
