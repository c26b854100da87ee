/* Finds the states that can be active.
 *
 * Being active is not enough to lead on to a state's initial child: a row may go straight to
 * another child. So each node has flags, which only turn on and are each followed once. */
#include "check.h"

enum {
    ACTIVE = 1,    /* its rows can be taken */
    DEFAULTED = 2, /* it can be entered with no target below it */
    RESTORED = 4   /* a shallow history can enter its children, each by default */
};

typedef struct reach_visit {
    uint32_t flags;
    uint32_t followed;
    uint32_t next_to_follow;
    uint32_t is_queued;
    uint32_t path;         /* the last set of targets that lay at or below it */
    uint32_t regions_path; /* the last set for which its other regions were entered */
    /* A list of the regions that are not yet DEFAULTED, so that many rows into a parallel state
     * with many regions do not each visit them all. */
    uint32_t first_region;
    uint32_t next_region;
} reach_visit;

typedef struct reach_search {
    const sli_checker *checker;
    const sli_node *nodes;
    reach_visit *visits;
    uint32_t queue; /* the next node to follow, or SLI_NONE */
    uint32_t path;
} reach_search;

static void set_flags(reach_search *s, uint32_t node, uint32_t flags)
{
    reach_visit *visit = &s->visits[node];
    visit->flags |= flags;
    if (visit->flags == visit->followed || visit->is_queued)
        return;
    visit->is_queued = 1;
    visit->next_to_follow = s->queue;
    s->queue = node;
}

static void enter_regions_off_the_path(reach_search *s, uint32_t parallel)
{
    if (s->visits[parallel].regions_path == s->path)
        return;
    s->visits[parallel].regions_path = s->path;
    uint32_t *link = &s->visits[parallel].first_region;
    while (*link) {
        reach_visit *region = &s->visits[*link];
        if (region->path == s->path) {
            link = &region->next_region;
            continue;
        }
        set_flags(s, *link, ACTIVE | DEFAULTED);
        *link = region->next_region;
    }
}

/* A row that does the least it can enters a state only if that can be inactive while `domain` is
 * active: the highest state between them that chooses among children takes the domain's place. */
static uint32_t least_domain(const sli_node *nodes, uint32_t domain, uint32_t target)
{
    uint32_t chooser = target;
    for (uint32_t n = target; n != domain;) {
        n = nodes[n].parent;
        if (nodes[n].kind != SLING_PARALLEL && nodes[n].first_child != nodes[n].last_child)
            chooser = n;
    }
    return chooser;
}

static void enter_target(reach_search *s, uint32_t domain, uint32_t target)
{
    const sli_node *nodes = s->nodes;
    if (target == domain)
        return;
    set_flags(s, target, ACTIVE | DEFAULTED);
    for (uint32_t n = nodes[target].parent; n > domain; n = nodes[n].parent) {
        set_flags(s, n, ACTIVE);
        /* What enters below a history's parent is up to the history. */
        if (!(n == nodes[target].parent && sli_is_history(&nodes[target])))
            enter_regions_off_the_path(s, n);
    }
}

static void enter(reach_search *s, uint32_t domain, sli_targets targets, int is_least)
{
    s->path++;
    for (uint32_t i = 0; i < targets.count; i++)
        for (uint32_t n = targets.states[i]; n > domain; n = s->nodes[n].parent)
            s->visits[n].path = s->path;
    for (uint32_t i = 0; i < targets.count; i++) {
        const uint32_t target = targets.states[i];
        enter_target(s, is_least ? least_domain(s->nodes, domain, target) : domain, target);
    }
}

static void follow_default(reach_search *s, uint32_t state)
{
    const sli_node *node = &s->nodes[state];
    const uint32_t parent = sli_is_history(node) ? node->parent : state;
    if (node->kind == SLING_HISTORY)
        set_flags(s, parent, RESTORED);
    enter(s, parent, node->initial, 0);
    if (!sli_is_own_history(s->checker->chart, parent, node->initial))
        enter_regions_off_the_path(s, parent);
}

static void follow_rows(reach_search *s, const sli_node *node)
{
    const sli_row *last = NULL;
    for (uint32_t i = node->first_row; i < node->row_end; i++) {
        const sli_row *row = s->checker->as_added[i];
        const sli_checked_row *checked = &s->checker->rows[row->number];
        if (checked->finding || (last && sli_move_alike(row, last)))
            continue;
        enter(s, checked->domain, row->targets, checked->is_least);
        last = row;
    }
}

static void follow_node(reach_search *s, uint32_t node)
{
    const sli_node *nodes = s->nodes;
    const uint32_t new_flags = s->visits[node].flags & ~s->visits[node].followed;
    s->visits[node].followed |= new_flags;
    if (new_flags & ACTIVE) {
        s->checker->states[node].is_reached = 1;
        follow_rows(s, &nodes[node]);
        if (s->visits[nodes[node].parent].flags & RESTORED)
            set_flags(s, node, DEFAULTED);
    }
    if (new_flags & DEFAULTED)
        follow_default(s, node);
    if (new_flags & RESTORED)
        for (uint32_t child = nodes[node].first_child; child; child = nodes[child].next_sibling)
            if (s->visits[child].flags & ACTIVE)
                set_flags(s, child, DEFAULTED);
}

void sli_find_reachable(const sli_checker *checker, const sling_state_id *changes, size_t count)
{
    const sling_chart *chart = checker->chart;
    reach_search s = {.checker = checker, .nodes = chart->nodes, .queue = SLI_NONE};
    s.visits = sli_arena_take(checker->arena, chart->node_count, sizeof *s.visits);
    if (!s.visits)
        return;
    for (uint32_t n = 0; n < chart->node_count; n++) {
        if (s.nodes[n].kind == SLING_PARALLEL)
            s.visits[n].first_region = s.nodes[n].first_child;
        s.visits[n].next_region = s.nodes[n].next_sibling;
    }

    set_flags(&s, SLI_ROOT, ACTIVE | DEFAULTED);
    for (size_t i = 0; i < count; i++) {
        const sli_cell target = (uint16_t)sli_state_index(chart, changes[i]);
        enter(&s, SLI_ROOT, (sli_targets){&target, 1}, 0);
    }
    while (s.queue != SLI_NONE) {
        const uint32_t node = s.queue;
        s.queue = s.visits[node].next_to_follow;
        s.visits[node].is_queued = 0;
        follow_node(&s, node);
    }
}
