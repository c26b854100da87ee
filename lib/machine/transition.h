/* Exiting and entering states. Each of these returns 0 if a callback freed the machine. */
#ifndef SLI_TRANSITION_H
#define SLI_TRANSITION_H

#include "select.h"

/* Rule 4: all the exits, then the actions, then all the entries. */
int sli_take_transitions(sli_run *run, const sli_selection *selection);

int sli_enter_initial_states(sli_run *run);
int sli_exit_all_states(sli_run *run);

#endif
