#include "description.h"

#include <string.h>

/* Attachments form a list whose tails are shared, so each link counts those that lead to it. */
typedef struct sli_attachment {
    sli_shared owners;
    struct sli_attachment *next;
    void *resource;
    void (*release_resource)(void *resource);
    sling_options allocator; /* the last owner may have another */
} sli_attachment;

size_t sli_row_size(sli_table_kind kind)
{
    static const size_t sizes[SLI_TABLE_KINDS] = {
        sizeof(sling_state_def),    sizeof(sling_transition_def), sizeof(sling_event_def),
        sizeof(sling_variable_def), sizeof(sling_function_def),   sizeof(sling_payload_def)};
    return sizes[kind];
}

sling_status sli_export_options(sling_options *to, const sling_options *from)
{
    if (!to || to->size != sizeof *to)
        return SLING_ERROR_ARGUMENT;
    *to = *from;
    return SLING_OK;
}

size_t sli_list_length(const sling_state_id *list)
{
    size_t length = 0;
    while (list && list[length])
        length++;
    return length;
}

void sli_description_begin(sli_description *description, const sling_options *options)
{
    memset(description, 0, sizeof *description);
    description->options = *options;
    description->arena.options = &description->options;
}

void sli_description_end(sli_description *description)
{
    sli_attachment *attachment = description->attachments;
    while (attachment && SLI_SHARED_ADD(&attachment->owners, -1) == 0) {
        const sli_attachment last = *attachment;
        sli_release(&last.allocator, attachment);
        last.release_resource(last.resource);
        attachment = last.next;
    }
    for (size_t kind = 0; kind < SLI_TABLE_KINDS; kind++)
        sli_release(&description->options, description->tables[kind].rows);
    sli_arena_release(&description->arena);
}

int sli_description_attach(sli_description *description, void *resource, void (*release)(void *))
{
    sli_attachment *attachment = sli_allocate(&description->options, 1, sizeof *attachment);
    if (!attachment)
        return 0;
    *attachment =
        (sli_attachment){1, description->attachments, resource, release, description->options};
    description->attachments = attachment;
    return 1;
}

int sli_description_reserve(sli_description *description, sli_table_kind kind, uint32_t more)
{
    sli_table *table = &description->tables[kind];
    /* Between two calls, the caller may put another list at the same address. */
    description->given_targets = description->kept_targets = NULL;
    description->when = description->script = (sli_shared_source){0};
    if (table->count + more <= table->capacity)
        return 1;
    const uint32_t capacity = sli_max(table->count + more, table->capacity + table->capacity / 2);
    void *rows = sli_allocate(&description->options, capacity, sli_row_size(kind));
    if (!rows)
        return 0;
    if (table->count > 0)
        memcpy(rows, table->rows, table->count * sli_row_size(kind));
    sli_release(&description->options, table->rows);
    table->rows = rows;
    table->capacity = capacity;
    return 1;
}

static const void *keep_bytes(sli_description *description, const void *bytes, size_t size)
{
    void *copy = sli_arena_allocate(&description->arena, size, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static const char *keep_text(sli_description *description, const char *text)
{
    return keep_bytes(description, text, strlen(text) + 1);
}

/* An empty name or source counts as none. */
static int adopt_name(sli_description *description, const char **name)
{
    const int named = *name && **name;
    *name = named ? keep_text(description, *name) : NULL;
    return !named || *name;
}

static int adopt_source(sli_description *description, sli_shared_source *last, const char **source)
{
    if (*source != last->given) {
        *last = (sli_shared_source){*source, *source};
        if (!adopt_name(description, &last->kept))
            return 0;
    }
    *source = last->kept;
    return 1;
}

static int adopt_list(sli_description *description, const sling_state_id **list)
{
    const size_t length = sli_list_length(*list);
    *list = length > 0 ? keep_bytes(description, *list, (length + 1) * sizeof **list) : NULL;
    return length == 0 || *list;
}

static int adopt_targets(sli_description *description, const sling_state_id **list)
{
    if (*list != description->given_targets) {
        description->given_targets = description->kept_targets = *list;
        if (!adopt_list(description, &description->kept_targets))
            return 0;
    }
    *list = description->kept_targets;
    return 1;
}

static int adopt_tags(sli_description *description, const sling_tag **list)
{
    const sling_tag *given = *list;
    size_t count = 0;
    while (given && given[count].name)
        count++;
    sling_tag *tags =
        count > 0 ? sli_arena_allocate(&description->arena, count + 1, sizeof *tags) : NULL;
    for (size_t i = 0; tags && i < count; i++) {
        tags[i].name = keep_text(description, given[i].name);
        tags[i].value = keep_text(description, given[i].value ? given[i].value : "");
        if (!tags[i].name || !tags[i].value)
            return 0;
    }
    *list = tags;
    return count == 0 || tags;
}

static int adopt_state(sli_description *description, sling_state_def *row)
{
    return adopt_name(description, &row->name) && adopt_list(description, &row->also_initial) &&
           adopt_name(description, &row->enter_script) &&
           adopt_name(description, &row->exit_script) &&
           adopt_name(description, &row->initial_script) &&
           adopt_name(description, &row->hold_expr) && adopt_tags(description, &row->tags) &&
           adopt_name(description, &row->name_prefix) &&
           adopt_name(description, &row->enter_name) && adopt_name(description, &row->exit_name);
}

static int adopt_transition(sli_description *description, sling_transition_def *row)
{
    return adopt_targets(description, &row->also_to) && adopt_name(description, &row->guard_name) &&
           adopt_name(description, &row->action_name) &&
           adopt_source(description, &description->when, &row->when) &&
           adopt_source(description, &description->script, &row->script) &&
           adopt_name(description, &row->after_expr) && adopt_name(description, &row->until_expr) &&
           adopt_name(description, &row->name_prefix);
}

int sli_description_adopt(sli_description *description, sli_table_kind kind, void *row)
{
    switch (kind) {
    case SLI_STATES:
        return adopt_state(description, row);
    case SLI_TRANSITIONS:
        return adopt_transition(description, row);
    case SLI_EVENTS:
        return adopt_name(description, &((sling_event_def *)row)->name);
    case SLI_VARIABLES:
        return adopt_name(description, &((sling_variable_def *)row)->name) &&
               adopt_name(description, &((sling_variable_def *)row)->initial);
    case SLI_FUNCTIONS:
        return adopt_name(description, &((sling_function_def *)row)->name);
    default:
        return adopt_name(description, &((sling_payload_def *)row)->name);
    }
}

static int copy_table(sli_description *to, const sli_description *from, sli_table_kind kind)
{
    const size_t size = sli_row_size(kind);
    const sli_table *source = &from->tables[kind];
    sli_table *table = &to->tables[kind];
    if (!sli_description_reserve(to, kind, source->count))
        return 0;
    for (; table->count < source->count; table->count++) {
        void *row = (char *)table->rows + table->count * size;
        memcpy(row, (const char *)source->rows + table->count * size, size);
        if (!sli_description_adopt(to, kind, row))
            return 0;
    }
    return 1;
}

int sli_description_copy(sli_description *empty, const sli_description *from)
{
    empty->attachments = from->attachments;
    if (empty->attachments)
        SLI_SHARED_ADD(&empty->attachments->owners, 1);
    empty->root = from->root;
    for (size_t kind = 0; kind < SLI_TABLE_KINDS; kind++)
        if (!copy_table(empty, from, (sli_table_kind)kind))
            return 0;
    return sli_description_adopt(empty, SLI_STATES, &empty->root);
}
