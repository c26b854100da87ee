/* Adding, replacing and removing a builder's rows. How they fit together is checked at build. */
#include "builder.h"

#include <string.h>

static const struct {
    const char *noun;
    uint32_t limit;
} table_traits[SLI_TABLE_KINDS] = {
    {"state", SLING_MAX_STATES},       {"transition", SLING_MAX_TRANSITIONS},
    {"event", SLING_MAX_EVENTS},       {"variable", SLING_MAX_VARIABLES},
    {"function", SLING_MAX_FUNCTIONS}, {"payload field", SLING_MAX_VARIABLES},
};

static void *row_at(sling_builder *b, sli_table_kind kind, size_t position)
{
    return (char *)b->description.tables[kind].rows + position * sli_row_size(kind);
}

/* For a variable or a function, which are known by their names. */
static const char *name_of(sli_table_kind kind, const void *row)
{
    return kind == SLI_VARIABLES ? ((const sling_variable_def *)row)->name
                                 : ((const sling_function_def *)row)->name;
}

static sling_status check_id(sling_builder *b, sli_table_kind kind, const void *row, size_t number)
{
    const sling_state_def *state = row;
    const sling_event_def *event = row;
    if (kind == SLI_VARIABLES || kind == SLI_FUNCTIONS)
        return name_of(kind, row) && *name_of(kind, row)
                   ? SLING_OK
                   : sli_refuse(b, SLING_ERROR_CHART, "%s in row %u: it has no name; give it one",
                                table_traits[kind].noun, (unsigned)number);
    if (kind == SLI_TRANSITIONS || kind == SLI_PAYLOADS ||
        (kind == SLI_STATES ? state->id : event->id) != 0)
        return SLING_OK;
    const char *name = kind == SLI_STATES ? state->name : event->name;
    return sli_refuse(b, SLING_ERROR_CHART, "%s %s in row %u: id 0 means %s; number them from 1",
                      table_traits[kind].noun, sli_label_of(name, 0).text, (unsigned)number,
                      kind == SLI_STATES ? "the root" : "no event");
}

/* Copies rows to just past the end of their table, where they do not count yet. */
static sling_status stage(sling_builder *b, sli_table_kind kind, const void *rows, size_t count,
                          size_t row_size)
{
    const char *noun = table_traits[kind].noun;
    if (count > 0 && !rows)
        return sli_refuse(b, SLING_ERROR_ARGUMENT, "%s rows: the array is NULL", noun);
    if (count > 0 && row_size != sli_row_size(kind))
        return sli_refuse(b, SLING_ERROR_ARGUMENT,
                          "%s rows: %u is not their size; pass SLING_ROWS(array), and compile with "
                          "the library's own headers",
                          noun, (unsigned)row_size);
    if (!sli_description_reserve(&b->description, kind, (uint32_t)count))
        return sli_refuse_for_memory(b);

    for (size_t i = 0; i < count; i++) {
        void *row = row_at(b, kind, b->description.tables[kind].count + i);
        memcpy(row, (const char *)rows + i * row_size, row_size);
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
                      table_traits[kind].noun, (unsigned)table_traits[kind].limit);
}

sling_status sli_add_rows(sling_builder *b, sli_table_kind kind, const void *rows, size_t count,
                          size_t row_size)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sli_table *table = &b->description.tables[kind];
    if (count > table_traits[kind].limit - table->count)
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

sling_status sling_add_variables(sling_builder *b, const sling_variable_def *rows, size_t count,
                                 size_t row_size)
{
    return sli_add_rows(b, SLI_VARIABLES, rows, count, row_size);
}

sling_status sling_add_functions(sling_builder *b, const sling_function_def *rows, size_t count,
                                 size_t row_size)
{
    return sli_add_rows(b, SLI_FUNCTIONS, rows, count, row_size);
}

sling_status sling_add_payloads(sling_builder *b, const sling_payload_def *rows, size_t count,
                                size_t row_size)
{
    return sli_add_rows(b, SLI_PAYLOADS, rows, count, row_size);
}

