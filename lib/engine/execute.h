/* The executor. Every exit, action and entry goes through it, whether its list of operations is
 * kept in the chart or made on demand. */
#ifndef SLI_EXECUTE_H
#define SLI_EXECUTE_H

#include "run.h"

/* The kinds that most transitions lack. Like sli_execute, it returns 0 if the machine is gone. */
int sli_execute_rare(sli_run *run, const sli_operation *operation);

SLI_INLINE int sli_execute(sli_run *run, const sli_operation *operation, const sli_operation *end)
{
    sli_cell *const cells = run->view.cells;
    for (; operation != end; operation++) {
        if (SLI_USUALLY(operation->kind <= SLI_DO_ACTIVATE))
            cells[operation->cell] = operation->value;
        else if (operation->kind != SLI_DO_NOTHING && !sli_execute_rare(run, operation))
            return 0;
        if (operation->kind == SLI_DO_ACTIVATE) {
            run->view.words[operation->clock] = run->view.now;
            if (SLI_RARELY(operation->has_flags))
                sli_clear_flags(cells, &run->view.chart->nodes[operation->value]);
        }
        if (SLI_RARELY(!operation->callback))
            continue;
        run->stage = (sli_stage)operation->stage;
        operation->callback(sli_call_to(run, &operation->callee));
        if (SLI_RARELY(sli_is_gone(run)))
            return 0;
    }
    return 1;
}

/* Whether an active state is in a final child or, if it is parallel, all of its regions are. */
int sli_is_complete(const sli_view *view, uint32_t state);
void sli_raise_done(sli_run *run, uint32_t state);

#endif
