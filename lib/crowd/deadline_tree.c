/* The tree holds lower bounds. A deadline that moves closer is carried up at once; one that moves
 * away is left behind, and put right when time reaches it. */
#include "deadline_tree.h"

#include "../engine/clock.h"

/* Below a node with this many pages, a look at all of them is quicker than branching. */
enum { PAGES_TOGETHER = 16, AGENTS_TOGETHER = PAGES_TOGETHER * SLI_PAGE };

void sli_clear_deadlines(sling_crowd *crowd)
{
    memset(crowd->due, 0xFF, (size_t)crowd->grain_count * SLING_CROWD_GRAIN * sizeof *crowd->due);
    memset(crowd->tree, 0xFF, 2 * (size_t)crowd->tree_width * sizeof *crowd->tree);
    for (uint32_t agent = 0; crowd->clocks && agent < crowd->capacity; agent++)
        crowd->clocks[agent] =
            (sli_agent_clock){.time_scale = sli_normal_time_scale(), .deadline = SLING_NEVER};
}

/* Notes a deadline in the agent's own time, and returns it in the crowd's. */
static uint64_t scale_deadline(sling_crowd *crowd, uint32_t agent, uint64_t deadline)
{
    const sli_agent_clock clock = sli_clock_of(crowd, agent);
    const uint64_t ticks = sli_ticks_to(clock.time_scale, clock.now, deadline);
    crowd->clocks[agent].deadline = deadline;
    return ticks == SLING_NEVER ? ticks : crowd->now + ticks;
}

static void set_deadline(sling_crowd *crowd, uint32_t agent, uint64_t due)
{
    /* A deadline at this very tick stays until the agent has had its turn. */
    if (crowd->due[agent] <= crowd->now)
        return;
    if (SLI_RARELY(crowd->clocks))
        due = scale_deadline(crowd, agent, due);
    crowd->due[agent] = due;
    uint32_t node = crowd->tree_width + agent / SLI_PAGE;
    /* The thread of a range owns the nodes of its grains. Higher nodes it only marks as stale. */
    const uint32_t highest =
        crowd->range_calls[sli_grain_of(agent)] ? node / SLI_PAGES_IN_GRAIN : 1;
    for (; node >= highest && crowd->tree[node] > due; node /= 2)
        crowd->tree[node] = due;
    for (; node > 0 && node < highest && !SLI_SHARED_READ(&crowd->is_stale[node]); node /= 2)
        SLI_SHARED_WRITE(&crowd->is_stale[node], 1);
}

void sli_set_agent_time_scale(sling_crowd *crowd, uint32_t agent, sli_time_scale time_scale)
{
    sli_agent_clock *clock = &crowd->clocks[agent];
    *clock = sli_clock_of(crowd, agent);
    clock->time_scale = time_scale;
    set_deadline(crowd, agent, clock->deadline);
}

/* For an agent whose status has just been brought up to date. */
static void publish_deadline(sling_crowd *crowd, uint32_t agent, const sli_view *view, uint64_t due)
{
    const uint64_t bit = (uint64_t)1 << agent % SLING_CROWD_GRAIN;
    uint64_t *overdue = &crowd->overdue[sli_grain_of(agent)];
    set_deadline(crowd, agent, due);
    if (SLI_RARELY(crowd->clocks) && sli_active_leaf(view, 0) == 0)
        sli_set_agent_time_scale(crowd, agent, sli_normal_time_scale()); /* for its next start */
    *overdue = sli_status(view) & SLI_OVERDUE ? *overdue | bit : *overdue & ~bit;
}

void sli_refresh_agent(sling_crowd *crowd, uint32_t agent)
{
    const sli_view view = sli_agent_view(crowd, agent);
    publish_deadline(crowd, agent, &view, sli_refresh(&view));
}

void sli_agent_touch(sling_crowd *crowd, uint32_t agent, int is_busy)
{
    const sli_view view = sli_agent_view(crowd, agent);
    if (!is_busy)
        sli_agent_reschedule(crowd, agent);
    else if (crowd->due[agent] > crowd->now)
        set_deadline(crowd, agent, sli_find_deadline(&view));
}

