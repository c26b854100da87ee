/* A field of the host's lies where its binding says. The others follow, 8 bytes each, in one layout
 * for all events, as a file does not say which event has which. */
#include "data.h"
#include "messages.h"

#define DATA "_event.data"

enum { FIELD_SIZE = 8 };

typedef struct field {
    const char *name; /* NULL for `_event.data` itself */
    position at;
    int is_used;
    int is_sent;
    int has_row;
    int has_row_for_all;
} field;

static field *find_field(loader *l, position at, sli_span name)
{
    field *found = sli_names_get(&l->fields, name);
    if (found)
        return found;
    const char *kept = sli_arena_copy_text(&l->scratch, name.start, name.length);
    const field added = {.name = name.length ? kept : NULL, .at = at};
    return sli_names_put(&l->scratch, &l->fields, (sli_span){kept, name.length},
                         sli_arena_copy(&l->scratch, &added, sizeof added));
}

static size_t size_of_type(uint32_t type)
{
    if (type == SLING_BOOL || type == SLING_INT8 || type == SLING_UINT8)
        return 1;
    if (type == SLING_INT16 || type == SLING_UINT16)
        return 2;
    return type == SLING_FLOAT || type >= SLING_INT32 ? 4 : FIELD_SIZE;
}

static void add_payload_row(loader *l, field *owner, sling_payload_def row)
{
    if (row.offset > SLING_MAX_PAYLOAD_SIZE - size_of_type(row.type)) {
        if (l->status != SLING_ERROR_LIMIT)
            sli_scxml_fail(l, SLING_ERROR_LIMIT, owner->at,
                           "the fields of events may take at most %d bytes; use fewer names",
                           SLING_MAX_PAYLOAD_SIZE);
        return;
    }
    row.name = owner->name;
    sli_list_append(&l->scratch, &l->payload_rows, &row, 1, sizeof row);
    owner->has_row = 1;
    owner->has_row_for_all |= !row.event;
    const size_t end =
        (row.offset + size_of_type(row.type) + FIELD_SIZE - 1) / FIELD_SIZE * FIELD_SIZE;
    if (l->payload_size < end)
        l->payload_size = end;
}

int sli_scxml_bind_field(loader *l, const sling_scxml_binding *binding)
{
    const sli_span name = sli_span_of(binding->name);
    const int is_whole = sli_span_is(name, DATA);
    if (!is_whole && !sli_starts_with(name, DATA "."))
        return 0;
    field *bound = find_field(l, WHOLE_FILE, sli_span_after(name, strlen(DATA) + !is_whole));
    if (bound)
        add_payload_row(l, bound,
                        (sling_payload_def){.event = binding->event,
                                            .type = binding->type,
                                            .offset = binding->offset});
    return 1;
}

void sli_scxml_use_field(loader *l, position at, sli_span name, int is_sent)
{
    field *used = find_field(l, at, name);
    if (!used)
        return;
    used->is_used = 1;
    used->is_sent |= is_sent;
}

static void check_field(loader *l, sli_span name, const field *checked)
{
    const field *whole = sli_names_get(&l->fields, part_before(name, '.'));
    if (!checked->is_used)
        sli_scxml_warn(l, l->root->at,
                       "the program binds the events' field %s, which is not here; correct or "
                       "remove its binding",
                       QUOTE(checked->name ? checked->name : DATA));
    else if (whole && whole->is_sent && !checked->is_sent && !checked->has_row)
        sli_scxml_error(l, checked->at,
                        "%s is a member of a field that the file sends, but there are no objects; "
                        "give each value a field of its own",
                        QUOTE_SPAN(name));
}

void sli_scxml_lay_out_fields(loader *l)
{
    const sli_name_entry *entries = l->fields.entries.items;
    for (size_t i = 0; i < l->fields.entries.count; i++) {
        field *each = entries[i].value.pointer;
        check_field(l, entries[i].name, each);
        if (!each->has_row || (each->is_sent && !each->has_row_for_all))
            add_payload_row(l, each,
                            (sling_payload_def){.type = SLING_ANY, .offset = l->payload_size});
    }
}
