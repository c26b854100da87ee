/* A machine or a crowd, so that what is saved, loaded or moved is always a row of machines. */
#ifndef SLI_PARTY_H
#define SLI_PARTY_H

#include "../machine/run.h"
#include "format.h"

/* One of the two is set. */
typedef struct sli_party {
    sling_machine *machine;
    sling_crowd *crowd;
} sli_party;

static inline sling_status sli_check_party(sli_party party)
{
    if (!party.crowd && !party.machine)
        return SLING_ERROR_ARGUMENT;
    return party.crowd ? sli_check_crowd_at_rest(party.crowd) : sli_check_at_rest(party.machine);
}

static inline const sling_chart *sli_party_chart(sli_party party)
{
    return party.crowd ? party.crowd->chart : party.machine->chart;
}

static inline sli_preamble sli_party_preamble(sli_party party)
{
    const sling_chart *chart = sli_party_chart(party);
    return (sli_preamble){chart->fingerprint, chart->description.options.ticks_per_second,
                          party.crowd ? party.crowd->fraction : sli_fraction_of(party.machine),
                          party.crowd ? party.crowd->capacity : 1};
}

static inline sli_view sli_member_view(sli_party party, uint32_t index)
{
    return party.crowd ? sli_agent_view(party.crowd, index) : sli_view_of(party.machine);
}

static inline sling_machine *sli_member(sli_party party, uint32_t index, sling_stand_in *room)
{
    return party.crowd ? sling_crowd_machine(party.crowd, index, room) : party.machine;
}

static inline uint32_t sli_save_kind(sli_party party)
{
    return party.crowd ? SLI_CROWD_SAVE : SLI_MACHINE_SAVE;
}

#endif
