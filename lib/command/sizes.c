/* Each figure in the advice is measured on a chart that is built as the advice says. */
#include "sizes.h"
#include "output.h"

#include <inttypes.h>

enum { SMALL_STORE = 4, SMALL_QUEUE = 8, SMALL_PAYLOAD = 8, DEFAULT_QUEUE = 64 };

typedef struct sizes {
    size_t machine, agent, stack;
} sizes;

typedef struct report {
    const sling_chart *chart;
    sling_options options;
    int is_out_of_memory;
} report;

static size_t crowd_size(report *r, const sling_chart *chart, uint32_t agents)
{
    sling_crowd *crowd = sling_crowd_new(chart, agents, NULL, 0);
    const size_t size = sling_crowd_size(crowd);
    r->is_out_of_memory |= !crowd;
    sling_crowd_free(crowd);
    return size;
}

/* What one more agent adds. While a crowd is small its own tables grow too, so small agents are
 * measured in a large crowd. */
static size_t agent_size(report *r, const sling_chart *chart)
{
    const uint32_t agents = sling_machine_size(chart) < 16384 ? 1024 : SLING_CROWD_GRAIN;
    return (crowd_size(r, chart, 2 * agents) - crowd_size(r, chart, agents) + agents / 2) / agents;
}

static sizes measure(report *r, const sling_options *options)
{
    sling_builder *builder = sling_builder_from(r->chart, NULL);
    sling_builder_set_options(builder, options);
    sling_chart *chart = sling_build(builder);
    const sizes measured = {sling_machine_size(chart), agent_size(r, chart),
                            sling_stack_size(chart)};
    sling_chart_free(chart);
    sling_builder_free(builder);
    return measured;
}

static void advise(report *r, const sling_options *options, const char *change)
{
    const sizes then = measure(r, options);
    if (r->is_out_of_memory)
        return;
    print_line("    with %s: machine %zu, agent %zu, stack %zu", change, then.machine, then.agent,
               then.stack);
}

static void advise_on_store(report *r)
{
    sling_options lowered = r->options;
    lowered.store_length = SMALL_STORE;
    lowered.store_bytes = UINT32_MAX; /* sling:store has room for every payload */
    if (measure(r, &lowered).machine >= sling_machine_size(r->chart))
        return;
    print_line("  Each machine and agent can keep %" PRIu32 " delayed, buffered or deferred "
               "events. Set the most that wait at once.",
               r->options.store_length);
    advise(r, &lowered, "sling:store=\"4\" on <scxml>");
}

/* A file cannot ask for less than the program's options do. */
static void advise_on_queue(report *r)
{
    sling_options lowered = r->options;
    print_line("  The stack can queue %" PRIu32 " raised or sent events. Set the most that are "
               "queued at once.",
               lowered.queue_length);
    lowered.queue_payload_bytes = 0;
    if (lowered.queue_length > DEFAULT_QUEUE) {
        lowered.queue_length = DEFAULT_QUEUE;
        advise(r, &lowered, "sling:queue=\"64\" on <scxml>");
    }
    lowered.queue_length = SMALL_QUEUE;
    advise(r, &lowered, "sling:queue=\"8\" on <scxml>, and queue_length = 8 in sling_options");
}

static void advise_on_payloads(report *r)
{
    sling_options lowered = r->options;
    print_line("  A kept or queued event can have a payload of %" PRIu32 " bytes. Set the "
               "largest that your program sends.",
               lowered.payload_size);
    lowered.payload_size = SMALL_PAYLOAD;
    advise(r, &lowered, "payload_size = 8 in sling_options");
}

int print_sizes(const chart_file *file)
{
    report r = {.chart = file->chart, .options.size = sizeof r.options};
    sling_chart_options(file->chart, &r.options);
    const size_t agent = agent_size(&r, file->chart);
    if (r.is_out_of_memory)
        return succeeded(file, SLING_ERROR_MEMORY);
    print_line("%s: machine %zu, agent %zu, stack %zu (bytes)", file->path,
               sling_machine_size(file->chart), agent, sling_stack_size(file->chart));
    advise_on_store(&r);
    advise_on_queue(&r);
    advise_on_payloads(&r);
    print_line("  The sling: attributes need xmlns:sling=\"urn:stateling:1\" on <scxml>.");
    return succeeded(file, r.is_out_of_memory ? SLING_ERROR_MEMORY : SLING_OK);
}
