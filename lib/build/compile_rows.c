/* Checks the transitions, works out what each one exits, and sorts them by their sources. */
#include "compile.h"

#include "../engine/clock.h"

enum {
    SCOPE_FLAGS = SLING_REENTER | SLING_LOCAL | SLING_EXTERNAL,
    KNOWN_FLAGS = SCOPE_FLAGS | SLING_SKIP_EXIT | SLING_FORCE | SLING_ALWAYS | SLING_ANY_EVENT |
                  SLING_DEFER | SLING_FIRST
};

static int check_row_flags(sli_compiler *compiler, const sling_transition_def *def)
{
    const uint32_t scope = def->flags & SCOPE_FLAGS;
    if (def->flags & ~(uint32_t)KNOWN_FLAGS)
        return sli_reject(compiler, "flags 0x%x are unknown; remove them",
                          (unsigned)(def->flags & ~(uint32_t)KNOWN_FLAGS));
    if (scope & (scope - 1))
        return sli_reject(compiler,
                          "SLING_REENTER, SLING_LOCAL and SLING_EXTERNAL clash; keep one");
    if (!def->to && (def->flags & (SCOPE_FLAGS | SLING_SKIP_EXIT)))
        return sli_reject(compiler, "its flags say how to leave, but it has no target; set `to`");
    if ((def->flags & SLING_DEFER) && (def->to || def->action))
        return sli_reject(compiler, "SLING_DEFER only keeps the event; remove `to` and `action`");
    if ((def->flags & SLING_DEFER) && def->script)
        return sli_reject(compiler, "SLING_DEFER only keeps the event; remove `script`");
    return 1;
}

static int check_trigger(sli_compiler *compiler, const sling_transition_def *def)
{
    const int has_event = sli_has_event(def);
    if (def->on && (def->flags & SLING_ANY_EVENT))
        return sli_reject(compiler, "SLING_ANY_EVENT clashes with `on`; remove one");
    if (has_event && (def->flags & SLING_ALWAYS))
        return sli_reject(compiler, "SLING_ALWAYS clashes with its event; remove one");
    if (!has_event && (def->flags & SLING_DEFER))
        return sli_reject(compiler, "SLING_DEFER needs an event to keep; set `on`");
    if (!has_event && !sli_is_guarded(def) && !sli_has_after(def) && !(def->flags & SLING_ALWAYS))
        return sli_reject(compiler, "it has no event, guard or `after`; number events from 1, or "
                                    "add SLING_ALWAYS if it is meant to be taken at once");
    if (def->after && def->after_expr)
        return sli_reject(compiler, "`after` and `after_expr` clash; keep one");
    if (!sli_is_duration(def->blend))
        return sli_reject(compiler, "`blend` must be a number of seconds, from 0 up");
    if (def->until && def->until_expr)
        return sli_reject(compiler, "`until` and `until_expr` clash; keep one");
    if (def->until && def->until <= def->after)
        return sli_reject(compiler, "it never applies; make `until` (%u) more than `after` (%u)",
                          (unsigned)def->until, (unsigned)def->after);
    return 1;
}

/* What exits is all below the nearest ancestor of the source and the targets that is not parallel.
 * Targets below the source ask for the least, unless a flag asks for more. */
static void find_reach(const sling_chart *chart, sli_row *row)
{
    const uint32_t flags = row->def->flags;
    row->reach = SLI_FIXED_EXITS;
    row->domain = chart->nodes[row->source].parent;
    if (sli_is_above_targets(chart, row->source, row->targets)) {
        if (!(flags & (SLING_LOCAL | SLING_EXTERNAL)))
            row->reach = SLI_LEAST_EXITS;
        else if (flags & SLING_LOCAL)
            row->domain = row->source;
    }
    while (chart->nodes[row->domain].kind == SLING_PARALLEL ||
           !sli_is_above_targets(chart, row->domain, row->targets))
        row->domain = chart->nodes[row->domain].parent;
}

