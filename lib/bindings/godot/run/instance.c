#include "instance.h"
#include "batches.h"
#include "bindings.h"
#include "history.h"
#include "properties.h"
#include "property_types.h"
#include "runner.h"

static gd_value wanted_for(const instance *self, const variable *named)
{
    if (named->constant)
        return GD_CALL(&self->runner->constants, "get", gd_name(named->row.name));
    return gd_int(type_as_property(self, named));
}

static program_key key_for(const instance *self)
{
    program_key key = {gd_new(GD_ARRAY), self->runner->is_crowd, self->runner->reports_ignored};
    for (size_t i = 0; i < self->source->variable_count; i++)
        GD_DO(&key.variables, "append", wanted_for(self, &self->source->variables[i]));
    return key;
}

static void make_records(instance *self)
{
    self->stride = sizeof(record) + self->program->slots_size;
    self->records = gd_allocate(self->size, self->stride);
    for (uint32_t agent = 0; agent < self->size; agent++)
        *record_of(self, agent) = (record){self, .may_be_old = 1};
    self->host_version = 1;
    self->samples = gd_allocate(self->program->field_count, sizeof *self->samples);
}

instance *instance_new(runner *owner, definition *source)
{
    instance *self = gd_allocate(1, sizeof *self);
    *self = (instance){owner, definition_retain(source), .size = owner->size,
                       .host = runner_host(owner)};
    self->host_id = gd_id_of(&self->host);
    self->program = program_retain(source, key_for(self));
    if (!self->program) {
        instance_free(self);
        return NULL;
    }
    make_records(self);
    if (owner->is_crowd)
        self->crowd =
            sling_crowd_new(self->program->chart, self->size, self->records, self->stride);
    else
        self->machine = sling_machine_new(self->program->chart, self->records);
    bind_callbacks(self);
    begin_history(self);
    return self;
}

void instance_free(instance *self)
{
    if (!self)
        return;
    if (self->machine)
        sling_machine_free(self->machine);
    sling_crowd_free(self->crowd);
    free_bindings(self);
    free_batches(self);
    gd_release(self->histories);
    gd_release(self->records);
    if (self->program) {
        gd_drop_all(self->samples, self->program->field_count);
        gd_release(self->samples);
        program_release(self->program);
    }
    definition_release(self->source);
    gd_drop(self->host);
    gd_release(self);
}

void report_drop(const sling_drop *drop, void *context)
{
    definition *source = ((const instance *)context)->source;
    const char *what = NULL;
    if (drop->kind == SLING_DROPPED_STATE)
        what = "was in the state";
    else if (drop->kind == SLING_DROPPED_EVENT)
        what = "waited for the event";
    else if (drop->kind == SLING_DROPPED_VARIABLE)
        what = "had the variable";
    else if (drop->kind == SLING_DROPPED_WAITING)
        what = "waited for a hold to end, on its way to";
    if (what)
        warn_once(source, "a character %s \"%s\", which has no place now; it goes on without it",
                  what, drop->name);
}

sling_status instance_move(instance *to, instance *from)
{
    const sling_mapping mapping = {
        .size = sizeof mapping, .report = report_drop, .context = to, .flags = SLING_MAP_CALLBACKS};
    read_properties(from, EVERY_AGENT);
    read_properties(to, EVERY_AGENT);
    return to->crowd ? sling_crowd_move(to->crowd, from->crowd, &mapping)
                     : sling_move(to->machine, from->machine, &mapping);
}
