/* History that resumes, each region's previous leaf, and starting in chosen states. */
#include "variables/variables.h"

static void stun_after(uint32_t ticks)
{
    advance(ticks);
    go_to(DEAD);
    advance(1000);
    go_to(PAST);
}

RULE(a_patrol_goes_on_after_a_stun)
{
    hero_states();
    STATE(PAST, ALIVE, .kind = SLING_DEEP_HISTORY, .flags = SLING_RESUME);
    ROW(IDLE, 0, 0, .after = 1000, DO("look"));
    ROW(IDLE, 0, WALK, .after = 5000);
    start();
    stun_after(4000);
    ck_assert_uint_eq(sling_time_in(hero, IDLE), 4000);
    ck_assert_uint_eq(sling_time_in(hero, GROUNDED), 4000);
    ck_assert_uint_eq(sling_time_in(hero, ALIVE), 0);
    expect(advance(999), "");
    expect(advance(1), "-Idle +Walk");
}

RULE(shallow_history_resumes_only_the_child)
{
    hero_states();
    STATE(PAST, ALIVE, .kind = SLING_HISTORY, .flags = SLING_RESUME);
    start();
    stun_after(40);
    ck_assert_uint_eq(sling_time_in(hero, GROUNDED), 40);
    ck_assert_uint_eq(sling_time_in(hero, IDLE), 0);
}

RULE(a_resumed_state_keeps_its_computed_time)
{
    hero_states();
    STATE(PAST, GROUNDED, .kind = SLING_HISTORY, .flags = SLING_RESUME);
    ROW(IDLE, 0, WALK, .after_expr = "wait");
    VARIABLE("wait", .value = 50);
    start();
    sling_set_number(hero, id_of("wait"), 500);
    stun_after(40);
    ck_assert_uint_eq(sling_timer_left(hero, IDLE, WALK), 10);
}

TEST(only_a_history_state_can_resume)
{
    STATE(IDLE, 0, .flags = SLING_RESUME);
    ck_assert_ptr_null(sling_build(builder()));
    ck_assert_str_eq(sling_builder_error(builder()),
                     "state Idle: SLING_RESUME is for a history state; move it to one");
}

RULE(a_region_has_its_own_previous_leaf)
{
    body_states();
    ROW(STAND, MOVE, STEP);
    ROW(REST, GO, AIM);
    start();
    sling_send(hero, MOVE);
    ck_assert_uint_eq(sling_previous_in(hero, ARMS), 0);
    sling_send(hero, GO);
    ck_assert_uint_eq(sling_previous_in(hero, LEGS), STAND);
    ck_assert_uint_eq(sling_previous_in(hero, AIM), REST);
    ck_assert_uint_eq(sling_previous_in(hero, BODY), REST);
    ck_assert_uint_eq(sling_previous_in(hero, NOWHERE), 0);
    ck_assert_uint_eq(sling_previous_in(NULL, LEGS), 0);
}

RULE(a_machine_spawns_in_a_chosen_state_without_passing_through_the_default)
{
    hero_states();
    build();
    expect(sling_start_in(hero, LIST(FALL), 1), "+Alive +Air +Fall");
    ck_assert_uint_eq(sling_previous(hero), 0);
    expect(sling_start_in(hero, LIST(FALL), 1), "ERROR_STARTED");
}

RULE(chosen_states_may_come_in_any_order_and_with_their_ancestors)
{
    body_states();
    build();
    expect(sling_start_in(hero, LIST(BODY, AIM, ARMS, STEP, AIM), 5),
           "+Body +Legs +Step +Arms +Aim");
    sling_stop(hero);
    clear_logs();
    expect(sling_start_in(hero, NULL, 0), "+Body +Legs +Stand +Arms +Rest");
}

RULE(a_start_in_states_that_clash_is_refused)
{
    body_states();
    build();
    expect(sling_start_in(hero, LIST(STEP, AIM, STAND), 3), "ERROR_NOT_TOGETHER");
    expect(sling_start_in(hero, LIST(AIM, MENU), 2), "ERROR_NOT_TOGETHER");
    expect(sling_start_in(hero, LIST(NOWHERE), 1), "ERROR_UNKNOWN_STATE");
    expect(sling_start_in(hero, NULL, 1), "ERROR_ARGUMENT");
    ck_assert(!sling_is_in(hero, 0));
}
