/* Rebuilding a chart from its description. The builder checks that the rows make sense. */
#include "../base/text.h"
#include "../build/builder.h"
#include "format.h"

#include <string.h>

/* These replace the game's callbacks, so that checks and diagrams see that there are some. */
static void no_action(const sling_call *call)
{
    (void)call;
}

static int32_t no_guard(const sling_call *call)
{
    (void)call;
    return 0;
}

static sling_status no_handler(const sling_call *call)
{
    (void)call;
    return SLING_IGNORED;
}

static void no_batch(const sling_batch *batch)
{
    (void)batch;
}

static void no_host(const sling_call *call, const sling_value *arguments, uint32_t count,
                    sling_value *result)
{
    (void)call;
    (void)arguments;
    (void)count;
    (void)result;
}

typedef union decoded_row {
    sling_options options;
    sling_state_def state;
    sling_transition_def transition;
    sling_event_def event;
    sling_variable_def variable;
    sling_function_def function;
    sling_payload_def payload;
} decoded_row;

static void set_phases(void *member, sli_member_type type, uint64_t bits)
{
    for (uint32_t phase = 0; phase < SLING_MAX_PHASES; phase++, bits >>= 1) {
        if (type == SLI_UPDATES_MEMBER)
            ((sling_action_fn *)member)[phase] = bits & 1 ? no_action : NULL;
        else
            ((sling_batch_fn *)member)[phase] = bits & 1 ? no_batch : NULL;
    }
}

