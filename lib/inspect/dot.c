/* A chart in Graphviz's DOT.
 *
 * A parent is a cluster. Edges can only join nodes, so one that touches a parent joins a node
 * inside it and is clipped at the border. Nodes are named by a letter and a state's id: `s` for
 * the state, `i` for its initial dot and `a` for its "any" mark. `t` and `b` are invisible points
 * at the top and bottom of a parallel state. `r` starts the name of a waypoint.
 *
 * No edge has `constraint=false`, with which dot sometimes fails to lay out clusters. */
#include "diagram.h"

#define SKIP_EXIT_STYLE ", style=dashed, color=\"#c2255c\", fontcolor=\"#c2255c\""
#define DOT_ACTIVE_STYLE ", color=\"" SLI_ACTIVE_INK "\", penwidth=2"

typedef struct dot_anchor {
    char letter;
    uint32_t node;
} dot_anchor;

static void dot_quote(sli_writer *w, const sli_code_point *c)
{
    if (c->code == '"' || c->code == '\\')
        sli_write(w, "\\");
    sli_write_character(w, c);
    if (c->code == '&')
        sli_write(w, "amp;");
}

static int is_region(const sli_diagram *d, uint32_t node)
{
    return d->shapes[d->shapes[node].parent].kind == SLING_PARALLEL;
}

static int has_regions(const sli_shape *n)
{
    return n->kind == SLING_PARALLEL && n->first_child;
}

/* Edges that join the near sides of two parents keep those from being laid out side by side. */
static dot_anchor top_of(const sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    if (!n->first_child)
        return (dot_anchor){'s', node};
    return (dot_anchor){has_regions(n) ? 't' : 'i', node};
}

static dot_anchor bottom_of(const sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    if (!n->first_child)
        return (dot_anchor){'s', node};
    return has_regions(n) ? (dot_anchor){'b', node} : bottom_of(d, n->last_child);
}

static void write_anchor(sli_diagram *d, dot_anchor a, const char *then)
{
    sli_write(&d->writer, "%c%u%s", a.letter, d->shapes[a.node].id, then);
}

static void write_invisible_edge(sli_diagram *d, dot_anchor upper, dot_anchor lower)
{
    sli_indent(d, 1);
    write_anchor(d, upper, " -> ");
    write_anchor(d, lower, " [style=invis];\n");
}

static void write_title(sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    sli_write(&d->writer, "label=\"");
    sli_write_state(&d->writer, n->id);
    if (n->kind == SLING_PARALLEL)
        sli_write(&d->writer, " (parallel)");
    sli_write_details(d, node, n->first_child && n->id ? "\\l    " : "\\n");
    sli_write(&d->writer, n->first_child && n->id ? "\\l\"" : "\"");
}

static void write_leaf(sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    sli_writer *w = &d->writer;
    write_anchor(d, (dot_anchor){'s', node}, " [");
    if (sli_is_history_shape(n)) {
        /* The name is inside, as dot may put an outside label in another state's box. */
        sli_write(w, "label=\"%s\\n", n->kind == SLING_HISTORY ? "H" : "H*");
        sli_write_state(&d->writer, n->id);
        sli_write_details(d, node, "\\n");
        sli_write(w, "\", shape=ellipse, margin=0.02, width=0, fillcolor=white, fontsize=10, "
                     "tooltip=\"history\"");
    } else {
        write_title(d, node);
        if (n->kind == SLING_FINAL)
            sli_write(w, ", peripheries=2");
        if (is_region(d, node))
            sli_write(w, ", style=\"rounded,filled,dashed\"");
        if (sli_is_highlighted(d, node))
            sli_write(w, DOT_ACTIVE_STYLE ", fillcolor=\"" SLI_ACTIVE_LEAF_FILL "\"");
    }
    sli_write(w, "];\n");
}

static void dot_marks(sli_diagram *d, uint32_t node)
{
    const uint32_t depth = d->shapes[node].depth + 1;
    sli_writer *w = &d->writer;
    if (d->shapes[node].initial.count > 0) {
        sli_indent(d, depth);
        write_anchor(d, (dot_anchor){'i', node},
                     " [shape=point, width=0.14, fillcolor=\"" SLI_INK "\"];\n");
    }
    if (has_regions(&d->shapes[node])) {
        sli_indent(d, depth);
        write_anchor(d, top_of(d, node), ", ");
        write_anchor(d, bottom_of(d, node), " [shape=point, width=0, style=invis];\n");
    }
    const int is_root = node == SLI_ROOT;
    if (sli_has_inward_row(d, node) || (is_root && sli_has_details(d, node))) {
        sli_indent(d, depth);
        write_anchor(d, (dot_anchor){'a', node}, " [");
        if (is_root)
            write_title(d, node);
        else
            sli_write(w, "label=\"any\"");
        sli_write(w, ", style=\"rounded,dotted\", fontsize=10, width=0, height=0];\n");
    }
}

