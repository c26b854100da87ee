/* Making and copying a crowd. */
#include "chunks.h"
#include "deadline_tree.h"
#include "post.h"

#include <string.h>

/* In words. Whole grains are allocated, so that grouping may read past the last agent. */
typedef struct column_sizes {
    uint64_t words, due, tree, is_stale, overdue, clocks, cells, stores;
} column_sizes;

static column_sizes size_columns(const sling_chart *chart, uint32_t grains, uint32_t tree_width)
{
    const uint64_t agents = (uint64_t)grains * SLING_CROWD_GRAIN;
    return (column_sizes){
        .words = agents * chart->layout.word_count,
        .due = agents,
        .tree = 2 * (uint64_t)tree_width,
        .is_stale = sli_words_for(tree_width / SLI_PAGES_IN_GRAIN * sizeof(sli_shared)),
        .overdue = grains,
        .clocks =
            chart->layout.time_scale_offset ? agents * sli_words_for(sizeof(sli_agent_clock)) : 0,
        .cells = agents * chart->layout.cell_count * sizeof(uint16_t) / sizeof(uint64_t),
        .stores = agents * chart->layout.store_words,
    };
}

static void *take_words(uint64_t **rest, uint64_t words)
{
    uint64_t *column = words > 0 ? *rest : NULL;
    *rest += (size_t)words;
    return column;
}

static int can_hold_users(const void *users, size_t stride, uint32_t capacity)
{
    return users ? stride <= SIZE_MAX / capacity : stride == 0;
}

sling_crowd *sling_crowd_new(const sling_chart *chart, uint32_t capacity, void *users,
                             size_t stride)
{
    if (!chart || capacity == 0 || capacity > SLING_MAX_AGENTS ||
        !can_hold_users(users, stride, capacity))
        return NULL;
    const uint32_t grains = sli_grains_for(capacity);
    uint32_t tree_width = 1;
    while (tree_width < grains * SLI_PAGES_IN_GRAIN)
        tree_width *= 2;
    const column_sizes sizes = size_columns(chart, grains, tree_width);
    const uint64_t column_words = sizes.words + sizes.due + sizes.tree + sizes.is_stale +
                                  sizes.overdue + sizes.clocks + sizes.cells + sizes.stores;
    const size_t header_words = sli_words_for(sizeof(sling_crowd));
    const size_t call_words = sli_words_for(grains * sizeof(sli_crowd_call *));
    const size_t work_words = sli_workspace_words(chart, capacity, chart->batch_phases != 0);
    const uint32_t post_words = sli_post_words(&chart->description.options);
    const size_t generation_words = (size_t)grains * SLING_CROWD_GRAIN / 8;
    const uint64_t total = header_words + call_words + grains + post_words + generation_words +
                           work_words + column_words;
    uint64_t *rest = (size_t)total == total
                         ? sli_allocate(&chart->description.options, (size_t)total, sizeof *rest)
                         : NULL;
    if (!rest)
        return NULL;

    sling_crowd *crowd = take_words(&rest, header_words);
    *crowd = (sling_crowd){.view_of = sli_agent_view,
                           .chart = chart,
                           .users = users,
                           .stride = stride,
                           .capacity = capacity,
                           .grain_count = grains,
                           .tree_width = tree_width,
                           .column_bytes = (size_t)column_words * sizeof *rest,
                           .options = chart->description.options};
    crowd->range_calls = take_words(&rest, call_words);
    crowd->tracing = (sli_tracing){.agents = take_words(&rest, grains)};
    crowd->posts = sli_no_posts(take_words(&rest, post_words), post_words);
    crowd->generations = take_words(&rest, generation_words);
    crowd->workspace = take_words(&rest, work_words);
    crowd->words = take_words(&rest, sizes.words);
    crowd->due = take_words(&rest, sizes.due);
    crowd->tree = take_words(&rest, sizes.tree);
    crowd->is_stale = take_words(&rest, sizes.is_stale);
    crowd->overdue = take_words(&rest, sizes.overdue);
    crowd->clocks = take_words(&rest, sizes.clocks);
    crowd->cells = take_words(&rest, sizes.cells);
    crowd->stores = rest;
    sli_clear_deadlines(crowd);
    for (uint32_t agent = 0; chart->symbols.draws && agent < capacity; agent++) {
        const sli_view view = sli_agent_view(crowd, agent);
        sli_seed_by_default(&view, agent);
    }
    return crowd;
}

sling_status sling_crowd_set_users(sling_crowd *crowd, void *users, size_t stride)
{
    const sling_status status = sli_check_crowd_at_rest(crowd);
    if (status < 0)
        return status;
    if (!can_hold_users(users, stride, crowd->capacity))
        return SLING_ERROR_ARGUMENT;
    crowd->users = users;
    crowd->stride = stride;
    return SLING_OK;
}

sling_status sling_crowd_copy(sling_crowd *to, const sling_crowd *from)
{
    const sling_status status =
        sli_first_error(sli_check_crowd_at_rest(to), sli_check_crowd_at_rest(from));
    if (status < 0)
        return status;
    if (to->chart != from->chart || to->capacity != from->capacity)
        return SLING_ERROR_MISMATCH;
    to->now = from->now;
    to->fraction = from->fraction;

    memmove(to->words, from->words, from->column_bytes);
    sli_notify_agents(to, SLI_REPLACED);
    return SLING_OK;
}

uint32_t sling_crowd_capacity(const sling_crowd *crowd)
{
    return crowd ? crowd->capacity : 0;
}

size_t sling_crowd_size(const sling_crowd *crowd)
{
    return crowd ? (size_t)((char *)crowd->words - (const char *)crowd) + crowd->column_bytes : 0;
}

uint32_t sling_crowd_split(const sling_crowd *crowd, uint32_t part, uint32_t parts)
{
    if (!crowd || part >= parts)
        return sling_crowd_capacity(crowd);
    return (uint32_t)((uint64_t)crowd->grain_count * part / parts) * SLING_CROWD_GRAIN;
}
