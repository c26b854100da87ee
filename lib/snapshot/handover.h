/* The callbacks of a move or a load. Any of them may free either machine, and then its chart. So
 * the states to announce are listed before the first, and only a run that is not gone is read. */
#ifndef SLI_HANDOVER_H
#define SLI_HANDOVER_H

#include "../machine/handle.h"
#include "restore.h"

/* Indices of active states, outermost first. There is room for one for each clock. */
typedef struct sli_state_list {
    uint32_t *states;
    size_t count;
} sli_state_list;

#define SLI_STATE_LIST(name, chart)                                                               \
    SLI_STACK_WORDS(name##_words, sli_words_for((chart)->layout.clock_count * sizeof(uint32_t))); \
    sli_state_list name = {(uint32_t *)name##_words, 0}

/* The states of a move's old machine that are not active in `trial`, or all without one. */
void sli_list_left_by_move(sli_state_list *list, const sli_view *from, const sli_restorer *trial);
/* The states that a machine on the trial's chart is in and the save is not, and the reverse. */
void sli_list_changes_by_load(sli_state_list *leaving, sli_state_list *arriving,
                              const sli_view *now, const sli_restorer *trial);

/* As with a stop, what the callbacks queue is discarded. Gives SLING_GONE or SLING_OK. */
sling_status sli_announce_and_close(sli_any_run *self, sli_run *run, sli_stage stage,
                                    sli_state_list list);
sling_status sli_run_exits(sling_machine *m, sli_state_list leaving);

/* Runs the enters of the states that were not carried over. Then it settles, if there were any or
 * the chart was edited. */
void sli_run_new_enters(sli_run *run, const uint8_t *carried, int is_edited, int is_move);

/* Ends a machine, with no callbacks, if it is in a top-level final state. */
void sli_finish_quietly(const sli_view *view);

#endif
