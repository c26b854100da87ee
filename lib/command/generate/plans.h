/* Printing a chart's plans as C. These files know operations and candidates, and no rules: where
 * a search finds more than one row, or a row has no plan, the printed code calls the engine. */
#ifndef GENERATE_PLANS_H
#define GENERATE_PLANS_H

#include "c_text.h"

typedef struct plan_printer {
    generator *g;
    c_text helpers;           /* conditions, scripts and transitions, each before its first use */
    sli_names calls;          /* from a program's address to the C that runs it */
    sli_names bodies;         /* from the body of a transition to its name */
    const char *code;         /* the name of the sling_code */
    const char *ignored;      /* gives the events that a machine's leaf ignores */
    const char *region_polls; /* a call that polls all regions but the first; or NULL */
} plan_printer;

/* Where a function finds its machine's parts; see declare_locals(). */
typedef struct machine_spelling {
    const char *user, *cells, *words, *now;
} machine_spelling;

/* programs.c */

machine_spelling spelled_by_run(generator *g);
/* Declares those of the character, `cells`, `words` and `now` that the body uses. */
void declare_locals(generator *g, c_text *out, const c_text *body, machine_spelling from);
/* Writes a function around a body. Each of `parameters` that it does not use is cast to void. */
void print_function(generator *g, c_text *out, const char *head, const char *parameters,
                    const c_text *body);
int uses_run(generator *g, const char *c);
/* An expression for a row's condition; or NULL if only the engine may test it. */
const char *condition_of_row(plan_printer *p, const sli_row *row);
/* A statement that runs a script of this row or of a state. */
const char *call_of_script(plan_printer *p, const sli_row *row, const sli_operation *operation);

/* transitions.c */

static inline int may_be_held(const sli_candidate *plan)
{
    return plan->exits_holder && !(plan->row->def->flags & SLING_FORCE);
}

const char *state_remark(generator *g, uint32_t state);
/* The name of a function that takes the row by its plan, or leaves it to the engine. */
const char *transition_for(plan_printer *p, const sli_candidate *candidate);

/* branch.c */

/* The statements of a case, and a `break` unless they return at once. */
void print_case_body(generator *g, c_text *cases, const c_text *statements);
/* `cases` have a depth of 1. `others` are the statements of the default case, or NULL. */
void print_switch(generator *g, c_text *out, const char *subject, const c_text *cases,
                  const c_text *others);
/* Prints one case's statements for a leaf. It may print nothing. */
typedef void (*leaf_printer)(plan_printer *p, c_text *out, uint32_t leaf, const void *context);
/* A switch on a slot's leaf, in which leaves with the same statements share a case. */
void print_leaf_switch(plan_printer *p, c_text *out, uint32_t slot, leaf_printer print,
                       const void *context);

/* search.c */

/* All that must be true for a row to be found: "1" if nothing. NULL if only the engine can say. */
const char *test_of_row(plan_printer *p, const sli_row *row);
/* A test that is true if a check from this leaf may find a row, or NULL if none can. It ends where
 * `is_interrupted` is true after a call of the game or the library. */
const char *any_poll_of(plan_printer *p, uint32_t leaf, const char *is_interrupted);

/* Each printer below that returns a text has defined a function, and gives its name. */

const char *print_offer(plan_printer *p, c_text *out);
const char *print_check(plan_printer *p, c_text *out);
/* NULL for a chart whose deadlines only the engine keeps. */
const char *print_deadline(plan_printer *p, c_text *out);

/* machine.c */

unsigned scratch_words(const sling_chart *chart);
/* Call before the next two. */
void print_shared_parts(plan_printer *p, c_text *out);
const char *print_phase(plan_printer *p, c_text *out, uint32_t number);
/* `deadline` may be NULL. */
void print_send(plan_printer *p, c_text *out, const char *offer, const char *deadline);

/* crowd.c. Where there is nothing to do, the name is "NULL". */

const char *print_poll_agents(plan_printer *p, c_text *out);
const char *print_update_agents(plan_printer *p, c_text *out, uint32_t phase);

#endif
