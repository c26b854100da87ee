/* Grouping for charts with few leaves: sixteen agents at a time are compared with each leaf, and a
 * table turns the mask into their places. Nothing branches on the data. */
#include "grouping.h"

#ifdef SLI_SSE2

#include <emmintrin.h>

/* Each leaf costs a pass, so beyond this many a counting sort is quicker. */
enum { MOST_LEAVES = 16, VECTOR = 16 };

/* Each macro doubles a table: first the entries without its bit, and then those with it. */
#define BIT_0(entry, with) (entry), with(entry, 0)
#define BIT_1(entry, with) BIT_0(entry, with), BIT_0(with(entry, 1), with)
#define BIT_2(entry, with) BIT_1(entry, with), BIT_1(with(entry, 2), with)
#define BIT_3(entry, with) BIT_2(entry, with), BIT_2(with(entry, 3), with)
#define BIT_4(entry, with) BIT_3(entry, with), BIT_3(with(entry, 4), with)
#define BIT_5(entry, with) BIT_4(entry, with), BIT_4(with(entry, 5), with)
#define BIT_6(entry, with) BIT_5(entry, with), BIT_5(with(entry, 6), with)
#define BIT_7(entry, with) BIT_6(entry, with), BIT_6(with(entry, 7), with)
#define PREPEND(places, bit) ((places) << 8 | (bit))
#define COUNT_ONE(count, bit) ((count) + 1)

/* By a mask of 8 bits: where its bits are set, a byte for each, and how many are. */
static const uint64_t set_bits[256] = {BIT_7(UINT64_C(0), PREPEND)};
static const uint8_t set_bit_counts[256] = {BIT_7(0, COUNT_ONE)};

SLI_INLINE __m128i eight_cells(const sli_cell *cell, size_t step)
{
    return _mm_setr_epi16((short)cell[0], (short)cell[step], (short)cell[2 * step],
                          (short)cell[3 * step], (short)cell[4 * step], (short)cell[5 * step],
                          (short)cell[6 * step], (short)cell[7 * step]);
}

/* Copies out a slot's leaves, as bytes. */
static void load_leaves(__m128i *leaves, uint32_t vectors, const sli_cell *cells, size_t cell_count,
                        uint32_t slot)
{
    const sli_cell *cell = cells + SLI_FIRST_SLOT_CELL + slot;
    for (uint32_t v = 0; v < vectors; v++, cell += VECTOR * cell_count)
        leaves[v] = _mm_packus_epi16(eight_cells(cell, cell_count),
                                     eight_cells(cell + 8 * cell_count, cell_count));
}

/* Writes eight places, of which those past the returned end are rubbish. */
SLI_INLINE uint16_t *append_places(uint16_t *places, __m128i base, size_t mask)
{
    const __m128i bytes = _mm_loadl_epi64((const void *)&set_bits[mask]);
    _mm_storeu_si128((void *)places,
                     _mm_add_epi16(base, _mm_unpacklo_epi8(bytes, _mm_setzero_si128())));
    return places + set_bit_counts[mask];
}

static uint16_t *append_matches(uint16_t *places, const __m128i *leaves, uint32_t vectors,
                                uint32_t leaf)
{
    const __m128i wanted = _mm_set1_epi8((char)leaf);
    const __m128i eight = _mm_set1_epi16(8);
    __m128i base = _mm_setzero_si128();
    for (const __m128i *end = leaves + vectors; leaves < end; leaves++) {
        const size_t mask = (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(*leaves, wanted));
        places = append_places(places, base, mask & 0xFF);
        base = _mm_add_epi16(base, eight);
        places = append_places(places, base, mask >> 8);
        base = _mm_add_epi16(base, eight);
    }
    return places;
}

static void places_to_agents(uint32_t *agents, const uint16_t *places, uint32_t count,
                             uint32_t first)
{
    const __m128i base = _mm_set1_epi32((int)first);
    const __m128i zero = _mm_setzero_si128();
    for (uint32_t i = 0; i < count; i += 8) {
        const __m128i eight = _mm_loadu_si128((const void *)(places + i));
        _mm_storeu_si128((void *)(agents + i),
                         _mm_add_epi32(base, _mm_unpacklo_epi16(eight, zero)));
        _mm_storeu_si128((void *)(agents + i + 4),
                         _mm_add_epi32(base, _mm_unpackhi_epi16(eight, zero)));
    }
}

static int has_work(const sling_crowd *crowd, uint32_t leaf, uint32_t phase)
{
    const sli_plans *plans = &crowd->chart->plans;
    const uint16_t *const *updates = plans->phases[phase].by_leaf;
    return (sli_has_polls(plans, leaf) && !sli_is_prefiltered(crowd)) ||
           (updates && *updates[leaf]);
}

int sli_group_by_masks(sli_grouping *grouping, const sling_crowd *crowd, uint32_t first,
                       uint32_t count, uint32_t slot, uint32_t phase)
{
    const sling_chart *chart = crowd->chart;
    uint16_t wanted[MOST_LEAVES];
    uint32_t wanted_count = 0;
    if (chart->node_count > UINT8_MAX || count > SLI_SHORTEST_CHUNK)
        return 0;
    for (uint32_t i = chart->leaf_starts[slot]; i < chart->leaf_starts[slot + 1]; i++) {
        if (!has_work(crowd, chart->leaves[i], phase))
            continue;
        if (wanted_count == MOST_LEAVES)
            return 0;
        wanted[wanted_count++] = chart->leaves[i];
    }

    /* A last vector may reach past the crowd's capacity, where agents are always stopped. */
    const size_t cell_count = chart->layout.cell_count;
    const uint32_t vectors = wanted_count > 0 ? (count + VECTOR - 1) / VECTOR : 0;
    __m128i leaves[SLI_SHORTEST_CHUNK / VECTOR];
    load_leaves(leaves, vectors, crowd->cells + first * cell_count, cell_count, slot);

    uint16_t *places = grouping->leaves;
    uint32_t length = 0;
    for (uint32_t i = 0; i < wanted_count; i++) {
        const uint32_t start = length;
        length = (uint32_t)(append_matches(places + start, leaves, vectors, wanted[i]) - places);
        if (length > start)
            sli_add_group(grouping, wanted[i], start);
    }
    sli_end_groups(grouping, length);
    places_to_agents(grouping->agents, places, length, first);
    return 1;
}

#endif
