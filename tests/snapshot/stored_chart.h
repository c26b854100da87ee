/* Runs a chart of the folder `stored`, and writes down what happens. */
#ifndef TESTS_STORED_CHART_H
#define TESTS_STORED_CHART_H

#include <stateling.h>

extern char stored_log[4096];

/* Only the guard `near` is true. Returns NULL if the file has errors. */
sling_chart *load_stored_chart(const char *xml, uint32_t flags);

/* Steps have spaces between them. One is an event, `event:payload`, `@ticks`, `*time scale`,
 * `<Region` for its previous leaf, or `?` for the next deadline. */
void play_stored_chart(sling_machine *m, const char *steps);

#endif
