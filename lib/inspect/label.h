/* Names, times and rows in words, for diagrams and findings. */
#ifndef SLI_LABEL_H
#define SLI_LABEL_H

#include "../base/text.h"
#include "../chart/chart.h"

/* A printable character of some text. */
typedef struct sli_code_point {
    const char *text; /* all of it, to read the characters before and after */
    size_t offset;
    size_t size; /* in bytes */
    uint32_t code;
} sli_code_point;

typedef struct sli_writer {
    const sling_chart *chart;
    sli_text text;
    /* Writes a character so that the language takes it as itself; NULL leaves it as it is. */
    void (*quote)(struct sli_writer *w, const sli_code_point *character);
    const char *line_break;
} sli_writer;

/* Writes the language's own syntax. */
void sli_write(sli_writer *w, const char *format, ...) SLI_PRINTF(2);
void sli_write_character(sli_writer *w, const sli_code_point *c);

/* Writes any bytes as plain text. Control characters and invalid UTF-8 are escaped. */
void sli_write_plain(sli_writer *w, const char *text);
/* Writes an expression or a script as plain text, on one line. */
void sli_write_source(sli_writer *w, const char *source);
void sli_write_state(sli_writer *w, sling_state_id state);
void sli_write_time(sli_writer *w, uint32_t ticks);

/* A row's label is its event, then its terms: `jump until 100 ms [has_stamina] / play_jump`. */
void sli_write_event(sli_writer *w, const sling_transition_def *row);
void sli_write_terms(sli_writer *w, const sling_transition_def *row);

#endif
