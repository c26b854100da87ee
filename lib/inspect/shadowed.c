/* Finds the rows that are never taken, because of other rows of the same state, or because of an
 * ancestor's row that goes first. */
#include "check.h"

/* A list of the unguarded rows without an event, and then one for each of the chart's event
 * indices, of which the first is that of any event. */
enum { LIST_NO_EVENT, LIST_ANY_EVENT };

typedef struct row_list {
    uint32_t node; /* whose rows these are: another state's list counts as empty */
    uint32_t count;
    uint32_t first;
    uint32_t last;
} row_list;

typedef struct row_info {
    sli_scope scope;
    uint64_t opens;
    uint64_t closes;
    sling_state_id only_target; /* 0 if it has none, or several */
    uint32_t next;              /* in its list */
    int has_event;
    int is_forced;
    int can_be_held; /* and then lets later rows try */
} row_info;

typedef struct shadow_search {
    const sli_outline *outline;
    row_list *lists;
    row_info *rows;
} shadow_search;

static row_list *list_of_event(const shadow_search *s, sling_event_id event)
{
    return &s->lists[LIST_ANY_EVENT + sli_event_index(s->outline->chart, event)];
}

static int can_exit_a_held_state(const sli_outline *outline, sli_scope scope)
{
    int held = outline->nodes[scope.source].holds_below != 0;
    for (uint32_t n = scope.source; n != scope.domain; n = outline->nodes[n].parent) {
        const sli_outline_node *node = &outline->nodes[n];
        held |= node->holds || (node->kind == SLING_PARALLEL && node->holds_below);
    }
    return held;
}

static row_info info_of(const sli_outline *outline, const sling_transition_def *row,
                        sli_scope scope)
{
    row_info info = {
        .scope = scope,
        .opens = row->after,
        .closes = row->until ? row->until : SLING_NEVER,
        .only_target = sli_next_target(sli_row_targets(row)).first ? 0 : row->to,
        .has_event = sli_has_event(row),
        .is_forced = (row->flags & SLING_FORCE) != 0,
    };
    /* A held row keeps its event, unless that was buffered, which takes a store. */
    info.can_be_held = row->to && !info.is_forced &&
                       (!info.has_event || outline->chart->layout.store_length) &&
                       can_exit_a_held_state(outline, info.scope);
    return info;
}

/* Whether, at a time when both apply, an unguarded row always wins over a later one. */
static int beats(const row_info *earlier, const row_info *later)
{
    if (earlier->can_be_held && (later->is_forced || !later->scope.exits_source ||
                                 later->scope.domain > earlier->scope.domain))
        return 0;
    if (earlier->has_event)
        return 1;
    /* A row that does the least it can is not taken while its targets are active. */
    if (earlier->scope.is_least && !(later->scope.is_least && later->only_target &&
                                     later->only_target == earlier->only_target))
        return 0;
    /* A timer is taken once, so it wins only by leaving, and that is found elsewhere. */
    return earlier->opens == 0;
}

/* The time from which a row may still be taken, and the first row that pushed it back. */
typedef struct cover {
    const row_info *row;
    uint64_t until;
    uint32_t first;
} cover;

static void extend_cover(const shadow_search *s, const row_list *list, cover *c)
{
    if (list->node != c->row->scope.source)
        return;
    uint32_t r = list->first;
    for (uint32_t i = 0; i < list->count && c->until < c->row->closes; i++, r = s->rows[r].next) {
        const row_info *earlier = &s->rows[r];
        if (earlier->opens <= c->until && c->until < earlier->closes && beats(earlier, c->row)) {
            c->until = earlier->closes;
            c->first = r < c->first ? r : c->first;
        }
    }
}

/* The first of the earlier rows whose windows, together, cover this one's; or SLING_NO_ROW. */
static uint32_t find_cover(const shadow_search *s, const row_info *row, sling_event_id on)
{
    cover c = {.row = row, .until = row->opens, .first = SLING_NO_ROW};
    uint64_t before = 0;
    do {
        before = c.until;
        for (sling_event_id event = on; event; event = sling_event_family(s->outline->chart, event))
            extend_cover(s, list_of_event(s, event), &c);
        extend_cover(s, &s->lists[row->has_event ? LIST_ANY_EVENT : LIST_NO_EVENT], &c);
    } while (c.until != before);
    return c.until >= row->closes ? c.first : SLING_NO_ROW;
}

static void add_to_list(shadow_search *s, uint32_t r, sling_event_id on)
{
    const row_info *row = &s->rows[r];
    row_list *list = row->has_event ? list_of_event(s, on) : &s->lists[LIST_NO_EVENT];
    if (list->node != row->scope.source || !list->count)
        *list = (row_list){.node = row->scope.source, .first = r};
    else
        s->rows[list->last].next = r;
    list->last = r;
    list->count++;
}

