#include "description.h"

#include "members.h"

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

static int reserve_rows(sli_description *description, sli_table_kind kind, uint32_t more)
{
    sli_table *table = &description->tables[kind];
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

static const char *copy_text(sli_arena *arena, const char *text)
{
    return sli_arena_copy_text(arena, text, strlen(text));
}

static const sling_tag *copy_tags(sli_arena *arena, const sling_tag *given)
{
    size_t count = 0;
    while (given[count].name)
        count++;
    sling_tag *tags = count > 0 ? sli_arena_take(arena, count + 1, sizeof *tags) : NULL;
    for (size_t i = 0; tags && i < count; i++) {
        tags[i].name = copy_text(arena, given[i].name);
        tags[i].value = copy_text(arena, given[i].value ? given[i].value : "");
    }
    return tags;
}

/* An empty text or list counts as none. */
static const void *copy_member(sli_arena *arena, sli_member_type type, const void *given)
{
    if (type == SLI_TAGS_MEMBER)
        return copy_tags(arena, given);
    if (type == SLI_TEXT_MEMBER)
        return *(const char *)given ? copy_text(arena, given) : NULL;
    const size_t length = sli_list_length(given);
    return length > 0 ? sli_arena_copy(arena, given, (length + 1) * sizeof(sling_state_id)) : NULL;
}

static int adopt_rows(sli_arena *arena, sli_table_kind kind, char *rows, uint32_t count)
{
    const sli_members members = sli_members_of((sli_row_kind)(SLI_STATE_ROW + kind));
    for (const sli_row_member *each = members.items; each < members.items + members.count; each++) {
        const void *last_given = NULL;
        const void *copy = NULL;
        for (uint32_t i = 0; each->type >= SLI_TEXT_MEMBER && i < count; i++) {
            char *member = rows + i * sli_row_size(kind) + each->offset;
            const void *given;
            memcpy((void *)&given, member, sizeof given);
            if (given != last_given)
                copy = given ? copy_member(arena, each->type, given) : NULL;
            memcpy(member, (const void *)&copy, sizeof copy);
            last_given = given;
        }
    }
    const int has_copied_all = !arena->failed;
    arena->failed = 0; /* a builder stays usable */
    return has_copied_all;
}

int sli_description_adopt(sli_description *description, sling_state_def *row)
{
    return adopt_rows(&description->arena, SLI_STATES, (char *)row, 1);
}

int sli_description_stage(sli_description *description, sli_table_kind kind, const void *rows,
                          uint32_t count)
{
    if (count == 0)
        return 1;
    if (!reserve_rows(description, kind, count))
        return 0;
    const sli_table *table = &description->tables[kind];
    char *staged = (char *)table->rows + table->count * sli_row_size(kind);
    memcpy(staged, rows, count * sli_row_size(kind));
    return adopt_rows(&description->arena, kind, staged, count);
}

int sli_description_copy(sli_description *empty, const sli_description *from)
{
    empty->attachments = from->attachments;
    if (empty->attachments)
        SLI_SHARED_ADD(&empty->attachments->owners, 1);
    empty->root = from->root;
    for (size_t kind = 0; kind < SLI_TABLE_KINDS; kind++) {
        const sli_table *table = &from->tables[kind];
        if (!sli_description_stage(empty, (sli_table_kind)kind, table->rows, table->count))
            return 0;
        empty->tables[kind].count = table->count;
    }
    return sli_description_adopt(empty, &empty->root);
}
