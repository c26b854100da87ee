#include "request.h"

#include "select.h"

sling_status sli_check_request(const sli_view *view, const sli_run *run, int is_started,
                               const sli_request *request)
{
    if (run && run->stage >= SLI_READING)
        return SLING_ERROR_READ_ONLY;
    if (!run && is_started == (request->kind == SLI_START))
        return is_started ? SLING_ERROR_STARTED : SLING_ERROR_STOPPED;
    if (request->kind != SLI_CHANGE)
        return SLING_OK;
    if (run && run->stage == SLI_EXITING)
        return SLING_ERROR_IN_EXIT;
    return sli_check_change(view, request->id, request->option);
}

sling_status sli_admit(const sling_chart *chart, const sli_request *request, uint32_t events,
                       uint32_t change_flags)
{
    const sling_options *options = &chart->description.options;
    if (request->size > (request->kind == SLI_START ? UINT16_MAX : options->payload_size))
        return SLING_ERROR_PAYLOAD;
    if (sli_is_event(request->kind) && events >= options->queue_length)
        return SLING_ERROR_QUEUE_FULL;
    /* The first change wins, unless only the later one is forced. */
    const int replaces = (request->option & SLING_FORCE) && !(change_flags & SLING_FORCE);
    if (request->kind == SLI_CHANGE && change_flags != SLI_NONE && !replaces)
        return SLING_ERROR_CHANGE_QUEUED;
    return SLING_QUEUED;
}
