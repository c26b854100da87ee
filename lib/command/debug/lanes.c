/* One character's states over a stretch of time. The answer's size depends on its width in pixels,
 * and not on how much happened. */
#include "../output.h"
#include "answers.h"

#include <stdlib.h>

enum {
    MOST_LANES = 64,
    WIDEST = 8000,
    PIXELS_PER_SPAN = 2,
    PIXELS_PER_MARK = 4,
    PIXELS_PER_SEEK = 16
};

typedef struct lane {
    const char *state; /* or NULL */
    uint64_t since;
    uint64_t drawn_to; /* between here and `since`, the stays were too short to draw */
} lane;

typedef struct lane_set {
    lane lanes[MOST_LANES];
    uint32_t count;
    uint64_t shortest; /* of the stays that are drawn */
    json_t *spans;
} lane_set;

static void add_span(lane_set *set, uint32_t number, uint64_t from, uint64_t to, const char *state)
{
    if (from < to)
        json_array_append_new(set->spans, json_pack("[I o o s?]", (json_int_t)number,
                                                    json_time(from), json_time(to), state));
}

static void end_stay(lane_set *set, uint32_t number, uint64_t time, int is_last)
{
    lane *l = &set->lanes[number];
    if (is_last || time - l->since >= set->shortest) {
        add_span(set, number, l->drawn_to, l->since, NULL);
        if (l->state)
            add_span(set, number, l->since, time, l->state);
        l->drawn_to = time;
    }
    l->since = time;
}

static void change_leaves(lane_set *set, const leaf_set *leaves, uint64_t time)
{
    const uint32_t count = leaves ? leaves->chart->lane_count : 0;
    for (; set->count < count && set->count < MOST_LANES; set->count++)
        set->lanes[set->count] = (lane){NULL, time, time};
    for (uint32_t i = 0; i < set->count; i++) {
        const uint32_t index = i < count ? leaves->by_lane[i] : 0;
        const char *state = index ? leaves->chart->states[index].name : NULL;
        if (state != set->lanes[i].state)
            end_stay(set, i, time, 0);
        set->lanes[i].state = state;
    }
}

static const leaf_set *leaves_at(timeline *t, uint64_t position, uint32_t character)
{
    sling_cursor_seek(t->cursor, position);
    return leaves_of(t, sling_cursor_machine(t->cursor, character));
}

typedef struct window {
    uint32_t character;
    uint64_t from;
    uint64_t to;
    uint64_t pixel; /* the time that one stands for */
} window;

static void add_stays(timeline *t, const window *w, lane_set *set, json_t *ignored)
{
    const uint64_t start = w->from ? position_at_time(t, w->from - 1) : t->first;
    const uint64_t end = position_at_time(t, w->to);
    change_leaves(set, leaves_at(t, start, w->character), w->from);
    uint64_t next_mark = 0;
    uint64_t next_seek = 0;
    for (uint64_t position = start; position < end; position++) {
        const entry *e = entry_after(t, position);
        if (e->line->kind == SLING_RECORD_LOST && e->time >= next_seek) {
            /* It may have changed in the gap, and have no record for a long time after. */
            change_leaves(set, leaves_at(t, position + 1, w->character), e->time);
            next_seek = e->time + PIXELS_PER_SEEK * w->pixel;
        }
        if (e->character != w->character)
            continue;
        change_leaves(set, e->leaves, e->time);
        if (is_ignored(e->line->kind) && e->time >= next_mark) {
            json_array_append_new(ignored,
                                  json_pack("[o s]", json_time(e->time), e->line->phrase.text));
            next_mark = e->time + PIXELS_PER_MARK * w->pixel;
        }
    }
}

/* The values of one pixel: only the least, the most and the last are drawn. */
typedef struct plotter {
    json_t *points;
    uint64_t time;
    double least, most, last;
    size_t count;
} plotter;

static void add_point(plotter *p, double value)
{
    json_array_append_new(p->points, json_pack("[o o?]", json_time(p->time), json_real(value)));
}

static void plot_value(plotter *p, uint64_t time, double value, uint64_t pixel)
{
    if (p->count && time - p->time >= pixel) {
        if (p->count > 1) {
            add_point(p, p->least);
            add_point(p, p->most);
        }
        add_point(p, p->last);
        p->count = 0;
    }
    if (!p->count++)
        *p = (plotter){p->points, time, value, value, value, 1};
    p->least = value < p->least ? value : p->least;
    p->most = value > p->most ? value : p->most;
    p->last = value;
}

static double value_at(timeline *t, uint64_t position, uint32_t character, const char *name)
{
    sling_cursor_seek(t->cursor, position);
    const sling_machine *m = sling_cursor_machine(t->cursor, character);
    return number_of(m, sling_find_variable(sling_machine_chart(m), name));
}

static void add_plot(timeline *t, const window *w, const char *name, json_t *points)
{
    const uint64_t start = position_at_time(t, w->from);
    const uint64_t end = position_at_time(t, w->to);
    plotter p = {.points = points};
    uint64_t next_seek = 0;
    plot_value(&p, w->from, value_at(t, start, w->character, name), w->pixel);
    for (uint64_t position = start; position < end; position++) {
        const entry *e = entry_after(t, position);
        const log_text *line = e->line;
        if (e->character != w->character && line->kind != SLING_RECORD_LOST)
            continue;
        if (line->kind == SLING_TRACE_ASSIGN && line->subject && strcmp(line->subject, name) == 0) {
            plot_value(&p, e->time, line->number, w->pixel);
        } else if (line->kind >= SLING_RECORD_ATTACHED && e->time >= next_seek) {
            plot_value(&p, e->time, value_at(t, position + 1, w->character, name), w->pixel);
            next_seek = e->time + PIXELS_PER_SEEK * w->pixel;
        }
    }
    plot_value(&p, w->to, p.last, 0);
    add_point(&p, p.last);
}

json_t *answer_lanes(timeline *t, const json_t *query)
{
    const uint64_t from = query_time(query, "from", first_time(t));
    const uint64_t to = query_time(query, "to", end_time(t));
    const uint64_t width = query_number(query, "width", WIDEST);
    const window w = {.character = (uint32_t)query_number(query, "character", 0),
                      .from = from,
                      .to = to < end_time(t) ? to : end_time(t),
                      .pixel = (to - from) / (width && width < WIDEST ? width : WIDEST) + 1};
    lane_set set = {.shortest = PIXELS_PER_SPAN * w.pixel, .spans = json_array()};
    json_t *ignored = json_array();
    if (w.from <= w.to)
        add_stays(t, &w, &set, ignored);
    /* The newest state is seen even if it has only just entered. */
    for (uint32_t i = 0; i < set.count; i++)
        end_stay(&set, i, w.to + (set.lanes[i].since == w.to ? set.shortest : 0), 1);
    json_t *points = json_array();
    const char *plotted = query_text(query, "plot");
    if (w.from <= w.to && plotted && *plotted)
        add_plot(t, &w, plotted, points);
    return json_pack("{so so so}", "spans", set.spans, "ignored", ignored, "plot", points);
}
