/* What a row would exit, and which of two rows wins when both would exit the same state. */
#include "select.h"

uint32_t sli_selection_words(uint32_t slot_count)
{
    return (uint32_t)sli_words_for(slot_count *
                                   (sizeof(sli_found) + sizeof(sli_move) + sizeof(uint32_t)));
}

uint32_t sli_least_domain(const sli_view *view, uint32_t target, uint32_t flags)
{
    const sli_node *nodes = view->chart->nodes;
    if (sli_is_active(view, target) && !(flags & SLING_REENTER))
        return SLI_NONE;
    uint32_t domain = nodes[target].parent;
    while (!sli_is_active(view, domain) || nodes[domain].kind == SLING_PARALLEL)
        domain = nodes[domain].parent;
    return domain;
}

void sli_find_domains(const sli_view *view, sli_selection *selection, const sli_row *row)
{
    uint32_t *domains = selection->domains;
    uint32_t count = 0;
    if (row->reach == SLI_FIXED_EXITS)
        domains[count++] = row->domain;
    for (uint32_t i = 0; row->reach == SLI_LEAST_EXITS && i < row->targets.count; i++) {
        const uint32_t domain = sli_least_domain(view, row->targets.states[i], row->def->flags);
        if (domain == SLI_NONE ||
            (count > 0 && sli_contains(view->chart, domains[count - 1], domain)))
            continue;
        while (count > 0 && sli_contains(view->chart, domain, domains[count - 1]))
            count--;
        domains[count++] = domain;
    }
    selection->domain_count = count;
}

void sli_selection_prune(sli_selection *selection)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < selection->move_count; i++)
        if (selection->found[selection->moves[i].found].row)
            selection->moves[kept++] = selection->moves[i];
    selection->move_count = kept;
    selection->row_count = 0;
    for (uint32_t i = 0; i < selection->found_count; i++)
        selection->row_count += selection->found[i].row != NULL;
}

/* A selected row that would exit some of the same states as `row`; with `winning`, only one that
 * wins over it. Rows are found in the chart's order, so the search from the end is short. */
static sli_found *find_rival(const sling_chart *chart, const sli_selection *selection,
                             const sli_row *row, int winning)
{
    for (uint32_t d = 0; d < selection->domain_count; d++) {
        const uint32_t domain = selection->domains[d];
        for (uint32_t i = selection->move_count; i-- > 0;) {
            const sli_move *move = &selection->moves[i];
            sli_found *rival = &selection->found[move->found];
            const int wins = !sli_contains(chart, rival->row->source, row->source);
            if (sli_domains_overlap(chart, domain, move->domain) && (wins || !winning))
                return rival;
            if (move->domain < domain)
                break;
        }
    }
    return NULL;
}

static void report_preempted(sli_run *run, const sli_row *row)
{
    sli_set_row(run, row);
    sli_trace(run, SLING_TRACE_PREEMPTED, row->source, row);
}

/* Returns 0 if the row loses. */
static int settle_conflicts(sli_run *run, sli_selection *selection, const sli_row *row)
{
    const sling_chart *chart = run->view.chart;
    if (find_rival(chart, selection, row, 1)) {
        report_preempted(run, row);
        return 0;
    }
    for (sli_found *loser; (loser = find_rival(chart, selection, row, 0)) != NULL;) {
        report_preempted(run, loser->row);
        loser->row = NULL;
        sli_selection_prune(selection);
    }
    return 1;
}

void sli_selection_add(sli_run *run, sli_selection *selection, const sli_row *row)
{
    sli_selection_expand(run, selection);
    sli_find_domains(&run->view, selection, row);
    if (selection->move_count > 0 && !settle_conflicts(run, selection, row))
        return;
    SLI_ASSERT(selection->found_count < run->view.chart->layout.slot_count);
    for (uint32_t d = 0; d < selection->domain_count; d++) {
        uint32_t at = selection->move_count++;
        for (; at > 0 && selection->moves[at - 1].domain > selection->domains[d]; at--)
            selection->moves[at] = selection->moves[at - 1];
        selection->moves[at] = (sli_move){selection->found_count, selection->domains[d]};
    }
    selection->found[selection->found_count++].row = row;
    selection->row_count++;
}

void sli_selection_expand(sli_run *run, sli_selection *selection)
{
    const sli_candidate *plan = selection->plan;
    if (!plan)
        return;
    selection->plan = NULL;
    selection->row_count = 0;
    sli_selection_add(run, selection, plan->row);
}

const sli_row *sli_make_change_row(sli_change_row *change, const sli_view *view, uint32_t target,
                                   uint32_t flags)
{
    const sli_node *nodes = view->chart->nodes;
    change->target = (uint16_t)target;
    change->def = (sling_transition_def){
        .from = nodes[sli_active_leaf(view, 0)].id, .to = nodes[target].id, .flags = flags};
    change->row = (sli_row){.def = &change->def,
                            .targets = {&change->target, 1},
                            .number = SLING_NO_ROW,
                            .source = SLI_ROOT,
                            .reach = SLI_LEAST_EXITS};
    return &change->row;
}

sling_status sli_check_change(const sli_view *view, uint32_t target, uint32_t flags)
{
    const sli_node *node = &view->chart->nodes[target];
    if (!(flags & SLING_SKIP_EXIT) || sli_is_active(view, target))
        return SLING_OK;
    const int has_sibling_to_leave = !sli_is_history(node) && sli_is_active(view, node->parent) &&
                                     view->chart->nodes[node->parent].kind != SLING_PARALLEL;
    return has_sibling_to_leave ? SLING_OK : SLING_ERROR_NOT_SIBLINGS;
}
