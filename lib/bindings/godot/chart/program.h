/* A definition as one kind of node runs it: with that node's constants, and with fields for the
 * variables that its host has. Nodes that want the same share one. */
#ifndef GODOT_PROGRAM_H
#define GODOT_PROGRAM_H

#include "definition.h"

/* What a node wants. */
typedef struct program_key {
    /* An Array with an element for each variable. That of a constant is null or its new value, and
     * that of any other variable is its type as a property of the host, or 0. */
    gd_value variables;
    int is_crowd;
    int reports_ignored; /* it takes the trace hook, and so runs slower */
} program_key;

/* A variable that stands for a property of the host. */
typedef struct host_field {
    const variable *named;
    uint32_t type;
    size_t offset; /* in a record's slots */
} host_field;

static inline size_t size_of_field(uint32_t type)
{
    return type == SLING_VALUE ? sizeof(sling_value) : sizeof(uint64_t);
}

typedef struct state_facts {
    int is_parent;
    int is_busy; /* it has an update, or a row that each frame must check */
} state_facts;

typedef struct program {
    program_key key;
    sling_chart *chart;
    host_field *fields;
    size_t field_count;
    size_t slots_size;
    sling_variable_id *owned;
    size_t owned_count;
    state_facts *states; /* by id; 0 is the root */
    int takes_any_event;
    int has_frame_updates;
    int polls_once;
    size_t users;
    struct program *next;
} program;

/* The phases that a node runs by itself. */
enum { CLOCK_PHASE = 0, FRAME_PHASE = 1 };

/* Takes the key. Reports an error and returns NULL if a constant's new value does not fit. */
program *program_retain(definition *source, program_key key);
/* The program is kept, as the next node to spawn is likely to want it. */
void program_release(program *self);
void free_unused_programs(definition *source);

#endif
