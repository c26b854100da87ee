#include "script.h"

#include "../chart/tracer.h"
#include "store.h"

static sling_status keep_or_enqueue(sli_run *run, const sli_script_send *send)
{
    const sli_view view = sli_view_of(run->call.machine);
    if (send->kind == SLI_SEND_CANCEL)
        return sli_store_cancel(&view, 0, 0, send->tag);
    if (send->kind == SLI_SEND_DELAYED && send->ticks > 0) {
        const sli_entry entry = {.kind = SLI_DELAYED,
                                 .due = view.now + send->ticks,
                                 .event = send->event,
                                 .subject = send->tag};
        return sli_store_add(&view, entry, send->payload, send->size);
    }
    const sli_request request = {.kind = send->kind == SLI_SEND_RAISED ? SLI_RAISE : SLI_SEND,
                                 .id = send->event,
                                 .option = send->ticks,
                                 .size = send->size,
                                 .payload = send->payload};
    return sli_enqueue(run, &request);
}

/* The script goes on after a full queue or store, and the outermost call returns the error. */
static void send_from_script(sling_call *call, const sli_script_send *send)
{
    sli_run *run = sli_run_of_call(call);
    sli_fail(run, keep_or_enqueue(run, send));
    run->pending |= SLI_PENDING_NEWS;
}

/* A run that a crowd shares among its agents has no view of its own. */
SLI_INLINE sli_context context_of(const sling_call *call, sli_view *view)
{
    *view = sli_view_of(call->machine);
    sli_context context = sli_context_for(view, &sli_run_of_call(call)->call);
    context.on_send = send_from_script;
    if (view->chart->description.options.trace)
        context.on_assign = sli_report_assignment;
    return context;
}

static sling_status status_of_failure(sli_failure failure)
{
    return failure >= SLI_TIME_IS_NAN ? SLING_ERROR_TIME : SLING_ERROR_VALUE;
}

static SLI_NOINLINE void report_failure(sli_run *run, const sli_context *context)
{
    const sling_options *options = &sli_origin(context->chart)->description.options;
    if ((!options->trace && !options->on_error) || run->dry_run)
        return;
    char cause[256];
    sli_text text = sli_text_begin(cause, sizeof cause);
    sli_explain_failure(&text, context);
    sli_text_end_if_cut(&text, "...");
    sling_trace record = sli_record_of(run, SLING_TRACE_ERROR, run->call.state);
    record.result = status_of_failure(context->failure);
    record.payload_size = (uint32_t)strlen(cause) + 1;
    record.payload = cause;
    const sli_stage stage = run->stage;
    run->stage = SLI_READING;
    if (options->trace)
        options->trace(&record, options->trace_context);
    if (options->on_error && !sli_is_gone(run))
        options->on_error(&record, options->trace_context);
    run->stage = stage;
}

/* Call after evaluating. A failure ends only its own program. Returns 0 if the machine is gone. */
static int can_go_on(sli_context *context)
{
    if (SLI_USUALLY(!context->failure))
        return 1;
    sli_run *run = sli_run_of_call(context->call);
    sli_fail(run, status_of_failure(context->failure));
    run->pending |= SLI_PENDING_NEWS;
    if (!sli_is_gone(run))
        report_failure(run, context);
    context->failure = SLI_NO_FAILURE;
    return !sli_is_gone(run);
}

int sli_run_program(const sling_call *call, const sli_program *program, int is_condition)
{
    sli_view view;
    sli_context context = context_of(call, &view);
    const sli_value value = sli_evaluate(&context, program);
    const int has_failed = context.failure != SLI_NO_FAILURE;
    return can_go_on(&context) && !has_failed && (!is_condition || sli_is_truthy(value));
}

void sli_run_script(const sling_call *call)
{
    sli_run_program(call, call->data, 0);
}

int32_t sli_test_row(const sling_call *call)
{
    sli_run *run = sli_run_of_call(call);
    const sli_row *row = call->data;
    int holds = 1;
    if (row->when) {
        holds = sli_run_program(call, row->when, 1);
        sli_report(run, SLING_TRACE_CONDITION, row->source, row, holds);
    }
    if (holds && !sli_is_gone(run) && row->def->guard) {
        run->call.data = row->def->data;
        holds = row->def->guard(call) != 0;
        sli_report(run, SLING_TRACE_GUARD, row->source, row, holds);
    }
    run->call.data = (void *)row; /* a crowd sets it once, for a whole group */
    return holds;
}

