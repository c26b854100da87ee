#include "hold.h"

int sli_is_holding(const sli_view *view, uint32_t state)
{
    const sli_node *node = &view->chart->nodes[state];
    if (!node->holds)
        return 0;
    if ((node->def->flags & SLING_HOLD_UNTIL_READY) &&
        !(view->cells[node->flags_cell] & SLI_SAID_READY))
        return 1;
    return sli_has_hold_time(view, node) && sli_age(view, state) < sli_hold_time(view, node);
}

uint32_t sli_holder_below(const sli_view *view, uint32_t ancestor)
{
    const sli_node *nodes = view->chart->nodes;
    const uint32_t slot_end = nodes[ancestor].slot + nodes[ancestor].slot_count;
    for (uint32_t slot = nodes[ancestor].slot; slot < slot_end; slot++)
        for (uint32_t state = sli_active_leaf(view, slot);
             state > ancestor && nodes[state].slot == slot; state = nodes[state].parent)
            if (sli_is_holding(view, state))
                return state;
    return 0;
}

uint32_t sli_find_holder(const sli_view *view, const sli_row *row)
{
    if (!view->chart->has_holds || (row->def->flags & SLING_FORCE))
        return 0;
    if (row->reach == SLI_FIXED_EXITS)
        return sli_holder_below(view, row->domain);
    uint32_t holder = 0;
    for (uint32_t i = 0; !holder && i < row->targets.count; i++) {
        const uint32_t domain = sli_least_domain(view, row->targets.states[i], row->def->flags);
        holder = domain == SLI_NONE ? 0 : sli_holder_below(view, domain);
    }
    return holder;
}

const sli_row *sli_waiting_row(const sli_view *view, const sli_entry *entry, sli_change_row *change)
{
    if (entry->kind == SLI_WAITING_ROW)
        return &view->chart->rows[entry->subject];
    return sli_make_change_row(change, view, entry->subject, entry->flags);
}

static void drop(sli_run *run, sli_entry *entry)
{
    sli_change_row change;
    const sli_row *row = sli_waiting_row(&run->view, entry, &change);
    const sling_call interrupted = run->call;
    sli_set_cause(run, entry->event, sli_entry_payload(entry), entry->size);
    sli_set_row(run, row);
    sli_trace(run, SLING_TRACE_DROPPED, row->source, row);
    run->call = interrupted;
    sli_store_remove(&run->view, entry);
}

/* The first move that could overlap a domain: the last that begins at or before it. */
static uint32_t first_move_near(const sli_selection *selection, uint32_t domain)
{
    uint32_t low = 0;
    for (uint32_t high = selection->move_count; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        if (selection->moves[middle].domain <= domain)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* Whether a row that is replacing would exit some of what lies below the domains just found. */
static int is_replaced(const sling_chart *chart, const sli_selection *selection)
{
    for (uint32_t d = 0; d < selection->domain_count; d++) {
        const uint32_t domain = selection->domains[d];
        for (uint32_t i = first_move_near(selection, domain);
             i < selection->move_count && selection->moves[i].domain < chart->nodes[domain].end;
             i++) {
            const sli_move *move = &selection->moves[i];
            if (selection->found[move->found].is_replacing &&
                sli_domains_overlap(chart, move->domain, domain))
                return 1;
        }
    }
    return 0;
}

/* One pass serves any number of regions. */
static void drop_replaced(sli_run *run, sli_selection *selection)
{
    const sli_view *view = &run->view;
    for (sli_entry *entry = NULL; (entry = sli_next_waiting(view, entry)) != NULL;) {
        sli_change_row change;
        sli_find_domains(view, selection, sli_waiting_row(view, entry, &change));
        if (is_replaced(view->chart, selection))
            drop(run, entry);
    }
}

static void begin_waiting(sli_run *run, const sli_row *row)
{
    const sli_view *view = &run->view;
    sli_entry entry = {.kind = SLI_WAITING_CHANGE, .event = run->call.event};
    if (row->number == SLING_NO_ROW) {
        entry.subject = row->targets.states[0];
        entry.flags = (uint8_t)row->def->flags;
    } else {
        entry.kind = SLI_WAITING_ROW;
        entry.subject = (uint32_t)(row - view->chart->rows);
    }
    /* The places can all be taken only if one is by a transition that was about to be released. */
    while (sli_store_add(view, entry, run->call.payload, run->call.payload_size) < 0)
        drop(run, sli_next_waiting(view, NULL));
}

sling_status sli_hold_back(sli_run *run, sli_selection *selection)
{
    const sli_view *view = &run->view;
    uint32_t any_holder = 0;
    sli_selection_expand(run, selection);
    for (uint32_t i = 0; view->chart->has_holds && i < selection->found_count; i++) {
        sli_found *found = &selection->found[i];
        found->holder = (uint16_t)(found->row ? sli_find_holder(view, found->row) : 0);
        found->is_replacing = found->holder != 0;
        any_holder |= found->holder;
    }
    if (!any_holder)
        return SLING_OK;

    const int fits = run->call.payload_size <= view->chart->description.options.payload_size;
    const int waits = fits && !run->dry_run;
    for (uint32_t i = 0; i < selection->found_count; i++) {
        const sli_found *found = &selection->found[i];
        if (found->holder) {
            sli_set_row(run, found->row);
            sli_trace(run, SLING_TRACE_BLOCKED, found->holder, found->row);
        }
    }
    if (waits)
        drop_replaced(run, selection);
    for (uint32_t i = 0; i < selection->found_count; i++) {
        sli_found *found = &selection->found[i];
        if (found->holder && waits)
            begin_waiting(run, found->row);
        found->row = found->holder ? NULL : found->row;
    }
    sli_selection_prune(selection);
    return fits ? SLING_BLOCKED : SLING_ERROR_PAYLOAD;
}

void sli_drop_overridden(sli_run *run, sli_selection *selection)
{
    uint32_t any_forced = 0;
    for (uint32_t i = 0; sli_waiting_count(&run->view) > 0 && i < selection->found_count; i++) {
        const sli_row *row = selection->found[i].row;
        selection->found[i].is_replacing = row && (row->def->flags & SLING_FORCE);
        any_forced |= selection->found[i].is_replacing;
    }
    if (any_forced)
        drop_replaced(run, selection);
}

void sli_drop_waiting_from(sli_run *run, uint32_t source)
{
    const sli_view *view = &run->view;
    for (sli_entry *entry = NULL; (entry = sli_next_waiting(view, entry)) != NULL;)
        if (entry->kind == SLI_WAITING_ROW && view->chart->rows[entry->subject].source == source)
            drop(run, entry);
}

sli_entry *sli_find_released(const sli_view *view)
{
    for (sli_entry *entry = NULL; (entry = sli_next_waiting(view, entry)) != NULL;) {
        sli_change_row change;
        if (!sli_find_holder(view, sli_waiting_row(view, entry, &change)))
            return entry;
    }
    return NULL;
}
