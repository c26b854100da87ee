#include "diagram.h"

#include <string.h>

static int same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static int same_targets(sli_targets a, sli_targets b)
{
    return a.count == b.count &&
           (a.states == b.states || memcmp(a.states, b.states, a.count * sizeof *a.states) == 0);
}

static int differ_only_in_event(const sling_transition_def *a, const sling_transition_def *b)
{
    return a->on && b->on && a->flags == b->flags && a->after == b->after && a->until == b->until &&
           a->guard == b->guard && a->action == b->action && a->data == b->data &&
           same_text(a->when, b->when) && same_text(a->script, b->script) &&
           same_text(a->after_expr, b->after_expr) && same_text(a->until_expr, b->until_expr) &&
           same_text(a->guard_name, b->guard_name) && same_text(a->action_name, b->action_name);
}

int sli_next_bundle(const sli_diagram *d, uint32_t node, sli_bundle *bundle)
{
    const sli_range all = d->shapes[node].rows;
    const uint32_t first = bundle->row ? bundle->rows.end : all.first;
    if (first == all.end)
        return 0;
    const sli_row *row = d->rows[first];
    uint32_t end = first + 1;
    while (end < all.end && differ_only_in_event(row->def, d->rows[end]->def) &&
           same_targets(row->targets, d->rows[end]->targets))
        end++;
    *bundle = (sli_bundle){row, {first, end}};
    return 1;
}

/* What the arrow alone does not say: `(skip exit, force)`. */
static void write_notes(sli_diagram *d, const sli_row *row)
{
    const uint32_t flags = row->def->flags;
    const int is_inward =
        row->def->to && sli_is_above_targets(d->writer.chart, row->source, row->targets);
    const char *const notes[] = {
        flags & SLING_FIRST ? "first" : NULL,
        row->is_polled_once ? "polled once" : NULL,
        flags & SLING_SKIP_EXIT ? "skip exit" : NULL,
        flags & SLING_FORCE ? "force" : NULL,
        is_inward && (flags & SLING_REENTER) ? "re-enter" : NULL,
        is_inward && (flags & SLING_LOCAL) ? "local" : NULL,
        is_inward && (flags & SLING_EXTERNAL) ? "external" : NULL,
        row->targets.count > 1 ? "fork" : NULL,
    };
    int count = 0;
    for (size_t i = 0; i < sizeof notes / sizeof notes[0]; i++) {
        if (!notes[i])
            continue;
        if (count++)
            sli_write(&d->writer, ", %s", notes[i]);
        else
            sli_write(&d->writer, "%s(%s", d->writer.line_break, notes[i]);
    }
    if (count)
        sli_write(&d->writer, ")");
}

void sli_write_bundle(sli_diagram *d, const sli_bundle *bundle)
{
    enum { EVENTS_ON_A_LINE = 3 };
    for (uint32_t i = 0; i < bundle->rows.end - bundle->rows.first; i++) {
        if (i > 0)
            sli_write(&d->writer, ",%s", i % EVENTS_ON_A_LINE ? " " : d->writer.line_break);
        sli_write_event(&d->writer, d->rows[bundle->rows.first + i]->def);
    }
    sli_write_terms(&d->writer, bundle->row->def);
    write_notes(d, bundle->row);
}

static void write_source_line(sli_writer *w, const char *separator, const char *opening,
                              const char *source)
{
    if (!source)
        return;
    sli_write(w, "%s%s", separator, opening);
    sli_write_source(w, source);
}

void sli_write_details(sli_diagram *d, uint32_t node, const char *separator)
{
    sli_writer *w = &d->writer;
    const sling_state_def *state = w->chart->nodes[node].def;
    write_source_line(w, separator, "entry / ",
                      state->enter_name ? state->enter_name : state->enter_script);
    write_source_line(w, separator, "exit / ",
                      state->exit_name ? state->exit_name : state->exit_script);
    write_source_line(w, separator, "holds for ", state->hold_expr);
    if (state->hold) {
        sli_write(w, "%sholds for ", separator);
        sli_write_time(&d->writer, state->hold);
    }
    if (state->flags & SLING_RESUME)
        sli_write(w, "%sresumes", separator);
    if (state->flags & SLING_HOLD_UNTIL_READY)
        sli_write(w, "%sholds until ready", separator);
    for (sli_bundle b = {0}; sli_next_bundle(d, node, &b);) {
        if (b.row->def->to)
            continue;
        sli_write(w, "%s", separator);
        sli_write_bundle(d, &b);
    }
}

