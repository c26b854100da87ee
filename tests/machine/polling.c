/* Polling once in each update, and trying kept events again when an answer may have changed. */
#include "variables/variables.h"

RULE(two_rows_on_one_key_take_one_step_in_each_update)
{
    fixture.options.flags = SLING_POLL_ONCE;
    hero_states();
    ROW(IDLE, 0, WALK, ASK("key"));
    ROW(WALK, 0, IDLE, ASK("key"));
    turn_on("key");
    build();
    expect(sling_start(hero), "+Alive +Grounded +Idle");
    expect(sling_send(hero, NOISE), "IGNORED");
    expect_polled(0, "key? -Idle +Walk ~Alive ~Grounded ~Walk");
    expect_polled(0, "key? -Walk +Idle ~Alive ~Grounded ~Idle");
}

RULE(polling_once_takes_a_step_in_each_region)
{
    fixture.options.flags = SLING_POLL_ONCE;
    body_states();
    ROW(STAND, 0, STEP, IF("key"));
    ROW(STEP, 0, STAND, IF("key"));
    ROW(REST, 0, AIM, IF("key"));
    start();
    turn_on("key");
    expect(update(2), "-Rest -Stand +Step +Aim");
}

RULE(timers_and_unguarded_rows_do_not_wait_for_a_poll)
{
    fixture.options.flags = SLING_POLL_ONCE;
    hero_states();
    ROW(IDLE, 0, WALK, .after = 5, IF("key"));
    ROW(WALK, 0, RUN, .flags = SLING_ALWAYS);
    start();
    turn_on("key");
    expect(advance(5), "-Idle +Walk -Walk +Run");
}

static void start_with_a_buffered_dash(void)
{
    start();
    expect(sling_send_buffered(hero, SPRINT, 100, NULL, 0), "KEPT");
}

RULE(a_dash_that_is_pressed_just_before_stamina_refills_is_taken)
{
    fixture.options.store_length = 1;
    hero_states();
    ROW(IDLE, SPRINT, RUN, .when = "stamina >= 18");
    VARIABLE("stamina");
    start_with_a_buffered_dash();
    expect(update(2), "");
    sling_set_number(hero, id_of("stamina"), 18);
    expect(update(2), "-Idle +Run");
    expect_events(sling_kept_events, "");
}

RULE(a_script_that_stays_lets_a_kept_event_through_at_once)
{
    fixture.options.store_length = 1;
    hero_states();
    ROW(IDLE, SPRINT, RUN, .when = "stamina >= 18");
    ROW(ALIVE, PING, 0, .script = "stamina = 20");
    VARIABLE("stamina");
    start_with_a_buffered_dash();
    expect(sling_send(hero, PING), "-Idle +Run");
}

RULE(a_buffered_press_is_taken_when_its_guard_turns_true)
{
    hero_states();
    ROW(IDLE, SPRINT, RUN, IF("rested"));
    start_with_a_buffered_dash();
    turn_on("rested");
    expect(update(2), "-Idle +Run");
}
