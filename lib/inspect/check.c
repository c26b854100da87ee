/* sling_check() and the wording of its findings. */
#include "check.h"
#include "label.h"

enum { MOST_STATES_NAMED = 12 };

static void report_all(const sli_outline *outline, const unsigned char *reached,
                       const unsigned char *starts_loop, const sli_verdict *verdicts,
                       sling_finding_fn report, void *context)
{
    const sling_chart *chart = outline->chart;
    for (uint32_t n = 1; n < outline->node_count; n++) {
        const sli_outline_node *node = &outline->nodes[n];
        if (!reached[n] && !sli_node_is_history(node))
            report(&(sling_finding){chart, SLING_FINDING_UNREACHABLE, node->id, SLING_NO_ROW,
                                    SLING_NO_ROW, 0},
                   context);
    }
    for (uint32_t r = 0; r < outline->row_count; r++)
        if (verdicts[r].kind)
            report(&(sling_finding){chart, verdicts[r].kind, sli_row_def(chart, r).from, r,
                                    verdicts[r].other_row, 0},
                   context);
    for (uint32_t n = 1; n < outline->node_count; n++)
        if (starts_loop[n])
            report(&(sling_finding){chart, SLING_FINDING_LOOP, outline->nodes[n].id,
                                    sli_forced_row(chart, n), SLING_NO_ROW, 0},
                   context);
    for (uint32_t v = 1; v <= chart->symbols.variable_count; v++)
        if (!chart->symbols.variables[v].is_read)
            report(&(sling_finding){chart, SLING_FINDING_UNREAD, 0, SLING_NO_ROW, SLING_NO_ROW,
                                    chart->symbols.variables[v].def.id},
                   context);
}

static sling_status check_outline(const sli_outline *outline, const sling_state_id *changes,
                                  size_t count, sling_finding_fn report, void *context)
{
    for (size_t i = 0; i < count; i++)
        if (sli_node_of(outline, changes[i]) == SLI_ROOT)
            return SLING_ERROR_UNKNOWN_STATE;

    sli_verdict *verdicts = sli_arena_take(outline->arena, outline->row_count, sizeof *verdicts);
    unsigned char *reached = sli_arena_take(outline->arena, outline->node_count, 1);
    unsigned char *starts_loop = sli_arena_take(outline->arena, outline->node_count, 1);
    if (!verdicts || !reached || !starts_loop)
        return SLING_ERROR_MEMORY;
    sli_find_shadowed(outline, verdicts);
    sli_find_reachable(outline, verdicts, changes, count, reached);
    sli_find_loops(outline, reached, starts_loop);
    sli_find_repeats(outline, reached, verdicts);
    if (outline->arena->failed)
        return SLING_ERROR_MEMORY;
    report_all(outline, reached, starts_loop, verdicts, report, context);
    return SLING_OK;
}

sling_status sling_check(const sling_chart *chart, const sling_state_id *changes, size_t count,
                         sling_finding_fn report, void *context)
{
    if (!chart || !report || (count && !changes))
        return SLING_ERROR_ARGUMENT;
    sli_arena arena = {.options = &chart->description.options};
    sli_outline outline;
    const sling_status status = sli_outline_init(&outline, chart, &arena)
                                    ? check_outline(&outline, changes, count, report, context)
                                    : SLING_ERROR_MEMORY;
    sli_arena_release(&arena);
    return status;
}

/* `Idle -> Walk (move [can_walk])` */
static void write_row(sli_writer *w, uint32_t number)
{
    const sling_transition_def row = sli_row_def(w->chart, number);
    sli_write_state(w, row.from);
    sli_target_ids t = sli_row_targets(&row);
    for (int count = 0; t.first && count < MOST_STATES_NAMED; t = sli_next_target(t), count++) {
        sli_write_plain(w, count ? ", " : " -> ");
        sli_write_state(w, t.first);
    }
    sli_write_plain(w, t.first ? ", ..." : "");
    sli_write_plain(w, " (");
    sli_write_event(w, &row);
    sli_write_terms(w, &row);
    sli_write_plain(w, ")");
}

