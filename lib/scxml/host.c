/* A callback that frees the machine may free what `data` points to, so that is not read after one.
 */
#include "host.h"

static void pass_log(const sling_call *call, const sling_value *arguments, uint32_t count,
                     sling_value *result)
{
    const sling_scxml_options *host = call->data;
    (void)result;
    host->log_value(call, arguments[0].text, arguments[1].text, count > 2 ? &arguments[2] : NULL,
                    host->context);
}

static void pass_to_parent(const sling_call *call, const sling_value *arguments, uint32_t count,
                           sling_value *result)
{
    const sling_scxml_options *host = call->data;
    const char *fields[SLING_MAX_ARGUMENTS / 2];
    sling_value values[SLING_MAX_ARGUMENTS / 2];
    const sling_scxml_event event = {arguments[0].text, fields, values, (count - 1) / 2};
    if (!event.name || strcmp(event.name, SLI_UNKNOWN_TEXT) == 0) {
        *result = (sling_value){.text = "eventexpr must give a text that the file has",
                                .type = SLING_FAILED};
        return;
    }
    for (uint32_t i = 0; i < event.count; i++) {
        const char *name = arguments[1 + (2 * i)].text;
        fields[i] = name && *name ? name : NULL;
        values[i] = arguments[2 + (2 * i)];
    }
    host->send_to_parent(call, &event, host->context);
}

static void use_listener(loader *l, sling_function_def row)
{
    if (sli_names_get(&l->called, sli_span_of(row.name)))
        return;
    row.data = row.function ? sli_arena_copy(&l->kept, &l->options, sizeof l->options) : NULL;
    row.flags = SLING_JOINS_TEXTS | SLING_OPTIONAL;
    sli_names_put(&l->scratch, &l->called, sli_span_of(row.name),
                  sli_arena_copy(&l->scratch, &row, sizeof row));
}

void sli_scxml_use_log_function(loader *l)
{
    use_listener(l, (sling_function_def){SLING_SCXML_LOG, l->options.log_value ? pass_log : NULL,
                                         .min_arguments = 2});
}

void sli_scxml_use_parent_function(loader *l)
{
    use_listener(l, (sling_function_def){SLING_SCXML_SEND_TO_PARENT,
                                         l->options.send_to_parent ? pass_to_parent : NULL,
                                         .min_arguments = 1});
}

/* A state has one `data`. If its updates were bound with several, it gets these two callbacks, and
 * an `updates` as its data. */

static void run_batch(const sling_batch *batch)
{
    const sling_scxml_binding *binding = ((const updates *)batch->data)->batch[batch->phase];
    sling_batch passed = *batch;
    passed.data = binding->data;
    binding->batch(&passed);
}

/* The host gets the engine's own call. In a copy, `machine` would not turn NULL when it is freed.
 */
static void run_update(const sling_call *call)
{
    updates *all = call->data;
    const sling_scxml_binding *binding = all->update[call->phase];
    ((sling_call *)call)->data = binding->data;
    binding->action(call);
    ((sling_call *)call)->data = all;
}

static int shares_data(const sling_scxml_binding **first, const sling_scxml_binding *binding)
{
    if (!*first)
        *first = binding;
    return !binding || binding->data == (*first)->data;
}

void sli_scxml_set_updates(loader *l, const updates *all, sling_state_def *row)
{
    const sling_scxml_binding *first = NULL;
    int agree = 1;
    for (size_t phase = 0; phase < SLING_MAX_PHASES; phase++)
        agree &= shares_data(&first, all->update[phase]) && shares_data(&first, all->batch[phase]);
    for (size_t phase = 0; phase < SLING_MAX_PHASES; phase++) {
        if (all->update[phase])
            row->update[phase] = agree ? all->update[phase]->action : run_update;
        if (all->batch[phase])
            row->batch[phase] = agree ? all->batch[phase]->batch : run_batch;
    }
    if (first)
        row->data = agree ? first->data : sli_arena_copy(&l->kept, all, sizeof *all);
}
