#include "fixture.h"

int main(void)
{
    static const suite_maker suites[] = {
        order_suite,   content_suite,    condition_suite,  time_suite,      extension_suite,
        binding_suite, saved_file_suite, locomotion_suite, algorithm_suite, message_suite,
        limit_suite,   failure_suite,    edit_suite};
    return run_suites(suites, COUNT(suites));
}
