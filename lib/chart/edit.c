/* Adding, replacing and removing a builder's rows. How they fit together is checked at build. */
#include "builder.h"
#include "lookup.h"

#include <string.h>

static const struct {
    const char *noun;
    uint32_t limit;
    size_t shortest;
} tables[SLI_TABLE_KINDS] = {
    {"state", SLING_MAX_STATES, offsetof(sling_state_def, enter)},
    {"transition", SLING_MAX_TRANSITIONS, offsetof(sling_transition_def, guard)},
    {"event", SLING_MAX_EVENTS, offsetof(sling_event_def, family)},
};

int sli_is_row_size(sli_table_kind kind, size_t row_size)
{
    return row_size >= tables[kind].shortest && row_size % sizeof(void *) == 0;
}

static void *row_at(sling_builder *b, sli_table_kind kind, size_t position)
{
    return (char *)b->description.tables[kind].rows + position * sli_row_size(kind);
}

static sling_status check_id(sling_builder *b, sli_table_kind kind, const void *row, size_t number)
{
    const sling_state_def *state = row;
    const sling_event_def *event = row;
    if (kind == SLI_TRANSITIONS || (kind == SLI_STATES ? state->id : event->id) != 0)
        return SLING_OK;
    const char *name = kind == SLI_STATES ? state->name : event->name;
    return sli_refuse(b, SLING_ERROR_CHART, "%s %s in row %u: id 0 means %s; number them from 1",
                      tables[kind].noun, sli_label_of(name, 0).text, (unsigned)number,
                      kind == SLI_STATES ? "the root" : "no event");
}

/* Copies rows to just past the end of their table, where they do not count yet. */
static sling_status stage(sling_builder *b, sli_table_kind kind, const void *rows, size_t count,
                          size_t row_size)
{
    const char *noun = tables[kind].noun;
    if (count > 0 && !rows)
        return sli_refuse(b, SLING_ERROR_ARGUMENT, "%s rows: the array is NULL", noun);
    if (count > 0 && !sli_is_row_size(kind, row_size))
        return sli_refuse(b, SLING_ERROR_ARGUMENT,
                          "%s rows: %u is not their size; pass SLING_ROWS(array)", noun,
                          (unsigned)row_size);
    if (!sli_description_reserve(&b->description, kind, (uint32_t)count))
        return sli_refuse_for_memory(b);

    for (size_t i = 0; i < count; i++) {
        const void *given = (const char *)rows + i * row_size;
        void *row = row_at(b, kind, b->description.tables[kind].count + i);
        if (!sli_tail_is_zero(given, row_size, sli_row_size(kind)))
            return sli_refuse(
                b, SLING_ERROR_ARGUMENT,
                "%s in row %u: it sets a field of a later release; update the library", noun,
                (unsigned)i);
        sli_copy_sized(row, sli_row_size(kind), given, row_size);
        const sling_status status = check_id(b, kind, row, i);
        if (status < 0)
            return status;
        if (!sli_description_adopt(&b->description, kind, row))
            return sli_refuse_for_memory(b);
    }
    return SLING_OK;
}

static sling_status refuse_count(sling_builder *b, sli_table_kind kind)
{
    return sli_refuse(b, SLING_ERROR_LIMIT, "too many %ss: the limit is %u; split the chart",
                      tables[kind].noun, (unsigned)tables[kind].limit);
}

sling_status sli_add_rows(sling_builder *b, sli_table_kind kind, const void *rows, size_t count,
                          size_t row_size)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sli_table *table = &b->description.tables[kind];
    if (count > tables[kind].limit - table->count)
        return refuse_count(b, kind);
    const sling_status status = stage(b, kind, rows, count, row_size);
    if (status == SLING_OK)
        table->count += (uint32_t)count;
    return status;
}

sling_status sling_add_states(sling_builder *b, const sling_state_def *rows, size_t count,
                              size_t row_size)
{
    return sli_add_rows(b, SLI_STATES, rows, count, row_size);
}

