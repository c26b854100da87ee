/* What the parts of `stateling generate` share. Every text lasts as long as the generator. */
#ifndef GENERATE_GENERATOR_H
#define GENERATE_GENERATOR_H

#include "../../base/text.h"
#include "../../chart/chart.h"

/* C that is being written. It starts zeroed. */
typedef struct c_text {
    sli_list bytes;
    unsigned depth; /* of braces */
} c_text;

/* A function of the game, which expressions call or a state has as its update. */
typedef struct game_function {
    const char *name;       /* in the file */
    const char *identifier; /* in C */
    /* The ways in which expressions call it: a letter for each argument, `t` for a text and `n` for
     * a number. */
    sli_names signatures;
    int gives_value;
    uint32_t uses; /* a bit for each `SLING_SCXML_` use that the file has for it */
    /* The callbacks that call it. Each is NULL unless it has that use. */
    const char *as_function, *as_guard, *as_action, *as_update;
} game_function;

/* A row of the bindings with which the file is loaded. */
typedef struct bound_name {
    const char *name;
    uint32_t state, event, variable; /* an id, or 0 */
    uint32_t field_type;             /* of a field of the character, or 0 */
    int is_payload;
    size_t offset; /* in the payload */
    game_function *function;
} bound_name;

typedef struct generator {
    const sling_chart *chart; /* its fields have made-up offsets */
    /* The same file at another tick rate, which shows its times more exactly. */
    const sling_chart *finer_chart;
    sling_options file_options; /* of the builder, once the file has raised them */
    uint32_t default_queue_length;
    sli_list bindings;     /* bound_name */
    const char *file;      /* "hero.scxml" */
    const char *stem;      /* "hero" */
    const char *include;   /* the game's header, or NULL */
    const char *prefix;    /* "hero", which begins each name at file scope */
    const char *user_type; /* "Hero", or "void" */

    /* Identifiers by index in the chart; NULL at index 0. */
    const char **states, **events, **variables;
    const char **members;      /* for each variable that is a field: "velocity.y" */
    game_function **functions; /* by row; NULL for one that is not the game's */
    sli_names game_functions;  /* by name */
    /* By state index times SLING_MAX_PHASES, plus the phase. */
    game_function **updates;

    sling_options options; /* of the arena */
    sli_arena arena;
    sli_names identifiers; /* that are taken */
    sli_names locals;
    sli_names long_texts;
    c_text text_section; /* defines the long texts */
    unsigned label_count;
} generator;

/* A generator points into itself, so it stays where it is begun. */
void begin_generator(generator *g);
void end_generator(generator *g);
/* Zeroed memory. As elsewhere in the command, running out of it ends the program. */
void *take(generator *g, size_t count, size_t size);
void put_name(generator *g, sli_names *table, const char *name, void *value);

/* NULL if the state has none in that phase. */
static inline const game_function *update_of(const generator *g, uint32_t state, uint32_t phase)
{
    return g->updates[(size_t)state * SLING_MAX_PHASES + phase];
}

static inline int has_use(const game_function *function, uint32_t use)
{
    return (function->uses >> use & 1) != 0;
}

/* The parts of the output, each in the file of its name. */

void find_signatures(generator *g);                 /* callbacks.c */
void print_callbacks(generator *g, c_text *out);    /* callbacks.c */
void print_header(generator *g, c_text *out);       /* header.c */
void print_field_checks(generator *g, c_text *out); /* header.c */
/* Defines hero_step(), hero_send() and `static void hero_attach(sling_chart *)`. */
void print_engine(generator *g, c_text *out);
void print_build(generator *g, c_text *out); /* build.c */
void print_load(generator *g, c_text *out);  /* reload.c */

#endif
