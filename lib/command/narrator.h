/* What `stateling run` prints: the readable trace, or the lines of `--brief`. */
#ifndef COMMAND_NARRATOR_H
#define COMMAND_NARRATOR_H

#include "chart_file.h"

typedef struct narrator {
    const chart_file *file;
    int is_brief;
    uint32_t last_row; /* the last one taken in this step, or SLING_NO_ROW */
    int has_finished;  /* before this step */

    const char *sent_name; /* as the step spells it, while its event is the one being handled */
    sling_event_id sent;
    int is_sent_next; /* the next event to be offered is that one */

    uint64_t now;       /* in milliseconds */
    int has_time_moved; /* since the last line */
    size_t line_count;  /* since the step began or time moved */

    /* Rows without an event are asked again and again. The answers are kept here, by row, and
     * told once: before such a row is taken, or when the step is over. */
    char **refusals;
    uint32_t *refused_rows;
    size_t refusal_count;
} narrator;

/* For a machine whose `user` is a narrator. */
extern const chart_hooks narrator_hooks;

void open_narrator(narrator *n, const chart_file *file, int is_brief);
void close_narrator(narrator *n);

void narrate_start(narrator *n);
void narrate_step(narrator *n, const char *text);
void narrate_sending(narrator *n, const char *name, sling_event_id event);
void narrate_passing(narrator *n, uint64_t milliseconds);
void narrate_needless_ready(narrator *n, const char *state_name);
void narrate_outcome(narrator *n, const sling_machine *m);

#endif
