/* The library's side of the code that `stateling generate` writes. */
#include "../chart/hash.h"
#include "../engine/execute.h"
#include "../engine/script.h"
#include "../engine/send.h"
#include "handle.h"

#define SAME_PLACE(shared, member, own, own_member) \
    (offsetof(shared, member) == offsetof(own, own_member))

typedef char generated_code_knows_the_layouts
    [SAME_PLACE(sling_header, link, sli_header, link) &&
             SAME_PLACE(sling_header, now, sli_header, own) &&
             SAME_PLACE(sling_header, ignored, sli_header, ignored) &&
             SAME_PLACE(sling_run, stage, sli_run, stage) &&
             SAME_PLACE(sling_run, chart, sli_run, view.chart) &&
             SAME_PLACE(sling_run, now, sli_run, view.now) &&
             sizeof(sli_stage) == sizeof(uint32_t) && sizeof(sling_link) == sizeof(sli_link) &&
             sizeof(sli_block_run) <= offsetof(sling_run, idle_link) &&
             (int)SLING_CELL_LEAVES == SLI_FIRST_SLOT_CELL &&
             (int)SLING_STATUS_OVERDUE == SLI_OVERDUE && (int)SLING_STATUS_STALE == SLI_STALE &&
             (int)SLING_STATUS_KEEPS == SLI_KEEPS &&
             (int)SLING_HOLD_CANCELLED == SLI_HOLD_TIME_CANCELLED &&
             (int)SLING_READING == SLI_READING
         ? 1
         : -1];

void sling_attach_code(sling_chart *chart, const sling_code *code)
{
    if (!chart || !code || chart->description.options.trace ||
        code->hash != sli_hash_for_code(chart) || code->cell_count != chart->layout.cell_count ||
        code->word_count != chart->layout.word_count)
        return;
    const int fits = chart->layout.words_offset == SLING_WORDS_OFFSET(code->cell_count) &&
                     chart->layout.scratch_words <= code->scratch_words;
    chart->generated.code = code;
    chart->generated.quick = fits ? code : NULL;
}

sli_run *sli_wake_run(sling_run *run)
{
    sli_block_run *self = (sli_block_run *)run;
    if (SLI_USUALLY(!(run->pending & SLING_RUN_LAZY)))
        return &self->run;
    sli_header *header = sli_header_of(run->call.machine);
    const sling_event_id event = run->call.event;
    sli_run_prepare(&self->run, header, run->scratch);
    sli_run_attach(&self->run, sli_block_view(header));
    memcpy(&self->idle_link, &run->idle_link, sizeof self->idle_link);
    self->run.call.event = event;
    self->run.call.state = 0;
    return &self->run;
}

static int32_t run_instructions(sli_run *run, const sli_program *program, uint32_t first,
                                uint32_t end, int is_condition)
{
    sli_program part = *program;
    part.instructions += first;
    part.length = end - first;
    return sli_run_program(&run->call, &part, is_condition);
}

static int32_t begin_plan(sli_run *run, const sli_row *row, uint32_t domain)
{
    const sli_candidate plan = {.row = row, .exits_holder = 1, .domain = domain};
    if (!sli_can_follow(run, &plan))
        return 0;
    sli_begin_plan(run, &plan);
    return 1;
}

int32_t sling_do(sling_run *lazy, uint32_t what, uint32_t subject, uint32_t detail, uint32_t end)
{
    sli_run *run = sli_wake_run(lazy);
    if (sli_is_gone(run))
        return 0;
    const sling_chart *chart = sli_chart_of(run->call.machine);
    if (what == SLING_DO_BEGIN)
        return begin_plan(run, &chart->rows[subject], detail);
    if (what == SLING_DO_FIND_HOLDER)
        return sli_find_holder(&run->view, &chart->rows[subject]) != 0;
    if (what == SLING_DO_CONDITION || what == SLING_DO_SCRIPT) {
        const sli_row *row = &chart->rows[subject];
        sli_set_row(run, row);
        run->call.state = row->def->from;
        return what == SLING_DO_SCRIPT ? run_instructions(run, row->script, detail, end, 0)
                                       : run_instructions(run, row->when, detail, end, 1);
    }
    const sli_node *node = &chart->nodes[subject];
    sli_operation operation = {.callee = {(void *)node, node->id, run->call.source},
                               .kind = SLI_DO_NOTHING,
                               .stage = SLI_ENTERING};
    run->call.state = node->id;
    switch (what) {
    case SLING_DO_ENTER_SCRIPT:
        return run_instructions(run, node->code->enter, detail, end, 0);
    case SLING_DO_EXIT_SCRIPT:
        return run_instructions(run, node->code->exit, detail, end, 0);
    case SLING_DO_INITIAL_SCRIPT:
        return run_instructions(run, node->code->initial, detail, end, 0);
    case SLING_DO_FIRST_VALUES:
        operation.callback = sli_give_first_values;
        break;
    case SLING_DO_DURATIONS:
        operation.callback = sli_work_out_durations;
        break;
    default:
        operation =
            (sli_operation){.kind = (uint8_t)what, .value = (uint16_t)subject, .cell = detail};
    }
    return sli_execute(run, &operation, &operation + 1);
}

sling_status sling_finish_run(sling_run *lazy, uint32_t point, uint32_t phase, float dt)
{
    sli_run *run = sli_wake_run(lazy);
    sling_status status =
        point == SLING_AFTER_SEARCH + SLING_FOUND_NOTHING ? SLING_IGNORED : SLING_OK;
    if (sli_is_gone(run))
        return SLING_GONE;
    if (point == SLING_AFTER_SEARCH + SLING_UNDECIDED)
        status = sli_perform(run, &(sli_request){.kind = SLI_SEND, .id = run->call.event});
    else if (point >= SLING_AFTER_SEARCH)
        sli_settle(run);
    else if (point >= SLING_BEFORE_UPDATES)
        sli_settle_from(run, NULL);
    if (point <= SLING_BEFORE_UPDATES && !sli_is_gone(run))
        sli_finish_phase(run, phase, dt, point == SLING_BEFORE_UPDATES ? SLI_ROOT : point);
    return sli_block_close((sli_block_run *)run, SLI_IDLE, status);
}
