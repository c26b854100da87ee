/* Turning trace records into entries, and finding the changes that had no record. */
#include "recorder.h"

static sling_recorder *recorder_of(const sli_character *character)
{
    return character->chart->recorder;
}

static int is_same(sli_fact a, sli_fact b)
{
    return a.kind == b.kind && a.id == b.id && a.value == b.value;
}

static sli_ring_entry entry_for(sli_character *character, uint32_t kind)
{
    return (sli_ring_entry){
        .character = character, .kind = (uint8_t)kind, .row = SLING_NO_ROW, .place = SLI_NONE};
}

static void set_fact(sli_ring_entry *entry, uint32_t place, sli_fact fact)
{
    entry->place = place;
    entry->fact_kind = (uint8_t)fact.kind;
    entry->fact_id = fact.id;
    entry->value = fact.value;
}

static void push_fact(sli_character *character, uint32_t kind, uint32_t place, sli_fact fact)
{
    if (is_same(character->facts[place], fact))
        return;
    sli_ring_entry entry = entry_for(character, kind);
    set_fact(&entry, place, fact);
    sli_ring_push(recorder_of(character), &entry, NULL);
}

static void push_plain(sli_character *character, uint32_t kind)
{
    sli_ring_entry entry = entry_for(character, kind);
    sli_ring_push(recorder_of(character), &entry, NULL);
}

static void push_scale(sli_character *character, const sling_machine *m, uint32_t kind)
{
    push_fact(character, kind, character->chart->fact_count - 1,
              (sli_fact){SLI_SCALE_FACT, 0, sli_time_scale_of(m).scale});
}

static void push_variables(sli_character *character, const sling_machine *m, uint32_t kind)
{
    const sling_chart *chart = sli_chart_of(m);
    push_scale(character, m, kind == SLI_SET_FACT ? kind : SLING_RECORD_TIME_SCALE);
    for (uint32_t i = 0; i < chart->symbols.variable_count; i++)
        push_fact(character, kind, chart->layout.clock_count + i, sli_variable_fact(m, i + 1));
}

static void push_whole_state(sli_character *character, const sling_machine *m, uint32_t kind)
{
    const sli_view view = sli_view_of(m);
    const sli_symbols *symbols = &view.chart->symbols;
    character->ticks = character->anchor_ticks = view.now;
    character->anchor_time = recorder_of(character)->time;
    character->active_count = 0;
    character->held_rows = character->kept_events = 0;
    push_plain(character, SLI_CLEAR_FACTS);
    for (uint32_t state = sli_active_leaf(&view, 0); state != SLI_ROOT;
         state = sli_next_active(&view, state), character->active_count++)
        push_fact(character, SLI_SET_FACT, view.chart->nodes[state].clock,
                  sli_active_fact(&view, state));
    push_variables(character, m, SLI_SET_FACT);
    const uint32_t first = view.chart->layout.clock_count + symbols->variable_count;
    for (uint32_t i = 0; i < symbols->since_count; i++)
        push_fact(character, SLI_SET_FACT, first + i, sli_left_fact(&view, i));
    push_plain(character, kind);
}

int sli_update_character_clock(sli_character *character, const sling_machine *m,
                               const sli_view *view)
{
    sling_recorder *r = recorder_of(character);
    character->address = (uintptr_t)m;
    if (view->now < character->ticks)
        return 0;
    if (!r->is_ticked && view->now > character->ticks) {
        const uint64_t time =
            character->anchor_time + sli_rescale(view->now - character->anchor_ticks,
                                                 view->chart->description.options.ticks_per_second,
                                                 SLI_MICROSECONDS);
        r->time = time > r->time ? time : r->time;
    }
    character->ticks = view->now;
    return 1;
}

static int has_same_states(const sli_character *character, const sli_view *view)
{
    uint32_t count = 0;
    for (uint32_t state = sli_active_leaf(view, 0); state != SLI_ROOT;
         state = sli_next_active(view, state), count++)
        if (!is_same(character->facts[view->chart->nodes[state].clock],
                     sli_active_fact(view, state)))
            return 0;
    return count == character->active_count;
}

void sli_observe_changes(sli_character *character, const sling_machine *m)
{
    const sli_view view = sli_view_of(m);
    if (sli_update_character_clock(character, m, &view) && has_same_states(character, &view))
        push_variables(character, m, SLING_TRACE_ASSIGN);
    else
        push_whole_state(character, m, SLING_RECORD_RESTORED);
}

void sli_observe_scale(sli_character *character, const sling_machine *m)
{
    const sli_view view = sli_view_of(m);
    if (sli_update_character_clock(character, m, &view))
        push_scale(character, m, SLING_RECORD_TIME_SCALE);
    else
        push_whole_state(character, m, SLING_RECORD_RESTORED);
}

void sli_observe_lifecycle(sli_character *character, const sling_machine *m, uint32_t kind)
{
    const sli_view view = sli_view_of(m);
    if (kind == SLING_RECORD_DETACHED) {
        sli_update_character_clock(character, m, &view);
        push_plain(character, kind);
    } else {
        character->address = (uintptr_t)m;
        push_whole_state(character, m, kind);
    }
}

static int is_known_active(const sli_character *character, const sli_node *node)
{
    const sli_fact *fact = &character->facts[node->clock];
    return fact->kind != SLI_NO_FACT && fact->id == node->id;
}

