#include "model/scenario.h"

#include <stdlib.h>

static uint64_t running_seed;

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 0;
}

int for_seeds(uint64_t count, void (*property)(uint64_t seed))
{
    const uint64_t chosen = setting("STATELING_SEED");
    const uint64_t factor = setting("STATELING_SEEDS");
    const uint64_t last = chosen ? chosen : count * (factor ? factor : 1);
    for (running_seed = chosen ? chosen : 1; running_seed <= last; running_seed++) {
        /* Check reports the last mark when a test crashes, so this gives the seed as its line. */
        _mark_point("seed", (int)running_seed);
        property(running_seed);
    }
    return !chosen;
}

void player_init(player *p, uint64_t seed, random_chart *rows, sling_trace_fn trace)
{
    rows->options.trace = trace;
    p->lines = (transcript){0};
    p->actor = actor_new(seed, rows, &p->lines);
    p->chart = random_chart_build(rows);
    p->machine = sling_machine_new(p->chart, &p->actor);
    expect_no_fault(&p->actor, p->machine ? NULL : "no machine");
}

void player_free(player *p)
{
    sling_machine_free(p->machine);
    sling_chart_free(p->chart);
    transcript_free(&p->lines);
}

void expect_no_fault(const actor *witness, const char *fault)
{
    if (!fault)
        return;
    if (setting("STATELING_SEED")) {
        transcript_print(witness->lines);
        random_chart_print(witness->chart);
    }
    ck_abort_msg("STATELING_SEED=%llu: %s", (unsigned long long)running_seed, fault);
}

void expect_same_lines(const actor *expected, const actor *actual)
{
    expect_no_fault(actual, transcript_difference(expected->lines, actual->lines));
}

Suite *property_suite(const char *name, const TTest *const *tests, size_t count)
{
    Suite *suite = suite_create(name);
    TCase *properties = tcase_create(name);
    tcase_set_timeout(properties, 300.0 * (double)(1 + setting("STATELING_SEEDS")));
    for (size_t i = 0; i < count; i++)
        tcase_add_test(properties, tests[i]);
    suite_add_tcase(suite, properties);
    return suite;
}
