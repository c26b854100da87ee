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
    const sli_outline *outline;
    const sli_verdict *verdicts;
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
        if (!sli_node_is_history(&s->outline->nodes[*link]))
            set_flags(s, *link, ACTIVE | DEFAULTED);
        *link = region->next_region;
    }
}

/* A row that does the least it can enters a state only if that can be inactive while `domain` is
 * active: the highest state between them that chooses among children takes the domain's place. */
static uint32_t least_domain(const sli_outline *outline, uint32_t domain, uint32_t target)
{
    uint32_t chooser = target;
    for (uint32_t n = target; n != domain;) {
        n = outline->nodes[n].parent;
        const sli_outline_node *node = &outline->nodes[n];
        if (node->kind != SLING_PARALLEL && outline->nodes[node->first_child].next_sibling)
            chooser = n;
    }
    return chooser;
}

static void enter_target(reach_search *s, uint32_t domain, uint32_t target)
{
    const sli_outline_node *nodes = s->outline->nodes;
    if (target == domain)
        return;
    set_flags(s, target, ACTIVE | DEFAULTED);
    for (uint32_t n = nodes[target].parent; n > domain; n = nodes[n].parent) {
        set_flags(s, n, ACTIVE);
        /* What enters below a history's parent is up to the history. */
        if (!(n == nodes[target].parent && sli_node_is_history(&nodes[target])))
            enter_regions_off_the_path(s, n);
    }
}

static void enter(reach_search *s, uint32_t domain, sli_target_ids targets, int is_least)
{
    const sli_outline *outline = s->outline;
    s->path++;
    for (sli_target_ids t = targets; t.first; t = sli_next_target(t))
        for (uint32_t n = sli_node_of(outline, t.first); n > domain; n = outline->nodes[n].parent)
            s->visits[n].path = s->path;
    for (sli_target_ids t = targets; t.first; t = sli_next_target(t)) {
        const uint32_t target = sli_node_of(outline, t.first);
        enter_target(s, is_least ? least_domain(outline, domain, target) : domain, target);
    }
}

static void follow_default(reach_search *s, uint32_t node)
{
    const sli_outline_node *nodes = s->outline->nodes;
    const uint32_t parent = sli_node_is_history(&nodes[node]) ? nodes[node].parent : node;
    const sli_target_ids targets = sli_initial_targets(s->outline, node);
    if (nodes[node].kind == SLING_HISTORY)
        set_flags(s, parent, RESTORED);
    enter(s, parent, targets, 0);
    const sli_outline_node *first = &nodes[sli_node_of(s->outline, targets.first)];
    if (!(sli_node_is_history(first) && first->parent == parent))
        enter_regions_off_the_path(s, parent);
}

static void follow_rows(reach_search *s, uint32_t node)
{
    const sli_outline *outline = s->outline;
    sling_transition_def last = {0};
    for (uint32_t r = outline->nodes[node].first_row; r != SLING_NO_ROW; r = outline->next_row[r]) {
        const sling_transition_def row = sli_row_def(outline->chart, r);
        if (s->verdicts[r].kind || sli_move_alike(&row, &last))
            continue;
        const sli_scope scope = sli_row_scope(outline, &row);
        enter(s, scope.domain, sli_row_targets(&row), scope.is_least);
        last = row;
    }
}

static void follow_node(reach_search *s, uint32_t node)
{
    const sli_outline_node *nodes = s->outline->nodes;
    const uint32_t new_flags = s->visits[node].flags & ~s->visits[node].followed;
    s->visits[node].followed |= new_flags;
    if (new_flags & ACTIVE) {
        follow_rows(s, node);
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

void sli_find_reachable(const sli_outline *outline, const sli_verdict *verdicts,
                        const sling_state_id *changes, size_t change_count, unsigned char *reached)
{
    reach_search s = {.outline = outline, .verdicts = verdicts, .queue = SLI_NONE};
    s.visits = sli_arena_take(outline->arena, outline->node_count, sizeof *s.visits);
    if (!s.visits)
        return;
    for (uint32_t n = 0; n < outline->node_count; n++) {
        if (outline->nodes[n].kind == SLING_PARALLEL)
            s.visits[n].first_region = outline->nodes[n].first_child;
        s.visits[n].next_region = outline->nodes[n].next_sibling;
    }

    set_flags(&s, SLI_ROOT, ACTIVE | DEFAULTED);
    for (size_t i = 0; i < change_count; i++)
        enter(&s, SLI_ROOT, (sli_target_ids){changes[i], NULL}, 0);
    while (s.queue != SLI_NONE) {
        const uint32_t node = s.queue;
        s.queue = s.visits[node].next_to_follow;
        s.visits[node].is_queued = 0;
        follow_node(&s, node);
    }

    for (uint32_t n = 0; n < outline->node_count; n++)
        reached[n] = (s.visits[n].flags & ACTIVE) != 0;
}
