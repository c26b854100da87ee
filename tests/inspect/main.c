#include "fixture.h"

int main(void)
{
    static const suite_maker makers[] = {reachable_suite, shadowed_suite, soundness_suite,
                                         diagrams_suite,  calls_suite,    trace_text_suite};
    return run_suites(makers, COUNT(makers));
}
