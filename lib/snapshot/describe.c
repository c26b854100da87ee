/* Emits the records of a machine. */
#include "rows.h"

#include "../engine/execute.h"
#include "../engine/past.h"
#include "../engine/script.h"
#include "../engine/store.h"

typedef struct describer {
    const sli_view *view;
    sli_consumer *consumer;
    uint64_t *ranks; /* for as many states as can be active */
} describer;

static void emit(const describer *d, const sli_save_record *record)
{
    d->consumer->consume(d->consumer, record);
}

static const sli_node *ranked(const describer *d, uint32_t place)
{
    return &d->view->chart->nodes[(uint16_t)d->ranks[place]];
}

/* Ranks the states that are active below `top`, down to a depth, deepest first. */
static uint32_t rank_states(const describer *d, const sli_view *view, uint32_t top, uint32_t depth)
{
    const sli_node *nodes = view->chart->nodes;
    uint32_t count = 0;
    for (uint32_t slot = nodes[top].slot; slot < nodes[top].slot + nodes[top].slot_count; slot++)
        for (uint32_t state = sli_active_leaf(view, slot); state > top && nodes[state].slot == slot;
             state = nodes[state].parent)
            if (nodes[state].depth <= depth)
                d->ranks[count++] = (uint64_t)(SLING_MAX_DEPTH - nodes[state].depth) << 16 | state;
    if (nodes[top].slot_count > 1)
        sli_sort(d->ranks, count);
    return count;
}

static void emit_active(const describer *d, uint32_t state)
{
    const sli_node *node = &d->view->chart->nodes[state];
    const uint32_t flags = sli_state_flags(d->view, state);
    const int is_done =
        node->def->done && !(flags & SLI_OWES_DONE) && sli_is_complete(d->view, state);
    emit(d, &(sli_save_record){.kind = SLI_RECORD_ACTIVE,
                               .state = sli_state_key(node),
                               .ticks = sli_age(d->view, state),
                               .number =
                                   (flags & SLI_HOLD_FLAGS) | (is_done ? SLI_HAS_RAISED_DONE : 0)});
}

static void emit_row(const describer *d, sli_save_record record, const sli_row *row)
{
    const sling_chart *chart = d->view->chart;
    const sli_row_mark mark = sli_mark_row(chart, row);
    record.state = sli_state_key(&chart->nodes[row->source]);
    record.target = sli_state_key(&chart->nodes[sli_state_index(chart, row->def->to)]);
    record.trigger = sli_event_key(chart, row->def->on);
    record.mark = &mark;
    emit(d, &record);
}

/* `stay` has the state's flags: the machine's view, or a paused one. */
static void emit_fired(const describer *d, const sli_view *stay, const sli_node *node,
                       sli_record_kind kind)
{
    for (uint32_t i = node->first_eventless; node->has_timers && i < node->row_end; i++) {
        const sli_row *row = &stay->chart->rows[i];
        if (row->fired_cell && stay->cells[row->fired_cell])
            emit_row(d, (sli_save_record){.kind = kind}, row);
    }
}

/* One that an edit added to a paused state has not been worked out, and has no record. */
static void emit_durations(const describer *d, const sli_view *stay, const sli_node *node,
                           sli_record_kind kind)
{
    static const sli_row_mark no_row = {0};
    for (uint32_t i = 0; node->code && i < node->code->duration_count; i++) {
        const sli_duration *duration = &node->code->durations[i];
        const sli_save_record record = {
            .kind = kind,
            .state = sli_state_key(node),
            .ticks = sli_earlier(sli_duration_at(stay, duration->cell), SLI_ENDLESS),
            .number = duration->kind,
            .mark = &no_row};
        if (!sli_duration_bits(stay, duration->cell))
            continue;
        if (duration->row)
            emit_row(d, record, duration->row);
        else
            emit(d, &record);
    }
}

static void emit_states(const describer *d)
{
    const sling_chart *chart = d->view->chart;
    uint32_t count = rank_states(d, d->view, SLI_ROOT, SLING_MAX_DEPTH);
    if (chart->nodes[SLI_ROOT].clock != SLI_NONE)
        d->ranks[count++] = SLI_ROOT;
    for (uint32_t i = 0; i < count; i++)
        emit_active(d, (uint16_t)d->ranks[i]);
    for (uint32_t i = 0; i < count; i++)
        emit_fired(d, d->view, ranked(d, i), SLI_RECORD_FIRED);
}

static void emit_active_durations(const describer *d)
{
    const sli_view *view = d->view;
    for (uint32_t state = sli_active_leaf(view, 0); state != SLI_NONE;
         state = sli_next_active(view, state))
        emit_durations(d, view, &view->chart->nodes[state], SLI_RECORD_DURATION);
}

