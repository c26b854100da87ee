#include "support/suites.h"
#include "support/ways.h"

static Suite *crowd_suite(void)
{
    return enlisted_suite("crowd");
}

int main(void)
{
    const suite_maker makers[] = {crowd_suite};
    return run_suites(makers, COUNT(makers));
}
