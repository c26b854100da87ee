/* A chart as a Mermaid state diagram.
 *
 * Names appear only in labels. States are called by a letter and their id: `s` for the state and
 * `a` for its "any" mark. `p` is the inner box of a parallel state, and `r` starts the name of a
 * turning point. */
#include "diagram.h"

#include <string.h>

#define MERMAID_ACTIVE_STYLE ",stroke:" SLI_ACTIVE_INK ",stroke-width:2px,color:black"

static int is_word_byte(char byte)
{
    return sli_is_digit(byte) || (sli_lower_case(byte) >= 'a' && sli_lower_case(byte) <= 'z');
}

static int follows(const sli_code_point *c, const char *lower_case_word)
{
    const size_t length = strlen(lower_case_word);
    if (c->offset < length)
        return 0;
    for (size_t i = 0; i < length; i++)
        if (sli_lower_case(c->text[c->offset - length + i]) != lower_case_word[i])
            return 0;
    return 1;
}

/* Labels go through Mermaid's grammar, Markdown and HTML, so only what all three leave alone is
 * written as it is. */
static int is_safe(const sli_code_point *c)
{
    const char *at = c->text + c->offset;
    if (is_word_byte(*at))
        return 1;
    /* `direction LR` is a statement anywhere in a line, and `www.` starts a link. */
    if (follows(c, "direction") || follows(c, "www"))
        return 0;
    if (c->code >= 0x80)
        return 1;
    return strchr(" ._-", *at) && c->offset && is_word_byte(at[-1]) && is_word_byte(at[1]);
}

static void mermaid_quote(sli_writer *w, const sli_code_point *c)
{
    if (is_safe(c))
        sli_write_character(w, c);
    else
        sli_write(w, "#%u;", c->code);
    /* Mermaid's own placeholders for `;` and `&` start with these, and it replaces them even in the
     * finished picture. A word joiner breaks them up unseen. */
    if (c->code == 0xB6 || c->code == 0xFB02)
        sli_write(w, "#8288;");
}

static void mermaid_declaration(sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    sli_writer *w = &d->writer;
    sli_indent(d, n->depth);
    sli_write(w, "state \"");
    if (sli_is_history_shape(n))
        sli_write(w, n->kind == SLING_HISTORY ? "(H) " : "(H#42;) ");
    sli_write_state(&d->writer, n->id);
    if (!n->first_child)
        sli_write_details(d, node, d->writer.line_break);
    sli_write(w, "\" as s%u%s\n", n->id, n->first_child ? " {" : "");
}

/* A parent's title has space for one line, so its details go in its "any" mark. */
static int has_any_mark(const sli_diagram *d, uint32_t node)
{
    return d->shapes[node].first_child && (sli_has_inward_row(d, node) || sli_has_details(d, node));
}

static void mermaid_marks(sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    sli_writer *w = &d->writer;
    /* A state belongs to the last parent that mentions it, so these come before the children. */
    for (uint32_t i = 0; i < n->initial.count; i++) {
        sli_indent(d, n->depth + 1);
        sli_write(w, "[*] --> s%u\n", d->shapes[n->initial.states[i]].id);
    }
    if (has_any_mark(d, node)) {
        sli_indent(d, n->depth + 1);
        sli_write(w, "state \"%s", n->id ? "any" : "any state");
        sli_write_details(d, node, d->writer.line_break);
        sli_write(w, "\" as a%u\n", n->id);
    }
}

static void mermaid_children(sli_diagram *d, uint32_t node);

static void mermaid_state(sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    mermaid_declaration(d, node);
    if (n->first_child) {
        mermaid_children(d, node);
        sli_indent(d, n->depth);
        sli_write(&d->writer, "}\n");
    } else if (n->kind == SLING_FINAL) {
        sli_indent(d, n->depth);
        sli_write(&d->writer, "s%u --> [*]\n", n->id);
    }
}

/* Mermaid shows all that is in a box with dividers as regions. So if a parallel state has history
 * states or marks too, its regions go in an inner box. */
