/* Finds the rows that are never taken, because of other rows of the same state, or because of an
 * ancestor's row that goes first. */
#include "check.h"

/* A list of the unguarded rows without an event, and then one for each of the chart's event
 * indices, of which the first is that of any event. */
enum { LIST_NO_EVENT, LIST_ANY_EVENT };

typedef struct row_link {
    const sli_row *row;
    struct row_link *next;
} row_link;

/* It counts as empty for any state but the source of its rows. */
typedef struct row_list {
    row_link *first, *last;
} row_list;

typedef struct shadow_search {
    const sli_checker *checker;
    row_list *lists;
    row_link *links; /* by row's number */
} shadow_search;

static row_list *list_for(const shadow_search *s, uint32_t trigger)
{
    return &s->lists[trigger == SLI_EVENTLESS ? LIST_NO_EVENT : LIST_ANY_EVENT + trigger];
}

static const row_link *earlier_rows(const row_list *list, const sli_row *row)
{
    return list->first && list->first->row->source == row->source ? list->first : NULL;
}

static void add_to_list(const shadow_search *s, const sli_row *row)
{
    row_list *list = list_for(s, row->trigger);
    row_link *link = &s->links[row->number];
    link->row = row;
    *(earlier_rows(list, row) ? &list->last->next : &list->first) = link;
    list->last = link;
}

static uint64_t closing_time(const sli_row *row)
{
    return row->def->until ? row->def->until : SLING_NEVER;
}

/* Whether a hold can stop a row, which then lets later rows try. A held row keeps its event, unless
 * that was buffered, which takes a store. */
static int can_be_held(const sli_checker *checker, const sli_row *row)
{
    const sli_node *nodes = checker->chart->nodes;
    if (!row->def->to || (row->def->flags & SLING_FORCE) ||
        (row->trigger != SLI_EVENTLESS && !checker->chart->layout.store_length))
        return 0;
    int is_held = checker->states[row->source].has_holder_below;
    for (uint32_t n = row->source; n != checker->rows[row->number].domain; n = nodes[n].parent)
        is_held |= nodes[n].holds ||
                   (nodes[n].kind == SLING_PARALLEL && checker->states[n].has_holder_below);
    return is_held;
}

/* Whether, at a time when both apply, an unguarded row always wins over a later one. */
static int beats(const sli_checker *checker, const sli_row *earlier, const sli_row *later)
{
    const sli_checked_row *first = &checker->rows[earlier->number];
    const sli_checked_row *second = &checker->rows[later->number];
    const int is_held_too = !(later->def->flags & SLING_FORCE) && second->domain != later->source &&
                            second->domain <= first->domain;
    if (!is_held_too && can_be_held(checker, earlier))
        return 0;
    if (earlier->trigger != SLI_EVENTLESS)
        return 1;
    /* A row that does the least is not taken while its targets are active. */
    const int has_same_target =
        earlier->def->to == later->def->to && !earlier->def->also_to && !later->def->also_to;
    return !first->is_least || (second->is_least && has_same_target);
}

/* The time from which a row may still be taken, and the first row that pushed it back. */
typedef struct cover {
    const sli_row *row;
    uint64_t until;
    uint32_t first;
} cover;

static void extend_cover(const shadow_search *s, uint32_t trigger, cover *c)
{
    for (const row_link *link = earlier_rows(list_for(s, trigger), c->row);
         link && c->until < closing_time(c->row); link = link->next) {
        const sli_row *earlier = link->row;
        if (earlier->def->after <= c->until && c->until < closing_time(earlier) &&
            beats(s->checker, earlier, c->row)) {
            c->until = closing_time(earlier);
            c->first = sli_min(c->first, earlier->number);
        }
    }
}

/* The first of the earlier rows whose windows, together, cover this one's; or SLING_NO_ROW. */
static uint32_t find_cover(const shadow_search *s, const sli_row *row)
{
    cover c = {.row = row, .until = row->def->after, .first = SLING_NO_ROW};
    uint64_t before = 0;
    do {
        before = c.until;
        uint32_t trigger = row->trigger;
        extend_cover(s, trigger, &c);
        while (trigger != SLI_EVENTLESS && trigger != SLI_ANY_EVENT) {
            trigger = s->checker->chart->events[trigger].family;
            extend_cover(s, trigger, &c);
        }
    } while (c.until != before);
    return c.until >= closing_time(row) ? c.first : SLING_NO_ROW;
}