sling_status sling_set_start_script(sling_builder *b, const char *script)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sling_state_def row = {.enter_script = script};
    if (!sli_description_adopt(&b->description, SLI_STATES, &row))
        return sli_refuse_for_memory(b);
    b->description.root.enter_script = row.enter_script;
    return SLING_OK;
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

static uint32_t id_at(sling_builder *b, sli_table_kind kind, size_t position)
{
    const void *row = row_at(b, kind, position);
    return kind == SLI_STATES ? ((const sling_state_def *)row)->id
                              : ((const sling_event_def *)row)->id;
}

static sling_status refuse_unknown_id(sling_builder *b, sli_table_kind kind, uint32_t id)
{
    return sli_refuse(b, kind == SLI_STATES ? SLING_ERROR_UNKNOWN_STATE : SLING_ERROR_ARGUMENT,
                      "%s #%u: there is none to replace or remove", table_traits[kind].noun,
                      (unsigned)id);
}

static sling_status refuse_unknown_row(sling_builder *b, sli_table_kind kind, size_t position)
{
    if (kind < SLI_VARIABLES)
        return refuse_unknown_id(b, kind, id_at(b, kind, position));
    return sli_refuse(b,
                      kind == SLI_VARIABLES ? SLING_ERROR_UNKNOWN_VARIABLE : SLING_ERROR_ARGUMENT,
                      "%s %s: there is none to replace", table_traits[kind].noun,
                      sli_label_of(name_of(kind, row_at(b, kind, position)), 0).text);
}

typedef struct index_entry {
    uint32_t position;
    uint32_t id;
} index_entry;

/* What a row is known by: its name, or the bytes of its id, which are put in `*id`. */
static sli_span key_at(sling_builder *b, sli_table_kind kind, size_t position, uint32_t *id)
{
    if (kind >= SLI_VARIABLES)
        return sli_span_of(name_of(kind, row_at(b, kind, position)));
    *id = id_at(b, kind, position);
    return (sli_span){(const char *)id, sizeof *id};
}

static void forget_indices(sling_builder *b)
{
    sli_arena_release(&b->index_memory);
    b->index_memory = (sli_arena){.options = &b->description.options};
    memset(b->indices, 0, sizeof b->indices);
}

/* Takes in the rows that were added since the last time. Returns 0 if memory runs out. */
static int extend_index(sling_builder *b, sli_table_kind kind)
{
    sli_row_index *index = &b->indices[kind];
    for (; index->count < b->description.tables[kind].count; index->count++) {
        index_entry *entry = sli_arena_take(&b->index_memory, 1, sizeof *entry);
        if (!entry)
            return 0;
        entry->position = index->count;
        const sli_span key = key_at(b, kind, entry->position, &entry->id);
        if (!sli_names_get(&index->entries, key) &&
            !sli_names_put(&b->index_memory, &index->entries, key, entry))
            return 0;
    }
    return 1;
}

static const index_entry *row_replaced_by(sling_builder *b, sli_table_kind kind, size_t staged)
{
    uint32_t id;
    return sli_names_get(&b->indices[kind].entries, key_at(b, kind, staged, &id));
}

static sling_status replace_rows(sling_builder *b, sli_table_kind kind, const void *rows,
                                 size_t count, size_t row_size)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    if (count > table_traits[kind].limit)
        return refuse_count(b, kind);
    const sling_status status = stage(b, kind, rows, count, row_size);
    if (status < 0)
        return status;
    if (!extend_index(b, kind)) {
        forget_indices(b);
        return sli_refuse_for_memory(b);
    }

    const size_t first = b->description.tables[kind].count;
    for (size_t staged = first; staged < first + count; staged++)
        if (!row_replaced_by(b, kind, staged))
            return refuse_unknown_row(b, kind, staged);
    for (size_t staged = first; staged < first + count; staged++)
        memcpy(row_at(b, kind, row_replaced_by(b, kind, staged)->position), row_at(b, kind, staged),
               row_size);
    return SLING_OK;
}

sling_status sling_replace_states(sling_builder *b, const sling_state_def *rows, size_t count,
                                  size_t row_size)
{
    return replace_rows(b, SLI_STATES, rows, count, row_size);
}

