#include "restore.h"

#include "../engine/deadline.h"
#include "../engine/execute.h"
#include "../engine/script.h"
#include "../engine/store.h"
#include "configuration.h"
#include "rows.h"

#include <string.h>

void sli_restorer_drop(sli_restorer *r, uint32_t kind, sli_key key)
{
    const sling_mapping *given = &r->mapping->given;
    r->has_dropped = 1;
    r->drop.kind = kind;
    r->drop.name = key.name;
    r->drop.id = key.id;
    if (r->reports && given->report)
        given->report(&r->drop, given->context);
}

static void restore_previous(sli_restorer *r, const sli_save_record *record)
{
    const uint32_t state = sli_map_state(r->mapping, record->state);
    if (state == SLI_NONE || sli_is_history(&r->view.chart->nodes[state]))
        sli_restorer_drop(r, SLING_DROPPED_PREVIOUS, record->state);
    else
        r->view.cells[SLI_PREVIOUS_CELL] = (uint16_t)state;
}

static void restore_active(sli_restorer *r, const sli_save_record *record)
{
    const sli_view *view = &r->view;
    const uint32_t state = sli_map_state(r->mapping, record->state);
    r->was_started = 1;
    if (state != SLI_ROOT && !sli_claim(view, SLI_ROOT, state)) {
        sli_restorer_drop(r, SLING_DROPPED_STATE, record->state);
        return;
    }
    const sli_node *node = &view->chart->nodes[state];
    if (node->clock == SLI_NONE || r->carried[node->clock]) /* renames can merge two states */
        return;
    r->carried[node->clock] = 1;
    if (node->has_flags)
        view->cells[node->flags_cell] = (uint16_t)record->number;
    if (view->words)
        view->words[node->clock] =
            view->now - sli_map_ticks(r->mapping, record->ticks, SLI_OLDEST_STATE);
}

/* A state is at least as old as its oldest active child, even a parent that an edit has added.
 * Only a history that resumes makes a child older than its parent. */
static void age_ancestors(const sli_restorer *r, uint32_t state)
{
    const sli_view *view = &r->view;
    const sli_node *nodes = view->chart->nodes;
    for (uint32_t parent = nodes[state].parent;
         state != SLI_ROOT && nodes[parent].clock != SLI_NONE;
         state = parent, parent = nodes[state].parent)
        if (sli_age(view, parent) < sli_age(view, state) &&
            !(view->chart->has_pauses && r->carried[nodes[parent].clock]))
            view->words[nodes[parent].clock] = view->words[nodes[state].clock];
}

/* Turns the flags that records gave into the engine's. */
static void finish_flags(const sli_view *view, uint32_t state)
{
    const sli_node *node = &view->chart->nodes[state];
    const uint32_t given = sli_state_flags(view, state);
    const int owes =
        node->def->done && !(given & SLI_HAS_RAISED_DONE) && sli_is_complete(view, state);
    if (node->has_flags)
        view->cells[node->flags_cell] =
            (uint16_t)((node->holds ? given & SLI_HOLD_FLAGS : 0) | (owes ? SLI_OWES_DONE : 0));
}

static void finish_active(sli_restorer *r)
{
    const sli_view *view = &r->view;
    sli_fill_in(view, SLI_ROOT);
    if (!view->words)
        return;
    for (uint32_t clock = 0; clock < view->chart->layout.clock_count; clock++)
        if (!r->carried[clock])
            view->words[clock] = view->now;
    for (uint32_t slot = 0; slot < view->chart->layout.slot_count; slot++)
        age_ancestors(r, sli_active_leaf(view, slot));
    for (uint32_t state = sli_active_leaf(view, 0); state != SLI_NONE;
         state = sli_next_active(view, state))
        finish_flags(view, state);
    if (r->mapping->is_edited)
        sli_add_status(view, SLI_JUST_EDITED);
}

/* A timer that is gone needs no flag, so that is not reported as dropped. */
static void restore_fired(const sli_restorer *r, const sli_save_record *record)
{
    const uint32_t source = sli_map_state(r->mapping, record->state);
    sli_view stay;
    const sli_row *row =
        sli_find_stay(r, source, &stay) ? sli_map_row(r->mapping, source, record) : NULL;
    if (row && row->fired_cell)
        stay.cells[row->fired_cell] = 1;
}

static void finish_history(sli_restorer *r)
{
    if (!r->history_parent)
        return;
    const sli_view history = sli_history_view(&r->view, &r->view.chart->nodes[r->history_parent]);
    sli_fill_in(&history, r->history_parent);
    r->history_parent = 0;
}

static int remember(sli_restorer *r, uint32_t parent, uint32_t member)
{
    if (parent != r->history_parent)
        finish_history(r);
    if (parent == SLI_NONE || !r->view.chart->nodes[parent].history)
        return 0;
    const sli_view history = sli_history_view(&r->view, &r->view.chart->nodes[parent]);
    if (!sli_claim(&history, parent, member))
        return 0;
    r->history_parent = parent;
    return 1;
}

