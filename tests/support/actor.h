/* A character for random charts. It makes random calls on its machine, from outside and from its
 * callbacks, and writes down all that it sees. Two actors with one seed write the same lines for
 * as long as their machines behave alike:
 *
 *     random_chart *rows = random_chart_new(seed, random_features(seed, WITH_ALL), 0);
 *     sling_chart *chart = random_chart_build(rows);
 *     transcript lines = {0};
 *     actor hero = actor_new(seed, rows, &lines);
 *     sling_machine *m = sling_machine_new(chart, &hero);
 *     for (int i = 0; i < 100; i++)
 *         actor_act(&hero, m);
 *
 * An actor is a plain value: to fork a run, copy it and give the copy a transcript of its own. */
#ifndef TESTS_ACTOR_H
#define TESTS_ACTOR_H

#include "support/request.h"
#include "support/transcript.h"

typedef struct actor {
    const random_chart *chart;
    transcript *lines;
    const machine_driver *driver; /* at first `library_driver` */
    test_dice dice;
    uint64_t mood;       /* decides the guards; other callbacks and actor_choose() change it */
    uint32_t kinds;      /* the requests it may make; at first LASTING_REQUESTS */
    uint32_t meddling;   /* the chance, in percent, that a callback makes requests */
    uint32_t calls_left; /* for callbacks; each outer call grants a few more */
    int freed;           /* a DO_FREE went through, and the machine must be made anew */
    /* Optional: runs last in every callback, for a test's own checks and calls. */
    void (*after_callback)(struct actor *self, sling_machine *m);
    void *context; /* for that */
} actor;

actor actor_new(uint64_t seed, const random_chart *chart, transcript *lines);

/* Makes one random call from outside, starting the machine if need be, and looks at the result. */
sling_status actor_act(actor *self, sling_machine *m);

/* The three parts of actor_act(). */
request actor_choose(actor *self, const sling_machine *m);
sling_status actor_perform(actor *self, sling_machine *m, const request *r);
void actor_look(actor *self, const sling_machine *m);

/* The callbacks that random charts name. A batch writes the same lines as an update. */
void actor_enter(const sling_call *call);
void actor_exit(const sling_call *call);
void actor_action(const sling_call *call);
void actor_initial_action(const sling_call *call);
void actor_update(const sling_call *call);
void actor_late_update(const sling_call *call);
void actor_batch(const sling_batch *batch);
int32_t actor_guard(const sling_call *call);
sling_status actor_handler(const sling_call *call);

#endif
