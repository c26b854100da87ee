/* Branching on a slot's leaf. */
#include "plans.h"

/* From this few cases, compilers make a jump table. Up to that many, comparisons are quicker, as
 * processors predict them better. */
enum { FEWEST_FOR_TABLE = 5, MOST_FOR_COMPARISONS = 12 };

/* Leaves that have the same statements. */
typedef struct leaf_case {
    c_text labels, statements;
    struct leaf_case *next;
} leaf_case;

/* Neighbouring leaves that share a case, or have none. */
typedef struct leaf_range {
    uint32_t first;
    const leaf_case *shared;
    c_text names;
} leaf_range;

void print_case_body(generator *g, c_text *cases, const c_text *statements)
{
    c_nest(g, cases, statements);
    if (strncmp(c_contents(g, statements), "return ", strlen("return ")) != 0)
        c_line(g, cases, "break;");
}

void print_switch(generator *g, c_text *out, const char *subject, const c_text *cases,
                  const c_text *others)
{
    c_line(g, out, "switch (%s) {", subject);
    out->depth--;
    c_nest(g, out, cases);
    out->depth++;
    c_line(g, out, "default:");
    if (others)
        c_nest(g, out, others);
    c_line(g, out, "break;\n}");
}

static void print_cases(generator *g, c_text *out, const char *leaf, const leaf_case *first)
{
    c_text cases = {.depth = 1};
    for (const leaf_case *each = first; each; each = each->next) {
        c_append(g, &cases, &each->labels);
        print_case_body(g, &cases, &each->statements);
    }
    print_switch(g, out, leaf, &cases, NULL);
}

/* Needs at least one range with a case. No two neighbours lack one. */
static void print_comparisons(generator *g, c_text *out, const char *leaf, const leaf_range *ranges,
                              uint32_t count)
{
    const uint32_t half = count / 2;
    if (count == 1) {
        c_nest(g, out, &ranges->names);
        c_nest(g, out, &ranges->shared->statements);
        return;
    }
    const int has_low = half > 1 || ranges[0].shared;
    const int has_high = count - half > 1 || ranges[half].shared;
    c_line(g, out, "if (%s %s %u) {", leaf, has_low ? "<" : ">=", (unsigned)ranges[half].first);
    if (has_low)
        print_comparisons(g, out, leaf, ranges, half);
    if (has_low && has_high)
        c_line(g, out, "} else {");
    if (has_high)
        print_comparisons(g, out, leaf, ranges + half, count - half);
    c_line(g, out, "}");
}

void print_leaf_switch(plan_printer *p, c_text *out, uint32_t slot, leaf_printer print,
                       const void *context)
{
    generator *g = p->g;
    const sli_range leaves = {g->chart->leaf_starts[slot], g->chart->leaf_starts[slot + 1]};
    /* The first range begins with the 0 of a slot that is not active. Slot 0 always is. */
    leaf_range *ranges = take(g, leaves.end - leaves.first + 1, sizeof *ranges);
    uint32_t range_count = 1;
    uint32_t label_count = 0;
    sli_names by_text = {0};
    leaf_case *first = NULL;
    leaf_case **link = &first;
    for (uint32_t i = leaves.first; i < leaves.end; i++) {
        const uint32_t leaf = g->chart->leaves[i];
        c_text statements = {0};
        print(p, &statements, leaf, context);
        const char *key = statements.bytes.count > 0 ? c_contents(g, &statements) : NULL;
        leaf_case *same = key ? sli_names_get(&by_text, sli_span_of(key)) : NULL;
        if (key && !same) {
            same = *link = take(g, 1, sizeof *same);
            same->statements = statements;
            link = &same->next;
            put_name(g, &by_text, key, same);
        }
        if (i == 0)
            ranges[0].shared = same;
        else if (same != ranges[range_count - 1].shared)
            ranges[range_count++] = (leaf_range){.first = leaf, .shared = same};
        if (same) {
            c_line(g, &same->labels, "case %u: %s", (unsigned)leaf, state_remark(g, leaf));
            c_line(g, &ranges[range_count - 1].names, "%s", state_remark(g, leaf));
            label_count++;
        }
    }
    const char *cell = c_format(g, "$cells[SLING_CELL_LEAVES + %u]", (unsigned)slot);
    if (label_count >= FEWEST_FOR_TABLE && range_count <= MOST_FOR_COMPARISONS)
        print_comparisons(g, out, cell, ranges, range_count);
    else if (first)
        print_cases(g, out, cell, first);
}
