#include "grouping.h"

#include <string.h>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(SLING_NO_SIMD)
#define HAVE_SSE2 1
#include <emmintrin.h>
#endif

/* A chunk's characters should stay in the first-level cache from a parent's callback to its
 * children's. With many leaves it pays more to keep each leaf's batch long. */
enum {
    SHORTEST_CHUNK = 512,
    LONGEST_CHUNK = 4096,
    AGENTS_FOR_EACH_LEAF = 32,
    MOST_LANE_BYTES = 65536,
    DIGITS = 256
};

uint32_t sli_chunk_length(const sling_chart *chart)
{
    const uint32_t lanes = chart->layout.lane_count;
    uint32_t length = SHORTEST_CHUNK;
    while (length < LONGEST_CHUNK && length < chart->leaf_count / lanes * AGENTS_FOR_EACH_LEAF)
        length *= 2;
    while (length * lanes > MOST_LANE_BYTES)
        length /= 2;
    return length;
}

size_t sli_grouping_words(uint32_t chunk_length)
{
    const size_t for_each_agent = 2 * sizeof(uint32_t) + sizeof(sli_group) + sizeof(uint16_t);
    return sli_words_for(chunk_length * for_each_agent + sizeof(sli_group));
}

void sli_grouping_prepare(sli_grouping *grouping, uint64_t *words, uint32_t chunk_length)
{
    grouping->agents = (uint32_t *)words;
    grouping->spare = grouping->agents + chunk_length;
    grouping->groups = (sli_group *)(grouping->spare + chunk_length);
    grouping->tips = (uint16_t *)(grouping->groups + chunk_length + 1);
}

static void add_group(sli_grouping *grouping, uint32_t tip, uint32_t start)
{
    grouping->groups[grouping->group_count++] = (sli_group){(uint16_t)tip, (uint16_t)start};
}

static void end_groups(const sli_grouping *grouping, uint32_t end)
{
    grouping->groups[grouping->group_count] = (sli_group){0, (uint16_t)end};
}

/* Turns counts into starts. */
static void accumulate(uint32_t *counts, uint32_t length)
{
    for (uint32_t digit = 0, start = 0; digit < length; digit++) {
        const uint32_t count = counts[digit];
        counts[digit] = start;
        start += count;
    }
}

/* A counting sort, for tips that fit one byte. */
static void group_in_one_pass(sli_grouping *grouping, uint32_t first, uint32_t count,
                              uint32_t state_count)
{
    const uint16_t *tips = grouping->tips;
    uint32_t *agents = grouping->agents;
    uint32_t next[DIGITS];
    memset(next, 0, state_count * sizeof *next);
    for (uint32_t i = 0; i < count; i++)
        next[tips[i]]++;
    accumulate(next, state_count);
    for (uint32_t i = 0; i < count; i++)
        agents[next[tips[i]]++] = first + i;
    for (uint32_t tip = 1; tip < state_count; tip++)
        if (next[tip] > next[tip - 1])
            add_group(grouping, tip, next[tip - 1]);
}

/* A radix sort, whose cost does not grow with the chart. */
static void group_in_two_passes(sli_grouping *grouping, uint32_t first, uint32_t count)
{
    const uint16_t *tips = grouping->tips;
    uint32_t low[DIGITS] = {0};
    uint32_t high[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        low[tips[i] % DIGITS]++;
        high[tips[i] / DIGITS]++;
    }
    accumulate(low, DIGITS);
    accumulate(high, DIGITS);
    for (uint32_t i = 0; i < count; i++)
        grouping->spare[low[tips[i] % DIGITS]++] = i;
    for (uint32_t i = 0; i < count; i++)
        grouping->agents[high[tips[grouping->spare[i]] / DIGITS]++] = first + grouping->spare[i];
    for (uint32_t i = 0, last_tip = 0; i < count; i++) {
        const uint32_t tip = tips[grouping->agents[i] - first];
        if (tip != last_tip)
            add_group(grouping, tip, i);
        last_tip = tip;
    }
}

