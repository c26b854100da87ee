/* Where a machine's state lies, and how to read it. The engine works on a view, so it does not
 * care whether the state is in a machine's block or in a crowd's columns. */
#ifndef SLI_VIEW_H
#define SLI_VIEW_H

#include "../chart/chart.h"

/* A slot's cell holds its *active leaf*: the deepest state that is active in it, or 0. A clock
 * holds the time at which its state was entered. Only differences between times mean anything. */
typedef struct sli_view {
    const sling_chart *chart;
    sli_cell *cells;
    sli_word *words;
    uint64_t now;
    struct sli_store_header *store; /* see store.h */
} sli_view;

SLI_INLINE sli_view sli_block_view(sli_header *header)
{
    char *block = (char *)header;
    return (sli_view){header->chart, (void *)(block + SLI_CELLS_OFFSET),
                      (void *)(block + header->chart->layout.words_offset), header->own.now,
                      (void *)(block + header->chart->layout.store_offset)};
}

/* The first member of a crowd. Through it the engine finds an agent's state from a callback. */
typedef sli_view (*sli_agent_view_fn)(const sling_crowd *crowd, uint32_t agent);

static inline sli_view sli_view_of(const sling_machine *m)
{
    sli_header *header = sli_header_of(m);
    if (header->mode != SLI_STAND_IN)
        return sli_block_view(header);
    return (*(const sli_agent_view_fn *)(void *)header->link.crowd)(header->link.crowd,
                                                                    header->own.agent);
}

static inline uint32_t sli_active_leaf(const sli_view *view, uint32_t slot)
{
    return view->cells[SLI_FIRST_SLOT_CELL + slot];
}

/* True of the root at all times. */
static inline int sli_is_active(const sli_view *view, uint32_t state)
{
    return sli_contains(view->chart, state, sli_active_leaf(view, view->chart->nodes[state].slot));
}

/* Needs an active state that has a clock. */
static inline uint64_t sli_age(const sli_view *view, uint32_t state)
{
    return view->now - view->words[view->chart->nodes[state].clock];
}

/* A duration's cells hold its ticks plus 1. So 0 means that it is still to be worked out, and until
 * then it never ends. */
static inline uint32_t sli_duration_bits(const sli_view *view, uint32_t cell)
{
    return view->cells[cell] | (uint32_t)view->cells[cell + 1] << 16;
}

static inline uint64_t sli_duration_at(const sli_view *view, uint32_t cell)
{
    const uint32_t bits = sli_duration_bits(view, cell);
    return bits == 0 || bits == UINT32_MAX ? SLING_NEVER : bits - 1;
}

/* These three need an active state, and give ticks or SLING_NEVER. */
static inline uint64_t sli_after(const sli_view *view, const sli_row *row)
{
    return SLI_RARELY(row->after_cell) ? sli_duration_at(view, row->after_cell) : row->def->after;
}

static inline uint64_t sli_until(const sli_view *view, const sli_row *row)
{
    if (SLI_RARELY(row->until_cell))
        return sli_duration_at(view, row->until_cell);
    return row->def->until ? row->def->until : SLING_NEVER;
}

static inline uint64_t sli_hold_time(const sli_view *view, const sli_node *node)
{
    return SLI_RARELY(node->hold_cell) ? sli_duration_at(view, node->hold_cell) : node->def->hold;
}

/* Needs an active state. */
static inline uint32_t sli_state_flags(const sli_view *view, uint32_t state)
{
    const sli_node *node = &view->chart->nodes[state];
    return node->has_flags ? view->cells[node->flags_cell] : 0;
}

static inline uint32_t sli_status(const sli_view *view)
{
    return view->cells[SLI_STATUS_CELL];
}

static inline void sli_add_status(const sli_view *view, uint32_t bits)
{
    view->cells[SLI_STATUS_CELL] |= (uint16_t)bits;
}

static inline void sli_clear_status(const sli_view *view, uint32_t bits)
{
    view->cells[SLI_STATUS_CELL] &= (uint16_t)~bits;
}

/* Needs a parent that is not parallel; gives 0 if none of its children is active. */
static inline uint32_t sli_active_child(const sli_view *view, uint32_t parent)
{
    const uint32_t leaf = sli_active_leaf(view, view->chart->nodes[parent].slot);
    const int is_below = leaf != parent && sli_contains(view->chart, parent, leaf);
    return is_below ? sli_child_toward(view->chart, parent, leaf) : 0;
}

/* Walks the active states slot by slot, leaf first, and the root last:
 * `for (state = sli_active_leaf(view, 0); state != SLI_NONE; state = sli_next_active(view, state))`
 */
uint32_t sli_next_active(const sli_view *view, uint32_t state);

/* Each agent draws its own numbers. A machine has SLING_NO_AGENT, and draws as agent 0 does. */
static inline void sli_seed_by_default(const sli_view *view, uint32_t agent)
{
    if (view->chart->symbols.draws)
        view->words[view->chart->layout.random_word] = agent == SLING_NO_AGENT ? 0 : agent;
}

/* Leaves it stopped, with no history and nothing waiting. `previous` stays. */
void sli_clear(const sli_view *view);

size_t sli_list_leaves(const sli_view *view, sling_state_id *leaves, size_t capacity);

/* Each state comes before its children. */
size_t sli_list_states(const sli_view *view, sling_state_id *states, size_t capacity);

static inline void sli_clear_flags(sli_cell *cells, const sli_node *node)
{
    for (uint32_t i = 0; i < node->flag_cell_count; i++)
        cells[node->flags_cell + i] = 0;
}

#endif
