/* The subcommands of `stateling`, and their arguments. */
#ifndef COMMAND_H
#define COMMAND_H

#include <stddef.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

typedef struct arguments {
    char **operands; /* at least one: a file */
    size_t operand_count;
    const char *format;                                   /* or NULL */
    const char *state;                                    /* likewise */
    const char *port;                                     /* likewise */
    const char *user_type, *include, *folder, *tick_rate; /* likewise */
    int opens_no_browser;
    int is_brief;
    int shows_sizes;
    int writes_tap;
} arguments;

/* Each returns the exit status. */
int check_command(const arguments *args);
int run_command(const arguments *args);
int test_command(const arguments *args);
int draw_command(const arguments *args);
int edit_command(const arguments *args);
int debug_command(const arguments *args);
int generate_command(const arguments *args);

#endif
