/* Saves of a state with many timers, some of them alike. */
#include "saved.h"

enum { TIMERS = 60, FIRST_TARGET = 100 };

static const char *const targets[] = {"one", "another", "third"};

static int numbers[TIMERS];
static int fired[TIMERS];
static int is_late;

static int32_t is_allowed(const sling_call *call)
{
    return is_late || *(int *)call->data % 5 < 2;
}

static void count_firing(const sling_call *call)
{
    fired[*(int *)call->data]++;
}

/* The timers' targets lie below their source, so it stays active, and they stay fired. */
static void start_with_timers(void)
{
    STATE(A, 0);
    for (uint32_t i = 0; i < COUNT(targets); i++) {
        const sling_state_def target = {.id = FIRST_TARGET + i, .name = targets[i], .parent = A};
        sling_add_states(builder(), &target, 1, sizeof target);
    }
    for (int i = 0; i < TIMERS; i++) {
        const sling_transition_def timer = {.from = A,
                                            .to = i % 4 < 3 ? FIRST_TARGET + (uint32_t)i % 4 : 0,
                                            .after = 3 - (uint32_t)i % 3,
                                            .flags = i % 4 < 3 ? SLING_LOCAL : 0,
                                            .guard = is_allowed,
                                            .action = count_firing,
                                            .data = &numbers[i]};
        numbers[i] = i;
        fired[i] = 0;
        sling_add_transitions(builder(), &timer, 1, sizeof timer);
    }
    is_late = 0;
    start();
    advance(3);
}

TEST(a_load_marks_exactly_the_timers_that_had_fired)
{
    start_with_timers();
    for (int i = 0; i < TIMERS; i++)
        ck_assert_int_eq(fired[i], i % 5 < 2);
    const saved save = save_of(hero);
    build();
    ck_assert_int_eq(sling_load(hero, save.bytes, save.size), SLING_OK);
    is_late = 1;
    update(0);
    for (int i = 0; i < TIMERS; i++)
        ck_assert_int_eq(fired[i], 1);
}
