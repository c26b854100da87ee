#include "support/suites.h"
#include "support/ways.h"

static Suite *machine_suite(void)
{
    return enlisted_suite("machine");
}

int main(void)
{
    const suite_maker makers[] = {machine_suite};
    return run_suites(makers, COUNT(makers));
}