/* Skipping exit needs two different children of one parent that is not parallel. */
static int check_skip(sli_compiler *compiler, const sli_row *row)
{
    const sling_chart *chart = compiler->chart;
    const uint32_t target = row->targets.states[0];
    const uint32_t parent = chart->nodes[target].parent;
    if (row->targets.count > 1 || sli_is_history(&chart->nodes[target]))
        return sli_reject(compiler, "SLING_SKIP_EXIT needs one real sibling as its target");
    if (row->source == target)
        return sli_reject(compiler, "SLING_SKIP_EXIT needs two different siblings; remove it");
    if (row->source == parent && (row->def->flags & SLING_EXTERNAL) && parent != SLI_ROOT)
        return sli_reject(compiler, "SLING_SKIP_EXIT clashes with SLING_EXTERNAL, which leaves the "
                                    "siblings' parent too; remove one");
    if (row->source == SLI_ROOT && parent != SLI_ROOT)
        return sli_reject(compiler, "SLING_SKIP_EXIT needs siblings; put the row on %s or a child",
                          sli_node_label(chart, parent).text);
    if (row->source != parent && chart->nodes[row->source].parent != parent)
        return sli_reject(compiler,
                          "SLING_SKIP_EXIT needs siblings, but %s is in %s and %s is in %s",
                          sli_node_label(chart, row->source).text,
                          sli_node_label(chart, chart->nodes[row->source].parent).text,
                          sli_node_label(chart, target).text, sli_node_label(chart, parent).text);
    if (chart->nodes[parent].kind == SLING_PARALLEL)
        return sli_reject(compiler,
                          "SLING_SKIP_EXIT needs siblings that take turns, but %s is parallel",
                          sli_node_label(chart, parent).text);
    return 1;
}

/* `row` is in an array, in the order added. It shares the targets of the row before, if it can. */
static int compile_row_targets(sli_compiler *compiler, sli_row *row)
{
    const sling_transition_def *def = row->def;
    if (row->number == 0 || def->to != row[-1].def->to || def->also_to != row[-1].def->also_to)
        return sli_compile_targets(compiler, "to", def->to, def->also_to, &row->targets);
    row->targets = row[-1].targets;
    return 1;
}

static int compile_row(sli_compiler *compiler, sli_row *row)
{
    const sling_chart *chart = compiler->chart;
    const sling_transition_def *def = row->def;
    compiler->row = def;
    row->source = sli_state_index(chart, def->from);
    if (def->from && !row->source)
        return sli_reject(compiler, "`from` names the unknown state #%u; add it, or correct the id",
                          (unsigned)def->from);
    if (sli_is_history(&chart->nodes[row->source]))
        return sli_reject(compiler,
                          "a history state is never active; give it an `initial` instead");
    if (!compile_row_targets(compiler, row) || !check_row_flags(compiler, def) ||
        !check_trigger(compiler, def))
        return 0;

    row->trigger = sli_has_event(def) ? sli_event_index(chart, def->on) : SLI_EVENTLESS;
    row->is_polled_once = (uint8_t)sli_is_polled_once(chart, def);
    compiler->chart->has_first_rows |= (uint8_t)sli_goes_first(row);
    if (def->to)
        find_reach(chart, row);
    return !(def->flags & SLING_SKIP_EXIT) || check_skip(compiler, row);
}

static void find_rows_of_states(sling_chart *chart)
{
    uint32_t at = 0;
    for (uint32_t state = 0; state < chart->node_count; state++) {
        sli_node *node = &chart->nodes[state];
        node->first_row = node->first_eventless = at;
        for (; at < chart->row_count && chart->rows[at].source == state; at++)
            node->first_eventless += chart->rows[at].trigger != SLI_EVENTLESS;
        node->row_end = at;
    }
}

int sli_compile_rows(sli_compiler *compiler)
{
    enum { NUMBER_BITS = 20, TRIGGER_BITS = 17 };
    sling_chart *chart = compiler->chart;
    const uint32_t count = chart->description.tables[SLI_TRANSITIONS].count;
    sli_row *as_added = sli_arena_allocate(&compiler->scratch, count, sizeof *as_added);
    uint64_t *keys = sli_arena_allocate(&compiler->scratch, count, sizeof *keys);
    chart->rows = sli_arena_allocate(compiler->arena, count, sizeof *chart->rows);
    if (!as_added || !keys || !chart->rows)
        return sli_reject_for_memory(compiler);

    for (uint32_t number = 0; number < count; number++) {
        sli_row *row = &as_added[number];
        row->def = &sli_transition_defs(&chart->description)[number];
        row->number = number;
        if (!compile_row(compiler, row))
            return 0;
        keys[number] =
            ((uint64_t)row->source << TRIGGER_BITS | row->trigger) << NUMBER_BITS | number;
    }
    sli_sort(keys, count);
    for (uint32_t i = 0; i < count; i++)
        chart->rows[i] = as_added[keys[i] & ((1U << NUMBER_BITS) - 1)];
    chart->row_count = count;
    find_rows_of_states(chart);
    return 1;
}
