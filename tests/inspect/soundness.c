/* No false warnings: on random charts, the engine never does what sling_check() rules out. */
#include "fixture.h"
#include "support/random_user.h"

#include <stdlib.h>

enum { CHARTS = 1000, CALLS_PER_CHART = 100 };

typedef struct ruled_out {
    int has_happened;
    size_t finding_count;
    size_t state_count;
    sling_state_id states[RANDOM_MAX_STATES];
    size_t loop_count;
    sling_state_id loops[RANDOM_MAX_STATES];
    unsigned char is_dead[RANDOM_MAX_ROWS];
} ruled_out;

static void note(const sling_finding *finding, void *context)
{
    ruled_out *out = context;
    out->finding_count++;
    if (finding->kind == SLING_FINDING_UNREACHABLE)
        out->states[out->state_count++] = finding->state;
    else if (finding->kind == SLING_FINDING_REPEATS)
        return; /* these guards change their answers */
    else if (finding->kind == SLING_FINDING_LOOP)
        out->loops[out->loop_count++] = finding->state;
    else
        out->is_dead[finding->row] = 1;
}

static void watch(const sling_trace *record, void *context)
{
    ruled_out *out = context;
    out->has_happened |= record->kind == SLING_TRACE_TRANSITION && record->row != SLING_NO_ROW &&
                         out->is_dead[record->row];
    for (size_t i = 0; i < out->state_count && record->kind == SLING_TRACE_ENTER; i++)
        out->has_happened |= out->states[i] == record->state;
}

/* A chain that is cut short can leave a machine in a state that it would always have left. A call
 * returns only its first error, so the others may hide that one. */
static int may_be_cut_short(sling_status status)
{
    return status == SLING_ERROR_CHAIN || status == SLING_ERROR_QUEUE_FULL ||
           status == SLING_ERROR_STORE_FULL || status == SLING_ERROR_PAYLOAD;
}

static size_t check_and_run(uint64_t seed)
{
    random_chart *rows = random_chart_new(
        seed, random_features(seed, WITH_ALL) | expressions_at_times(seed) | options_at_times(seed),
        2 + seed % 14);
    ruled_out out = {0};
    rows->options.trace = watch;
    rows->options.trace_context = &out;
    sling_chart *chart = random_chart_build(rows);
    ck_assert_int_eq(sling_check(chart, NULL, 0, note, &out), SLING_OK);

    transcript lines = {0};
    random_user hero = random_user_new(seed, rows, &lines);
    hero.kinds &= ~(1U << DO_CHANGE);
    rows->features &= ~(uint32_t)WITH_OPTIONS; /* so that it starts where the chart says */
    sling_machine *m = sling_machine_new(chart, &hero);
    for (int i = 0; i < CALLS_PER_CHART && !may_be_cut_short(random_user_act(&hero, m)); i++) {
        for (size_t loop = 0; loop < out.loop_count; loop++)
            out.has_happened |= sling_is_in(m, out.loops[loop]); /* it has come to rest there */
        if (out.has_happened) {
            random_chart_print(rows);
            ck_abort_msg("seed %u, call %d", (unsigned)seed, i);
        }
        lines.count = 0;
    }

    sling_machine_free(m);
    transcript_free(&lines);
    sling_chart_free(chart);
    free(rows);
    return out.finding_count;
}

TEST(no_machine_does_what_a_finding_rules_out)
{
    size_t finding_count = 0;
    for (uint64_t seed = 0; seed < CHARTS; seed++)
        finding_count += check_and_run(seed);
    ck_assert_uint_gt(finding_count, CHARTS);
}
