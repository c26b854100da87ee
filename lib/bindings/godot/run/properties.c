#include "properties.h"
#include "../../../base/number.h"
#include "runner.h"

#include <math.h>

int is_column(const instance *self, const gd_value *property)
{
    return gd_is_array(property) && self->runner->is_crowd;
}

int follow_path(gd_value *value, property_path path)
{
    for (size_t i = 0; i < path.depth; i++) {
        gd_value member;
        const int is_found = gd_find_member(value, path.names[i], &member);
        gd_assign(value, member);
        if (!is_found)
            return 0;
    }
    return 1;
}

int read_path(const instance *self, const property_path *path, uint32_t agent, gd_value *value)
{
    if (!gd_find_member(&self->host, path->names[0], value))
        return 0;
    if (is_column(self, value))
        gd_assign(value, gd_element(value, agent));
    return follow_path(value, rest_of(path));
}

int host_has_path(const instance *self, const property_path *path)
{
    for (property_path part = {path->names, 1}; part.depth <= path->depth; part.depth++) {
        gd_value value;
        if (!read_path(self, &part, 0, &value))
            return 0;
        const gd_type type = gd_type_of(&value);
        if (!gd_take_bool(value) && (type == GD_NIL || type == GD_OBJECT))
            break;
    }
    return 1;
}

/* Reading */

/* The content of a field. */
typedef union slot {
    uint64_t bits;
    double real;
    float single;
    int64_t integer;
    int32_t int32;
    uint8_t byte;
    sling_value value;
} slot;

/* The field and its copy get the same bytes. */
static void store(const instance *self, uint32_t agent, const host_field *which,
                  const slot *content)
{
    char *place = slot_of(self, agent, which);
    if (which->type == SLING_VALUE) {
        memcpy(place, content, sizeof content->value);
        memcpy(place + self->program->slots_size, content, sizeof content->value);
    } else {
        memcpy(place, content, sizeof content->bits);
        memcpy(place + self->program->slots_size, content, sizeof content->bits);
    }
}

static sling_value failure_to_read(const instance *self, const host_field *which)
{
    const int leads_to_null = has_host(self) && host_has_path(self, &which->named->path);
    return (sling_value){.type = SLING_FAILED,
                         .text = leads_to_null
                                     ? "its path leads through null; test for that first, "
                                       "as in target != null and target.hp > 0"
                                     : REPORTED_ALREADY};
}

/* Drops `value`, which is what the path's first name gives, if it `is_found`. */
static void convert(const instance *self, uint32_t agent, const host_field *which, gd_value *value,
                    int is_found, slot *content)
{
    const property_path *path = &which->named->path;
    is_found = is_found && (path->depth == 1 || follow_path(value, rest_of(path)));
    content->bits = 0;
    if (which->type == SLING_DOUBLE) {
        content->real = is_found ? gd_number(value) : NAN;
    } else if (which->type == SLING_FLOAT) {
        content->single = is_found ? (float)gd_number(value) : NAN;
    } else if (which->type == SLING_INT64) {
        content->integer = gd_type_of(value) == GD_INT ? value->as.integer : 0;
    } else if (which->type == SLING_INT32) {
        content->int32 = gd_type_of(value) == GD_INT ? (int32_t)value->as.integer : 0;
    } else if (which->type != SLING_VALUE) {
        content->byte =
            (uint8_t)(gd_type_of(value) == GD_INT ? value->as.integer : gd_is_true(value));
    } else {
        object_table *objects = &self->runner->objects;
        memcpy(&content->value, slot_of(self, agent, which), sizeof content->value);
        if (!is_found)
            content->value = failure_to_read(self, which);
        else if (!stands_for(objects, &content->value, value))
            content->value = value_for_chart(objects, value);
    }
    gd_drop_at(value);
}

static void read_element(const instance *self, uint32_t agent, const host_field *which,
                         const gd_value *column)
{
    gd_value element = gd_element(column, agent);
    const int is_found = gd_type_of(&element) != GD_NIL || agent < gd_size(column);
    slot content;
    convert(self, agent, which, &element, is_found, &content);
    store(self, agent, which, &content);
}

/* The elements of a packed array that has the field's own type; otherwise NULL. */
static const char *packed_numbers(const host_field *which, const gd_value *column)
{
    const gd_type type = gd_type_of(column);
    if (!gd_is_array(column) || !gd_is_true(column))
        return NULL;
    if (type == GD_FLOAT32S && which->type == SLING_FLOAT)
        return (const char *)gd.packed_float32_array_operator_index_const(gd_content(column), 0);
    if (type == GD_FLOAT64S && which->type == SLING_DOUBLE)
        return (const char *)gd.packed_float64_array_operator_index_const(gd_content(column), 0);
    if (type == GD_INT32S && which->type == SLING_INT32)
        return (const char *)gd.packed_int32_array_operator_index_const(gd_content(column), 0);
    return NULL;
}

