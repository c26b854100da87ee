/* Printing a chart's plans as C. These files know operations and candidates, and no rules: where
 * a search finds more than one row, or a row has no plan, the printed code calls the engine. */
#ifndef GENERATE_PLANS_H
#define GENERATE_PLANS_H

#include "c_text.h"

typedef struct plan_printer {
    generator *g;
    c_text helpers;   /* conditions, scripts and transitions, each before its first use */
    sli_names calls;  /* from a program's address to the C that runs it */
    sli_names bodies; /* from the body of a transition to its name */
    const char *code; /* the name of the sling_code */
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
/* A call that runs a script of this row or of a state. */
const char *call_of_script(plan_printer *p, const sli_row *row, const sli_operation *operation);

/* transitions.c */

const char *state_remark(generator *g, uint32_t state);
/* The name of a function that takes the row by its plan, or leaves it to the engine. */
const char *transition_for(plan_printer *p, const sli_candidate *candidate);

/* branch.c */

/* Prints one case's statements for a leaf. It may print nothing. */
typedef void (*leaf_printer)(plan_printer *p, c_text *out, uint32_t leaf, const void *context);
/* A switch on a slot's leaf, in which leaves with the same statements share a case. */
void print_leaf_switch(plan_printer *p, c_text *out, uint32_t slot, leaf_printer print,
                       const void *context);

/* search.c */

/* All that must be true for a row to be found: "1" if nothing. NULL if only the engine can say. */
const char *test_of_row(plan_printer *p, const sli_row *row);
void print_offer(plan_printer *p, c_text *out, const char *name);
void print_check(plan_printer *p, c_text *out, const char *name);
/* Returns 0, and prints nothing, for a chart whose deadlines only the engine keeps. */
int print_ticks_left(plan_printer *p, c_text *out, const char *name);

/* machine.c */

unsigned scratch_words(const sling_chart *chart);
void print_frame(plan_printer *p, c_text *out, const char *name);
/* `ticks_left` may be NULL. */
void print_send_body(plan_printer *p, c_text *out, const char *name, const char *offer,
                     const char *ticks_left);

/* crowd.c */

void print_poll_agents(plan_printer *p, c_text *out, const char *name);
void print_update_agents(plan_printer *p, c_text *out, const char *name);

#endif
