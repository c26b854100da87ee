/* The steps of `stateling run`, as they are written. */
#ifndef COMMAND_STEP_H
#define COMMAND_STEP_H

#include <stddef.h>
#include <stdint.h>

#define START_STEP "@start"

enum { NANOSECONDS_PER_MS = 1000000 };

/* STEP_SETTING sets a guard, a variable or what a function gives. */
typedef enum step_kind { STEP_EVENT, STEP_TIME, STEP_SETTING, STEP_READY, STEP_START } step_kind;

typedef struct step {
    step_kind kind;
    const char *text;
    size_t name_length; /* of the name at the start of `text` */
    uint64_t nanoseconds;
    uint32_t lifetime;  /* of a buffered event, in milliseconds; otherwise 0 */
    const char *value;  /* what follows the = of a setting */
    const char *fields; /* what follows the : of an event, if it has fields; or NULL */
} step;

/* Returns NULL, or what is wrong with `text` and how to fix it. */
const char *parse_step(const char *text, step *parsed);
/* The name at the start of a step. The caller frees it. */
char *new_step_name(const step *parsed);

/* The size of the space at `text`: 0 if there is none. */
size_t space_size(const char *text);
/* Cuts the next word off `*rest`. Returns NULL at the end of the line. */
char *next_word(char **rest);

#endif
