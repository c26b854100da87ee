/* The file's expressions, which go to the core as they are written, but for a part's prefixes.
 * census.c finds them, expression.c has the core parse each, names.c and calls.c find what their
 * names stand for, and trial.c has the core compile them all, so that every error gets its place in
 * the file. */
#ifndef SCXML_EXPRESSION_H
#define SCXML_EXPRESSION_H

#include "data.h"

#include <stateling/loader.h>

typedef enum role {
    AS_CONDITION, /* of a transition */
    AS_TEST,      /* of an <if> */
    AS_SCRIPT,
    AS_VALUE,
    AS_FIRST_VALUE,
    AS_TEXT, /* a value that may join texts */
    AS_DURATION,
    AS_LOCATION, /* a variable to assign */
    AS_LOG       /* like a text, but its faults are only warnings */
} role;

typedef struct expression {
    element *owner;
    const char *text;
    size_t offset;            /* of the text in the attribute */
    attribute_kind attribute; /* ATTRIBUTE_NONE for the element's own text */
    role role;
    const char *code;  /* the text with its prefixes, once its names are known */
    sli_list prefixes; /* inserted_prefix: where those are */
} expression;

typedef struct inserted_prefix {
    size_t offset; /* in the code */
    size_t length;
} inserted_prefix;

typedef struct name_use {
    const char *name;
    size_t offset;
    uint32_t use;          /* SLING_NAME_READ and so on */
    const char *full_name; /* of its variable or state in the chart, or NULL */
} name_use;

/* Declares the variables, and reads every expression. */
void sli_scxml_take_census(loader *l);

/* Sets `uses`, and returns whether the syntax is right. If not, the checker has the error. `kind`
 * is as for sling_list_names(). */
int sli_scxml_list_names(loader *l, const char *source, uint32_t kind);
/* Whether a source is right, and has this name and no other. */
int sli_scxml_is_one_name(loader *l, const char *source, const char *name, uint32_t kind);
/* Reports its errors, and marks what it uses. Returns its code, or NULL after an error. */
const char *sli_scxml_use_expression(loader *l, expression used);
int sli_scxml_use_first_value(loader *l, variable *owner);
/* Lets a log be evaluated if it can be without changing what the chart needs or does. */
void sli_scxml_use_log(loader *l, element *log);
position sli_scxml_position_of(const expression *in, size_t offset);
/* Reports an error, or for a log a warning. */
void sli_scxml_report_fault(loader *l, const expression *in, size_t offset, const char *reason);

/* Finds what a name stands for, or reports an error. */
void sli_scxml_use_name(loader *l, const expression *in, name_use *use);
/* Then warns of a use that would not do what it seems to. */
void sli_scxml_check_use(loader *l, const expression *in, const name_use *use);

/* Whether a cond only asks guards, or a script only runs actions. Such a plain one may have freer
 * names. Without `asks_resolver`, a name that is not known yet counts as a guard or an action. */
int sli_scxml_is_plain(loader *l, const expression *tested, int asks_resolver);
void sli_scxml_use_plain_name(loader *l, const expression *in, const name_use *use);
/* Adds the row for a guard, an action or a function. */
void sli_scxml_use_callback(loader *l, const char *name, const sling_scxml_binding *binding,
                            uint32_t use);
/* Gives the builder all those rows. */
sling_status sli_scxml_add_functions(const loader *l, sling_builder *b);
/* Returns the name by which a script calls it. */
const char *sli_scxml_use_custom_action(loader *l, const sling_scxml_binding *binding);

void sli_scxml_try_expressions(loader *l);

#endif
