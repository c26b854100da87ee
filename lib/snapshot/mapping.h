/* What an older chart's states, events and times are on a new one. */
#ifndef SLI_MAPPING_H
#define SLI_MAPPING_H

#include "format.h"

/* In a hash table of the renames: one's index plus 1, or 0. */
typedef uint16_t SLI_MAY_ALIAS sli_rename_slot;

typedef struct sli_mapping {
    sling_mapping given;
    sli_rename_slot *slots;
    const sling_chart *chart;
    uint32_t old_ticks_per_second;
    int is_edited;
} sli_mapping;

size_t sli_rename_slot_count(const sling_mapping *given);
/* Checks and copies what a caller gave, which may be NULL. It needs that many `slots`. */
sling_status sli_mapping_begin(sli_mapping *mapping, const sling_mapping *given,
                               const sling_chart *chart, const sli_preamble *source,
                               sli_rename_slot *slots);

/* An index, or SLI_NONE for a state that is gone. */
uint32_t sli_map_state(const sli_mapping *mapping, sli_key key);
/* An id, or 0 for a name that is gone. */
sling_event_id sli_map_event(const sli_mapping *mapping, sli_key key);
/* NULL for one that is gone, or is no longer owned. */
const sli_variable *sli_map_variable(const sli_mapping *mapping, sli_key key);
/* NULL for a field that this event of the new chart does not have. */
const sling_payload_def *sli_map_field(const sli_mapping *mapping, sling_event_id event,
                                       sli_key key);
/* The same time in the new chart's ticks, to the nearest, and no more than `most`. */
uint64_t sli_map_ticks(const sli_mapping *mapping, uint64_t ticks, uint64_t most);

#endif
