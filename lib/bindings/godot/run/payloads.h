/* Any Variant can go with an event. The engine copies payloads as bytes, so it gets a handle and
 * the fields that the chart reads. The Variant waits here while the engine has the handle. */
#ifndef GODOT_PAYLOADS_H
#define GODOT_PAYLOADS_H

#include "instance.h"

typedef struct payload {
    gd_value event; /* its name as it was sent; null in a free place */
    gd_value value;
    uint32_t agent; /* or EVERY_AGENT */
} payload;

/* A handle is an index plus 1. */
typedef struct payload_table {
    payload *places;
    size_t capacity;
    size_t used;
    size_t first_free; /* no earlier place is free */
    size_t used_after_sweep;
} payload_table;

/* What to give the engine. */
typedef struct message {
    sling_event_id event;
    size_t size;
    uint64_t bytes[SLING_MAX_PAYLOAD_SIZE / sizeof(uint64_t)];
} message;

/* The event with this name, or else its family, or else UNKNOWN_EVENT. */
sling_event_id event_named(const instance *self, const gd_value *name);
int chart_may_take(const instance *self, const gd_value *event);
/* `event` is NULL for a change of state. It warns of one that the chart cannot take. */
void pack_message(instance *self, uint32_t agent, const gd_value *event, const gd_value *value,
                  message *packed);

/* The Variant that went with these bytes, and the event's name as it was sent. */
gd_value payload_value_of(const instance *self, const void *bytes, size_t size);
gd_value event_name_of(const instance *self, sling_event_id event, const void *bytes, size_t size);

/* Drops the Variants that the engine no longer has. Call it between steps. */
void sweep_payloads(payload_table *table, const instance *running);
void clear_payloads(payload_table *table);

/* For saves: an Array of all that is in the table, and back. */
gd_value list_payloads(const payload_table *table);
payload_table restore_payloads(const gd_value *listed);

#endif
