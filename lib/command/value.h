/* Values as steps and traces write them: 3.5, true, undefined, fire or 'fire'. */
#ifndef COMMAND_VALUE_H
#define COMMAND_VALUE_H

#include "../base/span.h"

#include <stateling.h>

/* Returns NULL, or what is wrong with the text and how to fix it. */
const char *check_value(sli_span text);
/* For a text that has passed. The caller frees `*letters`, which the value may point to. */
sling_value read_value(sli_span text, char **letters);

/* Takes the next of the fields in `power=30,kind=fire`. A comma in quotes does not end it. */
sli_span next_field(const char **fields);

/* NULL if the chart has no such variable. */
const char *name_of_variable(const sling_chart *chart, sling_variable_id variable);

/* A text is put in quotes. The caller frees the result. */
char *describe_value(const sling_value *value);
/* As `3, 'run'`; or with `names`, as `power=3, clip='run'`. */
char *describe_values(const char *const *names, const sling_value *values, size_t count);

#endif
