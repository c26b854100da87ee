/* Everyone's state at one position in the timeline. */
#include "../output.h"
#include "answers.h"
#include "search.h"
#include "words.h"

#include <stdlib.h>

enum { MOST_LISTED = 200, MOST_LOOKED_BACK = 20000 };

typedef struct listed {
    uint32_t character;
    double stay;
    const leaf_set *leaves;
} listed;

typedef struct tally {
    listed *matches;
    size_t match_count;
    size_t total;
    uint32_t first_character;
    json_t *counts; /* the page's counts, by name */
} tally;

static double stay_in(const sling_machine *m, sling_state_id state)
{
    sling_options options = {.size = sizeof options, .ticks_per_second = 1000};
    sling_chart_options(sling_machine_chart(m), &options);
    return (double)sling_time_in(m, state) * 1000 / options.ticks_per_second;
}

static int is_part_of_a_transition(uint32_t kind)
{
    return kind == SLING_TRACE_EXIT || kind == SLING_TRACE_SKIPPED_EXIT ||
           kind == SLING_TRACE_ACTION || kind == SLING_TRACE_ENTER;
}

/* Nobody wants to see a character between two states, so a transition is shown as complete, with
 * what its last entry assigns. */
static uint64_t after_transition(const timeline *t, uint64_t position)
{
    if (position == t->first)
        return position;
    const entry *last = entry_after(t, position - 1);
    int is_inside = is_part_of_a_transition(last->line->kind);
    for (uint64_t next = position; next < t->end; next++) {
        const entry *e = entry_after(t, next);
        const int is_part = is_part_of_a_transition(e->line->kind);
        if (e->character != last->character || e->time != last->time ||
            (!is_part && e->line->kind != SLING_TRACE_ASSIGN))
            break;
        is_inside |= is_part;
        position = is_inside ? next + 1 : position;
    }
    return position;
}

static void count_state(json_t *counts, const state_view *state)
{
    json_t *known = json_object_get(counts, state->name);
    if (known)
        json_integer_set(known, json_integer_value(known) + 1);
    else
        json_object_set_new(counts, state->name, json_integer(1));
}

/* Without a `wanted` state, a character's stay is that in its first leaf. */
static void count_character(timeline *t, tally *c, uint32_t character, const char *wanted)
{
    const sling_machine *m = sling_cursor_machine(t->cursor, character);
    const leaf_set *leaves = leaves_of(t, m);
    if (!leaves)
        return;
    if (!c->total++)
        c->first_character = character;
    sling_state_id timed = wanted ? 0 : sling_current(m);
    const size_t count = sling_active_states(m, t->state_ids, SLING_MAX_STATES);
    for (size_t i = 0; i < count; i++) {
        const state_view *state =
            &leaves->chart->states[index_of_state(leaves->chart, t->state_ids[i])];
        count_state(c->counts, state);
        if (wanted && strcmp(state->name, wanted) == 0)
            timed = state->id;
    }
    if (timed || !wanted)
        c->matches[c->match_count++] = (listed){character, stay_in(m, timed), leaves};
}

static int compare_stays(const void *a, const void *b)
{
    const listed *x = a;
    const listed *y = b;
    if (x->stay != y->stay)
        return x->stay > y->stay ? -1 : 1;
    return x->character < y->character ? -1 : 1;
}

static tally count_characters(timeline *t, const json_t *query)
{
    tally c = {.matches = resize(NULL, t->characters.count, sizeof(listed)),
               .first_character = SLING_NO_CHARACTER,
               .counts = json_object()};
    const char *state = query_text(query, "state");
    for (uint32_t character = 0; character < t->characters.count; character++)
        count_character(t, &c, character, state && *state ? state : NULL);

    const char *name = query_text(query, "name");
    size_t kept = 0;
    for (size_t i = 0; i < c.match_count; i++)
        if (!name ||
            has_text(name_of_character(t, c.matches[i].character)->text, sli_span_of(name)))
            c.matches[kept++] = c.matches[i];
    c.match_count = kept;

    const char *order = query_text(query, "order");
    if (order && strcmp(order, "stay") == 0)
        qsort(c.matches, c.match_count, sizeof(listed), compare_stays);
    return c;
}

