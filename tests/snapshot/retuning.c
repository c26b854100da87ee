/* Random charts whose rows are edited again and again, between saves and moves. */
#include "saved.h"

#include "support/random_user.h"

#include <stdlib.h>

enum { SEEDS = 200, STEPS = 48, DETOUR = 3, FASTER = 3 };

static void speed_up(random_chart *rows)
{
    rows->options.ticks_per_second =
        FASTER * (rows->options.ticks_per_second ? rows->options.ticks_per_second : 1000);
    for (uint32_t i = 0; i < rows->state_count; i++)
        rows->states[i].hold *= FASTER;
    for (uint32_t i = 0; i < rows->row_count; i++) {
        rows->rows[i].after *= FASTER;
        rows->rows[i].until *= FASTER;
    }
}

/* One edit that leaves a place for all that a machine has. */
static void edit_rows(test_choices *choices, random_chart *rows)
{
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g",
                                        "h", "i", "j", "k", "l", "m"};
    const uint32_t number = choose_below(choices, rows->row_count);
    sling_transition_def *row = &rows->rows[number];
    const sling_transition_def old = *row;
    const uint32_t edit = choose_below(choices, 6);
    if (edit == 0 && rows->time_unit < 1000 && rows->options.ticks_per_second < 10000) {
        speed_up(rows);
    } else if (edit == 1 && number > 0) {
        row[0] = row[-1];
        row[-1] = old;
    } else if (edit == 2 && !old.action_name) {
        memmove(row + 1, row, (rows->row_count++ - number) * sizeof *row);
        row->action_name = names[rows->row_count % COUNT(names)];
        row->after = old.after / 2 + (old.after > 0);
    } else if (edit == 3) {
        for (row = rows->rows; row < rows->rows + rows->row_count; row++)
            row->after += row->after && !row->until ? rows->time_unit : 0;
    } else if (edit == 4 && old.after) {
        row->after = 0;
        row->after_expr = "4 + 3";
    } else {
        row->script = old.script || old.flags & SLING_DEFER ? NULL : "1";
    }
}

/* The rows must last as long as the chart, as must those that they were copied from. */
typedef struct version {
    random_chart *rows;
    sling_chart *chart;
} version;

static version first_version(uint64_t seed)
{
    const uint32_t features = random_features(seed, WITH_ALL) | WITH_TIMERS | WITH_HOLDS |
                              WITH_HISTORY | expressions_at_times(seed) | options_at_times(seed);
    random_chart *rows = random_chart_new(seed, features, 4 + (uint32_t)seed % 9);
    return (version){rows, random_chart_build(rows)};
}

static version next_version(test_choices *choices, version old)
{
    version next = {malloc(sizeof *next.rows), NULL};
    ck_assert_ptr_nonnull(next.rows);
    while (!next.chart) {
        *next.rows = *old.rows;
        edit_rows(choices, next.rows);
        sling_builder *b = random_chart_builder(next.rows);
        next.chart = sling_build(b);
        sling_builder_free(b);
    }
    return next;
}

static void free_version(version freed)
{
    sling_chart_free(freed.chart);
    free(freed.rows);
}

/* Frees `from`. */
static sling_machine *carried_to(const sling_chart *chart, sling_machine *from, uint64_t seed,
                                 int by_move)
{
    const saved save = save_of(from);
    sling_machine *to = sling_machine_new(chart, sling_user(from));
    const sling_status status =
        by_move ? sling_move(to, from, NULL) : sling_load(to, save.bytes, save.size);
    if (status != SLING_OK)
        ck_abort_msg("seed %u: %s", (unsigned)seed, sling_status_name(status));
    sling_machine_free(from);
    return to;
}

/* Any edit leaves one mark until the next tick, which this gives a machine beforehand. */
static sling_machine *marked_as_edited(sling_machine *m, uint64_t seed)
{
    const sling_chart *home = sling_machine_chart(m);
    const sling_variable_def added = {.name = "ADDED", .flags = SLING_CONSTANT};
    sling_builder *b = sling_builder_from(home, NULL);
    sling_add_variables(b, &added, 1, sizeof added);
    sling_chart *away = sling_build(b);
    m = carried_to(home, carried_to(away, m, seed, 1), seed, 1);
    sling_chart_free(away);
    sling_builder_free(b);
    return m;
}

TEST(a_machine_that_goes_through_edits_and_back_has_lost_nothing)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        test_choices choices = choices_seeded(seed);
        version versions[DETOUR + 1] = {first_version(seed)};
        for (int i = 0; i < DETOUR; i++)
            versions[i + 1] = next_version(&choices, versions[i]);
        transcript lines = {0};
        random_user who = random_user_new(seed, versions[0].rows, &lines);
        sling_machine *m = sling_machine_new(versions[0].chart, &who);
        for (uint32_t step = 0; step < STEPS; step++) {
            random_user_act(&who, m);
            lines.count = 0;
            if (step % 4 < 3)
                continue;
            m = marked_as_edited(m, seed);
            const uint64_t checksum = sling_checksum(m);
            const uint32_t moves = choose_below(&choices, 1 << DETOUR);
            for (int i = 0; i < DETOUR; i++)
                m = carried_to(versions[i + 1].chart, m, seed, (moves >> i & 1) != 0);
            for (int i = DETOUR; i-- > 0;)
                m = carried_to(versions[i].chart, m, seed, (moves >> i & 1) != 0);
            if (sling_checksum(m) != checksum)
                ck_abort_msg("seed %u: the machine has changed", (unsigned)seed);
        }
        sling_machine_free(m);
        transcript_free(&lines);
        for (int i = 0; i <= DETOUR; i++)
            free_version(versions[i]);
    }
}

TEST(between_edits_more_saves_and_moves_change_nothing)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        test_choices choices = choices_seeded(seed);
        const version first = first_version(seed);
        version now = next_version(&choices, first);
        transcript lines[2] = {{0}};
        random_user steady = random_user_new(seed, first.rows, &lines[0]);
        random_user restless = random_user_new(seed, first.rows, &lines[1]);
        sling_machine *home = sling_machine_new(now.chart, &steady);
        sling_machine *moved = sling_machine_new(now.chart, &restless);
        for (uint32_t step = 0; step < STEPS; step++) {
            if (step % 4 == 3) {
                const version next = next_version(&choices, now);
                home = carried_to(next.chart, home, seed, 1);
                moved = carried_to(next.chart, moved, seed, 1);
                free_version(now);
                now = next;
            }
            moved = carried_to(now.chart, moved, seed, chance(&choices, 50));
            random_user_act(&steady, home);
            random_user_act(&restless, moved);
            const char *difference = transcript_difference(&lines[0], &lines[1]);
            if (difference || sling_checksum(moved) != sling_checksum(home))
                ck_abort_msg("seed %u: %s", (unsigned)seed, difference ? difference : "checksum");
            lines[0].count = lines[1].count = 0;
        }
        sling_machine_free(home);
        sling_machine_free(moved);
        transcript_free(&lines[0]);
        transcript_free(&lines[1]);
        free_version(now);
        free_version(first);
    }
}
