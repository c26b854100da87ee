#include "timeline.h"
#include "../output.h"
#include "../value.h"
#include "words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { BYTES_AT_ONCE = 2 << 20, ENTRIES_AT_ONCE = 20000 };

static void *allocate(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void release(void *memory, void *context)
{
    (void)context;
    free(memory);
}

static const sling_options heap = {.size = sizeof heap, .allocate = allocate, .release = release};

void open_timeline(timeline *t, sling_read_fn read, void *context)
{
    sling_recording *recording = or_exit(sling_recording_new(read, context, NULL));
    *t = (timeline){.recording = recording,
                    .summary = {.size = sizeof t->summary},
                    .indexer = or_exit(sling_cursor_new(recording)),
                    .cursor = or_exit(sling_cursor_new(recording)),
                    .arena = {.options = &heap},
                    .index_arena = {.options = &heap},
                    .entries = resize(NULL, 1, sizeof(entry)),
                    .state_ids = resize(NULL, SLING_MAX_STATES, sizeof(sling_state_id)),
                    .lanes = resize(NULL, SLING_MAX_STATES + 1, sizeof(uint32_t))};
}

static chart_view *chart_at(const timeline *t, size_t number)
{
    return ((chart_view **)t->charts.items)[number];
}

void close_timeline(timeline *t)
{
    for (size_t i = 0; i < t->charts.count; i++)
        json_decref(chart_at(t, i)->description);
    sling_cursor_free(t->indexer);
    sling_cursor_free(t->cursor);
    sling_recording_free(t->recording);
    sli_arena_release(&t->arena);
    sli_arena_release(&t->index_arena);
    free(t->entries);
    free(t->is_repeat);
    free(t->state_ids);
    free(t->lanes);
    free(t->search);
}

const chart_view *view_of_chart(const timeline *t, const sling_chart *chart)
{
    for (size_t i = t->charts.count; i--;)
        if (chart_at(t, i)->chart == chart)
            return chart_at(t, i);
    return NULL;
}

phrase *name_of_character(const timeline *t, uint64_t character)
{
    return character < t->characters.count ? (phrase *)t->characters.items + character : NULL;
}

/* Frees `text`. */
static const char *keep_printable(sli_arena *arena, char *text)
{
    char *printable = new_printable(text);
    const char *kept = or_exit(sli_arena_copy_text(arena, printable, strlen(printable)));
    free(printable);
    free(text);
    return kept;
}

static chart_file file_of(const timeline *t, const sling_chart *chart)
{
    chart_file file = t->file ? *t->file : (chart_file){0};
    file.chart = (sling_chart *)chart;
    return file;
}

static char *new_character_name(const timeline *t, uint32_t character)
{
    const char *label = sling_recording_label(t->recording, character);
    const uint32_t agent = sling_recording_agent(t->recording, character);
    if (agent != SLING_NO_AGENT)
        return new_text("%s %" PRIu32, *label ? label : "agent", agent);
    return *label ? new_text("%s", label) : new_text("character %" PRIu32, character);
}

static void add_charts_and_characters(timeline *t)
{
    while (t->charts.count < t->summary.chart_count) {
        const sling_chart *chart = sling_recording_chart(t->recording, (uint32_t)t->charts.count);
        const chart_file file = file_of(t, chart);
        const chart_view *view = new_chart_view(&t->arena, chart, &file);
        or_exit(sli_list_append(&t->arena, &t->charts, &view, 1, sizeof(chart_view *)));
    }
    while (t->characters.count < t->summary.character_count) {
        char *text = new_character_name(t, (uint32_t)t->characters.count);
        const phrase name = {.text = keep_printable(&t->arena, text)};
        or_exit(sli_list_append(&t->arena, &t->characters, &name, 1, sizeof name));
    }
}

static void share(timeline *t, sli_names *table, sli_span key, void *shared)
{
    key.start = sli_arena_copy(&t->index_arena, key.start, key.length);
    or_exit(sli_names_put(&t->index_arena, table, key, shared));
}

static char *new_leaf_names(const leaf_set *leaves)
{
    char *names = new_text("%s", "");
    for (uint32_t lane = 0; lane < leaves->chart->lane_count; lane++)
        if (leaves->by_lane[lane])
            append_text(&names, "%s%s", *names ? ", " : "",
                        leaves->chart->states[leaves->by_lane[lane]].name);
    return names;
}

leaf_set *leaves_of(timeline *t, const sling_machine *m)
{
    const chart_view *chart = m ? view_of_chart(t, sling_machine_chart(m)) : NULL;
    if (!chart)
        return NULL;
    const size_t size = chart->lane_count * sizeof(uint32_t);
    memset(t->lanes, 0, size);
    for (size_t i = sling_active_leaves(m, t->state_ids, SLING_MAX_STATES); i--;) {
        const uint32_t index = index_of_state(chart, t->state_ids[i]);
        t->lanes[chart->states[index].lane] = index;
    }
    t->lanes[chart->lane_count] = chart->id;
    const sli_span key = {(const char *)t->lanes, size + sizeof chart->id};
    leaf_set *leaves = sli_names_get(&t->leaf_sets, key);
    if (!leaves) {
        leaves = or_exit(sli_arena_take(&t->index_arena, 1, sizeof *leaves + size));
        leaves->chart = chart;
        memcpy(leaves->by_lane, t->lanes, size);
        leaves->phrase.text = keep_printable(&t->index_arena, new_leaf_names(leaves));
        share(t, &t->leaf_sets, key, leaves);
    }
    return leaves;
}

static const char *subject_of(timeline *t, const sling_trace *trace)
{
    if (trace->kind == SLING_TRACE_ENTER)
        return keep_printable(&t->index_arena, new_state_name(trace->chart, trace->state));
    const char *variable = name_of_variable(trace->chart, trace->variable);
    if (trace->kind == SLING_TRACE_ASSIGN && variable)
        return keep_printable(&t->index_arena, new_text("%s", variable));
    if (is_ignored(trace->kind))
        return keep_printable(&t->index_arena, new_event_name(trace->chart, trace->event));
    return NULL;
}

void add_effect_to_timeline(timeline *t, const char *text)
{
    sling_summary now = {.size = sizeof now};
    sling_recording_scan(t->recording, 0);
    sling_recording_summary(t->recording, &now);
    const effect added = {now.record_count, keep_printable(&t->arena, new_text("%s", text))};
    or_exit(sli_list_append(&t->arena, &t->effects, &added, 1, sizeof added));
}

static void append_effects(timeline *t, uint64_t position, char **text)
{
    const effect *effects = t->effects.items;
    for (; t->next_effect < t->effects.count && effects[t->next_effect].position <= position;
         t->next_effect++)
        if (effects[t->next_effect].position == position)
            append_text(text, "; %s", effects[t->next_effect].text);
}

double number_of(const sling_machine *m, sling_variable_id variable)
{
    sling_value value = {0};
    sling_get(m, variable, &value);
    return value.text || value.type == SLING_UNDEFINED ? (double)NAN : value.number;
}

static int is_check(uint32_t kind)
{
    return kind == SLING_TRACE_GUARD || kind == SLING_TRACE_CONDITION;
}

/* Unless polls are recorded, nothing else says why such a row was taken. */
static void append_reason(const timeline *t, const sling_trace *trace, char **text)
{
    if (trace->kind != SLING_TRACE_TRANSITION || trace->event || trace->row == SLING_NO_ROW)
        return;
    const entry *last = t->end > t->first ? entry_after(t, t->end - 1) : NULL;
    const int is_explained =
        t->file || (last && last->row == trace->row && is_check(last->line->kind));
    char *reason = is_explained ? NULL : new_reason_text(trace);
    if (reason)
        append_text(text, ", as %s", reason);
    free(reason);
}

static log_text *line_of(timeline *t, const sling_record *record)
{
    const chart_view *chart = view_of_chart(t, record->trace->chart);
    const chart_file file = file_of(t, record->trace->chart);
    char *text = new_record_text(chart && chart->names_all_states ? &file : NULL, record);
    const sling_trace *trace = record->trace;
    append_reason(t, trace, &text);
    append_effects(t, record->number + 1, &text);
    log_text *line = sli_names_get(&t->lines, sli_span_of(text));
    if (line) {
        free(text);
        return line;
    }
    line = or_exit(sli_arena_take(&t->index_arena, 1, sizeof *line));
    share(t, &t->lines, sli_span_of(text), line);
    const int is_refused = is_check(trace->kind) ? !trace->result
                                                 : trace->kind == SLING_TRACE_BLOCKED ||
                                                       trace->kind == SLING_TRACE_WINDOW;
    *line = (log_text){.phrase = {.text = keep_printable(&t->index_arena, text)},
                       .kind = trace->kind,
                       .subject = subject_of(t, trace),
                       .number = number_of(trace->machine, trace->variable),
                       .is_true = is_check(trace->kind) && trace->result,
                       .is_failed_poll = is_refused && !trace->event};
    return line;
}

/* A row without an event is asked in every frame. Its refusal is news only if it gives another
 * reason after something has happened, or if a state has entered. */
static void note_repeat(timeline *t, const entry *e)
{
    uint8_t *is_repeat = &t->is_repeat[t->end - t->first];
    *is_repeat = e->line->kind == SLING_TRACE_ASSIGN && is_private_name(e->line->subject);
    if (*is_repeat)
        return;
    *is_repeat = t->file && e->line->kind == SLING_RECORD_ATTACHED; /* it says nothing there */
    if (!e->line->is_failed_poll) {
        t->last_news = t->end + 1;
        t->last_entry = e->line->kind == SLING_TRACE_ENTER ? t->end + 1 : t->last_entry;
        return;
    }
    refusal *last = &t->refusals[(e->character * 31 + e->row) % REFUSALS_KNOWN];
    *is_repeat = last->line && last->character == e->character && last->row == e->row &&
                 last->position >= (last->line == e->line ? t->last_entry : t->last_news);
    *last = (refusal){e->character, e->row, e->line, t->end};
}

static sling_status keep_only_the_newest(timeline *t)
{
    sli_arena_release(&t->index_arena);
    t->index_arena = (sli_arena){.options = &heap};
    t->lines = t->leaf_sets = (sli_names){0};
    memset(t->refusals, 0, sizeof t->refusals);
    t->first = t->end = t->summary.record_count - ENTRIES_KEPT;
    return sling_cursor_seek(t->indexer, t->first);
}

static sling_status add_entries(timeline *t)
{
    sling_status status = SLING_OK;
    if (t->summary.record_count - t->first > MOST_ENTRIES)
        status = keep_only_the_newest(t);
    const size_t needed = (size_t)(t->summary.record_count - t->first);
    if (needed >= t->capacity) {
        t->capacity = 2 * needed + 1;
        t->entries = resize(t->entries, t->capacity, sizeof(entry));
        t->is_repeat = resize(t->is_repeat, t->capacity, 1);
    }
    sling_record record = {.size = sizeof record};
    for (int count = 0; status == SLING_OK && count < ENTRIES_AT_ONCE; count++) {
        status = sling_cursor_next(t->indexer, &record);
        if (status != SLING_OK)
            break;
        const entry e = {record.time, line_of(t, &record), leaves_of(t, record.trace->machine),
                         record.character, record.trace->row};
        note_repeat(t, &e);
        t->entries[t->end++ - t->first] = e;
    }
    return status;
}

sling_status extend_timeline(timeline *t)
{
    const sling_status scanned = sling_recording_scan(t->recording, BYTES_AT_ONCE);
    if (scanned == SLING_ERROR_MISMATCH)
        return scanned;
    sling_recording_summary(t->recording, &t->summary);
    add_charts_and_characters(t);
    if (scanned == SLING_PARTIAL) /* only the end tells which records are the newest */
        return scanned;
    const sling_status indexed = add_entries(t);
    if (indexed == SLING_IGNORED)
        return scanned;
    return indexed == SLING_OK ? SLING_PARTIAL : indexed;
}

uint64_t first_time(const timeline *t)
{
    return t->first && t->end > t->first ? t->entries[0].time : t->summary.start_time;
}

uint64_t end_time(const timeline *t)
{
    const uint64_t last = t->end > t->first ? entry_after(t, t->end - 1)->time : first_time(t);
    if (t->end < t->summary.record_count)
        return last;
    const uint64_t known = t->summary.end_time > last ? t->summary.end_time : last;
    return t->least_end_time > known ? t->least_end_time : known;
}

uint64_t position_at_time(const timeline *t, uint64_t time)
{
    uint64_t low = t->first;
    for (uint64_t high = t->end; low < high;) {
        const uint64_t middle = low + (high - low) / 2;
        if (entry_after(t, middle)->time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t nearest_position(const timeline *t, uint64_t position)
{
    if (position < t->first)
        return t->first;
    return position < t->end ? position : t->end;
}
