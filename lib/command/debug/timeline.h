/* A recording with an index in memory, from which the page's questions are answered at once.
 *
 * Each record has an entry, which shares its texts with all that read the same. A position in the
 * timeline is a count of records, so record 0 lies between positions 0 and 1. */
#ifndef DEBUG_TIMELINE_H
#define DEBUG_TIMELINE_H

#include "chart_view.h"

/* To limit memory, an index of over MOST_ENTRIES is made again with the newest ENTRIES_KEPT. */
enum { MOST_ENTRIES = 3000000, ENTRIES_KEPT = 2000000 };

/* A text, and which words of the last search are in it. */
typedef struct phrase {
    const char *text; /* printable */
    uint32_t search;  /* the number of that search */
    uint32_t words;   /* a bit for each */
} phrase;

typedef struct log_text {
    phrase phrase;
    uint32_t kind;
    /* The state that enters, the event that is ignored or expires, or the variable that changes;
     * otherwise NULL. */
    const char *subject;
    double number;      /* that variable's new value; NaN for a text */
    int is_true;        /* for a guard or a condition */
    int is_failed_poll; /* a row without an event was asked, and not taken */
} log_text;

typedef struct leaf_set {
    phrase phrase; /* their names */
    const chart_view *chart;
    uint32_t by_lane[]; /* a state's index, or 0 */
} leaf_set;

typedef struct entry {
    uint64_t time;
    log_text *line;
    leaf_set *leaves; /* after the record; NULL if the character is gone */
    uint32_t character;
    uint32_t row;
} entry;

/* What a chart file's content has done, such as a <log>. Recordings do not hold it, so it is shown
 * in the line of the record before it. */
typedef struct effect {
    uint64_t position;
    const char *text;
} effect;

/* When a row without an event was last refused. */
typedef struct refusal {
    uint32_t character, row;
    const log_text *line;
    uint64_t position;
} refusal;

enum { REFUSALS_KNOWN = 1024 };

typedef struct timeline {
    sling_recording *recording;
    sling_summary summary;
    sling_cursor *indexer;   /* after the last entry */
    sling_cursor *cursor;    /* for anyone's use */
    const chart_file *file;  /* that of the newest chart, or NULL */
    uint64_t least_end_time; /* for a source that knows of time after its last record */

    sli_arena arena;     /* for what the recording has */
    sli_list charts;     /* chart_view *, by number */
    sli_list characters; /* phrase, by number */
    sli_list effects;    /* effect, in order */
    size_t next_effect;  /* the first that is not in a line yet */

    sli_arena index_arena; /* for what the entries share */
    sli_names lines;
    sli_names leaf_sets;
    entry *entries;
    uint8_t *is_repeat; /* for each entry: it says nothing new, so the log leaves it out */
    size_t capacity;    /* of these two */
    refusal refusals[REFUSALS_KNOWN];
    uint64_t last_news, last_entry; /* the positions after the last that was no such refusal, and
                                       the last `enter` */
    uint64_t first;                 /* the position before the first entry */
    uint64_t end;

    sling_state_id *state_ids; /* scratch, with room for any chart's states */
    uint32_t *lanes;           /* likewise */
    char *search;              /* the last one */
    uint32_t search_number;
} timeline;

void open_timeline(timeline *t, sling_read_fn read, void *context);
void close_timeline(timeline *t);

/* Takes in a part of what is new: a few hundredths of a second's work. Returns as
 * sling_recording_scan() does. */
sling_status extend_timeline(timeline *t);

/* Adds an effect after the last record that the bytes have now. */
void add_effect_to_timeline(timeline *t, const char *text);

uint64_t first_time(const timeline *t);
uint64_t end_time(const timeline *t);
/* The position after the last entry at or before this time. */
uint64_t position_at_time(const timeline *t, uint64_t time);
/* The nearest position that the timeline has. */
uint64_t nearest_position(const timeline *t, uint64_t position);

static inline const entry *entry_after(const timeline *t, uint64_t position)
{
    return &t->entries[position - t->first];
}

static inline int is_ignored(uint32_t kind)
{
    return kind == SLING_TRACE_IGNORED || kind == SLING_TRACE_EXPIRED;
}

/* NaN unless it is a number or a boolean. */
double number_of(const sling_machine *m, sling_variable_id variable);

/* NULL for a chart that is not the recording's. */
const chart_view *view_of_chart(const timeline *t, const sling_chart *chart);
/* NULL for a NULL machine. */
leaf_set *leaves_of(timeline *t, const sling_machine *m);
/* NULL if there is no such character. */
phrase *name_of_character(const timeline *t, uint64_t character);

#endif