void sli_take_turn(sli_agent_run *self)
{
    sling_crowd *crowd = self->stand_in.link.crowd;
    const uint32_t agent = self->stand_in.own.agent;
    if (crowd->due[agent] > crowd->now)
        return;
    /* With a time scale, one tick can bring it to several deadlines. */
    uint64_t unscaled = crowd->now;
    uint64_t *deadline = crowd->clocks ? &crowd->clocks[agent].deadline : &unscaled;
    uint64_t now = crowd->clocks ? sli_clock_of(crowd, agent).now : crowd->now;
    sli_pass_time(&self->run, deadline, &now, now);
    if (sli_is_gone(&self->run))
        return;
    crowd->due[agent] = SLING_NEVER;
    publish_deadline(crowd, agent, &self->run.view, *deadline);
}

static uint64_t earliest_in_page(const sling_crowd *crowd, uint32_t page)
{
    const uint64_t *due = crowd->due + (size_t)page * SLI_PAGE;
    uint64_t earliest = SLING_NEVER;
    SLI_UNROLL
    for (uint32_t i = 0; i < SLI_PAGE; i++)
        earliest = sli_earlier(earliest, due[i]);
    return earliest;
}

static void join_children(uint64_t *tree, size_t node)
{
    tree[node] = sli_earlier(tree[2 * node], tree[2 * node + 1]);
}

static int is_stale(const sling_crowd *crowd, uint32_t node)
{
    return node < crowd->tree_width / SLI_PAGES_IN_GRAIN && crowd->is_stale[node];
}

static void repair(sling_crowd *crowd, uint32_t node)
{
    if (!is_stale(crowd, node))
        return;
    repair(crowd, 2 * node);
    repair(crowd, 2 * node + 1);
    join_children(crowd->tree, node);
    crowd->is_stale[node] = 0;
}

/* One tick of an advance. */
typedef struct tick {
    sling_crowd *crowd;
    uint64_t *scratch;
    sling_status status;
    int fetches;
} tick;

/* A bit for each of a page's agents. */
static uint64_t due_in_page(const sling_crowd *crowd, uint32_t page)
{
    const uint64_t *due = crowd->due + (size_t)page * SLI_PAGE;
    const uint64_t now = crowd->now;
    uint64_t bits = 0;
    SLI_UNROLL
    for (uint32_t i = SLI_PAGE; i-- > 0;)
        bits = 2 * bits + (due[i] <= now);
    return bits;
}

/* Lists the due agents of these pages, by their distance from the first, and returns how many. They
 * lie far apart. Fetched together, their cache misses overlap. */
static uint32_t list_due(const tick *t, uint32_t first_page, uint32_t pages, uint8_t *places)
{
    uint64_t due[AGENTS_TOGETHER / 64] = {0};
    uint32_t count = 0;
    for (; pages; pages &= pages - 1) {
        const uint32_t place = sli_lowest_bit(pages) * SLI_PAGE;
        due[place / 64] |= due_in_page(t->crowd, first_page + place / SLI_PAGE) << place % 64;
    }
    for (uint32_t word = 0; word < AGENTS_TOGETHER / 64; word++)
        for (uint64_t bits = due[word]; bits; bits &= bits - 1)
            places[count++] = (uint8_t)(word * 64 + sli_lowest_bit(bits));
    for (uint32_t i = 0; t->fetches && i < count; i++)
        sli_prefetch_agent(t->crowd, first_page * SLI_PAGE + places[i]);
    return count;
}

