/* Checks a machine of any chart, between calls, through the public queries alone. */
#ifndef TESTS_VALIDITY_H
#define TESTS_VALIDITY_H

#include <stateling.h>

/* NULL if the configuration is one that the chart allows and the queries agree about it;
 * otherwise what is wrong. A stopped machine must have no active state and nothing waiting. */
const char *configuration_fault(const sling_machine *m);

#endif
