/* The lines of the log: those around a position, and the next one of a kind. */
#include "answers.h"
#include "search.h"

enum { LINES_ON_EACH_SIDE = 60 };

#define EVERYONE UINT64_MAX

static const char *style_of(uint32_t kind)
{
    switch (kind) {
    case SLING_TRACE_EVENT:
    case SLING_TRACE_RETRY:
        return "event";
    case SLING_TRACE_TRANSITION:
    case SLING_TRACE_HANDLED:
        return "transition";
    case SLING_TRACE_IGNORED:
    case SLING_TRACE_EXPIRED:
    case SLING_TRACE_LOOP:
    case SLING_RECORD_LOST:
        return "ignored";
    case SLING_TRACE_BLOCKED:
    case SLING_TRACE_KEPT:
    case SLING_TRACE_DROPPED:
        return "held";
    default:
        return "detail";
    }
}

/* When nothing takes an event, the user wants to know which states were active. */
static phrase *leaves_to_show(const entry *e)
{
    const uint32_t kind = e->line->kind;
    const int is_wanted = is_ignored(kind) || kind == SLING_TRACE_KEPT;
    return is_wanted && e->leaves ? &e->leaves->phrase : NULL;
}

static json_t *describe_line(const timeline *t, uint64_t position)
{
    const entry *e = entry_after(t, position);
    const phrase *who = name_of_character(t, e->character);
    const phrase *leaves = leaves_to_show(e);
    return json_pack("{sI so so* ss ss ss ss*}", "at", (json_int_t)position + 1, "time",
                     json_time(e->time), "character", who ? json_integer(e->character) : NULL,
                     "who", who ? who->text : "everyone", "style", style_of(e->line->kind), "text",
                     e->line->phrase.text, "during", leaves ? leaves->text : NULL);
}

static int is_about(const entry *e, uint64_t character)
{
    return character == EVERYONE || e->character == character || e->character == SLING_NO_CHARACTER;
}

static int is_shown(const timeline *t, uint64_t position, uint64_t character, const search *s)
{
    const entry *e = entry_after(t, position);
    if (t->is_repeat[position - t->first] || (!s->name && !is_about(e, character)))
        return 0;
    phrase *who = name_of_character(t, e->character);
    if (s->name && (!who || strcmp(who->text, s->name) != 0))
        return 0;
    phrase *const phrases[] = {&e->line->phrase, leaves_to_show(e),
                               character == EVERYONE ? who : NULL};
    return has_all_words(s, phrases, sizeof phrases / sizeof phrases[0]);
}

json_t *answer_log(timeline *t, const json_t *query)
{
    const char *text = query_text(query, "search");
    const search s = begin_search(t, text ? text : "");
    const uint64_t character = query_number(query, "character", EVERYONE);
    uint64_t earliest = nearest_position(t, query_number(query, "at", t->end));
    uint64_t latest = earliest;
    json_t *lines = json_array();
    while (earliest > t->first && json_array_size(lines) < LINES_ON_EACH_SIDE)
        if (is_shown(t, --earliest, character, &s))
            json_array_insert_new(lines, 0, describe_line(t, earliest));
    const size_t most = json_array_size(lines) + LINES_ON_EACH_SIDE;
    for (; latest < t->end && json_array_size(lines) < most; latest++)
        if (is_shown(t, latest, character, &s))
            json_array_append_new(lines, describe_line(t, latest));
    return json_pack("{so sb sb}", "lines", lines, "hasEarlier", earliest > t->first, "hasLater",
                     latest < t->end);
}

static int is_sought(const log_text *line, const char *state, const char *event)
{
    if (state)
        return line->kind == SLING_TRACE_ENTER && strcmp(line->subject, state) == 0;
    if (event)
        return is_ignored(line->kind) && (!*event || strcmp(line->subject, event) == 0);
    return line->kind == SLING_TRACE_TRANSITION || line->kind == SLING_TRACE_HANDLED ||
           is_ignored(line->kind) || line->kind == SLING_TRACE_BLOCKED ||
           line->kind == SLING_TRACE_KEPT;
}

json_t *answer_find(timeline *t, const json_t *query)
{
    const char *state = query_text(query, "enters");
    const char *event = query_text(query, "ignored");
    const char *direction = query_text(query, "direction");
    const uint64_t character = query_number(query, "character", EVERYONE);
    const uint64_t start = nearest_position(t, query_number(query, "at", 0));
    const int is_back = direction && strcmp(direction, "earlier") == 0;

    /* The line before the cursor is the one that it is on, unless time has passed since. */
    const int is_on_line =
        start > t->first && entry_after(t, start - 1)->time >= query_time(query, "time", 0);

    /* Going back, a position that is before the first wraps round to one after the last. */
    for (uint64_t position = is_back ? start - 1 - (uint64_t)is_on_line : start;
         position >= t->first && position < t->end;
         position = is_back ? position - 1 : position + 1) {
        const entry *e = entry_after(t, position);
        if (is_about(e, character) && !t->is_repeat[position - t->first] &&
            is_sought(e->line, state, event))
            return json_pack("{so}", "line", describe_line(t, position));
    }
    return json_object();
}