#ifdef HAVE_SSE2
enum { FEW_LEAVES = 10, VECTOR = 16 };

/* Sixteen tips as bytes. */
static __m128i load_tips(const uint16_t *cells, size_t cell_count)
{
    if (cell_count != 2) {
        uint8_t tips[VECTOR];
        for (size_t i = 0; i < VECTOR; i++)
            tips[i] = (uint8_t)cells[i * cell_count + SLI_FIRST_LANE_CELL];
        return _mm_loadu_si128((const void *)tips);
    }
    const __m128i *pairs = (const void *)cells;
    const __m128i a = _mm_srli_epi32(_mm_loadu_si128(pairs), 16);
    const __m128i b = _mm_srli_epi32(_mm_loadu_si128(pairs + 1), 16);
    const __m128i c = _mm_srli_epi32(_mm_loadu_si128(pairs + 2), 16);
    const __m128i d = _mm_srli_epi32(_mm_loadu_si128(pairs + 3), 16);
    return _mm_packus_epi16(_mm_packs_epi32(a, b), _mm_packs_epi32(c, d));
}

static uint64_t matches(const __m128i *tips, __m128i leaf, uint32_t vector)
{
    return (uint64_t)(uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(tips[vector], leaf))
           << VECTOR * vector;
}

/* Compares whole blocks with each leaf in turn. The agents past the last one are stopped. */
static void group_by_masks(sli_grouping *grouping, const sling_crowd *crowd, uint32_t first,
                           uint32_t count)
{
    const sling_chart *chart = crowd->chart;
    const size_t cell_count = chart->layout.cell_count;
    const uint32_t vectors = sli_blocks_for(count) * (SLING_CROWD_GRAIN / VECTOR);
    __m128i tips[SHORTEST_CHUNK / VECTOR];
    for (uint32_t v = 0; v < vectors; v++)
        tips[v] = load_tips(crowd->cells + (first + v * VECTOR) * cell_count, cell_count);

    uint32_t *out = grouping->agents;
    for (uint32_t state = 1; state < chart->node_count; state++) {
        if (chart->nodes[state].first_child)
            continue;
        const uint32_t *start = out;
        const __m128i leaf = _mm_set1_epi8((char)state);
        for (uint32_t v = 0; v < vectors; v += SLING_CROWD_GRAIN / VECTOR) {
            uint64_t mask = matches(tips + v, leaf, 0) | matches(tips + v, leaf, 1) |
                            matches(tips + v, leaf, 2) | matches(tips + v, leaf, 3);
            for (const uint32_t base = first + v * VECTOR; mask; mask &= mask - 1)
                *out++ = base + sli_lowest_bit(mask);
        }
        if (out > start)
            add_group(grouping, state, (uint32_t)(start - grouping->agents));
    }
    end_groups(grouping, (uint32_t)(out - grouping->agents));
}
#endif

void sli_group_agents(sli_grouping *grouping, const sling_crowd *crowd, uint32_t first,
                      uint32_t count, uint32_t lane)
{
    const sling_chart *chart = crowd->chart;
    const size_t cell_count = chart->layout.cell_count;
    grouping->group_count = 0;
#ifdef HAVE_SSE2
    if (chart->layout.lane_count == 1 && chart->leaf_count <= FEW_LEAVES &&
        chart->node_count <= DIGITS) {
        group_by_masks(grouping, crowd, first, count);
        return;
    }
#endif
    const uint16_t *cells = crowd->cells + first * cell_count + SLI_FIRST_LANE_CELL + lane;
    for (uint32_t i = 0; i < count; i++)
        grouping->tips[i] = cells[i * cell_count];
    if (chart->node_count <= DIGITS)
        group_in_one_pass(grouping, first, count, chart->node_count);
    else
        group_in_two_passes(grouping, first, count);
    end_groups(grouping, count);
}
