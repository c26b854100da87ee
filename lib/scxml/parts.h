/* Parts from files. Each copy is read anew, and its elements join those of the state that holds it.
 * Only their scope tells them apart, and gives their names a prefix. */
#ifndef SCXML_PARTS_H
#define SCXML_PARTS_H

#include "loader.h"

/* Includes the parts below an element. Returns whether all of them could be read. */
int sli_scxml_include_parts(loader *l, element *holder);
/* Counts bytes that parts add. Returns 0, after one error, once there are too many. */
int sli_scxml_expand(loader *l, position at, size_t bytes);

/* What a name that a scope declares is called in the chart. */
const char *sli_scxml_full_name(loader *l, const scope *in, const char *name);
/* What a name stands for in a scope: its own, or else that of the nearest outer scope. */
void *sli_scxml_look_up(loader *l, const scope *in, const sli_names *table, sli_span name);
/* The nearest name in a table, as the scope would write it; empty if none is near. */
sli_span sli_scxml_suggest(loader *l, const scope *in, sli_names *table, sli_span name);
/* The value of a state's tag, once the copies that the state is in have changed it. */
const char *sli_scxml_tag_value(loader *l, const scope *in, const attribute *tag);

#endif