/* An ancestor's row that goes first, and takes all of this row's events; or SLING_NO_ROW. */
static uint32_t find_cover_above(const shadow_search *s, uint32_t node,
                                 const sling_transition_def *def)
{
    const sling_chart *chart = s->outline->chart;
    const uint32_t trigger = sli_event_index(chart, def->on);
    while (chart->has_first_rows && sli_has_event(def) && node != SLI_ROOT) {
        node = chart->nodes[node].parent;
        for (const sli_row *row = NULL;
             (row = sli_next_row_for(chart, node, trigger, row)) != NULL;)
            if (sli_goes_first(row) && !sli_is_guarded(row->def) && !sli_has_window(row->def) &&
                !s->rows[row->number].can_be_held)
                return row->number;
    }
    return SLING_NO_ROW;
}

static void describe_rows(shadow_search *s)
{
    const sli_outline *outline = s->outline;
    for (uint32_t r = 0; r < outline->row_count; r++) {
        const sling_transition_def def = sli_row_def(outline->chart, r);
        const sling_transition_def previous = sli_row_def(outline->chart, r - 1);
        const int is_alike = r > 0 && sli_move_alike(&def, &previous);
        s->rows[r] =
            info_of(outline, &def, is_alike ? s->rows[r - 1].scope : sli_row_scope(outline, &def));
    }
}

static int opens_before(const shadow_search *s, uint32_t r, uint32_t other)
{
    return other == SLING_NO_ROW || s->rows[r].opens < s->rows[other].opens ||
           (s->rows[r].opens == s->rows[other].opens && r < other);
}

/* For those of a state's rows whose SLING_FIRST is `first_flag`. Returns the row so far that is
 * sure to end each stay in the state soonest, or SLING_NO_ROW. */
static uint32_t check_in_order(shadow_search *s, uint32_t node, uint32_t first_flag,
                               uint32_t first_exit, sli_verdict *verdicts)
{
    const sli_outline *outline = s->outline;
    for (uint32_t r = outline->nodes[node].first_row; r != SLING_NO_ROW; r = outline->next_row[r]) {
        const sling_transition_def def = sli_row_def(outline->chart, r);
        if ((def.flags & SLING_FIRST) != first_flag)
            continue;
        const row_info *row = &s->rows[r];
        const uint32_t above = find_cover_above(s, node, &def);
        const uint32_t winner = above != SLING_NO_ROW ? above : find_cover(s, row, def.on);
        if (winner != SLING_NO_ROW) {
            verdicts[r] = (sli_verdict){SLING_FINDING_SHADOWED, winner};
        } else if (!sli_is_guarded(&def) && !def.after_expr && !def.until_expr) {
            if (row->has_event || row->opens == 0)
                add_to_list(s, r, def.on);
            if (!row->has_event && row->scope.exits_source && !row->can_be_held &&
                opens_before(s, r, first_exit))
                first_exit = r;
        }
    }
    return first_exit;
}

static void check_late_rows(const shadow_search *s, uint32_t node, uint32_t first_exit,
                            sli_verdict *verdicts)
{
    const sli_outline *outline = s->outline;
    const uint64_t stay = s->rows[first_exit].opens;
    for (uint32_t r = outline->nodes[node].first_row; r != SLING_NO_ROW; r = outline->next_row[r]) {
        const row_info *row = &s->rows[r];
        if (verdicts[r].kind || row->opens == 0)
            continue;
        if (row->opens > stay || (row->opens == stay && row->has_event))
            verdicts[r] = (sli_verdict){SLING_FINDING_TOO_LATE, first_exit};
        else if (row->opens == stay && r > first_exit)
            verdicts[r] = (sli_verdict){SLING_FINDING_SHADOWED, first_exit};
    }
}

void sli_find_shadowed(const sli_outline *outline, sli_verdict *verdicts)
{
    shadow_search s = {.outline = outline};
    s.lists = sli_arena_take(outline->arena, LIST_ANY_EVENT + outline->chart->event_count,
                             sizeof *s.lists);
    s.rows = sli_arena_take(outline->arena, outline->row_count, sizeof *s.rows);
    if (!s.lists || !s.rows)
        return;
    describe_rows(&s);
    for (uint32_t node = 0; node < outline->node_count; node++) {
        uint32_t first_exit = check_in_order(&s, node, SLING_FIRST, SLING_NO_ROW, verdicts);
        first_exit = check_in_order(&s, node, 0, first_exit, verdicts);
        if (first_exit != SLING_NO_ROW)
            check_late_rows(&s, node, first_exit, verdicts);
    }
}
