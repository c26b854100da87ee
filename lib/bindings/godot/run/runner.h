/* What is behind a machine node or a crowd node, and what surrounds each call into the engine. */
#ifndef GODOT_RUNNER_H
#define GODOT_RUNNER_H

#include "../chart/chart.h"
#include "../gd/engine.h"
#include "animation.h"
#include "instance.h"
#include "objects.h"
#include "payloads.h"
#include "recording.h"
#include "sleep.h"

/* Which of Godot's loops moves the clock. */
typedef enum process_callback { PROCESS_PHYSICS, PROCESS_IDLE, PROCESS_MANUAL } process_callback;

/* What each frame reads comes first, so that it takes few cache lines. */
typedef struct runner {
    GDExtensionObjectPtr object;
    instance *running;
    chart *chart;
    uint64_t revision;        /* of the chart, when `running` was made */
    int is_stale;             /* `running` does not fit the settings */
    int reports_ignored;      /* event_ignored has had a connection */
    uint32_t frames_to_check; /* until a frame asks about that again */
    int start_is_due;
    double spare_ticks; /* the fraction that the clock has yet to move */
    sleeper sleep;

    /* Calls in progress */
    int is_freed; /* during one of them; see lifetime.c */
    size_t depth;
    const sling_call *call; /* of the innermost callback */
    uint64_t changes;       /* it rises with each entry and exit */
    int has_reported;       /* the cause of the error that the engine will return */
    gd_value later_signals; /* null, or an Array with the arguments of each emit_signal() */
    payload_table payloads;
    object_table objects;
    int is_crowd;

    /* What the user has set */
    recording recording;
    animation animation;
    gd_value resource;       /* it keeps `chart` alive */
    GDObjectInstanceID host; /* 0 for the parent */
    uint32_t size;
    process_callback loop;
    int autostart;
    double time_scale;
    gd_value constants; /* Dictionary: those that differ from the chart's */
    gd_value callables; /* Dictionary, from bind() */

    gd_value node; /* `object`, as a value */
    int is_in_tree, is_ready;
    int has_started;
    gd_value entry_signals,
        exit_signals; /* null, or Dictionaries: the names of signals, by state */
    struct runner *next_in_tree, *previous_in_tree;
} runner;

/* In the order in which they entered it. */
extern struct runner_list {
    runner *first, *last;
} nodes_in_tree;

/* For the id of a node of either class; NULL once it is freed. */
runner *runner_with_id(GDObjectInstanceID id);

/* StringNames that are needed too often to look up each time. */
extern struct common_names {
    gd_value call, emit_signal, state_entered, state_exited, event_ignored, finished,
        sent_to_parent, active_state;
} NAMES;

void make_common_names(void);
void drop_common_names(void);

/* The host, or null. */
gd_value runner_host(const runner *self);
gd_place runner_place(const runner *self);
/* If the status is an error, says so in the log. */
void report_status(const runner *self, const char *method, sling_status status);

/* Each call that may run a script goes between these two, even if the first returns NULL for a
 * node with no usable chart. `agent` is the one that it concerns, or EVERY_AGENT. The second
 * reports an error as one of `method`, and returns `status`. */
instance *begin_call(runner *self, uint32_t agent);
sling_status end_call(runner *self, uint32_t agent, const char *method, sling_status status);
/* As begin_call(), but it first starts a node that is waiting to start itself. */
instance *begin_step(runner *self, uint32_t agent);

/* Between those calls. With EVERY_AGENT it starts those that are stopped. `state` may be 0. */
sling_status start_agents(instance *running, uint32_t agent, sling_state_id state);
/* The first time, it names what the host lacks. */
void note_start(const instance *running);

/* Godot does not tell a node of a new connection, so this asks whether event_ignored has one. The
 * next frame asks too. */
void check_ignored_connection(runner *self);
/* Emits a signal once the outermost call has done its work. It takes the argument. */
void emit_later(runner *self, const gd_value *signal, uint32_t agent, gd_value argument);
/* Chooses which of Godot's loops notify the node. */
void choose_loops(runner *self);

#endif
