/* The host's callbacks that a row cannot hold as they are. */
#ifndef SCXML_HOST_H
#define SCXML_HOST_H

#include "bindings.h"

/* Host functions that a script calls whether or not the host listens, so that a chart is the same
 * either way. Their arguments are described in scxml.h. */
void sli_scxml_use_log_function(loader *l);
void sli_scxml_use_parent_function(loader *l);

void sli_scxml_set_updates(loader *l, const updates *all, sling_state_def *row);

#endif
