#include "chart_view.h"
#include "../output.h"
#include "words.h"

#include <stdlib.h>

uint32_t index_of_state(const chart_view *view, sling_state_id state)
{
    return state ? sli_ids_find(&view->indices, state) : 0;
}

static void index_states(chart_view *view, sli_arena *arena)
{
    const uint32_t count = (uint32_t)sling_chart_states(view->chart, NULL, 0);
    sling_state_id *ids = resize(NULL, count, sizeof *ids);
    sling_chart_states(view->chart, ids, count);
    view->state_count = count + 1;
    view->states = or_exit(sli_arena_take(arena, view->state_count, sizeof(state_view)));
    or_exit(sli_ids_make(&view->indices, arena, count) ? view : NULL);
    for (uint32_t i = 1; i <= count; i++) {
        view->states[i].id = ids[i - 1];
        *sli_ids_slot(&view->indices, ids[i - 1]) = (sli_id_slot){ids[i - 1], i};
    }
    free(ids);
}

static json_t *list_targets(const chart_view *view, sling_state_id first,
                            const sling_state_id *more)
{
    json_t *targets = json_array();
    if (first)
        json_array_append_new(targets, json_integer(index_of_state(view, first)));
    for (; more && *more; more++)
        json_array_append_new(targets, json_integer(index_of_state(view, *more)));
    return targets;
}

static json_t *describe_state(chart_view *view, uint32_t index)
{
    static const char *const kinds[] = {"plain", "parallel", "final", "history", "deep history"};
    state_view *state = &view->states[index];
    sling_state_def def = {0};
    sling_chart_state(view->chart, state->id, &def, sizeof def);
    json_t *name = json_taken_text(new_state_name(view->chart, state->id));
    state->name = json_string_value(name);
    view->names_all_states &= !index || def.name;
    return json_pack("{so sI ss so so}", "name", name, "parent",
                     (json_int_t)index_of_state(view, def.parent), "kind", kinds[def.kind],
                     "initial", list_targets(view, def.initial, def.also_initial), "hold",
                     json_taken_text(new_hold_label(view->chart, &def)));
}

/* A first child is where its parent starts by default, and a first region keeps its parent's lane.
 */
static void add_to_parent(chart_view *view, uint32_t index, const json_t *states, json_t *lanes)
{
    state_view *state = &view->states[index];
    sling_state_def def = {0};
    sling_chart_state(view->chart, state->id, &def, sizeof def);
    if (def.kind == SLING_HISTORY || def.kind == SLING_DEEP_HISTORY)
        return;
    const uint32_t parent_index = index_of_state(view, def.parent);
    state_view *parent = &view->states[parent_index];
    json_t *initial = json_object_get(json_array_get(states, parent_index), "initial");
    sling_chart_state(view->chart, parent->id, &def, sizeof def);

    state->lane = parent->lane;
    if (def.kind == SLING_PARALLEL && parent->is_parent) {
        state->lane = view->lane_count++;
        json_array_append_new(lanes, json_string(state->name));
    } else if (def.kind == SLING_PARALLEL) {
        json_array_set_new(lanes, state->lane, json_string(state->name));
    } else if (!json_array_size(initial)) {
        json_array_append_new(initial, json_integer(index));
    }
    parent->is_parent = 1;
}

static json_t *describe_rows(const chart_view *view, const chart_file *file)
{
    json_t *rows = json_array();
    for (uint32_t i = 0; i < sling_chart_transition_count(view->chart); i++) {
        sling_transition_def row = {0};
        sling_chart_transition(view->chart, i, &row, sizeof row);
        json_array_append_new(rows, json_pack("{sI so so so sI sI}", "from",
                                              (json_int_t)index_of_state(view, row.from), "to",
                                              list_targets(view, row.to, row.also_to), "label",
                                              json_taken_text(new_row_label(view->chart, &row)),
                                              "action", json_taken_text(new_action_label(&row)),
                                              "line", (json_int_t)place_of_row(file, i).line,
                                              "column", (json_int_t)place_of_row(file, i).column));
    }
    return rows;
}

static json_t *list_events(const sling_chart *chart)
{
    size_t count = 0;
    sling_event_id *ids = new_id_list(chart, sling_chart_events, &count);
    json_t *events = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(events, json_taken_text(new_event_name(chart, ids[i])));
    free(ids);
    return events;
}

chart_view *new_chart_view(sli_arena *arena, const sling_chart *chart, const chart_file *file)
{
    static uint32_t next_id;
    chart_view *view = or_exit(sli_arena_take(arena, 1, sizeof *view));
    *view = (chart_view){.chart = chart, .id = next_id++, .lane_count = 1, .names_all_states = 1};
    index_states(view, arena);

    json_t *states = json_array();
    json_t *lanes = json_pack("[s]", "");
    for (uint32_t i = 0; i < view->state_count; i++) {
        json_array_append_new(states, describe_state(view, i));
        if (i)
            add_to_parent(view, i, states, lanes);
    }
    view->description =
        json_pack("{sI so so so so}", "id", (json_int_t)view->id, "states", states, "rows",
                  describe_rows(view, file), "events", list_events(chart), "lanes", lanes);
    return view;
}
