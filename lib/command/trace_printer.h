/* What `stateling run` prints: the readable trace, or the lines of `--brief`. */
#ifndef COMMAND_TRACE_PRINTER_H
#define COMMAND_TRACE_PRINTER_H

#include "chain.h"
#include "chart_file.h"

typedef struct held_line {
    char *text;
    size_t row_count; /* it belongs to the chain's first so many rows */
} held_line;

typedef struct trace_printer {
    const chart_file *file;
    int is_brief;
    uint32_t last_row; /* the last one taken in this step, or SLING_NO_ROW */
    int has_finished;  /* before this step */

    char *error; /* why an expression failed in this step, or NULL */
    place error_place;
    uint32_t acting_row; /* whose script is running, or SLING_NO_ROW */
    int has_just_failed;

    const char *sent_name; /* as the step spells it, while its event is the one being handled */
    sling_event_id sent;
    int is_sent_next; /* the next event to be offered is that one */

    uint64_t now;       /* in milliseconds */
    int has_time_moved; /* since the last line */

    /* The lines of one instant are held until it is over, as only then is a loop known. */
    chain taken;
    held_line *lines;
    size_t line_count;
    int is_selecting; /* the next lines lead up to a transition, and do not follow from one */

    /* Rows without an event are asked again and again. The answers are kept here, by row, and
     * printed once: before such a row is taken, or when the step is over. */
    char **refusals;
    uint32_t *refused_rows;
    size_t refusal_count;

    /* If set, this gets the lines for logs, calls and events for the parent, even when brief. */
    void (*on_effect)(const char *line, void *context);
    void *effect_context;
} trace_printer;

/* For a machine whose `user` is a trace_printer. */
extern const chart_hooks trace_printer_hooks;

void open_trace_printer(trace_printer *p, const chart_file *file, int is_brief);
void close_trace_printer(trace_printer *p);

void print_start(trace_printer *p);
void print_step(trace_printer *p, const char *text);
void print_sending(trace_printer *p, const char *name, sling_event_id event);
void print_passing(trace_printer *p, uint64_t milliseconds);
void print_needless_ready(trace_printer *p, const char *state_name);
/* Prints the lines that are held. With a loop that repeats, they end after its first round. */
void print_held_lines(trace_printer *p, loop found);
void print_outcome(trace_printer *p, const sling_machine *m);

#endif