void sli_reset_variables(const sli_view *view)
{
    const sli_symbols *symbols = &view->chart->symbols;
    for (uint32_t i = 0; i < symbols->owned_count; i++) {
        const sli_variable *variable = &symbols->variables[symbols->owned[i]];
        if (sli_is_initialized(view, variable))
            continue;
        view->words[variable->word] = variable->value;
        if (!variable->initial)
            sli_mark_initialized(view, variable);
    }
}

static void initialize(const sli_view *view, sli_context *context, const sli_variable *variable)
{
    sli_mark_initialized(view, variable);
    const sli_value value = sli_evaluate(context, variable->initial);
    if (!context->failure)
        sli_assign(context, variable, value);
}

void sli_set_duration(const sli_view *view, const sli_duration *duration, uint64_t ticks)
{
    /* A timer waits for a tick at least, so that entering a state cannot set it off. */
    const int is_timer = duration->kind == SLI_AFTER && duration->row->fired_cell;
    const uint32_t bits = (uint32_t)sli_earlier(ticks, UINT32_MAX - 1) + 1 + (is_timer && !ticks);
    view->cells[duration->cell] = (uint16_t)bits;
    view->cells[duration->cell + 1] = (uint16_t)(bits >> 16);
}

static void work_out(const sli_view *view, sli_context *context, const sli_duration *duration)
{
    const sli_value milliseconds = sli_evaluate(context, duration->program);
    if (context->failure != SLI_MACHINE_FREED)
        sli_set_duration(view, duration, sli_to_ticks(context, milliseconds));
}

void sli_give_first_values(const sling_call *call)
{
    const sli_node *node = call->data;
    const sli_state_code *code = node->code;
    sli_view view;
    sli_context context = context_of(call, &view);
    const sli_variable *variables = view.chart->symbols.variables;
    for (uint32_t index = code->first_variable; index; index = variables[index].next) {
        const sli_variable *variable = &variables[index];
        if (!sli_is_initialized(&view, variable) || (variable->def.flags & SLING_RESET_ON_ENTRY))
            initialize(&view, &context, variable);
        if (!can_go_on(&context))
            return;
    }
}

void sli_work_out_durations(const sling_call *call)
{
    const sli_state_code *code = ((const sli_node *)call->data)->code;
    sli_view view;
    sli_context context = context_of(call, &view);
    for (uint32_t i = 0; i < code->duration_count; i++) {
        if (sli_duration_bits(&view, code->durations[i].cell))
            continue; /* a history has resumed it */
        work_out(&view, &context, &code->durations[i]);
        if (!can_go_on(&context))
            return;
    }
}

static void work_out_missing(const sli_view *view, sli_context *context, const sli_state_code *code)
{
    const sli_variable *variables = view->chart->symbols.variables;
    for (uint32_t index = code->first_variable; index; index = variables[index].next) {
        if (!sli_is_initialized(view, &variables[index]) &&
            !sli_program_has(variables[index].initial, SLI_OP_CALL))
            initialize(view, context, &variables[index]);
        context->failure = SLI_NO_FAILURE;
    }
    for (uint32_t i = 0; i < code->duration_count; i++) {
        const sli_duration *duration = &code->durations[i];
        if (!sli_duration_bits(view, duration->cell))
            work_out(view, context, duration);
        context->failure = SLI_NO_FAILURE;
    }
}

void sli_work_out_missing(const sli_view *view, void *user)
{
    const sling_chart *chart = view->chart;
    sling_call call = {.user = user};
    sli_context context = sli_context_for(view, &call);
    SLI_STACK_WORDS(list, sli_words_for(chart->layout.clock_count * sizeof(sling_state_id)));
    sling_state_id *active = (sling_state_id *)list;
    const size_t count = sli_list_states(view, active, chart->layout.clock_count);
    for (uint32_t i = 0; i < chart->symbols.owned_count; i++) {
        const sli_variable *variable = &chart->symbols.variables[chart->symbols.owned[i]];
        if (!variable->initial)
            sli_mark_initialized(view, variable);
    }
    work_out_missing(view, &context, chart->nodes[SLI_ROOT].code);
    for (size_t i = 0; i < count; i++) {
        const sli_state_code *code = chart->nodes[sli_state_index(chart, active[i])].code;
        if (code)
            work_out_missing(view, &context, code);
    }
}
