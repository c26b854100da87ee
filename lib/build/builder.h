/* The builder, and how it reports errors. */
#ifndef SLI_BUILDER_H
#define SLI_BUILDER_H

#include "../base/lookup.h"
#include "../chart/description.h"

enum { SLI_MESSAGE_SIZE = 768, SLI_LABEL_SIZE = 96 };

/* In rising order of how long it lasts. */
typedef enum sli_fault { SLI_NO_FAULT, SLI_BAD_ROWS, SLI_REFUSED_CALL, SLI_BAD_OPTIONS } sli_fault;

/* Finds the rows of one table by id or by name. It is kept from one replacement to the next. */
typedef struct sli_row_index {
    sli_names entries;
    uint32_t count; /* the first rows, which it covers */
} sli_row_index;

struct sling_builder {
    sli_description description;
    sli_arena index_memory;
    sli_row_index indices[SLI_TABLE_KINDS];
    sli_list part_states; /* for the check of their ids at build; see part.c */
    sli_fault fault;
    sling_status status;
    char message[SLI_MESSAGE_SIZE];
    sling_error_place place; /* its size is 0 unless the error is in an expression */
    sling_error_fn report;   /* during sling_list_errors(), and otherwise NULL */
    void *report_context;
};

/* Records a refused call, unless an earlier one is recorded, and returns `status`. */
sling_status sli_refuse(sling_builder *b, sling_status status, const char *format, ...)
    SLI_PRINTF(3);
sling_status sli_refuse_for_memory(sling_builder *b);

/* How a message names a state or an event. */
typedef struct sli_label {
    char text[SLI_LABEL_SIZE];
} sli_label;

sli_label sli_label_of(const char *name, uint32_t id);

extern const sling_options sli_default_options;
/* `base`, with all that `given` sets. Even for bad options, the result's allocator works. */
sling_options sli_merge_options(const sling_options *base, const sling_options *given);
/* Says which option is too large, or gives NULL. */
const char *sli_option_past_limit(const sling_options *options);
/* Refuses options that are malformed or too large. */
sling_status sli_check_options(sling_builder *b, const sling_options *given,
                               const sling_options *merged);

sling_status sli_add_rows(sling_builder *b, sli_table_kind kind, const void *rows, size_t count,
                          size_t row_size);

#endif
