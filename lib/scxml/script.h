/* Writing one script at a time, in the core's language.
 *
 * Of the file's own text, only expressions that parse by themselves are written as they are. Any
 * other text is quoted. */
#ifndef SCXML_SCRIPT_H
#define SCXML_SCRIPT_H

#include "loader.h"

/* Both are NULL for one that does nothing. */
typedef struct script {
    const char *source;
    const char *label; /* for traces and diagrams */
} script;

void sli_scxml_write(loader *l, const char *code);
void sli_scxml_write_quoted(loader *l, sli_span text);
/* Writes a number, `true` or `false` as that, and anything else as a text. */
void sli_scxml_write_literal(loader *l, sli_span text);
void sli_scxml_write_expression(loader *l, const char *source);
void sli_scxml_write_statements(loader *l, const char *source);
/* Writes the end of a statement, and what parts it from the next. */
void sli_scxml_end_statement(loader *l, const char *end);
/* Returns what has been written, and starts anew. NULL if that is nothing. */
const char *sli_scxml_take_code(loader *l);

/* Starts a new part of the label, and adds to that part. Runs of white space become one space. */
void sli_scxml_add_label(loader *l, const char *verb, sli_span name);
void sli_scxml_extend_label(loader *l, const char *joint, sli_span text);
/* A copy that is short enough for every row to have its own. */
const char *sli_scxml_short_label(loader *l, sli_span text);

script sli_scxml_take_script(loader *l, const element *owner);

#endif
