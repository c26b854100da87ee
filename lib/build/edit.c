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

/* States and events are known by their ids, and variables and functions by their names. */
typedef struct row_identity {
    uint32_t id;
    const char *name;
} row_identity;

static int is_known_by_id(sli_table_kind kind)
{
    return kind == SLI_STATES || kind == SLI_EVENTS;
}

static row_identity identify(sli_table_kind kind, const void *row)
{
    const sling_state_def *state = row;
    const sling_event_def *event = row;
    if (is_known_by_id(kind))
        return kind == SLI_STATES ? (row_identity){state->id, state->name}
                                  : (row_identity){event->id, event->name};
    return (row_identity){0, kind == SLI_VARIABLES ? ((const sling_variable_def *)row)->name
                                                   : ((const sling_function_def *)row)->name};
}

static sling_status check_identity(sling_builder *b, sli_table_kind kind, const void *row,
                                   size_t number)
{
    if (kind == SLI_TRANSITIONS || kind == SLI_PAYLOADS)
        return SLING_OK;
    const row_identity identity = identify(kind, row);
    if (is_known_by_id(kind) && identity.id == 0)
        return sli_refuse(b, SLING_ERROR_CHART,
                          "%s %s in row %u: id 0 means %s; number them from 1",
                          table_traits[kind].noun, sli_label_of(identity.name, 0).text,
                          (unsigned)number, kind == SLI_STATES ? "the root" : "no event");
    if (!is_known_by_id(kind) && (!identity.name || !*identity.name))
        return sli_refuse(b, SLING_ERROR_CHART, "%s in row %u: it has no name; give it one",
                          table_traits[kind].noun, (unsigned)number);
    return SLING_OK;
}

/* Checks rows, and copies them to just past the end of their table. */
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
    for (size_t i = 0; i < count; i++) {
        const sling_status status = check_identity(b, kind, (const char *)rows + i * row_size, i);
        if (status < 0)
            return status;
    }
    return sli_description_stage(&b->description, kind, rows, (uint32_t)count)
               ? SLING_OK
               : sli_refuse_for_memory(b);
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
    if (!sli_description_adopt(&b->description, &row))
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

static sling_status refuse_unknown(sling_builder *b, sli_table_kind kind, row_identity identity)
{
    const char *noun = table_traits[kind].noun;
    if (is_known_by_id(kind))
        return sli_refuse(b, kind == SLI_STATES ? SLING_ERROR_UNKNOWN_STATE : SLING_ERROR_ARGUMENT,
                          "%s #%u: there is none to replace or remove", noun,
                          (unsigned)identity.id);
    return sli_refuse(b,
                      kind == SLI_VARIABLES ? SLING_ERROR_UNKNOWN_VARIABLE : SLING_ERROR_ARGUMENT,
                      "%s %s: there is none to replace", noun, sli_label_of(identity.name, 0).text);
}

typedef struct index_entry {
    row_identity identity;
    uint32_t position;
    struct index_entry *next; /* with the same key */
} index_entry;

static sli_span index_key(sli_table_kind kind, const row_identity *identity)
{
    return is_known_by_id(kind) ? (sli_span){(const char *)&identity->id, sizeof identity->id}
                                : sli_span_of(identity->name);
}

static void forget_indices(sling_builder *b)
{
    sli_arena_release(&b->index_memory);
    b->index_memory = (sli_arena){.options = &b->description.options};
    memset(b->indices, 0, sizeof b->indices);
}

/* Indexes the rows that were added since the last call. Returns 0 if memory runs out. */
static int extend_index(sling_builder *b, sli_table_kind kind)
{
    sli_row_index *index = &b->indices[kind];
    for (; index->count < b->description.tables[kind].count; index->count++) {
        index_entry *entry = sli_arena_take(&b->index_memory, 1, sizeof *entry);
        if (!entry)
            return 0;
        *entry = (index_entry){identify(kind, row_at(b, kind, index->count)), index->count, NULL};
        const sli_span key = index_key(kind, &entry->identity);
        index_entry *first = sli_names_get(&index->entries, key);
        if (!first && !sli_names_put(&b->index_memory, &index->entries, key, entry))
            return 0;
        if (first && kind == SLI_FUNCTIONS) {
            entry->next = first->next;
            first->next = entry;
        }
    }
    return 1;
}

static const index_entry *rows_replaced_by(sling_builder *b, sli_table_kind kind, size_t staged)
{
    const row_identity identity = identify(kind, row_at(b, kind, staged));
    return sli_names_get(&b->indices[kind].entries, index_key(kind, &identity));
}

static int is_guard_row(sling_builder *b, sli_table_kind kind, size_t position)
{
    return kind == SLI_FUNCTIONS && sli_function_defs(&b->description)[position].guard;
}

/* Only functions can share a name: two files may each bring a row for one, and a guard may have the
 * name of another function. Where there are both sorts, a row replaces those of its own. */
static void replace_with(sling_builder *b, sli_table_kind kind, size_t staged)
{
    const index_entry *first = rows_replaced_by(b, kind, staged);
    const int is_guard = is_guard_row(b, kind, staged);
    int has_own_sort = 0;
    for (const index_entry *each = first; each; each = each->next)
        has_own_sort |= is_guard_row(b, kind, each->position) == is_guard;
    for (const index_entry *each = first; each; each = each->next)
        if (!has_own_sort || is_guard_row(b, kind, each->position) == is_guard)
            memcpy(row_at(b, kind, each->position), row_at(b, kind, staged), sli_row_size(kind));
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
        if (!rows_replaced_by(b, kind, staged))
            return refuse_unknown(b, kind, identify(kind, row_at(b, kind, staged)));
    for (size_t staged = first; staged < first + count; staged++)
        replace_with(b, kind, staged);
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
    return refuse_unknown(b, SLI_STATES, (row_identity){state, NULL});
}
