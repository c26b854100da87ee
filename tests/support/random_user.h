/* A character for random charts. It makes random calls on its machine, from outside and from its
 * callbacks, and writes down all that it sees. Two of them with one seed write the same lines for
 * as long as their machines behave alike:
 *
 *     random_chart *rows = random_chart_new(seed, random_features(seed, WITH_ALL), 0);
 *     sling_chart *chart = random_chart_build(rows);
 *     transcript lines = {0};
 *     random_user hero = random_user_new(seed, rows, &lines);
 *     sling_machine *m = sling_machine_new(chart, &hero);
 *     for (int i = 0; i < 100; i++)
 *         random_user_act(&hero, m);
 *
 * It is a plain value: to fork a run, copy it and give the copy a transcript of its own. */
#ifndef TESTS_RANDOM_USER_H
#define TESTS_RANDOM_USER_H

#include "support/request.h"
#include "support/transcript.h"

typedef struct random_user {
    const random_chart *chart;
    transcript *lines;
    const machine_driver *driver; /* at first `library_driver` */
    test_choices choices;
    uint64_t guard_seed;      /* decides the guards; other callbacks and each choice change it */
    uint32_t kinds;           /* the requests it may make; at first LASTING_REQUESTS */
    uint32_t request_percent; /* the chance, in percent, that a callback makes requests */
    uint32_t calls_left;      /* for callbacks; each outer call grants a few more */
    int hides_guards;         /* it writes no lines for them: a crowd asks them more often */
    int is_in_guard;
    int freed; /* a DO_FREE went through, and the machine must be made anew */
    /* Optional: runs last in every callback, for a test's own checks and calls. */
    void (*after_callback)(struct random_user *self, sling_machine *m);
    void *context; /* for that */
} random_user;

random_user random_user_new(uint64_t seed, const random_chart *chart, transcript *lines);

/* Makes one random call from outside, starting the machine if need be, and looks at the result. */
sling_status random_user_act(random_user *self, sling_machine *m);

/* The three parts of random_user_act(). */
request random_user_choose(random_user *self, const sling_machine *m);
sling_status random_user_perform(random_user *self, sling_machine *m, const request *r);
void random_user_look(random_user *self, const sling_machine *m);

/* The callbacks that random charts name. A batch writes the same lines as an update. */
void random_user_enter(const sling_call *call);
void random_user_exit(const sling_call *call);
void random_user_action(const sling_call *call);
void random_user_initial_action(const sling_call *call);
void random_user_update(const sling_call *call);
void random_user_late_update(const sling_call *call);
void random_user_batch(const sling_batch *batch);
int32_t random_user_guard(const sling_call *call);
sling_status random_user_handler(const sling_call *call);

#endif
