#include "run.h"

#include "../chart/tracer.h"

int sli_handler_takes(sli_run *run, uint32_t state)
{
    const sling_state_def *def = run->view.chart->nodes[state].def;
    if (sli_is_gone(run))
        return 0;
    run->stage = SLI_AT_REST;
    run->call.target = 0;
    return def->on_event(sli_call_to(run, &(sli_callee){def->data, def->id, def->id})) !=
           SLING_IGNORED;
}

sling_trace sli_record_of(const sli_run *run, uint32_t kind, sling_state_id state)
{
    const sling_call *call = &run->call;
    return (sling_trace){
        .chart = sli_origin(sli_header_of(call->machine)->chart),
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
    sling_trace record = sli_record_of(run, kind, chart->nodes[state].id);
    record.row = row ? row->number : SLING_NO_ROW;
    record.result = result;
    record.address_tag = sli_address_tag_of(&record);
    sli_call_hooks(run, &record);
}

void sli_report_assignment(sling_call *call, const sli_variable *variable)
{
    sli_run *run = sli_run_of_call(call);
    const sli_stage stage = run->stage;
    sling_trace record = sli_record_of(run, SLING_TRACE_ASSIGN, call->state);
    record.variable = variable->def.id;
    record.address_tag = sli_address_tag_of(&record);
    sli_call_hooks(run, &record);
    run->stage = stage;
}
