/* Messages, and the failures that end the command. */
#ifndef COMMAND_OUTPUT_H
#define COMMAND_OUTPUT_H

#include <stdio.h>

#ifdef __GNUC__
#define LIKE_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define LIKE_PRINTF(format_index)
#endif

/* Prints a line. Control characters are spelt out, so that a name or a step can neither add lines
 * nor drive the terminal. */
void print_line(const char *format, ...) LIKE_PRINTF(1);
/* Likewise on standard error, after whatever standard output holds. */
void complain(const char *format, ...) LIKE_PRINTF(1);
/* As complain(), with a pointer to `--help`. Returns STATUS_USAGE. */
int usage_error(const char *format, ...) LIKE_PRINTF(1);

/* Returns the text in memory that the caller frees. */
char *new_text(const char *format, ...) LIKE_PRINTF(1);

/* Notes a failure to write to standard output, while `errno` still tells its cause. Returns the
 * first such cause, or 0. */
int output_error(void);

/* As realloc(), but ends the command when memory runs out. */
void *resize(void *memory, size_t count, size_t size);

#endif
