#define SDL_MAIN_HANDLED
#include "suites.h"

#include "replay.h"
#include "support/suites.h"

Suite *replay_suite(const char *name, const TTest *const *tests)
{
    Suite *suite = suite_create(name);
    TCase *replays = tcase_create(name);
    tcase_add_checked_fixture(replays, replay_begin, replay_end);
    tcase_set_timeout(replays, 60);
    for (; *tests; tests++)
        tcase_add_test(replays, *tests);
    suite_add_tcase(suite, replays);
    return suite;
}

int main(void)
{
    static const suite_maker suites[] = {motion_suite, combat_suite, rewind_suite, input_suite,
                                         level_suite};
    SDL_SetMainReady();
    return run_suites(suites, COUNT(suites));
}
