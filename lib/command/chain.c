#include "chain.h"
#include "describe.h"
#include "output.h"

#include <stdlib.h>

enum { MOST_ROWS_KEPT = 2000000, MOST_ROWS_NAMED = 8 };

void extend_chain(chain *c, const sling_trace *record)
{
    if (record->kind != SLING_TRACE_TRANSITION || c->count == MOST_ROWS_KEPT)
        return;
    c->rows = make_room(c->rows, c->count, &c->capacity, sizeof *c->rows);
    c->rows[c->count++] = record->row;
}

/* The shortest period, from the failure function of Knuth, Morris and Pratt. */
static size_t period_of(const uint32_t *rows, size_t count)
{
    size_t *borders = resize(NULL, count, sizeof *borders);
    size_t border = borders[0] = 0;
    for (size_t i = 1; i < count; i++) {
        while (border && rows[i] != rows[border])
            border = borders[border - 1];
        border += rows[i] == rows[border];
        borders[i] = border;
    }
    free(borders);
    return count - border;
}

loop find_loop(const chain *c)
{
    if (!c->count)
        return (loop){0};
    /* The first half may only lead to the loop. */
    size_t first = c->count / 2;
    const size_t period = period_of(c->rows + first, c->count - first);
    if (2 * period > c->count - first)
        return (loop){first, c->count - first, 0};
    while (first > 0 && c->rows[first - 1] == c->rows[first - 1 + period])
        first--;
    return (loop){first, period, 1};
}

static sling_transition_def row_of(const chart_file *file, uint32_t number)
{
    sling_transition_def row = {0};
    sling_chart_transition(file->chart, number, &row, sizeof row);
    return row;
}

char *describe_loop(const chart_file *file, const chain *c, loop found)
{
    char *text = new_text("%s", "");
    for (size_t i = 0; i < found.length && i < MOST_ROWS_NAMED; i++) {
        const uint32_t number = c->rows[found.first + i];
        const sling_transition_def row = row_of(file, number);
        const int is_cut = i + 1 == MOST_ROWS_NAMED && i + 1 < found.length;
        char *row_text = describe_row(file, number, &row);
        append_text(&text, "%s%s%s", i ? ", " : "", row_text, is_cut ? ", ..." : "");
        free(row_text);
    }
    return text;
}

char *advise_on_loop(const chart_file *file, const chain *c, loop found)
{
    for (size_t i = 0; i < found.length; i++) {
        const sling_transition_def row = row_of(file, c->rows[found.first + i]);
        if (row.on || (row.flags & SLING_ANY_EVENT))
            return new_text("the chart sends itself %s in every round, so send that with a delay, "
                            "or remove a transition of the loop",
                            row.on ? sling_event_name(file->chart, row.on) : "an event");
    }
    const sling_transition_def row = row_of(file, c->rows[found.first]);
    if (found.length > 1)
        return new_text("give one of these transitions an event, or remove it");
    if (!(row.guard || row.when) || !row.to || row.to == row.from)
        return new_text("give this transition an event, or remove it");
    const char *target = sling_state_name(file->chart, row.to);
    return new_text("its cond is still true in %s, so give it an event, or write cond=\"not "
                    "In('%s') and (...)\" with the old cond in the brackets",
                    target, target);
}
