/* One character and no updates. W1 sends it random events, most of which it ignores; W1b a short
 * tour, repeated; and W1c only those of W1's events that it handles. */
#include "locomotion.h"

#include <stdlib.h>

enum { LEAF_FIRST, EVENT_FIRST, BUBBLING, BARE_TABLE, STATELING, GENERATED, MSM };

static const contender contenders[] = {
    [LEAF_FIRST] = {"switch, leaf first", leaf_first_events, NULL, 1},
    [EVENT_FIRST] = {"switch, event first", event_first_events, NULL, 1},
    [BUBBLING] = {"switch on the leaf, then ifs", bubbling_events, NULL, 1},
    [BARE_TABLE] = {"bare table of callbacks", bare_table_events, NULL, 0},
    [STATELING] = {"Stateling", stateling_events, NULL, 0},
#ifdef BENCH_SCXML
    [GENERATED] = {"Stateling, generated", generated_events, NULL, 0},
#endif
#ifdef BENCH_MSM
    [MSM] = {"Boost.MSM", msm_events, NULL, 0},
#endif
};

static standings race_events(bench *b, const char *name, const event_stream *stream,
                             uint64_t checksum)
{
    const race r = {name, "ns per event", (double)stream->count, 1, checksum, stream};
    const standings result = bench_race(b, &r, contenders, COUNT(contenders));
    if (result.ratio[MSM] > 0)
        bench_time_bound(b, "Stateling / Boost.MSM", result.ratio[STATELING] / result.ratio[MSM],
                         1);
    else if (result.ratio[STATELING] > 0)
        puts("  bound: Stateling / Boost.MSM is not judged, as this build has no Boost");
    return result;
}

static void run_events(bench *b)
{
    const uint64_t random_checksum = b->quick ? 0x35fd0dee44725112U : 0x5f1bc6bbe1926bc2U;
    const uint64_t tour_checksum = b->quick ? 0xae9b46b3fc3c7820U : 0x94a9b43fa421b6ffU;
    event_stream random = random_events(b->quick ? 1000 : 4000000);
    const event_stream tour = repeating_events(b->quick ? 1200 : 4000000);

    const standings w1 = race_events(b, "W1", &random, random_checksum);
    bench_time_bound(b, "Stateling / switch", w1.ratio[STATELING], 2.5);
    bench_time_bound(b, "generated / switch", w1.ratio[GENERATED], 1.3);
    race_events(b, "W1b", &tour, tour_checksum);
    drop_ignored_events(&random);
    bench_require(random.count == (b->quick ? 288U : 1119503U), "W1c has the wrong events");
    race_events(b, "W1c", &random, random_checksum);

    free(random.events);
    free(tour.events);
}

BENCH_GROUP("w1", run_events, "one machine; events random (W1), repeating (W1b), all handled (W1c)")
