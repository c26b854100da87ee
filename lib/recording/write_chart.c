/* Describing a chart: its rows as they were added, without the members that are 0. */
#include "format.h"

#include <string.h>

static void put_text(sli_encoder *out, const void *text)
{
    sli_put_bytes(out, text, strlen(text));
}

static void put_states(sli_encoder *out, const void *list)
{
    for (const sling_state_id *state = list; *state; state++)
        sli_put_number(out, *state);
}

static void put_tags(sli_encoder *out, const void *list)
{
    for (const sling_tag *tag = list; tag->name; tag++) {
        sli_put_sized(out, put_text, tag->name);
        sli_put_sized(out, put_text, tag->value);
    }
}

static uint64_t phases_in(const void *member, sli_member_type type)
{
    uint64_t bits = 0;
    for (uint32_t phase = SLING_MAX_PHASES; phase-- > 0;)
        bits = 2 * bits + (type == SLI_UPDATES_MEMBER
                               ? ((const sling_action_fn *)member)[phase] != NULL
                               : ((const sling_batch_fn *)member)[phase] != NULL);
    return bits;
}

static uint64_t number_in(const void *member, sli_member_type type)
{
    uint32_t bits = 0;
    switch (type) {
    case SLI_UNUSED_MEMBER:
        return 0;
    case SLI_UINT32_MEMBER:
        memcpy(&bits, member, sizeof bits);
        return bits;
    case SLI_SIZE_MEMBER:
        return *(const size_t *)member;
    case SLI_DOUBLE_MEMBER:
        return sli_reverse_bytes(sli_from_double(*(const double *)member));
    case SLI_ACTION_MEMBER:
        return *(const sling_action_fn *)member != NULL;
    case SLI_GUARD_MEMBER:
        return *(const sling_guard_fn *)member != NULL;
    case SLI_HANDLER_MEMBER:
        return *(const sling_event_fn *)member != NULL;
    case SLI_HOST_MEMBER:
        return *(const sling_host_fn *)member != NULL;
    default:
        return phases_in(member, type);
    }
}

static void put_bytes_member(sli_encoder *out, uint64_t key, sli_put_fn put, const void *subject)
{
    if (subject) {
        sli_put_number(out, key);
        sli_put_sized(out, put, subject);
    }
}

static void put_member(sli_encoder *out, uint64_t key, const void *member, sli_member_type type)
{
    if (type == SLI_TEXT_MEMBER) {
        put_bytes_member(out, key, put_text, *(const char *const *)member);
    } else if (type == SLI_STATES_MEMBER) {
        put_bytes_member(out, key, put_states, *(const sling_state_id *const *)member);
    } else if (type == SLI_TAGS_MEMBER) {
        put_bytes_member(out, key, put_tags, *(const sling_tag *const *)member);
    } else if (number_in(member, type) != 0) {
        sli_put_number(out, key);
        sli_put_number(out, number_in(member, type));
    }
}

typedef struct described_row {
    sli_row_kind kind;
    const char *bytes;
} described_row;

static void put_members(sli_encoder *out, const void *subject)
{
    const described_row *row = subject;
    const sli_members members = sli_members_of(row->kind);
    for (size_t i = 0; i < members.count; i++) {
        const sli_row_member *member = &members.items[i];
        put_member(out, sli_member_key(i, member->type), row->bytes + member->offset, member->type);
    }
}

static void put_row(sli_encoder *out, sli_row_kind kind, const void *row)
{
    sli_put_number(out, kind);
    sli_put_sized(out, put_members, &(described_row){kind, row});
}

static void put_table(sli_encoder *out, sli_row_kind kind, const sli_description *description)
{
    const sli_table_kind table = sli_table_of(kind);
    const char *rows = description->tables[table].rows;
    for (size_t i = 0; i < description->tables[table].count; i++)
        put_row(out, kind, rows + i * sli_row_size(table));
}

void sli_put_chart(sli_encoder *out, const void *chart)
{
    const sli_description *description = &((const sling_chart *)chart)->description;
    const sli_symbols *symbols = &((const sling_chart *)chart)->symbols;
    put_row(out, SLI_OPTIONS_ROW, &description->options);
    put_row(out, SLI_ROOT_ROW, &description->root);
    put_table(out, SLI_STATE_ROW, description);
    put_table(out, SLI_TRANSITION_ROW, description);
    put_table(out, SLI_EVENT_ROW, description);
    /* Unlike the rows, these have their ids, and include what `var` declares. */
    for (uint32_t i = 1; i <= symbols->variable_count; i++)
        put_row(out, SLI_VARIABLE_ROW, &symbols->variables[i].def);
    put_table(out, SLI_FUNCTION_ROW, description);
    put_table(out, SLI_PAYLOAD_ROW, description);
}
