/* One load in progress. It goes through these stages, and touches the builder only in the last:
 *
 *   bytes -> elements (xml.c), with those of the parts (parts.c) -> named states (tree.c)
 *         -> the variables and functions that expressions use (census.c, expression.c)
 *         -> a trial build of the expressions (trial.c)
 *         -> rows and their scripts (states.c, transitions.c, content.c) -> the builder (load.c)
 *
 * A stage that finds an error reports it and goes on with what is left, so that one run finds all.
 * Memory that runs out is noted in the arena, and tested between the stages. */
#ifndef SCXML_LOADER_H
#define SCXML_LOADER_H

#include "../base/spelling.h"
#include "../base/text.h"
#include "../base/utf8.h"
#include "state.h"

#include <stateling/scxml.h>

enum {
    LONGEST_NAME = 1024, /* bytes in the name of a state, an event or a namespace */
    LONGEST_LABEL = 200  /* bytes of a cond or of content that traces and diagrams get */
};

typedef struct loader {
    sling_scxml_options options;
    sling_options chart_options;
    const char *path; /* of the loaded file */
    int reads_files;
    sli_arena scratch; /* freed when the load returns */
    sli_arena kept;    /* attached to the builder if it succeeds */

    sling_status status;
    sli_list messages;
    size_t message_counts[SLING_SCXML_ERROR]; /* by severity, from 1 */

    /* What the host binds. */
    sli_names guards; /* to sling_scxml_binding, as are the next five */
    sli_names actions;
    sli_names batches;
    sli_names functions;
    sli_names host_variables;
    sli_names resolved[SLING_SCXML_ELEMENT]; /* by use, from 1 */
    sli_names tied_states;                   /* to sling_state_id */
    sli_names tied_events;                   /* to sling_event_id */
    uint64_t next_state;                     /* the ids for what is not tied */
    uint64_t next_event;

    /* What the file says. */
    struct open_element *open_elements; /* the reader's stack */
    sli_names files;       /* from its path to the source_file of each part, in the order met */
    size_t part_count;     /* of copies */
    size_t expanded_bytes; /* of the file, each copy of a part, and their prefixes */
    sli_list prefixed;     /* char: the name that was last given a prefix */
    element *root;
    sli_names refused_ids; /* of elements with errors: using one is not a second error */
    size_t state_count;    /* without the root */
    state *states;         /* the root, then the others in the order of the file */
    sling_state_def *state_rows;
    sli_names state_names; /* to state, as is the next */
    sli_names made_up_names;
    targets initial;
    uint32_t target_lists;
    sli_list rows;   /* sling_transition_def */
    sli_list places; /* sling_scxml_place */
    int takes_any_event;
    sli_list events; /* sling_event_def */
    sli_names event_names;
    sli_names send_ids;  /* to tags */
    sli_names send_tags; /* the same tags, by their bytes */
    demand asked_in_all;
    demand capacity;
    uint32_t written_queue; /* sling:queue, in place of the estimate in `capacity`; or 0 */

    /* Its expressions, and what they use. */
    sling_builder *checker;  /* for their syntax; made when first needed */
    sli_list expressions;    /* expression: those that await the trial build */
    sli_list uses;           /* name_use: of the one that was last parsed */
    sli_names variables;     /* to variable, in the order declared */
    sli_list unread_values;  /* variable *: in use, but its first value has not been read */
    sli_names called_guards; /* to sling_function_def, as is the next */
    sli_names called;        /* actions and functions */
    sli_names named_states;  /* a set: those in In() and its like */
    sli_names fields;        /* to field: of payloads */
    sli_list payload_rows;   /* sling_payload_def */
    size_t payload_size;
    sli_names texts;     /* a set: those in quotes */
    int has_expressions; /* other than in logs */
    int computes_events;
    int sends_payloads;

    /* The scripts that are made of its content. */
    const char *start_script;
    size_t source_bytes; /* that the rows have in all */

    /* The script being written. */
    sli_list code;    /* char */
    size_t code_end;  /* without the separator after its last statement */
    sli_list delayed; /* sends that are yet to be written */
    sli_list label;   /* char: the content in brief */
    uint32_t if_depth;
    demand asked;
} loader;

static inline const char *path_of_file(const loader *l, uint32_t file)
{
    return file ? ((const sli_name_entry *)l->files.entries.items)[file - 1].name.start : l->path;
}

/* All of the name, if it has no `joint`. */
static inline sli_span part_before(sli_span name, char joint)
{
    const char *found = memchr(name.start, joint, name.length);
    return found ? sli_span_between(name.start, found) : name;
}

static inline int out_of_memory(const loader *l)
{
    return l->scratch.failed || l->kept.failed;
}

static inline size_t error_count(const loader *l)
{
    return l->message_counts[SLING_SCXML_ERROR - 1];
}

#endif
