#include "properties.h"
#include "paths.h"

#include <math.h>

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

static void store(const instance *self, uint32_t agent, const host_field *which,
                  const slot *content)
{
    void *place = slot_of(self, agent, which);
    if (which->type == SLING_VALUE)
        memcpy(place, content, sizeof content->value);
    else
        memcpy(place, content, sizeof content->bits);
}

static sling_value failure(const char *reason)
{
    return (sling_value){.type = SLING_FAILED, .text = reason};
}

/* For a field that holds any value. */
static sling_value convert_any(const instance *self, uint32_t agent, const host_field *which,
                               gd_value *value)
{
    const property_path *path = &which->named->path;
    if (!follow_path(value, rest_of(path)))
        return failure(which->named->dead_end);
    /* A method without its brackets would count as true. */
    if (gd_type_of(value) == GD_CALLABLE && leads_to_method(self, path, agent))
        return failure(path->depth > 1 ? "it is a method; add () to call it" : REPORTED_ALREADY);
    object_table *objects = &self->runner->objects;
    const sling_value *held = slot_of(self, agent, which);
    return stands_for(objects, held, value) ? *held : value_for_chart(objects, value);
}

static void convert_number(uint32_t type, const gd_value *value, int is_found, slot *content)
{
    const int64_t integer = gd_type_of(value) == GD_INT ? value->as.integer : 0;
    content->bits = 0;
    if (type == SLING_DOUBLE)
        content->real = is_found ? gd_number(value) : NAN;
    else if (type == SLING_FLOAT)
        content->single = is_found ? (float)gd_number(value) : NAN;
    else if (type == SLING_INT64)
        content->integer = integer;
    else if (type == SLING_INT32)
        content->int32 = (int32_t)integer;
    else
        content->byte = (uint8_t)(integer ? integer : gd_is_true(value));
}

/* Drops `value`, which is what the path's first name gives, if the host `has_first`. */
static void convert(const instance *self, uint32_t agent, const host_field *which, gd_value *value,
                    int has_first, slot *content)
{
    const property_path *path = &which->named->path;
    if (which->type == SLING_VALUE) {
        content->value =
            has_first ? convert_any(self, agent, which, value) : failure(REPORTED_ALREADY);
    } else {
        const int is_found = has_first && (path->depth == 1 || follow_path(value, rest_of(path)));
        convert_number(which->type, value, is_found, content);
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
    const int is_found = read_first(self, &which->named->path, &property);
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
    read_first(self, &which->named->path, &value);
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
    read_first(self, &which->named->path, &value);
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

void read_properties(instance *self, uint32_t agent)
{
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
    }
}

void note_script(instance *self, uint32_t agent)
{
    if (self->crowd && self->version_read == self->host_version && !self->is_reading &&
        !self->runner->is_freed) {
        self->is_reading = 1;
        const int has_changed = has_host_changed(self);
        self->is_reading = 0;
        if (!has_changed)
            return;
    }
    outdate(self);
    read_properties(self, agent);
}

void freshen_properties(instance *self, uint32_t agent)
{
    if (self->version_read != self->host_version &&
        record_of(self, agent)->version != self->host_version)
        read_properties(self, agent);
}

/* Writing */

static gd_value value_of_field(const instance *self, uint32_t agent, const host_field *which)
{
    slot content;
    memcpy(&content, slot_of(self, agent, which), size_of_field(which->type));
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

/* Whether other agents may see the property. Their own elements may lead to the same object. */
static int is_shared(const instance *self, const host_field *which)
{
    const property_path *path = &which->named->path;
    if (path->depth > 1 && which->type == SLING_VALUE)
        return 1;
    gd_value property;
    read_first(self, path, &property);
    const int is_for_all = !is_column(self, &property);
    gd_drop(property);
    return is_for_all;
}

static const host_field *find_field(const program *built, sling_variable_id id)
{
    for (size_t i = 0; i < built->field_count; i++)
        if (built->fields[i].named->row.id == id)
            return &built->fields[i];
    return NULL;
}

/* A name that the host lacks altogether has been reported at the start. */
static void report_misfit(const instance *self, const variable *named)
{
    if (host_has_path(self, &(property_path){named->path.names, 1}))
        report_once(self->source,
                    "cannot assign \"%s\", which stays as it was; check that it is a variable of "
                    "the value's type, and that its path has no null",
                    named->row.name);
}

int write_property(instance *self, uint32_t agent, sling_variable_id id)
{
    const host_field *which = find_field(self->program, id);
    if (!which)
        return 1;
    if (self->runner->is_freed || !has_host(self))
        return 0;
    const int fits =
        write_path(self, &which->named->path, agent, value_of_field(self, agent, which));
    if (!fits)
        report_misfit(self, which->named);
    const int is_own = self->crowd && !is_shared(self, which);
    if (!is_own)
        outdate(self);
    /* A number in an agent's own element changes no other field. */
    if (!fits || !is_own || which->named->path.depth > 1 || which->type == SLING_VALUE)
        read_properties(self, agent);
    return fits;
}
