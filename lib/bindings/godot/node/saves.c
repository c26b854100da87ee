/* A node's save is the var_to_bytes() of an Array, and then a hash of those bytes. The Array has
 * the engine's save, the Variants of the events that wait, those that variables hold, and the
 * clock's fraction of a tick. A save from version 1 ends after the second. */
#include "../run/properties.h"
#include "node.h"

enum { ENGINE_SAVE, PAYLOADS, OBJECTS, SPARE_TICKS };
enum { HASH_SIZE = 4 };

static uint32_t hash_of(const gd_value *bytes, size_t size)
{
    return sli_span_hash((sli_span){(const char *)gd_bytes_of(bytes), size});
}

/* Takes the parts. */
static gd_value encode(gd_value parts)
{
    gd_value bytes = gd_var_to_bytes(&parts);
    gd_drop(parts);
    const size_t size = gd_size(&bytes);
    GD_DO(&bytes, "resize", gd_int((int64_t)size + HASH_SIZE));
    GD_DO(&bytes, "encode_u32", gd_int((int64_t)size), gd_int(hash_of(&bytes, size)));
    return bytes;
}

/* The Array; or null if the bytes are not what encode() gave. */
static gd_value decode(const gd_value *bytes)
{
    if (gd_size(bytes) <= HASH_SIZE)
        return GD_NULL;
    const size_t size = gd_size(bytes) - HASH_SIZE;
    const double hash = gd_take_number(GD_CALL(bytes, "decode_u32", gd_int((int64_t)size)));
    return hash == hash_of(bytes, size) ? GD_CALL(bytes, "decode_var", gd_int(0)) : GD_NULL;
}

static sling_status write_save(const instance *running, void *buffer, size_t capacity, size_t *size)
{
    return running->crowd ? sling_crowd_save(running->crowd, buffer, capacity, size)
                          : sling_save(running->machine, buffer, capacity, size);
}

static sling_status save_engine(const instance *running, gd_value *bytes)
{
    size_t size = 0;
    sling_status status = write_save(running, NULL, 0, &size);
    if (status != SLING_ERROR_BUFFER)
        return status;
    void *buffer = gd_allocate(size, 1);
    status = write_save(running, buffer, size, &size);
    gd_assign(bytes, gd_bytes(buffer, size));
    gd_release(buffer);
    return status;
}

static sling_status save(const instance *running, gd_value *bytes)
{
    const sling_status status = save_engine(running, bytes);
    if (status < 0)
        return status;
    runner *self = running->runner;
    sweep_objects(&self->objects, running);
    gd_assign(bytes,
              encode(GD_ARRAY_OF(gd_copy(bytes), list_payloads(&self->payloads),
                                 list_objects(&self->objects), gd_float(self->spare_ticks))));
    return status;
}

gd_value save_to_bytes(const gd_invocation *call)
{
    gd_value bytes = gd_new(GD_BYTES);
    const instance *running = begin_step(call->self, EVERY_AGENT);
    end_call(call->self, EVERY_AGENT, "save_to_bytes",
             running ? save(running, &bytes) : SLING_ERROR_CHART);
    return bytes;
}

static void report_load_drop(const sling_drop *drop, void *running)
{
    if (drop->kind == SLING_DROPPED_AGENT)
        warn_once(((const instance *)running)->source,
                  "the save has agents beyond the crowd's size; set size before you load it");
    else
        report_drop(drop, running);
}

static sling_status read_save(instance *running, const gd_value *save, uint32_t flags)
{
    if (gd_type_of(save) != GD_BYTES)
        return SLING_ERROR_SAVE_DAMAGED;
    const sling_mapping mapping = {
        .size = sizeof mapping, .report = report_load_drop, .context = running, .flags = flags};
    const uint8_t *bytes = gd_bytes_of(save);
    return running->crowd ? sling_crowd_load_mapped(running->crowd, bytes, gd_size(save), &mapping)
                          : sling_load_mapped(running->machine, bytes, gd_size(save), &mapping);
}

