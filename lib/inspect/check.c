/* sling_check() and the wording of its findings. */
#include "check.h"
#include "label.h"

static void report_all(const sli_outline *outline, const unsigned char *reached,
                       const sli_verdict *verdicts, sling_finding_fn report, void *context)
{
    const sling_chart *chart = outline->chart;
    for (uint32_t n = 1; n < outline->node_count; n++) {
        const sli_outline_node *node = &outline->nodes[n];
        if (!reached[n] && !sli_node_is_history(node))
            report(&(sling_finding){chart, SLING_FINDING_UNREACHABLE, node->id, SLING_NO_ROW,
                                    SLING_NO_ROW},
                   context);
    }
    for (uint32_t r = 0; r < outline->row_count; r++)
        if (verdicts[r].kind)
            report(&(sling_finding){chart, verdicts[r].kind, sli_row_def(chart, r).from, r,
                                    verdicts[r].other_row},
                   context);
}

static sling_status check_outline(const sli_outline *outline, const sling_state_id *changes,
                                  size_t count, sling_finding_fn report, void *context)
{
    for (size_t i = 0; i < count; i++)
        if (sli_node_of(outline, changes[i]) == SLI_ROOT)
            return SLING_ERROR_UNKNOWN_STATE;

    sli_verdict *verdicts = sli_allocate(outline->options, outline->row_count, sizeof *verdicts);
    unsigned char *reached = sli_allocate(outline->options, outline->node_count, sizeof *reached);
    sling_status status =
        verdicts && reached ? sli_find_shadowed(outline, verdicts) : SLING_ERROR_MEMORY;
    if (status == SLING_OK)
        status = sli_find_reachable(outline, verdicts, changes, count, reached);
    if (status == SLING_OK)
        report_all(outline, reached, verdicts, report, context);
    sli_release(outline->options, verdicts);
    sli_release(outline->options, reached);
    return status;
}

sling_status sling_check(const sling_chart *chart, const sling_state_id *changes, size_t count,
                         sling_finding_fn report, void *context)
{
    if (!chart || !report || (count && !changes))
        return SLING_ERROR_ARGUMENT;
    sli_outline outline;
    sling_status status = sli_outline_init(&outline, chart);
    if (status == SLING_OK)
        status = check_outline(&outline, changes, count, report, context);
    sli_outline_free(&outline);
    return status;
}

/* `Idle -> Walk (move [can_walk])` */
static void write_row(sli_writer *w, uint32_t number)
{
    const sling_transition_def row = sli_row_def(w->chart, number);
    sli_write_state(w, row.from);
    const char *separator = " -> ";
    for (sli_target_ids t = sli_row_targets(&row); t.first; t = sli_next_target(t)) {
        sli_write_plain(w, separator);
        sli_write_state(w, t.first);
        separator = ", ";
    }
    sli_write_plain(w, " (");
    sli_write_event(w, &row);
    sli_write_terms(w, &row);
    sli_write_plain(w, ")");
}

static void write_finding(sli_writer *w, const sling_finding *finding)
{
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
    sli_write_plain(w, is_late ? " always leaves first; shorten its time, or guard the other"
                               : "; put it first, or guard the other");
}

size_t sling_finding_format(const sling_finding *finding, char *text, size_t capacity)
{
    sli_writer w = {.chart = finding ? finding->chart : NULL,
                    .text = sli_text_begin(text, capacity)};
    if (w.chart)
        write_finding(&w, finding);
    return w.text.length;
}
