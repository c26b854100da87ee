/* What a chart's rows call: the way from the engine to scripts. `data` is a callback. */
#ifndef GODOT_CALLBACKS_H
#define GODOT_CALLBACKS_H

#include <stateling.h>
#include <stateling/scxml.h>

int32_t ask_guard(const sling_call *call);
void call_function(const sling_call *call, const sling_value *arguments, uint32_t count,
                   sling_value *result);
/* For a guard that is part of a condition. It fails the whole condition if it cannot be asked. */
void ask_guard_as_function(const sling_call *call, const sling_value *arguments, uint32_t count,
                           sling_value *result);
/* The chart's SLING_FIELD_ASSIGNED. It has no `data`. */
void write_host(const sling_call *call, const sling_value *arguments, uint32_t count,
                sling_value *result);
/* Brings an agent's fields up to date, and gives true. It has no `data`. */
void read_host(const sling_call *call, const sling_value *arguments, uint32_t count,
               sling_value *result);
void run_update(const sling_call *call);
void collect_batch(const sling_batch *batch);
/* For these two, `data` is an array of callbacks, by phase. */
void run_update_by_phase(const sling_call *call);
void collect_batch_by_phase(const sling_batch *batch);

void state_entered(const sling_call *call);
void state_exited(const sling_call *call);
void region_settled(const sling_call *call);

void print_log(const sling_call *call, const char *label, const char *expr,
               const sling_value *value, void *context);
void send_to_parent(const sling_call *call, const sling_scxml_event *event, void *context);

/* Trace hooks. */
void notice_ignored(const sling_trace *trace, void *context);
void report_trouble(const sling_trace *trace, void *context);

#endif