static void set_number(void *member, sli_member_type type, uint64_t number)
{
    if (type == SLI_UINT32_MEMBER)
        memcpy(member, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
    else if (type == SLI_SIZE_MEMBER)
        *(size_t *)member = (size_t)number;
    else if (type == SLI_DOUBLE_MEMBER)
        *(double *)member = sli_as_double(sli_reverse_bytes(number));
    else if (type == SLI_ACTION_MEMBER)
        *(sling_action_fn *)member = no_action;
    else if (type == SLI_GUARD_MEMBER)
        *(sling_guard_fn *)member = no_guard;
    else if (type == SLI_HANDLER_MEMBER)
        *(sling_event_fn *)member = no_handler;
    else if (type == SLI_HOST_MEMBER)
        *(sling_host_fn *)member = no_host;
    else if (type != SLI_UNUSED_MEMBER)
        set_phases(member, type, number);
}

static const char *decode_text(sli_arena *arena, sli_decoder bytes)
{
    return sli_arena_copy_text(arena, (const char *)bytes.at, sli_bytes_left(bytes));
}

/* This and the next make room for as many items as the bytes could hold. */
static const sling_state_id *states_of(sli_arena *arena, sli_decoder *in)
{
    sling_state_id *states = sli_arena_take(arena, sli_bytes_left(*in) + 1, sizeof *states);
    for (size_t i = 0; states && sli_has_more(in); i++)
        states[i] = sli_get_uint32(in);
    return states;
}

static const sling_tag *tags_of(sli_arena *arena, sli_decoder *in)
{
    sling_tag *tags = sli_arena_take(arena, sli_bytes_left(*in) / 2 + 2, sizeof *tags);
    for (size_t i = 0; tags && sli_has_more(in); i++) {
        tags[i].name = decode_text(arena, sli_get_bytes(in, sli_get_number(in)));
        tags[i].value = decode_text(arena, sli_get_bytes(in, sli_get_number(in)));
    }
    return tags;
}

static void set_bytes(void *member, sli_member_type type, sli_arena *arena, sli_decoder *bytes)
{
    if (type == SLI_TEXT_MEMBER)
        *(const char **)member = decode_text(arena, *bytes);
    else if (type == SLI_STATES_MEMBER)
        *(const sling_state_id **)member = states_of(arena, bytes);
    else
        *(const sling_tag **)member = tags_of(arena, bytes);
}

static void get_members(sli_decoder *in, sli_members members, sli_arena *arena, char *row)
{
    while (sli_has_more(in)) {
        const uint64_t key = sli_get_number(in);
        const uint64_t number = sli_get_number(in);
        sli_decoder bytes = sli_get_bytes(in, key % 2 ? number : 0);
        if (key / 2 >= members.count) /* from a later release */
            continue;
        const sli_row_member *member = &members.items[key / 2];
        if (key != sli_member_key((size_t)(key / 2), member->type))
            in->is_damaged = 1;
        else if (key % 2)
            set_bytes(row + member->offset, member->type, arena, &bytes);
        else
            set_number(row + member->offset, member->type, number);
        in->is_damaged |= bytes.is_damaged;
    }
}

/* Returns its kind, which may be one that this release does not know. */
static uint64_t get_row(sli_decoder *in, sli_arena *arena, decoded_row *row)
{
    const uint64_t kind = sli_get_number(in);
    sli_decoder body = sli_get_bytes(in, sli_get_number(in));
    memset(row, 0, sizeof *row);
    if (kind < SLI_ROW_KINDS)
        get_members(&body, sli_members_of((sli_row_kind)kind), arena, (char *)row);
    in->is_damaged |= body.is_damaged;
    return kind;
}

static void set_root(sling_builder *b, const sling_state_def *row)
{
    sling_state_def root = {.initial = row->initial,
                            .also_initial = row->also_initial,
                            .enter_script = row->enter_script};
    if (sli_description_adopt(&b->description, &root))
        b->description.root = root;
    else
        sli_refuse_for_memory(b);
}

static void decode_rows(sling_builder *b, sli_decoder *in, sli_arena *arena)
{
    size_t variable_count = 0;
    while (sli_has_more(in) && !arena->failed && sling_builder_status(b) == SLING_OK) {
        decoded_row row;
        const uint64_t kind = get_row(in, arena, &row);
        variable_count += kind == SLI_VARIABLE_ROW;
        if (kind == SLI_VARIABLE_ROW && (row.variable.flags & SLING_FIELD))
            row.variable.offset = variable_count * SLI_FIELD_SIZE;
        if (kind == SLI_ROOT_ROW)
            set_root(b, &row.state);
        else if (kind >= SLI_STATE_ROW && kind < SLI_ROW_KINDS)
            sli_add_rows(b, sli_table_of(kind), &row, 1, sli_row_size(sli_table_of(kind)));
    }
}

static sling_builder *new_builder(sli_decoder *in, sli_arena *arena)
{
    decoded_row row;
    const uint64_t kind = get_row(in, arena, &row);
    in->is_damaged |= kind != SLI_OPTIONS_ROW;
    sling_options options = in->is_damaged ? (sling_options){0} : row.options;
    options.size = sizeof options;
    options.flags &= SLING_POLL_ONCE | SLING_TIME_SCALES; /* the others differ between releases */
    options.allocate = arena->options->allocate;
    options.release = arena->options->release;
    options.allocator_context = arena->options->allocator_context;
    return sling_builder_new(&options);
}

sling_chart *sli_get_chart(sli_decoder *in, const sling_options *allocator, sling_status *status,
                           char *reason, size_t capacity)
{
    sli_arena arena = {.options = allocator};
    sling_builder *b = new_builder(in, &arena);
    decode_rows(b, in, &arena);
    sling_chart *chart = in->is_damaged || arena.failed ? NULL : sling_build(b);
    const int lacks_memory = arena.failed || sling_builder_status(b) == SLING_ERROR_MEMORY;
    *status = lacks_memory ? SLING_ERROR_MEMORY : chart ? SLING_OK : SLING_ERROR_SAVE_DAMAGED;
    sli_text text = sli_text_begin(reason, capacity);
    if (!in->is_damaged && sling_builder_error(b))
        sli_text_string(&text, sling_builder_error(b));
    sling_builder_free(b);
    sli_arena_release(&arena);
    return chart;
}
