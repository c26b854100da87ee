/* Getting and setting a machine's variables, and seeding it. */
#include "../engine/script.h"
#include "handle.h"

sli_value sli_value_of(const sling_machine *m, const sli_variable *variable)
{
    const sli_view view = sli_view_of(m);
    if (sli_is_owned(variable) && !sli_is_initialized(&view, variable) && !sli_has_run(&view) &&
        !sli_run_of(m))
        return variable->value;
    const sli_context context = sli_context_for(&view, &(sling_call){.user = sling_user(m)});
    return sli_read_variable(&context, variable);
}

sling_status sling_get(const sling_machine *m, sling_variable_id variable, sling_value *value)
{
    if (value)
        *value = (sling_value){0, NULL, SLING_UNDEFINED};
    if (!m || !value)
        return SLING_ERROR_ARGUMENT;
    const sli_variable *found = sli_find_variable(sli_chart_of(m), variable);
    if (!found)
        return SLING_ERROR_UNKNOWN_VARIABLE;
    *value = sli_export_value(sli_chart_of(m), sli_value_of(m, found));
    return SLING_OK;
}

double sling_get_number(const sling_machine *m, sling_variable_id variable)
{
    sling_value value;
    (void)sling_get(m, variable, &value);
    return value.number;
}

/* The hook may only read, so the machine is busy while it runs. */
static SLI_NOINLINE sling_status trace_assignment(sling_machine *m, const sli_variable *variable)
{
    sli_run *run = sli_run_of(m);
    if (run) {
        sli_report_assignment(&run->call, variable);
        return sli_is_gone(run) ? SLING_GONE : SLING_OK;
    }
    sli_any_run self;
    run = sli_open(&self, m, NULL);
    sli_set_cause(run, 0, NULL, 0);
    run->call.state = 0;
    run->stage = SLI_READING;
    sli_report_assignment(&run->call, variable);
    return sli_close(&self, SLING_OK);
}

sling_status sling_set(sling_machine *m, sling_variable_id variable, const sling_value *value)
{
    const sling_status writable = sli_check_writable(m);
    if (writable < 0 && writable != SLING_ERROR_STOPPED)
        return writable;
    const sli_view view = sli_view_of(m);
    const sli_variable *found = sli_find_variable(view.chart, variable);
    if (!found || (found->def.flags & SLING_CONSTANT))
        return found ? SLING_ERROR_CONSTANT : SLING_ERROR_UNKNOWN_VARIABLE;

    sli_value given = SLI_UNDEFINED;
    sling_call call = {.user = sling_user(m)};
    const sling_status status = sli_import_for(view.chart, found->def.type, value, &given);
    if (status < 0 || (!sli_is_owned(found) && !call.user))
        return sli_first_error(status, SLING_ERROR_ARGUMENT);
    sli_context context = sli_context_for(&view, &call);
    sli_assign(&context, found, given);
    if (writable == SLING_ERROR_STOPPED && sli_is_owned(found))
        sli_mark_initialized(&view, found);
    return view.chart->description.options.trace ? sli_combine(status, trace_assignment(m, found))
                                                 : status;
}

sling_status sling_set_number(sling_machine *m, sling_variable_id variable, double number)
{
    return sling_set(m, variable, &(sling_value){number, NULL, SLING_DOUBLE});
}

sling_status sling_set_bool(sling_machine *m, sling_variable_id variable, int32_t truth)
{
    return sling_set(m, variable, &(sling_value){truth, NULL, SLING_BOOL});
}

sling_status sling_seed(sling_machine *m, uint64_t seed)
{
    const sling_status writable = sli_check_writable(m);
    if (writable < 0 && writable != SLING_ERROR_STOPPED)
        return writable;
    const sli_view view = sli_view_of(m);
    if (!view.chart->symbols.draws)
        return SLING_IGNORED;
    view.words[view.chart->layout.random_word] = seed;
    return SLING_OK;
}
