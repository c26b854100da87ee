/* sling_check() and the wording of its findings. */
#include "check.h"
#include "label.h"

enum { MOST_STATES_NAMED = 12 };

/* A row whose number is past the last has no members set. */
static sling_transition_def numbered_row(const sling_chart *chart, uint32_t number)
{
    return number < chart->row_count ? sli_transition_defs(&chart->description)[number]
                                     : (sling_transition_def){0};
}

static void report_all(const sli_checker *checker, sling_finding_fn report, void *context)
{
    const sling_chart *chart = checker->chart;
    for (uint32_t n = 1; n < chart->node_count; n++)
        if (!checker->states[n].is_reached && !sli_is_history(&chart->nodes[n]))
            report(&(sling_finding){chart, SLING_FINDING_UNREACHABLE, chart->nodes[n].id,
                                    SLING_NO_ROW, SLING_NO_ROW, 0},
                   context);
    for (uint32_t r = 0; r < chart->row_count; r++)
        if (checker->rows[r].finding)
            report(&(sling_finding){chart, checker->rows[r].finding, numbered_row(chart, r).from, r,
                                    checker->rows[r].other_row, 0},
                   context);
    for (uint32_t n = 1; n < chart->node_count; n++)
        if (checker->states[n].starts_loop)
            report(&(sling_finding){chart, SLING_FINDING_LOOP, chart->nodes[n].id,
                                    sli_forced_row(chart, n), SLING_NO_ROW, 0},
                   context);
    for (uint32_t v = 1; v <= chart->symbols.variable_count; v++)
        if (!chart->symbols.variables[v].is_read)
            report(&(sling_finding){chart, SLING_FINDING_UNREAD, 0, SLING_NO_ROW, SLING_NO_ROW,
                                    chart->symbols.variables[v].def.id},
                   context);
}

/* A row that does the least still enters a history state, or a target with SLING_REENTER. If only
 * parallel states lie between that target and the source, the source exits too. */
static sli_checked_row describe_row(const sli_node *nodes, const sli_row *row)
{
    sli_checked_row checked = {.domain = row->reach == SLI_FIXED_EXITS ? row->domain : row->source,
                               .is_least = row->reach == SLI_LEAST_EXITS};
    for (uint32_t i = 0; row->reach == SLI_LEAST_EXITS && i < row->targets.count; i++) {
        const sli_node *target = &nodes[row->targets.states[i]];
        if (!(row->def->flags & SLING_REENTER) && !sli_is_history(target))
            continue;
        uint32_t above = target->parent;
        while (nodes[above].kind == SLING_PARALLEL)
            above = nodes[above].parent;
        checked.domain = above < row->source ? row->domain : checked.domain;
        checked.is_least = 0;
    }
    return checked;
}

static void describe_chart(const sli_checker *checker)
{
    const sling_chart *chart = checker->chart;
    const sli_row **rows = checker->as_added;
    for (uint32_t i = 0; i < chart->row_count; i++)
        checker->rows[rows[i]->number] = i > 0 && sli_move_alike(rows[i], rows[i - 1])
                                             ? checker->rows[rows[i - 1]->number]
                                             : describe_row(chart->nodes, rows[i]);
    for (uint32_t n = chart->node_count - 1; n != SLI_ROOT; n--)
        checker->states[chart->nodes[n].parent].has_holder_below |=
            chart->nodes[n].holds | checker->states[n].has_holder_below;
}

sling_status sling_check(const sling_chart *chart, const sling_state_id *changes, size_t count,
                         sling_finding_fn report, void *context)
{
    if (!chart || !report || (count && !changes))
        return SLING_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (sli_state_index(chart, changes[i]) == SLI_ROOT)
            return SLING_ERROR_UNKNOWN_STATE;

    sli_arena arena = {.options = &chart->description.options};
    sli_checker checker = {chart, &arena, sli_rows_as_added(chart, &arena), NULL, NULL};
    checker.rows = sli_arena_take(&arena, chart->row_count, sizeof *checker.rows);
    checker.states = sli_arena_take(&arena, chart->node_count, sizeof *checker.states);
    if (checker.as_added && checker.rows && checker.states) {
        describe_chart(&checker);
        sli_find_shadowed(&checker);
        sli_find_reachable(&checker, changes, count);
        sli_find_loops(&checker);
        sli_find_repeats(&checker);
        if (!arena.failed)
            report_all(&checker, report, context);
    }
    sli_arena_release(&arena);
    return arena.failed ? SLING_ERROR_MEMORY : SLING_OK;
}

/* `Idle -> Walk (move [can_walk])` */
static void write_row(sli_writer *w, uint32_t number)
{
    const sling_transition_def row = numbered_row(w->chart, number);
    sli_write_state(w, row.from);
    sling_state_id target = row.to;
    for (size_t i = 0; target && i < MOST_STATES_NAMED; i++) {
        sli_write_plain(w, i ? ", " : " -> ");
        sli_write_state(w, target);
        target = row.also_to ? row.also_to[i] : 0;
    }
    sli_write_plain(w, target ? ", ... (" : " (");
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
    const sling_transition_def row = numbered_row(w->chart, number);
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
    const sling_transition_def row = numbered_row(w->chart, finding->row);
    const int has_trigger = sli_has_event(&row) || sli_has_after(&row);
    if (!sli_has_event(&row) && !row.to && !sli_has_action(&row))
        return "it does nothing, so remove it";
    if (finding->kind == SLING_FINDING_TOO_LATE)
        return "shorten its time, or guard the other";
    const sling_transition_def other = numbered_row(w->chart, finding->other_row);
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
