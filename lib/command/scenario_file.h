/* A scenario's text, line by line. */
#ifndef COMMAND_SCENARIO_FILE_H
#define COMMAND_SCENARIO_FILE_H

typedef struct scenario_file {
    const char *path;
    char *text;
    char *rest;                /* what is not read yet */
    unsigned long line_number; /* of the last line that was read */
} scenario_file;

/* Returns NULL, or why the file cannot be read. Close it either way. */
const char *open_scenario_file(scenario_file *file, const char *path);
void close_scenario_file(scenario_file *file);

/* Without its line end. NULL at the end of the file. */
char *next_line(scenario_file *file);

/* Whether the lines that are not read yet have the step `@start`. */
int has_start_step(const scenario_file *file);

/* If the rest of a line is `expect EXPRESSION`, returns the expression, without the spaces around
 * it or a comment after it. Otherwise returns NULL, and changes nothing. */
char *cut_expectation(char *rest);

/* Overwrites each `In('state')` with `true`, and with spaces that keep the columns. */
void assume_in_state(char *expression, const char *state);

#endif
