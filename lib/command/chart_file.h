/* A chart loaded from a file, with stubs for the callbacks that a game would bind. */
#ifndef COMMAND_CHART_FILE_H
#define COMMAND_CHART_FILE_H

#include <stateling.h>
#include <stateling/scxml.h>

typedef struct place {
    uint32_t line;
    uint32_t column;
    const char *part; /* its path; NULL in the chart's own file */
} place;

typedef struct place_list {
    place *places;
    size_t capacity;
} place_list;

/* A name that the file uses for a guard, an action or a function. */
typedef struct stub {
    const char *name;
    int32_t answer;    /* a guard's */
    sling_value value; /* a function's */
    char *letters;     /* that `value` may point to; freed with the stub */
    sling_host_fn on_call;
} stub;

typedef struct stub_list {
    stub **items;
    size_t count;
    size_t capacity;
} stub_list;

/* Callbacks that report what the chart's machines do. */
typedef struct chart_hooks {
    sling_trace_fn trace, error;
    sling_action_fn script; /* its `data` is a stub */
    void (*log)(const sling_call *call, const char *label, const char *expr,
                const sling_value *value, void *context);
    sling_host_fn function; /* its `data` is a stub too, which gives the result; may be NULL */
    void (*send_to_parent)(const sling_call *call, const sling_scxml_event *event, void *context);
} chart_hooks;

/* A <data> or a `var`. */
typedef struct declaration {
    char *name;
    place at;
} declaration;

typedef struct chart_file {
    const char *path;
    sling_chart *chart;
    chart_hooks hooks;
    char **parts; /* the paths of those that the load tried to read, even if it failed */
    size_t part_count;
    size_t part_capacity;
    stub_list guards; /* by name */
    stub_list actions;
    stub_list functions; /* by name */
    declaration *declarations;
    size_t declaration_count;
    size_t declaration_capacity;
    sling_variable_id last_variable; /* those that the file does not declare have ids from 1 */
    place_list states;               /* by id */
    place_list rows;                 /* by number */
} chart_file;

/* Returns whether there is a chart, having printed any errors and warnings. It has the queue, store
 * and other limits that a game gets by default. `hooks` may be NULL. Close the file either way. */
int open_chart_file(chart_file *file, const char *path, const chart_hooks *hooks);
void close_chart_file(chart_file *file);

/* Until it is called with NULL, charts and their parts come from `read`, and not from the disk. */
typedef sling_status (*file_reader)(const char *path, const void **bytes, size_t *size,
                                    void *context);
void redirect_files(file_reader read, void *context);

/* In check.c. Prints the warnings of `stateling check`, and returns whether it could look. */
int check_chart(const chart_file *file);

/* NULL if the file has no such guard, or function. */
stub *find_guard(const chart_file *file, const char *name);
stub *find_function(const chart_file *file, const char *name);

/* Whether the chart has a row for `*`. */
int takes_any_event(const sling_chart *chart);

place place_of_state(const chart_file *file, sling_state_id state);
place place_of_row(const chart_file *file, uint32_t row);

/* Gives `line 3`, or `line 3 of gun.scxml` in a part. Free it. */
char *describe_place(place at);
/* Prints `path:line:column: severity: text`, without the place if its line is 0. */
void print_error_at(const chart_file *file, place at, const char *severity, const char *text);
/* Returns whether `status` is `SLING_OK`, having printed an error if it is not. */
int succeeded(const chart_file *file, sling_status status);

#endif
