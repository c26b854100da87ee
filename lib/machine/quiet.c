/* Quiet frames: the plans in a form that a binding can follow, and its ways back into the engine.
 */
#include "../engine/send.h"
#include "../engine/update.h"
#include "handle.h"
#include "stateling/loader.h"

typedef struct quiet_list {
    const sling_chart *chart;
    sling_quiet_item *items;
    size_t capacity, length;
    int has_untyped_variables;
} quiet_list;

typedef struct quiet_room {
    sli_block_run run;
    uint64_t scratch[];
} quiet_room;

static void add_quiet_item(quiet_list *list, const sling_quiet_item *item)
{
    if (list->length < list->capacity)
        list->items[list->length] = *item;
    list->length++;
}

static uint32_t offset_of_word(const sling_chart *chart, uint32_t word)
{
    return chart->layout.words_offset + word * (uint32_t)sizeof(sli_word);
}

static void list_quiet_variables(quiet_list *list)
{
    const sli_symbols *symbols = &list->chart->symbols;
    for (uint32_t i = 1; i <= symbols->variable_count; i++) {
        const sli_variable *variable = &symbols->variables[i];
        if (!sli_is_owned(variable))
            continue;
        list->has_untyped_variables |= variable->def.type == SLING_ANY;
        add_quiet_item(list,
                       &(sling_quiet_item){.kind = SLING_QUIET_VARIABLE,
                                           .variable = variable->def.id,
                                           .offset = offset_of_word(list->chart, variable->word)});
    }
}

static void list_quiet_test(quiet_list *list, uint32_t leaf, const sli_poll *poll)
{
    const sli_filter *filter = poll->question.filter;
    const sli_callee *callee = &poll->question.callee;
    sling_quiet_item item = {.call = {.data = callee->data,
                                      .state = callee->state,
                                      .source = callee->source,
                                      .target = poll->question.target},
                             .plan = poll,
                             .kind = SLING_QUIET_ENGINE,
                             .leaf = leaf};
    if (poll->question.guard && !poll->candidate->row->def->when) {
        item.kind = SLING_QUIET_GUARD;
        item.guard = poll->question.guard;
    } else if (filter) {
        const int is_field = filter->kind < SLI_OWNED_NUMBER;
        item.kind = is_field ? SLING_QUIET_FIELD : SLING_QUIET_WORD;
        item.offset = is_field ? filter->place : offset_of_word(list->chart, filter->place);
        item.size = is_field ? 1U << (filter->kind - SLI_FIELD_8) : (uint32_t)sizeof(sli_word);
        item.low = filter->low;
        item.span = filter->span;
    }
    add_quiet_item(list, &item);
    if (filter && filter->kind == SLI_OWNED_NUMBER && list->has_untyped_variables) {
        item.low = SLI_UNDEFINED; /* what is not a number passes too */
        item.span = UINT64_MAX - SLI_UNDEFINED;
        add_quiet_item(list, &item);
    }
}

static void list_quiet_leaf(quiet_list *list, uint32_t leaf)
{
    const sling_chart *chart = list->chart;
    for (const sli_poll *poll = chart->plans.polls[leaf]; poll->candidate; poll++) {
        list_quiet_test(list, leaf, poll);
        if (!poll->question.guard)
            break;
    }
    for (uint32_t phase = 0; phase < SLING_MAX_PHASES; phase++) {
        const sli_phase_plans *plans = &chart->plans.phases[phase];
        if (plans->slots.first == plans->slots.end)
            continue;
        for (const uint16_t *state = plans->by_leaf[leaf]; *state; state++) {
            const sli_node *node = &chart->nodes[*state];
            add_quiet_item(list,
                           &(sling_quiet_item){
                               .call = {.data = node->def->data, .state = node->id, .phase = phase},
                               .update = node->def->update[phase],
                               .kind = SLING_QUIET_UPDATE,
                               .leaf = leaf});
        }
    }
}

