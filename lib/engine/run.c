#include "run.h"

#include "../chart/tracer.h"
#include "script.h"

static const sling_call *call_for(sli_run *run, sli_stage stage, uint32_t state, void *data)
{
    run->stage = stage;
    run->call.state = run->view.chart->nodes[state].id;
    run->call.data = data;
    return &run->call;
}

int sli_guard_holds(sli_run *run, const sli_row *row)
{
    sli_set_row(run, row);
    if (sli_is_gone(run))
        return 0;
    if (SLI_RARELY(row->def->when)) {
        const int is_true = sli_condition_holds(call_for(run, SLI_READING, row->source, NULL), row);
        sli_report(run, SLING_TRACE_CONDITION, row->source, row, is_true);
        if (!is_true || sli_is_gone(run))
            return 0;
    }
    if (!row->def->guard)
        return 1;
    const int holds = row->def->guard(call_for(run, SLI_READING, row->source, row->def->data)) != 0;
    sli_report(run, SLING_TRACE_GUARD, row->source, row, holds);
    return holds;
}

int sli_handler_takes(sli_run *run, uint32_t state)
{
    const sling_state_def *def = run->view.chart->nodes[state].def;
    if (sli_is_gone(run))
        return 0;
    run->call.source = def->id;
    run->call.target = 0;
    return def->on_event(call_for(run, SLI_AT_REST, state, def->data)) != SLING_IGNORED;
}

static sling_trace record_of(const sli_run *run, uint32_t kind, sling_state_id state)
{
    const sling_call *call = &run->call;
    return (sling_trace){
        .chart = sli_origin(sli_head_of(call->machine)->chart),
        .machine = call->machine,
        .user = call->user,
        .kind = kind,
        .state = state,
        .source = call->source,
        .target = call->target,
        .event = call->event,
        .row = SLING_NO_ROW,
        .payload_size = call->payload_size,
        .payload = call->payload,
    };
}

void sli_call_hooks(sli_run *run, const sling_trace *record)
{
    const sling_tracer *tracer = sli_view_of(record->machine).chart->tracer;
    const sling_options *options = &record->chart->description.options;
    run->stage = SLI_READING;
    if (options->trace)
        options->trace(record, options->trace_context);
    if (!tracer || sli_is_gone(run) || !sli_tracer_wants(tracer, record))
        return;
    options = &tracer->chart.description.options;
    options->trace(record, options->trace_context);
}

void sli_report(sli_run *run, uint32_t kind, uint32_t state, const sli_row *row, int32_t result)
{
    const sling_chart *chart = run->view.chart;
    if (sli_is_gone(run) || run->dry_run || !chart->description.options.trace)
        return;
    sling_trace record = record_of(run, kind, chart->nodes[state].id);
    record.row = row ? row->number : SLING_NO_ROW;
    record.result = result;
    record.reserved = sli_seal_for(&record);
    sli_call_hooks(run, &record);
}

void sli_report_assignment(sling_call *call, const sli_variable *variable)
{
    sli_run *run = sli_run_of_call(call);
    const sli_stage stage = run->stage;
    sling_trace record = record_of(run, SLING_TRACE_ASSIGN, call->state);
    record.variable = variable->def.id;
    record.reserved = sli_seal_for(&record);
    sli_call_hooks(run, &record);
    run->stage = stage;
}
