/* A program's machine or crowd, tied to one host. A node gets a new instance whenever its chart,
 * constants, host or size change, and moves its characters there. */
#ifndef GODOT_INSTANCE_H
#define GODOT_INSTANCE_H

#include "../chart/program.h"

#define EVERY_AGENT SLING_NO_AGENT

/* The `user` of a machine or an agent. Its slots are the program's fields. */
typedef struct record {
    struct instance *owner;
    uint64_t version;   /* of the host, when the fields were read for this agent alone */
    uint8_t may_be_old; /* it is set in all records while `version_read` is behind */
    uint64_t slots[];
} record;

typedef struct instance {
    struct runner *runner;
    definition *source;
    program *program;
    sling_machine *machine; /* one of these two is NULL */
    sling_crowd *crowd;
    uint32_t size; /* 1 for a machine */
    char *records;
    size_t stride;

    gd_value host; /* test has_host() before each use */
    GDObjectInstanceID host_id;
    struct binding *bindings; /* by a callback's index */
    struct batches *batches;
    struct history *histories; /* by agent; or NULL */
    uint64_t host_version;     /* it rises with each script that may have changed a property */
    uint64_t version_read;     /* for all agents */
    gd_value *samples;         /* of each field's property at that time */
    int is_reading;            /* a getter of the host's is running */
} instance;

/* NULL after an error, which it has reported. */
instance *instance_new(struct runner *owner, definition *source);
void instance_free(instance *self);
/* Carries the characters over, with the exits and entries that an edit calls for. */
sling_status instance_move(instance *to, instance *from);
/* Warns of what a move or a load has dropped. `context` is the instance that got the rest. */
void report_drop(const sling_drop *drop, void *context);

static inline record *record_of(const instance *self, uint32_t agent)
{
    return (record *)(void *)(self->records + (agent * self->stride));
}

static inline void *slot_of(const instance *self, uint32_t agent, const host_field *which)
{
    return (char *)record_of(self, agent)->slots + which->offset;
}

static inline int has_host(const instance *self)
{
    return gd.object_get_instance_from_id(self->host_id) != NULL;
}

/* The machine of one character. NULL, which all queries accept, if there is none. */
static inline sling_machine *machine_of(const instance *self, uint32_t agent,
                                        sling_stand_in *stand_in)
{
    if (!self)
        return NULL;
    return self->crowd ? sling_crowd_machine(self->crowd, agent, stand_in) : self->machine;
}

#endif
