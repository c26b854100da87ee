/* Racing contenders, and reporting the results. */
#include "bench.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

int bench_wants(const bench *b, const char *name, uint32_t size)
{
    return (!b->only.race || strstr(name, b->only.race)) && (!b->only.size || size == b->only.size);
}

static int takes_part(const bench *b, const contender *c)
{
    int picked = b->only.contender_count == 0;
    for (size_t i = 0; i < b->only.contender_count; i++)
        picked |= strstr(c->name, b->only.contenders[i]) != NULL;
    return picked && c->run;
}

static standings report(const bench *b, const race *r, const contender *contenders, size_t count,
                        double times[][MAX_ROUNDS])
{
    standings result = {0};
    double *each = result.time;
    double baseline = 0;
    for (size_t i = 0; i < count; i++) {
        if (!takes_part(b, &contenders[i]))
            continue;
        each[i] = median(times[i], b->rounds) / r->units;
        if (contenders[i].baseline && (baseline == 0 || each[i] < baseline))
            baseline = each[i];
    }

    for (size_t i = 0; i < count; i++) {
        if (!takes_part(b, &contenders[i]))
            continue;
        char ratio[32] = "-";
        if (baseline > 0) {
            result.ratio[i] = each[i] / baseline;
            (void)snprintf(ratio, sizeof ratio, result.ratio[i] < 0.01 ? "%.1e" : "%.3f",
                           result.ratio[i]);
        }
        printf("  %-44s %12.2f %9s\n", contenders[i].name, each[i], ratio);
        if (b->tsv)
            (void)fprintf(b->tsv, "%s\t%" PRIu32 "\t%s\t%.3f\t%s\t%s\n", r->name, r->size,
                          contenders[i].name, each[i], ratio, r->unit);
    }
    return result;
}

standings bench_race(bench *b, const race *r, const contender *contenders, size_t count)
{
    double times[MAX_CONTENDERS][MAX_ROUNDS];
    const standings untimed = {0};
    uint64_t expected = r->checksum;

    bench_require(count <= MAX_CONTENDERS, "a race has more than MAX_CONTENDERS contenders");
    int entered = 0;
    for (size_t i = 0; i < count; i++)
        entered += takes_part(b, &contenders[i]);
    if (!entered || !bench_wants(b, r->name, r->size))
        return untimed;

    b->races++;
    for (int round = 0; round < b->rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            /* The order rotates, so that nobody always runs first. */
            const size_t i = (turn + (size_t)round) % count;
            if (!takes_part(b, &contenders[i]))
                continue;
            const lap result = contenders[i].run(r->input, contenders[i].variant);
            times[i][round] = result.nanoseconds;
            if (expected == 0)
                expected = result.checksum;
            if (result.checksum != expected) {
                printf("FAILED: %s, size %" PRIu32 ", %s: checksum %016" PRIx64
                       ", expected %016" PRIx64 "\n",
                       r->name, r->size, contenders[i].name, result.checksum, expected);
                b->failures++;
                return untimed;
            }
        }
    }

    char title[96];
    (void)snprintf(title, sizeof title, r->size > 1 ? "%s x %" PRIu32 : "%s", r->name, r->size);
    if (b->quick) {
        printf("  %-32s %016" PRIx64 " verified\n", title, expected);
        return untimed;
    }
    printf("\n%-32s %26s %9s\n", title, r->unit, "ratio");
    return report(b, r, contenders, count, times);
}

static void judge(bench *b, const char *what, double value, double limit)
{
    const int met = value <= limit;
    printf("  bound: %-37s %12.3f <= %6.2f  %s\n", what, value, limit, met ? "met" : "MISSED");
    b->missed += !met;
}

void bench_time_bound(bench *b, const char *what, double ratio, double limit)
{
    /* A race that was not timed, or that failed, has no ratio to judge. */
    if (ratio > 0)
        judge(b, what, ratio, limit);
}

void bench_size_bound(bench *b, const char *what, double bytes, double limit)
{
    judge(b, what, bytes, limit);
}

void bench_size(const char *what, double bytes)
{
    printf("  %-44s %12.1f\n", what, bytes);
}

void bench_chart_sizes(const sling_chart *chart)
{
    enum { AGENTS = 100000 };
    sling_crowd *crowd = sling_crowd_new(chart, AGENTS, NULL, 0);
    bench_require(crowd != NULL, "out of memory");
    bench_size("bytes per machine", (double)sling_machine_size(chart));
    bench_size("bytes per agent, of 100,000", (double)sling_crowd_size(crowd) / AGENTS);
    sling_crowd_free(crowd);
}
