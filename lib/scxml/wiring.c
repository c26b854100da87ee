#include "wiring.h"

/* The callbacks of a state whose updates have different data. The state's own `data` is then an
 * `updates`. */

static void run_batch(const sling_batch *batch)
{
    const sling_scxml_binding *binding = ((const updates *)batch->data)->batch[batch->phase];
    sling_batch passed = *batch;
    passed.data = binding->data;
    binding->batch(&passed);
}

static void run_update(const sling_call *call)
{
    const sling_scxml_binding *binding = ((const updates *)call->data)->update[call->phase];
    void *ours = swap_data(call, binding->data);
    binding->action(call);
    swap_data(call, ours);
}

/* A row has one `data`, so it can hold only those of the host's functions that share it. */
typedef struct row_data {
    void *data;
    int is_set;
} row_data;

static int share(row_data *shared, const sling_scxml_binding *binding)
{
    if (!shared->is_set)
        *shared = (row_data){binding->data, 1};
    return shared->data == binding->data;
}

static row_data wire_updates(sli_arena *kept, const updates *all, sling_state_def *row)
{
    row_data shared = {0};
    int agree = 1;
    for (size_t phase = 0; phase < SLING_MAX_PHASES; phase++) {
        agree &= !all->update[phase] || share(&shared, all->update[phase]);
        agree &= !all->batch[phase] || share(&shared, all->batch[phase]);
    }
    for (size_t phase = 0; phase < SLING_MAX_PHASES; phase++) {
        if (all->update[phase])
            row->update[phase] = agree ? all->update[phase]->action : run_update;
        if (all->batch[phase])
            row->batch[phase] = agree ? all->batch[phase]->batch : run_batch;
    }
    return agree ? shared : (row_data){sli_arena_copy(kept, all, sizeof *all), 1};
}

/* Returns the source for the row; or NULL, having set the callback if there is one. */
static const char *wire_action(row_data *shared, const script *content, sling_action_fn *callback)
{
    if (!content->lone || !share(shared, content->lone))
        return content->source;
    *callback = content->lone->action;
    return NULL;
}

void sli_scxml_wire_state(sli_arena *kept, const state_code *code, sling_state_def *row)
{
    row_data shared = wire_updates(kept, &code->updates, row);
    row->enter_script = wire_action(&shared, &code->enter, &row->enter);
    row->exit_script = wire_action(&shared, &code->exit, &row->exit);
    row->initial_script = wire_action(&shared, &code->initial, &row->initial_action);
    row->enter_name = code->enter.label;
    row->exit_name = code->exit.label;
    row->data = shared.data;
}

void sli_scxml_wire_row(const script *cond, const script *content, sling_transition_def *row)
{
    row_data shared = {0};
    if (cond->lone && share(&shared, cond->lone))
        row->guard = cond->lone->guard;
    else
        row->when = cond->source;
    row->script = wire_action(&shared, content, &row->action);
    row->guard_name = cond->label;
    row->action_name = content->label;
    row->data = shared.data;
}
