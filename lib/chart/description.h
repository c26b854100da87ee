/* The rows as the user gave them. A builder edits one copy, and each chart keeps its own. */
#ifndef SLI_DESCRIPTION_H
#define SLI_DESCRIPTION_H

#include "../base/memory.h"

typedef enum sli_table_kind {
    SLI_STATES,
    SLI_TRANSITIONS,
    SLI_EVENTS,
    SLI_VARIABLES,
    SLI_FUNCTIONS,
    SLI_PAYLOADS,
    SLI_TABLE_KINDS
} sli_table_kind;

typedef struct sli_table {
    void *rows;
    uint32_t count, capacity;
} sli_table;

typedef struct sli_description {
    sling_options options; /* with the defaults filled in, except store_length */
    sli_table tables[SLI_TABLE_KINDS];
    sling_state_def root; /* for its initial states and the start script */
    sli_arena arena;      /* the rows' names and lists */
    struct sli_attachment *attachments;
} sli_description;

size_t sli_row_size(sli_table_kind kind);
sling_status sli_export_options(sling_options *to, const sling_options *from);

static inline sling_state_def *sli_state_defs(const sli_description *description)
{
    return description->tables[SLI_STATES].rows;
}

static inline sling_transition_def *sli_transition_defs(const sli_description *description)
{
    return description->tables[SLI_TRANSITIONS].rows;
}

static inline sling_event_def *sli_event_defs(const sli_description *description)
{
    return description->tables[SLI_EVENTS].rows;
}

static inline sling_variable_def *sli_variable_defs(const sli_description *description)
{
    return description->tables[SLI_VARIABLES].rows;
}

static inline sling_function_def *sli_function_defs(const sli_description *description)
{
    return description->tables[SLI_FUNCTIONS].rows;
}

static inline sling_payload_def *sli_payload_defs(const sli_description *description)
{
    return description->tables[SLI_PAYLOADS].rows;
}

/* A description points into itself, so it stays where it is begun. */
void sli_description_begin(sli_description *description, const sling_options *options);
void sli_description_end(sli_description *description);

/* These return 0 if memory runs out. */
int sli_description_copy(sli_description *empty, const sli_description *from);
int sli_description_attach(sli_description *description, void *resource, void (*release)(void *));
/* Copies rows, with their texts and lists, to just past the end of their table, where they do not
 * count yet. Consecutive rows that share a text or a list share its copy too. So N rows with one
 * script of length N take linear memory. */
int sli_description_stage(sli_description *description, sli_table_kind kind, const void *rows,
                          uint32_t count);
/* Points one state's row at the description's own copies of its texts and lists. */
int sli_description_adopt(sli_description *description, sling_state_def *row);

/* The length of a list of states that ends with 0. */
size_t sli_list_length(const sling_state_id *list);

#endif
