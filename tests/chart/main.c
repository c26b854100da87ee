#include "support/suites.h"
#include "support/ways.h"

static Suite *chart_suite(void)
{
    return enlisted_suite("chart");
}

int main(void)
{
    const suite_maker makers[] = {chart_suite};
    return run_suites(makers, COUNT(makers));
}