static json_t *list_characters(const timeline *t, const tally *c, uint64_t chosen)
{
    json_t *characters = json_array();
    for (const listed *l = c->matches; l < c->matches + c->match_count; l++) {
        if (json_array_size(characters) >= MOST_LISTED && l->character != chosen)
            continue;
        json_array_append_new(characters,
                              json_pack("{sI ss ss sf}", "id", (json_int_t)l->character, "name",
                                        name_of_character(t, l->character)->text, "leaves",
                                        l->leaves->phrase.text, "stay", l->stay));
    }
    return characters;
}

static json_t *list_active(timeline *t, const chart_view *chart, const sling_machine *m)
{
    json_t *active = json_array();
    const size_t count = sling_active_states(m, t->state_ids, SLING_MAX_STATES);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(active,
                              json_pack("[I f]", (json_int_t)index_of_state(chart, t->state_ids[i]),
                                        stay_in(m, t->state_ids[i])));
    return active;
}

static json_t *list_variables(const sling_machine *m)
{
    const sling_chart *chart = sling_machine_chart(m);
    size_t count = 0;
    sling_variable_id *ids = new_id_list(chart, sling_chart_variables, &count);
    json_t *variables = json_array();
    for (size_t i = 0; i < count; i++) {
        sling_variable_def def = {.name = ""};
        sling_chart_variable(chart, ids[i], &def, sizeof def);
        if (is_private_name(def.name))
            continue;
        json_array_append_new(variables,
                              json_pack("{so so sb sb}", "name", json_text(def.name), "value",
                                        json_taken_text(new_value_text(m, ids[i])), "isConstant",
                                        (def.flags & SLING_CONSTANT) != 0, "isField",
                                        (def.flags & SLING_FIELD) != 0));
    }
    free(ids);
    return variables;
}

/* -1 if its state was last set by something other than a row. */
static json_int_t last_row(const timeline *t, uint64_t position, uint32_t character)
{
    while (position-- > t->first) {
        const entry *e = entry_after(t, position);
        if (e->character != character || e->line->kind == SLING_TRACE_ASSIGN)
            continue;
        if (e->line->kind == SLING_TRACE_TRANSITION && e->row != SLING_NO_ROW)
            return e->row;
        if (e->line->kind == SLING_TRACE_TRANSITION || e->line->kind >= SLING_RECORD_ATTACHED)
            break;
    }
    return -1;
}

static int is_verdict(uint32_t kind)
{
    return kind == SLING_TRACE_GUARD || kind == SLING_TRACE_CONDITION ||
           kind == SLING_TRACE_WINDOW || kind == SLING_TRACE_BLOCKED ||
           kind == SLING_TRACE_PREEMPTED;
}

/* Without the words that name the row. */
static const char *reason_in(const log_text *line)
{
    const char *colon = line->is_true ? NULL : strstr(line->phrase.text, ": ");
    return colon ? colon + 2 : line->phrase.text;
}

/* What was last found of the row that was taken last, and of each row since its source entered. */
static json_t *list_verdicts(const timeline *t, uint64_t position, const sling_machine *m,
                             uint32_t character, json_int_t taken)
{
    const sling_chart *chart = sling_machine_chart(m);
    const chart_view *view = view_of_chart(t, chart);
    json_t *verdicts = json_array();
    if (!view)
        return verdicts;
    const size_t row_count = sling_chart_transition_count(chart);
    uint8_t *is_done = or_exit(calloc(row_count + 1, 1));
    json_t *entered = json_object();
    for (size_t left = MOST_LOOKED_BACK; left-- && position-- > t->first;) {
        const entry *e = entry_after(t, position);
        if (e->character != character || !e->leaves || e->leaves->chart != view)
            continue;
        if (e->line->kind == SLING_TRACE_ENTER)
            json_object_set_new(entered, e->line->subject, json_null());
        if (!is_verdict(e->line->kind) || e->row >= row_count || is_done[e->row])
            continue;
        is_done[e->row] = 1;
        sling_transition_def row = {0};
        sling_chart_transition(chart, e->row, &row, sizeof row);
        const char *source = view->states[index_of_state(view, row.from)].name;
        if (e->row == taken || (sling_is_in(m, row.from) && !json_object_get(entered, source)))
            json_array_append_new(verdicts, json_pack("[I s b]", (json_int_t)e->row,
                                                      reason_in(e->line), e->line->is_true));
    }
    free(is_done);
    json_decref(entered);
    return verdicts;
}

