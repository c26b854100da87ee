/* The least that a user of the installed libstateling-scxml writes. */
#include <stateling.h>
#include <stateling/scxml.h>

#include <stdlib.h>

int main(void)
{
    static const char door[] = "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>"
                               "<state id='Shut'><transition event='push' target='Open'/></state>"
                               "<state id='Open'/>"
                               "</scxml>";
    sling_builder *b = sling_builder_new(NULL);
    sling_scxml_load_buffer(b, door, sizeof door - 1, "door", NULL);
    sling_chart *chart = sling_build(b);
    sling_machine *m = sling_machine_new(chart, NULL);
    const int opened = sling_start(m) == SLING_OK &&
                       sling_send(m, sling_find_event(chart, "push")) == SLING_OK &&
                       sling_current(m) == sling_find_state(chart, "Open");
    sling_machine_free(m);
    sling_chart_free(chart);
    sling_builder_free(b);
    return opened ? EXIT_SUCCESS : EXIT_FAILURE;
}
