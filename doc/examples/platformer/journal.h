/* The hero's last few trace lines. */
#ifndef PLATFORMER_JOURNAL_H
#define PLATFORMER_JOURNAL_H

#include <stateling.h>

enum { JOURNAL_LINES = 7, JOURNAL_WIDTH = 64 };

struct journal {
    char lines[JOURNAL_LINES][JOURNAL_WIDTH]; /* the newest is last */
};

/* A trace hook, whose context is the journal. */
void journal_note(const sling_trace *record, void *context);

#endif