static uint64_t time_last_seen(const timeline *t, uint64_t position, uint32_t character)
{
    while (position-- > t->first)
        if (entry_after(t, position)->character == character)
            return entry_after(t, position)->time;
    return first_time(t);
}

/* A character that is not there at the cursor is shown on the chart that it has at other times. */
static const chart_view *chart_of(const timeline *t, const sling_machine *m, uint32_t character)
{
    if (m)
        return view_of_chart(t, sling_machine_chart(m));
    for (const entry *e = t->entries; e < entry_after(t, t->end); e++)
        if (e->character == character && e->leaves)
            return e->leaves->chart;
    return NULL;
}

static json_t *describe_character(timeline *t, uint64_t position, uint32_t character)
{
    const sling_machine *m = sling_cursor_machine(t->cursor, character);
    const chart_view *chart = chart_of(t, m, character);
    const phrase *name = name_of_character(t, character);
    const json_int_t taken = last_row(t, position, character);
    return json_pack("{sI ss sI sI so so so so}", "character", (json_int_t)character, "name",
                     name ? name->text : "", "chart", chart ? (json_int_t)chart->id : -1, "lastRow",
                     taken, "active", list_active(t, chart, m), "variables", list_variables(m),
                     "verdicts", list_verdicts(t, position, m, character, taken), "seenAt",
                     json_time(time_last_seen(t, position, character)));
}

/* Moves the cursor, and returns the position. `*time` gets a time that fits it. */
static uint64_t seek(timeline *t, const json_t *query, uint64_t *time)
{
    *time = query_time(query, "time", 0);
    *time = *time < first_time(t) ? first_time(t) : *time;
    *time = *time > end_time(t) ? end_time(t) : *time;
    const uint64_t position =
        nearest_position(t, query_number(query, "at", position_at_time(t, *time)));
    if (position != position_at_time(t, *time))
        *time = position > t->first ? entry_after(t, position - 1)->time : first_time(t);
    /* Seeking by time sets the clocks too, but would pass records that have no entry yet. */
    const uint64_t settled = after_transition(t, position);
    const int is_indexed = settled < t->end || t->end == t->summary.record_count;
    if (is_indexed && settled == position_at_time(t, *time))
        sling_cursor_seek_time(t->cursor, *time);
    else
        sling_cursor_seek(t->cursor, settled);
    return position;
}

static int is_anyone_there(const timeline *t)
{
    for (uint32_t character = 0; character < t->characters.count; character++)
        if (sling_cursor_machine(t->cursor, character))
            return 1;
    return 0;
}

/* A game that quits frees everyone. Its end is shown as it was just before that. */
static void seek_before_quitting(timeline *t)
{
    uint64_t position = t->end;
    while (position > t->first && entry_after(t, position - 1)->line->kind == SLING_RECORD_DETACHED)
        position--;
    sling_cursor_seek(t->cursor, position);
}

json_t *answer_moment(timeline *t, const json_t *query)
{
    uint64_t time = 0;
    const uint64_t position = seek(t, query, &time);
    if (position == t->end && !is_anyone_there(t))
        seek_before_quitting(t);
    tally c = count_characters(t, query);
    uint64_t character = query_number(query, "character", c.first_character);
    if (!name_of_character(t, character))
        character = c.total ? c.first_character : 0;

    json_t *moment =
        json_pack("{sI so so sI sI so}", "at", (json_int_t)position, "time", json_time(time),
                  "characters", list_characters(t, &c, character), "matches",
                  (json_int_t)c.match_count, "total", (json_int_t)c.total, "counts", c.counts);
    json_object_update_new(moment, describe_character(t, position, (uint32_t)character));
    free(c.matches);
    return moment;
}
