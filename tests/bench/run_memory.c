/* The library's bytes on the chart of W1 and W2. The character's own data is not counted.
 * The default store is 144 of them. */
#include "locomotion.h"

enum { AGENTS = 100000 };

static void run_memory(bench *b)
{
    sling_chart *chart = locomotion_chart(BATCHED);
    sling_crowd *crowd = sling_crowd_new(chart, AGENTS, NULL, 0);
    bench_require(crowd != NULL, "out of memory");

    bench_size("bytes of chart, shared", (double)sling_chart_size(chart));
    bench_size_bound(b, "bytes per machine", (double)sling_machine_size(chart), 64);
    bench_size_bound(b, "bytes per agent, of 100,000", (double)sling_crowd_size(crowd) / AGENTS,
                     32);

    sling_crowd_free(crowd);
    sling_chart_free(chart);
}

BENCH_GROUP("memory", run_memory, "bytes per machine and per agent")
