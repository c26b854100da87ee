/* Names and messages of statuses. */
#include "stateling.h"

typedef struct status_texts {
    sling_status status;
    const char *name;
    const char *message;
} status_texts;

#define NAMED(status) status, #status

static const status_texts descriptions[] = {
    {NAMED(SLING_OK), "done"},
    {NAMED(SLING_IGNORED), "nothing handled it, or there was nothing to do"},
    {NAMED(SLING_QUEUED), "queued until the current step is complete"},
    {NAMED(SLING_BLOCKED), "the transition waits for a held state"},
    {NAMED(SLING_GONE), "a callback freed it; do not use it again"},
    {NAMED(SLING_KEPT), "the event is kept for later"},
    {NAMED(SLING_MAYBE), "an on_event handler would decide"},
    {NAMED(SLING_PARTIAL), "moved or loaded, without some things that the chart has no place for"},
    {NAMED(SLING_ERROR_ARGUMENT), "a pointer is null, or a size or an option cannot be right"},
    {NAMED(SLING_ERROR_MEMORY), "out of memory"},
    {NAMED(SLING_ERROR_CHART), "the rows are not a valid chart; see sling_builder_error"},
    {NAMED(SLING_ERROR_LIMIT), "past one of the library's limits"},
    {NAMED(SLING_ERROR_UNKNOWN_STATE), "the chart has no such state"},
    {NAMED(SLING_ERROR_NO_EVENT), "event 0 means no event; number events from 1"},
    {NAMED(SLING_ERROR_FLAGS), "a flag is unknown, or does not apply to this call"},
    {NAMED(SLING_ERROR_PHASE), "phases are numbered from 0 to 7"},
    {NAMED(SLING_ERROR_TIME),
     "a time must be finite, not negative, and under 2^32 ticks; a time scale, from 0 to 1000"},
    {NAMED(SLING_ERROR_STOPPED), "the machine is stopped or has finished; start it first"},
    {NAMED(SLING_ERROR_STARTED), "the machine is started already; stop it first"},
    {NAMED(SLING_ERROR_BUSY),
     "not possible inside a callback; wait for the outermost call to return"},
    {NAMED(SLING_ERROR_READ_ONLY), "guards and the trace hook only read; do this in an action"},
    {NAMED(SLING_ERROR_NOT_SIBLINGS),
     "SLING_SKIP_EXIT needs a target whose parent is active and not parallel"},
    {NAMED(SLING_ERROR_CHANGE_QUEUED),
     "another change is queued; SLING_FORCE replaces an unforced one"},
    {NAMED(SLING_ERROR_IN_EXIT), "an exit callback cannot change state; send an event"},
    {NAMED(SLING_ERROR_QUEUE_FULL),
     "the queue is full; raise queue_length or queue_payload_bytes in the options, or for a crowd "
     "batch_queue_bytes or post_queue_bytes"},
    {NAMED(SLING_ERROR_STORE_FULL),
     "no room to keep the event; if you send it in every frame, call sling_cancel before each "
     "send; "
     "otherwise raise store_length in the options, and store_bytes if it is set"},
    {NAMED(SLING_ERROR_PAYLOAD),
     "the payload is too large to copy; raise payload_size in the options"},
    {NAMED(SLING_ERROR_CHAIN), "steps kept causing steps; break the loop, or raise chain_limit in "
                               "the options; set on_loop there to learn which states loop"},
    {NAMED(SLING_ERROR_NOT_ACTIVE), "the state is not active"},
    {NAMED(SLING_ERROR_AGENT), "the agent's index is not below the crowd's capacity"},
    {NAMED(SLING_ERROR_IN_CROWD),
     "agents share their crowd's clock and users; call the crowd's function"},
    {NAMED(SLING_ERROR_RANGE),
     "a range must run forward between multiples of SLING_CROWD_GRAIN or the capacity"},
    {NAMED(SLING_ERROR_BUFFER), "the buffer is too small; the size needed has been reported"},
    {NAMED(SLING_ERROR_SAVE_CUT), "the save ends early"},
    {NAMED(SLING_ERROR_SAVE_DAMAGED), "the save is damaged"},
    {NAMED(SLING_ERROR_SAVE_FOREIGN), "the bytes are not a Stateling save of this kind"},
    {NAMED(SLING_ERROR_SAVE_NEWER), "the save is in a later format; update the library"},
    {NAMED(SLING_ERROR_MISMATCH),
     "it comes from a different chart or crowd, and does not fit whole"},
    {NAMED(SLING_ERROR_FILE), "the file cannot be read"},
    {NAMED(SLING_ERROR_NESTING), "calls from agent to agent nest too deep; send with "
                                 "sling_crowd_post, or raise nesting_limit in the options"},
    {NAMED(SLING_ERROR_UNKNOWN_VARIABLE), "the chart has no such variable or payload field"},
    {NAMED(SLING_ERROR_CONSTANT), "a constant cannot be set; replace its row and build again"},
    {NAMED(SLING_ERROR_VALUE),
     "a value cannot be used: a field that the event lacks, NaN for an integer, a wrong text, or a "
     "function that failed; on_error in the options says which"},
    {NAMED(SLING_ERROR_EXPRESSION), "the expression is wrong; its message says where and why"},
    {NAMED(SLING_ERROR_ATTACHED), "the machine or crowd has another tracer or recorder; call "
                                  "sling_detach_tracer or sling_crowd_detach_tracer first"},
    {NAMED(SLING_ERROR_NOT_TOGETHER),
     "the states cannot be active together; name one state in each region"},
    {NAMED(SLING_ERROR_NO_TIME_SCALE),
     "the chart has no time scales; add SLING_TIME_SCALES to the flags of its options"},
};

static const status_texts *texts_of_status(sling_status status)
{
    static const status_texts unknown = {0, "SLING_UNKNOWN_STATUS", "not a status of this library"};
    for (size_t i = 0; i < sizeof descriptions / sizeof descriptions[0]; i++)
        if (descriptions[i].status == status)
            return &descriptions[i];
    return &unknown;
}

const char *sling_status_name(sling_status status)
{
    return texts_of_status(status)->name;
}

const char *sling_status_message(sling_status status)
{
    return texts_of_status(status)->message;
}

const char *sling_version(void)
{
    return SLING_VERSION;
}