static void emit_variables(const describer *d)
{
    const sli_view *view = d->view;
    const sli_symbols *symbols = &view->chart->symbols;
    for (uint32_t i = 0; i < symbols->since_count; i++) {
        const sli_node *node = &view->chart->nodes[symbols->since_states[i]];
        if (view->cells[node->code->left_cell])
            emit(d, &(sli_save_record){.kind = SLI_RECORD_LEFT,
                                       .state = sli_state_key(node),
                                       .ticks = view->now - view->words[node->code->left_word]});
    }
    for (uint32_t i = 0; i < symbols->owned_count; i++) {
        const sli_variable *variable = &symbols->variables[symbols->owned[i]];
        const int is_initialized = sli_is_initialized(view, variable);
        if (is_initialized || sli_has_run(view))
            emit(d, &(sli_save_record){.kind = SLI_RECORD_VARIABLE,
                                       .state = {variable->def.name, 0},
                                       .number = (uint32_t)is_initialized,
                                       .word = view->words[variable->word]});
    }
    if (symbols->draws)
        emit(d, &(sli_save_record){.kind = SLI_RECORD_RANDOM,
                                   .word = view->words[view->chart->layout.random_word]});
}

static void emit_history(const describer *d, uint32_t parent)
{
    const sli_node *node = &d->view->chart->nodes[parent];
    const sli_view history = sli_history_view(d->view, node);
    const uint32_t count = rank_states(d, &history, parent,
                                       node->has_deep_history ? SLING_MAX_DEPTH : node->depth + 1U);
    for (uint32_t i = 0; i < count; i++)
        emit(d, &(sli_save_record){.kind = SLI_RECORD_HISTORY,
                                   .state = sli_state_key(node),
                                   .target = sli_state_key(ranked(d, i))});
}

static void emit_paused(const describer *d, uint32_t parent)
{
    const sli_node *node = &d->view->chart->nodes[parent];
    if (!node->pause)
        return;
    const sli_view history = sli_history_view(d->view, node);
    const sli_view paused = sli_paused_view(d->view, node->pause);
    const uint32_t count = rank_states(d, &history, parent, node->pause->depth);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t state = (uint16_t)d->ranks[i];
        emit(d, &(sli_save_record){.kind = SLI_RECORD_PAUSED,
                                   .state = sli_state_key(node),
                                   .target = sli_state_key(ranked(d, i)),
                                   .ticks = sli_age(&paused, state)});
        emit_fired(d, &paused, ranked(d, i), SLI_RECORD_PAUSED_FIRED);
        emit_durations(d, &paused, ranked(d, i), SLI_RECORD_PAUSED_DURATION);
    }
}

/* What a started machine keeps only because its chart asks for it. */
static void emit_optional(const describer *d, sli_time_scale time_scale)
{
    const sling_chart *chart = d->view->chart;
    for (uint32_t i = 0; i < chart->region_count; i++) {
        const sli_node *region = &chart->nodes[chart->regions[i]];
        const uint32_t leaf = d->view->cells[region->previous_cell];
        if (leaf)
            emit(d, &(sli_save_record){.kind = SLI_RECORD_REGION_PREVIOUS,
                                       .state = sli_state_key(region),
                                       .target = sli_state_key(&chart->nodes[leaf])});
    }
    for (uint32_t i = 0; chart->has_pauses && i < chart->remembering_count; i++)
        emit_paused(d, chart->remembering[i]);
    if (time_scale.scale != SLI_FULL_SPEED || time_scale.remainder != 0)
        emit(d, &(sli_save_record){.kind = SLI_RECORD_TIME_SCALE,
                                   .ticks = time_scale.remainder,
                                   .number = time_scale.scale});
}

static void emit_entry(const describer *d, const sli_entry *entry)
{
    const sling_chart *chart = d->view->chart;
    const sli_fields fields = sli_chart_fields(chart, entry->event, entry->size);
    sli_save_record record = {.kind = (sli_record_kind)(SLI_RECORD_DEFERRED + entry->kind),
                              .event = sli_event_key(chart, entry->event),
                              .ticks = entry->due > d->view->now ? entry->due - d->view->now : 0,
                              .number = entry->subject,
                              .payload = sli_entry_payload(entry),
                              .payload_size = entry->size,
                              .fields = &fields};
    if (entry->kind == SLI_WAITING_CHANGE) {
        record.target = sli_state_key(&chart->nodes[entry->subject]);
        record.number = entry->flags;
    }
    if (entry->kind == SLI_WAITING_ROW)
        emit_row(d, record, &chart->rows[entry->subject]);
    else
        emit(d, &record);
}

void sli_describe(const sli_view *view, sli_time_scale time_scale, sli_consumer *consumer)
{
    const sling_chart *chart = view->chart;
    SLI_STACK_WORDS(ranks, chart->layout.clock_count);
    const describer d = {view, consumer, ranks};
    const uint32_t previous = view->cells[SLI_PREVIOUS_CELL];
    if (previous)
        emit(&d, &(sli_save_record){.kind = SLI_RECORD_PREVIOUS,
                                    .state = sli_state_key(&chart->nodes[previous])});
    if (sli_active_leaf(view, 0) != 0) {
        emit_states(&d);
        for (uint32_t i = 0; i < chart->remembering_count; i++)
            emit_history(&d, chart->remembering[i]);
        for (const sli_entry *entry = sli_oldest(view); entry; entry = sli_newer(view, entry))
            emit_entry(&d, entry);
        if (sli_status(view) & SLI_JUST_EDITED)
            emit(&d, &(sli_save_record){.kind = SLI_RECORD_EDITED});
        if (chart->symbols.has_durations)
            emit_active_durations(&d);
    }
    emit_variables(&d);
    if (sli_active_leaf(view, 0) != 0)
        emit_optional(&d, time_scale);
    emit(&d, &(sli_save_record){.kind = SLI_RECORD_END});
}
