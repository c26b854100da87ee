/* What a file keeps values in: variables (data.c), the fields of payloads (fields.c), and values
 * that are written out (literal.c). */
#ifndef SCXML_DATA_H
#define SCXML_DATA_H

#include "loader.h"

/* Only one that is used goes into the chart. So a <data> that nothing uses may hold anything, and
 * adds nothing to machines or saves. */
typedef struct variable {
    sling_variable_def row;
    const element *data;      /* its <data>, or NULL */
    const element *value;     /* that, or the <data> of a <sling:part> that replaces its value */
    const element *duplicate; /* a second <data> with that id, or NULL */
    position at;              /* where the file declares it; none for one that only the host has */
    int has_host_value;       /* the <data> does not give its value */
    int is_used;
    size_t first_value; /* the number of its expr among the expressions, from 1 */
    int is_named;       /* by an expression */
} variable;

/* Declares each <data>, and then the variables among the bindings. */
void sli_scxml_declare_variables(loader *l);
void sli_scxml_declare_var(loader *l, const element *owner, const char *name);
/* For a variable of the host's. It gives NULL only without memory. */
variable *sli_scxml_declare_bound(loader *l, const char *name, const sling_scxml_binding *binding);
variable *sli_scxml_find_variable(loader *l, const scope *in, sli_span name);
int sli_scxml_is_data(loader *l, const scope *in, sli_span name);
void sli_scxml_use_variable(loader *l, variable *used);
/* Reads the first values of those in use, which may bring more into use. */
void sli_scxml_read_first_values(loader *l);
void sli_scxml_finish_variables(loader *l);
/* Adds the variables that are in use. */
sling_status sli_scxml_add_variables(const loader *l, sling_builder *b);

/* Returns whether a binding is that of a field, which it then adds. */
int sli_scxml_bind_field(loader *l, const sling_scxml_binding *binding);
/* The name is empty for `_event.data` itself. */
void sli_scxml_use_field(loader *l, position at, sli_span name, int is_sent);
/* Adds rows for the fields that lack one. */
void sli_scxml_lay_out_fields(loader *l);

/* As JSON writes them. */
int sli_scxml_is_number_or_bool(sli_span text);
/* The inside of a text in quotes that has no escapes; its start is NULL for anything else. */
sli_span sli_scxml_unquoted(sli_span text);
/* Writes the value of a <data>, <assign>, <param> or <content>: its expr, or what it holds. Returns
 * 0 if it has none. */
int sli_scxml_write_value(loader *l, const element *owner);

#endif
