/* What the host says that names stand for. */
#ifndef SCXML_BINDINGS_H
#define SCXML_BINDINGS_H

#include "loader.h"

/* A state's callbacks by phase. Any may be NULL. */
typedef struct updates {
    const sling_scxml_binding *update[SLING_MAX_PHASES];
    const sling_scxml_binding *batch[SLING_MAX_PHASES];
} updates;

void sli_scxml_read_bindings(loader *l);
/* The binding for any use but an update, or NULL. Only the second asks the resolver. */
const sling_scxml_binding *sli_scxml_listed_binding(const loader *l, uint32_t use, sli_span name);
const sling_scxml_binding *sli_scxml_find_binding(loader *l, uint32_t use, sli_span name);
/* What the resolver says of a sling:field that the bindings do not list, or NULL. */
const sling_scxml_binding *sli_scxml_resolve_field(loader *l, const sling_variable_def *declared);
/* For a guard or an action. */
void sli_scxml_report_unbound(loader *l, position at, uint32_t use, sli_span name);
void sli_scxml_bind_update(loader *l, position at, sli_span name, size_t phase, updates *code);
/* Takes the id that `next_state` or `next_event` holds. */
uint32_t sli_scxml_new_id(loader *l, uint64_t *next);

#endif
