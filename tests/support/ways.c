#include "support/ways.h"

#include "support/scene.h"

enum { TIMEOUT_SECONDS = 300 };

static void as_machine(void)
{
    open_scene(WAY_MACHINE);
}

static void as_traced_machine(void)
{
    open_scene(WAY_TRACED_MACHINE);
}

static void as_agent(void)
{
    open_scene(WAY_AGENT);
}

static void as_traced_agent(void)
{
    open_scene(WAY_TRACED_AGENT);
}

static void as_batched_agent(void)
{
    open_scene(WAY_BATCHED_AGENT);
}

static struct {
    unsigned way;
    const char *name;
    SFun setup;
    TCase *tests;
} cases[] = {{WAY_MACHINE, "machine", as_machine, NULL},
             {WAY_TRACED_MACHINE, "traced machine", as_traced_machine, NULL},
             {WAY_AGENT, "agent", as_agent, NULL},
             {WAY_TRACED_AGENT, "traced agent", as_traced_agent, NULL},
             {WAY_BATCHED_AGENT, "batched agent", as_batched_agent, NULL}};

void enlist_test(const TTest *test, unsigned ways, int count)
{
    for (size_t i = 0; i < COUNT(cases); i++) {
        if (!(ways & cases[i].way))
            continue;
        if (!cases[i].tests) {
            cases[i].tests = tcase_create(cases[i].name);
            tcase_add_checked_fixture(cases[i].tests, cases[i].setup, close_scene);
            tcase_set_timeout(cases[i].tests, TIMEOUT_SECONDS);
        }
        tcase_add_loop_test(cases[i].tests, test, 0, count);
    }
}

Suite *enlisted_suite(const char *name)
{
    Suite *suite = suite_create(name);
    for (size_t i = 0; i < COUNT(cases); i++)
        if (cases[i].tests)
            suite_add_tcase(suite, cases[i].tests);
    return suite;
}
