/* Where the engine runs a chart's expressions. Each is a callback of the engine's own, so
 * operations and polls call it as they call the user's. */
#ifndef SLI_SCRIPT_H
#define SLI_SCRIPT_H

#include "../expression/evaluate.h"
#include "run.h"

/* Returns 0 if the program fails, or is a condition that is false. */
int sli_run_program(const sling_call *call, const sli_program *program, int is_condition);

/* `call->data` is a sli_program. */
void sli_run_script(const sling_call *call);
/* `call->data` is the sli_node that enters. */
void sli_give_first_values(const sling_call *call);
void sli_work_out_durations(const sling_call *call);
/* `call->data` is a sli_row. It tests the condition and then asks the guard, and traces both. */
int32_t sli_test_row(const sling_call *call);

static inline sli_context sli_context_for(const sli_view *view, sling_call *call)
{
    return (sli_context){.chart = view->chart,
                         .cells = view->cells,
                         .words = view->words,
                         .now = view->now,
                         .call = call};
}

/* Whether an owned variable has had its first value, or has been set while its machine was stopped.
 * Stopping clears this. */
static inline int sli_is_initialized(const sli_view *view, const sli_variable *variable)
{
    const uint32_t bit = variable->word - view->chart->layout.variables_word;
    return view->cells[view->chart->layout.variables_cell + bit / 16] >> bit % 16 & 1;
}

static inline void sli_mark_initialized(const sli_view *view, const sli_variable *variable)
{
    const uint32_t bit = variable->word - view->chart->layout.variables_word;
    view->cells[view->chart->layout.variables_cell + bit / 16] |= (uint16_t)(1U << bit % 16);
}

/* Until a machine has been started, its words hold only the variables that have been set. */
static inline int sli_has_run(const sli_view *view)
{
    return sli_active_leaf(view, 0) != 0 || view->cells[SLI_PREVIOUS_CELL] != 0;
}

/* Gives each owned variable that is not initialized the value that it starts with. */
void sli_reset_variables(const sli_view *view);
/* Needs an active state. Any time past the longest that the cells can hold never ends. */
void sli_set_duration(const sli_view *view, const sli_duration *duration, uint64_t ticks);
/* After a load or a move: works out the first values and durations that an edit has added to the
 * active states, as far as that can be done without calling the host. */
void sli_work_out_missing(const sli_view *view, void *user);

#endif