/* Most of a crowd's reading is of packed numbers, which need no Variant each. Returns how many
 * agents it has read for. */
static uint32_t read_packed(const instance *self, const host_field *which, const gd_value *column)
{
    const size_t length = gd_size(column);
    const uint32_t count = length < self->size ? (uint32_t)length : self->size;
    const char *numbers = packed_numbers(which, column);
    for (uint32_t agent = 0; numbers && agent < count; agent++) {
        slot number;
        number.bits = 0;
        if (which->type == SLING_DOUBLE)
            memcpy(&number, numbers + (agent * sizeof(double)), sizeof(double));
        else
            memcpy(&number, numbers + (agent * sizeof(float)), sizeof(float));
        store(self, agent, which, &number);
    }
    return numbers ? count : 0;
}

typedef struct agent_range {
    uint32_t first, end;
} agent_range;

static agent_range range_of(const instance *self, uint32_t agent)
{
    return agent == EVERY_AGENT ? (agent_range){0, self->size} : (agent_range){agent, agent + 1};
}

static void read_field(const instance *self, const host_field *which, uint32_t agent)
{
    agent_range agents = range_of(self, agent);
    gd_value property;
    const int is_found = gd_find_member(&self->host, which->named->path.names[0], &property);
    if (!is_column(self, &property)) {
        slot content;
        convert(self, agents.first, which, &property, is_found, &content);
        for (uint32_t each = agents.first; each < agents.end; each++)
            store(self, each, which, &content);
        return;
    }
    if (agent == EVERY_AGENT)
        agents.first = read_packed(self, which, &property);
    for (uint32_t each = agents.first; each < agents.end; each++)
        read_element(self, each, which, &property);
    gd_drop(property);
}

/* Knowing when a crowd's fields are old */

/* What to compare a property with later. A packed array shares its elements with its duplicate
 * until it is changed, so their addresses tell. Any other array must count as changed, and gives
 * null. */
static gd_value sample_of(const instance *self, const host_field *which)
{
    gd_value value;
    gd_find_member(&self->host, which->named->path.names[0], &value);
    if (packed_numbers(which, &value))
        gd_assign(&value, gd_call(&value, "duplicate"));
    else if (is_column(self, &value))
        gd_assign(&value, GD_NULL);
    else
        follow_path(&value, rest_of(&which->named->path));
    return value;
}

static int is_as_sampled(const instance *self, const host_field *which, const gd_value *sample)
{
    gd_value value;
    gd_find_member(&self->host, which->named->path.names[0], &value);
    int is_same = 0;
    if (is_column(self, &value)) {
        const char *numbers = packed_numbers(which, &value);
        is_same = numbers && numbers == packed_numbers(which, sample);
    } else {
        follow_path(&value, rest_of(&which->named->path));
        is_same = gd_type_of(&value) < GD_DICTIONARY && gd_equal(&value, sample);
    }
    gd_drop(value);
    return is_same;
}

static int has_host_changed(const instance *self)
{
    for (size_t i = 0; i < self->program->field_count; i++)
        if (!is_as_sampled(self, &self->program->fields[i], &self->samples[i]))
            return 1;
    return 0;
}

static void flag_records(const instance *self, uint8_t may_be_old)
{
    for (uint32_t agent = 0; agent < self->size; agent++)
        record_of(self, agent)->may_be_old = may_be_old;
}

static void outdate(instance *self)
{
    if (self->crowd && self->host_version++ == self->version_read)
        flag_records(self, 1);
}

/* Writing */

static gd_value value_of_field(const instance *self, uint32_t agent, const host_field *which)
{
    slot content;
    memcpy(&content, slot_of(self, agent, which), which->size);
    switch (which->type) {
    case SLING_DOUBLE:
        return gd_float(content.real);
    case SLING_FLOAT:
        return gd_float(content.single);
    case SLING_INT64:
        return gd_int(content.integer);
    case SLING_INT32:
        return gd_int(content.int32);
    case SLING_UINT8:
        return gd_int(content.byte);
    case SLING_BOOL:
        return gd_bool(content.byte);
    default:
        return value_for_script(&self->runner->objects, &content.value);
    }
}

/* For a property whose type the engine does not know, such as another object's. An int stays one if
 * it can. Returns 0 if a number would be lost to null or NaN. */
static int fit_like(const gd_value *old, gd_value *given)
{
    const double most = 0x1p63 - 1024;
    if (gd_is_number(old) && gd_type_of(given) == GD_NIL)
        return 0;
    if (gd_type_of(old) != GD_INT || gd_type_of(given) != GD_FLOAT)
        return 1;
    if (sli_is_nan(given->as.real))
        return 0;
    const double number = fmax(-most, fmin(given->as.real, most));
    if (floor(number) == number)
        *given = gd_int((int64_t)number);
    return 1;
}

