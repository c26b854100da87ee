#include "failure.h"
#include "output.h"

#include <stdlib.h>

static char *explain(const sling_chart *chart, sling_status error)
{
    sling_options options = {.size = sizeof options};
    sling_chart_options(chart, &options);
    switch (error) {
    case SLING_ERROR_QUEUE_FULL:
        return new_text("the queue of %d events is full, as it would be in a game; look for a loop "
                        "that raises or sends more than it takes, or set sling:queue on <scxml>",
                        (int)options.queue_length);
    case SLING_ERROR_STORE_FULL:
        return new_text("too many buffered, delayed or deferred events wait at once, as they would "
                        "in a game; cancel some, or set sling:store on <scxml>");
    default:
        return new_text("%s", sling_status_message(error));
    }
}

/* A loop that sends more than it takes fills the queue before its chain is cut. */
static loop loop_behind(const chain *taken, sling_status error)
{
    const loop found = find_loop(taken);
    const int is_cause =
        error == SLING_ERROR_CHAIN || (error == SLING_ERROR_QUEUE_FULL && found.repeats);
    return is_cause ? found : (loop){0};
}

void print_failure(trace_printer *p, sling_status error)
{
    const chain *taken = &p->taken;
    const loop found = loop_behind(taken, error);
    print_held_lines(p, found);
    if (p->error && !found.length) {
        print_error_at(p->file, p->error_place, "error", p->error);
        return;
    }
    char *text = NULL;
    if (found.length) {
        char *rows = describe_loop(p->file, taken, found);
        char *advice = advise_on_loop(p->file, taken, found);
        text = new_text("%sendless loop: %s; %s",
                        found.repeats ? ""
                                      : "more steps at one instant than a game allows, perhaps an ",
                        rows, advice);
        free(rows);
        free(advice);
    } else {
        text = explain(p->file->chart, error);
    }
    const uint32_t row = found.length ? taken->rows[found.first] : p->last_row;
    print_error_at(p->file, place_of_row(p->file, row), "error", text);
    free(text);
}
