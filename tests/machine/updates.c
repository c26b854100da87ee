/* Updates, and the checks of rows without an event before and after each one. */
#include "support/fixture.h"

RULE(an_update_runs_from_the_outermost_state_to_the_leaf)
{
    hero_states();
    state(IDLE)->data = "mine";
    start();
    player->shows_calls = 1;
    expect(update(0), "~Alive{none Root>Root} ~Grounded{none Root>Root} ~Idle{none Root>Root}");
    ck_assert_float_eq(player->last_call.dt, 0.25F);
    ck_assert_str_eq(player->last_call.data, "mine");
}

RULE(an_update_goes_region_by_region)
{
    body_states();
    start();
    expect(update(0), "~Body ~Legs ~Stand ~Arms ~Rest");
}

RULE(each_phase_has_its_own_callbacks_and_moves_no_clock)
{
    hero_states();
    state(ALIVE)->update[1] = state(IDLE)->update[SLING_MAX_PHASES - 1] = record_late_update;
    start();
    expect(update(1), "^Alive");
    expect(update(2), "");
    expect(update(SLING_MAX_PHASES - 1), "^Idle");
    expect(update(SLING_MAX_PHASES), "ERROR_PHASE");
    ck_assert_uint_eq(sling_time_in(hero, IDLE), 0);
}

RULE(a_request_happens_when_its_callback_returns)
{
    hero_chart();
    start();
    when("~Alive", SEND(HIT));
    expect(update(0), "~Alive (QUEUED) ouch ~Grounded ~Idle");
    when("~Idle", SEND(HIT));
    expect(update(0), "~Alive ~Grounded ~Idle (QUEUED) ouch");
    ck_assert_float_eq(player->last_call.dt, 0);
}

RULE(a_state_entered_by_a_request_is_first_updated_in_the_next_call)
{
    hero_chart();
    start();
    when("~Alive", SEND(MOVE));
    expect(update(0), "~Alive (QUEUED) -Idle +Walk ~Grounded");
    expect(update(0), "~Alive ~Grounded ~Walk");
}

RULE(so_is_a_state_that_a_request_re_entered)
{
    hero_chart();
    start();
    when("~Alive", CHANGE(IDLE, SLING_REENTER));
    expect(update(0), "~Alive (QUEUED) -Idle +Idle ~Grounded");
    when("~Alive", SEND(LEAP));
    when("~Alive", SEND(LAND));
    expect(update(0),
           "~Alive (QUEUED) (QUEUED) -Idle -Grounded +Air +Jump -Jump -Air +Grounded +Idle");
}

RULE(a_request_in_one_region_costs_the_others_no_update)
{
    body_states();
    start();
    when("~Legs", CHANGE(STEP));
    expect(update(0), "~Body ~Legs (QUEUED) -Stand +Step ~Arms ~Rest");
    when("~Legs", CHANGE(AIM));
    expect(update(0), "~Body ~Legs (QUEUED) -Rest +Aim ~Step ~Arms");
}

RULE(a_stop_ends_the_update)
{
    hero_states();
    start();
    when("~Alive", CALL(sling_stop));
    expect(update(0), "~Alive (QUEUED) -Idle -Grounded -Alive");
}

RULE(rows_without_an_event_are_checked_before_and_after_the_callbacks)
{
    hero_states();
    ROW(IDLE, 0, WALK, ASK("moving"));
    start();
    expect_polled(0, "moving? ~Alive ~Grounded ~Idle moving?");
    when("~Alive", TURN_ON("moving"));
    expect_polled(0, "moving? ~Alive ~Grounded ~Idle moving? -Idle +Walk");
}

RULE(states_entered_by_the_check_before_an_update_are_updated)
{
    hero_states();
    ROW(IDLE, 0, FALL, IF("no floor"));
    start();
    turn_on("no floor");
    expect(update(0), "-Idle -Grounded +Air +Fall ~Alive ~Air ~Fall");
}

RULE(an_error_from_a_request_is_the_result_of_the_update)
{
    fixture.options.chain_limit = 1;
    hero_chart();
    start();
    when("~Idle", SEND(MOVE));
    when("+Walk", SEND(SPRINT));
    when("+Run", SEND(STOP));
    when("+Idle", SEND(MOVE));
    ck_assert_int_eq(update(0), SLING_ERROR_CHAIN);
    ck_assert_int_eq(update(0), SLING_OK);
}

static void check_batch_of_one(const sling_batch *batch)
{
    sling_stand_in stand_in;
    ck_assert_ptr_eq(batch->users, player);
    ck_assert_uint_eq(batch->count, 1);
    ck_assert_uint_eq(batch->agents[0], 0);
    ck_assert_float_eq(batch->dt, 0.25F);
    ck_assert_str_eq(batch->data, "mine");
    ck_assert_ptr_null(batch->crowd);
    ck_assert_ptr_eq(batch->machine, hero);
    ck_assert_ptr_eq(sling_batch_machine(batch, 0, &stand_in), hero);
    ck_assert_ptr_null(sling_batch_machine(batch, 1, &stand_in));
    ck_assert_uint_eq(sling_agent(batch->machine), SLING_NO_AGENT);
    ck_assert_uint_eq(batch->phase, 3);
    record_batch(batch);
}

MACHINE_TEST(a_machine_calls_a_lone_batch_callback_with_a_batch_of_one)
{
    hero_chart();
    state(ALIVE)->batch[3] = state(GROUNDED)->batch[3] = check_batch_of_one;
    state(ALIVE)->update[3] = state(IDLE)->update[3] = record_update;
    state(GROUNDED)->data = "mine";
    start();
    expect(update(3), "~Alive *Grounded ~Idle");
    when("*Grounded", SEND(MOVE));
    expect(update(3), "~Alive *Grounded (QUEUED) -Idle +Walk");
}

RULE(an_update_is_told_its_phase_and_the_steps_after_it_are_not)
{
    hero_chart();
    state(IDLE)->update[1] = record_late_update;
    start();
    update(1);
    ck_assert_uint_eq(player->last_call.phase, 1);
    when("^Idle", SEND(MOVE));
    update(1);
    ck_assert_uint_eq(player->last_call.state, WALK);
    ck_assert_uint_eq(player->last_call.phase, 0);
}
