#include "support/suites.h"
#include "support/ways.h"

static Suite *snapshot_suite(void)
{
    return enlisted_suite("snapshot");
}

int main(void)
{
    const suite_maker makers[] = {snapshot_suite};
    return run_suites(makers, COUNT(makers));
}
