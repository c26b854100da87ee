/* The ids of events, and the tags of delayed sends. */
#ifndef SCXML_EVENTS_H
#define SCXML_EVENTS_H

#include "loader.h"

void sli_scxml_add_tied_events(loader *l);
/* The id for an event that the chart raises or sends, or that one of its transitions waits for. */
sling_event_id sli_scxml_sent_event(loader *l, position at, sli_span name);
sling_event_id sli_scxml_awaited_event(loader *l, position at, sli_span name);
sling_event_id sli_scxml_done_event(loader *l, const state *finished);
sli_span sli_scxml_done_name(loader *l, const state *finished);
/* The chart's name for an event. Of a part's events, only done.state has a prefix in it. */
sli_span sli_scxml_event_name(loader *l, const scope *in, sli_span name);
/* No family of this event has a longer name. */
size_t sli_scxml_longest_family(const loader *l, sli_span name);
/* The tag for a send's id. */
uint32_t sli_scxml_tag(loader *l, const element *user, const char *id);
/* Makes an event of each text that an eventexpr could give. */
void sli_scxml_add_computed_events(loader *l);
/* Warns of transitions and cancels that seem to wait for nothing, and of stale bindings. */
void sli_scxml_check_events(loader *l);

#endif
