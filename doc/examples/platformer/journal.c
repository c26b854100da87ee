#include "journal.h"

#include "hero.h"

#include <string.h>

/* Guards are asked in every step, and an analogue stick steers nearly as often. */
static bool is_news(const sling_trace *record)
{
    return (record->kind == SLING_TRACE_TRANSITION && record->event != STEERED) ||
           record->kind == SLING_TRACE_KEPT || record->kind == SLING_TRACE_EXPIRED;
}

void journal_note(const sling_trace *record, void *context)
{
    struct journal *journal = context;
    if (!is_news(record))
        return;
    memmove(journal->lines, journal->lines + 1, sizeof journal->lines - JOURNAL_WIDTH);
    sling_trace_format(record, journal->lines[JOURNAL_LINES - 1], JOURNAL_WIDTH);
}
