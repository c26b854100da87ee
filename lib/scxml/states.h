/* From elements to rows: tree.c, states.c, targets.c, transitions.c and capacity.c. */
#ifndef SCXML_STATES_H
#define SCXML_STATES_H

#include "loader.h"

/* Sets `states`, and each one's name, id, kind and parent. */
void sli_scxml_declare_states(loader *l);

/* Compiles all that a state's element holds, except its child states. */
void sli_scxml_define_state(loader *l, state *self);

/* The state of this name; or NULL, after an error. */
state *sli_scxml_state(loader *l, const scope *in, position at, sli_span name);
/* The states that an attribute lists and that can be active together; the others are reported. */
targets sli_scxml_targets(loader *l, const element *owner, attribute_kind kind);

void sli_scxml_add_transition(loader *l, state *from, const element *source);

/* Raises `*most` to the demand in `asked`, and sets `asked` back to zero. */
void sli_scxml_take_demand(loader *l, demand *most);
/* How long the queue and the store must be. */
void sli_scxml_size_queues(loader *l);
/* Gives the builder those lengths. */
sling_status sli_scxml_reserve(const loader *l, sling_builder *b);

#endif