/* A move announces states that are active already. */
static void observe_entry(sli_ring_entry *entry, const sling_machine *m, const sli_view *view)
{
    sli_character *character = entry->character;
    const uint32_t state = sli_state_index(view->chart, entry->state);
    const sli_node *node = &view->chart->nodes[state];
    const sli_fact fact = sli_active_fact(view, state);
    const int is_new = character->facts[node->clock].kind == SLI_NO_FACT;
    const int has_parent = node->parent == SLI_ROOT
                               ? character->active_count == 0
                               : is_known_active(character, &view->chart->nodes[node->parent]);
    if (is_new && has_parent && character->active_count++ == 0)
        push_variables(character, m, SLING_TRACE_ASSIGN); /* starting has reset them */
    if (is_new ? !has_parent : !is_same(character->facts[node->clock], fact))
        push_whole_state(character, m, SLING_RECORD_RESTORED);
    set_fact(entry, node->clock, fact);
    character->held_rows = character->kept_events = 0;
}

static void observe_exit(sli_ring_entry *entry, const sling_machine *m, const sli_view *view)
{
    sli_character *character = entry->character;
    const sli_node *node = &view->chart->nodes[sli_state_index(view->chart, entry->state)];
    if (!is_known_active(character, node))
        push_whole_state(character, m, SLING_RECORD_RESTORED);
    if (node->code && node->code->left_cell)
        push_fact(character, SLI_SET_FACT, sli_place_of(view->chart, SLI_LEFT_FACT, node->id),
                  (sli_fact){SLI_LEFT_FACT, node->id, view->now});
    character->active_count--;
    set_fact(entry, node->clock, (sli_fact){SLI_NO_FACT, 0, 0});
}

/* Whether the game may have touched the machine since the last record. At these, no transition is
 * half done. */
static int may_begin_step(const sli_character *character, const sling_trace *record)
{
    switch (record->kind) {
    case SLING_TRACE_TRANSITION:
        return character->last_kind != SLING_TRACE_EVENT;
    case SLING_TRACE_EVENT:
    case SLING_TRACE_RETRY:
    case SLING_TRACE_EXPIRED:
    case SLING_TRACE_BLOCKED:
    case SLING_TRACE_GUARD:
    case SLING_TRACE_CONDITION:
        return 1;
    default:
        return 0;
    }
}

/* A row without an event is blocked again at every check. */
static int is_repeated_hold(sli_character *character, const sling_trace *record)
{
    if (record->kind != SLING_TRACE_BLOCKED || record->event || record->row == SLING_NO_ROW)
        return 0;
    const uint64_t known = character->held_rows;
    character->held_rows |= (uint64_t)1 << record->row % 64;
    return character->held_rows == known;
}

static void push_record(sli_character *character, const sling_trace *record, const sli_view *view)
{
    sli_ring_entry entry = entry_for(character, record->kind);
    entry.state = record->state;
    entry.source = record->source;
    entry.target = record->target;
    entry.event = record->event;
    entry.row = record->row;
    entry.result = (uint8_t)record->result;
    if (record->kind == SLING_TRACE_ENTER)
        observe_entry(&entry, record->machine, view);
    else if (sli_is_exit(record->kind))
        observe_exit(&entry, record->machine, view);
    else
        entry.payload_size = (uint8_t)sli_min(record->payload_size, SLING_MAX_RECORDED_PAYLOAD);
    sli_ring_push(recorder_of(character), &entry, record->payload);
}

static int takes_nothing(const sling_trace *record)
{
    if (record->kind == SLING_TRACE_GUARD || record->kind == SLING_TRACE_CONDITION)
        return !record->result;
    return record->kind == SLING_TRACE_WINDOW || record->kind == SLING_TRACE_PASSED ||
           record->kind == SLING_TRACE_BLOCKED || record->kind == SLING_TRACE_KEPT;
}

/* A kept event may be tried in every update. Such a try is recorded only when it has a result. */
static int is_repeated_try(sli_character *character, const sling_trace *record,
                           const sli_view *view)
{
    const uint64_t bit = (uint64_t)1 << record->event % 64;
    if (record->kind == SLING_TRACE_RETRY)
        return character->is_retrying = (character->kept_events & bit) != 0;
    const int is_left_out = character->is_retrying && takes_nothing(record);
    if (character->is_retrying && !is_left_out)
        push_record(character,
                    &(sling_trace){.kind = SLING_TRACE_RETRY,
                                   .event = record->event,
                                   .row = SLING_NO_ROW,
                                   .payload_size = record->payload_size,
                                   .payload = record->payload},
                    view);
    character->is_retrying = is_left_out && record->kind != SLING_TRACE_KEPT;
    if (record->kind == SLING_TRACE_KEPT)
        character->kept_events |= bit;
    return is_left_out;
}

static int is_repeated(sli_character *character, const sling_trace *record, const sli_view *view)
{
    return !(recorder_of(character)->flags & SLING_WITH_POLLS) &&
           (is_repeated_try(character, record, view) || is_repeated_hold(character, record));
}

void sli_observe_record(sli_character *character, const sling_trace *record)
{
    const sling_machine *m = record->machine;
    const sli_view view = sli_view_of(m);
    if (may_begin_step(character, record))
        sli_observe_changes(character, m);
    else if (!sli_update_character_clock(character, m, &view))
        push_whole_state(character, m, SLING_RECORD_RESTORED);
    character->last_kind = record->kind;

    if (record->kind == SLING_TRACE_ASSIGN) {
        const uint32_t place = sli_place_of(view.chart, SLI_VARIABLE_FACT, record->variable);
        push_fact(character, SLING_TRACE_ASSIGN, place,
                  sli_variable_fact(m, place - view.chart->layout.clock_count + 1));
    } else if (!is_repeated(character, record, &view)) {
        push_record(character, record, &view);
    }
}