size_t sling_quiet_plan(const sling_chart *chart, sling_quiet_layout *layout,
                        sling_quiet_item *items, size_t capacity)
{
    *layout = (sling_quiet_layout){0};
    if (chart->layout.time_scale_offset || chart->description.options.trace)
        return 0;
    *layout = (sling_quiet_layout){
        .false_bits = SLI_FALSE,
        .now = offsetof(sli_header, own.now),
        .fraction = offsetof(sli_header, link.idle.fraction),
        .deadline = offset_of_word(chart, 0) - (uint32_t)sizeof(sli_word),
        .status = SLI_CELLS_OFFSET + SLI_STATUS_CELL * sizeof(sli_cell),
        .status_mask = SLI_OVERDUE,
        .leaves = SLI_CELLS_OFFSET + SLI_FIRST_SLOT_CELL * sizeof(sli_cell),
        .leaf_count = chart->layout.slot_count,
        .room_size =
            (uint32_t)(sizeof(quiet_room) + chart->layout.scratch_words * sizeof(uint64_t))};
    quiet_list list = {.chart = chart, .items = items, .capacity = capacity};
    list_quiet_variables(&list);
    for (uint32_t i = 0; i < chart->leaf_count; i++)
        list_quiet_leaf(&list, chart->leaves[i]);
    return list.length;
}

/* Whether a poll that holds is the whole of its check's selection, and has a plan. */
static int decides_alone(const sli_run *run, const sli_poll *poll)
{
    const sli_layout *layout = &run->view.chart->layout;
    return layout->slot_count == 1 && layout->unwatched_steps > 0 && poll->question.guard &&
           poll->candidate->operations && sli_can_follow(run, poll->candidate);
}

/* Whether polls are all that can follow the step just taken. */
static int leaves_only_polls(const sli_run *run)
{
    return !(run->pending & ~(uint32_t)SLI_PENDING_MOVES) && run->error == SLING_OK &&
           !(sli_status(&run->view) & (SLI_OVERDUE | SLI_KEEPS)) &&
           !sli_chart_has(run->view.chart, SLING_POLL_ONCE);
}

/* The check after a transition goes back to the binding, which asks its guards much faster. */
static sling_status check_quietly(sli_run *run, const sli_poll *poll)
{
    if (!poll && sli_can_poll(&run->view)) {
        poll = sli_find_poll(run, &run->view);
        if (!poll || sli_is_gone(run))
            return SLING_OK;
    }
    if (!poll || !decides_alone(run, poll)) {
        sli_settle_from(run, poll);
        return SLING_OK;
    }
    sli_follow_plan(run, poll->candidate);
    if (leaves_only_polls(run) && !(sli_report_moves(run) && run->pending))
        return SLING_QUEUED;
    sli_settle_after_poll(run, NULL);
    return SLING_OK;
}

static const sli_poll *poll_known_true(const sling_quiet_item *passed)
{
    return passed && passed->kind == SLING_QUIET_GUARD ? passed->plan : NULL;
}

static void finish_update(sli_run *run, const sling_quiet_item *item, float dt)
{
    if (item->kind == SLING_QUIET_UPDATE && !sli_is_gone(run))
        sli_finish_phase(run, item->call.phase, dt,
                         sli_state_index(run->view.chart, item->call.state));
}

sling_status sling_quiet_run(sling_machine *m, uint32_t action, const sling_quiet_item *item,
                             float dt, sling_state_id target, void *memory)
{
    quiet_room *room = memory;
    if (action == SLING_QUIET_CLOSE) {
        finish_update(&room->run.run, item, dt);
        return sli_block_close(&room->run, SLI_IDLE, SLING_OK);
    }
    if (action == SLING_QUIET_OPEN) {
        sli_block_open(&room->run, sli_header_of(m), room->scratch)->stage =
            item->kind == SLING_QUIET_UPDATE ? SLI_AT_REST : SLI_READING;
        return SLING_OK;
    }

    SLI_STACK_WORDS(scratch, sli_chart_of(m)->layout.scratch_words);
    sli_block_run self;
    sli_run *run = sli_block_open(&self, sli_header_of(m), scratch);
    sling_status status = SLING_OK;
    if (action == SLING_QUIET_CHANGE) {
        run->stage = SLI_AT_REST;
        sli_fail(run, sling_change(m, target, 0));
        finish_update(run, item, dt);
    } else if (action == SLING_QUIET_RECHECK) {
        sli_settle_after_poll(run, poll_known_true(item));
    } else {
        status = check_quietly(run, poll_known_true(item));
    }
    return sli_block_close(&self, SLI_IDLE, status);
}
