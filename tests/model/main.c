#include "model/scenario.h"
#include "support/ways.h"

static Suite *corners_suite(void)
{
    return enlisted_suite("corners");
}

int main(void)
{
    const suite_maker suites[] = {agreement_suite, invariants_suite, crowd_suite, corners_suite};
    return run_suites(suites, COUNT(suites));
}
