/* The rules for exiting and entering states. They list operations, and hand each to the executor
 * as it is made. Each function returns 0 if the list ended early: a callback has freed the machine,
 * or a dry run has refused an operation. */
#ifndef SLI_TRANSITION_H
#define SLI_TRANSITION_H

#include "select.h"

/* All the exits, then the actions, then all the entries. The selection must be expanded. */
int sli_take_transitions(sli_run *run, const sli_selection *selection);

/* Without targets, those are the chart's own. */
int sli_enter_initial_states(sli_run *run, sli_targets targets);
int sli_exit_all_states(sli_run *run);

/* The parts of a transition that a plan leaves open. */
int sli_exit_regions(sli_run *run, uint32_t parallel);
int sli_recall_history(sli_run *run, uint32_t history, int parent_just_entered);

/* Traces a state's exit or entry and runs its code, without changing what is active. */
int sli_announce(sli_run *run, sli_stage stage, uint32_t state);

#endif