sling_status sling_add_transitions(sling_builder *b, const sling_transition_def *rows, size_t count,
                                   size_t row_size)
{
    return sli_add_rows(b, SLI_TRANSITIONS, rows, count, row_size);
}

sling_status sling_add_events(sling_builder *b, const sling_event_def *rows, size_t count,
                              size_t row_size)
{
    return sli_add_rows(b, SLI_EVENTS, rows, count, row_size);
}

sling_status sling_set_initial(sling_builder *b, const sling_state_id *states, size_t count)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    if (count > SLING_MAX_STATES)
        return refuse_count(b, SLI_STATES);
    for (size_t i = 0; i < count; i++)
        if (!states || states[i] == 0)
            return sli_refuse(b, SLING_ERROR_ARGUMENT, "sling_set_initial: give ids from 1");

    sling_state_id *list = sli_arena_allocate(&b->description.arena, count + 2, sizeof *list);
    if (!list)
        return sli_refuse_for_memory(b);
    if (count > 0)
        memcpy(list, states, count * sizeof *list);
    b->description.root.initial = list[0];
    b->description.root.also_initial = list + 1;
    return SLING_OK;
}

static sling_status refuse_unknown_state(sling_builder *b, sling_state_id id)
{
    return sli_refuse(b, SLING_ERROR_UNKNOWN_STATE, "state #%u: there is none to replace or remove",
                      (unsigned)id);
}

/* `places` gives each id's position among the rows, counted from 1. */
static sling_status replace_with_staged(sling_builder *b, const sli_ids *places, size_t count)
{
    sling_state_def *states = sli_state_defs(&b->description);
    const uint32_t existing = b->description.tables[SLI_STATES].count;
    const sling_state_def *staged = states + existing;
    for (uint32_t place = existing; place > 0; place--)
        *sli_ids_slot(places, states[place - 1].id) = (sli_id_slot){states[place - 1].id, place};
    for (size_t i = 0; i < count; i++)
        if (!sli_ids_find(places, staged[i].id))
            return refuse_unknown_state(b, staged[i].id);
    for (size_t i = 0; i < count; i++)
        states[sli_ids_find(places, staged[i].id) - 1] = staged[i];
    return SLING_OK;
}

sling_status sling_replace_states(sling_builder *b, const sling_state_def *rows, size_t count,
                                  size_t row_size)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    if (count > SLING_MAX_STATES)
        return refuse_count(b, SLI_STATES);
    sling_status status = stage(b, SLI_STATES, rows, count, row_size);
    if (status < 0 || count == 0)
        return status;
    sli_arena scratch = {.options = &b->description.options};
    sli_ids places;
    if (!sli_ids_make(&places, &scratch, b->description.tables[SLI_STATES].count))
        return sli_refuse_for_memory(b);
    status = replace_with_staged(b, &places, count);
    sli_arena_release(&scratch);
    return status;
}

sling_status sling_remove_state(sling_builder *b, sling_state_id state)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sli_table *table = &b->description.tables[SLI_STATES];
    sling_state_def *rows = table->rows;
    for (uint32_t i = 0; i < table->count; i++) {
        if (rows[i].id == state) {
            memmove(&rows[i], &rows[i + 1], (--table->count - i) * sizeof *rows);
            return SLING_OK;
        }
    }
    return refuse_unknown_state(b, state);
}

sling_status sling_remove_transitions(sling_builder *b, sling_state_id from, sling_event_id on,
                                      sling_state_id to)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sli_table *table = &b->description.tables[SLI_TRANSITIONS];
    sling_transition_def *rows = table->rows;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->count; i++)
        if (rows[i].from != from || rows[i].on != on || rows[i].to != to)
            rows[kept++] = rows[i];
    if (kept == table->count)
        return sli_refuse(b, SLING_ERROR_ARGUMENT,
                          "transition #%u -> #%u on #%u: there is none to remove", (unsigned)from,
                          (unsigned)to, (unsigned)on);
    table->count = kept;
    return SLING_OK;
}
