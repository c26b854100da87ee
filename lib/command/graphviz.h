/* Running Graphviz, without a shell. */
#ifndef COMMAND_GRAPHVIZ_H
#define COMMAND_GRAPHVIZ_H

#include <stdio.h>

/* Has dot turn `input` into SVG in `output`. Returns 0, or the `errno` that kept it from running.
 */
int run_dot(FILE *input, FILE *output, int *has_failed);

#endif
