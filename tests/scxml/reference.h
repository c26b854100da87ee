/* The algorithm of the W3C's SCXML recommendation (appendix D), procedure by procedure and with no
 * thought for speed. It shares no code with the library. */
#ifndef TESTS_SCXML_REFERENCE_H
#define TESTS_SCXML_REFERENCE_H

#include "random_document.h"

enum { MOST_WAITING = 256, MOST_TURNS = 50 };

typedef uint64_t state_set; /* a bit for each node, so rising bits are in document order */

typedef struct waiting_event {
    char name[2 * NAME_SIZE];
    uint32_t due;
    uint32_t send_id;
} waiting_event;

typedef struct event_queue {
    waiting_event events[MOST_WAITING];
    size_t count;
} event_queue;

/* How often the harder parts of the algorithm were reached. */
typedef struct tally {
    size_t microsteps;
    size_t joint_microsteps; /* of several transitions */
    size_t preempted;
    size_t displaced; /* by a transition that was found later */
    size_t recalled_histories;
    size_t default_history_contents;
    size_t parallels_done;
    size_t delayed_events;
    size_t cancelled_events;
    size_t finishes;
    size_t departures;
} tally;

/* Set `chart`, `guards` and `seen`, and zero the rest. */
typedef struct interpreter {
    const document *chart;
    unsigned guards; /* a bit for each that holds */
    tally *seen;

    text history; /* in the words of the fixture */
    int running;
    int gave_up; /* on a chart that keeps itself busy; `history` is then only the start */
    int turns;   /* of its loop, for one event or tick */
    uint32_t now;
    state_set configuration;
    state_set history_value[MOST_NODES];
    event_queue internal_queue;
    event_queue external_queue;
    event_queue delayed;
} interpreter;

/* Each runs until the interpreter would wait for an event. */
void interpret(interpreter *in);
void interpret_event(interpreter *in, const char *name);
void interpret_time(interpreter *in, uint32_t milliseconds);

#endif
