#include "courier.h"

#include "../machine/step.h"
#include "calendar.h"

void sli_courier_hire(sli_run *courier, sling_crowd *crowd, sli_job *job, uint64_t *room)
{
    courier->stand_in = sli_stand_in(crowd, SLING_NO_AGENT);
    sli_run_prepare(courier, &courier->stand_in, room);
    courier->job = job;
    courier->outer = NULL;
    job->runs = courier;
}

sling_status sli_courier_settle(sli_run *courier, sling_status status)
{
    if (!sli_is_gone(courier) && sli_has_requests(courier)) {
        sli_agent_attach(courier, courier->job);
        sli_settle(courier);
    }
    if (!sli_is_gone(courier))
        sli_agent_refile(courier->stand_in.link.crowd, courier->stand_in.own.agent);
    status = sli_run_result(courier, status);
    sli_run_prepare(courier, &courier->stand_in, courier->room);
    return status;
}
