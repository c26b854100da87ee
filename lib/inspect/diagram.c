#include "diagram.h"

#include <string.h>

static int same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static int same_targets(sli_target_ids a, sli_target_ids b)
{
    while (a.first && a.first == b.first && a.more != b.more) {
        a = sli_next_target(a);
        b = sli_next_target(b);
    }
    return a.first == b.first;
}

static int differ_only_in_event(const sling_transition_def *a, const sling_transition_def *b)
{
    return a->on && b->on && a->flags == b->flags && a->after == b->after && a->until == b->until &&
           a->guard == b->guard && a->action == b->action && a->data == b->data &&
           same_text(a->when, b->when) && same_text(a->script, b->script) &&
           same_text(a->after_expr, b->after_expr) && same_text(a->until_expr, b->until_expr) &&
           same_text(a->guard_name, b->guard_name) && same_text(a->action_name, b->action_name) &&
           same_targets(sli_row_targets(a), sli_row_targets(b));
}

sli_bundle sli_bundle_at(const sli_diagram *d, uint32_t row)
{
    sli_bundle bundle = {sli_row_def(d->outline.chart, row), row, row};
    while (bundle.end != SLING_NO_ROW) {
        const sling_transition_def next = sli_row_def(d->outline.chart, bundle.end);
        if (bundle.end != row && !differ_only_in_event(&bundle.row, &next))
            break;
        bundle.end = d->outline.next_row[bundle.end];
    }
    return bundle;
}

/* What the arrow alone does not say: `(skip exit, force)`. */
static void write_notes(sli_diagram *d, const sling_transition_def *row)
{
    const sli_target_ids targets = sli_row_targets(row);
    const int is_inward =
        sli_targets_are_below(&d->outline, targets, sli_node_of(&d->outline, row->from));
    const char *const notes[] = {
        row->flags & SLING_FIRST ? "first" : NULL,
        sli_is_polled_once(d->outline.chart, row) ? "polled once" : NULL,
        row->flags & SLING_SKIP_EXIT ? "skip exit" : NULL,
        row->flags & SLING_FORCE ? "force" : NULL,
        is_inward && (row->flags & SLING_REENTER) ? "re-enter" : NULL,
        is_inward && (row->flags & SLING_LOCAL) ? "local" : NULL,
        is_inward && (row->flags & SLING_EXTERNAL) ? "external" : NULL,
        sli_next_target(targets).first ? "fork" : NULL,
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
    uint32_t count = 0;
    for (uint32_t r = bundle->first; r != bundle->end; r = d->outline.next_row[r], count++) {
        const sling_transition_def row = sli_row_def(d->outline.chart, r);
        if (count)
            sli_write(&d->writer, ",%s", count % EVENTS_ON_A_LINE ? " " : d->writer.line_break);
        sli_write_event(&d->writer, &row);
    }
    sli_write_terms(&d->writer, &bundle->row);
    write_notes(d, &bundle->row);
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
    const sling_state_def *state = d->outline.chart->nodes[node].def;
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
    for (sli_bundle b = sli_bundle_at(d, d->outline.nodes[node].first_row); b.first != SLING_NO_ROW;
         b = sli_bundle_at(d, b.end)) {
        if (b.row.to)
            continue;
        sli_write(w, "%s", separator);
        sli_write_bundle(d, &b);
    }
}

int sli_has_details(const sli_diagram *d, uint32_t node)
{
    const sli_outline *outline = &d->outline;
    for (uint32_t r = outline->nodes[node].first_row; r != SLING_NO_ROW; r = outline->next_row[r])
        if (!sli_row_def(outline->chart, r).to)
            return 1;
    const sling_state_def *state = outline->chart->nodes[node].def;
    return outline->nodes[node].holds || state->enter_script || state->exit_script ||
           state->enter_name || state->exit_name;
}

int sli_has_inward_row(const sli_diagram *d, uint32_t node)
{
    const sli_outline *outline = &d->outline;
    for (uint32_t r = outline->nodes[node].first_row; r != SLING_NO_ROW; r = outline->next_row[r]) {
        const sling_transition_def row = sli_row_def(outline->chart, r);
        for (sli_target_ids t = sli_row_targets(&row); t.first; t = sli_next_target(t))
            if (sli_node_is_below(outline, sli_node_of(outline, t.first), node))
                return 1;
    }
    return 0;
}

static int is_inside(const sli_diagram *d, uint32_t node)
{
    return node == d->top || sli_node_is_below(&d->outline, node, d->top);
}

sli_target_ids sli_drawn_defaults(const sli_diagram *d, uint32_t node)
{
    return is_inside(d, node) ? sli_initial_targets(&d->outline, node) : (sli_target_ids){0, NULL};
}

int sli_is_highlighted(const sli_diagram *d, uint32_t node)
{
    const sli_outline_node *n = &d->outline.nodes[node];
    return (node == SLI_ROOT || n->depth) && sling_is_in(d->machine, n->id);
}

void sli_indent(sli_diagram *d, uint32_t depth)
{
    for (uint32_t i = 0; i < depth; i++)
        sli_write(&d->writer, "    ");
}

static void show_outside_targets(sli_diagram *d, sli_target_ids targets)
{
    for (; targets.first; targets = sli_next_target(targets)) {
        const uint32_t node = sli_node_of(&d->outline, targets.first);
        if (!is_inside(d, node))
            d->outline.nodes[node].depth = 1;
    }
}

/* Moves `top` to the top level. The outside states that it leads to become leaves beside it, and
 * all others get the depth 0 and are in no list. */
static void cut_outline(sli_diagram *d)
{
    sli_outline_node *nodes = d->outline.nodes;
    const uint32_t levels_above = nodes[d->top].depth - 1;
    for (uint32_t n = 0; n < d->outline.node_count; n++) {
        if (is_inside(d, n))
            nodes[n].depth -= levels_above;
        else
            nodes[n] = (sli_outline_node){
                .id = nodes[n].id, .kind = nodes[n].kind, .first_row = SLING_NO_ROW};
    }
    for (uint32_t n = 0; n < d->outline.node_count; n++) {
        show_outside_targets(d, sli_drawn_defaults(d, n));
        for (sli_bundle b = sli_bundle_at(d, nodes[n].first_row); b.first != SLING_NO_ROW;
             b = sli_bundle_at(d, b.end))
            show_outside_targets(d, sli_row_targets(&b.row));
    }
    for (uint32_t n = d->outline.node_count - 1; n != SLI_ROOT; n--) {
        if (nodes[n].depth != 1)
            continue;
        nodes[n].parent = SLI_ROOT;
        nodes[n].next_sibling = nodes[SLI_ROOT].first_child;
        nodes[SLI_ROOT].first_child = n;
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
    d.top = sli_state_index(chart, state);
    if (state && d.top == SLI_ROOT)
        return SLING_ERROR_UNKNOWN_STATE;

    sli_arena arena = {.options = &chart->description.options};
    const sling_status status =
        sli_outline_init(&d.outline, chart, &arena) ? SLING_OK : SLING_ERROR_MEMORY;
    if (status == SLING_OK && state)
        cut_outline(&d);
    if (status == SLING_OK)
        (format == SLING_DOT ? sli_draw_dot : sli_draw_mermaid)(&d);
    sli_arena_release(&arena);
    if (length)
        *length = d.writer.text.length;
    return status == SLING_OK && text && d.writer.text.length >= capacity ? SLING_ERROR_BUFFER
                                                                          : status;
}
