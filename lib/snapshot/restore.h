/* Puts a machine in the state that records describe, as nearly as its chart allows. Whatever it
 * is given, the configuration is valid after SLI_RECORD_END. */
#ifndef SLI_RESTORE_H
#define SLI_RESTORE_H

#include "../engine/store.h"
#include "mapping.h"

typedef struct sli_restorer {
    sli_consumer consumer; /* first, so that consuming finds the rest */
    const sli_mapping *mapping;
    sli_view view;    /* a trial has cells of its own, and no words */
    uint8_t *carried; /* by clock: whether that state was active in the old machine too */
    sling_drop drop;  /* whose machine this is, for reports */
    int reports;

    int has_dropped;
    int was_started;
    sli_record_kind last;
    uint32_t history_parent; /* whose history is partly restored, or 0 */
    sli_store_use stored;
    /* The parent in the last SLI_RECORD_PAUSED: 0 before one, SLI_NONE if it has no place. */
    uint32_t paused_parent;
    sli_time_scale time_scale; /* for the caller to give to the machine */
} sli_restorer;

/* Clears the view. Needs the fields from `mapping` to `reports` set, and the rest zero. */
void sli_restorer_begin(sli_restorer *r);
void sli_restorer_drop(sli_restorer *r, uint32_t kind, sli_key key);

/* Where a state's timers and durations go: to the machine if it is active or, after a paused
 * state's record, to the parent that remembers it. Returns 0 if there is no such place. */
int sli_find_stay(const sli_restorer *r, uint32_t state, sli_view *stay);
/* Clears the clocks that histories resume. */
void sli_clear_pauses(const sli_view *view);
void sli_restore_paused(sli_restorer *r, const sli_save_record *record);
void sli_restore_region_previous(sli_restorer *r, const sli_save_record *record);

/* Writes a record's payload as the new chart lays it out, into room for that chart's largest.
 * Returns its size, or SLI_NONE if it does not fit. */
uint32_t sli_map_payload(sli_restorer *r, const sli_save_record *record, sling_event_id event,
                         uint8_t *payload);

/* Gives the variables and the generator the values that they keep if no record sets them. */
void sli_restore_defaults(const sli_view *view);
/* For durations, times of leaving, variables and the generator. */
void sli_restore_expression_state(sli_restorer *r, const sli_save_record *record);

#endif