/* An ancestor's row that goes first, and takes all of this row's events; or SLING_NO_ROW. */
static uint32_t find_cover_above(const sli_checker *checker, const sli_row *row)
{
    const sling_chart *chart = checker->chart;
    uint32_t state = row->source;
    while (chart->has_first_rows && row->trigger != SLI_EVENTLESS && state != SLI_ROOT) {
        state = chart->nodes[state].parent;
        for (const sli_row *above = NULL;
             (above = sli_next_row_for(chart, state, row->trigger, above)) != NULL;)
            if (sli_goes_first(above) && !sli_is_guarded(above->def) &&
                !sli_has_window(above->def) && !can_be_held(checker, above))
                return above->number;
    }
    return SLING_NO_ROW;
}

/* Whether an unguarded row is sure to end each stay in its source. A timer is not if a history can
 * resume that stay, as the timer does not fire again there. */
static int ends_each_stay(const sli_checker *checker, const sli_row *row)
{
    const sli_node *nodes = checker->chart->nodes;
    const uint32_t domain = checker->rows[row->number].domain;
    if (row->trigger != SLI_EVENTLESS || domain == row->source || can_be_held(checker, row))
        return 0;
    for (uint32_t n = nodes[row->source].parent; row->fired_cell && n != domain;
         n = nodes[n].parent)
        if (nodes[n].pause && nodes[n].pause->depth >= nodes[row->source].depth)
            return 0;
    return 1;
}

static int opens_before(const sli_row *row, const sli_row *other)
{
    return !other || row->def->after < other->def->after ||
           (row->def->after == other->def->after && row->number < other->number);
}

/* For a state's rows that go first, or for its others. Returns the row so far that is sure to end
 * each stay in the state soonest, or NULL. */
static const sli_row *check_in_order(const shadow_search *s, const sli_node *node, int go_first,
                                     const sli_row *first_exit)
{
    const sli_checker *checker = s->checker;
    for (uint32_t i = node->first_row; i < node->row_end; i++) {
        const sli_row *row = checker->as_added[i];
        if (sli_goes_first(row) != go_first)
            continue;
        const uint32_t above = find_cover_above(checker, row);
        const uint32_t winner = above != SLING_NO_ROW ? above : find_cover(s, row);
        if (winner != SLING_NO_ROW) {
            sli_note_finding(checker, row, SLING_FINDING_SHADOWED, winner);
        } else if (!sli_is_guarded(row->def) && !row->after_cell && !row->until_cell) {
            /* A timer is taken once, so it wins only by leaving. */
            if (!row->fired_cell)
                add_to_list(s, row);
            if (ends_each_stay(checker, row) && opens_before(row, first_exit))
                first_exit = row;
        }
    }
    return first_exit;
}

static void check_late_rows(const sli_checker *checker, const sli_node *node,
                            const sli_row *first_exit)
{
    const uint32_t stay = first_exit->def->after;
    for (uint32_t i = node->first_row; i < node->row_end; i++) {
        const sli_row *row = checker->as_added[i];
        const uint32_t after = row->def->after;
        if (checker->rows[row->number].finding || after == 0)
            continue;
        if (after > stay || (after == stay && row->trigger != SLI_EVENTLESS))
            sli_note_finding(checker, row, SLING_FINDING_TOO_LATE, first_exit->number);
        else if (after == stay && row->number > first_exit->number)
            sli_note_finding(checker, row, SLING_FINDING_SHADOWED, first_exit->number);
    }
}

void sli_find_shadowed(const sli_checker *checker)
{
    const sling_chart *chart = checker->chart;
    shadow_search s = {.checker = checker};
    s.lists = sli_arena_take(checker->arena, LIST_ANY_EVENT + chart->event_count, sizeof *s.lists);
    s.links = sli_arena_take(checker->arena, chart->row_count, sizeof *s.links);
    if (!s.lists || !s.links)
        return;
    for (const sli_node *node = chart->nodes; node < chart->nodes + chart->node_count; node++) {
        const sli_row *first_exit = check_in_order(&s, node, 0, check_in_order(&s, node, 1, NULL));
        if (first_exit)
            check_late_rows(checker, node, first_exit);
    }
}
