/* Adding one set of rows more than once: they are added unchanged, and then get their offsets. */
#include "compile.h"

#include <string.h>

/* One state of one copy of a part. */
typedef struct part_state {
    sling_state_id given_id, placed_id;
    uint32_t shape; /* equal for all copies of one part */
    int is_named;   /* by another of the part's rows */
} part_state;

typedef struct placement {
    sling_part part;
    part_state *states;
    sli_ids own_states; /* to a place in `states`, from 1 */
    sli_arena *arena;
    const char *excessive_offset;
    const char *kept_prefix;         /* the builder's copy of the part's */
    const sling_state_id *last_list; /* consecutive rows may share one */
} placement;

static uint32_t shifted(placement *place, uint32_t id, uint32_t offset, const char *field)
{
    if (id > UINT32_MAX - offset)
        place->excessive_offset = field;
    return id ? id + offset : 0;
}

static sling_event_id placed_event(placement *place, sling_event_id id)
{
    return shifted(place, id, place->part.event_offset, "event_offset");
}

static sling_state_id placed_state(placement *place, sling_state_id id)
{
    const uint32_t own = sli_ids_find(&place->own_states, id);
    if (!own)
        return id;
    place->states[own - 1].is_named = 1;
    return place->states[own - 1].placed_id;
}

static sling_state_id placed_owner(placement *place, sling_state_id id)
{
    return id ? placed_state(place, id) : place->part.parent;
}

static void place_list(placement *place, const sling_state_id *adopted)
{
    if (adopted == place->last_list)
        return;
    place->last_list = adopted;
    /* The list is the builder's own copy by now. */
    for (sling_state_id *id = (sling_state_id *)adopted; id && *id; id++)
        *id = placed_state(place, *id);
}

static const char *prefixed(placement *place, const char *name)
{
    if (!name || !place->part.prefix)
        return name;
    return sli_arena_join(place->arena, place->part.prefix, sli_span_of(name));
}

static const char *placed_prefix(placement *place, const char *prefix)
{
    if (prefix || !place->part.prefix)
        return prefixed(place, prefix);
    if (!place->kept_prefix)
        place->kept_prefix = prefixed(place, "");
    return place->kept_prefix;
}

static void place_state(placement *place, sling_state_def *state)
{
    state->id += place->part.state_offset;
    state->name = prefixed(place, state->name);
    state->name_prefix = placed_prefix(place, state->name_prefix);
    state->parent = placed_owner(place, state->parent);
    state->initial = placed_state(place, state->initial);
    place_list(place, state->also_initial);
    state->done = placed_event(place, state->done);
    if (!state->data)
        state->data = place->part.data;
}

static void place_transition(placement *place, sling_transition_def *row)
{
    row->from = placed_owner(place, row->from);
    row->name_prefix = placed_prefix(place, row->name_prefix);
    row->on = placed_event(place, row->on);
    row->to = placed_state(place, row->to);
    place_list(place, row->also_to);
    if (!row->data)
        row->data = place->part.data;
}

/* Gives the state a new list of tags, in which this one takes the place of any with its name. */
static int set_tag(sli_arena *arena, sling_state_def *state, const sling_part_tag *tag)
{
    size_t count = 0;
    while (state->tags && state->tags[count].name)
        count++;
    sling_tag *tags = sli_arena_allocate(arena, count + 2, sizeof *tags);
    if (!tags)
        return 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(state->tags[i].name, tag->name) != 0)
            tags[kept++] = state->tags[i];
    tags[kept] = (sling_tag){tag->name, tag->value};
    state->tags = tags;
    return 1;
}

static sling_status place_tags(sling_builder *b, const placement *place, uint32_t first_state)
{
    for (const sling_part_tag *tag = place->part.tags; tag && tag->state; tag++) {
        const uint32_t own = sli_ids_find(&place->own_states, tag->state);
        if (!own || !tag->name)
            return sli_refuse(b, SLING_ERROR_ARGUMENT,
                              "part: tags[%u] needs a name, and the id of one of the part's states "
                              "without its offset",
                              (unsigned)(tag - place->part.tags));
        sling_state_def *state = &sli_state_defs(&b->description)[first_state + own - 1];
        if (!set_tag(place->arena, state, tag) || !sli_description_adopt(&b->description, state))
            return sli_refuse_for_memory(b);
    }
    return SLING_OK;
}

/* A hash of the ids and names in a part's rows. */
static uint32_t shape_of(const sling_state_def *states, uint32_t state_count,
                         const sling_transition_def *rows, uint32_t row_count)
{
    uint32_t hash = SLI_HASH_SEED;
    for (uint32_t i = 0; i < state_count; i++)
        hash =
            (hash * 31 + states[i].id) * 31 + sli_name_hash(states[i].name ? states[i].name : "");
    for (uint32_t i = 0; i < row_count; i++)
        hash = ((hash * 31 + rows[i].from) * 31 + rows[i].on) * 31 + rows[i].to;
    return hash;
}