static void restore_history(sli_restorer *r, const sli_save_record *record)
{
    if (!remember(r, sli_map_state(r->mapping, record->state),
                  sli_map_state(r->mapping, record->target)))
        sli_restorer_drop(r, SLING_DROPPED_HISTORY, record->target);
}

/* The index of the row that waits, or SLI_NONE. */
static uint32_t find_waiting_row(const sli_restorer *r, const sli_save_record *record)
{
    const sling_chart *chart = r->view.chart;
    const uint32_t source = sli_map_state(r->mapping, record->state);
    if (source == SLI_NONE || !sli_is_active(&r->view, source))
        return SLI_NONE;
    const sli_row *row = sli_map_row(r->mapping, source, record);
    const int can_wait = row && row->trigger != SLI_EVENTLESS && row->reach != SLI_STAYS;
    return can_wait ? (uint32_t)(row - chart->rows) : SLI_NONE;
}

/* Returns 0 if something that it names is gone. */
static int map_entry(const sli_restorer *r, const sli_save_record *record, sli_entry *entry)
{
    *entry = (sli_entry){.kind = (uint8_t)(record->kind - SLI_RECORD_DEFERRED),
                         .due = r->view.now + sli_map_ticks(r->mapping, record->ticks, UINT32_MAX),
                         .event = sli_map_event(r->mapping, record->event),
                         .subject = record->number};
    if (entry->kind == SLI_WAITING_CHANGE) {
        entry->subject = sli_map_state(r->mapping, record->target);
        entry->flags = (uint8_t)record->number;
        return entry->subject != SLI_NONE && entry->subject != SLI_ROOT;
    }
    if (entry->kind == SLI_WAITING_ROW) {
        entry->subject = find_waiting_row(r, record);
        return entry->subject != SLI_NONE && entry->event != 0;
    }
    return entry->event != 0;
}

static void restore_entry(sli_restorer *r, const sli_save_record *record)
{
    const sli_view *view = &r->view;
    SLI_STACK_WORDS(payload, sli_words_for(view->chart->description.options.payload_size));
    sli_entry entry;
    const uint32_t size = map_entry(r, record, &entry)
                              ? sli_map_payload(r, record, entry.event, (uint8_t *)payload)
                              : SLI_NONE;
    const int waits = sli_is_waiting(&entry);
    if (size == SLI_NONE || sli_store_claim(view->chart, &r->stored, &entry, size) < 0)
        sli_restorer_drop(r, waits ? SLING_DROPPED_WAITING : SLING_DROPPED_EVENT,
                          waits ? record->target : record->event);
    else if (view->words)
        sli_store_add(view, entry, payload, size);
}

static void restore_time_scale(sli_restorer *r, const sli_save_record *record)
{
    r->time_scale = (sli_time_scale){record->number, (uint32_t)record->ticks};
    if (r->time_scale.scale != SLI_FULL_SPEED && !sli_chart_has(r->view.chart, SLING_TIME_SCALES))
        sli_restorer_drop(r, SLING_DROPPED_TIME_SCALE, (sli_key){NULL, 0});
}

static void restore_record(sli_consumer *self, const sli_save_record *record)
{
    sli_restorer *r = (sli_restorer *)self;
    if (record->kind != r->last && r->last == SLI_RECORD_ACTIVE)
        finish_active(r);
    if (record->kind != SLI_RECORD_HISTORY)
        finish_history(r);
    r->last = record->kind;

    if (record->kind == SLI_RECORD_PREVIOUS)
        restore_previous(r, record);
    else if (record->kind == SLI_RECORD_ACTIVE)
        restore_active(r, record);
    else if (sli_is_fired(record->kind))
        restore_fired(r, record);
    else if (record->kind == SLI_RECORD_HISTORY)
        restore_history(r, record);
    else if (record->kind == SLI_RECORD_EDITED)
        sli_add_status(&r->view, SLI_JUST_EDITED);
    else if (record->kind == SLI_RECORD_REGION_PREVIOUS)
        sli_restore_region_previous(r, record);
    else if (record->kind == SLI_RECORD_PAUSED)
        sli_restore_paused(r, record);
    else if (record->kind == SLI_RECORD_TIME_SCALE)
        restore_time_scale(r, record);
    else if (record->kind > SLI_RECORD_EDITED)
        sli_restore_expression_state(r, record);
    else if (record->kind != SLI_RECORD_END)
        restore_entry(r, record);
    else if (r->was_started && r->view.words && r->view.chart->nodes[SLI_ROOT].code)
        sli_work_out_missing(&r->view, r->drop.user);
}

void sli_restorer_begin(sli_restorer *r)
{
    const sli_layout *layout = &r->view.chart->layout;
    r->consumer.consume = restore_record;
    r->time_scale = sli_normal_time_scale();
    memset(r->view.cells, 0, layout->cell_count * sizeof *r->view.cells);
    memset(r->carried, 0, layout->clock_count);
    if (!r->view.words)
        return;
    sli_invalidate_all(&r->view);
    sli_clear_pauses(&r->view);
    sli_restore_defaults(&r->view);
    sli_seed_by_default(&r->view, r->drop.agent);
}