static void write_loop_finding(sli_writer *w, sling_state_id first)
{
    const uint32_t start = sli_state_index(w->chart, first);
    sli_write_plain(w, "endless loop: ");
    sli_write_state(w, first);
    uint32_t at = start;
    int count = 0;
    do {
        at = sli_forced_successor(w->chart, at);
        sli_write_plain(w, " -> ");
        sli_write_state(w, w->chart->nodes[at].id);
    } while (at != start && ++count < MOST_STATES_NAMED);
    sli_write(w, "%s; give one of its transitions an event, or remove that transition",
              at == start ? "" : " -> ...");
}

static void write_repeat_finding(sli_writer *w, uint32_t number)
{
    const sling_transition_def row = sli_row_def(w->chart, number);
    const uint32_t target = sli_state_index(w->chart, row.to);
    sli_write_plain(w, "endless loop: transition ");
    write_row(w, number);
    sli_write_plain(w, " is taken again and again while its condition is true; give it an event");
    if (!row.to) {
        sli_write_plain(w, ", a target, or a script that makes the condition false");
    } else if (!sli_contains(w->chart, target, sli_state_index(w->chart, row.from))) {
        sli_write_plain(w, ", or make its condition: not In('");
        sli_write_state(w, row.to);
        sli_write_plain(w, "') and (the old condition)");
    }
}

static const char *advice_for_finding(const sli_writer *w, const sling_finding *finding)
{
    const sling_transition_def row = sli_row_def(w->chart, finding->row);
    const int has_trigger = sli_has_event(&row) || sli_has_after(&row);
    if (!sli_has_event(&row) && !row.to && !sli_has_action(&row))
        return "it does nothing, so remove it";
    if (finding->kind == SLING_FINDING_TOO_LATE)
        return "shorten its time, or guard the other";
    const sling_transition_def other = sli_row_def(w->chart, finding->other_row);
    if ((other.flags & SLING_FIRST) && !sli_has_after(&other) &&
        (other.from != row.from || !(row.flags & SLING_FIRST)))
        return "the other is marked to go first, so guard it, or remove this one";
    /* If it came first, a row that keeps its source active would be taken again and again. */
    const int stays = !row.to || sli_contains(w->chart, sli_state_index(w->chart, row.from),
                                              sli_state_index(w->chart, row.to));
    if (has_trigger || !stays)
        return "put it first, or guard the other";
    return sli_has_action(&row) ? "move its action to the other, and remove it" : "remove it";
}

static void write_finding(sli_writer *w, const sling_finding *finding)
{
    if (finding->kind == SLING_FINDING_UNREAD) {
        const sli_variable *found = sli_find_variable(w->chart, finding->variable);
        const char *name = found ? found->def.name : NULL;
        sli_write(w, "no expression reads the variable \"");
        sli_write_plain(w, name ? name : "");
        sli_write(w, "\"; remove it, unless the host reads it");
        return;
    }
    if (finding->kind == SLING_FINDING_LOOP) {
        write_loop_finding(w, finding->state);
        return;
    }
    if (finding->kind == SLING_FINDING_REPEATS) {
        write_repeat_finding(w, finding->row);
        return;
    }
    if (finding->kind == SLING_FINDING_UNREACHABLE) {
        const char *quote = sling_state_name(w->chart, finding->state) ? "\"" : "";
        sli_write(w, "%s%s", *quote ? "state " : "", quote);
        sli_write_state(w, finding->state);
        sli_write(w, "%s is unreachable; add a transition to it, or remove it", quote);
        return;
    }
    const int is_late = finding->kind == SLING_FINDING_TOO_LATE;
    sli_write_plain(w, "transition ");
    write_row(w, finding->row);
    sli_write_plain(w, is_late ? " comes too late, as " : " is shadowed by the earlier ");
    write_row(w, finding->other_row);
    sli_write(w, "%s; %s", is_late ? " always leaves first" : "", advice_for_finding(w, finding));
}

size_t sling_finding_format(const sling_finding *finding, char *text, size_t capacity)
{
    sli_writer w = {.chart = finding ? finding->chart : NULL,
                    .text = sli_text_begin(text, capacity)};
    if (w.chart)
        write_finding(&w, finding);
    return w.text.length;
}
