/* The library gives the callbacks, statuses and answers that the model does. */
#include "model/model.h"
#include "model/scenario.h"

#include <stdlib.h>
#include <string.h>

enum { POISON = 0xEE };

#define CORNER_NAME(name) #name,
static const char *const corner_names[] = {MODEL_CORNERS(CORNER_NAME)};
static unsigned long reached[CORNERS];

/* The library's machine, in memory of our own. */
typedef struct block {
    sling_chart *chart;
    unsigned char *bytes;
    size_t size;
} block;

/* The chart goes too, so that a sanitizer sees any later use of it. */
static void poison_if_freed(random_user *self, sling_machine *m)
{
    block *home = self->context;
    if (!self->freed)
        return;
    (void)m;
    memset(home->bytes, POISON, home->size);
    sling_chart_free(home->chart);
    home->chart = NULL;
}

static int is_poisoned(const block *home)
{
    for (size_t i = 0; i < home->size; i++)
        if (home->bytes[i] != POISON)
            return 0;
    return 1;
}

static sling_machine *move_house(block *home)
{
    unsigned char *bytes = malloc(home->size);
    if (!bytes)
        abort();
    if (home->bytes) {
        memcpy(bytes, home->bytes, home->size);
        memset(home->bytes, POISON, home->size);
    }
    free(home->bytes);
    home->bytes = bytes;
    return (sling_machine *)bytes;
}

static void compare_with_model(uint64_t seed, uint32_t features, uint32_t state_count)
{
    random_chart *rows = random_chart_new(seed, features, state_count);
    sling_chart *chart = random_chart_build(rows);
    transcript expected_lines = {0};
    transcript actual_lines = {0};
    block home = {chart, NULL, sling_machine_size(chart)};
    random_user expected = random_user_new(seed, rows, &expected_lines);
    random_user actual = random_user_new(seed, rows, &actual_lines);
    expected.kinds = actual.kinds = EVERY_REQUEST;
    expected.driver = &model_driver;
    actual.after_callback = poison_if_freed;
    actual.context = &home;
    sling_machine *model = model_new(rows, &expected, reached);
    sling_machine *m = sling_machine_init(move_house(&home), home.size, chart, &actual);

    for (uint32_t call = 0; call < CALLS_PER_SEED && !actual.freed; call++) {
        random_user_act(&expected, model);
        if (random_user_act(&actual, m) == SLING_GONE && !is_poisoned(&home))
            expect_no_fault(&actual, "a freed machine was written to");
        if (call % 4 == 0)
            m = move_house(&home);
    }
    expect_same_lines(&expected, &actual);

    free(model);
    free(home.bytes);
    transcript_free(&expected_lines);
    transcript_free(&actual_lines);
    sling_chart_free(home.chart);
    free(rows);
}

static void expect_corner(corner which)
{
    ck_assert_msg(reached[which] >= 3, "the seeds reach %s only %lu times", corner_names[which],
                  reached[which]);
}

static void compare_on_a_plain_chart(uint64_t seed)
{
    compare_with_model(seed, random_features(seed, WITH_PLAIN), 0);
}

static void compare_on_a_full_chart(uint64_t seed)
{
    compare_with_model(seed, random_features(seed, WITH_ALL), seed % 50 ? 0 : MODEL_MAX_STATES);
}

/* Deadlines are kept in a tree of two pages from 17 slots on, and of four from 33. */
static void compare_on_many_regions(uint64_t seed)
{
    compare_with_model(seed,
                       random_features(seed, WITH_ALL) | WITH_TIMERS | WITH_MANY_REGIONS |
                           expressions_at_times(seed) | options_at_times(seed),
                       MODEL_MAX_STATES);
}

static void compare_with_expressions(uint64_t seed)
{
    compare_with_model(
        seed, random_features(seed, seed % 3 ? WITH_ALL : WITH_PLAIN) | WITH_EXPRESSIONS, 0);
}

TEST(charts_with_expressions_agree_with_the_model)
{
    for_seeds(600, compare_with_expressions);
}

static void compare_with_clocks(uint64_t seed)
{
    const uint32_t features =
        random_features(seed, WITH_ALL) | options_at_times(seed) | WITH_EXPRESSIONS | WITH_CLOCKS;
    if (seed % 20)
        compare_with_model(seed, features, 0);
    else
        compare_with_model(seed, features | WITH_TIMERS | WITH_MANY_REGIONS, MODEL_MAX_STATES);
}

TEST(charts_with_conditions_on_clocks_agree_with_the_model)
{
    for_seeds(400, compare_with_clocks);
}

TEST(charts_with_many_regions_agree_with_the_model)
{
    for_seeds(40, compare_on_many_regions);
}

TEST(plain_hierarchies_agree_with_the_model)
{
    const corner plain[] = {CORNER_BUBBLED,        CORNER_ANY_STATE_ROW, CORNER_FAMILY_ROW,
                            CORNER_ANY_EVENT_ROW,  CORNER_HANDLER,       CORNER_EVENTLESS_ROW,
                            CORNER_ALREADY_ACTIVE, CORNER_REENTER,       CORNER_SKIPPED_EXIT,
                            CORNER_QUEUED_STOP,    CORNER_QUEUED_CHANGE, CORNER_QUEUE_FULL,
                            CORNER_CHAIN_LIMIT,    CORNER_UPDATE_MISSED, CORNER_FREED_IN_CALLBACK};
    if (for_seeds(500, compare_on_a_plain_chart))
        for (size_t i = 0; i < COUNT(plain); i++)
            expect_corner(plain[i]);
}

TEST(full_statecharts_agree_with_the_model)
{
    if (for_seeds(2500, compare_on_a_full_chart))
        for (int which = 0; which < CORNER_WENT_FIRST; which++)
            expect_corner((corner)which);
}

static void compare_with_options(uint64_t seed)
{
    const uint32_t resumes = seed % 3 ? 0 : WITH_HISTORY | WITH_TIMERS;
    compare_with_model(
        seed, random_features(seed, WITH_ALL) | WITH_OPTIONS | resumes | expressions_at_times(seed),
        0);
}

TEST(charts_with_options_agree_with_the_model)
{
    if (for_seeds(1200, compare_with_options))
        for (int which = CORNER_WENT_FIRST; which < CORNERS; which++)
            expect_corner((corner)which);
}
