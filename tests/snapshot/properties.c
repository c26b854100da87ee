/* What holds of saves and edits on random charts, at any point of a random run. */
#include "saved.h"

#include "support/random_user.h"
#include "support/validity.h"

#include <stdlib.h>

enum { SEEDS = 300, STEPS = 60 };

static void require_same(uint64_t seed, const transcript *expected, const transcript *actual)
{
    const char *difference = transcript_difference(expected, actual);
    if (difference)
        ck_abort_msg("seed %u: %s", (unsigned)seed, difference);
}

static sling_status carry_over(sling_machine *to, sling_machine *from, uint32_t step)
{
    if (step % 3 == 0)
        return sling_move(to, from, NULL);
    if (step % 3 == 1) {
        const saved save = save_of(from);
        return sling_load(to, save.bytes, save.size);
    }
    memcpy(to, from, sling_machine_size(sling_machine_chart(from)));
    return SLING_OK;
}

TEST(a_run_that_changes_machine_at_every_step_equals_the_uninterrupted_one)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        random_chart *rows = random_chart_new(
            seed,
            random_features(seed, WITH_ALL) | expressions_at_times(seed) | options_at_times(seed),
            0);
        sling_chart *chart = random_chart_build(rows);
        transcript lines[2] = {{0}};
        random_user steady = random_user_new(seed, rows, &lines[0]);
        random_user restless = random_user_new(seed, rows, &lines[1]);
        sling_machine *home = sling_machine_new(chart, &steady);
        sling_machine *moved = sling_machine_new(chart, &restless);
        for (uint32_t step = 0; step < STEPS; step++) {
            random_user_act(&steady, home);
            random_user_act(&restless, moved);
            sling_machine *next = sling_machine_new(chart, &restless);
            ck_assert_int_eq(carry_over(next, moved, step + (uint32_t)seed), SLING_OK);
            sling_machine_free(moved);
            moved = next;
            require_same(seed, &lines[0], &lines[1]);
            lines[0].count = lines[1].count = 0;
            ck_assert_uint_eq(sling_checksum(moved), sling_checksum(home));
        }
        sling_machine_free(home);
        sling_machine_free(moved);
        transcript_free(&lines[0]);
        transcript_free(&lines[1]);
        sling_chart_free(chart);
        free(rows);
    }
}

/* Makes one change that may well be refused, and returns the chart or NULL. */
static sling_chart *edit_once(test_choices *choices, const sling_chart *chart)
{
    sling_state_id ids[RANDOM_MAX_STATES];
    const uint32_t count = (uint32_t)sling_chart_states(chart, ids, COUNT(ids));
    const sling_state_id other = chance(choices, 15) ? 0 : ids[choose_below(choices, count)];
    sling_state_def row;
    sling_chart_state(chart, ids[choose_below(choices, count)], &row, sizeof row);
    sling_builder *b = sling_builder_from(chart, NULL);
    const uint32_t edit = choose_below(choices, 4);
    if (edit == 0) {
        sling_remove_state(b, row.id);
        sling_transition_def gone;
        for (size_t i = sling_chart_transition_count(chart); i-- > 0;) {
            sling_chart_transition(chart, i, &gone, sizeof gone);
            if (gone.from == row.id || gone.to == row.id)
                sling_splice_transitions(b, i, 1, NULL, 0, 0);
        }
    } else if (edit == 1) {
        row = (sling_state_def){.id = 1 + choose_below(choices, 1000000),
                                .parent = other,
                                .data = row.data,
                                .enter = random_user_enter,
                                .exit = random_user_exit};
        sling_add_states(b, &row, 1, sizeof row);
    } else {
        *(edit == 2 ? &row.parent : &row.kind) = edit == 2 ? other : choose_below(choices, 3);
        sling_replace_states(b, &row, 1, sizeof row);
    }
    sling_chart *edited = sling_build(b);
    sling_builder_free(b);
    return edited;
}

static sling_chart *edit_randomly(test_choices *choices, const sling_chart *chart)
{
    sling_chart *edited = NULL;
    while (!edited)
        edited = edit_once(choices, chart);
    return edited;
}

static void require_valid(uint64_t seed, const sling_machine *m)
{
    const char *fault = configuration_fault(m);
    if (fault)
        ck_abort_msg("seed %u: %s", (unsigned)seed, fault);
}

TEST(after_any_edit_the_configuration_is_valid_and_a_save_maps_as_a_move_does)
{
    size_t partial_moves = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        random_chart *rows =
            random_chart_new(seed, random_features(seed, WITH_ALL) | options_at_times(seed), 0);
        sling_chart *chart = random_chart_build(rows);
        test_choices choices = choices_seeded(seed);
        transcript lines = {0};
        random_user who = random_user_new(seed, rows, &lines);
        sling_machine *m = sling_machine_new(chart, &who);
        for (uint32_t step = 0; step < STEPS / 4; step++) {
            for (int i = 0; i < 4; i++)
                random_user_act(&who, m);
            require_valid(seed, m);
            sling_chart *edited = edit_randomly(&choices, chart);
            sling_machine *loaded = sling_machine_new(edited, &who);
            sling_machine *moved = sling_machine_new(edited, &who);
            const saved save = save_of(m);
            const sling_status status = sling_load_mapped(loaded, save.bytes, save.size, NULL);
            partial_moves += status == SLING_PARTIAL;
            require_valid(seed, loaded);

            const sling_mapping mapping = {.size = sizeof mapping,
                                           .flags = step % 2 ? SLING_MAP_CALLBACKS : 0};
            const sling_status move_status = sling_move(moved, m, &mapping);
            require_valid(seed, moved);
            if (!mapping.flags &&
                (move_status != status || sling_checksum(moved) != sling_checksum(loaded)))
                ck_abort_msg("seed %u: the move and the load differ", (unsigned)seed);
            sling_machine_free(loaded);
            sling_machine_free(m);
            sling_chart_free(chart);
            m = moved;
            chart = edited;
            lines.count = 0;
        }
        sling_machine_free(m);
        transcript_free(&lines);
        sling_chart_free(chart);
        free(rows);
    }
    ck_assert_uint_gt(partial_moves, SEEDS / 2);
}