/* Version 1 ran a crowd on the chart's own rows, which program.c now adds to. The engine carries
 * the payloads in a save of that age only to the same rows, so such a save goes by way of those. */
static sling_chart *build_with_own_rows(const instance *running)
{
    const sling_chart *own = running->source->chart;
    const size_t count = sling_chart_transition_count(own);
    sling_transition_def *rows = gd_allocate(count, sizeof *rows);
    for (size_t i = 0; i < count; i++)
        sling_chart_transition(own, i, &rows[i], sizeof *rows);
    sling_builder *b = sling_builder_from(running->program->chart, NULL);
    sling_splice_transitions(b, 0, sling_chart_transition_count(running->program->chart), rows,
                             count, sizeof *rows);
    sling_chart *built = sling_build(b);
    sling_builder_free(b);
    gd_release(rows);
    return built;
}

static gd_value engine_save_in(const instance *running, const gd_value *parts)
{
    gd_value bytes = gd_element(parts, ENGINE_SAVE);
    if (!running->crowd || gd_size(parts) > OBJECTS)
        return bytes;
    sling_chart *own_rows = build_with_own_rows(running);
    instance older = *running;
    older.crowd = sling_crowd_new(own_rows, running->size, running->records, running->stride);
    if (read_save(&older, &bytes, 0) >= 0)
        save_engine(&older, &bytes);
    sling_crowd_free(older.crowd);
    sling_chart_free(own_rows);
    return bytes;
}

/* What a node has beside the engine's state. */
typedef struct extras {
    payload_table payloads;
    object_table objects;
    double spare_ticks;
} extras;

static extras extras_in(const gd_value *parts)
{
    const gd_value payloads = gd_element(parts, PAYLOADS);
    const gd_value objects = gd_element(parts, OBJECTS);
    const extras found = {restore_payloads(&payloads), restore_objects(&objects),
                          gd_take_number(gd_element(parts, SPARE_TICKS))};
    gd_drop(objects);
    gd_drop(payloads);
    return found;
}

/* The fields then hold ids from the other table, so they are read again. */
static void swap_extras(instance *running, extras *other)
{
    runner *self = running->runner;
    const extras own = {self->payloads, self->objects, self->spare_ticks};
    self->payloads = other->payloads;
    self->objects = other->objects;
    self->spare_ticks = other->spare_ticks;
    *other = own;
    if (self->objects.last_id < own.objects.last_id)
        self->objects.last_id = own.objects.last_id;
    read_properties(running, EVERY_AGENT);
}

static void follow_load(instance *running)
{
    runner *self = running->runner;
    note_start(running);
    self->start_is_due = 0;
    self->changes++;
    note_jump(&self->animation);
    if (sling_is_in(running->machine, 0))
        self->time_scale = sling_time_scale(running->machine);
}

/* Callbacks run during the load, and need the save's Variants by then. */
static sling_status load(instance *running, const gd_value *parts, uint32_t flags)
{
    if (gd_type_of(parts) != GD_ARRAY)
        return SLING_ERROR_SAVE_DAMAGED;
    if (running->runner->depth > 1)
        return SLING_ERROR_BUSY;
    extras other = extras_in(parts);
    swap_extras(running, &other);
    const gd_value engine_save = engine_save_in(running, parts);
    const sling_status status = read_save(running, &engine_save, flags);
    gd_drop(engine_save);
    if (sling_is_refusal(status))
        swap_extras(running, &other);
    else
        follow_load(running);
    clear_payloads(&other.payloads);
    clear_objects(&other.objects);
    return status;
}

gd_value load_from_bytes(const gd_invocation *call)
{
    instance *running = begin_call(call->self, EVERY_AGENT);
    const gd_value parts = decode(&call->arguments[0]);
    const uint32_t flags = gd_is_true(&call->arguments[1]) ? SLING_MAP_CALLBACKS : 0;
    const sling_status status = running ? load(running, &parts, flags) : SLING_ERROR_CHART;
    gd_drop(parts);
    end_call(call->self, EVERY_AGENT, "load_from_bytes", status);
    return gd_bool(running && !sling_is_refusal(status));
}
