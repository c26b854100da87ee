/* The passes that turn a builder's rows into a chart. Each returns 0 once it has reported why it
 * cannot go on. */
#ifndef SLI_COMPILE_H
#define SLI_COMPILE_H

#include "../expression/parser.h"
#include "builder.h"

typedef struct sli_compiler {
    sling_builder *builder;
    sling_chart *chart;
    sli_arena *arena;  /* the chart's */
    sli_arena scratch; /* released when the build ends */
    /* What messages are about: a variable if there is one, else a row, a state or the chart. */
    const sling_variable_def *variable;
    const sling_transition_def *row;
    const sling_state_def *state;
    sli_parser parser;
} sli_compiler;

int sli_compile_tree(sli_compiler *compiler);
int sli_check_parts(sli_compiler *compiler);
int sli_compile_states(sli_compiler *compiler);
int sli_compile_events(sli_compiler *compiler);
int sli_compile_rows(sli_compiler *compiler);
int sli_compile_payloads(sli_compiler *compiler);
int sli_compile_layout(sli_compiler *compiler);
/* Parts of that. The last returns 0, and reports nothing, if memory runs out. */
int sli_find_pauses(sli_compiler *compiler);
void sli_place_pauses(sling_chart *chart);
int sli_place_regions(sli_compiler *compiler);
int sli_compile_functions(sli_compiler *compiler);
int sli_compile_variables(sli_compiler *compiler);
int sli_compile_code(sli_compiler *compiler);
int sli_compile_durations(sli_compiler *compiler, uint32_t state);
int sli_compile_moments(sli_compiler *compiler);
void sli_find_watched_rows(sling_chart *chart);
/* Of a machine, and of a run's scratch, once all has its place. */
void sli_compile_sizes(sling_chart *chart);
int sli_compile_row_index(sli_compiler *compiler);
int sli_compile_plans(sli_compiler *compiler);

/* Compiles the `member` of the row that messages are about. A NULL source gives a NULL program. */
int sli_compile_source(sli_compiler *compiler, const char *member, const char *source,
                       sli_form form, const sli_program **program);
/* Reports the parser's error in that member, and returns 0. While errors are being listed, it gives
 * a placeholder program, and returns 1. */
int sli_reject_source(sli_compiler *compiler, const char *member, const sli_program **program);

/* Resolves `first` and the list `also`, which `field` names in messages. */
int sli_compile_targets(sli_compiler *compiler, const char *field, sling_state_id first,
                        const sling_state_id *also, sli_targets *targets);

/* All three return 0. */
int sli_reject(sli_compiler *compiler, const char *format, ...) SLI_PRINTF(2);
int sli_reject_for_limit(sli_compiler *compiler, const char *what, uint32_t limit);
int sli_reject_for_memory(sli_compiler *compiler);

sli_label sli_node_label(const sling_chart *chart, uint32_t state);

#endif