sling_status sling_replace_events(sling_builder *b, const sling_event_def *rows, size_t count,
                                  size_t row_size)
{
    return replace_rows(b, SLI_EVENTS, rows, count, row_size);
}

sling_status sling_replace_variables(sling_builder *b, const sling_variable_def *rows, size_t count,
                                     size_t row_size)
{
    return replace_rows(b, SLI_VARIABLES, rows, count, row_size);
}

sling_status sling_replace_functions(sling_builder *b, const sling_function_def *rows, size_t count,
                                     size_t row_size)
{
    return replace_rows(b, SLI_FUNCTIONS, rows, count, row_size);
}

static void reverse(sling_transition_def *rows, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const sling_transition_def first = rows[i];
        rows[i] = rows[count - 1 - i];
        rows[count - 1 - i] = first;
    }
}

sling_status sling_splice_transitions(sling_builder *b, size_t number, size_t removed,
                                      const sling_transition_def *rows, size_t count,
                                      size_t row_size)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    sli_table *table = &b->description.tables[SLI_TRANSITIONS];
    if (number > table->count || removed > table->count - number)
        return sli_refuse(b, SLING_ERROR_ARGUMENT,
                          "sling_splice_transitions: there are only %u rows, numbered from 0",
                          (unsigned)table->count);
    if (count > SLING_MAX_TRANSITIONS - (table->count - removed))
        return refuse_count(b, SLI_TRANSITIONS);
    const sling_status status = stage(b, SLI_TRANSITIONS, rows, count, row_size);
    if (status < 0 || count + removed == 0)
        return status;

    /* Three reversals swap the staged rows with those from `number` on, in place. */
    sling_transition_def *from = (sling_transition_def *)table->rows + number;
    const size_t later = table->count - number;
    reverse(from, later);
    reverse(from + later, count);
    reverse(from, later + count);
    memmove(from + count, from + count + removed, (later - removed) * sizeof *from);
    table->count = (uint32_t)(table->count - removed + count);
    return SLING_OK;
}

/* What makes two transitions the same for sling_override_transitions(). */
typedef struct route {
    uint32_t from, on, takes_any_event, to;
} route;

static sli_span route_key(route *key, const sling_transition_def *row)
{
    *key = (route){row->from, row->on, row->flags & SLING_ANY_EVENT, row->to};
    return (sli_span){(const char *)key, sizeof *key};
}

/* Removes the rows that the first `count` replace. Returns 0, with none gone, without memory. */
static int remove_overridden(sling_builder *b, size_t count)
{
    sli_table *table = &b->description.tables[SLI_TRANSITIONS];
    sling_transition_def *rows = table->rows;
    sli_arena scratch = {.options = &b->description.options};
    sli_names replaced = {0};
    route *keys = sli_arena_take(&scratch, count, sizeof *keys);
    for (size_t i = 0; i < count && !scratch.failed; i++) {
        const sli_span key = route_key(&keys[i], &rows[i]);
        if (rows[i].to && !sli_names_get(&replaced, key))
            sli_names_put(&scratch, &replaced, key, &keys[i]);
    }
    if (!scratch.failed) {
        route key;
        size_t kept = count;
        for (size_t i = count; i < table->count; i++)
            if (!sli_names_get(&replaced, route_key(&key, &rows[i])))
                rows[kept++] = rows[i];
        table->count = (uint32_t)kept;
    }
    sli_arena_release(&scratch);
    return !scratch.failed;
}

sling_status sling_override_transitions(sling_builder *b, const sling_transition_def *rows,
                                        size_t count, size_t row_size)
{
    const sling_status status = sling_splice_transitions(b, 0, 0, rows, count, row_size);
    if (status < 0 || remove_overridden(b, count))
        return status;
    sling_splice_transitions(b, 0, count, NULL, 0, 0);
    return sli_refuse_for_memory(b);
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
            forget_indices(b);
            return SLING_OK;
        }
    }
    return refuse_unknown_id(b, SLI_STATES, state);
}