static void dot_state(sli_diagram *d, uint32_t node);

static void dot_children(sli_diagram *d, uint32_t node)
{
    const sli_shape *shapes = d->shapes;
    dot_marks(d, node);
    for (uint32_t child = shapes[node].first_child; child; child = shapes[child].next_sibling)
        dot_state(d, child);
}

static void dot_state(sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    sli_writer *w = &d->writer;
    sli_indent(d, n->depth);
    if (!n->first_child) {
        write_leaf(d, node);
        return;
    }
    sli_write(w, "subgraph cluster_%u {\n", n->id);
    sli_indent(d, n->depth + 1);
    sli_write(w, "graph [");
    write_title(d, node);
    sli_write(w, ", style=\"rounded,filled%s\"", is_region(d, node) ? ",dashed" : "");
    /* A cluster inherits what it does not set. */
    if (sli_is_highlighted(d, node))
        sli_write(w, DOT_ACTIVE_STYLE ", fillcolor=\"" SLI_ACTIVE_PARENT_FILL "\"];\n");
    else
        sli_write(w, ", color=\"#94a3b8\", penwidth=1, fillcolor=\"%s\"];\n",
                  n->depth % 2 ? "#f6f8fb" : "white");
    dot_children(d, node);
    sli_indent(d, n->depth);
    sli_write(w, "}\n");
}

static void clip(sli_diagram *d, const char *end, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    if (n->first_child)
        sli_write(&d->writer, ", %s=cluster_%u", end, n->id);
}

static void write_label(sli_diagram *d, const sli_bundle *bundle)
{
    sli_write(&d->writer, "label=\" ");
    sli_write_bundle(d, bundle);
    sli_write(&d->writer, " \"%s",
              bundle->row->def->flags & SLING_SKIP_EXIT ? SKIP_EXIT_STYLE : "");
}

static void write_waypoint_name(sli_diagram *d, const sli_bundle *bundle, uint32_t target,
                                const char *then)
{
    sli_write(&d->writer, "r%u_%u%s", bundle->row->number, target, then);
}

/* Opens the clusters down to that of `box`, and returns how many they are. */
static uint32_t open_clusters(sli_diagram *d, uint32_t box)
{
    if (box == SLI_ROOT)
        return 0;
    const uint32_t outer = open_clusters(d, d->shapes[box].parent);
    sli_write(&d->writer, "subgraph cluster_%u { ", d->shapes[box].id);
    return outer + 1;
}

/* A node that holds an arrow's label. It lies in the innermost box that has both of its ends. */
static void write_waypoint(sli_diagram *d, const sli_bundle *bundle, uint32_t source,
                           uint32_t target)
{
    uint32_t box = d->shapes[target].parent;
    while (box != SLI_ROOT && box != source && !sli_is_below(d, source, box))
        box = d->shapes[box].parent;
    sli_indent(d, 1);
    uint32_t open = open_clusters(d, box);
    write_waypoint_name(d, bundle, target, " [");
    write_label(d, bundle);
    sli_write(&d->writer, ", shape=plain, style=\"\", fontsize=10];");
    while (open--)
        sli_write(&d->writer, " }");
    sli_write(&d->writer, "\n");
}

/* An edge cannot end on the border of a cluster that it starts in. So it goes out to a waypoint,
 * and comes back from there. */
static void dot_return(sli_diagram *d, const sli_bundle *bundle, uint32_t source, uint32_t target)
{
    write_waypoint(d, bundle, source, target);
    sli_indent(d, 1);
    write_anchor(d, bottom_of(d, source), " -> ");
    write_waypoint_name(d, bundle, target, " [arrowhead=none");
    clip(d, "ltail", source);
    sli_write(&d->writer, "];\n    ");
    write_waypoint_name(d, bundle, target, " -> ");
    write_anchor(d, bottom_of(d, target), " [label=\"    \""); /* keeps the two edges apart */
    clip(d, "lhead", target);
    sli_write(&d->writer, "];\n");
}

/* An arrow down to a state deep in another box would draw that box up beside the source, and the
 * labels over its contents. An invisible edge to the box's top keeps it below. */
static void keep_box_below(sli_diagram *d, uint32_t source, uint32_t target)
{
    const sli_shape *shapes = d->shapes;
    uint32_t box = target;
    while (shapes[box].parent > source)
        box = shapes[box].parent;
    if (box != target && !is_region(d, box))
        write_invisible_edge(d, bottom_of(d, source), top_of(d, box));
}