static SLI_NOINLINE void serve_pages(tick *t, uint32_t first, uint32_t count)
{
    sling_crowd *crowd = t->crowd;
    uint64_t *bounds = crowd->tree + crowd->tree_width + first;
    uint32_t pages = 0;
    for (uint32_t i = count; i-- > 0;)
        pages = 2 * pages + (bounds[i] <= crowd->now);

    uint8_t places[AGENTS_TOGETHER];
    const uint32_t due_count = list_due(t, first, pages, places);
    for (uint32_t i = 0; i < due_count && !crowd->is_freed; i++) {
        sli_agent_run self;
        sli_agent_open(&self, crowd, first * SLI_PAGE + places[i], t->scratch);
        sli_take_turn(&self);
        t->status = sli_first_error(t->status, sli_agent_close(&self, SLING_OK));
    }
    for (; pages; pages &= pages - 1)
        bounds[sli_lowest_bit(pages)] = earliest_in_page(crowd, first + sli_lowest_bit(pages));
}

/* Needs a node that is due, and how many pages it has. */
static void serve_below(tick *t, uint32_t node, uint32_t pages)
{
    sling_crowd *crowd = t->crowd;
    if (pages <= PAGES_TOGETHER) {
        serve_pages(t, node * pages - crowd->tree_width, pages);
        for (uint32_t width = pages / 2; width > 0; width /= 2)
            for (uint32_t below = node * width; below < (node + 1) * width; below++)
                join_children(crowd->tree, below);
        return;
    }
    for (uint32_t child = 2 * node; child <= 2 * node + 1; child++)
        if (crowd->tree[child] <= crowd->now && !crowd->is_freed)
            serve_below(t, child, pages / 2);
    join_children(crowd->tree, node);
}

/* Agents take their turns by deadline, in the crowd's time, and then by index. */
static sling_status serve_deadlines(sling_crowd *crowd, uint64_t until)
{
    SLI_STACK_WORDS(scratch, crowd->chart->layout.scratch_words);
    tick t = {crowd, scratch, SLING_OK, sli_outgrows_cache(crowd)};
    repair(crowd, 1);
    while (!crowd->is_freed && crowd->tree[1] <= until) {
        crowd->now = crowd->tree[1];
        serve_below(&t, 1, crowd->tree_width);
    }
    return t.status;
}

sling_status sling_crowd_advance(sling_crowd *crowd, uint32_t ticks)
{
    sling_status status = sli_check_crowd_at_rest(crowd);
    if (status < 0)
        return status;
    const uint64_t until = crowd->now + ticks;
    sli_crowd_call call;
    sli_begin_whole_call(crowd, &call);
    status = serve_deadlines(crowd, until);
    crowd->now = until;
    return sli_end_whole_call(crowd, status);
}

sling_status sling_crowd_tick(sling_crowd *crowd, float seconds)
{
    uint32_t ticks = 0;
    sling_status status = sli_check_crowd_at_rest(crowd);
    if (status == SLING_OK)
        status = sli_take_ticks(crowd->chart, seconds, &crowd->fraction, &ticks);
    if (status < 0)
        return status;
    status = sling_crowd_advance(crowd, ticks);
    return status == SLING_GONE ? status
                                : sli_combine(status, sling_crowd_update(crowd, 0, seconds));
}

/* The earliest deadline below a node, if that is earlier than `best`. */
static uint64_t earliest_below(const sling_crowd *crowd, uint32_t node, uint64_t best)
{
    const int is_leaf = node >= crowd->tree_width;
    if (crowd->tree[node] >= best && !is_stale(crowd, node))
        return best;
    if (is_leaf)
        return sli_earlier(best, earliest_in_page(crowd, node - crowd->tree_width));
    const uint32_t left = 2 * node;
    const uint32_t likelier = left + (crowd->tree[left + 1] < crowd->tree[left]);
    return earliest_below(crowd, likelier ^ 1, earliest_below(crowd, likelier, best));
}

uint64_t sling_crowd_next_deadline(const sling_crowd *crowd)
{
    const uint64_t due = crowd ? earliest_below(crowd, 1, SLING_NEVER) : SLING_NEVER;
    if (due == SLING_NEVER)
        return due;
    /* Inside an advance, some agent's turn at this very tick may be still to come. */
    return due > crowd->now ? due - crowd->now : 1;
}
