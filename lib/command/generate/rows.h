/* Pieces of C for the members of rows. Each gives NULL for what is zero. */
#ifndef GENERATE_ROWS_H
#define GENERATE_ROWS_H

#include "table.h"

const char *state_in_c(const generator *g, sling_state_id state);
const char *event_in_c(const generator *g, sling_event_id event);
/* "SLING_FLOAT" and so on. */
const char *type_in_c(uint32_t type);
/* Sets the id, type, flags and offset that a variable's row and its binding both have. */
void set_variable(generator *g, c_table *table, const char *id_member, uint32_t index);

/* Whether a variable has a constant in the header. One that only `var` declares has none. */
static inline int has_own_id(const sli_variable *variable)
{
    return variable->def.id <= SLING_MAX_VARIABLES;
}

/* The macro by which the game listens to logs, or to events for the parent. */
const char *listener_macro(generator *g, const sling_function_def *row);

/* Fills in a table for each kind of row. Lists that the rows point to go to `out`. */
void tabulate_rows(generator *g, c_text *out, c_table tables[SLI_TABLE_KINDS]);
/* Defines a list of states that ends with 0, and returns its name. */
const char *define_states(generator *g, c_text *out, const sling_state_id *states);

#endif
