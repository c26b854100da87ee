/* One version of a chart, compiled, with its names as Godot's StringNames. It knows nothing of the
 * nodes that will run it, and lasts until the last of them has moved on to a later version. */
#ifndef GODOT_DEFINITION_H
#define GODOT_DEFINITION_H

#include "../../../base/lookup.h"
#include "../gd/value.h"

/* An event that the chart does not name is sent as this one, which only `*` takes. */
enum { UNKNOWN_EVENT = 1 };
#define UNKNOWN_EVENT_NAME "(unknown)"

/* Every payload begins with this field, a uint32_t; see payloads.h. */
#define HANDLE_FIELD "$handle" /* the debugger knows this name, and hides it */

typedef enum callback_use { AS_GUARD, AS_FUNCTION, AS_UPDATE } callback_use;

/* A name such as `velocity.y`, split at its dots into StringNames. */
typedef struct property_path {
    const gd_value **names;
    size_t depth;
} property_path;

/* For a path that leads nowhere just now. */
#define DEAD_END                                                                              \
    "\"%s\" leads through null, or to a member that is not there; correct the name, or test " \
    "first, as in target != null and target.hp > 0"

/* Something that the chart calls. It is the `data` of the rows that do. */
typedef struct callback {
    const char *text;
    const gd_value *name;
    const gd_value *callable; /* if the chart was given one in place of a name; otherwise null */
    callback_use use;
    size_t index;
    property_path path;
} callback;

/* As in `_event.data.length()`. */
static inline int is_of_payload(const callback *called)
{
    return called->use != AS_UPDATE && sli_starts_with(sli_span_of(called->text), "_event.data.");
}

typedef struct variable {
    sling_variable_def row; /* a field if the chart uses it without declaring it */
    property_path path;
    const gd_value *constant; /* NULL unless it is one */
    const char *dead_end;     /* DEAD_END with its name, if that has a dot */
} variable;

typedef struct payload_field {
    const char *text; /* NULL for `_event.data` itself */
    property_path path;
} payload_field;

/* StringNames, numbered from 1. */
typedef struct name_table {
    sli_list names; /* const gd_value * */
    sli_names numbers;
} name_table;

#define STATE_KEY(id) gd_int(id)
#define ROW_KEY(number) gd_int(-1 - (int64_t)(number))

typedef struct definition {
    size_t references;
    gd_place place;
    sling_chart *chart; /* never run: programs are made from it */
    sli_list callbacks; /* callback * */
    variable *variables;
    size_t variable_count;
    sli_list payload_fields;   /* payload_field */
    name_table states, events; /* by id */
    name_table variable_names; /* by index plus 1 */
    gd_value reported;         /* a Dictionary of the messages given so far */
    gd_value places;   /* a Dictionary: the `file` and `line` of each STATE_KEY and ROW_KEY */
    gd_value declared; /* a Dictionary: the types of the properties of each kind of host */
    struct program *programs;
    sli_arena arena;
    sli_list kept; /* gd_value *, to drop at the end */
} definition;

/* What reading a file finds out, whether or not it has errors. */
typedef struct file_notes {
    gd_value
        problems;   /* Array: a Dictionary for each, with `text`, `file`, `line` and `is_error` */
    gd_value parts; /* Dictionary: the bytes of each part by its path; none if it is missing */
    int is_quiet;   /* the problems stay out of the log */
} file_notes;

file_notes new_file_notes(void);
void drop_file_notes(file_notes notes);

/* Both report all that is wrong, and then return NULL. */
definition *definition_from_scxml(const gd_value *bytes, const char *file, uint32_t store_length,
                                  file_notes *notes);
definition *definition_from_rows(const gd_value *rows, const char *file, uint32_t store_length);

definition *definition_retain(definition *self);
void definition_release(definition *self);

/* The number of a StringName, or 0. */
uint32_t number_of(const name_table *table, const gd_value *name);
/* A copy of a StringName; an empty one for 0. */
gd_value name_of(const name_table *table, uint32_t number);
/* Reports a name that the table lacks, with the nearest that it has. */
void report_unknown(const definition *self, const char *what, const name_table *table,
                    const gd_value *name);
/* Likewise for an event, but once for each name. */
void warn_of_event(definition *self, const gd_value *name);
/* These give each message once, however many nodes run into it. */
void report_once(definition *self, const char *format, ...) SLI_PRINTF(2);
void warn_once(definition *self, const char *format, ...) SLI_PRINTF(2);

/* For those who make definitions. */

definition *definition_begin(const char *file);
sling_builder *definition_builder(uint32_t store_length);
callback *definition_add_callback(definition *self, const char *name, callback_use use,
                                  gd_value callable);
/* Builds the chart and frees the builder. On an error it releases `self` and returns NULL. */
definition *definition_finish(definition *self, sling_builder *b, int has_failed);

#endif