/* Replaces what is at the end of a path from `value`. Takes `given`, and returns whether it fits.
 */
static int put(gd_value *value, property_path path, gd_value given)
{
    if (path.depth == 0) {
        const int fits = fit_like(value, &given);
        gd_assign(value, given);
        return fits;
    }
    gd_value member;
    gd_find_member(value, path.names[0], &member);
    const int is_object = path.depth > 1 && gd_type_of(&member) == GD_OBJECT; /* changed in place */
    const int fits = put(&member, rest_of(&path), given);
    if (fits && !is_object)
        return gd_set_member(value, path.names[0], member);
    gd_drop(member);
    return fits;
}

/* Takes `given`. */
static int put_in_column(instance *self, const property_path *path, uint32_t agent, gd_value given)
{
    gd_value column;
    gd_find_member(&self->host, path->names[0], &column);
    gd_value element = gd_element(&column, agent);
    const int fits =
        put(&element, rest_of(path), given) && gd_set_element(&column, agent, gd_copy(&element));
    gd_drop(element);
    gd_set_member(&self->host, path->names[0], column);
    return fits;
}

static int is_shared(const instance *self, const property_path *path)
{
    gd_value property;
    gd_find_member(&self->host, path->names[0], &property);
    const int is_for_all = !is_column(self, &property);
    gd_drop(property);
    return is_for_all;
}

static void write_field(instance *self, const host_field *which, uint32_t agent)
{
    const property_path *path = &which->named->path;
    if (self->runner->is_freed || !has_host(self))
        return;
    const int is_for_all = !self->crowd || is_shared(self, path);
    const gd_value given = value_of_field(self, agent, which);
    const int fits = is_for_all ? put(&self->host, *path, gd_copy(&given))
                                : put_in_column(self, path, agent, gd_copy(&given));
    if (is_for_all)
        outdate(self);
    if (!fits && host_has_path(self, path))
        report_once(self->source,
                    "cannot assign \"%s\", which stays as it was; check that its path has no null, "
                    "and that the value has its type",
                    which->named->row.name);
    gd_drop(given);
}

static void write_agent(instance *self, uint32_t agent)
{
    const program *built = self->program;
    for (const host_field *each = built->fields; each < built->fields + built->field_count;
         each++) {
        char *now = slot_of(self, agent, each);
        char *before = now + built->slots_size;
        if (memcmp(now, before, each->size) == 0)
            continue;
        memcpy(before, now, each->size); /* first, as a setter may call the node */
        write_field(self, each, agent);
    }
}

/* Only the agent that ran last can have assigned anything, as the next one writes that first. */
void write_properties(instance *self, uint32_t agent)
{
    const size_t count = self->program->slots_size / sizeof(uint64_t);
    const uint32_t last = self->last_agent;
    const uint64_t *slots = record_of(self, last)->slots;
    uint64_t changed = 0;
    for (size_t i = 0; i < count; i++)
        changed |= slots[i] ^ slots[count + i];
    if (changed)
        write_agent(self, last);
    if (agent != EVERY_AGENT)
        self->last_agent = agent;
}

void exchange_properties(instance *self, uint32_t agent)
{
    write_properties(self, agent);
    if (self->is_reading || self->runner->is_freed)
        return;
    self->is_reading = 1;
    for (size_t i = 0; i < self->program->field_count; i++)
        read_field(self, &self->program->fields[i], agent);
    for (size_t i = 0; self->crowd && agent == EVERY_AGENT && i < self->program->field_count; i++)
        gd_assign(&self->samples[i], sample_of(self, &self->program->fields[i]));
    self->is_reading = 0;
    if (agent == EVERY_AGENT) {
        if (self->version_read != self->host_version)
            flag_records(self, 0);
        self->version_read = self->host_version;
    } else {
        record_of(self, agent)->version = self->host_version;
        self->last_agent = agent; /* a setter or a getter may have called the node for another */
    }
}

void note_script(instance *self, uint32_t agent)
{
    if (self->crowd && self->version_read == self->host_version && !self->is_reading &&
        !self->runner->is_freed) {
        write_properties(self, agent);
        self->is_reading = 1;
        const int has_changed = has_host_changed(self);
        self->is_reading = 0;
        if (!has_changed)
            return;
    }
    outdate(self);
    exchange_properties(self, agent);
}

void freshen_properties(instance *self, uint32_t agent)
{
    write_properties(self, agent);
    if (self->version_read != self->host_version &&
        record_of(self, agent)->version != self->host_version)
        exchange_properties(self, agent);
}