static void write_regions(sli_diagram *d, uint32_t node)
{
    const sli_shape *shapes = d->shapes;
    const uint32_t depth = shapes[node].depth + 1;
    int has_inner_box = has_any_mark(d, node) || shapes[node].initial.count > 0;
    for (uint32_t child = shapes[node].first_child; child; child = shapes[child].next_sibling) {
        if (sli_is_history_shape(&shapes[child])) {
            mermaid_declaration(d, child);
            has_inner_box = 1;
        }
    }
    if (has_inner_box) {
        sli_indent(d, depth);
        sli_write(&d->writer, "state \"regions\" as p%u {\n", shapes[node].id);
    }
    int count = 0;
    for (uint32_t child = shapes[node].first_child; child; child = shapes[child].next_sibling) {
        if (sli_is_history_shape(&shapes[child]))
            continue;
        if (count++) {
            sli_indent(d, depth);
            sli_write(&d->writer, "--\n");
        }
        mermaid_state(d, child);
    }
    if (has_inner_box) {
        sli_indent(d, depth);
        sli_write(&d->writer, "}\n");
    }
}

static void mermaid_children(sli_diagram *d, uint32_t node)
{
    const sli_shape *shapes = d->shapes;
    mermaid_marks(d, node);
    if (shapes[node].kind == SLING_PARALLEL)
        write_regions(d, node);
    else
        for (uint32_t child = shapes[node].first_child; child; child = shapes[child].next_sibling)
            mermaid_state(d, child);
}

static void mermaid_arrow(sli_diagram *d, const sli_bundle *bundle, uint32_t source,
                          uint32_t target)
{
    const int is_inward = sli_is_below(d, target, source);
    sli_write(&d->writer, "    %c%u --> s%u : ", is_inward ? 'a' : 's', bundle->row->def->from,
              d->shapes[target].id);
    sli_write_bundle(d, bundle);
    sli_write(&d->writer, "\n");
}

/* Mermaid shows no arrow to a state's own ancestor, and only one from a state to itself. So such
 * an arrow goes out to a turning point that holds its label, and comes back from there. */
static void mermaid_return(sli_diagram *d, const sli_bundle *bundle, sling_state_id target)
{
    sli_writer *w = &d->writer;
    sli_write(w, "    state \"");
    sli_write_bundle(d, bundle);
    sli_write(w, "\" as r%u_%u\n", bundle->row->number, target);
    sli_write(w, "    class r%u_%u turn\n", bundle->row->number, target);
    sli_write(w, "    s%u --> r%u_%u\n", bundle->row->def->from, bundle->row->number, target);
    sli_write(w, "    r%u_%u --> s%u\n", bundle->row->number, target, target);
}

static void mermaid_arrows(sli_diagram *d, uint32_t node)
{
    const sli_shape *n = &d->shapes[node];
    for (uint32_t i = 0; sli_is_history_shape(n) && i < n->initial.count; i++)
        sli_write(&d->writer, "    s%u --> s%u : default\n", n->id,
                  d->shapes[n->initial.states[i]].id);
    int loops = 0;
    for (sli_bundle b = {0}; sli_next_bundle(d, node, &b);) {
        for (uint32_t i = 0; i < b.row->targets.count; i++) {
            const uint32_t target = b.row->targets.states[i];
            if (sli_is_below(d, node, target) || (target == node && loops++))
                mermaid_return(d, &b, d->shapes[target].id);
            else
                mermaid_arrow(d, &b, node, target);
        }
    }
}

static void write_styles(sli_diagram *d)
{
    sli_writer *w = &d->writer;
    sli_write(w, "    classDef mark fill:none,stroke-dasharray:2 3\n"
                 "    classDef turn fill:none,stroke:none\n");
    if (sli_is_highlighted(d, SLI_ROOT))
        sli_write(w, "    classDef active fill:" SLI_ACTIVE_LEAF_FILL MERMAID_ACTIVE_STYLE "\n"
                     "    classDef activeParent fill:" SLI_ACTIVE_PARENT_FILL MERMAID_ACTIVE_STYLE
                     "\n");
    for (uint32_t node = 0; node < d->writer.chart->node_count; node++) {
        const sli_shape *n = &d->shapes[node];
        if (has_any_mark(d, node))
            sli_write(w, "    class a%u mark\n", n->id);
        if (n->id && sli_is_highlighted(d, node))
            sli_write(w, "    class s%u %s\n", n->id, n->first_child ? "activeParent" : "active");
    }
}

void sli_draw_mermaid(sli_diagram *d)
{
    d->writer.quote = mermaid_quote;
    d->writer.line_break = "<br>";
    sli_write(&d->writer, "stateDiagram-v2\n");
    mermaid_children(d, SLI_ROOT);
    for (uint32_t node = 0; node < d->writer.chart->node_count; node++)
        mermaid_arrows(d, node);
    write_styles(d);
}