static sling_status place_rows(sling_builder *b, const sling_part *part, uint32_t first_state,
                               uint32_t first_row, sli_arena *scratch)
{
    sli_description *description = &b->description;
    const uint32_t state_count = description->tables[SLI_STATES].count - first_state;
    const uint32_t row_count = description->tables[SLI_TRANSITIONS].count - first_row;
    sling_state_def *states = state_count ? &sli_state_defs(description)[first_state] : NULL;
    sling_transition_def *rows = row_count ? &sli_transition_defs(description)[first_row] : NULL;
    placement place = {.part = *part, .arena = &description->arena};
    place.states = sli_arena_allocate(scratch, state_count, sizeof *place.states);
    if (!place.states || !sli_ids_make(&place.own_states, scratch, state_count))
        return sli_refuse_for_memory(b);

    const uint32_t shape = shape_of(states, state_count, rows, row_count);
    for (uint32_t i = 0; i < state_count; i++) {
        const sling_state_id id = states[i].id;
        *sli_ids_slot(&place.own_states, id) = (sli_id_slot){id, i + 1};
        place.states[i] =
            (part_state){id, shifted(&place, id, part->state_offset, "state_offset"), shape, 0};
    }
    for (uint32_t i = 0; i < state_count; i++)
        place_state(&place, &states[i]);
    for (uint32_t i = 0; i < row_count; i++)
        place_transition(&place, &rows[i]);

    if (place.excessive_offset)
        return sli_refuse(b, SLING_ERROR_LIMIT,
                          "part: %s takes an id past 4294967295; use a smaller one",
                          place.excessive_offset);
    const sling_status status = place_tags(b, &place, first_state);
    if (status < 0)
        return status;
    if (place.arena->failed || !sli_list_append(place.arena, &b->part_states, place.states,
                                                state_count, sizeof *place.states))
        return sli_refuse_for_memory(b);
    return SLING_OK;
}

sling_status sling_add_part(sling_builder *b, const sling_part *part, const sling_state_def *states,
                            size_t state_count, size_t state_size,
                            const sling_transition_def *transitions, size_t transition_count,
                            size_t transition_size)
{
    if (!b)
        return SLING_ERROR_ARGUMENT;
    if (!part || part->size != sizeof *part)
        return sli_refuse(b, SLING_ERROR_ARGUMENT, "part: set size to sizeof(sling_part)");

    sli_table *tables = b->description.tables;
    const uint32_t first_state = tables[SLI_STATES].count;
    const uint32_t first_transition = tables[SLI_TRANSITIONS].count;
    sli_arena scratch = {.options = &b->description.options};
    sling_status status = sli_add_rows(b, SLI_STATES, states, state_count, state_size);
    if (status == SLING_OK)
        status = sli_add_rows(b, SLI_TRANSITIONS, transitions, transition_count, transition_size);
    if (status == SLING_OK)
        status = place_rows(b, part, first_state, first_transition, &scratch);
    sli_arena_release(&scratch);
    b->description.arena.failed = 0; /* a builder stays usable */
    if (status < 0) {
        tables[SLI_STATES].count = first_state;
        tables[SLI_TRANSITIONS].count = first_transition;
    }
    return status;
}

/* A part's row takes an id for the part's own state. If the chart has a state with that id too, the
 * author may have meant that one, unless it is only another copy of the part. */
int sli_check_parts(sli_compiler *compiler)
{
    const sling_chart *chart = compiler->chart;
    const part_state *states = compiler->builder->part_states.items;
    const size_t count = compiler->builder->part_states.count;
    uint32_t *shapes = sli_arena_allocate(&compiler->scratch, chart->node_count, sizeof *shapes);
    if (!shapes)
        return sli_reject_for_memory(compiler);
    for (size_t i = 0; i < count; i++)
        shapes[sli_state_index(chart, states[i].placed_id)] = states[i].shape;

    for (size_t i = 0; i < count; i++) {
        const uint32_t own = sli_state_index(chart, states[i].placed_id);
        const uint32_t other = sli_state_index(chart, states[i].given_id);
        if (!states[i].is_named || !own || !other || shapes[other] == states[i].shape)
            continue;
        compiler->state = NULL;
        return sli_reject(compiler,
                          "part: id %u in its rows is ambiguous: it could mean its own %s, or %s. "
                          "Give the part's states ids that the rest of the chart does not use",
                          (unsigned)states[i].given_id, sli_node_label(chart, own).text,
                          sli_node_label(chart, other).text);
    }
    return 1;
}
