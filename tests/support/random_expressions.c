/* Gives a random chart conditions, scripts and computed times. They have few shapes, so that the
 * model can follow them with no parser: `n < K`, `n = (n + K) % 4`, `TICKS + n * TICKS`, and
 * `timeIn(NAME) > TICKS` or the same with `since`. */
#include "support/choices.h"
#include "support/random_chart.h"

#include <stdio.h>

static const char *script(test_choices *choices)
{
    static const char *const scripts[] = {"n = (n + 1) % 4", "n = (n + 2) % 4", "n = (n + 3) % 4"};
    return chance(choices, 30) ? scripts[choose_below(choices, 3)] : NULL;
}

/* At times, takes the place of a fixed time. */
static const char *computed(test_choices *choices, const random_chart *rows, uint32_t *ticks,
                            char *text)
{
    if (*ticks == 0 || *ticks + 3ULL * rows->time_unit > INT32_MAX || !chance(choices, 60))
        return NULL;
    (void)snprintf(text, RANDOM_TIME_SIZE, "%lu + n * %lu", (unsigned long)*ticks,
                   (unsigned long)rows->time_unit);
    *ticks = 0;
    return text;
}

static void compare_a_clock(test_choices *choices, random_chart *rows, uint32_t row)
{
    const sling_state_def *state = &rows->states[choose_below(choices, rows->state_count)];
    const char *clock = chance(choices, 50) ? "timeIn" : "since";
    const unsigned long ticks = (unsigned long)choose_below(choices, 6) * rows->time_unit;
    if (!state->name || state->kind == SLING_HISTORY || state->kind == SLING_DEEP_HISTORY)
        return;
    (void)snprintf(rows->conditions[row], sizeof rows->conditions[row], "%s('%s') > %lu", clock,
                   state->name, ticks);
    rows->rows[row].when = rows->conditions[row];
}

void random_chart_add_expressions(random_chart *rows, uint64_t seed)
{
    static const char *const conditions[] = {"n < 1", "n < 2", "n < 3"};
    test_choices choices = choices_seeded(mix(seed, WITH_EXPRESSIONS));
    for (uint32_t i = 0; i < rows->state_count; i++) {
        sling_state_def *state = &rows->states[i];
        if (state->kind == SLING_HISTORY || state->kind == SLING_DEEP_HISTORY)
            continue;
        state->enter_script = script(&choices);
        state->exit_script = script(&choices);
        state->hold_expr = computed(&choices, rows, &state->hold, rows->hold_times[i]);
    }
    for (uint32_t i = 0; i < rows->row_count; i++) {
        sling_transition_def *row = &rows->rows[i];
        row->when = chance(&choices, 35) ? conditions[choose_below(&choices, 3)] : NULL;
        if ((rows->features & WITH_CLOCKS) && chance(&choices, 40))
            compare_a_clock(&choices, rows, i);
        row->script = row->flags & SLING_DEFER ? NULL : script(&choices);
        row->after_expr = computed(&choices, rows, &row->after, rows->row_times[i][0]);
        row->until_expr = computed(&choices, rows, &row->until, rows->row_times[i][1]);
    }
}
