/* A machine or a crowd, so that what is saved, loaded or moved is always a list of machines. */
#ifndef SLI_MACHINE_SET_H
#define SLI_MACHINE_SET_H

#include "../machine/handle.h"
#include "format.h"

/* One of the two is set. */
typedef struct sli_machine_set {
    sling_machine *machine;
    sling_crowd *crowd;
} sli_machine_set;

static inline sling_status sli_check_machine_set(sli_machine_set set)
{
    if (!set.crowd && !set.machine)
        return SLING_ERROR_ARGUMENT;
    return set.crowd ? sli_check_crowd_at_rest(set.crowd) : sli_check_at_rest(set.machine);
}

static inline const sling_chart *sli_machine_set_chart(sli_machine_set set)
{
    return set.crowd ? set.crowd->chart : sli_chart_of(set.machine);
}

static inline sli_preamble sli_machine_set_preamble(sli_machine_set set)
{
    const sling_chart *chart = sli_machine_set_chart(set);
    return (sli_preamble){SLI_SAVE_VERSION, chart->fingerprint,
                          chart->description.options.ticks_per_second,
                          set.crowd ? set.crowd->fraction : sli_fraction_of(set.machine),
                          set.crowd ? set.crowd->capacity : 1};
}

static inline sli_view sli_member_view(sli_machine_set set, uint32_t index)
{
    return set.crowd ? sli_agent_view(set.crowd, index) : sli_view_of(set.machine);
}

static inline sling_machine *sli_member(sli_machine_set set, uint32_t index, sling_stand_in *handle)
{
    return set.crowd ? sling_crowd_machine(set.crowd, index, handle) : set.machine;
}

static inline void sli_describe_member(sli_machine_set set, uint32_t index, sli_consumer *consumer)
{
    sling_stand_in handle;
    const sli_view view = sli_member_view(set, index);
    const int has_time_scale = view.chart->layout.time_scale_offset != 0;
    sli_describe(&view,
                 has_time_scale ? sli_time_scale_of(sli_member(set, index, &handle))
                                : sli_normal_time_scale(),
                 consumer);
}

static inline uint32_t sli_save_kind(sli_machine_set set)
{
    return set.crowd ? SLI_CROWD_SAVE : SLI_MACHINE_SAVE;
}

#endif