/* Dot puts an edge's label halfway between its nodes, even if a border clips that part away. So an
 * arrow that meets a border runs through a waypoint. Its edges always lead down: one that led back
 * up into another box would pull that box's contents down. */
static void write_crossing(sli_diagram *d, const sli_bundle *bundle, uint32_t source,
                           uint32_t target)
{
    const int is_down = source < target;
    const int is_inward = sli_is_below(d, target, source);
    const uint32_t upper = is_down ? source : target;
    const uint32_t lower = is_down ? target : source;
    const char *style = bundle->row->def->flags & SLING_SKIP_EXIT ? SKIP_EXIT_STYLE : "";
    write_waypoint(d, bundle, source, target);
    sli_indent(d, 1);
    write_anchor(d, is_inward ? (dot_anchor){'a', source} : bottom_of(d, upper), " -> ");
    write_waypoint_name(d, bundle, target, is_down ? " [dir=none" : " [dir=back");
    if (!is_inward)
        clip(d, "ltail", upper);
    sli_write(&d->writer, "%s];\n    ", style);
    write_waypoint_name(d, bundle, target, " -> ");
    write_anchor(d, top_of(d, lower), is_down ? " [dir=forward" : " [dir=none");
    clip(d, "lhead", lower);
    sli_write(&d->writer, "%s];\n", style);
    if (is_down && !is_inward)
        keep_box_below(d, source, target);
}

static void write_direct(sli_diagram *d, const sli_bundle *bundle, uint32_t source, uint32_t target)
{
    const int is_inward = sli_is_below(d, target, source);
    sli_indent(d, 1);
    write_anchor(d, (dot_anchor){is_inward ? 'a' : 's', source}, " -> ");
    write_anchor(d, (dot_anchor){'s', target}, " [");
    write_label(d, bundle);
    sli_write(&d->writer, "];\n");
}

static void dot_arrow(sli_diagram *d, const sli_bundle *bundle, uint32_t source, uint32_t target)
{
    const sli_shape *from = &d->shapes[source];
    const sli_shape *to = &d->shapes[target];
    const int is_in_one_box =
        to->parent == source || (to->parent == from->parent && !from->first_child);
    if (to->first_child && (source == target || sli_is_below(d, source, target)))
        dot_return(d, bundle, source, target);
    else if (is_in_one_box && !to->first_child)
        write_direct(d, bundle, source, target);
    else
        write_crossing(d, bundle, source, target);
}

static void align_regions(sli_diagram *d, uint32_t node)
{
    const sli_shape *shapes = d->shapes;
    for (uint32_t child = shapes[node].first_child; child; child = shapes[child].next_sibling) {
        write_invisible_edge(d, top_of(d, node), top_of(d, child));
        write_invisible_edge(d, bottom_of(d, child), bottom_of(d, node));
    }
}

static void write_default_arrows(sli_diagram *d, uint32_t node)
{
    const int is_history = sli_is_history_shape(&d->shapes[node]);
    for (uint32_t i = 0; i < d->shapes[node].initial.count; i++) {
        const uint32_t target = d->shapes[node].initial.states[i];
        sli_indent(d, 1);
        write_anchor(d, (dot_anchor){is_history ? 's' : 'i', node}, " -> ");
        write_anchor(d, top_of(d, target), is_history ? " [style=dotted" : " [weight=4");
        clip(d, "lhead", target);
        sli_write(&d->writer, "];\n");
    }
}

static void dot_arrows(sli_diagram *d, uint32_t node)
{
    if (has_regions(&d->shapes[node]))
        align_regions(d, node);
    write_default_arrows(d, node);
    for (sli_bundle b = {0}; sli_next_bundle(d, node, &b);)
        for (uint32_t i = 0; i < b.row->targets.count; i++)
            dot_arrow(d, &b, node, b.row->targets.states[i]);
}

void sli_draw_dot(sli_diagram *d)
{
    d->writer.quote = dot_quote;
    d->writer.line_break = " \\n ";
    sli_write(&d->writer, "%s",
              "digraph chart {\n"
              "    graph [compound=true, newrank=true, nodesep=0.4, ranksep=0.3, pad=0.15, "
              "labeljust=l, fontname=\"Helvetica\", fontsize=12];\n"
              "    node [shape=box, style=\"rounded,filled\", height=0.4, color=\"" SLI_INK
              "\", fillcolor=\"" SLI_LEAF_FILL "\", fontname=\"Helvetica\", fontsize=12];\n"
              "    edge [arrowsize=0.7, color=\"" SLI_INK
              "\", fontname=\"Helvetica\", fontsize=10];\n");
    dot_children(d, SLI_ROOT);
    for (uint32_t node = 0; node < d->writer.chart->node_count; node++)
        dot_arrows(d, node);
    sli_write(&d->writer, "}\n");
}
