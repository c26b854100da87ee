/* A machine's block: making, copying and freeing it. */
#include "../engine/store.h"
#include "tracer.h"

#include <string.h>

/* Whether a block is the library's to free belongs to its place, not to its bytes: memcpy may put
 * a heap machine's bytes in the caller's memory, or in another heap machine. So a heap block has a
 * marker in the 8 bytes before it, and lies at an odd multiple of 8. Only a block at such an
 * address, with `is_from_heap` set, is checked. The bytes before it are then on its own page. */
enum { MARKER_SIZE = 8, MARKER_ALIGNMENT = 16 };

static uint64_t marker_for(const sling_machine *m, size_t offset)
{
    return UINT64_C(0x5354A7E11C0FFEE5) ^ ((uint64_t)(uintptr_t)m + offset);
}

/* If the block has a marker, erases it and returns what was allocated. Otherwise NULL. */
static void *take_allocation(sling_machine *m)
{
    if (!sli_header_of(m)->link.idle.is_from_heap || (uintptr_t)m % MARKER_ALIGNMENT != MARKER_SIZE)
        return NULL;
    uint64_t marker;
    memcpy(&marker, (char *)m - MARKER_SIZE, sizeof marker);
    for (size_t offset = MARKER_SIZE; offset <= MARKER_ALIGNMENT; offset += MARKER_SIZE) {
        if (marker == marker_for(m, offset)) {
            memset((char *)m - MARKER_SIZE, 0, sizeof marker);
            return (char *)m - offset;
        }
    }
    return NULL;
}

size_t sling_machine_size(const sling_chart *chart)
{
    return chart ? chart->layout.machine_size : 0;
}

sling_machine *sling_machine_init(void *memory, size_t size, const sling_chart *chart, void *user)
{
    if (!memory || !chart || size < chart->layout.machine_size || (uintptr_t)memory % 8 != 0)
        return NULL;
    sli_header *header = memset(memory, 0, chart->layout.machine_size);
    header->chart = chart;
    header->user = user;
    return memory;
}

sling_machine *sling_machine_new(const sling_chart *chart, void *user)
{
    if (!chart)
        return NULL;
    const size_t size = chart->layout.machine_size;
    char *memory = sli_allocate(&chart->description.options, 1, MARKER_ALIGNMENT + size);
    if (!memory)
        return NULL;
    const size_t offset =
        (uintptr_t)memory % MARKER_ALIGNMENT == 0 ? MARKER_SIZE : MARKER_ALIGNMENT;
    sling_machine *m = sling_machine_init(memory + offset, size, chart, user);
    if (!m) { /* the allocator does not align */
        sli_release(&chart->description.options, memory);
        return NULL;
    }
    const uint64_t marker = marker_for(m, offset);
    memcpy((char *)m - MARKER_SIZE, &marker, sizeof marker);
    sli_header_of(m)->link.idle.is_from_heap = 1;
    return m;
}

sling_status sling_machine_free(sling_machine *m)
{
    if (!m)
        return SLING_ERROR_ARGUMENT;
    sli_run *run = sli_run_of(m);
    if (run && run->stage == SLI_READING)
        return SLING_ERROR_READ_ONLY;
    if (run)
        sli_run_abandon(run);
    if (sli_is_agent(m)) {
        sli_erase(m);
        sli_notify(sli_tracer_of(m), SLI_REPLACED, m, NULL);
        return SLING_OK;
    }
    sli_notify(sli_tracer_of(m), SLI_DETACHED, m, NULL);
    sli_detach(m);
    if (run) {
        /* Its step ends early, so what is left of a caller's block must be a stopped machine. */
        sli_block_vacate((sli_block_run *)run, sli_header_of(m), SLI_IDLE);
        sli_erase(m);
    }
    sli_release(&sli_chart_of(m)->description.options, take_allocation(m));
    return SLING_OK;
}

/* The two need not agree on what time it is, so times keep their distance from the present. */
static void copy_state(const sli_view *to, const sli_view *from)
{
    const sli_layout *layout = &to->chart->layout;
    const uint64_t shift = to->now - from->now;
    memmove(to->cells, from->cells, layout->cell_count * sizeof *to->cells);
    memmove(to->words, from->words, layout->word_count * sizeof *to->words);
    for (uint32_t clock = 0; clock < layout->clock_count; clock++)
        to->words[clock] += shift;
    for (uint32_t i = 0; i < to->chart->symbols.since_count; i++)
        to->words[to->chart->nodes[to->chart->symbols.since_states[i]].code->left_word] += shift;
    sli_store_copy(to, from);
    sli_invalidate_all(to);
}

sling_status sling_machine_copy(sling_machine *to, const sling_machine *from)
{
    const sling_status status = sli_first_error(sli_check_at_rest(to), sli_check_at_rest(from));
    if (status < 0)
        return status;
    if (sling_machine_chart(to) != sling_machine_chart(from))
        return SLING_ERROR_MISMATCH;
    const sli_view to_view = sli_view_of(to);
    const sli_view from_view = sli_view_of(from);
    const sli_time_scale time_scale = sli_time_scale_of(from);
    copy_state(&to_view, &from_view);
    sli_set_time_scale(to, time_scale);
    sli_set_fraction(to, sli_fraction_of(from));
    sli_touch(to);
    sli_notify(sli_tracer_of(to), SLI_REPLACED, to, NULL);
    return SLING_OK;
}

sling_status sling_set_user(sling_machine *m, void *user)
{
    if (!m)
        return SLING_ERROR_ARGUMENT;
    if (sli_is_agent(m))
        return SLING_ERROR_IN_CROWD;
    const sling_status status = sli_check_at_rest(m);
    if (status == SLING_OK)
        sli_header_of(m)->user = user;
    return status;
}

void *sling_user(const sling_machine *m)
{
    if (m && sli_is_agent(m))
        return sli_agent_user(sli_header_of(m)->link.crowd, sli_header_of(m)->own.agent);
    return m ? sli_header_of(m)->user : NULL;
}

const sling_chart *sling_machine_chart(const sling_machine *m)
{
    return m ? sli_origin(sli_chart_of(m)) : NULL;
}
