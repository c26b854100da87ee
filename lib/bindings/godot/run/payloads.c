#include "payloads.h"
#include "paths.h"

static int is_free(const payload *place)
{
    return gd_type_of(&place->event) == GD_NIL;
}

static void reserve(payload_table *table, size_t count)
{
    table->places = gd_reserve(table->places, &table->capacity, count, sizeof(payload));
}

static uint32_t add(payload_table *table, payload added)
{
    reserve(table, table->used + 1);
    while (!is_free(&table->places[table->first_free]))
        table->first_free++;
    table->places[table->first_free] = added;
    table->used++;
    return (uint32_t)++table->first_free;
}

/* Dropping the value can run a script that sends events, so the place is freed first. */
static void remove_at(payload_table *table, size_t index)
{
    const payload removed = table->places[index];
    table->places[index] = (payload){.agent = 0};
    table->used--;
    if (index < table->first_free)
        table->first_free = index;
    gd_drop(removed.event);
    gd_drop(removed.value);
}

/* Sending */

sling_event_id event_named(const instance *self, const gd_value *name)
{
    sling_event_id event = number_of(&self->source->events, name);
    if (event)
        return event;
    sli_arena scratch = GD_ARENA;
    event = sling_match_event(self->source->chart, gd_text(&scratch, name));
    sli_arena_release(&scratch);
    return event ? event : UNKNOWN_EVENT;
}

int chart_may_take(const instance *self, const gd_value *event)
{
    return self->program->takes_any_event || event_named(self, event) != UNKNOWN_EVENT;
}

static void pack_fields(instance *self, const gd_value *value, message *packed)
{
    const payload_field *fields = self->source->payload_fields.items;
    for (size_t i = 0; i < self->source->payload_fields.count; i++) {
        gd_value member = gd_copy(value);
        follow_path(&member, fields[i].path);
        const sling_value field = value_for_chart(&self->runner->objects, &member);
        sling_payload_set(self->program->chart, packed->event, fields[i].text, &field,
                          packed->bytes, packed->size);
        gd_drop(member);
    }
}

void pack_message(instance *self, uint32_t agent, const gd_value *event, const gd_value *value,
                  message *packed)
{
    packed->event = event ? event_named(self, event) : UNKNOWN_EVENT;
    packed->size = 0;
    if (event && packed->event == UNKNOWN_EVENT && !chart_may_take(self, event))
        warn_of_event(self->source, event);
    if (gd_type_of(value) == GD_NIL && (!event || number_of(&self->source->events, event)))
        return;
    packed->size = sling_payload_size(self->program->chart, packed->event);
    memset(packed->bytes, 0, packed->size);
    pack_fields(self, value, packed);
    const payload added = {event ? gd_copy(event) : gd_new(GD_NAME), gd_copy(value), agent};
    const uint32_t handle = add(&self->runner->payloads, added);
    memcpy(packed->bytes, &handle, sizeof handle);
}

/* Receiving */

static uint32_t handle_in(const void *bytes, size_t size)
{
    uint32_t handle = 0;
    if (size >= sizeof handle)
        memcpy(&handle, bytes, sizeof handle);
    return handle;
}

static const payload *find(const instance *self, const void *bytes, size_t size)
{
    const payload_table *table = &self->runner->payloads;
    const uint32_t handle = handle_in(bytes, size);
    const int is_there =
        handle && handle <= table->capacity && !is_free(&table->places[handle - 1]);
    return is_there ? &table->places[handle - 1] : NULL;
}

gd_value payload_value_of(const instance *self, const void *bytes, size_t size)
{
    const payload *found = find(self, bytes, size);
    return found ? gd_copy(&found->value) : GD_NULL;
}

gd_value event_name_of(const instance *self, sling_event_id event, const void *bytes, size_t size)
{
    const payload *found = find(self, bytes, size);
    return found ? gd_copy(&found->event) : name_of(&self->source->events, event);
}

/* Sweeping */

static int is_kept_by(const instance *running, uint32_t agent, uint32_t handle)
{
    sling_stand_in stand_in;
    const sling_machine *m = machine_of(running, agent, &stand_in);
    const size_t count = sling_kept_payloads(m, NULL, NULL, 0);
    if (count == 0)
        return 0;
    const void **kept = (const void **)gd_allocate(count, sizeof *kept);
    sling_kept_payloads(m, kept, NULL, count);
    int is_kept = 0;
    for (size_t i = 0; i < count; i++)
        is_kept |= handle_in(kept[i], sizeof handle) == handle;
    gd_release((void *)kept);
    return is_kept;
}

static int is_kept(const instance *running, uint32_t agent, uint32_t handle)
{
    if (agent != EVERY_AGENT)
        return is_kept_by(running, agent, handle);
    for (uint32_t each = 0; running && each < running->size; each++)
        if (is_kept_by(running, each, handle))
            return 1;
    return 0;
}

void sweep_payloads(payload_table *table, const instance *running)
{
    for (size_t i = 0; table->used && i < table->capacity; i++)
        if (!is_free(&table->places[i]) &&
            !is_kept(running, table->places[i].agent, (uint32_t)i + 1))
            remove_at(table, i);
    table->used_after_sweep = table->used;
}

void clear_payloads(payload_table *table)
{
    sweep_payloads(table, NULL);
    gd_release(table->places);
    *table = (payload_table){0};
}

/* Saving */

enum { SAVED_INDEX, SAVED_AGENT, SAVED_EVENT, SAVED_VALUE, SAVED_SIZE };

gd_value list_payloads(const payload_table *table)
{
    gd_value listed = gd_new(GD_ARRAY);
    for (size_t i = 0; i < table->capacity; i++) {
        const payload *each = &table->places[i];
        if (is_free(each))
            continue;
        GD_DO(&listed, "append", gd_int((int64_t)i));
        GD_DO(&listed, "append", gd_int(each->agent));
        GD_DO(&listed, "append", gd_copy(&each->event));
        GD_DO(&listed, "append", gd_copy(&each->value));
    }
    return listed;
}

payload_table restore_payloads(const gd_value *listed)
{
    payload_table restored = {0};
    payload_table *table = &restored;
    const size_t count = gd_size(listed);
    for (size_t at = 0; at + SAVED_SIZE <= count; at += SAVED_SIZE) {
        const size_t index = (size_t)gd_take_number(gd_element(listed, at + SAVED_INDEX));
        reserve(table, index + 1);
        table->places[index] = (payload){
            gd_element(listed, at + SAVED_EVENT), gd_saved(gd_element(listed, at + SAVED_VALUE)),
            (uint32_t)gd_take_number(gd_element(listed, at + SAVED_AGENT))};
        table->used++;
    }
    return restored;
}
