/* Finding words in the log, whatever the case of their ASCII letters. */
#ifndef DEBUG_SEARCH_H
#define DEBUG_SEARCH_H

#include "timeline.h"

enum { MOST_WORDS = 31 };

typedef struct search {
    sli_span words[MOST_WORDS];
    uint32_t word_count;
    uint32_t number;
    const char *name; /* of the character that other words name, or NULL */
} search;

int has_text(const char *text, sli_span part);

/* `text` must outlive the search. If it repeats the last search, phrases keep their results. */
search begin_search(timeline *t, const char *text);

/* Whether each word is in one of the phrases, which may be NULL. */
int has_all_words(const search *s, phrase *const *phrases, size_t count);

#endif
