/* One machine on a file's chart, driven by steps. */
#ifndef COMMAND_SESSION_H
#define COMMAND_SESSION_H

#include "chart_file.h"
#include "step.h"
#include "trace_printer.h"

/* The loader numbers events from 1, so only rows for any event take this one. */
#define UNNAMED_EVENT UINT32_MAX

typedef struct session {
    chart_file file;
    trace_printer printer;
    sling_machine *machine;
    sling_tracer *tracer;       /* or NULL, if the chart has the hook */
    uint64_t spare_nanoseconds; /* less than a tick, carried to the next step */
    int has_started;
    int missed_a_step;       /* one named a guard or state that the chart lacks */
    int has_bad_guard_value; /* one gave a guard a value other than true or false */
    int misspelt_a_field;    /* which is only a warning here */
} session;

/* Loads the chart, which then waits for the step `@start`, or for start_session(). A brief session
 * has a tracer, so it cannot be reset or recorded. These two return whether the run can go on,
 * having said why if it cannot. Close the session either way. */
int load_session(session *s, const char *path, int is_brief);
int take_step(session *s, const step *next);
void close_session(session *s);

/* For another run on the open file: a new machine with all guards false, and then its start. */
void reset_session(session *s, int is_brief);
int start_session(session *s);

#endif
