/* Rows of one of the library's structs, as a table that has only the columns in use.
 *
 * C++ has no designated initializers before C++20, and a statement for each member would be slow to
 * compile. So the table has a struct of its own, and a loop copies each row. */
#ifndef GENERATE_TABLE_H
#define GENERATE_TABLE_H

#include "generator.h"

/* Set `name` and `row_type`, and zero the rest. */
typedef struct c_table {
    const char *name;     /* such as "states" */
    const char *row_type; /* such as "sling_state_def" */
    const char *identifier;
    sli_list columns;
    size_t row_count;
} c_table;

/* The C type of a time: see sling_ticks_for(). */
#define TIME_TYPE "int64_t "

void begin_row(c_table *table);
/* Sets a member of the last row, unless `value` is NULL. `type` ends with a space or a `*`. */
void set_cell(generator *g, c_table *table, const char *type, const char *member,
              const char *value);
/* As set_cell(). These leave out NULL and 0. */
void set_text(generator *g, c_table *table, const char *member, const char *text);
void set_number(generator *g, c_table *table, const char *member, uint32_t number);

/* Both print nothing for a table without rows. The second prints a loop that fills `$row`, and then
 * runs `statement`. */
void print_table(generator *g, c_text *out, c_table *table);
void print_loop(generator *g, c_text *out, const c_table *table, const char *statement);

#endif