int sli_has_details(const sli_diagram *d, uint32_t node)
{
    for (sli_bundle b = {0}; sli_next_bundle(d, node, &b);)
        if (!b.row->def->to)
            return 1;
    const sli_node *state = &d->writer.chart->nodes[node];
    return state->holds || state->def->enter_script || state->def->exit_script ||
           state->def->enter_name || state->def->exit_name;
}

int sli_has_inward_row(const sli_diagram *d, uint32_t node)
{
    for (sli_bundle b = {0}; sli_next_bundle(d, node, &b);)
        for (uint32_t i = 0; i < b.row->targets.count; i++)
            if (sli_is_below(d, b.row->targets.states[i], node))
                return 1;
    return 0;
}

int sli_is_highlighted(const sli_diagram *d, uint32_t node)
{
    const sli_shape *shape = &d->shapes[node];
    return (node == SLI_ROOT || shape->id) && sling_is_in(d->machine, shape->id);
}

void sli_indent(sli_diagram *d, uint32_t depth)
{
    for (uint32_t i = 0; i < depth; i++)
        sli_write(&d->writer, "    ");
}

static void add_outside_targets(sli_diagram *d, uint32_t top, sli_targets targets)
{
    for (uint32_t i = 0; i < targets.count; i++) {
        const sli_node *node = &d->writer.chart->nodes[targets.states[i]];
        if (!sli_contains(d->writer.chart, top, targets.states[i]))
            d->shapes[targets.states[i]] = (sli_shape){node->id, node->kind, .depth = 1};
    }
}

/* For `top`, which moves to the top level, and for all that is below it. */
static void make_shapes(sli_diagram *d, uint32_t top)
{
    const sling_chart *chart = d->writer.chart;
    const uint32_t levels_above = chart->nodes[chart->nodes[top].parent].depth;
    for (uint32_t n = top; n < chart->nodes[top].end; n++) {
        const sli_node *node = &chart->nodes[n];
        d->shapes[n] = (sli_shape){.id = node->id,
                                   .kind = node->kind,
                                   .depth = node->depth - levels_above,
                                   .parent = n == top ? SLI_ROOT : node->parent,
                                   .rows = {node->first_row, node->row_end},
                                   .initial = node->initial};
        add_outside_targets(d, top, node->initial);
        for (sli_bundle b = {0}; sli_next_bundle(d, n, &b);)
            add_outside_targets(d, top, b.row->targets);
    }
    for (uint32_t n = 1; n < chart->node_count; n++) {
        sli_shape *parent = &d->shapes[d->shapes[n].parent];
        if (!d->shapes[n].id)
            continue;
        *(parent->first_child ? &d->shapes[parent->last_child].next_sibling
                              : &parent->first_child) = n;
        parent->last_child = n;
    }
}

sling_status sling_draw(const sling_chart *chart, const sling_machine *m, uint32_t format,
                        char *text, size_t capacity, size_t *length)
{
    return sling_draw_state(chart, m, 0, format, text, capacity, length);
}

sling_status sling_draw_state(const sling_chart *chart, const sling_machine *m,
                              sling_state_id state, uint32_t format, char *text, size_t capacity,
                              size_t *length)
{
    sli_diagram d = {.writer = {.chart = chart, .text = sli_text_begin(text, capacity)},
                     .machine = m};
    if (length)
        *length = 0;
    if (!chart || (!text && capacity) || (format != SLING_DOT && format != SLING_MERMAID))
        return SLING_ERROR_ARGUMENT;
    if (m && sling_machine_chart(m) != chart)
        return SLING_ERROR_MISMATCH;
    const uint32_t top = sli_state_index(chart, state);
    if (state && top == SLI_ROOT)
        return SLING_ERROR_UNKNOWN_STATE;

    sli_arena arena = {.options = &chart->description.options};
    d.rows = sli_rows_as_added(chart, &arena);
    d.shapes = sli_arena_take(&arena, chart->node_count, sizeof *d.shapes);
    if (d.rows && d.shapes) {
        make_shapes(&d, top);
        (format == SLING_DOT ? sli_draw_dot : sli_draw_mermaid)(&d);
    }
    sli_arena_release(&arena);
    if (length)
        *length = d.writer.text.length;
    if (arena.failed)
        return SLING_ERROR_MEMORY;
    return text && d.writer.text.length >= capacity ? SLING_ERROR_BUFFER : SLING_OK;
}
